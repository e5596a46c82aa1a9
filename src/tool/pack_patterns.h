/* The --pivot and --borders options of pack. */
#ifndef S2D_TOOL_PACK_PATTERNS_H
#define S2D_TOOL_PACK_PATTERNS_H

#include "arguments.h"

typedef struct pack_patterns {
    s2d_pack_pivot *pivots;
    s2d_pack_borders *borders;
    size_t pivot_count, border_count;
} pack_patterns;

/* In the order given. Free the result whatever the status. */
tool_status read_pack_patterns(const tool_arguments *arguments, pack_patterns *patterns);
void free_pack_patterns(pack_patterns *patterns);

#endif

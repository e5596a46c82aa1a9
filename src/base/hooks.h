/* A store's hooks, as the code below the store takes them. */
#ifndef S2D_BASE_HOOKS_H
#define S2D_BASE_HOOKS_H

#include <scene2d/hooks.h>

typedef struct s2d_hooks {
    s2d_allocator allocator; /* always filled in */
    s2d_logger logger;
    s2d_file_reader files;
} s2d_hooks;

s2d_hooks s2d_default_hooks(void);

void s2d_log(const s2d_hooks *hooks, s2d_log_level level, const char *format, ...) S2D_PRINTF(3, 4);

#endif

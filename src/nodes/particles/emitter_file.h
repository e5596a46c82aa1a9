/* The file that some emitters came from: one that was loaded, and its clones. */
#ifndef S2D_NODES_PARTICLES_EMITTER_FILE_H
#define S2D_NODES_PARTICLES_EMITTER_FILE_H

#include "base/list.h"

#include <scene2d/types.h>

/* An emitter's tie to its file. All zero is none. */
typedef struct s2d_emitter_file_link {
    struct s2d_emitter_file *file;
    s2d_link link;
    s2d_node node;
} s2d_emitter_file_link;

/* `file` may be NULL. */
void s2d_emitter_file_join(struct s2d_emitter_file *file, s2d_emitter_file_link *link, s2d_node node);
const char *s2d_emitter_file_path(const struct s2d_emitter_file *file);
void s2d_emitter_file_leave(s2d_emitter_file_link *link);

#endif

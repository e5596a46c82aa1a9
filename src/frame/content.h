/* Sums up commands and all that they read, so that a cache which holds their result need not be drawn again. Places
 * count from the corner of the pass, so a picture that has moved by whole pixels is the same. */
#ifndef S2D_FRAME_CONTENT_H
#define S2D_FRAME_CONTENT_H

#include "frame/plan.h"

/* Never 0. `size` is whole words of four bytes. */
uint64_t s2d_mix_hash(uint64_t hash, const void *bytes, size_t size);

/* Each returns `content` with one more command. */
uint64_t s2d_content_with_clear(uint64_t content, const s2d_pass *pass, s2d_color color);
uint64_t s2d_content_with_draw(uint64_t content, const s2d_pass *pass, const s2d_draw *draw, const uint32_t *entries,
                               const s2d_plan *plan);
uint64_t s2d_content_with_shading(uint64_t content, const s2d_pass *pass, const s2d_shading *shading);

#endif

/* Changes a few quads of a large mesh in place. Its kind gives each quad a key, and emits them in the keys' order. A
 * quad that is taken out stays as a blank with no area, so the draw list does not change. A new one shifts its
 * neighbours as far as the nearest blank. */
#ifndef S2D_BATCH_PATCH_H
#define S2D_BATCH_PATCH_H

#include "batch/geometry.h"

/* Keys are even. A blank has an odd one. */
enum { S2D_BLANK_KEY = 1 };

/* Always false. The draw fails. */
bool s2d_fail_for_keys(s2d_geometry *geometry);

/* For the quad that was added last. */
static inline bool s2d_geometry_add_key(s2d_geometry *geometry, uint64_t key) {
    return S2D_PUSH(geometry->scene->allocator, &geometry->mesh->keys, key) || s2d_fail_for_keys(geometry);
}

/* Turns that quad into a blank, after the one with `key`. */
bool s2d_geometry_make_blank(s2d_geometry *geometry, uint64_t key);

typedef enum s2d_patch_result { S2D_PATCHED, S2D_PATCH_NEEDS_BLANKS, S2D_PATCH_FAILED } s2d_patch_result;

/* Has the node's kind emit, which must then give only the quads of `keys`, in that order. They replace the mesh's.
 * Unless that succeeds, the caller invalidates the node. */
s2d_patch_result s2d_patch_mesh(s2d_camera *camera, uint32_t slot, s2d_mesh *mesh, const uint64_t *keys, size_t count);

/* The first place in a sorted array whose key is not below `key`. */
size_t s2d_find_key(const s2d_key_array *keys, uint64_t key);

#endif

/* A renderer's copy of a scene's quads and draw lists, as GL buffers. */
#ifndef S2D_RENDER_SCENE_MIRROR_H
#define S2D_RENDER_SCENE_MIRROR_H

#include "render/renderer.h"
#include "scene/sync.h"

typedef struct s2d_list_mirror {
    uint64_t camera; /* its serial */
    GLuint buffer;
    uint32_t capacity; /* in quads */
    uint32_t node_quads;
    uint64_t version;
} s2d_list_mirror;

typedef struct s2d_scene_mirror {
    s2d_link in_renderer;
    s2d_dependent of_scene;
    s2d_scene *scene; /* NULL once it is gone. The context may not be current then, so the buffers wait */
    s2d_watcher watcher;

    /* Each buffer has a quad for every slot, and then the pool's. */
    GLuint corners, paints;
    uint32_t node_quads, pool_quads;
    S2D_ARRAY(s2d_list_mirror) lists;
} s2d_scene_mirror;

/* Made if need be. It hears of the scene's quads at the next publishing. */
s2d_scene_mirror *s2d_scene_mirror_of(s2d_renderer *renderer, s2d_scene *scene);
/* Deletes the buffers of the cameras and scenes that are gone. */
void s2d_sweep_scene_mirrors(s2d_renderer *renderer);
void s2d_free_scene_mirrors(s2d_renderer *renderer, bool context_is_current);

#endif

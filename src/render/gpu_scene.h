/* What a renderer keeps for a scene: its streams on the GPU, and its frame plan. */
#ifndef S2D_RENDER_GPU_SCENE_H
#define S2D_RENDER_GPU_SCENE_H

#include "frame/cameras.h"
#include "render/stream.h"

typedef struct s2d_gpu_list {
    uint64_t camera; /* its serial */
    s2d_gpu_stream stream;
} s2d_gpu_list;

typedef struct s2d_gpu_scene {
    s2d_link in_renderer;
    s2d_dependent of_scene;
    s2d_scene *scene; /* NULL once it is gone. The context may not be current then, so the textures wait */
    s2d_watcher watcher;
    s2d_plan plan;

    s2d_gpu_stream streams[S2D_SCENE_STREAMS];
    s2d_gpu_stream points;  /* on their way into those */
    s2d_gpu_stream playing; /* the frames of the animations that are awake */
    s2d_gpu_stream plan_list, plan_table;
    S2D_ARRAY(s2d_gpu_list) lists;
} s2d_gpu_scene;

/* Made if need be. It hears of the scene's changes from the next publishing on. */
s2d_gpu_scene *s2d_gpu_scene_of(s2d_renderer *renderer, s2d_scene *scene);
/* Uploads what the plan needs, and binds all but the draw lists. */
bool s2d_upload_scene(s2d_renderer *renderer, s2d_gpu_scene *gpu);
/* Binds a camera's draw list, or the plan's own for NULL. */
void s2d_bind_list(s2d_renderer *renderer, const s2d_gpu_scene *gpu, const s2d_camera *camera);

/* Deletes the textures of the cameras and scenes that are gone. */
void s2d_sweep_gpu_scenes(s2d_renderer *renderer);
void s2d_free_gpu_scenes(s2d_renderer *renderer, bool context_is_current);

#endif

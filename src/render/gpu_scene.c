#include "render/gpu_scene.h"

#include <assert.h>

static void lose_scene(s2d_dependent *dependent) {
    s2d_gpu_scene *gpu = S2D_OWNER(dependent, s2d_gpu_scene, of_scene);
    s2d_unwatch(gpu->scene, &gpu->watcher);
    gpu->scene = NULL;
}

s2d_gpu_scene *s2d_gpu_scene_of(s2d_renderer *renderer, s2d_scene *scene) {
    for (s2d_link *link = renderer->scenes.first; link; link = link->next) {
        s2d_gpu_scene *gpu = S2D_OWNER(link, s2d_gpu_scene, in_renderer);
        if (gpu->scene == scene) {
            return gpu;
        }
    }
    s2d_gpu_scene *gpu = s2d_allocate(&renderer->allocator, 1, sizeof *gpu);
    if (gpu) {
        unsigned interests = 1U << S2D_CHANGED_IN_VIEW | 1U << S2D_CHANGED_NEAR_VIEW;
        for (s2d_stream_id id = 0; id < S2D_SCENE_STREAMS; id++) {
            interests |= 1U << s2d_stream_of(scene, id).change;
        }
        gpu->scene = scene;
        gpu->of_scene.end = lose_scene;
        s2d_list_push(&renderer->scenes, &gpu->in_renderer);
        s2d_list_push(&scene->dependents, &gpu->of_scene.link);
        s2d_watch(scene, &gpu->watcher, interests);
    }
    return gpu;
}

static s2d_gpu_list *find_list(const s2d_gpu_scene *gpu, const s2d_camera *camera) {
    for (size_t i = 0; i < gpu->lists.count; i++) {
        if (gpu->lists.items[i].camera == camera->serial) {
            return &gpu->lists.items[i];
        }
    }
    return NULL;
}

static bool upload_list(s2d_renderer *renderer, s2d_gpu_scene *gpu, const s2d_camera *camera) {
    if (!find_list(gpu, camera) &&
        !S2D_PUSH(&renderer->allocator, &gpu->lists, (s2d_gpu_list){.camera = camera->serial})) {
        return false;
    }
    const s2d_slot_array *entries = &camera->list->entries;
    const s2d_stream stream = s2d_stream_of_array(entries->items, entries->count, sizeof *entries->items);
    return s2d_replace_stream(renderer, &find_list(gpu, camera)->stream, S2D_LIST_UNIT, &stream, camera->list->revision,
                              &renderer->stats.index_bytes);
}

/* What comes into view has usually been uploaded ahead. Asking all streams at once overlaps their waits on memory. */
static void pass_over_resident(s2d_gpu_scene *gpu) {
    s2d_slot_set *in_view = &gpu->watcher.changes[S2D_CHANGED_IN_VIEW];
    S2D_FOR_EACH_CHUNK (chunk, in_view) {
        uint64_t resident = UINT64_MAX;
        for (s2d_stream_id id = 0; id < S2D_SPRITE_STREAMS; id++) {
            resident &= chunk < gpu->streams[id].resident.count ? gpu->streams[id].resident.items[chunk] : 0;
        }
        s2d_set_remove_lanes(in_view, chunk, resident);
    }
}

bool s2d_upload_scene(s2d_renderer *renderer, s2d_gpu_scene *gpu) {
    s2d_renderer_stats *stats = &renderer->stats;
    const s2d_cameras *cameras = gpu->scene->cameras;
    for (size_t i = 0; i < cameras->all.count; i++) {
        if (cameras->all.items[i]->enabled && !upload_list(renderer, gpu, cameras->all.items[i])) {
            return false;
        }
    }
    const s2d_plan *plan = &gpu->plan;
    const s2d_stream list =
        s2d_stream_of_array(plan->records.list.items, plan->records.list.count, sizeof(s2d_plan_entry));
    const s2d_stream table =
        s2d_stream_of_array(plan->records.table.items, plan->records.table.count, sizeof(s2d_texel));
    const s2d_playbacks *playbacks = &gpu->scene->playbacks;
    const s2d_stream playing = s2d_stream_of_array(playbacks->frames.items, playbacks->frames.count, sizeof(uint32_t));
    if (!s2d_replace_stream(renderer, &gpu->playing, S2D_PLAYING_UNIT, &playing, playbacks->steps + playbacks->edits,
                            &stats->vertex_bytes) ||
        (list.capacity > 0 && !s2d_replace_stream(renderer, &gpu->plan_list, S2D_LIST_UNIT, &list, plan->list_revision,
                                                  &stats->index_bytes)) ||
        !s2d_replace_stream(renderer, &gpu->plan_table, S2D_TABLE_UNIT, &table, plan->table_revision,
                            &stats->vertex_bytes)) {
        return false;
    }
    pass_over_resident(gpu);
    bool updated = true;
    const s2d_stream_id end = gpu->scene->batch->has_parts ? S2D_SCENE_STREAMS : S2D_STREAM_POSES;
    for (s2d_stream_id id = 0; updated && id < end; id++) {
        const s2d_stream stream = s2d_stream_of(gpu->scene, id);
        updated = s2d_update_stream(renderer, &gpu->streams[id], S2D_FIRST_STREAM_UNIT + (unsigned)id, &stream,
                                    &gpu->watcher, &stats->vertex_bytes);
    }
    if (!s2d_scatter_points(renderer, &gpu->points, gpu->streams, S2D_SCENE_STREAMS, &stats->vertex_bytes) ||
        !updated) {
        return false;
    }
    s2d_clear_changes(&gpu->watcher);
    return true;
}

void s2d_bind_list(s2d_renderer *renderer, const s2d_gpu_scene *gpu, const s2d_camera *camera) {
    const s2d_gpu_list *list = camera ? find_list(gpu, camera) : NULL;
    assert(list || !camera);
    s2d_bind_stream(renderer, list ? &list->stream : &gpu->plan_list, S2D_LIST_UNIT);
}

static bool has_camera(const s2d_scene *scene, uint64_t serial) {
    for (size_t i = 0; scene && i < scene->cameras->all.count; i++) {
        if (scene->cameras->all.items[i]->serial == serial) {
            return true;
        }
    }
    return false;
}

static void free_unused_lists(s2d_renderer *renderer, s2d_gpu_scene *gpu, bool context_is_current) {
    for (size_t i = gpu->lists.count; i-- > 0;) {
        if (!has_camera(gpu->scene, gpu->lists.items[i].camera)) {
            s2d_free_stream(renderer, &gpu->lists.items[i].stream, context_is_current);
            gpu->lists.items[i] = gpu->lists.items[--gpu->lists.count];
        }
    }
}

static void free_gpu_scene(s2d_renderer *renderer, s2d_gpu_scene *gpu, bool context_is_current) {
    if (gpu->scene) {
        lose_scene(&gpu->of_scene);
    }
    free_unused_lists(renderer, gpu, context_is_current);
    for (s2d_stream_id id = 0; id < S2D_SCENE_STREAMS; id++) {
        s2d_free_stream(renderer, &gpu->streams[id], context_is_current);
    }
    s2d_free_stream(renderer, &gpu->points, context_is_current);
    s2d_free_stream(renderer, &gpu->playing, context_is_current);
    s2d_free_stream(renderer, &gpu->plan_list, context_is_current);
    s2d_free_stream(renderer, &gpu->plan_table, context_is_current);
    s2d_plan_free(&renderer->allocator, &gpu->plan);
    s2d_list_remove(&gpu->of_scene.link);
    s2d_list_remove(&gpu->in_renderer);
    S2D_FREE_ARRAY(&renderer->allocator, &gpu->lists);
    s2d_free(&renderer->allocator, gpu);
}

void s2d_sweep_gpu_scenes(s2d_renderer *renderer) {
    for (s2d_link *link = renderer->scenes.first; link;) {
        s2d_gpu_scene *gpu = S2D_OWNER(link, s2d_gpu_scene, in_renderer);
        link = link->next;
        if (gpu->scene) {
            free_unused_lists(renderer, gpu, true);
        } else {
            free_gpu_scene(renderer, gpu, true);
        }
    }
}

void s2d_free_gpu_scenes(s2d_renderer *renderer, bool context_is_current) {
    for (s2d_link *link = s2d_list_pop(&renderer->scenes); link; link = s2d_list_pop(&renderer->scenes)) {
        free_gpu_scene(renderer, S2D_OWNER(link, s2d_gpu_scene, in_renderer), context_is_current);
    }
}

#include "render/scene_mirror.h"

#include "camera/camera.h"

static void lose_scene(s2d_dependent *dependent) {
    s2d_scene_mirror *mirror = S2D_OWNER(dependent, s2d_scene_mirror, of_scene);
    s2d_unwatch(mirror->scene, &mirror->watcher);
    mirror->scene = NULL;
}

s2d_scene_mirror *s2d_scene_mirror_of(s2d_renderer *renderer, s2d_scene *scene) {
    for (s2d_link *link = renderer->scenes.first; link; link = link->next) {
        s2d_scene_mirror *mirror = S2D_OWNER(link, s2d_scene_mirror, in_renderer);
        if (mirror->scene == scene) {
            return mirror;
        }
    }
    s2d_scene_mirror *mirror = s2d_allocate(&renderer->allocator, 1, sizeof *mirror);
    if (mirror) {
        *mirror = (s2d_scene_mirror){.scene = scene, .of_scene.end = lose_scene};
        s2d_list_push(&renderer->scenes, &mirror->in_renderer);
        s2d_list_push(&scene->dependents, &mirror->of_scene.link);
        s2d_watch(scene, &mirror->watcher, 1U << S2D_PLACED | 1U << S2D_REPAINTED | 1U << S2D_EMITTED);
    }
    return mirror;
}

static bool has_camera(const s2d_scene *scene, uint64_t serial) {
    for (size_t i = 0; scene && i < scene->cameras->all.count; i++) {
        if (scene->cameras->all.items[i]->serial == serial) {
            return true;
        }
    }
    return false;
}

static void delete_unused_lists(const s2d_renderer *renderer, s2d_scene_mirror *mirror) {
    for (size_t i = mirror->lists.count; i-- > 0;) {
        if (!has_camera(mirror->scene, mirror->lists.items[i].camera)) {
            renderer->context.gl.DeleteBuffers(1, &mirror->lists.items[i].buffer);
            mirror->lists.items[i] = mirror->lists.items[--mirror->lists.count];
        }
    }
}

static void free_mirror(s2d_renderer *renderer, s2d_scene_mirror *mirror, bool context_is_current) {
    if (mirror->scene) {
        lose_scene(&mirror->of_scene);
    }
    if (context_is_current) {
        delete_unused_lists(renderer, mirror);
        renderer->context.gl.DeleteBuffers(2, (GLuint[]){mirror->corners, mirror->paints});
    }
    s2d_list_remove(&mirror->of_scene.link);
    s2d_list_remove(&mirror->in_renderer);
    S2D_FREE_ARRAY(&renderer->allocator, &mirror->lists);
    s2d_free(&renderer->allocator, mirror);
}

void s2d_sweep_scene_mirrors(s2d_renderer *renderer) {
    for (s2d_link *link = renderer->scenes.first; link;) {
        s2d_scene_mirror *mirror = S2D_OWNER(link, s2d_scene_mirror, in_renderer);
        link = link->next;
        if (mirror->scene) {
            delete_unused_lists(renderer, mirror);
        } else {
            free_mirror(renderer, mirror, true);
        }
    }
}

void s2d_free_scene_mirrors(s2d_renderer *renderer, bool context_is_current) {
    for (s2d_link *link = s2d_list_pop(&renderer->scenes); link; link = s2d_list_pop(&renderer->scenes)) {
        free_mirror(renderer, S2D_OWNER(link, s2d_scene_mirror, in_renderer), context_is_current);
    }
}

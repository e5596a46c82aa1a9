#include "scene/callbacks.h"

bool s2d_scene_leave(s2d_scene *scene) {
    if (--scene->callers == 0 && scene->destroy_pending && !scene->closing) {
        scene->finish(scene);
        return false;
    }
    return true;
}

void s2d_queue_destroy_call(s2d_scene *scene, s2d_destroy_call *pending) {
    if (!pending->destroy) {
        s2d_free(scene->allocator, pending);
        return;
    }
    pending->next = NULL;
    *(scene->first_destroy_call ? &scene->last_destroy_call->next : &scene->first_destroy_call) = pending;
    scene->last_destroy_call = pending;
}

void s2d_run_destroy_calls(s2d_scene *scene) {
    if (scene->running_destroy_calls || !scene->first_destroy_call) {
        return;
    }
    s2d_scene_enter(scene);
    scene->running_destroy_calls = true;
    while (scene->first_destroy_call) {
        s2d_destroy_call *pending = scene->first_destroy_call;
        scene->first_destroy_call = pending->next;
        pending->destroy(pending->data);
        s2d_free(scene->allocator, pending);
    }
    scene->running_destroy_calls = false;
    s2d_scene_leave(scene);
}

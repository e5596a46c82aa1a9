#include "scene/callbacks.h"

bool s2d_scene_leave(s2d_scene *scene) {
    if (--scene->callers == 0 && scene->doomed && !scene->closing) {
        scene->finish(scene);
        return false;
    }
    return true;
}

bool s2d_check_unsealed(const s2d_scene *scene, const char *call) {
    return scene->sealed == 0 ||
           s2d_fail(call, "not allowed inside a node kind's bounds, emit or clone, or an easing curve");
}

void s2d_queue_farewell(s2d_scene *scene, s2d_farewell *farewell) {
    if (!farewell->destroy) {
        s2d_free(scene->allocator, farewell);
        return;
    }
    farewell->next = NULL;
    *(scene->first_farewell ? &scene->last_farewell->next : &scene->first_farewell) = farewell;
    scene->last_farewell = farewell;
}

void s2d_say_farewells(s2d_scene *scene) {
    if (scene->saying_farewell || !scene->first_farewell) {
        return;
    }
    s2d_scene_enter(scene);
    scene->saying_farewell = true;
    while (scene->first_farewell) {
        s2d_farewell *farewell = scene->first_farewell;
        scene->first_farewell = farewell->next;
        farewell->destroy(farewell->data);
        s2d_free(scene->allocator, farewell);
    }
    scene->saying_farewell = false;
    s2d_scene_leave(scene);
}

#include "scene/extras.h"

#include "scene/callbacks.h"
#include "scene/effects.h"

static const s2d_extras defaults = {.additional = {1, 0, 0, 1, 0, 0}, .time_scale = 1, .parallax.ratio = {1, 1}};

const s2d_extras *s2d_extras_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_extras *extras = s2d_find_extras(scene, slot);
    return extras ? extras : &defaults;
}

s2d_extras *s2d_edit_extras(s2d_scene *scene, uint32_t slot, const char *call) {
    s2d_extras *extras = s2d_find_extras(scene, slot);
    if (extras) {
        return extras;
    }
    extras = s2d_table_add(scene->allocator, &scene->extras, slot, sizeof *extras);
    if (!extras) {
        s2d_fail_within(call);
        return NULL;
    }
    *extras = defaults;
    return extras;
}

void s2d_drop_extras(s2d_scene *scene, uint32_t slot) {
    s2d_extras *extras = s2d_table_take(&scene->extras, slot);
    if (extras) {
        s2d_set_remove(&scene->interpolated, slot);
        s2d_set_remove(&scene->lagging, slot);
        s2d_set_remove(&scene->masks, slot);
        s2d_drop_effects(scene, &extras->effects);
        s2d_free(scene->allocator, extras->name);
        s2d_queue_destroy_call(scene, &extras->user);
    }
}

bool s2d_node_set_user_data(s2d_node node, void *data, s2d_destroy_fn destroy) {
    s2d_extras *extras = S2D_ALIVE(node) ? s2d_edit_extras(node.scene, node.index, __func__) : NULL;
    if (!extras) {
        return false;
    }
    const s2d_destroy_call replaced = extras->user;
    extras->user = (s2d_destroy_call){.destroy = destroy, .data = data};
    if (replaced.destroy && replaced.data != data) {
        s2d_scene_enter(node.scene);
        replaced.destroy(replaced.data);
        s2d_scene_leave(node.scene);
    }
    return true;
}

void *s2d_node_get_user_data(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_extras_of(node.scene, node.index)->user.data : NULL;
}

#include "scene/time_scale.h"

#include "scene/extras.h"

#include <scene2d/time_scale.h>

double s2d_multiply_time_scales(double a, double b) {
    return a * b < S2D_MAX_TIME_SCALE ? a * b : S2D_MAX_TIME_SCALE;
}

bool s2d_check_time_scale(float scale, const char *call) {
    if (!isfinite(scale)) {
        return s2d_fail_not_finite(call);
    }
    if (scale < 0) {
        return s2d_fail(call, "%g is negative", scale);
    }
    return scale <= S2D_MAX_TIME_SCALE || s2d_fail(call, "%g is past the limit of %d", scale, S2D_MAX_TIME_SCALE);
}

static double own_scale(const s2d_extras *extras) {
    return extras->paused ? 0 : extras->time_scale;
}

static double scale_of_parent(s2d_scene *scene, uint32_t parent) {
    const uint32_t known = s2d_is_alive(scene->timed_parent) ? scene->timed_parent.index : S2D_NO_SLOT;
    double scale = 1;
    uint32_t slot = parent;
    while (slot && slot != known) {
        const s2d_extras *extras = s2d_extras_of(scene, slot);
        scale = s2d_multiply_time_scales(scale, own_scale(extras));
        slot = extras->ignores_parent_time ? S2D_NO_SLOT : scene->nodes.parents[slot];
    }
    scene->timed_parent_scale = slot ? s2d_multiply_time_scales(scale, scene->timed_parent_scale) : scale;
    scene->timed_parent = s2d_handle(scene, parent);
    return scene->timed_parent_scale;
}

double s2d_time_scale_of(s2d_scene *scene, uint32_t slot) {
    const s2d_extras *extras = s2d_extras_of(scene, slot);
    const double inherited = extras->ignores_parent_time ? 1 : scale_of_parent(scene, scene->nodes.parents[slot]);
    return s2d_multiply_time_scales(own_scale(extras), inherited);
}

static s2d_extras *edit_time(s2d_node node, const char *call) {
    s2d_mark_retimed(node.scene, node.index);
    return s2d_edit_extras(node.scene, node.index, call);
}

bool s2d_node_set_paused(s2d_node node, bool paused) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (s2d_node_get_paused(node) == paused) {
        return true;
    }
    s2d_extras *extras = edit_time(node, __func__);
    if (extras) {
        extras->paused = paused;
    }
    return extras != NULL;
}

bool s2d_node_get_paused(s2d_node node) {
    return S2D_ALIVE(node) && s2d_extras_of(node.scene, node.index)->paused;
}

bool s2d_node_set_time_scale(s2d_node node, float scale) {
    if (!S2D_ALIVE(node) || !s2d_check_time_scale(scale, __func__)) {
        return false;
    }
    if (s2d_node_get_time_scale(node) == scale) {
        return true;
    }
    s2d_extras *extras = edit_time(node, __func__);
    if (extras) {
        extras->time_scale = scale;
    }
    return extras != NULL;
}

float s2d_node_get_time_scale(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_extras_of(node.scene, node.index)->time_scale : 0;
}

bool s2d_node_set_ignore_parent_time(s2d_node node, bool ignore) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (s2d_node_get_ignore_parent_time(node) == ignore) {
        return true;
    }
    s2d_extras *extras = edit_time(node, __func__);
    if (extras) {
        extras->ignores_parent_time = ignore;
    }
    return extras != NULL;
}

bool s2d_node_get_ignore_parent_time(s2d_node node) {
    return S2D_ALIVE(node) && s2d_extras_of(node.scene, node.index)->ignores_parent_time;
}

float s2d_node_get_world_time_scale(s2d_node node) {
    return S2D_ALIVE(node) ? (float)s2d_time_scale_of(node.scene, node.index) : 0;
}

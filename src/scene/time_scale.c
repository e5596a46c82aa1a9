#include "scene/time_scale.h"

#include "scene/clocks.h"
#include "scene/sleep.h"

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

double s2d_own_time_scale(const s2d_scene *scene, uint32_t slot) {
    const float *scale = s2d_table_get(&scene->property_tables[S2D_PROP_TIME_SCALE], slot);
    return s2d_has_flag(&scene->nodes, slot, S2D_PAUSED) ? 0 : scale ? *scale : 1;
}

static double scale_of_parent(s2d_scene *scene, uint32_t parent) {
    const uint32_t known = s2d_is_alive(scene->timed_parent) ? scene->timed_parent.index : S2D_NO_SLOT;
    double scale = 1;
    uint32_t slot = parent;
    while (slot && slot != known) {
        scale = s2d_multiply_time_scales(scale, s2d_own_time_scale(scene, slot));
        slot = s2d_has_flag(&scene->nodes, slot, S2D_IGNORES_PARENT_TIME) ? S2D_NO_SLOT : scene->nodes.parents[slot];
    }
    scene->timed_parent_scale = slot ? s2d_multiply_time_scales(scale, scene->timed_parent_scale) : scale;
    scene->timed_parent = s2d_handle(scene, parent);
    return scene->timed_parent_scale;
}

double s2d_time_scale_of(s2d_scene *scene, uint32_t slot) {
    const double inherited = s2d_has_flag(&scene->nodes, slot, S2D_IGNORES_PARENT_TIME)
                                 ? 1
                                 : scale_of_parent(scene, scene->nodes.parents[slot]);
    return s2d_multiply_time_scales(s2d_own_time_scale(scene, slot), inherited);
}

void s2d_mark_retimed(s2d_scene *scene, uint32_t slot) {
    scene->timed_parent = (s2d_node){0};
    s2d_adjust_clock(scene, slot);
    s2d_set_add(&scene->dirty[S2D_DIRTY_TIME], slot);
    if (scene->sleepers.count > 0) {
        s2d_retime_dormant(scene, slot);
    }
}

void s2d_follow_parent_time(s2d_scene *scene, uint32_t slot, double old_scale) {
    scene->timed_parent = (s2d_node){0};
    if (s2d_time_scale_of(scene, slot) != old_scale) {
        s2d_mark_retimed(scene, slot);
    } else if (!s2d_set_is_empty(&scene->dirty[S2D_DIRTY_TIME])) {
        s2d_set_add(&scene->dirty[S2D_DIRTY_TIME], slot); /* it may be leaving a subtree that is still to be retimed */
    }
}

bool s2d_node_set_paused(s2d_node node, bool paused) {
    return S2D_SET(node, S2D_PROP_PAUSED, integer, paused);
}

bool s2d_node_get_paused(s2d_node node) {
    return S2D_GET(node, S2D_PROP_PAUSED, integer);
}

bool s2d_node_set_time_scale(s2d_node node, float scale) {
    return S2D_ALIVE(node) && s2d_check_time_scale(scale, __func__) &&
           S2D_SET(node, S2D_PROP_TIME_SCALE, number, scale);
}

float s2d_node_get_time_scale(s2d_node node) {
    return S2D_GET(node, S2D_PROP_TIME_SCALE, number);
}

bool s2d_node_set_ignore_parent_time(s2d_node node, bool ignore) {
    return S2D_SET(node, S2D_PROP_IGNORE_PARENT_TIME, integer, ignore);
}

bool s2d_node_get_ignore_parent_time(s2d_node node) {
    return S2D_GET(node, S2D_PROP_IGNORE_PARENT_TIME, integer);
}

float s2d_node_get_world_time_scale(s2d_node node) {
    return S2D_ALIVE(node) ? (float)s2d_time_scale_of(node.scene, node.index) : 0;
}

bool s2d_scene_set_suspended(s2d_scene *scene, bool suspended) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    scene->suspended = suspended;
    return true;
}

bool s2d_scene_get_suspended(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") && scene->suspended;
}

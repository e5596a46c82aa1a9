#include "scene/interpolation.h"

#include "scene/extras.h"
#include "scene/place.h"

#include <scene2d/step.h>

static s2d_lag *lag_of(const s2d_scene *scene, uint32_t slot) {
    return &s2d_find_extras(scene, slot)->lag;
}

static void set_lagging(s2d_scene *scene, uint32_t slot, bool lagging) {
    if (lagging) {
        s2d_set_add(&scene->lagging, slot);
    } else if (s2d_set_has(&scene->lagging, slot)) {
        s2d_set_remove(&scene->lagging, slot);
    } else {
        return;
    }
    s2d_review_special(scene, slot);
}

void s2d_begin_node_lags(s2d_scene *scene) {
    S2D_FOR_EACH_CHUNK (chunk, &scene->interpolated) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->interpolated.words[chunk]) {
            s2d_lag_begin(lag_of(scene, slot), s2d_pose_of(&scene->nodes, slot));
        }
    }
}

void s2d_end_node_lags(s2d_scene *scene) {
    S2D_FOR_EACH_CHUNK (chunk, &scene->interpolated) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->interpolated.words[chunk]) {
            set_lagging(scene, slot, s2d_lag_end(lag_of(scene, slot), s2d_pose_of(&scene->nodes, slot)));
        }
    }
}

void s2d_move_lagging_nodes(s2d_scene *scene) {
    S2D_FOR_EACH_CHUNK (chunk, &scene->lagging) {
        scene->nodes.chunks[chunk].turned |= scene->lagging.words[chunk];
        s2d_set_add_lanes(&scene->pending[S2D_DIRTY], chunk, scene->lagging.words[chunk]);
    }
}

static void cancel_lag(s2d_scene *scene, uint32_t slot) {
    if (s2d_set_has(&scene->interpolated, slot)) {
        *lag_of(scene, slot) = (s2d_lag){0};
        set_lagging(scene, slot, false);
    }
}

void s2d_cancel_lags(s2d_scene *scene, uint32_t top) {
    if (s2d_set_is_empty(&scene->interpolated)) {
        return;
    }
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        cancel_lag(scene, slot);
    }
}

bool s2d_node_set_interpolated(s2d_node node, bool interpolated) {
    if (!S2D_ALIVE(node) || (interpolated && !s2d_edit_extras(node.scene, node.index, __func__))) {
        return false;
    }
    if (interpolated) {
        s2d_set_add(&node.scene->interpolated, node.index);
    } else {
        cancel_lag(node.scene, node.index);
        s2d_set_remove(&node.scene->interpolated, node.index);
    }
    return true;
}

bool s2d_node_get_interpolated(s2d_node node) {
    return S2D_ALIVE(node) && s2d_set_has(&node.scene->interpolated, node.index);
}

#include "scene/interpolation.h"

#include "scene/moves.h"
#include "scene/side_tables.h"
#include "scene/transform_pass.h"
#include "scene/tree.h"

#include <scene2d/step.h>

/* By the shorter way. remainder() is slow, and a crowd seldom needs it. */
static float turn_back(float from, float to) {
    const double turn = (double)from - to;
    return (float)(fabs(turn) <= 180 ? turn : remainder(turn, 360));
}

static float difference(float from, float to) {
    return isfinite(from - to) ? from - to : 0;
}

static s2d_pose behind(s2d_pose from, s2d_pose to) {
    s2d_pose lag = {{difference(from.position.x, to.position.x), difference(from.position.y, to.position.y)},
                    {turn_back(from.rotation.x, to.rotation.x), turn_back(from.rotation.y, to.rotation.y)},
                    {difference(from.scale.x, to.scale.x), difference(from.scale.y, to.scale.y)}};
    /* Turning round is a jump. Halfway through, the node would be flat. */
    const float nearly_half_a_turn = 179;
    if (from.scale.x * to.scale.x < 0 || from.scale.y * to.scale.y < 0 || fabsf(lag.rotation.x) > nearly_half_a_turn ||
        fabsf(lag.rotation.y) > nearly_half_a_turn) {
        lag.rotation = lag.scale = (s2d_vec2){0, 0};
    }
    return lag;
}

static bool is_zero(s2d_vec2 v) {
    return v.x == 0 && v.y == 0;
}

bool s2d_lag_end(s2d_lag *lag, s2d_pose now) {
    const s2d_lag ended = *lag;
    *lag = (s2d_lag){.stepping = false};
    if (ended.stepping) {
        lag->behind = behind(ended.from, now);
    }
    return !is_zero(lag->behind.position) || !is_zero(lag->behind.rotation) || !is_zero(lag->behind.scale);
}

static s2d_vec2 held_back(s2d_vec2 own, s2d_vec2 lag, float share) {
    return (s2d_vec2){own.x + lag.x * share, own.y + lag.y * share};
}

s2d_pose s2d_lag_apply(const s2d_lag *lag, s2d_pose own, float fraction) {
    return (s2d_pose){held_back(own.position, lag->behind.position, 1 - fraction),
                      held_back(own.rotation, lag->behind.rotation, 1 - fraction),
                      held_back(own.scale, lag->behind.scale, 1 - fraction)};
}

static s2d_lag *lag_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_LAG, slot);
}

static void set_lagging(s2d_scene *scene, uint32_t slot, bool lagging) {
    if (lagging) {
        s2d_set_add(&scene->lagging, slot);
    } else if (s2d_set_has(&scene->lagging, slot)) {
        s2d_set_remove(&scene->lagging, slot);
    } else {
        return;
    }
    s2d_review_scalar_transform(scene, slot);
}

static void suspect(s2d_scene *scene, const s2d_slot_set *nodes) {
    S2D_FOR_EACH_CHUNK (chunk, nodes) {
        s2d_set_add_lanes(&scene->moves[S2D_MOVES_OF_LAGS].moved, chunk,
                          nodes->words[chunk] & scene->interpolated.words[chunk]);
    }
}

/* The nodes whose lag may not be up to date. Each of the others has stood still since a step began, and its lag still
 * has that step's `from`. Dirty nodes are reported here, as computing them for every step would be wasted. */
static s2d_slot_set *restless_nodes(s2d_scene *scene) {
    if (!s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING)) {
        suspect(scene, &scene->interpolated);
    } else if (!s2d_set_is_empty(&scene->interpolated)) {
        suspect(scene, &scene->dirty[S2D_DIRTY_TRANSFORM]);
        suspect(scene, &scene->ancestry.deferred);
    }
    return &scene->moves[S2D_MOVES_OF_LAGS].moved;
}

void s2d_begin_node_lags(s2d_scene *scene) {
    s2d_slot_set *restless = restless_nodes(scene);
    S2D_FOR_EACH_CHUNK (chunk, restless) {
        S2D_FOR_EACH_LANE (slot, chunk, restless->words[chunk] & scene->interpolated.words[chunk]) {
            s2d_lag_begin(lag_of(scene, slot), s2d_pose_of(&scene->nodes, slot));
            s2d_await_move(scene, S2D_MOVES_OF_LAGS, slot);
        }
    }
    s2d_set_clear(restless);
    s2d_set_clear(&scene->jumped);
}

static bool has_jumped(const s2d_scene *scene, uint32_t slot) {
    slot = scene->jumped.high > 0 ? slot : S2D_NO_SLOT;
    while (slot && !s2d_set_has(&scene->jumped, slot)) {
        slot = scene->nodes.parents[slot];
    }
    return slot != S2D_NO_SLOT;
}

void s2d_end_node_lags(s2d_scene *scene) {
    s2d_slot_set *restless = restless_nodes(scene);
    S2D_FOR_EACH_CHUNK (chunk, &scene->lagging) {
        s2d_set_add_lanes(restless, chunk, scene->lagging.words[chunk]);
    }
    S2D_FOR_EACH_CHUNK (chunk, restless) {
        S2D_FOR_EACH_LANE (slot, chunk, restless->words[chunk] & scene->interpolated.words[chunk]) {
            /* A pinned node follows where its other is drawn, which lags already. */
            const s2d_pin_links *pin = s2d_side_get(scene, S2D_SIDE_PIN, slot);
            lag_of(scene, slot)->stepping &= !has_jumped(scene, slot);
            const bool moved = s2d_lag_end(lag_of(scene, slot), s2d_pose_of(&scene->nodes, slot));
            set_lagging(scene, slot, moved && !(pin && pin->own));
        }
    }
}

void s2d_move_lagging_nodes(s2d_scene *scene) {
    S2D_FOR_EACH_CHUNK (chunk, &scene->lagging) {
        scene->nodes.chunks[chunk].turned |= scene->lagging.words[chunk];
        s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_TRANSFORM], chunk, scene->lagging.words[chunk]);
    }
}

void s2d_cancel_lag(s2d_scene *scene, uint32_t slot) {
    if (s2d_set_has(&scene->interpolated, slot)) {
        *lag_of(scene, slot) = (s2d_lag){0};
        s2d_set_add(&scene->moves[S2D_MOVES_OF_LAGS].moved, slot);
        set_lagging(scene, slot, false);
    }
}

void s2d_exempt_from_lag(s2d_scene *scene, uint32_t slot) {
    if (s2d_set_has(&scene->interpolated, slot)) {
        lag_of(scene, slot)->from = s2d_pose_of(&scene->nodes, slot);
    }
}

/* Walks the subtree while that is the cheaper way. The rest of it is left to the end of the step. */
void s2d_cancel_lags(s2d_scene *scene, uint32_t top) {
    enum { FEW = 64 };
    if (s2d_set_is_empty(&scene->interpolated)) {
        return;
    }
    uint32_t slot = top;
    for (size_t done = 0, budget = FEW; slot && (done < budget || !s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING));) {
        s2d_cancel_lag(scene, slot);
        slot = s2d_walk(&scene->nodes, top, slot, true);
        budget += ++done == FEW ? s2d_set_count(&scene->lagging) : 0;
    }
    if (!slot) {
        return;
    }
    s2d_set_add(&scene->jumped, top);
    S2D_FOR_EACH_CHUNK (chunk, &scene->lagging) {
        S2D_FOR_EACH_LANE (other, chunk, scene->lagging.words[chunk]) {
            if (s2d_is_within(&scene->nodes, other, top)) {
                s2d_cancel_lag(scene, other);
            }
        }
    }
}

static void drop_lag(s2d_scene *scene, uint32_t slot, void *value) {
    (void)value;
    s2d_set_remove(&scene->interpolated, slot);
    s2d_set_remove(&scene->lagging, slot);
}

bool s2d_reserve_lag(s2d_scene *scene, uint32_t slot, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_LAG, sizeof(s2d_lag), drop_lag};
    return (s2d_reserve_moves(scene, S2D_MOVES_OF_LAGS) || s2d_fail_within(call)) &&
           s2d_side_edit(scene, &type, slot, call) != NULL;
}

void s2d_interpolated_changed(s2d_scene *scene, uint32_t slot) {
    if (s2d_get_property(scene, slot, S2D_PROP_INTERPOLATED).integer) {
        s2d_set_add(&scene->interpolated, slot);
        s2d_cancel_lag(scene, slot);
    } else {
        s2d_cancel_lag(scene, slot);
        s2d_set_remove(&scene->interpolated, slot);
    }
}

bool s2d_node_set_interpolated(s2d_node node, bool interpolated) {
    return S2D_SET(node, S2D_PROP_INTERPOLATED, integer, interpolated);
}

bool s2d_node_get_interpolated(s2d_node node) {
    return S2D_ALIVE(node) && s2d_set_has(&node.scene->interpolated, node.index);
}

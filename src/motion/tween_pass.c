/* The pass over all running tweens. Fast ones get what s2d_sample_tween() would give them, a chunk at a time. */
#include "motion/easing.h"
#include "motion/motion.h"

/* The value for a property that is `current` now. */
static inline s2d_vec2 next_value(s2d_scene *scene, s2d_tween *tween, float progress, s2d_vec2 current) {
    if ((tween->by || tween->returns) && !S2D_LIKELY(s2d_pair_bits(&current) == s2d_pair_bits(&tween->written))) {
        if (tween->by) {
            s2d_rebase_tween(tween, current);
        } else {
            s2d_move_origin(scene, tween);
        }
    }
    const s2d_vec2 value = s2d_along(tween->from, tween->change, progress);
    return tween->written = s2d_finite2(value.x, value.y) ? value : current;
}

static inline void store_pair(s2d_scene *scene, s2d_tween *tween, float progress, float *column_x, float *column_y) {
    const uint32_t slot = tween->slot;
    const s2d_vec2 value = next_value(scene, tween, progress, (s2d_vec2){column_x[slot], column_y[slot]});
    column_x[slot] = value.x;
    column_y[slot] = value.y;
    s2d_mark_turned(scene, slot);
}

/* Any but a move. */
static inline void store(s2d_scene *scene, s2d_tween *tween, float progress) {
    s2d_nodes *nodes = &scene->nodes;
    const uint32_t slot = tween->slot;
    if (tween->type == S2D_ACTION_ROTATE) {
        store_pair(scene, tween, progress, nodes->rotations_x, nodes->rotations_y);
    } else if (tween->type == S2D_ACTION_SCALE) {
        store_pair(scene, tween, progress, nodes->scales_x, nodes->scales_y);
    } else {
        float *opacity = &nodes->opacities[slot];
        *opacity = s2d_clamp(next_value(scene, tween, progress, (s2d_vec2){*opacity, 0}).x, 0, 1);
        tween->written.x = *opacity;
        s2d_set_add(&scene->dirty[S2D_DIRTY_TINT], slot);
    }
}

/* Stores consecutive moves whose nodes lie in one chunk, as a crowd's do, and gives how many they were. */
static uint32_t store_moves(s2d_scene *scene, s2d_tween *tweens, const float *progress, uint32_t most,
                            const s2d_tween *ahead) {
    s2d_vec2 *positions = scene->nodes.positions;
    const uint32_t chunk = s2d_chunk_of(tweens[0].slot);
    uint64_t moved = 0;
    uint32_t count = 0;
    for (; count < most && tweens[count].type == S2D_ACTION_MOVE && s2d_chunk_of(tweens[count].slot) == chunk;
         count++) {
        const uint32_t slot = tweens[count].slot;
        S2D_PREFETCH(&ahead[count]);
        positions[slot] = next_value(scene, &tweens[count], progress[count], positions[slot]);
        moved |= s2d_bit_of(slot);
    }
    s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_TRANSFORM], chunk, moved);
    return count;
}

/* Gives the progress of up to `most` consecutive tweens that have the same ease, and how many they were. */
static uint32_t ease_alike(const s2d_tween *first, uint32_t most, double now, float progress[S2D_LANES]) {
    float times[S2D_LANES];
    uint32_t count = 0;
    do {
        times[count] = s2d_tween_time(&first[count], now);
    } while (++count < most && first[count].ease == first->ease);
    s2d_ease_all((s2d_ease)first->ease, 0, times, progress, count);
    return count;
}

static void store_all(s2d_scene *scene, s2d_tween *first, const float *progress, uint32_t count) {
    const s2d_tweens *tweens = &scene->motion->tweens;
    const s2d_tween *ahead = tweens->all.items + tweens->all.count - first >= 2 * S2D_LANES ? first + S2D_LANES : first;
    for (uint32_t i = 0; i < count;) {
        if (first[i].type == S2D_ACTION_MOVE) {
            i += store_moves(scene, first + i, progress + i, count - i, ahead + i);
        } else {
            S2D_PREFETCH(&ahead[i]);
            store(scene, &first[i], progress[i]);
            i++;
        }
    }
}

/* Gives the progress of each pass of each plan. */
static void ease_plans(const s2d_turn_plan *plans, double now, float progress[2 * S2D_TURN_PLANS]) {
    for (size_t i = 0; i < (size_t)2 * S2D_TURN_PLANS; i++) {
        const s2d_planned_pass *pass = &plans[i / 2].passes[i % 2];
        if (plans[i / 2].runs[i % 2] > 0) {
            const float time = s2d_tween_time(&(s2d_tween){.start = pass->start, .speed = pass->speed}, now);
            s2d_ease_all((s2d_ease)pass->ease, 0, &time, &progress[i], 1);
        }
    }
}

static void advance_fast(s2d_scene *scene, s2d_tweens *tweens, double now) {
    float planned[2 * S2D_TURN_PLANS];
    float progress[S2D_LANES];
    ease_plans(scene->motion->plans, now, planned);
    S2D_FOR_EACH_CHUNK (chunk, &tweens->fast) {
        for (uint64_t lanes = tweens->fast.words[chunk]; lanes;) {
            const uint32_t lane = s2d_lowest_bit(lanes);
            const uint64_t prepared = tweens->prepared.words[chunk]; /* storing may settle some */
            s2d_tween *first = &tweens->all.items[chunk * S2D_LANES + lane];
            uint32_t count = 0;
            if (prepared & s2d_bit_of(lane)) {
                for (const uint32_t most = s2d_run_length(lanes & prepared, lane); count < most; count++) {
                    progress[count] = planned[first[count].task];
                }
            } else {
                count = ease_alike(first, s2d_run_length(lanes & ~prepared, lane), now, progress);
            }
            store_all(scene, first, progress, count);
            lanes &= ~s2d_lane_range(lane, count);
        }
    }
}

/* A setter of the game's may stop those that follow it, or destroy the scene. */
static void advance_general(s2d_scene *scene, const s2d_tweens *tweens, double now) {
    S2D_FOR_EACH_CHUNK (chunk, &tweens->general) {
        S2D_FOR_EACH_LANE (index, chunk, tweens->general.words[chunk]) {
            if (!scene->destroy_pending && s2d_set_has(&tweens->general, index)) {
                s2d_sample_tween(scene, index, now);
            }
        }
    }
}

void s2d_advance_tweens(s2d_scene *scene) {
    advance_fast(scene, &scene->motion->tweens, scene->motion->end);
    advance_general(scene, &scene->motion->tweens, scene->motion->end);
}

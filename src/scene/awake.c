#include "scene/awake.h"

#include <float.h>

/* Rounding keeps the order of times, so none is found due late. One that is found early stays as it is. */
static inline float round_time(double seconds) {
    return seconds < FLT_MAX ? (float)seconds : INFINITY;
}

void s2d_write_back_frame(s2d_scene *scene, const s2d_playback *playback) {
    const s2d_playbacks *playbacks = &scene->playbacks;
    if (s2d_is_awake(playbacks, playback)) {
        const uint32_t old = scene->nodes.frames[playback->slot];
        const uint32_t id = playbacks->frames.items[s2d_place_of(playbacks, playback)];
        scene->nodes.frames[playback->slot] = id;
        s2d_hold_frame_id(&scene->assets->frames, id);
        s2d_drop_frame_id(&scene->assets->frames, old);
    }
}

/* The one that was there takes its place. */
s2d_playback *s2d_move_playback(s2d_scene *scene, s2d_playback *playback, size_t place) {
    s2d_playback *there = &scene->playbacks.all.items[place];
    const s2d_playback moving = *playback;
    *(uint32_t *)s2d_side_get(scene, S2D_SIDE_PLAYBACK, there->slot) =
        (uint32_t)s2d_place_of(&scene->playbacks, playback);
    *(uint32_t *)s2d_side_get(scene, S2D_SIDE_PLAYBACK, moving.slot) = (uint32_t)place;
    *playback = *there;
    *there = moving;
    return there;
}

s2d_playback *s2d_put_to_sleep(s2d_scene *scene, s2d_playback *playback) {
    s2d_playbacks *playbacks = &scene->playbacks;
    if (!s2d_is_awake(playbacks, playback)) {
        return playback;
    }
    s2d_write_back_frame(scene, playback);
    const size_t place = s2d_place_of(playbacks, playback);
    const size_t last = playbacks->due.count = --playbacks->frames.count;
    playbacks->due.items[place] = playbacks->due.items[last];
    playbacks->frames.items[place] = playbacks->frames.items[last];
    playbacks->edits++;
    if (place != last) {
        s2d_mark_repainted(scene, playbacks->all.items[last].slot);
    }
    return s2d_move_playback(scene, playback, last);
}

static bool wake(s2d_scene *scene, s2d_playback *playback) {
    s2d_playbacks *playbacks = &scene->playbacks;
    const float due = round_time(s2d_evaluate_playback(scene, playback));
    if (s2d_is_awake(playbacks, playback)) {
        playbacks->due.items[s2d_place_of(playbacks, playback)] = due;
        return true;
    }
    const size_t place = playbacks->frames.count;
    /* Due times are read a chunk at a time. */
    if (!S2D_RESERVE_TIGHTLY(scene->allocator, &playbacks->due, place + S2D_LANES) ||
        !S2D_RESERVE_TIGHTLY(scene->allocator, &playbacks->frames, place + 1)) {
        return false;
    }
    playbacks->due.items[playbacks->due.count++] = due;
    playbacks->frames.items[playbacks->frames.count++] = scene->nodes.frames[playback->slot];
    playbacks->edits++;
    s2d_mark_repainted(scene, playback->slot);
    s2d_move_playback(scene, playback, place);
    return true;
}

static bool must_be_awake(const s2d_scene *scene, const s2d_playback *playback) {
    const uint32_t slot = playback->slot;
    const bool may_reshape = playback->overridden || !playback->animation->extent.same_shape;
    return !playback->has_listener &&
           ((s2d_set_has(&scene->in_view, slot)) ||
            (may_reshape && s2d_shape_moves_transforms(scene, slot) && !s2d_is_outdated(scene, slot)));
}

static bool review(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    enum { DRAWS_TO_A_TURN = 16 };
    S2D_FOR_EACH_LANE (slot, chunk, lanes & scene->nodes.chunks[chunk].animated) {
        s2d_playback *playback = s2d_playback_of(scene, slot);
        if (playback->has_listener) {
            s2d_mark_repainted(scene, slot);
        }
        if (!must_be_awake(scene, playback)) {
            s2d_put_to_sleep(scene, playback);
        } else if (!wake(scene, playback)) {
            return false;
        } else if (!s2d_set_has(&scene->in_view, slot) && (chunk + scene->assets->draws) % DRAWS_TO_A_TURN == 0) {
            s2d_set_add(&scene->unseen, slot);
        }
    }
    return true;
}

bool s2d_wake_playbacks(s2d_scene *scene) {
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_PLAYBACK];
    /* Those in view go first, so that newcomers, which are repainted anyway, fill the places of those that have left.
     */
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        const uint64_t lanes = dirty->words[chunk] & scene->in_view.words[chunk];
        if (!review(scene, chunk, lanes)) {
            return false;
        }
        s2d_set_remove_lanes(dirty, chunk, lanes);
    }
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        if (!review(scene, chunk, dirty->words[chunk])) {
            return false;
        }
    }
    s2d_set_clear(dirty);
    return true;
}

/* Nearly every step goes on to the next frame of a uniform animation. Returns the lanes whose step does not. */
static uint64_t take_plain_steps(s2d_playbacks *playbacks, size_t first, uint64_t lanes) {
    s2d_playback *all = playbacks->all.items + first;
    uint32_t *frames = playbacks->frames.items + first;
    float *due = playbacks->due.items + first;
    const double now = playbacks->time + S2D_TIME_TOLERANCE;
    uint32_t changed = 0;
    uint64_t others = 0;
    S2D_FOR_EACH_LANE (i, 0, lanes) {
        s2d_playback *playback = &all[i];
        const s2d_animation *animation = playback->animation;
        const uint32_t loops = playback->step + 1 == animation->cycle_length;
        const uint32_t step = (playback->step + 1) & (loops - 1);
        const s2d_animation_step next = animation->cycle[step];
        const double seconds = (now - playback->start) * playback->rate;
        const double cycle_start = (double)(playback->cycles + loops) * animation->cycle_seconds;
        const double within = seconds - cycle_start;
        if (!S2D_LIKELY(animation->extent.uniform && !playback->overridden && within >= next.begin &&
                        within < next.end && seconds < animation->seconds * (1 - 1e-15))) {
            others |= s2d_bit_of(i);
            continue;
        }
        playback->step = step;
        playback->cycles += loops;
        changed |= frames[i] ^ next.id;
        frames[i] = next.id;
        due[i] = round_time(playback->start + (cycle_start + next.end) / playback->rate - S2D_TIME_TOLERANCE);
    }
    playbacks->steps += changed != 0;
    return others;
}

static void take_any_step(s2d_scene *scene, size_t place) {
    s2d_playback *playback = &scene->playbacks.all.items[place];
    scene->playbacks.due.items[place] = round_time(s2d_evaluate_playback(scene, playback));
    /* It may have been awake for a child that has gone. */
    if (!must_be_awake(scene, playback)) {
        s2d_set_add(&scene->dirty[S2D_DIRTY_PLAYBACK], playback->slot);
    } else if ((playback->cycles == 0 || playback->step == 0) && !s2d_set_has(&scene->in_view, playback->slot)) {
        s2d_set_add(&scene->unseen, playback->slot); /* only once a cycle, as it may be needed */
    }
}

bool s2d_advance_playbacks(s2d_scene *scene) {
    s2d_playbacks *playbacks = &scene->playbacks;
    if (!s2d_wake_playbacks(scene)) {
        return false;
    }
    const size_t count = playbacks->stepped_to != playbacks->time ? playbacks->due.count : 0;
    const float now = s2d_min(round_time(playbacks->time), FLT_MAX);
    const size_t listed = s2d_is_on(scene, S2D_OPTIMIZE_SPRITE_LOOP) ? S2D_LISTED_PLAYBACKS : 0;
    for (size_t first = 0; first < count; first += S2D_LANES) {
        const uint64_t present = count - first < S2D_LANES ? s2d_lane_range(0, (uint32_t)(count - first)) : UINT64_MAX;
        const uint64_t lanes = scene->kernels->at_most(playbacks->due.items + first, now) & present;
        S2D_FOR_EACH_LANE (i, 0, first < listed ? take_plain_steps(playbacks, first, lanes) : lanes) {
            take_any_step(scene, first + i);
        }
    }
    playbacks->stepped_to = playbacks->time;
    return true;
}

#include "scene/playback.h"

#include "assets/texture.h"
#include "scene/awake.h"
#include "scene/bounds.h"
#include "scene/outdated.h"
#include "scene/time_scale.h"

#include <assert.h>

_Static_assert(sizeof(s2d_playback) <= 32 && S2D_MAX_NODES == 1 << 26, "a playback has 26 bits for its slot");

static void store_frame_id(s2d_scene *scene, uint32_t slot, const s2d_playback *playback, uint32_t id) {
    s2d_playbacks *playbacks = &scene->playbacks;
    scene->nodes.frames[slot] = id;
    scene->screens_revision += scene->assets->frames.entries.items[id].frame->texture->is_target;
    if (playback && s2d_is_awake(playbacks, playback)) {
        playbacks->frames.items[s2d_place_of(playbacks, playback)] = id;
        playbacks->edits++;
    }
    s2d_mark_repainted(scene, slot);
}

void s2d_store_frame_id(s2d_scene *scene, uint32_t slot, uint32_t id) {
    s2d_playback *playback = s2d_playback_of(scene, slot);
    if (playback) {
        playback->overridden = true;
    }
    store_frame_id(scene, slot, playback, id);
}

/* Returns where the playback is then. */
static s2d_playback *drop_animation(s2d_scene *scene, uint32_t slot) {
    s2d_retiming missed;
    if (s2d_is_deferred(scene, S2D_TIME_OF_PLAYBACKS, slot)) {
        s2d_end_deferral(scene, S2D_TIME_OF_PLAYBACKS, slot, &missed);
    }
    s2d_playback *playback = s2d_put_to_sleep(scene, s2d_playback_of(scene, slot));
    s2d_set_remove(&scene->playbacks.starting, slot);
    s2d_mark_repainted(scene, slot);
    S2D_MARK(&scene->nodes, animated, slot, false);
    if (playback->animation) {
        s2d_animation_drop(playback->animation);
        playback->animation = NULL;
    }
    return playback;
}

static void drop_playback(s2d_scene *scene, uint32_t slot, void *place) {
    (void)place;
    s2d_move_playback(scene, drop_animation(scene, slot), scene->playbacks.all.count - 1);
    scene->playbacks.all.count--;
}

s2d_playback *s2d_edit_playback(s2d_scene *scene, uint32_t slot, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_PLAYBACK, sizeof(uint32_t), drop_playback};
    s2d_playbacks *playbacks = &scene->playbacks;
    if (s2d_playback_of(scene, slot)) {
        return s2d_playback_of(scene, slot);
    }
    const bool has_room =
        S2D_RESERVE_TIGHTLY(scene->allocator, &playbacks->all, playbacks->all.count + 1) || s2d_fail_within(call);
    uint32_t *place = has_room ? s2d_side_edit(scene, &type, slot, call) : NULL;
    if (!place) {
        return NULL;
    }
    *place = (uint32_t)playbacks->all.count++;
    playbacks->all.items[*place] = (s2d_playback){.slot = slot & (S2D_MAX_NODES - 1)};
    return &playbacks->all.items[*place];
}

/* The sprite's bounds hold every frame, so a step leaves culling and the spatial index alone. */
void s2d_show_step(s2d_scene *scene, s2d_playback *playback, s2d_animation_place place) {
    const uint32_t slot = playback->slot;
    s2d_write_back_frame(scene, playback);
    const uint32_t old = scene->nodes.frames[slot];
    const uint32_t id = playback->animation->cycle[place.step].id;
    const bool old_is_own = !playback->overridden;
    playback->overridden = false;
    if (!old_is_own) {
        s2d_mark_moved(scene, slot); /* its bounds no longer hold that other frame */
    }
    playback->step = (uint32_t)place.step;
    playback->cycles = (uint32_t)place.cycles;
    if (id == old) {
        return;
    }
    store_frame_id(scene, slot, playback, id);
    s2d_hold_frame_id(&scene->assets->frames, id);
    s2d_drop_frame_id(&scene->assets->frames, old);
    if (!(old_is_own && playback->animation->extent.same_shape) && s2d_fit_frame(scene, slot)) {
        s2d_set_add(&scene->changes[S2D_CHANGED_SHAPE], slot);
        if (s2d_shape_moves_transforms(scene, slot)) {
            s2d_shape_changed(scene, slot);
        } else if (s2d_is_outdated(scene, slot)) {
            s2d_culling_bounds_changed(scene, slot); /* swept ones go by its present shape */
        }
    }
}

void s2d_start_playback(s2d_scene *scene, uint32_t slot, s2d_animation *animation, double seconds) {
    const s2d_animation_place place = s2d_animation_place_at(animation, seconds > 0 ? seconds + S2D_TIME_TOLERANCE : 0);
    s2d_animation_hold(animation);
    s2d_playback *playback = drop_animation(scene, slot);
    *playback = (s2d_playback){.animation = animation,
                               .start = seconds,
                               .step = (uint32_t)place.step,
                               .cycles = (uint32_t)place.cycles,
                               .slot = playback->slot,
                               .starting = true,
                               .has_listener = playback->has_listener};
    S2D_MARK(&scene->nodes, animated, slot, true);

    scene->playbacks.any_reshapes |= !s2d_measure_animation(animation)->same_shape;

    const uint32_t id = animation->cycle[place.step].id;
    s2d_hold_frame_id(&scene->assets->frames, id);
    s2d_show_frame(scene, slot, id);
    playback->overridden = false;
    s2d_shape_changed(scene, slot);
}

void s2d_stop_playback(s2d_scene *scene, uint32_t slot) {
    drop_animation(scene, slot);
    s2d_shape_changed(scene, slot);
}

static void set_clock(s2d_playback *playback, double now, double seconds, double rate) {
    playback->rate = (float)rate;
    playback->start = playback->rate > 0 ? now - seconds / playback->rate : seconds;
}

void s2d_set_playback_clock(s2d_scene *scene, uint32_t slot, double now, double seconds, double rate) {
    s2d_playback *playback = s2d_playback_of(scene, slot);
    set_clock(playback, now, seconds, rate);
    s2d_mark_timed(scene, S2D_TIME_OF_PLAYBACKS, slot);
    s2d_set_add(playback->starting ? &scene->playbacks.starting : &scene->dirty[S2D_DIRTY_PLAYBACK], slot);
}

void s2d_release_starting_playbacks(s2d_scene *scene) {
    s2d_slot_set *starting = &scene->playbacks.starting;
    S2D_FOR_EACH_CHUNK (chunk, starting) {
        s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_PLAYBACK], chunk, starting->words[chunk]);
        S2D_FOR_EACH_LANE (slot, chunk, starting->words[chunk]) {
            s2d_playback *playback = s2d_playback_of(scene, slot);
            playback->starting = playback->rate == 0;
        }
    }
    s2d_set_clear(starting);
}

static inline s2d_animation_place step_to(s2d_scene *scene, s2d_playback *playback, double seconds) {
    const s2d_animation_place place = s2d_animation_place_at(playback->animation, seconds > 0 ? seconds : 0);
    /* It never steps back, as it might when its clock was set at a moment that the time has yet to reach. */
    const int32_t cycles_on = (int32_t)((uint32_t)place.cycles - playback->cycles);
    if (cycles_on > 0 || (cycles_on == 0 && place.step > playback->step)) {
        s2d_show_step(scene, playback, place);
    }
    playback->ended = seconds >= playback->animation->seconds;
    return place;
}

void s2d_follow_playback_clock(s2d_scene *scene, uint32_t slot) {
    s2d_retiming missed;
    if (!s2d_is_deferred(scene, S2D_TIME_OF_PLAYBACKS, slot) ||
        !s2d_end_deferral(scene, S2D_TIME_OF_PLAYBACKS, slot, &missed)) {
        return;
    }
    s2d_playback *playback = s2d_playback_of(scene, slot);
    const double speed = s2d_playback_speed(scene, slot);
    const double seconds = s2d_playback_seconds(playback, missed.since) + missed.seconds * speed;
    /* A pause between updates leaves it on the step that had just begun. */
    const s2d_moment stopped = missed.scale == 0 ? s2d_playback_stopped_at(scene, slot) : (s2d_moment){0};
    const bool between_updates = missed.scale == 0 && stopped.passed >= stopped.time;
    if (speed > 0 && !playback->ended) {
        step_to(scene, playback, seconds + (between_updates ? S2D_TIME_TOLERANCE * speed : -S2D_TIME_TOLERANCE));
    }
    set_clock(playback, missed.until, seconds, speed * missed.scale);
}

bool s2d_retime_playback(s2d_scene *scene, uint32_t slot, double now) {
    s2d_playback *playback = S2D_IS(&scene->nodes, animated, slot) ? s2d_playback_of(scene, slot) : NULL;
    if (!playback || playback->has_listener) {
        return false;
    }
    const float speed = s2d_playback_speed(scene, slot);
    const float rate = (float)s2d_multiply_time_scales(speed, s2d_time_scale_of(scene, slot));
    if (rate != playback->rate) {
        s2d_catch_up_playback(scene, slot);
        const double seconds = s2d_playback_seconds(playback, now);
        /* Within an update, the new rate cannot tell which frame it had when that began. */
        if (!playback->starting && !playback->ended) {
            step_to(scene, playback, seconds - S2D_TIME_TOLERANCE);
        }
        s2d_set_playback_clock(scene, slot, now, seconds, rate);
    }
    if (!playback->starting && !s2d_is_awake(&scene->playbacks, playback)) {
        scene->clocks.retime_deferred[S2D_TIME_OF_PLAYBACKS] = s2d_follow_playback_clock;
        s2d_defer_retiming(scene, S2D_TIME_OF_PLAYBACKS, slot, speed, S2D_NO_SLOT);
    }
    return true;
}

double s2d_evaluate_playback(s2d_scene *scene, s2d_playback *playback) {
    const s2d_animation *animation = playback->animation;
    assert(animation);
    s2d_follow_playback_clock(scene, playback->slot);
    s2d_write_back_frame(scene, playback);
    if (playback->starting || playback->ended || playback->has_listener) {
        return INFINITY;
    }
    /* Only what was due well before a pause still happens during it. */
    const double seconds = playback->rate > 0
                               ? s2d_playback_seconds(playback, scene->playbacks.time + S2D_TIME_TOLERANCE)
                               : playback->start - S2D_TIME_TOLERANCE;
    const s2d_animation_place place = step_to(scene, playback, seconds);
    return playback->rate > 0 && !playback->ended
               ? playback->start + s2d_animation_step_end(animation, place) / playback->rate - S2D_TIME_TOLERANCE
               : INFINITY;
}

void s2d_catch_up_playback(s2d_scene *scene, uint32_t slot) {
    s2d_evaluate_playback(scene, s2d_playback_of(scene, slot));
}

void s2d_replay_playback(s2d_scene *scene, uint32_t slot, double seconds) {
    s2d_follow_playback_clock(scene, slot);
    s2d_playback *playback = s2d_playback_of(scene, slot);
    if (!playback->starting && !playback->ended && !playback->has_listener) {
        const double now = s2d_playback_seconds(playback, scene->playbacks.time + S2D_TIME_TOLERANCE);
        step_to(scene, playback, now - seconds * s2d_playback_speed(scene, slot));
    }
}

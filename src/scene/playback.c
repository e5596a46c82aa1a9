#include "scene/playback.h"

#include "scene/bounds.h"

#include <assert.h>
#include <float.h>

static void repaint(s2d_scene *scene, uint32_t slot) {
    s2d_set_add(&scene->changes[S2D_CHANGED_PAINT], slot);
}

/* The last that is awake takes its place. */
static void put_to_sleep(s2d_scene *scene, uint32_t slot, s2d_playback *playback) {
    s2d_playbacks *all = &scene->playbacks;
    const uint32_t awake = playback->awake;
    if (awake) {
        const uint32_t moved = all->slots.items[awake - 1] = all->slots.items[--all->slots.count];
        all->due.items[awake - 1] = all->due.items[--all->due.count];
        all->frames.items[awake - 1] = all->frames.items[--all->frames.count];
        all->edits++;
        s2d_playback_of(scene, moved)->awake = playback->awake;
        playback->awake = 0;
        repaint(scene, moved);
        repaint(scene, slot);
    }
}

static bool wake(s2d_scene *scene, uint32_t slot, s2d_playback *playback) {
    s2d_playbacks *all = &scene->playbacks;
    const size_t place = all->slots.count;
    /* Due times are read a chunk at a time. */
    if (!S2D_RESERVE_TIGHTLY(scene->allocator, &all->due, place + S2D_LANES) ||
        !S2D_RESERVE_TIGHTLY(scene->allocator, &all->frames, place + 1) ||
        !S2D_RESERVE_TIGHTLY(scene->allocator, &all->slots, place + 1)) {
        return false;
    }
    all->slots.items[place] = slot;
    all->frames.items[place] = scene->nodes.frames[slot];
    all->slots.count = all->due.count = all->frames.count = place + 1;
    all->edits++;
    playback->awake = (place + 1) & ((1U << 27) - 1);
    repaint(scene, slot);
    return true;
}

void s2d_store_frame_id(s2d_scene *scene, uint32_t slot, uint32_t id) {
    const uint32_t awake = S2D_IS(&scene->nodes, animated, slot) ? s2d_playback_of(scene, slot)->awake : 0;
    scene->nodes.frames[slot] = id;
    if (awake) {
        scene->playbacks.frames.items[awake - 1] = id;
        scene->playbacks.edits++;
    }
    repaint(scene, slot);
}

static void drop_playback(s2d_scene *scene, uint32_t slot, void *value) {
    s2d_playback *playback = value;
    put_to_sleep(scene, slot, playback);
    s2d_set_remove(&scene->playbacks.starting, slot);
    S2D_MARK(&scene->nodes, animated, slot, false);
    if (playback->animation) {
        scene->playbacks.count--;
        s2d_animation_drop(playback->animation);
        playback->animation = NULL;
    }
}

s2d_playback *s2d_edit_playback(s2d_scene *scene, uint32_t slot, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_PLAYBACK, sizeof(s2d_playback), drop_playback};
    return s2d_side_edit(scene, &type, slot, call);
}

/* Whether the size of its frame moves a transform, its own or a child's. */
static bool shape_moves_transforms(const s2d_nodes *nodes, uint32_t slot) {
    return S2D_IS(nodes, has_children, slot) || S2D_IS(nodes, scalar_transform, slot);
}

/* The sprite's bounds hold every frame, so a step leaves culling and the spatial index alone. */
void s2d_show_step(s2d_scene *scene, uint32_t slot, s2d_playback *playback, s2d_animation_place place) {
    const uint32_t old = scene->nodes.frames[slot];
    const uint32_t id = playback->animation->cycle[place.step].id;
    const bool old_is_own = old == playback->animation->cycle[playback->step].id;
    playback->step = (uint32_t)place.step;
    playback->cycles = (uint32_t)place.cycles;
    if (id == old) {
        return;
    }
    s2d_store_frame_id(scene, slot, id);
    s2d_hold_frame_id(&scene->assets->frames, id);
    s2d_drop_frame_id(&scene->assets->frames, old);
    if (!(old_is_own && playback->animation->extent.same_shape) && s2d_fit_frame(scene, slot)) {
        s2d_set_add(&scene->changes[S2D_CHANGED_SHAPE], slot);
        if (shape_moves_transforms(&scene->nodes, slot)) {
            s2d_shape_changed(scene, slot);
        }
    }
}

void s2d_start_playback(s2d_scene *scene, uint32_t slot, s2d_animation *animation, double seconds) {
    s2d_playback *playback = s2d_playback_of(scene, slot);
    const s2d_animation_place place = s2d_animation_place_at(animation, seconds > 0 ? seconds + S2D_TIME_TOLERANCE : 0);
    s2d_animation_hold(animation);
    drop_playback(scene, slot, playback);
    *playback = (s2d_playback){.animation = animation,
                               .start = seconds,
                               .step = (uint32_t)place.step,
                               .cycles = (uint32_t)place.cycles,
                               .starting = true,
                               .has_listener = playback->has_listener};
    S2D_MARK(&scene->nodes, animated, slot, true);
    scene->playbacks.count++;
    scene->playbacks.any_reshapes |= !s2d_measure_animation(animation)->same_shape;

    const uint32_t id = animation->cycle[place.step].id;
    s2d_hold_frame_id(&scene->assets->frames, id);
    s2d_show_frame(scene, slot, id);
    s2d_shape_changed(scene, slot);
}

void s2d_stop_playback(s2d_scene *scene, uint32_t slot) {
    drop_playback(scene, slot, s2d_playback_of(scene, slot));
    s2d_shape_changed(scene, slot);
}

void s2d_set_playback_clock(s2d_scene *scene, uint32_t slot, double now, double seconds, double rate) {
    s2d_playback *playback = s2d_playback_of(scene, slot);
    playback->rate = (float)rate;
    playback->start = playback->rate > 0 ? now - seconds / playback->rate : seconds;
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

/* Shows the step for the scene's time. Returns when the next is due, which may be never. */
static double evaluate(s2d_scene *scene, uint32_t slot, s2d_playback *playback) {
    const s2d_animation *animation = playback->animation;
    assert(animation);
    if (playback->starting || playback->ended || playback->has_listener) {
        return INFINITY;
    }
    /* Only what was due well before a pause still happens during it. */
    const double seconds = playback->rate > 0
                               ? s2d_playback_seconds(playback, scene->playbacks.time + S2D_TIME_TOLERANCE)
                               : playback->start - S2D_TIME_TOLERANCE;
    s2d_animation_place place = s2d_animation_place_at(animation, seconds > 0 ? seconds : 0);
    /* It never steps back, as it might when its clock was set at a moment that the time has yet to reach. */
    const int32_t cycles_on = (int32_t)((uint32_t)place.cycles - playback->cycles);
    if (cycles_on > 0 || (cycles_on == 0 && place.step > playback->step)) {
        s2d_show_step(scene, slot, playback, place);
    }
    playback->ended = seconds >= animation->seconds;
    return playback->rate > 0 && !playback->ended
               ? playback->start + s2d_animation_step_end(animation, place) / playback->rate - S2D_TIME_TOLERANCE
               : INFINITY;
}

void s2d_catch_up_playback(s2d_scene *scene, uint32_t slot) {
    evaluate(scene, slot, s2d_playback_of(scene, slot));
}

static bool must_be_awake(const s2d_scene *scene, uint32_t slot, const s2d_playback *playback) {
    return !playback->has_listener &&
           ((s2d_needed_lanes(scene, s2d_chunk_of(slot)) & s2d_bit_of(slot)) ||
            (!playback->animation->extent.same_shape && shape_moves_transforms(&scene->nodes, slot)));
}

/* Rounding keeps the order of times, so none is found due late. One that is found early stays as it is. */
static inline float round_time(double seconds) {
    return seconds < FLT_MAX ? (float)seconds : INFINITY;
}

bool s2d_wake_playbacks(s2d_scene *scene) {
    s2d_playbacks *all = &scene->playbacks;
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_PLAYBACK];
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        const uint64_t lanes = dirty->words[chunk] & scene->nodes.chunks[chunk].animated;
        S2D_FOR_EACH_LANE (slot, chunk, lanes) {
            s2d_playback *playback = s2d_playback_of(scene, slot);
            if (!must_be_awake(scene, slot, playback)) {
                put_to_sleep(scene, slot, playback);
                continue;
            }
            const double due = evaluate(scene, slot, playback);
            if (!playback->awake && !wake(scene, slot, playback)) {
                return false;
            }
            all->due.items[playback->awake - 1] = round_time(due);
        }
    }
    s2d_set_clear(dirty);
    return true;
}

/* Nearly every step goes on to the next frame of a uniform animation. False for one that does not. */
static inline bool take_plain_step(s2d_scene *scene, size_t place, uint32_t slot, s2d_playback *playback) {
    s2d_playbacks *all = &scene->playbacks;
    const s2d_animation *animation = playback->animation;
    const uint32_t loops = playback->step + 1 == animation->cycle_length;
    const uint32_t step = (playback->step + 1) & (loops - 1);
    const s2d_animation_step next = animation->cycle[step];
    const uint32_t old = all->frames.items[place];
    const double seconds = (all->time + S2D_TIME_TOLERANCE - playback->start) * playback->rate;
    const double cycle_start = (double)(playback->cycles + loops) * animation->cycle_seconds;
    const double within = seconds - cycle_start;
    if (!S2D_LIKELY(animation->extent.uniform && old == animation->cycle[playback->step].id && within >= next.begin &&
                    within < next.end && seconds < animation->seconds * (1 - 1e-15))) {
        return false;
    }
    playback->step = step;
    playback->cycles += loops;
    scene->nodes.frames[slot] = all->frames.items[place] = next.id;
    all->due.items[place] =
        round_time(playback->start + (cycle_start + next.end) / playback->rate - S2D_TIME_TOLERANCE);
    all->steps += next.id != old;
    s2d_frame_entry *entries = scene->assets->frames.entries.items;
    entries[next.id].users++;
    entries[old].users--; /* never the last, as the animation is one too */
    return true;
}

static void take_any_step(s2d_scene *scene, size_t place, uint32_t slot, s2d_playback *playback) {
    scene->playbacks.due.items[place] = round_time(evaluate(scene, slot, playback));
    /* It may have been awake for a child that has gone. */
    if (!must_be_awake(scene, slot, playback)) {
        s2d_set_add(&scene->dirty[S2D_DIRTY_PLAYBACK], slot);
    }
}

bool s2d_advance_playbacks(s2d_scene *scene) {
    s2d_playbacks *all = &scene->playbacks;
    if (!s2d_wake_playbacks(scene)) {
        return false;
    }
    const size_t count = all->stepped_to != all->time ? all->slots.count : 0;
    const float now = fminf(round_time(all->time), FLT_MAX);
    /* Without the sprite loop, or past the places that a record can name, each step must repaint its sprite. */
    const size_t plain = s2d_is_on(scene, S2D_OPTIMIZE_SPRITE_LOOP) ? (size_t)1 << S2D_FRAME_ID_BITS : 0;
    for (size_t first = 0; first < count; first += S2D_LANES) {
        const uint64_t lanes = count - first < S2D_LANES ? s2d_lane_range(0, (uint32_t)(count - first)) : UINT64_MAX;
        S2D_FOR_EACH_LANE (i, 0, scene->kernels->at_most(all->due.items + first, now) & lanes) {
            const uint32_t slot = all->slots.items[first + i];
            s2d_playback *playback = s2d_playback_of(scene, slot);
            if (first >= plain || !take_plain_step(scene, first + i, slot, playback)) {
                take_any_step(scene, first + i, slot, playback);
            }
        }
    }
    all->stepped_to = all->time;
    return true;
}

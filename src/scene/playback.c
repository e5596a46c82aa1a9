#include "scene/playback.h"

#include "scene/bounds.h"

#include <assert.h>

static void put_to_sleep(s2d_scene *scene, s2d_playback *playback) {
    s2d_playbacks *all = &scene->playbacks;
    const uint32_t awake = playback->awake;
    if (awake) {
        const uint32_t moved = all->slots.items[awake - 1] = all->slots.items[--all->slots.count];
        all->due.items[awake - 1] = all->due.items[--all->due.count];
        s2d_playback_of(scene, moved)->awake = playback->awake;
        playback->awake = 0;
    }
}

static void drop_playback(s2d_scene *scene, uint32_t slot, void *value) {
    s2d_playback *playback = value;
    put_to_sleep(scene, playback);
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
static inline void show_step(s2d_scene *scene, uint32_t slot, s2d_playback *playback, s2d_animation_place place) {
    const s2d_animation *animation = playback->animation;
    const uint32_t old = scene->nodes.frames[slot];
    const uint32_t id = animation->frames[animation->cycle[place.step].frame].id;
    const bool old_is_own = old == animation->frames[animation->cycle[playback->step].frame].id;
    playback->step = (uint32_t)place.step;
    playback->cycles = (uint32_t)place.cycles;
    if (id == old) {
        return;
    }
    s2d_frame_table *table = &scene->assets->frames;
    scene->nodes.frames[slot] = id;
    s2d_hold_frame_id(table, id);
    s2d_set_add(&scene->changes[S2D_CHANGED_PAINT], slot);
    if (old_is_own) {
        table->entries.items[old].users--; /* the animation is a user too */
    } else {
        s2d_drop_frame_id(table, old);
    }
    if (!(old_is_own && animation->extent.same_shape) && s2d_fit_frame(scene, slot)) {
        s2d_set_add(&scene->changes[S2D_CHANGED_SHAPE], slot);
        if (shape_moves_transforms(&scene->nodes, slot)) {
            s2d_shape_changed(scene, slot);
        }
    }
}

void s2d_show_step(s2d_scene *scene, uint32_t slot, s2d_playback *playback, s2d_animation_place place) {
    show_step(scene, slot, playback, place);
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

    const uint32_t id = animation->frames[animation->cycle[place.step].frame].id;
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
static inline double evaluate(s2d_scene *scene, uint32_t slot, s2d_playback *playback) {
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
        show_step(scene, slot, playback, place);
    }
    playback->ended = seconds >= animation->seconds;
    return playback->rate > 0 && !playback->ended
               ? playback->start + s2d_animation_step_end(animation, place) / playback->rate - S2D_TIME_TOLERANCE
               : INFINITY;
}

void s2d_catch_up_playback(s2d_scene *scene, uint32_t slot) {
    evaluate(scene, slot, s2d_playback_of(scene, slot));
}

static inline bool must_be_awake(const s2d_scene *scene, uint32_t slot, const s2d_playback *playback) {
    return s2d_set_has(&scene->in_view, slot) || s2d_set_has(&scene->masks, slot) ||
           (!playback->animation->extent.same_shape && shape_moves_transforms(&scene->nodes, slot));
}

bool s2d_wake_playbacks(s2d_scene *scene) {
    s2d_playbacks *all = &scene->playbacks;
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_PLAYBACK];
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        const uint64_t lanes = dirty->words[chunk] & scene->nodes.chunks[chunk].animated;
        S2D_FOR_EACH_LANE (slot, chunk, lanes) {
            s2d_playback *playback = s2d_playback_of(scene, slot);
            const double due = must_be_awake(scene, slot, playback) ? evaluate(scene, slot, playback) : INFINITY;
            put_to_sleep(scene, playback);
            if (due == INFINITY) {
                continue;
            }
            if (!S2D_RESERVE(scene->allocator, &all->due, all->due.count + 1) ||
                !S2D_PUSH(scene->allocator, &all->slots, slot)) {
                return false;
            }
            all->due.items[all->due.count++] = due;
            playback->awake = all->slots.count & ((1U << 27) - 1);
        }
    }
    s2d_set_clear(dirty);
    return true;
}

/* With no branch, as whether one is due is random. */
static uint64_t find_due(const double *due, size_t count, double time) {
    uint64_t lanes = 0;
    for (size_t i = 0; i < count; i++) {
        lanes |= (uint64_t)(due[i] <= time) << i;
    }
    return lanes;
}

bool s2d_advance_playbacks(s2d_scene *scene) {
    s2d_playbacks *all = &scene->playbacks;
    for (size_t first = 0; all->stepped_to != all->time && first < all->slots.count; first += S2D_LANES) {
        const size_t left = all->slots.count - first;
        S2D_FOR_EACH_LANE (i, 0, find_due(all->due.items + first, left < S2D_LANES ? left : S2D_LANES, all->time)) {
            const uint32_t slot = all->slots.items[first + i];
            s2d_playback *playback = s2d_playback_of(scene, slot);
            const double due = must_be_awake(scene, slot, playback) ? evaluate(scene, slot, playback) : INFINITY;
            all->due.items[first + i] = due;
            if (due == INFINITY) {
                s2d_set_add(&scene->dirty[S2D_DIRTY_PLAYBACK], slot); /* which takes it off the list, below */
            }
        }
    }
    all->stepped_to = all->time;
    return s2d_wake_playbacks(scene);
}

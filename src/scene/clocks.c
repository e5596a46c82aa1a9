#include "scene/clocks.h"

#include "scene/time_scale.h"

/* Retiming a subtree of up to so many nodes is cheap enough as it is. */
enum { SMALL = 128, DEEPEST = 64 };

/* It reads `offset + scale * (what the clock above it reads)`. Each ancestor of a deferred node has one, unless its
 * settings are the defaults. */
typedef struct subtree_clock {
    double offsets[S2D_TIMELINES];
    s2d_moment changed[S2D_TIMELINES];
    uint64_t revision; /* of the scene's clocks, at that change */
    double scale;
    double ceiling; /* the alarms of deferred nodes allow for any scale up to this */
    bool ignores_parent;
    s2d_moment pause_began; /* its last, in the playbacks' time */
    double pause_ended;
} subtree_clock;

typedef struct reading {
    double time, seconds;
    uint64_t revision;
    bool stopped;
} reading;

/* The product of a node's clock and those above it. */
typedef struct world_clock {
    double offset, scale, ceiling;
    double changed;
    uint64_t revision;
    s2d_moment stopped;
} world_clock;

static subtree_clock *clock_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_CLOCK, slot);
}

/* Its ceiling is infinite for a node that lies too deep. */
static world_clock compose(const s2d_scene *scene, s2d_timeline timeline, uint32_t slot) {
    world_clock world = {.scale = 1, .ceiling = 1, .stopped.time = INFINITY};
    for (int depth = 0; slot && depth < DEEPEST; depth++) {
        const subtree_clock *clock = clock_of(scene, slot);
        slot = clock && clock->ignores_parent ? S2D_NO_SLOT : scene->nodes.parents[slot];
        if (clock) {
            const s2d_moment *changed = &clock->changed[timeline];
            world.offset += world.scale * clock->offsets[timeline];
            world.scale *= clock->scale;
            world.ceiling *= clock->ceiling;
            world.changed = fmax(world.changed, changed->time);
            world.revision = clock->revision > world.revision ? clock->revision : world.revision;
            world.stopped = clock->scale == 0 && changed->time < world.stopped.time ? *changed : world.stopped;
        }
    }
    world.ceiling = slot ? INFINITY : world.ceiling;
    return world;
}

static reading read_at_last_change(const world_clock *world) {
    return (reading){world->changed, world->offset + world->scale * world->changed, world->revision, world->scale == 0};
}

/* Raising a ceiling costs a pass over the subtree, so it at least doubles. */
static double ceiling_for(double scale) {
    int exponent = 0;
    return scale <= 1 ? 1 : frexp(scale, &exponent) == 0.5 ? scale : ldexp(1, exponent);
}

/* While nothing under it is deferred. */
static bool reset_clock(s2d_scene *scene, uint32_t slot, double least_ceiling) {
    static const s2d_side_type type = {S2D_SIDE_CLOCK, sizeof(subtree_clock), NULL};
    subtree_clock *clock = s2d_side_edit_quietly(scene, &type, slot);
    if (clock) {
        const double scale = s2d_own_time_scale(scene, slot);
        *clock = (subtree_clock){.scale = scale,
                                 .ceiling = fmax(ceiling_for(scale), least_ceiling),
                                 .ignores_parent = s2d_has_flag(&scene->nodes, slot, S2D_IGNORES_PARENT_TIME),
                                 .pause_ended = scale == 0 ? INFINITY : -INFINITY};
    }
    return clock != NULL;
}

static bool add_missing_clocks(s2d_scene *scene, uint32_t slot, uint32_t within) {
    for (int depth = 0; slot && depth < DEEPEST; depth++) {
        const bool ignores_parent = s2d_has_flag(&scene->nodes, slot, S2D_IGNORES_PARENT_TIME);
        const bool needs_one = ignores_parent || s2d_own_time_scale(scene, slot) != 1;
        within = slot == within ? S2D_NO_SLOT : within;
        if (clock_of(scene, slot) ? within : needs_one && (within || !reset_clock(scene, slot, 1))) {
            return false;
        }
        slot = ignores_parent ? S2D_NO_SLOT : scene->nodes.parents[slot];
    }
    return true;
}

static void drop_reading(s2d_scene *scene, uint32_t slot, void *value) {
    (void)slot;
    (void)value;
    scene->clocks.deferred--;
}

static const s2d_side_type reading_types[S2D_TIMELINES] = {{S2D_SIDE_READINGS, sizeof(reading), drop_reading},
                                                           {S2D_SIDE_READINGS + 1, sizeof(reading), drop_reading},
                                                           {S2D_SIDE_READINGS + 2, sizeof(reading), drop_reading}};

double s2d_defer_retiming(s2d_scene *scene, s2d_timeline timeline, uint32_t slot, double speed, uint32_t within) {
    if (!scene->clocks.deferring || !add_missing_clocks(scene, slot, within)) {
        return 0;
    }
    const world_clock world = compose(scene, timeline, slot);
    const double fastest = world.ceiling * fmax(speed, 1);
    reading *noted = fastest <= S2D_FASTEST_SLEEP ? s2d_side_edit_quietly(scene, &reading_types[timeline], slot) : NULL;
    if (!noted) {
        return 0;
    }
    *noted = read_at_last_change(&world);
    scene->clocks.deferred++;
    s2d_set_remove(&scene->clocks.timed[timeline], slot);
    return fastest;
}

bool s2d_end_deferral(s2d_scene *scene, s2d_timeline timeline, uint32_t slot, s2d_retiming *missed) {
    s2d_side_table *readings = &scene->side_tables[reading_types[timeline].table];
    const reading then = *(const reading *)s2d_table_get(readings, slot);
    const world_clock world = compose(scene, timeline, slot);
    const reading now = read_at_last_change(&world);
    *missed = (s2d_retiming){then.time, now.time, now.seconds - then.seconds, world.scale, world.stopped};
    s2d_table_remove(scene->allocator, readings, slot);
    scene->clocks.deferred--;
    s2d_mark_timed(scene, timeline, slot);
    const double rounding = 1e-9; /* seconds */
    return now.revision != then.revision && !(then.stopped && now.stopped && missed->seconds < rounding);
}

s2d_moment s2d_playback_stopped_at(const s2d_scene *scene, uint32_t slot) {
    s2d_moment stopped = {.time = INFINITY};
    for (uint32_t above = slot; above;) {
        const subtree_clock *clock = clock_of(scene, above);
        const bool is_earlier = clock && clock->pause_began.time < stopped.time && stopped.time <= clock->pause_ended;
        stopped = is_earlier ? clock->pause_began : stopped;
        above = is_earlier ? slot : clock && clock->ignores_parent ? S2D_NO_SLOT : scene->nodes.parents[above];
    }
    return stopped;
}

static bool has_at_most(const s2d_nodes *nodes, uint32_t top, size_t count) {
    uint32_t slot = top;
    for (; slot && count > 0; count--) {
        slot = s2d_walk(nodes, top, slot, true);
    }
    return slot == S2D_NO_SLOT;
}

bool s2d_grow_clocks(s2d_scene *scene, uint32_t chunks) {
    for (s2d_slot_set *timed = scene->clocks.timed; timed < scene->clocks.timed + S2D_TIMELINES; timed++) {
        if (timed->chunks > 0 && !s2d_set_reserve(scene->allocator, timed, chunks)) {
            return false;
        }
    }
    return true;
}

void s2d_free_clocks(s2d_scene *scene) {
    for (s2d_timeline timeline = 0; timeline < S2D_TIMELINES; timeline++) {
        s2d_set_free(scene->allocator, &scene->clocks.timed[timeline]);
    }
}

static bool list_timed(s2d_scene *scene, s2d_timeline timeline) {
    s2d_slot_set *timed = &scene->clocks.timed[timeline];
    if (timed->chunks > 0) {
        return true;
    }
    const s2d_error earlier = s2d_error_save();
    const bool reserved = s2d_set_reserve(scene->allocator, timed, s2d_chunk_count(&scene->nodes));
    s2d_error_restore(&earlier);
    for (uint32_t chunk = 0; chunk < timed->chunks && chunk < s2d_chunk_count(&scene->nodes); chunk++) {
        const uint64_t lanes[] = {[S2D_TIME_OF_TIMERS] = s2d_table_lanes(&scene->side_tables[S2D_SIDE_TIMERS], chunk),
                                  [S2D_TIME_OF_PLAYBACKS] = scene->nodes.chunks[chunk].animated,
                                  [S2D_TIME_OF_KINDS] = scene->dormant.words[chunk]};
        s2d_set_add_lanes(timed, chunk, lanes[timeline]);
    }
    return reserved;
}

bool s2d_retime_subtree(s2d_scene *scene, s2d_timeline timeline, uint32_t top, s2d_retime_fn retime) {
    s2d_slot_set *timed = &scene->clocks.timed[timeline];
    if (has_at_most(&scene->nodes, top, SMALL) || !list_timed(scene, timeline)) {
        for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
            if (!s2d_is_deferred(scene, timeline, slot)) {
                retime(scene, slot);
            }
        }
        return false;
    }
    scene->clocks.deferring = s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING);
    S2D_FOR_EACH_CHUNK (chunk, timed) {
        S2D_FOR_EACH_LANE (slot, chunk, timed->words[chunk]) {
            if (!retime(scene, slot)) {
                s2d_set_remove(timed, slot);
            }
        }
    }
    scene->clocks.deferring = false;
    return true;
}

static void retime_if_deferred(s2d_scene *scene, uint32_t slot) {
    for (s2d_timeline timeline = 0; timeline < S2D_TIMELINES; timeline++) {
        if (s2d_is_deferred(scene, timeline, slot)) {
            scene->clocks.retime_deferred[timeline](scene, slot);
        }
    }
}

/* Walks the subtree while that is the cheaper way. */
void s2d_retime_deferred(s2d_scene *scene, uint32_t top) {
    uint32_t slot = top;
    for (size_t budget = scene->clocks.deferred * 4; slot && budget > 0; budget--) {
        retime_if_deferred(scene, slot);
        slot = s2d_walk(&scene->nodes, top, slot, true);
    }
    for (uint32_t chunk = 0; slot && scene->clocks.deferred > 0 && chunk < s2d_chunk_count(&scene->nodes); chunk++) {
        S2D_FOR_EACH_LANE (other, chunk, scene->nodes.chunks[chunk].has_side_data) {
            retime_if_deferred(scene, other);
        }
    }
}

/* So that it reads the same at this moment. */
static void change_scale(s2d_scene *scene, uint32_t slot, double scale) {
    subtree_clock *clock = clock_of(scene, slot);
    const uint32_t above = clock->ignores_parent ? S2D_NO_SLOT : scene->nodes.parents[slot];
    clock->changed[S2D_TIME_OF_KINDS].time =
        scene->in_update && scene->sleepers.next_slot == 0 ? scene->sleepers.before : scene->sleepers.time;
    if (scene->clocks.read_motion) {
        scene->clocks.read_motion(scene, clock->changed);
    }
    for (s2d_timeline timeline = 0; timeline < S2D_TIMELINES; timeline++) {
        const world_clock outer = compose(scene, timeline, above);
        clock->offsets[timeline] +=
            (clock->scale - scale) * (outer.offset + outer.scale * clock->changed[timeline].time);
    }
    const s2d_moment now = clock->changed[S2D_TIME_OF_PLAYBACKS];
    clock->pause_began = scale == 0 && clock->pause_ended < now.time ? now : clock->pause_began;
    clock->pause_ended = scale == 0 ? INFINITY : fmin(clock->pause_ended, now.time);
    clock->scale = scale;
    clock->revision = ++scene->clocks.revision;
}

void s2d_adjust_clock(s2d_scene *scene, uint32_t slot) {
    const subtree_clock *clock = clock_of(scene, slot);
    if (!clock) {
        s2d_retime_deferred(scene, slot);
        if (scene->clocks.deferred > 0 && !has_at_most(&scene->nodes, slot, SMALL)) {
            reset_clock(scene, slot, 1);
        }
        return;
    }
    const double scale = s2d_own_time_scale(scene, slot);
    /* Some kinds have then had this update's time at the old scale, and some will have it at the new. */
    const bool amid_kinds =
        scene->in_update && scene->sleepers.next_slot != 0 && scene->sleepers.next_slot != UINT32_MAX;
    if (compose(scene, S2D_TIME_OF_KINDS, slot).ceiling > S2D_FASTEST_SLEEP &&
        clock->ignores_parent == s2d_has_flag(&scene->nodes, slot, S2D_IGNORES_PARENT_TIME)) {
        reset_clock(scene, slot, 1);
    } else if (amid_kinds || scale > clock->ceiling ||
               clock->ignores_parent != s2d_has_flag(&scene->nodes, slot, S2D_IGNORES_PARENT_TIME)) {
        s2d_retime_deferred(scene, slot);
        reset_clock(scene, slot, clock->ceiling);
    } else if (scale != clock->scale) {
        change_scale(scene, slot, scale);
    }
}

/* The emitter as a node kind. */
#include "motion/claims.h"
#include "motion/sleeping_runs.h"
#include "nodes/particles/emitter.h"
#include "nodes/particles/particle_motion.h"
#include "scene/bounds.h"
#include "scene/effects.h"
#include "scene/outdated.h"
#include "scene/space_paths.h"
#include "scene/spaces.h"
#include "scene/transform_pass.h"

s2d_wide_affine s2d_emitter_to_home(s2d_node node, const s2d_emitter *emitter) {
    if (emitter->watch.sleep.with_actions && emitter->plan.desc.space != S2D_PARTICLES_LOCAL) {
        return emitter->watch.seen; /* where it fell asleep */
    }
    switch (emitter->plan.desc.space) {
    case S2D_PARTICLES_IN_WORLD:
        return s2d_drawn_transform(node.scene, node.index);
    case S2D_PARTICLES_IN_PARENT:
        s2d_catch_up(node.scene, node.index);
        return s2d_widen(s2d_drawn_local_transform(node.scene, node.index));
    default:
        return S2D_WIDE_IDENTITY;
    }
}

/* Where the quad lies around a particle of size 1. */
static s2d_box picture_of(const s2d_emitter_desc *desc, bool whole) {
    const s2d_vec2 size = desc->frame->desc.source_size;
    const float height = desc->aspect > 0 ? desc->aspect : size.y / size.x;
    return s2d_box_of_rect(s2d_frame_drawn_in(desc->frame, (s2d_rect){-0.5F, -height / 2, 1, height}, whole));
}

static s2d_rect bounds(s2d_node node, const void *data) {
    const float far = 1e18F;
    const s2d_emitter *emitter = data;
    const s2d_world_watch *watch = &emitter->watch;
    s2d_wide_affine to_node; /* from its home, or on a path from its space */
    if ((emitter->particles.alive == 0 && !emitter->unseen) ||
        !s2d_wide_invert(watch->path ? s2d_widen(watch->seen_in_space) : s2d_emitter_to_home(node, emitter),
                         &to_node)) {
        return (s2d_rect){0, 0, 0, 0};
    }
    const s2d_box limits = {-far, -far, far, far};
    const bool wide = s2d_kernels_are_wide(node.scene->kernels);
    const s2d_box picture = picture_of(&emitter->plan.desc, s2d_material_of(node.scene, node.index) != NULL);
    const s2d_box box = s2d_box_intersection(
        emitter->unseen ? emitter->reach : s2d_particles_box(&emitter->particles, picture, wide), limits);
    if (s2d_box_is_empty(box)) {
        return (s2d_rect){0, 0, 0, 0};
    }
    const s2d_wide_box reach = watch->path ? s2d_reach_on_path(watch, s2d_widen_box(box)) : s2d_widen_box(box);
    return s2d_rect_of_box(s2d_box_intersection(s2d_box_around(s2d_wide_apply_box(&to_node, reach)), limits));
}

/* Not by way of the emitter's own transform, whose rounding would make particles that lie still tremble. */
static bool home_to_space(s2d_node node, const s2d_emitter *emitter, s2d_wide_affine *transform) {
    s2d_scene *scene = node.scene;
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_space *space = &scene->spaces.items[nodes->spaces[node.index]];
    const s2d_particle_space home = emitter->plan.desc.space;
    if (home == S2D_PARTICLES_IN_WORLD) {
        return s2d_wide_invert(s2d_drawn_transform(scene, space->slot), transform);
    }
    if (home == S2D_PARTICLES_IN_PARENT && space->slot == node.index) {
        return s2d_wide_invert(s2d_widen(space->local), transform);
    }
    *transform =
        s2d_widen(s2d_space_transform(nodes, home == S2D_PARTICLES_LOCAL ? node.index : nodes->parents[node.index]));
    return true;
}

_Static_assert(sizeof(s2d_particle_block) >= S2D_FETCHED_AHEAD, "what is fetched ahead lies inside a block");

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    const s2d_emitter *emitter = data;
    const s2d_particle_set *set = &emitter->particles;
    const s2d_emitter_desc *desc = &emitter->plan.desc;
    s2d_wide_affine transform;
    s2d_particle_writer writer;
    /* An emitter that is scaled flat has no bounds, and shows nothing. */
    if (set->alive == 0 || !s2d_wide_invert(s2d_emitter_to_home(node, emitter), &transform) ||
        !home_to_space(node, emitter, &transform) ||
        !s2d_begin_particles(geometry, desc->frame, picture_of(desc, s2d_quad_material(node.scene, node.index) != NULL),
                             s2d_narrow(transform), set->alive, &writer)) {
        return;
    }
    s2d_particle_values values;
    for (uint32_t block = 0; block < s2d_particle_block_count(set); block++) {
        if (s2d_particles_evaluate(set, block, s2d_kernels_are_wide(node.scene->kernels), &values)) {
            s2d_add_particles(&writer, &values.quads, (const char *)s2d_block_after(set, &set->blocks[block]));
        }
    }
    s2d_end_particles(&writer);
}

static bool is_busy(const s2d_emitter *emitter) {
    return emitter->emitting || emitter->particles.alive > 0;
}

static void review_watch(s2d_node node, s2d_emitter *emitter) {
    if (is_busy(emitter) && emitter->plan.desc.space != S2D_PARTICLES_LOCAL) {
        s2d_watch_world(&emitter->watch, node, emitter->plan.desc.space == S2D_PARTICLES_IN_PARENT);
    } else {
        s2d_list_remove(&emitter->watch.link);
    }
}

void s2d_emitter_changed(s2d_node node, s2d_emitter *emitter) {
    review_watch(node, emitter);
    if (is_busy(emitter)) {
        s2d_node_set_updating(node, true);
    }
    s2d_invalidate_content(node.scene, node.index);
}

void s2d_emitter_rewind(s2d_node node, s2d_emitter *emitter) {
    s2d_particles_clear(&emitter->particles);
    s2d_emitter_seed(node, emitter);
    emitter->emitting = emitter->burst_due = !emitter->given.stopped;
    emitter->emitted_for = 0;
    emitter->wait = emitter->plan.interval;
    emitter->has_trail = false;
    s2d_node_set_updating(node, emitter->emitting);
    s2d_emitter_changed(node, emitter);
}

static void update(s2d_node node, void *data, float seconds) {
    s2d_emitter *emitter = data;
    const uint32_t before = emitter->particles.alive;
    s2d_emitter_run(node, emitter, seconds);
    if ((before > 0 && seconds > 0) || emitter->particles.alive != before || (before == 0 && !emitter->emitting)) {
        s2d_emitter_changed(node, emitter);
    }
    if (!emitter->emitting && emitter->particles.alive == 0) {
        s2d_node_set_updating(node, false);
        if (emitter->given.destroy_when_done) {
            s2d_node_destroy(node);
        }
    }
}

static float reach_of(s2d_box picture) {
    return hypotf(s2d_max(-picture.x0, picture.x1), s2d_max(-picture.y0, picture.y1));
}

static double fall_asleep(s2d_node node, void *data, bool frozen) {
    s2d_emitter *emitter = data;
    const double limit = frozen ? INFINITY : s2d_emitter_next_event(emitter) * 0.999;
    const s2d_claim *claim = s2d_claim_on(node.scene, node.index);
    if (!frozen) {
        /* A material, which it may get meanwhile, has the whole frame drawn. */
        const s2d_emitter_desc *desc = &emitter->plan.desc;
        const s2d_box picture = s2d_box_union(picture_of(desc, false), picture_of(desc, true));
        emitter->reach = s2d_emitter_reach(emitter, reach_of(picture), claim ? claim->emission : 0);
        const s2d_rect reach = s2d_rect_of_box(emitter->reach);
        if (!s2d_finite2(reach.w, reach.h) || limit <= 0) {
            return 0;
        }
    }
    if (emitter->watch.link.from && !s2d_rest_watch(&emitter->watch)) {
        return 0;
    }
    /* What is set as it sleeps must be set on time, so it retraces its steps even if it leaves no trail. */
    if (claim && claim->retraced && emitter->plan.desc.space == S2D_PARTICLES_LOCAL) {
        emitter->watch.node = node;
        emitter->watch.sleep.watched = emitter->watch.in_parent = true;
    }
    emitter->unseen = !frozen;
    if (emitter->unseen || emitter->watch.path) {
        s2d_invalidate_content(node.scene, node.index);
    }
    return limit;
}

static void wake(s2d_node node, void *data, double seconds) {
    s2d_emitter *emitter = data;
    const bool teleported = emitter->watch.teleported;
    if (emitter->unseen || emitter->watch.path) {
        s2d_invalidate_content(node.scene, node.index);
    }
    if (emitter->unseen) {
        emitter->unseen = false;
        s2d_emitter_catch_up(node, emitter, seconds);
    }
    s2d_leave_path(&emitter->watch);
    review_watch(node, emitter);
    emitter->watch.teleported = teleported;
    if (emitter->watch.link.from) {
        s2d_check_watch(&emitter->watch);
    }
}

static double trail_seconds(const void *data) {
    return s2d_emitter_longest_life(data);
}

static void retrace(s2d_node node, void *data, const s2d_wide_affine *place, double seconds, bool skipped) {
    s2d_emitter *emitter = data;
    const s2d_affine to_home = s2d_narrow(emitter->plan.desc.space == S2D_PARTICLES_LOCAL ? S2D_WIDE_IDENTITY : *place);
    if (skipped) {
        s2d_emitter_skip_to(emitter, to_home, seconds);
    } else {
        s2d_emitter_run_at(node, emitter, to_home, seconds);
    }
}

const s2d_sleep_type s2d_emitter_sleep = {
    .fall_asleep = fall_asleep, .wake = wake, .trail_seconds = trail_seconds, .retrace = retrace};

bool s2d_emitter_reserve(s2d_scene *scene, s2d_emitter *emitter) {
    return s2d_reserve_for_trail(scene) &&
           s2d_particles_reserve(emitter->allocator, &emitter->particles, (uint32_t)emitter->plan.desc.max_particles);
}

static bool clone(s2d_node copy, void *data) {
    s2d_emitter *emitter = data;
    const s2d_emitter original = *emitter;
    *emitter = (s2d_emitter){.given = original.given, .plan = original.plan, .allocator = original.allocator};
    if (!s2d_emitter_reserve(copy.scene, emitter)) {
        s2d_particles_free(emitter->allocator, &emitter->particles);
        return false;
    }
    s2d_frame_hold(emitter->plan.desc.frame);
    s2d_emitter_file_join(original.file.file, &emitter->file, copy);
    s2d_emitter_rewind(copy, emitter);
    return true;
}

static void destroy(void *data) {
    s2d_emitter *emitter = data;
    s2d_list_remove(&emitter->watch.link);
    s2d_particles_free(emitter->allocator, &emitter->particles);
    s2d_frame_drop(emitter->plan.desc.frame);
    s2d_emitter_file_leave(&emitter->file);
}

const s2d_kind *s2d_emitter_kind(void) {
    static const s2d_kind kind = {.name = "emitter",
                                  .data_size = sizeof(s2d_emitter),
                                  .bounds = bounds,
                                  .emit = emit,
                                  .update = update,
                                  .clone = clone,
                                  .destroy = destroy,
                                  .built_in = true};
    return &kind;
}

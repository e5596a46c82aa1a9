/* The public side of emitters. */
#include "nodes/particles/emitter.h"

#include "nodes/particles/particle_motion.h"
#include "scene/kinds.h"
#include "scene/lifetime.h"

static s2d_emitter *emitter_of(s2d_node node, const char *call) {
    s2d_emitter *emitter = s2d_data_of_kind(node, s2d_emitter_kind(), call);
    if (emitter) {
        s2d_wake(node.scene, node.index);
        emitter->watch.sleep.idle = 0;
    }
    return emitter;
}

s2d_node s2d_emitter_create_for(s2d_node parent, const s2d_emitter_desc *desc, const char *call) {
    s2d_scene *scene = parent.scene;
    s2d_emitter emitter = {.given = *desc, .allocator = scene->allocator};
    if (!s2d_plan_emitter(scene->assets, desc, &emitter.plan, call)) {
        return (s2d_node){0};
    }
    const bool reserved = s2d_emitter_reserve(scene, &emitter) || s2d_fail_within(call);
    const s2d_node node =
        s2d_handle(scene, reserved ? s2d_spawn_with_data(parent, s2d_emitter_kind(), &emitter, call) : S2D_NO_SLOT);
    if (!node.scene) {
        s2d_particles_free(scene->allocator, &emitter.particles);
        return node;
    }
    s2d_frame_hold(emitter.plan.desc.frame);
    s2d_arm_destroy(scene, node.index);
    s2d_kind_entry_of(node)->sleep = &s2d_emitter_sleep;
    s2d_node_set_blend(node, desc->blend);
    s2d_emitter_rewind(node, s2d_data_of(scene, node.index));
    return node;
}

s2d_node s2d_emitter_create(s2d_node parent, const s2d_emitter_desc *desc) {
    return S2D_ALIVE(parent) ? s2d_emitter_create_for(parent, desc ? desc : &(s2d_emitter_desc){0}, __func__)
                             : (s2d_node){0};
}

bool s2d_emitter_set_desc(s2d_node emitter, const s2d_emitter_desc *desc) {
    s2d_emitter *state = emitter_of(emitter, __func__);
    const s2d_emitter_desc given = desc ? *desc : (s2d_emitter_desc){0};
    s2d_emitter_plan plan;
    if (!state || !s2d_plan_emitter(emitter.scene->assets, &given, &plan, __func__)) {
        return false;
    }
    if (!s2d_particles_reserve(state->allocator, &state->particles, (uint32_t)plan.desc.max_particles)) {
        return s2d_fail_within(__func__);
    }
    if (given.mode != state->given.mode || given.space != state->given.space) {
        s2d_particles_clear(&state->particles);
        state->has_trail = false;
    }
    const bool reseeded = given.seed != state->given.seed;
    s2d_frame_hold(plan.desc.frame);
    s2d_frame_drop(state->plan.desc.frame);
    state->given = given;
    state->plan = plan;
    state->wait = fmin(state->wait, plan.interval);
    if (reseeded) {
        s2d_emitter_seed(emitter, state);
    }
    s2d_emitter_changed(emitter, state);
    return s2d_node_set_blend(emitter, given.blend);
}

s2d_emitter_desc s2d_emitter_get_desc(s2d_node emitter) {
    const s2d_emitter *state = s2d_data_of_kind(emitter, s2d_emitter_kind(), __func__);
    s2d_emitter_desc desc = {0};
    if (state) {
        desc = state->given;
        desc.blend = s2d_node_get_blend(emitter);
    }
    return desc;
}

bool s2d_emitter_start(s2d_node emitter) {
    s2d_emitter *state = emitter_of(emitter, __func__);
    if (state && !state->emitting) {
        state->emitting = state->burst_due = true;
        state->emitted_for = 0;
        s2d_emitter_changed(emitter, state);
    }
    return state != NULL;
}

bool s2d_emitter_stop(s2d_node emitter) {
    s2d_emitter *state = emitter_of(emitter, __func__);
    if (state) {
        state->emitting = state->burst_due = state->has_trail = false;
    }
    return state != NULL;
}

bool s2d_emitter_is_emitting(s2d_node emitter) {
    /* It is awake by the time that this changes. */
    const s2d_emitter *state = s2d_data_of_kind(emitter, s2d_emitter_kind(), __func__);
    return state && state->emitting;
}

bool s2d_emitter_restart(s2d_node emitter) {
    s2d_emitter *state = emitter_of(emitter, __func__);
    if (state) {
        s2d_emitter_rewind(emitter, state);
    }
    return state != NULL;
}

bool s2d_emitter_burst(s2d_node emitter, int count) {
    s2d_emitter *state = emitter_of(emitter, __func__);
    if (!state) {
        return false;
    }
    if (count < 0) {
        return s2d_fail(__func__, "a count of %d is negative", count);
    }
    s2d_give_births(state, s2d_narrow(s2d_emitter_to_home(emitter, state)), count);
    s2d_emitter_changed(emitter, state);
    return true;
}

bool s2d_emitter_advance(s2d_node emitter, float seconds) {
    s2d_emitter *state = emitter_of(emitter, __func__);
    if (!state) {
        return false;
    }
    if (!isfinite(seconds) || seconds < 0) {
        return seconds < 0 ? s2d_fail(__func__, "%g seconds is negative", seconds) : s2d_fail_not_finite(__func__);
    }
    state->has_trail = false;
    s2d_emitter_run(emitter, state, seconds);
    s2d_emitter_changed(emitter, state);
    return true;
}

size_t s2d_emitter_count_particles(s2d_node emitter) {
    const s2d_emitter *state = emitter_of(emitter, __func__);
    return state ? state->particles.alive : 0;
}

static s2d_particle particle_in(const s2d_particle_block *block, const s2d_particle_values *values, int lane) {
    uint8_t channels[4];
    for (int i = 0; i < 4; i++) {
        channels[i] = (uint8_t)(values->quads.color[i][lane] + 0.501F);
    }
    return (s2d_particle){.position = {values->quads.x[lane], values->quads.y[lane]},
                          .size = values->size[lane],
                          .rotation = values->rotation[lane],
                          .color = {channels[0], channels[1], channels[2], channels[3]},
                          .age = values->age[lane],
                          .lifespan = block->columns[S2D_LIFESPAN][lane]};
}

size_t s2d_emitter_list_particles(s2d_node emitter, s2d_particle *particles, size_t capacity) {
    const s2d_emitter *state = emitter_of(emitter, __func__);
    if (!state || (capacity > 0 && !S2D_PRESENT(particles, "result pointer"))) {
        return 0;
    }
    const s2d_particle_set *set = &state->particles;
    s2d_particle_values values;
    size_t count = 0;
    for (uint32_t block = 0; block < s2d_particle_block_count(set) && count < capacity; block++) {
        const bool any = s2d_particles_evaluate(set, block, s2d_kernels_are_wide(emitter.scene->kernels), &values);
        for (int lane = 0; any && lane < S2D_LANES && count < capacity; lane++) {
            if (values.quads.shown[lane]) {
                particles[count++] = particle_in(&set->blocks[block], &values, lane);
            }
        }
    }
    return set->alive;
}

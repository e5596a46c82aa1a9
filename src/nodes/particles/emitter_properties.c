/* An emitter's properties. */
#include "nodes/particles/emitter.h"
#include "scene/property_rows.h"

/* The blend mode is the node's own property. One that has not run yet starts as if it had been created so. */
static bool change_desc(s2d_node node, const s2d_emitter *emitter, const s2d_emitter_desc *given) {
    s2d_emitter_desc desc = given ? *given : (s2d_emitter_desc){0};
    desc.blend = s2d_node_get_blend(node);
    desc.rate =
        desc.burst > 0 && desc.rate == S2D_NEARLY_ZERO ? 0 : desc.rate; /* none by default, and then it can end */
    const bool is_new = s2d_emitter_count_particles(node) == 0 && emitter->emitted_for == 0 &&
                        emitter->emitting != emitter->given.stopped && emitter->burst_due == emitter->emitting;
    return s2d_emitter_set_desc(node, &desc) && (!is_new || s2d_emitter_restart(node));
}

/* Only if the game started or stopped it. One that has run its course is saved to run again. */
static bool saves_emitting(s2d_node node, const void *data) {
    (void)node;
    const s2d_emitter *emitter = data;
    const bool has_ended =
        isfinite(emitter->plan.interval) ? s2d_emitter_time_left(emitter) <= 0 : emitter->particles.clock > 0;
    return emitter->emitting ? emitter->given.stopped : !emitter->given.stopped && !has_ended;
}

/* clang-format off */
#define WITHIN_A_MILLION .min = -1e6, .max = 1e6
#define S2D_STRUCT s2d_varied
static const s2d_property_desc varied[] = {
    S2D_MEMBER(value, FLOAT, "value", WITHIN_A_MILLION),
    S2D_MEMBER(variance, FLOAT, "variance", WITHIN_A_MILLION)};
#undef S2D_STRUCT

#define S2D_STRUCT s2d_emitter_desc
#define VARIED(field, name) S2D_MEMBER(field, RECORD, name, S2D_MEMBERS(varied))
static const s2d_property_desc members[] = {
    S2D_MEMBER(frame, FRAME, "frame"),
    S2D_MEMBER(space, ENUM, "space", S2D_NAMES("world", "parent", "local")),
    S2D_MEMBER(seed, INT, "seed", .max = UINT32_MAX),
    S2D_MEMBER(max_particles, INT, "max-particles", .max = S2D_MAX_PARTICLES),
    VARIED(lifespan, "lifespan"),
    S2D_MEMBER(rate, FLOAT, "rate", S2D_NOT_NEGATIVE, .never_zero = true),
    S2D_MEMBER(burst, INT, "burst", .max = S2D_MAX_PARTICLES),
    S2D_MEMBER(duration, FLOAT, "duration", .max = 1e6),
    S2D_MEMBER(stopped, BOOL, "stopped"),
    S2D_MEMBER(destroy_when_done, BOOL, "destroy-when-done"),
    S2D_MEMBER(mode, ENUM, "mode", S2D_NAMES("gravity", "radius")),
    VARIED(direction, "direction"),
    S2D_MEMBER(position_variance, VEC2, "position-variance", WITHIN_A_MILLION),
    VARIED(speed, "speed"),
    S2D_MEMBER(gravity, VEC2, "gravity", WITHIN_A_MILLION),
    VARIED(radial_acceleration, "radial-acceleration"),
    VARIED(tangential_acceleration, "tangential-acceleration"),
    VARIED(start_radius, "start-radius"),
    VARIED(end_radius, "end-radius"),
    VARIED(orbit_speed, "orbit-speed"),
    S2D_MEMBER(constant_radius, BOOL, "constant-radius"),
    S2D_MEMBER(constant_size, BOOL, "constant-size"),
    S2D_MEMBER(face_direction, BOOL, "face-direction"),
    VARIED(start_size, "start-size"),
    VARIED(end_size, "end-size"),
    S2D_MEMBER(aspect, FLOAT, "aspect", .max = 1e6, .never_zero = true),
    VARIED(start_rotation, "start-rotation"),
    VARIED(end_rotation, "end-rotation"),
    S2D_MEMBER(start_color, COLOR, "start-color"),
    S2D_MEMBER(end_color, COLOR, "end-color"),
    S2D_MEMBER(start_color_variance, COLOR, "start-color-variance"),
    S2D_MEMBER(end_color_variance, COLOR, "end-color-variance"),
    S2D_MEMBER(constant_color, BOOL, "constant-color"),
    S2D_MEMBER(literal_colors, BOOL, "literal-colors")};

#define ROWS(ROW) \
    ROW(emitter, RECORD, S2D_LEND(s2d_emitter_desc, s2d_emitter_get_desc(node)), change_desc(node, data, value), \
        "emitter", S2D_RECORD(s2d_emitter_desc, members), S2D_ZEROED) \
    ROW(emitting, BOOL, s2d_emitter_is_emitting(node), value ? s2d_emitter_start(node) : s2d_emitter_stop(node), \
        "emitting", .initial.boolean = true, .should_save = saves_emitting) \
    ROW(particle_count, INT, (int64_t)s2d_emitter_count_particles(node), false, "particle-count", .read_only = true)
S2D_DEFINE_ROWS(s2d_emitter_rows, ROWS)

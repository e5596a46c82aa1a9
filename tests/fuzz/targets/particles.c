/* Particle Designer's files: property lists in XML and binary, and .pex. */
#include "fuzz/trial.h"

#include <math.h>

bool try_input(trial *t) {
    const s2d_node emitter = s2d_emitter_load(t->root, INPUT_PATH);
    if (!s2d_node_is_valid(emitter)) {
        return false;
    }
    enum { MOST_PARTICLES = 64 }; /* more would only take longer */
    s2d_emitter_desc desc = s2d_emitter_get_desc(emitter);
    desc.max_particles = desc.max_particles < MOST_PARTICLES ? desc.max_particles : MOST_PARTICLES;
    REQUIRE(s2d_emitter_set_desc(emitter, &desc) || t->starved);
    s2d_emitter_burst(emitter, 3);
    play_scene(t, emitter);
    s2d_particle particles[MOST_PARTICLES];
    const size_t count = s2d_emitter_list_particles(emitter, particles, MOST_PARTICLES);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(is_finite_point(particles[i].position));
        REQUIRE(isfinite(particles[i].size) && isfinite(particles[i].rotation));
    }
    return true;
}

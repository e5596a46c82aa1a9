#include "flock.h"

#include <math.h>

s2d_node add_emitter(s2d_node parent, s2d_emitter_desc desc) {
    const s2d_node emitter = s2d_emitter_create(parent, &desc);
    assert_ok(emitter.scene);
    return emitter;
}

void run_scene(s2d_scene *scene, double seconds, int hertz) {
    for (long frame = 0; frame < lround(seconds * hertz); frame++) {
        s2d_scene_update(scene, 1.0F / (float)hertz);
    }
}

flock flock_of(s2d_node emitter) {
    flock all;
    all.count = s2d_emitter_list_particles(emitter, all.at, FLOCK_CAPACITY);
    assert_count(emitter, all.count);
    assert_in_range(all.count, 0, FLOCK_CAPACITY);
    return all;
}

s2d_particle oldest_particle(s2d_node emitter) {
    s2d_particle particle;
    assert_true(s2d_emitter_list_particles(emitter, &particle, 1) >= 1);
    return particle;
}

double flock_difference(const flock *a, const flock *b) {
    double most = a->count == b->count ? 0 : INFINITY;
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        const s2d_particle p = a->at[i];
        const s2d_particle q = b->at[i];
        const double differences[] = {p.position.x - q.position.x,
                                      p.position.y - q.position.y,
                                      p.size - q.size,
                                      p.rotation - q.rotation,
                                      p.age - q.age,
                                      p.lifespan - q.lifespan,
                                      (p.color.r - q.color.r) / 255.0,
                                      (p.color.g - q.color.g) / 255.0,
                                      (p.color.b - q.color.b) / 255.0,
                                      (p.color.a - q.color.a) / 255.0};
        for (size_t k = 0; k < sizeof differences / sizeof differences[0]; k++) {
            most = isnan(differences[k]) ? INFINITY : fmax(most, fabs(differences[k]));
        }
    }
    return most;
}

s2d_emitter_desc busy_desc(s2d_emitter_mode mode) {
    return (s2d_emitter_desc){.seed = 7,
                              .max_particles = 300,
                              .rate = 700,
                              .burst = 20,
                              .lifespan = {0.4F, 0.6F},
                              .mode = mode,
                              .direction = {30, 120},
                              .position_variance = {20, 10},
                              .speed = {120, 40},
                              .gravity = {10, -200},
                              .radial_acceleration = {-90, 30},
                              .tangential_acceleration = {60, 50},
                              .start_radius = {100, 20},
                              .end_radius = {20, 10},
                              .orbit_speed = {180, 90},
                              .start_size = {12, 6},
                              .end_size = {4, 4},
                              .start_rotation = {0, 90},
                              .end_rotation = {90, 180},
                              .start_color = {200, 120, 60, 220},
                              .end_color = {60, 120, 200, 90},
                              .start_color_variance = {50, 50, 50, 30},
                              .end_color_variance = {50, 50, 50, 60}};
}

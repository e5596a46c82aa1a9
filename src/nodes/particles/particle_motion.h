/* The loops that run for every particle in every frame, a block at a time. They are plain C that compilers vectorise.
 * `wide` picks the copy that was compiled for AVX2, which gives the same bits. */
#ifndef S2D_NODES_PARTICLES_PARTICLE_MOTION_H
#define S2D_NODES_PARTICLES_PARTICLE_MOTION_H

#include "batch/particles.h"
#include "nodes/particles/particle_set.h"

/* A block's particles at the clock's time. */
typedef struct s2d_particle_values {
    s2d_particle_quads quads;
    float age[S2D_LANES], progress[S2D_LANES], size[S2D_LANES], rotation[S2D_LANES];
} s2d_particle_values;

/* `tangential` is clockwise. At the origin itself, only gravity acts. */
static S2D_INLINE s2d_vec2 s2d_particle_acceleration(s2d_vec2 offset, s2d_vec2 gravity, float radial,
                                                     float tangential) {
    const float inverse_length = 1 / sqrtf(offset.x * offset.x + offset.y * offset.y + 1e-12F);
    const s2d_vec2 away = {offset.x * inverse_length, offset.y * inverse_length};
    return (s2d_vec2){gravity.x + away.x * radial + away.y * tangential,
                      gravity.y + away.y * radial - away.x * tangential};
}

/* Brings curving paths up to the clock. */
void s2d_particles_tick(s2d_particle_set *set, bool wide);
/* Around the living, each with `picture` scaled by its size. Only blocks that may be at the edge are read. */
s2d_box s2d_particles_box(const s2d_particle_set *set, s2d_box picture, bool wide);
/* False if none in the block is alive. */
bool s2d_particles_evaluate(const s2d_particle_set *set, uint32_t block, bool wide, s2d_particle_values *values);

#endif

/* An emitter's particles, in order of birth, in blocks of columns. A particle is written once: where it is and how it
 * looks follow from its age. The dead stay in place until enough have gathered. */
#ifndef S2D_NODES_PARTICLES_PARTICLE_SET_H
#define S2D_NODES_PARTICLES_PARTICLE_SET_H

#include "base/geometry.h"
#include "base/slot_set.h"

#include <scene2d/hooks.h>

typedef enum s2d_particle_column {
    S2D_LIFESPAN,
    S2D_START_SIZE,
    S2D_END_SIZE,
    S2D_ORIGIN_X, /* where the emitter was */
    S2D_ORIGIN_Y,

    /* Gravity mode. The first six are as of its birth or the last tick, whichever is later. */
    S2D_OFFSET_X,
    S2D_OFFSET_Y,
    S2D_VELOCITY_X,
    S2D_VELOCITY_Y,
    S2D_ACCELERATION_X,
    S2D_ACCELERATION_Y,
    S2D_GRAVITY_X,
    S2D_GRAVITY_Y,
    S2D_RADIAL,
    S2D_TANGENTIAL,

    S2D_START_ROTATION,
    S2D_END_ROTATION,
    S2D_PARTICLE_COLUMNS,

    /* Radius mode, in the place of gravity mode's. */
    S2D_START_RADIUS = S2D_OFFSET_X,
    S2D_END_RADIUS,
    S2D_START_ANGLE,
    S2D_ORBIT_SPEED,
    S2D_RIGHT_X, /* the emitter's axes */
    S2D_RIGHT_Y,
    S2D_UP_X,
    S2D_UP_Y
} s2d_particle_column;

/* The box that was around a block's particles. */
typedef struct s2d_block_measure {
    double time;
    s2d_box picture, box;
    bool holds; /* no particle has joined the block since */
} s2d_block_measure;

typedef struct s2d_particle_block {
    double last_death;
    s2d_block_measure measure;
    uint32_t colors[2][S2D_LANES]; /* start and end, with red in the low byte */
    double births[S2D_LANES];
    float columns[S2D_PARTICLE_COLUMNS][S2D_LANES];
} s2d_particle_block;

typedef struct s2d_newborn {
    uint32_t colors[2];
    float columns[S2D_PARTICLE_COLUMNS];
} s2d_newborn;

/* All zero is empty. */
typedef struct s2d_particle_set {
    s2d_particle_block *blocks;
    uint32_t alive, capacity;
    uint32_t used; /* lanes, by the living and the dead */

    /* A heap of the deaths until `horizon`, with the earliest first. One of all deaths would not stay in the cache. */
    double *deaths;
    uint32_t death_count;
    double horizon;

    double clock;
    double last_tick;            /* -INFINITY until there has been one */
    bool orbiting;               /* in radius mode */
    bool curving;                /* some have radial or tangential acceleration, which takes ticks */
    bool turned;                 /* some are not upright */
    float top_speed, top_growth; /* none moves along an axis, or changes its size, by more in a second */
} s2d_particle_set;

static inline uint32_t s2d_particle_block_count(const s2d_particle_set *set) {
    return (set->used + S2D_LANES - 1) / S2D_LANES;
}

/* For fetching ahead. The last block gives itself. */
static inline const s2d_particle_block *s2d_block_after(const s2d_particle_set *set, const s2d_particle_block *block) {
    return block + 1 < set->blocks + s2d_particle_block_count(set) ? block + 1 : block;
}

/* Nobody dies before this. */
static inline double s2d_particles_safe_until(const s2d_particle_set *set) {
    return set->death_count > 0 ? set->deaths[0] : set->horizon;
}

/* Makes room for that many to be alive. On failure the set is as it was. */
bool s2d_particles_reserve(const s2d_allocator *allocator, s2d_particle_set *set, uint32_t capacity);
void s2d_particles_free(const s2d_allocator *allocator, s2d_particle_set *set);
/* Removes all, and starts the clock again. */
void s2d_particles_clear(s2d_particle_set *set);

/* Moves the clock on, past the deaths until then. */
void s2d_particles_pass_time(s2d_particle_set *set, double until);
/* It is born at the clock's time. There must be room. */
void s2d_particles_add(s2d_particle_set *set, const s2d_newborn *particle);

/* Between the first and the last of these, a particle is only a time of death. They then come back with no size. */
void s2d_particles_begin_counting(s2d_particle_set *set);
void s2d_particles_count_birth(s2d_particle_set *set, float lifespan);
void s2d_particles_end_counting(s2d_particle_set *set);

#endif

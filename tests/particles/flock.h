/* Running emitters, and comparing their particles. */
#ifndef TESTS_PARTICLES_FLOCK_H
#define TESTS_PARTICLES_FLOCK_H

#include "support/stage.h"

enum { FLOCK_CAPACITY = 1500 };

typedef struct flock {
    size_t count;
    s2d_particle at[FLOCK_CAPACITY];
} flock;

s2d_node add_emitter(s2d_node parent, s2d_emitter_desc desc);
void run_scene(s2d_scene *scene, double seconds, int hertz);
flock flock_of(s2d_node emitter);
s2d_particle oldest_particle(s2d_node emitter);
/* The most that any number of any particle differs by. Infinite if their counts differ. */
double flock_difference(const flock *a, const flock *b);
/* Every number varies, and more are due than there is room for. */
s2d_emitter_desc busy_desc(s2d_emitter_mode mode);

#define assert_count(emitter, count) assert_int_equal(s2d_emitter_count_particles(emitter), count)

#endif

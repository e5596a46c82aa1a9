/* The inside of an emitter. "Home" is the coordinates that its particles are kept in: its s2d_particle_space. */
#ifndef S2D_NODES_PARTICLES_EMITTER_H
#define S2D_NODES_PARTICLES_EMITTER_H

#include "nodes/particles/emitter_file.h"
#include "nodes/particles/particle_set.h"
#include "scene/world_watch.h"

#include <scene2d/particles.h>

#define S2D_EMITTER_TICK (1.0 / 60)
/* Sixty floats of 1/60 may add up to just under a second. With this, what is due at that second still happens. */
#define S2D_ROUNDING_SLACK (1 + 0x1p-22)

/* What follows from a desc. */
typedef struct s2d_emitter_plan {
    s2d_emitter_desc desc; /* with the defaults for its count, frame, size and colour filled in */
    float shortest_life, longest_life;
    double interval;          /* between births: 0 to refill at once, INFINITY if there is no stream */
    bool fades_in, fades_out; /* that end has the colour of the other, and no alpha */
} s2d_emitter_plan;

typedef struct s2d_emitter {
    s2d_world_watch watch;
    s2d_emitter_desc given;
    s2d_emitter_plan plan; /* its frame is held */
    const s2d_allocator *allocator;
    s2d_particle_set particles;
    s2d_emitter_file_link file;

    uint64_t random;
    bool emitting, burst_due;
    double emitted_for; /* since it started */
    double wait;        /* until the stream's next birth */
    double next_tick;
    bool has_trail;
    s2d_affine last_to_home; /* at the end of the last update, if it has a trail */
    bool unseen;             /* it sleeps while its time runs */
    s2d_box reach;           /* in home: around all that it may show meanwhile */
} s2d_emitter;

/* The emitter's transform to home, and what a newborn takes from it. */
typedef struct s2d_birthplace {
    s2d_affine to_home;
    float scale, rotation;
    float handedness; /* -1 if it mirrors */
} s2d_birthplace;

/* emitter.c */
s2d_node s2d_emitter_create_for(s2d_node parent, const s2d_emitter_desc *desc, const char *call);

/* emitter_kind.c */
const s2d_kind *s2d_emitter_kind(void);
extern const s2d_sleep_type s2d_emitter_sleep;
/* As it is drawn, so that particles leave an interpolated emitter where it is seen. */
s2d_wide_affine s2d_emitter_to_home(s2d_node node, const s2d_emitter *emitter);
/* After a change to its particles or to whether it emits. */
void s2d_emitter_changed(s2d_node node, s2d_emitter *emitter);
/* Takes all the memory that its updates need. */
bool s2d_emitter_reserve(s2d_scene *scene, s2d_emitter *emitter);
void s2d_emitter_rewind(s2d_node node, s2d_emitter *emitter);

/* emitter_plan.c. The plan's frame is borrowed. */
bool s2d_plan_emitter(s2d_assets *assets, const s2d_emitter_desc *desc, s2d_emitter_plan *plan, const char *call);

/* emitter_birth.c */
void s2d_emitter_seed(s2d_node node, s2d_emitter *emitter);
s2d_birthplace s2d_birthplace_at(s2d_affine to_home);
/* At the particles' clock. There must be room. */
void s2d_give_birth(s2d_emitter *emitter, const s2d_birthplace *place);
/* As many of `count` as there is room for. */
void s2d_give_births(s2d_emitter *emitter, s2d_affine to_home, int count);
/* Moves the random numbers on, as so many births would. */
void s2d_skip_births(s2d_emitter *emitter, uint64_t count);
/* A birth that draws only its lifespan. See s2d_particles_count_birth(). */
void s2d_count_birth(s2d_emitter *emitter);

/* emitter_time.c */
/* How much longer it emits. */
double s2d_emitter_time_left(const s2d_emitter *emitter);
/* Runs its stream with only the times of births and deaths. What is alive then is fit only to die unseen. */
void s2d_emitter_count_through(s2d_emitter *emitter, double seconds);
void s2d_emitter_run_at(s2d_node node, s2d_emitter *emitter, s2d_affine to_home, double seconds);
void s2d_emitter_run(s2d_node node, s2d_emitter *emitter, float seconds);

/* emitter_sleep.c. These take it to stay where the last update found it, but for the path of its space. */
/* `picture` is how far the quad of a particle of size 1 reaches. Its options may yet differ by `change`. */
s2d_box s2d_emitter_reach(const s2d_emitter *emitter, float picture, float change);
/* In how many seconds it stops emitting, or else has no particle left. */
double s2d_emitter_next_event(const s2d_emitter *emitter);
/* Leaves out seconds whose particles will all have died by the time that it has caught up. */
void s2d_emitter_skip_to(s2d_emitter *emitter, s2d_affine to_home, double seconds);
/* `seconds` end before that. */
void s2d_emitter_catch_up(s2d_node node, s2d_emitter *emitter, double seconds);
/* Of the particles that it has, or may get. */
double s2d_emitter_longest_life(const s2d_emitter *emitter);

#endif

/* The Chipmunk2D space, in the scene's own units and axes. */
#ifndef SIDESCROLLER_PHYSICS_H
#define SIDESCROLLER_PHYSICS_H

#include <chipmunk/chipmunk.h>
#include <scene2d/scene2d.h>

#define STEP_SECONDS (1.0f / 60)
#define GRAVITY 900.0
#define DROWNING_HEIGHT 16.0

/* What a shape is, as its filter's category. */
typedef enum Surface {
    SURFACE_SOLID = 1 << 0,
    SURFACE_LEDGE = 1 << 1, /* Holds the hero up, but lets it through from below. */
    SURFACE_CRATE = 1 << 2,
    SURFACE_HAZARD = 1 << 3,
    SURFACE_HERO = 1 << 4,
    SURFACE_WALL = SURFACE_SOLID | SURFACE_CRATE,
    SURFACE_GROUND = SURFACE_WALL | SURFACE_LEDGE
} Surface;

typedef struct Ground {
    bool found;
    double height;
    cpVect velocity;
} Ground;

cpSpace *physics_create(void);
/* Frees the space with its bodies and shapes. NULL is ignored. */
void physics_destroy(cpSpace *space);
void physics_add_shape(cpSpace *space, cpShape *shape, Surface surface);

/* The first thing to stand on within `depth` under a point, which must be in the open. */
Ground physics_find_ground(cpSpace *space, cpVect from, double depth);
/* Whether a line meets one of the surfaces. */
bool physics_is_blocked(cpSpace *space, cpVect from, cpVect to, Surface surfaces);
bool physics_has_hazard(cpSpace *space, cpBB box);

static inline s2d_vec2 to_scene(cpVect point) {
    return (s2d_vec2){(float)point.x, (float)point.y};
}

static inline cpVect to_physics(s2d_vec2 point) {
    return cpv(point.x, point.y);
}

#endif

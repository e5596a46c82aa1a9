#include "physics.h"

#include "system.h"

static cpShapeFilter seeking(Surface surfaces) {
    return cpShapeFilterNew(CP_NO_GROUP, CP_ALL_CATEGORIES, surfaces);
}

cpSpace *physics_create(void) {
    /* A Chipmunk2D that was built with its assertions on, as Debian's is, prints a banner here. */
    int output = system_mute_output();
    cpSpace *space = cpSpaceNew();
    system_restore_output(output);
    cpSpaceSetGravity(space, cpv(0, -GRAVITY));
    cpSpaceSetSleepTimeThreshold(space, 0.5);
    cpSpaceSetCollisionBias(space, cpfpow(0.5, 1 / STEP_SECONDS)); /* Undoes half of an overlap in each step. */
    return space;
}

static void free_shape(cpSpace *space, void *shape, void *unused) {
    (void)unused;
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

static void free_body(cpSpace *space, void *body, void *unused) {
    (void)unused;
    cpSpaceRemoveBody(space, body);
    cpBodyFree(body);
}

static void free_shape_later(cpShape *shape, void *space) {
    cpSpaceAddPostStepCallback(space, free_shape, shape, NULL);
}

static void free_body_later(cpBody *body, void *space) {
    cpSpaceAddPostStepCallback(space, free_body, body, NULL);
}

void physics_destroy(cpSpace *space) {
    if (!space)
        return;
    cpSpaceEachShape(space, free_shape_later, space);
    cpSpaceEachBody(space, free_body_later, space);
    cpSpaceFree(space);
}

void physics_add_shape(cpSpace *space, cpShape *shape, Surface surface) {
    /* The hero finds ledges with rays, and never collides with them. */
    cpBitmask meets = surface == SURFACE_HERO ? SURFACE_WALL : CP_ALL_CATEGORIES;
    cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, surface, meets));
    cpShapeSetFriction(shape, surface == SURFACE_HERO ? 0 : 0.8);
    cpShapeSetSensor(shape, surface == SURFACE_HAZARD);
    cpSpaceAddShape(space, shape);
}

Ground physics_find_ground(cpSpace *space, cpVect from, double depth) {
    cpSegmentQueryInfo hit;
    if (!cpSpaceSegmentQueryFirst(space, from, cpv(from.x, from.y - depth), 0, seeking(SURFACE_GROUND), &hit))
        return (Ground){0};
    return (Ground){hit.alpha > 0, hit.point.y, cpBodyGetVelocity(cpShapeGetBody(hit.shape))};
}

bool physics_is_blocked(cpSpace *space, cpVect from, cpVect to, Surface surfaces) {
    return cpSpaceSegmentQueryFirst(space, from, to, 0, seeking(surfaces), NULL) != NULL;
}

static void note_hit(cpShape *shape, void *found) {
    (void)shape;
    *(bool *)found = true;
}

bool physics_has_hazard(cpSpace *space, cpBB box) {
    bool found = false;
    cpSpaceBBQuery(space, box, seeking(SURFACE_HAZARD), note_hit, &found);
    return found;
}

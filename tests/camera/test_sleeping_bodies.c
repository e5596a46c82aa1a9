/* Scrolling moves a camera and no node, so a physics engine that is kept in step with the nodes sleeps on. */
#include "support/picture.h"
#include "support/stage.h"

#include <chipmunk/chipmunk.h>

enum { CRATES = 40 };
static const float tick = 1.0F / 60;

typedef struct crate {
    cpBody *body;
    cpShape *shape;
    s2d_node node;
    s2d_vec2 synced; /* the node's world place when the two last agreed */
} crate;

/* Both ways, as a game with an editor does. In Chipmunk2D, setting a position wakes the body. */
static void sync_crate(crate *c) {
    s2d_vec2 place = s2d_node_to_world(c->node, 16, 16);
    if (place.x != c->synced.x || place.y != c->synced.y)
        cpBodySetPosition(c->body, cpv(place.x, place.y));
    cpVect position = cpBodyGetPosition(c->body);
    assert_ok(s2d_node_set_position(c->node, (float)position.x, (float)position.y));
    assert_ok(s2d_node_set_rotation(c->node, (float)(-cpBodyGetAngle(c->body) * 180 / CP_PI)));
    c->synced = s2d_node_to_world(c->node, 16, 16);
}

/* Returns how many bodies are awake. */
static int step(cpSpace *space, crate *crates) {
    int awake = 0;
    cpSpaceStep(space, tick);
    for (int i = 0; i < CRATES; i++) {
        sync_crate(&crates[i]);
        awake += !cpBodyIsSleeping(crates[i].body);
    }
    return awake;
}

static void bodies_stay_asleep_throughout_a_scroll(void **state) {
    stage *s = *state;
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -900));
    cpSpaceSetSleepTimeThreshold(space, 0.2);
    cpShape *ground =
        cpSpaceAddShape(space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), cpv(-99, 50), cpv(9000, 50), 5));

    s2d_node hills = add_box(s->root, 128, 100, 256, 200, GREEN), level = s2d_batch_create(s->root);
    assert_ok(s2d_node_set_parallax(hills, 0.5F, 1) && s2d_node_set_repeat(hills, 256, 0));
    crate crates[CRATES];
    for (int i = 0; i < CRATES; i++) {
        crate *c = &crates[i];
        *c = (crate){.body = cpSpaceAddBody(space, cpBodyNew(1, cpMomentForBox(1, 32, 32)))};
        c->shape = cpSpaceAddShape(space, cpBoxShapeNew(c->body, 32, 32, 0));
        c->node = add_box(level, 100 * (float)i, 120, 32, 32, RED);
        sync_crate(c);
    }
    assert_int_equal(step(space, crates), CRATES);
    for (int frame = 0; step(space, crates) > 0; frame++)
        assert_true(frame < 600);
    picture_cost(s->scene, 80, 60);

    uint64_t computed = s2d_scene_get_stats(s->scene).transforms_computed;
    for (int frame = 0; frame < 300; frame++) {
        assert_ok(s2d_camera_set_position(s->camera, 400 + 10 * (float)frame, 300));
        s2d_scene_update(s->scene, tick);
        assert_in_range(picture_cost(s->scene, 80, 60).quads, 8 + 3, CRATES);
        assert_int_equal(step(space, crates), 0);
    }
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed, computed);

    /* Scrolling by moving the level instead does wake them. */
    assert_ok(s2d_node_set_position(level, -10, 0));
    assert_int_equal(step(space, crates), CRATES);

    cpSpaceFree(space);
    cpShapeFree(ground);
    for (int i = 0; i < CRATES; i++) {
        cpShapeFree(crates[i].shape);
        cpBodyFree(crates[i].body);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(bodies_stay_asleep_throughout_a_scroll),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

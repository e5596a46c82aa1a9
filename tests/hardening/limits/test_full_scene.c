/* The limits that take gigabytes to reach. The scene is told that it has reached them. */
#include "batch/batch.h"
#include "hardening/limits/caps.h"

static void a_full_scene_refuses_a_node_and_goes_on(void **state) {
    stage *s = *state;
    s2d_nodes *nodes = &s->scene->nodes;
    s2d_node last = s->root;
    while (!s2d_set_is_empty(&s->scene->free_slots))
        last = add_node(s->root, 0, 0);
    const uint32_t capacity = nodes->capacity;
    nodes->capacity = S2D_MAX_NODES;
    assert_past(s2d_node_create(s->root).scene, 67108864);
    assert_past(s2d_node_clone(last, s->root).scene, 67108864);
    nodes->capacity = capacity;
    assert_visible(s->camera, add_box(s->root, 9, 9, 9, 9, RED));
}

static void a_full_pool_refuses_a_quad_and_goes_on(void **state) {
    stage *s = *state;
    const s2d_node disc = s2d_shape_create_circle(s->root, 50);
    s->scene->batch->pool.used = S2D_MAX_POOL_QUADS;
    assert_past(s2d_scene_pick(s->scene, 9, 590, NULL).camera, 33554432);
    s->scene->batch->pool.used = 0;
    assert_same_node(s2d_scene_pick(s->scene, 9, 590, NULL).node, disc);
}

int main(void) {
    const struct CMUnitTest tests[] = {capped_test(a_full_scene_refuses_a_node_and_goes_on),
                                       stage_test(a_full_pool_refuses_a_quad_and_goes_on)};
    cap_process(512 * MIB);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A mask that reaches far beyond the view costs only what is near it. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

enum { SIDE = 100 };

static void only_the_lights_near_the_view_are_drawn(void **state) {
    enum { LIGHTS = 5000, APART = 50 };
    stage *s = *state;
    assert_ok(s2d_camera_set_design_size(s->camera, SIDE, SIDE));
    s2d_node darkness = add_box(s->root, 0, 50, 1e6F, SIDE, WHITE);
    s2d_node drawer = add_node(s->root, 0, 0); /* its clip is nothing to the mask */
    s2d_node lights = add_node(drawer, 0, 0);
    s2d_node last = {0};
    for (int i = 0; i < LIGHTS; i++)
        last = add_box(i % 2 ? lights : s2d_batch_create(lights), (float)(APART * i), 20, 10, 10, RED);
    assert_ok(s2d_node_set_clip_rect(drawer, &(s2d_rect){-900, 0, 1, 1}) && s2d_node_set_visible(lights, false) &&
              s2d_node_set_clip_mask(darkness, lights, true));
    for (int frame = 0; frame < 8; frame++) {
        assert_ok(s2d_camera_set_position(s->camera, (float)(1025 + APART * (frame < 4 ? frame : 3)), 50));
        assert_ok(frame < 4 || s2d_node_set_position(last, frame % 2 ? 9000 : 1175, 70));
        const uint64_t before = s2d_scene_get_stats(s->scene).cull_tests;
        assert_in_range(picture_cost(s->scene, SIDE, SIDE).quads, 3, 12);
        assert_true(frame == 0 || s2d_scene_get_stats(s->scene).cull_tests - before < 20);
        s2d_image *image = picture_draw(s->scene, SIDE, SIDE, BLACK);
        const bool third = frame >= 4 && frame % 2 == 0;
        assert_int_equal(picture_count_color(image, BLACK, 0), third ? 300 : 200);
        assert_true(s2d_node_is_valid(s2d_scene_pick(s->scene, 50, 30, NULL).node) != third);
        s2d_image_destroy(image);
    }
}

static void hidden_spaces_that_become_a_mask_are_found(void **state) {
    stage *s = *state;
    assert_ok(s2d_camera_set_design_size(s->camera, SIDE, SIDE));
    s2d_node sheet = add_box(s->root, 50, 50, SIDE, SIDE, WHITE);
    s2d_node lights = add_node(s->root, 0, 0);
    for (int i = 0; i < 200; i++)
        add_box(s2d_batch_create(lights), (float)(25 + 50 * i), 20, 10, 10, RED);
    assert_ok(s2d_node_set_visible(lights, false));
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(s2d_node_set_clip_mask(sheet, frame % 2 ? lights : (s2d_node){0}, false));
        s2d_image *image = picture_draw(s->scene, SIDE, SIDE, BLACK);
        assert_int_equal(picture_count_color(image, WHITE, 0), frame % 2 ? 200 : SIDE * SIDE);
        s2d_image_destroy(image);
    }
}

enum { PARTS = 300, HOLDERS = 12 };

typedef struct world {
    rng random;
    s2d_scene *scene;
    s2d_node sheets[2], nodes[PARTS]; /* the first node is the large mask, and the next few hold others */
} world;

static float around(world *w, int reach) {
    return (float)rng_int(&w->random, -reach, reach);
}

static void scatter(world *w, s2d_node node, int reach) {
    const float x = around(w, reach);
    assert_ok(s2d_node_set_position(node, x, around(w, 40)));
}

static void open_world(world *w, const stage *s) {
    *w = (world){.random = {3},
                 .scene = s2d_scene_create(&(s2d_scene_desc){.width = SIDE, .height = SIDE, .assets = s->assets})};
    const s2d_node root = s2d_scene_root(w->scene);
    w->nodes[0] = s2d_node_create(s2d_node_create(root));
    for (size_t i = 1; i < PARTS; i++) {
        const s2d_node parent = w->nodes[i < HOLDERS || i % 2 ? 0 : rng_below(&w->random, i % 4 ? HOLDERS : 2)];
        w->nodes[i] = i % 5 ? add_sprite(parent, s->white, 0, 0) : s2d_shape_create_circle(parent, 6);
        assert_ok(i % 5 == 0 || s2d_node_set_size(w->nodes[i], 12, 9));
        scatter(w, w->nodes[i], 400);
    }
    for (int i = 0; i < 2; i++) {
        w->sheets[i] = add_box(root, 0, 0, 4000, i ? 30 : 4000, i ? RED : WHITE);
        assert_ok(s2d_node_set_clip_mask(w->sheets[i], w->nodes[i], false));
    }
    assert_ok(s2d_node_set_visible(w->nodes[0], false));
}

static void edit(world *w) {
    const s2d_node holder = w->nodes[rng_below(&w->random, HOLDERS)];
    const s2d_node part = w->nodes[1 + rng_below(&w->random, PARTS - 1)];
    const bool on = rng_one_in(&w->random, 3);
    switch (rng_below(&w->random, 12)) {
    case 0:
        assert_ok(s2d_node_set_grouped(holder, on) && s2d_node_set_opacity(holder, on ? 0.5F : 1));
        break;
    case 1:
        assert_ok(s2d_node_set_clip_rect(holder, on ? &(s2d_rect){-300, -30, 500, 70} : NULL));
        break;
    case 2:
        assert_ok(s2d_node_set_clip_mask(holder, on ? part : (s2d_node){0}, true));
        break;
    case 3:
        assert_ok(s2d_node_set_clip_mask(w->sheets[1], on ? part : holder, rng_one_in(&w->random, 2)));
        break;
    case 4:
        assert_ok(s2d_node_set_parallax(holder, on ? 0.5F : 1, 1));
        break;
    case 5:
        assert_ok(s2d_node_set_repeat(holder, on ? 700 : 0, 0));
        break;
    case 6:
        assert_ok(s2d_node_set_rotation(holder, on ? 3 : 0));
        break;
    case 7:
        assert_ok(s2d_node_set_visible(rng_one_in(&w->random, 2) ? part : holder, !on));
        break;
    case 8:
        assert_ok(s2d_node_is_within(holder, part) || s2d_node_set_parent(part, holder));
        break;
    default:
        scatter(w, on ? holder : part, 100);
    }
}

static void the_index_changes_nothing_that_a_mask_lets_through(void **state) {
    enum { FRAMES = 120 };
    static world worlds[2];
    open_world(&worlds[0], *state);
    open_world(&worlds[1], *state);
    assert_ok(s2d_scene_set_disabled_optimizations(worlds[1].scene, S2D_OPTIMIZE_SPATIAL_INDEX));
    size_t lit = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        s2d_image *images[2];
        uint32_t picks[2];
        for (int i = 0; i < 2; i++) {
            world *w = &worlds[i];
            edit(w);
            assert_ok(frame % 3 == 2 || s2d_camera_set_position(s2d_scene_camera(w->scene), around(w, 300), 0));
            images[i] = picture_draw(w->scene, SIDE, SIDE, BLACK);
            picks[i] = s2d_scene_pick(w->scene, 50 + around(w, 45), 50, NULL).node.index;
        }
        assert_same_picture(images[0], images[1], 2);
        assert_int_equal(picks[0], picks[1]);
        lit += picture_count_color(images[0], WHITE, 0) > 0;
        s2d_image_destroy(images[0]);
        s2d_image_destroy(images[1]);
    }
    assert_true(lit > FRAMES / 3);
    s2d_scene_destroy(worlds[0].scene);
    s2d_scene_destroy(worlds[1].scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(only_the_lights_near_the_view_are_drawn),
                                       stage_test(hidden_spaces_that_become_a_mask_are_found),
                                       stage_test(the_index_changes_nothing_that_a_mask_lets_through)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

/* Pins and interpolated nodes cost nothing at rest, and end up where they would have anyway. */
#include "scene/scene.h"
#include "support/random.h"
#include "support/stage.h"
#include "ui/pins.h"

#include "camera/camera.h"

enum { NODES = 24, MANY = 500 };

static void update(s2d_scene *scene, int frames) {
    while (frames-- > 0) {
        s2d_scene_update(scene, 1.0F / 60);
    }
}

static size_t count_pins(const s2d_scene *scene, s2d_pin_state state) {
    return s2d_set_count(&scene->cameras->pins->in_state[state]);
}

static void only_pins_near_the_view_follow_a_scroll(void **state) {
    const stage *s = *state;
    s2d_node units[MANY], tags[MANY];
    for (int i = 0; i < MANY; i++) {
        units[i] = add_node(s->root, (float)i * 200 + 0.25F, 300);
        tags[i] = add_node(s->root, 0, 0);
        assert_ok(s2d_node_pin_to_node(tags[i], units[i], NULL));
    }
    update(s->scene, 2);
    assert_near(s2d_node_get_position(tags[50]).x, 10000.25, 1e-3);
    for (int x = 400; x <= 10000; x += 100) {
        s2d_camera_set_position(s->camera, (float)x + 0.125F, 300);
        update(s->scene, 1);
        assert_int_equal(count_pins(s->scene, S2D_PIN_ACTIVE), 0);
        assert_in_range(count_pins(s->scene, S2D_PIN_RESTING), 1, 21);
    }
    assert_near(s2d_node_get_position(tags[50]).x, 10000.125, 1e-3);
    s2d_node_set_position(units[400], 10010.125F, 200);
    update(s->scene, 1);
    assert_near(s2d_node_get_position(tags[400]).x, 10010.125, 1e-3);
    assert_int_equal(count_pins(s->scene, S2D_PIN_ACTIVE), 1);
}

static void far_pins_on_a_hud_are_soon_left_alone_again(void **state) {
    const stage *s = *state;
    s2d_camera *hud = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600, .mask = 2});
    const s2d_node tag = add_sprite(s->root, s->white, 0, 0);
    assert_ok(s2d_node_set_camera_mask(tag, 2));
    assert_ok(s2d_node_pin_to_node(tag, add_node(s->root, 9000, 300), NULL));
    for (int x = 0; x < 60; x++) {
        s2d_camera_set_position(s->camera, 400 + (float)x, 300);
        update(s->scene, 1);
        count_visible(hud);
        if (x % 20 == 19) {
            assert_int_equal(count_pins(s->scene, S2D_PIN_PARKED), 1);
            assert_point(s2d_node_get_position(tag), 9000 - x, 300, 0);
            assert_int_equal(count_pins(s->scene, S2D_PIN_PARKED), 0);
        }
    }
}

static void a_scroll_leaves_far_pins_on_a_hud_until_they_are_asked_about(void **state) {
    const stage *s = *state;
    s2d_camera *hud = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600, .mask = 2});
    const s2d_node layer = add_node(s->root, 0, 0);
    assert_ok(s2d_node_set_camera_mask(layer, 2));
    s2d_node bars[MANY];
    for (int i = 0; i < MANY; i++) {
        const s2d_node tag = add_node(layer, 0, 0);
        bars[i] = add_sprite(tag, s->white, 0, 10);
        assert_ok(s2d_node_pin_to_node(tag, add_node(s->root, (float)i * 200 + 100, 300), NULL));
    }
    update(s->scene, 2);
    count_visible(hud);
    for (int x = 600; x <= 10000; x += 200) {
        const uint64_t before = s2d_scene_get_stats(s->scene).transforms_computed;
        s2d_camera_set_position(s->camera, (float)x, 300);
        update(s->scene, 1);
        assert_int_equal(count_visible(hud), 4);
        assert_in_range(s2d_scene_get_stats(s->scene).transforms_computed - before, 8, 100);
    }
    s2d_camera_set_position(s->camera, 0, 300);
    assert_point(s2d_node_to_world(bars[400], 4, 4), 80100 - 10000 + 400, 310, 0);
    assert_ok(s2d_node_set_size(bars[300], 2 * 60100, 8));
    update(s->scene, 3);
    assert_int_equal(count_visible(hud), 3);
}

/* Under a plain parent and a batch: tags beside their units, outside the level, and on a HUD. */
static void far_pins_are_left_alone_as_their_level_moves(void **state) {
    const stage *s = *state;
    s2d_camera *hud = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600, .mask = 2});
    for (int variant = 0; variant < 6; variant++) {
        s2d_scene_clear(s->scene);
        const s2d_node level = variant % 2 ? s2d_batch_create(s->root) : s2d_node_create(s->root);
        const s2d_node layer = add_node(variant < 2 ? level : s->root, 0, 0);
        assert_ok(s2d_node_set_camera_mask(layer, variant < 4 ? 0 : 2));
        s2d_node tag = {0};
        for (int i = 0; i < MANY; i++) {
            tag = add_sprite(layer, s->white, 0, 0);
            assert_ok(s2d_node_pin_to_node(tag, add_node(level, (float)i * 200 + 100, 300), NULL));
        }
        for (int frame = 0; frame <= 40; frame++) {
            const uint64_t before = s2d_scene_get_stats(s->scene).transforms_computed;
            assert_ok(s2d_node_set_position(level, (float)(frame - (frame % 8 == 7)) * -200, 0));
            assert_ok(s2d_node_set_rotation(level, (float)(frame % 2) / 64));
            update(s->scene, 1);
            assert_int_equal(count_visible(hud) + count_visible(s->camera), 4);
            if (frame > 8) {
                assert_in_range(s2d_scene_get_stats(s->scene).transforms_computed - before, 1, MANY / 5);
                assert_in_range(count_pins(s->scene, S2D_PIN_CARRIED), MANY - 50, MANY);
            }
        }
        assert_point(s2d_node_to_world(tag, 4, 4), (MANY - 40) * 200 - 100, 300, 0);
    }
}

static void a_step_visits_only_what_moved(void **state) {
    const stage *s = *state;
    const s2d_slot_set *visited = &s->scene->moves[S2D_MOVES_OF_LAGS].moved;
    s2d_node node = {0};
    for (int i = 0; i < MANY; i++) {
        node = add_node(s->root, 0, 0);
        assert_ok(s2d_node_set_interpolated(node, true));
    }
    count_visible(s->camera);
    s2d_scene_begin_step(s->scene);
    s2d_node_set_position(node, 8, 0);
    s2d_scene_set_step_fraction(s->scene, 0.25F);
    assert_int_equal(s2d_set_count(visited), 1);
    assert_near(s2d_node_get_drawn_transform(node).tx, 2, 0);
}

typedef struct world {
    s2d_scene *scene;
    s2d_camera *cameras[2];
    s2d_node nodes[NODES];
} world;

static void meddle(world *w, rng random) {
    const size_t first = rng_below(&random, NODES), second = rng_below(&random, NODES);
    /* Parents and pins point to lower numbers, so there is no circle. */
    const s2d_node root = s2d_scene_root(w->scene), other = second < first ? w->nodes[second] : root;
    const s2d_node node = w->nodes[first];
    s2d_camera *camera = w->cameras[rng_below(&random, 2)];
    const float x = rng_float(&random, -2000, 2000), y = rng_float(&random, -900, 900);
    switch (rng_below(&random, 20)) {
    case 0:
    case 1:
        s2d_node_pin_to_node(node, other, &(s2d_pin_desc){{x / 50, 3}, {1, y / 50}, .destroy_with_other = x > 1000});
        break;
    case 2:
        x > 0 ? s2d_node_unpin(node) : s2d_node_pin_to_view(node, &(s2d_pin_desc){.point = {1, 0.5F}});
        break;
    case 3:
        s2d_node_set_parent(node, other);
        break;
    case 4:
        s2d_node_set_camera_mask(node, x > 0 ? 1 : 2);
        break;
    case 5:
        s2d_node_set_parallax(node, x > 1000 ? 0.5F : 1, 1);
        break;
    case 6:
        s2d_node_set_rotation(node, x);
        break;
    case 7:
        s2d_node_destroy(node);
        break;
    case 8:
        s2d_camera_set_zoom(camera, x > 0 ? 1 : 1.5F);
        break;
    case 9:
        s2d_node_set_interpolated(node, x > -1000);
        break;
    case 10:
    case 11:
        s2d_scene_begin_step(w->scene);
        break;
    case 12:
        s2d_scene_set_step_fraction(w->scene, x / 2000);
        break;
    case 13:
        s2d_node_teleport(node, x, y);
        break;
    case 14:
    case 15:
        s2d_camera_set_position(x > -1500 ? w->cameras[0] : camera, 3 * x, y);
        break;
    default:
        s2d_node_set_position(node, x, y);
    }
}

static void start_world(const stage *s, world *w, bool sleeps) {
    w->scene = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 800, .height = 600});
    w->cameras[0] = s2d_scene_camera(w->scene);
    w->cameras[1] = s2d_camera_create(w->scene, &(s2d_camera_desc){.mask = 2});
    assert_ok(s2d_scene_set_disabled_optimizations(w->scene, sleeps ? 0 : S2D_OPTIMIZE_SLEEPING));
}

static void refill(world *w) {
    const s2d_node root = s2d_scene_root(w->scene);
    for (int i = 0; i < NODES; i++) {
        if (!s2d_node_is_valid(w->nodes[i])) {
            w->nodes[i] = i % 3 ? s2d_node_create(root) : s2d_batch_create(root);
            s2d_node_set_camera_mask(w->nodes[i], i > NODES / 2 ? 2 : 0);
        }
    }
}

static void rest_changes_nothing_whatever_the_game_does(void **state) {
    const stage *s = *state;
    for (unsigned seed = 1; seed <= 30; seed++) {
        rng random = {seed};
        world worlds[2] = {{0}, {0}};
        for (world *w = worlds; w < worlds + 2; w++) {
            start_world(s, w, w == worlds);
            refill(w);
        }
        for (int step = 0; step < 1500; step++) {
            const rng shared = {rng_next(&random)};
            const int frames = (int)rng_below(&random, 3);
            for (world *w = worlds; w < worlds + 2; w++) {
                meddle(w, shared);
                update(w->scene, frames);
                refill(w);
            }
            for (int i = 0; i < NODES && step % (seed % 2 ? 2 : 9) == 1; i++) {
                assert_int_equal(s2d_node_is_pinned(worlds[0].nodes[i]), s2d_node_is_pinned(worlds[1].nodes[i]));
                assert_affine(s2d_node_get_drawn_transform(worlds[0].nodes[i]),
                              s2d_node_get_drawn_transform(worlds[1].nodes[i]), 0);
            }
        }
        s2d_scene_destroy(worlds[0].scene);
        s2d_scene_destroy(worlds[1].scene);
    }
}

static void scroll_or_meddle(world *w, rng random, int step) {
    s2d_node_set_position(w->nodes[0], (float)(step % 200) * -90.3F, 0.7F);
    const s2d_node layer = w->nodes[rng_below(&random, 2)];
    const float x = rng_float(&random, 0, 1);
    const size_t choice = rng_below(&random, 60);
    if (choice < 6) {
        meddle(w, random);
    } else if (choice == 6) {
        s2d_node_set_scale(layer, x < 0.2F ? 0 : x < 0.4F ? 200 : x, 1);
    } else if (choice == 7) {
        s2d_node_set_camera_mask(layer, x < 0.5F ? 1 : 2);
    } else if (choice == 8) {
        s2d_node_set_rotation(layer, x * 40);
    }
}

static void a_moving_level_changes_nothing_for_its_pins(void **state) {
    const stage *s = *state;
    size_t carried = 0;
    for (unsigned seed = 1; seed <= 40; seed++) {
        rng random = {seed};
        world worlds[2] = {{0}, {0}};
        for (world *w = worlds; w < worlds + 2; w++) {
            start_world(s, w, w == worlds);
            w->nodes[0] = s2d_batch_create(s2d_scene_root(w->scene));
            w->nodes[1] = s2d_batch_create(s2d_scene_root(w->scene));
            s2d_node_set_camera_mask(w->nodes[1], seed % 2 + 1);
            for (int i = 2; i < NODES; i += 2) {
                w->nodes[i] = add_node(w->nodes[0], (float)i * 700.3F, 200);
                w->nodes[i + 1] = add_sprite(w->nodes[i / 2 % 2], s->white, 0, 0);
                s2d_node_pin_to_node(w->nodes[i + 1], w->nodes[i], &(s2d_pin_desc){.point = {1, 2}, .offset = {3, 4}});
            }
        }
        for (int step = 0; step < 300; step++) {
            const rng shared = {rng_next(&random)};
            const size_t asked = rng_below(&random, (size_t)3 * NODES);
            size_t seen[2];
            for (world *w = worlds; w < worlds + 2; w++) {
                update(w->scene, 1);
                seen[w - worlds] = count_visible(w->cameras[0]) + NODES * count_visible(w->cameras[1]);
                scroll_or_meddle(w, shared, step);
                refill(w);
            }
            carried += count_pins(worlds[0].scene, S2D_PIN_CARRIED);
            assert_int_equal(seen[0], seen[1]);
            if (asked < NODES) {
                assert_affine(s2d_node_get_drawn_transform(worlds[0].nodes[asked]),
                              s2d_node_get_drawn_transform(worlds[1].nodes[asked]), 0);
            }
        }
        s2d_scene_destroy(worlds[0].scene);
        s2d_scene_destroy(worlds[1].scene);
    }
    assert_true(carried > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(only_pins_near_the_view_follow_a_scroll),
        stage_test(far_pins_on_a_hud_are_soon_left_alone_again),
        stage_test(a_scroll_leaves_far_pins_on_a_hud_until_they_are_asked_about),
        stage_test(far_pins_are_left_alone_as_their_level_moves),
        stage_test(a_step_visits_only_what_moved),
        stage_test(rest_changes_nothing_whatever_the_game_does),
        stage_test(a_moving_level_changes_nothing_for_its_pins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

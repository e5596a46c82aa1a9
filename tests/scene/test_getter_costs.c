/* What a getter computes, and that it gives the bits of the whole pass. */
#include "support/random.h"
#include "support/stage.h"

enum { CROWD = 10000, LINKS = 1000, NODES = 150 };

static size_t computed(const stage *s) {
    return s2d_scene_get_stats(s->scene).transforms_computed;
}

static void reading_one_child_leaves_its_siblings_to_the_draw(void **state) {
    stage *s = *state;
    const s2d_node parent = s2d_node_create(s->root), first = add_sprite(parent, s->white, -1000, 10);
    s2d_node last = {0};
    for (int i = 0; i < CROWD; i++)
        last = add_sprite(parent, s->white, -5000, 10);
    assert_int_equal(count_visible(s->camera), 0);
    const size_t before = computed(s);
    for (int i = 1; i <= 20; i++) {
        assert_ok(s2d_node_set_position(parent, (float)i * 60, 0));
        assert_point(s2d_node_to_world(last, 4, 4), i * 60 - 5000, 10, 0);
        assert_near(s2d_camera_node_to_view(s->camera, last, 4, 4).x, i * 60 - 5000, 0);
    }
    assert_in_range(computed(s) - before, 20, 60);
    assert_visible(s->camera, first);
}

static void turning_and_reading_each_link_is_linear_either_way(void **state) {
    stage *s = *state;
    static s2d_node links[LINKS];
    for (int i = 0; i < LINKS; i++)
        links[i] = add_node(i ? links[i - 1] : s->root, 1, 0);
    count_visible(s->camera);
    const size_t before = computed(s);
    for (int i = 0; i < 2 * LINKS; i++) {
        const s2d_node link = links[i < LINKS ? i : 2 * LINKS - 1 - i];
        assert_ok(s2d_node_set_rotation(link, i < LINKS ? 90 : 180));
        const s2d_vec2 at = s2d_node_to_world(link, 0, 0);
        assert_true(at.x >= -0.1F && at.x <= 1.1F);
    }
    assert_int_equal(computed(s) - before, 2 * LINKS);
}

static void edit(s2d_node node, s2d_node other, s2d_animation *animation, rng random) {
    const float x = rng_float(&random, -50, 50), y = rng_float(&random, 0.8F, 1.2F);
    switch (rng_below(&random, 12)) {
    case 0:
        s2d_node_set_rotation(node, x);
        break;
    case 1:
        s2d_node_set_scale(node, y, -y);
        break;
    case 2:
        s2d_node_set_parent(node, other);
        break;
    case 3:
        s2d_node_set_anchor(node, y, 0);
        break;
    case 4:
        s2d_node_set_parallax(node, x > 30 ? 0.5F : 1, 1);
        break;
    case 5:
        s2d_node_set_skew(node, x > 30 ? x : 0, 0);
        break;
    case 6:
        s2d_sprite_play(node, animation);
        break;
    case 7:
        s2d_node_set_y_sort(node, x > 0);
        break;
    default:
        s2d_node_set_position(node, x, y * 100);
    }
}

static void getters_agree_with_the_whole_pass_to_the_bit(void **state) {
    stage *s = *state;
    s2d_scene *scenes[] = {s->scene, s2d_scene_create(&(s2d_scene_desc){.assets = s->assets})};
    assert_ok(s2d_scene_set_disabled_optimizations(scenes[1], S2D_OPTIMIZE_GETTERS));
    s2d_frame *frames[] = {s2d_texture_get_frame(s->white),
                           s2d_texture_get_frame(texture_solid(s->assets, 3, 20, RED))};
    s2d_animation *animation = s2d_animation_create(frames, 2, &(s2d_animation_desc){.fps = 10});
    assert_ok(animation);
    static s2d_node nodes[2][NODES];
    rng random = {1};
    for (int step = 0; step < 40000; step++) {
        const size_t one = rng_below(&random, NODES), other = rng_below(&random, NODES),
                     choice = rng_below(&random, 200);
        s2d_affine seen[2] = {0};
        s2d_vec2 viewed[2] = {0};
        for (int twin = 0; twin < 2; twin++) {
            const s2d_node node = nodes[twin][one];
            const s2d_node above =
                s2d_node_is_valid(nodes[twin][other]) ? nodes[twin][other] : s2d_scene_root(scenes[twin]);
            if (!s2d_node_is_valid(node)) {
                nodes[twin][one] = add_sprite(above, s->white, 1, 2);
            } else if (choice >= 100) {
                seen[twin] = s2d_node_get_world_transform(node);
            } else if (choice >= 80) {
                viewed[twin] = s2d_camera_node_to_view(s2d_scene_camera(scenes[twin]), node, 1, 2);
            } else if (choice >= 5) {
                edit(node, above, animation, random);
            } else if (choice >= 2) {
                s2d_scene_update(scenes[twin], 0.04F);
            } else if (choice == 1) {
                count_visible(s2d_scene_camera(scenes[twin]));
            } else {
                s2d_node_destroy(node);
            }
        }
        assert_affine(seen[0], seen[1], 0);
        assert_point(viewed[0], viewed[1].x, viewed[1].y, 0);
    }
    s2d_scene_destroy(scenes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(reading_one_child_leaves_its_siblings_to_the_draw),
        stage_test(turning_and_reading_each_link_is_linear_either_way),
        stage_test(getters_agree_with_the_whole_pass_to_the_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

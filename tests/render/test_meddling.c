/* A kind's `bounds` and `emit` run in the middle of a draw. Whatever they call is either refused or shows by the next
 * frame. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

enum { NODES = 12 };

static struct {
    stage *stage;
    s2d_camera *second;
    s2d_node nodes[NODES]; /* sprites at even places, and meddlers at odd ones */
    rng random;
    int calls_left;
} world;

static void show_a_new_texture(s2d_node sprite, int value) {
    const s2d_color color = s2d_rgb((uint8_t)value, 200, 9);
    const s2d_texture_desc desc = {.standalone = value % 2};
    s2d_texture *texture = s2d_texture_create(world.stage->assets, 1, 1, &color, &desc);
    assert_ok(s2d_sprite_set_frame(sprite, s2d_texture_get_frame(texture)));
    s2d_texture_release(texture);
}

static void meddle_with_a_node(int choice, int value) {
    const size_t index = rng_below(&world.random, NODES);
    const s2d_node node = world.nodes[index];
    if (choice == 0)
        assert_ok(s2d_node_set_position(node, (float)value * 2, 300));
    else if (choice == 1)
        assert_ok(s2d_node_set_visible(node, value % 3) && s2d_node_set_z(node, value % 5));
    else if (choice == 2)
        assert_ok(s2d_node_set_size(node, (float)value, 200) && s2d_node_set_blend(node, (s2d_blend)(value % 4)));
    else if (choice == 3)
        assert_ok(s2d_node_set_opacity(node, (float)value / 500) && s2d_node_invalidate(node));
    else if (choice == 4)
        s2d_node_get_subtree_bounds(world.stage->root);
    else
        show_a_new_texture(world.nodes[index & ~1U], value);
}

/* These may be refused. */
static void meddle_with_a_camera(int choice, int value) {
    s2d_camera *camera = rng_one_in(&world.random, 2) ? world.second : world.stage->camera;
    if (choice == 0)
        s2d_camera_set_position(camera, (float)value * 2, 300);
    else if (choice == 1)
        s2d_camera_set_enabled(camera, value % 3);
    else if (choice == 2)
        s2d_camera_set_order(camera, value % 3);
    else if (choice == 3)
        s2d_camera_set_mask(camera, value % 4 ? 1 : 2);
    else if (choice == 4)
        s2d_camera_node_to_view(camera, world.nodes[value % NODES], 0, 0);
    else
        s2d_scene_set_target(world.stage->scene, 1 + value, 60, 1);
}

static void meddle(void) {
    for (int i = 0; i < 2 && world.calls_left > 0; i++) {
        world.calls_left--;
        const int choice = rng_int(&world.random, 0, 11), value = rng_int(&world.random, 0, 500);
        (choice < 6 ? meddle_with_a_node : meddle_with_a_camera)(choice % 6, value);
    }
}

static s2d_rect meddler_bounds(s2d_node node, const void *data) {
    (void)node;
    (void)data;
    meddle();
    return (s2d_rect){0, 0, 150, 150};
}

static void meddler_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    s2d_geometry_get_pixel_scale(geometry);
    meddle();
    s2d_geometry_add_quad(geometry, NULL, &(s2d_quad){.position = {{0, 0}, {150, 0}, {0, 150}, {150, 150}}}, MAGENTA);
}

static void any_setter_or_getter_is_safe_during_a_draw(void **state) {
    static const s2d_kind meddler = {.name = "meddler", .bounds = meddler_bounds, .emit = meddler_emit};
    stage *s = world.stage = *state;
    world.second = s2d_camera_create(s->scene, &(s2d_camera_desc){800, 600, .viewport = {0, 0, 0.5F, 0.5F}});
    const s2d_node parents[] = {s->root, s2d_batch_create(s->root), s2d_node_create(s->root)};
    for (int i = 0; i < NODES; i++)
        world.nodes[i] = i % 2 ? s2d_node_create_kind(parents[i % 3], &meddler, NULL)
                               : add_box(parents[i % 3], (float)i * 70, 300, 200, 200, BLUE);
    for (int frame = 0; frame < 400; frame++) {
        assert_ok(s2d_scene_set_disabled_optimizations(s->scene, 0));
        picture_cost(s->scene, 80, 60);
        world.calls_left = rng_int(&world.random, 1, 10);
        for (int i = 1; i < NODES; i += 2)
            assert_ok(rng_one_in(&world.random, 2) || s2d_node_invalidate(world.nodes[i]));
        picture_cost(s->scene, 80, 60);
        world.calls_left = 0;
        s2d_image *retained = picture_draw(s->scene, 80, 60, BLACK);
        assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_ALL));
        s2d_image *afresh = picture_draw(s->scene, 80, 60, BLACK);
        assert_same_picture(retained, afresh, 0);
        s2d_image_destroy(retained);
        s2d_image_destroy(afresh);
    }
}

static void emit_refusals(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)geometry;
    ++*(int *)data;
    assert_refused(s2d_node_create(node).scene);
    assert_refused((s2d_node_destroy(node), false));
    assert_refused(s2d_node_lower(node));
    assert_refused(s2d_node_set_parallax(node, 2, 2));
    assert_refused((s2d_scene_clear(node.scene), false));
    assert_refused((s2d_scene_update(node.scene, 1), false));
    assert_refused(s2d_camera_create(node.scene, NULL));
    assert_refused(s2d_renderer_draw(picture_renderer(), node.scene, NULL));
    assert_refused((s2d_renderer_destroy(picture_renderer()), false));
    assert_refused((s2d_window_destroy(picture_window()), false));
}

static void reshaping_the_tree_and_drawing_again_are_refused(void **state) {
    static const s2d_kind kind = {.name = "rebel", .data_size = sizeof(int), .emit = emit_refusals};
    stage *s = *state;
    s2d_node box = add_box(s->root, 9, 9, 9, 9, RED), node = s2d_node_create_kind(s->root, &kind, NULL);
    assert_ok(s2d_node_set_size(node, 9, 9));
    picture_cost(s->scene, 80, 60);
    assert_int_equal(*(int *)s2d_node_get_kind_data(node, &kind), 1);
    assert_visible(s->camera, box, node);
}

static void emit_doom(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)data;
    s2d_scene_destroy(node.scene);
    s2d_geometry_add_quad(geometry, NULL, &(s2d_quad){0}, RED);
}

static void a_scene_destroyed_during_a_draw_ends_after_it(void **state) {
    static const s2d_kind kind = {.name = "doom", .emit = emit_doom};
    stage *s = *state;
    add_box(s->root, 100, 100, 100, 100, RED);
    assert_ok(s2d_node_set_size(s2d_node_create_kind(s->root, &kind, NULL), 9, 9));
    s2d_image *image = picture_draw(s->scene, 80, 60, BLACK);
    s->scene = NULL;
    assert_int_equal(picture_count_color(image, RED, 0), 100);
    s2d_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(any_setter_or_getter_is_safe_during_a_draw),
        stage_test(reshaping_the_tree_and_drawing_again_are_refused),
        stage_test(a_scene_destroyed_during_a_draw_ends_after_it),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

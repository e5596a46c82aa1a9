/* Fails each allocation of a whole game in turn. The call must report it and change nothing, so trying again must give
 * the same picture as a run with no failure, and nothing may leak. */
#include "support/picture.h"
#include "support/stage.h"

#include <string.h>

typedef struct game {
    counted_heap heap;
    memory_files files;
    caught_log log;
    s2d_assets *assets;
    s2d_scene *scene;
    s2d_renderer *renderer;
    s2d_texture *texture;
    s2d_node level, hero, layer;
    size_t refusals_seen;
    uint64_t nodes;
    int data_set, data_destroyed;
} game;

static void before_call(game *g) {
    plant_error();
    g->refusals_seen = g->heap.refusals;
    g->nodes = g->scene ? s2d_scene_get_stats(g->scene).nodes : 0;
}

static void after_failure(game *g, const char *call) {
    if (g->heap.refusals == g->refusals_seen || !strstr(s2d_last_error(), "memory"))
        fail_msg("with request %zu refused, %s failed with \"%s\"", g->heap.fail_at, call, s2d_last_error());
    assert_int_equal(g->scene ? s2d_scene_get_stats(g->scene).nodes : 0, g->nodes);
    g->heap.keep_failing = false;
}

#define TRY(call)                                                                                                      \
    while (before_call(g), !(call)) {                                                                                  \
        after_failure(g, #call);                                                                                       \
    }                                                                                                                  \
    assert_true(planted_error_remains())

static void count_destroyed(void *data) {
    ((game *)data)->data_destroyed++;
}

static void emit_fan(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    for (int i = 0; i < 70; i++) {
        const s2d_vertex corners[] = {
            {{0, 0}, .color = RED}, {{(float)i, 90}, .color = BLUE}, {{(float)i + 1, 90}, .color = BLUE}};
        s2d_geometry_add_triangles(geometry, s2d_frame_get_texture(*(s2d_frame **)data), corners, 3);
    }
    s2d_geometry_add_frame(geometry, *(s2d_frame **)data, (s2d_rect){50, 0, 40, 40}, WHITE);
}

static void turn(s2d_node node, void *data, float seconds) {
    (void)data;
    s2d_node_set_rotation(node, seconds * 30);
}

static void build_hero(game *g) {
    static const s2d_kind fan = {.name = "fan", .data_size = sizeof(s2d_frame *), .emit = emit_fan, .update = turn};
    s2d_frame *frame;
    s2d_node node;
    TRY(frame = s2d_frame_create(g->texture, &(s2d_frame_desc){.rect = {0, 0, 1, 2}}));
    TRY((g->hero = s2d_sprite_load(g->level, "art/tiny.png")).scene);
    TRY(s2d_sprite_set_frame(g->hero, frame)); /* a shared page in each of hundreds of games would be slow */
    TRY(s2d_node_set_position(g->hero, 300, 300) && s2d_node_set_size(g->hero, 80, 80));
    TRY(s2d_node_set_skew(g->layer, 1, 0) &&
        s2d_node_set_additional_transform(g->level, &(s2d_affine){1, 0, 0, 1, 2, 0}));
    TRY(s2d_node_set_name(g->hero, "hero") && s2d_node_set_skew(g->hero, 10, 0));
    TRY(s2d_node_set_additional_transform(g->hero, &(s2d_affine){1, 0, 0, 1, 20, 0}));
    TRY(s2d_node_set_rotation_xy(g->hero, 5, 15) && s2d_node_set_z(g->hero, 100000));
    TRY(s2d_node_set_user_data(g->hero, g, count_destroyed));
    g->data_set++;
    TRY((node = s2d_node_create_kind(g->hero, &fan, &frame)).scene);
    TRY(s2d_node_set_size(node, 90, 90) && s2d_node_set_camera_mask(node, 3));
    TRY((node = s2d_sprite_create(g->hero, frame)).scene);
    TRY(s2d_node_set_scale(node, 30, 30) && s2d_node_set_blend(node, S2D_BLEND_SCREEN) &&
        s2d_node_set_opacity(node, 0.5F));
}

static void build(game *g) {
    s2d_assets_desc desc = {S2D_FILTER_NEAREST, counted_heap_hook(&g->heap), caught_log_hook(&g->log),
                            memory_files_hook(&g->files)};
    s2d_node node;
    TRY(g->assets = s2d_assets_create(&desc));
    TRY(g->scene = s2d_scene_create(&(s2d_scene_desc){g->assets, 800, 600}));
    TRY(g->renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = desc.allocator}));
    TRY(g->texture = s2d_texture_decode(g->assets, tiny_png, tiny_png_size, &(s2d_texture_desc){.standalone = true}));
    TRY(s2d_camera_create(g->scene, &(s2d_camera_desc){800, 600, {0.5F, 0.5F, 0.5F, 0.5F}, .mask = 2}));
    TRY((g->layer = s2d_node_create(s2d_scene_root(g->scene))).scene);
    TRY(s2d_node_set_parallax(g->layer, 0.5F, 1) && s2d_node_set_repeat(g->layer, 200, 0));
    TRY(s2d_node_set_parallax_origin(g->layer, 9, 9) && s2d_node_set_parallax_view_point(g->layer, 0.5F, 0.5F));
    TRY((node = s2d_sprite_from_texture(g->layer, g->texture)).scene);
    TRY(s2d_node_set_size(node, 100, 200));
    TRY((g->level = s2d_batch_create(s2d_scene_root(g->scene))).scene);
    for (int i = 0; i < 1200; i++) {
        TRY((node = s2d_sprite_from_texture(g->level, g->texture)).scene);
        TRY(s2d_node_set_position(node, (float)(i * 7919 % 1200 * 40), 500) && s2d_node_set_size(node, 30, 60));
    }
    build_hero(g);
}

static void run_frames(game *g, int count) {
    for (int frame = 0; frame < count; frame++) {
        s2d_scene_update(g->scene, 1);
        TRY(s2d_camera_set_position(s2d_scene_camera(g->scene), 500 + (float)(count - 1 - frame), 300));
        TRY(s2d_renderer_draw(g->renderer, g->scene, &(s2d_draw_desc){.width = 4, .height = 3}));
    }
}

static s2d_image *play(game *g) {
    s2d_node copy;
    s2d_image *image;
    run_frames(g, 20);
    TRY((copy = s2d_node_clone(g->hero, g->layer)).scene);
    TRY(s2d_node_set_y_sort(g->level, true) && s2d_node_lower(g->hero));
    TRY(count_visible(s2d_scene_camera(g->scene)) > 0);
    TRY(s2d_node_set_parent_in_place(copy, g->level));
    TRY(s2d_node_set_parent(g->hero, g->layer) && s2d_node_set_repeat(copy, 0, 250));
    TRY(s2d_node_get_subtree_bounds(g->level).w > 0);
    run_frames(g, 1);
    /* Destroying has no way to fail. */
    for (int i = 0; i < 600; i++)
        s2d_node_destroy(s2d_node_get_first_child(g->level));
    run_frames(g, 1);
    TRY(image = s2d_renderer_capture(g->renderer, g->scene, &(s2d_draw_desc){160, 120, .background = BLACK}));
    return image;
}

/* Compares with `expected`, or fills it if it is empty. Returns the heap, for its counts. */
static counted_heap run_game(size_t fail_at, bool keep_failing, s2d_image *expected) {
    game g = {.heap = {.fail_at = fail_at, .keep_failing = keep_failing}};
    memory_files_add(&g.files, "art/tiny.png", tiny_png, tiny_png_size);
    build(&g);
    s2d_image *image = play(&g);
    if (fail_at == 0)
        memcpy(expected->pixels, image->pixels, (size_t)4 * 160 * 120);
    if (picture_count_differences(image, expected, 0) > 0)
        print_error("request %zu was refused\n", fail_at);
    assert_same_picture(image, expected, 0);
    s2d_image_destroy(image);
    s2d_scene_clear(g.scene);
    assert_int_equal(g.data_destroyed, g.data_set);
    s2d_scene_destroy(g.scene);
    s2d_assets_destroy(g.assets);
    s2d_renderer_destroy(g.renderer);
    assert_int_equal(g.heap.blocks, 0);
    assert_int_equal(g.files.opened, g.files.closed);
    assert_int_equal(g.heap.refusals > 0, fail_at > 0);
    return g.heap;
}

/* Memory stays short until a call reports it, so that the ways back must not need any. If that refused further
 * requests, the game is played again with only the first refused. */
static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    s2d_image *expected = s2d_image_create(NULL, 160, 120);
    size_t requests = run_game(0, false, expected).requests;
    assert_true(picture_count_color(expected, BLACK, 0) < 160 * 120 * 9 / 10);
    print_message("%zu requests\n", requests);
    for (size_t request = 1; request <= requests; request++) {
        if (run_game(request, true, expected).refusals > 1)
            run_game(request, false, expected);
    }
    s2d_image_destroy(expected);
}

static void emit_plain_box(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    s2d_geometry_add_quad(geometry, NULL, &(s2d_quad){.position = {{0, 0}, {100, 0}, {0, 100}, {100, 100}}}, BLUE);
}

static void a_shared_page_survives_each_failed_allocation_of_its_first_draw(void **state) {
    stage *s = *state;
    static const s2d_kind plain = {.name = "plain", .emit = emit_plain_box};
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = counted_heap_hook(&s->heap)});
    add_box(s->root, 200, 200, 100, 100, RED);
    assert_ok(s2d_node_set_size(s2d_node_create_kind(s->root, &plain, NULL), 100, 100));
    s2d_image *image = NULL;
    /* A try keeps some of what it got, so the share that is granted rises slowly. */
    for (size_t granted = 0; !image; granted++) {
        s->heap.fail_at = s->heap.requests + granted / 50 + 1;
        image = s2d_renderer_capture(renderer, s->scene, &(s2d_draw_desc){80, 60, .background = BLACK});
        assert_true(image || strstr(s2d_last_error(), "memory"));
    }
    assert_int_equal(picture_count_color(image, RED, 0), 100);
    assert_int_equal(picture_count_color(image, BLUE, 0), 100);
    s2d_image_destroy(image);
    s2d_renderer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_is_survived),
        stage_test(a_shared_page_survives_each_failed_allocation_of_its_first_draw),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

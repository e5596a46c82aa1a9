/* A frame costs what changed plus what is visible. These are counts; tests/bench measures time. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

enum { CROWD = 10000, SETTLING_FRAMES = 100, MOST_BYTES_A_QUAD = 128 };

typedef struct cost {
    s2d_renderer_stats gl;
    uint64_t transforms, quads_built, cull_tests, nodes_sorted, allocations;
} cost;

static s2d_node crowd[CROWD];
static s2d_scene_stats counted;
static size_t requests_counted;

/* The cost of all that happened since the last frame. */
static cost frame(stage *s) {
    s2d_scene_update(s->scene, 1.0F / 60);
    s2d_renderer_stats gl = picture_cost(s->scene, 8, 6);
    assert_int_equal(gl.bytes_uploaded, gl.vertex_bytes + gl.index_bytes + gl.texture_bytes);
    s2d_scene_stats now = s2d_scene_get_stats(s->scene);
    cost c = {gl,
              now.transforms_computed - counted.transforms_computed,
              now.quads_built - counted.quads_built,
              now.cull_tests - counted.cull_tests,
              now.nodes_sorted - counted.nodes_sorted,
              s->heap.requests - requests_counted};
    counted = now;
    requests_counted = s->heap.requests;
    return c;
}

/* Scatters sprites over a level of this width, and draws the first frame. */
static cost scatter(stage *s, s2d_node parent, int count, float width) {
    rng random = {3};
    for (int i = 0; i < count; i++) {
        float x = rng_float(&random, 10, width - 10);
        crowd[i] = add_sprite(parent, s->white, x, rng_float(&random, 10, 590));
    }
    return frame(s);
}

static void an_unchanged_frame_computes_uploads_and_allocates_nothing(void **state) {
    stage *s = *state;
    s2d_node layer = s2d_node_create(s->root);
    assert_ok(s2d_node_set_parallax(layer, 0.5F, 1) && s2d_node_set_repeat(layer, 3000, 0));
    add_box(s->root, 9, 9, 9, 9, RED);
    assert_ok(s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 900, .height = 700}));
    cost first = scatter(s, layer, 2000, 3000);
    assert_true(first.gl.vertex_bytes > 0 && first.gl.index_bytes > 0 && first.gl.texture_bytes > 0);
    for (int i = 0; i < SETTLING_FRAMES; i++) {
        cost c = frame(s);
        assert_int_equal(c.gl.bytes_uploaded + c.transforms + c.quads_built, 0);
        assert_int_equal(c.gl.quads, first.gl.quads);
    }
    cost c = frame(s);
    assert_int_equal(c.cull_tests + c.nodes_sorted + c.allocations, 0);
}

static void setting_the_same_look_changes_nothing(void **state) {
    stage *s = *state;
    scatter(s, s->root, 100, 800);
    s2d_node n = crowd[5];
    assert_ok(s2d_node_set_z(n, 0) && s2d_node_set_visible(n, true) && s2d_node_set_color(n, WHITE) &&
              s2d_node_set_opacity(n, 1) && s2d_node_set_blend(n, S2D_BLEND_NORMAL) && s2d_node_set_camera_mask(n, 0) &&
              s2d_sprite_set_flip(n, false, false) && s2d_sprite_set_frame(n, s2d_sprite_get_frame(n)));
    cost c = frame(s);
    assert_int_equal(c.gl.bytes_uploaded + c.transforms + c.quads_built, 0);
}

static void a_camera_move_recomputes_no_transform_and_submits_little(void **state) {
    stage *s = *state;
    scatter(s, s->root, CROWD, 40000);
    for (int i = 0; i < 2 * SETTLING_FRAMES; i++) {
        assert_ok(s2d_camera_set_position(s->camera, 400 + 7 * (float)i, 300));
        cost c = frame(s);
        assert_int_equal(c.transforms, 0);
        assert_int_equal(c.gl.draw_calls, 1);
        size_t visible = count_visible(s->camera);
        assert_in_range(c.gl.quads, visible, visible * 3 / 2);
    }
    assert_ok(s2d_camera_set_zoom(s->camera, 0.5F) && s2d_camera_set_rotation(s->camera, 30));
    assert_int_equal(frame(s).transforms, 0);
}

static void a_camera_move_over_the_same_sprites_uploads_no_vertex(void **state) {
    stage *s = *state;
    scatter(s, s->root, 1000, 800);
    assert_ok(s2d_camera_set_position(s->camera, 403, 302) && s2d_camera_set_zoom(s->camera, 0.7F));
    cost c = frame(s);
    assert_int_equal(c.quads_built + c.gl.vertex_bytes, 0);
}

static void moving_a_batch_node_or_its_ancestor_rebuilds_no_quad(void **state) {
    stage *s = *state;
    s2d_node holder = s2d_node_create(s->root), batch = s2d_batch_create(holder);
    scatter(s, batch, CROWD, 800);
    for (int i = 1; i <= 10; i++) {
        s2d_node moved = i % 2 ? batch : holder;
        assert_ok(s2d_node_set_position(moved, (float)i, 3) && s2d_node_set_rotation(moved, (float)i) &&
                  s2d_node_set_scale(moved, 0.9F, 0.8F));
        cost c = frame(s);
        assert_int_equal(c.quads_built + c.gl.vertex_bytes, 0);
        assert_in_range(c.transforms, 1, 64);
    }
}

static void only_changed_ranges_are_uploaded(void **state) {
    stage *s = *state;
    cost first = scatter(s, s->root, CROWD, 800);
    assert_in_range(first.gl.vertex_bytes, CROWD * 16, 2 * CROWD * MOST_BYTES_A_QUAD);
    assert_ok(s2d_node_set_position(crowd[3], 50, 50) && s2d_node_set_position(crowd[CROWD - 3], 60, 60));
    assert_ok(s2d_node_set_color(crowd[CROWD / 2], RED));
    cost c = frame(s);
    assert_in_range(c.transforms, 2, 3 * 64);
    assert_in_range(c.quads_built, 2, 3 * 64);
    assert_in_range(c.gl.vertex_bytes, 1, 3 * 64 * MOST_BYTES_A_QUAD);
    assert_int_equal(c.gl.index_bytes + c.gl.texture_bytes, 0);
}

static void a_new_or_changed_texture_uploads_itself_and_not_its_page(void **state) {
    stage *s = *state;
    scatter(s, s->root, 1, 800);
    s2d_node box = add_box(s->root, 9, 9, 9, 9, RED);
    assert_in_range(frame(s).gl.texture_bytes, 2 * 2 * 4, 4 * 4 * 4);
    assert_ok(s2d_texture_set_pixels(s2d_frame_get_texture(s2d_sprite_get_frame(box)), (s2d_color[4]){0}));
    cost c = frame(s);
    assert_in_range(c.gl.texture_bytes, 2 * 2 * 4, 4 * 4 * 4);
    assert_int_equal(c.gl.vertex_bytes, 0);
}

static void sixty_four_alternating_textures_take_one_draw_call(void **state) {
    stage *s = *state;
    s2d_texture *textures[64];
    for (int i = 0; i < 64; i++)
        textures[i] = texture_solid(s->assets, 8 + i, 8, s2d_rgb((uint8_t)(i * 4), 9, 9));
    for (int i = 0; i < 640; i++)
        assert_ok(s2d_node_set_size(add_sprite(s->root, textures[i % 64], (float)i + 4, 4), 8, 8));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 1);
    for (int i = 0; i < 640; i++)
        assert_pixel(image, i, 4, s2d_rgb((uint8_t)(i % 64 * 4), 9, 9), 0);
    s2d_image_destroy(image);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_BATCHING));
    assert_int_equal(frame(s).gl.draw_calls, 640);
}

static void steady_frames_of_motion_and_scrolling_allocate_nothing(void **state) {
    stage *s = *state;
    counted_heap renderer_heap = {0};
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = counted_heap_hook(&renderer_heap)});
    scatter(s, s->root, 4000, 8000);
    size_t requests = 0;
    for (int i = 0; i < 4 * SETTLING_FRAMES; i++) {
        float sweep = (float)(i % SETTLING_FRAMES);
        requests = i == 3 * SETTLING_FRAMES ? s->heap.requests + renderer_heap.requests : requests;
        for (int mover = 0; mover < 300; mover++)
            assert_ok(s2d_node_set_position(crowd[mover * 3], (float)mover * 9 + sweep, 300));
        assert_ok(s2d_camera_set_position(s->camera, 400 + 7 * sweep, 300));
        s2d_scene_update(s->scene, 1.0F / 60);
        assert_ok(s2d_renderer_draw(renderer, s->scene, &(s2d_draw_desc){.width = 8, .height = 6}));
    }
    assert_int_equal(s->heap.requests + renderer_heap.requests, requests);
    s2d_renderer_destroy(renderer);
}

static void endless_churn_does_not_grow_the_heap(void **state) {
    enum { LIVING = 1000 };
    stage *s = *state;
    rng random = {5};
    scatter(s, s->root, LIVING, 800);
    size_t early = 0;
    for (int i = 0; i < 300; i++) {
        for (int replaced = 0; replaced < 100; replaced++) {
            s2d_node *node = &crowd[rng_below(&random, LIVING)];
            s2d_node_destroy(*node);
            *node = add_sprite(s->root, s->white, rng_float(&random, 0, 800), 300);
        }
        assert_in_range(frame(s).gl.quads, LIVING, LIVING * 3 / 2);
        early = i == 50 ? s->heap.peak_bytes : early;
    }
    assert_in_range(s->heap.peak_bytes, early, early + early / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(an_unchanged_frame_computes_uploads_and_allocates_nothing),
        stage_test(setting_the_same_look_changes_nothing),
        stage_test(a_camera_move_recomputes_no_transform_and_submits_little),
        stage_test(a_camera_move_over_the_same_sprites_uploads_no_vertex),
        stage_test(moving_a_batch_node_or_its_ancestor_rebuilds_no_quad),
        stage_test(only_changed_ranges_are_uploaded),
        stage_test(a_new_or_changed_texture_uploads_itself_and_not_its_page),
        stage_test(sixty_four_alternating_textures_take_one_draw_call),
        stage_test(steady_frames_of_motion_and_scrolling_allocate_nothing),
        stage_test(endless_churn_does_not_grow_the_heap),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

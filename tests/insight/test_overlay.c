/* The overlay marks what is drawn, and leaves no trace. */
#include "support/picture.h"
#include "support/stage.h"

#include <math.h>

static s2d_image *draw_with(s2d_renderer *renderer, const stage *s, uint32_t overlay) {
    s2d_draw_desc desc = {.width = 400, .height = 300, .background = s2d_rgb(0, 0, 128), .overlay = overlay};
    return s2d_renderer_capture(renderer, s->scene, &desc);
}

static s2d_image *draw(const stage *s, uint32_t overlay) {
    s2d_image *image = draw_with(picture_renderer(), s, overlay);
    assert_ok(image);
    return image;
}

static void bounds_and_anchors_lie_on_the_node(void **state) {
    stage *s = *state;
    s2d_node parent = add_node(s->root, 5020, -290), box = add_box(parent, 10, 20, 160, 100, RED);
    assert_ok(s2d_node_set_scale(parent, 1.2F, 0.9F) && s2d_node_set_rotation(parent, 25));
    assert_ok(s2d_camera_set_position(s->camera, 5000, -300) && s2d_camera_set_zoom(s->camera, 1.5F));
    assert_ok(s2d_node_set_anchor(box, 0.25F, 0.25F));
    s2d_image *plain = draw(s, 0), *bounds = draw(s, S2D_OVERLAY_BOUNDS), *anchors = draw(s, S2D_OVERLAY_ANCHORS);
    s2d_rect red = picture_find_color(plain, RED, 0);
    assert_rect(picture_find_color(bounds, GREEN, 0), red.x, red.y, red.w, red.h, 2.5);
    assert_in_range(picture_count_color(bounds, GREEN, 0), 350, 450);
    assert_int_equal(picture_count_color(bounds, YELLOW, 0) + picture_count_color(anchors, GREEN, 0), 0);
    s2d_vec2 anchor = s2d_camera_node_to_view(s->camera, box, 40, 25);
    assert_rect(picture_find_color(anchors, YELLOW, 0), floorf(anchor.x / 2) - 3, floorf(anchor.y / 2) - 3, 7, 7, 0);
    s2d_image_destroy(plain);
    s2d_image_destroy(bounds);
    s2d_image_destroy(anchors);
}

static void lines_follow_repeats_and_clips_within_the_viewport(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 20, 100, 20, 20, RED);
    assert_ok(s2d_node_set_repeat(box, 50, 0) && s2d_camera_set_design_size(s->camera, 0, 0));
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){0, 0, 0.5F, 1}));
    assert_ok(s2d_node_set_clip_rect(add_node(s->root, 150, 200), &(s2d_rect){0, 0, 1e9F, 30}));
    s2d_image *image = draw(s, S2D_OVERLAY_BOUNDS);
    assert_rect(picture_find_color(image, GREEN, 0), 10, 90, 171, 21, 0);
    assert_int_equal(picture_count_color(image, GREEN, 0), 4 * 80);
    assert_rect(picture_find_color(image, MAGENTA, 0), 150, 200, 50, 31, 0);
    s2d_image_destroy(image);
}

static void statistics_are_written_in_the_corner(void **state) {
    stage *s = *state;
    s2d_image *image = draw(s, S2D_OVERLAY_STATISTICS);
    s2d_rect text = picture_find_color(image, WHITE, 60);
    assert_true(text.x < 12 && text.y < 16 && text.w > 100 && text.h > 50 && text.h < 150);
    s2d_image_destroy(image);
}

static void it_leaves_the_scene_and_its_counts_alone(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 40, 40, 60, 60, RED);
    s2d_image *before = draw(s, 0);
    s2d_renderer_stats cost = picture_cost(s->scene, 400, 300);
    s2d_scene_stats work = s2d_scene_get_stats(s->scene);
    size_t requests = s->heap.requests, dumped = s2d_node_dump(s->root, NULL, 0);

    s2d_draw_desc desc = {.width = 400, .height = 300, .overlay = S2D_OVERLAY_ALL};
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &desc));
    s2d_renderer_stats cost_now = s2d_renderer_get_stats(picture_renderer());
    s2d_scene_stats work_now = s2d_scene_get_stats(s->scene);
    s2d_draw_call_info call;
    assert_memory_equal(&cost_now, &cost, sizeof cost);
    assert_memory_equal(&work_now, &work, sizeof work);
    assert_ok(s2d_renderer_get_draw_call(picture_renderer(), 0, &call));
    assert_same_node(call.node, box);
    assert_int_equal(s->heap.requests, requests);
    assert_int_equal(s2d_node_dump(s->root, NULL, 0), dumped);
    assert_int_equal(s2d_scene_pick_all(s->scene, 20, 280, NULL, NULL, 0), 1);
    assert_false(s2d_scene_needs_draw(s->scene));
    s2d_image *after = draw(s, 0);
    assert_same_picture(after, before, 0);
    s2d_image_destroy(before);
    s2d_image_destroy(after);
}

static void a_failed_allocation_is_survived(void **state) {
    stage *s = *state;
    add_box(s->root, 400, 300, 60, 60, RED);
    counted_heap heap = {0};
    s2d_window_get_renderer(picture_window());
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = counted_heap_hook(&heap)});
    s2d_image *image = NULL;
    for (size_t later = 1; !image; later++) {
        heap.fail_at = heap.requests + later;
        image = draw_with(renderer, s, S2D_OVERLAY_ALL);
        if (!image)
            assert_error_has("memory");
        assert_true(later < 500);
    }
    assert_true(heap.refusals > 10 && picture_count_color(image, GREEN, 0) > 0);
    s2d_image_destroy(image);
    s2d_renderer_destroy(renderer);
    assert_int_equal(heap.blocks, 0);
}

static void unknown_flags_are_refused(void **state) {
    stage *s = *state;
    assert_null(draw_with(picture_renderer(), s, 8));
    assert_error_has("no s2d_overlay");
    assert_refused(s2d_window_set_overlay(picture_window(), 8));
    assert_int_equal(s2d_window_get_overlay(picture_window()), 0);
}

static void an_absurd_pixel_ratio_leaves_no_error(void **state) {
    stage *s = *state;
    const s2d_draw_desc desc = {.width = 80, .height = 60, .overlay = S2D_OVERLAY_STATISTICS};
    assert_ok(s2d_scene_set_target(s->scene, 80, 60, 3e38F));
    plant_error();
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &desc));
    assert_true(planted_error_remains());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(an_absurd_pixel_ratio_leaves_no_error),
        stage_test(bounds_and_anchors_lie_on_the_node),
        stage_test(lines_follow_repeats_and_clips_within_the_viewport),
        stage_test(statistics_are_written_in_the_corner),
        stage_test(it_leaves_the_scene_and_its_counts_alone),
        stage_test(a_failed_allocation_is_survived),
        stage_test(unknown_flags_are_refused),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

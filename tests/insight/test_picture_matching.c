/* The public calls for picture tests. No window is open unless a test opens one. */
#include "support/folder.h"
#include "support/picture.h"
#include "support/sdl.h"
#include "support/stage.h"

#include <stdlib.h>

#define folder_test(test) cmocka_unit_test_setup_teardown(test, folder_setup, folder_teardown)

static void a_scene_is_drawn_with_no_window(void **state) {
    stage *s = *state;
    s2d_node parent = add_node(s->root, 400, 300);
    add_box(parent, 50, 0, 20, 10, RED);
    assert_ok(s2d_node_set_rotation(parent, 90) && s2d_node_set_scale(parent, 2, 2));
    s2d_image *image = s2d_test_draw(s->scene, &(s2d_test_draw_desc){.gles = picture_uses_gles()});
    assert_ok(image);
    assert_int_equal(picture_count_color(image, CLEAR, 0), 800 * 600 - 20 * 40);
    assert_rect(picture_find_color(image, RED, 0), 390, 180, 20, 40, 0);
    assert_false(SDL_WasInit(SDL_INIT_VIDEO));
    s2d_image_destroy(image);
    assert_refused(s2d_test_draw(s->scene, &(s2d_test_draw_desc){.width = -1}));
}

static void a_size_brings_its_own_pixel_ratio(void **state) {
    stage *s = *state;
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.hidden = true, .gles = picture_uses_gles()});
    assert_ok(s2d_camera_set_design_size(s->camera, 40, 30));
    const struct {
        s2d_test_draw_desc desc;
        s2d_target target;
    } steps[] = {{{.pixel_ratio = 2}, {80, 60, 2}},
                 {{0}, {80, 60, 2}},
                 {{.width = 64, .height = 64}, {64, 64, 1}},
                 {{.width = 32, .height = 16, .pixel_ratio = 4}, {32, 16, 4}}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        s2d_test_draw_desc desc = steps[i].desc;
        desc.window = window;
        s2d_image *image = s2d_test_draw(s->scene, &desc);
        assert_ok(image);
        assert_true(image && image->width == steps[i].target.width && image->height == steps[i].target.height);
        assert_near(s2d_scene_get_target(s->scene).pixel_ratio, steps[i].target.pixel_ratio, 0);
        s2d_image_destroy(image);
    }
    assert_refused(s2d_test_draw(s->scene, &(s2d_test_draw_desc){.window = window, .pixel_ratio = -1}));
    assert_refused(s2d_test_draw(s->scene, &(s2d_test_draw_desc){.window = window, .width = 1 << 30}));
    assert_int_equal(s2d_scene_get_target(s->scene).width, 32);
    s2d_window_destroy(window);
}

static void the_current_context_stays_so(void **state) {
    stage *s = *state;
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.hidden = true, .gles = picture_uses_gles()});
    SDL_GLContext context = SDL_GL_GetCurrentContext();
    s2d_test_draw_desc desc = {.width = 4, .height = 3, .background = BLUE, .gles = picture_uses_gles()};
    s2d_image *image = s2d_test_draw(s->scene, &desc);
    assert_ok(image);
    assert_int_equal(picture_count_color(image, BLUE, 0), 12);
    assert_ptr_equal(SDL_GL_GetCurrentContext(), context);
    s2d_image_destroy(image);
    s2d_window_destroy(window);
}

/* 3 x 2. The second differs by 3 at (1, 0), and by 40 in alpha at (2, 1). */
static uint8_t first_pixels[24] = {[23] = 100}, second_pixels[24] = {[5] = 3, [23] = 140};
static const s2d_image first = {3, 2, first_pixels}, second = {3, 2, second_pixels}, upright = {2, 3, first_pixels};

static void differences_are_counted_beyond_the_tolerance(void **state) {
    (void)state;
    s2d_image_difference found;
    assert_ok(s2d_image_compare(&first, &second, 2, &found));
    assert_true(found.pixels == 2 && found.largest == 40 && found.x == 2 && found.y == 1);
    assert_ok(s2d_image_compare(&second, &first, 3, &found));
    assert_int_equal(found.pixels, 1);
    assert_refused(s2d_image_compare(&first, &upright, 0, &found));
    assert_refused(s2d_image_compare(&first, &second, -1, &found));
    assert_ok(s2d_test_match(&first, &second, &(s2d_match_desc){.tolerance = 40}));
    assert_ok(s2d_test_match(&first, &second, &(s2d_match_desc){.tolerance = 3, .outliers = 1}));
    assert_refused(s2d_test_match(&first, &second, &(s2d_match_desc){.outliers = 1}));
    assert_refused(s2d_test_match(&first, &upright, &(s2d_match_desc){.tolerance = 255}));
    assert_false(s2d_test_match(NULL, &first, NULL));
    assert_int_equal(folder_count_files(), 0);
}

static void assert_file_is(const char *path, const s2d_image *expected) {
    s2d_image *image = s2d_image_load(NULL, path);
    assert_ok(image);
    assert_same_picture(image, expected, 0);
    s2d_image_destroy(image);
}

static void a_mismatch_leaves_pictures_that_show_it(void **state) {
    (void)state;
    assert_false(s2d_test_match(&second, &first, &(s2d_match_desc){.tolerance = 3, .output = "menu"}));
    assert_error_has("1 of 6 pixels differ by more than 3, and 0 may; the worst is (2, 1), by 40; wrote menu-diff.png");
    assert_file_is("menu-actual.png", &second);
    assert_file_is("menu-expected.png", &first);
    s2d_image *diff = s2d_image_load(NULL, "menu-diff.png");
    assert_ok(diff);
    assert_rect(picture_find_color(diff, RED, 0), 2, 0, 1, 1, 0);
    s2d_image_destroy(diff);
    assert_false(s2d_test_match(&second, &first, &(s2d_match_desc){.output = "absent/menu"}));
    assert_error_has("2 of 6 pixels");
    assert_error_has("wrote no diff picture");
}

static void a_reference_is_written_only_on_request(void **state) {
    (void)state;
    const s2d_match_desc create = {.reference = S2D_REFERENCE_CREATE}, update = {.reference = S2D_REFERENCE_UPDATE};
    assert_false(s2d_test_match_png(&first, "menu.png", NULL));
    assert_error_has("menu.png: there is no such reference");
    assert_true(!folder_has("menu.png") && folder_has("menu-actual.png"));
    assert_ok(s2d_test_match_png(&first, "menu.png", &create));
    assert_ok(s2d_test_match_png(&first, "menu.png", NULL));

    assert_false(s2d_test_match_png(&second, "menu.png", &create));
    assert_error_has("wrote menu-diff.png; wrote menu-actual.png");
    assert_file_is("menu-actual.png", &second);
    assert_ok(
        s2d_test_match_png(&second, "menu.png", &(s2d_match_desc){.tolerance = 40, .reference = S2D_REFERENCE_UPDATE}));
    assert_file_is("menu.png", &first);
    assert_ok(s2d_test_match_png(&second, "menu.png", &update));
    assert_file_is("menu.png", &second);
    assert_false(s2d_test_match_png(&upright, "menu.png", NULL));
    assert_error_has("the picture is 2 x 3, not 3 x 2");
    assert_false(s2d_test_match_png(&first, "absent/menu.png", &create));
    assert_error_has("absent/menu.png: cannot write: its folder does not exist");
}

static void a_damaged_reference_fails_and_is_kept(void **state) {
    (void)state;
    folder_write_text("menu.png", "a pointer");
    assert_false(s2d_test_match_png(&first, "menu.png", &(s2d_match_desc){.reference = S2D_REFERENCE_CREATE}));
    assert_error_has("menu.png");
    char *kept = folder_read("menu.png", NULL);
    assert_string_equal(kept, "a pointer");
    free(kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_scene_is_drawn_with_no_window),
        stage_test(a_size_brings_its_own_pixel_ratio),
        stage_test(the_current_context_stays_so),
        folder_test(differences_are_counted_beyond_the_tolerance),
        folder_test(a_mismatch_leaves_pictures_that_show_it),
        folder_test(a_reference_is_written_only_on_request),
        folder_test(a_damaged_reference_fails_and_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

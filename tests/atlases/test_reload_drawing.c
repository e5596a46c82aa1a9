/* Sprites that have been drawn already show what a reload brings. */
#include "support/picture.h"
#include "workshop.h"

static void expect_only(s2d_scene *scene, s2d_color color, size_t pixels) {
    s2d_assets_reload(s2d_scene_assets(scene));
    s2d_image *picture = picture_draw(scene, 100, 100, BLACK);
    assert_int_equal(picture_count_color(picture, color, 0), pixels);
    assert_int_equal(picture_count_color(picture, BLACK, 0), 100 * 100 - pixels);
    s2d_image_destroy(picture);
}

static s2d_scene *create_scene(const workshop *shop) {
    return s2d_scene_create(&(s2d_scene_desc){.assets = shop->assets, .width = 100, .height = 100});
}

static void a_sprite_follows_its_image(void **state) {
    s2d_scene *scene = create_scene(*state);
    const s2d_node sprite = s2d_sprite_load(s2d_batch_create(s2d_scene_root(scene)), "sheet.png");
    assert_ok(s2d_node_set_position(sprite, 50, 50));
    expect_only(scene, RED, 64 * 32);
    write_solid_png("sheet.png", 64, 32, GREEN);
    expect_only(scene, GREEN, 64 * 32);
    folder_write("sheet.png", tiny_png, tiny_png_size - 20);
    expect_only(scene, GREEN, 64 * 32);
    write_solid_png("sheet.png", 10, 20, BLUE);
    expect_only(scene, BLUE, 10 * 20);
    assert_point(s2d_node_get_size(sprite), 10, 20, 0);
    assert_ok(s2d_node_set_position(sprite, -290, 50));
    expect_only(scene, BLUE, 0);
    write_solid_png("sheet.png", 600, 600, YELLOW); /* on a page of its own, and reaching into view */
    expect_only(scene, YELLOW, 10 * 100);
    s2d_scene_destroy(scene);
}

static void a_sprite_follows_its_frame(void **state) {
    s2d_scene *scene = create_scene(*state);
    s2d_atlas *atlas = load_quoted(*state, "sheet.png\na\nbounds:0,0,4,4\n");
    assert_ok(s2d_node_set_position(s2d_sprite_from_atlas(s2d_scene_root(scene), atlas, "a"), 50, 50));
    s2d_atlas_release(atlas);
    expect_only(scene, RED, 4 * 4);
    write_quoted("atlas.txt", "sheet.png\na\nbounds:0,0,");
    expect_only(scene, RED, 4 * 4);
    write_solid_png("other.png", 600, 600, BLUE);
    write_quoted("atlas.txt", "other.png\na\nbounds:2,2,6,8\nrotate:90\n");
    expect_only(scene, BLUE, 6 * 8);
    write_quoted("atlas.txt", "sheet.png\nb\nbounds:0,0,4,4\n");
    expect_only(scene, RED, 0);
    s2d_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(a_sprite_follows_its_image),
        workshop_test(a_sprite_follows_its_frame),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

/* What s2d_assets_reload() takes, holds back and says. */
#include "workshop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_reload(s2d_assets *assets, uint64_t textures, uint64_t atlases, uint64_t failures) {
    const s2d_reload_stats stats = s2d_assets_reload(assets);
    assert_int_equal(stats.textures, textures);
    assert_int_equal(stats.atlases, atlases);
    assert_int_equal(stats.failures, failures);
}

static void only_changed_contents_count(void **state) {
    workshop *shop = *state;
    s2d_texture *texture = s2d_texture_load(shop->assets, "sheet.png", NULL);
    expect_reload(shop->assets, 0, 0, 0);
    write_solid_png("sheet.png", 64, 32, RED);
    expect_reload(shop->assets, 0, 0, 0);
    write_solid_png("sheet.png", 64, 32, GREEN);
    expect_reload(shop->assets, 1, 0, 0);
    write_solid_png("sheet.png", 600, 700, GREEN);
    expect_reload(shop->assets, 1, 0, 0);
    assert_point(s2d_frame_get_size(s2d_texture_get_frame(texture)), 600, 700, 0);
    const s2d_assets_stats stats = s2d_assets_get_stats(shop->assets);
    assert_true(stats.textures == 1 && stats.pages == 1 && stats.pixel_bytes == 600 * 700 * 4);
    expect_quiet(shop);
}

static void a_half_written_or_missing_image_is_logged_once(void **state) {
    workshop *shop = *state;
    const s2d_texture *texture = s2d_texture_load(shop->assets, "sheet.png", NULL);
    folder_write("sheet.png", tiny_png, tiny_png_size / 2);
    expect_reload(shop->assets, 0, 0, 1);
    expect_reload(shop->assets, 0, 0, 1);
    expect_logged(shop, "not reloaded: sheet.png");
    assert_int_equal(remove("sheet.png"), 0);
    expect_reload(shop->assets, 0, 0, 1);
    expect_reload(shop->assets, 0, 0, 1);
    expect_logged(shop, "cannot open");
    assert_point(s2d_texture_get_size(texture), 64, 32, 0);
    folder_write("sheet.png", tiny_png, tiny_png_size);
    expect_reload(shop->assets, 1, 0, 0);
    assert_point(s2d_texture_get_size(texture), 2, 2, 0);
}

static void frames_keep_their_addresses_as_they_move_go_and_return(void **state) {
    workshop *shop = *state;
    const s2d_atlas *atlas = load_quoted(shop, "sheet.png\na\nbounds:0,0,4,4\nb\nbounds:4,0,4,4\n");
    const s2d_frame *a = s2d_atlas_find_frame(atlas, "a");
    const s2d_frame *b = s2d_frame_retain(s2d_atlas_find_frame(atlas, "b"));
    write_quoted("atlas.txt", "sheet.png\nc\nbounds:0,0,4,4\na\nbounds:9,0,5,4\n");
    expect_reload(shop->assets, 0, 1, 0);
    assert_ptr_equal(s2d_atlas_get_frame(atlas, 1), a);
    assert_true(layout_of(a).x == 9 && layout_of(b).w == 0 && !s2d_atlas_has_frame(atlas, "b"));
    expect_logged(shop, "the frame \"b\" is gone");
    write_solid_png("other.png", 8, 8, BLUE);
    write_quoted("atlas.txt", "other.png\nb\nbounds:1,1,2,2\n");
    expect_reload(shop->assets, 0, 1, 0);
    assert_near(layout_of(b).w, 2, 0);
    assert_true(s2d_assets_uses_file(shop->assets, "./atlas.txt") && s2d_assets_uses_file(shop->assets, "other.png"));
    assert_false(s2d_assets_uses_file(shop->assets, "sheet.png"));
    assert_string_equal(s2d_texture_get_path(s2d_frame_get_texture(b)), "other.png");
    assert_int_equal(s2d_assets_get_stats(shop->assets).textures, 1);
}

static void an_atlas_and_its_page_change_together_in_either_order(void **state) {
    workshop *shop = *state;
    const s2d_atlas *atlas = load_quoted(shop, "sheet.png\na\nbounds:60,0,4,4\n");
    const s2d_texture *page = s2d_atlas_get_page(atlas, 0);
    write_solid_png("sheet.png", 16, 16, GREEN);
    expect_reload(shop->assets, 0, 0, 2);
    expect_logged(shop, "does not lie inside");
    assert_point(s2d_texture_get_size(page), 64, 32, 0);
    write_quoted("atlas.txt", "sheet.png\na\nbounds:8,0,4,4\n");
    expect_reload(shop->assets, 1, 1, 0);

    write_quoted("atlas.txt", "sheet.png\na\nbounds:90,0,4,4\n");
    expect_reload(shop->assets, 0, 0, 1);
    assert_near(desc_of(atlas, "a").rect.x, 8, 0);
    write_solid_png("sheet.png", 100, 16, GREEN);
    expect_reload(shop->assets, 1, 1, 0);
    assert_near(desc_of(atlas, "a").rect.x, 90, 0);

    folder_write_text("sheet.png", "");
    write_quoted("atlas.txt", "sheet.png\na\nbounds:1,0,4,4\n");
    expect_reload(shop->assets, 0, 0, 2);
    assert_near(desc_of(atlas, "a").rect.x, 90, 0);
}

static void a_page_that_left_with_its_file_is_not_missed(void **state) {
    workshop *shop = *state;
    write_solid_png("other.png", 8, 8, BLUE);
    load_quoted(shop, "sheet.png\na\nbounds:0,0,4,4\n\nother.png\nb\nbounds:0,0,4,4\n");
    write_quoted("atlas.txt", "sheet.png\na\nbounds:0,0,4,4\nb\nbounds:4,0,4,4\n");
    assert_int_equal(remove("other.png"), 0);
    expect_reload(shop->assets, 0, 1, 0);
    expect_quiet(shop);
}

static void a_grid_is_cut_again_but_a_frame_made_by_hand_must_still_fit(void **state) {
    workshop *shop = *state;
    s2d_texture *sheet = s2d_texture_load(shop->assets, "sheet.png", NULL);
    const s2d_atlas *grid = s2d_atlas_from_grid(sheet, &(s2d_grid_desc){.cell_width = 16, .cell_height = 16});
    s2d_frame *corner = s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {60, 28, 4, 4}});
    write_solid_png("sheet.png", 32, 16, GREEN);
    expect_reload(shop->assets, 0, 0, 2);
    assert_int_equal(s2d_atlas_count_frames(grid), 8);
    s2d_frame_release(corner);
    expect_reload(shop->assets, 1, 1, 0);
    assert_int_equal(s2d_atlas_count_frames(grid), 2);
}

static uint64_t version;

static uint64_t get_version(void *user, const char *path) {
    (void)user, (void)path;
    return version;
}

static void a_file_hook_with_versions_is_not_read_until_one_changes(void **state) {
    (void)state;
    size_t size = 0;
    char *png = folder_read("sheet.png", &size);
    for (int versioned = 0; versioned < 2; versioned++) {
        memory_files files = {.files = {{"a.png", tiny_png, tiny_png_size}}, .count = 1};
        s2d_assets_desc desc = {.files = memory_files_hook(&files)};
        desc.files.get_version = versioned ? get_version : NULL;
        s2d_assets *assets = s2d_assets_create(&desc);
        assert_ok(s2d_texture_load(assets, "a.png", NULL));
        expect_reload(assets, 0, 0, 0);
        assert_int_equal(files.opened, versioned ? 1 : 2);
        memory_files_add(&files, "a.png", png, size);
        version++;
        expect_reload(assets, 1, 0, 0);
        s2d_assets_destroy(assets);
    }
    free(png);
}

static void a_reload_without_memory_changes_all_or_nothing_and_catches_up(void **state) {
    workshop *shop = *state;
    for (size_t request = 1; request == 1 || shop->heap.refusals; request++) {
        write_solid_png("sheet.png", 64, 32, RED);
        s2d_atlas *atlas = load_quoted(shop, "sheet.png\na\nbounds:60,0,4,4\n");
        write_solid_png("sheet.png", 8, 40, GREEN);
        write_quoted("atlas.txt", "sheet.png\na\nbounds:0,36,4,4\nb\nbounds:0,0,1,1\n");
        shop->heap.refusals = 0;
        shop->heap.fail_at = shop->heap.requests + request;
        s2d_assets_reload(shop->assets);
        shop->heap.fail_at = 0;
        assert_true((desc_of(atlas, "a").rect.y == 36) == (s2d_texture_get_size(s2d_atlas_get_page(atlas, 0)).y == 40));
        assert_int_equal(s2d_assets_reload(shop->assets).failures, 0);
        assert_near(desc_of(atlas, "a").rect.y, 36, 0);
        s2d_atlas_release(atlas);
    }
}

static void write_run(int first, int last, int milliseconds) {
    char text[1024] = "{'frames':[";
    for (int i = 0; i < 4; i++)
        (void)snprintf(text + strlen(text), 200,
                       "%s{'filename':'f%d','frame':{'x':%d,'y':0,'w':4,'h':4},'duration':%d}", i ? "," : "", i, 4 * i,
                       milliseconds);
    (void)snprintf(text + strlen(text), 200,
                   "],'meta':{'image':'sheet.png','frameTags':[{'name':'run','from':%d,'to':%d}]}}", first, last);
    write_quoted("run.json", text);
}

static void count_marks_and_ends(void *user, s2d_node sprite, const s2d_animation_event *event) {
    (void)sprite;
    *(int *)user += event->type == S2D_ANIMATION_EVENT_END ? 100 : event->mark[0] != 0;
}

static void animations_follow_their_tags(void **state) {
    workshop *shop = *state;
    if (!s2d_has_component(S2D_COMPONENT_FORMATS))
        skip();
    write_run(0, 3, 100);
    const s2d_atlas *atlas = s2d_atlas_load(shop->assets, "run.json", NULL);
    const s2d_animation_desc marked = {.marks = &(s2d_animation_mark){1, "step"}, .mark_count = 1};
    s2d_animation *loop = s2d_animation_from_tag(atlas, "run", &marked);
    s2d_animation *once = s2d_animation_from_pattern(atlas, "f%d", &(s2d_animation_desc){.times = 1});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = shop->assets});
    /* For each animation: in view, asleep, and with a listener. */
    s2d_node sprites[6];
    int heard = 0;
    for (int i = 0; i < 6; i++) {
        sprites[i] = s2d_sprite_create(s2d_scene_root(scene), s2d_atlas_get_frame(atlas, 0));
        assert_ok(s2d_node_set_position(sprites[i], i % 3 == 1 ? -999 : 9, 9) &&
                  s2d_sprite_play(sprites[i], i < 3 ? loop : once));
        assert_ok(i % 3 != 2 || s2d_sprite_set_animation_callback(sprites[i], count_marks_and_ends, &heard));
    }
    const s2d_node by_name = s2d_sprite_create(s2d_scene_root(scene), s2d_atlas_get_frame(atlas, 0));
    assert_ok(s2d_sprite_play_tag(by_name, atlas, "run"));
    const s2d_animation *shared = s2d_sprite_get_animation(by_name);
    assert_true(s2d_scene_needs_draw(scene));
    s2d_scene_update(scene, 0.71F);
    assert_int_equal(heard, 102);
    write_run(1, 2, 50);
    expect_reload(shop->assets, 0, 1, 0);
    assert_near(s2d_animation_get_duration(loop), 0.1, 1e-6);
    assert_ok(s2d_sprite_play_tag(by_name, atlas, "run"));
    assert_ptr_equal(s2d_sprite_get_animation(by_name), shared);
    assert_near(s2d_animation_get_duration(shared), 0.1, 1e-6);
    for (size_t step = 1; step <= 2; step++) {
        for (int i = 0; i < 6; i++) {
            assert_ptr_equal(s2d_sprite_get_frame(sprites[i]), s2d_atlas_get_frame(atlas, i < 3 ? step : 3));
            assert_int_equal(s2d_sprite_is_playing(sprites[i]), i < 3);
        }
        s2d_scene_update(scene, 0.05F);
    }
    assert_int_equal(heard, 103);
    write_run(1, 1, 50);
    expect_reload(shop->assets, 0, 1, 0);
    expect_logged(shop, "the frame of the mark \"step\" is gone");
    assert_int_equal(s2d_animation_count_frames(loop), 2);
    s2d_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(only_changed_contents_count),
        workshop_test(a_half_written_or_missing_image_is_logged_once),
        workshop_test(frames_keep_their_addresses_as_they_move_go_and_return),
        workshop_test(an_atlas_and_its_page_change_together_in_either_order),
        workshop_test(a_page_that_left_with_its_file_is_not_missed),
        workshop_test(a_grid_is_cut_again_but_a_frame_made_by_hand_must_still_fit),
        workshop_test(a_file_hook_with_versions_is_not_read_until_one_changes),
        workshop_test(a_reload_without_memory_changes_all_or_nothing_and_catches_up),
        workshop_test(animations_follow_their_tags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The store: its cache, its references and its hooks. */
#include "support/stage.h"

static uint64_t count_textures(stage *s) {
    return s2d_assets_get_stats(s->assets).textures - 1;
}

static void the_same_normalised_path_and_desc_give_the_same_texture(void **state) {
    stage *s = *state;
    s2d_texture *first = s2d_texture_load(s->assets, "art\\..\\tiny.png", NULL);
    assert_string_equal(s->files.last_path, "tiny.png");
    assert_point(s2d_texture_get_size(first), 2, 2, 0);
    assert_ptr_equal(s2d_texture_load(s->assets, "./tiny.png", &(s2d_texture_desc){0}), first);
    assert_int_equal(s->files.opened, 1);

    const s2d_texture_desc others[] = {{.filter = S2D_FILTER_LINEAR},
                                       {.filter = S2D_FILTER_NEAREST},
                                       {.mipmaps = true},
                                       {.standalone = true},
                                       {.premultiplied = true}};
    for (int i = 0; i < 5; i++)
        assert_ok(s2d_texture_load(s->assets, "tiny.png", &others[i]));
    assert_int_equal(count_textures(s), 6);
}

static void each_load_or_retain_is_one_reference(void **state) {
    stage *s = *state;
    s2d_texture *texture = s2d_texture_load(s->assets, "tiny.png", NULL);
    s2d_texture_load(s->assets, "tiny.png", NULL);
    assert_ptr_equal(s2d_texture_retain(texture), texture);
    for (int i = 0; i < 3; i++) {
        s2d_assets_trim(s->assets);
        assert_int_equal(count_textures(s), 1);
        s2d_texture_release(texture);
    }
    s2d_texture_release(NULL);
    assert_int_equal(count_textures(s), 0);
    assert_ok(s2d_texture_load(s->assets, "tiny.png", NULL));
    assert_int_equal(s->files.opened, 2);
}

static void a_release_too_many_cannot_free_what_a_node_shows(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 0, 0, 1, 1, RED);
    assert_refused((s2d_texture_release(s2d_frame_get_texture(s2d_sprite_get_frame(box))), false));
    assert_int_equal(count_textures(s), 1);
}

static void decoded_bytes_are_not_cached(void **state) {
    stage *s = *state;
    s2d_texture *texture = s2d_texture_decode(s->assets, tiny_png, tiny_png_size, NULL);
    assert_point(s2d_texture_get_size(texture), 2, 2, 0);
    assert_ptr_not_equal(s2d_texture_decode(s->assets, tiny_png, tiny_png_size, NULL), texture);
    assert_int_equal(s2d_assets_get_stats(s->assets).pixel_bytes, 4 * (8 * 8 + 2 * 2 * 2));
}

static void the_stores_filter_applies_to_later_textures_that_name_none(void **state) {
    stage *s = *state;
    assert_int_equal(s2d_assets_get_filter(s->assets), S2D_FILTER_LINEAR);
    assert_ok(s2d_assets_set_filter(s->assets, S2D_FILTER_NEAREST));
    assert_refused(s2d_assets_set_filter(s->assets, (s2d_filter)9));
    assert_int_equal(s2d_assets_get_filter(s->assets), S2D_FILTER_NEAREST);
    s2d_texture_desc desc =
        s2d_texture_get_desc(s2d_texture_load(s->assets, "tiny.png", &(s2d_texture_desc){.mipmaps = true}));
    assert_true(desc.filter == S2D_FILTER_NEAREST && desc.mipmaps && desc.standalone);
    assert_int_equal(s2d_texture_get_desc(s->white).filter, S2D_FILTER_LINEAR);
}

static void a_missing_file_is_named_and_can_be_loaded_later(void **state) {
    stage *s = *state;
    assert_null(s2d_texture_load(s->assets, "art/late.png", NULL));
    assert_null(s2d_frame_create(NULL, NULL));
    assert_false(s2d_texture_set_pixels(NULL, &RED));
    assert_error_has("art/late.png");
    memory_files_add(&s->files, "art/late.png", tiny_png, tiny_png_size);
    assert_ok(s2d_texture_load(s->assets, "art/late.png", NULL));
}

static void bad_sizes_descs_and_hooks_are_refused(void **state) {
    stage *s = *state;
    assert_refused(s2d_texture_create(s->assets, 0, 1, &RED, NULL));
    assert_refused(s2d_texture_create(s->assets, 1, -1, &RED, NULL));
    assert_refused(s2d_texture_create(s->assets, S2D_MAX_IMAGE_SIDE + 1, 1, &RED, NULL));
    assert_refused(s2d_texture_create(s->assets, S2D_MAX_IMAGE_SIDE, S2D_MAX_IMAGE_SIDE, &RED, NULL));
    assert_refused(s2d_texture_create(s->assets, 1, 1, &RED, &(s2d_texture_desc){.filter = (s2d_filter)9}));
    assert_refused(s2d_texture_decode(s->assets, "no image", 8, NULL));
    assert_refused(s2d_assets_create(&(s2d_assets_desc){.allocator.release = counted_heap_hook(&s->heap).release}));
    assert_false(s2d_texture_create(s->assets, 1, 1, NULL, NULL) || s2d_texture_create(NULL, 1, 1, &RED, NULL));
    assert_false(s2d_texture_load(s->assets, NULL, NULL) || s2d_texture_set_pixels(s->white, NULL));
    assert_int_equal(count_textures(s), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_same_normalised_path_and_desc_give_the_same_texture),
        stage_test(each_load_or_retain_is_one_reference),
        stage_test(a_release_too_many_cannot_free_what_a_node_shows),
        stage_test(decoded_bytes_are_not_cached),
        stage_test(the_stores_filter_applies_to_later_textures_that_name_none),
        stage_test(a_missing_file_is_named_and_can_be_loaded_later),
        stage_test(bad_sizes_descs_and_hooks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

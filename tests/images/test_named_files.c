/* Finding the files that a data file names. */
#include "assets/named_file.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/hooks.h"
#include "support/textures.h"

typedef struct lookup {
    const char *name, *real_path;
    size_t warnings;
    bool disk_only, other_case;
} lookup;

static const lookup lookups[] = {
    {"a.png", "Game/data/a.png", 0, false, false},
    {"..\\art\\my hérø.png", "Game/art/my hérø.png", 0, false, false},
    {"C:\\Users\\me\\ui\\b.png", "Game/data/ui/b.png", 1, false, false},
    {"/elsewhere/c.png", "Game/data/c.png", 1, false, false},
    {"../gone/d.png", "Game/data/d.png", 1, false, false},
    {"E.PNG", "Game/data/e.png", 1, false, true},
    {"f.png", "Game/data/F.png", 1, false, true},
    {"Tiles/G.png", "Game/data/tiles/g.png", 1, false, true},
    {"tiles/heroSheet.png", "Game/data/TiLes/HeroSheet.PNG", 1, true, true},
    {"\u00c9T\u00c9.png", "Game/data/e\u0301te\u0301.png", 1, true, true},
    {"h.pvr.ccz", "Game/data/h.png", 1, false, false},
    {"i", "Game/data/i.png", 1, false, false},
    {"absent.png", "Game/data/sheet.png", 1, false, false},
    {NULL, "Game/data/sheet.png", 0, false, false},
};

static void check_lookup(const lookup *row, s2d_file_reader files) {
    caught_log log = {0};
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.logger = caught_log_hook(&log), .files = files});
    const s2d_named_image image = {
        .data_file = "Game/data/sheet.json", .name = row->name, .or_own_name = true, .width = 2, .height = 2};
    s2d_texture *texture = s2d_texture_load_named(assets, &image);
    assert_ok(texture);
    assert_string_equal(s2d_texture_path(texture), row->real_path);
    assert_int_equal(log.counts[S2D_LOG_WARNING], row->warnings);
    assert_ptr_equal(s2d_texture_load(assets, row->real_path, NULL), texture);
    s2d_assets_destroy(assets);
}

static void images_are_found_on_disk(void **state) {
    for (size_t i = 0; i < sizeof lookups / sizeof lookups[0]; i++) {
        assert_int_equal(folder_setup(state), 0);
        if (!lookups[i].other_case || !folder_ignores_case()) {
            folder_write(lookups[i].real_path, tiny_png, tiny_png_size);
            check_lookup(&lookups[i], (s2d_file_reader){0});
        }
        assert_int_equal(folder_teardown(state), 0);
    }
}

static void images_are_found_through_the_hook(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof lookups / sizeof lookups[0]; i++) {
        memory_files files = {0};
        memory_files_add(&files, lookups[i].real_path, tiny_png, tiny_png_size);
        if (!lookups[i].disk_only) {
            check_lookup(&lookups[i], memory_files_hook(&files));
        }
        assert_int_equal(files.opened, files.closed);
    }
}

static void absent_and_damaged_images_get_no_stand_in(void **state) {
    (void)state;
    folder_write("map.png", tiny_png, tiny_png_size);
    folder_write("bad.png", tiny_png, 40);
    s2d_assets *assets = s2d_assets_create(NULL);
    assert_null(s2d_texture_load_named(assets, &(s2d_named_image){.data_file = "map.tmx", .name = "x/gone.png"}));
    assert_error_has("map.tmx: cannot find the image \"x/gone.png\"");
    assert_null(s2d_texture_load_named(
        assets, &(s2d_named_image){.data_file = "map.tmx", .name = "bad.png", .or_own_name = true}));
    assert_error_has("bad.png: ");
    s2d_assets_destroy(assets);
}

static void another_picture_stands_in_only_at_the_stated_size(void **state) {
    (void)state;
    folder_write("sheet.png", tiny_png, tiny_png_size);
    s2d_assets *assets = s2d_assets_create(NULL);
    s2d_named_image image = {.data_file = "sheet.json", .name = "enemies.png", .or_own_name = true};
    assert_null(s2d_texture_load_named(assets, &image));
    assert_error_has("cannot find the image \"enemies.png\"");
    image.width = 2;
    image.height = 4;
    assert_null(s2d_texture_load_named(assets, &image));
    assert_error_has("\"enemies.png\" of 2 x 4, and sheet.png is not it: that is 2 x 2");
    image.name = "sheet.pvr";
    assert_null(s2d_texture_load_named(assets, &image));
    assert_int_equal(s2d_assets_get_stats(assets).textures, 0);
    image.name = "moved/sheet.png";
    assert_ok(s2d_texture_load_named(assets, &image));
    s2d_assets_destroy(assets);
}

static void a_colour_key_makes_a_texture_of_its_own(void **state) {
    (void)state;
    folder_write("a.png", tiny_png, tiny_png_size);
    s2d_assets *assets = s2d_assets_create(NULL);
    const s2d_named_image image = {.data_file = "map.tmx", .name = "a.png", .color_key = GREEN};
    const s2d_texture *keyed = s2d_texture_load_named(assets, &image);
    const s2d_texture *plain = s2d_texture_load(assets, "a.png", NULL);
    assert_memory_equal(keyed->pixels, ((s2d_color[]){RED, CLEAR, BLUE, YELLOW}), 16);
    assert_memory_equal(plain->pixels, ((s2d_color[]){RED, GREEN, BLUE, YELLOW}), 16);
    assert_ptr_equal(s2d_texture_load_named(assets, &image), keyed);
    s2d_assets_destroy(assets);
}

static void other_files_are_found_too(void **state) {
    (void)state;
    folder_write_text("maps/Walls.tsx", "x");
    caught_log log = {0};
    s2d_hooks hooks = s2d_default_hooks();
    hooks.logger = caught_log_hook(&log);
    char *path = s2d_find_named_file(&hooks, "maps/a.tmx", "D:\\sets\\walls.TSX");
    assert_string_equal(path, folder_ignores_case() ? "maps/walls.TSX" : "maps/Walls.tsx");
    assert_int_equal(log.counts[S2D_LOG_WARNING], 1);
    s2d_free(&hooks.allocator, path);
    assert_null(s2d_find_named_file(&hooks, "maps/a.tmx", "floors.tsx"));
    assert_error_has("maps/floors.tsx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_are_found_on_disk),
        cmocka_unit_test(images_are_found_through_the_hook),
        cmocka_unit_test_setup_teardown(absent_and_damaged_images_get_no_stand_in, folder_setup, folder_teardown),
        cmocka_unit_test_setup_teardown(another_picture_stands_in_only_at_the_stated_size, folder_setup,
                                        folder_teardown),
        cmocka_unit_test_setup_teardown(a_colour_key_makes_a_texture_of_its_own, folder_setup, folder_teardown),
        cmocka_unit_test_setup_teardown(other_files_are_found_too, folder_setup, folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

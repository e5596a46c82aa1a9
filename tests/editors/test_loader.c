/* Loading in the background, with threads and without. */
#include "editors/project.h"
#include "maps/fixture.h"

#include "support/folder.h"

#include <stdio.h>

#define SLIME TEST_SOURCE_DIR "/../../examples/editors/slime.aseprite"

static s2d_loader_progress finish(s2d_loader *loader) {
    s2d_loader_progress progress = s2d_loader_get_progress(loader);
    while (!progress.done) {
        const float before = progress.fraction;
        progress = s2d_loader_update(loader);
        assert_true(progress.fraction >= before && (progress.fraction == 1) == progress.done);
    }
    return progress;
}

static s2d_loader *start(s2d_assets *assets, const s2d_loader_desc *desc, const char *const *paths) {
    s2d_loader *loader = s2d_loader_create(assets, desc);
    for (; *paths; paths++)
        assert_ok(s2d_loader_add(loader, *paths));
    return loader;
}

static const char *const level[] = {"map", "project", "a.atlas", "sound.ogg", "./map", NULL};

static void add_level(fixture *f) {
    add_text(f, "map", MAP_TMX("", "<tileset firstgid='1' source='sets/a.tsx'/>" LAYER_TMX("", "1,2,3,4")));
    add_text(f, "sets/a.tsx",
             "<tileset tilewidth='16' tileheight='16'><image source='../sheet.tga' trans='ff0000'/></tileset>");
    add_text(f, "project", PROJECT("{'externalRelPath':'a.ldtkl'}"));
    add_text(f, "a.ldtkl", LEVEL("A", "", TILES("", "")));
    add_text(f, "a.atlas", "page.tga\nfilter: Nearest,Nearest\nhero\n  bounds: 0,0,4,4\n");
    add_image(f, "page.tga", 8, 8, texel_white);
    add_text(f, "sound.ogg", "OggS");
}

static void later_loads_read_nothing(void **state) {
    fixture *f = *state;
    add_level(f);
    for (int no_threads = 0; no_threads <= 1; no_threads++) {
        f->files.opened = f->files.closed = 0;
        s2d_loader *loader = start(f->assets, &(s2d_loader_desc){.no_threads = no_threads}, level);
        const s2d_loader_progress progress = finish(loader);
        assert_true(progress.files == 8 && progress.failed == 0 && f->files.opened == 8);
        assert_ok(s2d_map_load(f->root, "project", NULL).scene);
        assert_ok(s2d_map_load(f->root, "map", NULL).scene);
        s2d_atlas *atlas = s2d_atlas_load(f->assets, "a.atlas", &(s2d_atlas_desc){.texture.mipmaps = true});
        size_t size = 0;
        assert_memory_equal(s2d_loader_get_bytes(loader, "sound.ogg", &size), "OggS", 4);
        assert_true(atlas && size == 4 && f->files.opened == 8);
        s2d_loader_destroy(loader);

        s2d_camera_set_design_size(s2d_scene_camera(f->scene), 32, 32);
        s2d_camera_set_position(s2d_scene_camera(f->scene), 16, 16);
        s2d_image *image = picture_draw(f->scene, 32, 32, BLACK);
        assert_pixel(image, 8, 24, BLACK, 0); /* by the colour key */
        assert_pixel(image, 24, 24, GREEN, 0);
        s2d_image_destroy(image);
        s2d_atlas_release(atlas);
        s2d_scene_clear(f->scene);
        picture_cost(f->scene, 32, 32); /* after which no quad holds a texture */
        assert_int_equal(s2d_assets_get_stats(f->assets).textures, 0);
    }
}

static void a_failure_names_its_file_and_stops_no_other(void **state) {
    fixture *f = *state;
    add_text(f, "bad.png", "not a picture");
    add_text(f, "bad.tmx", "<map>\n<");
    add_text(f, "lacks.tmx",
             MAP_TMX("", "<imagelayer><image source='sky.png'/></imagelayer><imagelayer><image "
                         "source='x/sheet.tga'/></imagelayer>"));
    s2d_loader *loader = start(f->assets, &(s2d_loader_desc){.threads = 1},
                               (const char *[]){"gone.png", "bad.png", "bad.tmx", "lacks.tmx", NULL});
    assert_int_equal(finish(loader).failed, 4);
    static const char *const causes[] = {"gone.png: cannot open", "bad.png: it is text", "bad.tmx:2",
                                         "lacks.tmx: cannot find the image \"sky.png\""};
    for (size_t i = 0; i < 4; i++) {
        assert_non_null(strstr(s2d_loader_get_failure(loader, i), causes[i]));
        assert_warned(f, causes[i]);
    }
    assert_int_equal(s2d_assets_get_stats(f->assets).textures, 1);
}

static s2d_color texel_rows(int x, int y) {
    return (s2d_color){(uint8_t)x, (uint8_t)y, 0, 255};
}

static void uploads_keep_to_the_budget(void **state) {
    fixture *f = *state;
    enum { BUDGET = 100000 };
    static const char *const paths[] = {"wide.tga", "a.tga", "b.tga", "c.tga", NULL};
    for (size_t i = 0; i < 4; i++)
        add_image(f, paths[i], i ? 120 : 1100, 100, texel_rows);
    picture_cost(f->scene, 8, 8);
    s2d_loader *loader =
        start(f->assets, &(s2d_loader_desc){.upload_bytes = BUDGET, .seconds = 99, .no_threads = true}, paths);
    uint64_t total = 0;
    for (bool done = false; !done;) {
        done = s2d_loader_update(loader).done;
        const uint64_t bytes = picture_cost(f->scene, 8, 8).texture_bytes;
        assert_in_range(bytes, 0, BUDGET);
        total += bytes;
    }
    assert_int_equal(total, (1100 * 100 + 3 * 122 * 102) * 4);
    for (size_t i = 4; i-- > 0;)
        s2d_node_set_anchor(s2d_sprite_load(f->root, paths[i]), 0, 0);
    s2d_camera_set_design_size(s2d_scene_camera(f->scene), 100, 100);
    s2d_camera_set_position(s2d_scene_camera(f->scene), 50, 50);
    assert_int_equal(picture_cost(f->scene, 100, 100).texture_bytes, 0);
    s2d_image *image = picture_draw(f->scene, 100, 100, BLACK);
    for (int y = 0; y < 100; y++)
        assert_pixel(image, 7, 99 - y, texel_rows(7, y), 0);
    s2d_image_destroy(image);
}

static void a_reload_forgets_what_has_changed(void **state) {
    fixture *f = *state;
    add_level(f);
    finish(start(f->assets, NULL, level));
    add_text(f, "map", MAP_TMX("class='new'", ""));
    const s2d_node map = s2d_map_load(f->root, "map", NULL);
    assert_int_equal(s2d_assets_reload(f->assets).maps, 1);
    assert_string_equal(s2d_map_get_info(map)->class_name, "new");
}

/* From the file system, which the threads read themselves. The sanitizers are the judges. */
static void it_can_be_stopped_at_any_moment(void **state) {
    (void)state;
    char path[16];
    s2d_image *image = s2d_image_create(NULL, 64, 64);
    for (int i = 0; i < 12; i++) {
        (void)snprintf(path, sizeof path, "%d.png", i);
        folder_write_png(path, image);
    }
    s2d_image_destroy(image);
    for (size_t moment = 0; moment < 12; moment++) {
        s2d_assets *assets = s2d_assets_create(NULL);
        s2d_loader *loader =
            start(assets, &(s2d_loader_desc){.threads = 3, .upload_bytes = 1}, (const char *[]){SLIME, NULL});
        for (int i = 0; i < 12; i++) {
            (void)snprintf(path, sizeof path, "%d.png", i);
            assert_ok(s2d_loader_add(loader, path));
        }
        while (s2d_loader_update(loader).finished < moment / 3) {
        }
        if (moment % 3 == 0) {
            assert_ok(s2d_loader_cancel(loader) && s2d_loader_get_progress(loader).done);
            assert_ok(s2d_loader_add(loader, SLIME) && s2d_loader_add(loader, "11.png"));
            assert_int_equal(finish(loader).failed, 0);
            assert_int_equal(s2d_atlas_count_frames(s2d_atlas_load(assets, SLIME, NULL)), 7);
            assert_ok(s2d_loader_get_bytes(loader, "11.png", &(size_t){0}));
        } else if (moment % 3 == 1) {
            s2d_loader_destroy(loader);
            assert_int_equal(s2d_assets_get_stats(assets).textures, 0);
        }
        s2d_assets_destroy(assets);
    }
}

static void every_allocation_may_fail(void **state) {
    fixture *f = *state;
    add_level(f);
    for (size_t step = 1, refusals = 0; step == 1 || f->heap.refusals > refusals; step++) {
        refusals = f->heap.refusals;
        f->heap.fail_at = f->heap.requests + step;
        s2d_loader *loader = s2d_loader_create(f->assets, &(s2d_loader_desc){.no_threads = true});
        for (const char *const *path = level; *path; path++)
            s2d_loader_add(loader, *path);
        for (size_t i = finish(loader).failed; i-- > 0;)
            assert_non_null(strstr(s2d_loader_get_failure(loader, i), "out of memory"));
        s2d_loader_destroy(loader);
        assert_int_equal(s2d_assets_get_stats(f->assets).textures, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(later_loads_read_nothing),
        fixture_test(a_failure_names_its_file_and_stops_no_other),
        fixture_test(uploads_keep_to_the_budget),
        fixture_test(a_reload_forgets_what_has_changed),
        cmocka_unit_test_setup_teardown(it_can_be_stopped_at_any_moment, folder_setup, folder_teardown),
        fixture_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

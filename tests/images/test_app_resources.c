/* On macOS, iOS and Android, SDL_RWFromFile() finds an app's resources, which the system's calls do not see. This
 * program replaces it with one that reads them from memory. */
#include "support/check.h"
#include "support/hooks.h"
#include "support/sdl.h"

#include <errno.h>
#include <string.h>

static memory_files resources;

SDL_RWops *SDL_RWFromFile(const char *file, const char *mode) {
    (void)mode;
    for (size_t i = 0; i < resources.count; i++) {
        if (strcmp(resources.files[i].path, file) == 0) {
            return SDL_RWFromConstMem(resources.files[i].bytes, (S2D_BY_SDL(int, size_t))resources.files[i].size);
        }
    }
    errno = ENOENT;
    return NULL;
}

static int set_up(void **state) {
    static caught_log log;
    resources = (memory_files){0};
    memory_files_add(&resources, "app/tiles.png", tiny_png, tiny_png_size);
    *state = s2d_assets_create(&(s2d_assets_desc){.logger = caught_log_hook(&log)});
    return 0;
}

static int tear_down(void **state) {
    s2d_assets_destroy(*state);
    return 0;
}

static void an_image_is_found_under_another_name(void **state) {
    memory_files_add_text(&resources, "app/moved.atlas", "C:\\art\\tiles.pvr\nall\nbounds:0,0,2,2\n");
    memory_files_add_text(&resources, "app/upper.atlas", "Tiles.PNG\nall\nbounds:0,0,2,2\n");
    assert_ok(s2d_atlas_load(*state, "app/moved.atlas", NULL));
    assert_ok(s2d_atlas_load(*state, "app/upper.atlas", NULL));
    assert_true(s2d_assets_uses_file(*state, "app/tiles.png"));
}

static void a_damaged_image_is_not_called_missing(void **state) {
    memory_files_add(&resources, "app/tiles.png", tiny_png, tiny_png_size - 20);
    memory_files_add_text(&resources, "app/a.atlas", "tiles.png\nall\nbounds:0,0,2,2\n");
    assert_null(s2d_atlas_load(*state, "app/a.atlas", NULL));
    assert_error_has("cut off");
}

static void a_change_is_reloaded(void **state) {
    memory_files_add_text(&resources, "app/a.atlas", "tiles.png\nall\nbounds:0,0,2,2\n");
    assert_ok(s2d_atlas_load(*state, "app/a.atlas", NULL));
    assert_int_equal(s2d_assets_reload(*state).atlases, 0);
    memory_files_add_text(&resources, "app/a.atlas", "tiles.png\nall\nbounds:0,0,1,2\n");
    assert_int_equal(s2d_assets_reload(*state).atlases, 1);
}

static void a_reference_picture_is_found(void **state) {
    s2d_image *image = s2d_image_load(*state, "app/tiles.png");
    assert_ok(s2d_test_match_png(image, "app/tiles.png", NULL));
    s2d_image_destroy(image);
}

#ifdef TEST_HAS_FORMATS
static void a_map_finds_its_tileset_and_template(void **state) {
    memory_files_add_text(&resources, "app/a.tmx",
                          "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'>"
                          "<tileset firstgid='1' source='a.tsx'/>"
                          "<layer width='1' height='1'><data encoding='csv'>1</data></layer>"
                          "<objectgroup><object id='1' template='a.tx' x='0' y='0'/></objectgroup></map>");
    memory_files_add_text(&resources, "app/a.tsx",
                          "<tileset tilewidth='2' tileheight='2'><image source='tiles.png'/></tileset>");
    memory_files_add_text(&resources, "app/a.tx", "<template><object name='door'/></template>");
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = *state});
    assert_ok(s2d_map_get_info(s2d_map_load(s2d_scene_root(scene), "app/a.tmx", NULL)));
    s2d_scene_destroy(scene);
}
#endif

#define resource_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        resource_test(an_image_is_found_under_another_name),
        resource_test(a_damaged_image_is_not_called_missing),
        resource_test(a_change_is_reloaded),
        resource_test(a_reference_picture_is_found),
#ifdef TEST_HAS_FORMATS
        resource_test(a_map_finds_its_tileset_and_template),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

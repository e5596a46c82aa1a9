/* The format itself: version 1, the schema, numbers and paths. */
#include "scene_files/fixture.h"

#include "support/picture.h"
#include "support/random.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VERSION_1 TEST_SOURCE_DIR "/version1/"

static void check_everything(s2d_scene *scene) {
    assert_ok(scene);
    s2d_scene_set_target(scene, 128, 128, 1);
    s2d_scene_update(scene, 0.3125F);
    s2d_image *actual = picture_draw(scene, 128, 128, BLACK),
              *expected = s2d_image_load(NULL, VERSION_1 "everything.png");
    assert_similar_picture(actual, expected, 6, 160);
    s2d_image_destroy(actual);
    s2d_image_destroy(expected);
    s2d_scene_destroy(scene);
}

/* The files of version1/ stand for those that games have, and must never be changed. If a control is meant to look
 * otherwise, redraw everything.png with "scene2d render everything.scene.json --any-kind --time 0.3125". */
static void a_file_of_version_1_looks_as_it_did(void **state) {
    stage *s = *state;
    s2d_scene *scene = s2d_scene_load(s->assets, VERSION_1 "everything.scene.json");
    assert_ok(s2d_scene_save(scene, "again.json"));
    const guard *data = s2d_node_get_kind_data(s2d_node_find(s2d_scene_root(scene), "guard"), &guard_kind);
    assert_true(data->health == 5 && strcmp(s2d_node_get_name(data->target), "head") == 0);
    check_everything(scene);
    check_everything(s2d_scene_load(s->assets, "again.json"));
    assert_string_equal(s->log.text, "");
}

/* NOLINTBEGIN(misc-no-recursion): the stored file is shallow. */
/* A line for each plain value. Zeros in records and lists are left out, and of what it refers to, only that it does. */
static void list_value(FILE *list, const char *path, s2d_binding binding) {
    char text[256] = "set";
    const s2d_variant value = s2d_binding_get(binding);
    if (value.type == S2D_VARIANT_RECORD || value.type == S2D_VARIANT_LIST) {
        for (size_t i = 0; i < s2d_binding_count_members(binding); i++) {
            const s2d_binding member = s2d_binding_get_member(binding, i);
            if (value.type == S2D_VARIANT_LIST)
                (void)snprintf(text, sizeof text, "%s.%zu", path, i);
            else
                (void)snprintf(text, sizeof text, "%s.%s", path, member.desc->name);
            list_value(list, text, member);
        }
        return;
    }
    const bool is_zero = s2d_variant_is_zero(binding.desc, value);
    if (is_zero ||
        (value.type != S2D_VARIANT_NODE && value.type != S2D_VARIANT_CAMERA && value.type < S2D_VARIANT_TEXTURE))
        s2d_variant_format(binding.desc, value, text, sizeof text);
    if (!is_zero || binding.desc == binding.top)
        (void)fprintf(list, "%s = %s\n", path, text);
}

/* What a file leaves out is listed too, as a new default would change the file. The root stands for all nodes in that.
 */
static void list_properties(FILE *list, const char *owner, s2d_node node, s2d_camera *camera) {
    s2d_binding bindings[128];
    const size_t count =
        camera ? s2d_camera_list_properties(camera, bindings, 128) : s2d_node_list_properties(node, bindings, 128);
    bool is_common = false;
    for (size_t i = 0; i < count; i++) {
        char path[256];
        is_common |= strcmp(bindings[i].top->name, "name") == 0 && s2d_node_get_parent(node).scene;
        (void)snprintf(path, sizeof path, "%s: %s", owner, bindings[i].top->name);
        if (!bindings[i].top->read_only && (!is_common || s2d_binding_should_save(bindings[i])))
            list_value(list, path, bindings[i]);
    }
}

static void list_subtree(FILE *list, s2d_node node, int *count) {
    char owner[64];
    (void)snprintf(owner, sizeof owner, "%d %s", (*count)++, s2d_node_get_kind(node)->name);
    list_properties(list, owner, node, NULL);
    for (s2d_node child = s2d_node_get_first_child(node); child.scene; child = s2d_node_get_next_sibling(child))
        if (!s2d_node_is_generated(child))
            list_subtree(list, child, count);
}
/* NOLINTEND(misc-no-recursion) */

static void every_kind_of_version_1_has_the_values_that_it_had(void **state) {
    stage *s = *state;
    s2d_scene *scene = s2d_scene_load(s->assets, VERSION_1 "kinds.scene.json");
    s2d_camera *cameras[2] = {0};
    assert_ok(scene && s2d_scene_list_cameras(scene, cameras, 2) == 2);
    FILE *list = fopen("../kinds.txt", "wb");
    assert_true(list && fputs("\n", list) >= 0);
    list_subtree(list, s2d_scene_root(scene), &(int){0});
    for (int i = 0; i < 2; i++)
        list_properties(list, i ? "second camera" : "first camera", s2d_scene_root(scene), cameras[i]);
    assert_int_equal(fclose(list), 0);
    s2d_scene_destroy(scene);

    char *expected = folder_read(VERSION_1 "kinds.txt", NULL), *actual = folder_read("../kinds.txt", NULL);
    size_t found = 0, lost = 0;
    for (const char *line = strtok(expected, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        char whole[600];
        (void)snprintf(whole, sizeof whole, "\n%s\n", line);
        if (strstr(actual, whole))
            found++;
        else if (++lost)
            print_error("No longer so: %s\n", line);
    }
    free(expected);
    free(actual);
    assert_true(lost == 0 && found > 0);
    assert_string_equal(s->log.text, "");
}

/* If this fails because properties were added, copy the new schema from the test's folder over the manual's. */
static void the_manuals_schema_is_the_librarys(void **state) {
    stage *s = *state;
    s2d_assets *plain = s2d_assets_create(NULL);
    assert_ok(s2d_assets_save_schema(plain, "../scene-file.schema.json") &&
              s2d_assets_save_schema(s->assets, "own.json"));
    s2d_assets_destroy(plain);
    assert_same_files("../scene-file.schema.json", TEST_SOURCE_DIR "/../../docs/scene-file.schema.json");
    assert_file_has("own.json", "'mood': {'enum': ['calm', 'angry']}");
}

static void numbers_are_short_and_come_back_exactly(void **state) {
    stage *s = *state;
    static const struct {
        float number;
        const char *text;
    } cases[] = {{0.1F, "0.1"},
                 {-1.5F, "-1.5"},
                 {1.0F / 3, "0.33333334"},
                 {100, "100"},
                 {0.00025F, "0.00025"},
                 {1.5e-7F, "1.5e-7"},
                 {1e20F, "1e20"},
                 {3e10F, "30000000000"},
                 {16777218.0F, "16777218"},
                 {-FLT_MAX, "-3.402823466e38"},
                 {7.038531e-26F, "7.038531e-26"}};
    const s2d_node node = s2d_node_create(s->root), crowd = s2d_node_create(s->root);
    (void)setlocale(LC_NUMERIC, "de_DE"); /* which writes 0,1 where it is installed */
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char line[64];
        (void)snprintf(line, sizeof line, "'y-sort-offset': %s", cases[i].text);
        assert_ok(s2d_node_set_y_sort_offset(node, cases[i].number) && s2d_node_save(node, "a.json"));
        if (i + 1 < sizeof cases / sizeof *cases) /* the last is one that a double would round wrongly */
            assert_file_has("a.json", line);
        assert_true(s2d_node_get_y_sort_offset(s2d_node_load(s->root, "a.json")) == cases[i].number);
    }
    rng random = {1};
    for (int i = 0; i < 1000; i++) {
        const float numbers[2] = {ldexpf(rng_float(&random, -1, 1), rng_int(&random, -140, 127)),
                                  rng_float(&random, -999, 999)};
        s2d_node_set_position(s2d_node_create(crowd), numbers[0], numbers[1]);
    }
    assert_ok(s2d_node_save(crowd, "a.json"));
    s2d_node copy = s2d_node_get_first_child(s2d_node_load(s->root, "a.json"));
    (void)setlocale(LC_NUMERIC, "C");
    for (s2d_node child = s2d_node_get_first_child(crowd); child.scene; child = s2d_node_get_next_sibling(child)) {
        assert_point(s2d_node_get_position(copy), s2d_node_get_position(child).x, s2d_node_get_position(child).y, 0);
        copy = s2d_node_get_next_sibling(copy);
    }
}

static void paths_are_from_the_files_own_folder(void **state) {
    stage *s = *state;
    char folder[1024], path[1200];
    assert_non_null(getcwd(folder, sizeof folder));
    folder_write("@.png", tiny_png, tiny_png_size);
    folder_write_text("art/deep/folder", "");
    const s2d_node top = s2d_node_create(s->root);
    (void)snprintf(path, sizeof path, "%s/art/dot.png", folder);
    assert_ok(s2d_sprite_load(top, path).scene && s2d_sprite_load(top, "@.png").scene);

    assert_ok(s2d_node_save(top, "a.json"));
    assert_file_has("a.json", "'art/dot.png'},\n      {'kind': 'sprite', 'frame': './@.png'}");
    (void)snprintf(path, sizeof path, "%s/art/deep/a.json", folder);
    assert_ok(s2d_node_save(top, path) && s2d_node_load(s->root, path).scene && s2d_node_load(s->root, "a.json").scene);
    assert_file_has("art/deep/a.json", "'../dot.png'},\n      {'kind': 'sprite', 'frame': '../../@.png'}");

    assert_int_equal(chdir("art/deep"), 0);
    const bool saved = s2d_node_save(s2d_sprite_load(s->root, "../sheet.png"), "../../b.json");
    assert_int_equal(chdir("../.."), 0);
    assert_ok(saved);
    assert_file_has("b.json", "'art/sheet.png'");
}

static void a_file_is_read_as_editors_save_it(void **state) {
    stage *s = *state;
    static const char text[] = "{\r\n\"scene2d\": 1.0,\r\n\"root\": {\"name\": \"\xE9\"}}\r\n";
    uint8_t wide[2 * sizeof text] = {0xFF, 0xFE};
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = (uint8_t)text[i];
    folder_write("wide.json", wide, sizeof wide);
    write_json("marked.json",
               "\xEF\xBB\xBF{'root': {'name': '\xC3\xA9', 'material': 'ART\\\\wave.glsl'}, 'scene2d': 1}");
    assert_string_equal(s2d_node_get_name(s2d_node_load(s->root, "wide.json")), "\xC3\xA9");
    assert_string_equal(s2d_node_get_name(s2d_node_load(s->root, "marked.json")), "\xC3\xA9");
}

static void assets_are_shared_as_they_were(void **state) {
    stage *s = *state;
    s2d_material *materials[] = {s2d_material_load(s->assets, "art/wave.glsl"),
                                 s2d_material_load(s->assets, "art/wave.glsl"),
                                 s2d_material_load(s->assets, "art/wave.glsl")};
    s2d_material_set_source(materials[2], "edited");
    const s2d_node top = s2d_node_create(s->root);
    for (int i = 0; i < 4; i++)
        s2d_node_set_material(s2d_node_create(top), materials[i % 3]);
    assert_ok(s2d_node_save(top, "a.json"));
    s2d_material *loaded[4];
    s2d_node child = s2d_node_get_first_child(s2d_node_load(s->root, "a.json"));
    for (int i = 0; i < 4; i++, child = s2d_node_get_next_sibling(child))
        loaded[i] = s2d_node_get_material(child);
    assert_true(loaded[0] == loaded[3] && loaded[0] != loaded[1]);
    assert_string_equal(s2d_material_get_source(loaded[2]), "edited");
}

static void an_aseprite_files_layers_slices_and_an_embedded_texture_are_kept(void **state) {
    stage *s = *state;
    const char *hidden[] = {"shadow"};
    s2d_atlas *atlas = s2d_atlas_load(s->assets, TEST_SOURCE_DIR "/../../examples/editors/slime.aseprite",
                                      &(s2d_atlas_desc){.hidden_layers = hidden, .hidden_layer_count = 1});
    s2d_frame *slice = s2d_atlas_get_slice(atlas, 0).frame;
    assert_ok(s2d_node_save(s2d_sprite_create(s->root, slice), "a.json"));
    assert_file_has("a.json", "'hidden-layers': ['shadow']");
    const s2d_rect rect = s2d_frame_get_desc(slice).rect;
    assert_rect(s2d_frame_get_desc(s2d_sprite_get_frame(s2d_node_load(s->root, "a.json"))).rect, rect.x, rect.y, rect.w,
                rect.h, 0);

    const s2d_node emitter = s2d_emitter_load(s->root, TEST_SOURCE_DIR "/../fuzz/seeds/particles/formats/tiff.plist");
    assert_ok(s2d_node_set_property(emitter, "emitter.rate", s2d_variant_from_number(7)) &&
              s2d_node_save(emitter, "a.json"));
    assert_file_has("a.json", "tiff.plist',\n    'emitter': {'rate': 7}\n");
    const s2d_emitter_desc desc = s2d_emitter_get_desc(s2d_node_load(s->root, "a.json"));
    assert_true(desc.rate == 7 && desc.frame);
}

int test_format(void) {
    const struct CMUnitTest tests[] = {
        disk_test(a_file_of_version_1_looks_as_it_did),
        disk_test(every_kind_of_version_1_has_the_values_that_it_had),
        disk_test(the_manuals_schema_is_the_librarys),
        disk_test(numbers_are_short_and_come_back_exactly),
        disk_test(paths_are_from_the_files_own_folder),
        disk_test(a_file_is_read_as_editors_save_it),
        disk_test(assets_are_shared_as_they_were),
        disk_test(an_aseprite_files_layers_slices_and_an_embedded_texture_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

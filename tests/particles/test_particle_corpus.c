/* Real files, against their index and the textures that another decoder got from them. */
#include "flock.h"
#include "support/folder.h"
#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_NAME, MODE, MAX_PARTICLES, DURATION, LIFESPAN, SOURCE, DESTINATION, TEXTURE_NAME, TEXTURE_KIND, COLUMNS };
enum { LONGEST_PATH = 1024, SKIPPED = 77 };

static void corpus_path(char path[LONGEST_PATH], const char *name, size_t length, const char *ending) {
    (void)snprintf(path, LONGEST_PATH, "%s/particles/%.*s%s", getenv("SCENE2D_CORPUS"), (int)length, name, ending);
}

static s2d_image *draw_alone(s2d_scene *scene, s2d_node node) {
    s2d_node_set_visible(node, true);
    s2d_node_set_position(node, 400, 300);
    s2d_image *image = picture_draw(scene, 800, 600, BLACK);
    s2d_node_set_visible(node, false);
    return image;
}

static void check_texture(s2d_scene *scene, s2d_frame *frame, const char *file) {
    char path[LONGEST_PATH];
    corpus_path(path, file, (size_t)(strrchr(file, '.') - file), ".texture.ref.png");
    s2d_image *expected = draw_alone(scene, s2d_sprite_load(s2d_scene_root(scene), path));
    s2d_image *actual = draw_alone(scene, s2d_sprite_create(s2d_scene_root(scene), frame));
    assert_true(picture_count_color(expected, BLACK, 0) < 800 * 600 - 50);
    assert_same_picture(actual, expected, 1);
    s2d_image_destroy(expected);
    s2d_image_destroy(actual);
}

static void check_file(char *const row[COLUMNS]) {
    char path[LONGEST_PATH];
    caught_log log = {0};
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.logger = caught_log_hook(&log)});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){assets, 800, 600});
    corpus_path(path, row[FILE_NAME], strlen(row[FILE_NAME]), "");
    print_message("%s\n", row[FILE_NAME]);
    const s2d_node emitter = s2d_emitter_load(s2d_scene_root(scene), path);
    assert_ok(emitter.scene);
    assert_string_equal(log.text, "");
    const s2d_emitter_desc desc = s2d_emitter_get_desc(emitter);
    assert_string_equal(desc.mode == S2D_EMITTER_RADIUS ? "radius" : "gravity", row[MODE]);
    assert_int_equal(desc.max_particles, strtol(row[MAX_PARTICLES], NULL, 10));
    assert_near(desc.lifespan.value, strtod(row[LIFESPAN], NULL), 1e-4);
    assert_int_equal(desc.blend, strcmp(row[DESTINATION], "1") == 0 ? S2D_BLEND_ADDITIVE : S2D_BLEND_NORMAL);

    s2d_node_set_position(emitter, 400, 300);
    run_scene(scene, 12, 30);
    assert_in_range(s2d_emitter_count_particles(emitter), desc.max_particles * 0.85, desc.max_particles);
    s2d_image *image = draw_alone(scene, emitter);
    assert_true(picture_count_color(image, BLACK, 8) < 800 * 600 - 1000);
    s2d_image_destroy(image);
    if (strcmp(row[TEXTURE_KIND], "file") != 0) {
        check_texture(scene, desc.frame, row[FILE_NAME]);
    }
    s2d_scene_destroy(scene);
    s2d_assets_destroy(assets);
}

static void every_file_plays(void **state) {
    (void)state;
    char path[LONGEST_PATH];
    corpus_path(path, "", 0, "PARTICLES.tsv");
    char *index = folder_read(path, NULL);
    int files = 0;
    strtok(index, "\n");
    for (char *line = strtok(NULL, "\n"); line; line = strtok(NULL, "\n"), files++) {
        char *row[COLUMNS];
        for (int column = 0; column < COLUMNS; column++) {
            row[column] = line;
            line += strcspn(line, "\t");
            assert_int_equal(*line, '\t');
            *line++ = '\0';
        }
        check_file(row);
    }
    assert_true(files > 0);
    free(index);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_file_plays)};
    const char *corpus = getenv("SCENE2D_CORPUS");
    return corpus && *corpus ? cmocka_run_group_tests(tests, picture_setup, picture_teardown) : SKIPPED;
}

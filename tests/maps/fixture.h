/* A scene whose files, log and memory a test can see. */
#ifndef TESTS_MAPS_FIXTURE_H
#define TESTS_MAPS_FIXTURE_H

#include "support/hooks.h"
#include "support/picture.h"

#include <string.h>

typedef struct fixture {
    counted_heap heap;
    caught_log log;
    memory_files files;
    uint8_t *contents[32]; /* of each of those */
    s2d_assets *assets;    /* its filter is nearest */
    s2d_scene *scene;
    s2d_node root;
} fixture;

/* The state is a fixture. It starts with "sheet.tga": 2 x 2 tiles of 16 pixels, in red, green, blue and yellow. The
 * teardown fails if memory is left. */
int fixture_setup(void **state);
int fixture_teardown(void **state);
#define fixture_test(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

/* These copy the contents. In text, each ' becomes ", so that JSON needs no escapes. */
void add_bytes(fixture *f, const char *path, const void *bytes, size_t size);
void add_text(fixture *f, const char *path, const char *text);
void add_image(fixture *f, const char *path, int width, int height, texel_fn paint);
s2d_color texel_white(int x, int y);

/* The tiles of "sheet.tga". */
s2d_tileset *load_sheet(fixture *f);
/* Loads text as the file "map", which must succeed. */
s2d_node load_map(fixture *f, const char *text);

#define SHEET_TMX "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.tga'/></tileset>"
#define SHEET_JSON "{'firstgid':1,'tilewidth':16,'tileheight':16,'image':'sheet.tga'}"
/* Maps of 2 x 2 cells of 16 pixels. */
#define MAP_TMX(fields, content) "<map width='2' height='2' tilewidth='16' tileheight='16' " fields ">" content "</map>"
#define MAP_JSON(fields) "{'type':'map','width':2,'height':2,'tilewidth':16,'tileheight':16," fields "}"
#define LAYER_TMX(fields, csv) "<layer " fields "><data encoding='csv'>" csv "</data></layer>"

#define assert_rect(actual, left, bottom, width, height)                                                               \
    do {                                                                                                               \
        const s2d_rect rect_ = (actual);                                                                               \
        assert_point(((s2d_vec2){rect_.x, rect_.y}), left, bottom, 1e-3);                                              \
        assert_point(((s2d_vec2){rect_.w, rect_.h}), width, height, 1e-3);                                             \
    } while (0)
#define assert_warned(f, part) assert_non_null(strstr((f)->log.text, part))

#endif

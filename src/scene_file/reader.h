/* From a scene file's JSON to values and assets. Every error names the file and the place. */
#ifndef S2D_SCENE_FILE_READER_H
#define S2D_SCENE_FILE_READER_H

#include "base/nearest_name.h"
#include "scene_file/definitions.h"
#include "scene_file/node_paths.h"
#include "scene_file/values.h"

/* The assets that a file has made, each with a reference. Start with the arena's allocator. */
typedef struct s2d_asset_set {
    s2d_string_map by_key; /* their names, and hashes of their definitions */
    S2D_ARRAY(s2d_variant) held;
    s2d_arena arena;
} s2d_asset_set;

void s2d_free_asset_set(s2d_asset_set *set);

typedef struct s2d_value_reader {
    s2d_scene_file file;
    s2d_filter filter; /* the file's own default */
    s2d_asset_set *made;
    const s2d_asset_set *earlier; /* or NULL. What the file still defines alike is taken from there */
    size_t value_bytes;           /* of the texts and lists of properties */

    s2d_node_paths paths; /* what references lead into. They are refused while there is no `top` */
    s2d_camera_array cameras;
    size_t camera_count; /* in the file. References to those that were not made are null */
    s2d_node parent;     /* for a node that a definition makes */
} s2d_value_reader;

/* Puts the element's place before the last error, in place of a function's name. */
S2D_COLD bool s2d_fail_at(const s2d_element *element);
/* Fails unless the element is of that type. */
bool s2d_expect(const s2d_element *element, s2d_element_type type);
S2D_COLD bool s2d_fail_unknown_key(const s2d_element *member, const s2d_nearest_name *nearest);

/* What the value points to is in the file's arena. A record starts as a copy of `base`, unless that is NULL. */
bool s2d_read_value(s2d_value_reader *reader, const s2d_property_desc *desc, const s2d_element *element,
                    const void *base, s2d_variant *value);
/* Makes a node under the reader's `parent`. */
s2d_node s2d_read_defined_node(s2d_value_reader *reader, const s2d_definition *definition, const s2d_element *element);
/* The tables of assets, and the normal maps. */
bool s2d_read_assets(s2d_value_reader *reader, const s2d_element *root);

#endif

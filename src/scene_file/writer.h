/* From values and assets to a scene file's JSON. */
#ifndef S2D_SCENE_FILE_WRITER_H
#define S2D_SCENE_FILE_WRITER_H

#include "formats/json_writer.h"
#include "scene_file/definitions.h"
#include "scene_file/node_paths.h"
#include "scene_file/values.h"

typedef struct s2d_value_writer {
    s2d_scene_file file;
    s2d_json_writer json;
    s2d_node_paths paths;     /* references lead into its subtree */
    s2d_camera_array cameras; /* and to these */

    s2d_string_map references; /* from an asset's address to its path or "@name" */
    s2d_string_map names;      /* that are taken, each with how many have wanted it */
    S2D_ARRAY(s2d_variant) used;
    s2d_json *tables[S2D_VARIANT_TEXTURE + S2D_MOST_ASSET_TYPES];
} s2d_value_writer;

void s2d_free_value_writer(s2d_value_writer *writer);

/* These are NULL on failure. */
s2d_json *s2d_write_text(s2d_value_writer *writer, const char *text);
s2d_json *s2d_write_value(s2d_value_writer *writer, const s2d_property_desc *desc, s2d_variant value);
/* Options that a node's definition has described. */
s2d_json *s2d_write_options(s2d_value_writer *writer, const s2d_definition *definition, const s2d_options *options);
/* Has a texture's normal map written, though nothing in the file names the texture. */
bool s2d_note_texture(s2d_value_writer *writer, s2d_texture *texture);
/* Last, once every value is written: adds the tables of assets, and the normal maps. */
bool s2d_write_assets(s2d_value_writer *writer, s2d_json *root);

#endif

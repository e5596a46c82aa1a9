/* What the parts of the Tiled reader share. TMX and JSON have the same fields, so one function reads both. */
#ifndef S2D_FORMATS_TILED_READER_H
#define S2D_FORMATS_TILED_READER_H

#include "base/string_map.h"
#include "formats/document/document.h"
#include "formats/tiled/tiled.h"

enum {
    S2D_TILED_MOST_LAYERS = 65536,
    S2D_TILED_MOST_TILESETS = 4096,
    S2D_TILED_MOST_PROPERTIES = 1 << 22,
    S2D_TILED_MOST_PROPERTIES_IN_LIST = 65536
};

typedef struct s2d_tiled_reader {
    const s2d_tiled_source *source;
    const s2d_hooks *hooks;
    s2d_tiled_map *map;
    s2d_string_map tilesets;  /* by path */
    s2d_string_map templates; /* by the name that the map, or the tileset being read, has for them */
    s2d_string_map classes;   /* by name: an s2d_property whose members are the defaults */
    uint64_t cells;
    size_t properties;
    bool in_tileset; /* where objects are collision shapes, and show no tile */
} s2d_tiled_reader;

static inline bool s2d_is_xml(const s2d_element *element) {
    return element->type == S2D_ELEMENT_TAG;
}

/* ---- fields.c. As in document.h, an absent field leaves the value alone. ---- */

/* A document whose root is of that kind: "map", "tileset", "template", or NULL for any. */
s2d_document *s2d_tiled_open(const s2d_tiled_reader *reader, const char *path, const char *kind);
/* The path of the file that a field names, in the map's arena. */
const char *s2d_tiled_find_file(s2d_tiled_reader *reader, const s2d_element *field);

/* The first child tag called `tag`, or the first item of the array `member`, which must all be objects. */
bool s2d_tiled_first(const s2d_element *parent, const char *tag, const char *member, const s2d_element **first);
const s2d_element *s2d_tiled_next(const s2d_element *item);
size_t s2d_tiled_count(const s2d_element *first);

/* These name `element` if memory runs out. */
void *s2d_tiled_allocate(s2d_arena *arena, const s2d_element *element, size_t count, size_t size);
bool s2d_tiled_copy(s2d_arena *arena, const s2d_element *element, const char *text, const char **copy);
bool s2d_tiled_out_of_memory(const s2d_element *element);
bool s2d_tiled_copy_place(s2d_tiled_reader *reader, const s2d_element *element, const char **place);

/* Text that is kept. */
bool s2d_tiled_string(s2d_tiled_reader *reader, const s2d_element *element, const char *name, const char **value);
bool s2d_tiled_unsigned(const s2d_element *element, const char *name, uint32_t highest, uint32_t *value);
bool s2d_tiled_pair(const s2d_element *element, const char *x_name, const char *y_name, s2d_vec2 *value);
/* The index of the field's text in `choices`, such as "left|right". Other text fails. */
bool s2d_tiled_choice(const s2d_element *element, const char *name, const char *choices, int *index);
/* #AARRGGBB, #RRGGBB or #RGB. */
bool s2d_tiled_parse_color(const char *text, bool needs_hash, s2d_color *color);
/* Tiled ignores a colour that it cannot read, so that is a warning. */
bool s2d_tiled_color(const s2d_tiled_reader *reader, const s2d_element *element, const char *name, s2d_color *color);
/* The image of a tileset, a tile or a layer. */
bool s2d_tiled_read_image(s2d_tiled_reader *reader, const s2d_element *owner, s2d_tiled_image *image);

/* ---- properties.c and classes.c ---- */

/* `list` is the <properties> tag, or an array or object of them. It may be NULL. */
bool s2d_tiled_read_properties(s2d_tiled_reader *reader, const s2d_element *list, const s2d_property **properties);
/* Adds to `properties` those of `base` that it lacks. Neither list is changed. */
bool s2d_tiled_inherit(s2d_tiled_reader *reader, const s2d_element *element, const s2d_property **properties,
                       const s2d_property *base);
/* Reads a name, a class and properties over those in `tag`. `class_alias` is another field for the class, or NULL. */
bool s2d_tiled_read_tag(s2d_tiled_reader *reader, const s2d_element *element, const char *class_alias,
                        s2d_tiled_tag *tag);
bool s2d_tiled_add_class_defaults(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_tag *tag);
const s2d_property *s2d_tiled_class_members(const s2d_tiled_reader *reader, const char *class_name);
bool s2d_tiled_read_project(s2d_tiled_reader *reader, const char *path);

/* ---- The rest, each in the file of its name ---- */

/* A map's entry for a tileset, embedded or not. */
bool s2d_tiled_read_tileset(s2d_tiled_reader *reader, const s2d_element *entry);
/* The tileset that a template's entry names, which is read only if the map does not have it. */
const s2d_tiled_tileset *s2d_tiled_share_tileset(s2d_tiled_reader *reader, const s2d_element *entry);
const s2d_tiled_tile *s2d_tiled_find_tile(const s2d_tiled_tileset *tileset, uint32_t id);

s2d_tiled_object s2d_tiled_blank_object(void);
/* Reads all but its gid and template over what is in `object`. */
bool s2d_tiled_read_shape(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_object *object);
/* Reads the list of objects in a layer, or in a tile's object group, which may be NULL. */
bool s2d_tiled_read_object_list(s2d_tiled_reader *reader, const s2d_element *group, s2d_tiled_object **link);
bool s2d_tiled_read_objects(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_layer *layer);
/* Lists a layer's blocks. They are decoded together, once the whole map is known to be within its limit. */
bool s2d_tiled_read_cells(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_layer *layer);
bool s2d_tiled_decode_cells(const s2d_tiled_reader *reader);
bool s2d_tiled_read_layers(s2d_tiled_reader *reader, const s2d_element *root);

#endif

/* The objects of a layer or a tile, with what they inherit from templates, tiles and classes. */
#include "formats/tiled/reader.h"

static void set_tile(s2d_tiled_object *object, const s2d_tiled_tileset *tileset, uint32_t first_gid, s2d_tile gid) {
    object->shape = S2D_OBJECT_TILE;
    object->tileset = tileset;
    object->tile = gid - first_gid;
}

static bool read_template_tile(s2d_tiled_reader *reader, const s2d_element *root, const s2d_element *element,
                               s2d_tiled_object *object) {
    const s2d_element *entry = s2d_element_child(root, "tileset");
    uint32_t gid = 0, first_gid = 1;
    if (!s2d_tiled_unsigned(element, "gid", UINT32_MAX, &gid) ||
        !s2d_tiled_unsigned(entry, "firstgid", S2D_TILE_ID(UINT32_MAX), &first_gid)) {
        return false;
    }
    if (S2D_TILE_ID(gid) == 0) {
        return true;
    }
    if (reader->in_tileset) { /* the template's tileset could be the one being read */
        set_tile(object, NULL, 0, 0);
        return true;
    }
    if (!entry || S2D_TILE_ID(gid) < first_gid) {
        return s2d_element_fail(element, "the template has no tileset for gid %u", S2D_TILE_ID(gid));
    }
    set_tile(object, s2d_tiled_share_tileset(reader, entry), first_gid, gid);
    return object->tileset != NULL;
}

static s2d_tiled_object *read_template(s2d_tiled_reader *reader, const s2d_element *root) {
    const s2d_element *element = s2d_element_child(root, "object");
    if (!element || (!s2d_is_xml(element) && element->type != S2D_ELEMENT_OBJECT)) {
        s2d_element_fail(root, "the template has no object");
        return NULL;
    }
    if (s2d_element_field(element, "template")) {
        s2d_element_fail(element, "a template cannot use a template: that could form a loop");
        return NULL;
    }
    s2d_tiled_object *object = s2d_tiled_allocate(&reader->map->arena, root, 1, sizeof *object);
    if (!object) {
        return NULL;
    }
    *object = s2d_tiled_blank_object();
    const bool read =
        s2d_tiled_read_shape(reader, element, object) && read_template_tile(reader, root, element, object);
    object->id = 0;
    object->position = (s2d_vec2){0, 0};
    return read ? object : NULL;
}

static s2d_tiled_object *load_template(s2d_tiled_reader *reader, const s2d_element *field) {
    const char *path = s2d_tiled_find_file(reader, field), *name = NULL;
    s2d_document *document = path ? s2d_tiled_open(reader, path, "template") : NULL;
    s2d_tiled_object *model = document ? read_template(reader, &document->root) : NULL;
    s2d_document_free(document);
    const bool cached = model && s2d_tiled_copy(&reader->map->arena, field, field->text, &name) &&
                        (s2d_string_map_put(&reader->hooks->allocator, &reader->templates, name, model) ||
                         s2d_tiled_out_of_memory(field));
    return cached ? model : NULL;
}

static bool start_from_template(s2d_tiled_reader *reader, const s2d_element *field, s2d_tiled_object *object) {
    const s2d_tiled_object *model = s2d_string_map_get(&reader->templates, field->text);
    model = model ? model : load_template(reader, field);
    if (model) {
        *object = *model;
    }
    return model != NULL;
}

static bool read_gid(const s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_object *object) {
    uint32_t gid = 0;
    if (!s2d_tiled_unsigned(element, "gid", UINT32_MAX, &gid)) {
        return false;
    }
    const s2d_tiled_tileset *owner = NULL;
    for (const s2d_tiled_tileset *tileset = reader->map->tilesets; tileset; tileset = tileset->next) {
        owner = tileset->first_gid && tileset->first_gid <= S2D_TILE_ID(gid) ? tileset : owner;
    }
    if (S2D_TILE_ID(gid) != 0) {
        set_tile(object, reader->in_tileset ? NULL : owner, owner ? owner->first_gid : 0, gid);
    }
    return true;
}

static bool read_object(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_object *object) {
    const s2d_element *template_field = s2d_element_field(element, "template");
    *object = s2d_tiled_blank_object();
    if ((template_field && !start_from_template(reader, template_field, object)) ||
        !s2d_tiled_read_shape(reader, element, object) || !read_gid(reader, element, object)) {
        return false;
    }
    const s2d_tiled_tile *tile =
        object->tileset ? s2d_tiled_find_tile(object->tileset, S2D_TILE_ID(object->tile)) : NULL;
    if (tile && !object->tag.class_name[0]) {
        object->tag.class_name = tile->tag.class_name;
    }
    return s2d_tiled_inherit(reader, element, &object->tag.properties, tile ? tile->own_properties : NULL) &&
           s2d_tiled_add_class_defaults(reader, element, &object->tag);
}

bool s2d_tiled_read_object_list(s2d_tiled_reader *reader, const s2d_element *group, s2d_tiled_object **link) {
    const s2d_element *item = NULL;
    if (!s2d_tiled_first(group, "object", "objects", &item)) {
        return false;
    }
    for (; item; item = s2d_tiled_next(item), link = &(*link)->next) {
        *link = s2d_tiled_allocate(&reader->map->arena, item, 1, sizeof **link);
        if (!*link || !read_object(reader, item, *link)) {
            return false;
        }
    }
    return true;
}

bool s2d_tiled_read_objects(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_layer *layer) {
    int by_index = 0;
    const bool read = s2d_tiled_choice(element, "draworder", "topdown|index", &by_index);
    layer->top_down = !by_index;
    return read && s2d_tiled_read_object_list(reader, element, &layer->objects);
}

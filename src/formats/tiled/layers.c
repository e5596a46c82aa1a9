#include "formats/tiled/reader.h"

#include <string.h>

enum { NOT_A_LAYER = -1 };

/* The index of `text` in `names`, or -1. */
static int index_of(const char *text, const char *const *names, int count) {
    while (--count >= 0 && strcmp(text, names[count]) != 0) {
    }
    return count;
}

static const char *type_name_of(const s2d_element *element) {
    const s2d_element *type = s2d_element_field(element, "type");
    return s2d_is_xml(element) ? element->name : type ? type->text : "";
}

static int type_of(const s2d_element *element) {
    const char *const names[] = {s2d_is_xml(element) ? "layer" : "tilelayer", "objectgroup", "imagelayer", "group"};
    return index_of(type_name_of(element), names, S2D_COUNT_OF(names));
}

/* The first layer from `element` on. In XML, other things stand among them. */
static const s2d_element *skip_to_layer(const s2d_tiled_reader *reader, const s2d_element *element) {
    static const char *const others[] = {"properties", "tileset", "editorsettings"};
    for (; element && type_of(element) == NOT_A_LAYER; element = element->next) {
        if (!s2d_is_xml(element) || index_of(element->name, others, S2D_COUNT_OF(others)) < 0) {
            s2d_element_warn(reader->hooks, element, "\"%.40s\" is not a known kind of layer, and is left out",
                             type_name_of(element));
        }
    }
    return element;
}

static bool find_first_layer(const s2d_tiled_reader *reader, const s2d_element *group, const s2d_element **first) {
    *first = group->first;
    if (!s2d_is_xml(group) && !s2d_tiled_first(group, "", "layers", first)) {
        return false;
    }
    *first = skip_to_layer(reader, *first);
    return true;
}

static bool read_blend(const s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_layer *layer) {
    /* As in s2d_blend. */
    static const char *const modes[] = {"normal",     "add",        "multiply",    "screen",     "overlay",
                                        "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
                                        "soft-light", "difference", "exclusion"};
    const char *name = "normal";
    if (!s2d_field_text(element, "mode", &name)) {
        return false;
    }
    const int mode = index_of(name, modes, S2D_COUNT_OF(modes));
    if (mode < 0) {
        s2d_element_warn(reader->hooks, element, "\"%.40s\" is not a known blend mode, and is ignored", name);
    }
    layer->blend = mode > 0 ? (s2d_blend)mode : layer->group ? layer->group->blend : S2D_BLEND_NORMAL;
    return true;
}

static bool read_common_fields(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_layer *layer) {
    /* Before Tiled 0.15, an image layer's offset was its x and y. */
    const bool read = s2d_tiled_copy_place(reader, element, &layer->place) &&
                      s2d_tiled_read_tag(reader, element, NULL, &layer->tag) &&
                      s2d_tiled_add_class_defaults(reader, element, &layer->tag) &&
                      s2d_tiled_unsigned(element, "id", UINT32_MAX, &layer->id) &&
                      (layer->type != S2D_MAP_LAYER_IMAGE || s2d_tiled_pair(element, "x", "y", &layer->offset)) &&
                      s2d_tiled_pair(element, "offsetx", "offsety", &layer->offset) &&
                      s2d_tiled_pair(element, "parallaxx", "parallaxy", &layer->parallax) &&
                      s2d_tiled_color(reader, element, "tintcolor", &layer->tint) &&
                      s2d_field_float(element, "opacity", &layer->opacity) &&
                      s2d_field_bool(element, "visible", &layer->visible) && read_blend(reader, element, layer);
    const s2d_vec2 outer = layer->group ? layer->group->total_offset : (s2d_vec2){0, 0};
    layer->total_offset = (s2d_vec2){outer.x + layer->offset.x, outer.y + layer->offset.y};
    return read;
}

static bool read_contents(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_layer *layer) {
    switch (layer->type) {
    case S2D_MAP_LAYER_TILES:
        return s2d_tiled_read_cells(reader, element, layer);
    case S2D_MAP_LAYER_OBJECTS:
        return s2d_tiled_read_objects(reader, element, layer);
    case S2D_MAP_LAYER_IMAGE:
        return s2d_tiled_read_image(reader, element, &layer->image) &&
               s2d_field_bool(element, "repeatx", &layer->repeat_x) &&
               s2d_field_bool(element, "repeaty", &layer->repeat_y);
    default:
        return true;
    }
}

static s2d_tiled_layer *read_layer(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_layer *group) {
    s2d_tiled_layer *layer = s2d_tiled_allocate(&reader->map->arena, element, 1, sizeof *layer);
    if (!layer) {
        return NULL;
    }
    *layer = (s2d_tiled_layer){.group = group,
                               .type = (s2d_map_layer_type)type_of(element),
                               .parallax = {1, 1},
                               .tint = {255, 255, 255, 255},
                               .opacity = 1,
                               .visible = true};
    return read_common_fields(reader, element, layer) && read_contents(reader, element, layer) ? layer : NULL;
}

bool s2d_tiled_read_layers(s2d_tiled_reader *reader, const s2d_element *root) {
    s2d_tiled_layer **link = &reader->map->layers, *group = NULL;
    const s2d_element *element = NULL;
    if (!find_first_layer(reader, root, &element)) {
        return false;
    }
    for (size_t count = 1; element; count++) {
        if (count > S2D_TILED_MOST_LAYERS) {
            return s2d_element_fail(element, "the map has more than %d layers, which is the limit",
                                    S2D_TILED_MOST_LAYERS);
        }
        s2d_tiled_layer *layer = *link = read_layer(reader, element, group);
        const s2d_element *next = NULL;
        if (!layer || (layer->type == S2D_MAP_LAYER_GROUP && !find_first_layer(reader, element, &next))) {
            return false;
        }
        link = &layer->next;
        group = next ? layer : group;
        next = next ? next : skip_to_layer(reader, element->next);
        for (; !next && group; group = group->group) {
            element = s2d_is_xml(element) ? element->parent : element->parent->parent;
            next = skip_to_layer(reader, element->next);
        }
        element = next;
    }
    return true;
}

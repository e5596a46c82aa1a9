/* Fields as properties, and the kinds of value that recur in LDtk's JSON. */
#include "formats/ldtk/ldtk.h"

#include "base/path.h"
#include "formats/number.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool s2d_ldtk_first(const s2d_element *owner, const char *name, const s2d_element **first) {
    const s2d_element *list = s2d_element_field(owner, name);
    *first = NULL;
    if (list && list->type != S2D_ELEMENT_ARRAY) {
        return s2d_element_fail(list, "expected an array of objects");
    }
    for (const s2d_element *item = list ? list->first : NULL; item; item = item->next) {
        if (item->type != S2D_ELEMENT_OBJECT) {
            return s2d_element_fail(item, "expected an object");
        }
    }
    *first = list ? list->first : NULL;
    return true;
}

bool s2d_ldtk_color(const s2d_element *field, s2d_color *color) {
    if (!field) {
        return true;
    }
    if (field->text[0] != '#' || strlen(field->text) != 7 || strspn(field->text + 1, "0123456789abcdefABCDEF") != 6) {
        return s2d_element_fail(field, "expected a colour such as \"#40A0FF\"");
    }
    const unsigned long rgb = strtoul(field->text + 1, NULL, 16);
    *color = (s2d_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return true;
}

bool s2d_ldtk_keep_text(s2d_arena *arena, const s2d_element *field, const char **text) {
    *text = "";
    if (!s2d_element_text(field, text)) {
        return false;
    }
    *text = (*text)[0] ? s2d_arena_copy_text(arena, *text, strlen(*text)) : "";
    return *text || s2d_fail_within(s2d_element_document(field)->path);
}

s2d_property *s2d_ldtk_add_property(s2d_ldtk_level *level, const s2d_property ***link, const char *name,
                                    s2d_property_type type) {
    s2d_property *property = s2d_arena_allocate(level->kept, 1, sizeof *property);
    if (!property) {
        s2d_fail_within(level->project->path);
        return NULL;
    }
    *property = (s2d_property){.name = name, .type = type, .custom_type = "", .text = ""};
    **link = property;
    *link = &property->next;
    return property;
}

/* ---- Values ---- */

typedef enum field_type {
    INT,
    FLOAT,
    BOOL,
    STRING,
    MULTILINES,
    COLOR,
    FILE_PATH,
    ENTITY_REF,
    POINT,
    TILE,
    ENUM,
    UNKNOWN
} field_type;

static const struct {
    const char *name;
    s2d_property_type type;
} field_types[] = {{"Int", S2D_PROPERTY_INT},
                   {"Float", S2D_PROPERTY_FLOAT},
                   {"Bool", S2D_PROPERTY_BOOL},
                   {"String", S2D_PROPERTY_STRING},
                   {"Multilines", S2D_PROPERTY_STRING},
                   {"Color", S2D_PROPERTY_COLOR},
                   {"FilePath", S2D_PROPERTY_FILE},
                   {"EntityRef", S2D_PROPERTY_OBJECT},
                   {"Point", S2D_PROPERTY_CLASS},
                   {"Tile", S2D_PROPERTY_CLASS},
                   {"", S2D_PROPERTY_STRING}};

typedef struct field_reader {
    s2d_ldtk_level *level;
    const s2d_ldtk_layer *layer;
    field_type type;
    const char *custom_type;
} field_reader;

static bool add_number(const field_reader *in, const s2d_property ***link, const char *name, s2d_property_type type,
                       double number) {
    s2d_property *property = s2d_ldtk_add_property(in->level, link, name, type);
    if (property) {
        property->number = number;
    }
    return property != NULL;
}

static bool add_text(s2d_ldtk_level *level, const s2d_property ***link, const char *name, const s2d_element *field) {
    s2d_property *property = s2d_ldtk_add_property(level, link, name, S2D_PROPERTY_STRING);
    return property && s2d_ldtk_keep_text(level->kept, field, &property->text);
}

/* Every path is relative to the project, even in a level's own file. */
static bool keep_path(const s2d_ldtk_level *level, const char *name, const char **path) {
    char *whole = name[0] ? s2d_path_beside(&level->hooks->allocator, level->project->path, name) : NULL;
    *path = whole ? s2d_arena_copy_text(level->kept, whole, strlen(whole)) : name[0] ? NULL : "";
    s2d_free(&level->hooks->allocator, whole);
    return *path || s2d_fail_within(level->project->path);
}

static bool read_integers(const field_reader *in, const s2d_property ***link, const s2d_element *value,
                          const char *const *names, int *numbers) {
    for (; *names; names++, numbers++) {
        if (!s2d_field_require(value, *names) || !s2d_field_int(value, *names, INT_MIN, INT_MAX, numbers) ||
            !add_number(in, link, *names, S2D_PROPERTY_INT, *numbers)) {
            return false;
        }
    }
    return true;
}

static bool read_point(const field_reader *in, const s2d_element *value, const s2d_property **link) {
    static const char *const names[] = {"cx", "cy", NULL};
    const s2d_ldtk_layer *layer = in->layer;
    int cell[2];
    return read_integers(in, &link, value, names, cell) &&
           (!layer ||
            (add_number(in, &link, "x", S2D_PROPERTY_FLOAT, layer->offset.x + (cell[0] + 0.5) * layer->cell_size) &&
             add_number(in, &link, "y", S2D_PROPERTY_FLOAT,
                        in->level->size.y - layer->offset.y - (cell[1] + 0.5) * layer->cell_size)));
}

static bool read_tile(const field_reader *in, const s2d_element *value, const s2d_property **link) {
    static const char *const names[] = {"x", "y", "w", "h", NULL};
    int rect[4];
    s2d_ldtk_tileset *tileset = NULL;
    const bool read = s2d_ldtk_find_tileset(in->level, s2d_element_field(value, "tilesetUid"), &tileset) &&
                      read_integers(in, &link, value, names, rect);
    s2d_property *image = read ? s2d_ldtk_add_property(in->level, &link, "image", S2D_PROPERTY_FILE) : NULL;
    return image && keep_path(in->level, tileset ? tileset->image : "", &image->text);
}

static bool read_reference(const field_reader *in, const s2d_element *value, s2d_property *property) {
    const s2d_property **link = &property->members;
    if (!s2d_field_require(value, "entityIid") ||
        !s2d_ldtk_keep_text(in->level->kept, s2d_element_field(value, "entityIid"), &property->text)) {
        return false;
    }
    const s2d_ldtk_entity *entity = s2d_string_map_get(&in->level->entities, property->text);
    property->number = entity ? entity->id : 0;
    return add_text(in->level, &link, "level", s2d_element_field(value, "levelIid")) &&
           add_text(in->level, &link, "world", s2d_element_field(value, "worldIid"));
}

static bool read_value(const field_reader *in, const s2d_element *value, s2d_property *property) {
    const char *name = "";
    bool truth = false;
    switch (in->type) {
    case INT:
    case FLOAT:
        return s2d_element_number(value, &property->number);
    case BOOL:
        return s2d_element_bool(value, &truth) && (property->number = truth, true);
    case COLOR:
        return s2d_ldtk_color(value, &property->color);
    case FILE_PATH:
        return s2d_element_text(value, &name) && keep_path(in->level, name, &property->text);
    case ENTITY_REF:
        return read_reference(in, value, property);
    case POINT:
        return read_point(in, value, &property->members);
    case TILE:
        return read_tile(in, value, &property->members);
    default:
        return s2d_ldtk_keep_text(in->level->kept, value, &property->text);
    }
}

/* An item of a list that is null keeps its place, as a blank. */
static bool add_value(const field_reader *in, const s2d_property ***link, const char *name, const s2d_element *value) {
    s2d_property *property = s2d_ldtk_add_property(in->level, link, name, field_types[in->type].type);
    if (property) {
        property->custom_type = in->custom_type;
    }
    return property && (value->type == S2D_ELEMENT_NULL || read_value(in, value, property));
}

static bool add_list(const field_reader *in, const s2d_property ***link, const char *name, const s2d_element *array) {
    const bool has_numbers = array->type == S2D_ELEMENT_NUMBERS && (in->type == INT || in->type == FLOAT);
    if (array->type != S2D_ELEMENT_ARRAY && !has_numbers) {
        return s2d_element_fail(array, "expected an array of its field's type");
    }
    s2d_property *list = s2d_ldtk_add_property(in->level, link, name, S2D_PROPERTY_LIST);
    if (!list) {
        return false;
    }
    const s2d_property **items = &list->members;
    const char *numbers = array->numbers;
    bool added = true;
    for (size_t i = 0; added && has_numbers && i < array->count; i++) {
        double number = 0;
        added = s2d_scan_item(&numbers, &number) ? add_number(in, &items, "", field_types[in->type].type, number)
                                                 : s2d_element_fail(array, "number %zu is too large", i);
    }
    for (const s2d_element *item = array->first; added && item; item = item->next) {
        added = add_value(in, &items, "", item);
    }
    return added;
}

/* Of a type such as "Int" or "LocalEnum.Item", which is `length` long. */
static bool read_type(field_reader *in, const char *type, size_t length) {
    const char *dot = memchr(type, '.', length);
    in->type = dot ? ENUM : UNKNOWN;
    for (field_type i = INT; i < ENUM; i++) {
        in->type =
            strlen(field_types[i].name) == length && strncmp(field_types[i].name, type, length) == 0 ? i : in->type;
    }
    in->custom_type = dot ? s2d_arena_copy_text(in->level->kept, dot + 1, length - (size_t)(dot + 1 - type))
                      : in->type == POINT || in->type == TILE ? field_types[in->type].name
                                                              : "";
    return in->custom_type || s2d_fail_within(in->level->project->path);
}

/* A field that is null is left out, so that a game gets its own fallback. */
static bool add_field(field_reader *in, const s2d_property ***link, const s2d_element *field) {
    static const char array_of[] = "Array<";
    const s2d_element *value = s2d_element_field(field, "__value");
    const char *name = "", *type = "";
    if (!s2d_field_require(field, "__identifier") || !s2d_field_require(field, "__type") ||
        !s2d_field_text(field, "__type", &type)) {
        return false;
    }
    const bool is_array = strncmp(type, array_of, sizeof array_of - 1) == 0;
    const char *item_type = is_array ? type + sizeof array_of - 1 : type;
    if (!value || !read_type(in, item_type, strcspn(item_type, ">"))) {
        return !value;
    }
    if (in->type == UNKNOWN) {
        s2d_element_warn(in->level->hooks, field, "the field is left out, as its type \"%.60s\" is unknown", type);
        return true;
    }
    return s2d_ldtk_keep_text(in->level->kept, s2d_element_field(field, "__identifier"), &name) &&
           (is_array ? add_list : add_value)(in, link, name, value);
}

bool s2d_ldtk_read_fields(s2d_ldtk_level *level, const s2d_ldtk_layer *layer, const s2d_element *owner,
                          const s2d_property **properties) {
    field_reader in = {.level = level, .layer = layer};
    const s2d_element *field = NULL, *tags = s2d_element_field(owner, "__tags");
    bool read = s2d_ldtk_first(owner, "fieldInstances", &field);
    for (; read && field; field = field->next) {
        read = add_field(&in, &properties, field);
    }
    return read &&
           (!tags || !tags->first || add_list(&(field_reader){level, layer, STRING, ""}, &properties, "__tags", tags));
}

/* ---- Tiles ---- */

/* In front of the tile's others. A tile that the tileset has lost is skipped. */
static bool add_to_tile(s2d_ldtk_level *level, const s2d_ldtk_tileset *tileset, const s2d_property **properties,
                        double id, s2d_property model) {
    if (id < 0 || id >= tileset->columns * tileset->rows) {
        return true;
    }
    const s2d_property **link = &properties[(size_t)id];
    model.next = *link;
    s2d_property *property = s2d_ldtk_add_property(level, &link, model.name, model.type);
    if (property) {
        *property = model;
    }
    return property != NULL;
}

bool s2d_ldtk_read_tile_properties(s2d_ldtk_level *level, const s2d_ldtk_tileset *tileset,
                                   const s2d_property **properties) {
    const s2d_element *item = NULL;
    double id = -1;
    bool read = s2d_ldtk_first(tileset->element, "customData", &item);
    for (; read && item; item = item->next) {
        s2d_property data = {.name = "data", .type = S2D_PROPERTY_STRING, .custom_type = ""};
        read = s2d_field_require(item, "tileId") && s2d_element_number(s2d_element_field(item, "tileId"), &id) &&
               s2d_ldtk_keep_text(level->kept, s2d_element_field(item, "data"), &data.text) &&
               add_to_tile(level, tileset, properties, id, data);
    }
    read = read && s2d_ldtk_first(tileset->element, "enumTags", &item);
    for (; read && item; item = item->next) {
        const s2d_element *ids = s2d_element_field(item, "tileIds");
        s2d_property tag = {.type = S2D_PROPERTY_BOOL, .custom_type = "", .text = "", .number = 1};
        const char *numbers = ids && ids->type == S2D_ELEMENT_NUMBERS ? ids->numbers : NULL;
        read = s2d_ldtk_keep_text(level->kept, s2d_element_field(item, "enumValueId"), &tag.name);
        for (size_t i = 0; read && ids && i < ids->count; i++) {
            read = numbers && s2d_scan_item(&numbers, &id) ? add_to_tile(level, tileset, properties, id, tag)
                                                           : s2d_element_fail(ids, "expected an array of numbers");
        }
    }
    return read;
}

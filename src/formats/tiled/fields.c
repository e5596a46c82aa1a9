/* Files, lists and the kinds of field that recur in Tiled's formats. */
#include "formats/tiled/reader.h"

#include "formats/base64.h"
#include "formats/number.h"

#include <limits.h>
#include <string.h>

/* Old JSON files do not say what they are. */
static const char *kind_of(const s2d_element *root) {
    const s2d_element *type = s2d_element_field(root, "type");
    if (s2d_is_xml(root) || (type && type->text[0])) {
        return s2d_is_xml(root) ? root->name : type->text;
    }
    return s2d_element_field(root, "layers")      ? "map"
           : s2d_element_field(root, "object")    ? "template"
           : s2d_element_field(root, "tilewidth") ? "tileset"
                                                  : "";
}

static const s2d_document_limit limits[] = {
    {.what = "layers", .parent = "layers", .most = S2D_TILED_MOST_LAYERS},
    {.what = "layers", .name = "layer", .most = S2D_TILED_MOST_LAYERS},
    {.what = "layers", .name = "imagelayer", .most = S2D_TILED_MOST_LAYERS},
    {.what = "layers", .name = "group", .most = S2D_TILED_MOST_LAYERS},
    {.what = "layers", .parent = "map", .name = "objectgroup", .most = S2D_TILED_MOST_LAYERS},
    {.what = "tilesets", .parent = "tilesets", .most = S2D_TILED_MOST_TILESETS},
    {.what = "tilesets", .parent = "map", .name = "tileset", .most = S2D_TILED_MOST_TILESETS},
    {.what = "tiles", .parent = "tiles", .most = S2D_MAX_TILES},
    {.what = "tiles", .parent = "tileset", .name = "tile", .most = S2D_MAX_TILES},
    {.what = "properties", .parent = "properties", .most = S2D_TILED_MOST_PROPERTIES},
    {.what = "properties in a list",
     .parent = "properties",
     .most = S2D_TILED_MOST_PROPERTIES_IN_LIST,
     .in_each = true},
    {0}};

const s2d_document_format s2d_tiled_format = {.limits = limits, .most_tiles = S2D_MAX_MAP_CELLS};

s2d_document *s2d_tiled_open(const s2d_tiled_reader *reader, const char *path, const char *kind) {
    s2d_document *document = reader->source->open(reader->source, path);
    const char *found = document ? kind_of(&document->root) : "";
    if (document && kind && strcmp(found, kind) != 0) {
        s2d_fail(path, "not a Tiled %s%s%.40s%s", kind, found[0] ? ", but a \"" : "", found, found[0] ? "\"" : "");
        s2d_document_free(document);
        return NULL;
    }
    return document;
}

const char *s2d_tiled_find_file(s2d_tiled_reader *reader, const s2d_element *field) {
    const char *name = "", *copy = NULL;
    if (!s2d_element_text(field, &name)) {
        return NULL;
    }
    char *path = reader->source->find_file(reader->source, s2d_element_document(field)->path, name);
    if (path) {
        s2d_tiled_copy(&reader->map->arena, field, path, &copy);
    }
    s2d_free(&reader->hooks->allocator, path);
    return copy;
}

bool s2d_tiled_first(const s2d_element *parent, const char *tag, const char *member, const s2d_element **first) {
    if (parent && s2d_is_xml(parent)) {
        *first = s2d_element_child(parent, tag);
        return true;
    }
    const s2d_element *list = s2d_element_field(parent, member);
    *first = list ? list->first : NULL;
    if (list && list->type != S2D_ELEMENT_ARRAY && list->type != S2D_ELEMENT_OBJECT) {
        return s2d_element_fail(list, "expected an array of objects");
    }
    for (const s2d_element *item = *first; item; item = item->next) {
        if (item->type != S2D_ELEMENT_OBJECT) {
            return s2d_element_fail(item, "expected an object");
        }
    }
    return true;
}

const s2d_element *s2d_tiled_next(const s2d_element *item) {
    return s2d_is_xml(item) ? s2d_element_next_alike(item) : item->next;
}

size_t s2d_tiled_count(const s2d_element *first) {
    size_t count = 0;
    for (; first; first = s2d_tiled_next(first)) {
        count++;
    }
    return count;
}

bool s2d_tiled_out_of_memory(const s2d_element *element) {
    return s2d_fail_within(s2d_element_document(element)->path);
}

void *s2d_tiled_allocate(s2d_arena *arena, const s2d_element *element, size_t count, size_t size) {
    void *block = s2d_arena_allocate(arena, count, size);
    if (!block) {
        s2d_tiled_out_of_memory(element);
    }
    return block;
}

bool s2d_tiled_copy(s2d_arena *arena, const s2d_element *element, const char *text, const char **copy) {
    *copy = text[0] ? s2d_arena_copy_text(arena, text, strlen(text)) : "";
    return *copy || s2d_tiled_out_of_memory(element);
}

bool s2d_tiled_copy_place(s2d_tiled_reader *reader, const s2d_element *element, const char **place) {
    const s2d_error text = s2d_element_place(element);
    return s2d_tiled_copy(&reader->map->arena, element, text.message, place);
}

bool s2d_tiled_string(s2d_tiled_reader *reader, const s2d_element *element, const char *name, const char **value) {
    const char *text = "";
    return s2d_field_text(element, name, &text) &&
           (!text[0] || s2d_tiled_copy(reader->source->kept, element, text, value));
}

bool s2d_tiled_unsigned(const s2d_element *element, const char *name, uint32_t highest, uint32_t *value) {
    int64_t wide = *value;
    const bool read = s2d_element_integer(s2d_element_field(element, name), 0, highest, &wide);
    *value = (uint32_t)wide;
    return read;
}

bool s2d_tiled_pair(const s2d_element *element, const char *x_name, const char *y_name, s2d_vec2 *value) {
    return s2d_field_float(element, x_name, &value->x) && s2d_field_float(element, y_name, &value->y);
}

bool s2d_tiled_choice(const s2d_element *element, const char *name, const char *choices, int *index) {
    const char *text = "";
    if (!s2d_field_text(element, name, &text)) {
        return false;
    }
    const char *choice = choices;
    for (int i = 0; *choice && text[0]; i++) {
        const size_t length = strcspn(choice, "|");
        if (strncmp(choice, text, length) == 0 && text[length] == '\0') {
            *index = i;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return !text[0] || s2d_element_fail(s2d_element_field(element, name), "expected %s, not \"%.40s\"", choices, text);
}

bool s2d_tiled_parse_color(const char *text, bool needs_hash, s2d_color *color) {
    const char *digits = text + (text[0] == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if ((needs_hash && digits == text) || digits[count] || (count != 3 && count != 6 && count != 8)) {
        return false;
    }
    uint32_t argb = 0xFF;
    for (size_t i = 0; i < count; i++) {
        const uint32_t value = (uint32_t)(digits[i] <= '9' ? digits[i] - '0' : (digits[i] | 0x20) - 'a' + 10);
        argb = count == 3 ? argb << 8 | value * 17 : argb << 4 | value;
    }
    *color = (s2d_color){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, (uint8_t)(argb >> 24)};
    return true;
}

bool s2d_tiled_color(const s2d_tiled_reader *reader, const s2d_element *element, const char *name, s2d_color *color) {
    const char *text = "";
    if (!s2d_field_text(element, name, &text)) {
        return false;
    }
    if (text[0] && !s2d_tiled_parse_color(text, strncmp(name, "trans", 5) != 0, color)) {
        s2d_element_warn(reader->hooks, s2d_element_field(element, name),
                         "\"%.40s\" is not a colour such as #RRGGBB or #AARRGGBB, and is ignored", text);
    }
    return true;
}

static bool read_embedded(s2d_tiled_reader *reader, const s2d_element *element, const char *base64,
                          s2d_tiled_image *image) {
    const s2d_error place = s2d_element_place(element);
    uint8_t *bytes = s2d_decode_base64(&reader->hooks->allocator, place.message, base64, &image->size);
    uint8_t *copy = bytes ? s2d_tiled_allocate(&reader->map->arena, element, image->size, 1) : NULL;
    image->bytes = copy ? memcpy(copy, bytes, image->size) : NULL;
    s2d_free(&reader->hooks->allocator, bytes);
    return copy != NULL;
}

/* 0 unless it makes sense, since Tiled goes by the image itself. */
static int stated_length(const s2d_element *field) {
    double length = field && field->type == S2D_ELEMENT_NUMBER ? field->number : 0;
    s2d_parse_number(field ? field->text : "", &length);
    return length >= 1 && length <= INT_MAX ? (int)length : 0;
}

bool s2d_tiled_read_image(s2d_tiled_reader *reader, const s2d_element *owner, s2d_tiled_image *image) {
    const bool xml = s2d_is_xml(owner);
    const s2d_element *element = xml ? s2d_element_child(owner, "image") : owner;
    const s2d_element *data = xml ? s2d_element_child(element, "data") : NULL;
    const char *name = "";
    if (!s2d_field_text(element, xml ? "source" : "image", &name) ||
        !s2d_tiled_color(reader, element, xml ? "trans" : "transparentcolor", &image->color_key)) {
        return false;
    }
    if (!name[0]) {
        return !data || read_embedded(reader, data, data->text, image);
    }
    image->width = stated_length(s2d_element_field(element, xml ? "width" : "imagewidth"));
    image->height = stated_length(s2d_element_field(element, xml ? "height" : "imageheight"));
    const char *base64 = strncmp(name, "data:", 5) == 0 ? strstr(name, ";base64,") : NULL;
    if (base64) {
        return read_embedded(reader, element, base64 + strlen(";base64,"), image);
    }
    return s2d_tiled_copy(&reader->map->arena, owner, name, &image->name) &&
           s2d_tiled_copy(&reader->map->arena, owner, s2d_element_document(owner)->path, &image->file);
}

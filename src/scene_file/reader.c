#include "scene_file/reader.h"

#include "assets/texture.h"
#include "base/nearest_name.h"
#include "formats/number.h"
#include "reflection/assets.h"
#include "reflection/bindings.h"

#include <float.h>
#include <stdio.h>

/* Of records, lists and definitions within each other. */
enum { DEEPEST = 3 * S2D_DEEPEST_VARIANT };

bool s2d_fail_at(const s2d_element *element) {
    const char *cause = s2d_cause_of(s2d_last_error()), *path = s2d_element_document(element)->path;
    const size_t length = strlen(path);
    const bool names_file = strncmp(cause, path, length) == 0 && strncmp(cause + length, ": ", 2) == 0;
    return s2d_element_fail(element, "%s", cause + (names_file ? length + 2 : 0));
}

static bool fail_type(const s2d_element *element, const char *wanted) {
    static const char *const found[] = {"XML",  "text",      "a number", "true or false",
                                        "null", "an object", "an array", "an array of numbers"};
    return s2d_element_fail(element, "expected %s, not %s", wanted, found[element->type]);
}

bool s2d_expect(const s2d_element *element, s2d_element_type type) {
    static const char *const wanted[] = {
        [S2D_ELEMENT_STRING] = "text",           [S2D_ELEMENT_NUMBER] = "a number",
        [S2D_ELEMENT_BOOLEAN] = "true or false", [S2D_ELEMENT_OBJECT] = "an object",
        [S2D_ELEMENT_ARRAY] = "an array",        [S2D_ELEMENT_NUMBERS] = "an array of numbers"};
    return element->type == type || fail_type(element, wanted[type]);
}

bool s2d_fail_unknown_key(const s2d_element *member, const s2d_nearest_name *nearest) {
    return s2d_fail_unknown_name(s2d_element_place(member).message, "key", nearest);
}

/* ---- The assets that were made ---- */

typedef struct asset_key {
    char text[24];
} asset_key;

static asset_key key_of(s2d_variant_type type, uint64_t hash) {
    asset_key key;
    (void)snprintf(key.text, sizeof key.text, "%c%llx", 'A' + (int)type, (unsigned long long)hash);
    return key;
}

static uint64_t hash_of_name(const char *name) {
    return s2d_combine_keys('@', s2d_key_of_text(name));
}

static s2d_variant find_asset(const s2d_asset_set *set, s2d_variant_type type, uint64_t hash) {
    return (s2d_variant){type, .asset = set ? s2d_string_map_get(&set->by_key, key_of(type, hash).text) : NULL};
}

/* Takes a reference. */
static bool keep_asset(s2d_asset_set *set, s2d_variant asset, uint64_t hash) {
    const asset_key key = key_of(asset.type, hash);
    const char *kept = s2d_arena_copy_text(&set->arena, key.text, strlen(key.text));
    if (!kept || !S2D_PUSH(&set->arena.allocator, &set->held, asset)) {
        return false;
    }
    s2d_retain_asset(asset);
    return s2d_string_map_put(&set->arena.allocator, &set->by_key, kept, asset.asset);
}

void s2d_free_asset_set(s2d_asset_set *set) {
    while (set->held.count > 0) {
        s2d_release_asset(set->held.items[--set->held.count]);
    }
    S2D_FREE_ARRAY(&set->arena.allocator, &set->held);
    s2d_string_map_free(&set->arena.allocator, &set->by_key);
    s2d_arena_free(&set->arena);
}

static bool find_named(const s2d_value_reader *reader, const s2d_definition *definition, const s2d_element *element,
                       s2d_variant *value) {
    const char *name = element->text + 1;
    *value = find_asset(reader->made, definition->record.type, hash_of_name(name));
    if (!value->asset && value->type == S2D_VARIANT_FRAME) {
        s2d_texture *texture = find_asset(reader->made, S2D_VARIANT_TEXTURE, hash_of_name(name)).texture;
        value->frame = texture ? &texture->frame : NULL;
    }
    if (value->asset) {
        return true;
    }
    const s2d_element *table = s2d_element_child(&s2d_element_document(element)->root, definition->key);
    s2d_nearest_name nearest = {.wanted = name};
    for (const s2d_element *entry = table ? table->first : NULL; entry; entry = entry->next) {
        s2d_nearest_name_offer(&nearest, entry->name);
    }
    return s2d_element_child(table, name)
               ? s2d_element_fail(element, "\"%.100s\" must be defined before it is used", name)
               : s2d_fail_unknown_name(s2d_element_place(element).message, definition->record.name, &nearest);
}

/* Two definitions with the same `hash` are alike, and give one asset. */
static bool create(s2d_value_reader *reader, const s2d_definition *definition, s2d_options *options, uint64_t hash,
                   s2d_variant *value) {
    const s2d_variant_type type = definition->record.type;
    s2d_assets *assets = reader->file.assets;
    hash = s2d_combine_keys(hash, reader->filter);
    *value = find_asset(type == S2D_VARIANT_NODE ? NULL : reader->made, type, hash);
    if (value->asset) {
        return true;
    }
    *value = find_asset(type == S2D_VARIANT_NODE ? NULL : reader->earlier, type, hash);
    if (value->asset) {
        return keep_asset(reader->made, *value, hash) || s2d_fail_at(options->element);
    }
    if (options->file && !(options->file = s2d_resolve_path(&reader->file, options->file))) {
        return s2d_fail_at(options->element);
    }
    const s2d_filter filter = assets->filter;
    assets->filter = reader->filter ? reader->filter : filter;
    *value = definition->create(&reader->file, options, reader->parent);
    assets->filter = filter;
    if (type == S2D_VARIANT_NODE || !value->asset) {
        return (type == S2D_VARIANT_NODE && value->node.scene) || s2d_fail_at(options->element);
    }
    const bool kept = keep_asset(reader->made, *value, hash);
    s2d_release_asset(*value);
    return kept || s2d_fail_at(options->element);
}

static bool read_path(s2d_value_reader *reader, const s2d_definition *definition, const s2d_element *element,
                      uint64_t hash, s2d_variant *value) {
    if (strcmp(definition->record.members[0].name, "file") != 0) {
        return fail_type(element, definition->record.type == S2D_VARIANT_NODE ? "an object" : "an object or \"@name\"");
    }
    s2d_options *options = s2d_arena_allocate(&reader->file.arena, 1, definition->record.size);
    if (!options) {
        return s2d_fail_at(element);
    }
    *options = (s2d_options){element->text, .element = element};
    return create(reader, definition, options, s2d_combine_keys(hash, s2d_key_of_text(element->text)), value);
}

static bool take_as_frame(s2d_variant *texture) {
    *texture = (s2d_variant){S2D_VARIANT_FRAME, .frame = &texture->texture->frame};
    return true;
}

/* ---- Values with no members of their own ---- */

static bool read_floats(const s2d_element *element, size_t count, s2d_variant *value) {
    const char *text = element->type == S2D_ELEMENT_NUMBERS && element->count == count ? element->numbers : NULL;
    for (size_t i = 0; text && i < count; i++) {
        double number = 0;
        text = s2d_scan_item(&text, &number) && fabs(number) <= FLT_MAX ? text : NULL;
        value->floats[i] = text ? (float)number : 0;
    }
    return (text && !*text) || s2d_element_fail(element, "expected an array of %zu numbers that fit a float", count);
}

static bool read_optional_rect(s2d_value_reader *reader, const s2d_element *element, s2d_variant *value) {
    s2d_variant read;
    s2d_rect *rect = s2d_arena_allocate(&reader->file.arena, 1, sizeof *rect);
    if (!rect || !read_floats(element, 4, &read)) {
        return !rect && s2d_fail_at(element);
    }
    *rect = read.rect;
    value->record = rect;
    return true;
}

static bool read_reference(s2d_value_reader *reader, const s2d_element *element, s2d_variant *value) {
    if (element->type == S2D_ELEMENT_NULL) {
        return true;
    }
    if (value->type == S2D_VARIANT_NODE) {
        if (element->type != S2D_ELEMENT_STRING) {
            return fail_type(element, "a node's path");
        }
        value->node = s2d_follow_node_path(&reader->paths, reader->paths.top, element->text);
        return value->node.scene || s2d_fail_at(element);
    }
    int64_t index = 0;
    if (reader->camera_count == 0) {
        return s2d_element_fail(element, "the file has no cameras");
    }
    if (!s2d_expect(element, S2D_ELEMENT_NUMBER) ||
        !s2d_element_integer(element, 0, (int64_t)reader->camera_count - 1, &index)) {
        return false;
    }
    value->camera = (size_t)index < reader->cameras.count ? reader->cameras.items[index] : NULL;
    return true;
}

static bool read_plain(s2d_value_reader *reader, const s2d_property_desc *desc, const s2d_element *element,
                       s2d_variant *value) {
    const size_t floats = s2d_count_floats(desc->type);
    switch (desc->type) {
    case S2D_VARIANT_BOOL:
        value->boolean = element->number != 0;
        return s2d_expect(element, S2D_ELEMENT_BOOLEAN);
    case S2D_VARIANT_COLOR:
        return (element->type == S2D_ELEMENT_STRING && s2d_parse_hex_color(element->text, &value->color)) ||
               s2d_element_fail(element, "expected a colour such as \"#ff8800\" or \"#ff8800c0\"");
    case S2D_VARIANT_ENUM:
    case S2D_VARIANT_TEXT:
        *value = s2d_variant_from_text(element->text);
        reader->value_bytes += strlen(element->text);
        return s2d_expect(element, S2D_ELEMENT_STRING);
    case S2D_VARIANT_NODE:
    case S2D_VARIANT_CAMERA:
        return read_reference(reader, element, value);
    default:
        *value = floats ? *value : s2d_variant_from_number(element->number);
        return floats ? read_floats(element, floats, value) : s2d_expect(element, S2D_ELEMENT_NUMBER);
    }
}

static bool read_numbers(const s2d_property_desc *item, const s2d_element *element, char *items) {
    const char *text = element->numbers;
    for (size_t i = 0; i < element->count; i++) {
        s2d_variant number = {S2D_VARIANT_FLOAT, .number = 0};
        if (!s2d_scan_item(&text, &number.number) || (i + 1 == element->count && *text)) {
            return s2d_element_fail(element, "item %zu is no number, or is too large", i);
        }
        if (!s2d_convert_variant(item, &number, "s2d_item")) {
            return s2d_fail_at(element);
        }
        s2d_store_variant(item, items + i * item->size, &number);
    }
    return true;
}

/* The type that JSON has by itself, or else the one that {"rect": ...} names. */
static const s2d_property_desc *infer_type(const s2d_element **element) {
    const s2d_element *value = *element;
    s2d_variant_type type = s2d_plain_type_of(value->type, value->text, value->count);
    for (int named = S2D_VARIANT_BOOL;
         value->type == S2D_ELEMENT_OBJECT && value->count == 1 && named < S2D_VARIANT_TEXTURE + S2D_MOST_ASSET_TYPES;
         named++) {
        const s2d_property_desc *desc = s2d_desc_of_type((s2d_variant_type)named);
        if (desc && strcmp(desc->name, value->first->name) == 0) {
            type = desc->type;
            *element = value->first;
        }
    }
    if (!type) {
        fail_type(value, "a value, or an object that names its type such as {\"frame\": \"a.png\"}");
    }
    return s2d_desc_of_type(type);
}

/* ---- Records, lists and definitions ---- */

typedef struct open_value {
    const s2d_property_desc *desc;
    const s2d_definition *definition; /* if it is one's options */
    bool as_frame;                    /* they are a texture's, where a frame is wanted */
    const s2d_element *element, *child;
    const s2d_property_desc *member; /* that `child` is */
    char *memory;
    size_t index;
    uint64_t hash; /* of all that has been read of it */
} open_value;

typedef struct reading {
    s2d_value_reader *reader;
    open_value open[DEEPEST];
    size_t depth;
    uint64_t name;     /* the hash of a table's entry, which keeps it apart from those that are alike */
    s2d_variant value; /* the last that was finished */
    uint64_t hash;     /* and its hash */
} reading;

static bool open_container(reading *r, const s2d_property_desc *desc, const s2d_element *element,
                           const s2d_definition *definition) {
    const bool is_list = !definition && desc->type == S2D_VARIANT_LIST;
    const bool has_numbers = is_list && element->type == S2D_ELEMENT_NUMBERS &&
                             (desc->item->type == S2D_VARIANT_FLOAT || desc->item->type == S2D_VARIANT_INT ||
                              desc->item->type == S2D_VARIANT_BITS);
    const size_t count = is_list ? element->count : 1, size = is_list ? desc->item->size : desc->size;
    if (is_list && !has_numbers && element->type == S2D_ELEMENT_NUMBERS) {
        return fail_type(element,
                         s2d_count_floats(desc->item->type) ? "an array of arrays" : "an array of other values");
    }
    if (!has_numbers && !s2d_expect(element, is_list ? S2D_ELEMENT_ARRAY : S2D_ELEMENT_OBJECT)) {
        return false;
    }
    if (r->depth == DEEPEST) {
        return s2d_element_fail(element, "values are nested more than %d deep", DEEPEST);
    }
    char *memory = s2d_spend_bytes(&r->reader->file, is_list ? count : 0, size)
                       ? s2d_arena_allocate(&r->reader->file.arena, count, size)
                       : NULL;
    r->reader->value_bytes += memory && is_list ? count * size : 0;
    for (size_t i = 0; memory && !is_list && !definition && i < desc->member_count; i++) {
        const s2d_variant initial = s2d_default_of(&desc->members[i]);
        if (initial.type && initial.type < S2D_VARIANT_TEXT) {
            s2d_store_variant(&desc->members[i], memory, &initial);
        }
    }
    r->open[r->depth] =
        (open_value){desc, definition, .element = element, .memory = memory, .hash = r->depth ? 0 : r->name};
    r->open[r->depth++].hash += has_numbers ? s2d_key_of_text(element->numbers) : 0;
    return (memory || s2d_fail_at(element)) && (!has_numbers || read_numbers(desc->item, element, memory));
}

/* Either finishes a value or opens it. */
static bool begin_value(reading *r, const s2d_property_desc *desc, const s2d_element *element,
                        const s2d_definition *definition) {
    desc = desc->type == S2D_VARIANT_NONE ? infer_type(&element) : desc;
    if (!desc) {
        return false;
    }
    const bool is_null = element->type == S2D_ELEMENT_NULL, is_table_entry = r->depth == 0 && definition;
    definition = definition ? definition : s2d_definition_of(desc->type);
    r->value = (s2d_variant){.type = desc->type};
    r->hash =
        s2d_combine_keys(s2d_key_of_text(element->type == S2D_ELEMENT_NUMBERS ? element->numbers : element->text),
                         element->type == S2D_ELEMENT_NUMBERS ? 0 : s2d_hash_bytes(&element->number, sizeof(double)));
    if (is_null &&
        (definition ? !is_table_entry : desc->type == S2D_VARIANT_RECORD || (r->depth > 0 && desc->never_zero))) {
        return true;
    }
    if (!definition) {
        return s2d_is_optional_rect(desc)     ? read_optional_rect(r->reader, element, &r->value)
               : s2d_is_container(desc->type) ? open_container(r, desc, element, NULL)
                                              : read_plain(r->reader, desc, element, &r->value);
    }
    const bool is_text = element->type == S2D_ELEMENT_STRING;
    if (is_text && element->text[0] == '@' && desc->type != S2D_VARIANT_NODE) {
        return find_named(r->reader, definition, element, &r->value);
    }
    const bool as_frame = definition == &s2d_frame_definition && (is_text || s2d_element_child(element, "file"));
    definition = as_frame ? &s2d_texture_definition : definition;
    if (is_text) {
        return read_path(r->reader, definition, element, r->depth ? 0 : r->name, &r->value) &&
               (!as_frame || take_as_frame(&r->value));
    }
    if (!(element->type == S2D_ELEMENT_OBJECT || fail_type(element, "a path or an object")) ||
        !open_container(r, &definition->record, element, definition)) {
        return false;
    }
    r->open[r->depth - 1].as_frame = as_frame;
    return true;
}

static bool close_value(reading *r) {
    const open_value *top = &r->open[--r->depth];
    r->hash = top->hash;
    if (top->definition) {
        s2d_options *options = (s2d_options *)top->memory;
        options->element = top->element;
        return create(r->reader, top->definition, options, top->hash, &r->value) &&
               (!top->as_frame || take_as_frame(&r->value));
    }
    r->value = (s2d_variant){top->desc->type, .list = {top->memory, top->element->count}};
    return true;
}

/* Puts the finished value into what is open. */
static bool store_value(reading *r, open_value *top) {
    char *record =
        top->memory + (!top->definition && top->desc->type == S2D_VARIANT_LIST ? top->index++ * top->member->size : 0);
    top->hash = s2d_combine_keys(s2d_combine_keys(top->hash, s2d_key_of_text(top->child->name)),
                                 s2d_is_asset(r->value.type) ? (uintptr_t)r->value.asset : r->hash + r->value.type);
    if (top->member->type == S2D_VARIANT_NONE) {
        memcpy(record + top->member->offset, &r->value, sizeof r->value);
        return true;
    }
    if (!s2d_convert_variant(top->member, &r->value, "s2d_member")) {
        return s2d_fail_at(top->child);
    }
    r->value = top->child->type == S2D_ELEMENT_NULL ? r->value : s2d_avoid_zero(top->member, r->value);
    s2d_store_variant(top->member, record, &r->value);
    return true;
}

static bool find_member(open_value *top) {
    if (!top->definition && top->desc->type == S2D_VARIANT_LIST) {
        top->member = top->desc->item;
        return true;
    }
    const s2d_property_desc *end = top->desc->members + top->desc->member_count;
    for (top->member = top->desc->members; top->member < end; top->member++) {
        if (!top->member->read_only && strcmp(top->member->name, top->child->name) == 0) {
            return true;
        }
    }
    s2d_nearest_name nearest = {.wanted = top->child->name};
    for (const s2d_property_desc *member = top->desc->members; member < end; member++) {
        s2d_nearest_name_offer(&nearest, member->read_only ? "" : member->name);
    }
    return s2d_fail_unknown_key(top->child, &nearest);
}

static bool finish_reading(reading *r) {
    bool going = true;
    while (going && r->depth > 0) {
        open_value *top = &r->open[r->depth - 1];
        going = !top->child || store_value(r, top);
        top->child = top->child ? top->child->next : top->element->first;
        going =
            going && (top->child ? find_member(top) && begin_value(r, top->member, top->child, NULL) : close_value(r));
    }
    return going;
}

static bool read_defined(s2d_value_reader *reader, const s2d_definition *definition, const s2d_element *element,
                         uint64_t name, s2d_variant *value) {
    reading r = {reader, .name = name};
    const bool read = begin_value(&r, &definition->record, element, definition) && finish_reading(&r);
    *value = r.value;
    return read;
}

bool s2d_read_value(s2d_value_reader *reader, const s2d_property_desc *desc, const s2d_element *element,
                    const void *base, s2d_variant *value) {
    reading r; /* not zeroed, as most values use none of it */
    r.reader = reader;
    r.depth = r.name = 0;
    if (!begin_value(&r, desc, element, NULL)) {
        return false;
    }
    if (base && r.depth > 0) {
        memcpy(r.open[0].memory, base, desc->size);
    }
    const bool read = finish_reading(&r);
    *value = r.value;
    return read;
}

s2d_node s2d_read_defined_node(s2d_value_reader *reader, const s2d_definition *definition, const s2d_element *element) {
    s2d_variant value;
    return read_defined(reader, definition, element, 0, &value) ? value.node : (s2d_node){0};
}

static bool read_normal_maps(s2d_value_reader *reader, const s2d_element *list) {
    bool read = !list || s2d_expect(list, S2D_ELEMENT_ARRAY);
    for (const s2d_element *item = list ? list->first : NULL; read && item; item = item->next) {
        s2d_variant value;
        read = s2d_expect(item, S2D_ELEMENT_OBJECT) && s2d_field_require(item, "frame") &&
               s2d_field_require(item, "normals") && s2d_read_value(reader, &s2d_normal_pair_desc, item, NULL, &value);
        const s2d_normal_pair *pair = read ? value.record : NULL;
        read = pair && (s2d_frame_set_normal_map(pair->frame, pair->normals) || s2d_fail_at(item));
    }
    return read;
}

bool s2d_read_assets(s2d_value_reader *reader, const s2d_element *root) {
    bool read = true;
    for (const s2d_definition *const *definition = s2d_asset_definitions; read && *definition; definition++) {
        const s2d_element *table = s2d_element_child(root, (*definition)->key);
        read = !table || s2d_expect(table, S2D_ELEMENT_OBJECT);
        for (const s2d_element *entry = table ? table->first : NULL; read && entry; entry = entry->next) {
            s2d_variant asset;
            const uint64_t name = hash_of_name(entry->name);
            read = read_defined(reader, *definition, entry, name, &asset) &&
                   (keep_asset(reader->made, asset, name) || s2d_fail_at(entry));
        }
    }
    return read && read_normal_maps(reader, s2d_element_child(root, "normal-maps"));
}

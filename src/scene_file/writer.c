#include "scene_file/writer.h"

#include "assets/atlas.h"
#include "assets/texture.h"
#include "base/path.h"
#include "base/utf8.h"
#include "formats/number.h"
#include "nodes/skeleton/armature.h"
#include "nodes/skeleton/rig.h"
#include "reflection/bindings.h"

#include <float.h>
#include <stdio.h>

enum { DEEPEST = 3 * S2D_DEEPEST_VARIANT };

static const char call[] = "s2d_write_value";

void s2d_free_value_writer(s2d_value_writer *writer) {
    const s2d_allocator *allocator = &writer->file.arena.allocator;
    s2d_string_map_free(allocator, &writer->references);
    s2d_string_map_free(allocator, &writer->names);
    S2D_FREE_ARRAY(allocator, &writer->used);
    S2D_FREE_ARRAY(allocator, &writer->cameras);
    s2d_arena_free(&writer->json.arena);
    s2d_arena_free(&writer->file.arena);
}

/* ---- Values with no members of their own ---- */

static s2d_json *literal(s2d_value_writer *writer, const char *text) {
    return s2d_json_create(&writer->json, S2D_JSON_LITERAL, text);
}

s2d_json *s2d_write_text(s2d_value_writer *writer, const char *text) {
    for (const char *at = text; *at;) {
        const char *start = at;
        if (s2d_next_code_point(&at) == S2D_REPLACEMENT_CHARACTER && strncmp(start, "\xEF\xBF\xBD", 3) != 0) {
            s2d_fail(call, "its text is not UTF-8, at byte %zu", (size_t)(start - text));
            return NULL;
        }
    }
    return s2d_json_create(&writer->json, S2D_JSON_STRING, text);
}

static bool format_number(const s2d_property_desc *desc, s2d_variant value, s2d_number_text *text) {
    const bool is_real = value.type == S2D_VARIANT_FLOAT;
    /* A getter's double that no float holds is kept whole, whatever its desc's size says. */
    const bool is_float =
        is_real && desc->size != sizeof(double) && fabs(value.number) <= FLT_MAX && (float)value.number == value.number;
    *text = s2d_format_number(is_real ? (isfinite(value.number) ? value.number : 0) : (double)value.integer, is_float);
    return s2d_convert_variant(desc, &value, call);
}

static bool is_number(s2d_variant_type type) {
    return type == S2D_VARIANT_FLOAT || type == S2D_VARIANT_INT || type == S2D_VARIANT_BITS;
}

/* A vector and the like, or a list of numbers. */
static s2d_json *write_numbers(s2d_value_writer *writer, const s2d_property_desc *desc, s2d_variant value) {
    const s2d_allocator *allocator = &writer->file.arena.allocator;
    S2D_ARRAY(char) text = {0};
    bool written = true;
    for (size_t i = 0; written && i < s2d_count_members(desc, &value); i++) {
        s2d_number_text number;
        written = format_number(s2d_member_desc(desc, i), s2d_member_value(desc, &value, i), &number) &&
                  S2D_RESERVE(allocator, &text, text.count + sizeof number.text + 2);
        text.count += written ? (size_t)snprintf(text.items + text.count, sizeof number.text + 2, "%s%s", i ? ", " : "",
                                                 number.text)
                              : 0;
    }
    s2d_json *json =
        written ? s2d_json_create(&writer->json, text.items ? S2D_JSON_NUMBERS : S2D_JSON_ARRAY, text.items) : NULL;
    S2D_FREE_ARRAY(allocator, &text);
    return json;
}

static s2d_json *write_reference(s2d_value_writer *writer, s2d_variant value) {
    if (value.type == S2D_VARIANT_NODE ? !s2d_is_alive(value.node) : !value.camera) {
        return literal(writer, "null");
    }
    if (value.type == S2D_VARIANT_CAMERA) {
        for (size_t i = 0; i < writer->cameras.count; i++) {
            if (writer->cameras.items[i] == value.camera) {
                return literal(writer, s2d_format_number((double)i, false).text);
            }
        }
        s2d_fail(call, "it refers to a camera, which only a whole scene's file has");
        return NULL;
    }
    const char *path =
        s2d_node_is_within(value.node, writer->paths.top) ||
                s2d_fail(call, "it refers to %s, which is outside the subtree", s2d_words_for_node(value.node).text)
            ? s2d_make_node_path(&writer->paths, writer->paths.top, value.node)
            : NULL;
    return path ? s2d_write_text(writer, path) : NULL;
}

static s2d_json *write_plain(s2d_value_writer *writer, const s2d_property_desc *desc, s2d_variant value) {
    s2d_number_text text;
    switch (value.type) {
    case S2D_VARIANT_BOOL:
        return literal(writer, value.boolean ? "true" : "false");
    case S2D_VARIANT_ENUM:
        return s2d_convert_variant(desc, &value, call) ? s2d_write_text(writer, desc->names[value.integer]) : NULL;
    case S2D_VARIANT_COLOR:
        (void)snprintf(text.text, sizeof text.text, "#%02x%02x%02x%02x", value.color.r, value.color.g, value.color.b,
                       value.color.a);
        text.text[value.color.a == UINT8_MAX ? 7 : 9] = '\0';
        return s2d_write_text(writer, text.text);
    case S2D_VARIANT_TEXT:
        return s2d_write_text(writer, value.text ? value.text : "");
    case S2D_VARIANT_NODE:
    case S2D_VARIANT_CAMERA:
        return write_reference(writer, value);
    default:
        return !is_number(value.type)              ? write_numbers(writer, desc, value)
               : format_number(desc, value, &text) ? literal(writer, text.text)
                                                   : NULL;
    }
}

/* ---- Assets ---- */

typedef struct asset_key {
    char text[32];
} asset_key;

static asset_key key_of(s2d_variant asset) {
    asset_key key;
    (void)snprintf(key.text, sizeof key.text, "%d %p", (int)asset.type, asset.asset);
    return key;
}

static bool put_copy(s2d_value_writer *writer, s2d_string_map *map, const char *key, void *value) {
    const char *copy = s2d_arena_copy_text(&writer->file.arena, key, strlen(key));
    return copy && s2d_string_map_put(&writer->file.arena.allocator, map, copy, value);
}

static bool remember(s2d_value_writer *writer, s2d_variant asset, const char *reference) {
    return put_copy(writer, &writer->references, key_of(asset).text, (char *)reference) &&
           S2D_PUSH(&writer->file.arena.allocator, &writer->used, asset);
}

/* "@hero" for "art/hero.png", and then "@hero 2". */
static const char *choose_name(s2d_value_writer *writer, const s2d_definition *definition, const s2d_options *options) {
    const char *label = options->label ? options->label : options->file;
    label = label ? s2d_path_file_name(label) : "";
    const size_t stem = strcspn(label, ".");
    char name[96];
    const size_t length = (size_t)(stem > 0 && stem < 64 ? snprintf(name, sizeof name, "@%.*s", (int)stem, label)
                                                         : snprintf(name, sizeof name, "@%s", definition->record.name));
    size_t *uses = s2d_string_map_get(&writer->names, name);
    while (uses && s2d_string_map_get(&writer->names, name)) {
        (void)snprintf(name + length, sizeof name - length, " %zu", ++*uses + 1);
    }
    uses = s2d_arena_allocate(&writer->file.arena, 1, sizeof *uses);
    return uses && put_copy(writer, &writer->names, name, uses)
               ? s2d_arena_copy_text(&writer->file.arena, name, strlen(name))
               : NULL;
}

/* What stands for a definition where it is used: its path if it has no more, or else its name in a table. */
static s2d_json *refer_to(s2d_value_writer *writer, const s2d_definition *definition, const s2d_options *options,
                          s2d_variant asset, s2d_json *json) {
    const bool is_path = options->file && json->first == json->last;
    if (is_path) {
        json = s2d_json_create(&writer->json, S2D_JSON_STRING, json->first->text);
    }
    if (!json || !asset.type || (options->is_cached && !is_path && !options->file)) {
        return json;
    }
    const char *reference = options->is_cached && is_path ? json->text : choose_name(writer, definition, options);
    if (reference && reference[0] == '@') {
        s2d_json **table = &writer->tables[asset.type];
        *table = *table ? *table : s2d_json_create(&writer->json, S2D_JSON_OBJECT, NULL);
        s2d_json_append(*table, reference + 1, json);
    }
    return reference && remember(writer, asset, reference) ? s2d_write_text(writer, reference) : NULL;
}

/* ---- Records, lists and definitions ---- */

typedef struct open_value {
    const s2d_property_desc *desc;
    s2d_variant value;
    const s2d_definition *definition; /* if the value is one's options, */
    s2d_variant asset;                /* which describe this */
    s2d_json *json;
    const char *name; /* of the member that is being written */
    size_t next;
} open_value;

typedef struct writing {
    s2d_value_writer *writer;
    open_value open[DEEPEST];
    size_t depth;
    s2d_json *json; /* the last that was finished, or NULL */
} writing;

static bool open_container(writing *w, open_value value) {
    if (w->depth == DEEPEST) {
        return s2d_fail(call, "values are nested more than %d deep", DEEPEST);
    }
    value.json = s2d_json_create(&w->writer->json,
                                 value.value.type == S2D_VARIANT_LIST ? S2D_JSON_ARRAY : S2D_JSON_OBJECT, NULL);
    w->open[w->depth++] = value;
    w->json = NULL;
    return value.json != NULL;
}

static bool open_options(writing *w, const s2d_definition *definition, const s2d_options *described,
                         s2d_variant asset) {
    s2d_scene_file *file = &w->writer->file;
    s2d_options *options = s2d_arena_allocate(&file->arena, 1, definition->record.size);
    if (!options || !(described ? memcpy(options, described, definition->record.size) != NULL
                                : definition->describe(file, asset, options))) {
        return false;
    }
    return (!options->file || (options->file = s2d_relate_path(file, options->file)) != NULL) &&
           open_container(
               w,
               (open_value){&definition->record, {S2D_VARIANT_RECORD, .record = options}, definition, .asset = asset});
}

static bool begin_asset(writing *w, s2d_variant asset) {
    if (asset.type == S2D_VARIANT_FRAME && asset.frame == &asset.frame->texture->frame) {
        asset = (s2d_variant){S2D_VARIANT_TEXTURE, .texture = asset.frame->texture};
    }
    const char *reference = s2d_string_map_get(&w->writer->references, key_of(asset).text);
    if (reference) {
        return (w->json = s2d_write_text(w->writer, reference)) != NULL;
    }
    const s2d_definition *definition = s2d_definition_of(asset.type);
    return definition ? open_options(w, definition, NULL, asset) : s2d_fail(call, "no file can have such an asset");
}

/* A value whose type is its own is wrapped as {"rect": ...}, unless JSON tells that type by itself. */
static bool begin_typed(writing *w, const s2d_property_desc **desc, s2d_variant *value) {
    if (value->type == S2D_VARIANT_INT || value->type == S2D_VARIANT_BITS || value->type == S2D_VARIANT_ENUM) {
        *value = s2d_variant_from_number((double)value->integer);
    }
    *desc = s2d_desc_of_type(value->type);
    if (!*desc) {
        return s2d_fail(call, "a key's value is a record, a list, a node or a camera");
    }
    const bool is_text_as_color = value->type == S2D_VARIANT_TEXT && value->text &&
                                  s2d_plain_type_of(S2D_ELEMENT_STRING, value->text, 0) != value->type;
    return !(is_text_as_color || value->type == S2D_VARIANT_RECT || s2d_is_asset(value->type)) ||
           open_container(w, (open_value){.value.type = S2D_VARIANT_RECORD, .name = (*desc)->name});
}

/* Either finishes a value or opens it. */
static bool begin_value(writing *w, const s2d_property_desc *desc, s2d_variant value) {
    if (desc->type == S2D_VARIANT_NONE && !begin_typed(w, &desc, &value)) {
        return false;
    }
    const s2d_variant zero = {.type = value.type};
    if ((s2d_is_asset(value.type) && !value.asset) || (value.type == S2D_VARIANT_RECORD && !value.record) ||
        (desc->never_zero && s2d_variant_is_zero(desc, value))) {
        w->json = literal(w->writer, "null");
    } else if (desc->never_zero && s2d_variant_equal(desc, value, s2d_avoid_zero(desc, zero))) {
        w->json = write_plain(w->writer, desc, zero);
    } else if (s2d_is_asset(value.type)) {
        return begin_asset(w, value);
    } else if ((value.type == S2D_VARIANT_RECORD && !s2d_is_optional_rect(desc)) ||
               (value.type == S2D_VARIANT_LIST && !is_number(desc->item->type))) {
        return open_container(w, (open_value){desc, .value = value});
    } else {
        w->json = write_plain(w->writer, desc, value);
    }
    return w->json != NULL;
}

/* A record's type is always written, for whoever reads the file. */
static bool is_left_out(const s2d_property_desc *member, s2d_variant value) {
    if (value.type == S2D_VARIANT_LIST && !member->in_place) {
        return value.list.count == 0; /* it may have members that are no fields */
    }
    return s2d_is_default(member, value) && !(value.type == S2D_VARIANT_ENUM && strcmp(member->name, "type") == 0);
}

/* False once there is none left. */
static bool next_member(open_value *top, const s2d_property_desc **member, s2d_variant *value) {
    const bool is_list = top->value.type == S2D_VARIANT_LIST;
    const char *shown = top->definition ? ((const s2d_options *)top->value.record)->zero_shown : NULL;
    const size_t count = is_list ? top->value.list.count : top->desc ? top->desc->member_count : 0;
    while (top->next < count) {
        *member = is_list ? top->desc->item : &top->desc->members[top->next];
        const char *record = (const char *)top->value.record + (is_list ? top->next * (*member)->size : 0);
        top->name = is_list ? NULL : (*member)->name;
        top->next++;
        if ((*member)->type == S2D_VARIANT_NONE) {
            memcpy(value, record + (*member)->offset, sizeof *value);
            return true;
        }
        *value = s2d_variant_read(*member, record);
        if (is_list || (shown && strcmp(shown, top->name) == 0) ||
            !((*member)->read_only || (*member)->transient || is_left_out(*member, *value))) {
            return true;
        }
    }
    return false;
}

static s2d_json *finish_writing(writing *w) {
    while (w->depth > 0) {
        open_value *top = &w->open[w->depth - 1];
        const s2d_property_desc *member = NULL;
        s2d_variant value;
        s2d_json_append(top->json, top->name, w->json);
        if (next_member(top, &member, &value)) {
            if (!begin_value(w, member, value)) {
                return NULL;
            }
            continue;
        }
        w->depth--;
        w->json = top->definition ? refer_to(w->writer, top->definition, top->value.record, top->asset, top->json)
                                  : top->json;
        if (!w->json) {
            return NULL;
        }
    }
    return w->json;
}

s2d_json *s2d_write_value(s2d_value_writer *writer, const s2d_property_desc *desc, s2d_variant value) {
    writing w; /* not zeroed, as most values use none of it */
    w.writer = writer;
    w.depth = 0;
    return begin_value(&w, desc, value) ? finish_writing(&w) : NULL;
}

s2d_json *s2d_write_options(s2d_value_writer *writer, const s2d_definition *definition, const s2d_options *options) {
    writing w = {.writer = writer};
    return open_options(&w, definition, options, (s2d_variant){0}) ? finish_writing(&w) : NULL;
}

/* ---- Normal maps ---- */

bool s2d_note_texture(s2d_value_writer *writer, s2d_texture *texture) {
    return !texture->frame.normal_map || s2d_write_value(writer, &s2d_texture_definition.record,
                                                         (s2d_variant){S2D_VARIANT_TEXTURE, .texture = texture});
}

static bool add_normal_map(s2d_value_writer *writer, s2d_json *list, s2d_frame *frame) {
    const s2d_normal_pair pair = {frame, s2d_frame_get_normal_map(frame)};
    return !pair.normals || s2d_json_append(list, NULL,
                                            s2d_write_value(writer, &s2d_normal_pair_desc,
                                                            (s2d_variant){S2D_VARIANT_RECORD, .record = &pair}));
}

/* Its file names its pictures, so the scene's file may not. */
static bool note_pictures(s2d_value_writer *writer, const s2d_rig *rig) {
    bool noted = true;
    for (uint32_t i = 0; noted && i < rig->attachment_count; i++) {
        s2d_frame *frame = rig->attachments[i].frame;
        noted = !frame || (s2d_note_texture(writer, frame->texture) &&
                           (!frame->normal_map || s2d_write_value(writer, &s2d_frame_definition.record,
                                                                  (s2d_variant){S2D_VARIANT_FRAME, .frame = frame})));
    }
    return noted;
}

/* Of an atlas, all are written, as an animation may show any of its frames. */
static bool add_normal_maps(s2d_value_writer *writer, s2d_json *list, s2d_variant asset) {
    if (asset.type == S2D_VARIANT_TEXTURE || asset.type == S2D_VARIANT_FRAME) {
        return add_normal_map(writer, list, asset.type == S2D_VARIANT_FRAME ? asset.frame : &asset.texture->frame);
    }
    if (asset.type == S2D_VARIANT_ARMATURE) {
        return note_pictures(writer, asset.armature->rig);
    }
    const s2d_atlas *atlas = asset.type == S2D_VARIANT_ATLAS ? asset.atlas : NULL;
    bool added = true;
    for (size_t i = 0; atlas && added && i < s2d_atlas_count_pages(atlas); i++) {
        added = s2d_note_texture(writer, s2d_atlas_get_page(atlas, i));
    }
    for (size_t i = 0; atlas && added && i < s2d_atlas_count_frames(atlas); i++) {
        added = add_normal_map(writer, list, s2d_atlas_get_frame(atlas, i));
    }
    for (size_t i = 0; atlas && added && i < s2d_atlas_count_slices(atlas); i++) {
        added = add_normal_map(writer, list, s2d_atlas_get_slice(atlas, i).frame);
    }
    return added;
}

bool s2d_write_assets(s2d_value_writer *writer, s2d_json *root) {
    s2d_json *normal_maps = s2d_json_create(&writer->json, S2D_JSON_ARRAY, NULL);
    for (size_t i = 0; normal_maps && i < writer->used.count; i++) {
        if (!add_normal_maps(writer, normal_maps, writer->used.items[i])) {
            return false;
        }
    }
    for (const s2d_definition *const *definition = s2d_asset_definitions; *definition; definition++) {
        s2d_json *table = s2d_json_append(root, (*definition)->key, writer->tables[(*definition)->record.type]);
        if (table) {
            table->spread = true;
        }
    }
    if (normal_maps && normal_maps->first) {
        s2d_json_append(root, "normal-maps", normal_maps)->spread = true;
    }
    return normal_maps != NULL;
}

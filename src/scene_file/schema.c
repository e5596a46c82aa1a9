/* The JSON Schema of scene files, written from the same rows that the reader goes by. */
#include "scene_file/definitions.h"
#include "scene_file/nodes.h"

#include "formats/json_writer.h"
#include "platform/files.h"

#include <stdio.h>

typedef struct schema {
    s2d_json_writer json;
    s2d_json *definitions;
} schema;

static s2d_json *add_object(schema *s, s2d_json *parent, const char *name) {
    return s2d_json_add(&s->json, parent, name, S2D_JSON_OBJECT, NULL);
}

static s2d_json *add_array(schema *s, s2d_json *parent, const char *name) {
    return s2d_json_add(&s->json, parent, name, S2D_JSON_ARRAY, NULL);
}

static void add_text(schema *s, s2d_json *parent, const char *name, const char *text) {
    s2d_json_add(&s->json, parent, name, S2D_JSON_STRING, text);
}

static void add_literal(schema *s, s2d_json *parent, const char *name, const char *text) {
    s2d_json_add(&s->json, parent, name, S2D_JSON_LITERAL, text);
}

static void add_number(schema *s, s2d_json *parent, const char *name, double number) {
    add_literal(s, parent, name, s2d_format_number(number, false).text);
}

/* As a part of a URI, which cannot have spaces. It lasts as long as the schema. */
static const char *name_of_definition(schema *s, const char *prefix, const char *name) {
    char text[200];
    (void)snprintf(text, sizeof text, "%s%s", prefix, name);
    for (char *c = text; *c; c++) {
        *c = (char)(strchr("abcdefghijklmnopqrstuvwxyz0123456789", *c | 0x20) ? *c : '-');
    }
    const s2d_json *copy = s2d_json_create(&s->json, S2D_JSON_STRING, text);
    return copy ? copy->text : "";
}

static void add_reference(schema *s, s2d_json *into, const char *prefix, const char *name) {
    char text[256];
    (void)snprintf(text, sizeof text, "#/$defs/%s", name_of_definition(s, prefix, name));
    add_text(s, into, "$ref", text);
}

static void describe_number(schema *s, s2d_json *into, const s2d_property_desc *desc) {
    add_text(s, into, "type", desc->type == S2D_VARIANT_INT || desc->type == S2D_VARIANT_BITS ? "integer" : "number");
    const bool has_range = desc->min != 0 || desc->max != 0;
    if ((has_range && isfinite(desc->min)) || desc->type == S2D_VARIANT_BITS) {
        add_number(s, into, "minimum", desc->min);
    }
    if (has_range && isfinite(desc->max)) {
        add_number(s, into, "maximum", desc->max);
    }
}

/* Returns where its members or its item go, if it has any. */
static s2d_json *describe_value(schema *s, s2d_json *into, const s2d_property_desc *desc, bool is_options) {
    static const s2d_property_desc rect = {.type = S2D_VARIANT_RECT};
    if (desc->never_zero || s2d_is_optional_rect(desc)) {
        s2d_json *choices = add_array(s, into, "anyOf");
        into = add_object(s, choices, NULL);
        add_literal(s, choices, NULL, "{\"type\": \"null\"}");
    }
    desc = s2d_is_optional_rect(desc) ? &rect : desc;
    const size_t floats = s2d_count_floats(desc->type);
    if (desc->type == S2D_VARIANT_RECORD) {
        add_literal(s, into, "type", is_options ? "\"object\"" : "[\"object\", \"null\"]");
        add_literal(s, into, "additionalProperties", "false");
        return add_object(s, into, "properties");
    }
    if (desc->type == S2D_VARIANT_LIST || floats > 0) {
        add_text(s, into, "type", "array");
    }
    if (floats > 0) {
        add_number(s, into, "minItems", (double)floats);
        add_number(s, into, "maxItems", (double)floats);
        describe_number(s, add_object(s, into, "items"), desc);
    } else if (desc->type == S2D_VARIANT_ENUM) {
        s2d_json *names = add_array(s, into, "enum");
        for (const char *const *name = desc->names; *name; name++) {
            add_text(s, names, NULL, *name);
        }
    } else if (s2d_is_asset(desc->type) || desc->type == S2D_VARIANT_COLOR) {
        add_reference(s, into, "", s2d_desc_of_type(desc->type) ? s2d_desc_of_type(desc->type)->name : "");
    } else if (desc->type >= S2D_VARIANT_INT && desc->type <= S2D_VARIANT_FLOAT) {
        describe_number(s, into, desc);
    } else if (desc->type != S2D_VARIANT_LIST) {
        static const char *const types[] = {[S2D_VARIANT_NONE] =
                                                "[\"boolean\", \"number\", \"string\", \"array\", \"object\"]",
                                            [S2D_VARIANT_BOOL] = "\"boolean\"",
                                            [S2D_VARIANT_TEXT] = "\"string\"",
                                            [S2D_VARIANT_NODE] = "[\"string\", \"null\"]",
                                            [S2D_VARIANT_CAMERA] = "[\"integer\", \"null\"]"};
        add_literal(s, into, "type", types[desc->type]);
    }
    return desc->type == S2D_VARIANT_LIST ? into : NULL;
}

/* Options have the type of their asset, and are walked as the record that they are. */
static void describe_tree(schema *s, s2d_json *into, const s2d_property_desc *desc, bool is_options) {
    s2d_property_desc top = *desc;
    top.type = is_options ? S2D_VARIANT_RECORD : top.type;
    s2d_json *inside[S2D_DEEPEST_VARIANT + 1] = {describe_value(s, into, &top, is_options)};
    for (s2d_variant_walk walk = {.desc = &top}; s2d_walk_desc(&walk, inside[walk.depth] != NULL);) {
        const char *name = walk.above[walk.depth - 1].desc->type == S2D_VARIANT_LIST ? "items" : walk.desc->name;
        inside[walk.depth] = walk.desc->read_only
                                 ? NULL
                                 : describe_value(s, add_object(s, inside[walk.depth - 1], name), walk.desc, false);
    }
}

static bool is_common(const s2d_row_groups *common, const s2d_rows *rows) {
    for (size_t i = 0; common && i < S2D_COUNT_OF(common->at); i++) {
        if (common->at[i].items == rows->items) {
            return true;
        }
    }
    return false;
}

/* Those that are not among the `common` ones, which may be NULL. Returns its "properties". */
static s2d_json *define_rows(schema *s, const char *name, const s2d_row_groups *groups, const s2d_row_groups *common) {
    s2d_json *properties = add_object(s, add_object(s, s->definitions, name), "properties");
    for (const s2d_rows *rows = groups->at; rows < groups->at + S2D_COUNT_OF(groups->at); rows++) {
        for (size_t i = 0; i < rows->count && !is_common(common, rows); i++) {
            if (!rows->items[i].read_only) {
                describe_tree(s, add_object(s, properties, rows->items[i].name), &rows->items[i], false);
            }
        }
    }
    return properties;
}

static void define_options(schema *s, const s2d_definition *const *definitions) {
    for (; *definitions; definitions++) {
        const s2d_property_desc *record = &(*definitions)->record;
        s2d_json *choices = add_array(s, add_object(s, s->definitions, record->name), "anyOf");
        const bool has_path = strcmp(record->members[0].name, "file") == 0 || record->type == S2D_VARIANT_FRAME;
        if (has_path || s2d_is_asset(record->type)) {
            s2d_json *text = add_object(s, choices, NULL);
            add_literal(s, text, "type", s2d_is_asset(record->type) ? "[\"string\", \"null\"]" : "\"string\"");
            s2d_json_append(text, "pattern", has_path ? NULL : s2d_json_create(&s->json, S2D_JSON_STRING, "^@"));
        }
        describe_tree(s, add_object(s, choices, NULL), record, true);
        if (record->type == S2D_VARIANT_FRAME) {
            s2d_json *texture = add_object(s, choices, NULL);
            add_reference(s, texture, "", "texture");
            add_literal(s, texture, "required", "[\"file\"]");
            add_text(s, texture, "type", "object");
        }
    }
}

/* A node of a kind has that kind's properties. One from a prefab, and an override, may have those of any. */
static bool define_kind(schema *s, s2d_json *rules, s2d_node node, const s2d_row_groups *common) {
    if (!s2d_check_rows(node)) {
        return false;
    }
    const s2d_kind *kind = s2d_node_get_kind(node);
    const s2d_row_groups groups = s2d_rows_of_kind(kind);
    define_rows(s, name_of_definition(s, "kind-", kind->name), &groups, common);
    s2d_json *rule = add_object(s, rules, NULL), *condition = add_object(s, rule, "if");
    add_text(s, add_object(s, add_object(s, condition, "properties"), "kind"), "const", kind->name);
    add_literal(s, condition, "required", "[\"kind\"]");
    add_reference(s, add_object(s, rule, "then"), "kind-", kind->name);
    return true;
}

static void add_key_rule(schema *s, s2d_json *rules, const char *key, const char *prefix, const char *name) {
    s2d_json *rule = add_object(s, rules, NULL);
    add_text(s, add_array(s, add_object(s, rule, "if"), "required"), NULL, key);
    add_reference(s, add_object(s, rule, "then"), prefix, name);
}

static bool define_nodes(schema *s, s2d_node root) {
    const s2d_assets *assets = root.scene->assets;
    const s2d_row_groups common = s2d_rows_of_node(root).groups;
    s2d_json *shared = define_rows(s, "properties", &common, NULL);
    add_literal(
        s, shared, "children",
        "{\"type\": \"array\", \"items\": {\"anyOf\": [{\"type\": \"string\"}, {\"$ref\": \"#/$defs/node\"}]}}");
    add_literal(s, s->definitions, "any-kind", "{\"additionalProperties\": true}");
    s2d_json *node = add_object(s, s->definitions, "node");
    add_text(s, node, "type", "object");
    add_reference(s, node, "", "properties");
    s2d_json *keys = add_object(s, node, "properties"), *names = add_array(s, add_object(s, keys, "kind"), "enum");
    add_literal(s, keys, "prefab", "{\"type\": \"string\"}");
    for (const s2d_definition *const *definition = s2d_node_definitions; *definition; definition++) {
        add_reference(s, add_object(s, keys, (*definition)->key), "", (*definition)->record.name);
    }
    add_literal(s, keys, "overrides",
                "{\"type\": \"object\", \"additionalProperties\": {\"type\": [\"object\", \"null\"], \"$ref\": "
                "\"#/$defs/properties\"}}");
    s2d_json *rules = add_array(s, node, "allOf");
    add_literal(s, node, "unevaluatedProperties", "false");
    add_key_rule(s, rules, "prefab", "", "any-kind");
    add_key_rule(s, rules, "particles", "kind-", "emitter");
    const char *built_in[64];
    const size_t count = s2d_list_kinds(built_in, S2D_COUNT_OF(built_in));
    bool defined = true;
    for (size_t i = 0; defined && i < count + assets->kinds.count; i++) {
        const char *name = i < count ? built_in[i] : assets->kinds.items[i - count]->name;
        add_text(s, names, NULL, name);
        defined = define_kind(s, rules, s2d_node_create_by_name(root, name), &common);
    }
    return defined;
}

static s2d_json *define_file(schema *s) {
    s2d_json *file = s2d_json_create(&s->json, S2D_JSON_OBJECT, NULL);
    add_text(s, file, "$schema", "https://json-schema.org/draft/2020-12/schema");
    add_text(s, file, "title", "A scene2d scene file");
    add_text(s, file, "type", "object");
    add_literal(s, file, "required", "[\"scene2d\", \"root\"]");
    add_literal(s, file, "additionalProperties", "false");
    s2d_json *keys = add_object(s, file, "properties");
    add_literal(s, keys, "$schema", "{\"type\": \"string\"}");
    add_number(s, add_object(s, keys, "scene2d"), "const", S2D_SCENE_FILE_VERSION);
    describe_tree(s, add_object(s, keys, "filter"),
                  &(s2d_property_desc){.type = S2D_VARIANT_ENUM, .names = s2d_filter_names}, false);
    for (const s2d_definition *const *definition = s2d_asset_definitions; *definition; definition++) {
        s2d_json *table = add_object(s, keys, (*definition)->key);
        add_text(s, table, "type", "object");
        add_reference(s, add_object(s, table, "additionalProperties"), "", (*definition)->record.name);
    }
    describe_tree(s, add_object(s, keys, "normal-maps"),
                  &(s2d_property_desc){.type = S2D_VARIANT_LIST, .item = &s2d_normal_pair_desc}, false);
    s2d_json *cameras = add_object(s, keys, "cameras"), *camera = NULL;
    add_text(s, cameras, "type", "array");
    add_number(s, cameras, "minItems", 1);
    add_number(s, cameras, "maxItems", S2D_MAX_SCENE_FILE_CAMERAS);
    add_text(s, camera = add_object(s, cameras, "items"), "type", "object");
    add_reference(s, camera, "", "camera");
    add_literal(s, camera, "unevaluatedProperties", "false");
    add_reference(s, add_object(s, keys, "root"), "", "node");

    s->definitions = add_object(s, file, "$defs");
    add_literal(s, s->definitions, "color",
                "{\"type\": \"string\", \"pattern\": \"^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$\"}");
    define_options(s, s2d_asset_definitions);
    define_options(s, s2d_node_definitions);
    const s2d_row_groups rows = s2d_rows_of_cameras();
    define_rows(s, "camera", &rows, NULL);
    return file;
}

bool s2d_assets_save_schema(s2d_assets *assets, const char *path) {
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(path, "path")) {
        return false;
    }
    const s2d_allocator *allocator = &assets->hooks.allocator;
    schema s = {.json.arena.allocator = *allocator};
    s2d_scene *scene = s2d_create_model_scene(assets);
    const s2d_json *file = define_file(&s);
    size_t size = 0;
    char *text = (scene && define_nodes(&s, s2d_scene_root(scene))) || s2d_fail_within(path)
                     ? s2d_json_print(&s.json, file, path, &size)
                     : NULL;
    const bool saved = text && s2d_file_write(allocator, path, (const uint8_t *)text, size);
    s2d_free(allocator, text);
    s2d_arena_free(&s.json.arena);
    s2d_destroy_model_scene(scene);
    return saved;
}

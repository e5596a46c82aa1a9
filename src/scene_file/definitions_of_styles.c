/* Fonts and materials in scene files. */
#include "scene_file/definitions.h"

#include "assets/material.h"
#include "text/font_reload.h"
#include "text/text_store.h"

/* ---- Fonts ---- */

typedef struct font_options {
    s2d_options base;
    s2d_font_desc desc;
    bool builtin;
    s2d_font *const *chain;
    size_t chain_count;
} font_options;

static bool describe_font(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_font *font = thing.font;
    font_options *options = (font_options *)base;
    if (!font->file) {
        options->builtin = base->is_cached = font == font->store->builtin;
        options->chain = font->members.items;
        options->chain_count = font->members.count;
        return options->builtin || !font->type ||
               s2d_fail(__func__, "its font was decoded from memory, not loaded from a file");
    }
    *options = (font_options){{font->name, .is_cached = true}, .desc = font->file->desc};
    if (font->is_bitmap && options->desc.filter == S2D_FILTER_DEFAULT &&
        s2d_effective_filter(font->filter) != s2d_effective_filter(file->assets->filter) && !font->is_distance_field) {
        options->desc.filter = s2d_effective_filter(font->filter);
    }
    return true;
}

static s2d_variant create_font(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)parent;
    const font_options *options = (const font_options *)base;
    s2d_variant made = {S2D_VARIANT_FONT, .font = NULL};
    if (!s2d_require_one_of(base, "file builtin chain") || !s2d_allow_only(base, "builtin", "") ||
        !s2d_allow_only(base, "chain", "")) {
        return made;
    }
    if (options->builtin) {
        made.font = s2d_font_get_builtin(file->assets);
        made.font = made.font ? s2d_font_retain(made.font) : NULL;
    } else if (base->file) {
        made.font = s2d_font_load(file->assets, base->file, &options->desc);
    } else {
        enum { MEMBER_COST = 4096 }; /* far more than its size: each character may be looked for in each member */
        bool fits = true;
        for (size_t i = 0; fits && i < options->chain_count; i++) {
            fits = !options->chain[i] || s2d_spend_bytes(file, s2d_font_member_count(options->chain[i]), MEMBER_COST);
        }
        made.font = fits ? s2d_font_create_chain(options->chain, options->chain_count) : NULL;
    }
    return made;
}

static const s2d_property_desc page_item = {"page", S2D_VARIANT_FRAME, .size = sizeof(s2d_frame *)};
static const s2d_property_desc font_item = {"font", S2D_VARIANT_FONT, .size = sizeof(s2d_font *)};
static const s2d_property_desc font_members[] = {
    S2D_FILE_MEMBER,
    {"face", S2D_VARIANT_INT, S2D_FIELD(font_options, desc.face)},
    {"filter", S2D_VARIANT_ENUM, S2D_FIELD(font_options, desc.filter), .names = s2d_filter_names},
    {"variations", S2D_VARIANT_TEXT, S2D_FIELD(font_options, desc.variations)},
    {"pages", S2D_LIST_FIELD(font_options, desc.pages, desc.page_count, &page_item)},
    {"atlas", S2D_VARIANT_ATLAS, S2D_FIELD(font_options, desc.atlas)},
    {"builtin", S2D_VARIANT_BOOL, S2D_FIELD(font_options, builtin)},
    {"chain", S2D_LIST_FIELD(font_options, chain, chain_count, &font_item)}};

const s2d_definition s2d_font_definition = {
    "fonts",
    {"font", S2D_VARIANT_FONT, .size = sizeof(font_options), S2D_MEMBERS(font_members)},
    describe_font,
    .create = create_font};

/* ---- Materials ---- */

typedef struct uniform {
    const char *name;
    const float *numbers;
    size_t count;
    s2d_texture *texture;
} uniform;

typedef struct material_options {
    s2d_options base;
    const char *source;
    float padding;
    const uniform *uniforms;
    size_t uniform_count;
} material_options;

static bool describe_material(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_material *material = thing.material;
    const char *path = material->edited ? NULL : material->path;
    uniform *uniforms = s2d_arena_allocate(&file->arena, material->values.count, sizeof *uniforms);
    *(material_options *)base = (material_options){
        {.file = path}, path ? NULL : material->source, material->padding, uniforms, material->values.count};
    base->zero_shown = path ? NULL : "source";
    for (size_t i = 0; uniforms && i < material->values.count; i++) {
        const s2d_uniform_value *value = &material->values.items[i];
        uniforms[i] = (uniform){value->name, value->numbers.items, value->numbers.count, value->texture};
    }
    return uniforms != NULL;
}

static s2d_variant create_material(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)parent;
    enum { MOST_UNIFORMS = 1024 }; /* more than any GL context takes, and each is looked for among the rest */
    const material_options *options = (const material_options *)base;
    if (!s2d_require_one_of(base, "file source") ||
        !(options->uniform_count <= MOST_UNIFORMS || s2d_fail(__func__, "it has over %d uniforms", MOST_UNIFORMS))) {
        return (s2d_variant){0};
    }
    s2d_material *material =
        base->file ? s2d_material_load(file->assets, base->file) : s2d_material_create(file->assets, options->source);
    bool made = material && s2d_material_set_padding(material, options->padding);
    for (const uniform *at = options->uniforms; made && at && at < options->uniforms + options->uniform_count; at++) {
        made = at->count == 0 ? s2d_material_set_texture(material, at->name, at->texture)
               : at->texture  ? s2d_fail(__func__, "a uniform has both numbers and a texture")
                              : s2d_material_set_floats(material, at->name, at->numbers, at->count);
    }
    if (!made) {
        s2d_material_release(material);
    }
    return (s2d_variant){S2D_VARIANT_MATERIAL, .material = made ? material : NULL};
}

static const s2d_property_desc number_item = {"number", S2D_VARIANT_FLOAT, .size = sizeof(float)};
static const s2d_property_desc uniform_members[] = {{"name", S2D_VARIANT_TEXT, S2D_FIELD(uniform, name)},
                                                    {"numbers", S2D_LIST_FIELD(uniform, numbers, count, &number_item)},
                                                    {"texture", S2D_VARIANT_TEXTURE, S2D_FIELD(uniform, texture)}};
static const s2d_property_desc uniform_item = {"uniform", S2D_VARIANT_RECORD, .size = sizeof(uniform),
                                               S2D_MEMBERS(uniform_members)};
static const s2d_property_desc material_members[] = {
    S2D_FILE_MEMBER,
    {"source", S2D_VARIANT_TEXT, S2D_FIELD(material_options, source)},
    {"padding", S2D_VARIANT_FLOAT, S2D_FIELD(material_options, padding)},
    {"uniforms", S2D_LIST_FIELD(material_options, uniforms, uniform_count, &uniform_item)}};

const s2d_definition s2d_material_definition = {
    "materials",
    {"material", S2D_VARIANT_MATERIAL, .size = sizeof(material_options), S2D_MEMBERS(material_members)},
    describe_material,
    .create = create_material};

/* Textures, atlases, frames and animations in scene files. */
#include "scene_file/definitions.h"

#include "assets/animation.h"
#include "assets/atlas.h"
#include "assets/texture.h"

#include <scene2d/image.h>
#include <scene2d/render_target.h>

static const s2d_property_desc text_item = {"text", S2D_VARIANT_TEXT, .size = sizeof(char *)};

/* ---- Textures ---- */

typedef struct texture_options {
    s2d_options base;
    s2d_texture_desc desc;
    s2d_color color_key;
    bool as_stored;
    s2d_vec2 target;
} texture_options;

static bool describe_texture(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_texture *texture = thing.texture;
    texture_options *options = (texture_options *)base;
    options->desc = s2d_describe_texture_desc(file->assets, texture->desc, S2D_FILTER_DEFAULT);
    if (texture->is_target) {
        base->label = "render target";
        options->desc.standalone = false;
        options->target = (s2d_vec2){(float)texture->width, (float)texture->height};
        return true;
    }
    base->file = s2d_texture_path(texture);
    base->is_cached = true;
    options->color_key = texture->color_key;
    options->as_stored = s2d_texture_is_as_stored(texture);
    return !base->file
               ? s2d_fail(__func__, "its texture was made from pixels, not loaded from a file")
               : !texture->edited || s2d_fail(__func__, "its texture no longer has the pixels of %s", base->file);
}

static s2d_variant create_texture(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)parent;
    const texture_options *options = (const texture_options *)base;
    const int width = (int)options->target.x, height = (int)options->target.y;
    s2d_variant made = {S2D_VARIANT_TEXTURE, .texture = NULL};
    if (!s2d_require_one_of(base, "file render-target") ||
        !s2d_allow_only(base, "render-target", "filter mipmaps standalone premultiplied")) {
        return made;
    }
    if (base->file) {
        made.texture =
            options->as_stored || options->color_key.a
                ? s2d_texture_load_keyed(file->assets, base->file, &options->desc, options->color_key, __func__)
                : s2d_texture_load(file->assets, base->file, &options->desc);
    } else if ((float)width != options->target.x || (float)height != options->target.y) {
        s2d_fail(__func__, "a render target's size is in whole pixels");
    } else if (s2d_spend_bytes(file, (size_t)width * 4, (size_t)height)) {
        made.texture = s2d_texture_create_render_target(file->assets, width, height, &options->desc);
    }
    return made;
}

static const s2d_property_desc texture_members[] = {
    S2D_FILE_MEMBER,
    {"render-target", S2D_VARIANT_VEC2, S2D_FIELD(texture_options, target), .max = S2D_MAX_IMAGE_SIDE},
    S2D_TEXTURE_MEMBERS(texture_options, desc),
    {"color-key", S2D_VARIANT_COLOR, S2D_FIELD(texture_options, color_key)},
    {"as-stored", S2D_VARIANT_BOOL, S2D_FIELD(texture_options, as_stored)}};

const s2d_definition s2d_texture_definition = {
    "textures",
    {"texture", S2D_VARIANT_TEXTURE, .size = sizeof(texture_options), S2D_MEMBERS(texture_members)},
    describe_texture,
    .create = create_texture};

/* ---- Atlases ---- */

static const s2d_vec2 center = {0.5F, 0.5F};

/* A pivot is zero where it is left out, and is then the centre. */
static s2d_vec2 describe_pivot(s2d_options *options, s2d_vec2 pivot) {
    const bool centered = pivot.x == center.x && pivot.y == center.y;
    options->zero_shown = centered ? NULL : "pivot";
    return centered ? (s2d_vec2){0, 0} : pivot;
}

typedef struct atlas_options {
    s2d_options base;
    s2d_atlas_desc desc;
    s2d_texture *sheet;
    s2d_grid_desc grid;
} atlas_options;

static bool describe_atlas(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_atlas *atlas = thing.atlas;
    atlas_options *options = (atlas_options *)base;
    if (atlas->sheet) {
        base->label = s2d_texture_path(atlas->sheet);
        options->sheet = atlas->sheet;
        options->grid = atlas->grid;
        options->grid.pivot = describe_pivot(base, atlas->grid.has_pivot ? atlas->grid.pivot : center);
        options->desc.scale = atlas->grid.scale;
        return true;
    }
    *options = (atlas_options){{atlas->path, .is_cached = true}, .desc = atlas->desc};
    options->desc.texture = s2d_describe_texture_desc(file->assets, atlas->desc.texture, atlas->store_filter);
    return true;
}

static s2d_variant create_atlas(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)parent;
    const atlas_options *options = (const atlas_options *)base;
    s2d_grid_desc grid = options->grid;
    grid.has_pivot = s2d_element_field(base->element, "pivot") != NULL;
    grid.scale = options->desc.scale;
    s2d_variant made = {S2D_VARIANT_ATLAS, .atlas = NULL};
    if (s2d_require_one_of(base, "file sheet") &&
        s2d_allow_only(base, "file", "filter mipmaps standalone premultiplied scale layers hidden-layers") &&
        s2d_allow_only(base, "sheet", "scale cell-width cell-height columns rows margin spacing count pivot")) {
        made.atlas = base->file ? s2d_atlas_load(file->assets, base->file, &options->desc)
                                : s2d_atlas_from_grid(options->sheet, &grid);
    }
    return made;
}

static const s2d_property_desc atlas_members[] = {
    S2D_FILE_MEMBER,
    S2D_TEXTURE_MEMBERS(atlas_options, desc.texture),
    {"layers", S2D_LIST_FIELD(atlas_options, desc.layers, desc.layer_count, &text_item)},
    {"hidden-layers", S2D_LIST_FIELD(atlas_options, desc.hidden_layers, desc.hidden_layer_count, &text_item)},
    {"sheet", S2D_VARIANT_TEXTURE, S2D_FIELD(atlas_options, sheet)},
    {"cell-width", S2D_VARIANT_INT, S2D_FIELD(atlas_options, grid.cell_width)},
    {"cell-height", S2D_VARIANT_INT, S2D_FIELD(atlas_options, grid.cell_height)},
    {"columns", S2D_VARIANT_INT, S2D_FIELD(atlas_options, grid.columns)},
    {"rows", S2D_VARIANT_INT, S2D_FIELD(atlas_options, grid.rows)},
    {"margin", S2D_VARIANT_INT, S2D_FIELD(atlas_options, grid.margin)},
    {"spacing", S2D_VARIANT_INT, S2D_FIELD(atlas_options, grid.spacing)},
    {"count", S2D_VARIANT_INT, S2D_FIELD(atlas_options, grid.count)},
    {"pivot", S2D_VARIANT_VEC2, S2D_FIELD(atlas_options, grid.pivot)},
    {"scale", S2D_VARIANT_FLOAT, S2D_FIELD(atlas_options, desc.scale)}};

const s2d_definition s2d_atlas_definition = {
    "atlases",
    {"atlas", S2D_VARIANT_ATLAS, .size = sizeof(atlas_options), S2D_MEMBERS(atlas_members)},
    describe_atlas,
    .create = create_atlas};

/* ---- Frames. That of a whole texture is given as the texture. ---- */

typedef struct frame_options {
    s2d_options base;
    s2d_atlas *atlas;
    const char *name;
    int index, slice;
    s2d_texture *texture;
    s2d_frame_desc desc;
} frame_options;

static bool describe_atlas_frame(s2d_frame *frame, frame_options *options) {
    s2d_atlas *atlas = options->atlas = S2D_OWNER(frame->owner, s2d_atlas, owner);
    const char *name = S2D_OWNER(frame, s2d_atlas_frame, frame)->key;
    options->base.is_cached = true;
    if (name[0] && s2d_atlas_has_frame(atlas, name) && s2d_atlas_find_frame(atlas, name) == frame) {
        options->name = name;
        return true;
    }
    const size_t frames = s2d_atlas_count_frames(atlas);
    for (size_t i = 0; i < frames + s2d_atlas_count_slices(atlas); i++) {
        if (frame == (i < frames ? s2d_atlas_get_frame(atlas, i) : s2d_atlas_get_slice(atlas, i - frames).frame)) {
            *(i < frames ? &options->index : &options->slice) = (int)(i < frames ? i : i - frames);
            options->base.zero_shown = i < frames ? "index" : "slice";
            return true;
        }
    }
    return s2d_fail(__func__, "its frame \"%.100s\" is no longer in %s", name, atlas->path);
}

static bool describe_frame(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    (void)file;
    frame_options *options = (frame_options *)base;
    if (thing.frame->owner) {
        return describe_atlas_frame(thing.frame, options);
    }
    s2d_frame_desc *desc = &options->desc;
    options->texture = thing.frame->texture;
    base->label = s2d_texture_path(options->texture);
    *desc = thing.frame->desc;
    desc->pivot = describe_pivot(base, desc->pivot);
    desc->scale = desc->scale == 1 ? 0 : desc->scale;
    if (desc->source_size.x == desc->rect.w && desc->source_size.y == desc->rect.h) {
        desc->source_size = (s2d_vec2){0, 0};
    }
    return true;
}

static s2d_frame *find_atlas_frame(const frame_options *options) {
    if (!s2d_require_one_of(&options->base, "name index slice") ||
        !s2d_allow_only(&options->base, "atlas", "name index slice")) {
        return NULL;
    }
    return options->name ? s2d_atlas_find_frame(options->atlas, options->name)
           : s2d_element_field(options->base.element, "slice")
               ? s2d_atlas_get_slice(options->atlas, (size_t)options->slice).frame
               : s2d_atlas_get_frame(options->atlas, (size_t)options->index);
}

static s2d_variant create_frame(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)file, (void)parent;
    const frame_options *options = (const frame_options *)base;
    s2d_frame_desc desc = options->desc;
    desc.has_pivot = s2d_element_field(base->element, "pivot") != NULL;
    s2d_variant made = {S2D_VARIANT_FRAME, .frame = NULL};
    if (!s2d_require_one_of(base, "atlas texture") ||
        !s2d_allow_only(base, "texture", "rect turn offset source-size pivot scale borders")) {
        return made;
    }
    if (options->texture && base->element->count > 1) {
        made.frame = s2d_frame_create(options->texture, &desc);
    } else {
        made.frame = options->texture ? &options->texture->frame : find_atlas_frame(options);
        made.frame = made.frame ? s2d_frame_retain(made.frame) : NULL;
    }
    return made;
}

static const char *const turns[] = {"none", "cw", "half", "ccw", NULL};
static const s2d_property_desc border_members[] = {{"left", S2D_VARIANT_FLOAT, S2D_FIELD(s2d_borders, left)},
                                                   {"right", S2D_VARIANT_FLOAT, S2D_FIELD(s2d_borders, right)},
                                                   {"top", S2D_VARIANT_FLOAT, S2D_FIELD(s2d_borders, top)},
                                                   {"bottom", S2D_VARIANT_FLOAT, S2D_FIELD(s2d_borders, bottom)}};
static const s2d_property_desc frame_members[] = {
    {"atlas", S2D_VARIANT_ATLAS, S2D_FIELD(frame_options, atlas)},
    {"name", S2D_VARIANT_TEXT, S2D_FIELD(frame_options, name)},
    {"index", S2D_VARIANT_INT, S2D_FIELD(frame_options, index), .max = S2D_MAX_ATLAS_FRAMES},
    {"slice", S2D_VARIANT_INT, S2D_FIELD(frame_options, slice), .max = S2D_MAX_ATLAS_FRAMES},
    {"texture", S2D_VARIANT_TEXTURE, S2D_FIELD(frame_options, texture)},
    {"rect", S2D_VARIANT_RECT, S2D_FIELD(frame_options, desc.rect)},
    {"turn", S2D_VARIANT_ENUM, S2D_FIELD(frame_options, desc.turn), .names = turns},
    {"offset", S2D_VARIANT_VEC2, S2D_FIELD(frame_options, desc.offset)},
    {"source-size", S2D_VARIANT_VEC2, S2D_FIELD(frame_options, desc.source_size)},
    {"pivot", S2D_VARIANT_VEC2, S2D_FIELD(frame_options, desc.pivot)},
    {"scale", S2D_VARIANT_FLOAT, S2D_FIELD(frame_options, desc.scale)},
    {"borders", S2D_VARIANT_RECORD, S2D_FIELD(frame_options, desc.borders), S2D_MEMBERS(border_members)}};

const s2d_definition s2d_frame_definition = {
    "frames",
    {"frame", S2D_VARIANT_FRAME, .size = sizeof(frame_options), S2D_MEMBERS(frame_members)},
    describe_frame,
    .create = create_frame};

/* ---- Animations ---- */

typedef struct animation_options {
    s2d_options base;
    const s2d_atlas *atlas;
    const char *tag, *pattern;
    s2d_frame **frames;
    size_t frame_count;
    s2d_animation_desc desc;
} animation_options;

static bool describe_animation(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_animation *animation = thing.animation;
    const s2d_animation_source *source = &animation->source;
    animation_options *options = (animation_options *)base;
    s2d_animation_mark *marks = s2d_arena_allocate(&file->arena, animation->count, sizeof *marks);
    *options = (animation_options){.atlas = source->atlas, .desc = source->desc};
    options->frames = marks ? s2d_arena_allocate(&file->arena, animation->count, sizeof(s2d_frame *)) : NULL;
    options->frame_count = source->atlas ? 0 : animation->count;
    options->desc.marks = marks;
    *(source->is_pattern ? &options->pattern : &options->tag) = source->name;
    base->label = options->tag;
    for (size_t i = 0; options->frames && i < animation->count; i++) {
        options->frames[i] = animation->frames[i].frame;
        if (animation->frames[i].mark) {
            marks[options->desc.mark_count++] = (s2d_animation_mark){i, animation->frames[i].mark};
        }
    }
    return options->frames != NULL;
}

static s2d_variant create_animation(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)parent;
    const animation_options *options = (const animation_options *)base;
    s2d_variant made = {S2D_VARIANT_ANIMATION, .animation = NULL};
    if (s2d_require_one_of(base, "atlas frames") &&
        s2d_allow_only(base, "frames", "fps durations direction times marks") &&
        s2d_allow_only(base, "pattern", "atlas fps durations direction times marks")) {
        made.animation = !options->atlas ? s2d_animation_create(options->frames, options->frame_count, &options->desc)
                         : options->pattern
                             ? s2d_animation_from_pattern(options->atlas, options->pattern, &options->desc)
                             : s2d_animation_from_tag(options->atlas, options->tag, &options->desc);
    }
    const size_t frame_size = sizeof(s2d_animation_frame) + 2 * sizeof(s2d_animation_step);
    if (made.animation && !s2d_spend_bytes(file, made.animation->count, frame_size)) {
        s2d_animation_release(made.animation);
        made.animation = NULL;
    }
    return made;
}

static const char *const directions[] = {"default", "forward", "reverse", "ping-pong", "ping-pong-reverse", NULL};
static const s2d_property_desc frame_item = {"frame", S2D_VARIANT_FRAME, .size = sizeof(s2d_frame *)};
static const s2d_property_desc duration_item = {"duration", S2D_VARIANT_FLOAT, .size = sizeof(float)};
static const s2d_property_desc mark_members[] = {
    {"frame", S2D_VARIANT_INT, S2D_FIELD(s2d_animation_mark, frame), .max = S2D_MAX_ATLAS_FRAMES},
    {"name", S2D_VARIANT_TEXT, S2D_FIELD(s2d_animation_mark, name)}};
static const s2d_property_desc mark_item = {"mark", S2D_VARIANT_RECORD, .size = sizeof(s2d_animation_mark),
                                            S2D_MEMBERS(mark_members)};
static const s2d_property_desc animation_members[] = {
    {"atlas", S2D_VARIANT_ATLAS, S2D_FIELD(animation_options, atlas)},
    {"tag", S2D_VARIANT_TEXT, S2D_FIELD(animation_options, tag)},
    {"pattern", S2D_VARIANT_TEXT, S2D_FIELD(animation_options, pattern)},
    {"frames", S2D_LIST_FIELD(animation_options, frames, frame_count, &frame_item)},
    {"fps", S2D_VARIANT_FLOAT, S2D_FIELD(animation_options, desc.fps)},
    {"durations", S2D_LIST_FIELD(animation_options, desc.durations, desc.duration_count, &duration_item)},
    {"direction", S2D_VARIANT_ENUM, S2D_FIELD(animation_options, desc.direction), .names = directions},
    {"times", S2D_VARIANT_INT, S2D_FIELD(animation_options, desc.times)},
    {"marks", S2D_LIST_FIELD(animation_options, desc.marks, desc.mark_count, &mark_item)}};

const s2d_definition s2d_animation_definition = {
    "animations",
    {"animation", S2D_VARIANT_ANIMATION, .size = sizeof(animation_options), S2D_MEMBERS(animation_members)},
    describe_animation,
    .create = create_animation};

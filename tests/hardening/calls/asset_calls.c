/* Stores, textures, frames, atlases, animations, fonts, tilesets and materials. */
#include "hardening/calls/turn.h"

#include <string.h>

static s2d_texture_desc texture_desc(void) {
    return (s2d_texture_desc){choice(3), one_in(6), one_in(4), one_in(6)};
}

static s2d_frame_desc frame_desc(void) {
    return (s2d_frame_desc){.rect = {real(0, 4), real(0, 4), real(4, 9), real(4, 9)},
                            .turn = choice(4),
                            .offset = {optional(-1, 1), optional(-1, 1)},
                            .source_size = {real(12, 20), real(12, 20)},
                            .has_pivot = flag(),
                            .pivot = {real(0, 1), real(0, 1)},
                            .scale = optional(0.3F, 2),
                            .borders = {optional(1, 4), optional(1, 4), optional(1, 4), optional(1, 4)}};
}

static s2d_grid_desc grid_desc(void) {
    return (s2d_grid_desc){.cell_width = whole(4, 8),
                           .cell_height = whole(4, 8),
                           .columns = whole(0, 1),
                           .rows = whole(0, 1),
                           .margin = whole(0, 1),
                           .spacing = whole(0, 2),
                           .count = whole(0, 0),
                           .scale = optional(0.3F, 2)};
}

static s2d_animation_desc animation_desc(void) {
    static float durations[2];
    static s2d_animation_mark mark;
    durations[0] = seconds(), durations[1] = seconds();
    mark = (s2d_animation_mark){position(1), name()};
    return (s2d_animation_desc){.fps = optional(5, 60),
                                .durations = slips() ? NULL : durations,
                                .duration_count = one_in(6) ? 2 : 0,
                                .direction = choice(5),
                                .times = whole(-1, 2),
                                .marks = slips() ? NULL : &mark,
                                .mark_count = below(2)};
}

static s2d_font_desc font_desc(void) {
    static s2d_frame *page;
    page = frame();
    return (s2d_font_desc){
        .face = whole(0, 0), .filter = choice(3), .pages = slips() ? NULL : &page, .page_count = below(2)};
}

static s2d_tile_desc tile_desc(void) {
    return (s2d_tile_desc){{optional(-4, 4), optional(-4, 4)}, flag(), flag()};
}

static s2d_tile_sheet_desc sheet_desc(void) {
    return (s2d_tile_sheet_desc){whole(4, 8), whole(4, 8), whole(0, 1), whole(0, 1), tile_desc()};
}

/* It adds nothing to what is transparent, since a group is only drawn while some of it is in view. */
static const char *source(void) {
    return slips() ? ONE_OF(const char *, NULL, "", "nonsense")
                   : "uniform vec4 amount; vec4 s2d_effect(vec2 uv) { vec4 c = s2d_sample(uv); return c.bgra + amount "
                     "* c.a * 0.2; }";
}

#define ANIMATION_DESC MAYBE(s2d_animation_desc, animation_desc())

/* What they make is of the first item's store, and keep_asset() takes that of the item that was picked last. */
static s2d_font *chain_of_fonts(void) {
    s2d_font *second = font();
    return s2d_font_create_chain((s2d_font *[]){font(), second}, below(3));
}

static s2d_animation *animation_of_frames(void) {
    s2d_frame *second = frame();
    return s2d_animation_create((s2d_frame *[]){frame(), second}, 2 - slips(), ANIMATION_DESC);
}

static const char *uniform(void) {
    return slips() ? name() : "amount";
}

static const char *atlas_path(void) {
    const bool formats = s2d_has_component(S2D_COMPONENT_FORMATS);
    return path(formats ? ONE_OF(const char *, "sheet.atlas", "sheet.json", "sheet.json", "sheet.xml") : "sheet.atlas");
}

static s2d_font *decode_font(void) {
    const char *wanted = path("blocks.fnt");
    for (const memory_file *file = world.files.files; file < world.files.files + world.files.count; file++)
        if (wanted && strcmp(file->path, wanted) == 0)
            return s2d_font_decode(store(), file->bytes, file->size / (1 + slips()), MAYBE(s2d_font_desc, font_desc()));
    return s2d_font_decode(store(), NULL, 9, NULL);
}

#define TEXTURE_DESC MAYBE(s2d_texture_desc, texture_desc())

void make_assets(turn *t) {
    CALL(keep_asset(TEXTURE, s2d_texture_load(store(), path("sheet.png"), TEXTURE_DESC)));
    CALL(keep_asset(TEXTURE, s2d_texture_decode(store(), tiny_png, tiny_png_size / (1 + slips()), TEXTURE_DESC)));
    CALL(keep_asset(TEXTURE, s2d_texture_create(store(), side(), side(), pixels(), TEXTURE_DESC)));
    CALL(keep_asset(TEXTURE, s2d_texture_create_render_target(store(), side(), side(), TEXTURE_DESC)));
    CALL(keep_asset(FRAME, s2d_frame_create(texture(), MAYBE(s2d_frame_desc, frame_desc()))));
    CALL(keep_asset(FRAME, s2d_frame_retain(s2d_atlas_find_frame(atlas(), name()))));
    CALL(keep_asset(
        ATLAS, s2d_atlas_load(store(), atlas_path(), &(s2d_atlas_desc){texture_desc(), .scale = optional(0.3F, 2)})));
    CALL(keep_asset(ATLAS, s2d_atlas_load(store(), atlas_path(), NULL)));
    CALL(keep_asset(ATLAS, s2d_atlas_from_grid(texture(), MAYBE(s2d_grid_desc, grid_desc()))));
    CALL(keep_asset(ANIMATION, animation_of_frames()));
    CALL(keep_asset(ANIMATION, s2d_animation_from_pattern(atlas(), slips() ? name() : "run#%d", ANIMATION_DESC)));
    CALL(keep_asset(ANIMATION, s2d_animation_from_tag(atlas(), flag() ? name() : NULL, ANIMATION_DESC)));
    CALL(keep_asset(
        FONT, s2d_font_load(store(), path(flag() ? "blocks.fnt" : "sans.ttf"), MAYBE(s2d_font_desc, font_desc()))));
    CALL(keep_asset(FONT, decode_font()));
    CALL((world.got_file = true, keep_asset(FONT, s2d_font_retain(s2d_font_get_builtin(store())))));
    CALL(keep_asset(FONT, chain_of_fonts()));
    CALL(keep_asset(TILESET, s2d_tileset_from_sheet(texture(), MAYBE(s2d_tile_sheet_desc, sheet_desc()))));
    CALL(keep_asset(TILESET, flag() ? s2d_tileset_create(store()) : s2d_tileset_retain(tileset())));
    CALL(keep_asset(MATERIAL,
                    flag() ? s2d_material_create(store(), source()) : s2d_material_load(store(), path("tint.glsl"))));
}

static void reload(void) {
    if (flag())
        edit_game_files(&world.files, (edition)below(EDITIONS));
    s2d_assets_reload(store());
}

void change_assets(turn *t) {
    DO(release_asset((asset_type)below(ASSET_TYPES), below(ASSETS)));
    DO(release_asset((asset_type)below(3), below(ASSETS)));
    DO(reload());
    DO(reload());
    DO(s2d_assets_trim(store()));
    CALL(s2d_assets_set_filter(store(), choice(3)));
    CALL(s2d_assets_set_glyph_cache_limit(store(), position(20000)));
    CALL(s2d_texture_set_pixels(texture(), pixels()));
    CALL(s2d_tileset_add_sheet(tileset(), texture(), MAYBE(s2d_tile_sheet_desc, sheet_desc())));
    CALL(s2d_tileset_add_frame(tileset(), frame(), MAYBE(s2d_tile_desc, tile_desc())));
    CALL(s2d_tileset_add_animation(tileset(), (s2d_tile_step[]){{1, seconds()}, {whole(1, 3), seconds()}}, below(3)));
    CALL(s2d_material_set_source(material(), source()));
    CALL(s2d_material_set_floats(material(), uniform(), ITEMS(numbers()), item_count()));
    CALL(s2d_material_set_float(material(), uniform(), real(0, 1)));
    CALL(s2d_material_set_vec2(material(), uniform(), real(0, 1), real(0, 1)));
    CALL(s2d_material_set_color(material(), uniform(), color()));
    CALL(s2d_material_set_texture(material(), slips() ? name() : "other", texture()));
    CALL((world.got_file = true, s2d_renderer_compile_material(world.renderer, material())));
}

void ask_assets(turn *t) {
    ASK((s2d_assets_get_filter(store()), s2d_assets_get_stats(store()),
         s2d_assets_uses_file(store(), path("sheet.png"))));
    ASK((s2d_assets_get_text_stats(store()), s2d_assets_get_glyph_cache_limit(store())));
    ASK((s2d_texture_get_size(texture()), s2d_texture_get_path(texture()), s2d_texture_get_desc(texture())));
    ASK((s2d_frame_get_desc(frame()), s2d_frame_get_size(frame())));
    CALL(keep_asset(TEXTURE, s2d_texture_retain(s2d_frame_get_texture(frame()))));
    CALL(keep_asset(TEXTURE, s2d_texture_retain(s2d_atlas_get_page(atlas(), position(1)))));
    CALL(keep_asset(FRAME, s2d_frame_retain(s2d_atlas_get_frame(atlas(), position(3)))));
    if (s2d_has_component(S2D_COMPONENT_FORMATS))
        CALL(keep_asset(FRAME, s2d_frame_retain(s2d_atlas_get_slice(atlas(), position(1)).frame)));
    CALL(keep_asset(FRAME, s2d_frame_retain(s2d_animation_get_frame(animation(), position(2)))));
    CALL(keep_asset(ATLAS, s2d_atlas_retain(atlas())));
    CALL(keep_asset(ANIMATION, s2d_animation_retain(animation())));
    CALL(keep_asset(MATERIAL, s2d_material_retain(material())));
    ASK((s2d_atlas_has_frame(atlas(), name()), s2d_atlas_get_entry(atlas(), position(3))));
    ASK((s2d_atlas_count_frames(atlas()), s2d_atlas_count_pages(atlas()), s2d_atlas_count_slices(atlas())));
    ASK((s2d_atlas_count_tags(atlas()), s2d_atlas_get_tag(atlas(), position(1))));
    CALL(flag() ? s2d_atlas_find_tag(atlas(), slips() ? name() : "run", OUT(s2d_atlas_tag))
                : s2d_atlas_find_slice(atlas(), slips() ? name() : "panel", position(2), OUT(s2d_atlas_slice)));
    ASK((s2d_animation_count_frames(animation()), s2d_animation_get_duration(animation())));
    ASK((s2d_font_get_metrics(font(), optional(4, 40)), s2d_font_has_character(font(), (uint32_t)whole(0, 200))));
    ASK((s2d_tileset_get_tile_info(tileset(), (s2d_tile)whole(0, 9)),
         s2d_tileset_get_next_tile(tileset(), (s2d_tile)whole(0, 9))));
    ASK((s2d_material_get_source(material()), s2d_material_get_texture(material(), name())));
    ASK(s2d_material_get_floats(material(), uniform(), OUT(float), below(2)));
}

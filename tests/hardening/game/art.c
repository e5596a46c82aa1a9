#include "hardening/game/game.h"

static void load_pictures(game *g) {
    game_art *art = &g->art;
    STEP(art->texture = s2d_texture_load(g->assets, "tiles.tga", NULL));
    STEP(art->minimap = s2d_texture_create_render_target(g->assets, 32, 24, NULL));
    STEP(art->frame = s2d_frame_create(art->texture, &(s2d_frame_desc){.rect = {4, 4, 8, 8}}));
    STEP(art->sheet = s2d_atlas_load(g->assets, "sheet.atlas", NULL));
    STEP(art->grid = s2d_atlas_from_grid(art->texture, &(s2d_grid_desc){.columns = 2, .rows = 2}));
    if (s2d_has_component(S2D_COMPONENT_FORMATS)) {
        STEP(art->json = s2d_atlas_load(g->assets, "sheet.json", NULL));
        STEP(art->xml = s2d_atlas_load(g->assets, "sheet.xml", NULL));
    }
}

static void make_animations(game *g) {
    game_art *art = &g->art;
    const s2d_animation_desc marked = {.marks = &(s2d_animation_mark){1, "step"}, .mark_count = 1};
    STEP(art->run = s2d_animation_from_tag(art->json ? art->json : art->sheet, "run", &marked));
    STEP(art->spin = s2d_animation_from_pattern(art->grid, "%d", NULL));
    STEP(art->blink = s2d_animation_create((s2d_frame *[]){art->frame, art->frame}, 2, NULL));
}

static void make_tileset(game *g) {
    game_art *art = &g->art;
    STEP(art->tileset =
             s2d_tileset_from_sheet(art->texture, &(s2d_tile_sheet_desc){.tile_width = 8, .tile_height = 8}));
    STEP(s2d_tileset_add_frame(art->tileset, art->frame, NULL));
    STEP(s2d_tileset_add_animation(art->tileset, (s2d_tile_step[]){{1, 0.1F}, {5, 0.1F}}, 2));
}

void game_load_art(game *g) {
    game_art *art = &g->art;
    load_pictures(g);
    make_animations(g);
    make_tileset(g);
    STEP(art->fonts[0] = s2d_font_load(g->assets, "blocks.fnt", NULL));
    STEP(art->fonts[1] = s2d_font_load(g->assets, "sans.ttf", NULL));
    STEP(art->fonts[2] = s2d_font_retain(s2d_font_get_builtin(g->assets)));
    STEP(art->chain = s2d_font_create_chain(art->fonts, 3));
    STEP(art->material = s2d_material_load(g->assets, "tint.glsl"));
    STEP(s2d_material_set_float(art->material, "amount", 0.5F));
    STEP(s2d_material_set_texture(art->material, "other", art->minimap));
}

void game_release_art(game *g) {
    game_art *art = &g->art;
    s2d_texture_release(art->texture);
    s2d_texture_release(art->minimap);
    s2d_frame_release(art->frame);
    s2d_atlas_release(art->sheet);
    s2d_atlas_release(art->grid);
    s2d_atlas_release(art->json);
    s2d_atlas_release(art->xml);
    s2d_animation_release(art->run);
    s2d_animation_release(art->spin);
    s2d_animation_release(art->blink);
    for (int i = 0; i < 3; i++)
        s2d_font_release(art->fonts[i]);
    s2d_font_release(art->chain);
    s2d_tileset_release(art->tileset);
    s2d_material_release(art->material);
    *art = (game_art){0};
}

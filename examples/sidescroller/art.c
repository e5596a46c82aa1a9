#include "art.h"

#include "system.h"

static const s2d_animation_mark FOOTSTEPS[] = {{1, "footstep"}, {5, "footstep"}};

static const struct {
    const char *pattern;
    s2d_animation_desc desc;
} ANIMATIONS[ANIMATION_COUNT] = {
    [ANIMATION_FOX_IDLE] = {"fox_idle_%d.png", {.fps = 7}},
    [ANIMATION_FOX_RUN] = {"fox_run_%d.png", {.fps = 18, .marks = FOOTSTEPS, .mark_count = 2}},
    [ANIMATION_FOX_JUMP] = {"fox_jump_%d.png", {.fps = 12}},
    [ANIMATION_FOX_FALL] = {"fox_fall_%d.png", {.fps = 12}},
    [ANIMATION_FOX_HURT] = {"fox_hurt_%d.png", {.times = 1}},
    [ANIMATION_BAT] = {"bat_%d.png", {.fps = 10}},
    [ANIMATION_BEETLE] = {"beetle_%d.png", {.fps = 8}},
    [ANIMATION_COIN] = {"coin_%d.png", {.fps = 9}},
    [ANIMATION_CRATE] = {"crate_%d.png", {.times = 1}},
    [ANIMATION_FLAG] = {"flag_%d.png", {.fps = 9}},
    [ANIMATION_GEM] = {"gem_%d.png", {.fps = 9}},
    [ANIMATION_LANTERN] = {"lantern_%d.png", {.times = 1}},
    [ANIMATION_LANTERN_LIT] = {"lantern_lit_%d.png", {.fps = 8, .direction = S2D_PLAY_PING_PONG}},
    [ANIMATION_MUSHROOM] = {"mushroom_%d.png", {.times = 1}},
    [ANIMATION_MUSHROOM_BOUNCE] = {"mushroom_bounce_%d.png", {.fps = 14, .times = 1}},
    [ANIMATION_RAFT] = {"raft_%d.png", {.times = 1}},
    [ANIMATION_SIGN] = {"sign_%d.png", {.times = 1}},
    [ANIMATION_SLAB] = {"slab_%d.png", {.times = 1}},
    [ANIMATION_STALACTITE] = {"stalactite_%d.png", {.times = 1}},
    [ANIMATION_VENT] = {"vent_%d.png", {.times = 1}},
};

static const char *const PICTURES[PICTURE_COUNT] = {
    [PICTURE_BILLOW] = "billow.png", [PICTURE_GLOW] = "glow.png",     [PICTURE_LEAF] = "leaf.png",
    [PICTURE_LOGO] = "logo.png",     [PICTURE_PANEL] = "panel.png",   [PICTURE_PUFF] = "puff.png",
    [PICTURE_SPARK] = "spark.png",   [PICTURE_STREAK] = "streak.png",
};

bool art_load(Art *art, s2d_assets *assets, const char *folder) {
    s2d_atlas *atlas = s2d_atlas_load(assets, path_join(folder, "sprites.json").text, NULL);
    if (!atlas)
        return false;
    for (int id = 0; id < ANIMATION_COUNT; id++) {
        art->animations[id] = s2d_animation_from_pattern(atlas, ANIMATIONS[id].pattern, &ANIMATIONS[id].desc);
        if (!art->animations[id])
            return false;
    }
    for (int id = 0; id < PICTURE_COUNT; id++) {
        art->pictures[id] = s2d_atlas_find_frame(atlas, PICTURES[id]);
        if (!art->pictures[id])
            return complain("%s", s2d_last_error()); /* a search that misses is not logged */
    }
    /* With this filter, outlines have square corners as the letters do. */
    art->font =
        s2d_font_load(assets, path_join(folder, "font.fnt").text, &(s2d_font_desc){.filter = S2D_FILTER_NEAREST});
    return art->font != NULL;
}

s2d_node art_create_label(const Art *art, s2d_node parent, const char *text, int scale) {
    float size = s2d_font_get_metrics(art->font, 0).size * (float)scale;
    s2d_text_style style = {.font = art->font, .size = size, .align = S2D_TEXT_ALIGN_CENTER};
    s2d_node label = s2d_label_create(parent, text, &style);
    s2d_label_set_text_color(label, s2d_rgb(0xff, 0xf4, 0xd8));
    s2d_label_set_outline(label, (float)scale, s2d_rgb(0x22, 0x1a, 0x30));
    return label;
}

s2d_node art_create_panel(const Art *art, s2d_node parent, float opacity) {
    s2d_node panel = s2d_sprite_create(parent, art->pictures[PICTURE_PANEL]);
    s2d_node_set_anchor(panel, 0, 0);
    s2d_node_set_opacity(panel, opacity);
    return panel;
}

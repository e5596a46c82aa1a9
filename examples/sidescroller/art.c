#include "art.h"

#include "system.h"

#include <stdio.h>

static const struct {
    const char *name;
    int count;
    float frames_per_second;
    bool once;
} CLIPS[CLIP_COUNT] = {
    [CLIP_FOX_IDLE] = {"fox_idle", 12, 7, false}, [CLIP_FOX_RUN] = {"fox_run", 8, 18, false},
    [CLIP_FOX_JUMP] = {"fox_jump", 2, 12, false}, [CLIP_FOX_FALL] = {"fox_fall", 2, 12, false},
    [CLIP_FOX_HURT] = {"fox_hurt", 1, 0, false},  [CLIP_BAT] = {"bat", 4, 10, false},
    [CLIP_BEETLE] = {"beetle", 4, 8, false},      [CLIP_COIN] = {"coin", 6, 9, false},
    [CLIP_CRATE] = {"crate", 1, 0, false},        [CLIP_FLAG] = {"flag", 6, 9, false},
    [CLIP_LANTERN] = {"lantern", 1, 0, false},    [CLIP_LANTERN_LIT] = {"lantern_lit", 3, 8, false},
    [CLIP_MUSHROOM] = {"mushroom", 1, 0, false},  [CLIP_MUSHROOM_BOUNCE] = {"mushroom_bounce", 4, 14, true},
    [CLIP_RAFT] = {"raft", 1, 0, false},          [CLIP_SIGN] = {"sign", 1, 0, false},
    [CLIP_DUST] = {"dust", 4, 15, true},          [CLIP_SPARK] = {"spark", 4, 10, true},
    [CLIP_SPLASH] = {"splash", 4, 8, true},       [CLIP_GLOW] = {"glow", 1, 0, false},
    [CLIP_PANEL] = {"panel", 1, 0, false},
};

bool art_load(Art *art, s2d_assets *assets, const char *folder) {
    s2d_atlas *atlas = s2d_atlas_load(assets, path_join(folder, "sprites.json").text, NULL);
    if (!atlas)
        return false;
    for (int id = 0; id < CLIP_COUNT; id++) {
        Clip *clip = &art->clips[id];
        *clip = (Clip){.frames_per_second = CLIPS[id].frames_per_second, .once = CLIPS[id].once};
        for (; clip->count < CLIPS[id].count; clip->count++) {
            char name[64];
            snprintf(name, sizeof name, "%s_%d.png", CLIPS[id].name, clip->count);
            clip->frames[clip->count] = s2d_atlas_find_frame(atlas, name);
            if (!clip->frames[clip->count])
                return false;
        }
    }
    art->font = s2d_font_load(assets, path_join(folder, "font.fnt").text, NULL);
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
    s2d_node panel = s2d_sprite_create(parent, art->clips[CLIP_PANEL].frames[0]);
    s2d_node_set_anchor(panel, 0, 0);
    s2d_node_set_opacity(panel, opacity);
    return panel;
}

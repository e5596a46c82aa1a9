#include "hud.h"

#include "physics.h"

enum { HUD_MASK = 2 };

static const float MARGIN = 8;

Hud hud_create(s2d_scene *scene, const Art *art, float view_height) {
    Hud hud = {.camera = s2d_camera_create(scene, &(s2d_camera_desc){.height = view_height, .mask = HUD_MASK})};
    s2d_node root = s2d_node_create(s2d_scene_root(scene));
    s2d_node_set_camera_mask(root, HUD_MASK);
    hud.curtain = art_create_panel(art, root, 0);

    s2d_node coin = s2d_sprite_create(root, art->clips[CLIP_COIN].frames[0]);
    s2d_node_set_anchor(coin, 0, 1);
    s2d_node_set_position(coin, MARGIN, view_height - MARGIN + 2);
    hud.coins = art_create_label(art, root, "", 1);
    s2d_node_set_anchor(hud.coins, 0, 1);
    s2d_node_set_position(hud.coins, MARGIN + 15, view_height - MARGIN);
    hud.clock = art_create_label(art, root, "", 1);
    s2d_node_set_anchor(hud.clock, 1, 1);

    hud.banner = s2d_node_create(root);
    hud.heading = art_create_label(art, hud.banner, "", 3);
    s2d_node_set_anchor(hud.heading, 0.5f, 0);
    s2d_label_set_text_color(hud.heading, s2d_rgb(0xff, 0xd4, 0x5a));
    hud.detail = art_create_label(art, hud.banner, "", 1);
    s2d_node_set_anchor(hud.detail, 0.5f, 1);
    return hud;
}

void hud_set_banner(const Hud *hud, const char *heading, const char *detail) {
    s2d_label_set_text(hud->heading, heading);
    s2d_label_set_text(hud->detail, detail);
}

void hud_show(const Hud *hud, Score score, float darkness) {
    s2d_rect view = s2d_camera_get_view_rect(hud->camera);
    s2d_node_set_size(hud->curtain, view.w, view.h);
    s2d_node_set_opacity(hud->curtain, darkness);
    s2d_node_set_visible(hud->curtain, darkness > 0);
    s2d_node_set_position(hud->clock, view.w - MARGIN, view.h - MARGIN);
    s2d_node_set_position(hud->banner, view.w / 2, view.h * 0.75f);

    /* A label whose text is the same as before does no work. */
    int seconds = (int)((float)score.steps * STEP_SECONDS);
    s2d_label_format_text(hud->coins, "%d / %d", score.coins, score.coins_in_level);
    s2d_label_format_text(hud->clock, "%d:%02d", seconds / 60, seconds % 60);
}

#include "hud.h"

#include "physics.h"

enum { HUD_MASK = 2 };

static const float MARGIN = 8;

Hud hud_create(s2d_scene *scene, const Art *art) {
    Hud hud = {.camera = s2d_camera_create(scene, &(s2d_camera_desc){.mask = HUD_MASK})};
    s2d_camera_set_pixel_art(hud.camera, true);
    s2d_node root = s2d_node_create(s2d_scene_root(scene));
    s2d_node_set_camera_mask(root, HUD_MASK);
    hud.curtain = art_create_panel(art, root, 0);

    hud.scoreboard = s2d_node_create(root);
    hud.purse = s2d_sprite_create(hud.scoreboard, s2d_animation_get_frame(art->clips[CLIP_COIN], 0));
    s2d_node_set_position(hud.purse, 6, -4);
    hud.coins = art_create_label(art, hud.scoreboard, "", 1);
    s2d_node_set_anchor(hud.coins, 0, 1);
    s2d_node_set_position(hud.coins, 15, 0);
    hud.clock = art_create_label(art, hud.scoreboard, "", 1);
    s2d_node_set_anchor(hud.clock, 1, 1);

    hud.banner = s2d_node_create(root);
    hud.heading = art_create_label(art, hud.banner, "", 3);
    s2d_node_set_position(hud.heading, 0, 16);
    s2d_label_set_text_color(hud.heading, s2d_rgb(0xff, 0xd4, 0x5a));
    s2d_action_run(hud.heading, s2d_forever(s2d_back_and_forth(s2d_move_by(0, 3, 1.2f, S2D_EASE_SINE_IN_OUT))));
    hud.detail = art_create_label(art, hud.banner, "", 1);
    s2d_node_set_anchor(hud.detail, 0.5f, 1);
    return hud;
}

void hud_show(const Hud *hud, Score score) {
    s2d_rect view = s2d_camera_get_view_rect(hud->camera);
    s2d_node_set_size(hud->curtain, view.w, view.h);
    s2d_node_set_visible(hud->curtain, s2d_node_get_opacity(hud->curtain) > 0);
    s2d_node_set_position(hud->banner, view.w / 2, view.h * 0.75f);
    s2d_node_set_position(hud->scoreboard, MARGIN, view.h - MARGIN);
    s2d_node_set_position(hud->clock, view.w - 2 * MARGIN, 0);
    s2d_node_set_visible(hud->scoreboard, score.steps > 0);

    /* A label whose text is the same as before does no work. */
    int seconds = (int)((float)score.steps * STEP_SECONDS);
    s2d_label_format_text(hud->coins, "%d / %d", score.coins, score.coins_in_level);
    s2d_label_format_text(hud->clock, "%d:%02d", seconds / 60, seconds % 60);
}

void hud_set_banner(const Hud *hud, const char *heading, const char *detail) {
    s2d_label_set_text(hud->heading, heading);
    s2d_label_set_text(hud->detail, detail);
    s2d_node_set_scale(hud->banner, 0.6f, 0.6f);
    s2d_action_run(hud->banner, s2d_scale_to(1, 1, 0.3f, S2D_EASE_BACK_OUT));
}

void hud_darken(const Hud *hud, float darkness, float seconds) {
    s2d_action_run(hud->curtain, s2d_fade_to(darkness, seconds, S2D_EASE_LINEAR));
}

void hud_bounce_purse(const Hud *hud) {
    s2d_node_set_scale(hud->purse, 1.5f, 1.5f);
    s2d_action_run(hud->purse, s2d_scale_to(1, 1, 0.25f, S2D_EASE_QUAD_OUT));
}

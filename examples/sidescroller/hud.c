#include "hud.h"

enum { HUD_MASK = 2 };

static const float MARGIN = 8;

static s2d_node add_icon(s2d_node parent, s2d_animation *animation, float y) {
    s2d_node icon = s2d_sprite_create(parent, s2d_animation_get_frame(animation, 0));
    s2d_node_set_position(icon, 6, y - 4);
    return icon;
}

static s2d_node add_counter(const Art *art, s2d_node parent, float y) {
    s2d_node counter = art_create_label(art, parent, "", 1);
    s2d_node_set_anchor(counter, 0, 1);
    s2d_node_set_position(counter, 16, y);
    return counter;
}

Hud hud_create(s2d_scene *scene, const Art *art) {
    Hud hud = {.camera = s2d_camera_create(scene, &(s2d_camera_desc){.mask = HUD_MASK})};
    s2d_node root = s2d_node_create(s2d_scene_root(scene));
    s2d_node_set_camera_mask(root, HUD_MASK);
    hud.curtain = art_create_panel(art, root, 0);
    hud.scoreboard = s2d_node_create(root);
    hud.coin = add_icon(hud.scoreboard, art->animations[ANIMATION_COIN], 0);
    hud.coins = add_counter(art, hud.scoreboard, 0);
    hud.gem = add_icon(hud.scoreboard, art->animations[ANIMATION_GEM], -15);
    hud.gems = add_counter(art, hud.scoreboard, -15);
    hud.clock = art_create_label(art, hud.scoreboard, "", 1);
    s2d_node_set_anchor(hud.clock, 1, 1);
    hud.top = s2d_node_create(root);
    hud.touch = touch_create(root, hud.camera);
    s2d_node_pin_to_view(hud.scoreboard, &(s2d_pin_desc){.point = {0, 1}, .offset = {MARGIN, -MARGIN}});
    s2d_node_pin_to_view(hud.clock, &(s2d_pin_desc){.point = {1, 1}, .offset = {-MARGIN, -MARGIN}});
    s2d_node_pin_to_view(hud.top, &(s2d_pin_desc){.point = {0.5f, 1}});
    return hud;
}

void hud_show(const Hud *hud, Score score) {
    s2d_rect view = s2d_camera_get_view_rect(hud->camera);
    s2d_node_set_size(hud->curtain, view.w, view.h);
    s2d_node_set_visible(hud->curtain, s2d_node_get_opacity(hud->curtain) > 0);

    /* A label whose text is the same as before does no work. */
    int seconds = score_get_seconds(score);
    s2d_label_format_text(hud->coins, "%d", score.coins);
    s2d_label_format_text(hud->gems, "%d / %d", score.gems, score.gems_in_level);
    s2d_label_format_text(hud->clock, "%d:%02d", seconds / 60, seconds % 60);
}

void hud_clear_cards(const Hud *hud) {
    s2d_node_destroy_children(hud->top);
}

void hud_darken(const Hud *hud, float darkness, float seconds) {
    s2d_action_run(hud->curtain, s2d_fade_to(darkness, seconds, S2D_EASE_LINEAR));
}

void hud_bounce(s2d_node icon) {
    s2d_node_set_scale(icon, 1.5f, 1.5f);
    s2d_action_run(icon, s2d_scale_to(1, 1, 0.25f, S2D_EASE_QUAD_OUT));
}

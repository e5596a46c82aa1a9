/* A sign spells out its text while the hero is near. The text may mix directions. */
#include "game.h"

static const float LETTERS_PER_SECOND = 110;
static const float HEIGHT = 56; /* Of the middle of the words, over the sign's foot. */
static const s2d_vec2 MARGIN = {6, 4};

static void start_sign(Game *game, Thing *sign) {
    sign->words = art_create_label(&game->art, game->world, sign->home.text, 1);
    s2d_node_set_unlit(sign->words, true);
    s2d_vec2 size = s2d_node_get_size(sign->words);
    s2d_node_set_anchor(sign->words, 0, 0);
    s2d_node_set_position(sign->words, roundf((float)sign->position.x - size.x / 2),
                          roundf((float)sign->position.y + HEIGHT - size.y / 2));
    s2d_node_set_opacity(sign->words, 0);

    s2d_node board = art_create_panel(&game->art, sign->words, 0.8f);
    s2d_node_set_position(board, -MARGIN.x, -MARGIN.y);
    s2d_node_set_size(board, size.x + 2 * MARGIN.x, size.y + 2 * MARGIN.y);
    s2d_node_set_z(board, -1);
}

static void reveal(void *unused, s2d_node words, float letters) {
    (void)unused;
    s2d_label_set_revealed(words, (size_t)letters);
}

static void step_sign(Game *game, Thing *sign) {
    bool in_reach = game->phase == PHASE_PLAYING && cpBBIntersects(hero_get_box(&game->hero), thing_get_box(sign));
    if (in_reach == sign->spent)
        return;
    sign->spent = in_reach;
    s2d_node_stop_actions(sign->words);
    s2d_action_run(sign->words, s2d_fade_to(in_reach ? 1 : 0, 0.15f, S2D_EASE_LINEAR));
    if (in_reach) {
        float letters = (float)s2d_label_get_metrics(sign->words).graphemes;
        s2d_action_run(sign->words,
                       s2d_tween_with(reveal, NULL, 0, letters, letters / LETTERS_PER_SECOND, S2D_EASE_LINEAR));
    }
}

const ThingKind SIGN = {
    .name = "sign", .animation = ANIMATION_SIGN, .box = {-60, -16, 60, 70}, .start = start_sign, .step = step_sign};

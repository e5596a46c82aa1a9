/* A sign spells out its text while the hero is near. The text may mix directions. */
#include "game.h"

static const float LETTERS_PER_SECOND = 110;
static const float HEIGHT = 52; /* Of the middle of the words, over the sign's foot. */
static const s2d_vec2 MARGIN = {6, 4};

static void start_sign(Game *game, Thing *sign) {
    sign->extra = art_create_label(&game->art, game->captions, sign->home.text, 1);
    s2d_vec2 size = s2d_node_get_size(sign->extra);
    s2d_node_set_anchor(sign->extra, 0, 0);
    s2d_node_set_position(sign->extra, roundf((float)sign->position.x - size.x / 2),
                          roundf((float)sign->position.y + HEIGHT - size.y / 2));
    s2d_node_set_visible(sign->extra, false);

    s2d_node board = art_create_panel(&game->art, sign->extra, 0.8f);
    s2d_node_set_position(board, -MARGIN.x, -MARGIN.y);
    s2d_node_set_size(board, size.x + 2 * MARGIN.x, size.y + 2 * MARGIN.y);
    s2d_node_set_z(board, -1);
}

static void step_sign(Game *game, Thing *sign) {
    bool near = game->phase == PHASE_PLAYING && cpBBIntersects(hero_get_box(&game->hero), thing_get_box(sign));
    sign->attention = near ? sign->attention + STEP_SECONDS : 0;
    s2d_node_set_visible(sign->extra, near);
    s2d_label_set_revealed(sign->extra, (size_t)(sign->attention * LETTERS_PER_SECOND));
}

const ThingKind SIGN = {
    .name = "sign", .clip = CLIP_SIGN, .box = {-52, -16, 52, 70}, .start = start_sign, .step = step_sign};

#include "cards.h"

static const s2d_color GOLD = {0xff, 0xd4, 0x5a, 0xff};

static s2d_node add_line(const Art *art, s2d_node parent, const char *text, float x, float top) {
    s2d_node label = art_create_label(art, parent, text, 1);
    s2d_node_set_anchor(label, 0.5f, 1);
    s2d_node_set_position(label, x, top);
    return label;
}

static void pop_up(s2d_node node, float delay) {
    s2d_node_set_scale(node, 0, 0);
    s2d_action_run(node, S2D_SEQUENCE(s2d_wait(delay), s2d_scale_to(1, 1, 0.3f, S2D_EASE_BACK_OUT)));
}

static s2d_node add_heading(const Art *art, s2d_node parent, const char *text, float y) {
    s2d_node heading = art_create_label(art, parent, text, 2);
    s2d_label_set_text_color(heading, GOLD);
    s2d_node_set_position(heading, 0, y);
    pop_up(heading, 0);
    return heading;
}

static s2d_node add_prompt(const Art *art, s2d_node parent, const char *text, float top) {
    s2d_node prompt = add_line(art, parent, text, 0, top);
    s2d_action_run(prompt, s2d_forever(s2d_back_and_forth(s2d_tint_to(GOLD, 0.5f, S2D_EASE_SINE_IN_OUT))));
    return prompt;
}

void card_show_act(const Art *art, s2d_node parent, const char *name) {
    s2d_action_run(add_heading(art, parent, name, -42),
                   S2D_SEQUENCE(s2d_wait(2.2f), s2d_fade_to(0, 0.3f, S2D_EASE_LINEAR), s2d_destroy_self()));
}

/* Returns the label for its figure. The columns come up one after another. */
static s2d_node add_column(const Art *art, s2d_node parent, const char *name, int column) {
    s2d_node box = s2d_node_create(parent);
    s2d_node_set_position(box, ((float)column - 1.5f) * 62, -52);
    pop_up(box, 0.6f + 0.3f * (float)column);
    s2d_node board = art_create_panel(art, box, 0.75f);
    s2d_node_set_anchor(board, 0.5f, 0.5f);
    s2d_node_set_size(board, 58, 28);
    s2d_label_set_text_color(add_line(art, box, name, 0, 11), GOLD);
    return add_line(art, box, "", 0, 0);
}

void card_show_result(const Art *art, s2d_node parent, Score score) {
    int seconds = score_get_seconds(score);
    add_heading(art, parent, "Home at last!", -22);
    s2d_label_format_text(add_column(art, parent, "Time", 0), "%d:%02d", seconds / 60, seconds % 60);
    s2d_label_format_text(add_column(art, parent, "Coins", 1), "%d / %d", score.coins, score.coins_in_level);
    s2d_label_format_text(add_column(art, parent, "Gems", 2), "%d / %d", score.gems, score.gems_in_level);
    s2d_label_format_text(add_column(art, parent, "Falls", 3), "%d", score.falls);
    pop_up(add_prompt(art, parent, "Jump to play again.", -194), RESULT_SECONDS - 0.3f);
}

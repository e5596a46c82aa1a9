/* A sprite's properties. */
#include "scene/property_rows.h"

/* One that the game has put in place of the animation's lasts until its next, and so for ever once it has ended. */
static bool saves_frame(s2d_node node, const void *data) {
    (void)data;
    const s2d_animation *animation = s2d_sprite_get_animation(node);
    s2d_frame *frame = s2d_sprite_get_frame(node);
    return animation ? frame != s2d_animation_get_frame(animation, s2d_sprite_get_animation_index(node))
                     : s2d_unless_white(frame) != NULL;
}

static bool seek(s2d_node node, float seconds) {
    s2d_animation *animation = s2d_sprite_get_animation(node);
    return animation ? s2d_sprite_play_from(node, animation, seconds)
                     : seconds == 0 || s2d_fail("animation-time", "%s has no animation", s2d_words_for_node(node).text);
}

/* clang-format off */
#define ROWS(ROW) \
    ROW(animation, ANIMATION, s2d_sprite_get_animation(node), \
        value ? s2d_sprite_play(node, value) : s2d_sprite_stop(node), "animation") \
    ROW(animation_speed, FLOAT, s2d_sprite_get_animation_speed(node), s2d_sprite_set_animation_speed(node, value), \
        "animation-speed", .max = S2D_MAX_TIME_SCALE, .initial.number = 1) \
    ROW(animation_time, FLOAT, s2d_sprite_get_animation_time(node), seek(node, value), \
        "animation-time", S2D_NOT_NEGATIVE) \
    ROW(frame, FRAME, s2d_unless_white(s2d_sprite_get_frame(node)), \
        s2d_sprite_set_frame(node, s2d_or_white(node, value)), "frame", .should_save = saves_frame) \
    ROW(flip_x, BOOL, s2d_sprite_get_flip_x(node), s2d_sprite_set_flip(node, value, s2d_sprite_get_flip_y(node)), \
        "flip-x") \
    ROW(flip_y, BOOL, s2d_sprite_get_flip_y(node), s2d_sprite_set_flip(node, s2d_sprite_get_flip_x(node), value), \
        "flip-y") \
    ROW(outline_width, FLOAT, s2d_sprite_get_outline_width(node), \
        s2d_sprite_set_outline(node, value, s2d_sprite_get_outline_color(node)), "outline-width", .max = 1024) \
    ROW(outline_color, COLOR, s2d_sprite_get_outline_color(node), \
        s2d_sprite_set_outline(node, s2d_sprite_get_outline_width(node), value), "outline-color", S2D_WHITE)
S2D_DEFINE_ROWS(s2d_sprite_rows, ROWS)

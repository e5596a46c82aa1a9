/** @file
 * Gamepads, as of a window's last poll. They may be plugged in and out at any time:
 *
 *     s2d_gamepad pad = s2d_window_get_gamepad(window, S2D_ANY_GAMEPAD);
 *     x += 200 * pad.left_stick.x * s2d_window_get_seconds(window);
 *     if (pad.pressed[S2D_GAMEPAD_SOUTH]) jump(); */
#ifndef SCENE2D_GAMEPAD_H
#define SCENE2D_GAMEPAD_H

#include <scene2d/window.h>

S2D_BEGIN_DECLS

/** Players are numbered from 0, below this. A pad takes the lowest number that is free, or waits for one. */
#define S2D_GAMEPAD_COUNT 8
/** In place of a player's number: all pads as one, for a game with one player. */
#define S2D_ANY_GAMEPAD (-1)

/** Buttons by their place, whatever is printed on them. */
typedef enum s2d_gamepad_button {
    S2D_GAMEPAD_SOUTH,          /**< A on an Xbox pad, and the cross on a PlayStation's. */
    S2D_GAMEPAD_EAST,           /**< B, or the circle. */
    S2D_GAMEPAD_WEST,           /**< X, or the square. */
    S2D_GAMEPAD_NORTH,          /**< Y, or the triangle. */
    S2D_GAMEPAD_BACK,           /**< Or select, left of the middle. */
    S2D_GAMEPAD_GUIDE,          /**< The logo, which the system may keep for itself. */
    S2D_GAMEPAD_START,          /**< Right of the middle. */
    S2D_GAMEPAD_LEFT_STICK,     /**< That stick, pressed in. */
    S2D_GAMEPAD_RIGHT_STICK,    /**< Likewise. */
    S2D_GAMEPAD_LEFT_SHOULDER,  /**< The bumper. */
    S2D_GAMEPAD_RIGHT_SHOULDER, /**< Likewise. */
    S2D_GAMEPAD_UP,             /**< Of the directional pad. */
    S2D_GAMEPAD_DOWN,           /**< Of the directional pad. */
    S2D_GAMEPAD_LEFT,           /**< Of the directional pad. */
    S2D_GAMEPAD_RIGHT,          /**< Of the directional pad. */
    S2D_GAMEPAD_LEFT_TRIGGER,   /**< Down once it is pulled about halfway. */
    S2D_GAMEPAD_RIGHT_TRIGGER   /**< Likewise. */
} s2d_gamepad_button;

/** The length of s2d_gamepad's arrays, in every release. */
#define S2D_GAMEPAD_BUTTON_COUNT 32

/** A pad. The arrays are by s2d_gamepad_button. One that is unplugged releases all that it held. */
typedef struct s2d_gamepad {
    bool connected;       /**< This player has a pad. Without one, the rest is at rest. */
    bool plugged_in;      /**< During the last poll. */
    bool unplugged;       /**< During the last poll: a good time to pause. */
    s2d_vec2 left_stick;  /**< x runs right and y up. Its length rises from 0 at the dead zone's edge to 1. */
    s2d_vec2 right_stick; /**< Likewise. */
    float left_trigger;   /**< From 0 to 1. */
    float right_trigger;  /**< Likewise. */
    bool down[S2D_GAMEPAD_BUTTON_COUNT];     /**< Held. */
    bool pressed[S2D_GAMEPAD_BUTTON_COUNT];  /**< Went down during the last poll, even if it is up again. */
    bool released[S2D_GAMEPAD_BUTTON_COUNT]; /**< Went up during the last poll, even if it is down again. */
} s2d_gamepad;

/** A player's pad, or S2D_ANY_GAMEPAD. The window looks for pads from the first such call on, so a game that asks for
 * none does not wait for SDL to find them. */
S2D_API s2d_gamepad s2d_window_get_gamepad(s2d_window *window, int player);
/** Where a lone player steers: the arrows, W, A, S and D, and any pad's directional pad and left stick, as one stick.
 * Its length is at most 1, so walking aslant is no faster. */
S2D_API s2d_vec2 s2d_window_get_direction(s2d_window *window);
/** How far a stick must be pushed to count, from 0 to 0.9. Triggers use half of it. */
S2D_API bool s2d_window_set_dead_zone(s2d_window *window, float dead_zone);
/** Its dead zone. Default: 0.2. */
S2D_API float s2d_window_get_dead_zone(const s2d_window *window);

S2D_END_DECLS

#endif

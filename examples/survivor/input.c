/* The keyboard, gamepads and fingers. The menus hear of them by themselves. */
#include "game.h"

bool input_read(void *game, s2d_window *window) {
    Game *g = game;
    Night *n = &g->night;
    if (g->demo)
        autopilot_confirm(g);
    if (g->demo || g->phase != PLAYING || n->menu.scene || s2d_window_get_taken_input(window).keys)
        return g->phase != BROKEN;
    s2d_gamepad pad = s2d_window_get_gamepad(window, S2D_ANY_GAMEPAD);
    bool touched = s2d_window_list_touches(window, NULL, 0) > 0;
    g->steer = touched ? s2d_touch_stick_get_tilt(s2d_node_find(n->hud, "stick")) : s2d_window_get_direction(window);
    g->dash |= s2d_window_was_key_pressed(window, S2D_KEY_SPACE) || pad.pressed[S2D_GAMEPAD_SOUTH];
    if (touched || g->steer.x != 0)
        s2d_node_set_visible(s2d_node_find(n->hud, "touch"), touched);
    if (s2d_window_was_key_pressed(window, S2D_KEY_ESCAPE) || pad.pressed[S2D_GAMEPAD_START] || pad.unplugged ||
        s2d_window_was_hidden(window))
        open_menu(g, PAUSE_MENU);
    return true;
}

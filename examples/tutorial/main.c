#include "game.h"

static bool read_keys(void *user, s2d_window *window) {
    game *g = user;
    g->run = (float)(s2d_window_is_key_down(window, S2D_KEY_RIGHT) - s2d_window_is_key_down(window, S2D_KEY_LEFT));
    g->jump = s2d_window_is_key_down(window, S2D_KEY_SPACE);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Coins"});
    game g = {0};
    game_start(&g);

    bool failed = *s2d_last_error() != '\0' || !s2d_window_run(window, g.scene, read_keys, &g);
    s2d_scene_destroy(g.scene);
    s2d_window_destroy(window);
    return failed;
}

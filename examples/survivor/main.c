/* Last Light: the window and the command line. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "Usage: scene2d-survivor [--demo] [--no-draw] [--seed N] [--frames N] [--screenshot FILE]\n"
                            "  --demo             Play by itself\n"
                            "  --no-draw          Play the demo at full speed, with no window\n"
                            "  --seed N           Deal another night\n"
                            "  --frames N         Play N frames of the demo at full speed, and stop\n"
                            "  --screenshot FILE  Save the last frame as a PNG\n";

static bool fast_forward(Game *g, long frames) {
    g->demo = true;
    s2d_scene_set_target(g->scene, 1280, 720, 1);
    while (frames > 0 && g->phase != BROKEN && !(g->phase >= WON && g->night.menu.scene)) {
        frames -= g->phase != LOADING;
        autopilot_confirm(g);
        s2d_scene_update(g->scene, 1.0f / SECOND);
    }
    const Night *n = &g->night;
    const char *outcome = g->phase == WON ? "victory" : g->phase == LOST ? "defeat" : "stopped";
    printf("%s after %d seconds: level %d, %d laid to rest, %d walked at once\n", outcome, n->steps / SECOND, n->level,
           n->kills, n->most_alive);
    return !*s2d_last_error();
}

int main(int argc, char **argv) {
    static Game game = {.seed = 1};
    const char *screenshot = NULL;
    long frames = 0;
    bool draws = true;
    for (int i = 1; i < argc; i++) {
        const char *name = argv[i];
        if (!strcmp(name, "--demo") || (!strcmp(name, "--no-draw") && !screenshot)) {
            game.demo = true;
            draws &= !strcmp(name, "--demo");
            continue;
        }
        char *value = ++i < argc ? argv[i] : "", *end;
        long number = strtol(value, &end, 10);
        if (!strcmp(name, "--screenshot") && *value && draws) {
            screenshot = value;
        } else if (!strcmp(name, "--frames") && number > 0 && !*end) {
            frames = number;
        } else if (!strcmp(name, "--seed") && number > 0 && !*end) {
            game.seed = (uint32_t)number;
        } else {
            bool asked = !strcmp(name, "--help");
            fputs(USAGE, asked ? stdout : stderr);
            return asked ? EXIT_SUCCESS : 2;
        }
    }
    game.folder = s2d_program_path(ASSETS);
    game.window = draws ? s2d_window_create(&(s2d_window_desc){.title = "Last Light"}) : NULL;
    bool ok = (!draws || s2d_window_add_inspector(game.window, NULL)) && game_open(&game);
    if (ok && (!draws || frames || !s2d_window_has_display(game.window)))
        ok = fast_forward(&game, frames ? frames : 600L * SECOND);
    else if (ok)
        ok = s2d_window_run(game.window, game.scene, input_read, &game) && game.phase != BROKEN;
    ok = ok && (!screenshot || s2d_window_save_screenshot(game.window, game.scene, screenshot));
    if (game.phase == BROKEN) /* A search that misses is not logged. */
        fprintf(stderr, "scene2d-survivor cannot start: %s\n", s2d_last_error());
    s2d_scene_destroy(game.scene);
    s2d_window_destroy(game.window);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

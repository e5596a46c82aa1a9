/* Fox Hill: the window, and the two ways to drive the game, by a player and by the autopilot. */
#include "autopilot.h"
#include "options.h"
#include "system.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#if S2D_SDL_VERSION == 3
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#else
#include <SDL.h>
#endif

enum {
    WINDOW_SCALE = 3,
    SHORT_DEMO_FRAMES = 420,
    MAX_DEMO_FRAMES = 60 * 60 * 10, /* The autopilot gives up on a level after ten minutes. */
    UNSEEN_DRAW_INTERVAL = 300,
    EXIT_USAGE = 2
};

typedef struct App {
    Options options;

    s2d_window *window; /* NULL with --no-draw. */
    Game game;
    long frames;
    bool failed;

    Autopilot pilot; /* For the demo. */
    uint64_t demo_start;
} App;

/* False when it is time to stop. */
static bool begin_frame(App *app) {
    if (app->options.frames && app->frames == app->options.frames)
        return false;
    if (app->window) {
        if (!controls_poll(app->window))
            return false;
        /* The camera and the HUD need the window's new shape before the frame is drawn. */
        s2d_window_fit_scene(app->window, app->game.scene);
    }
    app->frames++;
    return true;
}

static bool play(App *app) {
    Input input = controls_read(app->window);
    touch_read(&app->game.hud.touch, app->window, &input);
    menus_read(&app->game.menus, &input);
    input.pause |= s2d_window_was_hidden(app->window) && app->game.phase == PHASE_PLAYING;
    if (app->game.phase == PHASE_OVER && (input.jump || input.retry)) {
        Menus kept = app->game.menus;
        game_close(&app->game);
        bool opened = game_open(&app->game, s2d_program_path(ASSETS).text);
        app->game.menus.window = kept.window;
        app->game.menus.shake = kept.shake;
        return opened;
    }
    game_advance(&app->game, input, s2d_window_get_seconds(app->window));
    return s2d_window_draw(app->window, app->game.scene);
}

/* Keeps a demo that is being watched to real time, and returns whether to draw this frame. Software OpenGL is slow, so
 * frames are skipped when the demo is late, and nearly all of them when nobody can see it. */
static bool pace_demo(const App *app) {
    if (!app->window || !s2d_window_has_display(app->window))
        return app->window && app->frames % UNSEEN_DRAW_INTERVAL == 1;
    double early = (double)(app->frames - 1) * STEP_SECONDS * 1000 - (double)(SDL_GetTicks() - app->demo_start);
    if (early > 0)
        SDL_Delay((uint32_t)early);
    return early > -50 || app->frames % 15 == 0;
}

static void report(const App *app) {
    const Game *game = &app->game;
    s2d_scene_stats stats = s2d_scene_get_stats(game->scene);
    printf("%s: %ld frames, x = %.0f of %.0f, %d of %d coins, %d of %d gems, %d falls, %" PRIu64 " nodes, %" PRIu64
           " transforms computed\n",
           game->phase >= PHASE_WON ? "level complete" : "demo stopped", app->frames,
           cpBodyGetPosition(game->hero.body).x, s2d_node_get_size(game->map).x, game->score.coins,
           game->score.coins_in_level, game->score.gems, game->score.gems_in_level, game->score.falls, stats.nodes,
           stats.transforms_computed);
    if (app->window) {
        s2d_renderer_stats drawn = s2d_renderer_get_stats(s2d_window_get_renderer(app->window));
        printf("last frame drawn: %" PRIu64 " quads in %" PRIu64 " draw calls\n", drawn.quads, drawn.draw_calls);
    }
}

static bool play_demo(App *app) {
    game_advance(&app->game, autopilot_decide(&app->pilot, &app->game), STEP_SECONDS);
    if (pace_demo(app) && !s2d_window_draw(app->window, app->game.scene))
        return false;
    if (app->frames < MAX_DEMO_FRAMES)
        return true;
    report(app);
    return complain("the demo found no way to the flag");
}

static bool take_frame(void *user, s2d_window *window) {
    (void)window;
    App *app = user;
    if ((app->options.demo && app->game.phase == PHASE_OVER) || !begin_frame(app))
        return false;
    app->failed = !(app->options.demo ? play_demo(app) : play(app));
    return !app->failed;
}

static bool take_frames(App *app) {
    if (app->options.demo && !autopilot_init(&app->pilot, &app->game))
        return false;
    app->demo_start = SDL_GetTicks();
    if (app->window) {
        /* With no scene, since each new game has a new one. */
        s2d_window_run(app->window, NULL, take_frame, app);
    } else {
        while (take_frame(app, NULL)) {
        }
    }
    if (app->options.demo && !app->failed)
        report(app);
    return !app->failed;
}

static bool open_window(App *app) {
    app->window = s2d_window_create(&(s2d_window_desc){.title = "Fox Hill",
                                                       .width = VIEW_WIDTH * WINDOW_SCALE,
                                                       .height = VIEW_HEIGHT * WINDOW_SCALE,
                                                       .background = s2d_map_get_info(app->game.map)->background});
    if (!app->window)
        return false;
    s2d_window_add_inspector(app->window, NULL);
    app->game.menus.window = app->window;
    Options *options = &app->options;
    if (!s2d_window_has_display(app->window) && !options->demo) {
        puts("There is no display, so the game plays a short demo and saves a screenshot.");
        options->demo = true;
        options->frames = options->frames ? options->frames : SHORT_DEMO_FRAMES;
        options->screenshot = options->screenshot ? options->screenshot : "screenshot.png";
    }
    return true;
}

static bool save_screenshot(App *app) {
    if (!s2d_window_save_screenshot(app->window, app->game.scene, app->options.screenshot))
        return false;
    printf("Saved %s\n", path_resolve(app->options.screenshot).text);
    return true;
}

static bool run(App *app) {
    if (!game_open(&app->game, s2d_program_path(ASSETS).text))
        return false;
    if (!app->options.no_draw && !open_window(app))
        return false;
    if (!take_frames(app))
        return false;
    return !app->options.screenshot || save_screenshot(app);
}

int main(int argc, char **argv) {
    App app = {0};
    if (!options_parse(&app.options, argc, argv))
        return EXIT_USAGE;
    if (app.options.help) {
        options_print_help();
        return EXIT_SUCCESS;
    }
    bool succeeded = run(&app);
    game_close(&app.game);
    s2d_window_destroy(app.window);
    SDL_Quit();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

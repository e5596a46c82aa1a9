/* The main loop, for a game that hands it over. */
#include "window/window.h"

#include "base/error.h"
#include "scene/callbacks.h"
#include "window/host.h"

typedef struct main_loop {
    s2d_window *window;
    s2d_scene *scene;
    s2d_window_fn frame;
    void *user;
    bool failed;
} main_loop;

static bool call_game(const main_loop *loop) {
    return (!loop->frame || loop->frame(loop->user, loop->window)) && !loop->window->destroyed &&
           !s2d_window_is_closed(loop->window);
}

/* Input is read last thing before the game sees it, and drawn in the same turn. */
static bool take_steps(main_loop *loop) {
    s2d_window *window = loop->window;
    s2d_scene *scene = loop->scene;
    if (!s2d_window_poll(window) || !s2d_window_fit_scene(window, scene)) {
        loop->failed = !window->destroyed && !s2d_window_is_closed(window);
        return false;
    }
    if (scene->destroy_pending || !call_game(loop) || scene->destroy_pending) {
        return false;
    }
    s2d_scene_update(scene, window->timer.seconds);
    if (scene->destroy_pending || window->destroyed) {
        return false;
    }
    loop->failed = !s2d_window_draw(window, scene);
    return !loop->failed;
}

/* Any callback may destroy the window or the scene. */
static s2d_turn_result take_turn(void *user) {
    main_loop *loop = user;
    bool goes_on;
    s2d_window_hold(loop->window);
    if (loop->scene) {
        s2d_scene_enter(loop->scene);
        goes_on = take_steps(loop);
        goes_on = s2d_scene_leave(loop->scene) && goes_on;
    } else {
        goes_on = !s2d_window_is_closed(loop->window) && call_game(loop);
    }
    goes_on = s2d_window_drop(loop->window) && goes_on;
    return goes_on ? S2D_TURN_GOES_ON : loop->failed ? S2D_TURN_FAILED : S2D_TURN_ENDED;
}

bool s2d_window_run(s2d_window *window, s2d_scene *scene, s2d_window_fn frame, void *user) {
    if (!S2D_PRESENT(window, "window") || (!frame && !S2D_PRESENT(scene, "scene"))) {
        return false;
    }
    return s2d_host_run(take_turn, &(main_loop){window, scene, frame, user, false}) != S2D_TURN_FAILED;
}

#define HARNESS_ITSELF
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES_WITH_NO_DISPLAY = 3, EXIT_USAGE = 2 };
static const float SCREENSHOT_STEP = 1.0F / 60;

static struct {
    const char *name;
    const char *screenshot;
    long frames, last_frame;
    bool failed;
    char mismatch[1024];
} run;

bool harness_match_png(const s2d_image *actual, const char *path, const s2d_match_desc *desc) {
    bool matched = s2d_test_match_png(actual, path, desc);
    if (!matched)
        snprintf(run.mismatch, sizeof run.mismatch, "%s", s2d_last_error());
    return matched;
}

float harness_get_seconds(const s2d_window *window) {
    return run.screenshot ? SCREENSHOT_STEP : s2d_window_get_seconds(window);
}

static bool take_frame(s2d_window *window, s2d_scene *scene) {
    if (!run.screenshot)
        return s2d_window_frame(window, scene);
    s2d_window_fit_scene(window, scene);
    s2d_scene_update(scene, SCREENSHOT_STEP);
    return s2d_window_draw(window, scene) && s2d_window_poll(window);
}

bool harness_frame(s2d_window *window, s2d_scene *scene) {
    /* Asked in any case, since a window with no display closes itself unless the game has asked. */
    if (window && !s2d_window_has_display(window) && !run.last_frame) {
        run.last_frame = FRAMES_WITH_NO_DISPLAY;
        printf("There is no display, so %s stops after %ld frames.\n", run.name, run.last_frame);
    }
    bool open = take_frame(window, scene);
    if (open && ++run.frames != run.last_frame)
        return true;
    run.failed = !open && (!window || !s2d_window_is_closed(window));
    if (!run.failed && run.screenshot)
        run.failed = !s2d_window_save_screenshot(window, scene, run.screenshot);
    /* The examples leave out error checks, to be short. No call of theirs should fail. */
    run.failed = run.failed || strcmp(s2d_last_error(), run.mismatch) != 0;
    if (run.failed)
        fprintf(stderr, "%s stops, because a call failed.\n", run.name);
    s2d_window_close(window);
    return false;
}

typedef struct example_loop {
    s2d_scene *scene;
    s2d_window_fn frame;
    void *user;
} example_loop;

static bool take_turn(void *user, s2d_window *window) {
    const example_loop *loop = user;
    return (!loop->scene || harness_frame(window, loop->scene)) && (!loop->frame || loop->frame(loop->user, window));
}

bool harness_run(s2d_window *window, s2d_scene *scene, s2d_window_fn frame, void *user) {
    if (!s2d_window_run(window, NULL, take_turn, &(example_loop){scene, frame, user}))
        run.failed = true;
    return !run.failed;
}

static bool take_option(const char *option, const char *value) {
    char *end;
    if (!strcmp(option, "--screenshot")) {
        run.screenshot = value;
        return true;
    }
    run.last_frame = strtol(value, &end, 10);
    return !strcmp(option, "--frames") && !*end && run.last_frame > 0;
}

int main(int argc, char **argv) {
    run.name = argv[0];
    for (int i = 1; i < argc; i += 2) {
        bool help = !strcmp(argv[i], "--help");
        if (help || i + 1 == argc || !take_option(argv[i], argv[i + 1])) {
            if (!help)
                fprintf(stderr, "%s: '%s' is unknown, or lacks a good value\n", run.name, argv[i]);
            fprintf(help ? stdout : stderr, "Usage: %s [--frames N] [--screenshot FILE]\n", run.name);
            return help ? EXIT_SUCCESS : EXIT_USAGE;
        }
    }
    int status = harness_run_example();
    return run.failed ? EXIT_FAILURE : status;
}

/* view in a real window, worked by xdotool and watched through the file that Xvfb keeps its screen in. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "command.h"
#include "support/sdl.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 1280, HEIGHT = 720, PATIENCE_IN_LOOKS = 600, SKIPPED = 77 };

/* The commands call the window %1. They wait until its title matches. */
#define xdotool(title, commands)                                                                                       \
    assert_int_equal(system("timeout 30 xdotool search --sync --name '" title "' " commands " >/dev/null"), 0)

static pid_t viewer;

static void start_viewer(const char *path) {
    viewer = fork();
    if (viewer == 0) {
        _exit(execlp("scene2d", "scene2d", "view", path, (char *)NULL));
    }
}

static int stop_viewer(void **state) {
    if (viewer > 0) {
        (void)kill(viewer, SIGKILL);
        (void)waitpid(viewer, NULL, 0);
    }
    return folder_teardown(state);
}

/* The file ends with the pixels, as blue, green, red and a spare byte. */
static bool screen_shows(s2d_color color, size_t pixels, size_t left) {
    size_t size = 0;
    char *file = folder_read("../Xvfb_screen0", &size);
    const uint8_t *pixel = (const uint8_t *)file + size - (size_t)WIDTH * HEIGHT * 4;
    size_t count = 0;
    size_t leftmost = WIDTH;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++, pixel += 4) {
        if (pixel[0] == color.b && pixel[1] == color.g && pixel[2] == color.r) {
            count++;
            leftmost = i % WIDTH < leftmost ? i % WIDTH : leftmost;
        }
    }
    free(file);
    return count == pixels && leftmost == left;
}

#define wait_for_square(color, side, left)                                                                             \
    for (int looks = 0; !screen_shows(color, (size_t)(side) * (side), left); looks++) {                                \
        assert_true(looks < PATIENCE_IN_LOOKS);                                                                        \
        SDL_Delay(50);                                                                                                 \
    }

static s2d_color red_and_green(int x, int y) {
    (void)y;
    return x < 10 ? RED : GREEN;
}

static s2d_color blue(int x, int y) {
    (void)x, (void)y;
    return BLUE;
}

static void it_fits_zooms_pans_reloads_and_quits(void **state) {
    (void)state;
    write_painted_png("a.png", 20, 10, red_and_green);
    folder_write_text("a.atlas", "a.png\na\nbounds:0,0,10,10\n");
    start_viewer("a.atlas");
    wait_for_square(RED, 80, WIDTH / 2 - 40);
    xdotool("a.atlas - 800%$", "windowfocus --sync %1 mousemove 640 360 sleep 0.2 click --window 0 --repeat 4 4");
    wait_for_square(RED, 160, WIDTH / 2 - 80);
    xdotool("a.atlas", "key --window 0 1");
    wait_for_square(RED, 10, WIDTH / 2 - 5);
    xdotool("a.atlas", "mousedown --window 0 1 mousemove 740 360 mouseup --window 0 1");
    wait_for_square(RED, 10, WIDTH / 2 + 95);

    folder_write_text("a.atlas", "a.png\na\nbounds:10,0,");
    xdotool("not reloaded", "");
    assert_true(screen_shows(RED, 100, WIDTH / 2 + 95));
    folder_write_text("a.atlas", "a.png\na\nbounds:10,0,8,8\n");
    wait_for_square(GREEN, 8, WIDTH / 2 + 95);
    write_painted_png("a.png", 30, 30, blue);
    wait_for_square(BLUE, 8, WIDTH / 2 + 95);

    int status = -1;
    xdotool("a.atlas - 100%$", "key --window 0 Escape");
    assert_int_equal(waitpid(viewer, &status, 0), viewer);
    viewer = 0;
    assert_int_equal(status, 0);
}

static void a_map_follows_its_external_tileset(void **state) {
    (void)state;
#ifndef TEST_HAS_FORMATS
    skip();
#endif
    write_painted_png("a.png", 20, 10, red_and_green);
    write_painted_png("b.png", 10, 10, blue);
    folder_write_text("a.tsx", "<tileset tilewidth='10' tileheight='10'><image source='a.png'/></tileset>");
    folder_write_text("a.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='10' tileheight='10'>"
                               "<tileset firstgid='1' source='a.tsx'/>"
                               "<layer width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    start_viewer("a.tmx");
    wait_for_square(RED, 80, WIDTH / 2 - 40);
    folder_write_text("a.tsx", "<tileset tilewidth='10' tileheight='10'><image source='b.png'/></tileset>");
    wait_for_square(BLUE, 80, WIDTH / 2 - 40);
}

int main(void) {
    /* On a developer's own display it would take over their keyboard and mouse. */
    if (!getenv("SCENE2D_TEST_XVFB")) {
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(it_fits_zooms_pans_reloads_and_quits, folder_setup, stop_viewer),
        cmocka_unit_test_setup_teardown(a_map_follows_its_external_tileset, folder_setup, stop_viewer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

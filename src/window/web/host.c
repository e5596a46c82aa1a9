/* The window is the page's canvas, and the browser paces its frames. */
#include "window/host.h"

#include "base/error.h"
#include "base/hooks.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

/* clang-format off */
/* SDL measures the canvas only when the browser's window is resized, which a new layout or monitor does not do. */
EM_JS(void, follow_canvas, (void), {
    const canvas = Module['canvas'];
    const shape = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio].join();
    if (canvas.scene2dShape != shape) {
        canvas.scene2dShape = shape;
        dispatchEvent(new UIEvent('resize'));
    }
})

/* Whether it has been called again and again for seconds, with no turn for the browser in between. */
EM_JS(bool, is_browser_starved, (void), {
    const canvas = Module['canvas'];
    if (!canvas.scene2dBusy) {
        canvas.scene2dBusy = {since: performance.now(), polls: 0};
        queueMicrotask(() => canvas.scene2dBusy = null);
    }
    return ++canvas.scene2dBusy.polls > 10 && performance.now() - canvas.scene2dBusy.since > 5000;
})

/* SDL takes the pointer to be at a new window's corner. Its first real move brings it back. */
EM_JS(void, withdraw_pointer, (void), { Module['canvas'].dispatchEvent(new MouseEvent('mouseleave')); })

EM_JS(bool, is_page_hidden, (void), { return document.hidden; })
EM_JS(bool, is_page_fullscreen, (void), { return !!document.fullscreenElement; })
/* clang-format on */

bool s2d_host_admit(s2d_window_desc *desc, const char *call) {
    desc->gles = true;
    desc->fixed_size = desc->hidden; /* one that shows has the size that the page gives its canvas */
    return !SDL_WasInit(SDL_INIT_VIDEO) || !SDL_GL_GetCurrentWindow() ||
           s2d_fail(call, "a web page has only one window, and that is open already");
}

void s2d_host_finish_opening(bool vsync) {
    (void)vsync;
    withdraw_pointer();
}

/* SDL's own way fixes the canvas's size, and would miss a phone that is turned. */
bool s2d_host_set_fullscreen(SDL_Window *sdl, bool fullscreen, const char *call) {
    if (fullscreen == s2d_host_is_fullscreen(sdl)) {
        return true;
    }
    const bool at_next_input = true; /* if the player has not just pressed something */
    return (fullscreen ? emscripten_request_fullscreen("#canvas", at_next_input) : emscripten_exit_fullscreen()) >= 0 ||
           s2d_fail(call, "this browser does not let the page fill the screen");
}

bool s2d_host_is_fullscreen(SDL_Window *sdl) {
    (void)sdl;
    return is_page_fullscreen();
}

bool s2d_host_begin_poll(const char *call) {
    follow_canvas();
    return !is_browser_starved() ||
           s2d_fail(call, "a browser shows nothing while the game's own loop runs: use s2d_window_run");
}

void s2d_host_sleep(Uint32 milliseconds) {
    (void)milliseconds;
}

typedef struct page_loop {
    s2d_turn_result (*take_turn)(void *loop);
    void *loop;
} page_loop;

static void animate(void *user) {
    const page_loop *page = user;
    const s2d_turn_result result = is_page_hidden() ? S2D_TURN_GOES_ON : page->take_turn(page->loop);
    if (result == S2D_TURN_FAILED) {
        s2d_log(&(s2d_hooks){0}, S2D_LOG_ERROR, "%s", s2d_last_error());
    }
    if (result != S2D_TURN_GOES_ON) {
        emscripten_cancel_main_loop();
        emscripten_force_exit(result == S2D_TURN_FAILED); /* as main() would have, had it gone on */
    }
}

/* Emscripten leaves here by an exception of JavaScript's, which keeps C's stack as it is. */
s2d_turn_result s2d_host_run(s2d_turn_result (*take_turn)(void *loop), void *loop) {
    emscripten_set_main_loop_arg(animate, &(page_loop){take_turn, loop}, 0, true);
    return S2D_TURN_ENDED;
}

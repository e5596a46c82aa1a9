#include "window/surface.h"

#include "base/error.h"
#include "window/host.h"

#include <string.h>

#define VIDEO_DRIVER_HINT S2D_BY_SDL("SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER")

const char *s2d_suggest_hint(const char *name, const char *value) {
    return !SDL_GetHint(name) && SDL_SetHintWithPriority(name, value, SDL_HINT_DEFAULT) ? name : NULL;
}

static void clear_hint(const char *name) {
    if (name) {
        (void)SDL_SetHintWithPriority(name, NULL, SDL_HINT_DEFAULT);
    }
}

/* With no desktop, SDL prints an error when it probes for Wayland. */
static bool has_no_desktop(void) {
    return strcmp(SDL_GetPlatform(), "Linux") == 0 && !SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") &&
           !SDL_getenv("WAYLAND_SOCKET") && !SDL_getenv("XDG_RUNTIME_DIR");
}

/* SDL counts initialisations, so this does not disturb the game's own or another window's. */
static bool start_video(bool hidden, const char *call) {
    /* SDL turns Ctrl+C into an event, which a tool with a hidden window may never poll for. */
    const char *signals = hidden ? s2d_suggest_hint("SDL_NO_SIGNAL_HANDLERS", "1") : NULL;
    const char *points = s2d_suggest_hint("SDL_WINDOWS_DPI_SCALING", "1");
    const char *console = has_no_desktop() ? s2d_suggest_hint(VIDEO_DRIVER_HINT, "kmsdrm,offscreen") : NULL;
    bool started = S2D_SDL_OK(SDL_InitSubSystem(SDL_INIT_VIDEO));
    clear_hint(console);
    /* Not every SDL falls back to this driver by itself. */
    const char *driver = started ? NULL : s2d_suggest_hint(VIDEO_DRIVER_HINT, "offscreen");
    if (driver) {
        started = S2D_SDL_OK(SDL_InitSubSystem(SDL_INIT_VIDEO));
    }
    clear_hint(driver);
    clear_hint(points);
    clear_hint(signals);
    return started || s2d_fail(call, "cannot start SDL's video: %s", SDL_GetError());
}

/* Other attributes, such as multisampling, stay as the game has set them. */
static void ask_for_context(bool gles) {
    (void)SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                              gles ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    (void)SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    (void)SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, gles ? 0 : 3);
    (void)SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    (void)SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    (void)SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    (void)SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    (void)SDL_GL_SetAttribute(SDL_GL_DOUBLEBUFFER, 1);
}

/* The window is made anew for each API, because its pixel format and its GL library are chosen with it. */
static bool open_with_api(s2d_surface *surface, const s2d_window_desc *desc, bool gles, const char *call) {
    const Uint32 flags = (Uint32)(SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI) |
                         (desc->fixed_size ? 0U : (Uint32)SDL_WINDOW_RESIZABLE);
    ask_for_context(gles);
    SDL_Window *sdl = S2D_BY_SDL(
        SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, desc->width, desc->height, flags),
        SDL_CreateWindow(desc->title, desc->width, desc->height, flags));
    SDL_GLContext context = sdl ? SDL_GL_CreateContext(sdl) : NULL;
    if (context) {
        *surface = (s2d_surface){sdl, context};
        return true;
    }
    s2d_fail(call, "cannot open a %d x %d window with %sOpenGL ES 3.0 on SDL's \"%s\" driver: %s", desc->width,
             desc->height, desc->gles ? "" : "OpenGL 3.3 or ", SDL_GetCurrentVideoDriver(), SDL_GetError());
    if (sdl) {
        SDL_DestroyWindow(sdl);
    }
    return false;
}

bool s2d_surface_open(s2d_surface *surface, const s2d_window_desc *desc, const char *call) {
    if (!start_video(desc->hidden, call)) {
        return false;
    }
    const s2d_error before = s2d_error_save();
    if (!open_with_api(surface, desc, desc->gles, call) && (desc->gles || !open_with_api(surface, desc, true, call))) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return false;
    }
    s2d_error_restore(&before);
    s2d_host_finish_opening(!desc->no_vsync && !desc->hidden);
    return true;
}

void s2d_surface_close(s2d_surface *surface) {
    /* A game that has called SDL_Quit() has closed it already. */
    if (surface->sdl && SDL_WasInit(SDL_INIT_VIDEO)) {
        SDL_GL_DeleteContext(surface->context);
        SDL_DestroyWindow(surface->sdl);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
    *surface = (s2d_surface){0};
}

bool s2d_surface_make_current(const s2d_surface *surface, const char *call) {
    return S2D_SDL_OK(SDL_GL_MakeCurrent(surface->sdl, surface->context)) ||
           s2d_fail(call, "cannot use the window's GL context: %s", SDL_GetError());
}

s2d_target s2d_surface_measure(const s2d_surface *surface) {
    s2d_target target = {.pixel_ratio = 1};
    int points = 0;
    SDL_GetWindowSize(surface->sdl, &points, NULL);
    S2D_BY_SDL(SDL_GL_GetDrawableSize, SDL_GetWindowSizeInPixels)(surface->sdl, &target.width, &target.height);
    if (points > 0 && target.width > 0) {
        target.pixel_ratio = (float)target.width / (float)points;
    }
    return target;
}

int s2d_surface_refresh_rate(const s2d_surface *surface) {
#if S2D_SDL_VERSION == 3
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(surface->sdl));
    const int rate = mode ? (int)mode->refresh_rate : 0;
#else
    SDL_DisplayMode mode = {0};
    const int display = SDL_GetWindowDisplayIndex(surface->sdl);
    const int rate = display >= 0 && SDL_GetCurrentDisplayMode(display, &mode) == 0 ? mode.refresh_rate : 0;
#endif
    return rate > 0 ? rate : 60;
}

void s2d_surface_restore(s2d_surface before) {
    if (before.context) {
        (void)SDL_GL_MakeCurrent(before.sdl, before.context);
    }
}

s2d_surface s2d_surface_current(void) {
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        return (s2d_surface){0};
    }
    return (s2d_surface){SDL_GL_GetCurrentWindow(), SDL_GL_GetCurrentContext()};
}

bool s2d_video_has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && strcmp(driver, "offscreen") != 0;
}

#include "window/window.h"

#include "base/error.h"
#include "base/memory.h"
#include "debug/overlay.h"
#include "platform/gl_loader.h"
#include "render/renderer.h"
#include "window/host.h"

enum { LONGEST_SIDE = 16384 }; /* SDL's own limit */

void s2d_window_close(s2d_window *window) {
    if (S2D_PRESENT(window, "window")) {
        (void)SDL_AtomicSet(&window->closed, 1);
    }
}

bool s2d_window_is_closed(const s2d_window *window) {
    return S2D_PRESENT(window, "window") && SDL_AtomicGet((SDL_atomic_t *)&window->closed) != 0;
}

bool s2d_window_was_hidden(const s2d_window *window) {
    return S2D_PRESENT(window, "window") && window->input.was_hidden;
}

float s2d_window_get_seconds(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->timer.seconds : 0;
}

static s2d_color opaque(s2d_color color) {
    return s2d_rgb(color.r, color.g, color.b);
}

static bool resolve_desc(const s2d_window_desc *given, s2d_window_desc *desc, const char *call) {
    *desc = given ? *given : (s2d_window_desc){0};
    if (desc->width < 0 || desc->height < 0 || desc->width > LONGEST_SIDE || desc->height > LONGEST_SIDE) {
        return s2d_fail(call, "%d x %d is not a size for a window: a side is at most %d, and not negative", desc->width,
                        desc->height, LONGEST_SIDE);
    }
    desc->title = desc->title ? desc->title : "scene2d";
    desc->width = desc->width ? desc->width : 1280;
    desc->height = desc->height ? desc->height : 720;
    return s2d_allocator_resolve(&desc->allocator, &desc->allocator, call) && s2d_host_admit(desc, call);
}

/* Also frees a partly made window. `next` is the context to leave current. */
static void free_window(s2d_window *window, s2d_surface next) {
    const bool next_survives = next.context && next.context != window->surface.context;
    if (window->tool) {
        window->tool->destroy(window);
    }
    if (window->renderer) {
        (void)SDL_GL_MakeCurrent(window->surface.sdl, window->surface.context);
        s2d_renderer_destroy(window->renderer);
    }
    s2d_feed_scene(&window->feed, NULL);
    s2d_text_input_stop(&window->text_input);
    s2d_gamepads_close(&window->gamepads);
    s2d_disconnect_events(window);
    s2d_surface_close(&window->surface);
    if (next_survives) {
        (void)SDL_GL_MakeCurrent(next.sdl, next.context);
    }
    const s2d_allocator allocator = window->allocator;
    s2d_input_free(&allocator, &window->input);
    s2d_input_free(&allocator, &window->pending_input);
    S2D_FREE_ARRAY(&allocator, &window->sent.fingers);
    S2D_FREE_ARRAY(&allocator, &window->sent.events);
    s2d_free(&allocator, window);
}

static bool open_window(s2d_window *window, const s2d_window_desc *desc, const char *call) {
    const bool starts_video = !SDL_WasInit(SDL_INIT_VIDEO);
    if (!s2d_surface_open(&window->surface, desc, call) || !s2d_connect_events(window, call)) {
        return false;
    }
    window->text_input.window = window->surface.sdl;
    window->renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = desc->allocator});
    if (!window->renderer) {
        return s2d_fail_within(call);
    }
    if (!desc->hidden) {
        SDL_ShowWindow(window->surface.sdl);
    }
    /* SDL2 starts with it on. A hidden window leaves it to the game's own. */
    if (starts_video || !desc->hidden) {
        S2D_BY_SDL(SDL_StopTextInput(), (void)0);
    }
    return true;
}

s2d_window *s2d_window_create(const s2d_window_desc *desc) {
    s2d_window_desc resolved;
    if (!resolve_desc(desc, &resolved, __func__) || !s2d_check_platform(__func__)) {
        return NULL;
    }
    s2d_window *window = s2d_allocate(&resolved.allocator, 1, sizeof *window);
    if (!window) {
        s2d_fail_within(__func__);
        return NULL;
    }
    window->allocator = resolved.allocator;
    window->background = opaque(resolved.background);
    window->paced = !resolved.no_vsync && !resolved.hidden;
    window->skips_idle_frames = resolved.skip_idle_frames;
    window->hidden = window->may_run_unseen = resolved.hidden;
    window->gamepads.dead_zone = 0.2F;
    window->on_event = resolved.on_event;
    window->user = resolved.user;

    const s2d_surface before = s2d_surface_current();
    if (!open_window(window, &resolved, __func__)) {
        free_window(window, before);
        return NULL;
    }
    return window;
}

void s2d_window_destroy(s2d_window *window) {
    if (!window) {
        return;
    }
    if (window->holds == 0 && !s2d_check_not_drawing(window->renderer, __func__)) {
        return;
    }
    window->destroyed = true;
    if (window->holds == 0) {
        free_window(window, s2d_surface_current());
    }
}

void s2d_window_hold(s2d_window *window) {
    window->holds++;
}

bool s2d_window_drop(s2d_window *window) {
    window->holds--;
    if (!window->destroyed) {
        return true;
    }
    s2d_window_destroy(window);
    return false;
}

s2d_target s2d_window_get_target(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? s2d_surface_measure(&window->surface) : (s2d_target){0};
}

bool s2d_window_has_display(const s2d_window *window) {
    if (!S2D_PRESENT(window, "window")) {
        return false;
    }
    ((s2d_window *)window)->may_run_unseen = true;
    return s2d_video_has_display();
}

bool s2d_window_set_title(s2d_window *window, const char *title) {
    if (!S2D_PRESENT(window, "window") || !S2D_PRESENT(title, "title")) {
        return false;
    }
    /* SDL frees the old title before it copies the new one, which may be a part of it. */
    char *copy = SDL_strdup(title);
    if (!copy) {
        return s2d_fail(__func__, "out of memory in SDL");
    }
    SDL_SetWindowTitle(window->surface.sdl, copy);
    SDL_free(copy);
    return true;
}

const char *s2d_window_get_title(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? SDL_GetWindowTitle(window->surface.sdl) : "";
}

bool s2d_window_set_background(s2d_window *window, s2d_color color) {
    if (!S2D_PRESENT(window, "window")) {
        return false;
    }
    const s2d_color old = window->background;
    if (color.r != old.r || color.g != old.g || color.b != old.b) {
        window->background = opaque(color);
        window->shown_state = 0;
    }
    return true;
}

s2d_color s2d_window_get_background(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->background : (s2d_color){0};
}

bool s2d_window_set_overlay(s2d_window *window, uint32_t overlay) {
    if (!S2D_PRESENT(window, "window") || !s2d_check_overlay(overlay, __func__)) {
        return false;
    }
    if (window->overlay != overlay) {
        window->overlay = overlay;
        window->shown_state = 0;
    }
    return true;
}

uint32_t s2d_window_get_overlay(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->overlay : 0;
}

bool s2d_window_set_fullscreen(s2d_window *window, bool fullscreen) {
    return S2D_PRESENT(window, "window") && s2d_host_set_fullscreen(window->surface.sdl, fullscreen, __func__);
}

bool s2d_window_get_fullscreen(const s2d_window *window) {
    return S2D_PRESENT(window, "window") && s2d_host_is_fullscreen(window->surface.sdl);
}

s2d_renderer *s2d_window_get_renderer(s2d_window *window) {
    const bool usable = S2D_PRESENT(window, "window") && s2d_surface_make_current(&window->surface, __func__);
    return usable ? window->renderer : NULL;
}

SDL_Window *s2d_window_get_sdl(s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->surface.sdl : NULL;
}

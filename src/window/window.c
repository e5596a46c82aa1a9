#include "window/window.h"

#include "base/error.h"
#include "base/hooks.h"
#include "base/memory.h"
#include "debug/overlay.h"
#include "render/renderer.h"

#include <string.h>

enum { LONGEST_SIDE = 16384 }; /* SDL's own limit */

static const char owner_key[] = "scene2d";

/* SDL_QUIT is for every window, and only one of them will take it from the queue. */
static int SDLCALL watch_for_quit(void *window, SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        s2d_window_close(window);
    }
    return 0;
}

static bool connect_events(s2d_window *window, const char *call) {
    (void)SDL_SetWindowData(window->surface.sdl, owner_key, window);
    if (SDL_GetWindowData(window->surface.sdl, owner_key) != window) {
        return s2d_fail(call, "out of memory in SDL");
    }
    SDL_AddEventWatch(watch_for_quit, window);
    return true;
}

static void disconnect_events(s2d_window *window) {
    SDL_DelEventWatch(watch_for_quit, window);
}

/* 0 for an event that names no window. */
static Uint32 window_id_of(const SDL_Event *event) {
    switch (event->type) {
    case SDL_WINDOWEVENT:
        return event->window.windowID;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return event->key.windowID;
    case SDL_TEXTEDITING:
        return event->edit.windowID;
    case SDL_TEXTINPUT:
        return event->text.windowID;
    case SDL_MOUSEMOTION:
        return event->motion.windowID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return event->button.windowID;
    case SDL_MOUSEWHEEL:
        return event->wheel.windowID;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        return event->tfinger.windowID;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPBEGIN:
    case SDL_DROPCOMPLETE:
        return event->drop.windowID;
    default:
        return 0;
    }
}

/* NULL for a window of the game's own, or one that is gone. */
static s2d_window *owner_of(const SDL_Event *event, s2d_window *polling) {
    const Uint32 id = window_id_of(event);
    if (id == 0) {
        return polling;
    }
    SDL_Window *sdl = SDL_GetWindowFromID(id);
    return sdl ? SDL_GetWindowData(sdl, owner_key) : NULL;
}

/* SDL has one queue for all windows, so whichever one polls hands each event to its owner. False if there was no memory
 * for typed text. */
static bool deliver(const SDL_Event *event, s2d_window *polling) {
    s2d_window *owner = owner_of(event, polling);
    const bool applied = !owner || s2d_input_apply(&owner->allocator, &owner->pending_input, event);
    if (owner) {
        if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
            s2d_text_input_resume(&owner->text_input);
        }
        if (event->type == SDL_WINDOWEVENT) {
            owner->shown_state = 0; /* it may have lost its pixels */
        }
        if (event->type == SDL_QUIT ||
            (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE)) {
            s2d_window_close(owner);
        }
    }
    const s2d_window *listener = owner ? owner : polling;
    if (listener->on_event && !listener->destroyed) {
        listener->on_event(listener->user, event);
    } else if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file); /* SDL leaves this to whoever takes the event */
    }
    return applied;
}

/* What `on_event` sends meanwhile waits for the next poll. */
static bool deliver_sent(s2d_window *window) {
    s2d_sent_input *sent = &window->sent;
    bool whole = true;
    for (size_t left = sent->events.count - sent->taken; left > 0 && sent->taken < sent->events.count; left--) {
        const SDL_Event event = sent->events.items[sent->taken++];
        whole = deliver(&event, window) && whole;
    }
    if (sent->taken > 0) {
        sent->events.count -= sent->taken;
        memmove(sent->events.items, sent->events.items + sent->taken, sent->events.count * sizeof(SDL_Event));
        sent->taken = 0;
        window->unseen_seconds = 0;
    }
    return whole;
}

/* Nobody can close a window that has no display, so a loop that waits for that would never end. */
static void close_if_unseen(s2d_window *window) {
    enum { PATIENCE_IN_SECONDS = 5 };
    if (window->may_run_unseen || s2d_video_has_display() || s2d_window_is_closed(window)) {
        return;
    }
    window->unseen_seconds += window->timer.seconds;
    if (window->unseen_seconds > PATIENCE_IN_SECONDS) {
        s2d_log(&(s2d_hooks){0}, S2D_LOG_WARNING,
                "there is no display, so the window closes after %d seconds unseen. A `hidden` one would run on",
                PATIENCE_IN_SECONDS);
        s2d_window_close(window);
    }
}

bool s2d_window_poll(s2d_window *window) {
    if (!S2D_PRESENT(window, "window")) {
        return false;
    }
    s2d_window_hold(window);
    s2d_text_input_review(&window->text_input);
    SDL_Event event;
    bool whole = true;
    while (!window->destroyed && SDL_PollEvent(&event)) {
        whole = deliver(&event, window) && whole;
    }
    whole = deliver_sent(window) && whole;
    s2d_input_publish(&window->pending_input, &window->input, window->surface.sdl);
    s2d_frame_timer_tick(&window->timer);
    close_if_unseen(window);
    return s2d_window_drop(window) && !s2d_window_is_closed(window) &&
           (whole || s2d_fail(__func__, "out of memory for the typed text"));
}

void s2d_window_close(s2d_window *window) {
    if (S2D_PRESENT(window, "window")) {
        (void)SDL_AtomicSet(&window->closed, 1);
    }
}

bool s2d_window_is_closed(const s2d_window *window) {
    return S2D_PRESENT(window, "window") && SDL_AtomicGet((SDL_atomic_t *)&window->closed) != 0;
}

float s2d_window_get_seconds(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->timer.seconds : 0;
}

static s2d_key_state find_key(const s2d_window *window, s2d_key key, const char *call) {
    if (!window) {
        s2d_fail_null(call, "window");
    } else if (s2d_check_key(key, call)) {
        return window->input.keys[key];
    }
    return (s2d_key_state){0};
}

bool s2d_window_is_key_down(const s2d_window *window, s2d_key key) {
    return find_key(window, key, __func__).down;
}

bool s2d_window_was_key_pressed(const s2d_window *window, s2d_key key) {
    return find_key(window, key, __func__).pressed;
}

bool s2d_window_was_key_released(const s2d_window *window, s2d_key key) {
    return find_key(window, key, __func__).released;
}

int s2d_window_count_keystrokes(const s2d_window *window, s2d_key key) {
    return find_key(window, key, __func__).strokes;
}

const char *s2d_window_get_typed_text(const s2d_window *window) {
    if (!S2D_PRESENT(window, "window")) {
        return "";
    }
    s2d_text_input_ask(&((s2d_window *)window)->text_input);
    return window->input.text.count > 0 ? window->input.text.items : "";
}

s2d_mouse s2d_window_get_mouse(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->input.mouse : (s2d_mouse){0};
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
    return s2d_allocator_resolve(&desc->allocator, &desc->allocator, call);
}

/* Also frees a partly made window. `next` is the context to leave current. */
static void free_window(s2d_window *window, s2d_surface next) {
    const bool next_survives = next.context && next.context != window->surface.context;
    if (window->renderer) {
        (void)SDL_GL_MakeCurrent(window->surface.sdl, window->surface.context);
        s2d_renderer_destroy(window->renderer);
    }
    s2d_text_input_stop(&window->text_input);
    disconnect_events(window);
    s2d_surface_close(&window->surface);
    if (next_survives) {
        (void)SDL_GL_MakeCurrent(next.sdl, next.context);
    }
    const s2d_allocator allocator = window->allocator;
    S2D_FREE_ARRAY(&allocator, &window->input.text);
    S2D_FREE_ARRAY(&allocator, &window->pending_input.text);
    S2D_FREE_ARRAY(&allocator, &window->sent.events);
    s2d_free(&allocator, window);
}

static bool open_window(s2d_window *window, const s2d_window_desc *desc, const char *call) {
    const bool starts_video = !SDL_WasInit(SDL_INIT_VIDEO);
    if (!s2d_surface_open(&window->surface, desc, call) || !connect_events(window, call)) {
        return false;
    }
    window->renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = desc->allocator});
    if (!window->renderer) {
        return s2d_fail_within(call);
    }
    if (!desc->hidden) {
        SDL_ShowWindow(window->surface.sdl);
    }
    /* SDL starts with it on. A hidden window leaves it to the game's own. */
    if (starts_video || !desc->hidden) {
        SDL_StopTextInput();
    }
    return true;
}

s2d_window *s2d_window_create(const s2d_window_desc *desc) {
    s2d_window_desc resolved;
    if (!resolve_desc(desc, &resolved, __func__)) {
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
    window->may_run_unseen = resolved.hidden;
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
    if (!S2D_PRESENT(window, "window")) {
        return false;
    }
    return SDL_SetWindowFullscreen(window->surface.sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0 ||
           s2d_fail(__func__, "%s", SDL_GetError());
}

bool s2d_window_get_fullscreen(const s2d_window *window) {
    return S2D_PRESENT(window, "window") && (SDL_GetWindowFlags(window->surface.sdl) & SDL_WINDOW_FULLSCREEN) != 0;
}

s2d_renderer *s2d_window_get_renderer(s2d_window *window) {
    const bool usable = S2D_PRESENT(window, "window") && s2d_surface_make_current(&window->surface, __func__);
    return usable ? window->renderer : NULL;
}

SDL_Window *s2d_window_get_sdl(s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->surface.sdl : NULL;
}

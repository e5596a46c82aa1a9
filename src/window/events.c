/* SDL has one queue for all windows. Whichever window polls hands each event to the one that it is for. */
#include "window/window.h"

#include "base/error.h"

static const char owner_key[] = "scene2d";

/* SDL_QUIT is for every window, and only one of them will take it from the queue. */
static int SDLCALL watch_for_quit(void *window, SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        s2d_window_close(window);
    }
    return 0;
}

bool s2d_window_connect_events(s2d_window *window, const char *call) {
    (void)SDL_SetWindowData(window->surface.sdl, owner_key, window);
    if (SDL_GetWindowData(window->surface.sdl, owner_key) != window) {
        return s2d_fail(call, "out of memory in SDL");
    }
    SDL_AddEventWatch(watch_for_quit, window);
    return true;
}

void s2d_window_disconnect_events(s2d_window *window) {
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

/* False if its text was lost. */
static bool deliver(const SDL_Event *event, s2d_window *polling) {
    s2d_window *owner = owner_of(event, polling);
    const bool applied = !owner || s2d_input_apply(&owner->allocator, &owner->gathering, event);
    if (owner) {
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

bool s2d_window_poll(s2d_window *window) {
    if (!S2D_PRESENT(window, "window")) {
        return false;
    }
    s2d_window_hold(window);
    SDL_Event event;
    bool whole = true;
    while (!window->destroyed && SDL_PollEvent(&event)) {
        whole = deliver(&event, window) && whole;
    }
    s2d_input_publish(&window->gathering, &window->input, window->surface.sdl);
    s2d_clock_tick(&window->clock);
    return s2d_window_let_go(window) && !s2d_window_is_closed(window) &&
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
    return S2D_PRESENT(window, "window") ? window->clock.seconds : 0;
}

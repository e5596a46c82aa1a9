/* Takes SDL's events, and hands each to its window. */
#include "base/error.h"
#include "base/hooks.h"
#include "window/host.h"
#include "window/window.h"

#include <string.h>

static const char owner_key[] = "scene2d";

/* SDL_QUIT is for every window, and only one of them will take it from the queue. */
static S2D_BY_SDL(int, bool) SDLCALL watch_for_quit(void *window, SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        s2d_window_close(window);
    }
    return 0;
}

static s2d_window *window_of(SDL_Window *sdl) {
    return S2D_BY_SDL(SDL_GetWindowData(sdl, owner_key),
                      SDL_GetPointerProperty(SDL_GetWindowProperties(sdl), owner_key, NULL));
}

/* The text that the library has allocated for an event that a test sent, or NULL. */
static char *text_of_sent(const SDL_Event *event) {
#if S2D_SDL_VERSION == 3
    return (char *)(event->type == SDL_TEXTINPUT     ? event->text.text
                    : event->type == SDL_TEXTEDITING ? event->edit.text
                                                     : NULL);
#else
    return event->type == SDL_TEXTEDITING_EXT ? event->editExt.text : NULL;
#endif
}

bool s2d_connect_events(s2d_window *window, const char *call) {
    SDL_Window *sdl = window->surface.sdl;
    (void)S2D_BY_SDL(SDL_SetWindowData(sdl, owner_key, window),
                     SDL_SetPointerProperty(SDL_GetWindowProperties(sdl), owner_key, window));
    if (window_of(sdl) != window) {
        return s2d_fail(call, "out of memory in SDL");
    }
    SDL_AddEventWatch(watch_for_quit, window);
    return true;
}

void s2d_disconnect_events(s2d_window *window) {
    for (size_t i = window->sent.taken; i < window->sent.events.count; i++) {
        SDL_free(text_of_sent(&window->sent.events.items[i]));
    }
    SDL_DelEventWatch(watch_for_quit, window);
}

/* 0 for an event that names no window. */
static Uint32 window_id_of(const SDL_Event *event) {
    if (s2d_window_event_of(event)) {
        return event->window.windowID;
    }
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return event->key.windowID;
    case SDL_TEXTEDITING:
        return event->edit.windowID;

#if S2D_SDL_VERSION == 2
    case SDL_TEXTEDITING_EXT:
        return event->editExt.windowID;
#else
    case SDL_EVENT_FINGER_CANCELED:
        return event->tfinger.windowID;
#endif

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
    return sdl ? window_of(sdl) : NULL;
}

#if S2D_SDL_VERSION == 3
static void show_to(const s2d_window *listener, const SDL_Event *event, bool is_sent) {
    if (listener->on_event && !listener->destroyed) {
        listener->on_event(listener->user, event);
    }
    SDL_free(is_sent ? text_of_sent(event) : NULL);
}
#else
/* SDL2 leaves an event's text to whoever takes it. A listener that has not asked for long compositions would not know.
 */
static void show_to(const s2d_window *listener, const SDL_Event *event, bool is_sent) {
    const bool listens = listener->on_event && !listener->destroyed;
    SDL_Event shown = *event;
    if (event->type == SDL_TEXTEDITING_EXT &&
        (is_sent || listener->text_input.asked_for_long_compositions || !listens)) {
        const SDL_TextEditingExtEvent *whole = &event->editExt;
        shown.edit =
            (SDL_TextEditingEvent){SDL_TEXTEDITING, whole->timestamp, whole->windowID, "", whole->start, whole->length};
        (void)SDL_utf8strlcpy(shown.edit.text, whole->text ? whole->text : "", sizeof shown.edit.text);
        SDL_free(whole->text);
    }
    if (listens) {
        listener->on_event(listener->user, &shown);
    } else if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
    }
}
#endif

/* The window may be gone afterwards. */
static bool is_taken_by_tool(s2d_window *window, const SDL_Event *event, bool is_sent) {
    s2d_window_hold(window);
    const bool taken = window->tool->take_event(window, event);
    const bool survives = s2d_window_drop(window);
    if (taken || !survives) {
        SDL_free(S2D_BY_SDL(true, is_sent) ? text_of_sent(event) : NULL);
    }
    (void)is_sent;
    return taken || !survives;
}

/* SDL has one queue for all windows, so whichever one polls hands each event to its owner. False if there was no memory
 * for typed text. */
static bool deliver(const SDL_Event *event, s2d_window *polling, bool is_sent) {
    s2d_window *owner = owner_of(event, polling);
    if (owner && owner->tool && is_taken_by_tool(owner, event, is_sent)) {
        return true;
    }
    const bool applied = !owner || s2d_input_apply(&owner->allocator, &owner->pending_input, event, owner->surface.sdl);
    if (owner) {
        s2d_gamepads_apply(&owner->gamepads, event);
        if (s2d_window_event_of(event) == SDL_WINDOWEVENT_FOCUS_GAINED) {
            s2d_text_input_resume(&owner->text_input);
        }
        if (s2d_window_event_of(event) == SDL_WINDOWEVENT_HIDDEN ||
            s2d_window_event_of(event) == SDL_WINDOWEVENT_MINIMIZED) {
            owner->pending_input.was_hidden = true;
            owner->timer.last_tick = 0; /* a page takes no frames while it is hidden, and that time does not count */
        }
        if (s2d_window_event_of(event)) {
            owner->shown_state = 0; /* it may have lost its pixels */
        }
        if (event->type == SDL_QUIT || s2d_window_event_of(event) == SDL_WINDOWEVENT_CLOSE) {
            s2d_window_close(owner);
        }
    }
    s2d_window *listener = owner ? owner : polling;
    s2d_window_hold(listener);
    if (owner && !owner->destroyed) {
        s2d_feed_event(&owner->feed, &owner->pending_input, event);
    }
    show_to(listener, event, is_sent);
    s2d_window_drop(listener);
    return applied;
}

/* What `on_event` sends meanwhile waits for the next poll. */
static bool deliver_sent(s2d_window *window) {
    s2d_sent_input *sent = &window->sent;
    bool whole = true;
    for (size_t left = sent->events.count - sent->taken; left > 0 && sent->taken < sent->events.count; left--) {
        const SDL_Event event = sent->events.items[sent->taken++];
        whole = deliver(&event, window, true) && whole;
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
    if (!S2D_PRESENT(window, "window") || !(window->hidden || s2d_host_begin_poll(__func__))) {
        return false;
    }
    s2d_window_hold(window);
    if (window->tool) {
        window->tool->begin_poll(window);
    }
    const bool took_text = window->text_input.started;
    s2d_text_input_review(&window->text_input);
    if (took_text && !window->text_input.started) {
        window->pending_input.composition.count = 0;
    }
    SDL_Event event;
    bool whole = true;
    while (!window->destroyed && SDL_PollEvent(&event)) {
        whole = deliver(&event, window, false) && whole;
    }
    whole = deliver_sent(window) && whole;
    whole = s2d_input_publish(&window->allocator, &window->pending_input, &window->input, window->surface.sdl) && whole;
    window->pending_input.was_hidden = false;
    s2d_gamepads_publish(&window->gamepads);
    s2d_feed_publish(window);
    s2d_frame_timer_tick(&window->timer);
    close_if_unseen(window);
    if (window->tool) {
        window->tool->end_poll(window);
    }
    return s2d_window_drop(window) && !s2d_window_is_closed(window) &&
           (whole || s2d_fail(__func__, "out of memory for the typed text"));
}

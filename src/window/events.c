/* Takes SDL's events, and hands each to its window. */
#include "base/error.h"
#include "base/hooks.h"
#include "window/window.h"

#include <string.h>

static const char owner_key[] = "scene2d";

/* SDL_QUIT is for every window, and only one of them will take it from the queue. */
static int SDLCALL watch_for_quit(void *window, SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        s2d_window_close(window);
    }
    return 0;
}

bool s2d_connect_events(s2d_window *window, const char *call) {
    (void)SDL_SetWindowData(window->surface.sdl, owner_key, window);
    if (SDL_GetWindowData(window->surface.sdl, owner_key) != window) {
        return s2d_fail(call, "out of memory in SDL");
    }
    SDL_AddEventWatch(watch_for_quit, window);
    return true;
}

void s2d_disconnect_events(s2d_window *window) {
    for (size_t i = window->sent.taken; i < window->sent.events.count; i++) {
        if (window->sent.events.items[i].type == SDL_TEXTEDITING_EXT) {
            SDL_free(window->sent.events.items[i].editExt.text);
        }
    }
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
    case SDL_TEXTEDITING_EXT:
        return event->editExt.windowID;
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

/* For a listener that has not asked for SDL's long kind of event, and would not free its text. */
static SDL_Event shorten_composition(const SDL_TextEditingExtEvent *event) {
    SDL_Event shortened = {
        .edit = {SDL_TEXTEDITING, event->timestamp, event->windowID, "", event->start, event->length}};
    (void)SDL_utf8strlcpy(shortened.edit.text, event->text ? event->text : "", sizeof shortened.edit.text);
    SDL_free(event->text);
    return shortened;
}

/* SDL has one queue for all windows, so whichever one polls hands each event to its owner. False if there was no memory
 * for typed text. */
static bool deliver(SDL_Event *event, s2d_window *polling, bool is_sent) {
    s2d_window *owner = owner_of(event, polling);
    const bool applied = !owner || s2d_input_apply(&owner->allocator, &owner->pending_input, event, owner->surface.sdl);
    if (owner) {
        s2d_gamepads_apply(&owner->gamepads, event);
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
    if (event->type == SDL_TEXTEDITING_EXT &&
        (is_sent || listener->asked_for_long_compositions || !listener->on_event)) {
        *event = shorten_composition(&event->editExt);
    }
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
        SDL_Event event = sent->events.items[sent->taken++];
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
    if (!S2D_PRESENT(window, "window")) {
        return false;
    }
    s2d_window_hold(window);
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
    s2d_gamepads_publish(&window->gamepads);
    s2d_frame_timer_tick(&window->timer);
    close_if_unseen(window);
    return s2d_window_drop(window) && !s2d_window_is_closed(window) &&
           (whole || s2d_fail(__func__, "out of memory for the typed text"));
}

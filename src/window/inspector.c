/* The inspector in a window: it gets events before the game does, and is drawn after it. */
#include "inspector/inspector.h"

#include "platform/clock.h"
#include "window/window.h"

typedef struct window_inspector {
    s2d_window_tool tool;
    s2d_inspector *inspector;
    s2d_feed feed;   /* of its controls */
    s2d_input input; /* as they have been sent it */
    double drawn_at; /* 0 once the wait since then has been counted */
} window_inspector;

static window_inspector *self_of(const s2d_window *window) {
    return S2D_OWNER(window->tool, window_inspector, tool);
}

static bool is_shown(const s2d_window *window) {
    return self_of(window)->inspector->open != NULL;
}

static void begin_poll(s2d_window *window) {
    window_inspector *self = self_of(window);
    if (self->inspector->open && self->drawn_at > 0) {
        self->inspector->open->time.waited += s2d_clock_seconds() - self->drawn_at;
        self->inspector->open->time.knows_waiting = true;
    }
    self->drawn_at = 0;
}

/* The game hears the end of each press whose start it heard, and follows the pointer everywhere. */
static bool is_kept_from_game(const s2d_window *window, const SDL_Event *event, bool taken) {
    const s2d_input *game = &window->pending_input;
    s2d_scene *controls = self_of(window)->feed.scene;
    switch (event->type) {
    case SDL_KEYUP:
        return taken &&
               !game->keys[(unsigned)S2D_BY_SDL(event->key.keysym.scancode, event->key.scancode) % (S2D_KEY_LAST + 1)]
                    .down;
    case SDL_MOUSEBUTTONUP:
        return !game->mouse.down[(unsigned)(event->button.button - SDL_BUTTON_LEFT) % S2D_MOUSE_BUTTON_COUNT];
    case SDL_MOUSEBUTTONDOWN: /* SDL makes these of a finger too, and controls are sent only the finger */
        return taken || (controls && event->button.which == SDL_TOUCH_MOUSEID &&
                         s2d_scene_pick(controls, (float)event->button.x, (float)event->button.y, NULL).node.scene);
    case SDL_KEYDOWN:
    case SDL_MOUSEWHEEL:
    case SDL_TEXTINPUT:
    case SDL_TEXTEDITING:
    case S2D_BY_SDL(SDL_TEXTEDITING_EXT, SDL_FIRSTEVENT):
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return taken;
    default:
        return false;
    }
}

static bool take_event(s2d_window *window, const SDL_Event *event) {
    window_inspector *self = self_of(window);
    s2d_inspector *inspector = self->inspector;
    if ((event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) &&
        (unsigned)S2D_BY_SDL(event->key.keysym.scancode, event->key.scancode) == (unsigned)inspector->desc.key) {
        if (event->type == SDL_KEYDOWN && !event->key.repeat) {
            s2d_inspector_set_open(inspector, !s2d_inspector_get_open(inspector));
        }
        return true;
    }
    if (!inspector->open) {
        return false;
    }
    const double start = s2d_clock_seconds();
    s2d_feed_scene(&self->feed, inspector->open->scene);
    /* A wheel's event has no position, and the pointer may have stood still since before it opened. */
    self->input.mouse.position = window->pending_input.mouse.position;
    (void)s2d_input_apply(&window->allocator, &self->input, event, window->surface.sdl);
    self->feed.pending = (s2d_taken_input){false, false};
    s2d_feed_event(&self->feed, &self->input, event);
    if (inspector->open) {
        inspector->open->time.own += s2d_clock_seconds() - start;
    }
    return is_kept_from_game(window, event, self->feed.pending.keys || self->feed.pending.pointer);
}

static void end_poll(s2d_window *window) {
    window_inspector *self = self_of(window);
    const s2d_inspection *open = self->inspector->open;
    s2d_rect caret;
    if (!open) {
        return;
    }
    s2d_input_clear_changes(&self->input);
    self->feed.wheel = (s2d_vec2){0, 0};
    if (s2d_scene_get_caret(open->scene, &caret)) {
        /* Only until the next poll, so that text input is left as the game has it. */
        const bool held = window->text_input.held;
        s2d_window_start_text_input(window, caret);
        window->text_input.held = held;
    }
    if (open->paused) {
        window->timer.seconds = open->stepping ? 1.0F / 60 : 0;
    }
}

static bool draw(s2d_window *window, s2d_scene *scene, const s2d_draw_desc *desc, s2d_image *capture) {
    window_inspector *self = self_of(window);
    const bool drawn = s2d_draw_inspector(self->inspector, window->renderer, scene, desc, capture, "the inspector");
    self->drawn_at = capture ? 0 : s2d_clock_seconds();
    return drawn;
}

static void destroy(s2d_window *window) {
    window_inspector *self = self_of(window);
    s2d_feed_scene(&self->feed, NULL);
    self->inspector->of_window = false;
    s2d_inspector_destroy(self->inspector);
    s2d_input_free(&window->allocator, &self->input);
    s2d_free(&window->allocator, self);
    window->tool = NULL;
}

s2d_inspector *s2d_window_add_inspector(s2d_window *window, const s2d_inspector_desc *desc) {
    s2d_inspector_desc given = desc ? *desc : (s2d_inspector_desc){0};
    if (!S2D_PRESENT(window, "window") || !s2d_check_key(given.key, __func__)) {
        return NULL;
    }
    given.key = given.key ? given.key : S2D_KEY_F2;
    if (window->tool) {
        s2d_inspector *inspector = self_of(window)->inspector;
        inspector->desc.key = given.key;
        return !given.open || s2d_inspector_set_open(inspector, true) ? inspector : NULL;
    }
    given.allocator = given.allocator.reallocate || given.allocator.release ? given.allocator : window->allocator;
    window_inspector *self = s2d_allocate(&window->allocator, 1, sizeof *self);
    s2d_inspector *inspector = self ? s2d_inspector_create(&given) : NULL;
    if (!inspector) {
        s2d_free(&window->allocator, self);
        s2d_fail_within(__func__);
        return NULL;
    }
    inspector->of_window = true;
    self->inspector = inspector;
    self->tool = (s2d_window_tool){begin_poll, take_event, end_poll, is_shown, draw, destroy};
    window->tool = &self->tool;
    return inspector;
}

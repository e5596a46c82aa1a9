/** @file
 * An SDL window with a GL context and a renderer, for games that want no loop of their own:
 *
 *     s2d_window_run(window, scene, move_things, &game);              // on the desktop and on the web
 *     while (s2d_window_frame(window, scene)) { ...move things... }   // on the desktop only
 *
 * With no display the window draws unseen. Unless it is `hidden`, it then closes after 5 seconds with no test input or
 * screenshot, so that such a loop ends. A game that has its own window uses renderer.h. A library that was built with
 * SCENE2D_PLATFORM=NONE has none of these functions. */
#ifndef SCENE2D_WINDOW_H
#define SCENE2D_WINDOW_H

#include <scene2d/renderer.h>
#include <scene2d/scene.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

struct SDL_Window;
union SDL_Event;

/** A window. Windows belong to the main thread. */
typedef struct s2d_window s2d_window;

/** Options for s2d_window_create(). */
typedef struct s2d_window_desc {
    const char *title;    /**< Default: "scene2d". */
    int width, height;    /**< In points. Default: 1280 x 720. */
    s2d_color background; /**< Default: black. A window is opaque, so alpha is ignored. */
    bool hidden;          /**< Never shown, for tests and tools. */
    bool fixed_size;      /**< The user cannot resize it. */
    bool no_vsync;        /**< Draw as fast as possible, as a hidden window does. Default: at the display's rate. */
    bool gles;            /**< Ask for OpenGL ES 3.0. Default: OpenGL 3.3 core, and ES if that is refused. */
    /** While s2d_scene_needs_draw() is false, a draw only sleeps for a frame's time, as a menu or an editor wants. */
    bool skip_idle_frames;
    /** Sees each event that s2d_window_poll() takes from SDL, but another s2d_window's go to that one's function. As
     * in an SDL2 loop, it frees the name in a drop event. Optional. */
    void (*on_event)(void *user, const union SDL_Event *event);
    void *user;              /**< Given to `on_event`. */
    s2d_allocator allocator; /**< For the window's and its renderer's memory. */
} s2d_window_desc;

/** Starts SDL's video if need be, opens a window and makes its context current.
 *
 * If the game has started SDL itself, SDL outlives the window, and the game's GL attributes apply. With several
 * windows, poll each one, and give all but one `no_vsync`, or each waits for the display in turn. If the driver has no
 * vsync, a draw sleeps to the display's rate.
 *
 * A web page has one window, which is its canvas. The page decides its size, and the browser its rate. */
S2D_API s2d_window *s2d_window_create(const s2d_window_desc *desc);
/** Closes and frees it. NULL is ignored. From a callback, it takes effect when the poll, draw or frame returns. */
S2D_API void s2d_window_destroy(s2d_window *window);

/** The game's part of a frame. False ends the loop. */
typedef bool (*s2d_window_fn)(void *user, s2d_window *window);

/** Runs the main loop, until the window is closed, `frame` returns false, or the window or the scene is destroyed.
 * False if a step failed.
 *
 * Each turn polls, fits the scene, calls `frame`, which is optional, and then updates and draws the scene. With a NULL
 * scene it only calls `frame`, which takes those steps itself, as a game with several scenes wants.
 *
 * In a browser the page owns the loop, so this never returns: the program ends when the loop does, and the caller's
 * local variables stay valid until then. No turn is taken while the tab is hidden, and that time does not count. */
S2D_API bool s2d_window_run(s2d_window *window, s2d_scene *scene, s2d_window_fn frame, void *user);
/** A whole frame: s2d_scene_update() by s2d_window_get_seconds(), s2d_window_draw(), s2d_window_poll(), and then
 * s2d_window_fit_scene(). False once the window is closed, and on failure: s2d_window_is_closed() tells which. */
S2D_API bool s2d_window_frame(s2d_window *window, s2d_scene *scene);
/** Takes SDL's events and reads the clock. False once the window is closed, and if memory for typed text runs out. */
S2D_API bool s2d_window_poll(s2d_window *window);
/** Makes the window's present size the scene's target, so that layout, picking and conversions are right before the
 * next draw. A window with no area leaves the scene alone. Until then, a camera with no design size assumes
 * 1280 x 720. */
S2D_API bool s2d_window_fit_scene(const s2d_window *window, s2d_scene *scene);
/** Fits the scene to the window, draws it and swaps buffers. A minimised window only waits for a frame's time.
 * The draw is `exclusive`: see s2d_draw_desc. */
S2D_API bool s2d_window_draw(s2d_window *window, s2d_scene *scene);
/** Draws the scene as the window would show it, into a PNG file. */
S2D_API bool s2d_window_save_screenshot(s2d_window *window, s2d_scene *scene, const char *path);
/** Makes the next s2d_window_poll() return false, as the close button does. */
S2D_API void s2d_window_close(s2d_window *window);
/** Whether the close button, SDL_QUIT, s2d_window_close() or the lack of a display has closed it. */
S2D_API bool s2d_window_is_closed(const s2d_window *window);
/** Whether it was minimised, or its tab was hidden, since the poll before the last: the time to show a pause menu. */
S2D_API bool s2d_window_was_hidden(const s2d_window *window);

/** The time between the last two polls, and at most 0.25, so that a stall does not fling things about. */
S2D_API float s2d_window_get_seconds(const s2d_window *window);
/** Its size in pixels, and pixels to a point. */
S2D_API s2d_target s2d_window_get_target(const s2d_window *window);
/** False if there is no display, so that nobody can see the window or close it. A game that has asked this decides for
 * itself when to stop: its window no longer closes after 5 seconds. */
S2D_API bool s2d_window_has_display(const s2d_window *window);
/** The text in its title bar, in UTF-8. It is copied. */
S2D_API bool s2d_window_set_title(s2d_window *window, const char *title);
/** Its title, borrowed until that is set again. */
S2D_API const char *s2d_window_get_title(const s2d_window *window);
/** What it is cleared to. */
S2D_API bool s2d_window_set_background(s2d_window *window, s2d_color color);
/** Its background. */
S2D_API s2d_color s2d_window_get_background(const s2d_window *window);
/** The s2d_overlay flags to draw over the scene, in screenshots too. See debug.h. */
S2D_API bool s2d_window_set_overlay(s2d_window *window, uint32_t overlay);
/** Its overlay. Default: 0. */
S2D_API uint32_t s2d_window_get_overlay(const s2d_window *window);
/** Covers the desktop, or stops. A browser does it a moment later, and only once the player has pressed something. */
S2D_API bool s2d_window_set_fullscreen(s2d_window *window, bool fullscreen);
/** Whether it covers the desktop. */
S2D_API bool s2d_window_get_fullscreen(const s2d_window *window);
/** Its renderer, borrowed. Makes the window's context current, as drawing does. */
S2D_API s2d_renderer *s2d_window_get_renderer(s2d_window *window);
/** The SDL window, borrowed, for whatever this helper leaves out. */
S2D_API struct SDL_Window *s2d_window_get_sdl(s2d_window *window);

/** A path that needs no freeing. */
typedef struct s2d_file_path {
    char text[4096]; /**< "" after a failure. */
} s2d_file_path;

/** A path from the folder that the program is in, so that a game finds its files whichever folder it is started from.
 * On the web that is the root of the page's files. It needs no window:
 *
 *     s2d_map_load(root, s2d_program_path("art/level.tmx").text, NULL); */
S2D_API s2d_file_path s2d_program_path(const char *relative);

/** Keys by their place on a US keyboard. The values are SDL's scancodes, and any other of those may be cast to this. */
typedef enum s2d_key {
    /* clang-format off */
    S2D_KEY_A = 4, S2D_KEY_B, S2D_KEY_C, S2D_KEY_D, S2D_KEY_E, S2D_KEY_F, S2D_KEY_G, /**< A letter. */
    S2D_KEY_H, S2D_KEY_I, S2D_KEY_J, S2D_KEY_K, S2D_KEY_L, S2D_KEY_M, S2D_KEY_N, /**< A letter. */
    S2D_KEY_O, S2D_KEY_P, S2D_KEY_Q, S2D_KEY_R, S2D_KEY_S, S2D_KEY_T, S2D_KEY_U, /**< A letter. */
    S2D_KEY_V, S2D_KEY_W, S2D_KEY_X, S2D_KEY_Y, S2D_KEY_Z, /**< A letter. */
    S2D_KEY_1, S2D_KEY_2, S2D_KEY_3, S2D_KEY_4, S2D_KEY_5, /**< A digit of the top row. */
    S2D_KEY_6, S2D_KEY_7, S2D_KEY_8, S2D_KEY_9, S2D_KEY_0, /**< A digit of the top row. */
    S2D_KEY_RETURN, S2D_KEY_ESCAPE, S2D_KEY_BACKSPACE, S2D_KEY_TAB, S2D_KEY_SPACE, /**< Of the main block. */
    S2D_KEY_MINUS, S2D_KEY_EQUALS, /**< To the right of the digits. */
    S2D_KEY_LEFT_BRACKET, S2D_KEY_RIGHT_BRACKET, S2D_KEY_BACKSLASH, /**< To the right of P. */
    S2D_KEY_SEMICOLON = 51, S2D_KEY_APOSTROPHE, /**< To the right of L. */
    S2D_KEY_GRAVE, /**< To the left of the digits. */
    S2D_KEY_COMMA, S2D_KEY_PERIOD, S2D_KEY_SLASH, /**< To the right of M. */
    S2D_KEY_CAPS_LOCK, /**< The key, not the lock's state. */
    S2D_KEY_F1 = 58, S2D_KEY_F2, S2D_KEY_F3, S2D_KEY_F4, S2D_KEY_F5, S2D_KEY_F6, /**< A function key. */
    S2D_KEY_F7, S2D_KEY_F8, S2D_KEY_F9, S2D_KEY_F10, S2D_KEY_F11, S2D_KEY_F12, /**< A function key. */
    S2D_KEY_PRINT_SCREEN, S2D_KEY_SCROLL_LOCK, S2D_KEY_PAUSE, /**< To the right of the function keys. */
    S2D_KEY_INSERT, S2D_KEY_HOME, S2D_KEY_PAGE_UP, /**< Above the arrows. */
    S2D_KEY_DELETE, S2D_KEY_END, S2D_KEY_PAGE_DOWN, /**< Above the arrows. */
    S2D_KEY_RIGHT = 79, S2D_KEY_LEFT, S2D_KEY_DOWN, S2D_KEY_UP, /**< An arrow. */
    S2D_KEY_NUM_LOCK, S2D_KEY_KEYPAD_DIVIDE, S2D_KEY_KEYPAD_MULTIPLY, /**< Of the keypad. */
    S2D_KEY_KEYPAD_MINUS, S2D_KEY_KEYPAD_PLUS, S2D_KEY_KEYPAD_ENTER, /**< Of the keypad. */
    S2D_KEY_KEYPAD_1, S2D_KEY_KEYPAD_2, S2D_KEY_KEYPAD_3, S2D_KEY_KEYPAD_4, /**< Of the keypad. */
    S2D_KEY_KEYPAD_5, S2D_KEY_KEYPAD_6, S2D_KEY_KEYPAD_7, S2D_KEY_KEYPAD_8, /**< Of the keypad. */
    S2D_KEY_KEYPAD_9, S2D_KEY_KEYPAD_0, S2D_KEY_KEYPAD_PERIOD, /**< Of the keypad. */
    S2D_KEY_LEFT_CTRL = 224, S2D_KEY_LEFT_SHIFT, S2D_KEY_LEFT_ALT, /**< A modifier on the left. */
    S2D_KEY_LEFT_GUI, /**< The Windows or Command key on the left. */
    S2D_KEY_RIGHT_CTRL = 228, S2D_KEY_RIGHT_SHIFT, S2D_KEY_RIGHT_ALT, /**< A modifier on the right. */
    S2D_KEY_RIGHT_GUI, /**< The Windows or Command key on the right. */
    S2D_KEY_LAST = 511 /**< No key, but the highest value that one may have. */
    /* clang-format on */
} s2d_key;

/** Whether a key is held, as of the last poll. */
S2D_API bool s2d_window_is_key_down(const s2d_window *window, s2d_key key);
/** Whether a key went down during the last poll, even if it is up again. Key repeat does not count. */
S2D_API bool s2d_window_was_key_pressed(const s2d_window *window, s2d_key key);
/** Whether a key went up during the last poll, even if it is down again. */
S2D_API bool s2d_window_was_key_released(const s2d_window *window, s2d_key key);
/** How often a key went down or repeated during the last poll, as editing text and moving through a menu want. */
S2D_API int s2d_window_count_keystrokes(const s2d_window *window, s2d_key key);
/** The text typed during the last poll, by the user's own layout and input method, or "". It has no Return, Tab or
 * Backspace in it. Borrowed until the window's next poll.
 *
 * Unless you have called s2d_window_start_text_input(), text input is on from this call until a frame goes by without
 * one. So call it only while the game wants text, or an input method may swallow the keys that move the player. */
S2D_API const char *s2d_window_get_typed_text(const s2d_window *window);
/** Turns text input on until it is stopped, which shows a phone's keyboard. An input method puts its list of candidates
 * beside `caret`, a rectangle in window space. Call it again when the caret moves. */
S2D_API bool s2d_window_start_text_input(s2d_window *window, s2d_rect caret);
/** Turns it off, and drops what an input method was composing. */
S2D_API bool s2d_window_stop_text_input(s2d_window *window);

/** Text that an input method is still working on. Show it at the caret, underlined, until it arrives as typed text. */
typedef struct s2d_composition {
    const char *text; /**< Or "". Borrowed until the window's next poll. */
    size_t caret;     /**< A byte of that text. */
    size_t selected;  /**< How many bytes from there on are being converted. */
} s2d_composition;

/** The composition as of the last poll. */
S2D_API s2d_composition s2d_window_get_composition(const s2d_window *window);

/** Mouse buttons. */
typedef enum s2d_mouse_button {
    S2D_MOUSE_LEFT,   /**< The main button. */
    S2D_MOUSE_MIDDLE, /**< Usually the wheel, pressed. */
    S2D_MOUSE_RIGHT,  /**< The second button. */
    S2D_MOUSE_BACK,   /**< The first side button. */
    S2D_MOUSE_FORWARD /**< The second side button. */
} s2d_mouse_button;

/** The length of s2d_mouse's arrays, in every release. Further buttons of a mouse follow the named ones. */
#define S2D_MOUSE_BUTTON_COUNT 8

/** The mouse as of the last poll. Points are in window space, and the arrays are by s2d_mouse_button. */
typedef struct s2d_mouse {
    s2d_vec2 position; /**< Where it was last seen, for s2d_camera_window_to_world(). */
    s2d_vec2 motion;   /**< During the last poll. */
    s2d_vec2 wheel;    /**< Notches during the last poll: x scrolls right and y up, by the user's own setting. */
    bool inside;       /**< The pointer is over the window. Check it before hovering, or panning at an edge. */
    bool down[S2D_MOUSE_BUTTON_COUNT];     /**< Held. */
    bool pressed[S2D_MOUSE_BUTTON_COUNT];  /**< Went down during the last poll. */
    bool released[S2D_MOUSE_BUTTON_COUNT]; /**< Went up during the last poll. */
    /** With `pressed`: 1 for a single click, 2 for a double one, and so on. Otherwise 0. */
    int clicks[S2D_MOUSE_BUTTON_COUNT];
    s2d_vec2 pressed_at[S2D_MOUSE_BUTTON_COUNT];  /**< Where it last went down, in this poll or an earlier one. */
    s2d_vec2 released_at[S2D_MOUSE_BUTTON_COUNT]; /**< Where it last went up, likewise. */
} s2d_mouse;

/** The mouse. */
S2D_API s2d_mouse s2d_window_get_mouse(const s2d_window *window);

/** A poll lists at most this many fingers, and ignores further ones until they lift. */
#define S2D_TOUCH_POINT_COUNT 16

/** A finger on the screen as of the last poll, in window space. SDL also has the first finger work the mouse. */
typedef struct s2d_touch_point {
    uint32_t id;         /**< Above 0. It is this finger's from its press to its release, and no later one's. */
    s2d_vec2 position;   /**< Where it was last seen. */
    s2d_vec2 motion;     /**< During the last poll. */
    s2d_vec2 pressed_at; /**< Where it went down. */
    bool pressed;        /**< It went down during the last poll. */
    bool released;       /**< It lifted during the last poll, so this is the last that lists it. */
} s2d_touch_point;

/** Lists the fingers, in the order in which they went down. */
S2D_API size_t s2d_window_list_touches(const s2d_window *window, s2d_touch_point *touches, size_t capacity);

S2D_END_DECLS

#endif

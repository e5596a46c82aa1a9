/** @file
 * Sending input to a scene's nodes, from a window of the game's own or from a test. An s2d_window does this by itself.
 *
 *     if (!s2d_scene_send_pointer(scene, &(s2d_pointer_input){S2D_POINTER_PRESS, {x, y}}))
 *         shoot_at(x, y);
 *
 * Handlers run inside these calls. Each returns whether the interface took the input: if not, false with no error.
 * Repeats and double clicks are timed by s2d_scene_update(). */
#ifndef SCENE2D_INPUT_H
#define SCENE2D_INPUT_H

#include <scene2d/event.h>

S2D_BEGIN_DECLS

/** What a pointer did. */
typedef enum s2d_pointer_action {
    S2D_POINTER_MOVE,    /**< It moved. */
    S2D_POINTER_PRESS,   /**< A button or the finger went down. */
    S2D_POINTER_RELEASE, /**< And up. */
    S2D_POINTER_WHEEL,   /**< The wheel turned. */
    S2D_POINTER_CANCEL   /**< It left the window, or the system took it. A press ends with no click. */
} s2d_pointer_action;

/** For s2d_scene_send_pointer(). */
typedef struct s2d_pointer_input {
    s2d_pointer_action action; /**< What it did. */
    s2d_vec2 position;         /**< In window space. */
    /** Any number above 0 that tells a finger from the others, of which S2D_TOUCH_POINT_COUNT are followed at once.
     * Default: the mouse. */
    uint32_t finger;
    s2d_mouse_button button; /**< That went down or up. Default: the left one. */
    s2d_vec2 wheel;          /**< Notches: x scrolls right and y up. */
} s2d_pointer_input;

/** Sends what the mouse or a finger did. */
S2D_API bool s2d_scene_send_pointer(s2d_scene *scene, const s2d_pointer_input *input);
/** Presses or releases a key. Pressing one that is held is a repeat. Send Shift and Ctrl too. It types no text. */
S2D_API bool s2d_scene_send_key(s2d_scene *scene, s2d_key key, bool down);
/** Presses or releases a command, for a pad's button or a key of the player's choice. A held direction repeats after
 * 0.4 seconds, and then every 0.1. */
S2D_API bool s2d_scene_send_command(s2d_scene *scene, s2d_focus_command command, bool down);
/** Sends where a stick is, from -1 to 1 with y up. Past halfway it holds a direction. */
S2D_API bool s2d_scene_send_stick(s2d_scene *scene, float x, float y);
/** Types into the focused text field. */
S2D_API bool s2d_scene_send_text(s2d_scene *scene, const char *text);
/** Shows there what an input method is working on. `caret` is a byte of it. "" cancels it, and typed text ends it. */
S2D_API bool s2d_scene_send_composition(s2d_scene *scene, const char *text, size_t caret);
/** Writes the caret of the focused text field, in window space. While there is one, turn the system's text input on.
 * False, with no error, if there is none. */
S2D_API bool s2d_scene_get_caret(s2d_scene *scene, s2d_rect *caret);

/** The system's clipboard. */
typedef struct s2d_clipboard {
    const char *(*get)(void *user);            /**< Its text or NULL, which is copied at once. */
    void (*set)(void *user, const char *text); /**< Replaces its text. */
    void *user;                                /**< Given to both. */
} s2d_clipboard;

/** What text fields cut, copy and paste through. NULL is the default: an s2d_window's, or else one of the scene's own.
 */
S2D_API bool s2d_scene_set_clipboard(s2d_scene *scene, const s2d_clipboard *clipboard);

S2D_END_DECLS

#endif

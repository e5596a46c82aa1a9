/** @file
 * Picture tests and scripted input, for any C test framework. They need no display and no GPU, where Mesa is installed.
 *
 *     s2d_image *image = s2d_test_draw(scene, NULL);
 *     if (!s2d_test_match_png(image, "menu.png", &(s2d_match_desc){.tolerance = 2}))
 *         fail(s2d_last_error());
 *     s2d_image_destroy(image); */
#ifndef SCENE2D_TESTING_H
#define SCENE2D_TESTING_H

#include <scene2d/gamepad.h>
#include <scene2d/image.h>

S2D_BEGIN_DECLS

/** Options for s2d_test_draw(). */
typedef struct s2d_test_draw_desc {
    int width, height;    /**< In pixels. Default: the scene's target, or else its first camera's design size. */
    s2d_color background; /**< Default: transparent. */
    /** Draws on this window's context, which is faster for many pictures. Default: a hidden one, for this call. */
    s2d_window *window;
    bool gles; /**< That hidden one asks for OpenGL ES 3.0. */
    /** Pixels to a point. Default: 1 if a width or height is given, or else that of the scene's target. */
    float pixel_ratio;
} s2d_test_draw_desc;

/** Draws a scene into a new image, for s2d_image_destroy(). The size and ratio become the scene's target, so picking
 * agrees with the image. Without a `window`, the GL context that was current stays so. Call it on the main thread. */
S2D_API s2d_image *s2d_test_draw(s2d_scene *scene, const s2d_test_draw_desc *desc);

/** Presses or releases a key. Pressing one that is held is a repeat. It types no text.
 *
 * The window's next poll takes what these calls send after the real input, and shows it to `on_event` as SDL events.
 * It does not pass through SDL's own queue. */
S2D_API bool s2d_test_send_key(s2d_window *window, s2d_key key, bool down);
/** Types text, which must be valid UTF-8 with no control characters. It presses no key. */
S2D_API bool s2d_test_send_text(s2d_window *window, const char *text);
/** Sets an input method's composition, with its caret at the end. "" cancels it, and s2d_test_send_text() ends it. */
S2D_API bool s2d_test_send_composition(s2d_window *window, const char *text);
/** Moves the pointer to the nearest whole point of window space. A point outside the window leaves it. */
S2D_API bool s2d_test_send_mouse_move(s2d_window *window, float x, float y);
/** Presses or releases a button where the pointer was last sent. Presses of one button with no
 * s2d_test_send_mouse_move() between them make a double click and so on, however much time passes. */
S2D_API bool s2d_test_send_mouse_button(s2d_window *window, s2d_mouse_button button, bool down);
/** Turns the wheel by notches: `x` scrolls right, and `y` up. */
S2D_API bool s2d_test_send_mouse_wheel(s2d_window *window, float x, float y);

/** Puts a finger at a point of window space, or moves it there if it is down, or lifts it there. `finger` is any number
 * that tells it from the others. It does not work the mouse. */
S2D_API bool s2d_test_send_touch(s2d_window *window, int finger, float x, float y, bool down);
/** Plugs a player's pad in or out. While it is in, it takes the place of that player's real one. */
S2D_API bool s2d_test_send_gamepad(s2d_window *window, int player, bool connected);
/** Presses or releases a button, or pulls a trigger fully. This and the next two plug the pad in if need be. */
S2D_API bool s2d_test_send_gamepad_button(s2d_window *window, int player, s2d_gamepad_button button, bool down);
/** Pushes S2D_GAMEPAD_LEFT_STICK or S2D_GAMEPAD_RIGHT_STICK, from -1 to 1 on each axis, before the dead zone. */
S2D_API bool s2d_test_send_gamepad_stick(s2d_window *window, int player, s2d_gamepad_button stick, float x, float y);
/** Pulls S2D_GAMEPAD_LEFT_TRIGGER or S2D_GAMEPAD_RIGHT_TRIGGER, from 0 to 1, before the dead zone. */
S2D_API bool s2d_test_send_gamepad_trigger(s2d_window *window, int player, s2d_gamepad_button trigger, float amount);

/** How two images differ. */
typedef struct s2d_image_difference {
    size_t pixels; /**< That have a channel which differs by more than the tolerance. */
    int largest;   /**< Of any channel, from 0 to 255. */
    int x, y;      /**< The first pixel that differs by that much, from the top-left corner. */
} s2d_image_difference;

/** Writes how two images of one size differ. `tolerance` is from 0 to 255. Fails if their sizes differ. */
S2D_API bool s2d_image_compare(const s2d_image *a, const s2d_image *b, int tolerance, s2d_image_difference *difference);

/** When s2d_test_match_png() writes the reference. Its folder must exist. */
typedef enum s2d_reference_mode {
    S2D_REFERENCE_READ,   /**< Never. A missing one fails, so that CI cannot pass without it. */
    S2D_REFERENCE_CREATE, /**< If there is none yet. */
    S2D_REFERENCE_UPDATE  /**< If there is none, or the image does not match it. */
} s2d_reference_mode;

/** Options for matching pictures. */
typedef struct s2d_match_desc {
    int tolerance;   /**< The most that a channel may differ by, from 0 to 255. */
    size_t outliers; /**< Pixels that may differ by more, for edges that two drivers round apart. */
    /** A mismatch writes OUTPUT-actual.png, OUTPUT-expected.png, and OUTPUT-diff.png with the differing pixels in red.
     * Default: the reference's path without ".png". With neither, it writes nothing. */
    const char *output;
    s2d_reference_mode reference; /**< When s2d_test_match_png() writes its reference. Default: never. */
} s2d_match_desc;

/** Whether two images match. If not, s2d_last_error() says how they differ and which files show it. */
S2D_API bool s2d_test_match(const s2d_image *actual, const s2d_image *expected, const s2d_match_desc *desc);
/** The same against a reference in a PNG file on disk, of which no -expected copy is written. */
S2D_API bool s2d_test_match_png(const s2d_image *actual, const char *path, const s2d_match_desc *desc);

S2D_END_DECLS

#endif

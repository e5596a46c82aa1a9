/* What the tests of the window helper share. */
#ifndef TESTS_WINDOW_WINDOWS_H
#define TESTS_WINDOW_WINDOWS_H

#include "support/picture.h"
#include "support/sdl.h"

/* On the API that the tests are running on. */
s2d_window *open_window(s2d_window_desc desc);
/* A hidden one of 80 x 60. */
s2d_window *open_small_window(void);
Uint32 window_id(s2d_window *window);
void push_event(SDL_Event event);

/* A design size of 80 x 60, with a red square of 20 in its middle. */
s2d_scene *square_scene(void);
/* Needs folder_setup(). Free it with s2d_image_destroy(). */
s2d_image *take_screenshot(s2d_window *window, s2d_scene *scene);
void assert_square_at(const s2d_image *image, float x, float y, float side);

#endif

/* A stage whose renderer is under the GL spy, and draws into an 800 x 600 framebuffer of its own. */
#ifndef TESTS_RENDER_SPIED_H
#define TESTS_RENDER_SPIED_H

#include "support/gl_spy.h"
#include "support/picture.h"
#include "support/stage.h"

#define spied_test(test) cmocka_unit_test_setup_teardown(test, spied_setup, spied_teardown)
int spied_setup(void **state);
int spied_teardown(void **state);
s2d_renderer *spied_renderer(void);

/* What one draw asks of GL. */
gl_spy_counts spied_draw(stage *s, s2d_draw_desc desc);
/* Updates by 1/60 s, and draws exclusively over black. */
gl_spy_counts spied_frame(stage *s, int width, int height);
/* What the draws have left in the framebuffer's bottom-left corner. */
s2d_image *spied_picture(stage *s, int width, int height);

#endif

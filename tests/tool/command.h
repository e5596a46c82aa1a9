/* Runs the scene2d command in a test's folder. */
#ifndef TESTS_TOOL_COMMAND_H
#define TESTS_TOOL_COMMAND_H

#include "support/check.h"
#include "support/folder.h"
#include "support/textures.h"

#define command_test(test) cmocka_unit_test_setup_teardown(test, folder_setup, folder_teardown)

/* `arguments` go through the shell. It must exit with `status` and print `text`: to the standard output on success, and
 * otherwise to the standard error alone. */
void expect_command(const char *arguments, int status, const char *text);
/* What "render ARGUMENTS" draws, for s2d_image_destroy(). */
s2d_image *render_picture(const char *arguments);

s2d_image *paint_image(int width, int height, texel_fn paint);
void write_painted_png(const char *path, int width, int height, texel_fn paint);

#endif

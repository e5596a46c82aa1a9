/* Gives `--frames N` and `--screenshot FILE` to a topic example that starts with `int main(void)`, and ends it when
 * there is no display. The build includes this ahead of the example, which so stays a plain program to copy. */
#ifndef EXAMPLES_HARNESS_H
#define EXAMPLES_HARNESS_H

#include <scene2d/scene2d.h>

int harness_run_example(void);
/* Counts frames. After the last one it saves the screenshot, and closes the window. */
bool harness_frame(s2d_window *window, s2d_scene *scene);
/* Takes those frames. */
bool harness_run(s2d_window *window, s2d_scene *scene, s2d_window_fn frame, void *user);
/* On the way to a screenshot each frame takes 1/60 s, so that the picture is the same on every machine. */
float harness_get_seconds(const s2d_window *window);
/* A mismatch is an answer that the example looks at, and no failed call. */
bool harness_match_png(const s2d_image *actual, const char *path, const s2d_match_desc *desc);

#ifndef HARNESS_ITSELF
#define main harness_run_example
#define s2d_window_frame harness_frame
#define s2d_window_run harness_run
#define s2d_window_get_seconds harness_get_seconds
#define s2d_test_match_png harness_match_png
#endif

#endif

#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

void expect_command(const char *arguments, int status, const char *text) {
    char line[512];
    (void)snprintf(line, sizeof line, "scene2d %s >stdout.txt 2>stderr.txt", arguments);
    const int result = system(line);
    char *output = folder_read("stdout.txt", NULL);
    char *errors = folder_read("stderr.txt", NULL);
    const bool as_expected = WIFEXITED(result) && WEXITSTATUS(result) == status &&
                             strstr(status == 0 ? output : errors, text) && (status == 0 || output[0] == '\0');
    if (!as_expected) {
        print_error("%s gave status %d, and printed:\n%s%s", line, WEXITSTATUS(result), output, errors);
    }
    free(output);
    free(errors);
    assert_true(as_expected);
}

s2d_image *render_picture(const char *arguments) {
    char line[256];
    (void)snprintf(line, sizeof line, "render %s -o rendered.png", arguments);
    expect_command(line, 0, "");
    s2d_image *image = s2d_image_load(NULL, "rendered.png");
    assert_ok(image);
    return image;
}

s2d_image *paint_image(int width, int height, texel_fn paint) {
    s2d_image *image = s2d_image_create(NULL, width, height);
    for (int i = 0; i < width * height; i++) {
        const s2d_color color = paint(i % width, i / width);
        memcpy(image->pixels + (size_t)i * 4, &color, 4);
    }
    return image;
}

void write_painted_png(const char *path, int width, int height, texel_fn paint) {
    s2d_image *image = paint_image(width, height, paint);
    folder_write_png(path, image);
    s2d_image_destroy(image);
}

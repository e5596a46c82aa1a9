/* A game with a GLAD and an stb of its own. That this links is most of the test. */
#include "support/folder.h"
#include "support/picture.h"
#include "support/sdl.h"

#include <glad/gl.h>
#include <stb_image.h>

static void the_games_glad_reads_what_the_library_drew(void **state) {
    (void)state;
    GladGLContext gl;
    const GLADloadfunc load = (GLADloadfunc)SDL_GL_GetProcAddress;
    assert_true(picture_uses_gles() ? gladLoadGLES2Context(&gl, load) : gladLoadGLContext(&gl, load));

    s2d_scene *scene = s2d_scene_create(NULL);
    assert_ok(s2d_renderer_draw(picture_renderer(), scene, &(s2d_draw_desc){.background = MAGENTA}));
    s2d_color pixel = CLEAR;
    gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    assert_true(picture_colors_match(pixel, MAGENTA, 0));
    s2d_scene_destroy(scene);
}

static void the_games_stb_settings_stay_its_own(void **state) {
    (void)state;
    s2d_image *image = s2d_image_create(NULL, 1, 2);
    image->pixels[0] = 200;
    folder_write_png("column.png", image);
    s2d_image_destroy(image);

    stbi_set_flip_vertically_on_load(1);
    int width = 0, height = 0, channels = 0;
    uint8_t *flipped = stbi_load("column.png", &width, &height, &channels, 4);
    assert_non_null(flipped);
    assert_int_equal(flipped[4], 200);
    stbi_image_free(flipped);

    image = s2d_image_load(NULL, "column.png");
    assert_ok(image);
    assert_int_equal(picture_pixel(image, 0, 1).r, 200);
    s2d_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_games_glad_reads_what_the_library_drew),
        cmocka_unit_test_setup_teardown(the_games_stb_settings_stay_its_own, folder_setup, folder_teardown),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

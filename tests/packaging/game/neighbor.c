/* A game with a GLAD and an stb of its own, under their usual global names. Both read back what the library made. */
#include <glad/gl.h>

#include <SDL.h>
#include <scene2d/scene2d.h>
#include <stb_image.h>
#include <stdio.h>

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.width = 8, .height = 8});
    s2d_scene *scene = s2d_scene_create(NULL);
    s2d_renderer *renderer = s2d_window_get_renderer(window);
    uint8_t pixel[4] = {0};
    if (s2d_renderer_draw(renderer, scene, &(s2d_draw_desc){.background = {255, 128, 0, 255}}) &&
        s2d_renderer_save_screenshot(renderer, "neighbor.png") && gladLoadGL((GLADloadfunc)SDL_GL_GetProcAddress)) {
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    }
    int width = 0, height = 0, channels = 0;
    uint8_t *saved = stbi_load("neighbor.png", &width, &height, &channels, 4);
    const bool agree = saved && saved[1] == 128 && pixel[1] == 128;
    if (!agree) {
        (void)fprintf(stderr, "The game's GLAD and stb did not see the picture. %s\n", s2d_last_error());
    }
    stbi_image_free(saved);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return agree ? 0 : 1;
}

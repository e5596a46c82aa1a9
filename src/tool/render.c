/* scene2d render. The picture is drawn in tiles, so that it may be larger than any framebuffer. */
#include "commands.h"
#include "system.h"

#include <math.h>
#include <string.h>

enum { TILE = 2048 }; /* the least that OpenGL ES 3.0 promises */

static bool draw_tile(s2d_renderer *renderer, s2d_scene *scene, s2d_rect canvas, const s2d_image *image, int x, int y) {
    const int width = image->width - x < TILE ? image->width - x : TILE;
    const int height = image->height - y < TILE ? image->height - y : TILE;
    s2d_camera *camera = s2d_scene_camera(scene);
    s2d_camera_set_design_size(camera, (float)width, (float)height);
    s2d_camera_set_position(camera, canvas.x + (float)x + (float)width / 2,
                            canvas.y + canvas.h - (float)y - (float)height / 2);
    s2d_image *tile = s2d_renderer_capture(renderer, scene, &(s2d_draw_desc){.width = width, .height = height});
    for (size_t row = 0; tile && row < (size_t)height; row++) {
        memcpy(image->pixels + (((size_t)y + row) * (size_t)image->width + (size_t)x) * 4,
               tile->pixels + row * (size_t)width * 4, (size_t)width * 4);
    }
    const bool drawn = tile != NULL;
    s2d_image_destroy(tile);
    return drawn;
}

static bool draw_as_it_is(s2d_renderer *renderer, s2d_scene *scene, const s2d_image *image) {
    s2d_image *drawn =
        s2d_renderer_capture(renderer, scene, &(s2d_draw_desc){.width = image->width, .height = image->height});
    const bool fits = drawn != NULL;
    if (drawn) {
        memcpy(image->pixels, drawn->pixels, (size_t)image->width * (size_t)image->height * 4);
    }
    s2d_image_destroy(drawn);
    return fits;
}

static bool draw_canvas(s2d_scene *scene, const tool_picture *picture, const s2d_image *image) {
    go_offscreen_without_a_display();
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.width = 16, .height = 16, .hidden = true});
    bool drawn = window && (!picture->has_cameras || draw_as_it_is(s2d_window_get_renderer(window), scene, image));
    for (int y = 0; drawn && !picture->has_cameras && y < image->height; y += TILE) {
        for (int x = 0; drawn && x < image->width; x += TILE) {
            drawn = draw_tile(s2d_window_get_renderer(window), scene, picture->canvas, image, x, y);
        }
    }
    s2d_window_destroy(window);
    return drawn;
}

static tool_status save_picture(const tool_job *job, const tool_picture *picture, const char *output, float seconds) {
    if (strcmp(output, job->path) == 0 || s2d_assets_uses_file(s2d_scene_assets(job->scene), output)) {
        return fail_usage("%s is what is being drawn, and would be overwritten: give -o another name", output);
    }
    const double width = fmax(1, ceilf(picture->canvas.w));
    const double height = fmax(1, ceilf(picture->canvas.h));
    if (width > S2D_MAX_IMAGE_SIDE || height > S2D_MAX_IMAGE_SIDE || width * height > S2D_MAX_IMAGE_PIXELS) {
        return fail_file("%s: a picture of %.0f x %.0f is past the limit of %d pixels a side and %d in all", job->path,
                         width, height, S2D_MAX_IMAGE_SIDE, S2D_MAX_IMAGE_PIXELS);
    }
    s2d_scene_update(job->scene, seconds);
    s2d_image *image = s2d_image_create(NULL, (int)width, (int)height);
    const tool_status status =
        check_call(image && draw_canvas(picture->scene ? picture->scene : job->scene, picture, image) &&
                   s2d_image_save_png(image, output));
    s2d_image_destroy(image);
    return status;
}

tool_status run_render(const file_type *type, const tool_job *job) {
    const char *output = option_text(job->arguments, "--output");
    if (path_has_extension(output, ".jpg .jpeg .bmp .tga .gif .webp .tif .tiff .json .xml .tmx .tmj")) {
        return fail_usage("render writes a PNG: -o must end in .png");
    }
    tool_picture picture = {0};
    float seconds = 0;
    tool_status status = option_time(job->arguments, &seconds);
    status = status == TOOL_OK ? type->show(job, &picture) : status;
    status = status == TOOL_OK ? save_picture(job, &picture, output, seconds) : status;
    s2d_scene_destroy(picture.scene);
    return status;
}

/* Images. */
#include "file_type.h"

#include <stdio.h>
#include <string.h>

static bool recognize(const file_sample *sample) {
    const bool is_bmp = sample_starts_with(sample, "BM") && !sample_is_aseprite(sample) && sample->size > 18 &&
                        sample->bytes[17] == 0 && !sample_starts_with(sample, "BMF\x03"); /* a binary BMFont */
    return is_bmp || sample_starts_with(sample, "\x89PNG") || sample_starts_with(sample, "\xFF\xD8\xFF") ||
           sample_starts_with(sample, "GIF87a") || sample_starts_with(sample, "GIF89a") ||
           (sample->size >= 12 && (memcmp(sample->bytes + 8, "WEBP", 4) == 0 || memcmp(sample->bytes, "II*", 4) == 0 ||
                                   memcmp(sample->bytes, "MM\0*", 4) == 0));
}

static tool_status show(const tool_job *job, tool_picture *picture) {
    s2d_texture *texture = s2d_texture_load(s2d_scene_assets(job->scene), job->path, NULL);
    const s2d_vec2 size = s2d_texture_get_size(texture);
    const bool added = texture && s2d_node_set_anchor(s2d_sprite_from_texture(job->parent, texture), 0, 0);
    s2d_texture_release(texture);
    picture->canvas = (s2d_rect){0, 0, size.x, size.y};
    return check_call(added);
}

static tool_status list(const tool_job *job) {
    s2d_image *image = s2d_image_load(NULL, job->path);
    if (!image) {
        return check_call(false);
    }
    size_t clear = 0;
    size_t opaque = 0;
    const size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < count; i++) {
        clear += image->pixels[i * 4 + 3] == 0;
        opaque += image->pixels[i * 4 + 3] == 255;
    }
    printf("width\theight\topaque_pixels\ttranslucent_pixels\tclear_pixels\n%d\t%d\t%zu\t%zu\t%zu\n", image->width,
           image->height, opaque, count - opaque - clear, clear);
    s2d_image_destroy(image);
    return TOOL_OK;
}

const file_type image_type = {
    .name = "an image",
    .extensions = ".png .jpg .jpeg .webp .bmp .tga .gif .tif .tiff",
    .recognize = recognize,
    .show = show,
    .list = list,
};

/* Images. */
#include "file_type.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_TEXTURE = 8192, PIECE = 2048 };

static bool recognize(const file_sample *sample) {
    const bool is_bmp = sample_starts_with(sample, "BM") && sample->size > 18 && sample->bytes[17] == 0 &&
                        !sample_starts_with(sample, "BMF\x03"); /* a binary BMFont */
    return is_bmp || sample_starts_with(sample, "\x89PNG") || sample_starts_with(sample, "\xFF\xD8\xFF") ||
           sample_starts_with(sample, "GIF87a") || sample_starts_with(sample, "GIF89a") ||
           (sample->size >= 12 && (memcmp(sample->bytes + 8, "WEBP", 4) == 0 || memcmp(sample->bytes, "II*", 4) == 0 ||
                                   memcmp(sample->bytes, "MM\0*", 4) == 0));
}

static bool add_sprite(s2d_node parent, s2d_texture *texture, int x, int y) {
    const s2d_node sprite = s2d_sprite_from_texture(parent, texture);
    return s2d_node_set_anchor(sprite, 0, 0) && s2d_node_set_position(sprite, (float)x, (float)y);
}

static bool add_piece(const tool_job *job, const s2d_image *image, const s2d_image *buffer, int x, int y) {
    const int width = image->width - x < PIECE ? image->width - x : PIECE;
    const int height = image->height - y < PIECE ? image->height - y : PIECE;
    for (size_t row = 0; row < (size_t)height; row++) {
        memcpy(buffer->pixels + row * (size_t)width * 4,
               image->pixels + (((size_t)y + row) * (size_t)image->width + (size_t)x) * 4, (size_t)width * 4);
    }
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(job->scene), width, height, buffer->pixels, NULL);
    const bool added = add_sprite(job->parent, texture, x, image->height - y - height);
    s2d_texture_release(texture);
    return added;
}

/* For an image that may be too large for one GL texture. */
static bool add_pieces(const tool_job *job) {
    s2d_image *image = s2d_image_load(NULL, job->path);
    s2d_image *buffer = image ? s2d_image_create(NULL, PIECE, PIECE) : NULL;
    bool added = buffer != NULL;
    for (int y = 0; added && y < image->height; y += PIECE) {
        for (int x = 0; added && x < image->width; x += PIECE) {
            added = add_piece(job, image, buffer, x, y);
        }
    }
    s2d_image_destroy(buffer);
    s2d_image_destroy(image);
    return added;
}

static tool_status show(const tool_job *job, tool_picture *picture) {
    s2d_texture *texture = s2d_texture_load(s2d_scene_assets(job->scene), job->path, NULL);
    const s2d_vec2 size = s2d_texture_get_size(texture);
    const bool fits = size.x <= LARGEST_TEXTURE && size.y <= LARGEST_TEXTURE;
    const bool added = fits && add_sprite(job->parent, texture, 0, 0);
    s2d_texture_release(texture);
    picture->canvas = (s2d_rect){0, 0, size.x, size.y};
    return check_call(fits ? added : add_pieces(job));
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

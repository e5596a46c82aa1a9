/* A page as the bytes of its PNG and of its JSON, which is TexturePacker's hash with PixiJS's additions. */
#include "assets/pack/packer.h"
#include "base/path.h"
#include "formats/image/image_file.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int clamp(int value, int lowest, int highest) {
    return value < lowest ? lowest : value > highest ? highest : value;
}

static void draw_source(const s2d_image *page, const s2d_pack_source *source, int extrude) {
    const s2d_image *picture = &source->picture;
    const int left = clamp(source->x - extrude, 0, page->width);
    const int right = clamp(source->x + picture->width + extrude, 0, page->width);
    const int bottom = clamp(source->y + picture->height + extrude, 0, page->height);
    for (int y = clamp(source->y - extrude, 0, page->height); y < bottom; y++) {
        const uint8_t *from =
            picture->pixels + (size_t)clamp(y - source->y, 0, picture->height - 1) * (size_t)picture->width * 4;
        uint8_t *to = page->pixels + (size_t)y * (size_t)page->width * 4;
        for (int x = left; x < right; x++) {
            memcpy(to + (size_t)x * 4, from + (size_t)clamp(x - source->x, 0, picture->width - 1) * 4, 4);
        }
    }
}

uint8_t *s2d_pack_encode_image(s2d_packer *packer, size_t page, size_t *size) {
    const s2d_allocator *allocator = &packer->hooks.allocator;
    s2d_image image = {packer->pages.items[page].width, packer->pages.items[page].height, NULL};
    image.pixels = s2d_allocate(allocator, (size_t)image.width * (size_t)image.height, 4);
    if (!image.pixels) {
        s2d_fail_within(packer->desc.output);
        return NULL;
    }
    for (size_t i = 0; i < packer->originals.count; i++) {
        if (packer->originals.items[i]->page == page) {
            draw_source(&image, packer->originals.items[i], packer->desc.extrude);
        }
    }
    uint8_t *bytes = s2d_encode_png(allocator, packer->desc.output, &image, size);
    s2d_free(allocator, image.pixels);
    return bytes;
}

/* After a failure it ignores further text, so that only the end needs a check. */
typedef struct json_text {
    s2d_packer *packer;
    S2D_ARRAY(char) bytes;
    bool failed;
} json_text;

/* For short text only: a name can be too long for it. */
static S2D_PRINTF(2, 3) void append(json_text *json, const char *format, ...) {
    enum { MOST = 256 };
    json->failed =
        json->failed || !(S2D_RESERVE(&json->packer->hooks.allocator, &json->bytes, json->bytes.count + MOST) ||
                          s2d_fail_within(json->packer->desc.output));
    if (!json->failed) {
        va_list arguments;
        va_start(arguments, format);
        json->bytes.count += (size_t)vsnprintf(json->bytes.items + json->bytes.count, MOST, format, arguments);
        va_end(arguments);
    }
}

static void append_string(json_text *json, const char *text) {
    append(json, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            append(json, "\\u%04x", (unsigned)*text);
        } else {
            append(json, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
        }
    }
    append(json, "\"");
}

/* `path` is NULL if it could not be made. */
static void append_file_name(json_text *json, const char *path) {
    json->failed = json->failed || !path;
    append_string(json, path ? s2d_path_file_name(path) : "");
}

/* To seven places, and with a point in every locale. */
static void append_number(json_text *json, const char *before, double value) {
    enum { PLACES = 7, ONE = 10000000 };
    const long long units = llround(value * ONE);
    long long fraction = llabs(units) % ONE;
    int places = PLACES;
    for (; places > 0 && fraction % 10 == 0; places--) {
        fraction /= 10;
    }
    append(json, "%s%s%lld", before, units < 0 ? "-" : "", llabs(units) / ONE);
    if (places > 0) {
        append(json, ".%0*lld", places, fraction);
    }
}

static void append_pivot(json_text *json, const char *field, s2d_vec2 pivot) {
    append(json, ", \"%s\": {", field);
    append_number(json, "\"x\": ", pivot.x);
    append_number(json, ", \"y\": ", 1.0 - pivot.y);
    append(json, "}");
}

static void append_borders(json_text *json, s2d_borders borders) {
    append_number(json, ", \"borders\": {\"left\": ", borders.left);
    append_number(json, ", \"top\": ", borders.top);
    append_number(json, ", \"right\": ", borders.right);
    append_number(json, ", \"bottom\": ", borders.bottom);
    append(json, "}");
}

/* One line to a frame keeps the differences between two packs short. */
static void append_frame(json_text *json, const s2d_pack_source *source) {
    const int width = source->picture.width;
    const int height = source->picture.height;
    append_string(json, source->name);
    append(json, ": {\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, \"rotated\": false, \"trimmed\": %s, ",
           source->original->x, source->original->y, width, height,
           width != source->full_width || height != source->full_height ? "true" : "false");
    append(json, "\"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, ", source->left, source->top,
           width, height);
    append(json, "\"sourceSize\": {\"w\": %d, \"h\": %d}", source->full_width, source->full_height);
    if (source->pivot) {
        append_pivot(json, "pivot", *source->pivot);
        append_pivot(json, "anchor", *source->pivot); /* PixiJS's name for it */
    }
    if (source->borders) {
        append_borders(json, *source->borders);
    }
    append(json, "}");
}

static void append_animations(json_text *json) {
    const s2d_pack_numbered *frames = json->packer->animated.items;
    append(json, "  \"animations\": {");
    for (size_t i = 0; i < json->packer->animated.count; i++) {
        const bool starts = i == 0 || strcmp(frames[i].animation, frames[i - 1].animation) != 0;
        if (starts) {
            append(json, "%s\n    ", i == 0 ? "" : "],");
            append_string(json, frames[i].animation);
        }
        append(json, "%s", starts ? ": [" : ", ");
        append_string(json, frames[i].source->name);
    }
    append(json, "]\n  },\n");
}

static void append_meta(json_text *json, size_t page) {
    s2d_packer *packer = json->packer;
    append(json, "  \"meta\": {\n    " S2D_PACK_SIGNATURE ",\n    \"version\": \"1.0\",\n    \"image\": ");
    append_file_name(json, s2d_pack_image_path(packer, page));
    append(json, ",\n    \"format\": \"RGBA8888\",\n    \"size\": {\"w\": %d, \"h\": %d},\n    \"scale\": \"1\"",
           packer->pages.items[page].width, packer->pages.items[page].height);
    const char *separator = ",\n    \"related_multi_packs\": [";
    for (size_t other = 0; other < packer->pages.count; other++) {
        if (other != page) {
            append(json, "%s", separator);
            append_file_name(json, s2d_pack_json_path(packer, other));
            separator = ", ";
        }
    }
    append(json, "%s\n  }\n", packer->pages.count > 1 ? "]" : "");
}

uint8_t *s2d_pack_encode_json(s2d_packer *packer, size_t page, size_t *size) {
    json_text json = {.packer = packer};
    const char *separator = "";
    append(&json, "{\n  \"frames\": {");
    for (size_t i = 0; i < packer->sources.count; i++) {
        if (packer->sources.items[i].original->page == page) {
            append(&json, "%s\n    ", separator);
            append_frame(&json, &packer->sources.items[i]);
            separator = ",";
        }
    }
    append(&json, "\n  },\n");
    if (page == 0 && packer->animated.count > 0) {
        append_animations(&json);
    }
    append_meta(&json, page);
    append(&json, "}\n");
    if (json.failed) {
        S2D_FREE_ARRAY(&packer->hooks.allocator, &json.bytes);
    }
    *size = json.bytes.count;
    return (uint8_t *)json.bytes.items;
}

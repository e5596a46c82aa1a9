#include "assets/image.h"

#include "assets/source.h"
#include "assets/store.h"
#include "base/error.h"
#include "base/path.h"
#include "base/pixels.h"
#include "formats/image/image_file.h"
#include "platform/files.h"

/* An image carries its allocator, so that it can outlive the store. */
typedef struct owned_image {
    s2d_image image;
    s2d_allocator allocator;
} owned_image;

/* Takes the pixels, even on failure. */
static s2d_image *own(const s2d_allocator *allocator, s2d_image image, const char *where) {
    owned_image *owned = image.pixels ? s2d_allocate(allocator, 1, sizeof *owned) : NULL;
    if (!owned) {
        s2d_free(allocator, image.pixels);
        s2d_fail_within(where);
        return NULL;
    }
    *owned = (owned_image){image, *allocator};
    return &owned->image;
}

bool s2d_read_image(const s2d_hooks *hooks, const char *path, s2d_image *image) {
    s2d_file file;
    if (!s2d_file_open(hooks, path, &file)) {
        return false;
    }
    const bool decoded = s2d_decode_upright_image(&hooks->allocator, path, file.bytes, file.size, image, NULL);
    s2d_file_close(hooks, &file);
    return decoded;
}

s2d_image *s2d_new_image(const s2d_allocator *allocator, int width, int height, const char *call) {
    if (!s2d_check_image_size(call, width, height)) {
        return NULL;
    }
    return own(allocator, (s2d_image){width, height, s2d_allocate(allocator, (size_t)width * (size_t)height, 4)}, call);
}

s2d_image *s2d_image_create(s2d_assets *assets, int width, int height) {
    const s2d_hooks hooks = s2d_store_hooks(assets);
    return s2d_new_image(&hooks.allocator, width, height, __func__);
}

s2d_image *s2d_image_load(s2d_assets *assets, const char *path) {
    if (!S2D_PRESENT(path, "path")) {
        return NULL;
    }
    const s2d_hooks hooks = s2d_store_hooks(assets);
    char *normal = s2d_path_normalize(&hooks.allocator, path);
    s2d_image image = {0};
    const s2d_source *source = normal && assets ? s2d_source_find(assets, normal) : NULL;
    const s2d_file ready = source ? source->contents.file : (s2d_file){0};
    const bool read = !normal ? s2d_fail_within(path)
                      : ready.bytes
                          ? s2d_decode_upright_image(&hooks.allocator, normal, ready.bytes, ready.size, &image, NULL)
                          : s2d_read_image(&hooks, normal, &image);
    s2d_free(&hooks.allocator, normal);
    return read ? own(&hooks.allocator, image, path) : NULL;
}

bool s2d_image_save_png(const s2d_image *image, const char *path) {
    if (!S2D_PRESENT(image, "image") || !S2D_PRESENT(image->pixels, "pixel pointer") || !S2D_PRESENT(path, "path") ||
        !s2d_check_image_size(__func__, image->width, image->height)) {
        return false;
    }
    /* The image may be one that the game filled in, with no allocator behind it. */
    const s2d_allocator *allocator = s2d_default_allocator();
    size_t size = 0;
    uint8_t *bytes = s2d_encode_png(allocator, path, image, &size);
    const bool written = bytes && s2d_file_write(allocator, path, bytes, size);
    s2d_free(allocator, bytes);
    return written;
}

void s2d_image_destroy(s2d_image *image) {
    if (image) {
        owned_image *owned = S2D_OWNER(image, owned_image, image);
        const s2d_allocator allocator = owned->allocator;
        s2d_free(&allocator, image->pixels);
        s2d_free(&allocator, owned);
    }
}

/* Image files of every format. */
#include "base/bytes.h"
#include "fuzz/trial.h"
#include "support/sdl.h"

#include <stdlib.h>
#include <string.h>

/* Or nearly every change to a PNG file would stop at a checksum. */
static void mend_png_checksums(uint8_t *bytes, size_t size) {
    enum { SIGNATURE = 8, CHUNK_FRAME = 12 };
    if (size < SIGNATURE || memcmp(bytes, "\x89PNG", 4) != 0) {
        return;
    }
    for (size_t at = SIGNATURE; size - at >= CHUNK_FRAME && s2d_big32(bytes + at) <= size - at - CHUNK_FRAME;) {
        const size_t length = s2d_big32(bytes + at);
        s2d_put_big32(bytes + at + 8 + length, SDL_crc32(0, bytes + at + 4, length + 4));
        at += CHUNK_FRAME + length;
    }
}

bool try_input(trial *t) {
    uint8_t *bytes = copy_exactly(t->files.bytes, t->files.size);
    mend_png_checksums(bytes, t->files.size);
    s2d_texture *texture = s2d_texture_decode(t->assets, bytes, t->files.size, NULL);
    free(bytes);
    if (!texture) {
        return false;
    }
    const s2d_vec2 size = s2d_texture_get_size(texture);
    REQUIRE(size.x >= 1 && size.x <= S2D_MAX_IMAGE_SIDE && size.y >= 1 && size.y <= S2D_MAX_IMAGE_SIDE);
    play_scene(t, s2d_sprite_from_texture(t->root, texture));
    return true;
}

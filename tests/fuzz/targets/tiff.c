/* TIFF. Only a particle file can hold one, in base64 that no change to a byte would get through, so this target alone
 * calls the reader itself. */
#include "formats/tiff/tiff.h"
#include "fuzz/trial.h"

bool try_input(trial *t) {
    s2d_image image;
    if (!s2d_decode_tiff(&t->allocator, INPUT_PATH, t->files.bytes, t->files.size, &image)) {
        return false;
    }
    REQUIRE(s2d_texture_create(t->assets, image.width, image.height, image.pixels, NULL) || t->starved);
    t->allocator.release(t->allocator.user, image.pixels);
    return true;
}

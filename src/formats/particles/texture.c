/* The texture inside a particle file. */
#include "base/memory.h"
#include "formats/base64.h"
#include "formats/decompress.h"
#include "formats/image/image_file.h"
#include "formats/particles/particle_file.h"

enum { LARGEST_IMAGE_FILE = 1 << 27 }; /* room for a plain TIFF of 4096 x 4096 */

bool s2d_read_particle_texture(const s2d_allocator *allocator, const s2d_element *data, s2d_image *image) {
    const s2d_error place = s2d_element_place(data);
    const char *where = place.message;
    size_t size = 0;
    uint8_t *bytes = s2d_decode_base64(allocator, where, data->text, &size);
    if (bytes && s2d_is_compressed(bytes, size)) {
        uint8_t *packed = bytes;
        bytes = s2d_decompress(allocator, where, packed, size, LARGEST_IMAGE_FILE, &size);
        s2d_free(allocator, packed);
    }
    const bool decoded = bytes && s2d_decode_image(allocator, where, bytes, size, image);
    s2d_free(allocator, bytes);
    return decoded;
}

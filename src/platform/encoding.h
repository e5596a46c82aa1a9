/* Text from one encoding to UTF-8, by iconv. */
#ifndef S2D_PLATFORM_ENCODING_H
#define S2D_PLATFORM_ENCODING_H

#include <scene2d/api.h>

/* `encoding` is "UTF-8", "UTF-16LE" or "UTF-16BE", and `text` has room for `size` bytes of the first or half as many
 * again of the others. Stops at the first invalid bytes, and is then false, with no error. `length` gets what was
 * written, which is not terminated. */
bool s2d_convert_to_utf8(const char *encoding, const uint8_t *bytes, size_t size, char *text, size_t *length);

#endif

/* Text from one encoding to UTF-8, by iconv. */
#ifndef S2D_PLATFORM_ENCODING_H
#define S2D_PLATFORM_ENCODING_H

#include <scene2d/api.h>

/* `encoding` is iconv's name, such as "UTF-16LE". `text` has room for `size` bytes of UTF-8, or half as many again of
 * any other. Stops at the first invalid bytes, and is then false, with no error. `length` gets what was
 * written, which is not terminated. */
bool s2d_convert_to_utf8(const char *encoding, const uint8_t *bytes, size_t size, char *text, size_t *length);

#endif

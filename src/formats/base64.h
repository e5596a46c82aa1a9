/* Bytes that are written as text. */
#ifndef S2D_FORMATS_BASE64_H
#define S2D_FORMATS_BASE64_H

#include <scene2d/hooks.h>

/* White space is skipped and padding is optional. The caller frees the result. Errors name `where`. */
uint8_t *s2d_decode_base64(const s2d_allocator *allocator, const char *where, const char *text, size_t *size);

#endif

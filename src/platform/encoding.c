#include "platform/encoding.h"

#include <SDL.h>

bool s2d_convert_to_utf8(const char *encoding, const uint8_t *bytes, size_t size, char *text, size_t *length) {
    const char *from = (const char *)bytes;
    char *to = text;
    size_t room = SDL_strcmp(encoding, "UTF-8") == 0 ? size : size + size / 2;
    SDL_iconv_t converter = SDL_iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        (void)SDL_iconv(converter, &from, &size, &to, &room);
        (void)SDL_iconv_close(converter);
    }
    *length = (size_t)(to - text);
    return size == 0;
}

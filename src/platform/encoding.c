#include "platform/encoding.h"

#include <SDL.h>

bool s2d_convert_to_utf8(const char *encoding, const uint8_t *bytes, size_t size, char *text, size_t *length) {
    const char *from = (const char *)bytes;
    char *to = text;
    const bool is_utf8 = SDL_strcmp(encoding, "UTF-8") == 0;
    size_t room = is_utf8 ? size : size + size / 2;
    SDL_iconv_t converter = SDL_iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        (void)SDL_iconv(converter, &from, &size, &to, &room);
        (void)SDL_iconv_close(converter);
    }
    *length = (size_t)(to - text);
    /* Where the system has no iconv, as on Windows, SDL's own does not stop at invalid bytes but replaces them. */
    return size == 0 && (!is_utf8 || (room == 0 && SDL_memcmp(text, bytes, *length) == 0));
}

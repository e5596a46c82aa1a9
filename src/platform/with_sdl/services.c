/* The platform's services, from SDL. */
#include "base/error.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/encoding.h"
#include "platform/gl_loader.h"
#include "platform/sdl.h"
#include "platform/stream.h"
#include "platform/system.h"
#include "platform/thread.h"

#include <errno.h>
#include <string.h>

uint64_t s2d_clock_milliseconds(void) {
    return S2D_BY_SDL(SDL_GetTicks64(), SDL_GetTicks());
}

double s2d_clock_seconds(void) {
#ifdef __EMSCRIPTEN__
    return s2d_system_seconds(); /* SDL's is the date there, in whole milliseconds */
#else
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
#endif
}

bool s2d_cpu_has_avx2(void) {
#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
    /* SDL fills a global on its first call, which would race between two threads that each make a scene. */
    return __builtin_cpu_supports("avx2");
#else
    return SDL_HasAVX2();
#endif
}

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
    /* Where the system has no iconv, as on Windows, SDL's own does not stop at invalid bytes but replaces them. */
    const size_t written = (size_t)(to - text);
    size_t right = is_utf8 ? 0 : written;
    while (right < written && (uint8_t)text[right] == bytes[right]) {
        right++;
    }
    *length = right;
    return size == 0 && (!is_utf8 || (room == 0 && right == written));
}

/* The two SDLs share most names, and a program that loads both binds each name to whichever came first. */
static bool is_bound_to_other_sdl(void) {
#if S2D_SDL_VERSION == 3
    return strstr(SDL_GetPixelFormatName(SDL_PIXELFORMAT_XRGB8888), "_RGB888") != NULL; /* its name in SDL2 */
#else
    SDL_version version = {0};
    SDL_GetVersion(&version); /* SDL3's takes no argument */
    return version.major != 2;
#endif
}

bool s2d_check_platform(const char *call) {
    const int other = S2D_BY_SDL(3, 2);
    return !is_bound_to_other_sdl() ||
           s2d_fail(call,
                    "this program uses SDL%d, but scene2d was built for SDL%d: build it with -DSCENE2D_PLATFORM=SDL%d",
                    other, S2D_SDL_VERSION, other);
}

static void *load_with_sdl(const char *name) {
    S2D_BY_SDL(void *, SDL_FunctionPointer) function = SDL_GL_GetCurrentContext() ? SDL_GL_GetProcAddress(name) : NULL;
    void *address = NULL;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    return address;
}

s2d_gl_loader s2d_default_gl_loader(const char *call) {
    (void)call;
    return load_with_sdl;
}

const void *s2d_current_sdl_context(void) {
    return SDL_GL_GetCurrentContext();
}

s2d_file_stream *s2d_file_stream_open(const char *path, const char *mode) {
    errno = 0;
    return (s2d_file_stream *)SDL_RWFromFile(path, mode);
}

int64_t s2d_file_stream_size(s2d_file_stream *stream) {
    return SDL_RWsize((SDL_RWops *)stream);
}

bool s2d_file_stream_read(s2d_file_stream *stream, uint8_t *bytes, size_t size) {
    return S2D_BY_SDL(SDL_RWread((SDL_RWops *)stream, bytes, 1, size),
                      SDL_ReadIO((SDL_IOStream *)stream, bytes, size)) == size;
}

bool s2d_file_stream_write(s2d_file_stream *stream, const uint8_t *bytes, size_t size) {
    return S2D_BY_SDL(SDL_RWwrite((SDL_RWops *)stream, bytes, 1, size),
                      SDL_WriteIO((SDL_IOStream *)stream, bytes, size)) == size;
}

bool s2d_file_stream_close(s2d_file_stream *stream) {
    return S2D_SDL_OK(SDL_RWclose((SDL_RWops *)stream));
}

const char *s2d_file_stream_error(void) {
    return errno ? strerror(errno) : SDL_GetError();
}

/* SDL keeps each thread's last error, and frees it by itself only on threads of its own. */
void s2d_end_platform_thread(void) {
    S2D_BY_SDL(SDL_TLSCleanup(), SDL_CleanupTLS());
}

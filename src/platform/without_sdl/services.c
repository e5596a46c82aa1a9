/* The platform's services, from the C library and the system. */
#include "base/error.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/encoding.h"
#include "platform/gl_loader.h"
#include "platform/stream.h"
#include "platform/system.h"
#include "platform/thread.h"
#include "platform/webgl.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

uint64_t s2d_clock_milliseconds(void) {
    return (uint64_t)(s2d_system_seconds() * 1000);
}

double s2d_clock_seconds(void) {
    return s2d_system_seconds();
}

bool s2d_cpu_has_avx2(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

bool s2d_convert_to_utf8(const char *encoding, const uint8_t *bytes, size_t size, char *text, size_t *length) {
    char *from = (char *)bytes;
    char *to = text;
    size_t room = strcmp(encoding, "UTF-8") == 0 ? size : size + size / 2;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        (void)iconv(converter, &from, &size, &to, &room);
        (void)iconv_close(converter);
    }
    *length = (size_t)(to - text);
    return size == 0;
}

bool s2d_check_platform(const char *call) {
    (void)call;
    return true;
}

#ifdef __EMSCRIPTEN__
s2d_gl_loader s2d_default_gl_loader(const char *call) {
    (void)call;
    return s2d_webgl_find_function;
}
#else
s2d_gl_loader s2d_default_gl_loader(const char *call) {
    s2d_fail(call, "scene2d was built without SDL, so it needs a get_proc_address from your window library");
    return NULL;
}
#endif

const void *s2d_current_sdl_context(void) {
    return NULL;
}

s2d_file_stream *s2d_file_stream_open(const char *path, const char *mode) {
    return (s2d_file_stream *)s2d_system_open_file(path, mode);
}

int64_t s2d_file_stream_size(s2d_file_stream *stream) {
    const long size = fseek((FILE *)stream, 0, SEEK_END) == 0 ? ftell((FILE *)stream) : -1;
    return fseek((FILE *)stream, 0, SEEK_SET) == 0 ? size : -1;
}

bool s2d_file_stream_read(s2d_file_stream *stream, uint8_t *bytes, size_t size) {
    return fread(bytes, 1, size, (FILE *)stream) == size;
}

bool s2d_file_stream_write(s2d_file_stream *stream, const uint8_t *bytes, size_t size) {
    return fwrite(bytes, 1, size, (FILE *)stream) == size;
}

bool s2d_file_stream_close(s2d_file_stream *stream) {
    return fclose((FILE *)stream) == 0;
}

const char *s2d_file_stream_error(void) {
    return strerror(errno);
}

void s2d_end_platform_thread(void) {
}

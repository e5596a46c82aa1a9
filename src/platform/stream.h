/* A file that is open for reading or writing. These set errno, and no error. */
#ifndef S2D_PLATFORM_STREAM_H
#define S2D_PLATFORM_STREAM_H

#include <scene2d/api.h>

typedef struct s2d_file_stream s2d_file_stream;

/* `mode` is "rb" or "wb". With SDL on macOS, iOS and Android, it also finds an app's resources. */
s2d_file_stream *s2d_file_stream_open(const char *path, const char *mode);
/* Negative on failure. */
int64_t s2d_file_stream_size(s2d_file_stream *stream);
bool s2d_file_stream_read(s2d_file_stream *stream, uint8_t *bytes, size_t size);
bool s2d_file_stream_write(s2d_file_stream *stream, const uint8_t *bytes, size_t size);
bool s2d_file_stream_close(s2d_file_stream *stream);
/* Why the last of those failed. */
const char *s2d_file_stream_error(void);

#endif

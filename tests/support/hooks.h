/* Hooks that watch the library: an allocator, a log and a file system. Start each as {0}. */
#ifndef TESTS_SUPPORT_HOOKS_H
#define TESTS_SUPPORT_HOOKS_H

#include <scene2d/scene2d.h>

typedef struct counted_heap {
    size_t blocks, bytes; /* held now */
    size_t peak_bytes;
    size_t requests;   /* for a new or a resized block, refused ones included */
    size_t fail_at;    /* refuses this request, counting from 1 */
    bool keep_failing; /* and all after it */
    size_t most_bytes; /* refuses to hold more, unless it is 0 */
    size_t refusals;
} counted_heap;

/* Fresh memory is filled with a pattern, so that code which expects zeros goes wrong. */
s2d_allocator counted_heap_hook(counted_heap *heap);

typedef struct caught_log {
    size_t counts[S2D_LOG_ERROR + 1]; /* by level */
    char text[4096];                  /* the messages that fit, one to a line */
} caught_log;

s2d_logger caught_log_hook(caught_log *log);

typedef struct memory_file {
    const char *path;
    const void *bytes;
    size_t size;
} memory_file;

typedef struct memory_files {
    memory_file files[32];
    size_t count;
    size_t opened, closed;
    char last_path[256]; /* that was asked for, found or not */
} memory_files;

/* These borrow what they are given. A path that is there already gets the new contents. */
void memory_files_add(memory_files *files, const char *path, const void *bytes, size_t size);
void memory_files_add_text(memory_files *files, const char *path, const char *text);
/* Each read is an exact copy with no terminator, so that a sanitizer sees a read past its end. */
s2d_file_reader memory_files_hook(memory_files *files);

/* A PNG file of 2 x 2 pixels: red and green above blue and yellow. */
extern const uint8_t tiny_png[];
extern const size_t tiny_png_size;

#endif

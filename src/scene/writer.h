/* Text into a caller's buffer, which may be too small. */
#ifndef S2D_SCENE_WRITER_H
#define S2D_SCENE_WRITER_H

#include <scene2d/types.h>

typedef struct s2d_writer {
    char *text;
    size_t capacity;
    size_t length; /* of all that was written, whether or not it fitted */
} s2d_writer;

/* Empties the buffer. */
s2d_writer s2d_start_writing(char *text, size_t capacity);
void s2d_write(s2d_writer *writer, const char *format, ...) S2D_PRINTF(2, 3);
/* On one line, and cut short if it is long. */
void s2d_write_quoted(s2d_writer *writer, const char *text);
/* Its kind, and its name or else its index: sprite "hero", or label #12. */
void s2d_write_node(s2d_writer *writer, s2d_node node);

/* The same as a value, for an error message. */
typedef struct s2d_node_words {
    char text[256];
} s2d_node_words;

s2d_node_words s2d_words_for_node(s2d_node node);

#endif

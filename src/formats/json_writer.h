/* JSON that is laid out for people: what fits is on one line. It is built as a tree, and then printed. */
#ifndef S2D_FORMATS_JSON_WRITER_H
#define S2D_FORMATS_JSON_WRITER_H

#include "base/arena.h"
#include "base/memory.h"

typedef enum s2d_json_type {
    S2D_JSON_LITERAL, /* `text` is as it is printed */
    S2D_JSON_STRING,  /* `text` is valid UTF-8, without quotes or escapes */
    S2D_JSON_NUMBERS, /* an array. `text` has its numbers, with ", " between them */
    S2D_JSON_OBJECT,
    S2D_JSON_ARRAY
} s2d_json_type;

typedef struct s2d_json {
    s2d_json_type type;
    bool spread;      /* over several lines, even if it would fit on one */
    const char *name; /* in an object. It is borrowed */
    const char *text;
    struct s2d_json *parent, *first, *last, *next;
} s2d_json;

/* Start with the arena's allocator. Its calls take and give NULL once memory has failed, so only the print needs a
 * check. */
typedef struct s2d_json_writer {
    s2d_arena arena;
    bool failed;
} s2d_json_writer;

/* `text` is copied, and is NULL for an object or an array. */
s2d_json *s2d_json_create(s2d_json_writer *writer, s2d_json_type type, const char *text);
/* Returns `value`. `name` is NULL in an array. */
s2d_json *s2d_json_append(s2d_json *parent, const char *name, s2d_json *value);
/* Both of those. */
s2d_json *s2d_json_add(s2d_json_writer *writer, s2d_json *parent, const char *name, s2d_json_type type,
                       const char *text);
/* A new block, which ends with a line end. Fails for what the reader of documents would refuse as too large. */
char *s2d_json_print(const s2d_json_writer *writer, const s2d_json *root, const char *where, size_t *size);

typedef struct s2d_number_text {
    char text[32];
} s2d_number_text;

/* The fewest digits that read back as the same finite float or double, in any locale. */
s2d_number_text s2d_format_number(double value, bool is_float);

#endif

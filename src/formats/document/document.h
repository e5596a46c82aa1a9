/* XML and JSON as one kind of tree, so that a format which comes in both needs one reader. Reading either needs the
 * formats component, and says so if that is absent. */
#ifndef S2D_FORMATS_DOCUMENT_DOCUMENT_H
#define S2D_FORMATS_DOCUMENT_DOCUMENT_H

#include "base/arena.h"
#include "base/error.h"
#include "base/hooks.h"

enum { S2D_MAX_DOCUMENT_DEPTH = 256, S2D_MAX_DOCUMENT_ELEMENTS = 1 << 24 };

typedef enum s2d_element_type {
    S2D_ELEMENT_TAG,     /* XML: it has attributes, children and text */
    S2D_ELEMENT_STRING,  /* JSON, or an XML attribute */
    S2D_ELEMENT_NUMBER,  /* JSON, as are all that follow */
    S2D_ELEMENT_BOOLEAN, /* `number` is 0 or 1 */
    S2D_ELEMENT_NULL,
    S2D_ELEMENT_OBJECT,
    S2D_ELEMENT_ARRAY,
    S2D_ELEMENT_NUMBERS /* an array of one or more numbers and nothing else: it has `numbers`, and no children */
} s2d_element_type;

typedef struct s2d_element {
    const char *name; /* of the tag, the attribute or the member; "" in an array */
    const char *text; /* a string, or the untrimmed text of a tag that has no children; else "" */
    union {
        double number;
        const char *numbers;                  /* as written, with their commas: a tile layer has millions */
        const struct s2d_element *attributes; /* the first of a tag's; s2d_element_field() finds one by name */
    };
    const struct s2d_element *parent, *first, *next; /* children are in the file's order */
    uint32_t count;                                  /* of children, or of numbers */
    uint32_t line;                                   /* 0 in JSON */
    s2d_element_type type;
} s2d_element;

/* On how many of some element a file has. It is checked before a large file is parsed, and so need only catch what is
 * surely too much. The format's reader checks exactly. */
typedef struct s2d_document_limit {
    const char *what;          /* "frames", for the message. NULL ends a list of limits */
    const char *parent, *name; /* NULL for any. A value in a property list has its key as its name */
    size_t most;
    size_t used;  /* of `most`, by other files */
    bool in_each; /* parent, not in all of them together */
} s2d_document_limit;

/* What is known of a file before it is read. All zero is nothing. */
typedef struct s2d_document_format {
    const s2d_document_limit *limits;
    /* Not 0 for a Tiled map: the limit on the tiles in all its "data" and <chunk>. There, <tile gid="5"/> tags make no
     * elements, but become their parent's text, as CSV. */
    size_t most_tiles;
} s2d_document_format;

typedef struct s2d_document {
    s2d_element root;
    const char *path;
    char *text; /* of JSON, which `numbers` point into */
    size_t element_count;
    size_t shares;   /* owners beyond the first */
    s2d_arena arena; /* holds all else, the document included */
} s2d_document;

/* Tells XML from JSON by the content, in any encoding that s2d_decode_text() reads. `path` is copied, for errors. */
s2d_document *s2d_document_read(const s2d_hooks *hooks, const char *path, const uint8_t *bytes, size_t size);
s2d_document *s2d_document_read_as(const s2d_hooks *hooks, const s2d_document_format *format, const char *path,
                                   const uint8_t *bytes, size_t size);
/* Gives it one more owner, who frees it too. */
s2d_document *s2d_document_share(s2d_document *document);
/* NULL is ignored. */
void s2d_document_free(s2d_document *document);
const s2d_document *s2d_element_document(const s2d_element *element);

/* ---- Finding. Each takes NULL, and gives NULL if there is none. ---- */

/* The first child tag or member of that name. */
const s2d_element *s2d_element_child(const s2d_element *element, const char *name);
/* The next sibling with the same name. */
const s2d_element *s2d_element_next_alike(const s2d_element *element);
/* A tag's attribute or an object's member. A member that is null counts as absent. */
const s2d_element *s2d_element_field(const s2d_element *element, const char *name);

/* ---- Errors ---- */

/* "level.tmx:12: <layer> width" or "level.json: layers[2].width", in `message`. */
s2d_error s2d_element_place(const s2d_element *element);
/* Sets "place: message", and returns false. */
S2D_COLD bool s2d_element_fail(const s2d_element *element, const char *format, ...) S2D_PRINTF(2, 3);
void s2d_element_warn(const s2d_hooks *hooks, const s2d_element *element, const char *format, ...) S2D_PRINTF(3, 4);
/* Whether the field is there. If not, fails. */
bool s2d_field_require(const s2d_element *element, const char *name);

/* ---- Values. NULL succeeds and leaves `value` alone, so set the default first. A value of the wrong kind fails. Text
 * that spells a number or a boolean is taken as one, be it a string, an attribute or the text of a tag. ---- */

bool s2d_element_text(const s2d_element *element, const char **value);
bool s2d_element_number(const s2d_element *element, double *value);
bool s2d_element_float(const s2d_element *element, float *value);
/* A whole number from `lowest` to `highest`. It may be written as 3.0. */
bool s2d_element_integer(const s2d_element *element, int64_t lowest, int64_t highest, int64_t *value);
/* true, false, 1 or 0. */
bool s2d_element_bool(const s2d_element *element, bool *value);

/* An array of exactly `count` numbers. */
bool s2d_element_floats(const s2d_element *element, float *values, size_t count);

/* The same, of s2d_element_field(). */
bool s2d_field_text(const s2d_element *element, const char *name, const char **value);
bool s2d_field_float(const s2d_element *element, const char *name, float *value);
bool s2d_field_int(const s2d_element *element, const char *name, int lowest, int highest, int *value);
bool s2d_field_bool(const s2d_element *element, const char *name, bool *value);

#endif

/* jansson's allocator is global and may be the game's, so it is left alone. Its values last only until they are copied.
 */
#include "formats/document/build.h"

#include "base/memory.h"
#include "formats/number.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

/* An object or an array whose children are being copied. */
typedef struct open_value {
    json_t *value;
    void *member; /* jansson's iterator, in an object */
    s2d_element *element, *last_child;
} open_value;

typedef struct number_array {
    char *start, *end; /* in the document's text */
    uint32_t count;
} number_array;

/* What jansson is given. It would take 40 bytes for each tile of a layer, so an array of numbers is replaced by its
 * index in `arrays`. And it refuses control characters in strings, which Aseprite writes. Lines keep their numbers. */
typedef struct prepared_text {
    const s2d_allocator *allocator;
    S2D_ARRAY(char) text;
    S2D_ARRAY(number_array) arrays;
    bool failed;
} prepared_text;

static void put(prepared_text *out, const char *text, size_t length) {
    out->failed = out->failed || !S2D_RESERVE(out->allocator, &out->text, out->text.count + length + 1);
    if (!out->failed) {
        memcpy(out->text.items + out->text.count, text, length);
        out->text.count += length;
        out->text.items[out->text.count] = '\0';
    }
}

static void put_line_ends(prepared_text *out, const char *text, const char *end) {
    while ((text = memchr(text, '\n', (size_t)(end - text))) != NULL) {
        put(out, text++, 1);
    }
}

/* These two start after the opening character, and return what follows what they took. */
static char *prepare_string(prepared_text *out, char *start) {
    char *text = start;
    for (const char *plain = start;; text++) {
        if (*text == '\\' && (unsigned char)text[1] >= ' ') {
            text++;
        } else if (*text == '"' || *text == '\0') {
            text += *text == '"';
            put(out, plain, (size_t)(text - plain));
            break;
        } else if ((unsigned char)*text < ' ') {
            char escape[8];
            put(out, plain, (size_t)(text - plain));
            put(out, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", (unsigned)(unsigned char)*text));
            plain = text + 1;
        }
    }
    put_line_ends(out, start, text);
    return text;
}

static bool is_in_number(char c) {
    return s2d_is_digit(c) || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E';
}

/* A damaged array's numbers are replaced too, and jansson then names what is wrong after them. */
static char *prepare_array(prepared_text *out, char *start) {
    number_array array = {start, start, 0};
    const char *next = s2d_skip_space(start);
    for (bool more = true; more && (s2d_is_digit(*next) || *next == '-'); array.count++) {
        while (is_in_number(*next)) {
            next++;
        }
        array.end = start + (next - start);
        next = s2d_skip_space(next);
        more = *next == ',';
        next = s2d_skip_space(next + more);
    }
    if (array.count == 0 || (*next && strchr("\"[{tfn", *next))) {
        return start;
    }
    char index[24];
    put(out, index, (size_t)snprintf(index, sizeof index, "%zu", out->arrays.count));
    put_line_ends(out, start, array.end);
    out->failed = out->failed || !S2D_PUSH(out->allocator, &out->arrays, array);
    return array.end;
}

static bool prepare(prepared_text *out, char *text) {
    enum { FIRST_ROOM = 4096 };
    out->text.items = s2d_allocate(out->allocator, FIRST_ROOM, 1);
    if (!out->text.items) {
        return false;
    }
    out->text.capacity = FIRST_ROOM;
    while (*text && !out->failed) {
        const size_t plain = strcspn(text, "\"[");
        const char opening = text[plain];
        put(out, text, plain + (opening != '\0'));
        text = !opening ? text + plain : (opening == '"' ? prepare_string : prepare_array)(out, text + plain + 1);
    }
    return !out->failed;
}

static void copy_array(const prepared_text *prepared, const json_t *value, s2d_element *element) {
    const json_t *only = json_array_size(value) == 1 ? json_array_get(value, 0) : NULL;
    element->type = json_is_number(only) ? S2D_ELEMENT_NUMBERS : S2D_ELEMENT_ARRAY;
    if (element->type == S2D_ELEMENT_NUMBERS) {
        const number_array *array = &prepared->arrays.items[(size_t)json_number_value(only)];
        *array->end = '\0';
        element->numbers = array->start;
        element->count = array->count;
    }
}

/* All but its children. */
static bool copy_value(s2d_document *document, const prepared_text *prepared, const json_t *value,
                       s2d_element *element) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        element->type = S2D_ELEMENT_OBJECT;
        return true;
    case JSON_ARRAY:
        copy_array(prepared, value, element);
        return true;
    case JSON_STRING:
        element->type = S2D_ELEMENT_STRING;
        return s2d_element_set_text(document, element, json_string_value(value), json_string_length(value));
    case JSON_NULL:
        element->type = S2D_ELEMENT_NULL;
        return true;
    default:
        element->type = json_is_boolean(value) ? S2D_ELEMENT_BOOLEAN : S2D_ELEMENT_NUMBER;
        element->number = json_is_true(value) ? 1 : json_number_value(value);
        return true;
    }
}

static json_t *take_child(open_value *open, const char **name) {
    *name = "";
    if (open->element->type == S2D_ELEMENT_ARRAY) {
        return json_array_get(open->value, open->element->count);
    }
    void *member = open->member;
    if (!member) {
        return NULL;
    }
    open->member = json_object_iter_next(open->value, member);
    *name = json_object_iter_key(member);
    return json_object_iter_value(member);
}

static bool copy_tree(s2d_document *document, const prepared_text *prepared, json_t *value) {
    open_value open[S2D_MAX_DOCUMENT_DEPTH];
    size_t depth = 0;
    const char *name = "";
    while (value) {
        s2d_element *element = s2d_document_add(document, depth ? open[depth - 1].element : NULL, name);
        if (!element || !copy_value(document, prepared, value, element)) {
            return false;
        }
        if (depth) {
            s2d_element_append(open[depth - 1].element, &open[depth - 1].last_child, element);
        }
        if (element->type == S2D_ELEMENT_OBJECT || element->type == S2D_ELEMENT_ARRAY) {
            if (depth == S2D_MAX_DOCUMENT_DEPTH) {
                return s2d_element_fail(element, "nested too deeply (the limit is %d)", S2D_MAX_DOCUMENT_DEPTH);
            }
            open[depth++] = (open_value){value, json_object_iter(value), element, NULL};
        }
        for (value = NULL; depth && !value; depth -= !value) {
            value = take_child(&open[depth - 1], &name);
        }
    }
    return true;
}

/* Jansson ends a message with what it was reading, as in "invalid token near 'x'". */
static const char *quoted_token(const json_error_t *error) {
    const char *found = strstr(error->text, " near '");
    return found ? found + strlen(" near ") : "something";
}

static bool follows_comma(const char *text, int position) {
    const bool closes = position > 0 && (text[position - 1] == ']' || text[position - 1] == '}');
    int before = position - 2;
    while (closes && before > 0 && s2d_is_space(text[before])) {
        before--;
    }
    return closes && before > 0 && text[before] == ',';
}

/* NULL if the token is simply out of place. */
static const char *describe_error(const json_error_t *error, const char *text) {
    const char *token = quoted_token(error);
    switch (json_error_code(error)) {
    case json_error_premature_end_of_input:
        return "it is cut short";
    case json_error_end_of_input_expected:
        return "there is more after its last closing bracket";
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "a string has the character \\u0000 in it, which no name or text can hold";
    case json_error_numeric_overflow:
        return "a number is too large";
    default:
        return strncmp(error->text, "invalid escape", 14) == 0    ? "a string has a lone backslash: write it as \\\\"
               : strncmp(error->text, "invalid Unicode", 15) == 0 ? "a \\u in a string gives only half of a character"
               : follows_comma(text, error->position)             ? "a comma comes before a closing bracket: remove it"
               : strcmp(token, "'/'") == 0                        ? "it has a comment: remove that"
                                                                  : NULL;
    }
}

static bool fail_to_parse(const char *path, const json_error_t *error, const char *text) {
    /* jansson may say nothing when an allocation fails. */
    if (error->text[0] == '\0' || json_error_code(error) == json_error_out_of_memory) {
        return s2d_fail(path, "out of memory while reading the JSON");
    }
    s2d_error place;
    (void)snprintf(place.message, sizeof place.message, "%s:%d", path, error->line);
    if (json_error_code(error) == json_error_stack_overflow) {
        return s2d_fail(place.message, "nested too deeply (the limit is %d)", S2D_MAX_DOCUMENT_DEPTH);
    }
    const char *cause = describe_error(error, text);
    return cause
               ? s2d_fail(place.message, "the JSON cannot be read (%s)", cause)
               : s2d_fail(
                     place.message,
                     "the JSON cannot be read (%s is out of place: look for a missing comma, colon, quote or bracket)",
                     quoted_token(error));
}

static json_t *load(const s2d_hooks *hooks, const char *path, const char *text) {
    json_error_t error;
    json_t *root = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    if (!root && json_error_code(&error) == json_error_duplicate_key) {
        if (!strstr(error.text, "\"version\"")) { /* which some releases of TexturePacker write twice */
            s2d_log(hooks, S2D_LOG_WARNING, "%s:%d: %s is named twice, and only the last is read", path, error.line,
                    quoted_token(&error));
        }
        root = json_loads(text, JSON_DECODE_INT_AS_REAL, &error);
    }
    if (!root) {
        fail_to_parse(path, &error, text);
    }
    return root;
}

bool s2d_parse_json(const s2d_hooks *hooks, s2d_document *document) {
    prepared_text prepared = {.allocator = &hooks->allocator};
    json_t *root = NULL;
    if (prepare(&prepared, document->text)) {
        root = load(hooks, document->path, prepared.text.items);
    } else {
        s2d_fail_within(document->path);
    }
    S2D_FREE_ARRAY(prepared.allocator, &prepared.text);
    const bool copied = root && copy_tree(document, &prepared, root);
    json_decref(root);
    S2D_FREE_ARRAY(prepared.allocator, &prepared.arrays);
    return copied;
}

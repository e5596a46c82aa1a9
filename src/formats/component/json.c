/* jansson's allocator is global and may be the game's, so it is left alone. Its values last only until they are copied.
 */
#include "formats/document/build.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

/* An object or an array whose children are being copied. */
typedef struct open_value {
    json_t *value;
    void *member; /* jansson's iterator, in an object */
    s2d_element *element, *last_child;
} open_value;

static bool holds_only_numbers(const json_t *array) {
    const size_t count = json_array_size(array);
    size_t i = 0;
    while (i < count && json_is_number(json_array_get(array, i))) {
        i++;
    }
    return count > 0 && i == count;
}

static bool copy_numbers(s2d_document *document, const json_t *array, s2d_element *element) {
    element->type = S2D_ELEMENT_NUMBERS;
    element->count = (uint32_t)json_array_size(array);
    double *numbers = s2d_arena_allocate(&document->arena, element->count, sizeof *numbers);
    for (size_t i = 0; numbers && i < element->count; i++) {
        numbers[i] = json_number_value(json_array_get(array, i));
    }
    element->numbers = numbers;
    return numbers || s2d_fail_within(document->path);
}

/* All but its children. */
static bool copy_value(s2d_document *document, const json_t *value, s2d_element *element) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        element->type = S2D_ELEMENT_OBJECT;
        return true;
    case JSON_ARRAY:
        element->type = S2D_ELEMENT_ARRAY;
        return !holds_only_numbers(value) || copy_numbers(document, value, element);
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

static bool copy_tree(s2d_document *document, json_t *value) {
    open_value open[S2D_MAX_DOCUMENT_DEPTH];
    size_t depth = 0;
    const char *name = "";
    while (value) {
        s2d_element *element = s2d_document_add(document, depth ? open[depth - 1].element : NULL, name);
        if (!element || !copy_value(document, value, element)) {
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

bool s2d_parse_json(const s2d_hooks *hooks, s2d_document *document, const char *text) {
    json_error_t error;
    json_t *root = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    if (!root && json_error_code(&error) == json_error_duplicate_key) {
        if (!strstr(error.text, "\"version\"")) { /* which some releases of TexturePacker write twice */
            s2d_log(hooks, S2D_LOG_WARNING, "%s:%d: %s: only the last of that name is read", document->path, error.line,
                    error.text);
        }
        root = json_loads(text, JSON_DECODE_INT_AS_REAL, &error);
    }
    if (!root && error.text[0] == '\0') { /* jansson says nothing when an allocation fails */
        return s2d_fail(document->path, "out of memory while reading the JSON");
    }
    if (!root) {
        s2d_error place;
        (void)snprintf(place.message, sizeof place.message, "%s:%d", document->path, error.line);
        if (json_error_code(&error) == json_error_stack_overflow) {
            return s2d_fail(place.message, "nested too deeply (the limit is %d)", S2D_MAX_DOCUMENT_DEPTH);
        }
        const bool cut = json_error_code(&error) == json_error_premature_end_of_input;
        return s2d_fail(place.message, "the JSON cannot be read (%s)", cut ? "it is cut short" : error.text);
    }
    const bool copied = copy_tree(document, root);
    json_decref(root);
    return copied;
}

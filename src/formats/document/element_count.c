#include "formats/document/element_count.h"

#include "formats/number.h"

#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Just after the next `end`, or at the terminator. */
static const char *skip_past(const char *text, const char *end) {
    while (*text && (*text != *end || !starts_with(text, end))) {
        text++;
    }
    return *text ? text + strlen(end) : text;
}

/* From inside a start tag to its end. Each quoted text is an attribute's value. */
static const char *count_attributes(const char *text, size_t *count) {
    while (*text && *text != '>') {
        const char c = *text++;
        if (c == '"' || c == '\'') {
            text = skip_past(text, c == '"' ? "\"" : "'");
            ++*count;
        }
    }
    return text;
}

size_t s2d_count_xml_elements(const char *text) {
    size_t count = 0;
    while (*text) {
        if (*text++ != '<') {
            continue;
        }
        if (*text == '!') {
            text = skip_past(text, starts_with(text, "!--") ? "-->" : starts_with(text, "![") ? "]]>" : ">");
        } else if (*text == '?') {
            text = skip_past(text, "?>");
        } else if (*text != '/') {
            text = count_attributes(text, &count);
            count++;
        }
    }
    return count;
}

static const char *skip_string(const char *text) {
    while (*text && *text != '"') {
        text += *text == '\\' && text[1] ? 2 : 1;
    }
    return *text ? text + 1 : text;
}

/* A member counts by its name, so what follows a colon does not. */
size_t s2d_count_json_elements(const char *text) {
    size_t count = 0;
    for (char before = ','; *text;) {
        const char c = *text++;
        if (before == ',' || before == '[' || before == '{') {
            count += c == '"' || c == '{' || c == '[' || c == 't' || c == 'f' || c == 'n';
        }
        if (c == '"') {
            text = skip_string(text);
        }
        if (!s2d_is_space(c)) {
            before = c;
        }
    }
    return count;
}

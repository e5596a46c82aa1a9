#include "scene/writer.h"

#include "base/utf8.h"
#include "scene/scene.h"

#include <stdarg.h>
#include <stdio.h>

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The length of UTF-8 text without a last character that was cut. */
static size_t whole_characters(const char *text, size_t length) {
    size_t start = length;
    while (start > 0 && length - start < 3 && continues_character(text[start - 1])) {
        start--;
    }
    const unsigned lead = start > 0 ? (unsigned char)text[start - 1] : 0;
    const size_t continuations = (size_t)(lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    return length - start < continuations ? start - 1 : length;
}

s2d_writer s2d_start_writing(char *text, size_t capacity) {
    if (capacity > 0) {
        text[0] = '\0';
    }
    return (s2d_writer){text, capacity, 0};
}

void s2d_write(s2d_writer *writer, const char *format, ...) {
    const size_t room = writer->length < writer->capacity ? writer->capacity - writer->length : 0;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(room ? writer->text + writer->length : NULL, room, format, arguments);
    va_end(arguments);
    writer->length += length > 0 ? (size_t)length : 0;
    if (room && writer->length >= writer->capacity) {
        writer->text[whole_characters(writer->text, writer->capacity - 1)] = '\0';
    }
}

void s2d_write_quoted(s2d_writer *writer, const char *text) {
    enum { LONGEST = 120 };
    size_t length = 0;
    while (length < LONGEST && text[length]) {
        length++;
    }
    length = text[length] ? whole_characters(text, length) : length;
    char quoted[2 * LONGEST + 1] = "";
    for (size_t i = 0, end = 0; i < length; i++) {
        if (text[i] == '"' || text[i] == '\\') {
            quoted[end++] = '\\';
        }
        quoted[end++] = text[i];
    }
    char escaped[4 * LONGEST + 1];
    s2d_escape_text(quoted, escaped, sizeof escaped);
    s2d_write(writer, "\"%s%s\"", escaped, text[length] ? "..." : "");
}

void s2d_write_node(s2d_writer *writer, s2d_node node) {
    const char *kind = node.index == S2D_ROOT_SLOT ? "root" : s2d_kind_of(node.scene, node.index)->name;
    const char *name = s2d_node_get_name(node);
    s2d_write(writer, "%s", kind ? kind : "node");
    if (name[0]) {
        s2d_write(writer, " ");
        s2d_write_quoted(writer, name);
    } else if (node.index != S2D_ROOT_SLOT) {
        s2d_write(writer, " #%u", (unsigned)node.index);
    }
}

s2d_node_words s2d_words_for_node(s2d_node node) {
    s2d_node_words words;
    s2d_writer writer = s2d_start_writing(words.text, sizeof words.text);
    s2d_write_node(&writer, node);
    return words;
}

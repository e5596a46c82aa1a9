#include "sample.h"

#include "system.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char space[] = " \t\r\n";

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool read_bytes(FILE *stream, file_sample *sample) {
    enum { MOST_BYTES = 64 << 20 };
    for (size_t capacity = 1 << 16; capacity <= MOST_BYTES; capacity *= 2) {
        uint8_t *grown = realloc(sample->bytes, capacity);
        if (!grown) {
            return false;
        }
        sample->bytes = grown;
        sample->size += fread(grown + sample->size, 1, capacity - sample->size, stream);
        if (sample->size < capacity) {
            return !ferror(stream);
        }
    }
    return true;
}

const char *read_sample(const char *path, file_sample *sample) {
    const file_form form = get_file_status(path).form;
    *sample = (file_sample){.path = path};
    if (form == FORM_FOLDER || form == FORM_SPECIAL) { /* a pipe could block for ever */
        return form == FORM_FOLDER ? "it is a folder, not a file" : "it is a pipe or a device, not a file";
    }
    FILE *stream = open_file(path);
    if (!stream) {
        return strerror(errno);
    }
    sample->text = read_bytes(stream, sample) ? calloc(sample->size + 1, 1) : NULL;
    const int cause = errno;
    (void)fclose(stream);
    for (size_t i = 0, length = 0; sample->text && i < sample->size; i++) {
        const uint8_t byte = sample->bytes[i];
        if (byte > 0 && byte < 128 && (length > 0 || !strchr(space, byte))) {
            sample->text[length++] = (char)byte;
        }
    }
    return sample->text ? NULL : strerror(cause);
}

void free_sample(file_sample *sample) {
    free(sample->bytes);
    free(sample->text);
    *sample = (file_sample){0};
}

bool sample_starts_with(const file_sample *sample, const char *signature) {
    return sample->size >= strlen(signature) && memcmp(sample->bytes, signature, strlen(signature)) == 0;
}

bool sample_is_aseprite(const file_sample *sample) {
    return sample->size >= 6 && sample->bytes[4] == 0xE0 && sample->bytes[5] == 0xA5;
}

static bool equal_in_any_case(const char *a, const char *b, size_t length) {
    size_t i = 0;
    while (i < length && tolower((unsigned char)a[i]) == tolower((unsigned char)b[i])) {
        i++;
    }
    return i == length;
}

bool path_has_extension(const char *path, const char *extensions) {
    const size_t path_length = strlen(path);
    for (const char *next = extensions; next && *next; next += strspn(next, " ")) {
        const size_t length = strcspn(next, " ");
        if (path_length >= length && equal_in_any_case(path + path_length - length, next, length)) {
            return true;
        }
        next += length;
    }
    return false;
}

bool sample_has_xml_root(const file_sample *sample, const char *name) {
    const char *text = sample->text;
    while (text && (starts_with(text, "<?") || starts_with(text, "<!"))) {
        text = strstr(text, starts_with(text, "<!--") ? "-->" : ">");
        text = text ? strchr(text, '<') : NULL;
    }
    return text && text[0] == '<' && starts_with(text + 1, name) && strchr(" \t\r\n/>", text[1 + strlen(name)]);
}

bool sample_has_json_key(const file_sample *sample, const char *key) {
    long depth = 0;
    for (const char *c = sample->text; sample->text[0] == '{' && *c; c++) {
        depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
        if (*c != '"') {
            continue;
        }
        const char *start = ++c;
        while (*c && *c != '"') {
            c += c[0] == '\\' && c[1] ? 2 : 1;
        }
        if (!*c) {
            return false;
        }
        if (depth == 1 && (size_t)(c - start) == strlen(key) && starts_with(start, key) &&
            c[1 + strspn(c + 1, space)] == ':') {
            return true;
        }
    }
    return false;
}

bool sample_has_plist_key(const file_sample *sample, const char *key) {
    char tag[128];
    (void)snprintf(tag, sizeof tag, "<key>%s</key>", key);
    return sample_starts_with(sample, "bplist") ? strstr(sample->text, key) != NULL
                                                : sample->text[0] == '<' && strstr(sample->text, tag);
}

bool sample_has_line(const file_sample *sample, const char *start) {
    for (const char *line = sample->text; *line; line += strspn(line, space)) {
        if (starts_with(line, start)) {
            return true;
        }
        line += strcspn(line, "\r\n");
    }
    return false;
}

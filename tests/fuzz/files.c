#include "fuzz/files.h"

#include "fuzz/trial.h"

#include <stdlib.h>
#include <string.h>

static const char divider[] = "\n==> ";
enum { DIVIDER_SIZE = sizeof divider - 1 };

uint8_t *copy_exactly(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size ? size : 1);
    REQUIRE(copy);
    return size ? memcpy(copy, bytes, size) : copy;
}

static const uint8_t *find_divider(const uint8_t *from, const uint8_t *end) {
    for (; (from = memchr(from, '\n', (size_t)(end - from))) != NULL; from++) {
        if (end - from >= DIVIDER_SIZE && memcmp(from, divider, DIVIDER_SIZE) == 0) {
            return from;
        }
    }
    return end;
}

static const uint8_t *find_start(const input_files *files, const char *path) {
    if (strcmp(path, INPUT_PATH) == 0) {
        return files->bytes;
    }
    const uint8_t *end = files->bytes + files->size;
    const size_t length = strlen(path);
    for (const uint8_t *at = files->bytes; (at = find_divider(at, end)) != end;) {
        at += DIVIDER_SIZE;
        if ((size_t)(end - at) > length && memcmp(at, path, length) == 0 && at[length] == '\n') {
            return at + length + 1;
        }
    }
    return NULL;
}

bool input_files_has(const input_files *files, const char *path) {
    return find_start(files, path) != NULL;
}

/* It is a TGA file, which is the quickest to decode. The library goes by content, not by name. */
static uint8_t *make_picture(bool opaque, size_t *size) {
    enum { SIDE = 64, HEADER = 18, GREY = 3 };
    uint8_t file[HEADER + SIDE * SIDE * 2] = {[2] = GREY, [12] = SIDE, [14] = SIDE, [16] = 16, [17] = 8};
    memset(file + HEADER, opaque ? 255 : 200, sizeof file - HEADER);
    *size = sizeof file;
    return copy_exactly(file, sizeof file);
}

static const void *open_file(void *user, const char *path, size_t *size) {
    input_files *files = user;
    const uint8_t *start = find_start(files, path);
    const char *extension = strrchr(path, '.');
    if (!start && (!extension || strcmp(extension, ".png") != 0)) {
        return NULL;
    }
    files->open_count++;
    if (!start) {
        return make_picture(strstr(path, "opaque") != NULL, size);
    }
    *size = (size_t)(find_divider(start, files->bytes + files->size) - start);
    return copy_exactly(start, *size);
}

static void close_file(void *user, const void *bytes) {
    input_files *files = user;
    files->open_count--;
    free((void *)bytes);
}

s2d_file_reader input_files_hook(input_files *files) {
    return (s2d_file_reader){.open = open_file, .close = close_file, .user = files};
}

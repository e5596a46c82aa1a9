#include "hardening/limits/draft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *extend(draft *file, size_t size) {
    if (!file->bytes || file->size + size > file->capacity) {
        file->capacity = file->size + size + file->size / 4 + 4096;
        char *moved = realloc(file->bytes, file->capacity);
        if (!moved)
            abort();
        file->bytes = moved;
    }
    file->size += size;
    return file->bytes + file->size - size;
}

void draft_add(draft *file, const void *bytes, size_t size) {
    memcpy(extend(file, size), bytes, size);
}

void draft_repeat(draft *file, const char *text, size_t times) {
    const size_t length = strlen(text), size = length * times;
    char *start = extend(file, size);
    for (size_t i = 0; i < length && i < size; i++)
        start[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    for (size_t done = length; done < size; done *= 2)
        memcpy(start + done, start, done < size - done ? done : size - done);
}

void draft_print(draft *file, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    draft_repeat(file, text, 1);
}

void draft_add_base64(draft *file, draft data) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t bits = data.size * 8;
    draft_add(&data, "", 1);
    char *text = extend(file, (bits + 5) / 6);
    for (size_t bit = 0; bit < bits; bit += 6) {
        const uint8_t *pair = (const uint8_t *)data.bytes + bit / 8;
        *text++ = digits[(pair[0] << 8 | pair[1]) >> (10 - bit % 8) & 63];
    }
    free(data.bytes);
}

const char *draft_publish(stage *s, const char *path, draft data) {
    static struct {
        const char *path;
        char *bytes;
    } published[16];
    size_t i = 0;
    while (published[i].path && strcmp(published[i].path, path) != 0)
        assert_true(++i < sizeof published / sizeof *published);
    free(published[i].bytes);
    published[i].path = path;
    published[i].bytes = data.bytes;
    memory_files_add(&s->files, path, data.bytes, data.size);
    return path;
}

/* One block with the fixed codes: a zero, and then matches of 258 bytes at a distance of 1, eight to 13 bytes. */
draft zlib_bomb(size_t unpacked) {
    enum { START = 0x3 | 0x0C << 3, START_BITS = 11, MATCH = 0xA3, MATCH_BITS = 13 };
    draft file = {0};
    draft_add(&file, "\x78\x01", 2);
    uint32_t waiting = START;
    for (size_t done = 0, bits = START_BITS; done < unpacked; done += 258) {
        waiting |= (uint32_t)MATCH << bits;
        for (bits += MATCH_BITS; bits >= 8; bits -= 8, waiting >>= 8)
            *extend(&file, 1) = (char)waiting;
    }
    draft_add(&file, (uint8_t[]){(uint8_t)waiting, 0}, 2);
    return file;
}

/* Blocks that each repeat one byte for 128 KiB. */
draft zstd_bomb(size_t unpacked) {
    enum { BLOCK = 1 << 17 };
    draft file = {0};
    draft_add(&file, "\x28\xB5\x2F\xFD\x00\x38", 6);
    for (size_t done = 0; done < unpacked; done += BLOCK)
        draft_add(&file, (uint8_t[]){2 | (done + BLOCK >= unpacked), 0, 0x10, 0}, 4);
    return file;
}

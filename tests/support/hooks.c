#include "support/hooks.h"

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *reallocate(void *user, void *block, size_t size) {
    counted_heap *heap = user;
    assert_true(size > 0);
    heap->requests++;
    block_header *old = block ? (block_header *)block - 1 : NULL;
    size_t old_size = old ? old->size : 0;
    if (heap->requests == heap->fail_at || (heap->keep_failing && heap->fail_at && heap->requests > heap->fail_at) ||
        (heap->most_bytes && size > heap->most_bytes - (heap->bytes - old_size))) {
        heap->refusals++;
        return NULL;
    }
    block_header *header = size < SIZE_MAX / 2 ? realloc(old, sizeof *header + size) : NULL;
    if (!header)
        return NULL;
    if (size > old_size)
        memset((char *)(header + 1) + old_size, 0xA5, size - old_size);
    header->size = size;
    heap->blocks += !block;
    heap->bytes += size - old_size;
    if (heap->bytes > heap->peak_bytes)
        heap->peak_bytes = heap->bytes;
    return header + 1;
}

static void release(void *user, void *block) {
    counted_heap *heap = user;
    assert_non_null(block);
    block_header *header = (block_header *)block - 1;
    heap->blocks--;
    heap->bytes -= header->size;
    free(header);
}

s2d_allocator counted_heap_hook(counted_heap *heap) {
    return (s2d_allocator){reallocate, release, heap};
}

static void write_log(void *user, s2d_log_level level, const char *message) {
    caught_log *log = user;
    log->counts[level]++;
    size_t used = strlen(log->text);
    (void)snprintf(log->text + used, sizeof log->text - used, "%s\n", message);
}

s2d_logger caught_log_hook(caught_log *log) {
    return (s2d_logger){write_log, log};
}

static size_t find_file(const memory_files *files, const char *path) {
    size_t index = 0;
    while (index < files->count && strcmp(files->files[index].path, path) != 0)
        index++;
    return index;
}

void memory_files_add(memory_files *files, const char *path, const void *bytes, size_t size) {
    size_t index = find_file(files, path);
    assert_true(index < sizeof files->files / sizeof files->files[0]);
    files->files[index] = (memory_file){path, bytes, size};
    files->count += index == files->count;
}

void memory_files_add_text(memory_files *files, const char *path, const char *text) {
    memory_files_add(files, path, text, strlen(text));
}

static const void *open_file(void *user, const char *path, size_t *size) {
    memory_files *files = user;
    (void)snprintf(files->last_path, sizeof files->last_path, "%s", path);
    size_t index = find_file(files, path);
    if (index == files->count)
        return NULL;
    const memory_file *file = &files->files[index];
    void *copy = malloc(file->size ? file->size : 1);
    if (!copy)
        return NULL;
    files->opened++;
    *size = file->size;
    return memcpy(copy, file->bytes, file->size);
}

static void close_file(void *user, const void *bytes) {
    memory_files *files = user;
    files->closed++;
    free((void *)bytes);
}

s2d_file_reader memory_files_hook(memory_files *files) {
    return (s2d_file_reader){.open = open_file, .close = close_file, .user = files};
}

const uint8_t tiny_png[] = {0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0x00, 0x00, 0x00, 0x0D, 0x49,
                            0x48, 0x44, 0x52, 0x00, 0x00, 0x00, 0x02, 0x00, 0x00, 0x00, 0x02, 0x08, 0x02,
                            0x00, 0x00, 0x00, 0xFD, 0xD4, 0x9A, 0x73, 0x00, 0x00, 0x00, 0x14, 0x49, 0x44,
                            0x41, 0x54, 0x78, 0xDA, 0x63, 0xF8, 0xCF, 0xC0, 0xC0, 0x00, 0xC2, 0x0C, 0xFF,
                            0xFF, 0xFF, 0x67, 0x00, 0x00, 0x1E, 0xEF, 0x04, 0xFC, 0x73, 0x1C, 0x53, 0xCC,
                            0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82};
const size_t tiny_png_size = sizeof tiny_png;

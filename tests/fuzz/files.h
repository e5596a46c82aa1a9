/* An input as files. It is the file "input", up to a line "==> NAME" that starts another. */
#ifndef TESTS_FUZZ_FILES_H
#define TESTS_FUZZ_FILES_H

#include <scene2d/hooks.h>

#define INPUT_PATH "input"

typedef struct input_files {
    const uint8_t *bytes;
    size_t size;
    size_t open_count;
} input_files;

/* Any other path that ends in ".png" is a plain picture of 64 x 64, so that inputs need not carry one. It is
 * translucent, unless the path has "opaque" in it. */
s2d_file_reader input_files_hook(input_files *files);
bool input_files_has(const input_files *files, const char *path);
/* With no byte to spare, so that a sanitizer sees a read past the end. The caller frees it. */
uint8_t *copy_exactly(const uint8_t *bytes, size_t size);

#endif

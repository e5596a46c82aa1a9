/* Whole files in and out. Errors name the file. */
#ifndef S2D_PLATFORM_FILES_H
#define S2D_PLATFORM_FILES_H

#include "base/hooks.h"

#define S2D_MAX_FILE_BYTES (1U << 30)

typedef struct s2d_file {
    const uint8_t *bytes; /* not terminated */
    size_t size;
} s2d_file;

/* Through the game's file hook if there is one. `path` is normalised already. */
bool s2d_file_open(const s2d_hooks *hooks, const char *path, s2d_file *file);
void s2d_file_close(const s2d_hooks *hooks, s2d_file *file);
/* Whether s2d_file_open() would find it. Sets no error. */
bool s2d_file_exists(const s2d_hooks *hooks, const char *path);

/* Fails unless the folder that a file would be written to exists. */
bool s2d_check_folder_of(const s2d_allocator *allocator, const char *path);
/* To the file system, through any symbolic link. A file keeps its permissions, and a failure leaves it as it was. */
bool s2d_file_write(const s2d_allocator *allocator, const char *path, const uint8_t *bytes, size_t size);

#endif

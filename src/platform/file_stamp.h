/* Tells whether a file has changed since it was read. */
#ifndef S2D_PLATFORM_FILE_STAMP_H
#define S2D_PLATFORM_FILE_STAMP_H

#include "platform/files.h"

typedef struct s2d_file_stamp {
    uint64_t size, version; /* from the file system, or from the file hook */
    bool dependable;        /* any change to the file will change one of those */
    uint64_t hash;          /* of the contents; 0 if they could not be read */
} s2d_file_stamp;

/* As s2d_file_open(). Writes the stamp on failure too. */
bool s2d_file_open_stamped(const s2d_hooks *hooks, const char *path, s2d_file *file, s2d_file_stamp *stamp);

typedef enum s2d_file_change { S2D_FILE_SAME, S2D_FILE_CHANGED, S2D_FILE_UNREADABLE } s2d_file_change;

/* Brings the stamp up to date, reading the file only if it must. A changed file is left open, and an unreadable one
 * sets the error. */
s2d_file_change s2d_file_poll(const s2d_hooks *hooks, const char *path, s2d_file_stamp *stamp, s2d_file *file);

#endif

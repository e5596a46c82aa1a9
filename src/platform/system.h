/* What neither C nor SDL offers. system.c is the only file that calls POSIX or Win32. Paths are UTF-8. */
#ifndef S2D_PLATFORM_SYSTEM_H
#define S2D_PLATFORM_SYSTEM_H

#include <scene2d/api.h>
#include <stdio.h>

typedef enum s2d_file_type { S2D_FILE_ABSENT, S2D_FILE_REGULAR, S2D_FILE_FOLDER, S2D_FILE_SPECIAL } s2d_file_type;

typedef struct s2d_file_info {
    s2d_file_type type;
    uint64_t size;
    int64_t modified; /* in the system's own units: only good for comparing */
    bool recent;      /* so that another write could still leave `modified` as it is */
} s2d_file_info;

/* Of the file system alone. To learn whether a file can be read, use s2d_file_exists(). */
s2d_file_info s2d_system_file_info(const char *path);

/* The same for every path that leads to a file. All zero if there is no file. */
typedef struct s2d_file_identity {
    uint64_t device, number;
} s2d_file_identity;

s2d_file_identity s2d_system_file_identity(const char *path);

static inline bool s2d_same_file(s2d_file_identity a, s2d_file_identity b) {
    return a.number != 0 && a.number == b.number && a.device == b.device;
}

typedef struct s2d_system_path {
    char text[4096];
} s2d_system_path;

/* The file that a symbolic link leads to, which need not exist, or else the path itself. Sets errno, and no error. */
bool s2d_system_follow_links(const char *path, s2d_system_path *target);
/* Renames over an existing file in one step, and takes its permissions. Sets errno, and no error. */
bool s2d_system_replace_file(const char *from, const char *to);
void s2d_system_remove_file(const char *path);

/* False if it cannot be told, or does not fit. */
bool s2d_system_current_folder(char *path, size_t capacity);

/* False stops the listing. */
typedef bool (*s2d_folder_visitor)(void *user, const char *name);
/* Visits each name in a folder but "." and "..", in no order. False, with errno and no error, if it cannot be read. */
bool s2d_system_list_folder(const char *path, s2d_folder_visitor visit, void *user);

/* For a build without SDL. */
FILE *s2d_system_open_file(const char *path, const char *mode);
double s2d_system_seconds(void);

#endif

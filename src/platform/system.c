#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "platform/system.h"

#include <errno.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>

typedef struct wide_path {
    wchar_t text[4096];
} wide_path;

static wide_path widen(const char *path) {
    wide_path wide = {{0}};
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, (int)(sizeof wide.text / sizeof wide.text[0]))) {
        wide.text[0] = 0;
    }
    return wide;
}

s2d_file_info s2d_system_file_info(const char *path) {
    const wide_path wide = widen(path);
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(wide.text, GetFileExInfoStandard, &data)) {
        errno = ENOENT;
        return (s2d_file_info){S2D_FILE_ABSENT, 0, 0};
    }
    const FILETIME time = data.ftLastWriteTime;
    return (s2d_file_info){data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S2D_FILE_FOLDER : S2D_FILE_REGULAR,
                           (uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow,
                           (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime)};
}

bool s2d_system_replace_file(const char *from, const char *to) {
    const wide_path wide_from = widen(from);
    const wide_path wide_to = widen(to);
    errno = EACCES;
    return MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING) != 0;
}

void s2d_system_remove_file(const char *path) {
    const wide_path wide = widen(path);
    (void)DeleteFileW(wide.text);
}
#else
#include <sys/stat.h>

s2d_file_info s2d_system_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (s2d_file_info){S2D_FILE_ABSENT, 0, 0};
    }
#ifdef __APPLE__
    const int64_t nanoseconds = status.st_mtimensec;
#else
    const int64_t nanoseconds = status.st_mtim.tv_nsec;
#endif
    const s2d_file_type other = S_ISDIR(status.st_mode) ? S2D_FILE_FOLDER : S2D_FILE_SPECIAL;
    return (s2d_file_info){S_ISREG(status.st_mode) ? S2D_FILE_REGULAR : other, (uint64_t)status.st_size,
                           (int64_t)((uint64_t)status.st_mtime * 1000000000U + (uint64_t)nanoseconds)};
}

bool s2d_system_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void s2d_system_remove_file(const char *path) {
    (void)remove(path);
}
#endif

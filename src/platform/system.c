#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "platform/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COARSEST_DATE_SECONDS = 2 }; /* FAT's */

static bool is_dot_entry(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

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

static int64_t ticks_of(FILETIME time) {
    return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

s2d_file_info s2d_system_file_info(const char *path) {
    const wide_path wide = widen(path);
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(wide.text, GetFileExInfoStandard, &data)) {
        errno = ENOENT;
        return (s2d_file_info){.type = S2D_FILE_ABSENT};
    }
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    const int64_t modified = ticks_of(data.ftLastWriteTime);
    return (s2d_file_info){data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S2D_FILE_FOLDER : S2D_FILE_REGULAR,
                           (uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow, modified,
                           llabs(ticks_of(now) - modified) <= COARSEST_DATE_SECONDS * 10000000LL};
}

s2d_file_identity s2d_system_file_identity(const char *path) {
    const wide_path wide = widen(path);
    HANDLE file = CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    BY_HANDLE_FILE_INFORMATION data = {0};
    if (file != INVALID_HANDLE_VALUE) {
        (void)GetFileInformationByHandle(file, &data);
        (void)CloseHandle(file);
    }
    return (s2d_file_identity){data.dwVolumeSerialNumber, (uint64_t)data.nFileIndexHigh << 32 | data.nFileIndexLow};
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

bool s2d_system_current_folder(char *path, size_t capacity) {
    wide_path wide;
    const DWORD room = sizeof wide.text / sizeof wide.text[0], length = GetCurrentDirectoryW(room, wide.text);
    return length > 0 && length < room &&
           WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, path, (int)capacity, NULL, NULL) > 0;
}

bool s2d_system_list_folder(const char *path, s2d_folder_visitor visit, void *user) {
    char text[4096];
    (void)snprintf(text, sizeof text, "%s/*", path);
    const wide_path pattern = widen(text);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        errno = ENOENT;
        return false;
    }
    do {
        const bool named = WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, text, (int)sizeof text, NULL, NULL) > 0;
        if (named && !is_dot_entry(text) && !visit(user, text)) {
            break;
        }
    } while (FindNextFileW(search, &entry));
    (void)FindClose(search);
    return true;
}

FILE *s2d_system_open_file(const char *path, const char *mode) {
    const wide_path wide = widen(path);
    return _wfopen(wide.text, mode[0] == 'r' ? L"rb" : L"wb");
}

double s2d_system_seconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}
#else
#include <dirent.h>
#include <math.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

s2d_file_info s2d_system_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (s2d_file_info){.type = S2D_FILE_ABSENT};
    }
#ifdef __APPLE__
    const int64_t nanoseconds = status.st_mtimensec;
#else
    const int64_t nanoseconds = status.st_mtim.tv_nsec;
#endif
    const s2d_file_type other = S_ISDIR(status.st_mode) ? S2D_FILE_FOLDER : S2D_FILE_SPECIAL;
    return (s2d_file_info){S_ISREG(status.st_mode) ? S2D_FILE_REGULAR : other, (uint64_t)status.st_size,
                           (int64_t)((uint64_t)status.st_mtime * 1000000000U + (uint64_t)nanoseconds),
                           fabs(difftime(time(NULL), status.st_mtime)) <= COARSEST_DATE_SECONDS};
}

s2d_file_identity s2d_system_file_identity(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (s2d_file_identity){(uint64_t)status.st_dev, (uint64_t)status.st_ino}
                                    : (s2d_file_identity){0, 0};
}

bool s2d_system_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void s2d_system_remove_file(const char *path) {
    (void)remove(path);
}

bool s2d_system_current_folder(char *path, size_t capacity) {
    return getcwd(path, capacity) != NULL;
}

bool s2d_system_list_folder(const char *path, s2d_folder_visitor visit, void *user) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!is_dot_entry(entry->d_name) && !visit(user, entry->d_name)) {
            break;
        }
    }
    (void)closedir(folder);
    return true;
}

FILE *s2d_system_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

double s2d_system_seconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
#endif

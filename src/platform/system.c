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

static bool put_path(s2d_system_path *path, size_t start, const char *text) {
    const size_t size = strlen(text) + 1;
    if (size > sizeof path->text - start) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path->text + start, text, size);
    return true;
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

static HANDLE open_to_ask(const wide_path *path) {
    return CreateFileW(path->text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

s2d_file_identity s2d_system_file_identity(const char *path) {
    const wide_path wide = widen(path);
    HANDLE file = open_to_ask(&wide);
    BY_HANDLE_FILE_INFORMATION data = {0};
    if (file != INVALID_HANDLE_VALUE) {
        (void)GetFileInformationByHandle(file, &data);
        (void)CloseHandle(file);
    }
    return (s2d_file_identity){data.dwVolumeSerialNumber, (uint64_t)data.nFileIndexHigh << 32 | data.nFileIndexLow};
}

/* Windows follows a link only by opening it, so here one that leads nowhere fails. */
bool s2d_system_follow_links(const char *path, s2d_system_path *target) {
    wide_path wide = widen(path);
    const DWORD attributes = GetFileAttributesW(wide.text), room = sizeof wide.text / sizeof wide.text[0];
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return put_path(target, 0, path);
    }
    HANDLE file = open_to_ask(&wide);
    DWORD length = 0;
    if (file != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(file, wide.text, room, 0);
        (void)CloseHandle(file);
    }
    errno = ENOENT;
    return length > 0 && length < room &&
           WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, target->text, (int)sizeof target->text, NULL, NULL) > 0;
}

bool s2d_system_replace_file(const char *from, const char *to) {
    const wide_path wide_from = widen(from);
    const wide_path wide_to = widen(to);
    DWORD security[2048], size = 0;
    if (GetFileSecurityW(wide_to.text, DACL_SECURITY_INFORMATION, security, sizeof security, &size)) {
        (void)SetFileSecurityW(wide_from.text, DACL_SECURITY_INFORMATION, security);
    }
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

bool s2d_system_follow_links(const char *path, s2d_system_path *target) {
    enum { MOST_LINKS = 40 }; /* as in Linux */
    bool fits = put_path(target, 0, path);
    for (int links = 0; fits && links <= MOST_LINKS; links++) {
        char link[sizeof target->text + 1];
        const ssize_t length = readlink(target->text, link, sizeof link - 1);
        if (length < 0) {
            return true;
        }
        link[length] = '\0';
        const char *slash = link[0] == '/' ? NULL : strrchr(target->text, '/');
        fits = put_path(target, slash ? (size_t)(slash + 1 - target->text) : 0, link);
    }
    errno = fits ? ELOOP : errno;
    return false;
}

bool s2d_system_replace_file(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0 && S_ISREG(old.st_mode)) {
        /* Only root may give a file away, and some file systems have no owners or modes. The save goes on without. */
        const bool same_group = chown(from, old.st_uid, old.st_gid) == 0 || chown(from, (uid_t)-1, old.st_gid) == 0;
        const mode_t mode = old.st_mode & 0777, as_for_others = (mode & 0707) | (mode & 07) << 3;
        (void)chmod(from, same_group ? mode : as_for_others);
    }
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

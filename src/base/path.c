#include "base/path.h"

#include "base/memory.h"

#include <string.h>

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

/* Of "/", "C:/" or a Windows share's "//". 0 for a relative path. */
static size_t root_length(const char *path) {
    const bool has_drive = ((path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z') && path[1] == ':';
    if (has_drive && is_separator(path[2])) {
        return 3;
    }
#ifdef _WIN32
    if (is_separator(path[0]) && is_separator(path[1])) {
        return 2;
    }
#endif
    return is_separator(path[0]) ? 1 : 0;
}

static void normalize_in_place(char *path) {
    for (char *c = strchr(path, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    const size_t root = root_length(path);
    size_t fixed = root; /* the root and leading ".." parts cannot be taken back */
    size_t end = root;
    for (const char *part = path + root; *part;) {
        const size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        const bool climbs = length == 2 && part[0] == '.' && part[1] == '.';
        if (climbs && end > fixed) {
            while (end > fixed && path[--end] != '/') {
            }
        } else if (length > 0 && !(length == 1 && part[0] == '.') && !(climbs && root > 0)) {
            if (end > root) {
                path[end++] = '/';
            }
            memmove(path + end, part, length);
            end += length;
            fixed = climbs ? end : fixed;
        }
        part = next;
    }
    if (end == 0 && path[0] != '\0') {
        path[end++] = '.';
    }
    path[end] = '\0';
}

/* Only what follows the first `kept` bytes is normalised. */
static char *join(const s2d_allocator *allocator, const char *start, size_t length, const char *rest, size_t kept) {
    char *path = s2d_allocate(allocator, length + strlen(rest) + 1, 1);
    if (path) {
        memcpy(path, start, length);
        memcpy(path + length, rest, strlen(rest) + 1);
        normalize_in_place(path + kept);
    }
    return path;
}

char *s2d_path_normalize(const s2d_allocator *allocator, const char *path) {
    return join(allocator, "", 0, path, 0);
}

char *s2d_path_key(const s2d_allocator *allocator, const char *prefix, const char *path) {
    return join(allocator, prefix, strlen(prefix), path, strlen(prefix));
}

char *s2d_path_beside(const s2d_allocator *allocator, const char *file, const char *relative) {
    return join(allocator, file, root_length(relative) ? 0 : (size_t)(s2d_path_file_name(file) - file), relative, 0);
}

/* The length of the folders that both start with. */
static size_t common_folders(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
        length = a[i] == '/' ? i + 1 : length;
    }
    return length;
}

bool s2d_paths_compare(const char *file, const char *path) {
    return (root_length(file) > 0) == (root_length(path) > 0) &&
           strncmp(file + common_folders(file, path), "../", 3) != 0;
}

char *s2d_path_relative(const s2d_allocator *allocator, const char *file, const char *path) {
    const size_t common = common_folders(file, path);
    size_t climbs = 0;
    /* A path on another drive stays absolute. */
    for (const char *c = file + common; *c && common >= root_length(path); c++) {
        climbs += *c == '/';
    }
    const size_t size = strlen(path + common) + 1;
    char *relative = s2d_allocate(allocator, 3 * climbs + size, 1);
    for (size_t i = 0; relative && i < 3 * climbs + size; i++) {
        relative[i] = (char)(i < 3 * climbs ? "../"[i % 3] : path[common + i - 3 * climbs]);
    }
    return relative;
}

const char *s2d_path_file_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        name = is_separator(*path) ? path + 1 : name;
    }
    return name;
}

bool s2d_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    if (!dot || strlen(dot + 1) != strlen(extension)) {
        return false;
    }
    for (const char *c = dot + 1; *c; c++, extension++) {
        if ((*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c) != *extension) {
            return false;
        }
    }
    return true;
}

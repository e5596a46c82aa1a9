/* Paths as text. Nothing here touches the file system. */
#ifndef S2D_BASE_PATH_H
#define S2D_BASE_PATH_H

#include <scene2d/hooks.h>

/* A new string with `/` for `\`, and without `.`, doubled separators, or a `..` that has a folder before it. */
char *s2d_path_normalize(const s2d_allocator *allocator, const char *path);
/* The same after a prefix, as the key of a cache. */
char *s2d_path_key(const s2d_allocator *allocator, const char *prefix, const char *path);
/* A new normalised string for `relative` as seen from the folder that `file` is in. An absolute one stays as it is. */
char *s2d_path_beside(const s2d_allocator *allocator, const char *file, const char *relative);
/* The reverse: a new string for `path` as seen from the folder that `file` is in. Both are normalised, and
 * s2d_paths_compare() holds for them. */
char *s2d_path_relative(const s2d_allocator *allocator, const char *file, const char *path);
/* Whether that can be told without knowing the current folder. */
bool s2d_paths_compare(const char *file, const char *path);
/* What follows the last separator of either kind. */
const char *s2d_path_file_name(const char *path);
/* Ignores the case of ASCII letters. `extension` is in lower case, with no dot. */
bool s2d_path_has_extension(const char *path, const char *extension);

#endif

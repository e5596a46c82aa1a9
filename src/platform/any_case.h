/* Finds a file whose path was written on a system that ignores letter case. */
#ifndef S2D_PLATFORM_ANY_CASE_H
#define S2D_PLATFORM_ANY_CASE_H

#include "base/hooks.h"

enum { S2D_LONGEST_PATH = 4096 };

/* Writes `path` as it is really spelt, or is false, with no error. Accents may be composed or not, as macOS and other
 * systems differ there. A file hook and an app's resources cannot be listed, so the usual spellings are tried. */
bool s2d_find_in_any_case(const s2d_hooks *hooks, const char *path, char found[S2D_LONGEST_PATH]);

#endif

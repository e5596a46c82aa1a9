/* Finding the files that are shipped with a program. */
#include "base/error.h"
#include "platform/sdl.h"

#include <scene2d/window.h>
#include <stdio.h>

s2d_file_path s2d_program_path(const char *relative) {
    s2d_file_path path = {""};
    if (!S2D_PRESENT(relative, "path")) {
        return path;
    }
    S2D_BY_SDL(char, const char) *folder = SDL_GetBasePath();
    /* Where there is none, as on Android, files are found by relative paths. */
    const int length = snprintf(path.text, sizeof path.text, "%s%s", folder ? folder : "", relative);
    S2D_BY_SDL(SDL_free(folder), (void)0);
    if (length < 0 || (size_t)length >= sizeof path.text) {
        s2d_fail(__func__, "the path would be longer than %zu bytes", sizeof path.text - 1);
        path.text[0] = '\0';
    }
    return path;
}

#include "system.h"

#include <SDL.h>
#include <stdbool.h>
#include <sys/stat.h>

#ifdef _WIN32
static wchar_t *widen(const char *path) {
    return (wchar_t *)SDL_iconv_string("UTF-16LE", "UTF-8", path, SDL_strlen(path) + 1);
}

FILE *open_file(const char *path) {
    wchar_t *wide = widen(path);
    FILE *file = wide ? _wfopen(wide, L"rb") : NULL;
    SDL_free(wide);
    return file;
}

file_status get_file_status(const char *path) {
    wchar_t *wide = widen(path);
    struct _stat64 status;
    const bool found = wide && _wstat64(wide, &status) == 0;
    SDL_free(wide);
    if (!found) {
        return (file_status){FORM_ABSENT, 0};
    }
    const file_form other = (status.st_mode & _S_IFMT) == _S_IFDIR ? FORM_FOLDER : FORM_SPECIAL;
    return (file_status){(status.st_mode & _S_IFMT) == _S_IFREG ? FORM_REGULAR : other, status.st_mtime};
}
#else
FILE *open_file(const char *path) {
    return fopen(path, "rb");
}

file_status get_file_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (file_status){FORM_ABSENT, 0};
    }
    const file_form other = S_ISDIR(status.st_mode) ? FORM_FOLDER : FORM_SPECIAL;
    return (file_status){S_ISREG(status.st_mode) ? FORM_REGULAR : other, status.st_mtime};
}
#endif

uint64_t clock_milliseconds(void) {
    return SDL_GetTicks64();
}

/* Left to itself SDL would try Wayland first, which prints an error where there is none. */
void go_offscreen_without_a_display(void) {
#ifdef __linux__
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY")) {
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_DEFAULT);
    }
#endif
}

/* On Windows SDL renames this, and calls it with the arguments converted. */
int main(int argc, char *argv[]) {
    return tool_main(argc, argv);
}

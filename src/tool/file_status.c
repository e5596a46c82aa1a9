#include "file_status.h"

#include <stdbool.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <SDL.h>

file_status get_file_status(const char *path) {
    wchar_t *wide = (wchar_t *)SDL_iconv_string("UTF-16LE", "UTF-8", path, SDL_strlen(path) + 1);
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
file_status get_file_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (file_status){FORM_ABSENT, 0};
    }
    const file_form other = S_ISDIR(status.st_mode) ? FORM_FOLDER : FORM_SPECIAL;
    return (file_status){S_ISREG(status.st_mode) ? FORM_REGULAR : other, status.st_mtime};
}
#endif

#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "system.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#ifdef _WIN32
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_PATH = 4096 };

static bool widen(const char *path, wchar_t wide[LONGEST_PATH]) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) > 0;
}

FILE *open_file(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

file_status get_file_status(const char *path) {
    wchar_t wide[LONGEST_PATH];
    struct _stat64 status;
    if (!widen(path, wide) || _wstat64(wide, &status) != 0) {
        return (file_status){FORM_ABSENT, 0};
    }
    const file_form other = (status.st_mode & _S_IFMT) == _S_IFDIR ? FORM_FOLDER : FORM_SPECIAL;
    return (file_status){(status.st_mode & _S_IFMT) == _S_IFREG ? FORM_REGULAR : other, status.st_mtime};
}

uint64_t clock_milliseconds(void) {
    return GetTickCount64();
}

/* main()'s own arguments are in the system's code page. These last until the program ends. */
int main(void) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide ? calloc((size_t)count + 1, sizeof *arguments) : NULL;
    for (int i = 0; arguments && i < count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        arguments[i] = malloc((size_t)size);
        if (!arguments[i] || !WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL)) {
            return EXIT_FAILURE;
        }
    }
    return arguments ? tool_main(count, arguments) : EXIT_FAILURE;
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

uint64_t clock_milliseconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

int main(int argc, char *argv[]) {
    return tool_main(argc, argv);
}
#endif

/* Left to itself SDL would try Wayland first, which prints an error where there is none. */
void go_offscreen_without_a_display(void) {
#ifdef __linux__
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) {
        (void)setenv("SDL_VIDEODRIVER", "offscreen", 0);
    }
#endif
}

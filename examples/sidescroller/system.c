#include "system.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#if S2D_SDL_VERSION == 3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#ifdef _WIN32
#include <io.h>
#define NULL_DEVICE "NUL"
#define realpath(name, full) _fullpath(full, name, 0)
#else
#include <unistd.h>
#define NULL_DEVICE "/dev/null"
#endif

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("scene2d-sidescroller: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

Path path_join(const char *folder, const char *name) {
    Path path;
    SDL_snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

Path path_resolve(const char *name) {
    Path path;
    char *full = realpath(name, NULL);
    SDL_strlcpy(path.text, full ? full : name, sizeof path.text);
    free(full);
    return path;
}

int system_mute_output(void) {
    fflush(stdout);
    int output = dup(fileno(stdout));
    int nowhere = output < 0 ? -1 : open(NULL_DEVICE, O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, fileno(stdout));
        close(nowhere);
    }
    return output;
}

void system_restore_output(int output) {
    if (output < 0)
        return;
    fflush(stdout);
    dup2(output, fileno(stdout));
    close(output);
}

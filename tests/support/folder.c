#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "support/folder.h"

#include "support/check.h"
#include "support/sdl.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define mkdir(path, mode) mkdir(path)
#define mkdtemp(pattern) (mktemp(pattern) && mkdir(pattern, 0) == 0)
#define remove(path) (remove(path) == 0 ? 0 : rmdir(path))
#endif

static char name[32];
static size_t files_seen;

int folder_setup(void **state) {
    (void)state;
    (void)snprintf(name, sizeof name, "scratch-XXXXXX");
    return mkdtemp(name) && chdir(name) == 0 ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int folder_teardown(void **state) {
    (void)state;
    return chdir("..") == 0 ? nftw(name, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

static void make_folders_for(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[512];
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        (void)mkdir(folder, 0777);
    }
}

void folder_write(const char *path, const void *bytes, size_t size) {
    make_folders_for(path);
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    assert_non_null(file);
    assert_int_equal(S2D_BY_SDL(SDL_RWwrite(file, bytes, 1, size), SDL_WriteIO(file, bytes, size)), size);
    assert_true(S2D_SDL_OK(SDL_RWclose(file)));
}

void folder_write_text(const char *path, const char *text) {
    folder_write(path, text, strlen(text));
}

void folder_write_png(const char *path, const s2d_image *image) {
    make_folders_for(path);
    assert_ok(s2d_image_save_png(image, path));
}

char *folder_read(const char *path, size_t *size) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    const size_t length = (size_t)status.st_size;
    char *bytes = calloc(length + 1, 1);
    FILE *file = fopen(path, "rb");
    assert_true(bytes && file && fread(bytes, 1, length, file) == length);
    assert_true(file && fclose(file) == 0);
    if (size) {
        *size = length;
    }
    return bytes;
}

bool folder_has(const char *path) {
    return access(path, F_OK) == 0;
}

bool folder_ignores_case(void) {
    folder_write_text("case.probe", "");
    const bool ignored = folder_has("CASE.PROBE");
    assert_int_equal(remove("case.probe"), 0);
    return ignored;
}

static int count_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)path, (void)status, (void)walk;
    files_seen += type == FTW_F;
    return 0;
}

size_t folder_count_files(void) {
    files_seen = 0;
    assert_int_equal(nftw(".", count_entry, 8, FTW_PHYS), 0);
    return files_seen;
}

#include "watch.h"

#include "sample.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct watched_file {
    struct watched_file *next;
    time_t modified;
    bool settled; /* so that another write would give it another date */
    uint64_t hash;
    char path[];
} watched_file;

/* FNV-1a */
static uint64_t hash_sample(const file_sample *sample) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < sample->size; i++) {
        hash = (hash ^ sample->bytes[i]) * 0x100000001B3U;
    }
    return hash;
}

static bool poll_file(watched_file *file) {
    enum { COARSEST_DATE_SECONDS = 2 };
    const file_status status = get_file_status(file->path);
    const bool dated = status.form != FORM_ABSENT;
    if (dated && file->settled && status.modified == file->modified) {
        return false;
    }
    file->modified = status.modified;
    file->settled = dated && difftime(time(NULL), file->modified) > COARSEST_DATE_SECONDS;
    const uint64_t before = file->hash;
    file_sample sample;
    file->hash = read_sample(file->path, &sample) == NULL ? hash_sample(&sample) : before;
    free_sample(&sample);
    return file->hash != before;
}

/* A file that memory does not suffice for goes unwatched. */
static void note_read(void *user, const char *path) {
    file_watch *watch = user;
    for (const watched_file *file = watch->first; file; file = file->next) {
        if (strcmp(file->path, path) == 0) {
            return;
        }
    }
    const size_t size = strlen(path) + 1;
    watched_file *file = calloc(1, sizeof *file + size);
    if (file) {
        memcpy(file->path, path, size);
        file->next = watch->first;
        watch->first = file;
        poll_file(file);
    }
}

s2d_file_reader watch_hook(file_watch *watch) {
    return (s2d_file_reader){.on_read = note_read, .user = watch};
}

bool poll_watch(const file_watch *watch) {
    bool changed = false;
    for (watched_file *file = watch->first; file; file = file->next) {
        changed = poll_file(file) || changed;
    }
    return changed;
}

void free_watch(file_watch *watch) {
    while (watch->first) {
        watched_file *next = watch->first->next;
        free(watch->first);
        watch->first = next;
    }
}

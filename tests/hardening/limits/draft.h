/* Large files, written in memory. */
#ifndef TESTS_HARDENING_LIMITS_DRAFT_H
#define TESTS_HARDENING_LIMITS_DRAFT_H

#include "support/stage.h"

/* Start one as {0}. */
typedef struct draft {
    char *bytes;
    size_t size, capacity;
} draft;

void draft_add(draft *file, const void *bytes, size_t size);
/* In these two, each ' becomes ", so that JSON needs no escapes. */
void draft_print(draft *file, const char *format, ...) S2D_PRINTF(2, 3);
void draft_repeat(draft *file, const char *text, size_t times);
/* These take `data`. */
void draft_add_base64(draft *file, draft data);
/* Gives the stage the file, in place of the last one of that path, and returns the path. */
const char *draft_publish(stage *s, const char *path, draft data);

/* Compressed zeros. The zlib stream lacks its checksum, which nothing may read as far as. */
draft zlib_bomb(size_t unpacked);
draft zstd_bomb(size_t unpacked);

#endif

/* The failures that a logger has been told of, so that one which repeats in every frame is logged once. */
#ifndef S2D_BASE_HEARD_FAILURES_H
#define S2D_BASE_HEARD_FAILURES_H

#include <stdbool.h>
#include <stdint.h>

enum { S2D_MAX_HEARD_FAILURES = 1024 };

/* All zero is empty. It allocates nothing, because it must hear that memory has run out. */
typedef struct s2d_heard_failures {
    uint32_t count;
    uint32_t nulls; /* a bit for each type of null that they returned */
    struct {
        uint32_t key, subject;
    } items[S2D_MAX_HEARD_FAILURES];
} s2d_heard_failures;

/* Remembers a failure, and is true if it is new. When there is no room, it takes the place of another. */
bool s2d_hear_failure(s2d_heard_failures *heard, uint32_t key, uint32_t subject);
void s2d_forget_failures(s2d_heard_failures *heard, uint32_t subject);

#endif

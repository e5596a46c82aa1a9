/* Picks the name that was probably meant, for an error message. */
#ifndef S2D_BASE_NEAREST_NAME_H
#define S2D_BASE_NEAREST_NAME_H

#include <stdbool.h>
#include <stddef.h>

/* Start with `wanted` alone. */
typedef struct s2d_nearest_name {
    const char *wanted;
    const char *best; /* NULL until one is offered */
    size_t distance;
} s2d_nearest_name;

/* Keeps the pointer if it is the best so far. The order of offers does not matter, and "" is no name. */
void s2d_nearest_name_offer(s2d_nearest_name *nearest, const char *name);
/* Fails with: there is no WHAT "wanted"; the nearest is "best". */
bool s2d_fail_unknown_name(const char *where, const char *what, const s2d_nearest_name *nearest);

#endif

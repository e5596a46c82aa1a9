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

/* Among many names, so many on each side of the wanted one in the alphabet are offered. */
enum { S2D_NEIGHBORS_OFFERED = 8 };

/* One step of s2d_compare_names(). `by_case` keeps the first difference of any kind. */
static inline int s2d_compare_letters(int a, int b, int *by_case) {
    *by_case = *by_case ? *by_case : a - b;
    return (a >= 'A' && a <= 'Z' ? a | 0x20 : a) - (b >= 'A' && b <= 'Z' ? b | 0x20 : b);
}

/* As strcmp(), but names that differ only in ASCII case are neighbours. */
int s2d_compare_names(const char *a, const char *b);
/* Keeps the pointer if it is the best so far. The order of offers does not matter, and "" is no name. */
void s2d_nearest_name_offer(s2d_nearest_name *nearest, const char *name);
/* Fails with: there is no WHAT "wanted"; the nearest is "best". */
bool s2d_fail_unknown_name(const char *where, const char *what, const s2d_nearest_name *nearest);

#endif

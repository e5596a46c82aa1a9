/* Named things that no longer change, sorted so that neither a search nor the suggestion for a miss visits them all. */
#ifndef S2D_BASE_NAME_INDEX_H
#define S2D_BASE_NAME_INDEX_H

#include "base/nearest_name.h"

typedef struct s2d_named {
    const char *name;
    const void *thing;
    size_t order; /* among those of one name */
} s2d_named;

/* Its owner allocates it, adds every thing, and sorts it. */
typedef struct s2d_name_index {
    s2d_named *items;
    size_t count;
} s2d_name_index;

static inline void s2d_name_index_add(s2d_name_index *index, const char *name, const void *thing) {
    index->items[index->count] = (s2d_named){name, thing, index->count};
    index->count++;
}

void s2d_name_index_sort(s2d_name_index *index);
/* The things of that name, in the order in which they were added. There may be none. */
s2d_name_index s2d_name_index_find(s2d_name_index index, const char *name);
/* The first of them. If there is none, it fails as s2d_fail_unknown_name() does. */
const void *s2d_name_index_require(s2d_name_index index, const char *name, const char *where, const char *what);

#endif

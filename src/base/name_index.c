#include "base/name_index.h"

#include "base/search.h"

#include <stdlib.h>

static int compare_named(const void *a, const void *b) {
    const s2d_named *first = a;
    const s2d_named *second = b;
    const int order = s2d_compare_names(first->name, second->name);
    return order ? order : S2D_COMPARE(first->order, second->order);
}

void s2d_name_index_sort(s2d_name_index *index) {
    if (index->count > 1) {
        qsort(index->items, index->count, sizeof *index->items, compare_named);
    }
}

static size_t count_before(s2d_name_index index, const char *name, bool or_equal) {
    size_t low = 0;
    S2D_LOWER_BOUND(low, index.count, s2d_compare_names(index.items[middle].name, name) < (int)or_equal);
    return low;
}

s2d_name_index s2d_name_index_find(s2d_name_index index, const char *name) {
    const size_t first = count_before(index, name, false);
    const size_t count = count_before(index, name, true) - first;
    return (s2d_name_index){count ? index.items + first : NULL, count};
}

const void *s2d_name_index_require(s2d_name_index index, const char *name, const char *where, const char *what) {
    enum { FEW = 256 }; /* of so few, all are offered */
    size_t after = count_before(index, name, false);
    if (after < index.count && s2d_compare_names(index.items[after].name, name) == 0) {
        return index.items[after].thing;
    }
    s2d_nearest_name nearest = {.wanted = name};
    size_t before = after;
    for (int i = 0; i < (index.count <= FEW ? FEW : S2D_NEIGHBORS_OFFERED); i++) {
        if (before > 0) {
            s2d_nearest_name_offer(&nearest, index.items[before - 1].name);
            before = count_before(index, index.items[before - 1].name, false);
        }
        if (after < index.count) {
            s2d_nearest_name_offer(&nearest, index.items[after].name);
            after = count_before(index, index.items[after].name, true);
        }
    }
    s2d_fail_unknown_name(where, what, &nearest);
    return NULL;
}

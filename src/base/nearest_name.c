#include "base/nearest_name.h"

#include "base/error.h"

#include <string.h>

/* A folder or an extension that was left off costs far less than a wrong letter. */
enum { LONGEST = 63, OUTER_LETTER = 1, WRONG_LETTER = 16 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Of a long name only the end is compared, as that is where paths differ. */
static const char *end_of(const char *name) {
    const size_t length = strlen(name);
    return name + (length - least(length, LONGEST));
}

/* The edit distance, ignoring ASCII case. */
static size_t distance_between(const char *wanted, const char *name) {
    const size_t length = strlen(name);
    size_t row[LONGEST + 1] = {0};
    for (size_t i = 0; i <= length; i++) {
        row[i] = i * OUTER_LETTER;
    }
    for (; *wanted; wanted++) {
        size_t diagonal = row[0];
        row[0] += WRONG_LETTER;
        for (size_t i = 1; i <= length; i++) {
            const size_t replaced = diagonal + ((*wanted | 0x20) == (name[i - 1] | 0x20) ? 0 : WRONG_LETTER);
            diagonal = row[i];
            row[i] =
                least(least(replaced, row[i] + WRONG_LETTER), row[i - 1] + (wanted[1] ? WRONG_LETTER : OUTER_LETTER));
        }
    }
    return row[length];
}

int s2d_compare_names(const char *a, const char *b) {
    for (int by_case = 0;; a++, b++) {
        const int order = s2d_compare_letters(*a, *b, &by_case);
        if (order != 0 || *a == '\0') {
            return order ? order : by_case;
        }
    }
}

void s2d_nearest_name_offer(s2d_nearest_name *nearest, const char *name) {
    if (name[0] == '\0') {
        return;
    }
    const size_t distance = distance_between(end_of(nearest->wanted), end_of(name));
    if (!nearest->best || distance < nearest->distance ||
        (distance == nearest->distance && strcmp(name, nearest->best) < 0)) {
        nearest->best = name;
        nearest->distance = distance;
    }
}

bool s2d_fail_unknown_name(const char *where, const char *what, const s2d_nearest_name *nearest) {
    if (nearest->best) {
        s2d_fail(where, "there is no %s \"%.200s\"; the nearest is \"%.200s\"", what, nearest->wanted, nearest->best);
    } else {
        s2d_fail(where, "there is no %s \"%.200s\", nor any other with a name", what, nearest->wanted);
    }
    return s2d_mark_miss();
}

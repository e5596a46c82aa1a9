/* Gives frames the pivots and borders whose patterns fit their names. */
#include "assets/pack/packer.h"
#include "base/nearest_name.h"

/* Glob matching. On a mismatch it is enough to backtrack to the last star. */
static bool fits(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *star_end = name;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    while (*pattern == '*') {
        pattern++;
    }
    return *pattern == '\0';
}

static bool fail_unused(const s2d_packer *packer, const char *pattern, const char *what) {
    s2d_nearest_name nearest = {.wanted = pattern};
    for (size_t i = 0; i < packer->sources.count; i++) {
        s2d_nearest_name_offer(&nearest, packer->sources.items[i].name);
    }
    return s2d_fail(packer->desc.output,
                    "no frame's name fits \"%.200s\", the pattern of %s; the nearest is \"%.200s\"", pattern, what,
                    nearest.best);
}

/* One of `pivot` and `borders` is NULL. */
static bool apply(s2d_packer *packer, const char *pattern, const s2d_vec2 *pivot, const s2d_borders *borders) {
    bool used = false;
    for (size_t i = 0; i < packer->sources.count; i++) {
        s2d_pack_source *source = &packer->sources.items[i];
        if (fits(pattern, source->name)) {
            source->pivot = pivot ? pivot : source->pivot;
            source->borders = borders ? borders : source->borders;
            used = true;
        }
    }
    return used || fail_unused(packer, pattern, pivot ? "a pivot" : "some borders");
}

bool s2d_pack_apply_patterns(s2d_packer *packer) {
    const s2d_pack_desc *desc = &packer->desc;
    bool applied = true;
    for (size_t i = 0; applied && i < desc->pivot_count; i++) {
        applied = apply(packer, desc->pivots[i].pattern, &desc->pivots[i].pivot, NULL);
    }
    for (size_t i = 0; applied && i < desc->border_count; i++) {
        applied = apply(packer, desc->borders[i].pattern, NULL, &desc->borders[i].borders);
    }
    return applied;
}

/* Finds the runs of numbered frames: "walk_0.png" and "walk_1.png" are the animation "walk". */
#include "assets/pack/packer.h"
#include "base/search.h"
#include "formats/number.h"

#include <stdlib.h>
#include <string.h>

static bool note_if_numbered(s2d_packer *packer, const s2d_pack_source *source) {
    const char *name = source->name;
    const char *end = name + source->stem_length;
    const char *number = end;
    while (number > name && s2d_is_digit(number[-1])) {
        number--;
    }
    const int length = (int)(number - name) - (number > name && strchr("_-. /", number[-1]));
    if (number == end || length == 0) {
        return true;
    }
    while (number < end && *number == '0') {
        number++;
    }
    const s2d_pack_numbered frame = {source, s2d_pack_format(packer, "%.*s", length, name), number,
                                     (size_t)(end - number)};
    return frame.animation &&
           (S2D_PUSH(&packer->hooks.allocator, &packer->animated, frame) || s2d_fail_within(source->path));
}

static int compare_numbers(const s2d_pack_numbered *a, const s2d_pack_numbered *b) {
    return a->digit_count != b->digit_count ? S2D_COMPARE(a->digit_count, b->digit_count)
                                            : memcmp(a->number, b->number, a->digit_count);
}

static int compare_frames(const void *first, const void *second) {
    const s2d_pack_numbered *a = first;
    const s2d_pack_numbered *b = second;
    int order = strcmp(a->animation, b->animation);
    order = order ? order : compare_numbers(a, b);
    return order ? order : strcmp(a->source->name, b->source->name);
}

static bool is_animation(const s2d_packer *packer, const s2d_pack_numbered *frames, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (compare_numbers(&frames[i - 1], &frames[i]) == 0) {
            s2d_log(&packer->hooks, S2D_LOG_WARNING,
                    "%s: \"%s\" and \"%s\" have the same number, so the animation \"%s\" is left out",
                    packer->desc.output, frames[i - 1].source->name, frames[i].source->name, frames[i].animation);
            return false;
        }
    }
    return count > 1;
}

bool s2d_pack_find_animations(s2d_packer *packer) {
    for (size_t i = 0; i < packer->sources.count; i++) {
        if (!note_if_numbered(packer, &packer->sources.items[i])) {
            return false;
        }
    }
    s2d_pack_numbered *frames = packer->animated.items;
    const size_t count = packer->animated.count;
    if (count > 1) {
        qsort(frames, count, sizeof *frames, compare_frames);
    }
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(frames[end].animation, frames[first].animation) == 0) {
            end++;
        }
        if (is_animation(packer, frames + first, end - first)) {
            memmove(frames + kept, frames + first, (end - first) * sizeof *frames);
            kept += end - first;
        }
    }
    packer->animated.count = kept;
    return true;
}

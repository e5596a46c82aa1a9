/* Animations from a list of frames, a tag or a pattern of names. */
#include "assets/animation.h"
#include "assets/atlas.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/nearest_name.h"
#include "base/search.h"

#include <stdlib.h>
#include <string.h>

static const s2d_atlas_tag no_tag = {.direction = S2D_PLAY_FORWARD};
static const char digits[] = "0123456789";

/* Takes `animation`, which may be NULL. */
static s2d_animation *with_source(s2d_animation *animation, s2d_animation_source source, const char *name,
                                  const s2d_animation_desc *desc, const char *call) {
    if (!animation) {
        return NULL;
    }
    const s2d_allocator *allocator = &animation->assets->hooks.allocator;
    const size_t count = desc ? desc->duration_count : 0;
    source.revision = source.atlas ? source.atlas->applied_revision : 0;
    source.name = name ? s2d_copy_text(allocator, name, strlen(name)) : NULL;
    source.durations = count ? s2d_allocate(allocator, count, sizeof *source.durations) : NULL;
    if (desc) {
        source.desc = (s2d_animation_desc){desc->fps, source.durations, count, desc->direction, .times = desc->times};
    }
    animation->source = source;
    if ((name && !source.name) || (count && !source.durations)) {
        s2d_animation_release(animation);
        s2d_fail_within(call);
        return NULL;
    }
    if (count) {
        memcpy(source.durations, desc->durations, count * sizeof *source.durations);
    }
    return animation;
}

s2d_animation *s2d_animation_create(s2d_frame *const *frames, size_t count, const s2d_animation_desc *desc) {
    if (count == 0 || count > S2D_MAX_ATLAS_FRAMES) {
        s2d_fail(__func__, "an animation has from 1 to %d frames, not %zu", S2D_MAX_ATLAS_FRAMES, count);
        return NULL;
    }
    if (!S2D_PRESENT(frames, "frame array")) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!S2D_PRESENT(frames[i], "frame")) {
            return NULL;
        }
        if (frames[i]->texture->assets != frames[0]->texture->assets) {
            s2d_fail(__func__, "frame %zu belongs to another store than the first", i);
            return NULL;
        }
    }
    s2d_animation *animation = s2d_animation_begin(frames[0]->texture->assets, count, __func__);
    for (size_t i = 0; animation && i < count; i++) {
        s2d_animation_append(animation, frames[i], 0);
    }
    return with_source(animation ? s2d_animation_finish(animation, desc, no_tag, __func__) : NULL,
                       (s2d_animation_source){0}, NULL, desc, __func__);
}

static void append_entry(s2d_animation *animation, const s2d_atlas *atlas, size_t index) {
    const s2d_atlas_entry entry = s2d_atlas_get_entry(atlas, index);
    s2d_animation_append(animation, entry.frame, entry.duration);
}

s2d_animation *s2d_animation_from_tag(const s2d_atlas *atlas, const char *tag, const s2d_animation_desc *desc) {
    if (!S2D_PRESENT(atlas, "atlas")) {
        return NULL;
    }
    s2d_atlas_tag run = {.frame_count = s2d_atlas_count_frames(atlas)};
    if (tag && !s2d_atlas_find_tag(atlas, tag, &run)) {
        return NULL;
    }
    if (run.frame_count == 0) {
        s2d_fail(__func__, "the atlas has no frames");
        return NULL;
    }
    s2d_animation *animation = s2d_animation_begin(atlas->assets, run.frame_count, __func__);
    for (size_t i = 0; animation && i < run.frame_count; i++) {
        append_entry(animation, atlas, run.frames ? run.frames[i] : i);
    }
    return with_source(animation ? s2d_animation_finish(animation, desc, run, __func__) : NULL,
                       (s2d_animation_source){atlas, .is_pattern = false}, tag, desc, __func__);
}

s2d_animation *s2d_share_tag(const s2d_atlas *atlas, const char *tag) {
    for (s2d_link *link = atlas->shared_animations.first; link; link = link->next) {
        s2d_animation *animation = S2D_OWNER(link, s2d_animation, shared);
        const char *name = animation->source.name;
        if (name && tag ? strcmp(name, tag) == 0 : name == tag) {
            return s2d_animation_retain(animation);
        }
    }
    s2d_animation *animation = s2d_animation_from_tag(atlas, tag, NULL);
    if (animation) {
        /* The list is no part of what a const atlas promises. */
        s2d_list_push(&((s2d_atlas *)atlas)->shared_animations, &animation->shared);
    }
    return animation;
}

/* The parts of a pattern around its number. Both may still have "%%" in them. */
typedef struct name_pattern {
    const char *head, *tail;
    size_t head_length;
    size_t least_digits;
} name_pattern;

static bool parse_pattern(const char *text, name_pattern *pattern) {
    *pattern = (name_pattern){.head = text};
    for (const char *at = strchr(text, '%'); at; at = strchr(at, '%')) {
        if (at[1] == '%') {
            at += 2;
            continue;
        }
        const char *letter = at + 1 + strspn(at + 1, digits);
        if (*letter != 'd' || pattern->tail) {
            return false;
        }
        *pattern = (name_pattern){text, letter + 1, (size_t)(at - text), strtoul(at + 1, NULL, 10)};
        at = letter;
    }
    return pattern->tail != NULL;
}

/* What is left of `name` after a part of a pattern, or NULL if it does not start so. */
static const char *skip_part(const char *name, const char *part, size_t length) {
    for (size_t i = 0; i < length; i += part[i] == '%' ? 2 : 1) {
        if (*name++ != part[i]) {
            return NULL;
        }
    }
    return name;
}

typedef struct numbered_frame {
    const char *number; /* without leading zeros. It stays text, so that it may be of any length */
    size_t length;
    size_t index;
} numbered_frame;

static bool match(const name_pattern *pattern, const char *name, numbered_frame *found) {
    const char *number = skip_part(name, pattern->head, pattern->head_length);
    /* The tail may start with digits too. */
    for (size_t length = number ? strspn(number, digits) : 0; length > 0 && length >= pattern->least_digits; length--) {
        const char *left = skip_part(number + length, pattern->tail, strlen(pattern->tail));
        if (left && !*left) {
            for (; length > 1 && *number == '0'; length--) {
                number++;
            }
            found->number = number;
            found->length = length;
            return true;
        }
    }
    return false;
}

static int compare_numbers(const void *left, const void *right) {
    const numbered_frame *a = left;
    const numbered_frame *b = right;
    const int order =
        a->length != b->length ? S2D_COMPARE(a->length, b->length) : memcmp(a->number, b->number, a->length);
    return order ? order : S2D_COMPARE(a->index, b->index);
}

typedef S2D_ARRAY(numbered_frame) numbered_frames;

static bool find_matches(const s2d_atlas *atlas, const name_pattern *pattern, numbered_frames *matches,
                         const char *call) {
    const size_t count = s2d_atlas_count_frames(atlas);
    for (size_t index = 0; index < count; index++) {
        const s2d_atlas_entry entry = s2d_atlas_get_entry(atlas, index);
        for (size_t i = 0; i <= entry.alias_count; i++) {
            numbered_frame found = {.index = index};
            if (match(pattern, i == 0 ? entry.name : entry.aliases[i - 1], &found) &&
                !S2D_PUSH(&atlas->assets->hooks.allocator, matches, found)) {
                return s2d_fail_within(call);
            }
        }
    }
    if (matches->count > 0) {
        qsort(matches->items, matches->count, sizeof *matches->items, compare_numbers);
        return true;
    }
    s2d_nearest_name nearest = {.wanted = pattern->head};
    for (size_t index = 0; index < count; index++) {
        s2d_nearest_name_offer(&nearest, s2d_atlas_get_entry(atlas, index).name);
    }
    return s2d_fail(call, "no frame's name fits \"%.200s\" in %.200s; the nearest is \"%.200s\"", pattern->head,
                    atlas->sheet ? "the grid" : atlas->path, nearest.best ? nearest.best : "");
}

s2d_animation *s2d_animation_from_pattern(const s2d_atlas *atlas, const char *pattern, const s2d_animation_desc *desc) {
    if (!S2D_PRESENT(atlas, "atlas") || !S2D_PRESENT(pattern, "pattern")) {
        return NULL;
    }
    name_pattern parts;
    if (!parse_pattern(pattern, &parts)) {
        s2d_fail(__func__, "the pattern \"%.200s\" needs one %%d, and %%%% for any other percent sign", pattern);
        return NULL;
    }
    numbered_frames matches = {0};
    s2d_animation *animation = find_matches(atlas, &parts, &matches, __func__)
                                   ? s2d_animation_begin(atlas->assets, matches.count, __func__)
                                   : NULL;
    for (size_t i = 0; animation && i < matches.count; i++) {
        append_entry(animation, atlas, matches.items[i].index);
    }
    S2D_FREE_ARRAY(&atlas->assets->hooks.allocator, &matches);
    return with_source(animation ? s2d_animation_finish(animation, desc, no_tag, __func__) : NULL,
                       (s2d_animation_source){atlas, .is_pattern = true}, pattern, desc, __func__);
}

/* Clips: their options and their lifetime. */
#include "motion/clip.h"

#include "assets/frame.h"
#include "assets/texture.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

static void free_clip(s2d_dependent *dependent) {
    s2d_clip *clip = S2D_OWNER(dependent, s2d_clip, of_store);
    const s2d_allocator *allocator = &clip->assets->hooks.allocator;
    s2d_list_remove(&dependent->link);
    for (size_t i = 0; i < clip->count; i++) {
        s2d_frame_drop(clip->frames[i].frame);
        s2d_free(allocator, clip->frames[i].mark);
    }
    s2d_free(allocator, clip);
}

s2d_clip *s2d_clip_begin(s2d_assets *assets, size_t count, const char *call) {
    s2d_clip *clip = s2d_allocate(&assets->hooks.allocator, 1, sizeof *clip + count * sizeof *clip->frames);
    if (!clip) {
        s2d_fail_within(call);
        return NULL;
    }
    *clip = (s2d_clip){.of_store.end = free_clip, .assets = assets, .references = 1};
    s2d_list_push(&assets->dependents, &clip->of_store.link);
    return clip;
}

void s2d_clip_append(s2d_clip *clip, s2d_frame *frame, float seconds) {
    s2d_frame_hold(frame);
    clip->frames[clip->count++] = (s2d_clip_frame){frame, seconds, NULL};
}

static bool apply_durations(s2d_clip *clip, const s2d_clip_desc *desc, const char *call) {
    const double default_seconds = 0.1;
    if (!isfinite(desc->fps) || desc->fps < 0) {
        return s2d_fail(call, "the fps is negative, NaN or infinite");
    }
    if (desc->duration_count != (desc->durations ? clip->count : 0)) {
        return s2d_fail(call, "there are %zu durations%s for %zu frames", desc->duration_count,
                        desc->durations ? "" : ", at NULL,", clip->count);
    }
    for (size_t i = 0; i < clip->count; i++) {
        const float given = desc->durations ? desc->durations[i] : 0;
        if (!isfinite(given) || given < 0) {
            return s2d_fail(call, "the duration of frame %zu is negative, NaN or infinite", i);
        }
        double *seconds = &clip->frames[i].seconds;
        *seconds = given > 0 ? given : desc->fps > 0 ? 1.0 / desc->fps : *seconds > 0 ? *seconds : default_seconds;
    }
    return true;
}

static bool apply_marks(s2d_clip *clip, const s2d_clip_desc *desc, const char *call) {
    for (size_t i = 0; i < desc->mark_count; i++) {
        if (!desc->marks || !desc->marks[i].name) {
            return s2d_fail(call, "mark %zu, or its name, is NULL", i);
        }
        const s2d_clip_mark mark = desc->marks[i];
        if (mark.frame >= clip->count) {
            return s2d_fail(call, "the mark \"%.200s\" is on frame %zu, but the last is %zu", mark.name, mark.frame,
                            clip->count - 1);
        }
        char **name = &clip->frames[mark.frame].mark;
        if (*name) {
            return s2d_fail(call, "frame %zu has two marks, \"%.200s\" and \"%.200s\"", mark.frame, *name, mark.name);
        }
        *name = s2d_copy_text(&clip->assets->hooks.allocator, mark.name, strlen(mark.name));
        if (!*name) {
            return s2d_fail_within(call);
        }
    }
    return true;
}

static bool apply_order(s2d_clip *clip, const s2d_clip_desc *desc, s2d_atlas_tag tag, const char *call) {
    static const s2d_clip_direction of_tag[] = {[S2D_TAG_FORWARD] = S2D_CLIP_FORWARD,
                                                [S2D_TAG_REVERSE] = S2D_CLIP_REVERSE,
                                                [S2D_TAG_PING_PONG] = S2D_CLIP_PING_PONG,
                                                [S2D_TAG_PING_PONG_REVERSE] = S2D_CLIP_PING_PONG_REVERSE};
    if ((unsigned)desc->direction > S2D_CLIP_PING_PONG_REVERSE) {
        return s2d_fail(call, "%d is not an s2d_clip_direction", (int)desc->direction);
    }
    if (desc->times < S2D_FOREVER) {
        return s2d_fail(call, "%d times is negative, and not S2D_FOREVER", desc->times);
    }
    const s2d_clip_direction direction = desc->direction == S2D_CLIP_DEFAULT ? of_tag[tag.direction] : desc->direction;
    clip->reversed = direction == S2D_CLIP_REVERSE || direction == S2D_CLIP_PING_PONG_REVERSE;
    clip->returns = (direction == S2D_CLIP_PING_PONG || direction == S2D_CLIP_PING_PONG_REVERSE) && clip->count > 1;

    /* A tag counts each way of a ping-pong as a pass. Two passes share the frame where they meet. */
    const uint64_t passes = desc->times > 0 ? (uint64_t)desc->times * (clip->returns ? 2 : 1) : (uint64_t)tag.repeat;
    clip->turns = desc->times == S2D_FOREVER || passes == 0 ? S2D_ENDLESS_TURNS
                  : clip->returns                           ? passes * (clip->count - 1) + 1
                                                            : passes * clip->count;
    return true;
}

s2d_clip *s2d_clip_finish(s2d_clip *clip, const s2d_clip_desc *desc, s2d_atlas_tag tag, const char *call) {
    const s2d_clip_desc given = desc ? *desc : (s2d_clip_desc){0};
    if (!apply_durations(clip, &given, call) || !apply_marks(clip, &given, call) ||
        !apply_order(clip, &given, tag, call)) {
        free_clip(&clip->of_store);
        return NULL;
    }
    return clip;
}

double s2d_start_of_turn(const s2d_clip *clip, uint64_t turn) {
    const size_t cycle = s2d_clip_cycle(clip);
    const uint64_t cycles = turn / cycle;
    double seconds = 0;
    for (size_t within = 0; within < cycle; within++) {
        seconds += clip->frames[s2d_frame_of_turn(clip, within)].seconds * (double)(cycles + (within < turn % cycle));
    }
    return seconds;
}

static void free_if_unused(s2d_clip *clip) {
    if (clip->references == 0 && clip->holds == 0) {
        free_clip(&clip->of_store);
    }
}

void s2d_clip_drop(s2d_clip *clip) {
    clip->holds--;
    free_if_unused(clip);
}

s2d_clip *s2d_clip_retain(s2d_clip *clip) {
    if (S2D_PRESENT(clip, "clip")) {
        clip->references++;
    }
    return clip;
}

void s2d_clip_release(s2d_clip *clip) {
    if (clip && clip->references == 0) {
        s2d_fail(__func__, "the clip has no reference left to give up");
    } else if (clip) {
        clip->references--;
        free_if_unused(clip);
    }
}

size_t s2d_clip_count_frames(const s2d_clip *clip) {
    return S2D_PRESENT(clip, "clip") ? clip->count : 0;
}

s2d_frame *s2d_clip_get_frame(const s2d_clip *clip, size_t index) {
    if (!S2D_PRESENT(clip, "clip")) {
        return NULL;
    }
    if (index >= clip->count) {
        s2d_fail(__func__, "there is no frame %zu: the clip has %zu", index, clip->count);
        return NULL;
    }
    return clip->frames[index].frame;
}

float s2d_clip_get_duration(const s2d_clip *clip) {
    if (!S2D_PRESENT(clip, "clip")) {
        return 0;
    }
    return (float)s2d_start_of_turn(clip, clip->turns == S2D_ENDLESS_TURNS ? s2d_clip_cycle(clip) : clip->turns);
}

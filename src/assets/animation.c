/* Animations: their options and their lifetime. */
#include "assets/animation.h"

#include "assets/atlas.h"
#include "assets/frame.h"
#include "assets/frame_table.h"
#include "assets/texture.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

static void free_animation(s2d_dependent *dependent) {
    s2d_animation *animation = S2D_OWNER(dependent, s2d_animation, of_store);
    const s2d_allocator *allocator = &animation->assets->hooks.allocator;
    s2d_list_remove(&dependent->link);
    s2d_list_remove(&animation->shared);
    for (size_t i = 0; i < animation->count; i++) {
        if (animation->frames[i].id) {
            s2d_drop_frame_id(&animation->assets->frames, animation->frames[i].id);
        }
        s2d_frame_drop(animation->frames[i].frame);
        s2d_free(allocator, animation->frames[i].mark);
    }
    s2d_free(allocator, animation->frames);
    s2d_free(allocator, animation->cycle);
    s2d_free(allocator, animation->source.name);
    s2d_free(allocator, animation->source.durations);
    s2d_free(allocator, animation);
}

s2d_animation *s2d_animation_begin(s2d_assets *assets, size_t count, const char *call) {
    s2d_animation_frame *frames = s2d_allocate(&assets->hooks.allocator, count, sizeof *frames);
    s2d_animation *animation = frames ? s2d_allocate(&assets->hooks.allocator, 1, sizeof *animation) : NULL;
    if (!animation) {
        s2d_free(&assets->hooks.allocator, frames);
        s2d_fail_within(call);
        return NULL;
    }
    *animation =
        (s2d_animation){.of_store.end = free_animation, .assets = assets, .refs.references = 1, .frames = frames};
    s2d_list_push(&assets->dependents, &animation->of_store.link);
    return animation;
}

void s2d_animation_append(s2d_animation *animation, s2d_frame *frame, float seconds) {
    s2d_frame_hold(frame);
    animation->frames[animation->count++] = (s2d_animation_frame){.frame = frame, .seconds = seconds};
}

static bool apply_durations(s2d_animation *animation, const s2d_animation_desc *desc, const char *call) {
    const double default_seconds = 0.1;
    if (!isfinite(desc->fps) || desc->fps < 0) {
        return s2d_fail(call, "the fps is negative, NaN or infinite");
    }
    if (desc->duration_count != (desc->durations ? animation->count : 0)) {
        return s2d_fail(call, "there are %zu durations%s for %zu frames", desc->duration_count,
                        desc->durations ? "" : ", at NULL,", animation->count);
    }
    for (size_t i = 0; i < animation->count; i++) {
        const float given = desc->durations ? desc->durations[i] : 0;
        if (!isfinite(given) || given < 0) {
            return s2d_fail(call, "the duration of frame %zu is negative, NaN or infinite", i);
        }
        double *seconds = &animation->frames[i].seconds;
        *seconds = given > 0 ? given : desc->fps > 0 ? 1.0 / desc->fps : *seconds > 0 ? *seconds : default_seconds;
    }
    return true;
}

static bool apply_marks(s2d_animation *animation, const s2d_animation_desc *desc, const char *call) {
    for (size_t i = 0; i < desc->mark_count; i++) {
        if (!desc->marks || !desc->marks[i].name) {
            return s2d_fail(call, "mark %zu, or its name, is NULL", i);
        }
        const s2d_animation_mark mark = desc->marks[i];
        if (mark.frame >= animation->count) {
            return s2d_fail(call, "the mark \"%.200s\" is on frame %zu, but the last is %zu", mark.name, mark.frame,
                            animation->count - 1);
        }
        char **name = &animation->frames[mark.frame].mark;
        if (*name) {
            return s2d_fail(call, "frame %zu has two marks, \"%.200s\" and \"%.200s\"", mark.frame, *name, mark.name);
        }
        *name = s2d_copy_text(&animation->assets->hooks.allocator, mark.name, strlen(mark.name));
        if (!*name) {
            return s2d_fail_within(call);
        }
    }
    return true;
}

static bool apply_order(s2d_animation *animation, const s2d_animation_desc *desc, s2d_atlas_tag tag, const char *call) {
    if ((unsigned)desc->direction > S2D_PLAY_PING_PONG_REVERSE) {
        return s2d_fail(call, "%d is not an s2d_play_direction", (int)desc->direction);
    }
    if (desc->times < S2D_FOREVER) {
        return s2d_fail(call, "%d times is negative, and not S2D_FOREVER", desc->times);
    }
    const s2d_play_direction direction = desc->direction == S2D_PLAY_DEFAULT ? tag.direction : desc->direction;
    animation->reversed = direction == S2D_PLAY_REVERSE || direction == S2D_PLAY_PING_PONG_REVERSE;
    animation->returns =
        (direction == S2D_PLAY_PING_PONG || direction == S2D_PLAY_PING_PONG_REVERSE) && animation->count > 1;

    /* A tag counts each way of a ping-pong as a pass. Two passes share the frame where they meet. */
    const uint64_t passes = desc->times > 0 ? (uint64_t)desc->times * (animation->returns ? 2 : 1)
                                            : (uint64_t)(tag.passes > 0 ? tag.passes : 0);
    animation->step_count = desc->times == S2D_FOREVER || passes == 0 ? S2D_ENDLESS_STEPS
                            : animation->returns                      ? passes * (animation->count - 1) + 1
                                                                      : passes * animation->count;
    return true;
}

/* Numbering its frames now lets playing go on without an allocation. */
static bool list_steps(s2d_animation *animation) {
    const s2d_allocator *allocator = &animation->assets->hooks.allocator;
    for (size_t i = 0; i < animation->count; i++) {
        animation->frames[i].id = s2d_use_frame(animation->assets, animation->frames[i].frame);
        if (!animation->frames[i].id) {
            return false;
        }
    }
    const size_t length = animation->returns ? 2 * animation->count - 2 : animation->count;
    animation->cycle = length > 0 ? s2d_allocate(allocator, length, sizeof *animation->cycle) : NULL;
    if (!animation->cycle) {
        return false;
    }
    animation->serial = ++animation->assets->frames.serials;
    animation->cycle_length = length;
    for (size_t step = 0; step < length; step++) {
        const size_t outward = step < animation->count ? step : length - step;
        const size_t frame = animation->reversed ? animation->count - 1 - outward : outward;
        const double begin = animation->cycle_seconds;
        animation->cycle_seconds += animation->frames[frame].seconds;
        animation->cycle[step] =
            (s2d_animation_step){begin, animation->cycle_seconds, (uint32_t)frame, animation->frames[frame].id};
    }
    const uint64_t last = animation->step_count - 1;
    animation->seconds =
        animation->step_count == S2D_ENDLESS_STEPS
            ? INFINITY
            : s2d_animation_step_end(animation, (s2d_animation_place){last / length, (size_t)(last % length)});
    return true;
}

s2d_animation *s2d_animation_finish(s2d_animation *animation, const s2d_animation_desc *desc, s2d_atlas_tag tag,
                                    const char *call) {
    const s2d_animation_desc given = desc ? *desc : (s2d_animation_desc){0};
    if (!apply_durations(animation, &given, call) || !apply_marks(animation, &given, call) ||
        !apply_order(animation, &given, tag, call) || !(list_steps(animation) || s2d_fail_within(call))) {
        free_animation(&animation->of_store);
        return NULL;
    }
    return animation;
}

static bool play_alike(const s2d_animation *a, const s2d_animation *b) {
    return a->count == b->count && a->step_count == b->step_count && a->cycle_length == b->cycle_length &&
           memcmp(a->cycle, b->cycle, a->cycle_length * sizeof *a->cycle) == 0;
}

static bool take_marks(s2d_animation *fresh, s2d_animation *old) {
    for (size_t i = old->count; i-- > 0;) {
        if (i < fresh->count) {
            fresh->frames[i].mark = old->frames[i].mark;
            old->frames[i].mark = NULL;
        } else if (old->frames[i].mark) {
            return s2d_fail(old->source.atlas->path, "the frame of the mark \"%.200s\" is gone", old->frames[i].mark);
        }
    }
    return true;
}

static void exchange_steps(s2d_animation *a, s2d_animation *b) {
    const s2d_animation old[2] = {*a, *b};
    *a = old[1];
    *b = old[0];
    a->of_store = old[0].of_store;
    a->shared = old[0].shared;
    a->refs = old[0].refs;
    b->of_store = old[1].of_store;
    b->shared = old[1].shared;
    b->refs = old[1].refs;
}

static void reload(s2d_animation *animation) {
    s2d_assets *assets = animation->assets;
    s2d_animation_source *source = &animation->source;
    const uint64_t serial = assets->frames.serials;
    s2d_animation *fresh = source->is_pattern ? s2d_animation_from_pattern(source->atlas, source->name, &source->desc)
                                              : s2d_animation_from_tag(source->atlas, source->name, &source->desc);
    source->revision = source->atlas->applied_revision;
    const bool changed = !fresh || !play_alike(fresh, animation);
    if (changed && fresh && take_marks(fresh, animation)) {
        exchange_steps(animation, fresh);
        for (s2d_link *link = assets->animation_users.first; link; link = link->next) {
            s2d_animation_user *user = S2D_OWNER(link, s2d_animation_user, link);
            user->replay(user, serial);
        }
    } else if (changed) {
        s2d_log(&assets->hooks, S2D_LOG_ERROR, "an animation was not reloaded: %s", s2d_error_save().message);
    }
    s2d_animation_release(fresh);
}

void s2d_reload_animations(s2d_assets *assets) {
    for (s2d_link *link = assets->dependents.first; link; link = link->next) {
        s2d_dependent *dependent = S2D_OWNER(link, s2d_dependent, link);
        s2d_animation *animation =
            dependent->end == free_animation ? S2D_OWNER(dependent, s2d_animation, of_store) : NULL;
        if (animation && animation->source.atlas &&
            animation->source.revision != animation->source.atlas->applied_revision) {
            reload(animation);
        }
    }
}

void s2d_remeasure_animation(s2d_animation *animation) {
    s2d_animation_extent *extent = &animation->extent;
    *extent = (s2d_animation_extent){S2D_EMPTY_BOX, S2D_EMPTY_BOX, S2D_EMPTY_BOX,
                                     false,         true,          animation->assets->revision + 1};
    const s2d_texture *first = animation->frames[0].frame->texture;
    for (size_t i = 0; i < animation->count; i++) {
        const s2d_frame *frame = animation->frames[i].frame;
        extent->trim = s2d_box_union(extent->trim, s2d_frame_drawn(frame, false));
        extent->sizes = s2d_box_with_point(extent->sizes, s2d_frame_world_size(frame));
        extent->pivots = s2d_box_with_point(extent->pivots, frame->desc.pivot);
        extent->uniform &= frame->texture->placement.page == first->placement.page &&
                           frame->texture->desc.filter == first->desc.filter;
    }
    extent->same_shape = extent->sizes.x0 == extent->sizes.x1 && extent->sizes.y0 == extent->sizes.y1 &&
                         extent->pivots.x0 == extent->pivots.x1 && extent->pivots.y0 == extent->pivots.y1;
    extent->uniform &= extent->same_shape;
}

void s2d_animation_drop(s2d_animation *animation) {
    if (s2d_ref_drop(&animation->refs)) {
        free_animation(&animation->of_store);
    }
}

s2d_animation *s2d_animation_retain(s2d_animation *animation) {
    if (S2D_PRESENT(animation, "animation")) {
        s2d_ref_retain(&animation->refs);
    }
    return animation;
}

void s2d_animation_release(s2d_animation *animation) {
    if (animation && s2d_ref_release(&animation->refs, "animation", __func__)) {
        free_animation(&animation->of_store);
    }
}

size_t s2d_animation_count_frames(const s2d_animation *animation) {
    return S2D_PRESENT(animation, "animation") ? animation->count : 0;
}

s2d_frame *s2d_animation_get_frame(const s2d_animation *animation, size_t index) {
    if (!S2D_PRESENT(animation, "animation")) {
        return NULL;
    }
    if (index >= animation->count) {
        s2d_fail(__func__, "there is no frame %zu: the animation has %zu", index, animation->count);
        return NULL;
    }
    return animation->frames[index].frame;
}

float s2d_animation_get_duration(const s2d_animation *animation) {
    if (!S2D_PRESENT(animation, "animation")) {
        return 0;
    }
    return (float)(animation->step_count == S2D_ENDLESS_STEPS ? animation->cycle_seconds : animation->seconds);
}

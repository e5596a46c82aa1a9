/* Keyframes: checking and copying them, and their lifetime. */
#include "nodes/keyframes/keyframes.h"

#include "assets/animation.h"
#include "assets/material.h"
#include "assets/texture.h"
#include "base/search.h"
#include "motion/easing.h"
#include "motion/named_tween.h"
#include "nodes/tiles/tileset.h"
#include "scene/variants.h"
#include "text/font.h"

#include <math.h>
#include <string.h>

s2d_keyframe s2d_number_key(float time, double number, s2d_ease ease) {
    return (s2d_keyframe){time, s2d_variant_from_number(number), .ease = ease};
}

s2d_keyframe s2d_vec2_key(float time, float x, float y, s2d_ease ease) {
    return (s2d_keyframe){time, s2d_variant_from_vec2(x, y), .ease = ease};
}

s2d_keyframe s2d_color_key(float time, s2d_color color, s2d_ease ease) {
    return (s2d_keyframe){time, s2d_variant_from_color(color), .ease = ease};
}

s2d_keyframe s2d_text_key(float time, const char *text) {
    return (s2d_keyframe){time, .value = s2d_variant_from_text(text)};
}

static bool check_time(float time, float before, float end, const char *where) {
    if (!(time >= before && isfinite(time))) {
        return s2d_fail(where, "its time is %g, but must be finite, and not before %g", time, before);
    }
    return end == 0 || time <= end || s2d_fail(where, "its time is %g, but the clip ends at %g", time, end);
}

static bool is_held(s2d_variant_type type) {
    return (type >= S2D_VARIANT_TEXTURE && type <= S2D_VARIANT_MATERIAL) || type == S2D_VARIANT_TILESET;
}

static bool check_value(const s2d_assets *assets, s2d_variant value, const char *where) {
    if (is_held(value.type)) {
        return !value.asset || s2d_check_store(s2d_store_of_asset(&value), assets, "asset", where);
    }
    if (value.type < S2D_VARIANT_BOOL || value.type > S2D_VARIANT_TEXT) {
        return s2d_fail(where, "its value has no type, or one that a key cannot hold");
    }
    bool finite = value.type != S2D_VARIANT_FLOAT || isfinite(value.number);
    for (size_t i = 0; i < s2d_count_floats(value.type); i++) {
        finite = finite && isfinite(value.floats[i]);
    }
    return finite || s2d_fail(where, "its value is NaN or infinite");
}

#define HOLD(type) (holds ? s2d_ref_hold(&value.type->refs) : s2d_##type##_drop(value.type))

/* Or drops it. */
static void hold_asset(s2d_variant value, bool holds) {
    switch (is_held(value.type) && value.asset ? value.type : S2D_VARIANT_NONE) {
    case S2D_VARIANT_TEXTURE:
        HOLD(texture);
        break;
    case S2D_VARIANT_FRAME:
        (holds ? s2d_frame_hold : s2d_frame_drop)(value.frame);
        break;
    case S2D_VARIANT_ANIMATION:
        HOLD(animation);
        break;
    case S2D_VARIANT_FONT:
        HOLD(font);
        break;
    case S2D_VARIANT_MATERIAL:
        HOLD(material);
        break;
    case S2D_VARIANT_TILESET:
        HOLD(tileset);
        break;
    default:
        break;
    }
}

static bool check_track(const s2d_assets *assets, const s2d_keyframes_desc *desc, size_t index, const char *call) {
    const s2d_keyframe_track *track = &desc->tracks[index];
    if (!track->property || !track->keys || track->key_count == 0) {
        return s2d_fail(call, "track %zu has no %s", index, track->property ? "keys" : "property");
    }
    for (size_t i = 0; i < track->key_count; i++) {
        const s2d_keyframe *key = &track->keys[i];
        if (!check_time(key->time, i > 0 ? key[-1].time : 0, desc->seconds, "") ||
            !s2d_check_ease(key->ease, key->ease_parameter, "") || !check_value(assets, key->value, "") ||
            !(key->value.type == track->keys->value.type || s2d_fail("", "its value is not of the first key's type"))) {
            return s2d_fail(call, "key %zu of track %zu (\"%.100s\")%s", i, index, track->property, s2d_last_error());
        }
    }
    return true;
}

static bool check_desc(const s2d_assets *assets, const s2d_keyframes_desc *desc, const char *call) {
    if (desc->track_count > S2D_MAX_KEYFRAME_TRACKS) {
        return s2d_fail(call, "%zu tracks are too many: S2D_MAX_KEYFRAME_TRACKS is %d", desc->track_count,
                        S2D_MAX_KEYFRAME_TRACKS);
    }
    if ((desc->track_count > 0 && !desc->tracks) || (desc->mark_count > 0 && !desc->marks)) {
        return s2d_fail(call, "the desc has a count of tracks or marks, but they are at NULL");
    }
    if (!(desc->seconds >= 0 && isfinite(desc->seconds))) {
        return s2d_fail(call, "the length is negative, NaN or infinite");
    }
    if (desc->times < S2D_FOREVER) {
        return s2d_fail(call, "%d times is negative, and not S2D_FOREVER", desc->times);
    }
    for (size_t i = 0; i < desc->mark_count; i++) {
        const s2d_keyframe_mark *mark = &desc->marks[i];
        if (!check_time(mark->time, i > 0 ? mark[-1].time : 0, desc->seconds, "") ||
            !(mark->name || s2d_fail("", "it has no name"))) {
            return s2d_fail(call, "mark %zu%s", i, s2d_last_error());
        }
    }
    for (size_t i = 0; i < desc->track_count; i++) {
        if (!check_track(assets, desc, i, call)) {
            return false;
        }
    }
    return true;
}

static s2d_box measure(const s2d_keyframe_track *track) {
    s2d_box range = S2D_EMPTY_BOX;
    for (const s2d_keyframe *key = track->keys; key < track->keys + track->key_count; key++) {
        const s2d_vec2 to = s2d_point_of_variant(key->value),
                       from = s2d_point_of_variant(key[-(key > track->keys)].value);
        const float beyond = key->step ? 0 : s2d_most_overshoot(key->ease, key->ease_parameter);
        const s2d_vec2 by = {(to.x - from.x) * beyond, (to.y - from.y) * beyond};
        range = s2d_box_with_point(range, (s2d_vec2){to.x + by.x, to.y + by.y});
        range = s2d_box_with_point(range, (s2d_vec2){from.x - by.x, from.y - by.y});
    }
    return range;
}

static bool copy_text(s2d_arena *arena, const char **text) {
    *text = s2d_arena_copy_text(arena, *text ? *text : "", *text ? strlen(*text) : 0);
    return *text != NULL;
}

static void *copy_array(s2d_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = s2d_arena_allocate(arena, count + (count == 0), size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static bool copy_track(s2d_keyframes *self, s2d_keyframe_track *track) {
    s2d_keyframe *keys = copy_array(&self->arena, track->keys, track->key_count, sizeof *keys);
    if (!keys || !copy_text(&self->arena, &track->node) || !copy_text(&self->arena, &track->property)) {
        return false;
    }
    track->keys = keys;
    const s2d_variant_type type = keys->value.type;
    for (size_t i = 0; i < track->key_count && type == S2D_VARIANT_TEXT; i++) {
        if (!copy_text(&self->arena, &keys[i].value.text)) {
            return false;
        }
    }
    for (size_t i = 0; i < track->key_count; i++) {
        hold_asset(keys[i].value, true);
    }
    self->ranges[self->tracks_held++] = measure(track);
    self->desc.seconds = s2d_max(self->desc.seconds, keys[track->key_count - 1].time);
    return true;
}

static bool copy_desc(s2d_keyframes *self) {
    s2d_keyframes_desc *desc = &self->desc;
    s2d_keyframe_track *tracks = copy_array(&self->arena, desc->tracks, desc->track_count, sizeof *tracks);
    s2d_keyframe_mark *marks = copy_array(&self->arena, desc->marks, desc->mark_count, sizeof *marks);
    self->ranges = s2d_arena_allocate(&self->arena, desc->track_count + 1, sizeof *self->ranges);
    desc->tracks = tracks;
    desc->marks = marks;
    desc->times = desc->times ? desc->times : 1;
    bool copied = tracks && marks && self->ranges;
    for (size_t i = 0; i < desc->track_count && copied; i++) {
        copied = copy_track(self, &tracks[i]);
    }
    for (size_t i = 0; i < desc->mark_count && copied; i++) {
        copied = copy_text(&self->arena, &marks[i].name);
        desc->seconds = s2d_max(desc->seconds, marks[i].time);
    }
    return copied;
}

static void free_keyframes(s2d_dependent *dependent) {
    s2d_keyframes *self = S2D_OWNER(dependent, s2d_keyframes, of_store);
    s2d_list_remove(&dependent->link);
    for (size_t i = 0; i < self->tracks_held; i++) {
        for (size_t key = 0; key < self->desc.tracks[i].key_count; key++) {
            hold_asset(self->desc.tracks[i].keys[key].value, false);
        }
    }
    s2d_arena_free(&self->arena);
}

s2d_keyframes *s2d_keyframes_create(s2d_assets *assets, const s2d_keyframes_desc *desc) {
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(desc, "desc") || !check_desc(assets, desc, __func__)) {
        return NULL;
    }
    s2d_arena arena = {.allocator = assets->hooks.allocator};
    s2d_keyframes *self = s2d_arena_allocate(&arena, 1, sizeof *self);
    if (self) {
        *self = (s2d_keyframes){{.end = free_keyframes}, assets, {.references = 1}, arena, .desc = *desc};
        s2d_list_push(&assets->dependents, &self->of_store.link);
        if (copy_desc(self)) {
            return self;
        }
        free_keyframes(&self->of_store);
    }
    s2d_fail_within(__func__);
    return NULL;
}

s2d_keyframes *s2d_keyframes_retain(s2d_keyframes *keyframes) {
    if (S2D_PRESENT(keyframes, "keyframes")) {
        s2d_ref_retain(&keyframes->refs);
    }
    return keyframes;
}

void s2d_keyframes_release(s2d_keyframes *keyframes) {
    if (keyframes && s2d_ref_release(&keyframes->refs, "clip of keyframes", __func__)) {
        free_keyframes(&keyframes->of_store);
    }
}

void s2d_keyframes_hold(s2d_keyframes *keyframes) {
    if (keyframes) {
        s2d_ref_hold(&keyframes->refs);
    }
}

void s2d_keyframes_drop(s2d_keyframes *keyframes) {
    if (keyframes && s2d_ref_drop(&keyframes->refs)) {
        free_keyframes(&keyframes->of_store);
    }
}

s2d_keyframes_desc s2d_keyframes_get_desc(const s2d_keyframes *keyframes) {
    return S2D_PRESENT(keyframes, "keyframes") ? keyframes->desc : (s2d_keyframes_desc){0};
}

size_t s2d_keys_until(const s2d_keyframe_track *track, float time) {
    size_t low = 0;
    S2D_LOWER_BOUND(low, track->key_count, track->keys[middle].time <= time)
    return low;
}

float s2d_progress_to(const s2d_keyframe *key, double time) {
    const double share = (time - key[-1].time) / ((double)key->time - key[-1].time);
    return key->step ? 0 : s2d_ease_one(key->ease, key->ease_parameter, s2d_clamp((float)share, 0, 1));
}

#include "assets/frame.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/geometry.h"

static bool is_whole_texture(const s2d_frame *frame) {
    return frame == &frame->texture->frame;
}

static bool check_values(const s2d_frame_desc *desc, const char *where) {
    if (!s2d_finite_rect(desc->rect) || !s2d_finite2(desc->offset.x, desc->offset.y) ||
        !s2d_finite2(desc->source_size.x, desc->source_size.y) || !s2d_finite2(desc->pivot.x, desc->pivot.y) ||
        !isfinite(desc->scale)) {
        return s2d_fail_not_finite(where);
    }
    if ((unsigned)desc->turn > S2D_TURN_CCW) {
        return s2d_fail(where, "%d is not an s2d_turn", (int)desc->turn);
    }
    if (desc->rect.w < 0 || desc->rect.h < 0 || desc->source_size.x < 0 || desc->source_size.y < 0 || desc->scale < 0) {
        return s2d_fail(where, "a frame's size or scale is negative");
    }
    return true;
}

static void fill_defaults(s2d_frame_desc *desc, const s2d_texture *texture) {
    const bool sideways = desc->turn == S2D_TURN_CW || desc->turn == S2D_TURN_CCW;
    const s2d_vec2 rest = {(float)texture->width - desc->rect.x, (float)texture->height - desc->rect.y};
    if (desc->rect.w == 0 && desc->rect.h == 0) {
        desc->rect.w = sideways ? rest.y : rest.x;
        desc->rect.h = sideways ? rest.x : rest.y;
    }
    desc->source_size.x = desc->source_size.x > 0 ? desc->source_size.x : desc->rect.w;
    desc->source_size.y = desc->source_size.y > 0 ? desc->source_size.y : desc->rect.h;
    desc->pivot = desc->has_pivot ? desc->pivot : (s2d_vec2){0.5F, 0.5F};
    desc->scale = desc->scale > 0 ? desc->scale : 1;
}

bool s2d_frame_set_geometry(s2d_frame *frame, const s2d_frame_desc *desc, const char *where) {
    const s2d_texture *texture = frame->texture;
    s2d_frame_desc filled = desc ? *desc : (s2d_frame_desc){0};
    if (!check_values(&filled, where)) {
        return false;
    }
    fill_defaults(&filled, texture);
    const s2d_rect stored = s2d_frame_stored_rect(&filled);
    if (stored.x < 0 || stored.y < 0 || stored.w < 0 || stored.h < 0 || stored.x + stored.w > (float)texture->width ||
        stored.y + stored.h > (float)texture->height) {
        return s2d_fail(where, "the frame of %g x %g at (%g, %g) does not lie inside its texture of %d x %d", stored.w,
                        stored.h, stored.x, stored.y, texture->width, texture->height);
    }
    if (filled.source_size.x == 0 || filled.source_size.y == 0) {
        return s2d_fail(where, "the frame of %g x %g has no area", filled.rect.w, filled.rect.h);
    }
    frame->desc = filled;
    frame->corner = (s2d_vec2){(filled.source_size.x - filled.rect.w) / 2 + filled.offset.x,
                               (filled.source_size.y - filled.rect.h) / 2 + filled.offset.y};
    return true;
}

void s2d_frame_corner_pixels(const s2d_frame *frame, s2d_vec2 pixels[4]) {
    /* For each turn, the stored rectangle's corner that shows each of the picture's: 1 is right and 2 is bottom. */
    static const uint8_t stored_corners[4][4] = {{2, 3, 0, 1}, {0, 2, 1, 3}, {1, 0, 3, 2}, {3, 1, 2, 0}};
    const s2d_rect stored = s2d_frame_stored_rect(&frame->desc);
    for (int i = 0; i < 4; i++) {
        const uint8_t corner = stored_corners[frame->desc.turn][i];
        pixels[i] =
            (s2d_vec2){corner & 1 ? stored.x + stored.w : stored.x, corner & 2 ? stored.y + stored.h : stored.y};
    }
}

static void free_if_unused(s2d_frame *frame) {
    if (frame->references == 0 && frame->holds == 0) {
        s2d_texture *texture = frame->texture;
        s2d_list_remove(&frame->in_texture);
        s2d_free(&texture->assets->hooks.allocator, frame);
        s2d_texture_drop(texture);
    }
}

void s2d_frame_hold(s2d_frame *frame) {
    if (is_whole_texture(frame)) {
        s2d_texture_hold(frame->texture);
    } else {
        frame->holds++;
    }
}

void s2d_frame_drop(s2d_frame *frame) {
    if (is_whole_texture(frame)) {
        s2d_texture_drop(frame->texture);
    } else {
        frame->holds--;
        free_if_unused(frame);
    }
}

s2d_frame *s2d_frame_create(s2d_texture *texture, const s2d_frame_desc *desc) {
    if (!S2D_PRESENT(texture, "texture")) {
        return NULL;
    }
    s2d_frame model = {.texture = texture, .references = 1};
    if (!s2d_frame_set_geometry(&model, desc, __func__)) {
        return NULL;
    }
    s2d_frame *frame = s2d_allocate(&texture->assets->hooks.allocator, 1, sizeof *frame);
    if (!frame) {
        s2d_fail_within(__func__);
        return NULL;
    }
    *frame = model;
    s2d_list_push(&texture->frames, &frame->in_texture);
    s2d_texture_hold(texture);
    return frame;
}

s2d_frame *s2d_frame_retain(s2d_frame *frame) {
    if (!frame) {
        s2d_fail_null(__func__, "frame");
    } else if (is_whole_texture(frame)) {
        s2d_texture_retain(frame->texture);
    } else {
        frame->references++;
    }
    return frame;
}

void s2d_frame_release(s2d_frame *frame) {
    if (!frame) {
        return;
    }
    if (is_whole_texture(frame)) {
        s2d_texture_release(frame->texture);
    } else if (frame->references == 0) {
        s2d_fail(__func__, "the frame has no reference left to give up");
    } else {
        frame->references--;
        free_if_unused(frame);
    }
}

s2d_texture *s2d_frame_get_texture(const s2d_frame *frame) {
    return S2D_PRESENT(frame, "frame") ? frame->texture : NULL;
}

s2d_frame_desc s2d_frame_get_desc(const s2d_frame *frame) {
    return S2D_PRESENT(frame, "frame") ? frame->desc : (s2d_frame_desc){0};
}

s2d_vec2 s2d_frame_get_size(const s2d_frame *frame) {
    return S2D_PRESENT(frame, "frame") ? s2d_frame_world_size(frame) : (s2d_vec2){0, 0};
}

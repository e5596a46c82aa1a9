#include "assets/frame.h"

#include "base/error.h"
#include "base/geometry.h"

static bool check_values(const s2d_frame_desc *desc, const char *where) {
    if (!s2d_finite_rect(desc->rect) || !s2d_finite2(desc->offset.x, desc->offset.y) ||
        !s2d_finite2(desc->source_size.x, desc->source_size.y) || !s2d_finite2(desc->pivot.x, desc->pivot.y) ||
        !isfinite(desc->scale) || !s2d_finite2(desc->borders.left, desc->borders.right) ||
        !s2d_finite2(desc->borders.top, desc->borders.bottom)) {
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

void s2d_frame_desc_fill(s2d_frame_desc *desc) {
    desc->source_size.x = desc->source_size.x != 0 ? desc->source_size.x : desc->rect.w;
    desc->source_size.y = desc->source_size.y != 0 ? desc->source_size.y : desc->rect.h;
    desc->pivot = desc->has_pivot ? desc->pivot : (s2d_vec2){0.5F, 0.5F};
    desc->scale = desc->scale != 0 ? desc->scale : 1;
}

bool s2d_frame_descs_equal(const s2d_frame_desc *a, const s2d_frame_desc *b) {
#define SAME(field) (a->field == b->field)
    return SAME(rect.x) && SAME(rect.y) && SAME(rect.w) && SAME(rect.h) && SAME(turn) && SAME(offset.x) &&
           SAME(offset.y) && SAME(source_size.x) && SAME(source_size.y) && SAME(pivot.x) && SAME(pivot.y) &&
           SAME(scale) && SAME(borders.left) && SAME(borders.right) && SAME(borders.top) && SAME(borders.bottom);
#undef SAME
}

bool s2d_frame_borders_fit(const s2d_frame_desc *desc) {
    const s2d_borders edges = desc->borders;
    return edges.left >= 0 && edges.right >= 0 && edges.top >= 0 && edges.bottom >= 0 &&
           edges.left + edges.right <= desc->source_size.x && edges.top + edges.bottom <= desc->source_size.y;
}

static bool check_border_pair(const char *first, float a, const char *second, float b, float side, const char *where) {
    if (!(a >= 0 && b >= 0)) {
        return s2d_fail(where, "the %s border is %g, but must be 0 or more", a >= 0 ? second : first, a >= 0 ? b : a);
    }
    return a + b <= side ||
           s2d_fail(where, "the borders do not fit: %s %g + %s %g is more than the picture's %g pixels", first, a,
                    second, b, side);
}

bool s2d_check_borders(s2d_borders borders, s2d_vec2 size, const char *where) {
    return check_border_pair("left", borders.left, "right", borders.right, size.x, where) &&
           check_border_pair("top", borders.top, "bottom", borders.bottom, size.y, where);
}

/* Numbers that are each finite can still overflow on their way to world units. */
static bool check_reach(const s2d_frame_desc *desc, const char *where) {
    const s2d_vec2 reach = {desc->source_size.x + desc->rect.w + fabsf(desc->offset.x),
                            desc->source_size.y + desc->rect.h + fabsf(desc->offset.y)};
    return s2d_finite2(reach.x / desc->scale, reach.y / desc->scale) ||
           s2d_fail(where, "the frame's untrimmed size or offset is too large for its scale of %g", desc->scale);
}

static bool check_place(const s2d_frame_desc *desc, int width, int height, const char *where) {
    const s2d_rect stored = s2d_frame_stored_rect(desc);
    if (stored.x < 0 || stored.y < 0 || stored.w < 0 || stored.h < 0 || stored.x + stored.w > (float)width ||
        stored.y + stored.h > (float)height) {
        return s2d_fail(where, "the frame of %g x %g at (%g, %g) does not lie inside its texture of %d x %d", stored.w,
                        stored.h, stored.x, stored.y, width, height);
    }
    if (desc->source_size.x == 0 || desc->source_size.y == 0) {
        return s2d_fail(where, "the frame of %g x %g has no area", desc->rect.w, desc->rect.h);
    }
    return check_reach(desc, where) && s2d_check_borders(desc->borders, desc->source_size, where);
}

bool s2d_check_frame_desc(const s2d_frame_desc *desc, int width, int height, const char *where) {
    return check_values(desc, where) && check_place(desc, width, height, where);
}

/* A picture that an offset takes out of its untrimmed size was moved, not trimmed. */
static void add_fringe(float *start, float *length, float whole) {
    const float after = whole - *start - *length;
    if (*start >= 0 && after >= 0) {
        const float before = *start >= 1 ? 0.5F : 0;
        *length += before + (after >= 1 ? 0.5F : 0);
        *start -= before;
    }
}

void s2d_frame_apply_desc(s2d_frame *frame, const s2d_frame_desc *desc, s2d_filter filter) {
    frame->desc = *desc;
    frame->corner = (s2d_vec2){(desc->source_size.x - desc->rect.w) / 2 + desc->offset.x,
                               (desc->source_size.y - desc->rect.h) / 2 + desc->offset.y};
    frame->fringed = s2d_frame_picture(frame);
    if (desc->rect.w > 0 && desc->rect.h > 0 && filter != S2D_FILTER_NEAREST) {
        add_fringe(&frame->fringed.x, &frame->fringed.w, desc->source_size.x);
        add_fringe(&frame->fringed.y, &frame->fringed.h, desc->source_size.y);
    }
}

bool s2d_frame_set_geometry(s2d_frame *frame, const s2d_frame_desc *desc, int width, int height, s2d_filter filter,
                            const char *where) {
    s2d_frame_desc filled = desc ? *desc : (s2d_frame_desc){0};
    if (!check_values(&filled, where)) {
        return false;
    }
    if (filled.rect.w == 0 && filled.rect.h == 0) {
        filled.rect.w = (float)width - filled.rect.x;
        filled.rect.h = (float)height - filled.rect.y;
        filled.rect = s2d_frame_stored_rect(&filled); /* which swaps the sides back */
    }
    s2d_frame_desc_fill(&filled);
    if (!check_place(&filled, width, height, where)) {
        return false;
    }
    s2d_frame_apply_desc(frame, &filled, filter);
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

s2d_texture *s2d_frame_get_texture(const s2d_frame *frame) {
    return S2D_PRESENT(frame, "frame") ? frame->texture : NULL;
}

s2d_frame_desc s2d_frame_get_desc(const s2d_frame *frame) {
    return S2D_PRESENT(frame, "frame") ? frame->desc : (s2d_frame_desc){0};
}

s2d_vec2 s2d_frame_get_size(const s2d_frame *frame) {
    return S2D_PRESENT(frame, "frame") ? s2d_frame_world_size(frame) : (s2d_vec2){0, 0};
}

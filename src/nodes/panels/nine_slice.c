/* The nine-slice kind. */
#include "assets/frame.h"
#include "nodes/panels/panel.h"
#include "scene/kinds.h"

#include <scene2d/nine_slice.h>
#include <scene2d/transform.h>

typedef struct nine_slice {
    s2d_frame *frame;
    s2d_borders borders;
    bool has_borders, hollow;
    s2d_slice_mode mode_x, mode_y;
} nine_slice;

/* What two borders must be multiplied by to fit a length. */
static float shrink_to_fit(float both, float length) {
    return both > length ? length / both : 1;
}

static s2d_borders borders_of(const nine_slice *slice) {
    const s2d_borders own = slice->borders;
    const float x = shrink_to_fit(own.left + own.right, slice->frame->desc.source_size.x);
    const float y = shrink_to_fit(own.top + own.bottom, slice->frame->desc.source_size.y);
    return slice->has_borders ? (s2d_borders){own.left * x, own.right * x, own.top * y, own.bottom * y}
                              : slice->frame->desc.borders;
}

typedef struct side {
    double length;                /* of the node */
    double source, before, after; /* in pixels: the picture, and its two borders */
    s2d_slice_mode mode;
} side;

/* `unit` is the length that a pixel is drawn at. */
static void split_axis(side along, double unit, s2d_slice_span spans[3]) {
    const double start = fmin(along.before * unit, along.length);
    const double end = fmax(along.length - along.after * unit, start);
    const double source_end = fmax(along.source - along.after, along.before);
    double period = along.mode == S2D_SLICE_STRETCH ? 0 : (source_end - along.before) * unit;
    if (along.mode == S2D_SLICE_TILE_WHOLE && period > 0) {
        period = (end - start) / fmax(1, round((end - start) / period));
    }
    spans[0] = (s2d_slice_span){0, start, 0, along.before, 0, 0};
    spans[1] = (s2d_slice_span){start, end, along.before, source_end, period, start};
    spans[2] = (s2d_slice_span){end, along.length, source_end, along.source, 0, 0};
}

static void emit_slices(s2d_geometry *geometry, const nine_slice *slice, s2d_vec2 size, s2d_color color) {
    const s2d_frame_desc *desc = &slice->frame->desc;
    const s2d_borders borders = borders_of(slice);
    const double unit = s2d_min(shrink_to_fit((borders.left + borders.right) / desc->scale, size.x),
                                shrink_to_fit((borders.top + borders.bottom) / desc->scale, size.y)) /
                        desc->scale;
    s2d_slice_span columns[3];
    s2d_slice_span rows[3];
    split_axis((side){size.x, desc->source_size.x, borders.left, borders.right, slice->mode_x}, unit, columns);
    split_axis((side){size.y, desc->source_size.y, borders.bottom, borders.top, slice->mode_y}, unit, rows);
    for (int i = 0; i < 9; i++) {
        if (!(slice->hollow && i == 4) && !s2d_emit_slice(geometry, slice->frame, columns[i % 3], rows[i / 3], color)) {
            return;
        }
    }
}

void s2d_emit_nine_slice(s2d_geometry *geometry, s2d_frame *frame, s2d_vec2 size, s2d_color color) {
    emit_slices(geometry, &(nine_slice){.frame = frame}, size, color);
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    emit_slices(geometry, data, s2d_node_get_size(node), (s2d_color){255, 255, 255, 255});
}

static const s2d_kind nine_slice_kind = {.name = "nine-slice",
                                         .data_size = sizeof(nine_slice),
                                         .built_in = true,
                                         .keeps_geometry = true,
                                         .emit = emit,
                                         .clone = s2d_panel_clone,
                                         .destroy = s2d_panel_destroy};

static nine_slice *slice_of(s2d_node node, const char *call) {
    return s2d_data_of_kind(node, &nine_slice_kind, call);
}

s2d_node s2d_nine_slice_create(s2d_node parent, s2d_frame *frame, float width, float height) {
    const nine_slice slice = {.frame = frame};
    return S2D_ALIVE(parent) ? s2d_spawn_panel(parent, &nine_slice_kind, &slice, (s2d_vec2){width, height},
                                               "s2d_nine_slice", __func__)
                             : (s2d_node){0};
}

bool s2d_nine_slice_set_frame(s2d_node node, s2d_frame *frame) {
    return s2d_panel_set_frame(node, &nine_slice_kind, frame, __func__);
}

s2d_frame *s2d_nine_slice_get_frame(s2d_node node) {
    const nine_slice *slice = slice_of(node, __func__);
    return slice ? slice->frame : NULL;
}

bool s2d_nine_slice_set_borders(s2d_node node, const s2d_borders *borders) {
    nine_slice *slice = slice_of(node, __func__);
    if (!slice) {
        return false;
    }
    s2d_frame_desc desc = slice->frame->desc;
    desc.borders = borders ? *borders : desc.borders;
    if (!s2d_check_borders(desc.borders, desc.source_size, __func__)) {
        return false;
    }
    const s2d_borders old = borders_of(slice);
    slice->borders = desc.borders;
    slice->has_borders = borders != NULL;
    return (old.left == desc.borders.left && old.right == desc.borders.right && old.top == desc.borders.top &&
            old.bottom == desc.borders.bottom) ||
           s2d_node_invalidate(node);
}

s2d_borders s2d_nine_slice_get_borders(s2d_node node) {
    const nine_slice *slice = slice_of(node, __func__);
    return slice ? borders_of(slice) : (s2d_borders){0};
}

bool s2d_nine_slice_has_borders(const void *data) {
    return ((const nine_slice *)data)->has_borders;
}

static bool check_mode(s2d_slice_mode mode, const char *call) {
    return (unsigned)mode <= S2D_SLICE_TILE_WHOLE || s2d_fail(call, "%d is not an s2d_slice_mode", (int)mode);
}

bool s2d_nine_slice_set_mode(s2d_node node, s2d_slice_mode x, s2d_slice_mode y) {
    nine_slice *slice = slice_of(node, __func__);
    if (!slice || !check_mode(x, __func__) || !check_mode(y, __func__)) {
        return false;
    }
    const bool same = slice->mode_x == x && slice->mode_y == y;
    slice->mode_x = x;
    slice->mode_y = y;
    return same || s2d_node_invalidate(node);
}

s2d_slice_mode s2d_nine_slice_get_mode_x(s2d_node node) {
    const nine_slice *slice = slice_of(node, __func__);
    return slice ? slice->mode_x : S2D_SLICE_STRETCH;
}

s2d_slice_mode s2d_nine_slice_get_mode_y(s2d_node node) {
    const nine_slice *slice = slice_of(node, __func__);
    return slice ? slice->mode_y : S2D_SLICE_STRETCH;
}

bool s2d_nine_slice_set_hollow(s2d_node node, bool hollow) {
    nine_slice *slice = slice_of(node, __func__);
    if (!slice) {
        return false;
    }
    const bool same = slice->hollow == hollow;
    slice->hollow = hollow;
    return same || s2d_node_invalidate(node);
}

bool s2d_nine_slice_get_hollow(s2d_node node) {
    const nine_slice *slice = slice_of(node, __func__);
    return slice && slice->hollow;
}

#include "nodes/panels/panel.h"

#include "assets/texture.h"
#include "batch/geometry.h"
#include "scene/kinds.h"

/* A slice of up to MOST_UNCULLED quads is not culled, so a camera move does not rebuild it. */
enum { MOST_UNCULLED = 256, MOST_EMITTED = 1 << 20 };

typedef struct axis {
    s2d_slice_span span;
    double low, high;            /* the part of the span to emit */
    double trim_from, trim_size; /* of the trimmed picture, in the untrimmed one, with its fringe */
    double fringe[2];            /* in pixels */
} axis;

/* One column or row, and the fractions of the trimmed picture that it shows. */
typedef struct strip {
    float at[2], shown[2];
} strip;

static axis axis_of(s2d_slice_span span, float trim_from, float trim_size, float stored_from, float stored_size) {
    /* Repeating a single texel gives the same picture as stretching it. */
    const bool plain = span.source_to - span.source_from <= 1 && trim_from <= span.source_from &&
                       span.source_to <= trim_from + trim_size;
    span.period = plain ? 0 : span.period;
    return (axis){span,      span.from, span.to,
                  trim_from, trim_size, {stored_from - trim_from, trim_from + trim_size - stored_from - stored_size}};
}

static double first_copy(const axis *line) {
    return line->span.period > 0 ? floor((line->low - line->span.origin) / line->span.period) : 0;
}

static double count_copies(const axis *line) {
    if (!(line->low < line->high)) {
        return 0;
    }
    return line->span.period > 0 ? ceil((line->high - line->span.origin) / line->span.period) - first_copy(line) : 1;
}

/* Neighbours compute their shared edge with the same expression, so that no gap opens between them. */
static bool strip_of(const axis *line, double copy, strip *result) {
    const s2d_slice_span *span = &line->span;
    const double start = span->period > 0 ? span->origin + copy * span->period : span->from;
    const double end = span->period > 0 ? span->origin + (copy + 1) * span->period : span->to;
    const double source = span->source_to - span->source_from;
    const double cut_before = line->trim_from - span->source_from;
    const double cut_after = span->source_to - (line->trim_from + line->trim_size);
    if (!(start < end) || cut_before > source || cut_after > source) {
        return false;
    }
    const double at[2] = {fmax(span->from, cut_before > 0 ? start + (end - start) * cut_before / source : start),
                          fmin(span->to, cut_after > 0 ? end - (end - start) * cut_after / source : end)};
    for (int i = 0; i < 2; i++) {
        result->at[i] = (float)at[i];
        result->shown[i] = (float)(((at[i] - start) / (end - start) * source - cut_before) / line->trim_size);
    }
    /* A sliver that rounding left at a trimmed edge would show a texel from outside the frame. */
    const double least = 1.0 / 128 / line->trim_size;
    if ((line->fringe[0] > 0 && result->shown[1] < line->fringe[0] / line->trim_size + least) ||
        (line->fringe[1] > 0 && result->shown[0] > 1 - line->fringe[1] / line->trim_size - least)) {
        return false;
    }
    if (result->shown[0] > 1 - least) {
        result->shown[0] = result->shown[1] = (float)(1 - 0.5 / line->trim_size);
    } else if (result->shown[1] < least) {
        result->shown[0] = result->shown[1] = (float)(0.5 / line->trim_size);
    }
    return result->at[0] < result->at[1];
}

/* Copies smaller than a pixel only alias, so fewer and larger ones do as well. */
static void cull_to_view(axis *line, float from, float length, float pixel_scale) {
    line->low = fmax(line->low, from);
    line->high = fmin(line->high, (double)from + length);
    const double pixels = line->span.period * pixel_scale;
    if (pixels > 0 && pixels < 1) {
        line->span.period *= exp2(ceil(log2(2 / pixels)));
    }
}

static void limit_copies(s2d_geometry *geometry, axis *x, axis *y) {
    if (count_copies(x) * count_copies(y) <= MOST_UNCULLED) {
        return;
    }
    const s2d_rect visible = s2d_geometry_get_visible_rect(geometry);
    const float pixel_scale = s2d_geometry_get_pixel_scale(geometry);
    cull_to_view(x, visible.x, visible.w, pixel_scale);
    cull_to_view(y, visible.y, visible.h, pixel_scale);
    while (count_copies(x) * count_copies(y) > MOST_EMITTED) {
        (count_copies(x) > count_copies(y) ? x : y)->span.period *= 2;
    }
}

bool s2d_emit_slice(s2d_geometry *geometry, const s2d_frame *frame, s2d_slice_span across, s2d_slice_span up,
                    s2d_color color) {
    const s2d_vec2 size = frame->desc.source_size;
    const s2d_rect drawn = s2d_frame_drawn_in(frame, (s2d_rect){0, 0, size.x, size.y}, geometry->material != 0);
    const s2d_rect stored = geometry->material ? drawn : s2d_frame_picture(frame);
    axis x = axis_of(across, drawn.x, drawn.w, stored.x, stored.w);
    axis y = axis_of(up, drawn.y, drawn.h, stored.y, stored.h);
    limit_copies(geometry, &x, &y);
    if (x.trim_size == 0 || y.trim_size == 0 || count_copies(&x) * count_copies(&y) == 0) {
        return true;
    }
    const int columns = (int)count_copies(&x);
    const int rows = (int)count_copies(&y);
    const double first_column = first_copy(&x);

    for (int j = 0; j < rows; j++) {
        strip row;
        const bool shows = strip_of(&y, first_copy(&y) + j, &row);
        for (int i = 0; shows && i < columns; i++) {
            strip column;
            if (!strip_of(&x, first_column + i, &column)) {
                continue;
            }
            if (!s2d_geometry_add_frame_part(
                    geometry, frame, (s2d_box){column.at[0], row.at[0], column.at[1], row.at[1]},
                    (s2d_box){column.shown[0], row.shown[0], column.shown[1], row.shown[1]}, color)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_frame(const s2d_scene *scene, const s2d_frame *frame, const char *call) {
    if (!frame) {
        return s2d_fail_null(call, "frame");
    }
    return s2d_check_texture_store(frame->texture, scene->assets, call);
}

s2d_node s2d_spawn_panel(s2d_node parent, const s2d_kind *kind, const void *data, s2d_vec2 size, const char *prefix,
                         const char *call) {
    s2d_frame *frame = *(s2d_frame *const *)data;
    const s2d_node node =
        check_frame(parent.scene, frame, call) ? s2d_spawn_centered(parent, kind, data, size, call) : (s2d_node){0};
    if (node.scene) {
        s2d_kind_entry_of(node)->frame_calls = prefix;
        s2d_frame_hold(frame);
    }
    return node;
}

bool s2d_panel_set_frame(s2d_node node, const s2d_kind *kind, s2d_frame *frame, const char *call) {
    s2d_frame **shown = s2d_data_of_kind(node, kind, call);
    if (!shown || !check_frame(node.scene, frame, call)) {
        return false;
    }
    if (*shown == frame) {
        return true;
    }
    s2d_frame_hold(frame);
    s2d_frame_drop(*shown);
    *shown = frame;
    return s2d_node_invalidate(node);
}

bool s2d_panel_clone(s2d_node copy, void *data) {
    (void)copy;
    s2d_frame_hold(*(s2d_frame **)data);
    return true;
}

void s2d_panel_destroy(void *data) {
    s2d_frame_drop(*(s2d_frame **)data);
}

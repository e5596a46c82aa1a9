/* A label's colours, outline, shadow and reveal count, none of which needs a new layout. */
#include "assets/store.h"
#include "base/error.h"
#include "nodes/label/label.h"

#include <scene2d/label.h>

static bool same_color(s2d_color a, s2d_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static bool redraw_if(bool changed, s2d_node label) {
    return !changed || s2d_node_invalidate(label);
}

bool s2d_label_set_text_color(s2d_node label, s2d_color color) {
    s2d_label *data = s2d_label_of(label, __func__);
    if (!data) {
        return false;
    }
    const bool changed = !same_color(data->color, color);
    data->color = color;
    data->has_color = true;
    return redraw_if(changed, label);
}

s2d_color s2d_label_get_text_color(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->color : (s2d_color){0};
}

bool s2d_label_set_range_color(s2d_node label, size_t start, size_t length, s2d_color color) {
    s2d_label *data = s2d_label_of(label, __func__);
    if (!data) {
        return false;
    }
    if (start > data->length || length > data->length - start) {
        return s2d_fail(__func__, "%zu bytes from byte %zu reach past the text, which has %zu", length, start,
                        data->length);
    }
    if (!data->byte_colors) {
        data->byte_colors = s2d_allocate(&data->assets->hooks.allocator, data->length + 1, sizeof *data->byte_colors);
    }
    if (!data->byte_colors) {
        return s2d_fail_within(__func__);
    }
    bool changed = false;
    for (size_t i = start; i < start + length; i++) {
        changed = changed || !data->byte_colors[i].is_set || !same_color(data->byte_colors[i].color, color);
        data->byte_colors[i] = (s2d_byte_color){color, true};
    }
    return redraw_if(changed, label);
}

bool s2d_label_clear_range_colors(s2d_node label) {
    s2d_label *data = s2d_label_of(label, __func__);
    if (!data) {
        return false;
    }
    const bool changed = data->byte_colors != NULL;
    s2d_free(&data->assets->hooks.allocator, data->byte_colors);
    data->byte_colors = NULL;
    return redraw_if(changed, label);
}

bool s2d_label_set_outline(s2d_node label, float width, s2d_color color) {
    const float widest = 1e6F;
    s2d_label *data = s2d_label_of(label, __func__);
    if (!data) {
        return false;
    }
    if (!isfinite(width)) {
        return s2d_fail_not_finite(__func__);
    }
    if (width < 0 || width > widest) {
        return s2d_fail(__func__, "the width is %g, but must be from 0 to %g", width, widest);
    }
    const bool changed = data->outline_width != width || !same_color(data->outline_color, color);
    data->outline_width = width;
    data->outline_color = color;
    return redraw_if(changed, label);
}

float s2d_label_get_outline_width(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->outline_width : 0;
}

s2d_color s2d_label_get_outline_color(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->outline_color : (s2d_color){0};
}

bool s2d_label_set_shadow(s2d_node label, float x, float y, s2d_color color) {
    s2d_label *data = s2d_label_of(label, __func__);
    if (!data) {
        return false;
    }
    if (!s2d_finite2(x, y)) {
        return s2d_fail_not_finite(__func__);
    }
    const bool changed =
        data->shadow_offset.x != x || data->shadow_offset.y != y || !same_color(data->shadow_color, color);
    data->shadow_offset = (s2d_vec2){x, y};
    data->shadow_color = color;
    return redraw_if(changed, label);
}

s2d_vec2 s2d_label_get_shadow_offset(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->shadow_offset : (s2d_vec2){0, 0};
}

s2d_color s2d_label_get_shadow_color(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->shadow_color : (s2d_color){0};
}

bool s2d_label_set_revealed(s2d_node label, size_t graphemes) {
    s2d_label *data = s2d_label_of(label, __func__);
    if (!data) {
        return false;
    }
    /* Counting on past the end of the text redraws nothing. */
    const size_t all = data->layout.metrics.graphemes;
    const bool changed = graphemes != data->revealed && (graphemes < all || data->revealed < all);
    data->revealed = graphemes;
    return redraw_if(changed, label);
}

size_t s2d_label_get_revealed(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->revealed : 0;
}

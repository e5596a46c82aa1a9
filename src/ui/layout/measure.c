/* What size a node wants. */
#include "nodes/label/label.h"
#include "scene/kinds.h"
#include "ui/layout/items.h"

#include <scene2d/label.h>
#include <scene2d/transform.h>

static bool is_label(s2d_node node) {
    return s2d_kind_of(node.scene, node.index) == s2d_label_kind();
}

/* 0 ends the wrapping. A width that the game gave the style stays. */
static bool wrap_label(s2d_node label, s2d_item *item, float width) {
    s2d_text_style style = s2d_label_get_style(label);
    if (style.width != 0 && style.width != item->wrap) {
        item->wrap = 0;
        return true;
    }
    style.width = width;
    style.shrink_to_fit = width > 0;
    if (!s2d_label_set_style(label, &style)) {
        return false;
    }
    item->wrap = width;
    item->seen.size = s2d_node_get_size(label);
    return true;
}

static bool measure_label(s2d_node label, s2d_item *item, s2d_axis axis) {
    const bool wraps = axis == S2D_AXIS_Y && item->size[S2D_AXIS_X] < item->own[S2D_AXIS_X] - 0.01F;
    const bool done = wrap_label(label, item, wraps ? s2d_max(item->size[S2D_AXIS_X], 1e-3F) : 0);
    const s2d_text_metrics metrics = s2d_label_get_metrics(label);
    item->wanted[axis] = item->least[axis] = item->own[axis] = s2d_on_axis(metrics.size, axis);
    if (axis == S2D_AXIS_X && s2d_label_get_style(label).width == 0) {
        const float short_word = 2 * metrics.size.y / s2d_max((float)metrics.lines, 1);
        item->least[axis] = s2d_min(metrics.size.x, short_word);
    }
    return done;
}

static void measure_kind(s2d_node node, s2d_item *item, s2d_axis axis) {
    const s2d_kind *kind = s2d_kind_of(node.scene, node.index);
    const void *data = s2d_data_of(node.scene, node.index);
    if (axis == S2D_AXIS_X) {
        item->wanted[axis] = kind->measure(node, data, INFINITY).x;
        item->least[axis] = kind->measure(node, data, 0).x;
    } else {
        item->wanted[axis] = item->least[axis] = kind->measure(node, data, item->size[S2D_AXIS_X]).y;
    }
}

static void measure_by_rules(s2d_node node, const s2d_rules *rules, s2d_item *item, s2d_axis axis) {
    float wanted = 0;
    float least = 0;
    if (rules->desc.flow != S2D_FLOW_NONE) {
        s2d_measure_children(node, rules, axis, &wanted, &least);
    }
    item->wanted[axis] = rules->wanted[axis] > 0 ? rules->wanted[axis] : s2d_max(wanted, rules->minimum[axis]);
    item->least[axis] = rules->least[axis] > 0 ? rules->least[axis] : s2d_max(least, rules->minimum[axis]);
}

bool s2d_measure(s2d_node node, const s2d_rules *rules, s2d_axis axis) {
    s2d_item *item = s2d_item_of(node.scene, node.index);
    float given = axis == S2D_AXIS_X ? rules->desc.width : rules->desc.height;
    bool done = true;
    item->stretches[axis] = !(axis == S2D_AXIS_Y && rules->keeps_height);
    if (is_label(node)) {
        done = measure_label(node, item, axis);
    } else if (s2d_kind_entry_of(node)->fixed_size ||
               !(rules->desc.flow || s2d_control_type_of(node) || s2d_kind_of(node.scene, node.index)->measure)) {
        item->wanted[axis] = item->least[axis] = item->own[axis];
        item->stretches[axis] = false;
    } else {
        given = given > 0 ? given : item->own[axis];
        if (s2d_kind_of(node.scene, node.index)->measure) {
            measure_kind(node, item, axis);
        } else {
            measure_by_rules(node, rules, item, axis);
        }
    }
    item->fixed[axis] = given > 0;
    item->wanted[axis] = s2d_clamp(given > 0 ? given : item->wanted[axis], 0, S2D_LONGEST);
    item->least[axis] = s2d_clamp(given > 0 ? given : item->least[axis], 0, item->wanted[axis]);
    return done;
}

s2d_text_align s2d_text_align_of(s2d_node node) {
    return is_label(node) ? s2d_label_get_style(node).align : S2D_TEXT_ALIGN_CENTER;
}

float s2d_text_alignment(s2d_text_align align, bool mirrored) {
    switch (align) {
    case S2D_TEXT_ALIGN_CENTER:
        return 0.5F;
    case S2D_TEXT_ALIGN_END:
        return 1;
    case S2D_TEXT_ALIGN_LEFT:
        return mirrored ? 1 : 0;
    case S2D_TEXT_ALIGN_RIGHT:
        return mirrored ? 0 : 1;
    default:
        return 0;
    }
}

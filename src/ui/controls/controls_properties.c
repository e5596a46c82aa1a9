/* The properties of the controls. */
#include "scene/property_rows.h"
#include "ui/controls/scroll_view.h"
#include "ui/controls/text_field.h"

#define RANGE ((const s2d_range *)data)
#define FIELD ((const s2d_text_field *)data)
#define SCROLLER ((const s2d_scroller *)data)

static bool lay_out_again(s2d_node node) {
    s2d_mark_for_layout(node.scene, node.index, true);
    s2d_repaint_control(node);
    return true;
}

static const char *caption_of(s2d_node node) {
    const s2d_node label = s2d_caption_of(node);
    return label.scene ? s2d_label_get_text(label) : "";
}

static bool change_caption(s2d_node node, s2d_control *control, const char *text) {
    const s2d_node label = s2d_caption_of(node);
    if (label.scene || !text[0]) {
        return !label.scene || s2d_label_set_text(label, text);
    }
    if (!s2d_label_create(node, text, NULL).scene) {
        return false;
    }
    *control = (s2d_control){0};
    return lay_out_again(node);
}

/* The knob of a new toggle does not slide. */
static bool change_value(s2d_node node, s2d_range *range, float value) {
    const bool changed = s2d_control_set_value(node, value);
    range->knob = s2d_item_of(node.scene, node.index)->known ? range->knob : range->desc.value;
    return changed;
}

static bool change_range(s2d_node node, s2d_range *range, const s2d_slider_desc *given) {
    const s2d_slider_desc desc = given ? *given : (s2d_slider_desc){0};
    if (!s2d_finite2(desc.min, desc.max) || !isfinite(desc.step) || desc.min > desc.max || desc.step < 0) {
        return s2d_fail("range", "it runs from %g to %g in steps of %g, but must run upwards", desc.min, desc.max,
                        desc.step);
    }
    range->desc.min = desc.min;
    range->desc.max = desc.min == 0 && desc.max == 0 ? 1 : desc.max;
    range->desc.step = desc.step;
    return s2d_control_set_value(node, range->desc.value) && lay_out_again(node);
}

/* A new range has moved a value of 0 to somewhere in it. */
static bool saves_value(s2d_node node, const void *data) {
    (void)node;
    return RANGE->desc.value != 0 || RANGE->desc.min != 0;
}

static bool change_placeholder(s2d_node node, s2d_text_field *field, const char *text) {
    size_t end = 0;
    char *copy = s2d_splice_text(field->allocator, "", 0, text, SIZE_MAX, "", &end);
    const s2d_node label = s2d_caption_of(node);
    const bool changed = copy && (field->text[0] || !label.scene || s2d_label_set_text(label, copy));
    s2d_free(field->allocator, changed ? field->placeholder : copy);
    field->placeholder = changed ? copy : field->placeholder;
    return changed && lay_out_again(node);
}

static bool change_max_length(s2d_text_field *field, int64_t length) {
    field->max_length = (size_t)length;
    return true;
}

static bool change_radius(s2d_node node, s2d_touch_stick *stick, float radius) {
    stick->radius = radius;
    return lay_out_again(node);
}

static bool change_axis(s2d_node node, s2d_scroller *view, bool horizontal) {
    view->axis = horizontal ? S2D_AXIS_X : S2D_AXIS_Y;
    return lay_out_again(node);
}

static bool change_rows(s2d_node node, s2d_scroller *view, float height, float gap) {
    view->list.row_height = height;
    view->list.gap = gap;
    return s2d_list_view_set_count(node, view->list.count);
}

/* clang-format off */
#define CAPTION_ROWS(ROW) \
    ROW(caption, TEXT, caption_of(node), change_caption(node, data, value), "caption", .transient = true)
S2D_DEFINE_ROWS(s2d_caption_rows, CAPTION_ROWS)

#define VALUE_ROWS(ROW) \
    ROW(value, FLOAT, s2d_control_get_value(node), change_value(node, data, value), "value", .should_save = saves_value)
S2D_DEFINE_ROWS(s2d_value_rows, VALUE_ROWS)

#define S2D_STRUCT s2d_slider_desc
static const s2d_property_desc range_members[] = {
    S2D_MEMBER(min, FLOAT, "min"), S2D_MEMBER(max, FLOAT, "max"), S2D_MEMBER(step, FLOAT, "step", S2D_NOT_NEGATIVE)};
#undef S2D_STRUCT

#define SLIDER_ROWS(ROW) \
    ROW(range, RECORD, &RANGE->desc, change_range(node, data, value), \
        "range", S2D_RECORD(s2d_slider_desc, range_members), .initial.record = &(const s2d_slider_desc){.max = 1})
S2D_DEFINE_ROWS(s2d_slider_rows, SLIDER_ROWS)

#define S2D_STRUCT s2d_text_selection
static const s2d_property_desc selection_members[] = {
    S2D_MEMBER(anchor, INT, "anchor", .max = INT32_MAX), S2D_MEMBER(caret, INT, "caret", .max = INT32_MAX)};

#define TEXT_FIELD_ROWS(ROW) \
    ROW(text, TEXT, s2d_text_field_get_text(node), s2d_text_field_set_text(node, value), "text") \
    ROW(placeholder, TEXT, FIELD->placeholder, change_placeholder(node, data, value), "placeholder") \
    ROW(max_length, INT, FIELD->max_length > INT32_MAX ? INT32_MAX : (int64_t)FIELD->max_length, \
        change_max_length(data, value), "max-length", .min = 1, .max = INT32_MAX, .initial.integer = 4096) \
    ROW(selection, RECORD, &FIELD->selection, \
        s2d_text_field_set_selection(node, value ? *(const s2d_text_selection *)value : (s2d_text_selection){0}), \
        "selection", S2D_RECORD(s2d_text_selection, selection_members), .transient = true)
S2D_DEFINE_ROWS(s2d_text_field_rows, TEXT_FIELD_ROWS)

#define TOUCH_STICK_ROWS(ROW) \
    ROW(radius, FLOAT, ((const s2d_touch_stick *)data)->radius, change_radius(node, data, value), \
        "radius", S2D_NOT_NEGATIVE) \
    ROW(tilt, VEC2, s2d_touch_stick_get_tilt(node), false, "tilt", .read_only = true)
S2D_DEFINE_ROWS(s2d_touch_stick_rows, TOUCH_STICK_ROWS)

#define SCROLL_VIEW_ROWS(ROW) \
    ROW(horizontal, BOOL, SCROLLER->axis == S2D_AXIS_X, change_axis(node, data, value), "horizontal")
S2D_DEFINE_ROWS(s2d_scroll_view_rows, SCROLL_VIEW_ROWS)

#define LIST_VIEW_ROWS(ROW) \
    ROW(count, INT, (int64_t)s2d_list_view_get_count(node), s2d_list_view_set_count(node, (size_t)value), \
        "count", .max = INT32_MAX) \
    ROW(row_height, FLOAT, SCROLLER->list.row_height, change_rows(node, data, value, SCROLLER->list.gap), \
        "row-height", .max = S2D_LONGEST) \
    ROW(row_gap, FLOAT, SCROLLER->list.gap, change_rows(node, data, SCROLLER->list.row_height, value), \
        "row-gap", .max = S2D_LONGEST)
S2D_DEFINE_ROWS(s2d_list_view_rows, LIST_VIEW_ROWS)

#define OFFSET_ROWS(ROW) \
    ROW(offset, FLOAT, s2d_scroll_view_get_offset(node), s2d_scroll_view_set_offset(node, given.number), \
        "offset", .size = sizeof(double), .max = 1e30)
S2D_DEFINE_ROWS(s2d_offset_rows, OFFSET_ROWS)

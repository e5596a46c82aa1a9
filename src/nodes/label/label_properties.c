/* A label's properties, but for those that layout and themes have a hand in. See ui/interface_properties.c. */
#include "assets/store.h"
#include "nodes/label/label.h"
#include "scene/property_rows.h"

#include <string.h>

#define LABEL ((const s2d_label *)data)

typedef struct colored_range {
    size_t start, length;
    s2d_color color;
} colored_range;

static bool starts_range(const s2d_byte_color *colors, size_t byte) {
    return colors[byte].is_set && (byte == 0 || memcmp(&colors[byte - 1], &colors[byte], sizeof *colors) != 0);
}

static s2d_variant_list colored_ranges(s2d_node node, const s2d_label *label) {
    size_t count = 0;
    for (size_t i = 0; label->byte_colors && i < label->length; i++) {
        count += starts_range(label->byte_colors, i);
    }
    colored_range *ranges = count ? s2d_lend(node, count, sizeof *ranges) : NULL;
    count = 0;
    for (size_t i = 0; ranges && i < label->length; i++) {
        if (starts_range(label->byte_colors, i)) {
            ranges[count++] = (colored_range){i, 1, label->byte_colors[i].color};
        } else if (label->byte_colors[i].is_set) {
            ranges[count - 1].length++;
        }
    }
    return (s2d_variant_list){ranges, count};
}

static bool has_colored_ranges(s2d_node node, const void *data) {
    (void)node;
    for (size_t i = 0; LABEL->byte_colors && i < LABEL->length; i++) {
        if (LABEL->byte_colors[i].is_set) {
            return true;
        }
    }
    return false;
}

static bool color_ranges(s2d_node node, s2d_label *label, const colored_range *ranges, size_t count) {
    s2d_byte_color *old = label->byte_colors;
    bool done = true;
    label->byte_colors = NULL;
    for (size_t i = 0; done && i < count; i++) {
        done = s2d_label_set_range_color(node, ranges[i].start, ranges[i].length, ranges[i].color);
    }
    s2d_free(&label->assets->hooks.allocator, done ? old : label->byte_colors);
    label->byte_colors = done ? label->byte_colors : old;
    return done && s2d_node_invalidate(node);
}

/* clang-format off */
#define S2D_STRUCT s2d_text_span
static const s2d_property_desc span_members[] = {
    S2D_MEMBER(start, INT, "start", .max = S2D_MAX_TEXT_BYTES),
    S2D_MEMBER(length, INT, "length", .max = S2D_MAX_TEXT_BYTES),
    S2D_MEMBER(font, FONT, "font"),
    S2D_MEMBER(size, FLOAT, "size", .max = 1e6),
    S2D_MEMBER(weight, INT, "weight", .max = 1000),
    S2D_MEMBER(bold, BOOL, "bold"),
    S2D_MEMBER(italic, BOOL, "italic"),
    S2D_MEMBER(underline, BOOL, "underline"),
    S2D_MEMBER(strikeout, BOOL, "strikeout"),
    S2D_MEMBER(color, COLOR, "color", .never_zero = true),
    S2D_MEMBER(picture, FRAME, "picture"),
    S2D_MEMBER(link, TEXT, "link"),
    S2D_MEMBER(wave, FLOAT, "wave", S2D_NOT_NEGATIVE),
    S2D_MEMBER(shake, FLOAT, "shake", S2D_NOT_NEGATIVE)};
#undef S2D_STRUCT

#define S2D_STRUCT colored_range
static const s2d_property_desc range_members[] = {
    S2D_MEMBER(start, INT, "start", .max = S2D_MAX_TEXT_BYTES),
    S2D_MEMBER(length, INT, "length", .max = S2D_MAX_TEXT_BYTES),
    S2D_MEMBER(color, COLOR, "color")};

#define ROWS(ROW) \
    ROW(text, TEXT, s2d_label_get_text(node), s2d_label_set_text(node, value), "text") \
    ROW(markup, TEXT, s2d_label_get_text(node), s2d_label_set_markup(node, value), "markup", .transient = true) \
    ROW(spans, LIST, ((s2d_variant_list){LABEL->spans.items, LABEL->spans.count}), \
        s2d_label_set_spans(node, value.items, value.count), \
        "spans", S2D_ITEM(RECORD, s2d_text_span, .name = "span", S2D_MEMBERS(span_members))) \
    ROW(range_colors, LIST, colored_ranges(node, data), color_ranges(node, data, value.items, value.count), \
        "range-colors", S2D_ITEM(RECORD, colored_range, .name = "range", S2D_MEMBERS(range_members)), \
        .should_save = has_colored_ranges) \
    ROW(outline_width, FLOAT, s2d_label_get_outline_width(node), \
        s2d_label_set_outline(node, value, LABEL->outline_color), "outline-width", .max = 1e6) \
    ROW(outline_color, COLOR, s2d_label_get_outline_color(node), \
        s2d_label_set_outline(node, LABEL->outline_width, value), "outline-color") \
    ROW(shadow_offset, VEC2, s2d_label_get_shadow_offset(node), \
        s2d_label_set_shadow(node, value.x, value.y, LABEL->shadow_color), "shadow-offset") \
    ROW(shadow_color, COLOR, s2d_label_get_shadow_color(node), \
        s2d_label_set_shadow(node, LABEL->shadow_offset.x, LABEL->shadow_offset.y, value), "shadow-color") \
    ROW(revealed, INT, LABEL->revealed > INT32_MAX ? -1 : (int64_t)LABEL->revealed, \
        s2d_label_set_revealed(node, value < 0 ? S2D_REVEAL_ALL : (size_t)value), \
        "revealed", .min = -1, .max = INT32_MAX, .initial.integer = -1)
S2D_DEFINE_ROWS(s2d_label_rows, ROWS)

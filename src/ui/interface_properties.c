/* The properties that any node has for layout, themes, input and pins, and a label's style and colour. */
#include "scene/property_rows.h"
#include "ui/controls/control.h"
#include "ui/pins.h"

#include <string.h>

/* A size that the game has set since the last layout is about to take the place of the width or the height. */
static s2d_layout_desc layout_of(s2d_node node) {
    s2d_layout_desc desc = s2d_node_get_layout(node);
    const s2d_item *item = s2d_kind_entry_of(node)->fixed_size ? NULL : s2d_item_of(node.scene, node.index);
    desc.width = item && s2d_node_get_size(node).x != item->seen.size.x ? 0 : desc.width;
    desc.height = item && s2d_node_get_size(node).y != item->seen.size.y ? 0 : desc.height;
    return desc;
}

static bool differ(const s2d_layout_desc *a, const s2d_layout_desc *b) {
    return memcmp(a, b, sizeof *a) != 0; /* NOLINT(bugprone-suspicious-memory-comparison): it has no padding */
}

static bool saves_layout(s2d_node node, const void *data) {
    (void)data;
    const s2d_kind *kind = s2d_node_get_kind(node);
    const bool is_layout = kind->built_in && kind->name && strcmp(kind->name, "layout") == 0;
    const s2d_control_type *type = s2d_control_type_of(node);
    return differ(
        (s2d_layout_desc[]){layout_of(node)},
        &(s2d_layout_desc){.flow = is_layout ? S2D_FLOW_COLUMN : S2D_FLOW_NONE,
                           .mode = type && type->only_for_fingers ? S2D_LAYOUT_OVER_VIEW : S2D_LAYOUT_IN_FLOW});
}

static bool saves_focusable(s2d_node node, const void *data) {
    (void)data;
    const s2d_control_type *type = s2d_control_type_of(node);
    return s2d_node_get_focusable(node) != (type && type->focusable);
}

typedef struct pin_record {
    s2d_node to; /* null for the view */
    s2d_pin_desc desc;
} pin_record;

static const void *pin_of(s2d_node node) {
    if (!s2d_node_is_pinned(node)) {
        return NULL;
    }
    const s2d_pin *pin = &node.scene->cameras->pins->items[s2d_pin_of(node.scene, node.index) - 1];
    return s2d_lend_copy(node, &(pin_record){pin->other, pin->desc}, sizeof(pin_record));
}

static bool change_pin(s2d_node node, const pin_record *pin) {
    return !pin            ? s2d_node_unpin(node)
           : pin->to.scene ? s2d_node_pin_to_node(node, pin->to, &pin->desc)
                           : s2d_node_pin_to_view(node, &pin->desc);
}

static float font_size_of(s2d_node label) {
    const s2d_text_style style = s2d_label_get_style(label);
    return s2d_font_get_metrics(style.font ? style.font : s2d_font_get_builtin(label.scene->assets), style.size).size;
}

/* The control that it is the caption of, or NULL. */
static s2d_control *control_of(s2d_node label) {
    const s2d_node parent = s2d_node_get_parent(label);
    const s2d_control_type *type = s2d_control_type_of(parent);
    return type && type->restyle == s2d_restyle_caption && s2d_node_equal(s2d_caption_of(parent), label)
               ? s2d_control_data(parent)
               : NULL;
}

/* Those that a caption has from its theme, or is about to. */
static s2d_caption_parts themed_parts(s2d_node label, const s2d_control *control) {
    const s2d_theme theme = s2d_resolve_theme(s2d_node_get_parent(label));
    const s2d_caption_parts due = s2d_parts_to_restyle(control, label, &theme);
    const s2d_text_style style = s2d_label_get_style(label);
    const s2d_color color = s2d_label_get_text_color(label);
    return control->text_size == 0
               ? due
               : (s2d_caption_parts){due.font || style.font == theme.font, due.size || style.size == theme.text_size,
                                     due.color || memcmp(&color, &theme.text_color, sizeof color) == 0};
}

/* Without the width at which a layout wraps it. A caption's font and size are zero if, and only if, they are the
 * theme's. */
static s2d_text_style style_of(s2d_node label) {
    s2d_text_style style = s2d_label_get_style(label);
    const s2d_item *item = s2d_item_of(label.scene, label.index);
    const s2d_control *control = control_of(label);
    if (item && item->wrap > 0 && item->wrap == style.width) {
        style.width = 0;
        style.shrink_to_fit = false;
    }
    if (control) {
        const s2d_caption_parts themed = themed_parts(label, control);
        style.font = themed.font ? NULL : style.font ? style.font : s2d_font_get_builtin(label.scene->assets);
        style.size = themed.size ? 0 : font_size_of(label);
    }
    return style;
}

static bool change_style(s2d_node label, const s2d_text_style *given) {
    s2d_text_style style = given ? *given : (s2d_text_style){0};
    const s2d_control *control = control_of(label);
    if (control && control->text_size != 0) {
        const s2d_theme theme = s2d_resolve_theme(s2d_node_get_parent(label));
        style.font = style.font ? style.font : theme.font;
        style.size = style.size != 0 ? style.size : theme.text_size;
    }
    return s2d_label_set_style(label, &style);
}

static bool saves_text_color(s2d_node label, const void *data) {
    (void)data;
    const s2d_control *control = control_of(label);
    const s2d_color color = s2d_label_get_text_color(label);
    return control ? !themed_parts(label, control).color : (color.r & color.g & color.b & color.a) != UINT8_MAX;
}

static bool change_font_size(s2d_node label, float size) {
    s2d_text_style style = s2d_label_get_style(label);
    style.size = size;
    return s2d_label_set_style(label, &style);
}

/* clang-format off */
#define LENGTH .max = S2D_LONGEST
#define ALIGNS S2D_NAMES("auto", "start", "center", "end", "stretch")
#define DIRECTIONS S2D_NAMES("auto", "ltr", "rtl")

#define S2D_STRUCT s2d_layout_desc
static const s2d_property_desc layout_members[] = {
    S2D_MEMBER(flow, ENUM, "flow", S2D_NAMES("none", "column", "row", "grid", "stack")),
    S2D_MEMBER(gap, FLOAT, "gap", LENGTH),
    S2D_MEMBER(padding, RECORD, "padding", S2D_MEMBERS(s2d_borders_members)),
    S2D_MEMBER(align_x, ENUM, "align-x", ALIGNS),
    S2D_MEMBER(align_y, ENUM, "align-y", ALIGNS),
    S2D_MEMBER(columns, INT, "columns", .max = INT32_MAX),
    S2D_MEMBER(direction, ENUM, "direction", DIRECTIONS),
    S2D_MEMBER(mode, ENUM, "mode", S2D_NAMES("in-flow", "free", "over-parent", "over-view")),
    S2D_MEMBER(width, FLOAT, "width", LENGTH),
    S2D_MEMBER(height, FLOAT, "height", LENGTH),
    S2D_MEMBER(grow, FLOAT, "grow", LENGTH),
    S2D_MEMBER(self_x, ENUM, "self-x", ALIGNS),
    S2D_MEMBER(self_y, ENUM, "self-y", ALIGNS)};
#undef S2D_STRUCT

#define PART(name, part, TYPE, c_type) {name, S2D_VARIANT_##TYPE, .offset = (part) * sizeof(c_type), sizeof(c_type)}
#define PARTS(...) { \
    PART("panel", S2D_THEME_PANEL, __VA_ARGS__), PART("button", S2D_THEME_BUTTON, __VA_ARGS__), \
    PART("hovered", S2D_THEME_HOVERED, __VA_ARGS__), PART("pressed", S2D_THEME_PRESSED, __VA_ARGS__), \
    PART("field", S2D_THEME_FIELD, __VA_ARGS__), PART("track", S2D_THEME_TRACK, __VA_ARGS__), \
    PART("fill", S2D_THEME_FILL, __VA_ARGS__), PART("knob", S2D_THEME_KNOB, __VA_ARGS__), \
    PART("focus", S2D_THEME_FOCUS, __VA_ARGS__)}
static const s2d_property_desc part_colors[] = PARTS(COLOR, s2d_color), part_frames[] = PARTS(FRAME, s2d_frame *);

#define S2D_STRUCT s2d_theme
static const s2d_property_desc theme_members[] = {
    S2D_MEMBER(font, FONT, "font"),
    S2D_MEMBER(text_size, FLOAT, "text-size", .max = 1e6),
    S2D_MEMBER(text_color, COLOR, "text-color"),
    S2D_MEMBER(corner_radius, FLOAT, "corner-radius"),
    S2D_MEMBER(colors, RECORD, "colors", S2D_MEMBERS(part_colors)),
    S2D_MEMBER(frames, RECORD, "frames", S2D_MEMBERS(part_frames))};
#undef S2D_STRUCT

#define S2D_STRUCT pin_record
static const s2d_property_desc pin_members[] = {
    S2D_MEMBER(to, NODE, "to"),
    S2D_MEMBER(desc.point, VEC2, "point"),
    S2D_MEMBER(desc.offset, VEC2, "offset"),
    S2D_MEMBER(desc.camera, CAMERA, "camera"),
    S2D_MEMBER(desc.other_camera, CAMERA, "other-camera"),
    S2D_MEMBER(desc.destroy_with_other, BOOL, "destroy-with-other")};
#undef S2D_STRUCT

/* Setting what a node has already would make it one that listens or is laid out, which costs memory. */
#define ROWS(ROW) \
    ROW(layout, RECORD, S2D_LEND(s2d_layout_desc, layout_of(node)), \
        !(s2d_item_of(node.scene, node.index) || (value && differ(value, &(s2d_layout_desc){0}))) || \
            s2d_node_set_layout(node, value), \
        "layout", S2D_RECORD(s2d_layout_desc, layout_members), .should_save = saves_layout) \
    ROW(theme, RECORD, s2d_side_get(node.scene, S2D_SIDE_THEME, node.index), s2d_node_set_theme(node, value), \
        "theme", S2D_RECORD(s2d_theme, theme_members)) \
    ROW(enabled, BOOL, s2d_node_get_enabled(node), \
        value == s2d_node_get_enabled(node) || s2d_node_set_enabled(node, value), "enabled", .initial.boolean = true) \
    ROW(focusable, BOOL, s2d_node_get_focusable(node), \
        value == s2d_node_get_focusable(node) || s2d_node_set_focusable(node, value), \
        "focusable", .should_save = saves_focusable) \
    ROW(modal, BOOL, s2d_node_get_modal(node), \
        value == s2d_node_get_modal(node) || s2d_node_set_modal(node, value), "modal") \
    ROW(pin, RECORD, pin_of(node), change_pin(node, value), "pin", S2D_RECORD(pin_record, pin_members))
S2D_DEFINE_ROWS(s2d_ui_rows, ROWS)

#define S2D_STRUCT s2d_text_style
static const s2d_property_desc style_members[] = {
    S2D_MEMBER(font, FONT, "font"),
    S2D_MEMBER(size, FLOAT, "size", .max = 1e6),
    S2D_MEMBER(width, FLOAT, "width", S2D_NOT_NEGATIVE),
    S2D_MEMBER(align, ENUM, "align", S2D_NAMES("start", "center", "end", "left", "right", "justify")),
    S2D_MEMBER(direction, ENUM, "direction", DIRECTIONS),
    S2D_MEMBER(line_spacing, FLOAT, "line-spacing"),
    S2D_MEMBER(letter_spacing, FLOAT, "letter-spacing"),
    S2D_MEMBER(max_lines, INT, "max-lines", .max = INT32_MAX),
    S2D_MEMBER(ellipsis, BOOL, "ellipsis"),
    S2D_MEMBER(shrink_to_fit, BOOL, "shrink-to-fit"),
    S2D_MEMBER(language, TEXT, "language"),
    S2D_MEMBER(bold, BOOL, "bold"),
    S2D_MEMBER(italic, BOOL, "italic"),
    S2D_MEMBER(underline, BOOL, "underline"),
    S2D_MEMBER(strikeout, BOOL, "strikeout"),
    S2D_MEMBER(no_kerning, BOOL, "no-kerning"),
    S2D_MEMBER(weight, INT, "weight", .max = 1000)};

#define LABEL_ROWS(ROW) \
    ROW(style, RECORD, S2D_LEND(s2d_text_style, style_of(node)), change_style(node, value), \
        "style", S2D_RECORD(s2d_text_style, style_members), S2D_ZEROED) \
    ROW(font_size, FLOAT, font_size_of(node), change_font_size(node, value), \
        "font-size", .min = 1e-3, .max = 1e6, .initial.number = 24, .transient = true) \
    ROW(text_color, COLOR, s2d_label_get_text_color(node), s2d_label_set_text_color(node, value), \
        "text-color", S2D_WHITE, .should_save = saves_text_color)
S2D_DEFINE_ROWS(s2d_label_style_rows, LABEL_ROWS)

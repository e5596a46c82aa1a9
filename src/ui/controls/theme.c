#include "ui/controls/theme.h"

#include "assets/frame.h"
#include "batch/geometry.h"
#include "nodes/panels/panel.h"
#include "text/font.h"
#include "text/text_store.h"
#include "ui/input/events.h"

#include <scene2d/transform.h>

static void hold(const s2d_theme *theme) {
    if (theme->font) {
        s2d_font_hold(theme->font);
    }
    for (size_t i = 0; i < S2D_THEME_PART_COUNT; i++) {
        if (theme->frames[i]) {
            s2d_frame_hold(theme->frames[i]);
        }
    }
}

static void drop(s2d_scene *scene, uint32_t slot, void *value) {
    const s2d_theme *theme = value;
    (void)scene, (void)slot;
    if (theme->font) {
        s2d_font_drop(theme->font);
    }
    for (size_t i = 0; i < S2D_THEME_PART_COUNT; i++) {
        if (theme->frames[i]) {
            s2d_frame_drop(theme->frames[i]);
        }
    }
}

static bool store(s2d_node node, s2d_theme theme, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_THEME, sizeof(s2d_theme), drop};
    s2d_theme *own = s2d_ui_of(node.scene, call) ? s2d_side_edit(node.scene, &type, node.index, call) : NULL;
    if (own) {
        hold(&theme);
        drop(node.scene, node.index, own);
        *own = theme;
        s2d_restyle_subtree(node.scene, node.index);
    }
    return own != NULL;
}

bool s2d_clone_theme(s2d_node original, s2d_node copy, const char *call) {
    const s2d_theme *theme = s2d_side_get(original.scene, S2D_SIDE_THEME, original.index);
    return !theme || store(copy, *theme, call);
}

static bool check_theme(const s2d_assets *assets, const s2d_theme *theme, const char *call) {
    if (!isfinite(theme->corner_radius)) {
        return s2d_fail_not_finite(call);
    }
    bool valid = s2d_check_font_size(theme->text_size, call) &&
                 (!theme->font || s2d_check_store(theme->font->store->assets, assets, "font", call));
    for (size_t i = 0; i < S2D_THEME_PART_COUNT && valid; i++) {
        valid = !theme->frames[i] || s2d_check_store(theme->frames[i]->texture->assets, assets, "frame", call);
    }
    return valid;
}

bool s2d_node_set_theme(s2d_node node, const s2d_theme *theme) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (theme) {
        return check_theme(node.scene->assets, theme, __func__) && store(node, *theme, __func__);
    }
    s2d_theme *own = s2d_side_get(node.scene, S2D_SIDE_THEME, node.index);
    if (own) {
        drop(node.scene, node.index, own);
        s2d_table_remove(node.scene->allocator, &node.scene->side_tables[S2D_SIDE_THEME], node.index);
        s2d_restyle_subtree(node.scene, node.index);
    }
    return true;
}

const s2d_theme *s2d_theme_over(const s2d_scene *scene, uint32_t slot) {
    const s2d_theme *theme = NULL;
    for (; slot && !theme; slot = scene->nodes.parents[slot]) {
        theme = s2d_side_get(scene, S2D_SIDE_THEME, slot);
    }
    return theme;
}

s2d_theme s2d_node_get_theme(s2d_node node) {
    const s2d_theme *theme = S2D_ALIVE(node) ? s2d_theme_over(node.scene, node.index) : NULL;
    return theme ? *theme : (s2d_theme){0};
}

static bool is_given(s2d_color color) {
    return color.r || color.g || color.b || color.a;
}

/* Moves a colour so many 256ths of the way to another. */
static s2d_color mix(s2d_color from, s2d_color to, int amount) {
    return (s2d_color){(uint8_t)(from.r + (to.r - from.r) * amount / 256),
                       (uint8_t)(from.g + (to.g - from.g) * amount / 256),
                       (uint8_t)(from.b + (to.b - from.b) * amount / 256), from.a};
}

static s2d_color shade(s2d_color color, uint8_t grey, int amount) {
    return mix(color, (s2d_color){grey, grey, grey, 255}, amount);
}

static void resolve_part(s2d_theme *theme, s2d_theme_part part) {
    static const s2d_color defaults[] = {
        [S2D_THEME_PANEL] = {29, 33, 48, 255},   [S2D_THEME_BUTTON] = {55, 62, 88, 255},
        [S2D_THEME_FIELD] = {17, 19, 30, 255},   [S2D_THEME_TRACK] = {17, 19, 30, 255},
        [S2D_THEME_FILL] = {74, 144, 245, 255},  [S2D_THEME_KNOB] = {236, 240, 250, 255},
        [S2D_THEME_FOCUS] = {140, 190, 255, 255}};
    s2d_color color = theme->frames[part] ? (s2d_color){255, 255, 255, 255} : defaults[part];
    if (!theme->frames[part] && (part == S2D_THEME_HOVERED || part == S2D_THEME_PRESSED)) {
        const s2d_color button = theme->colors[S2D_THEME_BUTTON];
        const bool is_light = button.r + button.g + button.b > 600; /* as a frame's tint is, which cannot lighten it */
        theme->frames[part] = theme->frames[S2D_THEME_BUTTON];
        color = part == S2D_THEME_PRESSED ? shade(button, 0, 64) : shade(button, is_light ? 0 : 255, 26);
    }
    theme->colors[part] = is_given(theme->colors[part]) ? theme->colors[part] : color;
}

s2d_theme s2d_resolve_theme(s2d_node node) {
    s2d_theme theme = s2d_node_get_theme(node);
    if (theme.text_size == 0) {
        theme.text_size = theme.font ? s2d_font_get_metrics(theme.font, 0).size : 20;
    }
    theme.corner_radius = theme.corner_radius == 0 ? theme.text_size / 3 : s2d_max(theme.corner_radius, 0);
    theme.text_color = is_given(theme.text_color) ? theme.text_color : (s2d_color){236, 240, 250, 255};
    for (s2d_theme_part part = 0; part <= S2D_THEME_FOCUS; part++) {
        resolve_part(&theme, part);
    }
    if (!s2d_is_enabled(node.scene, node.index)) {
        theme.text_color.a = (uint8_t)(theme.text_color.a * 2 / 5);
        for (s2d_theme_part part = S2D_THEME_BUTTON; part <= S2D_THEME_KNOB; part++) {
            theme.colors[part] = theme.frames[part] ? shade(theme.colors[part], 64, 110)
                                                    : mix(theme.colors[part], theme.colors[S2D_THEME_PANEL], 140);
        }
    }
    return theme;
}

float s2d_ems(const s2d_theme *theme, float count) {
    const float length = theme->text_size * count;
    return theme->text_size >= 4 ? s2d_max(roundf(length), 1) : length;
}

bool s2d_start_painting(s2d_painter *painter, s2d_node node, s2d_geometry *geometry, bool mirrored) {
    *painter = (s2d_painter){.theme = s2d_resolve_theme(node), .size = s2d_node_get_size(node), .mirrored = mirrored};
    return s2d_pen_start(&painter->pen, geometry);
}

/* Shapes and nine-slices are drawn from the origin, so that is moved to the box for as long. */
static void paint(s2d_painter *painter, s2d_rect box, s2d_frame *frame, float radius, float stroke, s2d_color color) {
    s2d_geometry *geometry = painter->pen.geometry;
    if (!(box.w > 0 && box.h > 0) || color.a == 0) {
        return;
    }
    const s2d_affine transform = geometry->transform;
    const float x = painter->mirrored ? painter->size.x - box.x - box.w : box.x;
    geometry->transform = s2d_affine_multiply(transform, (s2d_affine){1, 0, 0, 1, x, box.y});
    radius = s2d_min(radius, s2d_min(box.w, box.h) / 2);
    const s2d_rounded rounded = {{box.w, box.h}, {radius, radius}};
    painter->pen.color = color;
    s2d_pen_set_strength(&painter->pen, 1);
    if (frame) {
        s2d_emit_nine_slice(geometry, frame, rounded.size, color);
    } else if (stroke > 0) {
        s2d_stroke_rounded(&painter->pen, rounded, stroke, &(s2d_stroke_style){.miter_limit = 4});
    } else {
        s2d_fill_rounded(&painter->pen, rounded);
    }
    geometry->transform = transform;
    /* Parts lie over each other, but making one picture of each would cost a fading menu a pass for every control. */
    geometry->composited = true;
}

void s2d_paint_box(s2d_painter *painter, s2d_rect box, float radius, s2d_color color) {
    paint(painter, box, NULL, radius, 0, color);
}

void s2d_paint_part(s2d_painter *painter, s2d_theme_part part, s2d_rect box) {
    paint(painter, box, painter->theme.frames[part], painter->theme.corner_radius, 0, painter->theme.colors[part]);
}

void s2d_paint_round_part(s2d_painter *painter, s2d_theme_part part, s2d_rect box) {
    const s2d_theme *theme = &painter->theme;
    paint(painter, box, theme->frames[part], theme->corner_radius > 0 ? INFINITY : 0, 0, theme->colors[part]);
}

void s2d_paint_edge(s2d_painter *painter, s2d_theme_part part) {
    const s2d_theme *theme = &painter->theme;
    const bool is_focus = part == S2D_THEME_FOCUS;
    const s2d_vec2 size = painter->size;
    if (theme->frames[part]) {
        if (is_focus) {
            s2d_paint_part(painter, part, (s2d_rect){0, 0, size.x, size.y});
        }
        return;
    }
    const float width = s2d_ems(theme, is_focus ? 0.1F : 0.05F);
    paint(painter, (s2d_rect){width / 2, width / 2, size.x - width, size.y - width}, NULL,
          s2d_max(theme->corner_radius - width / 2, 0), width,
          is_focus ? theme->colors[part] : shade(theme->colors[part], 160, 56));
}

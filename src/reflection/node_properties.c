/* The properties that all nodes have. They are here since kinds and layouts decide which of them need saving. */
#include "assets/frame.h"
#include "nodes/tiles/layer.h"
#include "reflection/kinds.h"
#include "scene/effects.h"
#include "scene/filters.h"
#include "ui/layout/items.h"

static bool differ(s2d_vec2 a, s2d_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

/* Unless a pin or a layout places it. */
static bool saves_position(s2d_node node, const void *data) {
    (void)data;
    const s2d_node parent = s2d_node_get_parent(node);
    const s2d_layout_mode mode = s2d_node_get_layout(node).mode;
    const bool in_flow = mode == S2D_LAYOUT_IN_FLOW && parent.scene && !s2d_is_hidden(&node.scene->nodes, node.index) &&
                         !s2d_kind_entry_of(node)->takes_no_room && s2d_rules_of(parent).desc.flow != S2D_FLOW_NONE;
    return !in_flow && mode <= S2D_LAYOUT_FREE && !s2d_node_is_pinned(node) &&
           differ(s2d_node_get_position(node), (s2d_vec2){0, 0});
}

/* What the game gave it, and not what a layout has made of that. */
static s2d_vec2 own_size(s2d_node node) {
    const s2d_vec2 size = s2d_node_get_size(node);
    const s2d_item *item = s2d_kind_entry_of(node)->fixed_size ? NULL : s2d_item_of(node.scene, node.index);
    return item ? (s2d_vec2){size.x != item->seen.size.x ? size.x : item->own[S2D_AXIS_X],
                             size.y != item->seen.size.y ? size.y : item->own[S2D_AXIS_Y]}
                : size;
}

static s2d_vec2 size_of(s2d_node node) {
    return differ(own_size(node), (s2d_vec2){0, 0}) ? own_size(node) : s2d_node_get_size(node);
}

static bool resize(s2d_node node, s2d_vec2 size) {
    return (s2d_kind_entry_of(node)->fixed_size && !differ(size, s2d_node_get_size(node))) ||
           s2d_node_set_size(node, size.x, size.y);
}

static bool saves_size(s2d_node node, const void *data) {
    const s2d_vec2 own = own_size(node);
    if (S2D_IS(&node.scene->nodes, sprites, node.index)) {
        const bool only_stretched =
            differ(own, s2d_node_get_size(node)) && !differ(own, s2d_frame_world_size(s2d_sprite_get_frame(node)));
        return s2d_has_flag(&node.scene->nodes, node.index, S2D_SIZE_SET) && !only_stretched &&
               !S2D_IS(&node.scene->nodes, size_borrowed, node.index);
    }
    const bool has_tiles = s2d_node_get_kind(node) == &s2d_tile_layer_kind;
    return !s2d_kind_entry_of(node)->fixed_size &&
           differ(own, has_tiles ? ((const s2d_tile_layer *)data)->layout.size : (s2d_vec2){0, 0});
}

static bool saves_anchor(s2d_node node, const void *data) {
    (void)data;
    const float initial = s2d_starts_centered(s2d_node_get_kind(node)) ? 0.5F : 0;
    return S2D_IS(&node.scene->nodes, sprites, node.index)
               ? s2d_has_flag(&node.scene->nodes, node.index, S2D_ANCHOR_SET)
               : differ(s2d_node_get_anchor(node), (s2d_vec2){initial, initial});
}

static bool saves_both_rotations(s2d_node node, const void *data) {
    (void)data;
    return s2d_node_get_rotation_xy(node).x != s2d_node_get_rotation_xy(node).y;
}

static bool saves_y_sort(s2d_node node, const void *data) {
    return s2d_node_get_y_sort(node) !=
           (s2d_node_get_kind(node) == &s2d_tile_layer_kind && ((const s2d_tile_layer *)data)->sorted);
}

static bool saves_camera_mask(s2d_node node, const void *data) {
    (void)data;
    return s2d_node_get_camera_mask(node) != (node.index == S2D_ROOT_SLOT);
}

/* The controls that take the focus have captions. */
static bool saves_pick_mode(s2d_node node, const void *data) {
    (void)data;
    const s2d_control_type *type = s2d_control_type_of(node);
    return s2d_node_get_pick_mode(node) != (type && type->focusable ? S2D_PICK_AS_ONE : S2D_PICK_EACH);
}

static s2d_rect material_values(s2d_node node) {
    const s2d_value values = s2d_get_property(node.scene, node.index, S2D_PROP_MATERIAL_VALUES);
    return (s2d_rect){values.floats[0], values.floats[1], values.floats[2], values.floats[3]};
}

/* Only the first can fail. */
static bool change_material_values(s2d_node node, s2d_rect values) {
    return s2d_reserve_property(node.scene, node.index, S2D_PROP_MATERIAL_VALUES, "material-values") &&
           s2d_node_set_material_value(node, 0, values.x) && s2d_node_set_material_value(node, 1, values.y) &&
           s2d_node_set_material_value(node, 2, values.w) && s2d_node_set_material_value(node, 3, values.h);
}

static const s2d_clip *clip_of(s2d_node node) {
    return s2d_clip_of(node.scene, node.index);
}

/* Scroll views and text fields clip themselves. */
static bool saves_clip_rect(s2d_node node, const void *data) {
    (void)data;
    const s2d_control_type *type = s2d_control_type_of(node);
    return clip_of(node)->has_rect && !(type && (type->reveal || type->type));
}

static bool mask_by(s2d_node node, s2d_node mask, bool inverted) {
    if (!mask.scene && !s2d_is_alive(clip_of(node)->mask)) {
        return !inverted || s2d_fail("clip-inverted", "%s has no mask to invert", s2d_words_for_node(node).text);
    }
    return s2d_node_set_clip_mask(node, mask, inverted);
}

static s2d_variant_list filters_of(s2d_node node) {
    const s2d_filter_chain *chain = s2d_filters_of(node.scene, node.index);
    return (s2d_variant_list){chain->filters.items, chain->filters.count};
}

/* clang-format off */
#define ROWS(ROW) \
    ROW(name, TEXT, s2d_node_get_name(node), s2d_node_set_name(node, value), "name") \
    ROW(position, VEC2, s2d_node_get_position(node), s2d_node_set_position(node, value.x, value.y), \
        "position", .should_save = saves_position) \
    ROW(size, VEC2, size_of(node), resize(node, value), "size", S2D_NOT_NEGATIVE, .should_save = saves_size) \
    ROW(anchor, VEC2, s2d_node_get_anchor(node), s2d_node_set_anchor(node, value.x, value.y), \
        "anchor", .should_save = saves_anchor) \
    ROW(ignore_anchor, BOOL, s2d_node_get_ignore_anchor(node), s2d_node_set_ignore_anchor(node, value), \
        "ignore-anchor") \
    ROW(rotation, FLOAT, s2d_node_get_rotation(node), s2d_node_set_rotation(node, value), "rotation") \
    ROW(rotation_xy, VEC2, s2d_node_get_rotation_xy(node), s2d_node_set_rotation_xy(node, value.x, value.y), \
        "rotation-xy", .should_save = saves_both_rotations) \
    ROW(scale, VEC2, s2d_node_get_scale(node), s2d_node_set_scale(node, value.x, value.y), \
        "scale", .initial.vec2 = {1, 1}) \
    ROW(skew, VEC2, s2d_node_get_skew(node), s2d_node_set_skew(node, value.x, value.y), "skew") \
    ROW(additional, AFFINE, s2d_node_get_additional_transform(node), s2d_node_set_additional_transform(node, &value), \
        "additional-transform", .initial.affine = {1, 0, 0, 1, 0, 0}) \
    ROW(parallax, VEC2, s2d_node_get_parallax(node), s2d_node_set_parallax(node, value.x, value.y), \
        "parallax", .initial.vec2 = {1, 1}) \
    ROW(parallax_origin, VEC2, s2d_node_get_parallax_origin(node), \
        s2d_node_set_parallax_origin(node, value.x, value.y), "parallax-origin") \
    ROW(parallax_view_point, VEC2, s2d_node_get_parallax_view_point(node), \
        s2d_node_set_parallax_view_point(node, value.x, value.y), "parallax-view-point") \
    ROW(repeat, VEC2, s2d_node_get_repeat(node), s2d_node_set_repeat(node, value.x, value.y), \
        "repeat", S2D_NOT_NEGATIVE) \
    ROW(z, INT, s2d_node_get_z(node), s2d_node_set_z(node, (int)value), "z") \
    ROW(y_sort, BOOL, s2d_node_get_y_sort(node), s2d_node_set_y_sort(node, value), \
        "y-sort", .should_save = saves_y_sort) \
    ROW(y_sort_offset, FLOAT, s2d_node_get_y_sort_offset(node), s2d_node_set_y_sort_offset(node, value), \
        "y-sort-offset") \
    ROW(draw_layer, INT, s2d_node_get_draw_layer(node), s2d_node_set_draw_layer(node, (int)value), "draw-layer") \
    ROW(visible, BOOL, !s2d_is_hidden(&node.scene->nodes, node.index), s2d_node_set_visible(node, value), \
        "visible", .initial.boolean = true) \
    ROW(color, COLOR, s2d_node_get_color(node), s2d_node_set_color(node, value), "color", S2D_WHITE) \
    ROW(opacity, FLOAT, s2d_node_get_opacity(node), s2d_node_set_opacity(node, value), \
        "opacity", S2D_FRACTION, .initial.number = 1) \
    ROW(flash, FLOAT, s2d_node_get_flash(node), s2d_node_set_flash(node, value), "flash", S2D_FRACTION) \
    ROW(flash_color, COLOR, s2d_node_get_flash_color(node), s2d_node_set_flash_color(node, value), \
        "flash-color", S2D_WHITE) \
    ROW(blend, ENUM, s2d_node_get_blend(node), s2d_node_set_blend(node, (s2d_blend)value), \
        "blend", .names = s2d_blend_names) \
    ROW(camera_mask, BITS, s2d_node_get_camera_mask(node), s2d_node_set_camera_mask(node, (uint32_t)value), \
        "camera-mask", .should_save = saves_camera_mask) \
    ROW(material, MATERIAL, s2d_node_get_material(node), s2d_node_set_material(node, value), "material") \
    ROW(material_values, VEC4, material_values(node), change_material_values(node, value), "material-values") \
    ROW(grouped, BOOL, s2d_node_get_grouped(node), s2d_node_set_grouped(node, value), "grouped") \
    ROW(filters, LIST, filters_of(node), s2d_node_set_filters(node, value.items, value.count), \
        "filters", .item = &s2d_filter_item) \
    ROW(clip_rect, RECORD, clip_of(node)->has_rect ? S2D_LEND(s2d_rect, clip_of(node)->rect) : NULL, \
        !(value || clip_of(node)->has_rect) || s2d_node_set_clip_rect(node, value), \
        "clip-rect", S2D_RECORD(s2d_rect, s2d_rect_members), .should_save = saves_clip_rect) \
    ROW(clip_mask, NODE, s2d_node_get_clip_mask(node), mask_by(node, value, s2d_node_get_clip_inverted(node)), \
        "clip-mask") \
    ROW(clip_inverted, BOOL, s2d_node_get_clip_inverted(node), mask_by(node, s2d_node_get_clip_mask(node), value), \
        "clip-inverted") \
    ROW(unlit, BOOL, s2d_node_get_unlit(node), s2d_node_set_unlit(node, value), "unlit") \
    ROW(glow, FLOAT, s2d_node_get_glow(node), s2d_node_set_glow(node, value), "glow", S2D_FRACTION) \
    ROW(occluder, BOOL, s2d_node_get_occluder(node), \
        value == s2d_node_get_occluder(node) || s2d_node_set_occluder(node, value), "occluder") \
    ROW(interpolated, BOOL, s2d_node_get_interpolated(node), s2d_node_set_interpolated(node, value), "interpolated") \
    ROW(paused, BOOL, s2d_node_get_paused(node), s2d_node_set_paused(node, value), "paused") \
    ROW(time_scale, FLOAT, s2d_node_get_time_scale(node), s2d_node_set_time_scale(node, value), \
        "time-scale", .max = S2D_MAX_TIME_SCALE, .initial.number = 1) \
    ROW(ignore_parent_time, BOOL, s2d_node_get_ignore_parent_time(node), \
        s2d_node_set_ignore_parent_time(node, value), "ignore-parent-time") \
    ROW(pick_mode, ENUM, s2d_node_get_pick_mode(node), s2d_node_set_pick_mode(node, (s2d_pick_mode)value), \
        "pick-mode", S2D_NAMES("each", "as-one", "never"), .should_save = saves_pick_mode)
S2D_DEFINE_ROWS(s2d_node_rows, ROWS)

/* For a game's kind that has an `update`. */
#define UPDATING_ROWS(ROW) \
    ROW(updating, BOOL, s2d_node_get_updating(node), s2d_node_set_updating(node, value), \
        "updating", .initial.boolean = true)
S2D_DEFINE_ROWS(s2d_updating_rows, UPDATING_ROWS)

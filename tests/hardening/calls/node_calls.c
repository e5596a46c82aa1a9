/* What all nodes have. */
#include "hardening/calls/callbacks.h"
#include "hardening/calls/turn.h"

void change_tree(turn *t) {
    CALL(keep_node(s2d_node_clone(node(), parent())));
    CALL(keep_node(s2d_node_clone(node(), s2d_scene_root(world.scenes[below(SCENES)]))));
    DO(s2d_node_destroy(node()));
    DO(s2d_node_destroy(s2d_node_get_parent(node())));
    DO(s2d_node_destroy_children(node()));
    CALL(s2d_node_set_parent(node(), parent()));
    CALL(s2d_node_set_parent_in_place(node(), parent()));
    CALL(s2d_node_set_name(node(), name()));
    CALL(attach_token(node()));
    CALL(attach_token(parent()));
    CALL(s2d_node_set_z(node(), whole(-2, 2)));
    CALL(flag() ? s2d_node_raise(node()) : s2d_node_lower(node()));
    CALL(s2d_node_set_y_sort(parent(), flag()));
}

static s2d_pin_desc pin_desc(void) {
    return (s2d_pin_desc){.point = {real(0, 1), real(0, 1)},
                          .offset = {optional(-9, 9), optional(-9, 9)},
                          .camera = flag() ? camera() : NULL,
                          .other_camera = flag() ? camera() : NULL,
                          .destroy_with_other = flag()};
}

void place_nodes(turn *t) {
    CALL(s2d_node_pin_to_view(node(), MAYBE(s2d_pin_desc, pin_desc())));
    CALL(s2d_node_pin_to_node(node(), node(), MAYBE(s2d_pin_desc, pin_desc())));
    CALL(s2d_node_unpin(node()));
    CALL(s2d_node_translate(node(), real(-9, 9), real(-9, 9)));
    CALL(s2d_node_set_position(node(), place(), place()));
    CALL(s2d_node_teleport(node(), place(), place()));
    CALL(s2d_node_set_size(node(), length(), length()));
    CALL(s2d_node_set_anchor(node(), real(0, 1), real(0, 1)));
    CALL(s2d_node_set_ignore_anchor(node(), flag()));
    CALL(s2d_node_set_rotation(node(), angle()));
    CALL(s2d_node_set_rotation_xy(node(), real(-30, 30), real(-30, 30)));
    CALL(s2d_node_set_scale(node(), real(0.6F, 2), real(0.6F, 2)));
    CALL(s2d_node_set_skew(node(), real(-30, 30), real(-30, 30)));
    CALL(s2d_node_set_additional_transform(node(), MAYBE(s2d_affine, transform())));
    CALL(s2d_node_set_positions((s2d_node[]){node(), node(), node()}, ITEMS(points()), 3));
    CALL(s2d_node_set_rotations((s2d_node[]){node(), node(), node()}, ITEMS(numbers()), 3));
    CALL(s2d_node_set_sibling_positions(node(), ITEMS(points()), 1 + below(MOST_ITEMS)));
    CALL(s2d_node_set_sibling_rotations(node(), ITEMS(numbers()), 1 + below(MOST_ITEMS)));
    CALL(s2d_node_set_interpolated(node(), flag()));
}

void style_nodes(turn *t) {
    CALL(s2d_node_set_visible(node(), !one_in(3)));
    CALL(s2d_node_set_color(node(), color()));
    CALL(s2d_node_set_opacity(node(), real(0.3F, 1.2F)));
    CALL(s2d_node_set_flash(node(), optional(0, 1)));
    CALL(s2d_node_set_blend(node(), choice(flag() ? 4 : 13)));
    CALL(s2d_node_set_camera_mask(node(), (uint32_t)whole(0, 3)));
    CALL(s2d_node_set_parallax(node(), real(0, 2), real(0, 2)));
    CALL(flag() ? s2d_node_set_parallax_origin(node(), place(), place())
                : s2d_node_set_parallax_view_point(node(), real(0, 1), real(0, 1)));
    CALL(s2d_node_set_repeat(node(), optional(30, 90), optional(30, 90)));
    CALL(s2d_node_set_clip_rect(node(), MAYBE(s2d_rect, rect())));
    CALL(s2d_node_set_clip_mask(node(), one_in(4) ? (s2d_node){0} : node(), flag()));
    CALL(s2d_node_set_grouped(node(), flag()));
    CALL(s2d_node_set_material(node(), material()));
    CALL(s2d_node_set_pick_mode(node(), choice(3)));
    CALL(s2d_node_invalidate(node()));
    CALL(s2d_node_set_updating(node(), flag()));
}

static void describe(void) {
    char words[200];
    const size_t capacity = below(sizeof words);
    char *room = slips() ? NULL : words + sizeof words - capacity;
    if (flag())
        s2d_node_dump(parent(), room, capacity);
    else
        s2d_node_explain_visibility(node(), flag() ? camera() : NULL, room, capacity);
}

void ask_nodes(turn *t) {
    ASK(keep_node(flag() ? s2d_node_get_first_child(parent()) : s2d_node_get_last_child(parent())));
    ASK(keep_node(flag() ? s2d_node_get_next_sibling(node()) : s2d_node_get_previous_sibling(node())));
    CALL(keep_node(s2d_node_find(parent(), flag() ? name() : "..")));
    ASK((s2d_node_is_valid(node()), s2d_node_equal(node(), node()), s2d_node_count_children(node())));
    ASK((s2d_node_get_name(node()), s2d_node_get_user_data(node()), s2d_node_get_z(node()),
         s2d_node_get_y_sort(node())));
    ASK((s2d_node_get_visible(node()), s2d_node_get_color(node()), s2d_node_get_opacity(node())));
    ASK((s2d_node_get_flash(node()), s2d_node_get_blend(node()), s2d_node_get_camera_mask(node())));
    ASK((s2d_node_get_position(node()), s2d_node_get_size(node()), s2d_node_get_anchor(node())));
    ASK((s2d_node_get_ignore_anchor(node()), s2d_node_get_rotation(node()), s2d_node_get_rotation_xy(node())));
    ASK((s2d_node_get_scale(node()), s2d_node_get_skew(node()), s2d_node_get_additional_transform(node())));
    ASK((s2d_node_get_local_transform(node()), s2d_node_get_world_transform(node())));
    ASK((flag() ? s2d_node_to_world : s2d_node_to_drawn_world)(node(), place(), place()));
    ASK(s2d_node_get_drawn_transform(node()));
    CALL(s2d_node_from_world(node(), place(), place(), OUT(s2d_vec2)));
    ASK(s2d_node_get_local_bounds(node()));
    ASK(s2d_node_get_world_bounds(node()));
    ASK(s2d_node_get_subtree_bounds(parent()));
    ASK((s2d_node_get_parallax(node()), s2d_node_get_parallax_origin(node()),
         s2d_node_get_parallax_view_point(node())));
    ASK((s2d_node_get_repeat(node()), s2d_node_get_clip_rect(node(), OUT(s2d_rect)), s2d_node_get_clip_mask(node())));
    ASK((s2d_node_get_clip_inverted(node()), s2d_node_get_grouped(node()), s2d_node_get_material(node())));
    ASK((s2d_node_get_kind(node()), s2d_node_get_updating(node()), s2d_node_get_interpolated(node())));
    ASK(s2d_node_get_kind_data(node_of("meddler"), slips() ? NULL : &meddler_kind));
    ASK((s2d_node_is_within(node(), parent()), s2d_node_get_pick_mode(node()), s2d_node_is_pinned(node())));
    ASK(describe());
    ASK(describe());
}

void ask_values(turn *t) {
    ASK((s2d_version(), s2d_has_component(choice(2)), s2d_draw_reason_describe(choice(11))));
    ASK((s2d_affine_multiply(transform(), s2d_affine_identity()), s2d_affine_apply(transform(), place(), place())));
    CALL(s2d_affine_invert(transform(), OUT(s2d_affine)));
    ASK((s2d_rect_contains(rect(), place(), place()),
         s2d_rect_overlaps(rect(), s2d_rect_from_corners(point(), point()))));
    ASK(s2d_affine_apply_rect(transform(), rect()));
    ASK((s2d_ease_apply(choice(34), real(-1, 2)), s2d_ease_apply_with(choice(34), real(0, 3), real(-1, 2))));
}

/* Properties by name. */
#include "hardening/calls/turn.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ROWS = 96 };

typedef struct path_text {
    char text[128];
} path_text;

/* Listing and counting may fail, which is not what the line is about. */
static s2d_binding any_of(s2d_node owner, s2d_camera *own_camera, path_text *found) {
    const size_t fail_at = world.heap.fail_at;
    s2d_binding rows[MOST_ROWS] = {0};
    world.heap.fail_at = 0;
    const size_t count = own_camera ? s2d_camera_list_properties(own_camera, rows, MOST_ROWS)
                                    : s2d_node_list_properties(owner, rows, MOST_ROWS);
    /* A kind's own come first. */
    s2d_binding binding = rows[count == 0 ? 0 : below(flag() ? 8 : count)];
    size_t length = (size_t)snprintf(found->text, sizeof found->text, "%s", count ? binding.desc->name : name());
    for (size_t members = 0; count && !one_in(6) && (members = s2d_binding_count_members(binding)) > 0;) {
        const size_t index = below(members);
        const bool is_list = binding.desc->type == S2D_VARIANT_LIST;
        binding = s2d_binding_get_member(binding, index);
        length += (size_t)(is_list ? snprintf(found->text + length, 20, ".%zu", index)
                                   : snprintf(found->text + length, 30, ".%s", binding.desc->name));
    }
    world.heap.fail_at = fail_at;
    s2d_clear_error();
    return binding;
}

static s2d_binding binding(void) {
    path_text unused;
    return one_in(5) ? any_of((s2d_node){0}, camera(), &unused) : any_of(node(), NULL, &unused);
}

static s2d_variant value_for(s2d_binding target) {
    const s2d_variant_type type =
        !target.desc || slips() ? (s2d_variant_type)below(S2D_VARIANT_RECORD) : target.desc->type;
    s2d_variant value = {.type = type};
    switch (type) {
    case S2D_VARIANT_BOOL:
    case S2D_VARIANT_INT:
    case S2D_VARIANT_BITS:
    case S2D_VARIANT_ENUM:
        return s2d_variant_from_number(whole(0, 3));
    case S2D_VARIANT_FLOAT:
        return s2d_variant_from_number(flag() ? real(0, 1) : real(1, 9));
    case S2D_VARIANT_VEC2:
        return s2d_variant_from_vec2(real(8, 30), real(8, 30));
    case S2D_VARIANT_COLOR:
        return s2d_variant_from_color(color());
    case S2D_VARIANT_TEXT:
        return s2d_variant_from_text(text());
    case S2D_VARIANT_AFFINE:
        value.affine = transform();
        return value;
    case S2D_VARIANT_NODE:
        value.node = node();
        world.got_stale_node = false; /* a pin's is checked only by its setter */
        return value;
    default:
        value.asset = type == S2D_VARIANT_FRAME       ? (void *)frame()
                      : type == S2D_VARIANT_TEXTURE   ? (void *)texture()
                      : type == S2D_VARIANT_ANIMATION ? (void *)animation()
                      : type == S2D_VARIANT_FONT      ? (void *)font()
                      : type == S2D_VARIANT_MATERIAL  ? (void *)material()
                      : type == S2D_VARIANT_TILESET   ? (void *)tileset()
                                                      : NULL;
        return value;
    }
}

static bool set_bound(s2d_binding target) {
    return s2d_binding_set(target, value_for(target));
}

/* What a getter lends may be handed straight back, or to another node of the kind. */
static bool copy_bound(s2d_binding from) {
    s2d_binding to = from;
    to.node = from.top && !from.camera && flag() ? node_of(from.kind->name) : from.node;
    world.got_stale_node &= !s2d_node_is_valid(to.node);
    const s2d_variant value = s2d_binding_get(from);
    return value.type && s2d_binding_set(to, value);
}

static bool use_path(s2d_node owner, s2d_camera *own_camera, bool tweens) {
    path_text found;
    const s2d_variant value = value_for(any_of(owner, own_camera, &found));
    const char *at = slips() ? name() : found.text;
    if (tweens) {
        const s2d_action tween = own_camera
                                     ? s2d_tween_camera_property(own_camera, at, value, seconds(), S2D_EASE_BACK_OUT)
                                     : s2d_tween_property(at, value, seconds(), S2D_EASE_BACK_OUT);
        return keep_action(s2d_action_run(owner, one_in(3) ? s2d_back_and_forth(tween) : tween));
    }
    return own_camera ? s2d_camera_set_property(own_camera, at, value) : s2d_node_set_property(owner, at, value);
}

static void use_value(s2d_binding target) {
    const s2d_variant value = s2d_binding_get(target), other = value_for(target);
    char written[64];
    s2d_variant_format(target.desc, s2d_variant_mix(target.desc, value, other, real(-1, 2)), written, sizeof written);
    s2d_variant_equal(target.desc, value, other);
    s2d_variant_is_zero(target.desc, value);
    if (value.type == S2D_VARIANT_RECORD) {
        max_align_t record[64];
        const s2d_property_desc *member = &target.desc->members[below(target.desc->member_count)];
        s2d_variant_write(member, slips() ? NULL : record, s2d_variant_read(member, value.record));
    }
}

static const char *kind_name(void) {
    const char *names[64];
    const size_t count = s2d_list_kinds(names, 64);
    return slips() ? name() : names[below(count)];
}

static void leave_empty(void *user, s2d_node row, size_t index) {
    (void)user, (void)row, (void)index;
}

void use_properties(turn *t) {
    CALL(keep_node(s2d_node_create_by_name(parent(), kind_name())));
    CALL(set_bound(binding()));
    CALL(set_bound(binding()));
    CALL(copy_bound(binding()));
    CALL(use_path(node(), NULL, false));
    CALL(use_path(s2d_scene_root(world.scenes[0]), camera(), false));
    CALL(use_path(node(), one_in(4) ? camera() : NULL, true));
    CALL(s2d_list_view_set_fill_row(node_of("list view"), slips() ? NULL : leave_empty, NULL));
    ASK(use_value(binding()));
    ASK((s2d_binding_should_save(binding()), s2d_node_is_generated(node())));
    ASK((s2d_node_bind(node(), slips() ? name() : "filters.2.color"), s2d_camera_bind(camera(), "zoom")));
    ASK((s2d_node_get_property(node(), "layout"), s2d_camera_get_property(camera(), "filters")));
    ASK(s2d_sprite_get_animation_time(node_of("sprite")));
}

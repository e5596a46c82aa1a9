/* Cameras and picking. */
#include "hardening/calls/callbacks.h"
#include "hardening/calls/turn.h"

static s2d_rect viewport(void) {
    return (s2d_rect){optional(-0.1F, 0.4F), optional(-0.1F, 0.4F), real(0.4F, 1.1F), real(0.4F, 1.1F)};
}

static s2d_camera_desc camera_desc(void) {
    return (s2d_camera_desc){.width = optional(60, 150),
                             .height = optional(60, 150),
                             .viewport = viewport(),
                             .mask = (uint32_t)whole(0, 3),
                             .fit = choice(S2D_FIT_EXPAND + 1),
                             .order = whole(-1, 1),
                             .background = one_in(4) ? color() : (s2d_color){0}};
}

static void create_or_destroy_camera(void) {
    s2d_camera **held = &world.cameras[world.focus][below(CAMERAS)];
    if (*held) {
        s2d_camera_destroy(*held);
        *held = s2d_last_error()[0] ? *held : NULL;
    } else if (slips()) {
        s2d_camera_destroy(s2d_scene_camera(scene()));
    } else {
        *held = s2d_camera_create(world.scenes[world.focus], MAYBE(s2d_camera_desc, camera_desc()));
    }
}

static s2d_follow_desc follow_desc(void) {
    return (s2d_follow_desc){{optional(-9, 9), optional(-9, 9)},
                             {optional(0, 20), optional(0, 20)},
                             {optional(0, 20), optional(0, 20)},
                             {seconds(), seconds()}};
}

static s2d_shake_desc shake_desc(void) {
    return (s2d_shake_desc){
        .distance = real(0, 5), .degrees = optional(0, 9), .seconds = seconds(), .frequency = optional(1, 30)};
}

void change_cameras(turn *t) {
    DO(create_or_destroy_camera());
    DO(create_or_destroy_camera());
    CALL(s2d_camera_set_enabled(camera(), !one_in(4)));
    CALL((flag() ? s2d_camera_set_position : s2d_camera_teleport)(camera(), real(10, 90), real(10, 70)));
    CALL(s2d_camera_set_zoom(camera(), real(0.5F, 2)));
    CALL(s2d_camera_pan(camera(), real(-9, 9), real(-9, 9)));
    CALL(s2d_camera_zoom_at(camera(), real(0.5F, 2), place(), place()));
    CALL(s2d_camera_set_rotation(camera(), angle()));
    CALL(s2d_camera_set_design_size(camera(), optional(60, 150), optional(60, 150)));
    CALL(s2d_camera_set_viewport(camera(), viewport()));
    CALL(s2d_camera_set_mask(camera(), (uint32_t)whole(1, 3)));
    CALL(flag() ? s2d_camera_set_fit(camera(), choice(S2D_FIT_EXPAND + 1))
                : s2d_camera_set_order(camera(), whole(-1, 1)));
    CALL(flag() ? s2d_camera_set_background(camera(), color()) : s2d_camera_set_interpolated(camera(), flag()));
    CALL(s2d_camera_follow(camera(), one_in(5) ? (s2d_node){0} : node(), MAYBE(s2d_follow_desc, follow_desc())));
    CALL(s2d_camera_set_limits(camera(), MAYBE(s2d_rect, rect()), seconds()));
    CALL(s2d_camera_shake(camera(), MAYBE(s2d_shake_desc, shake_desc())));
    CALL(s2d_camera_set_pixel_art(camera(), flag()));
    CALL(s2d_camera_set_render_target(camera(), texture()));
    CALL(s2d_camera_set_render_target(camera(), flag() ? texture() : NULL));
}

void ask_cameras(turn *t) {
    ASK((s2d_camera_get_enabled(camera()), s2d_camera_get_position(camera()), s2d_camera_get_zoom(camera())));
    ASK((s2d_camera_get_rotation(camera()), s2d_camera_get_design_size(camera()), s2d_camera_get_viewport(camera())));
    ASK((s2d_camera_get_mask(camera()), s2d_camera_get_fit(camera()), s2d_camera_get_order(camera())));
    ASK((s2d_camera_get_background(camera()), s2d_camera_get_followed(camera()), s2d_camera_get_follow_desc(camera())));
    ASK((s2d_camera_get_limits(camera(), OUT(s2d_rect)), s2d_camera_get_pixel_art(camera())));
    ASK((s2d_camera_get_interpolated(camera()), s2d_camera_get_render_target(camera())));
    ASK(flag() ? s2d_camera_get_view_transform(camera()).a : s2d_camera_get_world_bounds(camera()).x);
    ASK((flag() ? s2d_camera_get_view_rect : s2d_camera_get_window_rect)(camera()));
    ASK((flag() ? s2d_camera_world_to_view : s2d_camera_view_to_world)(camera(), place(), place()));
    ASK((flag() ? s2d_camera_view_to_window : s2d_camera_window_to_view)(camera(), place(), place()));
    ASK((flag() ? s2d_camera_world_to_window : s2d_camera_window_to_world)(camera(), place(), place()));
    ASK(s2d_camera_node_to_view(camera(), node(), place(), place()));
    CALL(s2d_camera_view_to_node(camera(), node(), place(), place(), OUT(s2d_vec2)));
    ASK(s2d_camera_list_visible(camera(), OUT(s2d_node), below(2)));
}

static s2d_pick_desc pick_desc(void) {
    return (s2d_pick_desc){.min_alpha = optional(0, 1),
                           .include_transparent = flag(),
                           .within = one_in(4) ? node() : (s2d_node){0},
                           .accept = one_in(4) ? NULL : on_pick,
                           .user = &world};
}

#define PICK_DESC MAYBE(s2d_pick_desc, pick_desc())

void pick_nodes(turn *t) {
    ASK(keep_node(s2d_camera_pick(camera(), place(), place(), PICK_DESC).node));
    ASK(s2d_camera_pick_all(camera(), place(), place(), PICK_DESC, OUT(s2d_hit), below(2)));
    ASK(s2d_camera_pick_rect(camera(), rect(), PICK_DESC, OUT(s2d_hit), below(2)));
    ASK(keep_node(s2d_scene_pick(scene(), place(), place(), PICK_DESC).node));
    ASK(s2d_scene_pick_all(scene(), place(), place(), PICK_DESC, OUT(s2d_hit), below(2)));
    ASK(s2d_scene_pick_rect(scene(), rect(), PICK_DESC, OUT(s2d_hit), below(2)));
}

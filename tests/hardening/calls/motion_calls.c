/* Actions, animations and time. */
#include "hardening/calls/callbacks.h"
#include "hardening/calls/turn.h"

static s2d_ease ease(void) {
    return choice(S2D_EASE_RATE_IN_OUT + 1);
}

static s2d_action movement(void) {
    switch (below(8)) {
    case 0:
        return (flag() ? s2d_move_to : s2d_move_by)(real(-9, 30), real(-9, 30), seconds(), ease());
    case 1:
        return (one_in(3) ? s2d_rotate_shortest_to
                : flag()  ? s2d_rotate_to
                          : s2d_rotate_by)(angle(), seconds(), ease());
    case 2:
        /* A factor, over and over, would make the scene an extreme one. */
        return (world.extreme ? s2d_scale_by : s2d_scale_to)(real(0.7F, 1.5F), real(0.7F, 1.5F), seconds(), ease());
    case 3:
        return (world.extreme ? s2d_skew_by : s2d_skew_to)(real(-30, 30), real(-30, 30), seconds(), ease());
    case 4:
        return (flag() ? s2d_jump_to : s2d_jump_by)(real(-9, 30), real(-9, 30), length(), whole(1, 3), seconds());
    case 5:
        return (flag() ? s2d_bezier_to : s2d_bezier_by)(point(), point(), point(), seconds(), ease());
    case 6:
        return s2d_resize_to(length(), length(), seconds(), ease());
    default:
        return (flag() ? s2d_tween_to : s2d_tween_by)(slips() ? NULL : &world.tweened[below(2)], place(), seconds(),
                                                      ease());
    }
}

static s2d_action step(void) {
    switch (below(12)) {
    case 0:
        return flag() ? s2d_tint_to(color(), seconds(), ease())
                      : s2d_tint_by(place(), place(), place(), seconds(), ease());
    case 1:
        return (one_in(3) ? s2d_flash_to : flag() ? s2d_fade_to : s2d_fade_by)(real(0.2F, 1), seconds(), ease());
    case 2:
        return flag() ? s2d_blink(whole(1, 3), seconds()) : s2d_wait(seconds());
    case 3:
        return s2d_tween_with(slips() ? NULL : on_value, &world, place(), place(), seconds(), ease());
    case 4:
    case 5:
    case 6:
        return s2d_call(slips() ? NULL : on_call, &world);
    case 7:
        return one_in(3) ? s2d_destroy_self() : (s2d_action){.type = choice(1), .seconds = seconds()};
    default:
        return movement();
    }
}

static s2d_action modified(s2d_action action) {
    switch (below(14)) {
    case 0:
        return s2d_repeat(action, whole(1, 3));
    case 1:
        return s2d_forever(action);
    case 2:
        return s2d_back_and_forth(action);
    case 3:
        return action.steps && !slips() ? action : s2d_with_ease(action, ease(), optional(0.2F, 3));
    case 4:
        return action.steps && !slips() ? action : s2d_with_curve(action, on_curve, &world);
    default:
        return action;
    }
}

/* Each group holds some of the actions before it. */
static s2d_action_id run_action(s2d_node target) {
    s2d_action actions[7] = {{0}};
    const bool sloppy = world.sloppy;
    const size_t count = 1 + below(7);
    for (size_t i = 0; i < count; i++) {
        const size_t first = below(i + 1);
        world.sloppy = sloppy && one_in(count);
        const bool groups = i > 0 && (i == count - 1 || one_in(4));
        actions[i] =
            modified(groups ? (flag() ? s2d_sequence : s2d_parallel)(actions + first / 2, i - first / 2) : step());
    }
    return s2d_action_run(target, actions[count - 1]);
}

#define SPRITE node_of("sprite")

void start_motion(turn *t) {
    CALL(keep_action(run_action(node())));
    CALL(keep_action(run_action(node())));
    CALL(keep_action(run_action(node())));
    CALL(s2d_sprite_play(SPRITE, animation()));
    CALL(s2d_sprite_play_tag(SPRITE, atlas(), flag() ? NULL : name()));
    CALL(s2d_sprite_play_from(SPRITE, animation(), seconds()));
    CALL(s2d_sprite_set_animation_callback(SPRITE, one_in(6) ? NULL : on_animation, &world));
}

static s2d_step_desc step_desc(void) {
    /* Steps take real time, and the game chooses how many. */
    return (s2d_step_desc){.step = slips() ? NULL : on_step,
                           .user = &world,
                           .seconds = optional(0.02F, 0.1F),
                           .max_steps = whole(0, 4) % 1000,
                           .clock = flag() ? node() : (s2d_node){0}};
}

void change_motion(turn *t) {
    DO(s2d_action_stop(action_id()));
    CALL(s2d_action_set_paused(action_id(), flag()));
    CALL(s2d_action_set_speed(action_id(), real(0, 3)));
    CALL(s2d_node_stop_actions(node()));
    CALL(s2d_sprite_stop(SPRITE));
    CALL(s2d_sprite_set_animation_speed(SPRITE, real(0, 3)));
    CALL(s2d_node_set_paused(node(), one_in(3)));
    CALL(s2d_node_set_time_scale(node(), real(0, 3)));
    CALL(s2d_node_set_ignore_parent_time(node(), flag()));
    CALL(s2d_scene_set_fixed_step(scene(), MAYBE(s2d_step_desc, step_desc())));
    CALL(flag() ? s2d_scene_begin_step(scene()) : s2d_scene_set_step_fraction(scene(), real(0, 1)));
}

void ask_motion(turn *t) {
    ASK((s2d_action_is_running(action_id()), s2d_action_get_paused(action_id()), s2d_action_get_speed(action_id())));
    ASK((s2d_node_count_actions(node()), s2d_node_get_paused(node()), s2d_node_get_time_scale(node())));
    ASK((s2d_node_get_ignore_parent_time(node()), s2d_node_get_world_time_scale(node())));
    ASK((s2d_sprite_is_playing(SPRITE), s2d_sprite_get_animation_index(SPRITE),
         s2d_sprite_get_animation_speed(SPRITE)));
    ASK(keep_asset(ANIMATION, s2d_animation_retain(s2d_sprite_get_animation(SPRITE))));
}

/* Keyframes and their players. */
#include "hardening/calls/callbacks.h"
#include "hardening/calls/turn.h"

#include <string.h>

#define PLAYER node_of("keyframe player")

static s2d_keyframe key_of(size_t type, float time) {
    const s2d_ease ease = choice(S2D_EASE_RATE_IN_OUT + 1);
    return type == 0   ? s2d_vec2_key(time, real(-9, 30), real(-9, 30), ease)
           : type == 1 ? s2d_color_key(time, color(), ease)
           : type == 2 ? s2d_text_key(time, name())
                       : s2d_number_key(time, real(0.5F, 1), ease);
}

static s2d_keyframes *make_clip(void) {
    static const char *const properties[] = {"position", "color", "name", "opacity", "rotation", "scale.x", "z"};
    s2d_keyframe keys[2][3];
    s2d_keyframe_track tracks[2];
    for (size_t i = 0; i < 2; i++) {
        const size_t type = below(sizeof properties / sizeof *properties);
        for (size_t k = 0; k < 3; k++)
            keys[i][k] = key_of(slips() ? below(4) : type, slips() ? seconds() : (float)k * 0.75F);
        tracks[i] =
            (s2d_keyframe_track){flag() ? NULL : name(), slips() ? text() : properties[type], keys[i], 1 + below(3)};
    }
    const s2d_keyframe_mark mark = {slips() ? seconds() : 0.5F, name()};
    return s2d_keyframes_create(
        store(), &(s2d_keyframes_desc){tracks, 1 + below(2), &mark, below(2), optional(1.5F, 3), whole(-1, 2)});
}

static void on_keyframes(void *user, s2d_node player, const s2d_keyframe_event *event) {
    on_call(user, player);
    /* The event lasts for the call, whatever became of the player. */
    assert_true(s2d_keyframes_get_desc(event->keyframes).track_count > 0 && strlen(event->mark) < 1000);
}

static bool start(bool creates) {
    s2d_keyframes *clip = make_clip();
    const bool started = clip && (creates ? keep_node(s2d_keyframe_player_create(parent(), clip))
                                          : s2d_keyframe_player_play(PLAYER, clip, optional(0, 1)));
    s2d_keyframes_release(clip);
    return started;
}

void use_keyframes(turn *t) {
    CALL(start(true));
    CALL(start(true));
    CALL(start(false));
    CALL(s2d_keyframe_player_play(PLAYER, NULL, 0));
    CALL(s2d_keyframe_player_set_time(PLAYER, seconds()));
    CALL(s2d_keyframe_player_set_playing(PLAYER, flag()));
    CALL(s2d_keyframe_player_set_speed(PLAYER, real(-2, 3)));
    CALL(s2d_keyframe_player_set_callback(PLAYER, one_in(6) ? NULL : on_keyframes, &world));
    ASK((s2d_keyframe_player_get_playing(PLAYER), s2d_keyframe_player_get_time(PLAYER),
         s2d_keyframe_player_get_speed(PLAYER)));
    ASK(s2d_keyframes_release(s2d_keyframes_retain(s2d_keyframe_player_get_keyframes(PLAYER))));
}

/* A keyframe player's properties. */
#include "nodes/keyframes/player.h"
#include "scene/property_rows.h"

static bool has_ended(s2d_node node, const void *data) {
    return s2d_keyframe_player_get_keyframes(node) && !((const s2d_keyframe_player *)data)->playing;
}

static bool has_moved(s2d_node node, const void *data) {
    const s2d_keyframe_player *self = data;
    const float time = s2d_keyframe_player_get_time(node);
    return self->head.clip && time != (self->speed < 0 ? self->head.clip->desc.seconds : 0);
}

/* clang-format off */
#define ROWS(ROW) \
    ROW(speed, FLOAT, s2d_keyframe_player_get_speed(node), s2d_keyframe_player_set_speed(node, value), \
        "speed", .min = -S2D_MAX_TIME_SCALE, .max = S2D_MAX_TIME_SCALE, .initial.number = 1) \
    ROW(keyframes, KEYFRAMES, s2d_keyframe_player_get_keyframes(node), \
        s2d_play_keyframes(node, value, 0, true, "playing keyframes"), "keyframes") \
    ROW(time, FLOAT, s2d_keyframe_player_get_time(node), \
        !s2d_keyframe_player_get_keyframes(node) || s2d_seek_keyframes(node, value, true, "seeking"), \
        "time", S2D_NOT_NEGATIVE, .should_save = has_moved) \
    ROW(playing, BOOL, s2d_keyframe_player_get_playing(node), s2d_keyframe_player_set_playing(node, value), \
        "playing", .should_save = has_ended)
S2D_DEFINE_ROWS(s2d_keyframe_player_rows, ROWS)

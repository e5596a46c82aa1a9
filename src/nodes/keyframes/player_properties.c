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

static s2d_playhead *head_of(s2d_node node) {
    s2d_wake(node.scene, node.index);
    return &((s2d_keyframe_player *)s2d_data_of(node.scene, node.index))->head;
}

static bool has_used_passes(s2d_node node, const void *data) {
    (void)data;
    const s2d_playhead *head = head_of(node);
    return head->clip &&
           head->passes_left != (head->clip->desc.times == S2D_FOREVER ? S2D_FOREVER : head->clip->desc.times - 1);
}

static bool change_passes_left(s2d_node node, int passes) {
    s2d_playhead *head = head_of(node);
    head->passes_left = head->clip ? passes : head->passes_left;
    return true;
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
    ROW(passes_left, INT, head_of(node)->passes_left, change_passes_left(node, (int)value), \
        "passes-left", .min = S2D_FOREVER, .max = INT32_MAX, .should_save = has_used_passes) \
    ROW(playing, BOOL, s2d_keyframe_player_get_playing(node), s2d_keyframe_player_set_playing(node, value), \
        "playing", .should_save = has_ended)
S2D_DEFINE_ROWS(s2d_keyframe_player_rows, ROWS)

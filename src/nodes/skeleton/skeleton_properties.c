/* The properties of skeletons and sockets. Those of an animation are of layer 0. */
#include "nodes/skeleton/skeleton.h"
#include "scene/property_rows.h"

static bool play(s2d_node node, const char *animation) {
    if (!animation || !animation[0]) {
        return s2d_skeleton_stop(node, 0, 0);
    }
    return (s2d_skeleton_is_playing(node, 0) && strcmp(animation, s2d_skeleton_get_animation(node, 0)) == 0) ||
           s2d_skeleton_play(node, animation, NULL);
}

static int times_of(s2d_node node) {
    const s2d_track *track = s2d_track_of(s2d_skeleton_of(node, "animation-times"), 0);
    return track && track->times != track->animation->times ? track->times : 0;
}

/* With the passes that are over, where those count towards an end. */
static float time_of(s2d_node node) {
    const float time = s2d_skeleton_get_time(node, 0);
    const s2d_track *track = s2d_track_of(s2d_skeleton_of(node, "animation-time"), 0);
    return track && track->times > 0 ? (float)(track->passes * track->animation->duration + track->time) : time;
}

static bool repeat(s2d_node node, int times) {
    s2d_skeleton *skeleton = s2d_skeleton_of(node, "animation-times");
    s2d_track *track = s2d_track_of(skeleton, 0);
    if (!track) {
        return times == 0 || s2d_fail("animation-times", "%s has no animation", s2d_words_for_node(node).text);
    }
    track->times = times ? times : track->animation->times;
    s2d_seek_track(track, track->passes * track->animation->duration + track->time);
    return s2d_skeleton_changed(skeleton);
}

/* clang-format off */
#define ROWS(ROW) \
    ROW(armature, ARMATURE, s2d_skeleton_get_armature(node), s2d_skeleton_set_armature(node, value), "armature") \
    ROW(skin, TEXT, s2d_skeleton_get_skin(node), \
        strcmp(value, s2d_skeleton_get_skin(node)) == 0 || s2d_skeleton_set_skin(node, value), \
        "skin", .initial.text = "default") \
    ROW(animation, TEXT, s2d_skeleton_get_animation(node, 0), play(node, value), "animation", .initial.text = "") \
    ROW(times, INT, times_of(node), repeat(node, (int)value), "animation-times", .min = S2D_FOREVER, .max = INT32_MAX) \
    ROW(speed, FLOAT, s2d_skeleton_get_speed(node, 0), s2d_skeleton_set_speed(node, 0, value), \
        "animation-speed", .max = S2D_MAX_TIME_SCALE, .initial.number = 1) \
    ROW(time, FLOAT, time_of(node), \
        (value == 0 && !s2d_skeleton_get_animation(node, 0)[0]) || s2d_skeleton_set_time(node, 0, value), \
        "animation-time", S2D_NOT_NEGATIVE)
S2D_DEFINE_ROWS(s2d_skeleton_rows, ROWS)

#define SOCKET_ROWS(ROW) \
    ROW(bone, TEXT, s2d_socket_get_bone(node), s2d_socket_set_bone(node, value), "bone", .initial.text = "")
S2D_DEFINE_ROWS(s2d_socket_rows, SOCKET_ROWS)

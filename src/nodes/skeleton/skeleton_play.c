/* The public calls for a skeleton's animations. */
#include "nodes/skeleton/skeleton.h"
#include "scene/time_scale.h"

static s2d_skeleton *with_layer(s2d_node node, int layer, const char *call) {
    s2d_skeleton *skeleton = s2d_skeleton_of(node, call);
    if (skeleton && (layer < 0 || layer >= S2D_MAX_SKELETON_LAYERS)) {
        s2d_fail(call, "the layer is %d, but must be from 0 to %d", layer, S2D_MAX_SKELETON_LAYERS - 1);
        return NULL;
    }
    return skeleton;
}

static s2d_track *track_in(s2d_node node, int layer, const char *call) {
    const s2d_skeleton *skeleton = with_layer(node, layer, call);
    return skeleton ? s2d_track_of(skeleton, layer) : NULL;
}

static bool check_seconds(float seconds, const char *call) {
    return (seconds >= 0 && seconds < INFINITY) || s2d_fail(call, "%g seconds is negative, NaN or infinite", seconds);
}

bool s2d_skeleton_play(s2d_node skeleton, const char *animation, const s2d_skeleton_play_desc *desc) {
    const s2d_skeleton_play_desc given = desc ? *desc : (s2d_skeleton_play_desc){0};
    s2d_skeleton *data = with_layer(skeleton, given.layer, __func__);
    if (!data || !check_seconds(given.fade, __func__)) {
        return false;
    }
    if (given.times < S2D_FOREVER) {
        return s2d_fail(__func__, "it cannot play %d times: give S2D_FOREVER for a loop", given.times);
    }
    const uint32_t index = s2d_rig_find_animation(data->rig, animation, __func__);
    const uint32_t bone = given.bone ? s2d_rig_find(data->rig, S2D_ARMATURE_BONES, given.bone, __func__) : S2D_NONE;
    if (index == S2D_NONE || (given.bone && bone == S2D_NONE)) {
        return false;
    }
    const s2d_rig_animation *played = &data->rig->animations[index];
    const s2d_track track = {played, .layer = given.layer, .times = given.times ? given.times : played->times,
                             .bone = bone, .additive = given.additive};
    const s2d_track *now = s2d_track_of(data, s2d_layer_for(played, given.layer));
    if (now && now->animation == played && !now->ended && !given.restart && now->times == track.times &&
        now->bone == bone && now->additive == given.additive) {
        return true;
    }
    return s2d_start_track(data, track, given.fade) ? s2d_skeleton_changed(data) : s2d_fail_within(__func__);
}

bool s2d_skeleton_stop(s2d_node skeleton, int layer, float fade) {
    s2d_skeleton *data = with_layer(skeleton, layer, __func__);
    if (!data || !check_seconds(fade, __func__)) {
        return false;
    }
    /* So that it can be called in every frame. */
    if (fade > 0 && !s2d_track_of(data, layer)) {
        return true;
    }
    const size_t count = data->tracks.count;
    s2d_fade_out_layer(data, layer, fade);
    return (fade == 0 && count == data->tracks.count) || s2d_skeleton_changed(data);
}

const char *s2d_skeleton_get_animation(s2d_node skeleton, int layer) {
    const s2d_skeleton *data = with_layer(skeleton, layer, __func__);
    const s2d_track *track = data ? s2d_track_of(data, layer) : NULL;
    return track ? data->rig->names[S2D_ARMATURE_ANIMATIONS].items[track->animation - data->rig->animations] : "";
}

bool s2d_skeleton_is_playing(s2d_node skeleton, int layer) {
    const s2d_track *track = track_in(skeleton, layer, __func__);
    return track && !track->ended;
}

bool s2d_skeleton_set_time(s2d_node skeleton, int layer, float seconds) {
    s2d_skeleton *data = with_layer(skeleton, layer, __func__);
    if (!data || !check_seconds(seconds, __func__)) {
        return false;
    }
    s2d_track *track = s2d_track_of(data, layer);
    if (!track) {
        return s2d_fail(__func__, "layer %d has no animation", layer);
    }
    s2d_seek_track(track, seconds);
    return s2d_skeleton_changed(data);
}

float s2d_skeleton_get_time(s2d_node skeleton, int layer) {
    const s2d_track *track = track_in(skeleton, layer, __func__);
    return track ? (float)track->time : 0;
}

bool s2d_skeleton_set_speed(s2d_node skeleton, int layer, float speed) {
    s2d_skeleton *data = with_layer(skeleton, layer, __func__);
    if (!data || !s2d_check_time_scale(speed, __func__)) {
        return false;
    }
    const bool resumes = data->speeds[layer] == 0 && speed > 0;
    data->speeds[layer] = speed;
    return !resumes || s2d_skeleton_changed(data);
}

float s2d_skeleton_get_speed(s2d_node skeleton, int layer) {
    const s2d_skeleton *data = with_layer(skeleton, layer, __func__);
    return data ? data->speeds[layer] : 0;
}

bool s2d_skeleton_set_weight(s2d_node skeleton, int layer, float weight) {
    s2d_skeleton *data = with_layer(skeleton, layer, __func__);
    if (!data || !(weight >= 0 && weight <= 1)) {
        return data && s2d_fail(__func__, "the weight is %g, but must be from 0 to 1", weight);
    }
    if (data->weights[layer] != weight) {
        data->weights[layer] = weight;
        data->slots_posed = false;
        s2d_skeleton_moved(data);
    }
    return true;
}

float s2d_skeleton_get_weight(s2d_node skeleton, int layer) {
    const s2d_skeleton *data = with_layer(skeleton, layer, __func__);
    return data ? data->weights[layer] : 0;
}

bool s2d_skeleton_set_callback(s2d_node skeleton, s2d_skeleton_fn callback, void *user) {
    s2d_skeleton *data = s2d_skeleton_of(skeleton, __func__);
    if (!data) {
        return false;
    }
    /* While nobody listened, the marks were not counted. */
    for (size_t i = 0; !data->callback && i < data->tracks.count; i++) {
        s2d_track *track = &data->tracks.items[i];
        if (!track->animation->plays_more) {
            track->next_mark = s2d_first_mark_from(track->animation, track->time);
        }
    }
    data->callback = callback;
    data->user = user;
    return data->tracks.count == 0 || s2d_node_set_updating(skeleton, true);
}

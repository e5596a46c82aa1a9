/* A skeleton's time: cross-fades, passes and marks. An update goes from one *stop* to the next, which is a moment at
 * which something must happen. A track that nobody listens to has none. */
#include "nodes/skeleton/skeleton.h"

enum { MOST_FADING = 4, MOST_STOPS = 1 << 16 };

/* A stop that an update misses by a rounding still counts as reached. */
#define SLACK 1e-6

s2d_track *s2d_track_of(const s2d_skeleton *skeleton, int layer) {
    for (size_t i = 0; i < skeleton->tracks.count; i++) {
        if (skeleton->tracks.items[i].layer == layer && !skeleton->tracks.items[i].leaving) {
            return &skeleton->tracks.items[i];
        }
    }
    return NULL;
}

static void remove_track(s2d_skeleton *skeleton, size_t index) {
    s2d_track *track = &skeleton->tracks.items[index];
    memmove(track, track + 1, (--skeleton->tracks.count - index) * sizeof *track);
    skeleton->slots_posed = false;
    s2d_set_add(&skeleton->node.scene->dirty[S2D_DIRTY_BOUNDS], skeleton->node.index);
}

void s2d_fade_out_layer(s2d_skeleton *skeleton, int layer, float fade) {
    s2d_track *tracks = skeleton->tracks.items;
    for (size_t i = skeleton->tracks.count, kept = 0; i-- > 0;) {
        if (tracks[i].layer != layer) {
            continue;
        }
        if (fade < SLACK || tracks[i].fade == 0) {
            remove_track(skeleton, i);
        } else if (kept == MOST_FADING) {
            /* The oldest gives its share to the next, so that the shares still add up. */
            tracks[i + 1].fade += tracks[i].fade;
            tracks[i + 1].fade_rate = -tracks[i + 1].fade / fade;
            remove_track(skeleton, i);
        } else {
            tracks[i].leaving = true;
            tracks[i].fade_rate = -tracks[i].fade / fade;
            kept++;
        }
    }
}

static bool add_track(s2d_skeleton *skeleton, s2d_track track, float fade) {
    if (!S2D_RESERVE(skeleton->allocator, &skeleton->tracks, skeleton->tracks.count + 1)) {
        return false;
    }
    s2d_fade_out_layer(skeleton, track.layer, fade);
    track.fade = fade < SLACK ? 1 : 0;
    track.fade_rate = fade < SLACK ? 0 : 1 / fade;
    size_t place = skeleton->tracks.count++;
    for (; place > 0 && skeleton->tracks.items[place - 1].layer > track.layer; place--) {
        skeleton->tracks.items[place] = skeleton->tracks.items[place - 1];
    }
    skeleton->tracks.items[place] = track;
    return true;
}

/* The track for an animation that starts by itself, or by a mark of `from`. */
static s2d_track track_after(const s2d_track *from, const s2d_rig_animation *animation) {
    if (animation->within != S2D_NONE) {
        return (s2d_track){animation, .layer = s2d_layer_for(animation, 0), .times = animation->times,
                           .bone = S2D_NONE};
    }
    return (s2d_track){animation, .layer = from->layer, .times = animation->times, .bone = from->bone,
                       .additive = from->additive};
}

/* Those that these start are on higher layers, and so come later. Without the memory, one is left as it was. */
static void play_opening_marks(s2d_skeleton *skeleton, float fade) {
    for (size_t i = 0; i < skeleton->tracks.count;) {
        s2d_track *track = &skeleton->tracks.items[i];
        const s2d_rig_mark *mark = &track->animation->marks[track->next_mark];
        if (track->leaving || track->passes > 0 || track->next_mark == track->animation->mark_count ||
            mark->mark.time > 0 || !mark->mark.plays) {
            i++;
            continue;
        }
        track->next_mark++;
        add_track(skeleton, track_after(track, &skeleton->rig->animations[mark->animation]), fade);
    }
}

bool s2d_start_track(s2d_skeleton *skeleton, s2d_track track, float fade) {
    s2d_track started = track_after(&track, track.animation);
    started.times = track.times;
    const bool added = add_track(skeleton, started, fade);
    play_opening_marks(skeleton, fade);
    return added;
}

void s2d_start_nested_tracks(s2d_skeleton *skeleton) {
    const s2d_rig *rig = skeleton->rig;
    for (uint32_t i = 0; i < rig->names[S2D_ARMATURE_ANIMATIONS].count; i++) {
        const s2d_rig_animation *animation = &rig->animations[i];
        if (animation->within != S2D_NONE && animation->is_default &&
            !s2d_track_of(skeleton, s2d_layer_for(animation, 0))) {
            add_track(skeleton, track_after(NULL, animation), 0);
        }
    }
    play_opening_marks(skeleton, 0);
}

/* Takes a time that may be past the pass's end into the pass that it is in. */
static void wrap(s2d_track *track) {
    const double duration = track->animation->duration;
    const double passes = duration > 0 ? floor(track->time / duration) : INFINITY;
    if (track->times != S2D_FOREVER && track->passes + passes >= track->times) {
        track->passes = track->times - 1;
        track->time = duration;
        track->ended = true;
    } else {
        track->passes += duration > 0 ? passes : 0;
        track->time = duration > 0 ? fmod(track->time, duration) : 0;
    }
}

uint32_t s2d_first_mark_from(const s2d_rig_animation *animation, double time) {
    uint32_t first = 0;
    for (; first < animation->mark_count; first++) {
        const s2d_skeleton_mark *mark = &animation->marks[first].mark;
        if (mark->time > time || (mark->time == time && !(mark->plays && time == 0))) {
            break;
        }
    }
    return first;
}

void s2d_seek_track(s2d_track *track, double seconds) {
    track->time = seconds;
    track->passes = 0;
    track->ended = false;
    if (seconds > 0) {
        wrap(track);
    }
    track->next_mark = s2d_first_mark_from(track->animation, track->time);
}

static double speed_of(const s2d_skeleton *skeleton, const s2d_track *track) {
    return skeleton->speeds[track->layer < S2D_MAX_SKELETON_LAYERS ? track->layer : 0];
}

/* The time in its pass. */
static inline double next_stop(const s2d_skeleton *skeleton, const s2d_track *track) {
    const s2d_rig_animation *animation = track->animation;
    const bool is_heard = skeleton->callback && (track->layer < S2D_MAX_SKELETON_LAYERS || animation->mark_count > 0);
    if (track->leaving || track->ended || !(is_heard || animation->plays_more)) {
        return INFINITY;
    }
    if (track->next_mark < animation->mark_count) {
        return animation->marks[track->next_mark].mark.time;
    }
    return animation->duration > 0 || track->times != S2D_FOREVER ? animation->duration : INFINITY;
}

static inline double find_first_stop(const s2d_skeleton *skeleton, size_t *first) {
    double soonest = INFINITY;
    for (size_t i = 0; i < skeleton->tracks.count; i++) {
        const s2d_track *track = &skeleton->tracks.items[i];
        const double stop = next_stop(skeleton, track), speed = speed_of(skeleton, track);
        if (stop < INFINITY && speed > 0 && (stop - track->time) / speed < soonest) {
            soonest = (stop - track->time) / speed;
            *first = i;
        }
    }
    return soonest;
}

double s2d_quiet_seconds(const s2d_skeleton *skeleton) {
    return find_first_stop(skeleton, &(size_t){0}) - 2 * SLACK;
}

bool s2d_move_tracks(s2d_skeleton *skeleton, double seconds) {
    bool moved = false, moving = false;
    for (size_t i = skeleton->tracks.count; i-- > 0;) {
        s2d_track *track = &skeleton->tracks.items[i];
        const double stop = next_stop(skeleton, track), speed = speed_of(skeleton, track);
        const bool runs = !track->ended && speed > 0;
        if (runs) {
            const double time = track->time + seconds * speed;
            track->time = time < stop ? time : stop;
        }
        if (runs && stop == INFINITY && track->time >= track->animation->duration) {
            wrap(track);
        }
        const bool changes = (runs && track->animation->duration > 0) || track->fade_rate != 0;
        moved |= changes;
        skeleton->slots_posed &= !(changes && track->animation->keys_slots);
        if (track->fade_rate != 0) {
            track->fade = (float)fmax(fmin(track->fade + track->fade_rate * seconds, 1), 0);
            track->fade = track->fade > 1 - SLACK && !track->leaving ? 1 : track->fade;
            track->fade_rate = track->fade == 1 && !track->leaving ? 0 : track->fade_rate;
        }
        if (track->leaving && track->fade < SLACK && seconds > 0) {
            remove_track(skeleton, i);
        } else {
            moving |= track->fade_rate != 0 || (runs && !track->ended && (changes || stop < INFINITY));
        }
    }
    if (moved && seconds > 0) {
        s2d_skeleton_moved(skeleton);
    }
    return moving;
}

static bool shows(s2d_skeleton *skeleton, uint32_t attachment) {
    s2d_pose_skeleton(skeleton);
    return skeleton->pose.shown[skeleton->rig->attachments[attachment].slot] == attachment;
}

/* Returns whether the game is to hear of it. */
static bool pass_stop(s2d_skeleton *skeleton, s2d_track *track, s2d_skeleton_event *event) {
    const s2d_rig *rig = skeleton->rig;
    const s2d_rig_animation *animation = track->animation;
    const bool is_nested = track->layer >= S2D_MAX_SKELETON_LAYERS;
    *event = (s2d_skeleton_event){S2D_SKELETON_EVENT_MARK,
                                  rig->names[S2D_ARMATURE_ANIMATIONS].items[animation - rig->animations],
                                  is_nested ? -1 : track->layer,
                                  {.name = "", .bone = ""}};
    track->time = next_stop(skeleton, track);
    skeleton->slots_posed = false;
    if (track->next_mark == animation->mark_count) {
        wrap(track);
        track->next_mark = track->ended ? track->next_mark : 0;
        event->type = track->ended ? S2D_SKELETON_EVENT_END : S2D_SKELETON_EVENT_LOOP;
        s2d_skeleton_moved(skeleton);
        return !is_nested;
    }
    const s2d_rig_mark *mark = &animation->marks[track->next_mark++];
    const bool counts = !mark->mark.once || track->passes == 0;
    event->mark = mark->mark;
    if (counts && mark->mark.plays) {
        const s2d_rig_animation *next = &rig->animations[mark->animation];
        s2d_start_track(skeleton, track_after(track, next), next->fade);
        s2d_skeleton_changed(skeleton);
    }
    return counts && !mark->mark.plays && (!is_nested || shows(skeleton, animation->within));
}

void s2d_advance_skeleton(s2d_node node, void *data, float seconds) {
    s2d_skeleton *skeleton = data;
    double left = seconds;
    size_t first = 0;
    for (int stops = 0; stops < MOST_STOPS; stops++) {
        const double quiet = find_first_stop(skeleton, &first);
        if (S2D_LIKELY(quiet > left + SLACK)) {
            break;
        }
        const int layer = skeleton->tracks.items[first].layer;
        s2d_skeleton_event event;
        s2d_move_tracks(skeleton, fmax(quiet, 0));
        left = fmax(left - fmax(quiet, 0), 0);
        if (pass_stop(skeleton, s2d_track_of(skeleton, layer), &event) && skeleton->callback) {
            skeleton->callback(skeleton->user, node, &event);
            if (!s2d_is_alive(node) || node.scene->destroy_pending) {
                return;
            }
        }
    }
    if (!s2d_move_tracks(skeleton, left)) {
        s2d_node_set_updating(node, false);
    }
}

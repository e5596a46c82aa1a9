/* A keyframe player's life, its time and its events. */
#include "nodes/keyframes/player.h"

#include "assets/store.h"
#include "base/search.h"
#include "motion/motion.h"
#include "scene/callbacks.h"
#include "scene/lifetime.h"

#include <math.h>
#include <scene2d/time_scale.h>
#include <string.h>

enum { MOST_EVENTS = 10000 };

/* From where it is to where its pass ends, in the clip's seconds. */
static double rest_of_pass(const s2d_playhead *head, float speed) {
    return speed < 0 ? head->time : head->clip->desc.seconds - head->time;
}

static void move_head(s2d_playhead *head, float speed, double seconds) {
    const double length = head->clip->desc.seconds;
    double rest = rest_of_pass(head, speed) - seconds * fabsf(speed);
    if (rest > 0) {
        head->time += seconds * speed;
        return;
    }
    const double passes = length > 0 ? floor(-rest / length) + 1 : INFINITY;
    const bool ends = length == 0 || (head->passes_left != S2D_FOREVER && passes > head->passes_left);
    if (head->passes_left != S2D_FOREVER || ends) {
        head->passes_left = ends ? 0 : head->passes_left - (int)passes;
    }
    rest = ends ? 0 : length - fmod(-rest, length);
    head->time = speed < 0 ? rest : length - rest;
}

static void end_fade(s2d_keyframe_player *self) {
    s2d_keyframes_drop(self->old.clip);
    self->old.clip = NULL;
    self->fade_seconds = self->faded = 0;
}

/* A mark at the playhead is still to come, unless it `has_passed`. */
static void count_marks(s2d_keyframe_player *self, bool has_passed) {
    const s2d_keyframes_desc *desc = &self->head.clip->desc;
    const bool counts_ties = has_passed != (self->speed < 0);
    const double time = self->head.time;
    size_t low = 0;
    S2D_LOWER_BOUND(low, desc->mark_count,
                    desc->marks[middle].time < time || (counts_ties && desc->marks[middle].time == time))
    self->marks_before = low;
}

static void advance_fade(s2d_keyframe_player *self, double seconds) {
    if (self->fade_seconds > 0 && (self->faded += seconds) >= self->fade_seconds - S2D_TIME_TOLERANCE) {
        end_fade(self);
    }
    if (self->old.clip) {
        move_head(&self->old, self->speed, seconds);
    }
}

void s2d_advance_player(s2d_keyframe_player *self, double seconds) {
    advance_fade(self, seconds);
    move_head(&self->head, self->speed, seconds);
    count_marks(self, true);
}

/* Or NULL, if the end of the pass comes first. */
static const s2d_keyframe_mark *next_mark(const s2d_keyframe_player *self) {
    const size_t index = self->marks_before - (self->speed < 0);
    return index < self->head.clip->desc.mark_count ? &self->head.clip->desc.marks[index] : NULL;
}

double s2d_seconds_until_event(const s2d_keyframe_player *self) {
    const s2d_playhead *head = &self->head;
    const s2d_keyframe_mark *mark = self->callback ? next_mark(self) : NULL;
    const double passes = self->callback || head->clip->desc.seconds == 0 ? 0
                          : head->passes_left == S2D_FOREVER              ? INFINITY
                                                                          : (double)head->passes_left;
    const double way =
        mark ? fabs(mark->time - head->time) : rest_of_pass(head, self->speed) + passes * head->clip->desc.seconds;
    return self->speed == 0 ? INFINITY : way / fabsf(self->speed);
}

static void go_to_start(s2d_keyframe_player *self) {
    self->head.time = self->speed < 0 ? self->head.clip->desc.seconds : 0;
    count_marks(self, false);
}

static void set_playing(s2d_node node, s2d_keyframe_player *self, bool playing) {
    self->playing = playing;
    s2d_node_set_updating(node, playing || self->fade_seconds > 0);
}

/* Goes to the moment that s2d_seconds_until_event() gave. */
static s2d_keyframe_event reach_event(s2d_node node, s2d_keyframe_player *self) {
    s2d_playhead *head = &self->head;
    const s2d_keyframe_mark *mark = self->callback ? next_mark(self) : NULL;
    if (mark) {
        head->time = mark->time;
        self->marks_before = self->speed < 0 ? self->marks_before - 1 : self->marks_before + 1;
        return (s2d_keyframe_event){S2D_KEYFRAME_EVENT_MARK, head->clip, mark->name};
    }
    if (self->callback && head->passes_left != 0 && head->clip->desc.seconds > 0) {
        head->passes_left -= head->passes_left > 0;
        go_to_start(self);
        return (s2d_keyframe_event){S2D_KEYFRAME_EVENT_LOOP, head->clip, ""};
    }
    head->time = self->speed < 0 ? 0 : head->clip->desc.seconds;
    head->passes_left = 0;
    count_marks(self, true);
    set_playing(node, self, false);
    return (s2d_keyframe_event){S2D_KEYFRAME_EVENT_END, head->clip, ""};
}

/* A clone, a loaded player and one with a new parent look their nodes up when they are first needed. */
static void bind_if_need_be(s2d_node node, s2d_keyframe_player *self) {
    const s2d_node parent = s2d_node_get_parent(node);
    if (!s2d_node_equal(parent, self->bound_to)) {
        self->bound_to = parent;
        s2d_bind_channels(parent, self->head.clip, self->channels, NULL);
    }
}

static void tell(s2d_node node, const s2d_keyframe_player *self, const s2d_keyframe_event *event) {
    if (self->callback) {
        s2d_keyframes_hold(event->keyframes);
        self->callback(self->user, node, event);
        s2d_keyframes_drop(event->keyframes);
    }
}

/* A fade outlasts a clip that is shorter than it. */
static void update(s2d_node node, void *data, float seconds) {
    s2d_keyframe_player *self = data;
    double left = seconds;
    if (seconds == 0 && self->playing && !self->bound_to.scene) {
        bind_if_need_be(node, self);
        s2d_apply_channels(node, self);
    }
    for (int events = 0; seconds > 0 && s2d_is_alive(node) && self->head.clip && !node.scene->destroy_pending;
         events++) {
        bind_if_need_be(node, self);
        const double wait = self->playing && events < MOST_EVENTS ? s2d_seconds_until_event(self) : INFINITY;
        if (wait > left + S2D_TIME_TOLERANCE) {
            const bool was_fading = self->fade_seconds > 0;
            if (self->playing) {
                s2d_advance_player(self, left);
            } else {
                advance_fade(self, left);
                set_playing(node, self, false);
            }
            if (self->playing || was_fading) {
                s2d_apply_channels(node, self);
            }
            return;
        }
        left = fmax(left - wait, 0);
        advance_fade(self, wait);
        const s2d_keyframe_event event = reach_event(node, self);
        if (s2d_apply_channels(node, self)) {
            tell(node, self, &event);
        }
    }
}

static bool clone(s2d_node copy, void *data) {
    s2d_keyframe_player *self = data;
    const s2d_bound_track *original = self->channels;
    self->sleep = (s2d_sleep){0};
    self->bound_to = (s2d_node){0};
    self->applying = false;
    if (!s2d_open_motion(copy.scene, "copying a keyframe player")) {
        return false;
    }
    if (self->head.clip) {
        const size_t count = self->head.clip->desc.track_count + 1;
        self->channels = s2d_allocate(copy.scene->allocator, count, sizeof *original);
        if (!self->channels) {
            return false;
        }
        memcpy(self->channels, original, count * sizeof *original);
    }
    s2d_keyframes_hold(self->head.clip);
    s2d_keyframes_hold(self->old.clip);
    return true;
}

static void destroy(void *data) {
    s2d_keyframe_player *self = data;
    s2d_free(&self->assets->hooks.allocator, self->channels);
    s2d_keyframes_drop(self->head.clip);
    s2d_keyframes_drop(self->old.clip);
}

/* Awake, for a call that reads or changes it. */
static s2d_keyframe_player *player_of(s2d_node node, const char *call) {
    s2d_keyframe_player *self = s2d_data_of_kind(node, s2d_keyframe_player_kind(), call);
    if (self) {
        s2d_wake(node.scene, node.index);
    }
    return self;
}

static void apply_now(s2d_node node, s2d_keyframe_player *self) {
    s2d_scene *scene = node.scene;
    s2d_scene_enter(scene);
    bind_if_need_be(node, self);
    s2d_apply_channels(node, self);
    s2d_scene_leave(scene);
}

void s2d_show_unbound_keyframes(s2d_node node) {
    s2d_keyframe_player *self = s2d_data_of(node.scene, node.index);
    if (self->playing && !self->bound_to.scene) {
        apply_now(node, self);
        if (s2d_is_alive(node)) {
            self->bound_to = (s2d_node){0}; /* the game may yet add some of its nodes */
        }
    }
}

/* Takes over the channels. */
static void start(s2d_node node, s2d_keyframe_player *self, s2d_keyframes *clip, s2d_bound_track *channels,
                  float fade) {
    s2d_keyframes_hold(clip);
    end_fade(self);
    self->old = self->head;
    self->fade_seconds = fade;
    if (fade == 0) {
        end_fade(self);
    }
    s2d_free(node.scene->allocator, self->channels);
    self->channels = channels;
    self->head = (s2d_playhead){clip, 0, clip && clip->desc.times > 0 ? clip->desc.times - 1 : S2D_FOREVER};
    self->changes++;
    if (clip) {
        go_to_start(self);
    }
    set_playing(node, self, clip != NULL);
}

bool s2d_play_keyframes(s2d_node node, s2d_keyframes *clip, float fade, bool lazy, const char *call) {
    s2d_keyframe_player *self = player_of(node, call);
    if (!self || (clip && !s2d_check_store(clip->assets, node.scene->assets, "clip of keyframes", call))) {
        return false;
    }
    if (!(fade >= 0 && isfinite(fade))) {
        return s2d_fail(call, "the fade is negative, NaN or infinite");
    }
    if (!clip || (clip == self->head.clip && self->playing)) {
        if (!clip) {
            start(node, self, NULL, NULL, 0);
        }
        return true;
    }
    const s2d_node parent = s2d_node_get_parent(node);
    s2d_bound_track *channels = s2d_allocate(node.scene->allocator, clip->desc.track_count + 1, sizeof *channels);
    if (!(channels || s2d_fail_within(call)) || !(lazy || s2d_bind_channels(parent, clip, channels, call))) {
        s2d_free(node.scene->allocator, channels);
        return false;
    }
    if (fade > 0) {
        s2d_begin_fade(self, clip, channels);
    }
    start(node, self, clip, channels, fade);
    self->bound_to = lazy ? (s2d_node){0} : parent;
    if (!lazy) {
        apply_now(node, self);
    }
    return true;
}

bool s2d_keyframe_player_play(s2d_node player, s2d_keyframes *keyframes, float fade_seconds) {
    return s2d_play_keyframes(player, keyframes, fade_seconds, false, __func__);
}

s2d_node s2d_keyframe_player_create(s2d_node parent, s2d_keyframes *keyframes) {
    if (!S2D_ALIVE(parent) || !s2d_open_motion(parent.scene, __func__)) {
        return (s2d_node){0};
    }
    const s2d_node node = s2d_spawn_kind(parent, s2d_keyframe_player_kind(),
                                         &(s2d_keyframe_player){.assets = parent.scene->assets, .speed = 1}, __func__);
    if (!node.scene) {
        return node;
    }
    s2d_kind_entry_of(node)->sleep = &s2d_keyframe_player_sleep;
    s2d_kind_entry_of(node)->takes_no_room = true;
    if (!s2d_play_keyframes(node, keyframes, 0, false, __func__)) {
        s2d_remove_subtree(node.scene, node.index);
        s2d_run_destroy_calls(node.scene);
        return (s2d_node){0};
    }
    return node;
}

s2d_keyframes *s2d_keyframe_player_get_keyframes(s2d_node player) {
    const s2d_keyframe_player *self = s2d_data_of_kind(player, s2d_keyframe_player_kind(), __func__);
    return self ? self->head.clip : NULL;
}

bool s2d_keyframe_player_set_playing(s2d_node player, bool playing) {
    s2d_keyframe_player *self = player_of(player, __func__);
    if (!self) {
        return false;
    }
    if (!self->head.clip) {
        return !playing || s2d_fail(__func__, "it has no keyframes to play");
    }
    if (playing && !self->playing && self->head.passes_left == 0) {
        const int times = self->head.clip->desc.times;
        const bool is_over = rest_of_pass(&self->head, self->speed) <= 0;
        self->head.passes_left = times == S2D_FOREVER ? times : is_over ? times - 1 : 0;
        if (is_over) {
            go_to_start(self);
        }
    }
    if (!playing) {
        end_fade(self);
    }
    self->changes += playing != self->playing;
    set_playing(player, self, playing);
    return true;
}

bool s2d_keyframe_player_get_playing(s2d_node player) {
    const s2d_keyframe_player *self = s2d_data_of_kind(player, s2d_keyframe_player_kind(), __func__);
    return self && self->playing;
}

bool s2d_seek_keyframes(s2d_node node, float seconds, bool lazy, const char *call) {
    s2d_keyframe_player *self = player_of(node, call);
    if (!self || !(isfinite(seconds) || s2d_fail_not_finite(call))) {
        return false;
    }
    if (!self->head.clip) {
        return s2d_fail(call, "it has no keyframes to seek in");
    }
    end_fade(self);
    self->head.time = s2d_clamp(seconds, 0, self->head.clip->desc.seconds);
    self->changes++;
    count_marks(self, false);
    if (!lazy || self->bound_to.scene) {
        apply_now(node, self);
    }
    return true;
}

bool s2d_keyframe_player_set_time(s2d_node player, float seconds) {
    return s2d_seek_keyframes(player, seconds, false, __func__);
}

float s2d_keyframe_player_get_time(s2d_node player) {
    const s2d_keyframe_player *self = player_of(player, __func__);
    return self ? (float)self->head.time : 0;
}

bool s2d_keyframe_player_set_speed(s2d_node player, float speed) {
    s2d_keyframe_player *self = player_of(player, __func__);
    if (!self || !(isfinite(speed) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    if (fabsf(speed) > S2D_MAX_TIME_SCALE) {
        return s2d_fail(__func__, "the speed is %g, but S2D_MAX_TIME_SCALE is %d", speed, S2D_MAX_TIME_SCALE);
    }
    self->speed = speed;
    return true;
}

float s2d_keyframe_player_get_speed(s2d_node player) {
    const s2d_keyframe_player *self = s2d_data_of_kind(player, s2d_keyframe_player_kind(), __func__);
    return self ? self->speed : 0;
}

bool s2d_keyframe_player_set_callback(s2d_node player, s2d_keyframe_fn callback, void *user) {
    s2d_keyframe_player *self = player_of(player, __func__);
    if (self) {
        self->callback = callback;
        self->user = user;
    }
    return self != NULL;
}

const s2d_kind *s2d_keyframe_player_kind(void) {
    static const s2d_kind kind = {.name = "keyframe player",
                                  .data_size = sizeof(s2d_keyframe_player),
                                  .update = update,
                                  .clone = clone,
                                  .destroy = destroy,
                                  .built_in = true};
    return &kind;
}

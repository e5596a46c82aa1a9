/* A player sleeps with the nodes that it changes, as their actions do. See motion/sleeping_runs.h. */
#include "nodes/keyframes/player.h"

#include "motion/claims.h"
#include "scene/interpolation.h"
#include "scene/outdated.h"
#include "scene/tree.h"
#include "scene/variants.h"

static uint32_t next_target(const void *data, size_t *index) {
    const s2d_keyframe_player *self = data;
    while (self->head.clip && self->bound_to.scene && *index < self->head.clip->desc.track_count) {
        const s2d_node node = self->channels[(*index)++].binding.node;
        if (s2d_is_alive(node)) {
            return node.index;
        }
    }
    return S2D_NO_SLOT;
}

/* A track that does not blend is set only as it reaches a key, so until then the game's value stays. */
static bool is_undisturbed(const s2d_keyframe_track *track, const s2d_bound_track *channel) {
    if (channel->keys_set == 0) {
        return true;
    }
    s2d_variant set = track->keys[channel->keys_set - 1].value;
    return s2d_convert_variant(channel->binding.desc, &set, "") &&
           s2d_variant_equal(channel->binding.desc, set, s2d_binding_get(channel->binding));
}

/* Such a track does nothing between its keys, and the player wakes for each. */
static bool wakes_for_keys(const s2d_keyframe_track *track, const s2d_bound_track *channel) {
    return channel->keys_set > 0 && (track->key_count == 1 || !s2d_can_be_claimed(&channel->binding));
}

/* The node's seconds until one of those tracks may be set. */
static double seconds_until_key(const s2d_keyframe_player *self) {
    const s2d_keyframes_desc *clip = &self->head.clip->desc;
    const double rounding = 1e-6 * clip->seconds;
    double way = INFINITY;
    for (size_t i = 0; self->bound_to.scene && i < clip->track_count; i++) {
        const s2d_keyframe_track *track = &clip->tracks[i];
        const size_t next = self->channels[i].keys_set;
        if (track->key_count > 1 && s2d_is_alive(self->channels[i].binding.node) &&
            wakes_for_keys(track, &self->channels[i])) {
            const double from = next > 1 ? track->keys[next - 1].time : 0;
            const double to = next < track->key_count ? fminf(track->keys[next].time, clip->seconds) : clip->seconds;
            way = fmin(way, (self->speed < 0 ? self->head.time - from : to - self->head.time) - rounding);
        }
    }
    return self->speed == 0 ? INFINITY : way / fabsf(self->speed);
}

static bool claim(s2d_node player, void *data, s2d_claims *claims) {
    const s2d_keyframe_player *self = data;
    const s2d_keyframes *clip = self->head.clip;
    const s2d_error before = s2d_error_save();
    bool made = clip && s2d_node_equal(self->bound_to, s2d_node_get_parent(player));
    for (size_t i = 0; made && i < clip->desc.track_count; i++) {
        const s2d_keyframe_track *track = &clip->desc.tracks[i];
        const s2d_bound_track *channel = &self->channels[i];
        const s2d_node node = channel->binding.node;
        /* A node outside the parent could outlive the player unwarned. */
        made = !s2d_is_alive(node) ||
               (s2d_is_within(&node.scene->nodes, node.index, self->bound_to.index) &&
                (wakes_for_keys(track, channel) ||
                 (s2d_claim_property(claims, &channel->binding, (s2d_values){clip->ranges[i], .track = track}) &&
                  is_undisturbed(track, channel))));
    }
    s2d_error_restore(&before);
    return made;
}

static double fall_asleep(s2d_node node, void *data, bool frozen) {
    const double shortest_sleep = 0.5; /* seconds. For less, waking costs more than is saved */
    const s2d_keyframe_player *self = data;
    if (frozen) {
        return INFINITY;
    }
    const double limit = self->playing ? fmin(s2d_seconds_until_event(self), seconds_until_key(self)) : 0;
    if (limit < shortest_sleep || self->fade_seconds > 0) {
        return 0;
    }
    if (!self->sleep.with_actions) {
        s2d_set_add(&node.scene->unseen, node.index);
    }
    return self->sleep.with_actions ? limit : 0;
}

static void replay(void *data, double seconds) {
    s2d_keyframe_player *self = data;
    if (seconds > 0) {
        s2d_advance_player(self, seconds);
        s2d_apply_channels(s2d_handle(self->bound_to.scene, self->sleep.slot), self);
    }
}

static void wake(s2d_node node, void *data, double seconds) {
    size_t index = 0;
    for (uint32_t slot; (slot = next_target(data, &index));) {
        s2d_catch_up(node.scene, slot);
    }
    replay(data, seconds);
    index = 0;
    for (uint32_t slot; seconds > 0 && (slot = next_target(data, &index));) {
        s2d_exempt_from_lag(node.scene, slot);
    }
}

const s2d_sleep_type s2d_keyframe_player_sleep = {
    .fall_asleep = fall_asleep, .wake = wake, .claim = claim, .replay = replay, .next_target = next_target};

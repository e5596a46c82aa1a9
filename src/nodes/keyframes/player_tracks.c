/* From a clip's tracks to the nodes' properties. */
#include "nodes/keyframes/player.h"

#include "assets/store.h"
#include "scene/variants.h"

#include <math.h>
#include <string.h>

static bool blends(const s2d_property_desc *property) {
    return property->type == S2D_VARIANT_INT ||
           (property->type >= S2D_VARIANT_FLOAT && property->type <= S2D_VARIANT_COLOR);
}

static s2d_variant as_type(s2d_variant value, s2d_variant_type type) {
    if (value.type == S2D_VARIANT_FLOAT && type == S2D_VARIANT_INT) {
        return (s2d_variant){type, .integer = llround(fmin(fmax(value.number, -9e18), 9e18))};
    }
    return value.type == S2D_VARIANT_INT && type == S2D_VARIANT_FLOAT ? s2d_variant_from_number(s2d_number_in(value))
                                                                      : value;
}

static bool check_keys(const s2d_keyframe_track *track, const s2d_binding *binding, const char *call) {
    if (binding->top->read_only || binding->desc->read_only) {
        return s2d_fail(call, "it is read-only");
    }
    /* Those that blend are brought into the range. */
    const bool fits =
        blends(binding->desc) && as_type(track->keys->value, binding->desc->type).type == binding->desc->type;
    if (blends(binding->desc) && !fits && track->keys->value.type < S2D_VARIANT_FLOAT) {
        return s2d_fail(call, "it blends, and cannot be given bools, bits or enums");
    }
    for (size_t i = 0; i < track->key_count && !fits; i++) {
        s2d_variant value = track->keys[i].value;
        if (!s2d_convert_variant(binding->desc, &value, call)) {
            return false;
        }
    }
    return true;
}

/* Of the last error, without the name of its call. The other tracks play on, so it fails no call. */
static void warn_once(s2d_keyframes *clip, size_t track) {
    const char *cause = strchr(s2d_last_error(), ' ');
    if (!clip->has_warned) {
        clip->has_warned = true;
        s2d_log(&clip->assets->hooks, S2D_LOG_WARNING, "track %zu of a clip of keyframes is skipped:%s", track,
                cause ? cause : "");
    }
}

bool s2d_bind_channels(s2d_node parent, s2d_keyframes *clip, s2d_bound_track *channels, const char *call) {
    s2d_error outcome = s2d_error_save();
    bool whole = true;
    for (size_t i = 0; i < clip->desc.track_count; i++) {
        const s2d_keyframe_track *track = &clip->desc.tracks[i];
        const s2d_node node = s2d_node_find(parent, track->node);
        if (!node.scene) {
            warn_once(clip, i);
        }
        s2d_binding *binding = &channels[i].binding;
        *binding = node.scene ? s2d_node_bind(node, track->property) : (s2d_binding){0};
        channels[i].keys_set = 0;
        if (node.scene && !(binding->desc && check_keys(track, binding, track->property))) {
            *binding = (s2d_binding){0};
            if (!call) {
                warn_once(clip, i);
                continue;
            }
            s2d_fail(call, "track %zu, of \"%.100s\": %s", i, track->node, s2d_last_error());
            outcome = whole ? s2d_error_save() : outcome;
            whole = false;
        }
    }
    s2d_error_restore(&outcome);
    return whole;
}

void s2d_begin_fade(const s2d_keyframe_player *self, const s2d_keyframes *clip, s2d_bound_track *channels) {
    for (size_t i = 0; i < clip->desc.track_count; i++) {
        s2d_bound_track *channel = &channels[i];
        if (!s2d_is_alive(channel->binding.node) || !blends(channel->binding.desc)) {
            continue;
        }
        /* In the middle of another fade, or once stopped, no one track has the value that shows. */
        const bool plays_on = self->playing && self->fade_seconds == 0 && self->bound_to.scene;
        for (size_t old = 0; plays_on && old < self->head.clip->desc.track_count; old++) {
            const s2d_keyframe_track *track = &self->head.clip->desc.tracks[old];
            if (s2d_node_equal(self->channels[old].binding.node, channel->binding.node) &&
                strcmp(track->property, clip->desc.tracks[i].property) == 0) {
                channel->old_track = track;
            }
        }
        const s2d_error earlier = s2d_error_save();
        channel->old_value = s2d_binding_get(channel->binding);
        s2d_error_restore(&earlier); /* with none, the track is not faded */
    }
}

static s2d_variant sample(const s2d_keyframe_track *track, const s2d_property_desc *property, double time,
                          bool *moves) {
    const size_t reached = s2d_keys_until(track, (float)time);
    const s2d_keyframe *from = &track->keys[reached - (reached > 0)];
    const s2d_keyframe *to = from + (reached > 0 && reached < track->key_count);
    const float progress = from == to ? 0 : s2d_progress_to(to, time);
    const s2d_variant first = as_type(from->value, property->type), second = as_type(to->value, property->type);
    *moves = progress != 0 && !s2d_variant_equal(property, first, second);
    return s2d_variant_mix(property, first, second, progress);
}

static bool blend(const s2d_keyframe_player *self, const s2d_keyframe_track *track, const s2d_bound_track *channel) {
    const s2d_binding binding = channel->binding;
    bool moves = false;
    s2d_variant value = sample(track, binding.desc, self->head.time, &moves);
    if (self->fade_seconds > 0 && channel->old_value.type == value.type) {
        const s2d_variant old =
            channel->old_track ? sample(channel->old_track, binding.desc, self->old.time, &moves) : channel->old_value;
        value = s2d_variant_mix(binding.desc, old, value, (float)(self->faded / self->fade_seconds));
        moves = true;
    }
    /* A value that stands still should not have its node drawn again. */
    return (!moves && s2d_variant_equal(binding.desc, value, s2d_binding_get(binding))) ||
           s2d_binding_set(binding, value);
}

static bool step(const s2d_keyframe_player *self, const s2d_keyframe_track *track, s2d_bound_track *channel) {
    const size_t reached = s2d_keys_until(track, (float)self->head.time);
    const size_t key = reached - (reached > 0);
    const bool is_set = channel->keys_set == key + 1;
    channel->keys_set = key + 1;
    return is_set || s2d_binding_set(channel->binding, track->keys[key].value);
}

bool s2d_apply_channels(s2d_node node, s2d_keyframe_player *self) {
    s2d_keyframes *clip = self->head.clip;
    const uint32_t changes = self->changes;
    bool goes_on = true;
    if (self->applying) {
        return true; /* one of its own tracks leads back to it */
    }
    const s2d_error earlier = s2d_error_save();
    self->applying = true;
    s2d_keyframes_hold(clip);
    for (size_t i = 0; goes_on && i < clip->desc.track_count; i++) {
        s2d_bound_track *channel = &self->channels[i];
        if (!s2d_is_alive(channel->binding.node)) {
            continue;
        }
        const s2d_keyframe_track *track = &clip->desc.tracks[i];
        const bool taken = blends(channel->binding.desc) ? blend(self, track, channel) : step(self, track, channel);
        goes_on = s2d_is_alive(node) && self->changes == changes;
        if (!taken) {
            warn_once(clip, i);
        }
        if (!taken && goes_on) {
            channel->keys_set = 0; /* it is tried again */
        }
    }
    if (s2d_is_alive(node)) {
        self->applying = false;
    }
    s2d_error_restore(&earlier);
    s2d_keyframes_drop(clip);
    return goes_on;
}

/* The inside of a keyframe player. */
#ifndef S2D_NODES_KEYFRAMES_PLAYER_H
#define S2D_NODES_KEYFRAMES_PLAYER_H

#include "nodes/keyframes/keyframes.h"
#include "scene/sleep.h"

#include <scene2d/reflection.h>

/* What a player has for each track of its clip. */
typedef struct s2d_bound_track {
    s2d_binding binding; /* null if its node was missing */
    size_t keys_set;     /* of a track that does not blend: how many had been reached when it was last set, plus 1 */
    /* What a fade comes from: a track of the clip before, or else a value, unless that has no type. */
    const s2d_keyframe_track *old_track;
    s2d_variant old_value;
} s2d_bound_track;

/* A place in a clip. */
typedef struct s2d_playhead {
    s2d_keyframes *clip; /* held, or NULL */
    double time;
    int passes_left; /* after this one, or S2D_FOREVER */
} s2d_playhead;

typedef struct s2d_keyframe_player {
    s2d_sleep sleep;
    const s2d_assets *assets;
    s2d_playhead head, old; /* the second during a fade */
    double fade_seconds, faded;
    s2d_bound_track *channels;
    s2d_node bound_to;   /* the parent from which their paths were followed. Null until they have been */
    size_t marks_before; /* the playhead */
    uint32_t changes;    /* by calls, so that an update notices those that the game's code makes */
    float speed;
    bool playing, applying;
    s2d_keyframe_fn callback;
    void *user;
} s2d_keyframe_player;

const s2d_kind *s2d_keyframe_player_kind(void);

/* In player_tracks.c. Each channel that fails is left null, and the first one's error stays. With no `call` to
 * fail, it is a warning. */
bool s2d_bind_channels(s2d_node parent, s2d_keyframes *clip, s2d_bound_track *channels, const char *call);
/* Finds what each new channel fades from. */
void s2d_begin_fade(const s2d_keyframe_player *self, const s2d_keyframes *clip, s2d_bound_track *channels);
/* Sets the nodes' properties. A game's setter may call anything: false if the player is gone, or was changed. */
bool s2d_apply_channels(s2d_node node, s2d_keyframe_player *self);

/* In player.c. Moves on by so many of the node's seconds, with no events, and sets nothing. */
void s2d_advance_player(s2d_keyframe_player *self, double seconds);
/* The node's seconds until it must act: at its end, or if it has a callback at its next event. */
double s2d_seconds_until_event(const s2d_keyframe_player *self);

/* With `lazy`, these look nothing up and set nothing until the next update, when a file's other nodes are there. */
bool s2d_play_keyframes(s2d_node node, s2d_keyframes *clip, float fade, bool lazy, const char *call);
bool s2d_seek_keyframes(s2d_node node, float seconds, bool lazy, const char *call);
/* Sets what such a player, or a clone, starts with, without waiting for that update. It may run the game's code. */
void s2d_show_unbound_keyframes(s2d_node node);

/* In player_sleep.c. */
extern const s2d_sleep_type s2d_keyframe_player_sleep;

#endif

/** @file
 * Keyframe animation, for cut-scenes and menus. *Keyframes* are a clip of tracks, each of which gives one property of
 * one node its values over time. They name nodes by path, so any number of subtrees can share them. A *player* is a
 * node that plays them on its parent's subtree.
 *
 *     const s2d_keyframe_track fade = {"title", "opacity", S2D_KEYS(s2d_number_key(0, 0, S2D_EASE_LINEAR),
 *                                                          s2d_number_key(2, 1, S2D_EASE_SINE_OUT))};
 *     s2d_keyframes *intro = s2d_keyframes_create(assets, &(s2d_keyframes_desc){.tracks = &fade, .track_count = 1});
 *     s2d_keyframe_player_create(menu, intro);
 *
 * Each create is one reference, as with textures, and players hold their own. Releasing is optional. */
#ifndef SCENE2D_KEYFRAMES_H
#define SCENE2D_KEYFRAMES_H

#include <scene2d/easing.h>
#include <scene2d/variant.h>

S2D_BEGIN_DECLS

/** The most tracks in one clip. */
#define S2D_MAX_KEYFRAME_TRACKS 4096

/** Tracks and marks, which never change. They belong to a store, and keep the assets in their keys alive. */
typedef struct s2d_keyframes s2d_keyframes;

/** A value at a moment. */
typedef struct s2d_keyframe {
    float time;           /**< In seconds from the start. Not before the key before it. */
    s2d_variant value;    /**< As s2d_binding_set() takes it, but no node, camera, record, list, atlas or clip. */
    s2d_ease ease;        /**< Of the way here from the key before. */
    float ease_parameter; /**< As in s2d_ease_apply_with(). Default: the curve's usual one. */
    bool step;            /**< The value before stays until this moment. */
} s2d_keyframe;

/** A key of a float, or of an int, a bool or an enum. */
S2D_API s2d_keyframe s2d_number_key(float time, double number, s2d_ease ease);
/** A key of a position, a scale or a size. */
S2D_API s2d_keyframe s2d_vec2_key(float time, float x, float y, s2d_ease ease);
/** A key of a colour. */
S2D_API s2d_keyframe s2d_color_key(float time, s2d_color color, s2d_ease ease);
/** A key of a text, or of an enum by the name of its value. */
S2D_API s2d_keyframe s2d_text_key(float time, const char *text);

/** One property's keys. It has the first one's value until that, and the last one's after it.
 *
 * Numbers, vectors and colours blend, and the player keeps them at their values while it plays. Others, such as a bool,
 * a text or a frame, are set once as each key is reached. */
typedef struct s2d_keyframe_track {
    const char *node;         /**< A path from the player's parent, as s2d_node_find() takes it. Default: the parent. */
    const char *property;     /**< A path as s2d_node_bind() takes it, such as "position.x". */
    const s2d_keyframe *keys; /**< At least one, all with values of one type. */
    size_t key_count;         /**< The length of `keys`. */
} s2d_keyframe_track;

/** The `keys` and `key_count` of its arguments, in C. They last until the end of the enclosing block. */
#define S2D_KEYS(...)                                                                                                  \
    (const s2d_keyframe[]){__VA_ARGS__}, sizeof((const s2d_keyframe[]){__VA_ARGS__}) / sizeof(s2d_keyframe)

/** A named moment, such as "thunder", which the player's callback hears of. */
typedef struct s2d_keyframe_mark {
    float time;       /**< In seconds from the start. Not before the mark before it. */
    const char *name; /**< What the event's `mark` reads. */
} s2d_keyframe_mark;

/** Options for s2d_keyframes_create(). All that it points to is copied. */
typedef struct s2d_keyframes_desc {
    const s2d_keyframe_track *tracks; /**< Of two for one property, the later wins. */
    size_t track_count;               /**< The length of `tracks`. */
    const s2d_keyframe_mark *marks;   /**< Default: none. */
    size_t mark_count;                /**< The length of `marks`. */
    float seconds;                    /**< Of one pass, which no key or mark may come after. Default: until the last. */
    int times;                        /**< Passes, or S2D_FOREVER. Default: 1. */
} s2d_keyframes_desc;

/** A clip. Its paths and properties are looked up only when it is played. */
S2D_API s2d_keyframes *s2d_keyframes_create(s2d_assets *assets, const s2d_keyframes_desc *desc);
/** Takes one more reference, and returns `keyframes`. */
S2D_API s2d_keyframes *s2d_keyframes_retain(s2d_keyframes *keyframes);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_keyframes_release(s2d_keyframes *keyframes);
/** All that is in it, defaults filled in. What that points to lasts as long as it does. */
S2D_API s2d_keyframes_desc s2d_keyframes_get_desc(const s2d_keyframes *keyframes);

/** A node that plays keyframes, starting with these unless they are NULL. It draws nothing, takes no room in a layout,
 * and obeys its own pause and time scale. A clone plays on from the same moment, on the nodes around the clone. */
S2D_API s2d_node s2d_keyframe_player_create(s2d_node parent, s2d_keyframes *keyframes);
/** Plays a clip from its start, and sets its first values at once. Does nothing if it is playing that clip already, so
 * it can be called in every frame. NULL stops it, and lets go of the clip.
 *
 * For `fade_seconds`, values blend from those of the clip before, which plays on meanwhile, or else from those that the
 * nodes have now. A property that the new clip lacks stays as it is.
 *
 * Fails if a node lacks a track's property, or that cannot take the keys. A track whose node is missing or refuses a
 * value is skipped, with one warning, and so is one whose node is destroyed later, with none. */
S2D_API bool s2d_keyframe_player_play(s2d_node player, s2d_keyframes *keyframes, float fade_seconds);
/** The clip that it plays, or has stopped in, borrowed. NULL with no error if there is none. */
S2D_API s2d_keyframes *s2d_keyframe_player_get_keyframes(s2d_node player);
/** Stops where it is, or plays on from there. At the end, it starts again. */
S2D_API bool s2d_keyframe_player_set_playing(s2d_node player, bool playing);
/** Whether it has a clip that has neither ended nor been stopped. */
S2D_API bool s2d_keyframe_player_get_playing(s2d_node player);
/** Goes to a time of the present pass, which is clamped to that, and sets the values at once, even if it is stopped. It
 * ends a fade. Marks on the way are not heard, but one at that very time is. */
S2D_API bool s2d_keyframe_player_set_time(s2d_node player, float seconds);
/** Where it is in the present pass. */
S2D_API float s2d_keyframe_player_get_time(s2d_node player);
/** 2 plays this and later clips twice as fast. A negative speed plays them backwards, and so from their ends. */
S2D_API bool s2d_keyframe_player_set_speed(s2d_node player, float speed);
/** Its own speed. Default: 1. */
S2D_API float s2d_keyframe_player_get_speed(s2d_node player);

/** What happened to a playing clip. */
typedef enum s2d_keyframe_event_type {
    S2D_KEYFRAME_EVENT_MARK, /**< It reached a mark. */
    S2D_KEYFRAME_EVENT_LOOP, /**< It began another pass. */
    S2D_KEYFRAME_EVENT_END   /**< Its last pass is over. The last values stay. */
} s2d_keyframe_event_type;

/** An event. It lasts for one call. */
typedef struct s2d_keyframe_event {
    s2d_keyframe_event_type type; /**< What happened. */
    s2d_keyframes *keyframes;     /**< That it happened to, borrowed. */
    const char *mark;             /**< The mark's name, or else "". */
} s2d_keyframe_event;

/** Runs in s2d_scene_update(), and finds the nodes as they are at the event's own moment. It may call anything, and a
 * clip that it plays gets the rest of the update's time. Past 10,000 events in one update, the rest are left out. */
typedef void (*s2d_keyframe_fn)(void *user, s2d_node player, const s2d_keyframe_event *event);
/** Sets the function that hears the player's events, which a clone has too. NULL removes it. */
S2D_API bool s2d_keyframe_player_set_callback(s2d_node player, s2d_keyframe_fn callback, void *user);

S2D_END_DECLS

#endif

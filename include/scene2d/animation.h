/** @file
 * Frame animation. A clip is a list of frames with their durations, and any number of sprites may play it.
 *
 *     s2d_clip *run = s2d_clip_from_pattern(atlas, "fox_run_%d", &(s2d_clip_desc){.fps = 12});
 *     s2d_sprite_play(fox, run);
 *
 * Each clip made is one reference, as with textures, and sprites hold their own. Releasing is optional. */
#ifndef SCENE2D_ANIMATION_H
#define SCENE2D_ANIMATION_H

#include <scene2d/action.h>
#include <scene2d/atlas.h>

S2D_BEGIN_DECLS

/** Frames and how they play. It belongs to its frames' store, and keeps them alive. */
typedef struct s2d_clip s2d_clip;

/** The order in which a clip's frames play. */
typedef enum s2d_clip_direction {
    S2D_CLIP_DEFAULT, /**< The tag's, or else forward. */
    S2D_CLIP_FORWARD,
    S2D_CLIP_REVERSE,
    S2D_CLIP_PING_PONG,        /**< To the last frame and back, showing neither end twice. */
    S2D_CLIP_PING_PONG_REVERSE /**< The same, from the last frame. */
} s2d_clip_direction;

/** A name for a frame of a clip, such as "footstep", which that frame's events carry. */
typedef struct s2d_clip_mark {
    size_t frame; /**< From 0, in forward order. A frame has at most one mark. */
    const char *name;
} s2d_clip_mark;

/** Options for making a clip. All that it points to is copied. */
typedef struct s2d_clip_desc {
    float fps;              /**< Frames a second. Default: the atlas's duration for each frame, or else 10. */
    const float *durations; /**< Seconds for each frame, in forward order. A 0 leaves that frame to `fps`. */
    size_t duration_count;  /**< 0, or the number of frames. */
    s2d_clip_direction direction;
    /** 1 plays it once, and S2D_FOREVER loops. A ping-pong's time is there and back. Default: the tag's, or a loop. */
    int times;
    const s2d_clip_mark *marks;
    size_t mark_count;
} s2d_clip_desc;

/** A clip of at least one frame, all of one store. */
S2D_API s2d_clip *s2d_clip_create(s2d_frame *const *frames, size_t count, const s2d_clip_desc *desc);
/** A clip of the frames whose names fit a pattern such as "run_%d.png", in the order of their numbers. The one "%d"
 * stands for any digits, "%04d" for at least four, and "%%" for a percent sign. */
S2D_API s2d_clip *s2d_clip_from_pattern(const s2d_atlas *atlas, const char *pattern, const s2d_clip_desc *desc);
/** A clip of an atlas's tag, with the file's durations, direction and repeats. A NULL tag is the whole atlas. */
S2D_API s2d_clip *s2d_clip_from_tag(const s2d_atlas *atlas, const char *tag, const s2d_clip_desc *desc);
/** Takes one more reference, and returns `clip`. */
S2D_API s2d_clip *s2d_clip_retain(s2d_clip *clip);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_clip_release(s2d_clip *clip);
/** How many frames it has. */
S2D_API size_t s2d_clip_count_frames(const s2d_clip *clip);
/** A frame by its place in forward order, borrowed. */
S2D_API s2d_frame *s2d_clip_get_frame(const s2d_clip *clip, size_t index);
/** The seconds from its start to its end, or those of one loop if it has no end. */
S2D_API float s2d_clip_get_duration(const s2d_clip *clip);

/** Shows a clip's first frame and plays on from there. Does nothing if the sprite is playing that clip already, so it
 * can be called in every frame. A clip that has ended starts again. */
S2D_API bool s2d_sprite_play(s2d_node sprite, s2d_clip *clip);
/** Plays a clip from a time within it, whatever is playing. 0 restarts it. */
S2D_API bool s2d_sprite_play_from(s2d_node sprite, s2d_clip *clip, float seconds);
/** Stops on the frame that is showing, with no event, and lets go of the clip. */
S2D_API bool s2d_sprite_stop(s2d_node sprite);
/** Whether it has a clip that has not ended. */
S2D_API bool s2d_sprite_is_playing(s2d_node sprite);
/** The clip that it is playing, or has played to the end, borrowed. NULL with no error if there is none. */
S2D_API s2d_clip *s2d_sprite_get_clip(s2d_node sprite);
/** Which of that clip's frames is showing, in forward order. */
S2D_API size_t s2d_sprite_get_clip_frame(s2d_node sprite);
/** 2 plays this and later clips twice as fast, and 0 holds the frame. Multiplies with the sprite's time scale. */
S2D_API bool s2d_sprite_set_clip_speed(s2d_node sprite, float speed);
/** Its own speed. Default: 1. */
S2D_API float s2d_sprite_get_clip_speed(s2d_node sprite);

/** What happened to a playing clip. */
typedef enum s2d_clip_event_type {
    S2D_CLIP_EVENT_FRAME, /**< A frame's turn began. None is skipped, however long an update is. */
    S2D_CLIP_EVENT_LOOP,  /**< It came round to its first frame again, whose event follows. */
    S2D_CLIP_EVENT_END    /**< Its last frame's time is up. That frame stays. */
} s2d_clip_event_type;

/** An event. It lasts for one call. */
typedef struct s2d_clip_event {
    s2d_clip_event_type type;
    s2d_clip *clip;
    size_t frame;     /**< That is showing, in forward order. */
    const char *mark; /**< For a frame event, the frame's mark. Otherwise, and if it has none, "". */
} s2d_clip_event;

/** Runs in s2d_scene_update(). It may call anything, and a clip that it plays gets the rest of the update's time. */
typedef void (*s2d_clip_fn)(s2d_node sprite, const s2d_clip_event *event, void *data);
/** Sets the function that hears the events of all clips that the sprite plays. NULL removes it. */
S2D_API bool s2d_sprite_set_clip_callback(s2d_node sprite, s2d_clip_fn callback, void *data);

S2D_END_DECLS

#endif

/** @file
 * Frame animation. An animation is a list of frames with their durations, and any number of sprites may play it.
 *
 *     s2d_animation *run = s2d_animation_from_pattern(atlas, "fox_run_%d", &(s2d_animation_desc){.fps = 12});
 *     s2d_sprite_play(fox, run);
 *
 * Each call that makes an animation makes a new one, which lasts until it is released or its store ends. So make it
 * once and keep it, or call s2d_sprite_play_tag(). Sprites hold their own references. An animation of a tag or a
 * pattern is made again when its atlas is reloaded. Its sprites keep their time. */
#ifndef SCENE2D_ANIMATION_H
#define SCENE2D_ANIMATION_H

#include <scene2d/action.h>
#include <scene2d/atlas.h>

S2D_BEGIN_DECLS

/** Frames and how they play. It belongs to its frames' store, and keeps them alive. */
typedef struct s2d_animation s2d_animation;

/** A name for a frame of an animation, such as "footstep", which that frame's events carry. */
typedef struct s2d_animation_mark {
    size_t frame;     /**< From 0, in forward order. A frame has at most one mark. */
    const char *name; /**< What the event's `mark` reads. */
} s2d_animation_mark;

/** Options for making an animation. All that it points to is copied. */
typedef struct s2d_animation_desc {
    float fps;                    /**< Frames a second. Default: the atlas's duration for each frame, or else 10. */
    const float *durations;       /**< Seconds for each frame, in forward order. A 0 leaves that frame to `fps`. */
    size_t duration_count;        /**< 0, or the number of frames. */
    s2d_play_direction direction; /**< Default: the tag's, or else forward. */
    /** 1 plays it once, and S2D_FOREVER loops. A ping-pong's time is there and back. Default: the tag's, or a loop. */
    int times;
    const s2d_animation_mark *marks; /**< Names for some of the frames. Default: none. */
    size_t mark_count;               /**< The length of `marks`. */
} s2d_animation_desc;

/** An animation of at least one frame, all of one store. */
S2D_API s2d_animation *s2d_animation_create(s2d_frame *const *frames, size_t count, const s2d_animation_desc *desc);
/** An animation of the frames whose names fit a pattern such as "run_%d.png", in the order of their numbers. The one
 * "%d" stands for any digits, "%04d" for at least four, and "%%" for a percent sign. */
S2D_API s2d_animation *s2d_animation_from_pattern(const s2d_atlas *atlas, const char *pattern,
                                                  const s2d_animation_desc *desc);
/** An animation of an atlas's tag, with the file's durations, direction and repeats. A NULL tag is the whole atlas. */
S2D_API s2d_animation *s2d_animation_from_tag(const s2d_atlas *atlas, const char *tag, const s2d_animation_desc *desc);
/** Takes one more reference, and returns `animation`. */
S2D_API s2d_animation *s2d_animation_retain(s2d_animation *animation);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_animation_release(s2d_animation *animation);
/** How many frames it has. */
S2D_API size_t s2d_animation_count_frames(const s2d_animation *animation);
/** A frame by its place in forward order, borrowed. */
S2D_API s2d_frame *s2d_animation_get_frame(const s2d_animation *animation, size_t index);
/** The seconds from its start to its end, or those of one loop if it has no end. */
S2D_API float s2d_animation_get_duration(const s2d_animation *animation);

/** Shows an animation's first frame and plays on from there. Does nothing if the sprite is playing that animation
 * already, so it can be called in every frame. An animation that has ended starts again. */
S2D_API bool s2d_sprite_play(s2d_node sprite, s2d_animation *animation);
/** The same for an atlas's tag as its file has it, or for the whole atlas with NULL. There is nothing to keep or to
 * release: the sprites that play a tag in this way share one animation. */
S2D_API bool s2d_sprite_play_tag(s2d_node sprite, const s2d_atlas *atlas, const char *tag);
/** Plays an animation from a time within it, whatever is playing. 0 restarts it. */
S2D_API bool s2d_sprite_play_from(s2d_node sprite, s2d_animation *animation, float seconds);
/** Stops on the frame that is showing, with no event, and lets go of the animation. */
S2D_API bool s2d_sprite_stop(s2d_node sprite);
/** Whether it has an animation that has not ended. */
S2D_API bool s2d_sprite_is_playing(s2d_node sprite);
/** The animation that it is playing, or has played to the end, borrowed. NULL with no error if there is none. */
S2D_API s2d_animation *s2d_sprite_get_animation(s2d_node sprite);
/** Which of that animation's frames is showing, in forward order. */
S2D_API size_t s2d_sprite_get_animation_index(s2d_node sprite);
/** The seconds that it has played of that animation, or of the present loop, as s2d_sprite_play_from() takes them. */
S2D_API float s2d_sprite_get_animation_time(s2d_node sprite);
/** 2 plays this and later animations twice as fast, and 0 holds the frame. Multiplies with the sprite's time scale. */
S2D_API bool s2d_sprite_set_animation_speed(s2d_node sprite, float speed);
/** Its own speed. Default: 1. */
S2D_API float s2d_sprite_get_animation_speed(s2d_node sprite);

/** What happened to a playing animation. */
typedef enum s2d_animation_event_type {
    S2D_ANIMATION_EVENT_FRAME, /**< A frame's turn began. None is skipped, however long an update is. */
    S2D_ANIMATION_EVENT_LOOP,  /**< It came round to its first frame again, whose event follows. */
    S2D_ANIMATION_EVENT_END    /**< Its last frame's time is up. That frame stays. */
} s2d_animation_event_type;

/** An event. It lasts for one call. */
typedef struct s2d_animation_event {
    s2d_animation_event_type type; /**< What happened. */
    s2d_animation *animation;      /**< That it happened to, borrowed. */
    size_t frame;                  /**< That is showing, in forward order. */
    const char *mark;              /**< For a frame event, the frame's mark. Otherwise, and if it has none, "". */
} s2d_animation_event;

/** Runs in s2d_scene_update(). It may call anything, and an animation that it plays gets the rest of the update's time.
 */
typedef void (*s2d_animation_fn)(void *user, s2d_node sprite, const s2d_animation_event *event);
/** Sets the function that hears the events of all animations that the sprite plays. NULL removes it. A sprite that has
 * one is played even while it is out of view. */
S2D_API bool s2d_sprite_set_animation_callback(s2d_node sprite, s2d_animation_fn callback, void *user);

S2D_END_DECLS

#endif

/** @file
 * Skeletons: nodes that pose and draw an armature.
 *
 *     s2d_node hero = s2d_skeleton_create(root, s2d_armature_load(assets, "hero_ske.json", NULL));
 *     s2d_skeleton_play(hero, "run", &(s2d_skeleton_play_desc){.fade = 0.2F});
 *
 * A pose starts as the setup pose. Each layer, from 0 up, changes what its animation has keys for. What the game has
 * set comes next, and IK last. Getters are always up to date. The error for an unknown name gives the nearest one. A
 * clone has the same pose and plays on from there, with no callback. */
#ifndef SCENE2D_SKELETON_H
#define SCENE2D_SKELETON_H

#include <scene2d/armature.h>

S2D_BEGIN_DECLS

/** How many layers a skeleton has. */
#define S2D_MAX_SKELETON_LAYERS 8

/** A skeleton in its setup pose. It holds its armature. */
S2D_API s2d_node s2d_skeleton_create(s2d_node parent, s2d_armature *armature);
/** Changes its armature, as a reload does: whatever has the same name in the new one is kept. NULL shows nothing. */
S2D_API bool s2d_skeleton_set_armature(s2d_node skeleton, s2d_armature *armature);
/** Its armature, borrowed, or NULL. */
S2D_API s2d_armature *s2d_skeleton_get_armature(s2d_node skeleton);

/* ---- Animations ---- */

/** Options for s2d_skeleton_play(). */
typedef struct s2d_skeleton_play_desc {
    float fade;       /**< Seconds to cross-fade over, from what the layer shows. */
    int layer;        /**< From 0. */
    int times;        /**< Passes, or S2D_FOREVER. After the last, its pose stays. Default: the animation's own. */
    const char *bone; /**< It changes only this bone and those below it, with their slots. Default: all. */
    bool additive;    /**< What it changes from the setup pose is added to the layers below. */
    bool restart;     /**< Even if it is playing already. */
} s2d_skeleton_play_desc;

/** Plays an animation, or the default one for NULL. Does nothing if the layer is playing it already, so it can be
 * called in every frame. One that has ended starts again. */
S2D_API bool s2d_skeleton_play(s2d_node skeleton, const char *animation, const s2d_skeleton_play_desc *desc);
/** Empties a layer, fading out over so many seconds. */
S2D_API bool s2d_skeleton_stop(s2d_node skeleton, int layer, float fade);
/** The animation that a layer is playing, or has played to the end. "" if there is none. */
S2D_API const char *s2d_skeleton_get_animation(s2d_node skeleton, int layer);
/** Whether a layer has an animation that has not ended. */
S2D_API bool s2d_skeleton_is_playing(s2d_node skeleton, int layer);
/** Jumps to so many seconds after the start of a layer's animation, with no events. */
S2D_API bool s2d_skeleton_set_time(s2d_node skeleton, int layer, float seconds);
/** The seconds into the pass that a layer is in. */
S2D_API float s2d_skeleton_get_time(s2d_node skeleton, int layer);
/** 2 plays a layer twice as fast, and 0 holds it. Multiplies with the node's time scale. Nested armatures take the
 * speed of layer 0. */
S2D_API bool s2d_skeleton_set_speed(s2d_node skeleton, int layer, float speed);
/** A layer's speed. Default: 1. */
S2D_API float s2d_skeleton_get_speed(s2d_node skeleton, int layer);
/** How much a layer counts against those below it, from 0 to 1. */
S2D_API bool s2d_skeleton_set_weight(s2d_node skeleton, int layer, float weight);
/** A layer's weight. Default: 1. */
S2D_API float s2d_skeleton_get_weight(s2d_node skeleton, int layer);

/** What happened to a playing animation. One that is fading out has no events. */
typedef enum s2d_skeleton_event_type {
    S2D_SKELETON_EVENT_MARK, /**< It reached a mark. */
    S2D_SKELETON_EVENT_LOOP, /**< It began another pass. */
    S2D_SKELETON_EVENT_END   /**< Its last pass is over. */
} s2d_skeleton_event_type;

/** An event. It lasts for one call. */
typedef struct s2d_skeleton_event {
    s2d_skeleton_event_type type; /**< What happened. */
    const char *animation;        /**< That it happened to. */
    int layer;                    /**< That plays it. -1 for a nested armature, which has only marks. */
    s2d_skeleton_mark mark;       /**< For other types, its name and bone are "". */
} s2d_skeleton_event;

/** Runs in s2d_scene_update(), with the skeleton as it is at that moment. It may call anything, and an animation that
 * it plays gets the rest of the update's time. */
typedef void (*s2d_skeleton_fn)(void *user, s2d_node skeleton, const s2d_skeleton_event *event);
/** Sets the function that hears its events, in view or not, and up to 65,536 in an update. NULL removes it. */
S2D_API bool s2d_skeleton_set_callback(s2d_node skeleton, s2d_skeleton_fn callback, void *user);

/* ---- Bones ---- */

/** Holds a bone at a position in its parent, whatever the animations say. */
S2D_API bool s2d_skeleton_set_bone_position(s2d_node skeleton, const char *bone, float x, float y);
/** The same, at the position that is now at a world point. It suits the target of an IK constraint. */
S2D_API bool s2d_skeleton_set_bone_world_position(s2d_node skeleton, const char *bone, float x, float y);
/** Holds a bone at so many degrees clockwise from its parent. */
S2D_API bool s2d_skeleton_set_bone_rotation(s2d_node skeleton, const char *bone, float degrees);
/** Holds a bone at a scale. */
S2D_API bool s2d_skeleton_set_bone_scale(s2d_node skeleton, const char *bone, float x, float y);
/** Gives a bone back to the animations. */
S2D_API bool s2d_skeleton_reset_bone(s2d_node skeleton, const char *bone);
/** Where a bone is in its parent, before IK. */
S2D_API s2d_bone_pose s2d_skeleton_get_bone_pose(s2d_node skeleton, const char *bone);
/** From a bone's space to the node's, after IK. */
S2D_API s2d_affine s2d_skeleton_get_bone_transform(s2d_node skeleton, const char *bone);
/** Holds an IK constraint at a weight from 0 to 1. A negative one gives it back to the animations. */
S2D_API bool s2d_skeleton_set_ik_weight(s2d_node skeleton, const char *constraint, float weight);

/** A child of the skeleton that follows a bone, to attach other nodes to. The skeleton sets its position, rotation and
 * scale. As any child, it is drawn in front of the whole skeleton, or behind it if its z is negative. */
S2D_API s2d_node s2d_socket_create(s2d_node skeleton, const char *bone);
/** Has it follow another bone. "" is none. */
S2D_API bool s2d_socket_set_bone(s2d_node socket, const char *bone);
/** The bone that it follows, whenever its parent is a skeleton that has one of that name. */
S2D_API const char *s2d_socket_get_bone(s2d_node socket);

/* ---- Slots and skins ---- */

/** Shows a skin's attachments, and the default skin's where it has none. */
S2D_API bool s2d_skeleton_set_skin(s2d_node skeleton, const char *skin);
/** Its skin. At first it is "default". */
S2D_API const char *s2d_skeleton_get_skin(s2d_node skeleton);
/** Holds a slot at an attachment, or at none for NULL, whatever the animations say. */
S2D_API bool s2d_skeleton_set_attachment(s2d_node skeleton, const char *slot, const char *attachment);
/** Holds a slot at a colour. */
S2D_API bool s2d_skeleton_set_slot_color(s2d_node skeleton, const char *slot, s2d_color color);
/** Gives a slot back to the animations. */
S2D_API bool s2d_skeleton_reset_slot(s2d_node skeleton, const char *slot);

/** What a slot shows now. */
typedef struct s2d_slot_state {
    const char *attachment; /**< Its name, or "". */
    const char *image;      /**< The name of its frame in the atlas, or "". */
    s2d_frame *frame;       /**< Borrowed. NULL if it draws nothing. */
    s2d_color color, dark;  /**< Its two tints. */
    size_t order;           /**< Its place among all the slots, from the back. */
} s2d_slot_state;

/** What a slot shows now. */
S2D_API s2d_slot_state s2d_skeleton_get_slot(s2d_node skeleton, const char *slot);
/** Writes up to `capacity` vertices of a slot's attachment, in the node's space, and returns how many it has. A picture
 * has the corners of its trimmed part, clockwise from the top-left. */
S2D_API size_t s2d_skeleton_list_vertices(s2d_node skeleton, const char *slot, s2d_vec2 *vertices, size_t capacity);

S2D_END_DECLS

#endif

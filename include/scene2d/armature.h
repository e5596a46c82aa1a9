/** @file
 * Armatures: the bones, pictures and animations that any number of skeleton nodes share. See skeleton.h.
 *
 * Each load or create is one reference, as with textures, and skeletons hold their own. Releasing is optional. Names
 * that an armature lends last until it is reloaded. */
#ifndef SCENE2D_ARMATURE_H
#define SCENE2D_ARMATURE_H

#include <scene2d/atlas.h>
#include <scene2d/easing.h>
#include <scene2d/node.h>

S2D_BEGIN_DECLS

/** The most bones in an armature, with those nested in it. Likewise slots, IK constraints, skins and animations. */
#define S2D_MAX_ARMATURE_ITEMS 4096
/** The most memory for an armature's vertices, keys and names, in bytes. */
#define S2D_MAX_ARMATURE_BYTES 134217728

/** Bones, slots, skins and animations. */
typedef struct s2d_armature s2d_armature;

/** Options for s2d_armature_load(). */
typedef struct s2d_armature_file_desc {
    /** Which of the file's armatures. Default: the one with the most bones, of those that no other holds. */
    const char *name;
    /** The path of its atlas, in any format. If that ends in a number, as "hero_tex_0.json" does, the next ones are
     * read too. Default: the one beside it, under the name that the editor gives. */
    const char *atlas;
    s2d_texture_desc texture; /**< For the atlas's pages. */
} s2d_armature_file_desc;

/** Reads DragonBones JSON 4.5 to 5.5. The same normalised path and desc give the same armature. The bones, slots and
 * animations of a nested armature are named after the slot that holds it, as "weapon>muzzle". */
S2D_API s2d_armature *s2d_armature_load(s2d_assets *assets, const char *path, const s2d_armature_file_desc *desc);
/** Takes one more reference, and returns `armature`. */
S2D_API s2d_armature *s2d_armature_retain(s2d_armature *armature);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_armature_release(s2d_armature *armature);

/** The things in an armature that have names. */
typedef enum s2d_armature_list {
    S2D_ARMATURE_BONES,      /**< In the order in which they were given. */
    S2D_ARMATURE_SLOTS,      /**< Likewise. */
    S2D_ARMATURE_IK,         /**< Its IK constraints. */
    S2D_ARMATURE_SKINS,      /**< The first is "default". */
    S2D_ARMATURE_ANIMATIONS, /**< In the order in which they were given. */
    S2D_ARMATURE_SIBLINGS    /**< The armatures of its file, with itself. None if it was built in code. */
} s2d_armature_list;

/** How many it has of some things. */
S2D_API size_t s2d_armature_count_items(const s2d_armature *armature, s2d_armature_list list);
/** The name of one, from 0. */
S2D_API const char *s2d_armature_get_item_name(const s2d_armature *armature, s2d_armature_list list, size_t index);
/** The seconds of one pass of an animation. NULL is the default one. */
S2D_API float s2d_armature_get_duration(const s2d_armature *armature, const char *animation);

/* ---- Building one in code. Numbers are from -10,000,000 to 10,000,000. ---- */

/** A place in a parent's space, as a node has one. */
typedef struct s2d_bone_pose {
    float x, y;             /**< Right and up. */
    float rotation;         /**< Degrees clockwise. */
    float skew;             /**< Degrees by which its y axis turns further. */
    float scale_x, scale_y; /**< In a desc, both are 1 if both are left at 0. */
} s2d_bone_pose;

/** A bone, which points along its own x axis. */
typedef struct s2d_bone_desc {
    const char *name;        /**< Unique among the bones. */
    const char *parent;      /**< Another bone, anywhere in the list. Default: the node. */
    s2d_bone_pose pose;      /**< Its setup pose. */
    float length;            /**< To its tip, which IK puts on the target. */
    bool ignores_position;   /**< Of its parent. */
    bool ignores_rotation;   /**< Likewise. */
    bool ignores_scale;      /**< Likewise. */
    bool ignores_reflection; /**< Likewise, if it ignores the scale too. */
    bool holds_armature;     /**< The bones below it are posed as if it were the node, and then moved along with it. */
} s2d_bone_desc;

/** Turns a bone, or a bone and its parent, towards another. */
typedef struct s2d_ik_desc {
    const char *name;      /**< Unique among the constraints. Default: the bone's. */
    const char *bone;      /**< That turns. */
    const char *target;    /**< A bone that does not move with it. */
    bool with_parent;      /**< Its parent turns too, as a thigh does with a shin. */
    bool counterclockwise; /**< The way that it then bends from its parent. */
    float slack;           /**< 1 less its weight: at 1 it does nothing. */
} s2d_ik_desc;

/** A place in the draw order that shows one attachment at a time. Slots are listed from back to front. */
typedef struct s2d_slot_desc {
    const char *name;       /**< Unique among the slots. */
    const char *bone;       /**< That carries it. */
    const char *attachment; /**< That it shows at first. "" is none. Default: its first. */
    const s2d_color *color; /**< Multiplies its picture. Default: white. */
    s2d_color dark;         /**< A second tint, which the picture's black turns to. */
    s2d_blend blend;        /**< With what is behind it. */
    /** For a slot of a nested armature: 1 plus the index in s2d_armature_desc::attachments of the one that holds it,
     * which is an earlier slot's. It shows only while that does, just in front of it, and tinted by it. */
    size_t within;
} s2d_slot_desc;

/** How much a bone moves a vertex. The weights of one vertex should add up to 1. */
typedef struct s2d_vertex_weight {
    size_t vertex;          /**< From 0. Weights are listed in the order of their vertices. */
    const char *bone;       /**< That moves it. */
    float weight;           /**< Not negative. */
    const s2d_affine *bind; /**< Where that bone was as the vertices were placed. Default: in the setup pose. */
} s2d_vertex_weight;

/** What a slot can show: a picture, or a mesh if it has vertices. With no frame it draws nothing, as a hit box. */
typedef struct s2d_attachment_desc {
    const char *slot;      /**< That it is for. */
    const char *name;      /**< Unique in its slot and skin. Default: `image`, or else the slot's. */
    const char *skin;      /**< Default: "default", which serves wherever another skin has nothing of that name. */
    s2d_frame *frame;      /**< Its picture. Default: `image`. */
    const char *image;     /**< The name of a frame in the armature's atlas. */
    s2d_bone_pose pose;    /**< In its slot's bone, or in the node if it has weights. */
    const s2d_vec2 *pivot; /**< Of a picture, as in s2d_frame_desc. Default: the frame's. */

    const s2d_vec2 *vertices;         /**< At most 65,536. */
    const s2d_vec2 *uvs;              /**< For each, from 0 to 1 across the trimmed picture, with v = 0 on top. */
    size_t vertex_count;              /**< The length of both. */
    const uint16_t *indices;          /**< Three for each triangle. */
    size_t index_count;               /**< The length of `indices`. */
    const s2d_vertex_weight *weights; /**< A vertex that has none follows its slot's bone. */
    size_t weight_count;              /**< The length of `weights`. */
} s2d_attachment_desc;

/** What a timeline changes, and the fields of its keys that it reads. */
typedef enum s2d_timeline_type {
    S2D_TIMELINE_ROTATION,   /**< Adds `degrees` and `skew` to a bone's setup pose. */
    S2D_TIMELINE_POSITION,   /**< Adds `x` and `y` to it. */
    S2D_TIMELINE_SCALE,      /**< Multiplies it by `x` and `y`. */
    S2D_TIMELINE_COLOR,      /**< Sets a slot's `color` and `dark`. */
    S2D_TIMELINE_ATTACHMENT, /**< Has a slot show `attachment`, or nothing for NULL. */
    S2D_TIMELINE_ORDER,      /**< Sorts a slot by `x`, in place of its index. */
    S2D_TIMELINE_DEFORM,     /**< Adds `offsets` to the vertices of a slot's mesh. */
    S2D_TIMELINE_IK_WEIGHT,  /**< Sets a constraint's weight to `x`. */
    S2D_TIMELINE_IK_BEND     /**< Bends a constraint counterclockwise if `x` is below 0. */
} s2d_timeline_type;

/** A value at a time, and how it gets to the next, as skeleton editors have it: an s2d_keyframe's ease leads up to it
 * instead. The last key leads to the first, if another pass follows. */
typedef struct s2d_timeline_key {
    float time;              /**< In seconds, and not before the last key's. */
    float degrees, skew;     /**< See s2d_timeline_type for these. */
    float x, y;              /**< Likewise. */
    s2d_color color, dark;   /**< Likewise. */
    const char *attachment;  /**< Likewise. */
    const s2d_vec2 *offsets; /**< One for each vertex, or NULL for none. */
    bool hold;               /**< It stays until the next key. Attachments, orders and bends always do. */
    s2d_ease ease;           /**< Default: linear. */
    const float *curve;      /**< In place of `ease`: its progress at even times, from the start to the end. */
    size_t curve_count;      /**< 0, or at least 2. */
} s2d_timeline_key;

/** The keys of one thing. */
typedef struct s2d_timeline_desc {
    const char *target;           /**< A bone, a slot or a constraint. */
    s2d_timeline_type type;       /**< What it changes. */
    const s2d_timeline_key *keys; /**< At least one. */
    size_t key_count;             /**< The length of `keys`. */
    const char *attachment;       /**< The mesh to deform. Default: the slot's first. */
    const char *skin;             /**< That mesh's. Default: "default". */
    float phase;                  /**< How far it is ahead, in fractions of the animation. */
    float speed;                  /**< Against the animation's. Default: 1. */
} s2d_timeline_desc;

/** A moment of an animation that the game hears of, or at which another animation begins. */
typedef struct s2d_skeleton_mark { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order of reading */
    float time;                    /**< In seconds. */
    const char *name;              /**< Such as "footstep". */
    const char *bone;              /**< Where it happens, or "". */
    bool is_sound;                 /**< The editor has it as a sound. */
    const double *numbers;         /**< The editor's integers, and then its floats. */
    size_t number_count;           /**< The length of `numbers`. */
    const char *const *strings;    /**< The editor's strings. */
    size_t string_count;           /**< The length of `strings`. */
    bool plays;                    /**< In place of an event, the animation `name` is played. */
    bool once;                     /**< In the first pass only. */
} s2d_skeleton_mark;

/** An animation. */
typedef struct s2d_skeleton_animation_desc {
    const char *name;                   /**< Unique among the animations. */
    float duration;                     /**< Of one pass. Default: until its last key or mark. */
    int times;                          /**< Passes, unless the game says. Default: S2D_FOREVER. */
    const s2d_timeline_desc *timelines; /**< What it changes. */
    size_t timeline_count;              /**< The length of `timelines`. */
    const s2d_skeleton_mark *marks;     /**< In any order. */
    size_t mark_count;                  /**< The length of `marks`. */
    /** For a nested armature, as in s2d_slot_desc. It plays on a layer of that attachment's, above all the game's, and
     * is heard only while that shows. Its marks may play only animations within the same attachment or a later one. */
    size_t within;
    float fade; /**< Seconds to fade in over, when a mark plays it. */
    /** What s2d_skeleton_play() takes NULL for, in place of the first. In a nested armature, it plays at once. */
    bool is_default;
} s2d_skeleton_animation_desc;

/** An armature. All that it points to is copied, and its frames are held. */
typedef struct s2d_armature_desc {
    const s2d_bone_desc *bones;                    /**< Its bones. */
    size_t bone_count;                             /**< The length of `bones`. */
    const s2d_slot_desc *slots;                    /**< Its slots. */
    size_t slot_count;                             /**< The length of `slots`. */
    const s2d_attachment_desc *attachments;        /**< Of all its skins. */
    size_t attachment_count;                       /**< The length of `attachments`. */
    const s2d_ik_desc *ik;                         /**< Its IK constraints. */
    size_t ik_count;                               /**< The length of `ik`. */
    const s2d_skeleton_animation_desc *animations; /**< Its animations. */
    size_t animation_count;                        /**< The length of `animations`. */
    const s2d_atlas *atlas;                        /**< For attachments that name an `image`. */
} s2d_armature_desc;

/** An armature built in code. An error names the part at fault. */
S2D_API s2d_armature *s2d_armature_create(s2d_assets *assets, const s2d_armature_desc *desc);

S2D_END_DECLS

#endif

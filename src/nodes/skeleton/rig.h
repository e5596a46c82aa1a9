/* An armature's data, laid out for posing. All that can be animated is one array of floats, the *values*, of which a
 * timeline writes a few. The bones' come first, a column to a channel, as the scene's kernels take them. */
#ifndef S2D_NODES_SKELETON_RIG_H
#define S2D_NODES_SKELETON_RIG_H

#include "base/arena.h"
#include "base/string_map.h"
#include "batch/records.h"

#include <scene2d/armature.h>

#define S2D_NONE UINT32_MAX
#define S2D_LARGEST_RIG_NUMBER 1e7F

/* The rotations are as a node's two. */
typedef enum s2d_bone_channel {
    S2D_BONE_X,
    S2D_BONE_Y,
    S2D_BONE_ROTATION_Y,
    S2D_BONE_ROTATION_X,
    S2D_BONE_SCALE_X,
    S2D_BONE_SCALE_Y,
    S2D_BONE_CHANNELS
} s2d_bone_channel;

typedef enum s2d_slot_channel {
    S2D_SLOT_ATTACHMENT, /* the first of its name, or -1 */
    S2D_SLOT_ORDER,
    S2D_SLOT_COLOR, /* from 0 to 255 */
    S2D_SLOT_DARK = S2D_SLOT_COLOR + 4,
    S2D_SLOT_CHANNELS = S2D_SLOT_DARK + 3
} s2d_slot_channel;

typedef enum s2d_ik_channel { S2D_IK_WEIGHT, S2D_IK_BEND, S2D_IK_CHANNELS } s2d_ik_channel;

typedef struct s2d_rig_names {
    const char **items;
    uint32_t count;
    s2d_string_map places; /* to an item */
} s2d_rig_names;

typedef struct s2d_rig_bone {
    uint32_t parent;   /* S2D_NONE for the roots of a nested armature too */
    uint32_t holder;   /* that such an armature stands on, or S2D_NONE */
    uint32_t first_ik; /* of those that turn it as their root */
    bool is_plain;     /* it inherits everything, and IK does not turn it */
    bool follows_ik;   /* it is placed along with its parent */
    bool ignores_position, ignores_rotation, ignores_scale, ignores_reflection;
    float length;
    uint32_t place, size; /* of its subtree, in a walk of all */
    float radius;         /* around the vertices that it moves, in its own space */
    float deform_radius;  /* and how far one animation may add to that */
} s2d_rig_bone;

typedef struct s2d_rig_ik {
    uint32_t root, tip, target; /* `tip` is S2D_NONE if one bone turns */
    uint32_t next;              /* with that root */
} s2d_rig_ik;

typedef struct s2d_rig_slot {
    uint32_t bone;
    uint32_t within; /* an attachment */
    uint32_t size;   /* with those that are within it */
    s2d_blend blend;
    s2d_string_map attachments; /* the first of each name */
} s2d_rig_slot;

typedef struct s2d_rig_attachment {
    const char *name, *image;
    uint32_t slot, skin;
    uint32_t next;    /* of its name, in another skin */
    s2d_frame *frame; /* held, or NULL */
    s2d_affine transform;
    s2d_vec2 pivot;
    bool has_pivot;

    uint32_t vertex_count, quad_count; /* a picture has neither */
    s2d_vec2 *uvs;
    uint16_t (*quads)[4];
    uint32_t *starts; /* of each vertex's influences, and their end */
    s2d_influence *influences;
    s2d_axes *unbinds; /* for each influence: from an offset of its vertex to one of its point */
    uint32_t offsets;  /* where the values have them, if it is ever deformed. Otherwise 0 */
    uint32_t points;   /* and where a pose then has its vertices */
    float farthest_offset;
} s2d_rig_attachment;

typedef struct s2d_rig_key {
    float time, rate;    /* 1 over its length, or 0 if it holds */
    const float *values; /* the next key's follow */
    const float *curve;  /* or NULL */
    uint32_t segments;
} s2d_rig_key;

typedef struct s2d_rig_timeline {
    uint32_t first, stride, width; /* its values */
    float last;                    /* its last key's time */
    const s2d_rig_key *keys;       /* and one more, at infinity */
    const uint32_t *buckets;       /* the key at each of some even times */
    s2d_timeline_type type;
    uint32_t bone; /* that it goes with */
    float phase, speed;
    /* Of a bone's distance, scale or skew: the most that it is above the setup pose's, and away from it. */
    float growth, deviation;
} s2d_rig_timeline;

typedef struct s2d_rig_mark {
    s2d_skeleton_mark mark;
    uint32_t animation; /* that it plays */
    uint32_t order;
} s2d_rig_mark;

typedef struct s2d_rig_animation {
    float duration, fade;
    int times;
    uint32_t within; /* an attachment, or S2D_NONE */
    bool is_default;
    bool keys_slots; /* or anything else but bones */
    bool plays_more; /* after its start */
    s2d_rig_timeline *timelines;
    uint32_t timeline_count, plain_count; /* the plain ones come first: of bones, and in step with the animation */
    float bucket_rate;
    s2d_rig_mark *marks; /* by time */
    uint32_t mark_count;
} s2d_rig_animation;

/* All zero is empty. */
typedef struct s2d_rig {
    s2d_arena arena; /* holds it */
    s2d_rig_names names[S2D_ARMATURE_SIBLINGS + 1];
    uint32_t bone_count, slot_count, attachment_count, default_animation;
    s2d_rig_bone *bones;
    uint32_t *bone_order; /* each after its parent, its holder and its targets */
    s2d_rig_ik *ik;
    s2d_rig_slot *slots;
    s2d_rig_attachment *attachments;
    s2d_rig_animation *animations;

    uint32_t stride, first_slot_value, first_ik_value, value_count;
    float *setup;
    s2d_affine *setup_bones;
    uint32_t texel_count; /* in a pose */
    bool deforms, nests;
    float heaviest;           /* the largest sum of a vertex's weights, or 1 */
    uint64_t frames_revision; /* the store's, plus 1, when the bones' radii were measured */
    s2d_box setup_box;        /* around all attachments, measured along with them */

    /* Room to work in, for whichever skeleton is being posed. */
    float *values, *below;
    s2d_local_axes *locals;
    uint32_t *counts;
} s2d_rig;

/* Errors name `where`. */
s2d_rig *s2d_rig_build(s2d_assets *assets, const s2d_armature_desc *desc, const char *const *siblings,
                       size_t sibling_count, const char *where);
void s2d_rig_free(s2d_rig *rig);

/* Such as "bone". */
const char *s2d_rig_noun(s2d_armature_list list);
/* S2D_NONE if there is no such name. If `where` is not NULL, that is an error. */
uint32_t s2d_rig_find(const s2d_rig *rig, s2d_armature_list list, const char *name, const char *where);
uint32_t s2d_rig_find_attachment(const s2d_rig *rig, uint32_t slot, const char *name, const char *where);
/* Likewise, and NULL is the default one. */
uint32_t s2d_rig_find_animation(const s2d_rig *rig, const char *name, const char *where);

static inline uint32_t s2d_bone_value(const s2d_rig *rig, uint32_t bone, s2d_bone_channel channel) {
    return channel * rig->stride + bone;
}

static inline uint32_t s2d_slot_value(const s2d_rig *rig, uint32_t slot, s2d_slot_channel channel) {
    return rig->first_slot_value + slot * S2D_SLOT_CHANNELS + channel;
}

static inline uint32_t s2d_ik_value(const s2d_rig *rig, uint32_t ik, s2d_ik_channel channel) {
    return rig->first_ik_value + ik * S2D_IK_CHANNELS + channel;
}

/* The bone that gives another its position or its scale, or S2D_NONE for the node. */
static inline uint32_t s2d_inherited_from(const s2d_rig_bone *bone, bool ignores_parent) {
    return ignores_parent || bone->parent == S2D_NONE ? bone->holder : bone->parent;
}

/* How far a pair of a bone's values takes what it carries: a distance, a scale or a skew. */
static inline float s2d_extent_of(s2d_timeline_type type, float a, float b) {
    return type == S2D_TIMELINE_POSITION ? sqrtf(a * a + b * b)
           : type == S2D_TIMELINE_SCALE  ? s2d_max(fabsf(a), fabsf(b))
                                         : fabsf(a - b);
}

/* The first of the two channels that a bone's timeline has. */
static inline s2d_bone_channel s2d_channel_of(s2d_timeline_type type) {
    return type == S2D_TIMELINE_POSITION ? S2D_BONE_X
           : type == S2D_TIMELINE_SCALE  ? S2D_BONE_SCALE_X
                                         : S2D_BONE_ROTATION_Y;
}

/* From `rig->values`, with IK. */
void s2d_place_bones(const s2d_rig *rig, const s2d_kernels *kernels, s2d_affine *bones);
/* Of a part of a picture, in fractions of the untrimmed one: its corners as a quad has them. */
void s2d_picture_influences(const s2d_rig *rig, const s2d_rig_attachment *picture, s2d_box part,
                            s2d_influence corners[4]);

#endif

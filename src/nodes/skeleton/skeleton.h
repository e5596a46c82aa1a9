/* The inside of a skeleton node. An update only moves its tracks on. Its pose is a function of those, which is worked
 * out when it is drawn or asked about, and it is culled by bounds that hold whatever they will do. */
#ifndef S2D_NODES_SKELETON_SKELETON_H
#define S2D_NODES_SKELETON_SKELETON_H

#include "nodes/skeleton/armature.h"
#include "nodes/skeleton/rig.h"
#include "scene/sleep.h"

#include <scene2d/skeleton.h>

/* An animation that is playing, has ended, or is fading out. */
typedef struct s2d_track {
    const s2d_rig_animation *animation;
    double time, passes; /* into this pass, and before it */
    int layer, times;
    float fade, fade_rate; /* its share of its layer, and that's change in a second */
    uint32_t next_mark;
    uint32_t bone; /* that it is limited to, or S2D_NONE */
    bool additive, leaving, ended;
} s2d_track;

/* What the game holds, as a timeline of that type would set it. */
typedef struct s2d_override {
    s2d_timeline_type type;
    uint32_t target;
    float values[4];
} s2d_override;

/* One block, which goes with a rig. */
typedef struct s2d_skeleton_pose {
    s2d_affine *bones; /* the three of these are its texels. See batch/parts.h */
    s2d_color (*colors)[2];
    uint32_t *shown;  /* by slot: an attachment, or S2D_NONE */
    uint32_t *order;  /* the slots, from the back */
    uint32_t *sorted; /* and by their own order values alone */
} s2d_skeleton_pose;

typedef struct s2d_skeleton {
    s2d_sleep sleep;
    s2d_rig *rig;                /* its armature's, or an empty one */
    S2D_ARRAY(s2d_track) tracks; /* by layer, and then oldest first */
    S2D_ARRAY(s2d_override) overrides;
    s2d_skeleton_fn callback;
    s2d_skeleton_pose pose;
    uint32_t revision, layout; /* as in s2d_mesh_pose */
    bool posed, slots_posed;
    uint32_t skin;
    float speeds[S2D_MAX_SKELETON_LAYERS], weights[S2D_MAX_SKELETON_LAYERS];
    void *user;
    s2d_node node;
    const s2d_allocator *allocator;
    s2d_armature *armature; /* held, or NULL */
    s2d_link in_armature;
} s2d_skeleton;

const s2d_kind *s2d_skeleton_kind(void);
/* With no armature. */
s2d_node s2d_skeleton_spawn(s2d_node parent, const char *call);
/* Fails unless the node is a skeleton, and wakes it. */
s2d_skeleton *s2d_skeleton_of(s2d_node node, const char *call);
/* After a change to its pose alone, and after any other change. The second is true. */
void s2d_skeleton_moved(s2d_skeleton *skeleton);
bool s2d_skeleton_changed(s2d_skeleton *skeleton);
/* Has all of an armature's skeletons take a new rig, and frees the old one. Nothing changes if it fails. */
bool s2d_replace_rig(s2d_armature *armature, s2d_rig *rig);

/* ---- tracks.c ---- */

/* A nested armature's animation has one of its own. */
static inline int s2d_layer_for(const s2d_rig_animation *animation, int wanted) {
    return animation->within == S2D_NONE ? wanted : S2D_MAX_SKELETON_LAYERS + (int)animation->within;
}

/* The layer's track that is not fading out, or NULL. */
s2d_track *s2d_track_of(const s2d_skeleton *skeleton, int layer);
/* Starts `track`, and what goes with it. It is false if there is no memory. */
bool s2d_start_track(s2d_skeleton *skeleton, s2d_track track, float fade);
/* Those of nested armatures that have none. There is room for them. */
void s2d_start_nested_tracks(s2d_skeleton *skeleton);
void s2d_fade_out_layer(s2d_skeleton *skeleton, int layer, float fade);
uint32_t s2d_first_mark_from(const s2d_rig_animation *animation, double time);
void s2d_seek_track(s2d_track *track, double seconds);
/* Until the next moment at which it may call the game or play another animation. */
double s2d_quiet_seconds(const s2d_skeleton *skeleton);
/* By no more than that. It is false if nothing is moving any longer. */
bool s2d_move_tracks(s2d_skeleton *skeleton, double seconds);
/* The kind's update. */
void s2d_advance_skeleton(s2d_node node, void *data, float seconds);

/* ---- pose.c ---- */

/* Writes the rig's `values`. */
void s2d_mix_values(const s2d_skeleton *skeleton);
void s2d_pose_skeleton(s2d_skeleton *skeleton);
uint32_t s2d_count_vertices(const s2d_rig_attachment *attachment);
/* Of a skeleton that is posed. */
s2d_vec2 s2d_posed_vertex(const s2d_skeleton *skeleton, const s2d_rig_attachment *attachment, uint32_t index);
/* Where an override goes among the values, as a timeline. */
s2d_rig_timeline s2d_aim_override(const s2d_rig *rig, const s2d_override *override);

/* ---- reach.c ---- */

/* From the node's origin, no vertex gets further than this while its tracks and overrides stay. */
float s2d_skeleton_reach(const s2d_skeleton *skeleton);
typedef struct s2d_bone_reach {
    float distance, scale; /* the most that it can be from the node's origin, and can lengthen anything by */
} s2d_bone_reach;

/* Right after s2d_skeleton_reach(). */
s2d_bone_reach s2d_reach_of_bone(const s2d_rig *rig, uint32_t bone);
s2d_box s2d_skeleton_setup_box(const s2d_skeleton *skeleton);

/* ---- socket.c ---- */

void s2d_place_sockets(s2d_skeleton *skeleton);
/* They sleep as nodes with actions do, so it is false until its whole subtree is put to sleep. */
bool s2d_put_sockets_to_sleep(s2d_skeleton *skeleton);
bool s2d_claim_sockets(s2d_node node, void *data, struct s2d_claims *claims);
const s2d_kind *s2d_socket_kind(void);
/* Whether its parent is a skeleton that has its bone. */
bool s2d_socket_is_placed(s2d_node socket);
/* It only warns if the skeleton lacks the bone, as it may once a socket has been moved, and then saved. */
bool s2d_socket_name_bone(s2d_node socket, const char *bone);
/* With no bone. */
s2d_node s2d_socket_spawn(s2d_node parent, const char *call);

#endif

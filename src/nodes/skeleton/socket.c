/* Sockets: children of a skeleton that follow its bones. The skeleton finds them among its children, so they are cloned
 * and reparented as any node is. */
#include "nodes/skeleton/skeleton.h"

#include "motion/claims.h"
#include "motion/motion.h"

#include <scene2d/transform.h>

typedef struct socket_data {
    const s2d_allocator *allocator;
    char *bone; /* or NULL */
} socket_data;

/* Awake, or NULL if the node is none. */
static s2d_skeleton *skeleton_at(s2d_scene *scene, uint32_t slot) {
    return s2d_kind_of(scene, slot) == s2d_skeleton_kind() ? s2d_skeleton_of(s2d_handle(scene, slot), "") : NULL;
}

static bool clone(s2d_node copy, void *data) {
    socket_data *socket = data;
    const char *bone = socket->bone;
    socket->bone = bone ? s2d_copy_text(socket->allocator, bone, strlen(bone)) : NULL;
    s2d_skeleton *skeleton = skeleton_at(copy.scene, copy.scene->nodes.parents[copy.index]);
    if (skeleton) {
        s2d_place_sockets(skeleton);
    }
    return !bone || socket->bone;
}

static void destroy(void *data) {
    const socket_data *socket = data;
    s2d_free(socket->allocator, socket->bone);
}

const s2d_kind *s2d_socket_kind(void) {
    static const s2d_kind kind = {
        .name = "socket", .data_size = sizeof(socket_data), .clone = clone, .destroy = destroy, .built_in = true};
    return &kind;
}

/* A mirrored bone has a negative scale on y. */
static void place(s2d_node socket, const s2d_affine *m) {
    const float degrees = (float)(1 / S2D_RADIANS_PER_DEGREE), side = m->a * m->d < m->b * m->c ? -1 : 1;
    const s2d_vec2 scale = {sqrtf(m->a * m->a + m->b * m->b), side * sqrtf(m->c * m->c + m->d * m->d)};
    if (s2d_finite_affine(m) && s2d_finite2(scale.x, scale.y)) {
        const bool is_square = fabsf(m->a * m->c + m->b * m->d) < 1e-5F * fabsf(scale.x * scale.y);
        const float rotation = atan2f(-m->b, m->a) * degrees + 0;
        s2d_node_set_position(socket, m->tx, m->ty);
        s2d_node_set_rotation_xy(socket, is_square ? rotation : atan2f(m->c * side, m->d * side) * degrees, rotation);
        s2d_node_set_scale(socket, scale.x, scale.y);
    }
}

/* The bone that a child of the skeleton follows, or S2D_NONE. */
static uint32_t bone_of(const s2d_skeleton *skeleton, uint32_t child) {
    const s2d_scene *scene = skeleton->node.scene;
    const socket_data *socket = s2d_kind_of(scene, child) == s2d_socket_kind() ? s2d_data_of(scene, child) : NULL;
    return socket ? s2d_rig_find(skeleton->rig, S2D_ARMATURE_BONES, socket->bone, NULL) : S2D_NONE;
}

bool s2d_socket_is_placed(s2d_node socket) {
    const uint32_t parent = socket.scene->nodes.parents[socket.index];
    const s2d_skeleton *skeleton =
        s2d_kind_of(socket.scene, parent) == s2d_skeleton_kind() ? s2d_data_of(socket.scene, parent) : NULL;
    return skeleton && skeleton->rig && bone_of(skeleton, socket.index) != S2D_NONE;
}

void s2d_place_sockets(s2d_skeleton *skeleton) {
    s2d_scene *scene = skeleton->node.scene;
    const s2d_links *links = scene->nodes.links;
    for (uint32_t child = links[skeleton->node.index].first_child; child; child = links[child].next) {
        const uint32_t bone = bone_of(skeleton, child);
        if (bone != S2D_NONE) {
            s2d_pose_skeleton(skeleton);
            place(s2d_handle(scene, child), &skeleton->pose.bones[bone]);
        }
    }
}

/* ---- Sleep ---- */

static bool claim(const s2d_skeleton *skeleton, uint32_t socket, uint32_t bone) {
    s2d_scene *scene = skeleton->node.scene;
    const s2d_bone_reach most = s2d_reach_of_bone(skeleton->rig, bone);
    const s2d_claim all = {{s2d_box_grown((s2d_box){0, 0, 0, 0}, most.distance), .scale = {most.scale, most.scale}},
                           .properties = S2D_TRANSFORM_PROPERTIES,
                           .exclusive = true};
    const float scale = s2d_min(fabsf(scene->nodes.scales_x[socket]), fabsf(scene->nodes.scales_y[socket]));
    return most.scale < S2D_FLATTEST * scale && !S2D_IS(&scene->nodes, scalar_transform, socket) &&
           s2d_claim_node(s2d_handle(scene, socket), &all);
}

/* The first from `child` on that follows a bone. */
static uint32_t next_socket(const s2d_skeleton *skeleton, uint32_t child) {
    while (child && bone_of(skeleton, child) == S2D_NONE) {
        child = skeleton->node.scene->nodes.links[child].next;
    }
    return child;
}

bool s2d_claim_sockets(s2d_node node, void *data, s2d_claims *claims) {
    s2d_skeleton *skeleton = data;
    const s2d_links *links = node.scene->nodes.links;
    uint32_t socket = next_socket(skeleton, links[node.index].first_child);
    (void)claims;
    if (socket) {
        s2d_skeleton_reach(skeleton);
    }
    while (socket && claim(skeleton, socket, bone_of(skeleton, socket))) {
        socket = next_socket(skeleton, links[socket].next);
    }
    return socket == S2D_NO_SLOT;
}

bool s2d_put_sockets_to_sleep(s2d_skeleton *skeleton) {
    const s2d_node node = skeleton->node;
    const bool any = next_socket(skeleton, node.scene->nodes.links[node.index].first_child) != S2D_NO_SLOT;
    if (any && !skeleton->sleep.with_actions) {
        s2d_set_add(&node.scene->unseen, node.index);
        return false;
    }
    skeleton->sleep.with_actions = any;
    return true;
}

/* ---- The public calls ---- */

s2d_node s2d_socket_spawn(s2d_node parent, const char *call) {
    if (!s2d_open_motion(parent.scene, call)) { /* which puts subtrees to sleep */
        return (s2d_node){0};
    }
    return s2d_spawn_kind(parent, s2d_socket_kind(),
                          &(socket_data){.allocator = &parent.scene->assets->hooks.allocator}, call);
}

static bool set_bone(s2d_node node, const char *bone, bool may_be_absent, const char *call) {
    socket_data *socket = s2d_data_of_kind(node, s2d_socket_kind(), call);
    if (!socket || !bone) {
        return socket && s2d_fail_null(call, "bone's name");
    }
    s2d_skeleton *skeleton = skeleton_at(node.scene, node.scene->nodes.parents[node.index]);
    if (skeleton && skeleton->armature && bone[0] &&
        s2d_rig_find(skeleton->rig, S2D_ARMATURE_BONES, bone, may_be_absent ? NULL : call) == S2D_NONE) {
        if (!may_be_absent) {
            return false;
        }
        s2d_log(&node.scene->assets->hooks, S2D_LOG_WARNING, "a socket's skeleton has no bone \"%.100s\"", bone);
    }
    char *copy = s2d_copy_text(socket->allocator, bone, strlen(bone));
    if (!copy) {
        return s2d_fail_within(call);
    }
    s2d_free(socket->allocator, socket->bone);
    socket->bone = copy;
    if (skeleton) {
        s2d_place_sockets(skeleton);
    }
    return true;
}

s2d_node s2d_socket_create(s2d_node skeleton, const char *bone) {
    const s2d_node node = s2d_skeleton_of(skeleton, __func__) ? s2d_socket_spawn(skeleton, __func__) : (s2d_node){0};
    if (node.scene && !set_bone(node, bone, false, __func__)) {
        s2d_node_destroy(node);
        return (s2d_node){0};
    }
    return node;
}

bool s2d_socket_set_bone(s2d_node socket, const char *bone) {
    return set_bone(socket, bone, false, __func__);
}

bool s2d_socket_name_bone(s2d_node socket, const char *bone) {
    return set_bone(socket, bone, true, __func__);
}

const char *s2d_socket_get_bone(s2d_node socket) {
    const socket_data *data = s2d_data_of_kind(socket, s2d_socket_kind(), __func__);
    return data && data->bone ? data->bone : "";
}

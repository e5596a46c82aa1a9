/* For the built-in kinds, and for the engine. */
#ifndef S2D_SCENE_KINDS_H
#define S2D_SCENE_KINDS_H

#include "scene/side_tables.h"

/* Of a node whose kind has data or bounds. */
typedef struct s2d_content {
    void *data;
    s2d_box bounds;     /* as its kind last gave them */
    float pixel_margin; /* how far beyond those it may draw, in pixels of the target */
} s2d_content;

static inline s2d_content *s2d_content_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_CONTENT, slot);
}

/* Its kind's data, or NULL. */
static inline void *s2d_data_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_content *content = s2d_content_of(scene, slot);
    return content ? content->data : NULL;
}

static inline s2d_kind_entry *s2d_kind_entry_of(s2d_node node) {
    return &node.scene->kinds.items[node.scene->nodes.traits[node.index].kind];
}

/* Fails, naming `call`, unless the node is alive and of this kind. */
bool s2d_check_kind(s2d_node node, const s2d_kind *kind, const char *call);
/* Likewise, and gives its data, or NULL. Actions that sleep catch up first. */
void *s2d_data_of_kind(s2d_node node, const s2d_kind *kind, const char *call);

/* A node of a kind. Destroying it runs the kind's callback. */
s2d_node s2d_spawn_kind(s2d_node parent, const s2d_kind *kind, const void *data, const char *call);
/* Likewise with a size, anchored at its centre. */
s2d_node s2d_spawn_centered(s2d_node parent, const s2d_kind *kind, const void *data, s2d_vec2 size, const char *call);

/* s2d_check_kind() for the sprite kind, which a later folder has. */
S2D_COLD bool s2d_fail_sprite(s2d_node node, const char *call);

static inline bool s2d_check_sprite(s2d_node node, const char *call) {
    return (s2d_is_alive(node) && S2D_IS(&node.scene->nodes, sprites, node.index)) ||
           (s2d_fail_sprite(node, call), false);
}

#endif

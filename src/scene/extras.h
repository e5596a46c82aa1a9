/* Properties that few nodes have. A node pays for them when it first sets one. */
#ifndef S2D_SCENE_EXTRAS_H
#define S2D_SCENE_EXTRAS_H

#include "scene/lag.h"
#include "scene/scene.h"

#include <scene2d/material.h>
#include <scene2d/pick.h>

typedef struct s2d_parallax {
    s2d_vec2 ratio, origin, view_point, period;
} s2d_parallax;

typedef struct s2d_effects {
    s2d_material *material; /* held */
    s2d_node mask;          /* may be stale */
    s2d_rect clip_rect;
    float flash;
    int mask_users;
    s2d_blend group_blend; /* a group's own picture is drawn normally, with no material */
    bool grouped, has_clip_rect, inverted;
} s2d_effects;

typedef struct s2d_extras {
    s2d_destroy_call user; /* first, so that freeing it frees the extras */
    char *name;
    s2d_vec2 skew, skew_tangent;
    s2d_affine additional;
    bool has_additional;
    bool paused, ignores_parent_time;
    float time_scale;
    s2d_parallax parallax;
    s2d_effects effects;
    s2d_lag lag;
    uint32_t snappers; /* cameras that snap it to pixels */
    uint32_t pin;      /* its place in the scene's pins, plus 1 */
    s2d_pick_mode pick_mode;
    uint64_t last_pick; /* the pass that last gave it for a whole subtree */
} s2d_extras;

/* The node's, or NULL. */
static inline s2d_extras *s2d_find_extras(const s2d_scene *scene, uint32_t slot) {
    return s2d_table_get(&scene->extras, slot);
}

/* The node's, or the defaults. */
const s2d_extras *s2d_extras_of(const s2d_scene *scene, uint32_t slot);
/* The node's, made if need be. */
s2d_extras *s2d_edit_extras(s2d_scene *scene, uint32_t slot, const char *call);
/* Frees them, after the user data's callback has had its turn. */
void s2d_drop_extras(s2d_scene *scene, uint32_t slot);

#endif

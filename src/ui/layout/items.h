/* What layout keeps for each node that has a layout, or is in one. Widths are settled first and heights after, since
 * text is as high as its width makes it. */
#ifndef S2D_UI_LAYOUT_ITEMS_H
#define S2D_UI_LAYOUT_ITEMS_H

#include "ui/ui.h"

#include <scene2d/layout.h>

typedef enum s2d_axis { S2D_AXIS_X, S2D_AXIS_Y, S2D_AXES } s2d_axis;

/* No length is longer, so that no sum overflows. */
#define S2D_LONGEST 1e15F

/* S2D_SIDE_LAYOUT. Lengths are by axis. */
typedef struct s2d_item {
    s2d_layout_mark mark;
    bool known;      /* it has been measured */
    bool dirty;      /* it has been measured or given another size since its children were placed */
    bool takes_room; /* it is shown, and in the flow */
    bool needs_restyle;
    bool is_covered; /* a child is or was placed over it */
    bool stretches[S2D_AXES], fixed[S2D_AXES];
    s2d_layout_desc desc;

    s2d_text_align text_align; /* as it was last seen, since a label's own is slow to reach */
    s2d_shape seen;            /* the node's, as layout left it. Any difference is the game's doing */
    float own[S2D_AXES];       /* the size that the game gave it. For a label, that of its text before it was wrapped */
    float wrap;                /* the width that layout gave a label's style, or 0 */
    float wanted[S2D_AXES], least[S2D_AXES];

    float size[S2D_AXES], offset[S2D_AXES]; /* the second is from its parent's top corner, where reading starts */
    s2d_vec2 position;                      /* before any scrolling */
} s2d_item;

/* A node's layout, with what a control adds. A length of 0 does not apply. */
typedef struct s2d_rules {
    s2d_layout_desc desc;
    float minimum[S2D_AXES];                 /* whatever its children need */
    float wanted[S2D_AXES], least[S2D_AXES]; /* in place of what they need */
    bool scrolls[S2D_AXES];                  /* so that they get what they want */
    bool keeps_height;                       /* it is not stretched across a row by default */
} s2d_rules;

static inline s2d_item *s2d_item_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_LAYOUT, slot);
}

static inline float s2d_on_axis(s2d_vec2 pair, s2d_axis axis) {
    return axis == S2D_AXIS_X ? pair.x : pair.y;
}

/* Shares and centres fall on whole units, which keeps text sharp, except in a world where a unit is large. */
static inline float s2d_snap(float value, float extent) {
    return extent >= 16 ? floorf(value + 0.01F) : value;
}

/* The first child from `slot` on that takes room, or none. */
static inline uint32_t s2d_next_in_flow(const s2d_scene *scene, uint32_t slot) {
    for (; slot; slot = scene->nodes.links[slot].next) {
        const s2d_item *item = s2d_item_of(scene, slot);
        if (item && item->takes_room) {
            break;
        }
    }
    return slot;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name takes none */
#define S2D_FOR_EACH_IN_FLOW(child, node)                                                                              \
    for (uint32_t child = s2d_next_in_flow((node).scene, (node).scene->nodes.links[(node).index].first_child); child;  \
         child = s2d_next_in_flow((node).scene, (node).scene->nodes.links[child].next))
/* NOLINTEND(bugprone-macro-parentheses) */

/* items.c */
/* The node's own, zeroed if it is new. NULL on failure. */
s2d_item *s2d_edit_item(s2d_node node, const char *call);
bool s2d_clone_item(s2d_node original, s2d_node copy, const char *call);
bool s2d_set_layout(s2d_node node, const s2d_layout_desc *desc, const char *call);
s2d_rules s2d_rules_of(s2d_node node);
/* Whether it reads from right to left. */
bool s2d_is_mirrored(const s2d_scene *scene, uint32_t slot);

/* measure.c */
/* Works out what a node wants and the least that it can do with, from what its children do. For a height, it and they
 * have their widths. False for want of memory. */
bool s2d_measure(s2d_node node, const s2d_rules *rules, s2d_axis axis);
/* A label's. Other nodes are centred. */
s2d_text_align s2d_text_align_of(s2d_node node);
/* Where that puts it in a box that is wider, from 0 at the start to 1. */
float s2d_text_alignment(s2d_text_align align, bool mirrored);

/* arrange.c */
/* Gives the children their sizes and offsets on one axis, and makes those dirty whose size changes. */
void s2d_arrange(s2d_node node, const s2d_rules *rules, s2d_axis axis);
/* What the children need on one axis, with gaps and padding. */
void s2d_measure_children(s2d_node node, const s2d_rules *rules, s2d_axis axis, float *wanted, float *least);

/* pass.c */
/* Lays out what has changed. The caller has entered the scene. False for want of memory, and the rest stays to do. */
bool s2d_lay_out(s2d_scene *scene);
bool s2d_layout_is_behind(s2d_scene *scene);

#endif

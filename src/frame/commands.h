/* Adds commands to a plan, and joins the draws that can share a call. */
#ifndef S2D_FRAME_COMMANDS_H
#define S2D_FRAME_COMMANDS_H

#include "frame/offscreens.h"
#include "frame/placing.h"
#include "scene/masks.h"

/* What is being drawn of the camera's nodes. See channels.h. */
typedef enum s2d_channel { S2D_CHANNEL_COLOR, S2D_CHANNEL_GLOW, S2D_CHANNEL_NORMALS } s2d_channel;

typedef struct s2d_planner {
    const s2d_allocator *allocator;
    s2d_plan *plan;
    s2d_offscreens *offscreens;
    uint64_t scene_state; /* as in s2d_frame_setup */
    s2d_camera *camera;
    s2d_sampling sampling; /* the camera's */
    s2d_pass pass;
    s2d_channel channel;
    s2d_surface_id normals; /* for the next run, as in s2d_draw */
    bool lighting;          /* the picture is being drawn again, for another channel */
    uint32_t layers_in_use;
    size_t groups_shown;                                /* of the plan's */
    uint32_t masks[S2D_MAX_MASK_DEPTH + 1], mask_depth; /* those that are being drawn, one inside the other */
    float mask_gain;                                    /* as in s2d_draw */
    s2d_placed_space space;                             /* of the last run, as the next is likely to be in it too */

    bool atlas_top_down; /* as the group atlas was last filled */
    uint64_t content;    /* of the cache that is being planned, or else 0. See content.h */

    /* Of the last command, if that is a draw that others may join. */
    bool joinable;
    uint32_t placed_space; /* whose placing it uses, or S2D_NO_SPACE */

    /* To say why a draw call begins. */
    s2d_draw_run last_run;
    s2d_draw_reason break_reason; /* for the next, if `broken` */
    bool broken;
} s2d_planner;

/* A quad that is no node's: a background, a clip rectangle, or a group's picture. */
typedef struct s2d_patch {
    s2d_corners corners;
    const s2d_placed_space *space; /* NULL if the corners are in pixels */
    uint32_t slot;                 /* that it is drawn for, if any */
    s2d_tint tint;
    s2d_state blending; /* its operator and operand */
    bool adds;
    uint8_t flash;
    const s2d_material *material;
    s2d_surface_id outgoing; /* as in s2d_draw */
    s2d_surface_id source;
    s2d_pixel_box texels; /* of the source, as it is stored */
} s2d_patch;

/* A white one over pixels of the target. */
s2d_patch s2d_patch_over(s2d_pixel_box box);

void s2d_begin_camera(s2d_planner *planner, s2d_camera *camera);
/* Whether multiplying takes more than one call here. See blending.h. */
static inline bool s2d_multiplies_in_steps(const s2d_planner *planner, s2d_operator op) {
    return op == S2D_OP_MULTIPLY && !planner->pass.opaque && planner->mask_depth == 0;
}

/* Goes on in the next free layer, cleared within `scissor`. The caller puts `pass` and `layers_in_use` back. */
bool s2d_draw_aside(s2d_planner *planner, s2d_pixel_box scissor, s2d_color premultiplied);
/* The same, cleared to nothing, for what may nest. It fails if that is too deep. */
bool s2d_open_texture(s2d_planner *planner, s2d_pixel_box scissor);
/* Says why the next draw call begins. */
void s2d_break_batch(s2d_planner *planner, s2d_draw_reason reason);

bool s2d_add_command(s2d_planner *planner, s2d_command_type type, s2d_color color);
/* Copies a record to the plan's table, and writes its first texel's number. */
bool s2d_add_record(s2d_planner *planner, const void *record, size_t size, uint32_t *first);
bool s2d_add_shading(s2d_planner *planner, const s2d_shading *shading);
/* Says that a cache now holds this. */
bool s2d_keep(s2d_planner *planner, s2d_surface_id cache, uint64_t content);
bool s2d_add_patch(s2d_planner *planner, const s2d_patch *patch);
/* Returns to `pass` from the last s2d_draw_aside(), and draws that layer's pixels on a patch over the same ones. */
bool s2d_show_layer(s2d_planner *planner, s2d_patch *patch, const s2d_pass *pass, s2d_draw_reason reason);
/* A run of the camera's draw list. */
bool s2d_add_run(s2d_planner *planner, const s2d_draw_run *run);
/* The same into a region of the group atlas, which is `shift` pixels from where the run would be on the target. */
bool s2d_add_run_to_atlas(s2d_planner *planner, const s2d_draw_run *run, s2d_pixel_box region, s2d_vec2 shift);

#endif

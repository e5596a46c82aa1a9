/* Groups, and isolated nodes, which are groups of their own parts. Small ones are all drawn first, into regions of one
 * texture, so that their pictures batch like sprites and a frame does not leave its target for each. */
#ifndef S2D_FRAME_GROUPS_H
#define S2D_FRAME_GROUPS_H

#include "frame/commands.h"
#include "scene/effects.h"

typedef struct s2d_atlas_group {
    s2d_camera *camera;
    const s2d_draw_run *first, *end;
    uint32_t space;       /* S2D_NO_SPACE for an isolated node */
    s2d_pixel_box box;    /* on the target */
    s2d_pixel_box region; /* in the atlas, as it is stored */
} s2d_atlas_group;

static inline bool s2d_space_is_group(const s2d_scene *scene, uint32_t space) {
    return s2d_has_flag(&scene->nodes, scene->spaces.items[space].slot, S2D_GROUPED);
}

static inline bool s2d_has_group_material(const s2d_scene *scene, uint32_t space) {
    return s2d_space_is_group(scene, space) && s2d_material_of(scene, scene->spaces.items[space].slot);
}

static inline bool s2d_has_filters(const s2d_scene *scene, uint32_t space) {
    return s2d_space_is_group(scene, space) &&
           s2d_active_filters_end(s2d_filters_of(scene, scene->spaces.items[space].slot)) > 0;
}

/* The runs of the group that starts `space`, from `first`, end here. `last` is the end of all runs. */
const s2d_draw_run *s2d_end_of_group(const s2d_camera *camera, uint32_t space, const s2d_draw_run *first,
                                     const s2d_draw_run *last);
/* The same for the isolated node that `first` is of. */
const s2d_draw_run *s2d_end_of_node(const s2d_draw_run *first, const s2d_draw_run *last);
/* The pixels of `scissor` that the runs of the planner's camera may touch. */
s2d_pixel_box s2d_pixels_of_runs(const s2d_planner *planner, const s2d_draw_run *first, const s2d_draw_run *end,
                                 s2d_pixel_box scissor);
/* The same once the groups among them are finished. They are all inside `depth` layers, which do not count. */
s2d_pixel_box s2d_pixels_of_layers(const s2d_planner *planner, uint32_t depth, const s2d_draw_run *first,
                                   const s2d_draw_run *end, s2d_pixel_box scissor);
/* The quads that show the finished picture of a group, and of an isolated node. */
s2d_patch s2d_patch_of_group(const s2d_scene *scene, uint32_t space, s2d_pixel_box box);
s2d_patch s2d_patch_of_node(const s2d_nodes *nodes, uint32_t slot, s2d_pixel_box box);

/* Adds the small groups of the planner's camera, which draws inside `scissor`, to the plan's `groups`. */
bool s2d_find_small_groups(s2d_planner *planner, s2d_pixel_box scissor);
/* Draws the plan's groups into the atlas. Those that gain nothing there or do not fit are taken off the list. */
bool s2d_fill_group_atlas(s2d_planner *planner);

#endif

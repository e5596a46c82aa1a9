/* A group with filters. It is drawn into a picture the size of its own box, which may reach outside the target. The
 * result is kept, and the commands that would only make the same again are taken back. */
#ifndef S2D_FRAME_FILTERED_GROUPS_H
#define S2D_FRAME_FILTERED_GROUPS_H

#include "frame/filters.h"

typedef struct s2d_filtered_group {
    s2d_pixel_box box; /* of its picture. If that has no pixels, nothing is drawn */
    s2d_picture source;

    /* The planner's, before it began. */
    size_t commands, shadings, list, table;
    uint64_t content;
} s2d_filtered_group;

/* Goes on in the picture of the group that starts `space`, and has these runs. */
bool s2d_begin_filtered_group(s2d_planner *planner, uint32_t space, const s2d_draw_run *first, const s2d_draw_run *end,
                              s2d_filtered_group *group);
/* Returns to `outside`, and draws the filtered picture there. */
bool s2d_end_filtered_group(s2d_planner *planner, uint32_t space, const s2d_filtered_group *group,
                            const s2d_pass *outside);

/* How the rest of this folder reaches those two, and s2d_add_filtered_camera(). */
typedef struct s2d_filter_passes {
    bool (*add_camera)(s2d_planner *planner, s2d_color background);
    bool (*begin_group)(s2d_planner *planner, uint32_t space, const s2d_draw_run *first, const s2d_draw_run *end,
                        s2d_filtered_group *group);
    bool (*end_group)(s2d_planner *planner, uint32_t space, const s2d_filtered_group *group, const s2d_pass *outside);
} s2d_filter_passes;

#endif

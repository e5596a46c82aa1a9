/* A page that has pictures with normal maps gets a second texture, with each map copied to just where its picture is.
 * So any quad finds its normals by the coordinates that it has, and needs no record or draw call of its own for that.
 *
 * Red and green are the normal along the page's columns and rows, times blue. Alpha says where there is a map. */
#ifndef S2D_FRAME_NORMAL_PAGES_H
#define S2D_FRAME_NORMAL_PAGES_H

#include "frame/pictures.h"

typedef struct s2d_normal_page {
    uint32_t page;
    s2d_box box;      /* around its pictures that have maps */
    uint64_t content; /* sums those up */
    s2d_surface_id surface;
    uint64_t draw; /* that `surface` is for */
} s2d_normal_page;

/* Brings those that the camera's list needs up to date, and writes whether there are any. */
bool s2d_add_normal_pages(s2d_planner *planner, bool *any);
/* After that. None if the run has no normals. */
s2d_surface_id s2d_normals_of_run(const s2d_planner *planner, const s2d_draw_run *run);

#endif

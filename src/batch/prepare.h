/* Brings a scene up to date, as far as a draw or a query needs. The caller has entered the scene. */
#ifndef S2D_BATCH_PREPARE_H
#define S2D_BATCH_PREPARE_H

#include "batch/draw_list.h"
#include "batch/meshes.h"
#include "visibility/visible_set.h"

/* For a draw: the visible set, meshes and draw list of each enabled camera. */
bool s2d_prepare_cameras(s2d_scene *scene);
/* The visible set of each enabled camera. */
bool s2d_cull_all(s2d_scene *scene);

/* For a query on one camera, enabled or not: its visible set and meshes. */
bool s2d_begin_query(s2d_camera *camera);
/* Whether or not it could begin. */
void s2d_end_query(s2d_camera *camera);

#endif

/* How vertices and indices get to GL. Only what changed is sent. */
#ifndef S2D_RENDER_UPLOAD_H
#define S2D_RENDER_UPLOAD_H

#include "render/scene_mirror.h"

void s2d_create_vertex_arrays(s2d_renderer *renderer);

/* Also binds the renderer's vertex array, and points it at them. */
bool s2d_upload_quads(s2d_renderer *renderer, s2d_scene_mirror *mirror);
/* Also binds it to the bound vertex array. */
bool s2d_upload_draw_list(s2d_renderer *renderer, s2d_scene_mirror *mirror, const s2d_camera *camera);
/* Also binds the vertex array for patches. */
void s2d_upload_patch(s2d_renderer *renderer, const s2d_corners *corners, const s2d_paint *paint);

#endif

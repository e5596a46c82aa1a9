/* A scene's cameras, with all that the later folders keep for each. */
#ifndef S2D_ENGINE_CAMERAS_H
#define S2D_ENGINE_CAMERAS_H

#include "camera/camera.h"

/* Gives a scene its first camera. */
bool s2d_open_cameras(s2d_scene *scene, const s2d_camera_desc *desc, const char *call);
/* Also after s2d_open_cameras() failed. */
void s2d_close_cameras(s2d_scene *scene);

/* Fits the scene to a target of this size, and brings all up to date that drawing reads. The caller has entered it. */
bool s2d_prepare_draw(s2d_scene *scene, int width, int height);
/* A hash, never 0, of all that decides the scene's pixels. The scene is prepared. */
uint64_t s2d_picture_state(const s2d_scene *scene);

#endif

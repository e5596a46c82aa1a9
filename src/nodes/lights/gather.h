/* Brings each camera's lighting up to date: the lights in its view, their rows of the shadow map, and the edges near.
 */
#ifndef S2D_NODES_LIGHTS_GATHER_H
#define S2D_NODES_LIGHTS_GATHER_H

#include "camera/camera.h"

/* Calls `prepare`, which culls every enabled camera, and then gathers. Both are done again if an occluder that was
 * asleep had to catch up. The caller has entered the scene. */
bool s2d_prepare_with_lights(s2d_scene *scene, bool (*prepare)(s2d_scene *scene));
void s2d_free_lighting(s2d_camera *camera);

#endif

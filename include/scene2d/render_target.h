/** @file
 * Cameras that draw into a texture, for a minimap, a mirror or a whole-screen material. */
#ifndef SCENE2D_RENDER_TARGET_H
#define SCENE2D_RENDER_TARGET_H

#include <scene2d/assets.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** A transparent texture that cameras can draw into, and that sprites and materials use like any other. What is drawn
 * there lives in the renderer: it stays while no camera draws over it, but not across a new GL context. */
S2D_API s2d_texture *s2d_texture_create_render_target(s2d_assets *assets, int width, int height,
                                                      const s2d_texture_desc *desc);

/** Has the camera draw into such a texture, which it holds, in place of the scene's target. NULL ends that.
 *
 * These cameras draw before the others, so the screen never shows the texture a frame late. Among themselves they go by
 * order, and the first to draw into a texture clears it. The camera fits its view into the texture and takes that for
 * its window. It leaves out what shows the same texture. */
S2D_API bool s2d_camera_set_render_target(s2d_camera *camera, s2d_texture *texture);
/** The texture that it draws into, borrowed, or NULL. */
S2D_API s2d_texture *s2d_camera_get_render_target(s2d_camera *camera);

S2D_END_DECLS

#endif

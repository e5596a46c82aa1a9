/* The overlay is a scene of its own, on its own store, so the scene that it describes never learns of it. */
#ifndef S2D_DEBUG_OVERLAY_H
#define S2D_DEBUG_OVERLAY_H

#include <scene2d/debug.h>
#include <scene2d/renderer.h>

typedef struct s2d_overlay_scene s2d_overlay_scene;

bool s2d_check_overlay(uint32_t flags, const char *call);

s2d_overlay_scene *s2d_overlay_create(const s2d_allocator *allocator);
/* NULL is ignored. */
void s2d_overlay_destroy(s2d_overlay_scene *overlay);

/* The scene to draw over `subject`, which has just been drawn at that `cost` and must stay as it is meanwhile. */
s2d_scene *s2d_overlay_show(s2d_overlay_scene *overlay, s2d_scene *subject, const s2d_renderer_stats *cost,
                            uint32_t flags);

#endif

/* The inside of s2d_renderer. */
#ifndef S2D_RENDER_RENDERER_H
#define S2D_RENDER_RENDERER_H

#include "base/string_map.h"
#include "camera/layout.h"
#include "debug/overlay.h"
#include "render/offscreens.h"
#include "render/program.h"
#include "render/shading.h"
#include "render/srgb.h"
#include "render/texture.h"

#include <scene2d/clipping.h>
#include <scene2d/renderer.h>

/* Quads in the index buffer. A longer run is drawn as instances of so many. */
enum { S2D_BLOCK_QUADS = 128 };

typedef S2D_ARRAY(s2d_draw_call_info) s2d_call_array;

struct s2d_renderer {
    s2d_context context;
    s2d_allocator allocator;
    s2d_gl_state saved; /* during a draw */
    bool drawing;
    uint64_t draws;
    s2d_srgb_pass srgb;

    s2d_shader plain;
    s2d_string_map shaders; /* from a material's source to its s2d_shader */
    GLuint quad_array, index_buffer;
    GLuint samplers[S2D_SAMPLINGS];
    s2d_gl_texture white, blank;
    s2d_gl_texture backdrop, opaque_backdrop;
    s2d_gl_texture no_records;                                  /* stands in for a stream that is empty */
    s2d_gl_texture layers[S2D_MAX_CLIP_DEPTH + 1], group_atlas; /* the last layer is for one node's picture */

    s2d_gpu_offscreens offscreens;
    s2d_own_program shadings[S2D_SHADING_TYPES];

    /* See stream.h. */
    s2d_program scatter;

    S2D_ARRAY(uint32_t) points;

    s2d_list scenes;             /* of s2d_gpu_scene */
    s2d_list stores;             /* of s2d_gpu_store */
    S2D_ARRAY(uint8_t) extruded; /* a texture on its way to a shared page */

    s2d_renderer_stats stats;
    s2d_call_array calls, spare_calls; /* the second for a draw that is not counted */
    s2d_area drawn;                    /* by the last s2d_renderer_draw() */
    s2d_overlay_scene *overlay;        /* made when it is first drawn */
    uint64_t overlay_needed;           /* the last draw that showed it */
};

/* Fails for a call from the game's own code, such as a kind's or the logger, in the middle of the renderer's draw. */
bool s2d_check_not_drawing(const s2d_renderer *renderer, const char *call);
/* Likewise, and unless the renderer's context is current. In a context that was restored, it starts afresh. */
bool s2d_check_renderer(s2d_renderer *renderer, const char *call);
/* Where a draw goes: the desc's size, or else GL's viewport. */
bool s2d_find_area(const s2d_renderer *renderer, const s2d_draw_desc *desc, s2d_area *area, const char *call);

typedef enum s2d_draw_purpose { S2D_FOR_DISPLAY, S2D_FOR_CAPTURE } s2d_draw_purpose;

/* Draws into the bound framebuffer. The scene may be gone afterwards. */
bool s2d_draw_scene(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc,
                    s2d_draw_purpose purpose, const char *call);

#endif

/* The inside of s2d_renderer. */
#ifndef S2D_RENDER_RENDERER_H
#define S2D_RENDER_RENDERER_H

#include "base/list.h"
#include "base/memory.h"
#include "camera/layout.h"
#include "debug/overlay.h"
#include "render/layer_texture.h"
#include "render/program.h"
#include "scene/quad.h"

#include <scene2d/clipping.h>
#include <scene2d/renderer.h>

/* Pixels of the bound framebuffer, from its bottom-left. */
typedef struct s2d_area {
    int x, y, width, height;
} s2d_area;

enum { S2D_STAGED_QUADS = 1024, S2D_QUAD_INDEX_BYTES = 6 * sizeof(uint32_t) };

typedef S2D_ARRAY(s2d_draw_call_info) s2d_call_array;

struct s2d_renderer {
    s2d_context context;
    s2d_allocator allocator;
    s2d_shader plain;
    s2d_list shaders; /* of s2d_shader, for materials */
    GLuint vertex_array, patch_array, patch_buffer;
    GLuint framebuffer; /* for drawing into textures */
    GLuint samplers[S2D_SAMPLINGS];
    s2d_layer_texture white, blank;

    s2d_layer_texture layer_textures[S2D_MAX_CLIP_DEPTH];
    uint32_t layer_textures_in_use;
    S2D_ARRAY(struct s2d_open_layer) layers;

    s2d_list scenes; /* of s2d_scene_mirror */
    s2d_list stores; /* of s2d_store_mirror */
    s2d_renderer_stats stats;
    s2d_call_array calls, overlay_calls;
    s2d_area drawn;             /* by the last s2d_renderer_draw() */
    s2d_overlay_scene *overlay; /* made when it is first drawn */

    /* What is made only to be uploaded passes through these. */
    union {
        s2d_paint paints[S2D_STAGED_QUADS];
        uint32_t indices[S2D_STAGED_QUADS * 6 + 2];
    } staged;
    S2D_ARRAY(uint8_t) extruded;
    S2D_ARRAY(GLsizei) range_lengths;
    S2D_ARRAY(const void *) range_offsets;
};

/* Fails unless the renderer's context is current. */
bool s2d_check_renderer(const s2d_renderer *renderer, const char *call);
/* Where a draw goes: the desc's size, or else GL's viewport. */
bool s2d_find_area(const s2d_renderer *renderer, const s2d_draw_desc *desc, s2d_area *area, const char *call);

typedef enum s2d_draw_purpose { S2D_FOR_DISPLAY, S2D_FOR_CAPTURE } s2d_draw_purpose;

/* Draws into the bound framebuffer. The scene may be gone afterwards. */
bool s2d_draw_scene(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc,
                    s2d_draw_purpose purpose, const char *call);

#endif

/** @file
 * Materials: a fragment shader of the game's own, with its uniforms. One source serves OpenGL and OpenGL ES. It is
 * GLSL ES 3.00 with no version line, and defines one function, which returns a premultiplied colour:
 *
 *     uniform float amount;
 *     vec4 s2d_effect(vec2 uv) {
 *         vec4 color = s2d_sample(uv);
 *         return vec4(mix(color.rgb, vec3(dot(color.rgb, vec3(0.3, 0.6, 0.1))), amount), color.a);
 *     }
 *
 * `uv` runs from 0 to 1 across the frame, upright and untrimmed, from the top-left. The node's colour, opacity, flash
 * and blend mode apply to the result. The source may call these, and must not use other names that begin with s2d_:
 *
 *     vec4 s2d_sample(vec2 uv)   the frame's premultiplied colour. It never reads outside the frame
 *     vec2 s2d_frame_size()      in texels
 *     vec2 s2d_quad_point()      from (0, 0) to (1, 1) across the node, or each particle, from the bottom-left
 *     vec4 s2d_node_values()     the four numbers of s2d_node_set_material_value()
 *     float s2d_time()           seconds of updates, at the root's time scale. It starts again at 0 after an hour
 *     vec4 s2d_backdrop(vec2 offset)  the premultiplied colour that is behind this pixel, so many world units away
 *
 * The backdrop is copied once for each stretch of neighbours that have the material, so those do not see each other.
 * It ends at the edges of the view and of clips. Inside a group, it has only the group's own nodes. */
#ifndef SCENE2D_MATERIAL_H
#define SCENE2D_MATERIAL_H

#include <scene2d/renderer.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** The most numbers in one uniform. A material's uniforms must also fit the GL context together, or it does not
 * compile. OpenGL ES 3.0 promises them 220 vectors of four, and each element of an array takes a whole one. */
#define S2D_MAX_UNIFORM_NUMBERS 1024
/** The most textures that one material samples, beside the node's own. */
#define S2D_MAX_MATERIAL_TEXTURES 4

/** A shader's source and the values of its uniforms. Its store owns it. */
typedef struct s2d_material s2d_material;

/** Copies a source. It needs no GL context. Materials with the same source are compiled once. A store holds up to
 * 16,383 materials. */
S2D_API s2d_material *s2d_material_create(s2d_assets *assets, const char *source);
/** Reads the source from a file. Each call makes a new material. */
S2D_API s2d_material *s2d_material_load(s2d_assets *assets, const char *path);
/** Takes one more reference, and returns `material`. */
S2D_API s2d_material *s2d_material_retain(s2d_material *material);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_material_release(s2d_material *material);
/** Replaces the source. Uniforms keep their values. */
S2D_API bool s2d_material_set_source(s2d_material *material, const char *source);
/** The source, which lasts until it is replaced. */
S2D_API const char *s2d_material_get_source(const s2d_material *material);

/** Has it drawn so many texels beyond each side of a sprite's frame, from 0 to 1024, for a glow or a wave. `uv` then
 * runs past 0 and 1, where s2d_sample() is transparent. Bounds and picking leave that out. To pad another kind of node,
 * make it a group. Changing it while nodes have the material costs as much as a reload. */
S2D_API bool s2d_material_set_padding(s2d_material *material, float texels);
/** Its padding. Default: 0. */
S2D_API float s2d_material_get_padding(const s2d_material *material);
/** Compiles it now. The error has the source's own line numbers. Without this call, the first draw compiles it and logs
 * the error. Either way its nodes go on drawing as before: with the last source that compiled, or with none. */
S2D_API bool s2d_renderer_compile_material(s2d_renderer *renderer, s2d_material *material);

/** Sets a uniform of any type of number, vector, matrix or array. What is not given is zero. A name that the source
 * does not use logs a warning. */
S2D_API bool s2d_material_set_floats(s2d_material *material, const char *name, const float *values, size_t count);
/** Sets a float, int or bool. */
S2D_API bool s2d_material_set_float(s2d_material *material, const char *name, float value);
/** Sets a vec2. */
S2D_API bool s2d_material_set_vec2(s2d_material *material, const char *name, float x, float y);
/** Sets a vec3 or vec4 to a colour, from 0 to 1, with straight alpha. */
S2D_API bool s2d_material_set_color(s2d_material *material, const char *name, s2d_color color);
/** Sets a sampler2D to a texture, which it holds, or to transparent for NULL. The texture must be `standalone` or a
 * render target. Its samples are premultiplied, with v = 0 on top. */
S2D_API bool s2d_material_set_texture(s2d_material *material, const char *name, s2d_texture *texture);
/** Writes at most `capacity` of a uniform's numbers, and returns how many were set. */
S2D_API size_t s2d_material_get_floats(const s2d_material *material, const char *name, float *values, size_t capacity);
/** A sampler's texture, borrowed, or NULL. */
S2D_API s2d_texture *s2d_material_get_texture(const s2d_material *material, const char *name);

/** Draws the node's own picture with a material, which it holds. NULL ends that. Neighbours with the same one share a
 * draw call. To cover a subtree, make the node a group: see clipping.h. The frame is then the camera's view, over its
 * background. The root's material always runs. Any other group is culled when all its nodes are, material and all. */
S2D_API bool s2d_node_set_material(s2d_node node, s2d_material *material);
/** Its material, borrowed, or NULL. */
S2D_API s2d_material *s2d_node_get_material(s2d_node node);
/** Sets one of the four numbers that the node's material reads with s2d_node_values(). `index` is from 0 to 3. Nodes
 * with different numbers still share a draw call. Children have their own. */
S2D_API bool s2d_node_set_material_value(s2d_node node, int index, float value);
/** One of those numbers. Default: 0. */
S2D_API float s2d_node_get_material_value(s2d_node node, int index);

S2D_END_DECLS

#endif

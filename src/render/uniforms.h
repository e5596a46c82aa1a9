/* Gives a material's numbers to the uniforms of its program. */
#ifndef S2D_RENDER_UNIFORMS_H
#define S2D_RENDER_UNIFORMS_H

#include "assets/material.h"
#include "frame/plan.h"
#include "render/framebuffer.h"
#include "render/program.h"

/* Fails for a uniform that no material could set. */
bool s2d_check_uniforms(const s2d_context *context, const s2d_program *program, const char *where);
/* Sets all but the samplers, since materials with one source share the program. It is in use. */
void s2d_send_numbers(const GladGLContext *gl, const s2d_program *program, s2d_material *material);

/* What s2d_time() and s2d_backdrop() read. `area` is the pass's place in its framebuffer. */
void s2d_send_surroundings(const GladGLContext *gl, s2d_program *program, const s2d_camera *camera,
                           const s2d_pass *pass, s2d_area area);

#endif

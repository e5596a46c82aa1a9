/* The programs that draw no node: those of filters, lights and shadows. Each is built when it is first needed. */
#ifndef S2D_RENDER_SHADING_H
#define S2D_RENDER_SHADING_H

#include "frame/plan.h"
#include "render/state.h"

/* All zero until it is built. */
typedef struct s2d_own_program {
    GLuint name;
    GLint area, numbers;
} s2d_own_program;

void s2d_delete_own_program(const GladGLContext *gl, const s2d_own_program *program);

/* The pass has been entered, and each input is bound to the unit of its number. */
bool s2d_shade(const s2d_context *context, s2d_own_program programs[S2D_SHADING_TYPES], const s2d_shading *shading,
               const s2d_pass *pass);

#endif

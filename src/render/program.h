/* The shader program that draws quads. */
#ifndef S2D_RENDER_PROGRAM_H
#define S2D_RENDER_PROGRAM_H

#include "render/context.h"

/* As in shaders/quad.vert. */
typedef enum s2d_attribute { S2D_POSITION, S2D_UV, S2D_TEXELS, S2D_COLOR, S2D_ATTRIBUTES } s2d_attribute;

typedef struct s2d_program {
    GLuint name;
    GLint to_clip, origin, steps, copies, page;
} s2d_program;

bool s2d_program_build(const s2d_context *context, s2d_program *program, const char *call);

#endif

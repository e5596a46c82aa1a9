/* The shader programs that draw quads: a few variants of the plain one, and of each material. */
#ifndef S2D_RENDER_PROGRAM_H
#define S2D_RENDER_PROGRAM_H

#include "base/list.h"
#include "base/memory.h"
#include "render/context.h"

/* As in shaders/quad.vert. */
typedef enum s2d_attribute { S2D_POSITION, S2D_UV, S2D_TEXELS, S2D_COLOR, S2D_ATTRIBUTES } s2d_attribute;
typedef enum s2d_unit { S2D_PAGE_UNIT, S2D_MASK_UNIT, S2D_FIRST_MATERIAL_UNIT } s2d_unit;

/* Bits. */
typedef enum s2d_variant { S2D_SHARP = 1, S2D_MASKED = 2, S2D_VARIANTS = 4 } s2d_variant;

enum { S2D_UNIFORM_NAME_SIZE = 128 };

/* One of a material's own. */
typedef struct s2d_uniform {
    char name[S2D_UNIFORM_NAME_SIZE];
    GLint location, length; /* of its array */
    GLenum type;
} s2d_uniform;

typedef struct s2d_program {
    GLuint name;
    GLint to_clip, origin, steps, copies, page, nudge, upside_down, mask, mask_origin;
    S2D_ARRAY(s2d_uniform) uniforms;
} s2d_program;

/* Variants are built when they are first needed. */
typedef struct s2d_shader {
    s2d_link link;
    char *effect; /* a material's source, or NULL */
    uint32_t users;
    s2d_program variants[S2D_VARIANTS];
} s2d_shader;

/* Or NULL. Errors name `where`. */
const s2d_program *s2d_shader_variant(const s2d_context *context, const s2d_allocator *allocator, s2d_shader *shader,
                                      unsigned variant, const char *where);
/* A NULL context is one that is not current. */
void s2d_shader_free_variants(const s2d_context *context, const s2d_allocator *allocator, s2d_shader *shader);

#endif

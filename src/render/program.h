/* The shader programs: for the plain shader and for each material, one for each set of features that is used. */
#ifndef S2D_RENDER_PROGRAM_H
#define S2D_RENDER_PROGRAM_H

#include "base/list.h"
#include "base/memory.h"
#include "render/state.h"

enum { S2D_UNIFORM_NAME_SIZE = 128 };

/* One of a material's own. */
typedef struct s2d_uniform {
    char name[S2D_UNIFORM_NAME_SIZE];
    GLint location, length; /* of its array */
    GLenum type;
} s2d_uniform;

/* One of the library's, with the bits that it was last set to. GL starts it at zero. */
typedef struct s2d_own_uniform {
    GLint location;
    uint32_t bits[4];
} s2d_own_uniform;

typedef struct s2d_program {
    struct s2d_program *next; /* of its shader's variants */
    unsigned features;
    GLuint name;
    GLint to_clip;
    s2d_own_uniform range, viewport, origin, steps, copies, page, tile, mix, pixel_art, upside_down, mask_origin,
        mask_gain, time, backdrop_axes, backdrop_box, backdrop_alpha, normals;
    GLint samplers[S2D_UNITS]; /* by unit. They are set when it is first used */
    bool has_units;
    S2D_ARRAY(s2d_uniform) uniforms;
} s2d_program;

/* Variants are built when they are first needed. */
typedef struct s2d_shader {
    char *effect; /* a material's source, or NULL */
    uint32_t users;
    s2d_program *variants;
} s2d_shader;

/* Or NULL. Errors name `where`. */
s2d_program *s2d_shader_variant(const s2d_context *context, const s2d_allocator *allocator, s2d_shader *shader,
                                unsigned features, const char *where);
/* A NULL context is one that is not current. */
void s2d_shader_free_variants(const s2d_context *context, const s2d_allocator *allocator, s2d_shader *shader);

/* The program of shaders/scatter.vert. Its name is 0 on failure. */
s2d_program s2d_build_scatter_program(const s2d_context *context, const char *where);

void s2d_use_program(const GladGLContext *gl, s2d_program *program);

/* For the program in use, with 1 to 4 numbers. They call GL only for a new value, as each call costs WebGL much. */
void s2d_set_floats(const GladGLContext *gl, s2d_own_uniform *uniform, const GLfloat *values, size_t count);
void s2d_set_integers(const GladGLContext *gl, s2d_own_uniform *uniform, const GLint *values, size_t count);
#define S2D_COUNTED(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define S2D_SET_FLOATS(gl, uniform, ...) s2d_set_floats(gl, uniform, S2D_COUNTED(GLfloat, __VA_ARGS__))
#define S2D_SET_INTEGERS(gl, uniform, ...) s2d_set_integers(gl, uniform, S2D_COUNTED(GLint, __VA_ARGS__))

#endif

#include "render/uniforms.h"

#include "assets/store.h"
#include "base/error.h"
#include "base/geometry.h"
#include "base/nearest_name.h"
#include "batch/states.h"

#include <string.h>

typedef enum family { NO_FAMILY, FLOATS, INTEGERS, MATRICES } family;

typedef struct uniform_type {
    GLenum type;
    family family;
    int side;
} uniform_type;

static uniform_type type_of(const s2d_uniform *uniform) {
    static const uniform_type types[] = {
        {GL_FLOAT, FLOATS, 1},        {GL_FLOAT_VEC2, FLOATS, 2},   {GL_FLOAT_VEC3, FLOATS, 3},
        {GL_FLOAT_VEC4, FLOATS, 4},   {GL_BOOL, FLOATS, 1},         {GL_BOOL_VEC2, FLOATS, 2},
        {GL_BOOL_VEC3, FLOATS, 3},    {GL_BOOL_VEC4, FLOATS, 4},    {GL_INT, INTEGERS, 1},
        {GL_INT_VEC2, INTEGERS, 2},   {GL_INT_VEC3, INTEGERS, 3},   {GL_INT_VEC4, INTEGERS, 4},
        {GL_FLOAT_MAT2, MATRICES, 2}, {GL_FLOAT_MAT3, MATRICES, 3}, {GL_FLOAT_MAT4, MATRICES, 4}};
    for (size_t i = 0; i < S2D_COUNT_OF(types); i++) {
        if (types[i].type == uniform->type) {
            return types[i];
        }
    }
    return (uniform_type){uniform->type, NO_FAMILY, 0};
}

static size_t numbers_in(const s2d_uniform *uniform, uniform_type type) {
    return (size_t)uniform->length * (size_t)(type.family == MATRICES ? type.side * type.side : type.side);
}

/* The most that shaders/quad.frag takes for itself, with every feature on, if the time and the backdrop are not read.
 */
enum { OWN_VECTORS = 4, OWN_TEXTURES = S2D_FIRST_MATERIAL_UNIT };

/* The fewest vectors of four that they can be packed into. On ES each element of an array, and each column of a matrix,
 * starts a vector, so only narrow arrays side by side share any. */
static size_t vectors_in(const s2d_context *context, const s2d_program *program) {
    size_t numbers = 0;
    size_t longest = 0;
    size_t unshared = 0;
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const uniform_type type = type_of(&program->uniforms.items[i]);
        const size_t own = numbers_in(&program->uniforms.items[i], type);
        const size_t rows = own > 0 && context->es ? own / (size_t)type.side : 0;
        numbers += own;
        longest = rows > longest ? rows : longest;
        unshared += type.side > 2 ? rows : 0;
    }
    const size_t rows = longest > unshared ? longest : unshared;
    return rows > (numbers + 3) / 4 ? rows : (numbers + 3) / 4;
}

bool s2d_check_uniforms(const s2d_context *context, const s2d_program *program, const char *where) {
    int textures = 0;
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const s2d_uniform *uniform = &program->uniforms.items[i];
        const bool sampler = uniform->type == GL_SAMPLER_2D && uniform->length == 1;
        if (uniform->location < 0 || (!sampler && type_of(uniform).family == NO_FAMILY)) {
            return s2d_fail(where,
                            "the uniform \"%s\" cannot be set: use float, int, bool, their vectors, square matrices, "
                            "arrays of these, or sampler2D, outside any block",
                            uniform->name);
        }
        if (numbers_in(uniform, type_of(uniform)) > S2D_MAX_UNIFORM_NUMBERS) {
            return s2d_fail(where, "the uniform \"%s\" has more than %d numbers", uniform->name,
                            S2D_MAX_UNIFORM_NUMBERS);
        }
        textures += sampler;
    }
    const size_t vectors = vectors_in(context, program);
    const int own = OWN_VECTORS + (program->backdrop_box.location >= 0 ? 3 : program->time.location >= 0);
    if (vectors + (size_t)own > (size_t)context->fragment_uniform_vectors) {
        return s2d_fail(where,
                        "its uniforms take %zu vectors of four numbers, and this GL context allows %d, of which the "
                        "library needs %d: shorten an array, or put the numbers in a texture",
                        vectors, context->fragment_uniform_vectors, own);
    }
    const int spare = context->fragment_textures - OWN_TEXTURES;
    const int most = spare < S2D_MAX_MATERIAL_TEXTURES ? spare : S2D_MAX_MATERIAL_TEXTURES;
    return textures <= most || s2d_fail(where, "it samples %d textures, and %d is the most", textures, most);
}

static void send(const GladGLContext *gl, const s2d_uniform *uniform, const s2d_uniform_value *value) {
    const uniform_type type = type_of(uniform);
    float floats[S2D_MAX_UNIFORM_NUMBERS];
    GLint integers[S2D_MAX_UNIFORM_NUMBERS];
    for (size_t i = 0; i < numbers_in(uniform, type); i++) {
        floats[i] = value && i < value->numbers.count ? value->numbers.items[i] : 0;
        integers[i] = (GLint)roundf(s2d_clamp(floats[i], -2e9F, 2e9F));
    }
    if (type.family == FLOATS) {
        const PFNGLUNIFORM1FVPROC setters[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv};
        setters[type.side - 1](uniform->location, uniform->length, floats);
    } else if (type.family == INTEGERS) {
        const PFNGLUNIFORM1IVPROC setters[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv, gl->Uniform4iv};
        setters[type.side - 1](uniform->location, uniform->length, integers);
    } else if (type.family == MATRICES) {
        const PFNGLUNIFORMMATRIX2FVPROC setters[] = {gl->UniformMatrix2fv, gl->UniformMatrix3fv, gl->UniformMatrix4fv};
        setters[type.side - 2](uniform->location, uniform->length, GL_FALSE, floats);
    }
}

static void warn_if_unknown(const s2d_program *program, const s2d_material *material, s2d_uniform_value *value) {
    for (size_t i = 0; i < program->uniforms.count; i++) {
        if (strcmp(program->uniforms.items[i].name, value->name) == 0) {
            return;
        }
    }
    s2d_nearest_name nearest = {.wanted = value->name};
    for (size_t i = 0; i < program->uniforms.count; i++) {
        s2d_nearest_name_offer(&nearest, program->uniforms.items[i].name);
    }
    value->warned = true;
    s2d_log(&material->assets->hooks, S2D_LOG_WARNING, "%s: \"%s\" was set, but the source uses no such uniform%s%s%s",
            material->path ? material->path : "a material", value->name, nearest.best ? "; the nearest is \"" : "",
            nearest.best ? nearest.best : "", nearest.best ? "\"" : "");
}

void s2d_send_numbers(const GladGLContext *gl, const s2d_program *program, s2d_material *material) {
    for (size_t i = 0; i < program->uniforms.count; i++) {
        send(gl, &program->uniforms.items[i], s2d_material_value(material, program->uniforms.items[i].name));
    }
    /* The variant for normals uses only the alpha, so the compiler drops the uniforms that give colours. */
    for (size_t i = 0; i < material->values.count && !(program->features & S2D_FEATURE_NORMALS); i++) {
        if (!material->values.items[i].warned) {
            warn_if_unknown(program, material, &material->values.items[i]);
        }
    }
}

void s2d_send_surroundings(const GladGLContext *gl, s2d_program *program, const s2d_camera *camera,
                           const s2d_pass *pass, s2d_area area) {
    if (program->time.location >= 0) {
        S2D_SET_FLOATS(gl, &program->time, (float)camera->scene->shader_time);
    }
    if (program->backdrop_box.location < 0) {
        return;
    }
    const s2d_layout *layout = &camera->drawn.layout;
    const s2d_affine m = s2d_narrow(s2d_wide_multiply(layout->view_to_pixels, layout->world_to_view));
    const float up = pass->top_down ? -1.0F : 1.0F;
    const s2d_pixel_box box = s2d_as_stored(pass, pass->scissor);
    S2D_SET_FLOATS(gl, &program->backdrop_axes, m.a, m.b * up, m.c, m.d * up);
    S2D_SET_FLOATS(gl, &program->backdrop_box, (float)(area.x + box.x0), (float)(area.y + box.y0),
                   (float)(area.x + box.x1), (float)(area.y + box.y1));
    S2D_SET_FLOATS(gl, &program->backdrop_alpha, pass->opaque);
}

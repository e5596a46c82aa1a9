#include "render/execute.h"

#include "render/materials.h"
#include "render/uniforms.h"
#include "scene/sprite_effects.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>

typedef struct executor {
    s2d_renderer *renderer;
    const GladGLContext *gl;
    s2d_gpu_scene *scene;
    s2d_gpu_store *store;
    s2d_area area;

    /* What GL has now. NULL if it is unknown. */
    const s2d_pass *pass;
    const s2d_draw *draw;
    s2d_program *program;
    s2d_gl_texture *backdrop; /* the last copy */
} executor;

static void release_if_unused(const s2d_renderer *renderer, s2d_gl_texture *texture) {
    if (texture->name && renderer->draws - texture->needed > S2D_LONG_UNUSED) {
        s2d_delete_texture(&renderer->context.gl, texture);
    }
}

void s2d_release_unused_surfaces(s2d_renderer *renderer) {
    for (size_t i = 0; i < S2D_COUNT_OF(renderer->layers); i++) {
        release_if_unused(renderer, &renderer->layers[i]);
    }
    release_if_unused(renderer, &renderer->group_atlas);
    release_if_unused(renderer, &renderer->backdrop);
    release_if_unused(renderer, &renderer->opaque_backdrop);
    release_if_unused(renderer, &renderer->srgb.picture);
    release_if_unused(renderer, &renderer->srgb.contents);
}

/* A surface only grows, until it is released. */
static bool reserve_texture(const executor *e, s2d_gl_texture *texture, int width, int height) {
    if (width <= texture->width && height <= texture->height) {
        if ((int64_t)width * height * 2 > (int64_t)texture->width * texture->height) {
            texture->needed = e->renderer->draws;
        }
        return true;
    }
    const char *what = "a clip, group or blend mode";
    if (!s2d_check_texture_size(&e->renderer->context, width, height, what)) {
        return false;
    }
    const s2d_texture_format format =
        texture == &e->renderer->opaque_backdrop
            ? (s2d_texture_format){GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, GL_LINEAR, GL_LINEAR}
            : S2D_COLOR_FORMAT(GL_LINEAR, GL_LINEAR);
    s2d_allocate_texture(&e->renderer->saved, S2D_PAGE_UNIT, texture, format,
                         width > texture->width ? width : texture->width,
                         height > texture->height ? height : texture->height, NULL);
    texture->needed = e->renderer->draws;
    return s2d_check_texture(e->gl, texture, what);
}

/* Binds a surface to a unit, and returns it. NULL on failure. */
static s2d_gl_texture *bind_surface(const executor *e, GLuint unit, s2d_surface_id surface) {
    s2d_renderer *renderer = e->renderer;
    if (surface.kind == S2D_SURFACE_PAGE) {
        return s2d_bind_page(renderer, e->store, unit, e->store->assets->pages.items[surface.index]);
    }
    if (s2d_is_offscreen(surface)) {
        s2d_gl_texture *offscreen = s2d_offscreen_texture(&renderer->offscreens, surface);
        s2d_bind_texture(&renderer->saved, unit, offscreen ? offscreen->name : 0);
        return offscreen;
    }
    s2d_gl_texture *texture = surface.kind == S2D_SURFACE_LAYER         ? &renderer->layers[surface.index]
                              : surface.kind == S2D_SURFACE_GROUP_ATLAS ? &renderer->group_atlas
                                                                        : &renderer->white;
    s2d_bind_texture(&renderer->saved, unit, texture->name);
    return texture->name ? texture : NULL;
}

static bool bind_target(const executor *e, const s2d_pass *pass) {
    enum { ATLAS_STEP = 256 };
    s2d_renderer *renderer = e->renderer;
    if (pass->target.kind == S2D_SURFACE_NONE) {
        e->gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)renderer->saved.framebuffer);
        return true;
    }
    const int atlas_height = (e->scene->plan.group_atlas_height + ATLAS_STEP - 1) / ATLAS_STEP * ATLAS_STEP;
    if ((pass->target.kind == S2D_SURFACE_LAYER &&
         !reserve_texture(e, &renderer->layers[pass->target.index], pass->width, pass->height)) ||
        (pass->target.kind == S2D_SURFACE_GROUP_ATLAS &&
         !reserve_texture(e, &renderer->group_atlas, pass->width, atlas_height))) {
        return false;
    }
    if (s2d_is_offscreen(pass->target) &&
        !s2d_reserve_offscreen(&renderer->saved, &renderer->allocator, &renderer->offscreens, pass->target)) {
        return false;
    }
    if (pass->target.kind == S2D_SURFACE_PAGE &&
        !s2d_check_page_fits(&renderer->context, e->store->assets->pages.items[pass->target.index],
                             "a render target")) {
        return false;
    }
    s2d_gl_texture *texture = bind_surface(e, S2D_PAGE_UNIT, pass->target);
    if (texture) {
        s2d_draw_into(e->gl, texture);
    }
    return texture != NULL;
}

static s2d_area area_of(const executor *e, const s2d_pass *pass) {
    return pass->target.kind == S2D_SURFACE_NONE ? e->area : (s2d_area){0, 0, pass->width, pass->height};
}

static bool enter_pass(executor *e, const s2d_pass *pass) {
    const s2d_pass *last = e->pass;
    if (last && s2d_same_pass(last, pass)) {
        return true;
    }
    const s2d_area area = area_of(e, pass);
    if (!last || !s2d_same_surface(last->target, pass->target) || last->width != pass->width ||
        last->height != pass->height || last->x != pass->x || last->y != pass->y || last->top_down != pass->top_down) {
        if (!bind_target(e, pass)) {
            return false;
        }
        s2d_set_viewport(&e->renderer->saved, area);
        e->draw = NULL;
    }
    if (pass->mask.kind != S2D_SURFACE_NONE && !(e->draw && s2d_same_surface(last->mask, pass->mask)) &&
        !bind_surface(e, S2D_MASK_UNIT, pass->mask)) {
        return false;
    }
    const s2d_pixel_box box = s2d_as_stored(pass, pass->scissor);
    s2d_set_scissor(&e->renderer->saved,
                    (s2d_area){area.x + box.x0, area.y + box.y0, box.x1 - box.x0, box.y1 - box.y0});
    e->pass = pass;
    return true;
}

static void clear(const executor *e, s2d_color color) {
    const GladGLContext *gl = e->gl;
    if (s2d_is_offscreen(e->pass->target) && s2d_offscreen_texture(&e->renderer->offscreens, e->pass->target)->depth) {
        s2d_borrow_depth_state(&e->renderer->saved);
        gl->ClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    }
    gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255);
    /* Not glClearBuffer, which Mesa ignores on a surface with one buffer, such as a window with no display. */
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static bool bind_material_textures(const executor *e, const s2d_material *material, const s2d_draw *draw) {
    GLint unit = S2D_FIRST_MATERIAL_UNIT;
    for (size_t i = 0; i < e->program->uniforms.count; i++) {
        const s2d_uniform *uniform = &e->program->uniforms.items[i];
        if (uniform->type != GL_SAMPLER_2D) {
            continue;
        }
        const s2d_texture *texture = s2d_material_get_texture(material, uniform->name);
        e->gl->Uniform1iv(uniform->location, 1, &unit);
        if (draw->outgoing.kind != S2D_SURFACE_NONE && strcmp(uniform->name, "outgoing") == 0) {
            bind_surface(e, (GLuint)unit, draw->outgoing);
        } else if (!texture || texture == draw->info.camera->render_target) {
            s2d_bind_texture(&e->renderer->saved, (GLuint)unit, e->renderer->blank.name);
        } else if (!s2d_check_page_fits(&e->renderer->context, texture->placement.page, "a material's texture") ||
                   !s2d_bind_page(e->renderer, e->store, (GLuint)unit, texture->placement.page)) {
            return false;
        }
        unit++;
    }
    return true;
}

/* Code for records that the scene has never had is left out. A material keeps one program, which is checked once. */
static unsigned unused_features(const s2d_gpu_scene *gpu, const s2d_draw *draw) {
    if (draw->state.material || draw->in_plan_list) {
        return 0;
    }
    return (s2d_stream_is_used(&gpu->streams[S2D_STREAM_FRAMES]) ? 0U : S2D_FEATURE_NO_SPRITES) |
           (s2d_stream_is_used(&gpu->streams[S2D_STREAM_POOL]) ? 0U : S2D_FEATURE_NO_QUADS) |
           (s2d_stream_is_used(&gpu->playing) ? 0U : S2D_FEATURE_NO_PLAYING);
}

static bool is_tiled(const executor *e, s2d_surface_id source) {
    return source.kind == S2D_SURFACE_PAGE &&
           s2d_page_is_tiled(&e->renderer->context, e->store->assets->pages.items[source.index]);
}

static bool use_program(executor *e, const s2d_draw *draw) {
    s2d_renderer *renderer = e->renderer;
    const s2d_pass *pass = e->pass;
    s2d_material *material = draw->state.material ? e->store->assets->materials.items[draw->state.material - 1] : NULL;
    s2d_shader *shader = material ? s2d_shader_of(renderer, e->store, material) : &renderer->plain;
    const unsigned features = (draw->state.features & ~(unsigned)S2D_FEATURE_LINEAR) | unused_features(e->scene, draw) |
                              (is_tiled(e, draw->source) ? S2D_FEATURE_TILED : 0U) |
                              (draw->normals.kind ? S2D_FEATURE_NORMALS : 0U) |
                              (e->scene->scene->batch->has_fringes ? S2D_FEATURE_FRINGES : 0U) |
                              (e->scene->scene->batch->has_parts ? S2D_FEATURE_PARTS : 0U) |
                              (!material && s2d_has_sprite_effects(e->scene->scene) ? S2D_FEATURE_EFFECTS : 0U);
    e->program =
        shader ? s2d_shader_variant(&renderer->context, &renderer->allocator, shader, features, "a variant") : NULL;
    if (!e->program) {
        return false;
    }
    s2d_use_program(e->gl, e->program);
    const s2d_area area = area_of(e, pass);
    const s2d_vec2 half = {(float)area.width / 2, (float)area.height / 2};
    S2D_SET_FLOATS(e->gl, &e->program->viewport, (float)area.x + half.x, (float)area.y + half.y, half.x,
                   pass->top_down ? -half.y : half.y);
    /* Mesa 22 goes on flipping gl_FragCoord for the last target until some uniform of the fragment stage changes. */
    if (material || draw->state.features & (S2D_FEATURE_NEAREST | S2D_FEATURE_MASKED | S2D_FEATURE_MIXED)) {
        S2D_SET_INTEGERS(e->gl, &e->program->mix, 0, 0);
        S2D_SET_FLOATS(e->gl, &e->program->page, 0, 0);
        S2D_SET_FLOATS(e->gl, &e->program->mask_origin, -1, -1);
    }
    if (draw->state.features & S2D_FEATURE_MASKED) {
        S2D_SET_FLOATS(e->gl, &e->program->mask_origin, (float)area.x, (float)area.y);
    }
    if (draw->state.features & S2D_FEATURE_MIXED && e->backdrop) {
        S2D_SET_INTEGERS(e->gl, &e->program->mix, draw->state.operand, pass->opaque);
        s2d_bind_texture(&renderer->saved, S2D_PICTURE_UNIT, e->backdrop->name);
    }
    if (draw->state.features & S2D_FEATURE_GROUPS) {

        /* A texture must not be bound while it is drawn into. */
        const bool filling = pass->target.kind == S2D_SURFACE_GROUP_ATLAS;
        if (!bind_surface(e, S2D_PICTURE_UNIT,
                          (s2d_surface_id){filling ? S2D_SURFACE_NONE : S2D_SURFACE_GROUP_ATLAS, 0})) {
            return false;
        }
    }
    if (draw->normals.kind != S2D_SURFACE_NONE) {
        S2D_SET_INTEGERS(e->gl, &e->program->normals, S2D_PICTURE_UNIT);
        if (!bind_surface(e, S2D_PICTURE_UNIT, draw->normals)) {
            return false;
        }
    }
    if (!material) {
        return true;
    }
    S2D_SET_INTEGERS(e->gl, &e->program->upside_down,
                     s2d_is_offscreen(draw->source) || (draw->source.kind == S2D_SURFACE_LAYER && !pass->top_down));
    s2d_send_numbers(e->gl, e->program, material);
    s2d_send_surroundings(e->gl, e->program, draw->info.camera, pass, area);
    if (material->reads_backdrop && e->backdrop) {
        s2d_bind_texture(&renderer->saved, S2D_PICTURE_UNIT, e->backdrop->name);
    }
    return bind_material_textures(e, material, draw);
}

/* The shader snaps the samples of a nearest quad, so a page's own filter serves wherever one quad needs it. */
static s2d_sampling sampling_of(const s2d_draw *draw) {
    if (draw->source.kind != S2D_SURFACE_PAGE) {
        return draw->state.material ? S2D_SAMPLE_AS_SET : S2D_SAMPLE_NEAREST;
    }
    return draw->state.features & S2D_FEATURE_LINEAR ? S2D_SAMPLE_AS_SET : draw->sampling;
}

static bool bind_source(const executor *e, const s2d_draw *draw) {
    const s2d_gl_texture *texture = bind_surface(e, S2D_PAGE_UNIT, draw->source);
    if (!texture) {
        return false;
    }
    s2d_bind_page_sampler(&e->renderer->saved, e->renderer->samplers[sampling_of(draw)]);
    S2D_SET_FLOATS(e->gl, &e->program->page, (float)texture->width, (float)texture->height);
    S2D_SET_INTEGERS(e->gl, &e->program->pixel_art, draw->sampling != S2D_SAMPLE_AS_SET);
    if (is_tiled(e, draw->source)) {
        const s2d_tiling x = s2d_tiling_of(texture->width);
        const s2d_tiling y = s2d_tiling_of(texture->height);
        S2D_SET_FLOATS(e->gl, &e->program->tile, (float)x.step, (float)y.step, (float)x.border, (float)y.border);
    }
    return true;
}

static void set_blend(const executor *e, s2d_state state) {
    /* Of the source and the destination, for colour and then for alpha. */
    static const GLenum factors[][4] = {
        [S2D_OP_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [S2D_OP_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [S2D_OP_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [S2D_OP_KNOCK_OUT] = {GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [S2D_OP_WEIGH] = {GL_CONSTANT_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [S2D_OP_UNDER] = {GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ONE_MINUS_DST_ALPHA, GL_ONE},
        [S2D_OP_MIX] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [S2D_OP_MULTIPLY_COLOR] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
        [S2D_OP_REMOVE_WHITE] = {GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ZERO, GL_ONE},
        [S2D_OP_DESTINATION_IN] = {GL_ZERO, GL_SRC_ALPHA, GL_ZERO, GL_SRC_ALPHA},
        [S2D_OP_SOURCE_OUT] = {GL_ONE_MINUS_DST_ALPHA, GL_ZERO, GL_ONE_MINUS_DST_ALPHA, GL_ZERO}};
    const GLenum *factor = factors[state.op];
    e->gl->BlendFuncSeparate(factor[0], factor[1], factor[2], factor[3]);
    if (state.op == S2D_OP_KNOCK_OUT || state.op == S2D_OP_WEIGH) {
        s2d_set_blend_alpha(&e->renderer->saved, (float)state.operand / UINT8_MAX);
    }
}

static void set_placing(const executor *e, const s2d_placing *placing) {
    const s2d_affine *m = &placing->to_pixels;
    const float height = (float)e->pass->height;
    mat4 view = {{m->a, m->b, 0, 0},
                 {m->c, m->d, 0, 0},
                 {0, 0, 1, 0},
                 {m->tx - (float)e->pass->x, m->ty - (float)e->pass->y, 0, 1}};
    mat4 projection;
    mat4 to_clip;
    glm_ortho(0, (float)e->pass->width, e->pass->top_down ? height : 0, e->pass->top_down ? 0 : height, -1, 1,
              projection);
    glm_mat4_mul(projection, view, to_clip);
    e->gl->UniformMatrix4fv(e->program->to_clip, 1, GL_FALSE, to_clip[0]);
    S2D_SET_FLOATS(e->gl, &e->program->origin, placing->origin.x, placing->origin.y);
    S2D_SET_FLOATS(e->gl, &e->program->steps, placing->steps[0].x, placing->steps[0].y, placing->steps[1].x,
                   placing->steps[1].y);
}

static bool same_placing(const s2d_placing *a, const s2d_placing *b) {
    const s2d_affine *m = &a->to_pixels;
    const s2d_affine *n = &b->to_pixels;
    return m->tx == n->tx && m->ty == n->ty && m->a == n->a && m->b == n->b && m->c == n->c && m->d == n->d &&
           a->origin.x == b->origin.x && a->origin.y == b->origin.y && a->steps[0].x == b->steps[0].x &&
           a->steps[0].y == b->steps[0].y && a->steps[1].x == b->steps[1].x && a->steps[1].y == b->steps[1].y;
}

static bool set_state(executor *e, const s2d_draw *draw) {
    const s2d_draw *last = e->draw;
    if (!last || last->in_plan_list != draw->in_plan_list || last->info.camera != draw->info.camera) {
        s2d_bind_list(e->renderer, e->scene, draw->in_plan_list ? NULL : draw->info.camera);
    }
    if (!last || !s2d_same_blending(last->state, draw->state)) {
        set_blend(e, draw->state);
    }
    if (!last || last->state.material != draw->state.material || last->state.features != draw->state.features ||
        !s2d_same_surface(last->normals, draw->normals) || last->in_plan_list != draw->in_plan_list ||
        is_tiled(e, last->source) != is_tiled(e, draw->source) ||
        (draw->state.material && (last->source.kind != draw->source.kind || last->info.camera != draw->info.camera))) {
        last = NULL;
        if (!use_program(e, draw)) {
            return false;
        }
    }
    if ((!last || !s2d_same_surface(last->source, draw->source) || last->sampling != draw->sampling) &&
        !bind_source(e, draw)) {
        return false;
    }
    S2D_SET_FLOATS(e->gl, &e->program->mask_gain, draw->mask_gain);
    if (!last || !same_placing(&last->placing, &draw->placing)) {
        set_placing(e, &draw->placing);
    }
    S2D_SET_FLOATS(e->gl, &e->program->copies, draw->copies.first.x, draw->copies.first.y, (float)draw->copies.columns);
    e->draw = draw;
    return true;
}

/* Copies what is inside the scissor to the same place, as a multisampled target demands. On ES it demands the same
 * format too. */
static bool copy_backdrop(executor *e) {
    s2d_renderer *renderer = e->renderer;
    const s2d_pass *pass = e->pass;
    const s2d_area area = area_of(e, pass);
    const bool no_alpha = pass->target.kind == S2D_SURFACE_NONE && renderer->context.es &&
                          s2d_ask_color_buffer(&renderer->context, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) == 0;
    e->backdrop = no_alpha ? &renderer->opaque_backdrop : &renderer->backdrop;
    e->draw = NULL;
    if (!reserve_texture(e, e->backdrop, area.x + area.width, area.y + area.height)) {
        return false;
    }
    GLint target = 0;
    GLint reading = 0;
    e->gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    e->gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &reading);
    const s2d_pixel_box box = s2d_as_stored(pass, pass->scissor);
    /* The scissor trims the spare pixel. Without one, llvmpipe copies before it has finished drawing the source. */
    const s2d_pixel_box at = {area.x + box.x0, area.y + box.y0, area.x + box.x1 + 1, area.y + box.y1};
    s2d_draw_into(e->gl, e->backdrop);
    e->gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)target);
    e->gl->BlitFramebuffer(at.x0, at.y0, at.x1, at.y1, at.x0, at.y0, at.x1, at.y1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    e->gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)reading);
    e->gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
    return true;
}

static bool count_call(s2d_renderer *renderer, const s2d_draw_call_info *info) {
    if (!S2D_PUSH(&renderer->allocator, &renderer->calls, *info)) {
        return false;
    }
    renderer->stats.draw_calls++;
    renderer->stats.quads += info->quads;
    return true;
}

/* Each to the unit of its number. Only the first may be a page, which is filtered whatever its own setting is. */
static bool bind_inputs(executor *e, const s2d_surface_id inputs[S2D_SHADING_INPUTS]) {
    s2d_renderer *renderer = e->renderer;
    e->draw = NULL;
    if (inputs[0].kind == S2D_SURFACE_PAGE &&
        !s2d_check_page_fits(&renderer->context, e->store->assets->pages.items[inputs[0].index],
                             "a colour table, a gradient, a normal map or a light's texture")) {
        return false;
    }
    for (GLuint unit = 0; unit < S2D_SHADING_INPUTS; unit++) {
        if (!bind_surface(e, unit, inputs[unit])) {
            return false;
        }
    }
    s2d_bind_page_sampler(&renderer->saved, renderer->samplers[S2D_SAMPLE_SHARP]);
    return true;
}

static bool execute_shading(executor *e, const s2d_shading *shading) {
    s2d_renderer *renderer = e->renderer;
    return bind_inputs(e, shading->inputs) && s2d_shade(&renderer->context, renderer->shadings, shading, e->pass) &&
           count_call(renderer, &shading->info);
}

static bool execute_draw(executor *e, const s2d_draw *draw) {
    s2d_renderer *renderer = e->renderer;
    if (!set_state(e, draw) || !count_call(renderer, &draw->info)) {
        return false;
    }
    /* Equal blocks leave the fewest spare quads in the last. */
    const uint32_t blocks = (draw->count + S2D_BLOCK_QUADS - 1) / S2D_BLOCK_QUADS;
    const uint32_t length = (draw->count + blocks - 1) / blocks;
    const uint64_t instances = (uint64_t)blocks * draw->copies.columns * draw->copies.rows;
    S2D_SET_INTEGERS(e->gl, &e->program->range, (GLint)draw->first, (GLint)draw->count, (GLint)length, (GLint)blocks);
    const bool subtracts = draw->state.op == S2D_OP_REMOVE_WHITE;
    if (subtracts) {
        e->gl->BlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    }
    e->gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)length * 6, GL_UNSIGNED_SHORT, NULL,
                                 instances < INT32_MAX ? (GLsizei)instances : INT32_MAX);
    if (subtracts) {
        e->gl->BlendEquation(GL_FUNC_ADD);
    }

    return true;
}

static bool finish_page(executor *e, s2d_surface_id target) {
    s2d_assets *assets = e->store->assets;
    assets->clock++; /* another scene may show the texture */
    if (!assets->pages.items[target.index]->mipmaps) {
        return true;
    }
    e->draw = NULL;
    const bool bound = bind_surface(e, S2D_PAGE_UNIT, target) != NULL;
    e->gl->GenerateMipmap(GL_TEXTURE_2D);
    return bound;
}

/* Neighbours with one material share a copy, in however many calls they are drawn. */
static bool needs_backdrop(const executor *e, const s2d_command *command) {
    const s2d_draw *draw = &command->draw;
    return draw->state.op == S2D_OP_MIX ||
           (s2d_reads_backdrop(e->store->assets, draw->state.material) &&
            !(e->draw && e->draw->state.material == draw->state.material && e->draw->info.camera == draw->info.camera &&
              s2d_same_pass(e->pass, &command->pass)));
}

static bool execute(executor *e, const s2d_command *command) {
    const bool copies = command->type == S2D_COMMAND_DRAW && needs_backdrop(e, command);
    if (command->type == S2D_COMMAND_FINISH_PAGE) {
        return finish_page(e, command->pass.target);
    }
    if (command->type == S2D_COMMAND_KEEP) {
        s2d_offscreen_of(&e->renderer->offscreens.all, command->pass.target)->content = command->content;
        return true;
    }
    if (!enter_pass(e, &command->pass)) {
        return false;
    }
    if (command->type == S2D_COMMAND_SHADE) {
        return execute_shading(e, &e->scene->plan.shadings.items[command->shading]);
    }
    if (command->type == S2D_COMMAND_CLEAR) {
        clear(e, command->color);
        return true;
    }
    return (!copies || copy_backdrop(e)) && execute_draw(e, &command->draw);
}

bool s2d_execute_plan(s2d_renderer *renderer, s2d_gpu_scene *scene, s2d_gpu_store *store, s2d_area area) {
    executor e = {renderer, &renderer->context.gl, scene, store, .area = area};
    s2d_error first_failure;
    bool drawn = true;
    /* What cannot be drawn is left out, and the rest of the frame goes on. */
    for (size_t i = 0; i < scene->plan.commands.count; i++) {
        if (!execute(&e, &scene->plan.commands.items[i])) {
            if (drawn) {
                first_failure = s2d_error_save();
            }
            drawn = false;
            e.pass = NULL;
            e.draw = NULL;
        }
    }
    if (!drawn) {
        s2d_error_restore(&first_failure);
        s2d_forget_caches(&renderer->offscreens.all);
    }
    return drawn;
}

#include "render/execute.h"

#include "render/materials.h"
#include "render/uniforms.h"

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
} executor;

/* Layers and the group atlas only ever grow. */
static bool reserve_texture(const executor *e, s2d_gl_texture *texture, int width, int height) {
    if (width <= texture->width && height <= texture->height) {
        return true;
    }
    const int longest = e->renderer->context.longest_texture_side;
    if (width > longest || height > longest) {
        return s2d_fail("a clip or group", "it needs a texture of %d x %d, and this GL context allows %d a side", width,
                        height, longest);
    }
    s2d_allocate_texture(&e->renderer->saved, S2D_PAGE_UNIT, texture, S2D_COLOR_FORMAT(GL_LINEAR, GL_LINEAR),
                         width > texture->width ? width : texture->width,
                         height > texture->height ? height : texture->height, NULL);
    return true;
}

/* Binds a surface to a unit, and returns it. NULL on failure. */
static s2d_gl_texture *bind_surface(const executor *e, GLuint unit, s2d_surface_id surface) {
    s2d_renderer *renderer = e->renderer;
    if (surface.kind == S2D_SURFACE_PAGE) {
        const s2d_page *page = e->store->assets->pages.items[surface.index];
        return s2d_bind_page(renderer, e->store, unit, page) ? &e->store->pages.items[surface.index].texture : NULL;
    }
    s2d_gl_texture *texture = surface.kind == S2D_SURFACE_LAYER         ? &renderer->layers[surface.index]
                              : surface.kind == S2D_SURFACE_GROUP_ATLAS ? &renderer->group_atlas
                                                                        : &renderer->white;
    s2d_bind_texture(&renderer->saved, unit, texture->name);
    return texture;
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
        last->height != pass->height || last->top_down != pass->top_down) {
        if (!bind_target(e, pass)) {
            return false;
        }
        e->gl->Viewport(area.x, area.y, area.width, area.height);
        e->draw = NULL;
    }
    if (pass->mask.kind != S2D_SURFACE_NONE && !(e->draw && s2d_same_surface(last->mask, pass->mask))) {
        bind_surface(e, S2D_MASK_UNIT, pass->mask);
    }
    const s2d_pixel_box box = s2d_as_stored(pass, pass->scissor);
    e->gl->Scissor(area.x + box.x0, area.y + box.y0, box.x1 - box.x0, box.y1 - box.y0);
    e->pass = pass;
    return true;
}

static void clear(const GladGLContext *gl, s2d_color color) {
    const float alpha = (float)color.a / 255;
    gl->ClearColor((float)color.r / 255 * alpha, (float)color.g / 255 * alpha, (float)color.b / 255 * alpha, alpha);
    /* Not glClearBuffer, which Mesa ignores on a surface with one buffer, such as a window with no display. */
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static bool bind_material_textures(const executor *e, const s2d_material *material, const s2d_camera *camera) {
    GLint unit = S2D_FIRST_MATERIAL_UNIT;
    for (size_t i = 0; i < e->program->uniforms.count; i++) {
        const s2d_uniform *uniform = &e->program->uniforms.items[i];
        if (uniform->type != GL_SAMPLER_2D) {
            continue;
        }
        const s2d_texture *texture = s2d_material_get_texture(material, uniform->name);
        e->gl->Uniform1iv(uniform->location, 1, &unit);
        if (!texture || texture == camera->render_target) {
            s2d_bind_texture(&e->renderer->saved, (GLuint)unit, e->renderer->blank.name);
        } else if (!s2d_bind_page(e->renderer, e->store, (GLuint)unit, texture->placement.page)) {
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
    return (s2d_stream_is_used(&gpu->streams[S2D_STREAM_PAINTS]) ? 0U : S2D_FEATURE_NO_SPRITES) |
           (s2d_stream_is_used(&gpu->streams[S2D_STREAM_POOL]) ? 0U : S2D_FEATURE_NO_QUADS) |
           (s2d_stream_is_used(&gpu->playing) ? 0U : S2D_FEATURE_NO_PLAYING);
}

static bool use_program(executor *e, const s2d_draw *draw) {
    s2d_renderer *renderer = e->renderer;
    const s2d_pass *pass = e->pass;
    s2d_material *material = draw->state.material ? e->store->assets->materials.items[draw->state.material - 1] : NULL;
    s2d_shader *shader = material ? s2d_shader_of(renderer, e->store, material) : &renderer->plain;
    e->program = shader ? s2d_shader_variant(&renderer->context, &renderer->allocator, shader,
                                             draw->state.features | unused_features(e->scene, draw), "a variant")
                        : NULL;
    if (!e->program) {
        return false;
    }
    s2d_use_program(e->gl, e->program);
    if (draw->state.features & S2D_FEATURE_MASKED) {
        e->gl->Uniform2f(e->program->mask_origin, (float)area_of(e, pass).x, (float)area_of(e, pass).y);
    }
    if (draw->state.features & S2D_FEATURE_GROUPS) {
        const float up = pass->top_down ? -1.0F : 1.0F;
        e->gl->Uniform4f(e->program->pixels_to_clip, 2 / (float)pass->width, 2 * up / (float)pass->height, -1, -up);
        /* A texture must not be bound while it is drawn into. */
        bind_surface(e, S2D_GROUPS_UNIT,
                     (s2d_surface_id){
                         pass->target.kind == S2D_SURFACE_GROUP_ATLAS ? S2D_SURFACE_NONE : S2D_SURFACE_GROUP_ATLAS, 0});
    }
    if (!material || !shader->effect) {
        return true;
    }
    e->gl->Uniform1iv(e->program->upside_down, 1,
                      (const GLint[]){draw->source.kind == S2D_SURFACE_LAYER && !pass->top_down});
    s2d_send_numbers(e->gl, e->program, material);
    return bind_material_textures(e, material, draw->info.camera);
}

static bool bind_source(const executor *e, const s2d_draw *draw) {
    const s2d_gl_texture *texture = bind_surface(e, S2D_PAGE_UNIT, draw->source);
    if (!texture) {
        return false;
    }
    e->gl->BindSampler(S2D_PAGE_UNIT, e->renderer->samplers[draw->sampling]);
    e->gl->Uniform2f(e->program->page, (float)texture->width, (float)texture->height);
    /* The edges of quads and texels often fall exactly on pixels' middles. With the nearest filter, which side wins
     * would then vary from pixel to pixel, so such quads are drawn a hair down and to the right, as Tiled rounds. */
    const float nudge = 2.0F / 128;
    const bool all_nearest = draw->source.kind == S2D_SURFACE_PAGE && draw->sampling != S2D_SAMPLE_AS_SET;
    e->gl->Uniform3f(e->program->nudge, nudge / (float)e->pass->width,
                     (e->pass->top_down ? nudge : -nudge) / (float)e->pass->height, all_nearest);
    return true;
}

static void set_blend(const GladGLContext *gl, const s2d_draw *draw) {
    const GLenum source = draw->erases ? GL_ZERO : GL_ONE;
    gl->BlendFuncSeparate(draw->state.blend == S2D_BLEND_MULTIPLY ? GL_DST_COLOR : source,
                          draw->state.blend == S2D_BLEND_SCREEN ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA,
                          source, GL_ONE_MINUS_SRC_ALPHA);
}

static void set_placing(const executor *e, const s2d_placing *placing) {
    const s2d_affine *m = &placing->to_pixels;
    const float height = (float)e->pass->height;
    mat4 view = {{m->a, m->b, 0, 0}, {m->c, m->d, 0, 0}, {0, 0, 1, 0}, {m->tx, m->ty, 0, 1}};
    mat4 projection;
    mat4 to_clip;
    glm_ortho(0, (float)e->pass->width, e->pass->top_down ? height : 0, e->pass->top_down ? 0 : height, -1, 1,
              projection);
    glm_mat4_mul(projection, view, to_clip);
    e->gl->UniformMatrix4fv(e->program->to_clip, 1, GL_FALSE, to_clip[0]);
    e->gl->Uniform2f(e->program->origin, placing->origin.x, placing->origin.y);
    e->gl->Uniform4f(e->program->steps, placing->steps[0].x, placing->steps[0].y, placing->steps[1].x,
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
    if (!last || last->state.blend != draw->state.blend || last->erases != draw->erases) {
        set_blend(e->gl, draw);
    }
    if (!last || last->state.material != draw->state.material || last->state.features != draw->state.features ||
        last->in_plan_list != draw->in_plan_list ||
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
    if (!last || !same_placing(&last->placing, &draw->placing)) {
        set_placing(e, &draw->placing);
    }
    if (!last || last->copies.columns != draw->copies.columns || last->copies.first.x != draw->copies.first.x ||
        last->copies.first.y != draw->copies.first.y) {
        e->gl->Uniform3f(e->program->copies, draw->copies.first.x, draw->copies.first.y, (float)draw->copies.columns);
    }
    e->draw = draw;
    return true;
}

static bool execute_draw(executor *e, const s2d_draw *draw) {
    s2d_renderer *renderer = e->renderer;
    if (!set_state(e, draw) || !S2D_PUSH(&renderer->allocator, &renderer->calls, draw->info)) {
        return false;
    }
    /* Equal blocks leave the fewest spare quads in the last. */
    const uint32_t blocks = (draw->count + S2D_BLOCK_QUADS - 1) / S2D_BLOCK_QUADS;
    const uint32_t length = (draw->count + blocks - 1) / blocks;
    const uint64_t instances = (uint64_t)blocks * draw->copies.columns * draw->copies.rows;
    e->gl->Uniform4iv(e->program->range, 1,
                      (const GLint[]){(GLint)draw->first, (GLint)draw->count, (GLint)length, (GLint)blocks});
    e->gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)length * 6, GL_UNSIGNED_SHORT, NULL,
                                 instances < INT32_MAX ? (GLsizei)instances : INT32_MAX);
    renderer->stats.draw_calls++;
    renderer->stats.quads += draw->info.quads;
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

static bool execute(executor *e, const s2d_command *command) {
    if (command->type == S2D_COMMAND_FINISH_PAGE) {
        return finish_page(e, command->pass.target);
    }
    if (!enter_pass(e, &command->pass)) {
        return false;
    }
    if (command->type == S2D_COMMAND_CLEAR) {
        clear(e->gl, command->color);
        return true;
    }
    return execute_draw(e, &command->draw);
}

bool s2d_execute_plan(s2d_renderer *renderer, s2d_gpu_scene *scene, s2d_gpu_store *store, s2d_area area) {
    executor e = {renderer, &renderer->context.gl, scene, store, .area = area};

    for (size_t i = 0; i < scene->plan.commands.count; i++) {
        if (!execute(&e, &scene->plan.commands.items[i])) {
            return false;
        }
    }
    return true;
}

#include "render/painter.h"

#include "camera/camera.h"
#include "render/draw_quads.h"
#include "render/materials.h"
#include "render/uniforms.h"
#include "render/upload.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>

/* As a rasteriser decides it, after rounding the edge to its grid. */
static int pixel_between(double edge, int low, int high) {
    const double grid = 256;
    return (int)fmin(fmax(ceil(round(edge * grid) / grid - 0.5), low), high);
}

s2d_pixel_box s2d_pixels_within(s2d_pixel_box outer, s2d_wide_box box) {
    const int x = pixel_between(box.x0, outer.x0, outer.x1);
    const int y = pixel_between(box.y0, outer.y0, outer.y1);
    return (s2d_pixel_box){x, y, pixel_between(box.x1, x, outer.x1), pixel_between(box.y1, y, outer.y1)};
}

/* In the rows of the pen's framebuffer. */
static s2d_pixel_box as_stored(const s2d_pen *pen, s2d_pixel_box box) {
    return pen->top_down ? (s2d_pixel_box){box.x0, pen->area.height - box.y1, box.x1, pen->area.height - box.y0} : box;
}

void s2d_set_pen(s2d_painter *painter, s2d_pen pen) {
    const s2d_renderer *renderer = painter->renderer;
    const GladGLContext *gl = &renderer->context.gl;
    if (pen.texture != painter->pen.texture) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->framebuffer);
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, pen.texture, 0);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                            pen.texture ? renderer->framebuffer : (GLuint)painter->saved.framebuffer);
    }
    if (pen.mask != painter->pen.mask) {
        s2d_borrow_unit(&renderer->context, &painter->saved, S2D_MASK_UNIT);
        gl->BindTexture(GL_TEXTURE_2D, pen.mask);
        gl->ActiveTexture(GL_TEXTURE0);
    }
    const s2d_pixel_box box = as_stored(&pen, pen.scissor);
    gl->Viewport(pen.area.x, pen.area.y, pen.area.width, pen.area.height);
    gl->Scissor(pen.area.x + box.x0, pen.area.y + box.y0, box.x1 - box.x0, box.y1 - box.y0);
    painter->pen = pen;
    painter->program = NULL;
}

void s2d_break_batch(s2d_painter *painter, s2d_draw_reason reason) {
    painter->break_reason = reason;
    painter->broken = true;
}

void s2d_wipe(const s2d_painter *painter, s2d_color color) {
    const GladGLContext *gl = &painter->renderer->context.gl;
    const float alpha = (float)color.a / 255;
    gl->ClearColor((float)color.r / 255 * alpha, (float)color.g / 255 * alpha, (float)color.b / 255 * alpha, alpha);
    /* Not glClearBuffer, which Mesa ignores on a surface with one buffer, such as a window with no display. */
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static void set_blend(const s2d_painter *painter, s2d_blend blend) {
    blend = painter->stroke == S2D_PICTURE ? blend : S2D_BLEND_NORMAL;
    const GLenum source = painter->stroke == S2D_ERASE ? GL_ZERO : GL_ONE;
    painter->renderer->context.gl.BlendFuncSeparate(
        blend == S2D_BLEND_MULTIPLY ? GL_DST_COLOR : source,
        blend == S2D_BLEND_SCREEN ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA, source, GL_ONE_MINUS_SRC_ALPHA);
}

static bool bind_material_textures(s2d_painter *painter, const s2d_material *material) {
    s2d_renderer *renderer = painter->renderer;
    const s2d_program *program = painter->program;
    bool bound = true;
    GLint unit = S2D_FIRST_MATERIAL_UNIT;
    for (size_t i = 0; bound && i < program->uniforms.count; i++) {
        const s2d_uniform *uniform = &program->uniforms.items[i];
        if (uniform->type != GL_SAMPLER_2D) {
            continue;
        }
        const s2d_texture *texture = s2d_material_get_texture(material, uniform->name);
        s2d_borrow_unit(&renderer->context, &painter->saved, (GLuint)unit);
        renderer->context.gl.Uniform1iv(uniform->location, 1, &unit);
        renderer->context.gl.BindTexture(GL_TEXTURE_2D, renderer->blank.name);
        bound = !texture || texture == painter->camera->render_target ||
                s2d_bind_page(renderer, painter->store, texture->placement.page);
        unit++;
    }
    renderer->context.gl.ActiveTexture(GL_TEXTURE0);
    return bound;
}

static bool use_program(s2d_painter *painter, s2d_batch_key key, unsigned variant, bool upside_down) {
    s2d_renderer *renderer = painter->renderer;
    const GladGLContext *gl = &renderer->context.gl;
    const uint32_t number = s2d_key_material(key);
    s2d_material *material = number ? painter->store->assets->materials.items[number - 1] : NULL;
    s2d_shader *shader = material ? s2d_shader_of(renderer, painter->store, material) : &renderer->plain;
    variant |= painter->pen.mask ? S2D_MASKED : 0;
    const s2d_program *program =
        shader ? s2d_shader_variant(&renderer->context, &renderer->allocator, shader, variant, "a variant") : NULL;
    painter->program = program;
    if (!program) {
        return false;
    }
    gl->UseProgram(program->name);
    if (painter->pen.mask) {
        gl->Uniform1iv(program->mask, 1, (const GLint[]){S2D_MASK_UNIT});
        gl->Uniform2f(program->mask_origin, (float)painter->pen.area.x, (float)painter->pen.area.y);
    }
    if (!material || !shader->effect) {
        return true;
    }
    gl->Uniform1iv(program->upside_down, 1, (const GLint[]){upside_down});
    s2d_send_numbers(gl, program, material);
    return bind_material_textures(painter, material);
}

/* The edges of quads and texels often fall exactly on pixels' middles. With the nearest filter, which side wins would
 * then vary from pixel to pixel, so such quads are drawn a hair down and to the right, as Tiled rounds. */
static void set_page_size(const s2d_painter *painter, int width, int height, bool nearest) {
    const GladGLContext *gl = &painter->renderer->context.gl;
    const s2d_pen *pen = &painter->pen;
    const float nudge = nearest ? 2.0F / 128 : 0;
    gl->Uniform2f(painter->program->page, (float)width, (float)height);
    gl->Uniform2f(painter->program->nudge, nudge / (float)pen->area.width,
                  (pen->top_down ? nudge : -nudge) / (float)pen->area.height);
}

static void set_placing(const s2d_painter *painter, const s2d_space_placing *placing) {
    const GladGLContext *gl = &painter->renderer->context.gl;
    const s2d_program *program = painter->program;
    const s2d_affine *m = &placing->to_pixels;
    const float height = (float)painter->pen.area.height;
    mat4 view = {{m->a, m->b, 0, 0}, {m->c, m->d, 0, 0}, {0, 0, 1, 0}, {m->tx, m->ty, 0, 1}};
    mat4 projection;
    mat4 to_clip;
    glm_ortho(0, (float)painter->pen.area.width, painter->pen.top_down ? height : 0, painter->pen.top_down ? 0 : height,
              -1, 1, projection);
    glm_mat4_mul(projection, view, to_clip);
    gl->UniformMatrix4fv(program->to_clip, 1, GL_FALSE, to_clip[0]);
    gl->Uniform2f(program->origin, placing->origin.x, placing->origin.y);
    gl->Uniform4f(program->steps, placing->steps[0].x, placing->steps[0].y, placing->steps[1].x, placing->steps[1].y);
}

static s2d_draw_reason reason_for(const s2d_painter *painter, s2d_run run) {
    const s2d_run last = painter->last;
    if (painter->broken) {
        return painter->break_reason;
    }
    if (run.space != last.space) {
        return S2D_DRAW_SPACE;
    }
    if (s2d_key_material(run.key) != s2d_key_material(last.key)) {
        return S2D_DRAW_MATERIAL;
    }
    if (run.key != last.key) {
        return s2d_key_page(run.key) != s2d_key_page(last.key) ? S2D_DRAW_TEXTURE : S2D_DRAW_BLEND;
    }
    return s2d_is_on(painter->camera->scene, S2D_OPTIMIZE_BATCHING) ? S2D_DRAW_REPEAT : S2D_DRAW_UNBATCHED;
}

/* All of a draw call but GL's own. */
static bool announce(s2d_painter *painter, const s2d_draw_call *call) {
    s2d_renderer *renderer = painter->renderer;
    const s2d_draw_call_info info = {.reason = reason_for(painter, call->run),
                                     .camera = painter->camera,
                                     .node = s2d_handle(painter->camera->scene, call->run.slot),
                                     .quads = (uint64_t)call->run.count * call->columns * call->rows};
    renderer->context.gl.Uniform3f(painter->program->copies, call->first_copy.x, call->first_copy.y,
                                   (float)call->columns);
    renderer->stats.draw_calls++;
    renderer->stats.quads += info.quads;
    painter->last = call->run;
    painter->broken = false;
    return S2D_PUSH(&renderer->allocator, &renderer->calls, info);
}

static bool is_shut_out(const s2d_painter *painter) {
    return painter->pen.scissor.x0 == painter->pen.scissor.x1 || painter->pen.scissor.y0 == painter->pen.scissor.y1;
}

bool s2d_paint_call(s2d_painter *painter, const s2d_draw_call *call) {
    s2d_renderer *renderer = painter->renderer;
    const s2d_run run = call->run;
    const s2d_texture *target = painter->camera->render_target;
    const s2d_page *page = painter->store->assets->pages.items[s2d_key_page(run.key)];
    /* A kind's emit can free a page, by changing a sprite that was listed before it. */
    if (!page || (target && page == target->placement.page) || is_shut_out(painter)) {
        return true;
    }
    const s2d_sampling sampling = s2d_layout_sampling(&painter->camera->drawn.layout);
    const bool fresh = !painter->program || s2d_key_material(run.key) != s2d_key_material(painter->last.key);
    if (fresh && !use_program(painter, run.key, sampling == S2D_SAMPLE_SHARP ? S2D_SHARP : 0, false)) {
        return false;
    }
    if (fresh || run.key != painter->last.key) {
        if (!s2d_bind_page(renderer, painter->store, page)) {
            return false;
        }
        renderer->context.gl.BindSampler(S2D_PAGE_UNIT, renderer->samplers[sampling]);
        set_page_size(painter, page->width, page->height,
                      sampling != S2D_SAMPLE_AS_SET || page->filter == S2D_FILTER_NEAREST);
        set_blend(painter, s2d_key_blend(run.key));
    }
    if (fresh || run.space != painter->last.space) {
        set_placing(painter, &call->placing);
    }
    const bool into_window = !painter->pen.texture && !painter->saved.framebuffer;
    return announce(painter, call) &&
           s2d_draw_quads(renderer, run.first, run.count, call->columns * call->rows, into_window);
}

s2d_patch s2d_scissor_patch(const s2d_painter *painter) {
    const s2d_pixel_box box = painter->pen.scissor;
    const s2d_affine identity = S2D_IDENTITY;
    return (s2d_patch){
        .call = {.run.count = 1, .placing.to_pixels = identity, .columns = 1, .rows = 1},
        .corners = s2d_box_corners(&identity, (s2d_box){(float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1}),
        .tint = S2D_NO_TINT};
}

static s2d_paint paint_of(const s2d_painter *painter, const s2d_patch *patch) {
    const s2d_pixel_box part = patch->picture ? as_stored(&painter->pen, patch->part) : (s2d_pixel_box){0, 0, 1, 1};
    s2d_paint paint;
    for (unsigned i = 0; i < 4; i++) {
        const bool last_row = (i >= 2) != painter->pen.top_down;
        paint.at[i] =
            (s2d_vertex_paint){{i & 1 ? UINT16_MAX : 0, last_row ? UINT16_MAX : 0},
                               {(uint16_t)part.x0, (uint16_t)part.y0, (uint16_t)(part.x1 - 1), (uint16_t)(part.y1 - 1)},
                               s2d_vertex_color(patch->tint, patch->blend)};
    }
    s2d_paint_flash(&paint, patch->flash);
    return paint;
}

bool s2d_paint_patch(s2d_painter *painter, const s2d_patch *patch) {
    s2d_renderer *renderer = painter->renderer;
    const GladGLContext *gl = &renderer->context.gl;
    const s2d_layer_texture *picture = patch->picture ? patch->picture : &renderer->white;
    if (is_shut_out(painter) || patch->call.columns == 0) {
        return true;
    }
    if (!use_program(painter, patch->call.run.key, 0, !painter->pen.top_down)) {
        return false;
    }
    gl->BindTexture(GL_TEXTURE_2D, picture->name);
    /* Only a material samples between a picture's pixels. */
    gl->BindSampler(S2D_PAGE_UNIT, s2d_key_material(patch->call.run.key) ? 0 : renderer->samplers[S2D_SAMPLE_NEAREST]);
    set_page_size(painter, picture->width, picture->height, false);
    set_blend(painter, patch->blend);
    set_placing(painter, &patch->call.placing);
    const bool announced = announce(painter, &patch->call);
    const s2d_paint paint = paint_of(painter, patch);
    s2d_upload_patch(renderer, &patch->corners, &paint);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(patch->call.columns * patch->call.rows));
    gl->BindVertexArray(renderer->vertex_array);
    painter->program = NULL;
    return announced;
}

/* One frame: ready the cameras, upload what changed, and make the draw calls. */
#include "camera/camera.h"
#include "camera/draw_calls.h"
#include "render/state.h"
#include "render/store_mirror.h"
#include "render/upload.h"
#include "scene/callbacks.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>

typedef struct frame {
    s2d_renderer *renderer;
    s2d_scene_mirror *scene;
    s2d_store_mirror *store;
    s2d_area area;
    mat4 projection; /* from the area's pixels */
} frame;

static void set_blend(const GladGLContext *gl, s2d_blend blend) {
    gl->BlendFuncSeparate(blend == S2D_BLEND_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                          blend == S2D_BLEND_SCREEN ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                          GL_ONE_MINUS_SRC_ALPHA);
}

static bool set_page(frame *f, const s2d_page *page) {
    /* A pixel's middle often falls on the line between two texels. The nudge makes every pixel pick the same side. */
    const float nudge = page->filter == S2D_FILTER_NEAREST ? 1.0F / 512 : 0;
    f->renderer->context.gl.Uniform3f(f->renderer->program.page, (float)page->width, (float)page->height, nudge);
    return s2d_bind_page(f->renderer, f->store, page);
}

static void set_placing(frame *f, const s2d_space_placing *placing) {
    const GladGLContext *gl = &f->renderer->context.gl;
    const s2d_program *program = &f->renderer->program;
    const s2d_affine *m = &placing->to_pixels;
    mat4 view = {{m->a, m->b, 0, 0}, {m->c, m->d, 0, 0}, {0, 0, 1, 0}, {m->tx, m->ty, 0, 1}};
    mat4 to_clip;
    glm_mat4_mul(f->projection, view, to_clip);
    gl->UniformMatrix4fv(program->to_clip, 1, GL_FALSE, to_clip[0]);
    gl->Uniform2f(program->origin, placing->origin.x, placing->origin.y);
    gl->Uniform4f(program->steps, placing->steps[0].x, placing->steps[0].y, placing->steps[1].x, placing->steps[1].y);
}

static void submit(s2d_renderer *renderer, const s2d_draw_call *call) {
    const GladGLContext *gl = &renderer->context.gl;
    const uint32_t copies = call->columns * call->rows;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers */
    const void *offset = (const void *)(call->run.first * sizeof renderer->staged.indices[0]);
    gl->Uniform3f(renderer->program.copies, call->first_copy.x, call->first_copy.y, (float)call->columns);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)call->run.count * 6, GL_UNSIGNED_INT, offset, (GLsizei)copies);
    renderer->stats.draw_calls++;
    renderer->stats.quads += (uint64_t)call->run.count * copies;
}

static int nearest_within(double pixels, int size) {
    return (int)fmin(fmax(round(pixels), 0), size);
}

static void clip_to_view(const frame *f, const s2d_layout *layout) {
    const s2d_wide_box box = s2d_wide_apply_box(&layout->view_to_pixels, layout->shown);
    const int x = nearest_within(box.x0, f->area.width);
    const int y = nearest_within(box.y0, f->area.height);
    f->renderer->context.gl.Scissor(f->area.x + x, f->area.y + y, nearest_within(box.x1, f->area.width) - x,
                                    nearest_within(box.y1, f->area.height) - y);
}

static bool draw_camera(frame *f, s2d_camera *camera) {
    if (!s2d_upload_draw_list(f->renderer, f->scene, camera)) {
        return false;
    }
    clip_to_view(f, &camera->drawn.layout);
    s2d_run last = {.space = UINT32_MAX, .key = UINT32_MAX};
    for (s2d_draw_calls calls = {.camera = camera}; s2d_next_draw_call(&calls);) {
        const s2d_run run = calls.call.run;
        const s2d_page *page = f->store->assets->pages.items[s2d_key_page(run.key)];
        /* A kind's emit can free a page, by changing a sprite that was listed before it. */
        if (!page) {
            continue;
        }
        if (run.key != last.key) {
            set_blend(&f->renderer->context.gl, s2d_key_blend(run.key));
            if (!set_page(f, page)) {
                return false;
            }
        }
        if (run.space != last.space) {
            set_placing(f, &calls.call.placing);
        }
        submit(f->renderer, &calls.call);
        last = run;
    }
    return true;
}

static void clear(const GladGLContext *gl, s2d_area area, s2d_color color) {
    const float alpha = (float)color.a / 255;
    gl->Scissor(area.x, area.y, area.width, area.height);
    gl->ClearColor((float)color.r / 255 * alpha, (float)color.g / 255 * alpha, (float)color.b / 255 * alpha, alpha);
    /* Not glClearBuffer, which Mesa ignores on a surface with one buffer, such as a window with no display. */
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static bool draw_cameras(frame *f, const s2d_draw_desc *desc) {
    s2d_renderer *renderer = f->renderer;
    const GladGLContext *gl = &renderer->context.gl;
    gl->BindVertexArray(renderer->vertex_array);
    gl->UseProgram(renderer->program.name);
    gl->Viewport(f->area.x, f->area.y, f->area.width, f->area.height);
    glm_ortho(0, (float)f->area.width, 0, (float)f->area.height, -1, 1, f->projection);
    s2d_sweep_scene_mirrors(renderer);
    s2d_sweep_store_mirrors(renderer);
    if (!s2d_upload_quads(renderer, f->scene)) {
        return false;
    }
    if (!desc->keep_contents) {
        clear(gl, f->area, desc->background);
    }
    const s2d_cameras *cameras = f->scene->scene->cameras;
    for (size_t i = 0; i < cameras->all.count; i++) {
        if (cameras->all.items[i]->enabled && !draw_camera(f, cameras->all.items[i])) {
            return false;
        }
    }
    return true;
}

bool s2d_draw_scene(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc,
                    const char *call) {
    if (!s2d_check_unsealed(scene, call)) {
        return false;
    }
    frame f = {.renderer = renderer, .area = area, .scene = s2d_scene_mirror_of(renderer, scene)};
    f.store = f.scene ? s2d_store_mirror_of(renderer, scene->assets) : NULL;
    if (!f.store) {
        return s2d_fail_within(call);
    }
    s2d_scene_enter(scene);
    scene->target.width = area.width;
    scene->target.height = area.height;
    s2d_renderer_stats *stats = &renderer->stats;
    *stats = (s2d_renderer_stats){0};
    bool drawn = s2d_prepare_cameras(scene);
    if (drawn) {
        s2d_draw_state saved;
        s2d_borrow_draw_state(&renderer->context, &saved);
        drawn = draw_cameras(&f, desc);
        s2d_return_draw_state(&renderer->context, &saved);
    }
    stats->bytes_uploaded = stats->vertex_bytes + stats->index_bytes + stats->texture_bytes;
    drawn = drawn || s2d_fail_within(call);
    s2d_scene_leave(scene);
    return drawn;
}

/* Pictures back from GL. */
#include "assets/image.h"
#include "base/error.h"
#include "base/pixels.h"
#include "render/renderer.h"
#include "render/state.h"
#include "scene/callbacks.h"
#include "ui/pins.h"

/* A framebuffer of our own, bound for drawing and reading in place of the game's. */
typedef struct offscreen {
    GLuint framebuffer, storage;
    GLint draw_before, read_before;
} offscreen;

static bool begin_offscreen(const GladGLContext *gl, offscreen *target, s2d_area area, const char *call) {
    GLint storage_before = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target->draw_before);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &target->read_before);
    gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &storage_before);
    gl->GenRenderbuffers(1, &target->storage);
    gl->BindRenderbuffer(GL_RENDERBUFFER, target->storage);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, area.width, area.height);
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)storage_before);
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target->storage);
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           s2d_fail(call, "GL cannot make a framebuffer of %d x %d", area.width, area.height);
}

static void end_offscreen(const GladGLContext *gl, const offscreen *target) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target->draw_before);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)target->read_before);
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteRenderbuffers(1, &target->storage);
}

static void read_pixels(const s2d_context *context, s2d_area area, const s2d_image *image) {
    const s2d_transfer_state saved = s2d_borrow_transfer_state(context, S2D_DOWNLOAD);
    context->gl.ReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    s2d_return_transfer_state(context, &saved);
    s2d_flip_rows(image->pixels, area.width, area.height);
    s2d_unpremultiply(image->pixels, (size_t)area.width * (size_t)area.height);
}

s2d_image *s2d_renderer_capture(s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc) {
    s2d_draw_desc given = desc ? *desc : (s2d_draw_desc){0};
    s2d_area area;
    if (!S2D_PRESENT(renderer, "renderer") || !S2D_PRESENT(scene, "scene") || !s2d_check_renderer(renderer, __func__) ||
        !s2d_find_area(renderer, &given, &area, __func__)) {
        return NULL;
    }
    s2d_image *image = s2d_new_image(&renderer->allocator, area.width, area.height, __func__);
    if (!image) {
        return NULL;
    }
    /* A new image has no contents to keep. */
    given.background = given.keep_contents ? (s2d_color){0, 0, 0, 0} : given.background;
    given.keep_contents = given.exclusive = false;
    area.x = area.y = 0;
    const s2d_target before = scene->target;
    s2d_scene_enter(scene); /* a kind's code may destroy it */
    offscreen target = {0};
    if (begin_offscreen(&renderer->context.gl, &target, area, __func__) &&
        s2d_draw_scene(renderer, scene, area, &given, S2D_FOR_CAPTURE, __func__)) {
        read_pixels(&renderer->context, area, image);
    } else {
        s2d_image_destroy(image);
        image = NULL;
    }
    end_offscreen(&renderer->context.gl, &target);
    s2d_retarget(scene, before);
    s2d_scene_leave(scene);
    return image;
}

/* A multisampled framebuffer object cannot be read, only copied, and only to the same place. */
static bool read_resolved(const s2d_context *context, s2d_area area, const s2d_image *image, const char *call) {
    const GladGLContext *gl = &context->gl;
    const int right = area.x + area.width;
    const int top = area.y + area.height;
    offscreen target = {0};
    const bool ready = begin_offscreen(gl, &target, (s2d_area){0, 0, right, top}, call);
    if (ready) {
        s2d_gl_state saved;
        s2d_borrow_state(context, &saved);
        gl->Scissor(0, 0, right, top);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)target.draw_before);
        gl->BlitFramebuffer(0, 0, right, top, 0, 0, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        s2d_return_state(&saved);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
        read_pixels(context, area, image);
    }
    end_offscreen(gl, &target);
    return ready;
}

static bool read_drawn(const s2d_context *context, s2d_area area, const s2d_image *image, const char *call) {
    const GladGLContext *gl = &context->gl;
    GLint drawing = 0;
    GLint reading = 0;
    GLint multisampled = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawing);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &reading);
    gl->GetIntegerv(GL_SAMPLE_BUFFERS, &multisampled);
    if (drawing && multisampled) {
        return read_resolved(context, area, image, call);
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)drawing);
    read_pixels(context, area, image);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)reading);
    return true;
}

bool s2d_renderer_save_screenshot(s2d_renderer *renderer, const char *path) {
    if (!S2D_PRESENT(renderer, "renderer") || !S2D_PRESENT(path, "path") || !s2d_check_renderer(renderer, __func__)) {
        return false;
    }
    const s2d_area area = renderer->drawn;
    if (area.width == 0) {
        return s2d_fail(__func__, "nothing has been drawn yet");
    }
    s2d_image *image = s2d_new_image(&renderer->allocator, area.width, area.height, __func__);
    const bool saved =
        image && read_drawn(&renderer->context, area, image, __func__) && s2d_image_save_png(image, path);
    s2d_image_destroy(image);
    return saved;
}

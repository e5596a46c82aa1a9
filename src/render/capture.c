/* Pictures back from GL. */
#include "assets/image.h"
#include "base/error.h"
#include "base/pixels.h"
#include "render/renderer.h"
#include "render/state.h"
#include "scene/callbacks.h"
#include "ui/pins.h"

#include <math.h>

/* A framebuffer of our own, bound for drawing and reading in place of the game's. */
typedef struct offscreen {
    GLuint framebuffer, storage;
    GLint draw_before, read_before;
} offscreen;

static bool begin_offscreen(const GladGLContext *gl, offscreen *target, s2d_area area, GLenum format,
                            const char *call) {
    GLint storage_before = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target->draw_before);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &target->read_before);
    gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &storage_before);
    gl->GenRenderbuffers(1, &target->storage);
    gl->BindRenderbuffer(GL_RENDERBUFFER, target->storage);
    gl->RenderbufferStorage(GL_RENDERBUFFER, format, area.width, area.height);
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
    if (begin_offscreen(&renderer->context.gl, &target, area, GL_RGBA8, __func__) &&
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

/* ES reads a floating-point buffer only as floats. */
static bool read_floats(const s2d_renderer *renderer, s2d_area area, const s2d_image *image, const char *call) {
    const size_t row_length = (size_t)area.width * 4;
    float *row = s2d_allocate(&renderer->allocator, row_length, sizeof *row);
    if (!row) {
        return s2d_fail_within(call);
    }
    const s2d_transfer_state saved = s2d_borrow_transfer_state(&renderer->context, S2D_DOWNLOAD);
    uint8_t *byte = image->pixels;
    for (int y = area.y + area.height - 1; y >= area.y; y--) {
        renderer->context.gl.ReadPixels(area.x, y, area.width, 1, GL_RGBA, GL_FLOAT, row);
        for (size_t i = 0; i < row_length; i++) {
            *byte++ = (uint8_t)lroundf(fminf(fmaxf(row[i], 0), 1) * 255);
        }
    }
    s2d_return_transfer_state(&renderer->context, &saved);
    s2d_unpremultiply(image->pixels, (size_t)area.width * (size_t)area.height);
    s2d_free(&renderer->allocator, row);
    return true;
}

/* A multisampled framebuffer object cannot be read, only copied, and only to the same place. On ES the copy must have
 * the same format too. Leaves the copy bound for reading. */
static bool resolve(const s2d_context *context, offscreen *target, s2d_area area, const char *call) {
    const GladGLContext *gl = &context->gl;
    const GLenum format = context->es ? s2d_color_buffer_format(context) : 0;
    const int right = area.x + area.width;
    const int top = area.y + area.height;
    if (!begin_offscreen(gl, target, (s2d_area){0, 0, right, top}, format ? format : GL_RGBA8, call)) {
        return false;
    }
    s2d_gl_state saved;
    s2d_borrow_state(context, &saved);
    s2d_set_scissor(&saved, (s2d_area){0, 0, right, top});
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)target->draw_before);
    gl->BlitFramebuffer(0, 0, right, top, 0, 0, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    s2d_return_state(&saved);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    return true;
}

static bool read_drawn(const s2d_renderer *renderer, s2d_area area, const s2d_image *image, const char *call) {
    const s2d_context *context = &renderer->context;
    const GladGLContext *gl = &context->gl;
    offscreen target = {0};
    GLint multisampled = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target.draw_before);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &target.read_before);
    gl->GetIntegerv(GL_SAMPLE_BUFFERS, &multisampled);
    const bool is_object = target.draw_before != 0;
    const GLint type =
        is_object ? s2d_ask_color_buffer(context, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) : GL_UNSIGNED_NORMALIZED;
    if (type == GL_NONE || type == GL_INT || type == GL_UNSIGNED_INT) {
        return s2d_fail(call, "the bound framebuffer holds %s",
                        type == GL_NONE ? "no colours" : "integers, not colours");
    }
    bool read = true;
    if (is_object && multisampled) {
        read = resolve(context, &target, area, call);
    } else {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)target.draw_before);
    }
    if (read && context->es && type == GL_FLOAT) {
        read = read_floats(renderer, area, image, call);
    } else if (read) {
        read_pixels(context, area, image);
    }
    end_offscreen(gl, &target);
    return read;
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
    const bool saved = image && read_drawn(renderer, area, image, __func__) && s2d_image_save_png(image, path);
    s2d_image_destroy(image);
    return saved;
}

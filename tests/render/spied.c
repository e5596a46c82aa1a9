#include "spied.h"

#include "support/gl.h"

static s2d_renderer *renderer;
static GLuint framebuffer, storage;

int spied_setup(void **state) {
    GL(GenRenderbuffers, GENRENDERBUFFERS)(1, &storage);
    GL(BindRenderbuffer, BINDRENDERBUFFER)(GL_RENDERBUFFER, storage);
    GL(RenderbufferStorage, RENDERBUFFERSTORAGE)(GL_RENDERBUFFER, GL_RGBA8, 800, 600);
    GL(GenFramebuffers, GENFRAMEBUFFERS)(1, &framebuffer);
    GL(BindFramebuffer, BINDFRAMEBUFFER)(GL_FRAMEBUFFER, framebuffer);
    GL(FramebufferRenderbuffer, FRAMEBUFFERRENDERBUFFER)
    (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = gl_spy_loader});
    assert_ok(renderer);
    return stage_setup(state);
}

int spied_teardown(void **state) {
    s2d_renderer_destroy(renderer);
    GL(DeleteFramebuffers, DELETEFRAMEBUFFERS)(1, &framebuffer);
    GL(DeleteRenderbuffers, DELETERENDERBUFFERS)(1, &storage);
    return stage_teardown(state);
}

s2d_renderer *spied_renderer(void) {
    return renderer;
}

gl_spy_counts spied_draw(stage *s, s2d_draw_desc desc) {
    gl_spy_reset();
    assert_ok(s2d_renderer_draw(renderer, s->scene, &desc));
    gl_spy_end_frame();
    return gl_spy_read();
}

gl_spy_counts spied_frame(stage *s, int width, int height) {
    s2d_scene_update(s->scene, 1.0F / 60);
    return spied_draw(s, (s2d_draw_desc){.width = width, .height = height, .background = BLACK, .exclusive = true});
}

s2d_image *spied_picture(stage *s, int width, int height) {
    s2d_image *image = s2d_image_create(s->assets, width, height);
    assert_non_null(image);
    const PFNGLREADPIXELSPROC read = GL(ReadPixels, READPIXELS);
    for (int y = 0; image && y < height; y++)
        read(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels + (size_t)y * (size_t)width * 4);
    return image;
}

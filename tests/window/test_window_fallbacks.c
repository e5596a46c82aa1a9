/* Machines that lack something. Mesa and SDL are told so through the environment. */
#include "windows.h"

#include <string.h>

static const char *gl_version(void) {
    enum { GL_VERSION_NAME = 0x1F02 };
    const char *(*get_string)(unsigned) = (const char *(*)(unsigned))SDL_GL_GetProcAddress("glGetString");
    return get_string(GL_VERSION_NAME);
}

static void a_driver_without_gl_is_named(void **state) {
    (void)state;
    S2D_BY_SDL(SDL_setenv, SDL_setenv_unsafe)("SDL_VIDEODRIVER", "dummy", 1);
    assert_null(s2d_window_create(NULL));
    assert_error_has("OpenGL 3.3 or OpenGL ES 3.0 on SDL's \"dummy\" driver");
    assert_int_equal(SDL_WasInit(0), 0);

    S2D_BY_SDL(SDL_setenv, SDL_setenv_unsafe)("SDL_VIDEODRIVER", "nonesuch", 1);
    assert_null(s2d_window_create(NULL));
    assert_error_has("nonesuch");
}

static void old_opengl_gives_way_to_es(void **state) {
    (void)state;
#if defined(_WIN32) || defined(__APPLE__)
    skip(); /* they have no OpenGL ES of their own */
#endif
    S2D_BY_SDL(SDL_setenv, SDL_setenv_unsafe)("SDL_VIDEODRIVER", "offscreen", 1);
    S2D_BY_SDL(SDL_setenv, SDL_setenv_unsafe)("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
    const s2d_window_desc desc = {.width = -7};
    assert_null(s2d_window_create(&desc));

    s2d_window *window = s2d_window_create(&(s2d_window_desc){.hidden = true});
    assert_ok(window);
    assert_error_has("-7");
    const bool mesa = strstr(gl_version(), "Mesa");
    const bool es = strstr(gl_version(), "OpenGL ES");
    s2d_window_destroy(window);
    if (!mesa) {
        skip();
    }
    assert_true(es);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_without_gl_is_named),
        cmocka_unit_test(old_opengl_gives_way_to_es),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

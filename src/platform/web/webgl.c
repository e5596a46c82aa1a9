#include "platform/webgl.h"

#include "base/compiler.h"

#include <GLES3/gl3.h>
#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>
#include <string.h>

/* clang-format off */
EM_JS_DEPS(s2d_webgl, "$GL")

EM_JS(int, watch_context, (void), {
    const gl = GL.currentContext?.GLctx;
    if (!gl)
        return 0;
    if (!gl.scene2d) {
        gl.scene2d = {generation: 0};
        gl.canvas.addEventListener('webglcontextlost', event => {
            event.preventDefault();
            gl.scene2d.generation |= 1;
        });
        gl.canvas.addEventListener('webglcontextrestored', () => gl.scene2d.generation++);
    }
    return GL.currentContext.handle;
})

/* The event comes some time after the loss. */
EM_JS(int, read_generation, (int handle), {
    const gl = GL.contexts[handle]?.GLctx;
    return gl ? gl.scene2d.generation | gl.isContextLost() : 1;
})
/* clang-format on */

int s2d_webgl_watch(void) {
    return watch_context();
}

int s2d_webgl_generation(int handle) {
    return read_generation(handle);
}

void *s2d_webgl_find_function(const char *name) {
    static const struct {
        const char *name;
        void *address;
    } functions[] = {
#define FUNCTION(name) {"gl" #name, __extension__(void *) gl##name},
#include <s2d_gl_functions.h>
    };
    for (size_t i = 0; i < S2D_COUNT_OF(functions); i++) {
        if (strcmp(functions[i].name, name) == 0) {
            return emscripten_webgl_get_current_context() ? functions[i].address : NULL;
        }
    }
    return NULL;
}

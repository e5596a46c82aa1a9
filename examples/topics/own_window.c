/* Drawing inside a program that has its own SDL window, loop and GL calls. */
#if S2D_SDL_VERSION == 3
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <SDL3/SDL_opengl.h>
#else
#include <SDL.h>
#include <SDL_opengl.h>
/* This program uses SDL3's names. */
#define SDL_CreateWindow(title, w, h, flags)                                                                           \
    SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, w, h, flags)
#define SDL_GetWindowSizeInPixels SDL_GL_GetDrawableSize
#define SDL_GL_DestroyContext SDL_GL_DeleteContext
#define SDL_EVENT_QUIT SDL_QUIT
#endif
#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif
#include <scene2d/scene2d.h>

/* A real game has a GL loader of its own, which does not clash with the library's. */
static struct {
    void(GLAPIENTRY *Enable)(GLenum);
    void(GLAPIENTRY *Disable)(GLenum);
    void(GLAPIENTRY *Scissor)(GLint, GLint, GLsizei, GLsizei);
    void(GLAPIENTRY *ClearColor)(GLfloat, GLfloat, GLfloat, GLfloat);
    void(GLAPIENTRY *Clear)(GLbitfield);
} gl;

#define LOAD(name) SDL_memcpy(&gl.name, &(void *){(void *)SDL_GL_GetProcAddress("gl" #name)}, sizeof gl.name)

static void fill(int x, int y, int width, int height, float shade) {
    gl.Scissor(x, y, width, height);
    gl.ClearColor(shade * 0.6F, shade * 0.5F, shade, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);
}

/* The library puts back the state that it finds, so the scissor test is still on after it has drawn. */
static bool draw(SDL_Window *window, s2d_renderer *renderer, s2d_scene *scene) {
    int width, height;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    gl.Enable(GL_SCISSOR_TEST);
    for (int band = 0; band < 8; band++)
        fill(0, height * band / 8, width, height, 0.6F - 0.06F * (float)band);
    bool drawn = s2d_renderer_draw(renderer, scene, &(s2d_draw_desc){width, height, .keep_contents = true});
    fill(0, height / 3, width, height / 30, 1);
    gl.Disable(GL_SCISSOR_TEST);
    return drawn;
}

typedef struct game {
    SDL_Window *window;
    s2d_renderer *renderer;
    s2d_scene *scene;
    long frames;
    const char *screenshot;
    bool ok, last;
} game;

static void frame(void *user) {
    game *g = user;
    g->last = --g->frames == 0;
    for (SDL_Event event; SDL_PollEvent(&event);)
        g->last |= event.type == SDL_EVENT_QUIT;
    s2d_scene_update(g->scene, 1.0F / 60);
    g->ok = draw(g->window, g->renderer, g->scene) &&
            (!g->last || !g->screenshot || s2d_renderer_save_screenshot(g->renderer, g->screenshot));
    SDL_GL_SwapWindow(g->window);
}

static bool play(SDL_Window *window, long frames, const char *screenshot) {
    LOAD(Enable), LOAD(Disable), LOAD(Scissor), LOAD(ClearColor), LOAD(Clear);
    s2d_renderer *renderer = s2d_renderer_create(NULL);
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 160, .height = 90});
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    s2d_node tree = s2d_sprite_load(s2d_scene_root(scene), ASSETS "props/maple.png");
    s2d_node_set_position(tree, 80, 42);
    s2d_action_run(tree, s2d_forever(s2d_back_and_forth(s2d_skew_by(8, 0, 1.5F, S2D_EASE_SINE_IN_OUT))));

    game g = {window, renderer, scene, frames, screenshot, .ok = renderer && s2d_node_is_valid(tree)};
#ifdef __EMSCRIPTEN__
    emscripten_set_main_loop_arg(frame, &g, 0, true);
#endif
    while (g.ok && !g.last)
        frame(&g);
    s2d_scene_destroy(scene);
    s2d_renderer_destroy(renderer);
    return g.ok;
}

int main(int argc, char **argv) {
    long frames = 0;
    const char *screenshot = NULL;
    for (int i = 1; i < argc; i += 2) {
        char *end = NULL;
        if (i + 1 < argc && !SDL_strcmp(argv[i], "--screenshot")) {
            screenshot = argv[i + 1];
        } else if (i + 1 == argc || SDL_strcmp(argv[i], "--frames") != 0 ||
                   (frames = SDL_strtol(argv[i + 1], &end, 10)) < 1 || *end) {
            SDL_Log("Usage: %s [--frames N] [--screenshot FILE]", argv[0]);
            return SDL_strcmp(argv[i], "--help") ? 2 : 0;
        }
    }
    SDL_Init(SDL_INIT_VIDEO);
    const bool es = !SDL_strcmp(SDL_GetPlatform(), "Emscripten");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_Window *window = SDL_CreateWindow("Our own window", 640, 360, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        SDL_Log("%s", SDL_GetError());
    } else if (frames == 0 && !SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen")) {
        SDL_Log("There is no display, so this stops after one frame.");
        frames = 1;
    }
    SDL_GL_SetSwapInterval(1);
    bool ok = context && play(window, frames, screenshot);
    SDL_GL_DestroyContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !ok;
}

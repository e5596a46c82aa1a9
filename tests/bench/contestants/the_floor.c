/* A bare GL loop, written for these workloads alone, which shows what the game's own step and the driver cost. It
 * uploads the game's arrays as they are, and the vertex shader makes the corners and composes the trees. The textures
 * are in one atlas, and what each stretch of a level shows is worked out beforehand. A frame is one draw call. */
#include "bench/contestant.h"
#include "bench/hand_feed.h"
#include "support/gl.h"

#include <stdio.h>

enum { STRETCH = 128 }; /* px of scrolling that share a list of sprites */

/* Each is a buffer texture, on the texture unit of its number. */
typedef enum array { POSITIONS, DEGREES, PARENTS, TEXTURES, LISTED, ARRAYS, ATLAS = ARRAYS } array;

struct bench_player {
    const bench_workload *workload;
    bench_game *game;
    hand_feed feed; /* keeps the order of sprites that get replaced */
    SDL_Window *window;
    SDL_GLContext context;
    GLuint buffers[ARRAYS];
    GLint scroll_uniform, first_uniform;
    size_t *list_starts; /* by stretch, and then the end */

    PFNGLBINDBUFFERPROC bind_buffer;
    PFNGLBUFFERSUBDATAPROC buffer_sub_data;
    PFNGLUNIFORM1IPROC uniform_int;
    PFNGLUNIFORM2FPROC uniform_vec2;
    PFNGLCLEARPROC clear;
    PFNGLDRAWELEMENTSPROC draw_elements;
};

static const char vertex_source[] =
    "uniform samplerBuffer positions, degrees;\n"
    "uniform isamplerBuffer parents, textures, listed;\n"
    "uniform vec2 scroll;\n"
    "uniform int first;\n"
    "out vec2 texel;\n"
    "flat out float top;\n"
    "void main() {\n"
    "    int i = HAS_LIST ? texelFetch(listed, first + gl_VertexID / 4).x : gl_VertexID / 4;\n"
    "    texel = SIDE * vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);\n"
    "    top = HAS_TEXTURES ? SIDE * texelFetch(textures, i).x : 0;\n"
    "    vec2 at = vec2(texel.x - SIDE / 2, SIDE / 2 - texel.y);\n"
    "    do {\n"
    "        float angle = HAS_DEGREES ? radians(texelFetch(degrees, i).x) : 0;\n"
    "        at = cos(angle) * at + sin(angle) * vec2(at.y, -at.x) + texelFetch(positions, i).xy;\n"
    "        i = HAS_PARENTS ? texelFetch(parents, i).x : -1;\n"
    "    } while (i >= 0);\n"
    "    gl_Position = vec4((at - scroll) * 2 / VIEW - 1, 0, 1);\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2D atlas;\n"
    "in vec2 texel;\n"
    "flat in float top;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = texture(atlas, vec2(texel.x, top + clamp(texel.y, 0.5, SIDE - 0.5)) / ATLAS_SIZE);\n"
    "}\n";

static void attach_shader(GLuint program, GLenum type, const char *source, const bench_sprites *sprites) {
    char header[512];
    (void)snprintf(header, sizeof header,
                   "#version 330 core\n"
                   "const float SIDE = %d;\n"
                   "const vec2 VIEW = vec2(%d, %d), ATLAS_SIZE = SIDE * vec2(1, %d);\n"
                   "const bool HAS_DEGREES = bool(%d), HAS_PARENTS = bool(%d), HAS_TEXTURES = bool(%d);\n"
                   "const bool HAS_LIST = bool(%d);\n",
                   BENCH_SIDE, BENCH_WIDTH, BENCH_HEIGHT, BENCH_TEXTURES, sprites->degrees != NULL,
                   sprites->parents != NULL, sprites->textures != NULL, sprites->scrolls || sprites->replace);
    const GLuint shader = GL(CreateShader, CREATESHADER)(type);
    GL(ShaderSource, SHADERSOURCE)(shader, 2, (const char *const[]){header, source}, NULL);
    GL(CompileShader, COMPILESHADER)(shader);
    GL(AttachShader, ATTACHSHADER)(program, shader);
}

static void use_program(bench_player *player) {
    static const char *const samplers[] = {"positions", "degrees", "parents", "textures", "listed", "atlas"};
    const PFNGLGETUNIFORMLOCATIONPROC locate = GL(GetUniformLocation, GETUNIFORMLOCATION);
    const GLuint program = GL(CreateProgram, CREATEPROGRAM)();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source, &player->game->sprites);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source, &player->game->sprites);
    GLint linked = 0;
    GL(LinkProgram, LINKPROGRAM)(program);
    GL(GetProgramiv, GETPROGRAMIV)(program, GL_LINK_STATUS, &linked);
    bench_require(linked, "the bare GL loop's shaders do not link");
    GL(UseProgram, USEPROGRAM)(program);
    for (GLint unit = 0; unit <= ATLAS; unit++)
        player->uniform_int(locate(program, samplers[unit]), unit);
    player->scroll_uniform = locate(program, "scroll");
    player->first_uniform = locate(program, "first");
}

static GLuint create_buffer(GLenum target, const void *bytes, size_t size) {
    GLuint buffer = 0;
    GL(GenBuffers, GENBUFFERS)(1, &buffer);
    GL(BindBuffer, BINDBUFFER)(target, buffer);
    GL(BufferData, BUFFERDATA)(target, (GLsizeiptr)size, bytes, GL_DYNAMIC_DRAW);
    return buffer;
}

static void bind_new_texture(GLenum target, array unit) {
    GLuint texture = 0;
    GL(GenTextures, GENTEXTURES)(1, &texture);
    GL(ActiveTexture, ACTIVETEXTURE)(GL_TEXTURE0 + unit);
    GL(BindTexture, BINDTEXTURE)(target, texture);
}

static void create_array(bench_player *player, array which, GLenum format, const void *bytes, size_t size) {
    if (!bytes)
        return;
    player->buffers[which] = create_buffer(GL_TEXTURE_BUFFER, bytes, size);
    bind_new_texture(GL_TEXTURE_BUFFER, which);
    GL(TexBuffer, TEXBUFFER)(GL_TEXTURE_BUFFER, format, player->buffers[which]);
}

static void create_atlas(void) {
    s2d_color pixels[BENCH_TEXTURES][BENCH_SIDE * BENCH_SIDE];
    for (size_t i = 0; i < BENCH_TEXTURES; i++)
        bench_paint_texture(i, pixels[i]);
    bind_new_texture(GL_TEXTURE_2D, ATLAS);
    const PFNGLTEXIMAGE2DPROC upload = GL(TexImage2D, TEXIMAGE2D);
    upload(GL_TEXTURE_2D, 0, GL_RGBA8, BENCH_SIDE, BENCH_SIDE * BENCH_TEXTURES, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    GL(TexParameteri, TEXPARAMETERI)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    GL(TexParameteri, TEXPARAMETERI)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
}

static void create_indices(size_t quads) {
    static const uint32_t pattern[6] = {0, 1, 3, 0, 3, 2};
    uint32_t *indices = bench_resize(NULL, quads * sizeof pattern);
    for (size_t i = 0; i < 6 * quads; i++)
        indices[i] = (uint32_t)(i / 6 * 4) + pattern[i % 6];
    GLuint vertex_array = 0;
    GL(GenVertexArrays, GENVERTEXARRAYS)(1, &vertex_array);
    GL(BindVertexArray, BINDVERTEXARRAY)(vertex_array);
    create_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, quads * sizeof pattern);
    bench_free(indices);
}

static size_t stretch_at(float scroll) {
    return scroll > 0 ? (size_t)scroll / STRETCH : 0;
}

/* Lists, for each stretch, the sprites that can be seen from it. A counting sort keeps them in draw order. */
static void create_lists(bench_player *player) {
    const s2d_vec2 *positions = player->game->sprites.positions;
    const size_t count = player->game->count, stretches = stretch_at(bench_level_width(player->game)) + 1;
    size_t *ends = player->list_starts = BENCH_NEW(&player->feed.arena, size_t, stretches + 1);
    for (size_t i = 0; i < count; i++) {
        const float x = positions[i].x;
        for (size_t s = stretch_at(x - BENCH_SIDE - BENCH_WIDTH); s <= stretch_at(x + BENCH_SIDE); s++)
            ends[s]++;
    }
    for (size_t s = 1; s <= stretches; s++)
        ends[s] += ends[s - 1];
    uint32_t *listed = bench_resize(NULL, ends[stretches] * sizeof *listed);
    for (size_t i = count; i-- > 0;) {
        const float x = positions[i].x;
        for (size_t s = stretch_at(x - BENCH_SIDE - BENCH_WIDTH); s <= stretch_at(x + BENCH_SIDE); s++)
            listed[--ends[s]] = (uint32_t)i;
    }
    create_array(player, LISTED, GL_R32I, listed, ends[stretches] * sizeof *listed);
    bench_free(listed);
}

static void open_window(bench_player *player) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    player->window = SDL_CreateWindow("GL", 0, 0, BENCH_WIDTH, BENCH_HEIGHT, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    player->context = player->window ? SDL_GL_CreateContext(player->window) : NULL;
    bench_require(player->context, SDL_GetError());
    player->bind_buffer = GL(BindBuffer, BINDBUFFER);
    player->buffer_sub_data = GL(BufferSubData, BUFFERSUBDATA);
    player->uniform_int = GL(Uniform1i, UNIFORM1I);
    player->uniform_vec2 = GL(Uniform2f, UNIFORM2F);
    player->clear = GL(Clear, CLEAR);
    player->draw_elements = GL(DrawElements, DRAWELEMENTS);
    GL(ClearColor, CLEARCOLOR)(0, 0, 0, 1);
    GL(Enable, ENABLE)(GL_BLEND);
    GL(BlendFunc, BLENDFUNC)(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static bench_player *open_player(const bench_workload *workload, bench_game *game) {
    const bench_sprites *sprites = &game->sprites;
    if (!workload->start || sprites->on_sheet ||
        (sprites->scrolls && (sprites->move || sprites->replace || sprites->parents)))
        return NULL;
    bench_player *player = bench_resize(NULL, sizeof *player);
    *player = (bench_player){.workload = workload, .game = game};
    open_window(player);
    use_program(player);
    create_atlas();
    create_indices(game->count);
    create_array(player, POSITIONS, GL_RG32F, sprites->positions, game->count * sizeof(s2d_vec2));
    create_array(player, DEGREES, GL_R32F, sprites->degrees, game->count * sizeof(float));
    create_array(player, PARENTS, GL_R32I, sprites->parents, game->count * sizeof(uint32_t));
    create_array(player, TEXTURES, GL_R8I, sprites->textures, game->count);
    if (sprites->replace) {
        player->feed = hand_feed_open(game);
        create_array(player, LISTED, GL_R32I, player->feed.listed, game->count * sizeof(uint32_t));
    }
    if (sprites->scrolls)
        create_lists(player);
    return player;
}

static void activate(bench_player *player) {
    bench_require(SDL_GL_MakeCurrent(player->window, player->context) == 0, SDL_GetError());
}

static size_t upload(const bench_player *player, array which, const void *bytes, size_t size) {
    player->bind_buffer(GL_TEXTURE_BUFFER, player->buffers[which]);
    player->buffer_sub_data(GL_TEXTURE_BUFFER, 0, (GLsizeiptr)size, bytes);
    return size;
}

static bench_counts play(bench_player *player) {
    const bench_sprites *sprites = &player->game->sprites;
    size_t quads = player->game->count, bytes = 0;
    if (player->workload->step)
        player->workload->step(player->game);
    if (sprites->move || sprites->replace)
        bytes += upload(player, POSITIONS, sprites->positions, quads * sizeof(s2d_vec2));
    if (sprites->turn)
        bytes += upload(player, DEGREES, sprites->degrees, quads * sizeof(float));
    if (sprites->replace) {
        hand_feed_select(&player->feed);
        bytes += upload(player, LISTED, player->feed.listed, quads * sizeof(uint32_t));
    }
    if (sprites->scrolls) {
        const size_t *list = &player->list_starts[stretch_at(sprites->scroll.x)];
        quads = list[1] - list[0];
        player->uniform_int(player->first_uniform, (GLint)list[0]);
        player->uniform_vec2(player->scroll_uniform, sprites->scroll.x, sprites->scroll.y);
    }
    player->clear(GL_COLOR_BUFFER_BIT);
    player->draw_elements(GL_TRIANGLES, (GLsizei)(6 * quads), GL_UNSIGNED_INT, NULL);
    return (bench_counts){1, quads, bytes};
}

static void close_player(bench_player *player) {
    SDL_GL_DeleteContext(player->context);
    SDL_DestroyWindow(player->window);
    hand_feed_close(&player->feed);
    bench_free(player);
}

const bench_contestant the_floor_contestants[] = {
    {"bare GL", open_player, activate, play, .close = close_player},
    {0},
};

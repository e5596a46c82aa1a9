/* SDL_RenderGeometry, filled by hand. UVs and indices are written once and one colour serves all vertices, so a frame
 * writes only corners, unless the sprites are animated or fade. A run of sprites with one texture is one call. */
#include "bench/contestant.h"
#include "bench/hand_feed.h"
#include "bench/sheet_feed.h"

#include <SDL.h>

struct bench_player {
    const bench_workload *workload;
    bench_game *game;
    hand_feed feed;
    sheet_feed sheet; /* instead, for sprites on the sheet */
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_GLContext context;
    SDL_Texture *textures[BENCH_TEXTURES];
    s2d_vec2 *corners, *uvs;
    SDL_Color *colors; /* only if the sprites fade */
    uint32_t *indices;
    size_t capacity; /* in quads */
};

#define require_sdl(succeeded) bench_require(succeeded, SDL_GetError())

static const SDL_Color white = {255, 255, 255, 255};

static SDL_Texture *create_texture(SDL_Renderer *renderer, const s2d_color *pixels, int width, int height) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    require_sdl(texture && SDL_UpdateTexture(texture, NULL, pixels, width * (int)sizeof pixels[0]) == 0 &&
                SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) == 0 &&
                SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear) == 0);
    return texture;
}

static void open_plain(bench_player *player) {
    s2d_color pixels[BENCH_SIDE * BENCH_SIDE];
    player->feed = hand_feed_open(player->game);
    for (size_t i = 0; i < (player->game->sprites.textures ? BENCH_TEXTURES : 1); i++) {
        bench_paint_texture(i, pixels);
        player->textures[i] = create_texture(player->renderer, pixels, BENCH_SIDE, BENCH_SIDE);
    }
}

static void open_sheet(bench_player *player) {
    s2d_color pixels[SHEET_WIDTH * SHEET_HEIGHT];
    player->sheet = sheet_feed_open(player->game, (s2d_vec2){1.0F / SHEET_WIDTH, 1.0F / SHEET_HEIGHT});
    sheet_paint(pixels);
    player->textures[0] = create_texture(player->renderer, pixels, SHEET_WIDTH, SHEET_HEIGHT);
}

static bench_player *open_player(const bench_workload *workload, bench_game *game) {
    if (!workload->start)
        return NULL;
    bench_player *player = bench_resize(NULL, sizeof *player);
    *player = (bench_player){.workload = workload, .game = game};
    /* Naming a driver switches batching off, unless it is asked for too. */
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    player->window = SDL_CreateWindow("SDL", 0, 0, BENCH_WIDTH, BENCH_HEIGHT, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    require_sdl(player->window);
    player->renderer = SDL_CreateRenderer(player->window, -1, SDL_RENDERER_ACCELERATED);
    require_sdl(player->renderer);
    player->context = SDL_GL_GetCurrentContext();
    if (game->sprites.on_sheet)
        open_sheet(player);
    else
        open_plain(player);
    return player;
}

static void activate(bench_player *player) {
    require_sdl(SDL_GL_MakeCurrent(player->window, player->context) == 0);
}

static void reserve(bench_player *player, size_t quads) {
    static const s2d_vec2 uvs[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const uint32_t indices[6] = {0, 1, 2, 0, 2, 3};
    if (quads <= player->capacity)
        return;
    player->corners = bench_resize(player->corners, quads * sizeof uvs);
    player->uvs = bench_resize(player->uvs, quads * sizeof uvs);
    player->indices = bench_resize(player->indices, quads * sizeof indices);
    for (size_t quad = player->capacity; quad < quads; quad++) {
        for (size_t i = 0; i < 4; i++)
            player->uvs[4 * quad + i] = player->game->sprites.on_sheet ? player->sheet.uvs[0][0][0][i] : uvs[i];
        for (size_t i = 0; i < 6; i++)
            player->indices[6 * quad + i] = (uint32_t)(4 * quad) + indices[i];
    }
    if (player->game->sprites.opacities) {
        player->colors = bench_resize(player->colors, 4 * quads * sizeof white);
        for (size_t i = 4 * player->capacity; i < 4 * quads; i++)
            player->colors[i] = white;
    }
    player->capacity = quads;
}

static void draw_run(const bench_player *player, size_t texture, size_t first, size_t quads) {
    const SDL_Color *colors = player->colors ? &player->colors[4 * first] : &white;
    require_sdl(SDL_RenderGeometryRaw(player->renderer, player->textures[texture], &player->corners[4 * first].x,
                                      sizeof(s2d_vec2), colors, player->colors ? sizeof white : 0, &player->uvs->x,
                                      sizeof(s2d_vec2), (int)(4 * quads), player->indices, (int)(6 * quads),
                                      sizeof(uint32_t)) == 0);
}

/* Returns the number of calls. */
static size_t draw_runs(const bench_player *player) {
    size_t calls = 0;
    for (size_t first = 0; first < player->feed.quads; calls++) {
        const hand_feed_run run = hand_feed_run_at(&player->feed, first);
        draw_run(player, run.texture, first, run.quads);
        first += run.quads;
    }
    return calls;
}

/* These two return the number of quads. */
static size_t write_plain(bench_player *player) {
    hand_feed_select(&player->feed);
    reserve(player, player->feed.quads);
    hand_feed_write(&player->feed, player->corners, sizeof(s2d_vec2));
    return player->feed.quads;
}

static size_t write_sheet(bench_player *player) {
    sheet_feed_select(&player->sheet);
    reserve(player, player->sheet.quads);
    sheet_feed_write(&player->sheet, (sheet_vertices){player->corners, player->uvs, player->colors, sizeof(s2d_vec2),
                                                      sizeof(s2d_vec2), sizeof(SDL_Color)});
    return player->sheet.quads;
}

static bench_counts play(bench_player *player) {
    if (player->workload->step)
        player->workload->step(player->game);
    const bool on_sheet = player->game->sprites.on_sheet;
    const size_t quads = on_sheet ? write_sheet(player) : write_plain(player);
    require_sdl(SDL_SetRenderDrawColor(player->renderer, 0, 0, 0, 255) == 0 && SDL_RenderClear(player->renderer) == 0);
    size_t calls = 1;
    if (on_sheet)
        draw_run(player, 0, 0, quads);
    else
        calls = draw_runs(player);
    require_sdl(SDL_RenderFlush(player->renderer) == 0);
    const size_t vertex_size = 2 * sizeof(s2d_vec2) + (player->colors ? sizeof(SDL_Color) : 0);
    return (bench_counts){calls, quads, quads * (4 * vertex_size + 6 * sizeof(uint32_t))};
}

static void close_player(bench_player *player) {
    SDL_DestroyRenderer(player->renderer);
    SDL_DestroyWindow(player->window);
    hand_feed_close(&player->feed);
    sheet_feed_close(&player->sheet);
    bench_free(player->colors);
    bench_free(player->corners);
    bench_free(player->uvs);
    bench_free(player->indices);
    bench_free(player);
}

const bench_contestant sdl_contestants[] = {
    {"SDL", open_player, activate, play, .close = close_player},
    {0},
};

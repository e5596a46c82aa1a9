/* An SFML vertex array of quads, filled by hand and drawn from the game's own memory. Colours and UVs are written once,
 * so a frame writes only corners, unless the sprites are animated or fade. A run of sprites with one texture is one
 * call. */
#include "bench/contestant.h"
#include "bench/hand_feed.h"
#include "bench/sheet_feed.h"

#include <SDL.h>
#include <SFML/Graphics.h>
#include <stdio.h>

struct bench_player {
    const bench_workload *workload;
    bench_game *game;
    hand_feed feed;
    sheet_feed sheet; /* instead, for sprites on the sheet */
    sfRenderWindow *window;
    sfTexture *textures[BENCH_TEXTURES];
    sfVertex *vertices;
    size_t capacity; /* in quads */
};

/* SFML aborts without one. */
static bool has_display(void) {
#ifdef __unix__
    static bool warned;
    const char *display = SDL_getenv("DISPLAY");
    if (!display || !*display) {
        if (!warned)
            (void)fputs("scene2d-bench: SFML sits out, since there is no X display. Try xvfb-run.\n", stderr);
        warned = true;
        return false;
    }
#endif
    return true;
}

/* A thread cannot have a GLX context while it has one of EGL. */
static void release_sdl(void) {
    bench_require(SDL_GL_MakeCurrent(NULL, NULL) == 0, SDL_GetError());
}

static sfTexture *create_texture(const s2d_color *pixels, unsigned width, unsigned height) {
    sfTexture *texture = sfTexture_create(width, height);
    bench_require(texture, "SFML cannot make a texture");
    sfTexture_updateFromPixels(texture, (const sfUint8 *)pixels, width, height, 0, 0);
    sfTexture_setSmooth(texture, sfTrue);
    return texture;
}

static void open_plain(bench_player *player) {
    s2d_color pixels[BENCH_SIDE * BENCH_SIDE];
    player->feed = hand_feed_open(player->game);
    for (size_t i = 0; i < (player->game->sprites.textures ? BENCH_TEXTURES : 1); i++) {
        bench_paint_texture(i, pixels);
        player->textures[i] = create_texture(pixels, BENCH_SIDE, BENCH_SIDE);
    }
}

static void open_sheet(bench_player *player) {
    s2d_color pixels[SHEET_WIDTH * SHEET_HEIGHT];
    player->sheet = sheet_feed_open(player->game, (s2d_vec2){1, 1});
    sheet_paint(pixels);
    player->textures[0] = create_texture(pixels, SHEET_WIDTH, SHEET_HEIGHT);
}

static bench_player *open_player(const bench_workload *workload, bench_game *game) {
    if (!workload->start || !has_display())
        return NULL;
    bench_player *player = bench_resize(NULL, sizeof *player);
    *player = (bench_player){.workload = workload, .game = game};
    release_sdl();
    player->window = sfRenderWindow_create((sfVideoMode){BENCH_WIDTH, BENCH_HEIGHT, 32}, "SFML", sfNone, NULL);
    bench_require(player->window, "SFML cannot open a window");
    sfRenderWindow_setVisible(player->window, sfFalse);
    if (game->sprites.on_sheet)
        open_sheet(player);
    else
        open_plain(player);
    return player;
}

static void activate(bench_player *player) {
    release_sdl();
    bench_require(sfRenderWindow_setActive(player->window, sfTrue), "SFML cannot make its context current");
}

static void release(bench_player *player) {
    bench_require(sfRenderWindow_setActive(player->window, sfFalse), "SFML cannot give up its context");
}

static void reserve(bench_player *player, size_t quads) {
    static const s2d_vec2 whole[4] = {{0, 0}, {BENCH_SIDE, 0}, {BENCH_SIDE, BENCH_SIDE}, {0, BENCH_SIDE}};
    if (quads <= player->capacity)
        return;
    player->vertices = bench_resize(player->vertices, 4 * quads * sizeof(sfVertex));
    const s2d_vec2 *texels = player->game->sprites.on_sheet ? player->sheet.uvs[0][0][0] : whole;
    for (size_t i = 4 * player->capacity; i < 4 * quads; i++)
        player->vertices[i] = (sfVertex){.color = sfWhite, .texCoords = {texels[i % 4].x, texels[i % 4].y}};
    player->capacity = quads;
}

static bench_counts draw_sheet(bench_player *player) {
    sheet_feed_select(&player->sheet);
    const size_t quads = player->sheet.quads, stride = sizeof(sfVertex);
    reserve(player, quads);
    sfVertex *first = player->vertices;
    sheet_feed_write(&player->sheet,
                     (sheet_vertices){&first->position, &first->texCoords, &first->color, stride, stride, stride});
    sfRenderWindow_clear(player->window, sfBlack);
    const sfRenderStates states = {
        .blendMode = sfBlendAlpha, .transform = sfTransform_Identity, .texture = player->textures[0]};
    sfRenderWindow_drawPrimitives(player->window, first, 4 * quads, sfQuads, &states);
    return (bench_counts){1, quads, 4 * quads * stride};
}

static bench_counts play(bench_player *player) {
    if (player->workload->step)
        player->workload->step(player->game);
    if (player->game->sprites.on_sheet)
        return draw_sheet(player);
    hand_feed *feed = &player->feed;
    hand_feed_select(feed);
    reserve(player, feed->quads);
    hand_feed_write(feed, (s2d_vec2 *)player->vertices, sizeof(sfVertex));
    sfRenderWindow_clear(player->window, sfBlack);
    sfRenderStates states = {.blendMode = sfBlendAlpha, .transform = sfTransform_Identity};
    size_t calls = 0;
    for (size_t first = 0; first < feed->quads; calls++) {
        const hand_feed_run run = hand_feed_run_at(feed, first);
        states.texture = player->textures[run.texture];
        sfRenderWindow_drawPrimitives(player->window, player->vertices + 4 * first, 4 * run.quads, sfQuads, &states);
        first += run.quads;
    }
    return (bench_counts){calls, feed->quads, 4 * feed->quads * sizeof(sfVertex)};
}

static void close_player(bench_player *player) {
    for (size_t i = 0; i < BENCH_TEXTURES && player->textures[i]; i++)
        sfTexture_destroy(player->textures[i]);
    sfRenderWindow_destroy(player->window);
    hand_feed_close(&player->feed);
    sheet_feed_close(&player->sheet);
    bench_free(player->vertices);
    bench_free(player);
}

const bench_contestant sfml_contestants[] = {
    {"SFML", open_player, activate, play, close_player, .release = release},
    {0},
};

/* The desktop benchmark's workloads and its scene2d players, for page.js to call. */
#include "bench/contestant.h"
#include "bench/sheet.h"

#include <emscripten/emscripten.h>
#include <string.h>

extern const bench_workload crowds_workloads[], game_crowds_workloads[], scroll_workloads[];
extern const bench_contestant scene2d_contestants[];

static const bench_workload *workload;
static const bench_contestant *contestant;
static bench_player *player;
static bench_game game;

/* Returns how many sprites it has. */
EMSCRIPTEN_KEEPALIVE size_t start_game(const char *name) {
    const bench_workload *const files[] = {crowds_workloads, game_crowds_workloads, scroll_workloads};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        for (const bench_workload *each = files[i]; each->name; each++)
            workload = strcmp(each->name, name) ? workload : each;
    }
    bench_require(workload, "there is no such workload");
    game = (bench_game){.count = workload->count, .random = {1}};
    workload->start(&game);
    return game.count;
}

/* The peers start from the same sprites and pictures. */
EMSCRIPTEN_KEEPALIVE const s2d_vec2 *get_positions(void) {
    return game.sprites.positions;
}

EMSCRIPTEN_KEEPALIVE const s2d_vec2 *get_velocities(void) {
    return game.state;
}

EMSCRIPTEN_KEEPALIVE const float *get_phases(void) {
    return game.sprites.phases;
}

EMSCRIPTEN_KEEPALIVE const s2d_color *get_picture(void) {
    static s2d_color pixels[SHEET_WIDTH * SHEET_HEIGHT];
    if (game.sprites.on_sheet)
        sheet_paint(pixels);
    else
        bench_paint_texture(0, pixels);
    return pixels;
}

EMSCRIPTEN_KEEPALIVE bool open_player(bool bulk) {
    contestant = &scene2d_contestants[bulk];
    player = contestant->open(workload, &game);
    return player;
}

EMSCRIPTEN_KEEPALIVE void play_frame(void) {
    game.frame++;
    contestant->play(player);
}

/* What a contestant is. Each file contestants/NAME.c defines `const bench_contestant NAME_contestants[]`, which ends
 * with {0}, and the build finds it. */
#ifndef TESTS_BENCH_CONTESTANT_H
#define TESTS_BENCH_CONTESTANT_H

#include "bench/workload.h"

/* What a frame handed on: scene2d to GL, and a peer's game to the peer. */
typedef struct bench_counts {
    uint64_t draw_calls, quads, bytes;
} bench_counts;

/* Each file defines this struct for itself, so a pointer to one goes back only to the contestant that made it. */
typedef struct bench_player bench_player;

typedef struct bench_contestant {
    const char *name;
    /* Opens a window and builds the game, which has been started and outlives the player. NULL sits the workload out.
     */
    bench_player *(*open)(const bench_workload *workload, bench_game *game);
    /* Makes its GL context current. Not timed. */
    void (*activate)(bench_player *player);
    /* One frame: the game's step, and the drawing as far as GL calls, on opaque black, into the bound framebuffer. */
    bench_counts (*play)(bench_player *player);
    void (*close)(bench_player *player);
    /* Optional: undoes `activate`, for a context that SDL cannot take over from. */
    void (*release)(bench_player *player);
    /* Optional: starts again with a new scene, untimed, to play workloads that have a lifetime. */
    void (*restart)(bench_player *player);
    /* Optional: from now on it calls GL through this loader. Only a player that is never timed is given one. */
    void (*use_loader)(bench_player *player, void *(*get_proc_address)(const char *name));
} bench_contestant;

/* Each file's array, and then NULL. */
extern const bench_contestant *const bench_contestants[];

#endif

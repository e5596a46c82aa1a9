#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "bench/match.h"

#include "bench/pictures.h"
#include "support/gl.h"
#include "support/gl_spy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SEED = 2718, CHECKED_SPRITES = 3000, WARM_FRAMES = 3, FEWEST_FRAMES = 5, MOST_FRAMES = 1000, SPIED_FRAMES = 8 };
static const double turn_seconds = 0.2;

typedef struct entrant {
    const bench_contestant *contestant;
    const bench_workload *workload;
    bench_game game;
    bench_player *player;
    bool full, spied;
    PFNGLFINISHPROC end_frame;
    char driver[128];
    int64_t heap_bytes;
    size_t timed_frames;
    bench_result result; /* its counts are sums until the end */
} entrant;

/* In submit mode all work is on this thread, so its own clock leaves out what else the machine is doing. */
static double now(bool full) {
#ifdef CLOCK_THREAD_CPUTIME_ID
    struct timespec time;
    if (!full && clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) == 0)
        return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
#endif
    (void)full;
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void release(const entrant *e) {
    if (e->contestant->release)
        e->contestant->release(e->player);
}

/* False if the contestant sits this workload out. */
static bool enter(entrant *e, const bench_contestant *contestant, const bench_workload *workload,
                  const bench_options *options) {
    const size_t count = options->check && workload->count > CHECKED_SPRITES ? CHECKED_SPRITES : workload->count;
    const size_t lifetime = options->check && workload->lifetime > WARM_FRAMES ? WARM_FRAMES : workload->lifetime;
    *e = (entrant){.contestant = contestant,
                   .workload = workload,
                   .full = options->full,
                   .game = {.count = count, .lifetime = lifetime, .random = {SEED}},
                   .result = {.contestant = contestant->name, .seconds = INFINITY}};
    if (workload->start)
        workload->start(&e->game);
    const int64_t heap_before = bench_heap_now().bytes;
    const size_t game_bytes_before = e->game.arena.bytes;
    e->player =
        options->only && SDL_strcmp(options->only, contestant->name) != 0 ? NULL : contestant->open(workload, &e->game);
    if (!e->player) {
        bench_arena_free(&e->game.arena);
        return false;
    }
    e->heap_bytes = bench_heap_now().bytes - heap_before - (int64_t)(e->game.arena.bytes - game_bytes_before);
    contestant->activate(e->player);
    e->end_frame = options->full ? GL(Finish, FINISH) : GL(Flush, FLUSH);
    SDL_strlcpy(e->driver, (const char *)GL(GetString, GETSTRING)(GL_RENDERER), sizeof e->driver);
    release(e);
    return true;
}

static bench_counts play_frame(entrant *e) {
    const int64_t heap_before = bench_heap_now().bytes;
    const bench_counts counts = e->contestant->play(e->player);
    e->end_frame();
    if (e->spied)
        gl_spy_end_frame();
    e->game.frame++;
    e->heap_bytes += bench_heap_now().bytes - heap_before;
    return counts;
}

/* Brings a workload that has a lifetime to just before its last frame. */
static void relive(entrant *e) {
    if (!e->game.lifetime)
        return;
    const int64_t heap_before = bench_heap_now().bytes;
    e->game.frame = 0;
    e->contestant->restart(e->player);
    e->heap_bytes += bench_heap_now().bytes - heap_before;
    while (e->game.frame + 1 < e->game.lifetime)
        play_frame(e);
}

static double time_frame(entrant *e) {
    relive(e);
    const int64_t requests_before = bench_heap_now().requests;
    const double start = now(e->full);
    const bench_counts counts = play_frame(e);
    const double seconds = now(e->full) - start;
    e->timed_frames++;
    e->result.draw_calls += (double)counts.draw_calls;
    e->result.quads += (double)counts.quads;
    e->result.bytes += (double)counts.bytes;
    e->result.allocations += (double)(bench_heap_now().requests - requests_before);
    return seconds;
}

static int compare_seconds(const void *a, const void *b) {
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static bool is_turn_over(const bench_workload *workload, size_t frames, double seconds) {
    if (frames == MOST_FRAMES)
        return true;
    return workload->period ? frames == workload->period : frames >= FEWEST_FRAMES && seconds >= turn_seconds;
}

static void take_turn(entrant *e, bool alone) {
    const bench_workload *workload = e->workload;
    double seconds[MOST_FRAMES], total = 0;
    size_t frames = 0;
    e->contestant->activate(e->player);
    if (!alone)
        play_frame(e); /* the contestant before it has had the caches */
    do {
        seconds[frames] = time_frame(e);
        total += seconds[frames++];
    } while (!is_turn_over(workload, frames, total));
    qsort(seconds, frames, sizeof seconds[0], compare_seconds);
    e->result.seconds = fmin(e->result.seconds, workload->by_mean ? total / (double)frames : seconds[frames / 2]);
    release(e);
}

static void warm_up(entrant *e) {
    e->contestant->activate(e->player);
    relive(e);
    for (int i = 0; i < (e->game.lifetime ? 1 : WARM_FRAMES); i++)
        play_frame(e);
    release(e);
}

/* From the window, not a fresh capture, so that the check sees the very frame that was played. */
static s2d_image *read_picture(entrant *e) {
    s2d_image *image = s2d_image_create(NULL, BENCH_WIDTH, BENCH_HEIGHT);
    bench_require(image, s2d_last_error());
    e->contestant->activate(e->player);
    const PFNGLREADPIXELSPROC read_pixels = GL(ReadPixels, READPIXELS);
    for (int row = 0; row < BENCH_HEIGHT; row++) {
        uint8_t *pixels = image->pixels + (size_t)row * BENCH_WIDTH * 4;
        read_pixels(0, BENCH_HEIGHT - 1 - row, BENCH_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    release(e);
    return image;
}

/* Each must match the first contestant's picture of the same frame. */
static bool compare_pictures(entrant *entrants, size_t count, const char *workload, const char *folder) {
    s2d_image *first = read_picture(&entrants[0]);
    bool agree = true;
    for (size_t i = 0; i < count; i++) {
        s2d_image *image = read_picture(&entrants[i]);
        entrants[i].result.difference = bench_picture_difference(image, first);
        agree &= entrants[i].result.difference <= BENCH_MOST_DIFFERENCE;
        if (folder)
            bench_save_picture(image, folder, workload, entrants[i].contestant->name);
        s2d_image_destroy(image);
    }
    s2d_image_destroy(first);
    return agree;
}

static bench_result leave(entrant *e) {
    bench_result result = e->result;
    const double frames = e->timed_frames ? (double)e->timed_frames : 1;
    result.draw_calls /= frames;
    result.quads /= frames;
    result.bytes /= frames;
    result.allocations /= frames;
    result.heap_bytes = (double)e->heap_bytes / (double)e->game.count;
    e->contestant->activate(e->player);
    e->contestant->close(e->player);
    bench_arena_free(&e->game.arena);
    return result;
}

/* Plays the workload again in a window and a scene of its own, so that the timed frames never meet the spy. */
static bench_gl_use count_gl_use(const entrant *timed, const bench_options *options) {
    entrant e;
    if (options->check || !timed->contestant->use_loader || !enter(&e, timed->contestant, timed->workload, options))
        return (bench_gl_use){NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    e.spied = true;
    e.contestant->activate(e.player);
    e.contestant->use_loader(e.player, gl_spy_loader);
    warm_up(&e);
    e.contestant->activate(e.player);
    relive(&e);
    const size_t frames = e.game.lifetime ? 1 : e.workload->period ? e.workload->period : SPIED_FRAMES;
    gl_spy_reset();
    for (size_t i = 0; i < frames; i++)
        play_frame(&e);
    const gl_spy_counts sums = gl_spy_read();
    leave(&e);
    const double count = (double)frames;
    return (bench_gl_use){.calls = (double)sums.calls / count,
                          .draw_calls = (double)sums.draw_calls / count,
                          .passes = (double)sums.passes / count,
                          .returns = (double)sums.returns / count,
                          .uploads = (double)sums.uploads / count,
                          .upload_bytes = (double)sums.upload_bytes / count,
                          .uploads_in_use = (double)sums.uploads_in_use / count};
}

/* A hitch comes back in the same frame of a new scene, and noise does not. So each frame counts with its best time. */
static bench_hitch find_hitch(const entrant *timed, const bench_options *options) {
    enum { MOST_TAKES = 4 };
    const bench_workload *workload = timed->workload;
    bench_hitch hitch = {NAN, NAN, NAN};
    if (options->full || workload->lifetime || workload->unsteady || strcmp(timed->contestant->name, "scene2d") != 0)
        return hitch;
    double best[MOST_FRAMES];
    entrant e;
    for (int take = 0; take < MOST_TAKES && enter(&e, timed->contestant, workload, options); take++) {
        warm_up(&e);
        e.contestant->activate(e.player);
        hitch = (bench_hitch){0};
        for (size_t i = 0; i < MOST_FRAMES; i++) {
            best[i] = fmin(time_frame(&e), take ? best[i] : INFINITY);
            hitch.frame = best[i] > hitch.worst_seconds ? (double)e.game.frame : hitch.frame;
            hitch.worst_seconds = fmax(hitch.worst_seconds, best[i]);
            hitch.mean_seconds += best[i] / MOST_FRAMES;
        }
        leave(&e);
        if (hitch.worst_seconds <= BENCH_WORST_OVER_MEAN * fmax(hitch.mean_seconds, BENCH_LEAST_JUDGED_SECONDS))
            break;
    }
    return hitch;
}

bench_match bench_play_match(const bench_workload *workload, const bench_options *options) {
    entrant entrants[BENCH_MOST_CONTESTANTS];
    bench_match match = {.workload = workload};
    for (const bench_contestant *const *file = bench_contestants; *file; file++) {
        for (const bench_contestant *contestant = *file; contestant->name; contestant++) {
            bench_require(match.count < BENCH_MOST_CONTESTANTS, "too many contestants");
            match.count += enter(&entrants[match.count], contestant, workload, options);
        }
    }
    for (size_t i = 0; options->baseline && i < BENCH_SCENE2D_CONTESTANTS; i++) {
        bench_require(match.count < BENCH_MOST_CONTESTANTS, "too many contestants");
        match.count += enter(&entrants[match.count], &options->baseline->contestants[i],
                             bench_baseline_workload(options->baseline, workload), options);
    }
    bench_require(match.count > 0, "no contestant takes part");
    for (size_t i = 0; i < match.count; i++) {
        bench_require(strcmp(entrants[i].driver, entrants[0].driver) == 0,
                      "the contestants got different GL drivers. Unset DISPLAY, or set LIBGL_ALWAYS_SOFTWARE=1");
        warm_up(&entrants[i]);
    }
    match.pictures_agree = !options->full || compare_pictures(entrants, match.count, workload->name, options->pictures);
    for (int round = 0; round < options->rounds && !options->check; round++) {
        for (size_t i = 0; i < match.count; i++)
            take_turn(&entrants[i], match.count == 1);
    }
    for (size_t i = 0; i < match.count; i++)
        match.results[i] = leave(&entrants[i]);
    for (size_t i = 0; i < match.count; i++) {
        match.results[i].gl = count_gl_use(&entrants[i], options);
        match.results[i].hitch = find_hitch(&entrants[i], options);
    }
    return match;
}

bench_result bench_find_result(const bench_match *match, const char *contestant) {
    for (size_t i = 0; match && i < match->count; i++) {
        if (strcmp(match->results[i].contestant, contestant) == 0)
            return match->results[i];
    }
    return (bench_result){.contestant = contestant, .seconds = NAN, .quads = NAN};
}

double bench_speed_over_baseline(const bench_match *match, const bench_result *result) {
    return bench_find_result(match, bench_baseline_name(result->contestant)).seconds / result->seconds;
}

#include "bench/targets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum measure {
    SPEED_SDL,
    BULK_SPEED_SFML,
    SPEED_BEST_PEER,
    SPEED_BASELINE,
    BULK_SPEED_BASELINE,
    COST,
    QUADS,
    DRAW_CALLS,
    HEAP,
    ALLOCATIONS,
    ALL_QUADS,
    GL_DRAW_CALLS,
    RETURNS,
    UPLOADS,
    UPLOADED_KB,
    UPLOADS_IN_USE,
    HITCH
} measure;

static const struct {
    const char *label;
    bool at_least;
} measures[] = {
    [SPEED_SDL] = {"x SDL", true},
    [BULK_SPEED_SFML] = {"bulk, x SFML", true},
    [SPEED_BEST_PEER] = {"x the faster of SDL and SFML", true},
    [SPEED_BASELINE] = {"x baseline", true},
    [BULK_SPEED_BASELINE] = {"bulk, x baseline", true},
    [COST] = {"time, over that of ", false},
    [QUADS] = {"quads, over those in view", false},
    [DRAW_CALLS] = {"draw calls", false},
    [HEAP] = {"heap/sprite", false},
    [ALLOCATIONS] = {"allocations", false},
    [ALL_QUADS] = {"quads", false},
    [GL_DRAW_CALLS] = {"GL draw calls", false},
    [RETURNS] = {"returns to the framebuffer", false},
    [UPLOADS] = {"uploads", false},
    [UPLOADED_KB] = {"kB uploaded", false},
    [UPLOADS_IN_USE] = {"uploads into storage in use", false},
    [HITCH] = {"worst frame, over the mean", false},
};

typedef struct target {
    const char *workload;
    measure what;
    double bound;
    const char *other_workload; /* for COST, and otherwise "" */
} target;

static const target submit_targets[] = {
    {"swarm", SPEED_SDL, 4, ""},
    {"swarm", BULK_SPEED_SFML, 1, ""},
    {"swarm", ALLOCATIONS, 0, ""},
    {"spin", SPEED_SDL, 3, ""},
    {"spin", BULK_SPEED_SFML, 1.5, ""},
    {"rigs", SPEED_SDL, 3.5, ""},
    {"rigs", BULK_SPEED_SFML, 1.5, ""},
    {"sparse", SPEED_SDL, 20, ""},
    {"sparse", UPLOADS, 16, ""},
    {"sparse", UPLOADED_KB, 250, ""},
    {"sparse", UPLOADS_IN_USE, 0, ""},
    {"textures", SPEED_SDL, 25, ""},
    {"textures", DRAW_CALLS, 1, ""},
    {"churn", SPEED_SDL, 5, ""},
    {"fade", SPEED_SDL, 3, ""},
    {"flipbook", SPEED_SDL, 4, ""},
    {"horde", SPEED_SDL, 1.5, ""},
    {"living-10k", SPEED_SDL, 3, ""},
    {"living-200k", SPEED_SDL, 6, ""},
    {"living-200k", COST, 1.5, "living-10k"},
    {"scroll-1m", SPEED_SDL, 30, ""},
    {"scroll-1m", COST, 1.5, "scroll-10k"},
    {"scroll-1m", QUADS, 1.5, ""},
    {"scroll-1m", HEAP, 180, ""},
    {"cliff-busy-1m", COST, 3, "scroll-1m"},
    {"cliff-move-circles", COST, 2, "cliff-move-sprites"},
    {"cliff-move-labels", COST, 6, "cliff-move-sprites"},
    {"cliff-tumble-circles", COST, 2, "cliff-tumble-sprites"},
    {"cliff-tumble-labels", COST, 6, "cliff-tumble-sprites"},
    {"cliff-polyline-100k", COST, 2, "cliff-polyline-10k"},
    {"cliff-polygon-100k", COST, 2, "cliff-polygon-10k"},
    {"cliff-mesh-100k", COST, 2, "cliff-mesh-10k"},
    {"cliff-ticker-100k", COST, 2, "cliff-ticker-10k"},
    {"cliff-log-100k", COST, 2, "cliff-log-10k"},
    {"cliff-waves-100k", COST, 2, "cliff-waves-10k"},
    {"cliff-long-line-100k", COST, 2, "cliff-long-line-10k"},
    {"cliff-clips-10k", COST, 2, "cliff-clips-1k"},
    {"cliff-parallax-10k", COST, 2, "cliff-parallax-1k"},
    {"cliff-repeats-10k", COST, 2, "cliff-repeats-1k"},
    {"cliff-masks-10k", COST, 2, "cliff-masks-1k"},
    {"cliff-menus-10k", COST, 2, "cliff-menus-1k"},
    {"cliff-lights-100k", COST, 2, "cliff-lights-10k"},
    {"cliff-emitters-10k", COST, 2, "cliff-emitters-1k"},
    {"cliff-ponds-10k", COST, 2, "cliff-ponds-1k"},
    {"cliff-pins-10k", COST, 2, "cliff-pins-1k"},
    {"cliff-tags-10k", COST, 2, "cliff-tags-1k"},
    {"cliff-loops-100k", COST, 2, "cliff-loops-10k"},
    {"cliff-steps-100k", COST, 2, "cliff-steps-10k"},
    {"cliff-pulses-10k", COST, 2, "cliff-pulses-1k"},
    {"cliff-puppets-10k", COST, 2, "cliff-puppets-1k"},
    {"cliff-guards-100k", COST, 2, "cliff-guards-10k"},
    {"cliff-parade-100k", COST, 2, "cliff-parade-10k"},
    {"cliff-slow-motion-100k", COST, 2, "cliff-slow-motion-10k"},
    {"cliff-picks-100k", COST, 2, "cliff-picks-10k"},
    {"cliff-tile-1m", COST, 2, "cliff-tile-100k"},
    {"cliff-read-child-100k", COST, 2, "cliff-read-child-10k"},
    {"cliff-parent-moves-100k", COST, 2, "cliff-parent-moves-10k"},
    {"cliff-parent-turns-100k", COST, 2, "cliff-parent-turns-10k"},
    {"cliff-parent-fades-100k", COST, 2, "cliff-parent-fades-10k"},
    {"cliff-parent-blinks-100k", COST, 2, "cliff-parent-blinks-10k"},
    {"cliff-parent-trails-10k", COST, 2, "cliff-parent-trails-1k"},
    {"cliff-parent-paused-10k", COST, 2, "cliff-parent-paused-1k"},
    {"cliff-parent-rocks-10k", COST, 2, "cliff-parent-rocks-1k"},
    {"cliff-parent-pins-10k", COST, 2, "cliff-parent-pins-1k"},
    {"cliff-parent-edits-100k", COST, 2, "cliff-parent-edits-10k"},
    {"cliff-level", COST, 2, "cliff-stretch"},
    {"cliff-first-1m", UPLOADED_KB, 1000, ""},
    {"skeletons", COST, 2, "swarm"},
    {"skeletons", DRAW_CALLS, 1, ""},
    {"cliff-skeletons-10k", COST, 2, "cliff-skeletons-1k"},
    {"prefab-spawns", COST, 1.1, "prefab-clones"},
    {"icons", GL_DRAW_CALLS, 2, ""},
    {"shadows", GL_DRAW_CALLS, 4, ""},
    {"lights", DRAW_CALLS, 3, ""},
    {"light-shadows", COST, 0.1, "swarm"},
    {"groups", GL_DRAW_CALLS, 8, ""},
    {"groups", RETURNS, 3, ""},
    {"rounds", ALL_QUADS, 2000, ""},
    {0},
};

/* A difference of less than a quarter is noise. */
#define NOT_SLOWER 0.8
/* Submit mode times one thread by its own clock, which is steadier. */
#define NOT_SLOWER_TO_SUBMIT 0.9

static const target full_targets[] = {
    {"swarm", SPEED_BEST_PEER, NOT_SLOWER, ""},
    {"spin", SPEED_BEST_PEER, NOT_SLOWER, ""},
    {"rigs", SPEED_BEST_PEER, NOT_SLOWER, ""},
    {"sparse", SPEED_BEST_PEER, NOT_SLOWER, ""},
    {"textures", SPEED_BEST_PEER, 3, ""},
    {"churn", SPEED_BEST_PEER, NOT_SLOWER, ""},
    {"scroll-10k", SPEED_BEST_PEER, NOT_SLOWER, ""},
    {"scroll-100k", SPEED_BEST_PEER, NOT_SLOWER, ""},
    {"scroll-1m", SPEED_BEST_PEER, 1.4, ""},
    {0},
};

static const bench_match *find_match(const bench_match *matches, size_t count, const char *workload) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(matches[i].workload->name, workload) == 0)
            return &matches[i];
    }
    return NULL;
}

/* NaN if a contestant or a workload that it needs was left out. */
static double take_measure(measure what, const bench_match *match, const bench_match *other) {
    const bench_result ours = bench_find_result(match, "scene2d"), bulk = bench_find_result(match, "scene2d bulk");
    const bench_result sdl = bench_find_result(match, "SDL"), sfml = bench_find_result(match, "SFML");
    switch (what) {
    case SPEED_SDL:
        return sdl.seconds / ours.seconds;
    case BULK_SPEED_SFML:
        return sfml.seconds / bulk.seconds;
    case SPEED_BEST_PEER:
        return (sdl.seconds < sfml.seconds ? sdl.seconds : sfml.seconds) / ours.seconds;
    case SPEED_BASELINE:
        return bench_speed_over_baseline(match, &ours);
    case BULK_SPEED_BASELINE:
        return bench_speed_over_baseline(match, &bulk);
    case COST:
        return ours.seconds / bench_find_result(other, "scene2d").seconds;
    case QUADS:
        return ours.quads / sdl.quads; /* SDL's game tests every sprite against the view */
    case DRAW_CALLS:
        return ours.draw_calls;
    case HEAP:
        return ours.heap_bytes;
    case ALLOCATIONS:
        return ours.allocations;
    case ALL_QUADS:
        return ours.quads;
    case GL_DRAW_CALLS:
        return ours.gl.draw_calls;
    case RETURNS:
        return ours.gl.returns;
    case UPLOADS:
        return ours.gl.uploads;
    case UPLOADED_KB:
        return ours.gl.upload_bytes / 1000;
    case UPLOADS_IN_USE:
        return ours.gl.uploads_in_use;
    case HITCH:
        return ours.hitch.worst_seconds / ours.hitch.mean_seconds;
    }
    return NAN;
}

static void print_target(const target *t, double figure) {
    char label[64];
    const bool at_least = measures[t->what].at_least;
    (void)snprintf(label, sizeof label, "%s%s", measures[t->what].label, t->other_workload);
    printf("| %-19s | %-29s | %-8s %-4g |", t->workload, label, at_least ? "at least" : "at most", t->bound);
    if (isnan(figure))
        printf(" %8s | %-7s |\n", "", "not run");
    else
        printf(" %8.2f | %-7s |\n", figure, (at_least ? figure >= t->bound : figure <= t->bound) ? "yes" : "no");
}

void bench_print_targets(const bench_match *matches, size_t count, const bench_options *options) {
    const char *heading =
        "\n| workload            | measure                       | target        | measured | met     |\n"
        "| ------------------- | ----------------------------- | ------------- | -------: | ------- |\n";
    for (const target *t = options->full ? full_targets : submit_targets; t->workload; t++) {
        const bench_match *match = find_match(matches, count, t->workload);
        if (!match)
            continue;
        printf("%s", heading);
        heading = "";
        print_target(t, take_measure(t->what, match, find_match(matches, count, t->other_workload)));
    }
    for (size_t i = 0; i < count; i++) {
        if (bench_find_result(&matches[i], "scene2d").hitch.mean_seconds > BENCH_LEAST_JUDGED_SECONDS) {
            printf("%s", heading);
            heading = "";
            print_target(&(target){matches[i].workload->name, HITCH, BENCH_WORST_OVER_MEAN, ""},
                         take_measure(HITCH, &matches[i], NULL));
        }
    }
    const double bound = options->full ? NOT_SLOWER : NOT_SLOWER_TO_SUBMIT;
    for (size_t i = 0; options->baseline && i < count; i++) {
        printf("%s", heading);
        heading = "";
        for (measure what = SPEED_BASELINE; what <= BULK_SPEED_BASELINE; what++) {
            const double figure = take_measure(what, &matches[i], NULL);
            if (!isnan(figure))
                print_target(&(target){matches[i].workload->name, what, bound, ""}, figure);
        }
    }
}

/* One workload, played by every contestant in turn. */
#ifndef TESTS_BENCH_MATCH_H
#define TESTS_BENCH_MATCH_H

#include "bench/baseline.h"

enum { BENCH_MOST_CONTESTANTS = 8 };

typedef struct bench_options {
    bool full;                      /* the driver draws; otherwise it only takes the calls */
    bool check;                     /* compare pictures of small scenes, and time nothing */
    int rounds;                     /* turns for each contestant */
    const char *only;               /* the one contestant to play, or NULL */
    const char *pictures;           /* a folder to save them in, or NULL */
    const bench_baseline *baseline; /* or NULL */
} bench_options;

/* In a frame, on average, as gl_spy.h counts them. NaN for a peer. */
typedef struct bench_gl_use {
    double calls, draw_calls, passes, returns, uploads, upload_bytes, uploads_in_use;
} bench_gl_use;

/* No frame of a steady workload may take more than BENCH_WORST_OVER_MEAN times its mean, if that is above this. */
#define BENCH_LEAST_JUDGED_SECONDS 0.0002
#define BENCH_WORST_OVER_MEAN 4.0

/* Of 1,000 frames in a row. NaN unless scene2d plays a steady workload in submit mode. */
typedef struct bench_hitch {
    double worst_seconds, mean_seconds;
    double frame; /* the worst one's number */
} bench_hitch;

typedef struct bench_result {
    const char *contestant;
    double seconds;                               /* the best turn's median frame, or its mean one */
    double draw_calls, quads, bytes, allocations; /* in a timed frame, on average */
    double heap_bytes;                            /* held at the end, for each sprite, beside the game's arrays */
    double difference;                            /* see bench_picture_difference() */
    bench_gl_use gl;
    bench_hitch hitch;
} bench_result;

typedef struct bench_match {
    const bench_workload *workload;
    bench_result results[BENCH_MOST_CONTESTANTS];
    size_t count;
    bool pictures_agree; /* or were not compared, because the driver drew none */
} bench_match;

bench_match bench_play_match(const bench_workload *workload, const bench_options *options);
/* Its time and quads are NaN if the contestant sat out, or there is no match. */
bench_result bench_find_result(const bench_match *match, const char *contestant);
/* How many times as fast as its match in the baseline a contestant of scene2d's is. NaN if it has none. */
double bench_speed_over_baseline(const bench_match *match, const bench_result *result);

#endif

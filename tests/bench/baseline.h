/* Another build of the library, played as more contestants in the same run. */
#ifndef TESTS_BENCH_BASELINE_H
#define TESTS_BENCH_BASELINE_H

#include "bench/contestant.h"

enum { BENCH_SCENE2D_CONTESTANTS = 2 };

typedef struct bench_baseline {
    bench_contestant contestants[BENCH_SCENE2D_CONTESTANTS]; /* scene2d's, which call the other build */
    const bench_workload *const *workloads;                  /* likewise, bench_workloads */
} bench_baseline;

/* Loads a shared library with the same API, for the rest of the run. Ends the program if it cannot. */
const bench_baseline *bench_load_baseline(const char *path);
/* The baseline's own copy of a workload. */
const bench_workload *bench_baseline_workload(const bench_baseline *baseline, const bench_workload *workload);
/* The name of the baseline's contestant that matches one of scene2d's, or "" for any other. */
const char *bench_baseline_name(const char *contestant);

#endif

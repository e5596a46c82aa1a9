/* The figures that the library is tuned to reach. They are reported, and never fail a run. */
#ifndef TESTS_BENCH_TARGETS_H
#define TESTS_BENCH_TARGETS_H

#include "bench/match.h"

/* Prints a Markdown table of the targets that these matches measured, if there are any. */
void bench_print_targets(const bench_match *matches, size_t count, const bench_options *options);

#endif

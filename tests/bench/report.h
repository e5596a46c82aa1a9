/* Prints the results as a Markdown table. */
#ifndef TESTS_BENCH_REPORT_H
#define TESTS_BENCH_REPORT_H

#include "bench/match.h"

/* Says what is measured, and on what. Fails if submit mode cannot switch this driver's drawing off. */
void bench_print_heading(const bench_options *options);
/* `smaller` is a match of the same workload at a smaller size, or NULL. */
void bench_print_match(const bench_match *match, const bench_match *smaller, const bench_options *options);

#endif

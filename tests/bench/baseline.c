/* The objects of the workloads and of scene2d's contestants are linked once more, as a module that needs a library
 * called BENCH_BASELINE_NAME in its own folder. A link of that name leads to the other build, and RTLD_DEEPBIND puts it
 * ahead of the build under test. So the same code calls both through a PLT, and they share SDL, GL and the heap. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "bench/baseline.h"

#include <string.h>

static const struct {
    const char *ours, *baseline;
} names[BENCH_SCENE2D_CONTESTANTS] = {{"scene2d", "baseline"}, {"scene2d bulk", "baseline bulk"}};

const char *bench_baseline_name(const char *contestant) {
    for (size_t i = 0; i < BENCH_SCENE2D_CONTESTANTS; i++) {
        if (strcmp(contestant, names[i].ours) == 0)
            return names[i].baseline;
    }
    return "";
}

const bench_workload *bench_baseline_workload(const bench_baseline *baseline, const bench_workload *workload) {
    for (const bench_workload *const *file = baseline->workloads; *file; file++) {
        for (const bench_workload *copy = *file; copy->name; copy++) {
            if (strcmp(copy->name, workload->name) == 0)
                return copy;
        }
    }
    bench_fail("the baseline's module is out of date");
}

#ifdef BENCH_BASELINE_MODULE

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *open_module(const char *path) {
    char library[PATH_MAX], folder[] = P_tmpdir "/scene2d-bench-XXXXXX";
    char module_link[sizeof folder + sizeof "/module.so"], library_link[sizeof folder + sizeof "/" BENCH_BASELINE_NAME];
    bench_require(realpath(path, library), "the baseline's file cannot be found");
    bench_require(mkdtemp(folder), "no temporary folder can be made for the baseline");
    (void)snprintf(module_link, sizeof module_link, "%s/module.so", folder);
    (void)snprintf(library_link, sizeof library_link, "%s/" BENCH_BASELINE_NAME, folder);
    const bool linked = symlink(BENCH_BASELINE_MODULE, module_link) == 0 && symlink(library, library_link) == 0;
    void *module = linked ? dlopen(module_link, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND) : NULL;
    (void)unlink(module_link);
    (void)unlink(library_link);
    (void)rmdir(folder);
    bench_require(module, linked ? dlerror() : "no link can be made to the baseline");
    return module;
}

const bench_baseline *bench_load_baseline(const char *path) {
    static bench_baseline baseline;
    void *module = open_module(path);
    /* Any other library would leave the module to call the build under test. */
    bench_require(dlsym(module, "s2d_version"), "the baseline is not a build of libscene2d");
    const bench_contestant *contestants = dlsym(module, "scene2d_contestants");
    baseline.workloads = dlsym(module, "bench_workloads");
    bench_require(contestants && baseline.workloads, "the baseline's module is out of date");
    for (size_t i = 0; i < BENCH_SCENE2D_CONTESTANTS; i++) {
        baseline.contestants[i] = contestants[i];
        baseline.contestants[i].name = bench_baseline_name(contestants[i].name);
    }
    return &baseline;
}

#else

const bench_baseline *bench_load_baseline(const char *path) {
    (void)path;
    bench_fail("--baseline needs a shared build with glibc, and no sanitizer: see tests/bench/run");
}

#endif

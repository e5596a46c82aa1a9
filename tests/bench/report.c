#include "bench/report.h"

#include "support/gl.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void print_machine(const bench_options *options) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.width = 16, .height = 16, .hidden = true});
    s2d_scene *scene = s2d_scene_create(NULL);
    bench_require(window && scene, s2d_last_error());
    const char *driver = (const char *)GL(GetString, GETSTRING)(GL_RENDERER);
    bench_require(options->full || strstr(driver, "NOOP"),
                  "submit mode needs a Mesa driver, which GALLIUM_NOOP switches off");
    SDL_version sdl;
    SDL_GetVersion(&sdl);
    printf("\n%s mode: %s, OpenGL %s, SDL %d.%d.%d, %d cores, %s kernels\n\n", options->full ? "Full" : "Submit",
           driver, (const char *)GL(GetString, GETSTRING)(GL_VERSION), sdl.major, sdl.minor, sdl.patch,
           SDL_GetCPUCount(), s2d_scene_get_instruction_set(scene));
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
}

void bench_print_heading(const bench_options *options) {
    print_machine(options);
    printf("| workload            | contestant    |");
    if (!options->check)
        printf("      ms |   x SDL |  x SFML |  growth | worst ms | at frame | GL calls | passes | uploads |"
               " draw calls |  quads |     bytes | heap/sprite | allocations |");
    if (!options->check && options->baseline)
        printf(" x baseline |");
    printf("%s\n| ------------------- | ------------- |", options->full ? " pixels unlike |" : "");
    if (!options->check)
        printf(" ------: | ------: | ------: | ------: | -------: | -------: | -------: | -----: | ------: |"
               " ---------: | -----: | --------: | ----------: | ----------: |");
    if (!options->check && options->baseline)
        printf(" ---------: |");
    printf("%s\n", options->full ? " ------------: |" : "");
}

/* Blank for NaN. */
static void print_cell(double figure, int width, int decimals) {
    if (isnan(figure))
        printf(" %*s |", width, "");
    else
        printf(" %*.*f |", width, decimals, figure);
}

static void print_ratio(double ratio) {
    print_cell(ratio, 7, 2);
}

void bench_print_match(const bench_match *match, const bench_match *smaller, const bench_options *options) {
    for (size_t i = 0; i < match->count; i++) {
        const bench_result *result = &match->results[i];
        printf("| %-19s | %-13s |", i == 0 ? match->workload->name : "", result->contestant);
        if (!options->check) {
            printf(" %7.3f |", result->seconds * 1000);
            print_ratio(bench_find_result(match, "SDL").seconds / result->seconds);
            print_ratio(bench_find_result(match, "SFML").seconds / result->seconds);
            print_ratio(result->seconds / bench_find_result(smaller, result->contestant).seconds);
            print_cell(result->hitch.worst_seconds * 1000, 8, 3);
            print_cell(result->hitch.frame, 8, 0);
            print_cell(result->gl.calls, 8, 0);
            print_cell(result->gl.passes, 6, 0);
            print_cell(result->gl.uploads, 7, 0);
            printf(" %10.0f | %6.0f | %9.0f | %11.0f | %11.2f |", result->draw_calls, result->quads, result->bytes,
                   result->heap_bytes, result->allocations);
        }
        if (!options->check && options->baseline)
            print_cell(bench_speed_over_baseline(match, result), 10, 2);
        if (options->full)
            printf(" %12.3f%% |", result->difference * 100);
        printf("\n");
    }
    (void)fflush(stdout);
}

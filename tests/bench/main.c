/* The benchmark's command line. One run is in one mode, because Mesa reads its settings once. */
#include "bench/report.h"
#include "bench/targets.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: scene2d-bench [OPTION...] [WORKLOAD...]\n"
    "  WORKLOAD           Runs those whose names start with this. Default: all.\n"
    "  --submit           The driver draws nothing, which leaves the CPU's share of a frame. The default.\n"
    "  --full             The driver draws, and the contestants' pictures are compared.\n"
    "  --check            Only compares the pictures, of small scenes.\n"
    "  --rounds N         Turns for each contestant. Default: 5.\n"
    "  --baseline FILE    Also plays another build of libscene2d.so, and gives the speed as times that one's.\n"
    "  --only NAME        Plays just this contestant, as for a profiler.\n"
    "  --pictures FOLDER  Saves the pictures that are compared.\n"
    "  --list             Lists the workloads.\n";

typedef struct request {
    bench_options options;
    char **names; /* the starts of workloads' names */
    int name_count;
} request;

static _Noreturn void refuse(const char *problem, const char *argument) {
    (void)fprintf(stderr, "scene2d-bench: %s: %s\n%s", problem, argument, usage);
    exit(2);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* NULL past the last. */
static const bench_workload *workload_at(size_t index) {
    for (const bench_workload *const *file = bench_workloads; *file; file++) {
        for (const bench_workload *workload = *file; workload->name; workload++) {
            if (index-- == 0)
                return workload;
        }
    }
    return NULL;
}

static char *check_workload(char *start) {
    for (size_t i = 0; workload_at(i); i++) {
        if (starts_with(workload_at(i)->name, start))
            return start;
    }
    refuse("no such workload", start);
}

static int parse_rounds(const char *text) {
    char *end = NULL;
    const long rounds = strtol(text, &end, 10);
    if (*end || rounds < 1 || rounds > 1000)
        refuse("rounds go from 1 to 1000", text);
    return (int)rounds;
}

static _Noreturn void list_workloads(void) {
    for (size_t i = 0; workload_at(i); i++)
        printf("%-19s %s\n", workload_at(i)->name, workload_at(i)->summary);
    exit(EXIT_SUCCESS);
}

static request parse_arguments(int argc, char **argv) {
    request r = {.options = {.rounds = 5}, .names = argv};
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        const bool has_value = i + 1 < argc;
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
            exit(fputs(usage, stdout) < 0);
        else if (strcmp(argument, "--list") == 0)
            list_workloads();
        else if (strcmp(argument, "--submit") == 0 || strcmp(argument, "--full") == 0)
            r.options.full = strcmp(argument, "--full") == 0;
        else if (strcmp(argument, "--check") == 0)
            r.options.check = true;
        else if (strcmp(argument, "--rounds") == 0 && has_value)
            r.options.rounds = parse_rounds(argv[++i]);
        else if (strcmp(argument, "--only") == 0 && has_value)
            r.options.only = argv[++i];
        else if (strcmp(argument, "--pictures") == 0 && has_value)
            r.options.pictures = argv[++i];
        else if (strcmp(argument, "--baseline") == 0 && has_value)
            r.options.baseline = bench_load_baseline(argv[++i]);
        else if (argument[0] == '-')
            refuse("unknown option, or no value after it", argument);
        else
            r.names[r.name_count++] = check_workload(argv[i]);
    }
    r.options.full |= r.options.check;
    return r;
}

static bool is_wanted(const request *r, const bench_workload *workload) {
    for (int i = 0; i < r->name_count; i++) {
        if (starts_with(workload->name, r->names[i]))
            return true;
    }
    return r->name_count == 0;
}

static bool differs_only_in_size(const bench_workload *a, const bench_workload *b) {
    return a->start == b->start && a->step == b->step && a->start_scene == b->start_scene &&
           a->step_scene == b->step_scene;
}

static void start_video(bool full) {
    bench_count_sdl_heap();
#if !defined(_WIN32) && !defined(__APPLE__)
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", false);
#endif
    SDL_setenv("GALLIUM_NOOP", full ? "0" : "1", true);
    if (!full)
        SDL_setenv("GALLIUM_THREAD", "0", true);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    bench_require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
}

int main(int argc, char **argv) {
    const request r = parse_arguments(argc, argv);
    start_video(r.options.full);
    bench_print_heading(&r.options);
    int status = EXIT_SUCCESS;
    bench_match *matches = NULL;
    size_t played = 0;
    for (size_t i = 0; workload_at(i); i++) {
        const bench_workload *workload = workload_at(i);
        const bool grown = played && differs_only_in_size(matches[played - 1].workload, workload);
        /* A check shrinks every scene, so a second size would only repeat the first. */
        if (!is_wanted(&r, workload) || (r.options.check && grown))
            continue;
        matches = bench_resize(matches, (played + 1) * sizeof *matches);
        bench_match *match = &matches[played++];
        *match = bench_play_match(workload, &r.options);
        bench_print_match(match, grown ? match - 1 : NULL, &r.options);
        if (!match->pictures_agree) {
            (void)fprintf(stderr, "scene2d-bench: the pictures of %s differ or are blank; see --pictures\n",
                          workload->name);
            status = EXIT_FAILURE;
        }
    }
    if (!r.options.check)
        bench_print_targets(matches, played, &r.options);
    bench_free(matches);
    SDL_Quit();
    return status;
}

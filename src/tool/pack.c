/* scene2d pack. */
#include "commands.h"
#include "pack_patterns.h"
#include "system.h"

#include <signal.h>
#include <stdio.h>

const tool_option pack_options[] = {
    {"--max-size", "PIXELS", COMMAND_PACK, "the longest side of a page (2048)"},
    {"--padding", "PIXELS", COMMAND_PACK, "clear space between images (2)"},
    {"--extrude", "PIXELS", COMMAND_PACK, "copies of each image's edge around it (1)"},
    {"--no-trim", NULL, COMMAND_PACK, "keep transparent margins"},
    {"--no-extensions", NULL, COMMAND_PACK, "name a frame \"hero/run\", not \"hero/run.png\""},
    {"--power-of-two", NULL, COMMAND_PACK, "round each side of a page up to one"},
    {"--pivot", "NAMES=X,Y", COMMAND_PACK, "in fractions from the bottom-left, as in 'folk/*=0.5,0'; repeatable"},
    {"--borders", "NAMES=SIZE", COMMAND_PACK, "nine-slice pixels, as one number or left,right,top,bottom; repeatable"},
    {"--quiet", NULL, COMMAND_PACK, "print no progress and no summary"},
    {0},
};

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number) {
    interrupted = 1;
    (void)signal(number, note_interrupt); /* some systems reset it, and a terminal may send two */
}

/* Lets an interrupted pack clear its unfinished files away. */
static bool check_interrupt(void *user, s2d_pack_stage stage, size_t done, size_t total) {
    (void)user, (void)stage, (void)done, (void)total;
    return !interrupted;
}

/* One line a second, so that a short job prints none, and a log file stays readable. */
static bool print_progress(void *user, s2d_pack_stage stage, size_t done, size_t total) {
    static const char *const stages[] = {"reading images", "placing images", "writing pages"};
    uint64_t *last_printed = user;
    if (clock_milliseconds() - *last_printed >= 1000) {
        *last_printed = clock_milliseconds();
        (void)fprintf(stderr, "scene2d: %s: %zu of %zu\n", stages[stage], done, total);
    }
    return check_interrupt(user, stage, done, total);
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* The library's 0 is its default, and the command's is none. */
static tool_status option_margin(const tool_arguments *arguments, const char *name, int *margin) {
    const tool_status status = option_integer(arguments, name, 0, S2D_MAX_PACK_MARGIN, margin);
    *margin = *margin == 0 && option_text(arguments, name) ? S2D_PACK_NONE : *margin;
    return status;
}

static tool_status pack(const tool_arguments *arguments, const pack_patterns *patterns) {
    const bool quiet = option_text(arguments, "--quiet") != NULL;
    uint64_t last_printed = clock_milliseconds();
    s2d_pack_desc desc = {.inputs = arguments->operands,
                          .input_count = arguments->operand_count,
                          .output = option_text(arguments, "--output"),
                          .no_trim = option_text(arguments, "--no-trim") != NULL,
                          .drop_extensions = option_text(arguments, "--no-extensions") != NULL,
                          .power_of_two = option_text(arguments, "--power-of-two") != NULL,
                          .pivots = patterns->pivots,
                          .pivot_count = patterns->pivot_count,
                          .borders = patterns->borders,
                          .border_count = patterns->border_count,
                          .on_progress = quiet ? check_interrupt : print_progress,
                          .user = &last_printed};
    if (option_integer(arguments, "--max-size", 1, S2D_MAX_PACK_SIDE, &desc.max_size) != TOOL_OK ||
        option_margin(arguments, "--padding", &desc.padding) != TOOL_OK ||
        option_margin(arguments, "--extrude", &desc.extrude) != TOOL_OK) {
        return TOOL_BAD_USAGE;
    }
    if (!path_has_extension(desc.output, ".json")) {
        return fail_usage("pack writes JSON, with its images beside it: -o must end in .json");
    }
    (void)signal(SIGINT, note_interrupt);
    (void)signal(SIGTERM, note_interrupt);
    s2d_pack_stats stats;
    const tool_status status = check_call(s2d_atlas_pack(NULL, &desc, &stats));
    if (status == TOOL_OK && !quiet) {
        print_cell(desc.output);
        printf(": %llu frame%s (%llu duplicate%s) on %llu page%s, %.0f%% filled\n", (unsigned long long)stats.frames,
               plural(stats.frames), (unsigned long long)stats.duplicates, plural(stats.duplicates),
               (unsigned long long)stats.pages, plural(stats.pages),
               100 * (double)stats.image_pixels / (double)stats.page_pixels);
    }
    return status;
}

tool_status run_pack(const tool_arguments *arguments) {
    pack_patterns patterns;
    tool_status status = read_pack_patterns(arguments, &patterns);
    status = status == TOOL_OK ? pack(arguments, &patterns) : status;
    free_pack_patterns(&patterns);
    return status;
}

/* The scene2d command: looks at, draws, lists and packs a game's files. */
#include "commands.h"
#include "system.h"

#include <stdio.h>
#include <string.h>

static const tool_option common_options[] = {
    {"--output", "FILE", COMMAND_RENDER | COMMAND_PACK, "what to write; also -o"},
    {"--time", "SECONDS", COMMAND_VIEW | COMMAND_RENDER, "how far animations have run"},
    {"--help", NULL, COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST | COMMAND_PACK, "print this; also -h"},
    {0},
};

static const struct {
    const char *name, *operands, *help;
    tool_command command;
} commands[] = {
    {"view", "FILE", "show it in a window, and follow changes to it", COMMAND_VIEW},
    {"render", "FILE -o OUT.png", "draw it one to one on a transparent ground", COMMAND_RENDER},
    {"list", "FILE", "print what is in it as a tab-separated table", COMMAND_LIST},
    {"pack", "IMAGES_OR_FOLDERS... -o OUT.json", "make a TexturePacker atlas", COMMAND_PACK},
};

enum { COMMAND_COUNT = sizeof commands / sizeof commands[0], HELP_COLUMN = 24 };

static void print_options(const tool_option *options, unsigned shown) {
    for (const tool_option *option = options; option && option->name; option++) {
        if (option->commands & shown) {
            const int width = printf("  %s %s", option->name, option->value ? option->value : "");
            printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", option->help);
        }
    }
}

/* `shown` is tool_command flags. */
static tool_status print_help(unsigned shown) {
    puts("Usage:");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (commands[i].command & shown) {
            printf("  scene2d %s %s\n%*s%s\n", commands[i].name, commands[i].operands, HELP_COLUMN, "",
                   commands[i].help);
        }
    }
    puts("  scene2d --version\n\nOptions:");
    print_options(common_options, shown);
    for (const file_type *const *type = file_types; *type && shown != COMMAND_PACK; type++) {
        printf("\nFILE may be %s (%s).\n", (*type)->name, (*type)->extensions);
        print_options((*type)->options, shown);
    }
    if (shown & COMMAND_PACK) {
        puts("\nOptions of pack:");
        print_options(pack_options, shown);
    }
    if (shown & COMMAND_VIEW) {
        puts("\nIn view: drag or use the arrows to pan, and the wheel or + and - to zoom. F fits, 1 shows one to one,\n"
             "Space pauses, R reloads and restarts, B changes the background, F3 shows bounds and statistics,\n"
             "and Escape or Q quits.");
    }
    puts("\nThe exit status is 0 on success, 1 for a bad file and 2 for bad usage.");
    return TOOL_OK;
}

static const tool_option *lookup_option(const char *name, tool_command command) {
    const tool_option *option = find_option(common_options, name, command);
    option = option ? option : find_option(pack_options, name, command);
    for (const file_type *const *type = file_types; *type && !option; type++) {
        option = find_option((*type)->options, name, command);
    }
    return option;
}

static tool_status run_job(const file_type *type, const tool_arguments *arguments) {
    for (size_t i = 0; i < arguments->option_count; i++) {
        const char *name = arguments->options[i].name;
        if (!find_option(common_options, name, arguments->command) &&
            !find_option(type->options, name, arguments->command)) {
            return fail_usage("%s does not apply to %s, which is %s", name, arguments->operands[0], type->name);
        }
    }
    file_watch watch = {0};
    const bool viewing = arguments->command == COMMAND_VIEW;
    s2d_assets *assets = s2d_assets_create(
        &(s2d_assets_desc){.filter = S2D_FILTER_NEAREST, .files = viewing ? watch_hook(&watch) : (s2d_file_reader){0}});
    s2d_scene *scene = assets ? s2d_scene_create(&(s2d_scene_desc){.assets = assets}) : NULL;
    const tool_job job = {arguments->operands[0], arguments, scene, s2d_scene_root(scene)};
    const tool_status status = !scene                               ? check_call(false)
                               : viewing                            ? run_view(type, &job, &watch)
                               : arguments->command == COMMAND_LIST ? type->list(&job)
                                                                    : run_render(type, &job);
    s2d_scene_destroy(scene);
    s2d_assets_destroy(assets);
    free_watch(&watch);
    return status;
}

static tool_status run_command(const char *name, const tool_arguments *arguments) {
    const char *output = option_text(arguments, "--output");
    float seconds = 0;
    if (option_text(arguments, "--help")) {
        return print_help(arguments->command);
    }
    if (arguments->operand_count == 0 || (arguments->operand_count > 1 && arguments->command != COMMAND_PACK)) {
        return fail_usage("%s needs %s", name, arguments->command == COMMAND_PACK ? "images or folders" : "one file");
    }
    if ((!output || !output[0]) && find_option(common_options, "--output", arguments->command)) {
        return fail_usage("%s needs -o and a file to write", name);
    }
    if (option_time(arguments, &seconds) != TOOL_OK) {
        return TOOL_BAD_USAGE;
    }
    if (arguments->command == COMMAND_PACK) {
        return run_pack(arguments);
    }
    const file_type *type = identify_file(arguments->operands[0]);
    return type ? run_job(type, arguments) : TOOL_BAD_FILE;
}

static tool_status run(char **words, size_t count) {
    const char *first = count ? words[0] : "";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        return print_help(~0U);
    }
    if (strcmp(first, "--version") == 0) {
        printf("scene2d %s\n", s2d_version());
        return TOOL_OK;
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(first, commands[i].name) == 0) {
            tool_arguments arguments = {.command = commands[i].command};
            tool_status status = parse_arguments(words + 1, count - 1, lookup_option, &arguments);
            status = status == TOOL_OK ? run_command(first, &arguments) : status;
            free_arguments(&arguments);
            return status;
        }
    }
    return fail_usage("expected view, render, list or pack%s%s", count ? ", not " : "", first);
}

int tool_main(int argc, char *argv[]) {
    const tool_status status = run(argv + 1, argc > 0 ? (size_t)argc - 1 : 0);
    return (int)(fflush(stdout) == 0 && !ferror(stdout) ? status : fail_file("cannot write to the standard output"));
}

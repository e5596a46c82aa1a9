#include "options.h"

#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void options_print_help(void) {
    puts("Usage: scene2d-sidescroller [--demo] [--no-draw] [--frames N] [--screenshot FILE]\n"
         "\n"
         "Fox Hill, a small game made with libscene2d. Run to the flag.\n"
         "\n"
         "  --demo             Play by itself, 1/60 s to a frame, until the level is won\n"
         "  --no-draw          Play the demo at full speed, with no window and no OpenGL\n"
         "  --frames N         Stop after N frames\n"
         "  --screenshot FILE  Save the last frame as a PNG\n"
         "  --help             Show this\n"
         "\n"
         "            Keyboard            Gamepad\n"
         "  Run       Arrows, A and D     Left stick, D-pad\n"
         "  Jump      Space, Up, W or Z   A or B\n"
         "  Pause     P                   Start\n"
         "  Retry     R                   Back\n"
         "\n"
         "F2 opens the inspector, F3 shows bounds and statistics, F11 fills the screen,\n"
         "and Escape leaves a menu or quits.\n"
         "With no display it plays a short demo and saves a screenshot.");
}

static bool refuse(const char *problem, const char *argument) {
    return complain("%s '%s'\nTry 'scene2d-sidescroller --help'.", problem, argument);
}

static bool parse_frames(Options *options, const char *text) {
    char *end;
    errno = 0;
    options->frames = strtol(text, &end, 10);
    return (!*end && !errno && options->frames > 0) || refuse("--frames needs a whole number above 0, not", text);
}

bool options_parse(Options *options, int argc, char **argv) {
    *options = (Options){0};
    for (int i = 1; i < argc; i++) {
        const char *name = argv[i];
        if (!strcmp(name, "--help") || !strcmp(name, "-h"))
            options->help = true;
        else if (!strcmp(name, "--demo"))
            options->demo = true;
        else if (!strcmp(name, "--no-draw"))
            options->demo = options->no_draw = true;
        else if (strcmp(name, "--frames") != 0 && strcmp(name, "--screenshot") != 0)
            return refuse("unknown argument", name);
        else if (++i == argc || !*argv[i] || !strncmp(argv[i], "--", 2))
            return refuse("a value must follow", name);
        else if (!strcmp(name, "--screenshot"))
            options->screenshot = argv[i];
        else if (!parse_frames(options, argv[i]))
            return false;
    }
    return !(options->no_draw && options->screenshot) || refuse("--no-draw cannot go with", "--screenshot");
}

/* The command line. */
#ifndef SIDESCROLLER_OPTIONS_H
#define SIDESCROLLER_OPTIONS_H

#include <stdbool.h>

typedef struct Options {
    bool help;
    bool demo;
    bool no_draw;
    long frames; /* 0 for no limit. */
    const char *screenshot;
} Options;

/* Says what is wrong, if anything is. */
bool options_parse(Options *options, int argc, char **argv);
void options_print_help(void);

#endif

/* A command's options and operands. */
#ifndef S2D_TOOL_ARGUMENTS_H
#define S2D_TOOL_ARGUMENTS_H

#include "report.h"

typedef enum tool_command { COMMAND_VIEW = 1, COMMAND_RENDER = 2, COMMAND_LIST = 4, COMMAND_PACK = 8 } tool_command;

/* Lists of these end with {0}. Two lists may have the same option, if they agree on whether it takes a value. */
typedef struct tool_option {
    const char *name;  /* "--frame" */
    const char *value; /* "NAME", or NULL if it takes none */
    unsigned commands; /* the tool_command flags of those that take it */
    const char *help;
} tool_option;

typedef struct given_option {
    const char *name, *value;
} given_option;

typedef struct tool_arguments {
    tool_command command;
    const char **operands;
    size_t operand_count;
    given_option *options;
    size_t option_count;
} tool_arguments;

/* NULL if the list, which may be NULL, has no such option for the command. */
const tool_option *find_option(const tool_option *options, const char *name, tool_command command);

/* Reads "--name value", "--name=value" and "-o value", and operands anywhere. `lookup` says which options exist. It
 * writes into the words. Free the result whatever the status. */
tool_status parse_arguments(char **words, size_t count, const tool_option *(*lookup)(const char *, tool_command),
                            tool_arguments *arguments);
void free_arguments(tool_arguments *arguments);

/* The last value given, "" for an option that takes none, or NULL if it was not given. */
const char *option_text(const tool_arguments *arguments, const char *name);
/* Every value given for an option, in order. Free `items`, which is NULL if memory failed. */
typedef struct option_values {
    const char **items;
    size_t count;
} option_values;
option_values option_list(const tool_arguments *arguments, const char *name);
/* These leave `value` alone if the option was not given. */
tool_status option_number(const tool_arguments *arguments, const char *name, float lowest, float highest, float *value);
tool_status option_integer(const tool_arguments *arguments, const char *name, int lowest, int highest, int *value);
tool_status option_time(const tool_arguments *arguments, float *seconds);

#endif

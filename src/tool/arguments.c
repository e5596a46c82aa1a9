#include "arguments.h"

#include <stdlib.h>
#include <string.h>

const tool_option *find_option(const tool_option *options, const char *name, tool_command command) {
    for (; options && options->name; options++) {
        if (strcmp(options->name, name) == 0 && (options->commands & command)) {
            return options;
        }
    }
    return NULL;
}

tool_status parse_arguments(char **words, size_t count, const tool_option *(*lookup)(const char *, tool_command),
                            tool_arguments *arguments) {
    arguments->operands = calloc(count + 1, sizeof *arguments->operands);
    arguments->options = calloc(count + 1, sizeof *arguments->options);
    if (!arguments->operands || !arguments->options) {
        return fail_file("out of memory");
    }
    bool options_ended = false;
    for (size_t i = 0; i < count; i++) {
        char *word = words[i];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            /* As the library takes it. A pack can tell a separator from a backslash in a name by itself. */
            for (char *c = strchr(word, '\\'); c && arguments->command != COMMAND_PACK; c = strchr(c, '\\')) {
                *c = '/';
            }
            arguments->operands[arguments->operand_count++] = word;
            continue;
        }
        options_ended = strcmp(word, "--") == 0;
        if (options_ended) {
            continue;
        }
        char *value = strchr(word, '=');
        if (value) {
            *value++ = '\0';
        }
        const char *name = strcmp(word, "-o") == 0 ? "--output" : strcmp(word, "-h") == 0 ? "--help" : word;
        const tool_option *option = lookup(name, arguments->command);
        if (!option) {
            return fail_usage("this command has no option %s", word);
        }
        value = option->value && !value && i + 1 < count ? words[++i] : value;
        if (!option->value != !value) {
            return fail_usage("%s %s", word, value ? "takes no value" : "needs a value");
        }
        arguments->options[arguments->option_count++] = (given_option){option->name, value ? value : ""};
    }
    return TOOL_OK;
}

void free_arguments(tool_arguments *arguments) {
    free((void *)arguments->operands);
    free(arguments->options);
}

const char *option_text(const tool_arguments *arguments, const char *name) {
    for (size_t i = arguments->option_count; i-- > 0;) {
        if (strcmp(arguments->options[i].name, name) == 0) {
            return arguments->options[i].value;
        }
    }
    return NULL;
}

/* The command never sets a locale, so the decimal mark is always a point. */
static tool_status read_number(const char *name, const char *text, double lowest, double highest, bool whole,
                               double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    const bool in_range = end != text && *end == '\0' && *number >= lowest && *number <= highest;
    return in_range && (!whole || *number == (int)*number)
               ? TOOL_OK
               : fail_usage("%s takes a %snumber from %g to %g, not \"%s\"", name, whole ? "whole " : "", lowest,
                            highest, text);
}

tool_status option_number(const tool_arguments *arguments, const char *name, float lowest, float highest,
                          float *value) {
    const char *text = option_text(arguments, name);
    double number = *value;
    const tool_status status = text ? read_number(name, text, lowest, highest, false, &number) : TOOL_OK;
    *value = status == TOOL_OK ? (float)number : *value;
    return status;
}

tool_status option_integer(const tool_arguments *arguments, const char *name, int lowest, int highest, int *value) {
    const char *text = option_text(arguments, name);
    double number = *value;
    const tool_status status = text ? read_number(name, text, lowest, highest, true, &number) : TOOL_OK;
    *value = status == TOOL_OK ? (int)number : *value;
    return status;
}

tool_status option_time(const tool_arguments *arguments, float *seconds) {
    return option_number(arguments, "--time", 0, 1e6F, seconds);
}

option_values option_list(const tool_arguments *arguments, const char *name) {
    option_values values = {calloc(arguments->option_count + 1, sizeof *values.items), 0};
    for (size_t i = 0; values.items && i < arguments->option_count; i++) {
        if (strcmp(arguments->options[i].name, name) == 0) {
            values.items[values.count++] = arguments->options[i].value;
        }
    }
    return values;
}

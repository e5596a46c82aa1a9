#include "pack_patterns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 4 };

/* Reads the numbers of "PATTERN=1,2", and returns how many there are. 0 if it has another form. */
static size_t read_numbers(const char *text, float numbers[MOST_NUMBERS]) {
    const char *before = strrchr(text, '=');
    for (size_t count = 0; before && before != text && count < MOST_NUMBERS;) {
        char *end = NULL;
        numbers[count] = strtof(before + 1, &end);
        if (end == before + 1 || !isfinite(numbers[count++])) {
            return 0;
        }
        if (*end != ',') {
            return *end == '\0' ? count : 0;
        }
        before = end;
    }
    return 0;
}

static char *copy_pattern(const char *text) {
    const size_t length = (size_t)(strrchr(text, '=') - text);
    char *pattern = calloc(length + 1, 1);
    return pattern ? memcpy(pattern, text, length) : NULL;
}

static tool_status add_pivot(const char *text, pack_patterns *patterns) {
    float numbers[MOST_NUMBERS];
    if (read_numbers(text, numbers) != 2) {
        return fail_usage("--pivot takes a pattern and two numbers, such as 'folk/*=0.5,0', not \"%s\"", text);
    }
    const s2d_pack_pivot pivot = {copy_pattern(text), {numbers[0], numbers[1]}};
    patterns->pivots[patterns->pivot_count++] = pivot;
    return pivot.pattern ? TOOL_OK : fail_file("out of memory");
}

static tool_status add_borders(const char *text, pack_patterns *patterns) {
    float numbers[MOST_NUMBERS];
    const size_t count = read_numbers(text, numbers);
    if (count != 1 && count != MOST_NUMBERS) {
        return fail_usage("--borders takes a pattern and one number or left,right,top,bottom, such as 'ui/*=6', not "
                          "\"%s\"",
                          text);
    }
    for (size_t i = count; i < MOST_NUMBERS; i++) {
        numbers[i] = numbers[0];
    }
    const s2d_pack_borders borders = {copy_pattern(text), {numbers[0], numbers[1], numbers[2], numbers[3]}};
    patterns->borders[patterns->border_count++] = borders;
    return borders.pattern ? TOOL_OK : fail_file("out of memory");
}

tool_status read_pack_patterns(const tool_arguments *arguments, pack_patterns *patterns) {
    *patterns = (pack_patterns){.pivots = calloc(arguments->option_count + 1, sizeof *patterns->pivots),
                                .borders = calloc(arguments->option_count + 1, sizeof *patterns->borders)};
    if (!patterns->pivots || !patterns->borders) {
        return fail_file("out of memory");
    }
    tool_status status = TOOL_OK;
    for (size_t i = 0; status == TOOL_OK && i < arguments->option_count; i++) {
        const given_option option = arguments->options[i];
        if (strcmp(option.name, "--pivot") == 0) {
            status = add_pivot(option.value, patterns);
        } else if (strcmp(option.name, "--borders") == 0) {
            status = add_borders(option.value, patterns);
        }
    }
    return status;
}

void free_pack_patterns(pack_patterns *patterns) {
    for (size_t i = 0; i < patterns->pivot_count; i++) {
        free((char *)patterns->pivots[i].pattern);
    }
    for (size_t i = 0; i < patterns->border_count; i++) {
        free((char *)patterns->borders[i].pattern);
    }
    free(patterns->pivots);
    free(patterns->borders);
}

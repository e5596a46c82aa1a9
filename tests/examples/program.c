#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

Outcome program_run(const char *name, const char *arguments, int status) {
    char command[4096];
    snprintf(command, sizeof command, "\"%s/%s\" %s 2>&1", PROGRAM_DIR, name, arguments);
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    Outcome outcome = {0};
    size_t length = 0;
    for (int letter = fgetc(pipe); letter != EOF; letter = fgetc(pipe))
        if (length + 1 < sizeof outcome.output)
            outcome.output[length++] = (char)letter;
    int ending = pclose(pipe);
    int actual = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
    if (actual != status)
        fail_msg("%s gave %d, not %d:\n%s", command, actual, status, outcome.output);
    return outcome;
}

void program_check_said(const Outcome *outcome, const char *text) {
    if (!strstr(outcome->output, text))
        fail_msg("\"%s\" is not in:\n%s", text, outcome->output);
}

double program_read_number(const Outcome *outcome, const char *label) {
    program_check_said(outcome, label);
    const char *found = strstr(outcome->output, label);
    return found ? strtod(found + strlen(label), NULL) : 0;
}

s2d_image *program_take_screenshot(const char *path, size_t colors) {
    s2d_image *image = s2d_image_load(NULL, path);
    assert_ok(image);
    remove(path);
    uint32_t seen[64];
    size_t count = 0;
    assert_true(colors <= 64);
    for (size_t i = 0; image && i < (size_t)image->width * (size_t)image->height && count < colors; i++) {
        memcpy(&seen[count], image->pixels + 4 * i, 4);
        size_t first = 0;
        while (seen[first] != seen[count])
            first++;
        count += first == count;
    }
    assert_int_equal(count, colors);
    return image;
}

/* Usage: replay-TARGET FILE...
 * Runs a target with no fuzzer. Each file must load, unless it is an expected.txt. That has a line for each finding in
 * its folder: "NAME: loads", or "NAME: " and a part of the error. */
#include "fuzz/trial.h"
#include "support/sdl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool replay(const char *path, const char *expected) {
    size_t size = 0;
    uint8_t *file = SDL_LoadFile(path, &size);
    if (!file) {
        (void)fprintf(stderr, "%s: %s\n", path, SDL_GetError());
        return false;
    }
    uint8_t *bytes = copy_exactly(file, size);
    SDL_free(file);
    (void)fprintf(stderr, "%s\n", path);
    const char *error = run_trial(bytes, size);
    free(bytes);
    const bool right = strcmp(expected, "loads") == 0 ? !error : error && strstr(error, expected);
    if (!right) {
        (void)fprintf(stderr, "  expected: %s\n  got: %s\n", expected, error ? error : "loads");
    }
    return right;
}

/* Returns how many went wrong. */
static int replay_findings(const char *list_path, int folder_length) {
    char line[512];
    int failures = 0;
    FILE *list = fopen(list_path, "r");
    REQUIRE(list);
    while (fgets(line, sizeof line, list)) {
        line[strcspn(line, "\r\n")] = '\0';
        const char *colon = strstr(line, ": ");
        REQUIRE(colon);
        char path[4096];
        (void)snprintf(path, sizeof path, "%.*s%.*s", folder_length, list_path, (int)(colon - line), line);
        failures += !replay(path, colon + 2);
    }
    (void)fclose(list);
    return failures;
}

int main(int argc, char **argv) {
    REQUIRE(argc > 1);
    int failures = 0;
    for (int i = 1; i < argc; i++) {
        const char *list_name = strstr(argv[i], "expected.txt");
        failures += list_name ? replay_findings(argv[i], (int)(list_name - argv[i])) : !replay(argv[i], "loads");
    }
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

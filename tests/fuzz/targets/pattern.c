/* The regular expressions of Tiled's worlds, which need a folder to be reached through the API. The first line is the
 * pattern, and the rest a file's name. */
#include "formats/tiled/pattern.h"
#include "base/error.h"
#include "fuzz/trial.h"

#include <string.h>

bool try_input(trial *t) {
    char text[600] = "";
    memcpy(text, t->files.bytes, t->files.size < sizeof text ? t->files.size : sizeof text - 1);
    char *name = text + strcspn(text, "\n");
    if (*name) {
        *name++ = '\0';
    }
    s2d_pattern pattern;
    const char *fault = s2d_pattern_compile(text, &pattern);
    size_t marks[4] = {9999, 9999, 9999, 9999};
    if (!fault && s2d_pattern_match(&pattern, name, marks)) {
        REQUIRE(marks[0] <= marks[1] && marks[1] <= strlen(name) && marks[2] <= marks[3] && marks[3] <= strlen(name));
    }
    return !fault || s2d_fail("the pattern", "%s", fault);
}

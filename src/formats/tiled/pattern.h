/* The regular expressions that a Tiled world finds its maps by. They have characters, ".", classes, \d \w \s and their
 * opposites, the counts * + ? and {n,m} on any of those, "^", "$" and groups. Alternatives and counts on groups are
 * refused. */
#ifndef S2D_FORMATS_TILED_PATTERN_H
#define S2D_FORMATS_TILED_PATTERN_H

#include <scene2d/api.h>

enum { S2D_PATTERN_STEPS = 128 };

typedef enum s2d_step_type { S2D_STEP_BYTES, S2D_STEP_START, S2D_STEP_END, S2D_STEP_MARK } s2d_step_type;

typedef struct s2d_pattern_step {
    s2d_step_type type;
    uint8_t bytes[32]; /* a bit for each that fits */
    size_t least, most;
    bool lazy;
    int mark; /* 0 and 1 are the ends of the first group, and 2 and 3 of the second */
} s2d_pattern_step;

typedef struct s2d_pattern {
    s2d_pattern_step steps[S2D_PATTERN_STEPS];
    size_t step_count;
    int group_count;
} s2d_pattern;

/* Returns what is wrong with it, or NULL. */
const char *s2d_pattern_compile(const char *text, s2d_pattern *pattern);
/* Whether it matches anywhere in a name of up to 255 bytes. `marks` gets the places where its two groups start and end.
 */
bool s2d_pattern_match(const s2d_pattern *pattern, const char *name, size_t marks[4]);

#endif

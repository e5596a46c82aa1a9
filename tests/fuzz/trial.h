/* One input's trial: a fresh store and scene, whose only files are the input's. A broken promise aborts. */
#ifndef TESTS_FUZZ_TRIAL_H
#define TESTS_FUZZ_TRIAL_H

#include "fuzz/files.h"

#include <scene2d/scene2d.h>

#define REQUIRE(condition) ((condition) ? (void)0 : report_broken(#condition, __FILE__, __LINE__))

typedef struct trial {
    input_files files;
    s2d_allocator allocator;
    size_t blocks; /* held now */
    bool starved;  /* a block was refused, so any call may have failed */
    s2d_assets *assets;
    s2d_scene *scene;
    s2d_node root;
} trial;

/* Each file of targets/ defines this. It loads the input and uses the result, or returns false for a refusal. */
bool try_input(trial *t);

/* NULL if the input loaded, and otherwise the error, which lasts until the next trial. */
const char *run_trial(const uint8_t *bytes, size_t size);

/* Lets time pass, and has the camera look at `node` from near and far. */
void play_scene(trial *t, s2d_node node);
/* Reads every byte, so that a sanitizer sees a bad pointer or length. */
void touch_bytes(const void *bytes, size_t size);
void touch_text(const char *text);
bool is_finite_point(s2d_vec2 point);
bool is_finite_rect(s2d_rect rect);
_Noreturn void report_broken(const char *condition, const char *file, int line);

#endif

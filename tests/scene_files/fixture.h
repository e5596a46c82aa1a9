/* A stage whose files are on disk, in a new folder that starts as a copy of version1/. */
#ifndef TESTS_SCENE_FILES_FIXTURE_H
#define TESTS_SCENE_FILES_FIXTURE_H

#include "support/folder.h"
#include "support/stage.h"

#define disk_test(test) cmocka_unit_test_setup_teardown(test, disk_setup, disk_teardown)
int disk_setup(void **state);
int disk_teardown(void **state);

/* A kind of a game's, which the stage's store knows. */
typedef struct guard {
    int health;
    int mood;
    char motto[16];
    s2d_node target;
    struct post {
        s2d_node node;
        float seconds;
    } posts[2];
} guard;

extern const s2d_kind guard_kind;

/* In these, ' stands for ". The first writes a whole file, and the second one that has only that root. */
void write_json(const char *path, const char *text);
void write_root(const char *path, const char *root);
#define assert_file_has(path, text) check_file(path, text, true, __FILE__, __LINE__)
#define assert_file_lacks(path, text) check_file(path, text, false, __FILE__, __LINE__)
#define assert_same_files(a, b) check_same_files(a, b, __FILE__, __LINE__)
void check_file(const char *path, const char *text, bool has, const char *file, int line);
void check_same_files(const char *a, const char *b, const char *file, int line);

s2d_node spawn(s2d_node parent, const char *path);
/* Its children's names, with a space after each. It lasts until the next call. */
const char *child_names(s2d_node node);

/* Each runs a file's tests, and returns how many failed. */
int test_errors(void);
int test_format(void);
int test_prefabs(void);
int test_random_scenes(void);
int test_reloading(void);
int test_state(void);

#endif

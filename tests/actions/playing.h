/* Letting time pass, and writing down what happens in it. */
#ifndef TESTS_ACTIONS_PLAYING_H
#define TESTS_ACTIONS_PLAYING_H

#include "support/stage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LINEAR S2D_EASE_LINEAR

static inline void play_for(s2d_scene *scene, double seconds, int hertz) {
    for (long frames = lround(seconds * hertz); frames > 0; frames--)
        s2d_scene_update(scene, 1.0F / (float)hertz);
}

static inline s2d_action_id run(s2d_node node, s2d_action action) {
    const s2d_action_id id = s2d_action_run(node, action);
    assert_ok(s2d_action_is_running(id));
    return id;
}

static inline float x_of(s2d_node node) {
    return s2d_node_get_position(node).x;
}

typedef struct diary {
    char text[1024];
} diary;

static inline void write_down(diary *book, const char *text) {
    const size_t used = strlen(book->text);
    (void)snprintf(book->text + used, sizeof book->text - used, "%s", text);
}

typedef struct diary_entry {
    diary *book;
    const char *text;
} diary_entry;

static inline void write_entry(void *entry, s2d_node node) {
    assert_true(s2d_node_is_valid(node));
    write_down(((diary_entry *)entry)->book, ((diary_entry *)entry)->text);
}

/* A step that writes in a diary. It lasts as long as the enclosing block. */
#define NOTE(book, text) s2d_call(write_entry, &(diary_entry){book, text})

static inline void count_call(void *calls, s2d_node node) {
    (void)node;
    ++*(int *)calls;
}

/* `count` frames of 1 x 1, up to 8. */
static inline s2d_atlas *make_strip(const stage *s, int count) {
    s2d_atlas *strip =
        s2d_atlas_from_grid(s->white, &(s2d_grid_desc){.cell_width = 1, .cell_height = 1, .count = count});
    assert_ok(strip);
    return strip;
}

#endif

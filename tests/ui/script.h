/* Scripted input for a stage, whose world is 800 x 600 with y up. Points here are the world's. */
#ifndef TESTS_UI_SCRIPT_H
#define TESTS_UI_SCRIPT_H

#include "support/stage.h"

enum { MOUSE = 0, FINGER = 7 };

bool point(const stage *s, s2d_pointer_action action, uint32_t finger, float x, float y);
/* A press and a release. Says whether the press was taken. */
bool tap(const stage *s, uint32_t finger, s2d_vec2 at);
bool wheel(const stage *s, s2d_vec2 at, float notches);
bool stroke(const stage *s, s2d_key key);
bool chord(const stage *s, s2d_key modifier, s2d_key key);
void pass_frames(const stage *s, int count);

/* These lay the scene out first. */
s2d_vec2 centre_of(s2d_node node);
s2d_rect box_in_parent(s2d_node node);
#define assert_box(node, x, y, w, h) assert_rect(box_in_parent(node), x, y, w, h, 0.01)
#define assert_focus(s, node) assert_same_node(s2d_scene_get_focus((s)->scene), node)

/* Hears events, as words such as "a:press " with the name of the handler's node. */
typedef struct diary {
    char text[2048];
    unsigned consumes; /* a bit for each type */
    s2d_event last[S2D_EVENT_CHANGE + 1];
} diary;

s2d_node listen_to(s2d_node node, const char *name, diary *heard);
/* Compares, and then empties it. */
#define assert_heard(heard, expected) (assert_string_equal((heard).text, expected), (heard).text[0] = '\0')

void count_call(void *count, s2d_node node);
void keep_value(void *kept, s2d_node node, float value);

int run_pointer_tests(void);
int run_focus_tests(void);
int run_layout_tests(void);
int run_control_tests(void);
int run_text_field_tests(void);
int run_scrolling_tests(void);

#endif

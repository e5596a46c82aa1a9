/* Lists of calls. A list is a function with one of these macros to a line, of which a turn runs just one. */
#ifndef TESTS_HARDENING_CALLS_TURN_H
#define TESTS_HARDENING_CALLS_TURN_H

#include "hardening/calls/arguments.h"

typedef struct turn {
    size_t line, chosen;
    struct call_record *records; /* of the list's lines */
    size_t nested_calls;         /* before it */
    bool watched;                /* `before` sums up the world */
    uint64_t before;
} turn;

typedef enum call_type {
    CALL_WITH_RESULT,    /* if it is zero, there is an error and no change */
    CALL_WITHOUT_RESULT, /* if there is an error, there is no change */
    CALL_THAT_ASKS,      /* there is no change */
    CALLS_IN_A_ROW       /* the first may stand though a later one fails */
} call_type;

bool begin_call(turn *t, const char *text);
void end_call(turn *t, call_type type, bool result);

#define CALL(call) (begin_call(t, #call) ? end_call(t, CALL_WITH_RESULT, !!(call)) : (void)0)
#define DO(call) (begin_call(t, #call) ? end_call(t, CALL_WITHOUT_RESULT, ((void)(call), true)) : (void)0)
#define ASK(call) (begin_call(t, #call) ? end_call(t, CALL_THAT_ASKS, ((void)(call), true)) : (void)0)
#define SEVERAL(calls) (begin_call(t, #calls) ? end_call(t, CALLS_IN_A_ROW, ((void)(calls), true)) : (void)0)

typedef void call_list(turn *t);

call_list make_assets, change_assets, ask_assets;
call_list make_nodes, change_tree, place_nodes, style_nodes, ask_nodes, ask_values;
call_list change_pictures, ask_pictures, change_labels, ask_labels, use_rich_text, change_tiles, ask_tiles;
call_list change_looks;
call_list start_motion, change_motion, ask_motion;
call_list use_keyframes, use_the_inspector;
call_list change_filters, change_lights;
call_list use_scene_files, use_editors, use_skeletons;
call_list use_properties;
call_list change_cameras, ask_cameras, pick_nodes;
call_list run_frames, change_scenes, end_things, use_the_window, use_images;
call_list build_interface, use_interface;

bool is_tracing(void);
/* An extreme repeat would have a software driver fill the target 262,144 times over. */
bool fills_no_pixels(bool extreme);
/* Runs one line of a list, or of a random one for NULL. */
void take_turn(call_list *list);
/* What every callback does: a few more turns, often on its own node. */
void meddle(s2d_node subject);
/* The text of a line that has never succeeded, or NULL. */
const char *line_without_success(void);
/* The list that it is in. */
call_list *list_without_success(void);
void print_call_counts(void);

#endif

/* The inside of the inspector. It reads and changes the game's scene, its *subject*, through the public API. Only
 * subject.c looks inside that, to learn of its end and to keep its statistics. */
#ifndef S2D_INSPECTOR_INSPECTOR_H
#define S2D_INSPECTOR_INSPECTOR_H

#include "base/error.h"
#include "base/list.h"
#include "base/memory.h"

#include <scene2d/scene2d.h>

enum { S2D_INSPECTOR_TEXT_SIZE = 13 };

#define S2D_INK_BRIGHT ((s2d_color){236, 240, 250, 255})
#define S2D_INK_DIM ((s2d_color){140, 150, 178, 255})
#define S2D_INK_ACCENT ((s2d_color){255, 190, 70, 255})
#define S2D_INK_GOOD ((s2d_color){120, 220, 150, 255})
#define S2D_INK_BAD ((s2d_color){255, 130, 120, 255})
#define S2D_INK_LIT ((s2d_color){52, 108, 200, 255})

typedef struct s2d_inspection s2d_inspection;

typedef enum s2d_fold { S2D_FOLD_NONE, S2D_FOLD_CLOSED, S2D_FOLD_OPEN } s2d_fold;

/* A row of a listing. */
typedef struct s2d_line {
    s2d_node node;
    s2d_camera *camera;
    uint32_t tag; /* the panel's own */
    int depth;
    s2d_fold fold;
    bool selected, dim;
    char text[72], note[40], detail[88]; /* the note stands at the right, and the detail below */
} s2d_line;

typedef S2D_ARRAY(s2d_line) s2d_lines;

/* A list view of lines, whose rows are made again only when those change. */
typedef struct s2d_listing {
    s2d_inspection *owner;
    s2d_node list;
    float row_height;
    s2d_lines lines, draft;
    void (*choose)(s2d_inspection *self, const s2d_line *line, bool folds);
} s2d_listing;

/* A node whose children are listed, from `first` on. */
typedef struct s2d_branch {
    s2d_node node, first;
} s2d_branch;

typedef struct s2d_tree_panel {
    s2d_listing listing;
    s2d_node top; /* the root, unless the selection lies very deep */
    S2D_ARRAY(s2d_branch) branches;
    bool reveals; /* the selection, at the next refresh */
    s2d_node search_field, cursor;
    S2D_ARRAY(s2d_node) matches;
} s2d_tree_panel;

typedef struct s2d_property_line {
    s2d_binding binding;
    size_t item; /* its index in a list, or else SIZE_MAX */
    int depth;
    s2d_fold fold;
    bool is_large; /* it is of a long list, such as a layer's tiles, which is read again only after an edit */
} s2d_property_line;

typedef struct s2d_details_panel {
    s2d_node panel, title, visibility, list, saving, path_field, status;
    S2D_ARRAY(s2d_property_line) lines;
    bool was_edited;      /* since the last refresh */
    uint64_t replaceable; /* the hash of the path that the selection was last to be saved to */
} s2d_details_panel;

/* What a frame's time goes to, after the scene's phases. */
enum { S2D_SHARE_GAME = S2D_PHASE_GL + 1, S2D_SHARE_INSPECTOR, S2D_SHARE_WAITING, S2D_SHARES };
enum { S2D_GRAPH_FRAMES = 120 };

typedef struct s2d_time_panel {
    s2d_node graph, summary, scale, averages[S2D_SHARES], counts;
    float frames[S2D_GRAPH_FRAMES][S2D_SHARES]; /* a ring */
    size_t recorded;
    s2d_scene_times last_times;
    s2d_scene_stats last_stats, work; /* the second is the last frame's */
    double own, waited;               /* since the last frame was recorded */
    bool knows_waiting;
} s2d_time_panel;

typedef struct s2d_pages_panel {
    s2d_listing listing;
    s2d_node summary, backdrop, picture;
    s2d_page_info shown;
    double copied_at;
    uint32_t chosen;
} s2d_pages_panel;

typedef enum s2d_tab { S2D_TAB_NODES, S2D_TAB_DRAWS, S2D_TAB_TIME, S2D_TAB_PAGES, S2D_TABS } s2d_tab;

/* All that an open inspector has. It is the user data of its scene's root, so no callback of that scene outlives it. */
struct s2d_inspection {
    s2d_allocator allocator;
    s2d_scene *scene;
    bool closing; /* by its own button */

    s2d_scene *subject; /* or NULL */
    s2d_dependent of_subject;
    bool was_profiling, suspends;
    bool paused, wants_step, stepping;
    s2d_node selected, hovered;
    s2d_vec2 clicked_at;
    s2d_camera *selected_camera; /* it may be gone, and is looked for before each use */

    double drawn_at, refreshed_at; /* by the clock. The second is 0 if a refresh is due at once */
    uint64_t visits;               /* to the subject's nodes, for tests */

    s2d_tab tab;
    s2d_node tab_buttons[S2D_TABS], tabs[S2D_TABS], middle, pick_button, pause_button, stage, marks;
    s2d_tree_panel tree;
    s2d_details_panel details;
    s2d_listing draws;
    s2d_node draws_summary;
    s2d_time_panel time;
    s2d_pages_panel pages;
};

struct s2d_inspector {
    s2d_inspector_desc desc;
    s2d_inspection *open; /* or NULL */
    bool of_window;
};

/* inspector.c. With `capture`, it is drawn into that, and no frame has passed. */
bool s2d_draw_inspector(s2d_inspector *inspector, s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc,
                        s2d_image *capture, const char *call);

/* subject.c. NULL lets go of it. */
void s2d_set_subject(s2d_inspection *self, s2d_scene *scene);
/* Makes the subject follow `paused` and `stepping`. */
void s2d_apply_pause(s2d_inspection *self);
/* Whether a handle, which may be of a scene that is gone, names a node of the subject. */
bool s2d_is_inspected(const s2d_inspection *self, s2d_node node);

/* Between these two, the subject stays in memory, and the game sees no trace in its statistics or the last error. */
typedef struct s2d_visit {
    s2d_scene *scene;
    s2d_scene_stats stats;
    s2d_error error;
} s2d_visit;

s2d_visit s2d_begin_visit(s2d_scene *scene);
void s2d_end_visit(const s2d_visit *visit);

/* panels.c */
void s2d_build_panels(s2d_inspection *self);
void s2d_refresh_panels(s2d_inspection *self, const s2d_renderer *renderer);
/* One of the two, or neither. */
void s2d_select(s2d_inspection *self, s2d_node node, s2d_camera *camera);

/* widgets.c. Text that lacks room is cut, unless it has so many `lines` to wrap in. */
s2d_node s2d_add_text(s2d_node parent, const char *text, s2d_color color, int lines);
void s2d_format_text(s2d_node label, const char *format, ...) S2D_PRINTF(2, 3);
s2d_node s2d_add_row(s2d_node parent);
s2d_node s2d_set_growth(s2d_node node, float width, float grow);
s2d_node s2d_add_box(s2d_node parent, float width, float height, s2d_color color);
void s2d_add_fold(s2d_node row, int depth, s2d_fold fold);
void s2d_light_button(s2d_node button, bool lit);
/* A press of the mouse, since a row may be made again before its release, or a finger's tap. */
bool s2d_is_choice(const s2d_event *event);
void s2d_build_listing(s2d_listing *listing, s2d_inspection *owner, s2d_node parent, float row_height);
/* A zeroed line of the draft. NULL once there are too many. */
s2d_line *s2d_add_line(s2d_listing *listing);
/* Shows the draft, and empties it. */
void s2d_show_lines(s2d_listing *listing);
void s2d_free_listing(s2d_listing *listing);
/* The node's name or what it shows, and its kind. */
void s2d_name_line(s2d_line *line, s2d_node node);

/* A file for each panel. */
void s2d_build_tree(s2d_inspection *self, s2d_node parent);
void s2d_refresh_tree(s2d_inspection *self);
void s2d_continue_search(s2d_inspection *self);
void s2d_build_details(s2d_inspection *self, s2d_node parent);
void s2d_refresh_details(s2d_inspection *self);
void s2d_build_draws(s2d_inspection *self, s2d_node parent);
void s2d_refresh_draws(s2d_inspection *self, const s2d_renderer *renderer);
void s2d_build_time(s2d_inspection *self, s2d_node parent);
void s2d_record_frame(s2d_inspection *self, double seconds);
void s2d_refresh_time(s2d_inspection *self);
void s2d_build_pages(s2d_inspection *self, s2d_node parent);
void s2d_refresh_pages(s2d_inspection *self);

/* editors.c. Adds the controls for a property to a row, and brings them up to date. */
void s2d_add_editors(s2d_inspection *self, s2d_node row, s2d_binding binding);
void s2d_refresh_editors(s2d_node row);
/* In details.c: a line at the foot of that panel. NULL says the last error. */
void s2d_report(s2d_inspection *self, const char *success);

/* stage.c: picking in the game's picture, and the outlines over it. */
void s2d_build_stage(s2d_inspection *self);
void s2d_place_marks(s2d_inspection *self);

#endif

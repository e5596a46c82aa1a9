/* A scene's interface: what input, layout and controls share. It is made for the first node that needs it. */
#ifndef S2D_UI_UI_H
#define S2D_UI_UI_H

#include "base/list.h"
#include "base/wide_affine.h"
#include "scene/side_tables.h"
#include "ui/screens.h"

#include <scene2d/input.h>

typedef S2D_ARRAY(s2d_node) s2d_node_array;

typedef struct s2d_pointer {
    bool present, down, dragging;
    uint32_t finger;
    s2d_mouse_button button;
    s2d_vec2 position, pressed_at, dragged_to;
    uint64_t camera;           /* the serial of the one that it last landed through */
    s2d_node hovered, pressed; /* the innermost nodes that listen */
    s2d_node hit;              /* what the press landed on */
    s2d_node captor;
    s2d_node_array entered; /* `hovered` and its ancestors, which are to hear of the leave even if that is destroyed */
} s2d_pointer;

typedef struct s2d_clicks {
    int count;
    double time;
    s2d_vec2 position;
    s2d_mouse_button button;
} s2d_clicks;

typedef struct s2d_dialog {
    s2d_node node;
    s2d_node focus; /* to go back to, while another is open over it */
    bool open;
} s2d_dialog;

typedef struct s2d_focus {
    s2d_node node;
    s2d_node announced; /* the last that handlers heard of */
    s2d_node group;     /* in which to look for another, if `node` goes */
    s2d_wide_box box;   /* where that last was, in the window */
    s2d_box own_box;    /* the same in its own space */
    bool has_own_box;
    bool only_to_type; /* a press on a text field began it, and a press elsewhere ends it */
    bool needs_revealing;

    S2D_ARRAY(s2d_dialog) dialogs; /* those that are open, the last to open last, and those that are new */
    s2d_slot_set unlisted;         /* nodes that may be dialogs, and may have been shown */
    s2d_node dialog;               /* that counts */
    s2d_node before_dialogs;
} s2d_focus;

typedef struct s2d_keys {
    uint64_t down[(S2D_KEY_LAST + 1) / 64];
    unsigned held, taken; /* a bit for each s2d_focus_command */
    bool repeats, stick_is_pushed;
    s2d_focus_command repeating, stick;
    double repeat_at;
    s2d_node confirmed; /* while that is held */
} s2d_keys;

/* The engine's calls. They go through this table, so that a static link leaves it all out of a game with no menus. */
typedef struct s2d_ui_passes {
    void (*update)(s2d_scene *scene, float seconds); /* before the pins are placed */
    void (*finish_update)(s2d_scene *scene);         /* and after */
    /* Runs layout and places the pins, until each has followed the other. False for want of memory. */
    bool (*place)(s2d_scene *scene);
    bool (*is_behind)(s2d_scene *scene);
} s2d_ui_passes;

typedef struct s2d_ui {
    s2d_dependent dependent;
    const s2d_ui_passes *passes;
    s2d_scene *scene;
    double time;
    bool busy;           /* handlers may be running */
    bool any_listener;   /* has been made */
    bool any_inherited;  /* a theme, a direction or a disabled node has been set */
    s2d_node_array path; /* a stack of the nodes that events have yet to bubble to */
    s2d_screens screens;

    s2d_pointer pointers[1 + S2D_TOUCH_POINT_COUNT]; /* the mouse is first */
    s2d_clicks clicks;
    s2d_focus focus;
    s2d_keys keys;
    s2d_clipboard clipboard;
    char *copied; /* without that */

    s2d_slot_set active;          /* controls that are to be advanced */
    s2d_slot_set controls;        /* some may be gone */
    s2d_slot_set toggled;         /* nodes that have been enabled or disabled since the last layout */
    s2d_slot_set boxed;           /* listeners that have a size, and had it for their bounds when last asked */
    s2d_slot_set over_view;       /* some may be gone, or placed otherwise by now */
    s2d_slot_set waiting, hiders; /* see hidden.c. The second has the nodes that they wait for */
    S2D_ARRAY(uint64_t) pending;  /* work space of layout */
} s2d_ui;

struct s2d_rules;

/* A kind with behaviour. All of its functions are optional. */
typedef struct s2d_control_type {
    s2d_kind kind;
    bool focusable;
    bool passive;          /* the pointer goes through it */
    bool only_for_fingers; /* the mouse does */

    /* These run during layout, and so call none of the game's code. */
    bool (*restyle)(s2d_node node); /* its theme may have changed, or whether it is enabled */
    void (*adjust_rules)(s2d_node node, struct s2d_rules *rules);
    bool (*arranged)(s2d_node node);

    bool (*handle)(s2d_node node, const s2d_event *event);
    bool (*advance)(s2d_node node, float seconds); /* false once it is at rest */

    /* For one that scrolls. The first says whether a press on a descendant is its own. The second starts to show a box
     * of its space, and returns where that will be. */
    bool (*intercepts)(s2d_node node);
    s2d_box (*reveal)(s2d_node node, s2d_box box);

    /* For one that takes text. `caret` is that of a composition. */
    bool (*type)(s2d_node node, const char *text);
    bool (*compose)(s2d_node node, const char *text, size_t caret);
    s2d_box (*caret)(s2d_node node);
} s2d_control_type;

/* S2D_SIDE_LISTENER. */
typedef struct s2d_listener {
    s2d_event_fn handler;
    void *user;
    const s2d_control_type *control;
    bool focusable, disabled, modal;
    bool listed; /* among the dialogs */
} s2d_listener;

static inline s2d_listener *s2d_listener_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_LISTENER, slot);
}

/* NULL unless it is alive, and a control. */
static inline const s2d_control_type *s2d_control_type_of(s2d_node node) {
    const s2d_listener *listener = s2d_is_alive(node) ? s2d_listener_of(node.scene, node.index) : NULL;
    return listener ? listener->control : NULL;
}

/* As the game set it. A blink does not count. */
static inline bool s2d_is_hidden(const s2d_nodes *nodes, uint32_t slot) {
    return s2d_has_flag(nodes, slot, S2D_HIDDEN) != s2d_has_flag(nodes, slot, S2D_BLINKED);
}

/* lifetime.c */
/* Makes it if need be, and gives its sets room for every node. */
s2d_ui *s2d_ui_of(s2d_scene *scene, const char *call);
/* Has a control advanced until it comes to rest. */
void s2d_activate_control(s2d_node control);
/* Has a control emit again. Any other node is ignored, as is one that is gone. */
void s2d_repaint_control(s2d_node node);
/* After a change to something that the layouts and controls of a subtree inherit. */
void s2d_restyle_subtree(s2d_scene *scene, uint32_t top);
/* Visits the members of `set` that are in a subtree, at the cost of the smaller. Dead slots may leave the set. */
void s2d_visit_within(s2d_ui *ui, uint32_t top, s2d_slot_set *set, void (*visit)(s2d_ui *ui, uint32_t slot));

/* hidden.c */
/* The node or its nearest ancestor that is hidden, or none. */
uint32_t s2d_hider_of(const s2d_nodes *nodes, uint32_t slot);
/* If this is true, the caller forgets the node. It is put into `over_view` and `unlisted` once it may show. */
bool s2d_wait_if_hidden(s2d_ui *ui, uint32_t slot);
void s2d_end_waits_within(s2d_ui *ui, uint32_t top);

/* update.c */
/* A call that sends input runs between these. The first is NULL if there is nothing to send to, and on failure. */
s2d_ui *s2d_begin_input(s2d_scene *scene, const char *call);
void s2d_end_input(s2d_ui *ui);

const s2d_ui_passes *s2d_get_ui_passes(void);

#endif

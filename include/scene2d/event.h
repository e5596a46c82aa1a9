/** @file
 * Input on nodes: pointer events, the focus and dialogs. They work on any node, and need no GL context.
 *
 *     static bool drag(void *user, s2d_node node, const s2d_event *event) {
 *         return event->type == S2D_EVENT_DRAG && s2d_node_translate(node, event->motion.x, event->motion.y);
 *     }
 *
 * A node *listens* if it has a handler, is focusable or modal, or is a control. A pointer lands on the top node that
 * picking finds among those and their descendants, and passes through all others. An event *bubbles*: it goes to the
 * nodes that listen, from its target up to the root or the open dialog, until one consumes it. Pauses do not stop it.
 *
 * A window sends its input to the scene that it last drew. For a window of your own, see input.h. */
#ifndef SCENE2D_EVENT_H
#define SCENE2D_EVENT_H

#include <scene2d/window.h>

S2D_BEGIN_DECLS

/** What has happened. */
typedef enum s2d_event_type {
    S2D_EVENT_ENTER,    /**< A pointer and the target, the innermost node that listens, met. Either may have moved. */
    S2D_EVENT_LEAVE,    /**< They parted. A finger leaves as it lifts. */
    S2D_EVENT_PRESS,    /**< A button or a finger went down. While one button is held, others send nothing. */
    S2D_EVENT_RELEASE,  /**< It ended, wherever the pointer is by then. Sent to what was pressed, or has captured it. */
    S2D_EVENT_CLICK,    /**< A press ended on the node where it began, uncaptured. Or the focus was confirmed. */
    S2D_EVENT_DRAG,     /**< A pressed pointer moved. The node that consumes this captures it until the release. */
    S2D_EVENT_WHEEL,    /**< The wheel turned. */
    S2D_EVENT_FOCUS,    /**< The target got the focus. */
    S2D_EVENT_BLUR,     /**< And lost it. */
    S2D_EVENT_NAVIGATE, /**< A direction was pressed, or repeats. Unless this is consumed, the focus moves. */
    S2D_EVENT_CANCEL,   /**< Escape, or a pad's east button. It starts at the focus, or else at the dialog. */
    S2D_EVENT_KEY,      /**< A key went down or repeats. Unless this is consumed, it may become one of the above. */
    S2D_EVENT_CHANGE    /**< The player changed a control's value or text. */
} s2d_event_type;

/** What keys and pads ask of the focus. */
typedef enum s2d_focus_command {
    S2D_COMMAND_LEFT,     /**< An arrow, the directional pad or the left stick. */
    S2D_COMMAND_RIGHT,    /**< Likewise. */
    S2D_COMMAND_UP,       /**< Likewise. */
    S2D_COMMAND_DOWN,     /**< Likewise. */
    S2D_COMMAND_NEXT,     /**< Tab: the next in the order of the tree, and then the first. */
    S2D_COMMAND_PREVIOUS, /**< Shift and Tab. */
    S2D_COMMAND_CONFIRM,  /**< Return, Space or a pad's south button. */
    S2D_COMMAND_CANCEL    /**< Escape or a pad's east button. */
} s2d_focus_command;

/** Where an event came from. */
typedef enum s2d_event_source {
    S2D_SOURCE_KEYS,  /**< The keyboard, a pad or the game. The event has no position. */
    S2D_SOURCE_MOUSE, /**< The mouse. */
    S2D_SOURCE_TOUCH  /**< A finger. */
} s2d_event_source;

/** An event. Fields that do not apply to its type are zero. */
typedef struct s2d_event {
    s2d_event_type type;     /**< What has happened. */
    s2d_event_source source; /**< Where it came from. */
    s2d_node target;         /**< Where it began to bubble. An earlier handler may have destroyed that. */
    /** With a drag or a release: what a press there would land on, but for the node that has captured the pointer and
     * its descendants. That is where to drop it. */
    s2d_node over;
    s2d_vec2 position;       /**< Of the pointer, in window space. */
    s2d_vec2 local;          /**< The same, in the space of the handler's node. */
    s2d_vec2 start;          /**< Where it was pressed, likewise. */
    s2d_vec2 motion;         /**< Since the press or the last drag, in the space of the parent of the handler's node. */
    s2d_vec2 wheel;          /**< Notches: x scrolls right and y up. */
    uint32_t finger;         /**< Tells fingers apart. 0 for the mouse. */
    s2d_mouse_button button; /**< That was pressed. A finger and a confirmation count as the left one. */
    int clicks;              /**< 1 for a single press, 2 for a double one, and so on. */
    s2d_focus_command command; /**< The direction to navigate in. */
    s2d_key key;               /**< That went down. From a window, a letter is by the user's layout. */
    bool shift;                /**< It is held. */
    bool control;              /**< Ctrl or Command is held. */
    bool repeat;               /**< The key or direction has been down since an earlier event. */
    bool cancelled;            /**< A release that is no drop: another node took the drag, or the system the pointer. */
} s2d_event;

/** Is told of an event at `node`, or at a descendant. True consumes it. It may call and destroy anything, but cannot
 * send input. */
typedef bool (*s2d_event_fn)(void *user, s2d_node node, const s2d_event *event);

/** Sets the node's one handler, which a clone has too. NULL removes it. A control acts on what its handler leaves. */
S2D_API bool s2d_node_set_event_handler(s2d_node node, s2d_event_fn handler, void *user);
/** A disabled subtree gets no events and no focus, and its controls are dimmed. It still stops the pointer. */
S2D_API bool s2d_node_set_enabled(s2d_node node, bool enabled);
/** Its own setting, whatever its ancestors' are. Default: true. */
S2D_API bool s2d_node_get_enabled(s2d_node node);
/** Whether a pointer is over it, and over no descendant that listens. */
S2D_API bool s2d_node_is_hovered(s2d_node node);
/** Whether it is held down: by a pointer that is still over it or that it has captured, or by a confirmation. */
S2D_API bool s2d_node_is_pressed(s2d_node node);

/** Lets the focus come to it. */
S2D_API bool s2d_node_set_focusable(s2d_node node, bool focusable);
/** Whether it may. Default: only for buttons, toggles, sliders and text fields. */
S2D_API bool s2d_node_get_focusable(s2d_node node);
/** Gives the focus to a node, or else to the first focusable one in its subtree. Fails if there is none that is shown,
 * enabled and inside the open dialog. The null node takes the focus away. Handlers hear of it by the next update.
 *
 * With no focus and no dialog, keys and pads are left to the game, and a press gives the focus only to a text field.
 * If the focused node is destroyed, hidden or disabled, the focus goes to the nearest one in its scroll view, row,
 * column, grid or dialog, or else away. */
S2D_API bool s2d_scene_set_focus(s2d_scene *scene, s2d_node node);
/** The focused node, or the null node with no error. */
S2D_API s2d_node s2d_scene_get_focus(s2d_scene *scene);

/** Makes it a dialog: while it is shown, the focus and the pointer stay inside it. It takes the focus by the next
 * update, and gives it back once it is hidden or destroyed. Of several, the one that was shown last counts. */
S2D_API bool s2d_node_set_modal(s2d_node node, bool modal);
/** Whether it is a dialog. Default: false. */
S2D_API bool s2d_node_get_modal(s2d_node node);

/** Which input was meant for the interface, so that the game should leave it alone. */
typedef struct s2d_taken_input {
    bool pointer; /**< The mouse or a finger is or was on a node that listens, or a dialog is open. */
    bool keys;    /**< A key or a pad's button was used, or a text field has the focus, or a dialog is open. */
} s2d_taken_input;

/** What the scene took during the window's last poll. The window's other functions report that input all the same. */
S2D_API s2d_taken_input s2d_window_get_taken_input(const s2d_window *window);

S2D_END_DECLS

#endif

/* Which nodes listen, where a pointer lands, and how an event gets to them. */
#ifndef S2D_UI_INPUT_EVENTS_H
#define S2D_UI_INPUT_EVENTS_H

#include "ui/ui.h"

#include <scene2d/pick.h>

/* listeners.c */
/* The node's own, zeroed if it is new. NULL on failure. */
s2d_listener *s2d_edit_listener(s2d_node node, const char *call);
bool s2d_clone_listener(s2d_node original, s2d_node copy, const char *call);
/* With its ancestors counted. */
bool s2d_is_enabled(const s2d_scene *scene, uint32_t slot);
/* The node or its nearest ancestor that listens. Null if there is none, or the node is gone. */
s2d_node s2d_innermost_listener(s2d_node node);
/* Appends the nodes that an event at `target` goes to. */
bool s2d_list_path(s2d_ui *ui, s2d_node target, s2d_node_array *path);
/* Tells one node, unless it is gone, and says whether that consumed the event. `pointer` may be NULL. */
bool s2d_deliver(s2d_node node, s2d_event event, const s2d_pointer *pointer);
/* The node that consumed it, which may be gone by now, or the null node. */
s2d_node s2d_bubble(s2d_ui *ui, s2d_event event, const s2d_pointer *pointer);

/* targets.c */
/* What a pointer lands on, outside the subtree that has captured it. */
s2d_hit s2d_find_target(s2d_ui *ui, const s2d_pointer *pointer);
/* From a ready camera's pixels to the window. */
bool s2d_pixels_to_points(s2d_camera *camera, s2d_wide_affine *result);
typedef enum s2d_mapping { S2D_MAPPED, S2D_NO_CAMERA, S2D_MAPPING_FAILED /* with an error */ } s2d_mapping;
/* From a node's space to the window, through the camera with that serial, or else the one that draws the node. */
s2d_mapping s2d_node_to_window(s2d_node node, uint64_t camera_serial, s2d_wide_affine *result);

/* pointers.c */
/* For nodes that have moved under pointers at rest. */
void s2d_review_hovers(s2d_ui *ui);
bool s2d_has_captured(s2d_node node);
/* Whether a pointer is on the interface, or a dialog is open. */
bool s2d_holds_pointer(const s2d_ui *ui);

/* keys.c */
/* s2d_scene_send_key(), for a caller that knows a repeat when the scene has missed the press. */
bool s2d_send_key(s2d_scene *scene, s2d_key key, bool down, bool repeat, const char *call);
bool s2d_key_is_down(const s2d_ui *ui, s2d_key key);
void s2d_repeat_command(s2d_ui *ui);
/* Whether a command that was taken is still held, or text is being typed, or a dialog is open. */
bool s2d_holds_keys(const s2d_ui *ui);
/* For a scene that will not hear of their release. It runs none of the game's code. */
void s2d_forget_keys(s2d_ui *ui);
/* Borrowed, and never NULL. */
const char *s2d_read_clipboard(const s2d_ui *ui);
bool s2d_write_clipboard(s2d_ui *ui, const char *text, size_t length);

#endif

/* Which node has the focus, and which dialog is open. Both may have gone at any time, until they are next settled. */
#ifndef S2D_UI_INPUT_FOCUS_H
#define S2D_UI_INPUT_FOCUS_H

#include "ui/ui.h"

/* focus.c */
bool s2d_add_dialog(s2d_node node, const char *call);
/* Follows dialogs and nodes that have come and gone, and tells handlers. */
void s2d_settle_focus(s2d_ui *ui);
/* For a press or a tap on `hit`, which may be null. */
void s2d_focus_by_pointer(s2d_ui *ui, s2d_node hit);
/* `node` can take it, or is null. */
void s2d_move_focus(s2d_ui *ui, s2d_node node);
bool s2d_can_take_focus(const s2d_ui *ui, s2d_node node);

/* navigation.c. Each gives a node that can take the focus, or the null node. */
/* The first in a subtree. */
s2d_node s2d_first_focusable(const s2d_ui *ui, s2d_node top);
/* The nearest to a box of the window, in a subtree. */
s2d_node s2d_nearest_focusable(s2d_ui *ui, s2d_node top, s2d_wide_box box);
/* Where a direction leads from the focus. */
s2d_node s2d_navigate(s2d_ui *ui, s2d_focus_command direction);
/* The nearest ancestor that scrolls, or the null node. */
s2d_node s2d_scroller_around(s2d_node node);
/* Its size if it has one, and otherwise what it and its descendants draw, in its own space. */
s2d_box s2d_focus_box(s2d_node node);
/* Leaves `box` alone, and is false, if the node is gone or no camera draws it. */
bool s2d_box_in_window(s2d_node node, s2d_box local, s2d_wide_box *box);

#endif

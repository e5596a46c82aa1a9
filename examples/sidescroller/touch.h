/* A stick and buttons for a touch screen. The buttons show from the first touch until a key or a gamepad is used. */
#ifndef SIDESCROLLER_TOUCH_H
#define SIDESCROLLER_TOUCH_H

#include "input.h"

typedef enum TouchButton { TOUCH_JUMP, TOUCH_PAUSE, TOUCH_RETRY, TOUCH_BUTTONS } TouchButton;

typedef struct TouchPad {
    s2d_camera *camera;
    s2d_node stick, root, buttons[TOUCH_BUTTONS];
} TouchPad;

/* `camera` is the one that draws `parent`. */
TouchPad touch_create(s2d_node parent, s2d_camera *camera);
/* Adds what the fingers asked for in the last poll to what the other devices did. */
void touch_read(const TouchPad *pad, const s2d_window *window, Input *input);

#endif

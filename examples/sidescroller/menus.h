/* The title, the pause and the options, made of the library's controls. */
#ifndef SIDESCROLLER_MENUS_H
#define SIDESCROLLER_MENUS_H

#include "art.h"
#include "input.h"

typedef struct Menus {
    const Art *art;
    s2d_node top;       /* The HUD's, where they hang. */
    s2d_window *window; /* Or NULL. */
    float shake;        /* An option, from 0 to 1. */
    s2d_node screen;    /* The title or the pause. */
    s2d_node options;   /* While they are open. */
    Input chosen;       /* Since the last menus_read(). */
} Menus;

/* It must stay at this address. */
void menus_init(Menus *menus, const Art *art, s2d_node top);
void menus_show_title(Menus *menus);
void menus_show_pause(Menus *menus);
/* Takes out of the last poll's input what was meant for a menu, and adds what was chosen there. */
void menus_read(Menus *menus, Input *input);

#endif

/* For code that works on sprites. */
#ifndef S2D_NODES_SPRITE_H
#define S2D_NODES_SPRITE_H

#include <scene2d/types.h>

/* Fails, naming `call`, unless the node is a living sprite. */
bool s2d_check_sprite(s2d_node node, const char *call);

#endif

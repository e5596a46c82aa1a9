/* The things that a tween can change, read and written alike. */
#ifndef S2D_MOTION_PROPERTY_H
#define S2D_MOTION_PROPERTY_H

#include "scene/scene.h"

#include <scene2d/action.h>

enum { S2D_CHANNELS = 4 };

/* Channels that a property lacks are zero. */
typedef struct s2d_channels {
    float at[S2D_CHANNELS];
} s2d_channels;

/* A property is named by the plain action that changes it. */
static inline s2d_action_type s2d_property_of(s2d_action_type type) {
    return type == S2D_ACTION_JUMP || type == S2D_ACTION_BEZIER ? S2D_ACTION_MOVE : type;
}

/* The action's `value`, in its property's channels. */
s2d_channels s2d_action_channels(const s2d_action *action);
/* These are for a node's own properties, not a variable or a setter. */
s2d_channels s2d_read_property(s2d_node node, s2d_action_type type);
/* Clamps and rounds as the setter does, and leaves out a value that the setter would refuse. */
void s2d_write_property(s2d_node node, s2d_action_type type, s2d_channels channels);
/* So that writing the property of any type of action cannot fail. */
bool s2d_reserve_action_property(s2d_node node, s2d_action_type type, const char *call);

#endif

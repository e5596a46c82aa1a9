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

static inline bool s2d_channels_equal(s2d_channels a, s2d_channels b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2] && a.at[3] == b.at[3];
}

static inline s2d_channels s2d_channels_of_pair(s2d_vec2 pair) {
    return (s2d_channels){{pair.x, pair.y}};
}

static inline s2d_channels s2d_channels_of_color(s2d_color color) {
    return (s2d_channels){{color.r, color.g, color.b, color.a}};
}

/* As a blink, a variable and a setter do not. */
static inline bool s2d_changes_value_of_node(s2d_action_type type) {
    return type >= S2D_ACTION_MOVE && type < S2D_ACTION_BLINK;
}

/* Among the `properties` of a timer. */
enum {
    S2D_AXES_PROPERTIES = 1 << S2D_ACTION_ROTATE | 1 << S2D_ACTION_SCALE | 1 << S2D_ACTION_SKEW,
    S2D_TRANSFORM_PROPERTIES = S2D_AXES_PROPERTIES | 1 << S2D_ACTION_MOVE | 1 << S2D_ACTION_RESIZE,
    S2D_NAMED_PROPERTIES = 1 << S2D_ACTION_TWEEN_WITH /* any that can be claimed. See claims.h */
};

/* A property is named by the plain action that changes it. */
static inline s2d_action_type s2d_property_of(s2d_action_type type) {
    return type == S2D_ACTION_JUMP || type == S2D_ACTION_BEZIER ? S2D_ACTION_MOVE : type;
}

/* The action's `value`, in its property's channels. */
s2d_channels s2d_action_channels(const s2d_action *action);
/* These are for a node's own properties, not a variable or a setter. A blink's is 1 while it has the node hidden, or
 * shown, against the game's setting. */
s2d_channels s2d_read_property(s2d_node node, s2d_action_type type);
/* Clamps and rounds as the setter does, and leaves out a value that the setter would refuse. */
void s2d_write_property(s2d_node node, s2d_action_type type, s2d_channels channels);
/* So that writing the property of any type of action cannot fail. */
bool s2d_reserve_action_property(s2d_node node, s2d_action_type type, const char *call);

#endif

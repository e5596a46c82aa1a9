#include "motion/property.h"

#include <scene2d/node.h>
#include <scene2d/transform.h>

static s2d_channels of_pair(s2d_vec2 pair) {
    return (s2d_channels){{pair.x, pair.y}};
}

s2d_channels s2d_action_channels(const s2d_action *action) {
    const float *value = action->value;
    switch (action->type) {
    case S2D_ACTION_TINT:
        return (s2d_channels){{value[0], value[1], value[2], value[3]}};
    case S2D_ACTION_ROTATE:
        return (s2d_channels){{value[0], value[0]}};
    case S2D_ACTION_FADE:
    case S2D_ACTION_FLASH:
    case S2D_ACTION_TWEEN:
        return (s2d_channels){{value[0]}};
    case S2D_ACTION_TWEEN_WITH:
        return (s2d_channels){{value[1]}};
    default:
        return (s2d_channels){{value[0], value[1]}};
    }
}

s2d_channels s2d_read_property(s2d_node node, s2d_action_type type) {
    switch (s2d_property_of(type)) {
    case S2D_ACTION_MOVE:
        return of_pair(s2d_node_get_position(node));
    case S2D_ACTION_ROTATE:
        return of_pair(s2d_node_get_rotation_xy(node));
    case S2D_ACTION_SCALE:
        return of_pair(s2d_node_get_scale(node));
    case S2D_ACTION_RESIZE:
        return of_pair(s2d_node_get_size(node));
    case S2D_ACTION_SKEW:
        return of_pair(s2d_node_get_skew(node));
    case S2D_ACTION_TINT: {
        const s2d_color color = s2d_node_get_color(node);
        return (s2d_channels){{color.r, color.g, color.b, color.a}};
    }
    case S2D_ACTION_FADE:
        return (s2d_channels){{s2d_node_get_opacity(node)}};
    case S2D_ACTION_FLASH:
        return (s2d_channels){{s2d_node_get_flash(node)}};
    case S2D_ACTION_BLINK:
        return (s2d_channels){{s2d_node_get_visible(node) ? 1.0F : 0.0F}};
    default:
        return (s2d_channels){{0}};
    }
}

static uint8_t to_byte(float channel) {
    return (uint8_t)(s2d_clamp(channel, 0, UINT8_MAX) + 0.5F);
}

void s2d_write_property(s2d_node node, s2d_action_type type, s2d_channels value) {
    const float x = value.at[0];
    const float y = value.at[1];
    if (!s2d_finite2(x, y)) {
        return;
    }
    switch (s2d_property_of(type)) {
    case S2D_ACTION_MOVE:
        s2d_node_set_position(node, x, y);
        break;
    case S2D_ACTION_ROTATE:
        s2d_node_set_rotation_xy(node, x, y);
        break;
    case S2D_ACTION_SCALE:
        s2d_node_set_scale(node, x, y);
        break;
    case S2D_ACTION_RESIZE:
        s2d_node_set_size(node, s2d_max(x, 0), s2d_max(y, 0));
        break;
    case S2D_ACTION_SKEW:
        if (!s2d_is_right_angle(x) && !s2d_is_right_angle(y)) {
            s2d_node_set_skew(node, x, y);
        }
        break;
    case S2D_ACTION_TINT:
        s2d_node_set_color(node, (s2d_color){to_byte(x), to_byte(y), to_byte(value.at[2]), to_byte(value.at[3])});
        break;
    case S2D_ACTION_FADE:
        s2d_node_set_opacity(node, x);
        break;
    case S2D_ACTION_FLASH:
        s2d_node_set_flash(node, x);
        break;
    case S2D_ACTION_BLINK:
        s2d_node_set_visible(node, x != 0);
        break;
    default:
        break;
    }
}

#include "motion/property.h"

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

/* The row of the property table that an action changes. */
static s2d_prop row_of(s2d_action_type type) {
    static const s2d_prop rows[] = {[S2D_ACTION_MOVE] = S2D_PROP_POSITION, [S2D_ACTION_ROTATE] = S2D_PROP_ROTATION,
                                    [S2D_ACTION_SCALE] = S2D_PROP_SCALE,   [S2D_ACTION_RESIZE] = S2D_PROP_SIZE,
                                    [S2D_ACTION_SKEW] = S2D_PROP_SKEW,     [S2D_ACTION_TINT] = S2D_PROP_COLOR,
                                    [S2D_ACTION_FADE] = S2D_PROP_OPACITY,  [S2D_ACTION_FLASH] = S2D_PROP_FLASH};
    return rows[s2d_property_of(type)];
}

bool s2d_reserve_action_property(s2d_node node, s2d_action_type type, const char *call) {
    return !s2d_changes_value_of_node(type) || s2d_reserve_property(node.scene, node.index, row_of(type), call);
}

s2d_channels s2d_read_property(s2d_node node, s2d_action_type type) {
    if (type == S2D_ACTION_BLINK) {
        return (s2d_channels){{s2d_has_flag(&node.scene->nodes, node.index, S2D_BLINKED)}};
    }
    const s2d_value value = s2d_read_node_property(node, row_of(type), "an action");
    switch (s2d_property_table[row_of(type)].type) {
    case S2D_VALUE_COLOR:
        return s2d_channels_of_color(value.color);
    case S2D_VALUE_FRACTION:
        return (s2d_channels){{value.number}};
    default:
        return s2d_channels_of_pair(value.pair);
    }
}

static uint8_t to_byte(float channel) {
    return (uint8_t)(s2d_clamp(channel, 0, UINT8_MAX) + 0.5F);
}

/* Not by way of the setter, which would end the node's interpolation each time that it shows. */
static void set_blinked(s2d_node node, bool blinked) {
    s2d_nodes *nodes = &node.scene->nodes;
    if (s2d_has_flag(nodes, node.index, S2D_BLINKED) !=
        (blinked && !s2d_has_flag(nodes, node.index, S2D_KEPT_HIDDEN))) {
        nodes->traits[node.index].flags ^= S2D_BLINKED | S2D_HIDDEN;
        s2d_set_add(&node.scene->dirty[S2D_DIRTY_STYLE], node.index);
    }
}

void s2d_write_property(s2d_node node, s2d_action_type type, s2d_channels channels) {
    if (type == S2D_ACTION_BLINK) {
        set_blinked(node, channels.at[0] != 0);
        return;
    }
    const s2d_prop property = row_of(type);
    const float x = channels.at[0];
    const float y = channels.at[1];
    s2d_value value = {.pair = {x, y}};
    if (!s2d_finite2(x, y) || (property == S2D_PROP_SKEW && (s2d_is_right_angle(x) || s2d_is_right_angle(y)))) {
        return;
    }
    if (property == S2D_PROP_SIZE) {
        value.pair = (s2d_vec2){s2d_max(x, 0), s2d_max(y, 0)};
    } else if (s2d_property_table[property].type == S2D_VALUE_COLOR) {
        value.color = (s2d_color){to_byte(x), to_byte(y), to_byte(channels.at[2]), to_byte(channels.at[3])};
    }
    s2d_set_property(node, property, &value, "an action");
}

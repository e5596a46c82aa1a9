#include "scenery.h"

#include "effects.h"

#include <string.h>

/* Map objects of these classes give off an effect and a light, at a point measured from their bottom-left corner. */
static const struct {
    const char *class_name;
    Effect effect;
    s2d_vec2 at;
    s2d_color light;
} SOURCES[] = {
    {"maple", EFFECT_LEAVES, {44, 54}, {0}},
    {"bush", EFFECT_FIREFLIES, {22, 18}, {0}},
    {"crystal", EFFECT_MOTES, {20, 13}, {255, 110, 230, 255}},
    {"glowcaps", EFFECT_FIREFLIES, {14, 16}, {70, 230, 210, 255}},
    {"cottage", EFFECT_SMOKE, {73, 80}, {0}},
};

static void enliven_object(const Art *art, const s2d_map_object *object) {
    if (!strcmp(object->class_name, "cub")) {
        float rest = 0.4f + 0.25f * (float)(object->id % 2);
        s2d_action_run(object->node, s2d_forever(S2D_SEQUENCE(s2d_wait(rest), s2d_jump_by(0, 0, 7, 1, 0.3f))));
    }
    for (size_t i = 0; i < sizeof SOURCES / sizeof *SOURCES; i++) {
        if (strcmp(object->class_name, SOURCES[i].class_name) != 0)
            continue;
        s2d_emitter_advance(effect_create(art, object->node, SOURCES[i].effect, SOURCES[i].at), 4);
        if (SOURCES[i].light.a)
            effect_glow(art, object->node, SOURCES[i].light, SOURCES[i].at);
    }
}

static float get_number(const s2d_map_layer *layer, const char *name) {
    return (float)s2d_property_get_number(layer->properties, name, 0);
}

/* A tall window sees past a picture's edge, so a plain colour carries it on from `bottom` upwards. */
static void extend(const s2d_map_layer *layer, const char *property, float bottom, float height) {
    s2d_color color = s2d_property_get_color(layer->properties, property, (s2d_color){0});
    if (!color.a)
        return;
    s2d_node rest = s2d_shape_create_rect(layer->node, s2d_node_get_size(layer->node).x, height);
    s2d_shape_set_fill(rest, color);
    s2d_node_set_anchor(rest, 0, 0);
    s2d_node_set_position(rest, 0, bottom);
}

static void enliven_layer(const s2d_map_layer *layer, s2d_rect map) {
    extend(layer, "above", s2d_node_get_size(layer->node).y, map.h);
    extend(layer, "below", -map.h, map.h);

    s2d_vec2 drift = {get_number(layer, "drift_right"), get_number(layer, "drift_up")};
    if (drift.x != 0 || drift.y != 0)
        s2d_action_run(layer->node, s2d_forever(s2d_move_by(drift.x, drift.y, 1, S2D_EASE_LINEAR)));

    /* The clip stays with the level, while the layers in the group scroll behind it at their own speeds. */
    float left = get_number(layer, "left"), right = get_number(layer, "right");
    if (right > left) {
        s2d_node_set_clip_rect(layer->node, &(s2d_rect){left, map.y, right - left, map.h});
        s2d_node_set_visible(layer->node, true);
    }
}

void scenery_enliven(const Art *art, s2d_node map) {
    const s2d_map_info *info = s2d_map_get_info(map);
    for (const s2d_map_layer *layer = info->layers; layer; layer = layer->next) {
        enliven_layer(layer, info->bounds);
        for (const s2d_map_object *object = layer->objects; object; object = object->next)
            if (object->shape == S2D_OBJECT_TILE)
                enliven_object(art, object);
    }
}

#include "cave.h"

#include "effects.h"

#include <math.h>
#include <string.h>

static const s2d_color DARK = {52, 58, 104, 255};
static const s2d_color FAR_WALL = {255, 170, 190, 255};
static const float DUSK = 200; /* The daylight fades over this distance from each mouth. */

/* Map objects of these classes shine in the dark, at a point measured from their bottom-left corner. */
static const struct {
    const char *class_name;
    s2d_vec2 at;
    s2d_color color;
} LAMPS[] = {
    {"crystal", {20, 16}, {255, 110, 230, 255}},
    {"glowcaps", {14, 16}, {70, 230, 210, 255}},
    {"gem", {8, 8}, {120, 240, 255, 255}},
};

static void light_up(const s2d_map_object *object) {
    if (!strcmp(object->class_name, "coin"))
        s2d_node_set_glow(object->node, 0.8f);
    for (size_t i = 0; i < sizeof LAMPS / sizeof *LAMPS; i++) {
        if (strcmp(object->class_name, LAMPS[i].class_name) != 0)
            continue;
        s2d_node lamp = s2d_light_create(object->node, &(s2d_light_desc){.color = LAMPS[i].color, .radius = 96});
        s2d_node_set_position(lamp, LAMPS[i].at.x, LAMPS[i].at.y);
        s2d_node_set_unlit(object->node, true);
    }
}

static s2d_node create_torch(const Art *art, s2d_node bearer) {
    s2d_node torch = s2d_node_create(bearer);
    s2d_node_set_position(torch, 0, 34);
    effect_create(art, torch, EFFECT_FLAME, (s2d_vec2){0, 0});
    s2d_node light = s2d_light_create(torch, &(s2d_light_desc){.color = {255, 170, 110, 255},
                                                               .intensity = 1.35f,
                                                               .falloff = 1.2f,
                                                               .radius = 160,
                                                               .shadows = true,
                                                               .softness = 5});
    s2d_action_run(light, s2d_forever(S2D_SEQUENCE(
                              s2d_fade_to(0.86f, 0.07f, S2D_EASE_LINEAR), s2d_fade_to(0.97f, 0.11f, S2D_EASE_LINEAR),
                              s2d_fade_to(0.9f, 0.19f, S2D_EASE_LINEAR), s2d_fade_to(1, 0.13f, S2D_EASE_LINEAR))));
    return torch;
}

Cave cave_create(const Art *art, s2d_node map, s2d_node bearer) {
    Cave cave = {.torch = create_torch(art, bearer)};
    const s2d_map_layer *layers = s2d_map_get_info(map)->layers;
    for (const s2d_map_layer *layer = layers; layer; layer = layer->next) {
        if (!strcmp(layer->name, "cave")) {
            cave.left = (float)s2d_property_get_number(layer->properties, "left", 0);
            cave.right = (float)s2d_property_get_number(layer->properties, "right", 0);

            s2d_node_set_color(layer->node, FAR_WALL); /* or the torch would turn its teal green */
        } else if (!strcmp(layer->name, "ground")) {
            s2d_node_set_occluder(layer->node, true);
        }
    }
    for (const s2d_map_layer *layer = layers; layer; layer = layer->next)
        for (const s2d_map_object *object = layer->objects; object; object = object->next)
            if (object->shape == S2D_OBJECT_TILE && object->position.x > cave.left + DUSK &&
                object->position.x < cave.right - DUSK)
                light_up(object);
    return cave;
}

static uint8_t dim(uint8_t dark, float depth) {
    return (uint8_t)lroundf(255 + (float)(dark - 255) * depth);
}

void cave_light(const Cave *cave, s2d_camera *camera) {
    float x = s2d_node_to_world(cave->torch, 0, 0).x;
    float depth = fminf(fmaxf(fminf(x - cave->left, cave->right - x) / DUSK, 0), 1);
    s2d_camera_set_ambient_light(camera, s2d_rgb(dim(DARK.r, depth), dim(DARK.g, depth), dim(DARK.b, depth)));
    s2d_node_set_opacity(cave->torch, depth);
    s2d_node_set_visible(cave->torch, depth > 0);
}

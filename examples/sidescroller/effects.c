#include "effects.h"

#include <string.h>

/* clang-format off */
static const struct {
    PictureId picture;
    s2d_emitter_desc desc;
} EFFECTS[] = {
    [EFFECT_FOOTSTEP] = {PICTURE_PUFF, {
        .burst = 1, .lifespan = {0.3f, 0.05f}, .direction = {0, 30}, .speed = {12, 4}, .start_size = {4, 1},
        .start_color = {228, 206, 198, 220}, .end_color = {228, 206, 198, 160}}},
    [EFFECT_LANDING] = {PICTURE_PUFF, {
        .burst = 7, .lifespan = {0.32f, 0.08f}, .position_variance = {5, 0}, .direction = {0, 85}, .speed = {28, 10},
        .gravity = {0, -50}, .start_size = {6, 1}, .start_color = {228, 206, 198, 255},
        .end_color = {228, 206, 198, 200}}},
    [EFFECT_GLINT] = {PICTURE_SPARK, {
        .burst = 6, .lifespan = {0.35f, 0.1f}, .direction = {0, 180}, .speed = {45, 15}, .start_size = {6, 1},
        .start_color = {255, 255, 255, 255}, .end_color = {255, 212, 90, 255}}},
    [EFFECT_STARS] = {PICTURE_SPARK, {
        .burst = 9, .lifespan = {0.55f, 0.15f}, .direction = {0, 110}, .speed = {115, 30}, .gravity = {0, -220},
        .start_size = {6, 1}, .end_size = {1, 0}, .start_color = {255, 244, 216, 255},
        .end_color = {255, 154, 60, 255}}},
    [EFFECT_SPLASH] = {PICTURE_PUFF, {
        .burst = 24, .lifespan = {0.5f, 0.12f}, .position_variance = {6, 0}, .direction = {0, 24}, .speed = {130, 50},
        .gravity = {0, -600}, .start_size = {4, 2}, .end_size = {2, 0}, .start_color = {255, 244, 216, 255},
        .end_color = {76, 216, 204, 255}}},
    [EFFECT_CONFETTI] = {PICTURE_LEAF, {
        .rate = 45, .lifespan = {1.6f, 0.3f}, .direction = {0, 55}, .speed = {75, 30}, .gravity = {0, -130},
        .end_rotation = {0, 720}, .start_color = {220, 200, 150, 255}, .start_color_variance = {90, 100, 110, 0},
        .end_color = {255, 244, 216, 120}}},
    [EFFECT_LEAVES] = {PICTURE_LEAF, {
        .rate = 1.6f, .lifespan = {3.4f, 0.6f}, .position_variance = {32, 6}, .direction = {215, 25}, .speed = {14, 4},
        .gravity = {-2, -1}, .end_rotation = {0, 400}, .start_color = {255, 154, 60, 255},
        .start_color_variance = {0, 50, 20, 0}, .end_color = {232, 98, 46, 140}}},
    [EFFECT_FIREFLIES] = {PICTURE_SPARK, {
        .blend = S2D_BLEND_ADDITIVE, .mode = S2D_EMITTER_RADIUS, .rate = 1.2f, .lifespan = {3, 1}, .direction = {0, 180},
        .start_radius = {4, 3}, .end_radius = {30, 10}, .orbit_speed = {0, 70}, .start_size = {4, 1},
        .end_size = {2, 0}, .start_color = {210, 230, 114, 255}, .end_color = {210, 230, 114, 40}}},
    [EFFECT_SMOKE] = {PICTURE_PUFF, {
        .rate = 3, .lifespan = {3.5f, 0.5f}, .direction = {0, 12}, .speed = {13, 2}, .gravity = {-4, -1},
        .start_size = {5, 1}, .end_size = {13, 3}, .start_color = {228, 206, 198, 200},
        .end_color = {180, 162, 180, 0}}},
};
/* clang-format on */

/* Map objects of these classes give off an effect, at a point measured from their picture's bottom-left corner. */
static const struct {
    const char *class_name;
    Effect effect;
    s2d_vec2 at;
} SOURCES[] = {
    {"maple", EFFECT_LEAVES, {44, 54}},
    {"bush", EFFECT_FIREFLIES, {22, 18}},
    {"cottage", EFFECT_SMOKE, {73, 80}},
};

s2d_node effect_create(const Art *art, s2d_node parent, Effect effect, s2d_vec2 at) {
    s2d_emitter_desc desc = EFFECTS[effect].desc;
    desc.frame = art->pictures[EFFECTS[effect].picture];
    desc.destroy_when_done = true;
    s2d_node emitter = s2d_emitter_create(parent, &desc);
    s2d_node_set_position(emitter, at.x, at.y);
    s2d_node_set_z(emitter, 2);
    return emitter;
}

static void set_flash(void *unused, s2d_node sprite, float amount) {
    (void)unused;
    s2d_node_set_flash(sprite, amount);
}

void effect_flash(s2d_node sprite) {
    s2d_action_run(sprite, s2d_tween_with(set_flash, NULL, 1, 0, 0.15f, S2D_EASE_QUAD_IN));
}

static void enliven_object(const Art *art, const s2d_map_object *object) {
    for (size_t i = 0; i < sizeof SOURCES / sizeof *SOURCES; i++)
        if (object->shape == S2D_OBJECT_TILE && !strcmp(object->class_name, SOURCES[i].class_name))
            s2d_emitter_advance(effect_create(art, object->node, SOURCES[i].effect, SOURCES[i].at), 4);
}

void effects_enliven(const Art *art, s2d_node map) {
    for (const s2d_map_layer *layer = s2d_map_get_info(map)->layers; layer; layer = layer->next) {
        float drift = (float)s2d_property_get_number(layer->properties, "drift", 0);
        if (drift != 0)
            s2d_action_run(layer->node, s2d_forever(s2d_move_by(drift, 0, 1, S2D_EASE_LINEAR)));
        for (const s2d_map_object *object = layer->objects; object; object = object->next)
            enliven_object(art, object);
    }
}

#include "effects.h"

#include <math.h>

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
    [EFFECT_SMOKE] = {PICTURE_BILLOW, {
        .rate = 3, .lifespan = {3.5f, 0.5f}, .direction = {0, 12}, .speed = {13, 2}, .gravity = {-4, -1},
        .start_size = {5, 1}, .end_size = {13, 3}, .start_color = {228, 206, 198, 200},
        .end_color = {180, 162, 180, 0}}},
    [EFFECT_MOTES] = {PICTURE_SPARK, {
        .blend = S2D_BLEND_ADDITIVE, .rate = 2, .lifespan = {2.5f, 0.8f}, .position_variance = {14, 8},
        .direction = {0, 30}, .speed = {9, 4}, .start_size = {4, 1}, .end_size = {1, 0},
        .start_color = {255, 192, 232, 255}, .end_color = {220, 104, 196, 80}}},
    [EFFECT_GRIT] = {PICTURE_PUFF, {
        .rate = 26, .duration = 0.5f, .lifespan = {0.45f, 0.1f}, .position_variance = {10, 1}, .gravity = {0, -300},
        .start_size = {2, 1}, .constant_size = true, .start_color = {226, 166, 106, 255},
        .end_color = {185, 118, 80, 120}}},
    [EFFECT_RUBBLE] = {PICTURE_LEAF, {
        .burst = 14, .lifespan = {0.45f, 0.1f}, .direction = {0, 65}, .speed = {100, 40}, .gravity = {0, -500},
        .start_size = {4, 2}, .end_size = {2, 0}, .end_rotation = {0, 400}, .start_color = {226, 166, 106, 255},
        .end_color = {139, 81, 72, 255}}},
    [EFFECT_STEAM] = {PICTURE_BILLOW, {
        .rate = 22, .position_variance = {6, 0}, .direction = {0, 6}, .speed = {85, 6}, .start_size = {7, 2},
        .end_size = {19, 4}, .start_color = {255, 236, 210, 190}, .end_color = {208, 224, 244, 30}}},
    [EFFECT_DRAUGHT] = {PICTURE_STREAK, {
        .rate = 26, .position_variance = {15, 0}, .speed = {170, 12}, .start_color = {255, 212, 90, 255},
        .end_color = {250, 252, 255, 170}}},
    [EFFECT_FIREWORK] = {PICTURE_SPARK, {
        .blend = S2D_BLEND_ADDITIVE, .burst = 44, .lifespan = {0.9f, 0.2f}, .direction = {0, 180}, .speed = {62, 14},
        .radial_acceleration = {-50, 0}, .gravity = {0, -25}, .start_size = {5, 1}, .end_size = {2, 0},
        .start_color = {255, 244, 216, 255}, .end_color = {220, 110, 150, 160}, .end_color_variance = {35, 110, 105, 0}}},
    [EFFECT_FLAME] = {PICTURE_PUFF, {
        .blend = S2D_BLEND_ADDITIVE, .space = S2D_PARTICLES_LOCAL, .rate = 40, .lifespan = {0.3f, 0.1f},
        .direction = {0, 20}, .speed = {26, 8},
        .start_size = {6, 1}, .end_size = {1, 0}, .start_color = {255, 212, 90, 255}, .end_color = {232, 70, 30, 160}}},
};
/* clang-format on */

s2d_node effect_create(const Art *art, s2d_node parent, Effect effect, s2d_vec2 at) {
    s2d_emitter_desc desc = EFFECTS[effect].desc;
    desc.frame = art->pictures[EFFECTS[effect].picture];
    desc.destroy_when_done = true;
    s2d_node emitter = s2d_emitter_create(parent, &desc);
    s2d_node_set_position(emitter, at.x, at.y);
    s2d_node_set_z(emitter, 2);
    return emitter;
}

void effect_flash(s2d_node sprite) {
    s2d_node_set_flash(sprite, 1);
    s2d_action_run(sprite, s2d_flash_to(0, 0.15f, S2D_EASE_QUAD_IN));
}

void effect_glow(const Art *art, s2d_node parent, s2d_color color, s2d_vec2 at) {
    s2d_node glow = s2d_sprite_create(parent, art->pictures[PICTURE_GLOW]);
    s2d_node_set_position(glow, at.x, at.y);
    s2d_node_set_color(glow, color);
    s2d_node_set_blend(glow, S2D_BLEND_ADDITIVE);
    s2d_node_set_scale(glow, 0, 0);
    s2d_action_run(glow, S2D_SEQUENCE(s2d_scale_to(1, 1, 0.5f, S2D_EASE_BACK_OUT),
                                      s2d_forever(s2d_back_and_forth(s2d_fade_to(0.7f, 0.6f, S2D_EASE_SINE_IN_OUT)))));
}

s2d_action effect_tremble(float seconds) {
    const float swing = 0.035f;
    return s2d_repeat(s2d_back_and_forth(s2d_move_by(1.5f, 0, swing, S2D_EASE_LINEAR)),
                      (int)lroundf(seconds / (2 * swing)));
}

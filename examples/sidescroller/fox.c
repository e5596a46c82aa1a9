#include "fox.h"

#include "effects.h"

static const float SQUASH = 0.25f;
static const double HEADROOM = 52; /* The fox jumps this high before the camera goes along. */
static const double LOOK_DOWN = 36;

static void kick_dust(const Fox *fox, Effect effect) {
    effect_create(fox->art, s2d_node_get_parent(fox->feet), effect, s2d_node_get_position(fox->feet));
}

static void on_animation_event(void *fox, s2d_node sprite, const s2d_animation_event *event) {
    (void)sprite;
    if (*event->mark)
        kick_dust(fox, EFFECT_FOOTSTEP);
}

void fox_init(Fox *fox, const Art *art, s2d_node sprite) {
    *fox = (Fox){.art = art, .feet = s2d_node_create(s2d_node_get_parent(sprite)), .sprite = sprite};
    s2d_node_set_z(fox->feet, 1);
    s2d_node_set_interpolated(fox->feet, true);
    fox->focus = s2d_node_create(fox->feet);
    s2d_node_set_interpolated(fox->focus, true);
    s2d_sprite_set_animation_callback(sprite, on_animation_event, fox);
}

void fox_place(Fox *fox, cpVect at) {
    fox->was_grounded = fox->standing = true;
    s2d_node_teleport(fox->feet, (float)at.x, (float)at.y);
    fox->level = at.y;
    s2d_node_teleport(fox->focus, 0, 0);
    s2d_node_stop_actions(fox->sprite);
    s2d_node_set_parent(fox->sprite, fox->feet);
    s2d_node_set_position(fox->sprite, 0, 0);
    s2d_node_set_rotation(fox->sprite, 0);
    s2d_node_set_scale(fox->sprite, 1, 1);
    s2d_sprite_set_flip(fox->sprite, false, false);
    s2d_sprite_play(fox->sprite, fox->art->animations[ANIMATION_FOX_IDLE]);
}

static AnimationId choose_animation(const Hero *hero, bool standing) {
    if (!standing)
        return hero->climb > 0 ? ANIMATION_FOX_JUMP : ANIMATION_FOX_FALL;
    return hero->input.run != 0 ? ANIMATION_FOX_RUN : ANIMATION_FOX_IDLE;
}

static void squash(const Fox *fox, float amount) {
    s2d_node_set_scale(fox->sprite, 1 + amount, 1 - amount);
    s2d_action_run(fox->sprite, s2d_scale_to(1, 1, 0.2f, S2D_EASE_QUAD_OUT));
    kick_dust(fox, EFFECT_LANDING);
}

/* The view holds still through a jump, settles on each new floor, and looks down in a fall. */
static void move_focus(Fox *fox, double height, bool standing) {
    fox->level = standing ? height : cpfmax(fox->level, height - HEADROOM);
    double above = fox->level - height;
    s2d_node_set_position(fox->focus, 0, (float)(above < 0 ? above : -cpfmin(above, LOOK_DOWN)));
}

void fox_step(Fox *fox, const Hero *hero) {
    cpVect at = cpBodyGetPosition(hero->body);
    s2d_node_set_position(fox->feet, (float)at.x, (float)at.y);
    /* The hero finds the ground one step before its feet get there. */
    bool standing = hero->grounded && fox->was_grounded;
    move_focus(fox, at.y, standing);
    s2d_sprite_play(fox->sprite, fox->art->animations[choose_animation(hero, standing)]);
    if (hero->input.run != 0)
        s2d_sprite_set_flip(fox->sprite, hero->input.run < 0, false);
    if (standing != fox->standing && (standing || hero->climb > 0))
        squash(fox, standing ? SQUASH : -SQUASH);
    fox->standing = standing;
    fox->was_grounded = hero->grounded;
}

void fox_tumble(const Fox *fox, s2d_node stage) {
    float back = s2d_sprite_get_flip_x(fox->sprite) ? 1 : -1;
    s2d_node_set_parent_in_place(fox->sprite, stage);
    s2d_sprite_play(fox->sprite, fox->art->animations[ANIMATION_FOX_HURT]);
    effect_flash(fox->sprite);
    s2d_action_run(fox->sprite, S2D_PARALLEL(s2d_jump_by(back * 36, -140, 115, 1, 0.9f),
                                             s2d_rotate_by(back * 200, 0.9f, S2D_EASE_LINEAR)));
}

void fox_cheer(const Fox *fox) {
    s2d_action_run(fox->sprite, s2d_forever(S2D_SEQUENCE(s2d_wait(0.7f), s2d_jump_by(0, 0, 10, 2, 0.6f))));
}

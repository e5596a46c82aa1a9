#include "movement/follow.h"

#include <math.h>

static const float LEAD = 44;
static const float LEAD_SPEED = 50;
static const s2d_vec2 DEAD_ZONE = {10, 26};
static const float CLIMB_RATE = 5;

static float clamp(float value, float low, float high) {
    return fmaxf(low, fminf(value, high));
}

static void place(Follow *follow) {
    s2d_vec2 view = s2d_camera_get_design_size(follow->camera);
    s2d_rect limits = follow->limits;
    float x = clamp(follow->focus.x + follow->lead, limits.x + view.x / 2, limits.x + limits.w - view.x / 2);
    follow->focus.y = clamp(follow->focus.y, limits.y + view.y / 2, limits.y + limits.h - view.y / 2);
    s2d_camera_set_position(follow->camera, x, follow->focus.y);
}

void follow_advance(Follow *follow, s2d_vec2 target, float heading, float seconds) {
    follow->lead = clamp(follow->lead + heading * LEAD_SPEED * seconds, -LEAD, LEAD);
    follow->focus.x = clamp(follow->focus.x, target.x - DEAD_ZONE.x, target.x + DEAD_ZONE.x);
    float height = clamp(follow->focus.y, target.y - DEAD_ZONE.y, target.y + DEAD_ZONE.y);
    follow->focus.y += (height - follow->focus.y) * (1 - expf(-CLIMB_RATE * seconds));
    place(follow);
}

void follow_teleport(Follow *follow, s2d_vec2 target) {
    follow->focus = target;
    follow->lead = LEAD;
    place(follow);
}

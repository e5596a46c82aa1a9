/* The demo's player. It has only what a person has: a direction, the dash and the Return key. */
#include "game.h"

static s2d_vec2 choose_goal(const Night *n) {
    s2d_vec2 goal = n->unlit ? along(s2d_node_get_position(n->braziers[0]), (s2d_vec2){0, -70}, 1) : n->at;
    float least = 140;
    for (const s2d_node *soul = n->souls; soul < n->souls + COUNT(n->souls); soul++) {
        if (soul->scene && distance(s2d_node_get_position(*soul), n->at) < least) {
            goal = s2d_node_get_position(*soul);
            least = distance(goal, n->at);
        }
    }
    if (n->king.life > 0)
        goal = along(n->king.at, towards(n->king.at, n->at, 60), 1);
    least = n->life < n->most_life / 2 ? INFINITY : 0;
    for (int i = 0; i < n->unlit; i++) {
        if (distance(s2d_node_get_position(n->braziers[i]), n->at) < least) {
            goal = s2d_node_get_position(n->braziers[i]);
            least = distance(goal, n->at);
        }
    }
    return goal;
}

static float danger_at(Night *n, s2d_vec2 at) {
    float danger = *cell_at(n, at) == WALL ? 60 : 0;
    for (int y = -2 * CELL; y <= 2 * CELL; y += CELL) {
        for (int x = -2 * CELL; x <= 2 * CELL; x += CELL) {
            int index = *cell_at(n, (s2d_vec2){at.x + (float)x, at.y + (float)y});
            danger += index && index != WALL ? 2 * fmaxf(20 - distance(n->monsters[index - 1].at, at), 0) : 0;
        }
    }
    return danger + (n->king.life > 0 ? 3 * fmaxf(60 - distance(n->slam_at, at), 0) : 0);
}

void autopilot_steer(Game *g) {
    Night *n = &g->night;
    if (n->steps % 6)
        return;
    s2d_vec2 goal = choose_goal(n), was = around(n->at, atan2f(g->steer.y, g->steer.x), 12);
    float least = INFINITY;
    for (int i = 0; i < 12; i++) {
        s2d_vec2 at = around(n->at, TAU * (float)i / 12, 12);
        float cost = danger_at(n, at) + distance(at, goal) + 0.5f * distance(at, was);
        if (cost < least) {
            least = cost;
            g->steer = towards(n->at, at, 1);
        }
    }
    g->dash = danger_at(n, n->at) > 50;
}

/* Takes whichever choice has the focus. */
void autopilot_confirm(Game *g) {
    if (g->phase < WON && s2d_scene_get_focus(g->scene).scene) {
        s2d_scene_send_key(g->scene, S2D_KEY_RETURN, true);
        s2d_scene_send_key(g->scene, S2D_KEY_RETURN, false);
    }
}

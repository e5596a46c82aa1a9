/* The Bone King, a skeleton in both senses. His animations say when the scythe lands. */
#include "game.h"

#include <string.h>

enum { SLAM_RADIUS = 56 };

static void hear_king(void *game, s2d_node body, const s2d_skeleton_event *event) {
    (void)body;
    Game *g = game;
    Night *n = &g->night;
    if (event->type == S2D_SKELETON_EVENT_MARK) {
        cast_ring(g, n->slam_at, SLAM_RADIUS, 0, s2d_rgb(255, 60, 80));
        shake(g, 8);
        if (distance(n->slam_at, n->at) < SLAM_RADIUS)
            hurt_hero(g, 30);
        n->slam_at = (s2d_vec2){0, 0};
    }
}

static void start_slam(Game *g, s2d_node body) {
    Night *n = &g->night;
    n->slam_at = along(n->king.at, towards(n->king.at, n->at, 60), 1);
    s2d_skeleton_play(body, "slam", &(s2d_skeleton_play_desc){.fade = 0.1f});
    s2d_node warning = spawn(g, RING, n->slam_at);
    s2d_node_set_color(warning, s2d_rgb(255, 30, 50));
    s2d_node_set_scale(warning, SLAM_RADIUS / 64.0f, SLAM_RADIUS / 64.0f);
    s2d_action_run(warning, S2D_SEQUENCE(s2d_repeat(s2d_back_and_forth(s2d_fade_to(0.4f, 0.125f, S2D_EASE_LINEAR)), 4),
                                         s2d_destroy_self()));
}

void king_step(Game *g) {
    Night *n = &g->night;
    Monster *king = &n->king;
    if (n->steps < MIDNIGHT)
        return;
    if (n->steps == MIDNIGHT) {
        *king = (Monster){.at = {n->at.x - 230, n->at.y + 20}, .life = KING_LIFE};
        king->node = spawn(g, KING, king->at);
        s2d_node_set_opacity(king->node, 0);
        s2d_action_run(king->node, s2d_fade_to(1, 1, S2D_EASE_LINEAR));
        s2d_skeleton_set_callback(s2d_node_find(king->node, "body"), hear_king, g);
        shake(g, 10);
    }
    s2d_node body = s2d_node_find(king->node, "body");
    if (king->life <= 0) {
        s2d_skeleton_play(body, "fall", &(s2d_skeleton_play_desc){.fade = 0.1f});
        finish(g, WON);
    } else if (!s2d_skeleton_is_playing(body, 0) || !strcmp(s2d_skeleton_get_animation(body, 0), "walk")) {
        float gap = distance(king->at, n->at);
        king->at = along(king->at, towards(king->at, n->at, gap > 200 ? 2 : 0.7f), gap > 45 ? 1 : 0);
        s2d_node_set_position(king->node, king->at.x, king->at.y);
        s2d_node_set_scale(king->node, n->at.x < king->at.x ? -1 : 1, 1);
        s2d_skeleton_play(body, "walk", &(s2d_skeleton_play_desc){.fade = 0.2f});
        if (gap < 100 && n->steps % SECOND == 0)
            start_slam(g, body);
    }
}

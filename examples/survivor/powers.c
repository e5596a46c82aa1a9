/* The lantern's powers, which work by themselves, and the souls that raise them. */
#include "game.h"

static void add_flame(Game *g, Prefab prefab, Flame flame, s2d_color color) {
    Night *n = &g->night;
    float seconds = (float)flame.steps / SECOND, size = (flame.radius + flame.growth * (float)flame.steps) / 64;
    s2d_node node = spawn(g, prefab, flame.at);
    s2d_node_set_color(node, color);
    s2d_action flies = s2d_move_by(flame.velocity.x * (float)flame.steps, flame.velocity.y * (float)flame.steps,
                                   seconds, S2D_EASE_LINEAR);
    s2d_action_run(node, prefab == RING ? s2d_scale_to(size, size, seconds, S2D_EASE_LINEAR) : flies);
    s2d_action_run(node, S2D_SEQUENCE(s2d_fade_to(0, seconds, S2D_EASE_CUBIC_IN), s2d_destroy_self()));
    n->flames[n->flames_made++ % COUNT(n->flames)] = flame;
}

void cast_ring(Game *g, s2d_vec2 at, float radius, int damage, s2d_color color) {
    int steps = 14 + (int)radius / 8;
    add_flame(g, RING, (Flame){.at = at, .growth = radius / (float)steps, .damage = damage, .steps = steps}, color);
}

static void cast_sparks(Game *g, int level) {
    Night *n = &g->night;
    const Monster *target = horde_find_nearest(n);
    for (int i = 0; target && i < 2 * level - 1; i++) {
        float angle = atan2f(target->at.y - n->at.y, target->at.x - n->at.x) + 0.2f * (float)(i - level + 1);
        s2d_vec2 velocity = around((s2d_vec2){0, 0}, angle, 3.6f);
        add_flame(g, SPARK,
                  (Flame){.at = n->at, .velocity = velocity, .radius = 8, .damage = 12 + 4 * level, .steps = 42},
                  s2d_rgb(255, 255, 255));
    }
}

static void land_star(void *game, s2d_node star) {
    Game *g = game;
    int level = g->night.powers[STARFALL];
    cast_ring(g, s2d_node_get_position(star), 34 + 5 * (float)level, 35 + 10 * level, s2d_rgb(240, 110, 220));
}

static void cast_star(Game *g) {
    const Monster *target = horde_find_nearest(&g->night);
    s2d_vec2 at = around(target ? target->at : g->night.at, TAU * roll(g), 60 * roll(g));
    s2d_action_run(
        spawn(g, STAR, (s2d_vec2){at.x + 110, at.y + 220}),
        S2D_SEQUENCE(s2d_move_to(at.x, at.y, 0.45f, S2D_EASE_QUAD_IN), s2d_call(land_star, g), s2d_destroy_self()));
}

void powers_raise(Game *g, Power power) {
    Night *n = &g->night;
    int level = ++n->powers[power];
    if (power == HEART)
        n->life = n->most_life += 30;
    if (power == WISPS) {
        s2d_node_destroy_children(n->wheel);
        for (int i = 0; i <= level; i++) {
            s2d_vec2 at = around((s2d_vec2){0, 0}, TAU * (float)i / (float)(level + 1), 30 + 3 * (float)level);
            s2d_node_set_position(s2d_prefab_spawn(g->prefabs[WISP], n->wheel), at.x, at.y);
        }
    }
}

int souls_needed(const Night *n) {
    return 6 + 7 * n->level;
}

static void gather_souls(Game *g) {
    Night *n = &g->night;
    for (s2d_node *soul = n->souls; soul < n->souls + COUNT(n->souls); soul++) {
        if (!soul->scene)
            continue;
        s2d_vec2 at = s2d_node_get_position(*soul);
        /* A soul that has been drawn once is marked by its flash, and comes all the way. */
        if (distance(at, n->at) < 56 + 16 * (float)n->powers[BOOTS] || s2d_node_get_flash(*soul) > 0) {
            s2d_vec2 pull = towards(at, n->at, 3.2f);
            s2d_node_translate(*soul, pull.x, pull.y);
            s2d_node_set_flash(*soul, 0.3f);
        }
        if (distance(at, n->at) < 6) {
            s2d_node_destroy(*soul);
            *soul = (s2d_node){0};
            n->souls_taken++;
        }
    }
    if (n->souls_taken >= souls_needed(n) && !n->menu.scene) {
        n->souls_taken -= souls_needed(n);
        n->level++;
        show_powers(g);
    }
}

void powers_step(Game *g) {
    Night *n = &g->night;
    for (Flame *flame = n->flames; flame < n->flames + COUNT(n->flames); flame++) {
        if (flame->steps == 0)
            continue;
        flame->steps--;
        flame->at = along(flame->at, flame->velocity, 1);
        flame->radius += flame->growth;
        if (flame->damage)
            horde_burn(g, flame->at, flame->radius, flame->damage);
    }
    if (g->phase != PLAYING)
        return;
    const int *level = n->powers;
    if (n->steps % (44 - 4 * level[SPARKS]) == 0)
        cast_sparks(g, level[SPARKS]);
    if (level[BELL] && n->steps % (170 - 18 * level[BELL]) == 0)
        cast_ring(g, n->at, 55 + 14 * (float)level[BELL], 14 + 6 * level[BELL], s2d_rgb(255, 200, 90));
    if (level[STARFALL] && n->steps % (110 / level[STARFALL]) == 0)
        cast_star(g);
    for (s2d_node wisp = s2d_node_get_first_child(n->wheel); wisp.scene; wisp = s2d_node_get_next_sibling(wisp))
        horde_burn(g, along(s2d_node_to_world(wisp, 0, 0), (s2d_vec2){0, -6}, 1), 12, 14 + 5 * level[WISPS]);
    gather_souls(g);
}

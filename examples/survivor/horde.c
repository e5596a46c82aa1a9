/* The monsters. A cell holds one at most, so the grid keeps them apart, and finds those that a flame touches. */
#include "game.h"

enum { STRIDE = 8 }; /* in steps */

static const struct {
    int life, damage;
    float speed; /* in a step */
    float from;  /* the share of the night before it comes */
} BREEDS[] = {[GHOUL] = {10, 6, 0.42f, 0},
              [BONES] = {18, 8, 0.5f, 0.12f},
              [BAT] = {6, 4, 0.85f, 0.25f},
              [GHOST] = {30, 8, 0.58f, 0.45f},
              [BRUTE] = {140, 16, 0.38f, 0.3f}};

static void raise_monster(Game *g, float night) {
    static const Prefab ODDS[] = {GHOUL, GHOUL, GHOUL, GHOUL, GHOUL, BONES, BONES, BONES, BAT, GHOST};
    Night *n = &g->night;
    float angle = TAU * roll(g);
    /* The first stand in sight, behind the title. */
    s2d_vec2 at = around(n->at, angle, (n->steps ? 270.0f : 150.0f) + 130 * night + (80 + 620 * night) * roll(g));
    /* Most are of the breed that comes from their side, so that the horde has regiments. */
    int side = (int)(roll(g) < 0.75f ? angle * 3 + night * 14 : roll(g) * 10) * 3 % COUNT(ODDS);
    Prefab breed = roll(g) < 0.012f ? BRUTE : ODDS[side];
    breed = night < BREEDS[breed].from ? GHOUL : breed;
    if (*cell_at(n, at))
        return;
    while (n->monsters[n->last_born].node.scene)
        n->last_born = (n->last_born + 1) % HORDE;
    int life = (int)((float)BREEDS[breed].life * (1 + 2 * night * night));
    n->monsters[n->last_born] = (Monster){.node = spawn(g, breed, at), .at = at, .breed = breed, .life = life};
    *cell_at(n, at) = (uint16_t)(n->last_born + 1);
    n->alive++;
    n->most_alive = n->alive > n->most_alive ? n->alive : n->most_alive;
}

/* Towards the hero, and away from its neighbours. */
static void steer(Game *g, Monster *m) {
    Night *n = &g->night;
    s2d_vec2 wish = towards(m->at, n->at, BREEDS[m->breed].speed);
    for (int y = -CELL; y <= CELL; y += CELL) {
        for (int x = -CELL; x <= CELL; x += CELL) {
            int other = x || y ? *cell_at(n, (s2d_vec2){m->at.x + (float)x, m->at.y + (float)y}) : 0;
            if (other == WALL) /* sideways, to go round it */
                wish = along(wish, (s2d_vec2){(float)(y - x), (float)(-x - y)}, 0.015f);
            else if (other) {
                s2d_vec2 there = n->monsters[other - 1].at;
                wish = along(wish, towards(there, m->at, 0.16f), fmaxf(13 - distance(there, m->at), 0));
            }
        }
    }
    m->velocity = along(m->velocity, along(wish, m->velocity, -1), 0.4f);
    if (distance(m->at, n->at) < 10)
        hurt_hero(g, BREEDS[m->breed].damage);
}

static void move_if_free(Night *n, Monster *m, s2d_vec2 to) {
    uint16_t *old = cell_at(n, m->at), *next = cell_at(n, to);
    if (next != old && *next)
        return;
    *old = 0;
    *next = (uint16_t)(m - n->monsters + 1);
    m->at = to;
}

static void bury(Game *g, Monster *m) {
    Night *n = &g->night;
    s2d_action_run(m->node, S2D_SEQUENCE(s2d_scale_by(0.2f, 1.5f, 0.14f, S2D_EASE_QUAD_IN), s2d_destroy_self()));
    s2d_node_set_position(n->embers, m->at.x - n->at.x, m->at.y - n->at.y + 6);
    s2d_emitter_burst(n->embers, 4);
    if (roll(g) * (float)(n->kills + 150) < 250 || m->breed == BRUTE) {
        s2d_node *soul = &n->souls[n->souls_dropped++ % COUNT(n->souls)];
        if (soul->scene)
            s2d_node_destroy(*soul);
        *soul = spawn(g, SOUL, m->at);
    }
    *cell_at(n, m->at) = 0;
    m->node = (s2d_node){0};
    n->alive--;
    n->kills++;
}

void horde_step(Game *g) {
    Night *n = &g->night;
    float night = fminf((float)n->steps / MIDNIGHT, 1);
    int wanted = 40 + (int)(160 * night + (HORDE - 200) * night * night * night * night);
    for (int i = 0; i < 150 && n->alive < wanted && g->phase <= PLAYING; i++)
        raise_monster(g, night);

    if (g->phase == TITLE)
        return;

    /* An eighth of them take a stride in each step, and an action carries each through it. Out of sight they rest
     * for three turns in four, and then make up for it. */
    s2d_rect view = s2d_camera_get_world_bounds(g->camera);
    view = (s2d_rect){view.x - 80, view.y - 80, view.w + 160, view.h + 160};
    for (int i = n->steps % STRIDE; i < HORDE; i += STRIDE) {
        Monster *m = &n->monsters[i];
        bool seen = m->node.scene && s2d_rect_contains(view, m->at.x, m->at.y);
        if (!seen && (!m->node.scene || (i + n->steps) / STRIDE % 4))
            continue;
        if (g->phase == WON && roll(g) < 0.15f) {
            bury(g, m);
            continue;
        }
        steer(g, m);
        s2d_vec2 to = along(m->at, m->velocity, seen ? STRIDE : 3 * STRIDE);
        move_if_free(n, m, (s2d_vec2){to.x, m->at.y});
        move_if_free(n, m, (s2d_vec2){m->at.x, to.y});
        if (seen) {
            s2d_node_set_scale(m->node, n->at.x < m->at.x ? -1 : 1, 1);
            s2d_action_run(m->node, s2d_move_to(m->at.x, m->at.y, (float)STRIDE / SECOND, S2D_EASE_LINEAR));
        } else {
            s2d_node_set_position(m->node, m->at.x, m->at.y);
        }
    }
}

const Monster *horde_find_nearest(const Night *n) {
    const Monster *nearest = n->king.life > 0 && distance(n->king.at, n->at) < 150 ? &n->king : NULL;
    float least = nearest ? 24 : 170;
    for (const Monster *m = n->monsters; m < n->monsters + HORDE; m++) {
        if (m->node.scene && distance(m->at, n->at) < least) {
            least = distance(m->at, n->at);
            nearest = m;
        }
    }
    return nearest;
}

static void wound(Game *g, Monster *m, s2d_vec2 from, int damage) {
    Night *n = &g->night;
    bool critical = roll(g) < 0.1f;
    damage = (int)((float)damage * (critical ? 2.5f : 0.85f + 0.3f * roll(g)));
    m->life -= damage;
    m->safe_until = n->steps + 12;
    m->velocity = towards(from, m->at, 1);
    s2d_node_set_flash(m->node, m == &n->king ? 0.2f : 0.7f);
    s2d_action_run(m->node, s2d_flash_to(0, 0.15f, S2D_EASE_LINEAR));
    if (g->options[NUMBERS] && n->steps > n->numbered_at + 1) {
        n->numbered_at = n->steps;
        s2d_node number = spawn(g, NUMBER, (s2d_vec2){m->at.x, m->at.y + 16});
        s2d_label_format_text(number, critical ? "%d!" : "%d", damage);
        s2d_label_set_text_color(number, critical ? s2d_rgb(255, 200, 60) : s2d_rgb(255, 244, 216));
        s2d_action_run(number, S2D_SEQUENCE(s2d_move_by(0, 14, 0.35f, S2D_EASE_BACK_OUT),
                                            s2d_fade_to(0, 0.15f, S2D_EASE_LINEAR), s2d_destroy_self()));
    }
}

/* Only the rim of a wide flame burns. */
void horde_burn(Game *g, s2d_vec2 at, float radius, int damage) {
    Night *n = &g->night;
    int reach = CELL * (int)(radius / CELL + 1);
    for (int y = -reach; y <= reach; y += CELL) {
        for (int x = -reach; x <= reach; x += CELL) {
            int index = *cell_at(n, (s2d_vec2){at.x + (float)x, at.y + (float)y});
            Monster *m = index && index != WALL ? &n->monsters[index - 1] : NULL;
            if (!m || n->steps < m->safe_until || fabsf(distance(m->at, at) - radius + 12) > 12)
                continue;
            wound(g, m, at, damage);
            if (m->life <= 0)
                bury(g, m);
        }
    }
    if (n->king.life > 0 && n->steps >= n->king.safe_until && fabsf(distance(n->king.at, at) - radius) < 24)
        wound(g, &n->king, at, damage);
}

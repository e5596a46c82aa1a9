#include "autopilot.h"

static const double FOOTHOLD = 5;    /* Ground needed on each side of a landing. */
static const double CALM_SPEED = 22; /* A raft that is slower than this can be boarded. */
static const double DEEPEST_DROP = 96;

static bool sees(const Game *game, cpBB area, const ThingKind *kind) {
    for (size_t i = 0; i < game->things.count; i++) {
        const Thing *thing = &game->things.all[i];
        if (thing->kind == kind && !thing->spent && cpBBIntersects(area, thing_get_box(thing)))
            return true;
    }
    return false;
}

/* Whether the hero, going up at `climb`, can come down safely `ahead` of where it is. */
static bool can_land(const Game *game, double ahead, double climb) {
    cpVect at = cpBodyGetPosition(game->hero.body);
    double rise = climb > 0 ? climb * climb / (2 * GRAVITY) : 0;
    double x = at.x + ahead, peak = at.y + rise, depth = rise + DEEPEST_DROP;
    Ground near = physics_find_ground(game->space, cpv(x - FOOTHOLD, peak + 1), depth);
    Ground far = physics_find_ground(game->space, cpv(x + FOOTHOLD, peak + 1), depth);
    if (!near.found || !far.found || cpfabs(near.height - far.height) > 6)
        return false;
    if (physics_has_hazard(game->space, cpBBNew(x - 8, far.height, x + 8, far.height + 8)))
        return false;
    if (game->hero.grounded && cpvlength(far.velocity) > CALM_SPEED)
        return false;
    double falling = cpfmin(climb, 0);
    double drop_seconds =
        (sqrt(falling * falling + 2 * FALL_GRAVITY * (peak + 1 - far.height)) + falling) / FALL_GRAVITY;
    double seconds = cpfmax(climb, 0) / GRAVITY + drop_seconds;
    /* From the ground it leaves itself a margin, and in the air it takes what it can get. */
    return ahead <= (game->hero.grounded ? RUN_SPEED * seconds - 10 : RUN_SPEED * seconds + FOOTHOLD);
}

/* The farthest safe landing, and no nearer than `nearest`. */
static bool find_landing(const Game *game, double climb, int nearest, double *ahead) {
    for (int distance = 140; distance >= nearest; distance -= 2) {
        *ahead = distance;
        if (can_land(game, *ahead, climb))
            return true;
    }
    return false;
}

static Input steer_in_air(const Game *game) {
    double ahead;
    if (!find_landing(game, game->hero.climb, -24, &ahead))
        return (Input){.run = 1, .jump_held = true};
    double speed = cpBodyGetVelocity(game->hero.body).x;
    return (Input){.run = (float)cpfclamp((ahead - speed * 0.02) / 8, -1, 1), .jump_held = true};
}

Input autopilot_decide(const Game *game) {
    if (!game->hero.grounded)
        return steer_in_air(game);
    cpSpace *space = game->space;
    cpVect at = cpBodyGetPosition(game->hero.body);
    cpVect chest = cpv(at.x, at.y + 14);

    bool pushing = physics_is_blocked(space, chest, cpv(at.x + 9, chest.y), SURFACE_WALL);
    bool edge = !pushing && !physics_find_ground(space, cpv(at.x + 8, at.y + 8), 16).found;
    bool spikes = physics_has_hazard(space, cpBBNew(at.x, at.y, at.x + 16, at.y + 8));
    cpBB path = cpBBNew(at.x, at.y, at.x + 34, at.y + 20);
    bool enemy = sees(game, path, &BEETLE) || sees(game, path, &BAT);
    bool wall = physics_is_blocked(space, chest, cpv(at.x + 20, chest.y), SURFACE_SOLID);
    bool stuck = pushing && cpBodyGetVelocity(game->hero.body).x < 2;
    bool coin = sees(game, cpBBNew(at.x + 20, at.y + 26, at.x + 24, at.y + 66), &COIN) && !sees(game, path, &MUSHROOM);
    bool bat = sees(game, cpBBNew(at.x - 12, at.y + 20, at.x + 70, at.y + 80), &BAT);

    double ahead;
    bool wants_jump = enemy || (!bat && (edge || spikes || wall || stuck || coin));
    if (wants_jump && find_landing(game, JUMP_SPEED, 12, &ahead))
        return (Input){.run = 1, .jump = true, .jump_held = true};
    return (Input){.run = edge || spikes ? 0 : 1};
}

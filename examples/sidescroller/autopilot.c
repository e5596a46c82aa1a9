#include "autopilot.h"

#include "system.h"

static const double NEAR = 10;       /* To a point of the route, for it to count as reached. */
static const double CALM_SPEED = 22; /* A raft that is slower than this can be boarded. */
static const double TITLE_SECONDS = 0.8;

bool autopilot_init(Autopilot *pilot, const Game *game) {
    *pilot = (Autopilot){.route = s2d_map_find_object(game->map, "route")};
    return (pilot->route && pilot->route->shape == S2D_OBJECT_POLYLINE && pilot->route->point_count > 0) ||
           complain("level.tmx: the demo needs a polyline with the name \"route\"");
}

static cpVect get_goal(const Autopilot *pilot) {
    return to_physics(pilot->route->points[pilot->next]);
}

/* Whether a raft or a vent has the goal in its range. */
static bool serves(const Game *game, const ThingKind *kind, cpVect goal) {
    for (const Thing *thing = game->things.all; thing < game->things.all + game->things.count; thing++)
        if (thing->kind == kind && cpBBIntersects(cpBBNewForExtents(goal, 1, 18), thing_get_range(thing)))
            return true;
    return false;
}

static bool sees_enemy(const Game *game, cpBB area) {
    for (const Thing *thing = game->things.all; thing < game->things.all + game->things.count; thing++)
        if ((thing->kind == &BEETLE || thing->kind == &BAT) && !thing->spent &&
            cpBBIntersects(area, thing_get_box(thing)))
            return true;
    return false;
}

/* Until the hero, going up at `climb`, has come down to `rise` above where it is. 0 if it never gets so high. */
static double get_flight_seconds(double climb, double rise) {
    double drop = climb * climb / (2 * (climb > 0 ? GRAVITY : FALL_GRAVITY)) - rise;
    return drop > 4 ? climb / (climb > 0 ? GRAVITY : FALL_GRAVITY) + sqrt(2 * drop / FALL_GRAVITY) : 0;
}

/* Whether a jump from here would come down on the goal. */
static bool can_jump_to(const Game *game, cpVect at, cpVect goal) {
    if (serves(game, &RAFT, goal)) {
        Ground deck = physics_find_ground(game->space, cpvadd(goal, cpv(0, 8)), 16);
        if (!deck.found || cpvlength(deck.velocity) > CALM_SPEED)
            return false;
    }
    double seconds = get_flight_seconds(JUMP_SPEED, serves(game, &VENT, goal) ? 0 : goal.y - at.y);
    return seconds > 0 && cpfabs(goal.x - at.x) < RUN_SPEED * seconds + 4;
}

static Input decide_on_foot(const Game *game, cpVect at, cpVect goal, float run) {
    double way = goal.x < at.x ? -1 : 1;
    bool gap = !physics_find_ground(game->space, cpv(at.x + 7 * way, at.y + 5), 15).found;
    bool spikes = physics_has_hazard(game->space, cpBBNewForExtents(cpv(at.x + 8 * way, at.y + 4), 8, 4));
    bool enemy = sees_enemy(game, cpBBNewForExtents(cpv(at.x + 17 * way, at.y + 10), 17, 10));
    bool bat = sees_enemy(game, cpBBNewForExtents(cpv(at.x + 30 * way, at.y + 50), 42, 30));
    bool walled = physics_is_blocked(game->space, cpv(at.x, at.y + 10), cpv(at.x + 9 * way, at.y + 10), SURFACE_WALL);
    bool riding = serves(game, &RAFT, at);
    bool drops = !riding && goal.y < at.y - 24 && cpfabs(goal.x - at.x) < 64; /* It can just walk off the edge. */
    gap = gap && !walled && !drops;

    if (enemy || ((gap || spikes || goal.y > at.y + NEAR) && !bat && can_jump_to(game, at, goal)))
        return (Input){.run = run, .jump = true, .jump_held = true};
    return (Input){.run = gap || spikes ? 0 : run};
}

Input autopilot_decide(Autopilot *pilot, const Game *game) {
    const Hero *hero = &game->hero;
    cpVect at = cpBodyGetPosition(hero->body);
    if (game->phase == PHASE_TITLE)
        return (Input){.jump = game_get_seconds(game) > TITLE_SECONDS};
    if (game->phase == PHASE_LOST) {
        while (pilot->next > 0 && pilot->route->points[pilot->next - 1].x > game->checkpoint.x)
            pilot->next--;
        return (Input){0};
    }
    bool arrived = cpBBContainsVect(cpBBNewForExtents(get_goal(pilot), NEAR, NEAR), at);
    if (arrived && (hero->grounded || hero->climb <= 0) && pilot->next + 1 < pilot->route->point_count)
        pilot->next++;

    cpVect goal = get_goal(pilot);
    /* In the air it spreads the way over the flight. */
    double seconds = hero->grounded ? 0 : get_flight_seconds(hero->climb, goal.y - at.y);
    float run = (float)cpfclamp((goal.x - at.x) / cpfmax(seconds * 0.85, 0.1) / RUN_SPEED, -1, 1);
    return hero->grounded ? decide_on_foot(game, at, goal, run) : (Input){.run = run, .jump_held = true};
}

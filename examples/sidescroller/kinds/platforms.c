/* What the hero can stand on or spring from: crates, rafts and mushrooms. */
#include "game.h"

static const double CRATE_SIDE = 16;
static const double RAFT_SPEED = 52; /* On average. It slows down towards each end. */
static const double MUSHROOM_SPEED = 420;

static void reset_crate(Game *game, Thing *crate) {
    crate->position = cpvadd(crate->home.at, cpv(0, CRATE_SIDE / 2));
    s2d_node_set_rotation(crate->sprite, 0);
    s2d_node_teleport(crate->sprite, (float)crate->position.x, (float)crate->position.y);
    cpBodySetPosition(crate->body, crate->position);
    cpBodySetAngle(crate->body, 0);
    cpBodySetVelocity(crate->body, cpvzero);
    cpBodySetAngularVelocity(crate->body, 0);
    cpSpaceReindexShapesForBody(game->space, crate->body);
}

static void start_crate(Game *game, Thing *crate) {
    const double mass = 1.3, bevel = 0.5, core = CRATE_SIDE - 2 * bevel;
    crate->body = cpSpaceAddBody(game->space, cpBodyNew(mass, cpMomentForBox(mass, CRATE_SIDE, CRATE_SIDE)));
    physics_add_shape(game->space, cpBoxShapeNew(crate->body, core, core, bevel), SURFACE_CRATE);
    s2d_node_set_anchor(crate->sprite, 0.5f, 0.5f);
    reset_crate(game, crate);
}

/* The body is only read, because writing to it would wake it. */
static void step_crate(Game *game, Thing *crate) {
    thing_move(crate, cpBodyGetPosition(crate->body));
    s2d_node_set_rotation(crate->sprite, (float)(cpBodyGetAngle(crate->body) * -180 / CP_PI));
    if (crate->position.y < DROWNING_HEIGHT) {
        game_splash(game, crate->position.x);
        reset_crate(game, crate);
    }
}

static void start_raft(Game *game, Thing *raft) {
    raft->body = cpSpaceAddBody(game->space, cpBodyNewKinematic());
    cpBodySetPosition(raft->body, raft->position);
    physics_add_shape(game->space, cpBoxShapeNew2(raft->body, raft->kind->box, 0), SURFACE_LEDGE);
}

/* It moves by its velocity, so that whatever stands on it comes along. */
static void step_raft(Game *game, Thing *raft) {
    double length = cpfmax(cpvlength(raft->home.travel), 1);
    double along = (1 - cos(game_get_seconds(game) * CP_PI * RAFT_SPEED / length)) / 2;
    cpVect next = cpvadd(raft->home.at, cpvmult(raft->home.travel, along));
    thing_move(raft, cpBodyGetPosition(raft->body));
    cpBodySetVelocity(raft->body, cpvmult(cpvsub(next, raft->position), 1 / STEP_SECONDS));
}

static void touch_mushroom(Game *game, Thing *mushroom) {
    if (game->hero.climb > 0 && !game->hero.grounded)
        return;
    hero_launch(&game->hero, MUSHROOM_SPEED);
    s2d_sprite_play_from(mushroom->sprite, game->art.animations[ANIMATION_MUSHROOM_BOUNCE], 0);
}

const ThingKind CRATE = {
    .name = "crate", .animation = ANIMATION_CRATE, .start = start_crate, .step = step_crate, .reset = reset_crate};

const ThingKind RAFT = {
    .name = "raft", .animation = ANIMATION_RAFT, .box = {-24, 8, 24, 13}, .start = start_raft, .step = step_raft};

const ThingKind MUSHROOM = {
    .name = "mushroom", .animation = ANIMATION_MUSHROOM, .box = {-7, 0, 7, 12}, .touch = touch_mushroom};

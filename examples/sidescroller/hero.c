/* The fox's shape floats a little over the ground, held up by two rays for legs. So it neither trips on the seams
 * between tiles nor slides down slopes, and it steps onto an edge that a jump only just missed. */
#include "hero.h"

enum { COYOTE_STEPS = 6, BUFFERED_STEPS = 7 };

static const double GROUND_ACCELERATION = 1000;
static const double AIR_ACCELERATION = 750;
static const double RELEASED_GRAVITY = GRAVITY * 3;
static const double MAX_FALL_SPEED = 340;
static const double MAX_STEP_UP_SPEED = 150;
static const double LEG_LENGTH = 6;
static const double HALF_STANCE = 4;
static const double HEIGHT = 19;
static const double CLING = 4; /* How far the ground may drop in a step and still be followed. */

static Ground find_footing(const Hero *hero) {
    if (!hero->grounded && hero->climb > 0)
        return (Ground){0};
    cpSpace *space = cpBodyGetSpace(hero->body);
    cpVect at = cpBodyGetPosition(hero->body);
    double reach = LEG_LENGTH + (hero->grounded ? CLING : 0.5 - hero->climb * STEP_SECONDS);
    Ground left = physics_find_ground(space, cpv(at.x - HALF_STANCE, at.y + LEG_LENGTH), reach);
    Ground right = physics_find_ground(space, cpv(at.x + HALF_STANCE, at.y + LEG_LENGTH), reach);
    return left.found && (!right.found || left.height > right.height) ? left : right;
}

static void stand(Hero *hero, Ground ground) {
    double gap = ground.height - cpBodyGetPosition(hero->body).y;
    hero->climb = cpfmin(gap / STEP_SECONDS, MAX_STEP_UP_SPEED) + ground.velocity.y;
    hero->grounded = true;
    hero->jumping = false;
    hero->coyote_steps = COYOTE_STEPS + 1;
}

static void fly(Hero *hero) {
    cpVect head = cpvadd(cpBodyGetPosition(hero->body), cpv(0, HEIGHT));
    bool bumped = physics_is_blocked(cpBodyGetSpace(hero->body), head, cpvadd(head, cpv(0, 1)), SURFACE_SOLID);
    if (hero->grounded || (bumped && hero->climb > 0))
        hero->climb = 0;
    double rising = hero->jumping && !hero->input.jump_held ? RELEASED_GRAVITY : GRAVITY;
    hero->climb = cpfmax(hero->climb - (hero->climb > 0 ? rising : FALL_GRAVITY) * STEP_SECONDS, -MAX_FALL_SPEED);
    hero->grounded = false;
    hero->coyote_steps -= hero->coyote_steps > 0;
}

static void jump_if_asked(Hero *hero) {
    if (hero->input.jump)
        hero->buffered_steps = BUFFERED_STEPS;
    if (hero->buffered_steps > 0 && hero->coyote_steps > 0) {
        hero_launch(hero, JUMP_SPEED - GRAVITY * STEP_SECONDS / 2);
        hero->jumping = true;
    }
    hero->buffered_steps -= hero->buffered_steps > 0;
}

/* Chipmunk2D calls this just before it solves contacts, so walls and crates have the last word. */
static void update_velocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat seconds) {
    (void)gravity;
    (void)damping;
    Hero *hero = cpBodyGetUserData(body);
    Ground ground = find_footing(hero);
    if (ground.found)
        stand(hero, ground);
    else
        fly(hero);
    jump_if_asked(hero);
    double wanted = hero->input.run * RUN_SPEED + (ground.found ? ground.velocity.x : 0);
    double change = (ground.found ? GROUND_ACCELERATION : AIR_ACCELERATION) * seconds;
    cpBodySetVelocity(body, cpv(cpflerpconst(cpBodyGetVelocity(body).x, wanted, change), hero->climb));
}

void hero_init(Hero *hero, cpSpace *space) {
    const double radius = 3;
    *hero = (Hero){.body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY))};
    cpBodySetUserData(hero->body, hero);
    cpBodySetVelocityUpdateFunc(hero->body, update_velocity);
    cpBB core = cpBBNew(-2, LEG_LENGTH - 1 + radius, 2, HEIGHT - radius);
    physics_add_shape(space, cpBoxShapeNew2(hero->body, core, radius), SURFACE_HERO);
}

void hero_place(Hero *hero, cpVect at) {
    *hero = (Hero){.body = hero->body, .previous = at, .grounded = true};
    cpBodySetPosition(hero->body, at);
    cpBodySetVelocity(hero->body, cpvzero);
}

void hero_steer(Hero *hero, Input input) {
    hero->input = input;
    hero->previous = cpBodyGetPosition(hero->body);
    cpBodyActivate(hero->body);
}

void hero_launch(Hero *hero, double speed) {
    hero->climb = speed;
    hero->grounded = hero->jumping = false;
    hero->coyote_steps = hero->buffered_steps = 0;
}

cpBB hero_get_box(const Hero *hero) {
    return cpBBOffset(cpBBNew(-HALF_STANCE, 0, HALF_STANCE, HEIGHT), cpBodyGetPosition(hero->body));
}

/* Whatever stands in the level besides the ground and the hero. To add a kind, define it, list it in things.c and give
 * its name to an object in the map. */
#ifndef SIDESCROLLER_THINGS_H
#define SIDESCROLLER_THINGS_H

#include "art.h"
#include "physics.h"

typedef struct Game Game;
typedef struct Thing Thing;

/* Each function is optional. */
typedef struct ThingKind {
    const char *name;
    AnimationId animation;
    cpBB box; /* What the hero can touch, from the middle of its foot. */
    void (*start)(Game *game, Thing *thing);
    void (*step)(Game *game, Thing *thing);
    void (*touch)(Game *game, Thing *thing); /* In each step that the hero overlaps it. */
    void (*reset)(Game *game, Thing *thing); /* When the hero goes back to a checkpoint. */
} ThingKind;

/* A thing as the level describes it. */
typedef struct Placement {
    cpVect at;
    cpVect travel; /* To the far end of its path. */
    const char *text;
} Placement;

struct Thing {
    const ThingKind *kind;
    Placement home;
    cpVect position;
    s2d_node sprite;
    s2d_node words;     /* Of a sign. */
    cpBody *body;       /* Of a crate or a raft. */
    cpShape *shape;     /* Of a slab. */
    double loosened_at; /* Of a stalactite: the time, or 0 while it holds. */
    bool spent;         /* Collected, beaten, lit, broken or being read. It cannot be touched. */
};

typedef struct Things {
    Thing *all;
    size_t count;
} Things;

extern const ThingKind BAT, BEETLE, COIN, CRATE, FLAG, GEM, LANTERN, MUSHROOM, RAFT, SIGN, SLAB, STALACTITE, VENT;

/* NULL if there is none of that name. */
const ThingKind *thing_kind_find(const char *name);
cpBB thing_get_box(const Thing *thing);
/* All that its box covers, from one end of its path to the other. */
cpBB thing_get_range(const Thing *thing);
void thing_move(Thing *thing, cpVect to);

/* Takes over the object's sprite. There must be room in game->things. */
void things_add(Game *game, const ThingKind *kind, const s2d_map_object *object);
void things_step(Game *game);
void things_touch(Game *game, cpBB box);
void things_reset(Game *game);

#endif

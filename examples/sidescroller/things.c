#include "things.h"

#include "game.h"

#include <string.h>

static const ThingKind *const KINDS[] = {&BAT,      &BEETLE, &COIN, &CRATE, &FLAG,       &GEM, &LANTERN,
                                         &MUSHROOM, &RAFT,   &SIGN, &SLAB,  &STALACTITE, &VENT};

const ThingKind *thing_kind_find(const char *name) {
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++)
        if (!strcmp(KINDS[i]->name, name))
            return KINDS[i];
    return NULL;
}

cpBB thing_get_box(const Thing *thing) {
    return cpBBOffset(thing->kind->box, thing->position);
}

cpBB thing_get_range(const Thing *thing) {
    cpBB box = cpBBOffset(thing->kind->box, thing->home.at);
    return cpBBMerge(box, cpBBOffset(box, thing->home.travel));
}

void thing_move(Thing *thing, cpVect to) {
    thing->position = to;
    s2d_node_set_position(thing->sprite, (float)to.x, (float)to.y);
}

void things_add(Game *game, const ThingKind *kind, const s2d_map_object *object) {
    Placement home = {.at = to_physics(object->position),
                      .travel = {s2d_property_get_number(object->properties, "travel_right", 0),
                                 s2d_property_get_number(object->properties, "travel_up", 0)},
                      .text = s2d_property_get_text(object->properties, "text", "")};
    Thing *thing = &game->things.all[game->things.count++];
    *thing = (Thing){.kind = kind, .home = home, .position = home.at, .sprite = object->node};
    s2d_sprite_play(thing->sprite, game->art.animations[kind->animation]);
    s2d_node_set_interpolated(thing->sprite, kind->step != NULL);
    if (kind->start)
        kind->start(game, thing);
}

void things_step(Game *game) {
    for (size_t i = 0; i < game->things.count; i++) {
        Thing *thing = &game->things.all[i];
        if (thing->kind->step)
            thing->kind->step(game, thing);
    }
}

void things_touch(Game *game, cpBB box) {
    for (size_t i = 0; i < game->things.count; i++) {
        Thing *thing = &game->things.all[i];
        if (thing->kind->touch && !thing->spent && cpBBIntersects(box, thing_get_box(thing)))
            thing->kind->touch(game, thing);
    }
}

void things_reset(Game *game) {
    for (size_t i = 0; i < game->things.count; i++) {
        Thing *thing = &game->things.all[i];
        if (thing->kind->reset)
            thing->kind->reset(game, thing);
    }
}

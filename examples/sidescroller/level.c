#include "level.h"

#include "ground.h"
#include "scenery.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

static bool add_thing(Game *game, const s2d_map_object *object) {
    if (object->shape != S2D_OBJECT_TILE)
        return complain("level.tmx: object %u, in the layer \"things\", is not a tile", (unsigned)object->id);
    if (!strcmp(object->class_name, "hero")) {
        if (s2d_node_is_valid(game->fox.sprite))
            return complain("level.tmx: object %u is a second hero", (unsigned)object->id);
        fox_init(&game->fox, &game->art, object->node);
        game->checkpoint = to_physics(object->position);
        return true;
    }
    const ThingKind *kind = thing_kind_find(object->class_name);
    if (!kind)
        return complain("level.tmx: object %u has the unknown class \"%s\"", (unsigned)object->id, object->class_name);
    things_add(game, kind, object);
    return true;
}

static bool add_things(Game *game, const s2d_map_layer *layer) {
    game->things.all = calloc(s2d_map_list_objects(game->map, NULL, NULL, 0) + 1, sizeof(Thing));
    if (!game->things.all)
        return complain("out of memory");
    for (const s2d_map_object *object = layer->objects; object; object = object->next)
        if (!add_thing(game, object))
            return false;
    return s2d_node_is_valid(game->fox.sprite) || complain("level.tmx: the layer \"things\" has no hero");
}

bool level_load(Game *game, const char *folder) {
    game->map = s2d_map_load(game->world, path_join(folder, "level.tmx").text, NULL);
    const s2d_map_layer *things = s2d_node_is_valid(game->map) ? s2d_map_find_layer(game->map, "things") : NULL;
    if (!things)
        return s2d_node_is_valid(game->map) && complain("%s", s2d_last_error());
    game->actors = things->node;
    scenery_enliven(&game->art, game->map);
    return ground_add(game->space, game->map) && add_things(game, things);
}

/* Worlds, LDtk's levels and loaders. */
#include "hardening/calls/turn.h"

#define LEVEL(name, x)                                                                                                 \
    "{\"identifier\":\"" name "\",\"worldX\":" x                                                                       \
    ",\"worldY\":-40,\"pxWid\":16,\"pxHei\":8,\"layerInstances\":[{\"__identifier\":\"ground\","                       \
    "\"__type\":\"IntGrid\",\"layerDefUid\":1,\"__cWid\":2,\"__cHei\":1,\"__gridSize\":8,\"intGridCsv\":[1,0],\"__"    \
    "tilesetDefUid\":1,"                                                                                               \
    "\"autoLayerTiles\":[{\"px\":[0,0],\"src\":[0,0]},{\"px\":[3,0],\"src\":[8,0],\"a\":0.5}]}]}"
#define PROJECT(levels)                                                                                                \
    "{\"defs\":{\"layers\":[{\"uid\":1}],\"tilesets\":[{\"uid\":1,\"relPath\":\"tiles.tga\",\"pxWid\":16,\"pxHei\":"   \
    "16,\"tileGridSize\":8}]},"                                                                                        \
    "\"levels\":[" levels "]}"

/* The designer may have saved it again, for the next reload to find. */
static const char *project(void) {
    memory_files_add_text(&world.files, "game.ldtk",
                          one_in(4) ? PROJECT(LEVEL("A", "20")) : PROJECT(LEVEL("A", "0") "," LEVEL("B", "60")));
    return path("game.ldtk");
}

static void on_level(void *user, s2d_node owner, const s2d_world_level *level) {
    (void)user;
    keep_node(level->map);
    meddle(owner);
}

static s2d_node any_world(void) {
    world.got_file = true;
    return node_of("world");
}

static const char *level_name(void) {
    return slips() ? name() : flag() ? "A" : "B";
}

static void read_value(void) {
    world.got_file = true;
    s2d_map_layer_get_value(s2d_map_find_layer(node_of("map"), "ground"), whole(-1, 2), whole(0, 1));
}

/* With no threads and no end to its time, so that a seed repeats. */
static void use_a_loader(void) {
    s2d_loader *loader = s2d_loader_create(
        store(), &(s2d_loader_desc){.upload_bytes = below(2000), .seconds = 1e6F, .no_threads = true});
    for (size_t i = below(6); i > 0; i--) {
        s2d_loader_add(loader,
                       flag() ? project() : path(ONE_OF(const char *, "level.tmx", "sheet.json", "blocks.fnt")));
        if (!s2d_loader_update(loader).done && one_in(4))
            s2d_loader_cancel(loader);
    }
    if (s2d_has_component(S2D_COMPONENT_FORMATS)) {
        s2d_loader_get_failure(loader, position(s2d_loader_get_progress(loader).failed));
        s2d_loader_get_bytes(loader, path("level.tmx"), OUT(size_t));
        keep_node(s2d_map_load(parent(), path("level.tmx"), NULL));
    }
    s2d_loader_destroy(loader);
}

void use_editors(turn *t) {
    if (!s2d_has_component(S2D_COMPONENT_FORMATS)) {
        SEVERAL(use_a_loader());
        return;
    }
    CALL(keep_node(s2d_world_load(parent(), project(),
                                  &(s2d_world_desc){.on_load = flag() ? on_level : NULL, .on_drop = on_level})));
    CALL(keep_node(s2d_map_load(parent(), project(), &(s2d_map_desc){.level = level_name()})));
    CALL(keep_node(s2d_world_load_level(any_world(), level_name())));
    CALL(s2d_world_drop_level(any_world(), level_name()));
    SEVERAL(s2d_world_stream(any_world(), (s2d_camera *[]){camera()}, below(2),
                             &(s2d_stream_desc){.margin = optional(1, 50)}));
    ASK((s2d_world_get_info(any_world()), s2d_world_find_level(any_world(), level_name())));
    ASK(s2d_world_find_level_at(any_world(), place(), place(), whole(0, 1)));
    ASK(read_value());
    SEVERAL(use_a_loader());
}

/* LDtk's and Tiled's worlds, with their levels, after a loader has been through the same files. */
#include "fuzz/trial.h"

static void visit_levels(trial *t, s2d_node world) {
    enum { MOST_LOADED = 4 };
    const s2d_world_level *level = s2d_world_get_info(world)->levels;
    for (int i = 0; level && i < MOST_LOADED; i++, level = level->next) {
        touch_text(level->path);
        REQUIRE(is_finite_rect(level->bounds) && s2d_world_find_level(world, level->name));
        s2d_world_find_level_at(world, level->bounds.x, level->bounds.y, level->depth);
        s2d_world_load_level(world, level->name);
    }
    s2d_camera *camera = s2d_scene_camera(t->scene);
    s2d_world_stream(world, &camera, 1, NULL);
}

bool try_input(trial *t) {
    s2d_loader *loader = s2d_loader_create(t->assets, &(s2d_loader_desc){.no_threads = true});
    REQUIRE(s2d_loader_add(loader, INPUT_PATH));
    while (!s2d_loader_update(loader).done) {
    }
    const s2d_node world = s2d_world_load(t->root, INPUT_PATH, NULL);
    s2d_loader_destroy(loader);
    if (!s2d_node_is_valid(world)) {
        return false;
    }
    REQUIRE(is_finite_rect(s2d_world_get_info(world)->bounds));
    visit_levels(t, world);
    play_scene(t, world);
    return true;
}

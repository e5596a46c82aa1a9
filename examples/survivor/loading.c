/* The cameras, and a bar that fills while the files load. */
#include "game.h"

#include <stdio.h>

static const char *const PREFAB_NAMES[PREFABS] = {
    "ghoul", "bones",  "bat",    "ghost", "brute",     "hero",  "king",    "spark", "wisp",   "ring",  "star",
    "soul",  "number", "beacon", "fire",  "interface", "title", "options", "pause", "powers", "ending"};

s2d_file_path asset(const Game *g, const char *name, const char *extension) {
    s2d_file_path path;
    snprintf(path.text, sizeof path.text, "%.4000s%s.%s", g->folder.text, name, extension);
    return path;
}

static void load_more(void *game, s2d_node bar) {
    static const char *const pictures[] = {"soul", "heart", "skull"};
    Game *g = game;
    s2d_assets *assets = s2d_scene_assets(g->scene);
    s2d_loader_progress progress = s2d_loader_update(g->loader);
    s2d_control_set_value(bar, progress.fraction);
    if (!progress.done)
        return;
    for (int i = 0; i < PREFABS; i++)
        g->prefabs[i] = s2d_prefab_load(assets, asset(g, PREFAB_NAMES[i], "scene.json").text);
    g->lamplighter = s2d_atlas_load(assets, asset(g, "hero", "aseprite").text, NULL);
    g->things = s2d_atlas_load(assets, asset(g, "things", "aseprite").text, NULL);
    for (int i = 0; i < COUNT(pictures); i++)
        s2d_assets_set_markup_tag(assets, pictures[i],
                                  &(s2d_text_span){.picture = s2d_atlas_find_frame(g->things, pictures[i])});
    g->phase = BROKEN;
    if (!*s2d_last_error())
        game_restart(g);
}

bool game_open(Game *g) {
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.filter = S2D_FILTER_NEAREST});
    g->scene = s2d_scene_load(assets, asset(g, "loading", "scene.json").text);
    g->camera = s2d_scene_camera(g->scene);
    g->loader = s2d_loader_create(assets, NULL); /* It is kept, so that a new game reads no file. */
    s2d_loader_add(g->loader, asset(g, "graveyard", "ldtk").text);
    for (int i = 0; i < PREFABS; i++)
        s2d_loader_add(g->loader, asset(g, PREFAB_NAMES[i], "scene.json").text);
    s2d_action_run(s2d_node_find(s2d_scene_root(g->scene), "screen/bar"), s2d_forever(s2d_call(load_more, g)));
    s2d_assets_destroy(assets); /* The scene holds it now. */
    for (int i = 0; i < FULL_SCREEN; i++)
        g->options[i] = true;
    return !*s2d_last_error();
}

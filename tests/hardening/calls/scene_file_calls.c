/* Scene files and prefabs. */
#include "hardening/calls/turn.h"

#include <stdio.h>
#include <unistd.h>

#define FILE_OF(root) "{\"scene2d\":1,\"root\":" root "}"
#define SPRITE "{\"kind\":\"sprite\",\"name\":\"a\",\"animation\":{\"atlas\":\"sheet.json\"},\"clip-mask\":\"b\"}"

/* The designer may have saved them again, for the next reload to find. */
static const char *scene_path(void) {
    memory_files_add_text(
        &world.files, "enemy.json",
        one_in(4)
            ? FILE_OF("{\"z\":1,\"children\":[{\"name\":\"b\",\"children\":[{\"kind\":\"label\"}]},{\"name\":\"a\"}]}")
            : FILE_OF("{\"children\":[" SPRITE ",{\"kind\":\"shape\",\"name\":\"b\",\"size\":[9,9]}]}"));
    memory_files_add_text(
        &world.files, "camp.json",
        one_in(4) ? FILE_OF("{\"children\":[{\"prefab\":\"enemy.json\"},{\"map\":\"level.tmx\"}]}")
                  : FILE_OF("{\"children\":[{\"prefab\":\"enemy.json\",\"overrides\":{\"b\":{\"position\":[4,4]}}}]}"));
    return path(flag() ? "enemy.json" : "camp.json");
}

/* Each process has its own, and leaves none behind. */
static char scratch[48];

static const char *scratch_path(void) {
    (void)snprintf(scratch, sizeof scratch, "saved-%ld.json", (long)getpid());
    world.got_file = true;
    return slips() ? NULL : scratch;
}

static bool remove_scratch(bool saved) {
    assert_int_equal(remove(scratch) == 0, saved);
    return saved;
}

static void spawn_some(void) {
    const s2d_node under = parent();
    s2d_prefab *prefab =
        s2d_prefab_load(slips() || !s2d_node_is_valid(under) ? store() : s2d_scene_assets(under.scene), scene_path());
    s2d_prefab_release(s2d_prefab_retain(prefab));
    s2d_prefab_get_path(prefab);
    for (size_t i = below(3); i > 0; i--)
        keep_node(s2d_prefab_spawn(prefab, under));
    if (flag())
        s2d_prefab_release(prefab); /* or else the store does */
}

static bool load_scene(void) {
    s2d_scene *loaded = s2d_scene_load(store(), scene_path());
    s2d_scene_destroy(loaded);
    return loaded != NULL;
}

void use_scene_files(turn *t) {
    static const s2d_kind kind = {.name = "listed"};
    CALL(s2d_assets_add_kind(store(), slips() ? NULL : &kind));
    CALL(s2d_assets_set_allow_unknown_kinds(store(), flag()));
    ASK(s2d_assets_get_allow_unknown_kinds(store()));
    CALL(remove_scratch(s2d_node_save(node(), scratch_path())));
    CALL(remove_scratch(s2d_scene_save(scene(), scratch_path())));
    ASK(s2d_node_get_prefab(node()));
    if (s2d_has_component(S2D_COMPONENT_FORMATS)) {
        CALL(keep_node(s2d_node_load(parent(), scene_path())));
        CALL(load_scene());
        SEVERAL(spawn_some());
    }
}

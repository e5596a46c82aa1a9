/* Scene files, with the prefabs and assets that they name. */
#include "fuzz/trial.h"

#include <string.h>

typedef struct own {
    int count;
    char word[8];
    s2d_node other;
} own;

static const s2d_property_desc properties[] = {{"count", S2D_VARIANT_INT, S2D_FIELD(own, count)},
                                               {"word", S2D_VARIANT_TEXT, S2D_FIELD(own, word), .in_place = true},
                                               {"other", S2D_VARIANT_NODE, S2D_FIELD(own, other)}};
static const s2d_kind own_kind = {"own", sizeof(own), .properties = properties, .property_count = 3};

/* The input's part "==> edited" takes the place of the first. */
static void reload(trial *t) {
    static const char divider[] = "\n==> edited\n";
    const input_files whole = t->files;
    for (size_t at = 0; at + strlen(divider) <= whole.size; at++) {
        if (memcmp(whole.bytes + at, divider, strlen(divider)) == 0) {
            t->files.bytes += at + strlen(divider);
            t->files.size -= at + strlen(divider);
            s2d_assets_reload(t->assets);
            t->files.bytes = whole.bytes;
            t->files.size = whole.size;
            s2d_assets_reload(t->assets);
            return;
        }
    }
}

bool try_input(trial *t) {
    enum { MOST_NODES = 2000 }; /* more would only take longer */
    s2d_scene *scene = s2d_assets_add_kind(t->assets, &own_kind) ? s2d_scene_load(t->assets, INPUT_PATH) : NULL;
    if (!scene) {
        return false;
    }
    if (s2d_scene_get_stats(scene).nodes <= MOST_NODES) {
        const s2d_node instance = s2d_prefab_spawn(s2d_prefab_load(t->assets, INPUT_PATH), t->root);
        REQUIRE(instance.scene || t->starved);
        reload(t);
        s2d_scene_save(scene, "no folder/file"); /* all but the writing */
        s2d_node_save(instance, "no folder/file");
        s2d_scene_update(scene, 0.25F);
        if (s2d_node_is_valid(instance)) {
            play_scene(t, instance);
        }
    }
    s2d_scene_destroy(scene);
    return true;
}

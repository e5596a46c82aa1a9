#include "scene_file/nodes.h"

#include "base/search.h"
#include "camera/camera.h"
#include "importers/world/world.h"
#include "nodes/particles/emitter.h"
#include "nodes/tiles/layer.h"

#include <stdlib.h>

const char *const s2d_node_keys[] = {"kind",      "prefab",    "map",      "world", "level",
                                     "particles", "overrides", "children", NULL};

const s2d_kind s2d_unknown_kind = {.name = "unknown", .built_in = true};

bool s2d_is_node_key(const char *key) {
    const char *const *own = s2d_node_keys;
    while (*own && ((*own)[0] != key[0] || strcmp(*own, key) != 0)) {
        own++;
    }
    return *own != NULL;
}

bool s2d_is_plain_kind(const s2d_kind *kind) {
    return kind == &s2d_map_kind || kind == &s2d_world_kind ||
           (kind->built_in && kind->name && strcmp(kind->name, "node") == 0);
}

bool s2d_check_savable_kind(const s2d_kind *kind, const char *call) {
    if (!kind->name || !kind->name[0]) {
        return s2d_fail(call, "the kind has no name");
    }
    if (kind == &s2d_unknown_kind) {
        return s2d_fail(call, "its kind was not known when it was loaded");
    }
    if (s2d_is_built_in_name(kind->name) != kind->built_in) {
        return s2d_fail(call,
                        kind->built_in ? "only a map can have a \"%s\", and this one has left its map"
                                       : "\"%s\" is the name of a built-in kind",
                        kind->name);
    }
    for (size_t i = 0; kind->properties && i < kind->property_count; i++) {
        if (kind->properties[i].name && s2d_is_node_key(kind->properties[i].name)) {
            return s2d_fail(call, "the kind's property \"%s\" has a name that scene files use",
                            kind->properties[i].name);
        }
    }
    return kind->built_in || !kind->needs_data ||
           s2d_fail(call, "the kind \"%s\" needs data, which a file cannot give", kind->name);
}

static bool add_kind(s2d_assets *assets, const s2d_kind *kind, const char *call) {
    const s2d_kind *known = s2d_find_added_kind(assets, kind->name);
    return known ? known == kind || s2d_fail(call, "the store has another kind named \"%s\"", kind->name)
                 : S2D_PUSH(&assets->hooks.allocator, &assets->kinds, kind) || s2d_fail_within(call);
}

bool s2d_assets_add_kind(s2d_assets *assets, const s2d_kind *kind) {
    return S2D_PRESENT(assets, "store") && S2D_PRESENT(kind, "kind") && s2d_check_savable_kind(kind, __func__) &&
           (kind->built_in || add_kind(assets, kind, __func__));
}

bool s2d_assets_set_allow_unknown_kinds(s2d_assets *assets, bool allow) {
    if (!S2D_PRESENT(assets, "store")) {
        return false;
    }
    assets->allow_unknown_kinds = allow;
    return true;
}

bool s2d_assets_get_allow_unknown_kinds(const s2d_assets *assets) {
    return S2D_PRESENT(assets, "store") && assets->allow_unknown_kinds;
}

s2d_node s2d_create_named_kind(s2d_node parent, const s2d_element *name) {
    const s2d_assets *assets = parent.scene->assets;
    const bool is_known = s2d_is_built_in_name(name->text) || s2d_find_added_kind(assets, name->text);
    if (!is_known && assets->allow_unknown_kinds) {
        return s2d_spawn_kind(parent, &s2d_unknown_kind, NULL, __func__);
    }
    const s2d_node node = s2d_node_create_by_name(parent, name->text);
    if (!is_known) {
        s2d_fail(__func__, "%s. A game's own needs s2d_assets_add_kind(), or --any-kind in the command",
                 s2d_last_error());
    }
    return node;
}

bool s2d_check_rows(s2d_node node) {
    return S2D_ALIVE(node) && (s2d_node_get_kind(node)->built_in || s2d_node_list_properties(node, NULL, 0) > 0);
}

bool s2d_check_node_count(size_t count) {
    return count <= S2D_MAX_SCENE_FILE_NODES ||
           s2d_fail(__func__, "with its instances, the file has more than the limit of %d nodes",
                    S2D_MAX_SCENE_FILE_NODES);
}

size_t s2d_weigh_node(s2d_node node) {
    enum { PARTICLE = 120, CHUNK = sizeof(uint32_t) * S2D_TILE_CHUNK_SIDE * S2D_TILE_CHUNK_SIDE };
    const s2d_kind *kind = s2d_is_alive(node) ? s2d_kind_of(node.scene, node.index) : NULL;
    if (kind == &s2d_tile_layer_kind) {
        return ((const s2d_tile_layer *)s2d_data_of(node.scene, node.index))->cells.sorted.count * CHUNK;
    }
    return kind == s2d_emitter_kind()
               ? (size_t)((const s2d_emitter *)s2d_data_of(node.scene, node.index))->plan.desc.max_particles * PARTICLE
               : 0;
}

static int compare_serials(const void *a, const void *b) {
    return S2D_COMPARE((*(s2d_camera *const *)a)->serial, (*(s2d_camera *const *)b)->serial);
}

bool s2d_list_saved_cameras(const s2d_scene *scene, s2d_camera_array *cameras) {
    const size_t count = scene->cameras->all.count;
    if (!S2D_EXTEND(scene->allocator, cameras, count)) {
        return false;
    }
    memcpy((void *)cameras->items, (const void *)scene->cameras->all.items, count * sizeof(s2d_camera *));
    qsort((void *)cameras->items, count, sizeof(s2d_camera *), compare_serials);
    return true;
}

void s2d_destroy_quietly(s2d_node node) {
    if (s2d_is_alive(node) && node.index != S2D_ROOT_SLOT) {
        const s2d_error error = s2d_error_save();
        s2d_node_destroy(node);
        s2d_error_restore(&error);
    }
}

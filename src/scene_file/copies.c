/* Copies of a prefab's model, and which of their nodes is which. */
#include "scene_file/prefab.h"

#include "importers/map/map.h"

static bool pair_map_parts(s2d_clones *pairs, const s2d_allocator *allocator, const s2d_map_records *model,
                           const s2d_map_records *map) {
    s2d_keyed *models = s2d_allocate(allocator, model->part_count + map->part_count + 1, sizeof *models);
    if (!models || !S2D_RESERVE(allocator, pairs, pairs->count + model->part_count)) {
        s2d_free(allocator, models);
        return false;
    }
    s2d_keyed *parts = models + model->part_count;
    for (size_t i = 0; i < model->part_count; i++) {
        models[i] = (s2d_keyed){model->parts[i].key, i};
    }
    for (size_t i = 0; i < map->part_count; i++) {
        parts[i] = (s2d_keyed){map->parts[i].key, i};
    }
    s2d_sort_keyed(models, model->part_count);
    s2d_sort_keyed(parts, map->part_count);
    for (size_t i = 0, k = 0; i < model->part_count && k < map->part_count;) {
        const int order = S2D_COMPARE(models[i].key, parts[k].key);
        const s2d_clone_pair pair = {model->parts[models[i].index].node, map->parts[parts[k].index].node};
        if (order == 0 && s2d_is_alive(pair.original) && s2d_is_alive(pair.copy) &&
            s2d_node_get_kind(pair.original) == s2d_node_get_kind(pair.copy)) {
            pairs->items[pairs->count++] = pair;
        }
        i += order <= 0;
        k += order >= 0;
    }
    s2d_free(allocator, models);
    return true;
}

bool s2d_pair_parts(s2d_pairing *pairing, const s2d_node *models, const s2d_node *parts, size_t count) {
    const s2d_allocator *allocator = models[0].scene->allocator;
    for (size_t i = 0; i < count; i++) {
        const s2d_map_records *model = s2d_records_of(models[i]), *map = model ? s2d_records_of(parts[i]) : NULL;
        if ((s2d_is_alive(models[i]) && !S2D_PUSH(allocator, &pairing->nodes, (s2d_clone_pair){models[i], parts[i]})) ||
            (map && !pair_map_parts(&pairing->nodes, allocator, model, map))) {
            return false;
        }
    }
    s2d_sort_clones(&pairing->nodes);
    return true;
}

static bool clone_model(const s2d_prefab_version *version, s2d_node parent, s2d_node *parts) {
    const s2d_node top = s2d_node_clone(version->parts.items[0], parent);
    uint32_t slot = top.index;
    for (size_t i = 0; top.scene && slot && i < version->clone_order.count; i++) {
        if (version->clone_order.items[i] != UINT32_MAX) {
            parts[version->clone_order.items[i]] = s2d_handle(top.scene, slot);
        }
        slot = s2d_walk(&top.scene->nodes, top.index, slot, true);
    }
    return top.scene != NULL;
}

bool s2d_copy_model(s2d_prefab_version *version, s2d_node parent, s2d_node *parts) {
    if (version->document) {
        return s2d_build_copy(version, parent, parts);
    }
    s2d_pairing pairing = {0};
    bool copied = clone_model(version, parent, parts) &&
                  (!version->fixups_have_references ||
                   s2d_pair_parts(&pairing, version->parts.items, parts, version->parts.count));
    for (size_t i = 0; copied && i < version->fixups.count; i++) {
        const s2d_fixup *fixup = &version->fixups.items[i];
        s2d_binding to = fixup->model;
        to.node = parts[fixup->part];
        copied = s2d_copy_property(fixup->model, to, version->fixups_have_references ? &pairing : NULL);
    }
    if (pairing.nodes.items) {
        S2D_FREE_ARRAY(parent.scene->allocator, &pairing.nodes);
    }
    if (!copied) {
        s2d_destroy_quietly(parts[0]);
    }
    return copied;
}

static bool list_clone_order(s2d_prefab_version *version) {
    const s2d_allocator *allocator = version->scene->allocator;
    const s2d_nodes *nodes = &version->scene->nodes;
    uint32_t *part_of = s2d_allocate(allocator, nodes->capacity, sizeof *part_of); /* plus 1 */
    for (size_t i = 0; part_of && i < version->parts.count; i++) {
        if (s2d_is_alive(version->parts.items[i])) {
            part_of[version->parts.items[i].index] = (uint32_t)i + 1;
        }
    }
    const uint32_t top = version->parts.items[0].index;
    bool listed = part_of != NULL;
    for (uint32_t slot = top; listed && slot; slot = s2d_walk(nodes, top, slot, true)) {
        listed = S2D_PUSH(allocator, &version->clone_order, part_of[slot] - 1);
    }
    s2d_free(allocator, part_of);
    return listed;
}

static bool find_fixups(s2d_prefab_version *version, size_t part, const s2d_pairing *trial) {
    for (s2d_row_cursor rows = s2d_rows_of_node(version->parts.items[part]); s2d_next_row(&rows);) {
        if (s2d_binding_should_save(rows.binding) && s2d_property_differs(rows.binding, trial)) {
            version->fixups_have_references |= s2d_has_references(rows.binding.desc);
            if (!S2D_PUSH(version->scene->allocator, &version->fixups, (s2d_fixup){rows.binding, part}) ||
                !s2d_copy_property(rows.binding, s2d_paired_binding(trial, rows.binding), trial)) {
                return false;
            }
        }
    }
    return true;
}

/* What a clone lacks is found by making one, which serves the game's kinds too. */
bool s2d_prepare_cloning(s2d_prefab_version *version) {
    const s2d_allocator *allocator = version->scene->allocator;
    s2d_node *parts = list_clone_order(version) ? s2d_allocate(allocator, version->parts.count, sizeof *parts) : NULL;
    s2d_scene *scene = parts ? s2d_create_model_scene(version->prefab->assets) : NULL;
    s2d_pairing trial = {0};
    bool prepared = scene && clone_model(version, s2d_scene_root(scene), parts) &&
                    s2d_pair_parts(&trial, version->parts.items, parts, version->parts.count);
    for (size_t i = 0; prepared && i < version->parts.count; i++) {
        prepared = !s2d_is_alive(parts[i]) || find_fixups(version, i, &trial);
    }
    s2d_destroy_model_scene(scene);
    S2D_FREE_ARRAY(allocator, &trial.nodes);
    s2d_free(allocator, parts);
    return prepared;
}

/* Reloading a scene file. The new model is matched with the old, and each instance then takes what differs between
 * them, except where the game has made it differ from the old one. */
#include "scene_file/instance.h"

#include "camera/camera.h"
#include "scene/callbacks.h"

#include <stdint.h>

#define NO_MATCH SIZE_MAX

/* ---- Matching two models ---- */

typedef struct entry {
    s2d_node node;
    size_t parent, match; /* indices: in its own list, and in the other */
    uint64_t key;         /* the same for two nodes if one can become the other */
    bool reorders;        /* its children are not the old ones in their old order */
    size_t last_match;    /* of its children so far */
} entry;

typedef S2D_ARRAY(entry) entries;

typedef struct change {
    s2d_binding old, fresh; /* the first is null for a new node or camera */
} change;

typedef struct plan {
    s2d_prefab_version *old_version, *version; /* the first is held */
    const s2d_allocator *allocator;
    entries old, fresh; /* parents first */
    S2D_ARRAY(change) changes;
    bool adds;
} plan;

/* Its kind, and the file and options that it came from, if any. */
static bool key_of_source(s2d_node node, s2d_scene_file *file, uint64_t *key) {
    const s2d_definition *definition = s2d_definition_of_node(node);
    s2d_options *options = definition ? s2d_arena_allocate(&file->arena, 1, definition->record.size) : NULL;
    *key = (uintptr_t)s2d_node_get_kind(node);
    if (!options || !definition->describe(file, (s2d_variant){S2D_VARIANT_NODE, .node = node}, options)) {
        return !definition;
    }
    for (size_t i = 0; i < definition->record.member_count; i++) {
        const s2d_variant value = s2d_variant_read(&definition->record.members[i], options);
        *key = s2d_combine_keys(*key, value.type == S2D_VARIANT_TEXT   ? s2d_key_of_text(value.text)
                                      : value.type == S2D_VARIANT_BOOL ? value.boolean
                                      : value.type == S2D_VARIANT_ENUM ? (uint64_t)value.integer
                                                                       : 0);
    }
    return true;
}

static bool list_entries(const s2d_prefab_version *version, entries *list) {
    const s2d_prefab *prefab = version->prefab;
    s2d_scene_file file = {prefab->assets, prefab->path, .arena.allocator = prefab->assets->hooks.allocator};
    const s2d_node top = version->parts.items[0];
    bool listed = true;
    for (s2d_node node = top; listed && node.scene; node = s2d_next_saved_node(top, node, true)) {
        entry added = {node, list->count - (list->count > 0), .match = NO_MATCH};
        while (added.parent > 0 && list->items[added.parent].node.index != node.scene->nodes.parents[node.index]) {
            added.parent = list->items[added.parent].parent;
        }
        listed = key_of_source(node, &file, &added.key);
        added.key = s2d_combine_keys(added.key, list->count ? s2d_key_of_text(s2d_node_get_name(node)) : 0);
        listed = listed && S2D_PUSH(&file.arena.allocator, list, added);
    }
    s2d_arena_free(&file.arena);
    return listed && list->items;
}

/* The old entries by some key. Each run of one key knows how far it has been used up. */
typedef struct candidates {
    s2d_keyed *items;
    size_t *used;
} candidates;

static void claim(plan *p, size_t fresh, candidates from, uint64_t key) {
    const size_t count = p->old.count;
    const s2d_keyed *first = p->fresh.items[fresh].match == NO_MATCH ? s2d_find_keyed(from.items, count, key) : NULL;
    for (const s2d_keyed *at = first ? first + from.used[first - from.items] : NULL;
         at && at < from.items + count && at->key == key; at++) {
        from.used[first - from.items]++;
        if (p->old.items[at->index].match == NO_MATCH) {
            p->old.items[at->index].match = fresh;
            p->fresh.items[fresh].match = at->index;
            return;
        }
    }
}

/* By kind and name among siblings. A named node that is then left over has moved. */
static bool match_nodes(plan *p) {
    const size_t count = p->old.count;
    s2d_keyed *items = s2d_allocate(p->allocator, 2 * count, sizeof *items);
    size_t *used = items ? s2d_allocate(p->allocator, 2 * count, sizeof *used) : NULL;
    if (used) {
        const candidates siblings = {items, used}, anywhere = {items + count, used + count};
        for (size_t i = 0; i < count; i++) {
            siblings.items[i] = (s2d_keyed){s2d_combine_keys(p->old.items[i].parent, p->old.items[i].key), i};
            anywhere.items[i] = (s2d_keyed){p->old.items[i].key, i};
        }
        s2d_sort_keyed(siblings.items, count);
        s2d_sort_keyed(anywhere.items, count);
        p->old.items[0].match = p->fresh.items[0].match = 0;
        for (size_t step = 1; step < 2 * p->fresh.count; step++) {
            const size_t i = step < p->fresh.count ? step : step - p->fresh.count;
            const entry *fresh = &p->fresh.items[i];
            claim(p, i, siblings, s2d_combine_keys(p->fresh.items[fresh->parent].match, fresh->key));
            if (step > p->fresh.count && s2d_node_get_name(fresh->node)[0]) {
                claim(p, i, anywhere, fresh->key);
            }
        }
    }
    s2d_free(p->allocator, items);
    s2d_free(p->allocator, used);
    return used != NULL;
}

/* `rows` are the fresh model's. A new node is born with all but its references, and a new camera with nothing. */
static bool list_changes(plan *p, s2d_row_cursor rows, s2d_binding old_owner, const s2d_pairing *old_to_fresh) {
    bool listed = true;
    while (listed && s2d_next_row(&rows)) {
        const s2d_binding old =
            old_owner.node.scene ? s2d_rebind(rows.binding, old_owner.node, old_owner.camera) : (s2d_binding){0};
        const bool changes = old.top ? s2d_property_differs(old, old_to_fresh)
                                     : s2d_binding_should_save(rows.binding) &&
                                           (rows.binding.camera || s2d_has_references(rows.binding.desc));
        listed = !changes || S2D_PUSH(p->allocator, &p->changes, (change){old, rows.binding});
    }
    return listed;
}

static bool compare_models(plan *p) {
    const s2d_camera_array old_cameras = p->old_version->cameras, cameras = p->version->cameras;
    s2d_pairing pairing = {.model_cameras = old_cameras, .cameras = cameras};
    bool compared = S2D_RESERVE(p->allocator, &pairing.nodes, p->old.count);
    for (size_t i = 0; compared && i < p->old.count; i++) {
        const entry *old = &p->old.items[i];
        if (old->match != NO_MATCH) {
            pairing.nodes.items[pairing.nodes.count++] = (s2d_clone_pair){old->node, p->fresh.items[old->match].node};
        }
    }
    s2d_sort_clones(&pairing.nodes);
    for (size_t i = 0; compared && i < p->fresh.count; i++) {
        const entry *fresh = &p->fresh.items[i], *old = fresh->match == NO_MATCH ? NULL : &p->old.items[fresh->match];
        entry *parent = &p->fresh.items[fresh->parent];
        p->adds = p->adds || !old;
        parent->reorders |= i > 0 && (!old || old->parent != parent->match || fresh->match < parent->last_match);
        parent->last_match = fresh->match;
        compared = list_changes(p, s2d_rows_of_node(fresh->node),
                                (s2d_binding){.node = old ? old->node : (s2d_node){0}}, &pairing);
    }
    for (size_t i = 0; compared && i < cameras.count; i++) {
        const s2d_binding old =
            i < old_cameras.count ? s2d_rows_of_camera(old_cameras.items[i]).binding : (s2d_binding){0};
        compared = list_changes(p, s2d_rows_of_camera(cameras.items[i]), old, &pairing);
    }
    S2D_FREE_ARRAY(p->allocator, &pairing.nodes);
    return compared;
}

static void free_plan(plan *p) {
    S2D_FREE_ARRAY(p->allocator, &p->old);
    S2D_FREE_ARRAY(p->allocator, &p->fresh);
    S2D_FREE_ARRAY(p->allocator, &p->changes);
    s2d_prefab_version *old = p->old_version;
    p->old_version = NULL;
    p->adds = false;
    if (old) {
        s2d_drop_version(old);
    }
}

static bool make_plan(plan *p, s2d_prefab_version *old) {
    s2d_hold_version(p->old_version = old);
    if (!s2d_build_model(old, NULL)) {
        return s2d_fail(old->prefab->path, "load it again, as what it had at first no longer fits: %s",
                        s2d_last_error());
    }
    if (!list_entries(old, &p->old) || !list_entries(p->version, &p->fresh)) {
        return s2d_fail_within(old->prefab->path);
    }
    if (p->old.items[0].key != p->fresh.items[0].key) {
        return s2d_fail(old->prefab->path,
                        "its top node is of another kind or file now, so its instances cannot follow");
    }
    return (match_nodes(p) && compare_models(p)) || s2d_fail_within(old->prefab->path);
}

/* ---- Changing one instance ---- */

typedef struct merge {
    const plan *plan;
    s2d_pairing old, born, fresh; /* from the models: to the instance, to a new copy, and to what it is to have */
    s2d_node scratch;             /* what is under it at the end is destroyed */
    s2d_instance *next;
} merge;

static bool pair_cameras(merge *m, const s2d_instance *instance) {
    const plan *p = m->plan;
    s2d_scene *scene = m->scratch.scene;
    const size_t old_count = p->old_version->cameras.count, count = p->version->cameras.count;
    m->old.model_cameras = p->old_version->cameras;
    m->fresh.model_cameras = p->version->cameras;
    if (!instance->cameras || !S2D_EXTEND(p->allocator, &m->old.cameras, old_count > count ? old_count : count)) {
        return !instance->cameras;
    }
    for (size_t i = 0; i < old_count; i++) {
        for (size_t k = 0; k < scene->cameras->all.count; k++) {
            s2d_camera *camera = scene->cameras->all.items[k];
            m->old.cameras.items[i] = camera->serial == instance->cameras[i] ? camera : m->old.cameras.items[i];
        }
    }
    m->fresh.cameras = m->old.cameras;
    return true;
}

/* An instance inside it that was saved over its own prefab has that one's new nodes already. */
static void keep_saved_nodes(const merge *m) {
    const s2d_prefab_version *version = m->plan->version;
    for (const s2d_nested_instance *nested = version->nested.items;
         nested && nested < version->nested.items + version->nested.count; nested++) {
        const s2d_node *models = version->parts.items + nested->first;
        const s2d_node top = s2d_is_alive(models[0]) ? s2d_paired_node(&m->fresh, models[0]) : (s2d_node){0};
        const s2d_instance *inner = s2d_is_alive(top) ? s2d_instance_of(top) : NULL;
        while (inner && inner->version != nested->version) {
            inner = inner->next;
        }
        for (size_t i = 0; inner && i < nested->version->parts.count; i++) {
            s2d_clone_pair *pair = s2d_is_alive(models[i]) ? s2d_find_clone(&m->fresh.nodes, models[i]) : NULL;
            if (pair && s2d_is_alive(inner->parts[i])) {
                pair->copy = inner->parts[i];
            }
        }
    }
}

/* All that can fail before anything is changed. */
static bool prepare_merge(merge *m, const s2d_instance *instance) {
    const plan *p = m->plan;
    const s2d_node_array old_parts = p->old_version->parts, parts = p->version->parts;
    m->scratch = s2d_node_create(s2d_scene_root(instance->parts[0].scene));
    m->next = m->scratch.scene ? s2d_allocate_instance(p->version, instance->cameras != NULL) : NULL;
    if (!m->next || !s2d_pair_parts(&m->old, old_parts.items, instance->parts, old_parts.count) ||
        !pair_cameras(m, instance) || !S2D_RESERVE(p->allocator, &m->fresh.nodes, p->fresh.count) ||
        (p->adds && !(s2d_copy_model(p->version, m->scratch, m->next->parts) &&
                      s2d_pair_parts(&m->born, parts.items, m->next->parts, parts.count)))) {
        return false;
    }
    for (const entry *fresh = p->fresh.items; fresh < p->fresh.items + p->fresh.count; fresh++) {
        m->fresh.nodes.items[m->fresh.nodes.count++] = (s2d_clone_pair){
            fresh->node, fresh->match == NO_MATCH ? s2d_paired_node(&m->born, fresh->node)
                                                  : s2d_paired_node(&m->old, p->old.items[fresh->match].node)};
    }
    s2d_sort_clones(&m->fresh.nodes);
    keep_saved_nodes(m);
    for (size_t i = 0; i < parts.count; i++) {
        m->next->parts[i] = s2d_is_alive(parts.items[i]) ? s2d_paired_node(&m->fresh, parts.items[i]) : (s2d_node){0};
    }
    return true;
}

/* A node that the game has destroyed stays so, and one that it has moved to another parent stays there. */
static bool place_node(const merge *m, const entry *fresh) {
    const plan *p = m->plan;
    const entry *above = &p->fresh.items[fresh->parent];
    const s2d_node node = s2d_paired_node(&m->fresh, fresh->node), parent = s2d_paired_node(&m->fresh, above->node);
    const s2d_node twin = s2d_paired_node(&m->born, fresh->node);
    if (fresh->match != NO_MATCH && above->match == NO_MATCH && s2d_is_alive(twin)) {
        s2d_node_set_parent(twin, m->scratch);
    }
    if (!s2d_is_alive(node) || !s2d_is_alive(parent) || s2d_node_equal(s2d_node_get_parent(node), parent)) {
        return true;
    }
    const entry *old = fresh->match == NO_MATCH ? NULL : &p->old.items[fresh->match];
    return (old &&
            !s2d_node_equal(s2d_node_get_parent(node), s2d_paired_node(&m->old, p->old.items[old->parent].node))) ||
           s2d_node_set_parent(node, parent);
}

/* The game's own children keep following the ones that they follow. */
static bool reorder_children(const merge *m, s2d_node model) {
    const s2d_node parent = s2d_paired_node(&m->fresh, model);
    const size_t most = s2d_is_alive(parent) ? s2d_node_count_children(parent) : 0;
    s2d_keyed *ranks = most ? s2d_allocate(m->plan->allocator, 2 * most, sizeof *ranks) : NULL;
    if (!ranks) {
        return most == 0;
    }
    s2d_keyed *order = ranks + most;
    size_t count = 0, rank = 0, place = 0;
    for (s2d_node child = s2d_first_saved_child(model); child.scene; child = s2d_next_saved_sibling(child)) {
        const s2d_node node = s2d_paired_node(&m->fresh, child);
        if (s2d_is_alive(node) && s2d_node_equal(s2d_node_get_parent(node), parent)) {
            ranks[count] = (s2d_keyed){node.index, count + 1};
            count++;
        }
    }
    s2d_sort_keyed(ranks, count);
    for (s2d_node child = s2d_node_get_first_child(parent); child.scene;
         child = s2d_node_get_next_sibling(child), place++) {
        const s2d_keyed *own = s2d_find_keyed(ranks, count, child.index);
        rank = own ? own->index : rank;
        order[place] = (s2d_keyed){(uint64_t)rank << 32 | place, child.index};
    }
    s2d_sort_keyed(order, most);
    for (size_t i = 0; i < most; i++) {
        s2d_node_raise(s2d_handle(parent.scene, (uint32_t)order[i].index));
    }
    s2d_free(m->plan->allocator, ranks);
    return true;
}

/* Children first, so that the game's own nodes under it go to the nearest ancestor that stays. */
static bool retire_node(const merge *m, s2d_node node) {
    if (!s2d_is_alive(node)) {
        return true;
    }
    const s2d_node heir = s2d_node_get_parent(node);
    for (s2d_node child = s2d_first_saved_child(node); child.scene; child = s2d_first_saved_child(node)) {
        if (!s2d_node_set_parent_in_place(child, heir) && !s2d_node_set_parent(child, heir)) {
            return false;
        }
    }
    return s2d_node_set_parent(node, m->scratch);
}

/* The game may hold a camera that has left the file, so that is only disabled. */
static bool change_cameras(const merge *m) {
    const size_t old_count = m->old.model_cameras.count, count = m->fresh.model_cameras.count;
    s2d_camera **cameras = m->old.cameras.items;
    bool changed = true;
    for (size_t i = old_count < count ? old_count : count; i < m->old.cameras.count; i++) {
        changed = (i < count ? (cameras[i] = s2d_camera_create(m->scratch.scene, NULL)) != NULL
                             : !cameras[i] || s2d_camera_set_enabled(cameras[i], false)) &&
                  changed;
    }
    s2d_set_instance_cameras(m->next, &m->old.cameras);
    return changed;
}

static bool change_properties(const merge *m) {
    bool changed = true;
    for (size_t i = 0; i < m->plan->changes.count; i++) {
        const change *at = &m->plan->changes.items[i];
        const s2d_binding to = s2d_paired_binding(&m->fresh, at->fresh);
        if (s2d_is_alive(to.node) && !(at->old.top && s2d_property_differs(at->old, &m->old))) {
            changed = s2d_copy_property(at->fresh, to, &m->fresh) && changed;
        }
    }
    return changed;
}

static bool apply_merge(const merge *m) {
    const plan *p = m->plan;
    bool applied = change_cameras(m);
    for (size_t i = 1; i < p->fresh.count; i++) {
        applied = place_node(m, &p->fresh.items[i]) && applied;
    }
    /* One may be refused until a later one is set, as a smaller grid is until the tiles are. */
    const bool changed = change_properties(m);
    applied = (changed || change_properties(m)) && applied;
    for (size_t i = p->old.count; i-- > 1;) {
        applied =
            (p->old.items[i].match != NO_MATCH || retire_node(m, s2d_paired_node(&m->old, p->old.items[i].node))) &&
            applied;
    }
    for (size_t i = 0; i < p->fresh.count; i++) {
        applied = (!p->fresh.items[i].reorders || reorder_children(m, p->fresh.items[i].node)) && applied;
    }
    return applied;
}

/* False if it has been left as it was. */
static bool merge_instance(const plan *p, s2d_instance *instance) {
    const s2d_prefab *prefab = p->version->prefab;
    const s2d_node top = instance->parts[0];
    merge m = {.plan = p};
    s2d_scene_enter(top.scene);
    const bool prepared = prepare_merge(&m, instance) || s2d_fail_within(prefab->path);
    if (prepared) {
        const bool applied = apply_merge(&m);
        const s2d_error cause = s2d_error_save();
        if (s2d_is_alive(top) && s2d_instance_of(top)) {
            s2d_detach_instance(s2d_instance_of(top));
        }
        if (!s2d_attach_instance(m.next) || !applied) {
            s2d_log(&prefab->assets->hooks, S2D_LOG_ERROR, "%s was reloaded in part: %s", prefab->path,
                    applied ? s2d_last_error() : cause.message);
        }
    } else {
        s2d_free(p->allocator, m.next);
    }
    S2D_FREE_ARRAY(p->allocator, &m.old.nodes);
    S2D_FREE_ARRAY(p->allocator, &m.old.cameras);
    S2D_FREE_ARRAY(p->allocator, &m.born.nodes);
    S2D_FREE_ARRAY(p->allocator, &m.fresh.nodes);
    s2d_destroy_quietly(m.scratch);
    s2d_run_destroy_calls(top.scene);
    s2d_scene_leave(top.scene);
    return prepared;
}

/* They wait in a list of their own, since the game's code may end any. */
static bool merge_instances(s2d_prefab_version *version) {
    s2d_prefab *prefab = version->prefab;
    s2d_list waiting = {0};
    for (s2d_link *link = s2d_list_pop(&prefab->instances); link; link = s2d_list_pop(&prefab->instances)) {
        s2d_list_push(&waiting, link);
    }
    plan p = {.version = version, .allocator = &prefab->assets->hooks.allocator};
    bool merged = true, planned = false;
    while (waiting.first) {
        s2d_instance *instance = S2D_OWNER(waiting.first, s2d_instance, link);
        if (p.old_version && p.old_version != instance->version) {
            free_plan(&p);
            continue;
        }
        s2d_list_push(&prefab->instances, s2d_list_pop(&waiting));
        if (instance->version != version) {
            planned = p.old_version ? planned : make_plan(&p, instance->version);
            merged = planned && merge_instance(&p, instance) && merged;
        }
    }
    free_plan(&p);
    return merged;
}

static void redo_users(const s2d_prefab *prefab) {
    for (s2d_link *link = prefab->assets->prefabs.first; link; link = link->next) {
        s2d_prefab *other = S2D_OWNER(link, s2d_prefab, in_store.link);
        for (size_t i = 0; other->file.in_store.from && other->version && i < other->version->uses.count; i++) {
            const s2d_prefab_version *used = other->version->uses.items[i];
            if (used->prefab == prefab && used != prefab->version) {
                s2d_reloadable_redo(&other->file);
            }
        }
    }
}

/* As it is after a save, or when only its instances have failed to follow. */
static bool is_current(const s2d_prefab *prefab) {
    const s2d_prefab_version *version = prefab->version;
    bool current = !prefab->is_private && version->file_hash == prefab->file.uses.items[0].source->stamp.hash;
    for (size_t i = 0; current && i < version->uses.count; i++) {
        current = version->uses.items[i] == version->uses.items[i]->prefab->version;
    }
    return current;
}

/* The model is built before its assets change. If that fails, it is tried again when it is needed. */
void s2d_prepare_prefab(s2d_reloadable *file) {
    s2d_prefab *prefab = S2D_OWNER(file, s2d_prefab, file);
    s2d_prefab_version *version = prefab->version;
    s2d_hold_version(version);
    if (s2d_build_model(version, NULL)) {
        s2d_close_document(version);
        s2d_watch_prefab(prefab);
    }
    s2d_drop_version(version);
}

bool s2d_reload_prefab(s2d_reloadable *file, s2d_reload_stats *stats) {
    s2d_prefab *prefab = S2D_OWNER(file, s2d_prefab, file);
    s2d_prefab_retain(prefab);
    bool reloaded = is_current(prefab) || s2d_read_prefab(prefab);
    if (reloaded) {
        s2d_prefab_version *version = prefab->version;
        s2d_hold_version(version);
        redo_users(prefab);
        reloaded = merge_instances(version);
        if (prefab->is_private) {
            s2d_close_document(version);
        }
        s2d_drop_version(version);
    }
    if (reloaded) {
        stats->scenes++;
        s2d_log(&prefab->assets->hooks, S2D_LOG_INFO, "reloaded %s", prefab->path);
    }
    const bool is_last = prefab->refs.references == 1 && prefab->refs.holds == 0;
    s2d_prefab_release(prefab);
    return reloaded || is_last;
}

/* ---- After a save ---- */

/* The subtree is what the file now makes, node for node. */
static bool become_instance(s2d_node top, s2d_prefab_version *version, bool has_cameras) {
    const s2d_allocator *allocator = top.scene->allocator;
    const s2d_node model_top = version->parts.items[0];
    s2d_instance *instance = s2d_allocate_instance(version, has_cameras);
    s2d_pairing pairing = {0};
    s2d_node model = model_top, node = top;
    bool paired = instance && s2d_list_saved_cameras(top.scene, &pairing.cameras);
    for (; paired && model.scene && node.scene; model = s2d_next_saved_node(model_top, model, true)) {
        paired = s2d_node_get_kind(model) != s2d_node_get_kind(node) ||
                 S2D_PUSH(allocator, &pairing.nodes, (s2d_clone_pair){model, node});
        node = s2d_next_saved_node(top, node, true);
    }
    s2d_sort_clones(&pairing.nodes);
    paired = paired && !model.scene && !node.scene && s2d_paired_node(&pairing, model_top).scene;
    for (size_t i = 0; paired && i < version->parts.count; i++) {
        const s2d_node part = version->parts.items[i];
        instance->parts[i] = s2d_is_alive(part) ? s2d_paired_node(&pairing, part) : (s2d_node){0};
    }
    if (paired) {
        s2d_set_instance_cameras(instance, &pairing.cameras);
    } else {
        s2d_free(allocator, instance);
    }
    S2D_FREE_ARRAY(allocator, &pairing.nodes);
    S2D_FREE_ARRAY(allocator, &pairing.cameras);
    return paired && s2d_replace_instance(instance);
}

/* Other instances follow in the next reload. */
static bool read_again(s2d_prefab *prefab) {
    const bool read = s2d_read_prefab(prefab);
    prefab->file.outdated = prefab->file.outdated || !prefab->is_private;
    if (read && prefab->is_private) {
        s2d_close_document(prefab->version);
    }
    return read;
}

static bool has_bytes(const s2d_prefab *prefab, uint64_t hash) {
    s2d_source *source = prefab->file.uses.items[0].source;
    s2d_poll_source(source);
    return source->stamp.hash == hash; /* which it has not if a file reader has another of that name */
}

/* Or the next reload would add to a subtree what has just been saved from it. */
void s2d_follow_save(s2d_node top, const char *path, uint64_t hash) {
    s2d_assets *assets = top.scene->assets;
    const s2d_error earlier = s2d_error_save();
    const s2d_instance *own = s2d_instance_of(top);
    s2d_prefab *prefab =
        own && s2d_is_same_file(assets, own->version->prefab->path, path) ? own->version->prefab : NULL;
    s2d_scene_enter(top.scene);
    if (prefab && has_bytes(prefab, hash)) {
        const bool has_cameras = own->cameras != NULL;
        s2d_prefab_retain(prefab);
        if (!(read_again(prefab) && s2d_is_alive(top) && become_instance(top, prefab->version, has_cameras)) &&
            s2d_is_alive(top) && s2d_instance_of(top)) {
            s2d_detach_instance(s2d_instance_of(top));
        }
        s2d_prefab_release(prefab);
    }
    s2d_prefab *cached = s2d_string_map_get(&assets->prefab_cache, path);
    if (cached && cached != prefab && cached->file.in_store.from && has_bytes(cached, hash)) {
        read_again(s2d_prefab_retain(cached));
        s2d_prefab_release(cached);
    }
    s2d_run_destroy_calls(top.scene);
    s2d_scene_leave(top.scene);
    s2d_error_restore(&earlier);
}

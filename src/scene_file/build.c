/* From a scene file's document to nodes: first the whole tree, and then the properties, which may refer to any of it.
 */
#include "scene_file/prefab.h"

#include "importers/map/map.h"
#include "nodes/keyframes/player.h"

/* A node of the file, or an override. */
typedef struct item {
    const s2d_element *element;
    s2d_node node;
    bool is_copy, is_override; /* the first for all that another file has made */
    int depth;
    size_t raised; /* where those that its "children" name begin */
} item;

typedef struct builder {
    s2d_value_reader reader;
    s2d_prefab_version *version;
    bool is_model, is_first; /* the first build of a version makes its assets, and counts its parts */
    size_t node_count, bytes;
    s2d_node_array parts, raised;
    S2D_ARRAY(item) items;
    S2D_ARRAY(const s2d_element *) members; /* of one item, that have not been used */
} builder;

static const s2d_allocator *allocator_of(const builder *b) {
    return &b->reader.file.arena.allocator;
}

static bool spend(builder *b, size_t bytes) {
    b->bytes += bytes;
    return s2d_spend_bytes(&b->reader.file, bytes, 1);
}

/* ---- The tree ---- */

static s2d_node add_instance(builder *b, const s2d_element *name, s2d_node parent) {
    s2d_prefab_version *version = b->version;
    s2d_prefab_version *used =
        s2d_expect(name, S2D_ELEMENT_STRING) ? s2d_string_map_get(&version->uses_by_name, name->text) : NULL;
    const size_t first = b->parts.count, outer = version->nested.count + 1;
    if (!used) {
        return (s2d_node){0};
    }
    b->node_count += used->node_count;
    if (!s2d_check_node_count(b->node_count) || !spend(b, used->bytes + S2D_INSTANCE_BYTES) ||
        !S2D_RESERVE(allocator_of(b), &b->parts, first + used->parts.count) ||
        (b->is_first && !S2D_RESERVE(allocator_of(b), &version->nested, outer + used->nested.count)) ||
        !s2d_copy_model(used, parent, memset(b->parts.items + first, 0, used->parts.count * sizeof(s2d_node)))) {
        s2d_fail_at(name);
        return (s2d_node){0};
    }
    b->parts.count += used->parts.count;
    version->has_maps = version->has_maps || used->has_maps;
    version->has_players = version->has_players || used->has_players;
    for (size_t i = 0; b->is_first && i <= used->nested.count; i++) {
        const s2d_nested_instance *inner = i ? &used->nested.items[i - 1] : NULL;
        version->nested.items[version->nested.count++] =
            inner ? (s2d_nested_instance){inner->version, first + inner->first, outer + inner->outer}
                  : (s2d_nested_instance){used, first, 0};
    }
    return b->parts.items[first];
}

/* Takes `node`, which may be null. */
static s2d_node add_part(builder *b, s2d_node node, const s2d_element *element) {
    const s2d_map_records *records = s2d_records_of(node);
    size_t bytes = s2d_weigh_node(node);
    for (size_t i = 0; records && i < records->part_count; i++) {
        bytes += s2d_weigh_node(records->parts[i].node);
    }
    b->version->has_players |= node.scene && s2d_node_get_kind(node) == s2d_keyframe_player_kind();
    b->node_count += 1 + (records ? records->part_count : 0);
    if (node.scene &&
        !(s2d_check_node_count(b->node_count) && spend(b, bytes) && S2D_PUSH(allocator_of(b), &b->parts, node))) {
        s2d_fail_at(element);
        s2d_destroy_quietly(node);
        return (s2d_node){0};
    }
    return node;
}

static bool is_source(const char *key) {
    return s2d_is_node_key(key) && strcmp(key, "children") != 0 && strcmp(key, "overrides") != 0;
}

static bool find_source(const s2d_element *element, const s2d_element **source) {
    *source = NULL;
    for (const s2d_element *member = element->first; member; member = member->next) {
        if (is_source(member->name) && *source) {
            return s2d_element_fail(member, "a node cannot have both \"%s\" and \"%s\"", (*source)->name, member->name);
        }
        *source = is_source(member->name) ? member : *source;
    }
    return true;
}

static s2d_node create_node(builder *b, const s2d_element *element, const s2d_element *source, s2d_node parent) {
    if (source && strcmp(source->name, "prefab") == 0) {
        return add_instance(b, source, parent);
    }
    for (const s2d_definition *const *definition = s2d_node_definitions; source && *definition; definition++) {
        if (strcmp(source->name, (*definition)->key) == 0) {
            b->reader.parent = parent;
            b->version->has_maps = b->version->has_maps || *definition != &s2d_particles_definition;
            return add_part(b, s2d_read_defined_node(&b->reader, *definition, source), source);
        }
    }
    if (source && !s2d_expect(source, S2D_ELEMENT_STRING)) {
        return (s2d_node){0};
    }
    const s2d_node node = source ? s2d_create_named_kind(parent, source) : s2d_node_create(parent);
    if (!node.scene) {
        s2d_fail_at(source ? source : element);
    } else if (source && b->is_first && s2d_node_get_kind(node) == &s2d_unknown_kind) {
        s2d_element_warn(&parent.scene->assets->hooks, source,
                         "\"%.100s\" is no kind that is known, so it draws nothing", source->text);
    }
    return add_part(b, node, element);
}

/* Finds the children that it names now, while an instance is as its own file made it. */
static bool add_item(builder *b, item added, s2d_node_paths *paths) {
    const s2d_element *children = s2d_element_child(added.element, "children");
    added.raised = b->raised.count;
    if (added.depth > S2D_MAX_SCENE_FILE_DEPTH) {
        return s2d_element_fail(added.element, "nodes are nested more than %d deep", S2D_MAX_SCENE_FILE_DEPTH);
    }
    if (children && !s2d_expect(children, S2D_ELEMENT_ARRAY)) {
        return false;
    }
    for (const s2d_element *name = children && added.is_copy ? children->first : NULL; name; name = name->next) {
        if (name->type == S2D_ELEMENT_STRING) {
            const s2d_node child = s2d_follow_node_path(paths, added.node, name->text);
            if (!child.scene || !S2D_PUSH(allocator_of(b), &b->raised, child) ||
                !(s2d_node_equal(s2d_node_get_parent(child), added.node) || s2d_fail(__func__, "that is no child"))) {
                return s2d_fail_at(name);
            }
        }
    }
    return S2D_PUSH(allocator_of(b), &b->items, added) || s2d_fail_at(added.element);
}

static bool add_overrides(builder *b, item instance, const s2d_element *overrides, s2d_node_paths *paths) {
    const size_t first = b->items.count;
    if (!instance.is_copy) {
        return s2d_element_fail(overrides, "only a node that comes from another file has overrides");
    }
    if (!s2d_expect(overrides, S2D_ELEMENT_OBJECT)) {
        return false;
    }
    for (const s2d_element *entry = overrides->first; entry; entry = entry->next) {
        const s2d_node node = s2d_follow_node_path(paths, instance.node, entry->name);
        if (!node.scene || (node.index == instance.node.index && !s2d_fail(__func__, "that is the instance itself"))) {
            return s2d_fail_at(entry);
        }
        if (!(entry->type == S2D_ELEMENT_NULL || s2d_expect(entry, S2D_ELEMENT_OBJECT)) ||
            !add_item(b, (item){entry, node, true, true, .depth = instance.depth + (entry->first != NULL)}, paths)) {
            return false;
        }
    }
    for (const item *entry = b->items.items + first; entry < b->items.items + b->items.count; entry++) {
        if (entry->element->type == S2D_ELEMENT_NULL && s2d_is_alive(entry->node)) {
            s2d_node_destroy(entry->node);
        }
    }
    return true;
}

/* With `is_root`, the file's node is `parent` itself. */
static bool add_node(builder *b, const s2d_element *element, s2d_node parent, int depth, bool is_root) {
    const s2d_element *source = NULL;
    if (!s2d_expect(element, S2D_ELEMENT_OBJECT) || !find_source(element, &source)) {
        return false;
    }
    is_root = is_root && (!source || (strcmp(source->name, "kind") == 0 && strcmp(source->text, "node") == 0));
    const item added = {element, is_root ? add_part(b, parent, element) : create_node(b, element, source, parent),
                        source && strcmp(source->name, "kind") != 0, .depth = depth};
    const s2d_element *overrides = s2d_element_child(element, "overrides");
    s2d_node_paths paths = {added.node, .arena = &b->reader.file.arena};
    return added.node.scene && add_item(b, added, &paths) && (!overrides || add_overrides(b, added, overrides, &paths));
}

static bool add_children(builder *b, item parent) {
    const s2d_element *children = s2d_element_child(parent.element, "children");
    const s2d_element *name = s2d_element_child(parent.element, "name");
    if (parent.element->first && !s2d_is_alive(parent.node)) {
        return s2d_element_fail(parent.element, "another override removes this node");
    }
    bool added = !name || s2d_node_set_name(parent.node, name->text) || s2d_fail_at(name);
    for (const s2d_element *child = children ? children->first : NULL; added && child; child = child->next) {
        const bool is_raised = parent.is_copy && child->type == S2D_ELEMENT_STRING;
        const s2d_node raised = is_raised ? b->raised.items[parent.raised++] : (s2d_node){0};
        added = !is_raised             ? add_node(b, child, parent.node, parent.depth + 1, false)
                : s2d_is_alive(raised) ? s2d_node_raise(raised) || s2d_fail_at(child)
                                       : s2d_element_fail(child, "an override removes this node");
    }
    return added;
}

/* ---- Properties ---- */

static bool set_property(builder *b, s2d_binding binding, const s2d_element *element, bool is_copy) {
    const bool keeps_members = is_copy && s2d_keeps_members(binding.desc);
    s2d_variant value = keeps_members ? s2d_binding_get(binding) : (s2d_variant){.record = NULL};
    if (keeps_members && !value.type) {
        return s2d_fail_at(element);
    }
    return s2d_read_value(&b->reader, binding.desc, element, value.record, &value) &&
           (s2d_binding_set(binding, value) || s2d_fail_at(element));
}

static bool fail_unknown_property(s2d_row_cursor rows, const s2d_element *member) {
    s2d_nearest_name nearest = {.wanted = member->name};
    if (s2d_is_node_key(member->name) && !rows.binding.camera) {
        return s2d_element_fail(member, "an override has only properties and \"children\"");
    }
    for (const char *const *key = s2d_node_keys; *key && !rows.binding.camera; key++) {
        s2d_nearest_name_offer(&nearest, *key);
    }
    while (s2d_next_row(&rows)) {
        s2d_nearest_name_offer(&nearest, rows.binding.top->name);
    }
    return s2d_fail_unknown_key(member, &nearest);
}

/* Takes the member of that name out of those that are left, or gives NULL. */
static const s2d_element *take_member(builder *b, const char *name) {
    for (size_t i = 0; i < b->members.count; i++) {
        const s2d_element *member = b->members.items[i];
        if (member->name[0] == name[0] && strcmp(member->name, name) == 0) {
            b->members.items[i] = b->members.items[--b->members.count];
            return member;
        }
    }
    return NULL;
}

/* In the order of the rows. On a copy, one may be refused until a later one is set, as a smaller grid is until the
 * tiles are. */
static bool set_properties(builder *b, s2d_row_cursor start, const item *of, bool tries_all) {
    b->members.count = 0;
    for (const s2d_element *member = of->element->first; member; member = member->next) {
        const bool is_structure = !start.binding.camera && (of->is_override ? strcmp(member->name, "children") == 0
                                                                            : s2d_is_node_key(member->name));
        if (!is_structure && !S2D_PUSH(allocator_of(b), &b->members, member)) {
            return s2d_fail_at(member);
        }
    }
    bool all_set = true;
    for (s2d_row_cursor rows = start; b->members.count > 0 && (all_set || tries_all) && s2d_next_row(&rows);) {
        const s2d_element *member = take_member(b, rows.binding.top->name);
        all_set = (!member || set_property(b, rows.binding, member, of->is_copy)) && all_set;
    }
    return all_set && (b->members.count == 0 || start.binding.kind == &s2d_unknown_kind ||
                       fail_unknown_property(start, b->members.items[0]));
}

static bool finish_item(builder *b, const item *of) {
    if (!of->element->first) {
        return true;
    }
    if (!s2d_check_rows(of->node)) {
        return s2d_fail_at(of->element);
    }
    const s2d_error earlier = s2d_error_save();
    const s2d_row_cursor rows = s2d_rows_of_node(of->node);
    const size_t before = s2d_weigh_node(of->node);
    if (!(of->is_copy && set_properties(b, rows, of, true))) {
        s2d_error_restore(&earlier);
        if (!set_properties(b, rows, of, false)) {
            return false;
        }
    }
    const size_t after = s2d_weigh_node(of->node);
    return after <= before || spend(b, after - before) || s2d_fail_at(of->element);
}

/* A setter may make children, such as a button's caption. */
static bool adopt_other_nodes(builder *b) {
    const s2d_node top = b->parts.items[0];
    s2d_slot_set known = {0};
    bool adopted = S2D_ALIVE(top) && s2d_set_reserve(allocator_of(b), &known, s2d_chunk_count(&top.scene->nodes));
    for (size_t i = 0; adopted && i < b->parts.count; i++) {
        const s2d_map_records *records = s2d_records_of(b->parts.items[i]);
        for (size_t k = 0; k <= (records ? records->part_count : 0); k++) {
            const s2d_node node = k ? records->parts[k - 1].node : b->parts.items[i];
            if (s2d_is_alive(node)) {
                s2d_set_add(&known, node.index);
            }
        }
    }
    for (s2d_node node = top; adopted && node.scene; node = s2d_next_saved_node(top, node, true)) {
        adopted = s2d_set_has(&known, node.index) || S2D_PUSH(allocator_of(b), &b->parts, node);
    }
    s2d_set_free(allocator_of(b), &known);
    return adopted || s2d_fail_within(b->reader.file.path);
}

/* ---- The file as a whole ---- */

static bool read_head(builder *b, const s2d_element *root) {
    static const char *const keys[] = {"$schema", "scene2d", "filter", "normal-maps", "cameras", "root"};
    static const s2d_property_desc filter_desc = {"filter", S2D_VARIANT_ENUM, .names = s2d_filter_names};
    for (const s2d_element *member = root->first; member; member = member->next) {
        s2d_nearest_name nearest = {.wanted = member->name};
        for (size_t i = 0; i < S2D_COUNT_OF(keys); i++) {
            s2d_nearest_name_offer(&nearest, keys[i]);
        }
        for (const s2d_definition *const *definition = s2d_asset_definitions; *definition; definition++) {
            s2d_nearest_name_offer(&nearest, (*definition)->key);
        }
        if (strcmp(nearest.best, member->name) != 0) {
            return s2d_fail_unknown_key(member, &nearest);
        }
    }
    const s2d_element *schema = s2d_element_child(root, "$schema"), *filter = s2d_element_child(root, "filter");
    s2d_variant value = {0};
    if ((schema && !s2d_expect(schema, S2D_ELEMENT_STRING)) ||
        (filter && !(s2d_read_value(&b->reader, &filter_desc, filter, NULL, &value) &&
                     (s2d_convert_variant(&filter_desc, &value, __func__) || s2d_fail_at(filter))))) {
        return false;
    }
    b->reader.filter = (s2d_filter)value.integer;
    return !b->is_first || s2d_read_assets(&b->reader, root);
}

static bool add_cameras(builder *b, const s2d_element *list, s2d_scene *scene) {
    if (!s2d_expect(list, S2D_ELEMENT_ARRAY)) {
        return false;
    }
    if (list->count == 0 || list->count > S2D_MAX_SCENE_FILE_CAMERAS) {
        return s2d_element_fail(list, "a scene has from 1 to %d cameras", S2D_MAX_SCENE_FILE_CAMERAS);
    }
    b->reader.camera_count = list->count;
    for (const s2d_element *element = list->first; scene && element; element = element->next) {
        s2d_camera *camera = element == list->first ? s2d_scene_camera(scene) : s2d_camera_create(scene, NULL);
        if (!camera || !S2D_PUSH(allocator_of(b), &b->reader.cameras, camera)) {
            return s2d_fail_at(element);
        }
    }
    return true;
}

static bool build(builder *b, s2d_node parent, bool has_cameras) {
    const s2d_element *root = &b->version->document->root, *cameras = s2d_element_child(root, "cameras");
    bool built = read_head(b, root) && (!cameras || add_cameras(b, cameras, has_cameras ? parent.scene : NULL)) &&
                 add_node(b, s2d_element_child(root, "root"), parent, 1, cameras && has_cameras && !b->is_model);
    b->reader.value_bytes = 0;
    for (size_t i = 0; built && i < b->items.count; i++) {
        built = add_children(b, b->items.items[i]);
    }
    b->reader.paths = (s2d_node_paths){built ? b->parts.items[0] : parent, .arena = &b->reader.file.arena};
    for (size_t i = 0; built && i < b->items.count; i++) {
        built = finish_item(b, &b->items.items[i]);
    }
    const s2d_element *element = cameras ? cameras->first : NULL;
    for (size_t i = 0; built && element && i < b->reader.cameras.count; i++, element = element->next) {
        built = s2d_expect(element, S2D_ELEMENT_OBJECT) &&
                set_properties(b, s2d_rows_of_camera(b->reader.cameras.items[i]), &(item){.element = element}, false);
    }
    built = built && adopt_other_nodes(b);
    S2D_FREE_ARRAY(allocator_of(b), &b->raised);
    S2D_FREE_ARRAY(allocator_of(b), &b->items);
    S2D_FREE_ARRAY(allocator_of(b), &b->members);
    s2d_arena_free(&b->reader.file.arena);
    return built;
}

/* Without `parts`, they are the version's own. */
static bool build_version(s2d_prefab_version *version, const s2d_prefab_version *earlier, s2d_node parent,
                          bool has_cameras, s2d_node *parts) {
    const s2d_prefab *prefab = version->prefab;
    const s2d_allocator *allocator = &prefab->assets->hooks.allocator;
    const s2d_scene_file file = {prefab->assets, prefab->path, .arena.allocator = *allocator};
    builder b = {{file, .made = &version->assets, .earlier = earlier ? &earlier->assets : NULL},
                 version,
                 .is_model = parent.scene == version->scene,
                 .is_first = version->parts.count == 0};
    const bool built = build(&b, parent, has_cameras);
    if (built && b.is_first) {
        version->parts = b.parts;
        version->cameras = b.reader.cameras;
        version->node_count = b.node_count;
        version->bytes = b.bytes + b.reader.value_bytes;
        return true;
    }
    for (size_t i = 0; built && i < b.parts.count && i < version->parts.count; i++) {
        (parts ? parts : version->parts.items)[i] = b.parts.items[i];
    }
    for (size_t i = 0; built && i < b.reader.cameras.count && i < version->cameras.count; i++) {
        version->cameras.items[i] = b.reader.cameras.items[i];
    }
    if (!built && b.parts.count > 0) {
        s2d_destroy_quietly(b.parts.items[0]);
    }
    S2D_FREE_ARRAY(allocator, &b.parts);
    S2D_FREE_ARRAY(allocator, &b.reader.cameras);
    return built;
}

bool s2d_build_model(s2d_prefab_version *version, const s2d_prefab_version *earlier) {
    if (version->scene) {
        return true;
    }
    version->scene = s2d_create_model_scene(version->prefab->assets);
    if (version->scene ? build_version(version, earlier, s2d_scene_root(version->scene), true, NULL)
                       : s2d_fail_within(version->prefab->path)) {
        return true;
    }
    const s2d_error error = s2d_error_save();
    s2d_destroy_model_scene(version->scene);
    version->scene = NULL;
    s2d_error_restore(&error);
    return false;
}

bool s2d_build_in_place(s2d_prefab_version *version, s2d_node parent, bool is_scene) {
    return build_version(version, NULL, parent, is_scene, NULL);
}

bool s2d_build_copy(s2d_prefab_version *version, s2d_node parent, s2d_node *parts) {
    return build_version(version, NULL, parent, false, parts);
}

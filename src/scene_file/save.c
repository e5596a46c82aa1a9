/* Saving. A node that came from another file is compared with a model of that, and only what differs is written. */
#include "scene_file/instance.h"
#include "scene_file/writer.h"

#include "assets/frame.h"
#include "base/path.h"
#include "importers/map/map.h"
#include "nodes/tiles/tileset.h"
#include "scene/callbacks.h"

#include <stdio.h>

/* A node whose object is in its place already, and still empty. */
typedef struct pending {
    s2d_node node;
    s2d_json *json;
    int depth;
} pending;

typedef struct saver {
    s2d_value_writer writer;
    S2D_ARRAY(pending) queue;
    s2d_scene *models; /* made for the first map or loaded emitter */
    size_t node_count;
    bool is_located; /* the error says where */
} saver;

/* A node from another file, with all that came with it. */
typedef struct copy {
    s2d_pairing pairing;
    s2d_pairing models; /* the other way round */
    s2d_node_paths paths;
} copy;

static const s2d_allocator *allocator_of(const saver *s) {
    return &s->writer.file.arena.allocator;
}

/* Says whose the last error is, unless it does already. */
static bool fail_to_save(saver *s, s2d_binding owner) {
    if (s->is_located) {
        return false;
    }
    const s2d_error cause = s2d_error_save();
    s2d_node_paths *paths = &s->writer.paths;
    const char *path = !owner.camera && s2d_is_alive(owner.node) && s2d_node_is_within(owner.node, paths->top)
                           ? s2d_make_node_path(paths, paths->top, owner.node)
                           : NULL;
    char what[700];
    s2d_writer words = s2d_start_writing(what, sizeof what);
    if (owner.top) {
        s2d_write(&words, "\"%s\" of ", owner.top->name);
    }
    s2d_write(&words, "%s",
              owner.camera               ? "a camera"
              : s2d_is_alive(owner.node) ? s2d_words_for_node(owner.node).text
                                         : "a node");
    if (path && strchr(path, '/')) {
        s2d_write(&words, " at ");
        s2d_write_quoted(&words, path);
    }
    s->is_located = true;
    return s2d_fail(s->writer.file.path, "cannot save %s: %s", what, s2d_cause_of(cause.message));
}

/* ---- Properties ---- */

static s2d_json *write_changed_members(saver *s, const s2d_property_desc *desc, s2d_variant model, s2d_variant value,
                                       const s2d_pairing *pairing) {
    s2d_json *json = s2d_json_create(&s->writer.json, S2D_JSON_OBJECT, NULL);
    for (size_t i = 0; json && i < desc->member_count; i++) {
        const s2d_property_desc *member = &desc->members[i];
        const s2d_variant own = s2d_member_value(desc, &value, i);
        if (!member->read_only && !member->transient &&
            !s2d_values_match(member, s2d_member_value(desc, &model, i), own, pairing) &&
            !s2d_json_append(json, member->name, s2d_write_value(&s->writer, member, own))) {
            return NULL;
        }
    }
    return json;
}

/* With a pairing, `row` is the model's. */
static bool write_property(saver *s, s2d_json *json, s2d_binding row, const s2d_pairing *pairing) {
    if (!(pairing ? s2d_property_differs(row, pairing) : s2d_is_saved(row))) {
        return true;
    }
    const s2d_binding own = pairing ? s2d_paired_binding(pairing, row) : row;
    const bool keeps_members = pairing && s2d_keeps_members(row.desc);
    const s2d_variant value = s2d_binding_get(own), model = keeps_members ? s2d_binding_get(row) : value;
    s2d_json *written = !value.type || !model.type ? NULL
                        : keeps_members && model.record && value.record
                            ? write_changed_members(s, row.desc, model, value, pairing)
                            : s2d_write_value(&s->writer, row.desc, value);
    return s2d_json_append(json, row.top->name, written) || fail_to_save(s, own);
}

/* How many of the later rows in its group an override of it may reset, so that the model's values do not carry over:
 * another animation starts anew, and a clip that has lost its mask is no longer inverted. */
static size_t count_rows_reset_by(const s2d_property_desc *row) {
    const bool restarts = row->type == S2D_VARIANT_KEYFRAMES || row->type == S2D_VARIANT_ARMATURE ||
                          strcmp(row->name, "animation") == 0 || strcmp(row->name, "layers") == 0;
    return restarts ? SIZE_MAX : strcmp(row->name, "clip-mask") == 0;
}

/* A node's name comes first, for whoever reads the file. */
static bool write_properties(saver *s, s2d_json *json, s2d_row_cursor rows, const s2d_pairing *pairing) {
    const s2d_binding name = rows.binding.camera ? (s2d_binding){0} : s2d_node_bind(rows.binding.node, "name");
    bool written = !name.top || write_property(s, json, name, pairing);
    for (size_t reset = 0, group = 0; written && s2d_next_row(&rows); group = rows.group) {
        const s2d_property_desc *row = rows.binding.top;
        const s2d_json *last = json->last;
        reset = rows.group == group ? reset : 0;
        const bool is_repeated =
            reset > 0 && row->type != S2D_VARIANT_RECORD && s2d_is_saved(s2d_paired_binding(pairing, rows.binding));
        written = is_repeated ? write_property(s, json, s2d_paired_binding(pairing, rows.binding), NULL)
                              : row == name.top || write_property(s, json, rows.binding, pairing);
        reset -= reset > 0;
        if (pairing && json->last != last && reset == 0) {
            reset = count_rows_reset_by(row);
        }
    }
    return written;
}

/* ---- The tree ---- */

static bool check_depth(int depth) {
    return depth <= S2D_MAX_SCENE_FILE_DEPTH ||
           s2d_fail(__func__, "nodes are nested more than %d deep", S2D_MAX_SCENE_FILE_DEPTH);
}

/* The child's model, if it came with its parent from another file. */
static s2d_node model_of_child(const copy *from, s2d_node child, s2d_node parent_model) {
    const s2d_node model = from ? s2d_paired_node(&from->models, child) : (s2d_node){0};
    return model.scene && s2d_node_equal(s2d_node_get_parent(model), parent_model) ? model : (s2d_node){0};
}

/* Those of a copy are not listed as long as they come first, and in their order. */
static bool write_children(saver *s, pending parent, copy *from, s2d_node model) {
    s2d_node expected = from ? s2d_first_saved_child(model) : (s2d_node){0};
    s2d_json *list = NULL;
    for (s2d_node child = s2d_first_saved_child(parent.node); child.scene; child = s2d_next_saved_sibling(child)) {
        const s2d_node part = model_of_child(from, child, model);
        while (expected.scene && !s2d_node_equal(expected, part)) {
            expected = s2d_next_saved_sibling(expected);
        }
        if (expected.scene) {
            continue;
        }
        list = list ? list : s2d_json_add(&s->writer.json, parent.json, "children", S2D_JSON_ARRAY, NULL);
        const char *name = part.scene ? s2d_make_node_path(&from->paths, model, part) : NULL;
        s2d_json *json = name         ? s2d_write_text(&s->writer, name)
                         : part.scene ? NULL
                                      : s2d_json_create(&s->writer.json, S2D_JSON_OBJECT, NULL);
        if (!list || !s2d_json_append(list, NULL, json) ||
            !(name || (check_depth(parent.depth + 1) &&
                       S2D_PUSH(allocator_of(s), &s->queue, (pending){child, json, parent.depth + 1})))) {
            return fail_to_save(s, (s2d_binding){.node = child});
        }
        list->spread = true;
    }
    return true;
}

/* A part that has left its parent is written as removed, and then anew where it is. So nothing refers to it as a part.
 */
static void unpair_moved_parts(const s2d_pairing *pairing, s2d_node model_top) {
    for (s2d_node model = model_top; (model = s2d_next_saved_node(model_top, model, true)).scene;) {
        s2d_clone_pair *pair = s2d_find_clone(&pairing->nodes, model);
        const s2d_node parent = s2d_paired_node(pairing, s2d_node_get_parent(model));
        if (pair && !(s2d_is_alive(pair->copy) && s2d_node_equal(s2d_node_get_parent(pair->copy), parent))) {
            pair->copy = (s2d_node){0};
        }
    }
}

static bool write_overrides(saver *s, pending top, copy *from) {
    const s2d_node model_top = from->paths.top;
    s2d_json *overrides = NULL;
    bool stays = true;
    for (s2d_node model = model_top; (model = s2d_next_saved_node(model_top, model, stays)).scene;) {
        const s2d_node node = s2d_paired_node(&from->pairing, model);
        stays = node.scene != NULL;
        s2d_json *json =
            s2d_json_create(&s->writer.json, stays ? S2D_JSON_OBJECT : S2D_JSON_LITERAL, stays ? NULL : "null");
        if (!json || (stays && !(write_properties(s, json, s2d_rows_of_node(model), &from->pairing) &&
                                 write_children(s, (pending){node, json, top.depth + 1}, from, model)))) {
            return false;
        }
        if (!stays || json->first) {
            const char *path =
                !stays || check_depth(top.depth + 1) ? s2d_make_node_path(&from->paths, model_top, model) : NULL;
            overrides =
                overrides ? overrides : s2d_json_add(&s->writer.json, top.json, "overrides", S2D_JSON_OBJECT, NULL);
            if (!path || !overrides || !s2d_write_text(&s->writer, path)) {
                return false;
            }
            s2d_json_append(overrides, path, json);
            overrides->spread = true;
        }
    }
    return true;
}

static bool write_copy(saver *s, pending top, const s2d_node *models, const s2d_node *parts, size_t count) {
    copy from = {.paths = {models[0], .arena = &s->writer.file.arena}};
    bool written = s2d_pair_parts(&from.pairing, models, parts, count) &&
                   S2D_RESERVE(allocator_of(s), &from.models.nodes, from.pairing.nodes.count);
    if (written) {
        unpair_moved_parts(&from.pairing, models[0]);
    }
    for (size_t i = 0; written && i < from.pairing.nodes.count; i++) {
        const s2d_clone_pair pair = from.pairing.nodes.items[i];
        if (s2d_is_alive(pair.copy)) {
            from.models.nodes.items[from.models.nodes.count++] = (s2d_clone_pair){pair.copy, pair.original};
        }
    }
    s2d_sort_clones(&from.models.nodes);
    written = written && write_properties(s, top.json, s2d_rows_of_node(models[0]), &from.pairing) &&
              write_overrides(s, top, &from) && write_children(s, top, &from, models[0]);
    S2D_FREE_ARRAY(allocator_of(s), &from.pairing.nodes);
    S2D_FREE_ARRAY(allocator_of(s), &from.models.nodes);
    return written;
}

static bool write_instance(saver *s, pending top, const s2d_instance *instance) {
    const s2d_prefab_version *version = instance->version;
    s2d_scene_file *file = &s->writer.file;
    if (s2d_version_uses(version, file->path)) {
        return s2d_fail(__func__, "it is an instance that has this very file in it, so the prefabs would make a cycle");
    }
    if (version->depth == S2D_MAX_PREFAB_DEPTH) {
        return s2d_fail(__func__, "prefabs would be nested more than %d deep", S2D_MAX_PREFAB_DEPTH);
    }
    s->node_count += version->node_count;
    const char *path = s2d_spend_bytes(file, version->bytes + S2D_INSTANCE_BYTES, 1)
                           ? s2d_relate_path(file, version->prefab->path)
                           : NULL;
    return path && s2d_json_append(top.json, "prefab", s2d_write_text(&s->writer, path)) &&
           write_copy(s, top, version->parts.items, instance->parts, version->parts.count);
}

static bool account_for_map(saver *s, const s2d_map_records *records) {
    bool counted = true;
    s->node_count += records->part_count;
    for (size_t i = 0; counted && i < records->part_count; i++) {
        counted = s2d_spend_bytes(&s->writer.file, s2d_weigh_node(records->parts[i].node), 1);
    }
    for (size_t i = 0; counted && i < records->tileset->tiles.count; i++) {
        counted = s2d_note_texture(&s->writer, records->tileset->tiles.items[i].frame->texture);
    }
    return counted;
}

/* Its model is its file as that is now, so that the two files give the picture that it has. */
static bool write_defined(saver *s, pending top, const s2d_definition *definition) {
    s2d_scene_file *file = &s->writer.file;
    s2d_options *options = s2d_arena_allocate(&file->arena, 1, definition->record.size);
    const s2d_map_records *records = s2d_records_of(top.node);
    s->models = s->models || !options ? s->models : s2d_create_model_scene(file->assets);
    if (!options || !s->models ||
        !definition->describe(file, (s2d_variant){S2D_VARIANT_NODE, .node = top.node}, options) ||
        !s2d_json_append(top.json, definition->key, s2d_write_options(&s->writer, definition, options)) ||
        (records && !account_for_map(s, records))) {
        return false;
    }
    const s2d_node model = definition->create(file, options, s2d_scene_root(s->models)).node;
    const bool written = model.scene && write_copy(s, top, &model, &top.node, 1);
    s2d_destroy_quietly(model);
    return written;
}

static bool write_node(saver *s, pending at) {
    s2d_scene_file *file = &s->writer.file;
    const s2d_instance *instance = s2d_instance_of(at.node);
    while (instance &&
           (instance->version->prefab->is_private ||
            (at.depth == 1 && s2d_is_same_file(file->assets, instance->version->prefab->path, file->path)))) {
        instance = instance->next;
    }
    if (instance) {
        return write_instance(s, at, instance);
    }
    s->node_count++;
    const s2d_definition *definition = s2d_definition_of_node(at.node);
    if (!s2d_spend_bytes(file, s2d_weigh_node(at.node), 1)) {
        return false;
    }
    if (definition) {
        const bool lacks_world = definition == &s2d_level_definition && at.depth == 1;
        return write_defined(s, at, lacks_world ? &s2d_map_definition : definition);
    }
    const s2d_kind *kind = s2d_node_get_kind(at.node);
    if (!s2d_is_plain_kind(kind) && !(s2d_check_savable_kind(kind, __func__) && s2d_check_rows(at.node) &&
                                      s2d_json_append(at.json, "kind", s2d_write_text(&s->writer, kind->name)))) {
        return false;
    }
    return write_properties(s, at.json, s2d_rows_of_node(at.node), NULL) && write_children(s, at, NULL, (s2d_node){0});
}

/* ---- The file as a whole ---- */

static bool write_cameras(saver *s, s2d_json *list) {
    const s2d_camera_array *cameras = &s->writer.cameras;
    bool written = cameras->count <= S2D_MAX_SCENE_FILE_CAMERAS ||
                   s2d_fail(__func__, "it has more than %d cameras", S2D_MAX_SCENE_FILE_CAMERAS);
    for (size_t i = 0; written && i < cameras->count; i++) {
        s2d_json *json = s2d_json_add(&s->writer.json, list, NULL, S2D_JSON_OBJECT, NULL);
        written = json && write_properties(s, json, s2d_rows_of_camera(cameras->items[i]), NULL);
    }
    list->spread = true;
    return written;
}

static s2d_json *write_file(saver *s, s2d_node top, bool has_cameras) {
    s2d_json_writer *json = &s->writer.json;
    s2d_json *file = s2d_json_create(json, S2D_JSON_OBJECT, NULL), *root = s2d_json_create(json, S2D_JSON_OBJECT, NULL);
    s2d_json *cameras = s2d_json_create(json, S2D_JSON_ARRAY, NULL);
    bool written =
        cameras && S2D_PUSH(allocator_of(s), &s->queue, (pending){top, root, 1}) &&
        (!has_cameras || (s2d_list_saved_cameras(top.scene, &s->writer.cameras) && write_cameras(s, cameras)));
    for (size_t i = 0; written && i < s->queue.count; i++) {
        const pending at = s->queue.items[i];
        written = (write_node(s, at) && s2d_check_node_count(s->node_count)) ||
                  fail_to_save(s, (s2d_binding){.node = at.node});
    }
    s2d_json_add(json, file, "scene2d", S2D_JSON_LITERAL, s2d_format_number(S2D_SCENE_FILE_VERSION, false).text);
    if (top.scene->assets->filter == S2D_FILTER_NEAREST) {
        s2d_json_add(json, file, "filter", S2D_JSON_STRING, "nearest");
    }
    if (!written || !s2d_write_assets(&s->writer, file) || !file) {
        fail_to_save(s, (s2d_binding){.node = top});
        return NULL;
    }
    s2d_json_append(file, "cameras", has_cameras ? cameras : NULL);
    s2d_json_append(file, "root", root);
    file->spread = root->spread = true;
    return file;
}

static bool save(s2d_node top, const char *path, bool has_cameras) {
    s2d_assets *assets = top.scene->assets;
    const s2d_allocator *allocator = &assets->hooks.allocator;
    char *normal = s2d_path_normalize(allocator, path);
    if (!normal) {
        return s2d_fail_within(path);
    }
    saver s = {.writer = {{assets, normal, .arena.allocator = *allocator}, .json.arena.allocator = *allocator}};
    s.writer.paths = (s2d_node_paths){top, .arena = &s.writer.file.arena};
    s2d_scene_enter(top.scene);
    const s2d_json *file = write_file(&s, top, has_cameras);
    size_t size = 0;
    char *text = file ? s2d_json_print(&s.writer.json, file, normal, &size) : NULL;
    S2D_FREE_ARRAY(allocator, &s.queue);
    s2d_free_value_writer(&s.writer);
    s2d_destroy_model_scene(s.models);
    const bool saved = text && s2d_file_write(allocator, normal, (const uint8_t *)text, size);
    const uint64_t hash = saved ? s2d_hash_bytes(text, size) : 0;
    s2d_free(allocator, text);
    if (saved && s2d_is_alive(top)) {
        s2d_follow_save(top, normal, hash);
    }
    s2d_free(allocator, normal);
    s2d_scene_leave(top.scene);
    return saved;
}

bool s2d_node_save(s2d_node node, const char *path) {
    return S2D_ALIVE(node) && S2D_PRESENT(path, "path") && s2d_check_unlocked(node.scene, __func__) &&
           save(node, path, false);
}

bool s2d_scene_save(s2d_scene *scene, const char *path) {
    return S2D_PRESENT(scene, "scene") && S2D_PRESENT(path, "path") && s2d_check_unlocked(scene, __func__) &&
           save(s2d_scene_root(scene), path, true);
}

/* Looking paths up, and getting and setting what they lead to. */
#include "reflection/bindings.h"

#include "base/nearest_name.h"
#include "camera/camera.h"
#include "reflection/assets.h"
#include "reflection/kinds.h"
#include "scene/callbacks.h"
#include "scene/outdated.h"

#include <stdio.h>
#include <string.h>

enum { MOST_STEPS = S2D_COUNT_OF(((s2d_binding *)NULL)->steps) };

static bool is_games(const s2d_binding *binding) {
    const s2d_kind *kind = binding->kind;
    return !binding->camera && kind->properties &&
           (uintptr_t)binding->top - (uintptr_t)kind->properties < kind->property_count * sizeof *kind->properties;
}

bool s2d_runs_games_code(const s2d_binding *binding) {
    return is_games(binding) && (binding->top->get || binding->top->set);
}

static void *data_of(const s2d_binding *binding) {
    return binding->camera ? binding->camera : s2d_data_of(binding->node.scene, binding->node.index);
}

/* ---- Looking up ---- */

static s2d_binding owner_of_node(s2d_node node) {
    return (s2d_binding){.node = node, .kind = s2d_kind_of(node.scene, node.index)};
}

static s2d_binding owner_of_camera(s2d_camera *camera) {
    s2d_binding owner = owner_of_node(s2d_scene_root(camera->scene));
    owner.camera = camera;
    owner.camera_serial = camera->serial;
    return owner;
}

static s2d_row_groups rows_of(const s2d_binding *owner) {
    return owner->camera ? s2d_rows_of_cameras() : s2d_rows_of_kind(owner->kind);
}

static bool has_field(const s2d_property_desc *row) {
    return !row->get || !(row->set || row->read_only);
}

/* A game's rows, with all their members and items, must be sound before any memory is read by them. */
static bool check_rows(const s2d_binding *binding, const char *call) {
    s2d_variant_walk walk = {.desc = binding->top};
    do {
        const s2d_property_desc *desc = walk.desc, *outer = walk.depth ? walk.above[walk.depth - 1].desc : NULL;
        const size_t room = !outer                            ? binding->kind->data_size
                            : outer->type == S2D_VARIANT_LIST ? desc->size
                                                              : outer->size;
        const bool is_field = outer || has_field(desc);
        const bool is_counted = desc->type == S2D_VARIANT_LIST && !desc->in_place;
        if (!s2d_check_desc(desc, is_field, call)) {
            return false;
        }
        if (!desc->name && !(outer && outer->type == S2D_VARIANT_LIST)) {
            return s2d_fail(call, "a property of the kind, or a member of one, has no name");
        }
        if (is_field && (desc->size > room || desc->offset > room - desc->size ||
                         (is_counted && desc->count_offset > room - sizeof(size_t)))) {
            return s2d_fail(call, "a field of the property \"%s\" lies outside its struct", binding->top->name);
        }
        if (s2d_is_container(desc->type) && walk.depth == S2D_DEEPEST_VARIANT) {
            return s2d_fail(call, "the property \"%s\" nests more than %d deep", binding->top->name,
                            S2D_DEEPEST_VARIANT);
        }
    } while (s2d_walk_desc(&walk, true));
    return true;
}

typedef struct path_part {
    const char *text;
    size_t length;
} path_part;

static const s2d_property_desc *find_row(const s2d_rows *groups, size_t count, path_part name) {
    for (const s2d_rows *rows = groups; rows < groups + count; rows++) {
        for (const s2d_property_desc *row = rows->items; rows->count && row < rows->items + rows->count; row++) {
            if (row->name && row->name[0] == name.text[0] && strncmp(row->name, name.text, name.length) == 0 &&
                row->name[name.length] == '\0') {
                return row;
            }
        }
    }
    return NULL;
}

static bool check_games_row(const s2d_binding *binding, const s2d_row_groups *groups, const char *call) {
    if (!is_games(binding) || !check_rows(binding, call)) {
        return !is_games(binding);
    }
    const char *name = binding->top->name;
    return !find_row(groups->at + 1, S2D_COUNT_OF(groups->at) - 1, (path_part){name, strlen(name)}) ||
           s2d_fail(call, "the kind's property \"%s\" has the name of one that all nodes have", name);
}

static S2D_COLD bool fail_name(const s2d_binding *binding, const s2d_rows *groups, size_t count, path_part name,
                               const char *call) {
    char wanted[100], what[300];
    (void)snprintf(wanted, sizeof wanted, "%.*s", name.length < sizeof wanted ? (int)name.length : 99, name.text);
    s2d_nearest_name nearest = {.wanted = wanted};
    for (const s2d_rows *rows = groups; rows < groups + count; rows++) {
        for (size_t i = 0; i < rows->count; i++) {
            s2d_nearest_name_offer(&nearest, rows->items[i].name ? rows->items[i].name : "");
        }
    }
    if (binding->top) {
        (void)snprintf(what, sizeof what, "member of \"%s\" named", binding->desc->name ? binding->desc->name : "item");
    } else {
        (void)snprintf(what, sizeof what, "property of %s named",
                       binding->camera ? "a camera" : s2d_words_for_node(binding->node).text);
    }
    return s2d_fail_unknown_name(call, what, &nearest);
}

static bool add_step(s2d_binding *binding, size_t index, const char *call) {
    if (binding->step_count == MOST_STEPS || index > UINT32_MAX) {
        return s2d_fail(call, "a path has at most %d dots, and no index above %lu", MOST_STEPS,
                        (unsigned long)UINT32_MAX);
    }
    binding->desc = s2d_member_desc(binding->desc, index);
    binding->steps[binding->step_count++] = (uint32_t)index;
    return true;
}

static bool follow(s2d_binding *binding, path_part name, const char *call) {
    if (binding->desc->type != S2D_VARIANT_LIST) {
        const s2d_members members = s2d_members_of(binding->desc);
        const s2d_rows rows = {members.items, members.count};
        const s2d_property_desc *member = find_row(&rows, 1, name);
        return member ? add_step(binding, (size_t)(member - rows.items), call)
                      : fail_name(binding, &rows, 1, name, call);
    }
    if (name.length == 0 || name.length > 9 || strspn(name.text, "0123456789") != name.length) {
        return s2d_fail(call, "\"%s\" is a list, so an index of up to 9 digits must follow it",
                        binding->desc->name ? binding->desc->name : "item");
    }
    size_t index = 0;
    for (size_t i = 0; i < name.length; i++) {
        index = index * 10 + (size_t)(name.text[i] - '0');
    }
    return add_step(binding, index, call);
}

s2d_binding s2d_bind(s2d_node node, s2d_camera *camera, const char *path, const char *call) {
    s2d_binding binding = camera ? owner_of_camera(camera) : owner_of_node(node);
    if (!path) {
        s2d_fail_null(call, "path");
        return (s2d_binding){0};
    }
    const s2d_row_groups groups = rows_of(&binding);
    path_part name = {path, strcspn(path, ".")};
    binding.desc = binding.top = find_row(groups.at, S2D_COUNT_OF(groups.at), name);
    bool found = binding.top ? check_games_row(&binding, &groups, call)
                             : fail_name(&binding, groups.at, S2D_COUNT_OF(groups.at), name, call);
    while (found && name.text[name.length]) {
        name.text += name.length + 1;
        name.length = strcspn(name.text, ".");
        found = follow(&binding, name, call);
    }
    return found ? binding : (s2d_binding){0};
}

s2d_binding s2d_node_bind(s2d_node node, const char *path) {
    return S2D_ALIVE(node) ? s2d_bind(node, NULL, path, __func__) : (s2d_binding){0};
}

s2d_binding s2d_camera_bind(s2d_camera *camera, const char *path) {
    return S2D_PRESENT(camera, "camera") ? s2d_bind((s2d_node){0}, camera, path, __func__) : (s2d_binding){0};
}

static size_t list(s2d_binding binding, s2d_binding *bindings, size_t capacity, const char *call) {
    if (capacity > 0 && !bindings) {
        s2d_fail_null(call, "binding array");
        return 0;
    }
    const s2d_row_groups groups = rows_of(&binding);
    size_t count = 0;
    for (const s2d_rows *rows = groups.at; rows < groups.at + S2D_COUNT_OF(groups.at); rows++) {
        for (size_t i = 0; i < rows->count; i++, count++) {
            binding.desc = binding.top = &rows->items[i];
            if (!check_games_row(&binding, &groups, call)) {
                return 0;
            }
            if (count < capacity) {
                bindings[count] = binding;
            }
        }
    }
    return count;
}

size_t s2d_node_list_properties(s2d_node node, s2d_binding *bindings, size_t capacity) {
    return S2D_ALIVE(node) ? list(owner_of_node(node), bindings, capacity, __func__) : 0;
}

size_t s2d_camera_list_properties(s2d_camera *camera, s2d_binding *bindings, size_t capacity) {
    return S2D_PRESENT(camera, "camera") ? list(owner_of_camera(camera), bindings, capacity, __func__) : 0;
}

/* ---- Getting ---- */

static bool has_camera(const s2d_scene *scene, const s2d_camera *camera) {
    for (size_t i = 0; i < scene->cameras->all.count; i++) {
        if (scene->cameras->all.items[i] == camera) {
            return true;
        }
    }
    return false;
}

static bool check_binding(const s2d_binding *binding, const char *call) {
    const s2d_node node = binding->node;
    if (!binding->top) {
        return s2d_fail_null(call, "binding");
    }
    if (!s2d_is_alive(node)) {
        return s2d_fail_node(node, call);
    }
    if (binding->camera) {
        return (has_camera(node.scene, binding->camera) && binding->camera->serial == binding->camera_serial) ||
               s2d_fail(call, "the binding's camera was destroyed");
    }
    s2d_catch_up(node.scene, node.index);
    return s2d_check_kind(node, binding->kind, call);
}

/* A game's function that only reads may not pull nodes away. */
static void enter_reader(const s2d_binding *binding) {
    s2d_scene *scene = binding->node.scene;
    if (is_games(binding)) {
        s2d_scene_enter(scene);
        scene->locked++;
    }
}

/* False if the scene is gone. */
static bool leave_reader(const s2d_binding *binding) {
    s2d_scene *scene = binding->node.scene;
    if (!is_games(binding)) {
        return true;
    }
    scene->locked--;
    return s2d_scene_leave(scene);
}

/* The property, and then what each step leads to. */
typedef struct path_values {
    const s2d_property_desc *descs[MOST_STEPS + 1];
    s2d_variant values[MOST_STEPS + 1];
} path_values;

static bool read_path(const s2d_binding *binding, s2d_scratch *scratch, path_values *path, const char *call) {
    s2d_scene *scene = binding->node.scene;
    path->descs[0] = binding->top;
    if (binding->top->get) {
        s2d_scratch *outer = scene->scratch;
        enter_reader(binding);
        scene->scratch = scratch;
        path->values[0] = binding->top->get(binding->node, data_of(binding));
        path->values[0].type = binding->top->type;
        scene->scratch = outer;
        if (!leave_reader(binding)) {
            s2d_fail(call, "the getter destroyed the scene");
            return false;
        }
        if (scratch->failed) {
            s2d_fail_within(call);
            return false;
        }
    } else {
        path->values[0] = s2d_variant_read(binding->top, data_of(binding));
    }
    for (size_t i = 0; i < binding->step_count; i++) {
        const size_t count = s2d_count_members(path->descs[i], &path->values[i]);
        if (binding->steps[i] >= count) {
            s2d_fail(call, "\"%s\" has %zu items, and so no item %lu",
                     path->descs[i]->name ? path->descs[i]->name : "item", count, (unsigned long)binding->steps[i]);
            return false;
        }
        path->descs[i + 1] = s2d_member_desc(path->descs[i], binding->steps[i]);
        path->values[i + 1] = s2d_member_value(path->descs[i], &path->values[i], binding->steps[i]);
    }
    return true;
}

static s2d_variant read_value(const s2d_binding *binding, s2d_scratch *scratch, const char *call) {
    path_values path;
    if (!read_path(binding, scratch, &path, call)) {
        return (s2d_variant){0};
    }
    s2d_variant value = path.values[binding->step_count];
    if (value.type == S2D_VARIANT_NODE && !s2d_is_alive(value.node)) {
        value.node = (s2d_node){0};
    } else if (value.type == S2D_VARIANT_TEXT && !value.text) {
        value.text = "";
    }
    return value;
}

s2d_variant s2d_peek_bound(const s2d_binding *binding, const char *call) {
    if (!check_binding(binding, call)) {
        return (s2d_variant){0};
    }
    s2d_scratch scratch;
    s2d_scratch_open(&scratch, binding->node.scene);
    const s2d_variant value = read_value(binding, &scratch, call);
    s2d_scratch_close(&scratch);
    return value;
}

static s2d_variant get_for_game(const s2d_binding *binding, const char *call) {
    if (!binding->top || !s2d_is_container(binding->desc->type) || is_games(binding)) {
        return s2d_peek_bound(binding, call);
    }
    if (!check_binding(binding, call)) {
        return (s2d_variant){0};
    }
    s2d_scratch *scratch = s2d_lasting_scratch(binding->node.scene);
    if (!scratch) {
        s2d_fail_within(call);
        return (s2d_variant){0};
    }
    return read_value(binding, scratch, call);
}

s2d_variant s2d_binding_get(s2d_binding binding) {
    return get_for_game(&binding, __func__);
}

bool s2d_write_bound(s2d_writer *writer, const s2d_binding *binding, const char *call) {
    s2d_scratch scratch;
    s2d_scratch_open(&scratch, binding->node.scene);
    const s2d_variant value = read_value(binding, &scratch, call);
    if (value.type) {
        s2d_write_variant(writer, binding->desc, value);
    }
    s2d_scratch_close(&scratch);
    return value.type != S2D_VARIANT_NONE;
}

size_t s2d_binding_count_members(s2d_binding binding) {
    const s2d_variant value = s2d_peek_bound(&binding, __func__);
    return value.type ? s2d_count_members(binding.desc, &value) : 0;
}

s2d_binding s2d_binding_get_member(s2d_binding binding, size_t index) {
    if (!check_binding(&binding, __func__)) {
        return (s2d_binding){0};
    }
    const size_t count = s2d_members_of(binding.desc).count;
    const bool found = index < count || binding.desc->type == S2D_VARIANT_LIST ||
                       s2d_fail(__func__, "there is no member %zu: it has %zu", index, count);
    return found && add_step(&binding, index, __func__) ? binding : (s2d_binding){0};
}

bool s2d_binding_should_save(s2d_binding binding) {
    const s2d_property_desc *row = binding.top;
    if (!check_binding(&binding, __func__) || row->read_only || row->transient) {
        return false;
    }
    if (row->should_save) {
        enter_reader(&binding);
        const bool saves = row->should_save(binding.node, data_of(&binding));
        return leave_reader(&binding) && saves;
    }
    binding.step_count = 0;
    s2d_scratch scratch;
    s2d_scratch_open(&scratch, binding.node.scene);
    const s2d_variant value = read_value(&binding, &scratch, __func__);
    s2d_variant initial = row->initial;
    initial.type = row->type;
    if (row->type == S2D_VARIANT_FLOAT && row->size != sizeof(double)) {
        initial.number = (float)initial.number;
    }
    /* A field cannot be NULL or empty, so zeros stand for that. A failure counts, so that getting it fails too. */
    const bool starts_zeroed = !row->get && s2d_is_container(row->type) && !initial.record;
    const bool same = starts_zeroed ? s2d_variant_is_zero(row, value) : s2d_variant_equal(row, value, initial);
    s2d_scratch_close(&scratch);
    return !same;
}

/* ---- Setting ---- */

/* The library's own setters check all this themselves. */
static bool check_for_game(const s2d_binding *binding, s2d_variant value, const char *call) {
    const s2d_scene *scene = binding->node.scene;
    const char *name = binding->top->name;
    s2d_variant_walk walk = {.desc = binding->top, .value = value};
    do {
        const s2d_variant_type type = walk.desc->type;
        const bool points = ((type == S2D_VARIANT_TEXT || type == S2D_VARIANT_LIST) && !walk.desc->in_place) ||
                            (s2d_is_asset(type) && walk.depth > 0);
        if (points && !binding->top->set) {
            return s2d_fail(call, "\"%s\" has a pointer in it, so its s2d_property_desc needs `set`", name);
        }
        if (!s2d_convert_variant(walk.desc, &walk.value, call)) {
            return false;
        }
        if ((type == S2D_VARIANT_NODE && walk.value.node.scene && walk.value.node.scene != scene) ||
            (type == S2D_VARIANT_CAMERA && walk.value.camera && !has_camera(scene, walk.value.camera)) ||
            (s2d_is_asset(type) && walk.value.asset && s2d_store_of_asset(&walk.value) != scene->assets)) {
            return s2d_fail(call, "the value for \"%s\" is of another scene or store than the node", name);
        }
    } while (s2d_walk_variant(&walk, true));
    return true;
}

static bool set_for_game(const s2d_binding *binding, s2d_variant value, const char *call) {
    const s2d_property_desc *row = binding->top;
    if (!check_for_game(binding, value, call)) {
        return false;
    }
    if (!row->set) {
        const s2d_variant old = s2d_variant_read(row, data_of(binding));
        if (s2d_variant_equal(row, old, value)) {
            return true;
        }
        s2d_store_variant(row, data_of(binding), &value);
        if (s2d_is_asset(row->type)) {
            s2d_retain_asset(value);
            s2d_release_asset(old);
        }
        return s2d_node_invalidate(binding->node);
    }
    s2d_scene_enter(binding->node.scene);
    const bool taken = row->set(binding->node, data_of(binding), value) ||
                       s2d_fail(call, "the kind refused the value for \"%s\"", row->name);
    s2d_scene_leave(binding->node.scene);
    return taken;
}

s2d_variant s2d_avoid_zero(const s2d_property_desc *member, s2d_variant value) {
    if (member->never_zero && member->type == S2D_VARIANT_COLOR && s2d_variant_is_zero(member, value)) {
        value.color.b = 1;
    } else if (member->never_zero && member->type == S2D_VARIANT_FLOAT && value.number == 0) {
        value.number = S2D_NEARLY_ZERO;
    }
    return value;
}

static void *copy_of(s2d_scratch *scratch, const void *original, size_t count, size_t size) {
    void *copy = s2d_scratch_take(scratch, count, size);
    return copy && original ? memcpy(copy, original, count * size) : copy;
}

/* Turns the value of a member into that of its whole property. */
static bool complete(const s2d_binding *binding, s2d_variant *value, s2d_scratch *scratch, const char *call) {
    path_values path;
    if (!read_path(binding, scratch, &path, call)) {
        return false;
    }
    for (size_t i = binding->step_count; i-- > 0;) {
        const s2d_property_desc *outer = path.descs[i], *member = path.descs[i + 1];
        s2d_variant whole = path.values[i];
        char *record = (char *)whole.floats;
        if (outer->type == S2D_VARIANT_RECORD) {
            whole.record = record = copy_of(scratch, whole.record, 1, outer->size);
        } else if (outer->type == S2D_VARIANT_LIST) {
            whole.list.items = record = copy_of(scratch, whole.list.items, whole.list.count, member->size);
        }
        if (!record) {
            return s2d_fail_within(call);
        }
        if (member->never_zero && !s2d_variant_is_zero(member, path.values[i + 1])) {
            *value = s2d_avoid_zero(member, *value);
        }
        s2d_store_variant(member, record + (outer->type == S2D_VARIANT_LIST ? binding->steps[i] * member->size : 0),
                          value);
        *value = whole;
        if (!s2d_convert_variant(outer, value, call)) {
            return false;
        }
    }
    return true;
}

static bool set_whole(const s2d_binding *binding, s2d_variant value, const char *call) {
    return is_games(binding) ? set_for_game(binding, value, call)
                             : binding->top->set(binding->node, data_of(binding), value) || s2d_fail_within(call);
}

static bool set_member(const s2d_binding *binding, s2d_variant value, const char *call) {
    s2d_scratch scratch;
    s2d_scratch_open(&scratch, binding->node.scene);
    const bool done = complete(binding, &value, &scratch, call) && set_whole(binding, value, call);
    s2d_scratch_close(&scratch);
    return done;
}

bool s2d_check_writable(const s2d_binding *binding, const char *call) {
    return !(binding->top->read_only || binding->desc->read_only) ||
           s2d_fail(call, "\"%s\" is read-only", binding->top->name);
}

bool s2d_set_bound(const s2d_binding *binding, s2d_variant value, const char *call) {
    return check_binding(binding, call) && s2d_check_writable(binding, call) &&
           s2d_convert_variant(binding->desc, &value, call) &&
           (binding->step_count ? set_member(binding, value, call) : set_whole(binding, value, call));
}

bool s2d_binding_set(s2d_binding binding, s2d_variant value) {
    return s2d_set_bound(&binding, value, __func__);
}

s2d_variant s2d_node_get_property(s2d_node node, const char *path) {
    const s2d_binding binding = S2D_ALIVE(node) ? s2d_bind(node, NULL, path, __func__) : (s2d_binding){0};
    return binding.top ? get_for_game(&binding, __func__) : (s2d_variant){0};
}

bool s2d_node_set_property(s2d_node node, const char *path, s2d_variant value) {
    const s2d_binding binding = S2D_ALIVE(node) ? s2d_bind(node, NULL, path, __func__) : (s2d_binding){0};
    return binding.top && s2d_set_bound(&binding, value, __func__);
}

s2d_variant s2d_camera_get_property(s2d_camera *camera, const char *path) {
    const s2d_binding binding =
        S2D_PRESENT(camera, "camera") ? s2d_bind((s2d_node){0}, camera, path, __func__) : (s2d_binding){0};
    return binding.top ? get_for_game(&binding, __func__) : (s2d_variant){0};
}

bool s2d_camera_set_property(s2d_camera *camera, const char *path, s2d_variant value) {
    const s2d_binding binding =
        S2D_PRESENT(camera, "camera") ? s2d_bind((s2d_node){0}, camera, path, __func__) : (s2d_binding){0};
    return binding.top && s2d_set_bound(&binding, value, __func__);
}

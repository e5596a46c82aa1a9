/* Reading a scene file, with those that it instances. All are counted before any is built, so that an explosion of
 * instances is refused at once. */
#include "scene_file/prefab.h"

#include "assets/named_file.h"
#include "base/path.h"
#include "platform/system.h"

#include <stdio.h>

/* ---- Lifetimes ---- */

static void let_go(s2d_prefab_version *version, s2d_prefab_version **unused) {
    if (version && --version->holds == 0) {
        version->next = *unused;
        *unused = version;
    }
}

static void free_prefab(s2d_prefab *prefab, s2d_prefab_version **unused) {
    s2d_assets *assets = prefab->assets;
    if (s2d_string_map_get(&assets->prefab_cache, prefab->path) == prefab) {
        s2d_string_map_remove(&assets->prefab_cache, prefab->path);
    }
    s2d_list_remove(&prefab->in_store.link);
    s2d_reloadable_end(&prefab->file);
    let_go(prefab->version, unused);
    s2d_free(&assets->hooks.allocator, prefab);
}

static void let_go_with_prefab(s2d_prefab_version *version, s2d_prefab_version **unused) {
    s2d_prefab *prefab = version->prefab;
    let_go(version, unused);
    if (s2d_ref_drop(&prefab->refs)) {
        free_prefab(prefab, unused);
    }
}

void s2d_close_document(s2d_prefab_version *version) {
    s2d_string_map_free(&version->assets.arena.allocator, &version->uses_by_name);
    s2d_document_free(version->document);
    version->document = NULL;
}

/* Their prefabs may be gone already. */
static void free_versions(s2d_prefab_version *unused) {
    while (unused) {
        s2d_prefab_version *version = unused;
        const s2d_allocator allocator = version->assets.arena.allocator;
        unused = version->next;
        s2d_destroy_model_scene(version->scene);
        s2d_close_document(version);
        s2d_free_asset_set(&version->assets);
        for (size_t i = 0; i < version->uses.count; i++) {
            let_go_with_prefab(version->uses.items[i], &unused);
        }
        S2D_FREE_ARRAY(&allocator, &version->uses);
        S2D_FREE_ARRAY(&allocator, &version->parts);
        S2D_FREE_ARRAY(&allocator, &version->cameras);
        S2D_FREE_ARRAY(&allocator, &version->nested);
        S2D_FREE_ARRAY(&allocator, &version->clone_order);
        S2D_FREE_ARRAY(&allocator, &version->fixups);
        s2d_free(&allocator, version);
    }
}

void s2d_drop_version(s2d_prefab_version *version) {
    s2d_prefab_version *unused = NULL;
    let_go_with_prefab(version, &unused);
    free_versions(unused);
}

s2d_prefab *s2d_prefab_retain(s2d_prefab *prefab) {
    if (S2D_PRESENT(prefab, "prefab")) {
        s2d_ref_retain(&prefab->refs);
    }
    return prefab;
}

void s2d_prefab_release(s2d_prefab *prefab) {
    s2d_prefab_version *unused = NULL;
    if (prefab && s2d_ref_release(&prefab->refs, "prefab", __func__)) {
        free_prefab(prefab, &unused);
        free_versions(unused);
    }
}

/* One that another file instances goes with the last such. */
static void end_prefab(s2d_dependent *in_store) {
    s2d_prefab *prefab = S2D_OWNER(in_store, s2d_prefab, in_store);
    prefab->refs.references = 1;
    s2d_prefab_release(prefab);
}

/* It has one reference, and no version yet. */
static s2d_prefab *create_prefab(s2d_assets *assets, const char *path, bool is_private) {
    const size_t size = strlen(path) + 1;
    s2d_prefab *prefab = s2d_allocate(&assets->hooks.allocator, 1, sizeof *prefab + size);
    if (prefab) {
        *prefab = (s2d_prefab){assets, .in_store.end = end_prefab, .refs.references = 1, .is_private = is_private,
                               .file = {assets, .reload = s2d_reload_prefab}};
        memcpy(prefab->path, path, size);
        s2d_list_push(&assets->prefabs, &prefab->in_store.link);
    }
    if (!prefab ||
        !(is_private || s2d_string_map_put(&assets->hooks.allocator, &assets->prefab_cache, prefab->path, prefab))) {
        s2d_fail_within(path);
        s2d_prefab_release(prefab);
        return NULL;
    }
    return prefab;
}

bool s2d_is_same_file(const s2d_assets *assets, const char *a, const char *b) {
    return strcmp(a, b) == 0 ||
           (!assets->hooks.files.open && strcmp(s2d_path_file_name(a), s2d_path_file_name(b)) == 0 &&
            s2d_same_file(s2d_system_file_identity(a), s2d_system_file_identity(b)));
}

bool s2d_version_uses(const s2d_prefab_version *version, const char *path) {
    const s2d_assets *assets = version->prefab->assets;
    const s2d_prefab *last = NULL;
    for (size_t i = 0; i <= version->nested.count; i++) {
        const s2d_prefab *prefab = (i ? version->nested.items[i - 1].version : version)->prefab;
        if (prefab != last && s2d_is_same_file(assets, prefab->path, path)) {
            return true;
        }
        last = prefab;
    }
    return false;
}

/* ---- Finding the files ---- */

typedef struct open_file {
    s2d_prefab_version *version;
    const s2d_element *at; /* in its tree of nodes */
    size_t depth;          /* of that: even for a node or an override, and odd for a member of one */
} open_file;

typedef struct reading {
    open_file open[S2D_MAX_PREFAB_DEPTH];
    size_t depth;
    s2d_prefab_version *unbuilt, **last; /* each after those that it uses */
} reading;

static bool check_format(const s2d_element *root) {
    const s2d_element *number = root->type == S2D_ELEMENT_OBJECT ? s2d_element_child(root, "scene2d") : NULL;
    int64_t version = 0;
    if (!number) {
        return s2d_fail(s2d_element_document(root)->path, "not a scene file: it has no \"scene2d\": %d",
                        S2D_SCENE_FILE_VERSION);
    }
    if (!s2d_expect(number, S2D_ELEMENT_NUMBER) || !s2d_element_integer(number, 1, INT32_MAX, &version)) {
        return false;
    }
    return (version <= S2D_SCENE_FILE_VERSION ||
            s2d_element_fail(number, "it is of version %d, and this release reads up to version %d: update the library",
                             (int)version, S2D_SCENE_FILE_VERSION)) &&
           s2d_field_require(root, "root");
}

/* The version has one hold, as a prefab's latest does. */
static s2d_prefab_version *open_version(reading *r, s2d_prefab *prefab) {
    const s2d_allocator *allocator = &prefab->assets->hooks.allocator;
    s2d_document *document = s2d_reloadable_open_document(&prefab->file, &(s2d_document_format){0}, prefab->path);
    s2d_prefab_version *version = NULL;
    if (document && check_format(&document->root)) {
        version = s2d_allocate(allocator, 1, sizeof *version);
        if (!version) {
            s2d_fail_within(prefab->path);
        }
    }
    if (!version) {
        s2d_document_free(document);
        return NULL;
    }
    *version = (s2d_prefab_version){prefab,
                                    1,
                                    .document = document,
                                    .assets.arena.allocator = *allocator,
                                    .depth = 1,
                                    .file_hash = prefab->file.uses.items[0].hash};
    r->open[r->depth++] = (open_file){version, s2d_element_child(&document->root, "root"), 0};
    return version;
}

static bool fail_cycle(const reading *r, size_t first, const s2d_element *name, const char *path) {
    char chain[600];
    s2d_writer writer = s2d_start_writing(chain, sizeof chain);
    for (size_t i = first; i < r->depth; i++) {
        s2d_write(&writer, "%s -> ", s2d_path_file_name(r->open[i].version->prefab->path));
    }
    const char *start = r->open[first].version->prefab->path;
    s2d_write(&writer, "%s", s2d_path_file_name(path));
    if (!s2d_is_same_file(r->open[first].version->prefab->assets, path, start)) {
        s2d_write(&writer, " -> ... -> %s", s2d_path_file_name(start));
    }
    return s2d_element_fail(name, "the prefabs make a cycle: %s", chain);
}

/* The version that the file at the top of the stack is to use. If that is new, it is then at the top itself. */
static s2d_prefab_version *find_version(reading *r, const s2d_element *name, const char *path) {
    s2d_assets *assets = r->open[0].version->prefab->assets;
    s2d_prefab *prefab = s2d_string_map_get(&assets->prefab_cache, path);
    for (size_t i = 0; i < r->depth; i++) {
        const char *open = r->open[i].version->prefab->path;
        if (s2d_is_same_file(assets, open, path) ||
            (prefab && prefab->version && s2d_version_uses(prefab->version, open))) {
            fail_cycle(r, i, name, path);
            return NULL;
        }
    }
    if ((prefab && prefab->version ? (size_t)prefab->version->depth : 1) + r->depth > S2D_MAX_PREFAB_DEPTH) {
        s2d_element_fail(name, "prefabs are nested more than %d deep", S2D_MAX_PREFAB_DEPTH);
        return NULL;
    }
    if (prefab) {
        if (!prefab->version ||
            !(prefab->version->scene || prefab->version->next || r->last == &prefab->version->next)) {
            s2d_element_fail(name, "%s is being loaded already", path); /* by a kind's own code */
            return NULL;
        }
        s2d_hold_version(prefab->version);
        return prefab->version;
    }
    prefab = create_prefab(assets, path, false);
    s2d_prefab_version *version = prefab ? prefab->version = open_version(r, prefab) : NULL;
    if (version) {
        s2d_hold_version(version);
    } else {
        s2d_fail_at(name);
    }
    s2d_prefab_release(prefab);
    return version;
}

static bool add_use(reading *r, s2d_prefab_version *version, const s2d_element *name) {
    const s2d_assets *assets = version->prefab->assets;
    const s2d_allocator *allocator = &assets->hooks.allocator;
    char *path = S2D_RESERVE(allocator, &version->uses, version->uses.count + 1)
                     ? s2d_store_find_file(assets, version->prefab->path, name->text)
                     : NULL;
    if (!path) {
        return s2d_fail_at(name);
    }
    s2d_prefab_version *used = find_version(r, name, path);
    s2d_free(allocator, path);
    if (used) {
        version->uses.items[version->uses.count++] = used;
    }
    return used && (s2d_string_map_put(allocator, &version->uses_by_name, name->text, used) || s2d_fail_at(name));
}

/* Goes on to the next element. What is not as it should be is left for the build to refuse. */
static void advance(open_file *file) {
    const s2d_element *at = file->at;
    if (at->first &&
        (file->depth % 2 == 0 || strcmp(at->name, "children") == 0 || strcmp(at->name, "overrides") == 0)) {
        file->at = at->first;
        file->depth++;
        return;
    }
    for (; file->depth > 0 && !at->next; file->depth--) {
        at = at->parent;
    }
    file->at = file->depth > 0 ? at->next : NULL;
}

static bool is_prefab_name(const open_file *file) {
    return file->depth % 2 == 1 && file->at->type == S2D_ELEMENT_STRING && strcmp(file->at->name, "prefab") == 0;
}

/* Once the files that it uses are built, and before it is. */
static bool weigh_instances(s2d_prefab_version *version) {
    s2d_scene_file all = {0};
    for (open_file file = {version, s2d_element_child(&version->document->root, "root"), 0}; file.at; advance(&file)) {
        const s2d_prefab_version *used =
            is_prefab_name(&file) ? s2d_string_map_get(&version->uses_by_name, file.at->text) : NULL;
        if (used && !s2d_spend_bytes(&all, used->bytes, 1)) {
            return s2d_fail_at(file.at);
        }
    }
    return true;
}

/* It comes back to a prefab's name once that file has been counted. */
static bool count_element(reading *r, open_file *file) {
    s2d_prefab_version *version = file->version;
    const s2d_element *at = file->at;
    if (is_prefab_name(file)) {
        const s2d_prefab_version *used = s2d_string_map_get(&version->uses_by_name, at->text);
        if (!used) {
            return add_use(r, version, at);
        }
        version->node_count += used->node_count - (used->node_count > 0);
        version->depth = used->depth >= version->depth ? used->depth + 1 : version->depth;
    } else if (file->depth % 2 == 0 && at->type == S2D_ELEMENT_OBJECT) {
        version->node_count += file->depth == 0 || at->parent->type == S2D_ELEMENT_ARRAY;
    }
    advance(file);
    return s2d_check_node_count(version->node_count) || s2d_fail_at(at);
}

void s2d_watch_prefab(s2d_prefab *prefab) {
    s2d_list_remove(&prefab->file.in_store);
    s2d_reloadable_start(&prefab->file);
}

bool s2d_read_prefab(s2d_prefab *prefab) {
    reading r = {.last = &r.unbuilt};
    s2d_prefab_version *fresh = open_version(&r, prefab), *unused = NULL;
    bool read = fresh != NULL;
    while (read && r.depth > 0) {
        open_file *file = &r.open[r.depth - 1];
        if (file->at) {
            read = count_element(&r, file);
        } else {
            *r.last = file->version;
            r.last = &file->version->next;
            r.depth--;
        }
    }
    for (s2d_prefab_version *version = r.unbuilt; read && version; version = version->next) {
        const bool waits = version->prefab->is_private && !prefab->version;
        read =
            weigh_instances(version) && (waits || s2d_build_model(version, version == fresh ? prefab->version : NULL));
        if (read && !version->prefab->is_private && !version->has_maps) {
            s2d_close_document(version);
            read = s2d_prepare_cloning(version) || s2d_fail_within(version->prefab->path);
        }
        if (read && !waits) {
            s2d_watch_prefab(version->prefab);
        }
    }
    const s2d_error error = s2d_error_save();
    let_go(read ? prefab->version : fresh, &unused);
    prefab->version = read ? fresh : prefab->version;
    free_versions(unused);
    s2d_error_restore(&error);
    return read;
}

s2d_prefab *s2d_open_prefab(s2d_assets *assets, const char *path, bool is_private) {
    char *normal = s2d_path_normalize(&assets->hooks.allocator, path);
    if (!normal) {
        s2d_fail_within(path);
        return NULL;
    }
    s2d_prefab *prefab = is_private ? NULL : s2d_string_map_get(&assets->prefab_cache, normal);
    if (prefab) {
        prefab = (prefab->version && prefab->version->parts.count > 0) || s2d_fail(normal, "it is being loaded already")
                     ? s2d_prefab_retain(prefab)
                     : NULL;
    } else {
        prefab = create_prefab(assets, normal, is_private);
        if (prefab && !s2d_read_prefab(prefab)) {
            s2d_prefab_release(prefab);
            prefab = NULL;
        }
    }
    s2d_free(&assets->hooks.allocator, normal);
    return prefab;
}

s2d_prefab *s2d_prefab_load(s2d_assets *assets, const char *path) {
    return S2D_PRESENT(assets, "store") && S2D_PRESENT(path, "path") ? s2d_open_prefab(assets, path, false) : NULL;
}

const char *s2d_prefab_get_path(const s2d_prefab *prefab) {
    return S2D_PRESENT(prefab, "prefab") ? prefab->path : "";
}

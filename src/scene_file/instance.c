#include "scene_file/instance.h"

#include "camera/camera.h"
#include "nodes/keyframes/player.h"
#include "scene/callbacks.h"

/* `outer` may be NULL. */
static void join(s2d_instance *instance, s2d_instance *outer) {
    instance->outer = outer;
    s2d_list_push(outer ? &outer->inner : &instance->version->prefab->instances, &instance->link);
}

static void release_version(void *version) {
    s2d_drop_version(version);
}

/* Its version goes later, as that may run the game's code. The root's goes when the scene's calls have all run. */
static void end_instance(s2d_scene *scene, s2d_instance *instance, bool at_once) {
    s2d_list_remove(&instance->link);
    if (instance->version->holds > 1 && instance->version->prefab->refs.holds > 1) {
        at_once = true;
    }
    if (at_once) {
        s2d_drop_version(instance->version);
        s2d_free(scene->allocator, instance);
    } else {
        instance->destroy_call = (s2d_destroy_call){.destroy = release_version, .data = instance->version};
        s2d_queue_destroy_call(scene, &instance->destroy_call);
    }
}

/* Those inside it that the game has moved out follow their own prefabs from now on. */
static void drop_instances(s2d_scene *scene, uint32_t slot, void *value) {
    for (s2d_instance *instance = *(s2d_instance **)value, *next = NULL; instance; instance = next) {
        next = instance->next;
        for (s2d_link *link = s2d_list_pop(&instance->inner); link; link = s2d_list_pop(&instance->inner)) {
            join(S2D_OWNER(link, s2d_instance, link), NULL);
        }
        end_instance(scene, instance, slot == S2D_ROOT_SLOT && scene->closing);
    }
}

void s2d_detach_instance(s2d_instance *instance) {
    s2d_list doomed = {0};
    s2d_list_remove(&instance->link);
    s2d_list_push(&doomed, &instance->link);
    for (s2d_link *link = s2d_list_pop(&doomed); link; link = s2d_list_pop(&doomed)) {
        instance = S2D_OWNER(link, s2d_instance, link);
        for (s2d_link *inner = s2d_list_pop(&instance->inner); inner; inner = s2d_list_pop(&instance->inner)) {
            s2d_list_push(&doomed, inner);
        }
        const s2d_node top = instance->parts[0];
        s2d_instance **from = s2d_side_get(top.scene, S2D_SIDE_INSTANCE, top.index);
        while (*from != instance) {
            from = &(*from)->next;
        }
        *from = instance->next;
        end_instance(top.scene, instance, false);
    }
}

s2d_instance *s2d_allocate_instance(s2d_prefab_version *version, bool has_cameras) {
    const size_t parts = version->parts.count, cameras = has_cameras ? version->cameras.count : 0;
    s2d_instance *instance = s2d_allocate(&version->prefab->assets->hooks.allocator, 1,
                                          sizeof *instance + (parts + cameras + 1) * sizeof(s2d_node));
    if (instance) {
        instance->version = version;
        char *end = (char *)&instance->parts[parts];
        instance->cameras = cameras ? (uint64_t *)(end + (uintptr_t)end % sizeof(uint64_t)) : NULL;
    }
    return instance;
}

void s2d_set_instance_cameras(s2d_instance *instance, const s2d_camera_array *cameras) {
    for (size_t i = 0; instance->cameras && i < instance->version->cameras.count; i++) {
        instance->cameras[i] = i < cameras->count && cameras->items[i] ? cameras->items[i]->serial : UINT64_MAX;
    }
}

/* Makes its place in the side table, and empties that. */
static bool clear_top(s2d_node top) {
    static const s2d_side_type type = {S2D_SIDE_INSTANCE, sizeof(s2d_instance *), drop_instances};
    s2d_instance **first = s2d_side_edit(top.scene, &type, top.index, "s2d_instance");
    while (first && *first) {
        s2d_detach_instance(*first);
    }
    return first != NULL;
}

static void link_instance(s2d_instance *instance, s2d_instance *outer) {
    s2d_instance **last = s2d_side_get(instance->parts[0].scene, S2D_SIDE_INSTANCE, instance->parts[0].index);
    while (*last) {
        last = &(*last)->next;
    }
    *last = instance;
    s2d_hold_version(instance->version);
    join(instance, outer);
}

/* `made` has the outermost first, and then for each nested one itself, or else the nearest around it that is alive. */
static bool attach_inner(s2d_instance **made) {
    const s2d_instance *outermost = made[0];
    for (size_t i = 0; i < outermost->version->nested.count; i++) {
        const s2d_nested_instance *nested = &outermost->version->nested.items[i];
        made[i + 1] = made[nested->outer];
        if (s2d_is_alive(outermost->parts[nested->first])) {
            s2d_instance *inner = made[i + 1] = s2d_allocate_instance(nested->version, false);
            if (!inner) {
                return false;
            }
            memcpy(inner->parts, outermost->parts + nested->first, nested->version->parts.count * sizeof(s2d_node));
            link_instance(inner, made[nested->outer]);
        }
    }
    return true;
}

bool s2d_attach_instance(s2d_instance *instance) {
    const s2d_prefab_version *version = instance->version;
    const s2d_allocator *allocator = &version->prefab->assets->hooks.allocator;
    s2d_instance *few[16];
    s2d_instance **made = version->nested.count < S2D_COUNT_OF(few)
                              ? few
                              : s2d_allocate(allocator, version->nested.count + 1, sizeof(s2d_instance *));
    bool attached = made && S2D_ALIVE(instance->parts[0]) && clear_top(instance->parts[0]);
    for (size_t i = 0; attached && i < version->nested.count; i++) {
        const s2d_node top = instance->parts[version->nested.items[i].first];
        attached = !s2d_is_alive(top) || clear_top(top);
    }
    if (attached) {
        link_instance(made[0] = instance, NULL);
        attached = attach_inner(made);
        if (!attached) {
            s2d_detach_instance(instance);
        }
    } else {
        s2d_free(allocator, instance);
    }
    if (made != few) {
        s2d_free(allocator, (void *)made);
    }
    return attached;
}

bool s2d_replace_instance(s2d_instance *instance) {
    const s2d_instance *old = s2d_instance_of(instance->parts[0]), *outer = old ? old->outer : NULL;
    const s2d_node outer_top = outer ? outer->parts[0] : (s2d_node){0};
    if (!s2d_attach_instance(instance)) {
        return false;
    }
    /* That may have replaced the outer one too, if the game has moved it inside. */
    for (s2d_instance *at = outer ? s2d_instance_of(outer_top) : NULL; at; at = at->next) {
        if (at == outer) {
            s2d_list_remove(&instance->link);
            join(instance, at);
        }
    }
    return true;
}

/* Takes what s2d_build_in_place() has left in the version. */
static s2d_instance *take_first_build(s2d_prefab_version *version, bool is_scene) {
    s2d_instance *instance = s2d_allocate_instance(version, is_scene);
    if (instance) {
        memcpy(instance->parts, version->parts.items, version->parts.count * sizeof(s2d_node));
        s2d_set_instance_cameras(instance, &version->cameras);
    } else {
        s2d_fail_within(version->prefab->path);
        s2d_destroy_quietly(version->parts.items[0]);
    }
    memset(version->parts.items, 0, version->parts.count * sizeof(s2d_node));
    for (size_t i = 0; i < version->cameras.count; i++) {
        version->cameras.items[i] = NULL;
    }
    return instance;
}

static s2d_instance *copy_model(s2d_prefab_version *version, s2d_node parent) {
    s2d_instance *instance = s2d_allocate_instance(version, false);
    if (instance && s2d_copy_model(version, parent, instance->parts)) {
        return instance;
    }
    if (!instance || !version->document) { /* a build has named the place */
        s2d_fail_within(version->prefab->path);
    }
    s2d_free(parent.scene->allocator, instance);
    return NULL;
}

/* Or a prefab that fades in would show whole until the next update. A load leaves that to the update, so that saving
 * it gives the same bytes. */
static void show_keyframes(const s2d_instance *instance) {
    const s2d_node top = instance->parts[0];
    for (size_t i = 0; s2d_is_alive(top) && s2d_instance_of(top) == instance && i < instance->version->parts.count;
         i++) {
        const s2d_node part = instance->parts[i];
        if (s2d_is_alive(part) && s2d_kind_of(part.scene, part.index) == s2d_keyframe_player_kind()) {
            s2d_show_unbound_keyframes(part);
        }
    }
}

/* With `is_scene`, `parent` is the root of a new scene. */
static s2d_node instantiate(s2d_prefab *prefab, s2d_node parent, bool is_scene) {
    s2d_prefab_version *version = prefab->version;
    s2d_hold_version(version);
    s2d_scene_enter(parent.scene);
    s2d_instance *instance = version->scene                                  ? copy_model(version, parent)
                             : s2d_build_in_place(version, parent, is_scene) ? take_first_build(version, is_scene)
                                                                             : NULL;
    s2d_node top = instance ? instance->parts[0] : (s2d_node){0};
    if (instance && !s2d_attach_instance(instance)) {
        s2d_fail_within(prefab->path);
        s2d_destroy_quietly(top);
        top = (s2d_node){0};
    }
    if (version->has_players && top.scene && !prefab->is_private) {
        show_keyframes(instance);
    }
    s2d_drop_version(version);
    s2d_run_destroy_calls(parent.scene);
    return s2d_scene_leave(parent.scene) || (top.scene && s2d_fail(prefab->path, "a callback destroyed the scene"))
               ? top
               : (s2d_node){0};
}

s2d_node s2d_prefab_spawn(s2d_prefab *prefab, s2d_node parent) {
    return S2D_PRESENT(prefab, "prefab") && S2D_ALIVE(parent) && s2d_check_unlocked(parent.scene, __func__) &&
                   s2d_check_store(prefab->assets, parent.scene->assets, "prefab", __func__)
               ? instantiate(prefab, parent, false)
               : (s2d_node){0};
}

static s2d_node load(s2d_node parent, const char *path, bool is_scene) {
    s2d_scene_enter(parent.scene);
    s2d_prefab *prefab = s2d_open_prefab(parent.scene->assets, path, true);
    s2d_prefab_version *version = prefab ? prefab->version : NULL;
    /* Cameras that are left out are still checked, in a model. */
    const bool needs_model = version && !is_scene && s2d_element_child(&version->document->root, "cameras");
    const s2d_node top = version && (!needs_model || s2d_build_model(version, NULL))
                             ? instantiate(prefab, parent, is_scene)
                             : (s2d_node){0};
    if (top.scene) {
        if (needs_model) {
            s2d_close_document(version);
        }
        prefab->file.prepare = s2d_prepare_prefab;
        s2d_watch_prefab(prefab);
    }
    s2d_prefab_release(prefab);
    return s2d_scene_leave(parent.scene) ? top : (s2d_node){0};
}

s2d_node s2d_node_load(s2d_node parent, const char *path) {
    return S2D_ALIVE(parent) && S2D_PRESENT(path, "path") && s2d_check_unlocked(parent.scene, __func__)
               ? load(parent, path, false)
               : (s2d_node){0};
}

s2d_scene *s2d_scene_load(s2d_assets *assets, const char *path) {
    if (!S2D_PRESENT(path, "path")) {
        return NULL;
    }
    s2d_scene *scene = assets ? s2d_create_model_scene(assets) : s2d_scene_create(NULL);
    if (!scene) {
        s2d_fail_within(path);
        return NULL;
    }
    if (assets) {
        s2d_store_hold(assets);
    }
    s2d_scene_enter(scene);
    const bool loaded = load(s2d_scene_root(scene), path, true).scene != NULL;
    const s2d_error error = s2d_error_save();
    scene->destroy_pending |= !loaded;
    const bool stands = s2d_scene_leave(scene);
    s2d_error_restore(&error);
    return stands ? scene : NULL;
}

s2d_prefab *s2d_node_get_prefab(s2d_node node) {
    const s2d_instance *instance = S2D_ALIVE(node) ? s2d_instance_of(node) : NULL;
    instance = instance && instance->version->prefab->is_private ? instance->next : instance;
    return instance ? instance->version->prefab : NULL;
}

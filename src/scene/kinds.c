/* The public side of node kinds. */
#include "scene/kinds.h"

#include "scene/bounds.h"
#include "scene/lifetime.h"
#include "scene/outdated.h"
#include "scene/sleep.h"
#include "scene/writer.h"

#include <string.h>

static const char *name_of(const s2d_kind *kind) {
    return kind->name ? kind->name : "";
}

static S2D_COLD bool fail_kind(s2d_node node, const s2d_kind *kind, const char *call) {
    const s2d_node_words words = s2d_words_for_node(node);
    const char *name = name_of(kind);
    if (name[0] == '\0') {
        return s2d_fail(call, "%s is of another kind", words.text);
    }
    const char *prefix = s2d_kind_entry_of(node)->frame_calls;
    const char *verb = strstr(call, "_set_frame") ? "set" : strstr(call, "_get_frame") ? "get" : NULL;
    if (prefix && verb) {
        return s2d_fail(call, "%s is not a %s: use %s_%s_frame()", words.text, name, prefix, verb);
    }
    return s2d_fail(call, "%s is not %s %s", words.text, strchr("aeiou", name[0]) ? "an" : "a", name);
}

bool s2d_check_kind(s2d_node node, const s2d_kind *kind, const char *call) {
    if (!s2d_is_alive(node)) {
        s2d_fail_node(node, call);
        return false;
    }
    return s2d_kind_of(node.scene, node.index) == kind || fail_kind(node, kind, call);
}

void *s2d_data_of_kind(s2d_node node, const s2d_kind *kind, const char *call) {
    if (!s2d_check_kind(node, kind, call)) {
        return NULL;
    }
    s2d_catch_up(node.scene, node.index);
    return s2d_data_of(node.scene, node.index);
}

s2d_node s2d_node_create_kind(s2d_node parent, const s2d_kind *kind, const void *data) {
    if (!S2D_ALIVE(parent) || !S2D_PRESENT(kind, "kind")) {
        return (s2d_node){0};
    }
    /* A copy of a built-in node's bytes would share its memory, and both would free that. */
    if (kind->built_in && (data || kind->data_size > 0)) {
        s2d_fail(__func__, "the kind \"%s\" is built in: make such a node with its own function, or clone one",
                 name_of(kind));
        return (s2d_node){0};
    }
    if (kind->needs_data && (!data || kind->data_size == 0)) {
        s2d_fail(__func__, "the kind \"%s\" needs data: make such a node with its own function, or clone one",
                 name_of(kind));
        return (s2d_node){0};
    }
    return s2d_spawn_kind(parent, kind, data, __func__);
}

s2d_node s2d_spawn_kind(s2d_node parent, const s2d_kind *kind, const void *data, const char *call) {
    const uint32_t slot = s2d_spawn_with_data(parent, kind, data, call);
    if (slot) {
        s2d_arm_destroy(parent.scene, slot);
    }
    return s2d_handle(parent.scene, slot);
}

s2d_node s2d_spawn_centered(s2d_node parent, const s2d_kind *kind, const void *data, s2d_vec2 size, const char *call) {
    if (!s2d_finite2(size.x, size.y)) {
        s2d_fail_not_finite(call);
        return (s2d_node){0};
    }
    if (size.x < 0 || size.y < 0) {
        s2d_fail(call, "the size is %g x %g, but must not be negative", size.x, size.y);
        return (s2d_node){0};
    }
    const uint32_t slot = s2d_spawn_with_data(parent, kind, data, call);
    if (slot) {
        parent.scene->nodes.shapes[slot].size = size;
        parent.scene->nodes.shapes[slot].anchor = (s2d_vec2){0.5F, 0.5F};
        s2d_shape_changed(parent.scene, slot);
        s2d_arm_destroy(parent.scene, slot);
    }
    return s2d_handle(parent.scene, slot);
}

const s2d_kind *s2d_node_get_kind(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_kind_of(node.scene, node.index) : NULL;
}

void *s2d_node_get_kind_data(s2d_node node, const s2d_kind *kind) {
    const bool fits = S2D_PRESENT(kind, "kind") && s2d_check_kind(node, kind, __func__);
    return fits && kind->data_size > 0 ? s2d_data_of(node.scene, node.index) : NULL;
}

bool s2d_node_invalidate(s2d_node node) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    s2d_invalidate_content(node.scene, node.index);
    if (s2d_kind_of(node.scene, node.index)->measure) {
        s2d_mark_for_layout(node.scene, node.index, true);
    }
    return true;
}

bool s2d_node_set_updating(s2d_node node, bool updating) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    const s2d_kind *kind = s2d_kind_of(node.scene, node.index);
    if (updating && !kind->update) {
        return s2d_fail(__func__, "%s is of a kind that has no update function", s2d_words_for_node(node).text);
    }
    if (updating && !s2d_set_has(&node.scene->dormant, node.index)) {
        s2d_set_add(&node.scene->updating, node.index);
    } else if (!updating && kind->update) {
        s2d_wake(node.scene, node.index);
        s2d_set_remove(&node.scene->updating, node.index);
        s2d_set_remove(&node.scene->due, node.index);
    }
    return true;
}

bool s2d_node_get_updating(s2d_node node) {
    return S2D_ALIVE(node) && s2d_kind_of(node.scene, node.index)->update &&
           (s2d_set_has(&node.scene->updating, node.index) || s2d_set_has(&node.scene->dormant, node.index));
}

bool s2d_fail_sprite(s2d_node node, const char *call) {
    return s2d_check_kind(node, &(const s2d_kind){.name = "sprite"}, call);
}

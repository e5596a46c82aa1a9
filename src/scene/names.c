/* Names, and lookup by path. */
#include "scene/child_index.h"
#include "scene/writer.h"

#include <stdio.h>
#include <string.h>

static void drop_name(s2d_scene *scene, uint32_t slot, void *value) {
    (void)slot;
    s2d_free(scene->allocator, *(char **)value);
}

bool s2d_node_set_name(s2d_node node, const char *name) {
    static const s2d_side_type type = {S2D_SIDE_NAME, sizeof(char *), drop_name};
    char **stored = S2D_ALIVE(node) ? s2d_side_edit(node.scene, &type, node.index, __func__) : NULL;
    if (!stored) {
        return false;
    }
    char *copy = NULL;
    if (name && name[0]) {
        copy = s2d_copy_text(node.scene->allocator, name, strlen(name));
        if (!copy) {
            return s2d_fail_within(__func__);
        }
    }
    s2d_child_index *index = s2d_child_index_of(node.scene, node.scene->nodes.parents[node.index]);
    s2d_unindex_name(node.scene, index, node.index);
    s2d_free(node.scene->allocator, *stored);
    *stored = copy;
    s2d_index_name(node.scene, index, node.index);
    return true;
}

const char *s2d_node_get_name(s2d_node node) {
    const char *name = S2D_ALIVE(node) ? s2d_name_of(node.scene, node.index) : NULL;
    return name ? name : "";
}

static const char *end_of_part(const char *part) {
    while (*part && *part != '/') {
        part += s2d_is_escape(part) ? 2 : 1;
    }
    return part;
}

static bool is_dots(const char *part, const char *end, size_t count) {
    return (size_t)(end - part) == count && strncmp(part, "..", count) == 0;
}

static uint32_t follow_part(s2d_scene *scene, uint32_t slot, const char *part, const char *end) {
    if (part == end || is_dots(part, end, 1)) {
        return slot;
    }
    return is_dots(part, end, 2) ? scene->nodes.parents[slot] : s2d_find_child(scene, slot, (s2d_path_part){part, end});
}

static void fail_to_follow(s2d_node parent, const char *part, const char *end, const char *call) {
    if (is_dots(part, end, 2)) {
        s2d_fail(call, "the path has \"..\" at the root, which has no parent");
        s2d_mark_miss();
        return;
    }
    char wanted[201];
    (void)snprintf(wanted, sizeof wanted, "%.*s", (int)(end - part), part);
    s2d_nearest_name nearest = {.wanted = wanted};
    s2d_offer_children(parent.scene, parent.index, &nearest);
    char where[sizeof(s2d_node_words) + 64];
    (void)snprintf(where, sizeof where, "%s: in %s", call, s2d_words_for_node(parent).text);
    s2d_fail_unknown_name(where, "child", &nearest);
}

s2d_node s2d_node_find(s2d_node node, const char *path) {
    if (!S2D_ALIVE(node) || !S2D_PRESENT(path, "path")) {
        return (s2d_node){0};
    }
    uint32_t slot = path[0] == '/' ? S2D_ROOT_SLOT : node.index;
    for (const char *part = path; *part && slot;) {
        const char *end = end_of_part(part);
        const s2d_node parent = s2d_handle(node.scene, slot);
        slot = follow_part(node.scene, slot, part, end);
        if (!slot) {
            fail_to_follow(parent, part, end, __func__);
        }
        part = end + (*end == '/');
    }
    return s2d_handle(node.scene, slot);
}

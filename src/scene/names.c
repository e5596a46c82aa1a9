/* Names, and lookup by path. */
#include "base/nearest_name.h"
#include "scene/side_tables.h"
#include "scene/writer.h"

#include <stdio.h>
#include <string.h>

static void drop_name(s2d_scene *scene, uint32_t slot, void *value) {
    (void)slot;
    s2d_free(scene->allocator, *(char **)value);
}

/* Or NULL. */
static const char *name_of(const s2d_scene *scene, uint32_t slot) {
    char *const *name = s2d_side_get(scene, S2D_SIDE_NAME, slot);
    return name ? *name : NULL;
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
    s2d_free(node.scene->allocator, *stored);
    *stored = copy;
    return true;
}

const char *s2d_node_get_name(s2d_node node) {
    const char *name = S2D_ALIVE(node) ? name_of(node.scene, node.index) : NULL;
    return name ? name : "";
}

static bool is_escape(const char *text) {
    return text[0] == '\\' && (text[1] == '/' || text[1] == '\\');
}

static const char *end_of_part(const char *part) {
    while (*part && *part != '/') {
        part += is_escape(part) ? 2 : 1;
    }
    return part;
}

static bool part_is_name(const char *part, const char *end, const char *name) {
    for (; part < end; part++, name++) {
        part += is_escape(part);
        if (*part != *name) {
            return false;
        }
    }
    return *name == '\0';
}

static uint32_t follow_part(const s2d_scene *scene, uint32_t slot, const char *part, const char *end) {
    if (part == end || part_is_name(part, end, ".")) {
        return slot;
    }
    if (part_is_name(part, end, "..")) {
        return scene->nodes.parents[slot];
    }
    uint32_t child = scene->nodes.links[slot].first_child;
    for (; child; child = scene->nodes.links[child].next) {
        const char *name = name_of(scene, child);
        if (name && part_is_name(part, end, name)) {
            break;
        }
    }
    return child;
}

static void fail_to_follow(s2d_node parent, const char *part, const char *end, const char *call) {
    const s2d_scene *scene = parent.scene;
    if (part_is_name(part, end, "..")) {
        s2d_fail(call, "the path has \"..\" at the root, which has no parent");
        s2d_mark_miss();
        return;
    }
    char wanted[201];
    (void)snprintf(wanted, sizeof wanted, "%.*s", (int)(end - part), part);
    s2d_nearest_name nearest = {.wanted = wanted};
    for (uint32_t child = scene->nodes.links[parent.index].first_child; child; child = scene->nodes.links[child].next) {
        const char *name = name_of(scene, child);
        s2d_nearest_name_offer(&nearest, name ? name : "");
    }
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

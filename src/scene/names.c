/* Names, and lookup by path. */
#include "scene/extras.h"

#include <string.h>

bool s2d_node_set_name(s2d_node node, const char *name) {
    s2d_extras *extras = S2D_ALIVE(node) ? s2d_edit_extras(node.scene, node.index, __func__) : NULL;
    if (!extras) {
        return false;
    }
    char *copy = NULL;
    if (name && name[0]) {
        copy = s2d_copy_text(node.scene->allocator, name, strlen(name));
        if (!copy) {
            return s2d_fail_within(__func__);
        }
    }
    s2d_free(node.scene->allocator, extras->name);
    extras->name = copy;
    return true;
}

const char *s2d_node_get_name(s2d_node node) {
    const char *name = S2D_ALIVE(node) ? s2d_extras_of(node.scene, node.index)->name : NULL;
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
        const char *name = s2d_extras_of(scene, child)->name;
        if (name && part_is_name(part, end, name)) {
            break;
        }
    }
    return child;
}

s2d_node s2d_node_find(s2d_node node, const char *path) {
    if (!S2D_ALIVE(node) || !S2D_PRESENT(path, "path")) {
        return (s2d_node){0};
    }
    uint32_t slot = path[0] == '/' ? S2D_ROOT_SLOT : node.index;
    for (const char *part = path; *part && slot;) {
        const char *end = end_of_part(part);
        slot = follow_part(node.scene, slot, part, end);
        if (!slot) {
            s2d_fail(__func__, "there is no \"%.*s\" on the path \"%s\"", (int)(end - part), part, path);
        }
        part = end + (*end == '/');
    }
    return s2d_handle(node.scene, slot);
}

#include "scene_file/node_paths.h"

#include "scene/child_index.h"
#include "scene/writer.h"

#include <scene2d/node.h>
#include <scene2d/reflection.h>
#include <stdio.h>

static s2d_node skip_generated(s2d_node node) {
    while (node.scene && s2d_node_is_generated(node)) {
        node = s2d_node_get_next_sibling(node);
    }
    return node;
}

s2d_node s2d_first_saved_child(s2d_node node) {
    return skip_generated(s2d_node_get_first_child(node));
}

s2d_node s2d_next_saved_sibling(s2d_node node) {
    return skip_generated(s2d_node_get_next_sibling(node));
}

s2d_node s2d_next_saved_node(s2d_node top, s2d_node node, bool descends) {
    s2d_node next = descends ? s2d_first_saved_child(node) : (s2d_node){0};
    for (; !next.scene && node.index != top.index; node = s2d_node_get_parent(node)) {
        next = s2d_next_saved_sibling(node);
    }
    return next;
}

static uint64_t key_of_place(uint32_t parent, uint32_t number) {
    return (uint64_t)parent << 32 | number;
}

/* From each child's slot to its number, or else from its parent and number to its slot. */
static bool number_children(s2d_node_paths *paths, bool by_slot) {
    if (paths->numbers) {
        return true;
    }
    size_t count = 0;
    for (s2d_node node = paths->top; node.scene; node = s2d_next_saved_node(paths->top, node, true)) {
        count++;
    }
    paths->numbers = s2d_arena_allocate(paths->arena, count, sizeof *paths->numbers);
    for (s2d_node node = paths->top; paths->numbers && node.scene; node = s2d_next_saved_node(paths->top, node, true)) {
        uint32_t number = 0;
        for (s2d_node child = s2d_first_saved_child(node); child.scene;
             child = s2d_next_saved_sibling(child), number++) {
            paths->numbers[paths->count++] =
                by_slot ? (s2d_keyed){child.index, number} : (s2d_keyed){key_of_place(node.index, number), child.index};
        }
    }
    s2d_sort_keyed(paths->numbers, paths->count);
    return paths->numbers != NULL;
}

static bool is_number(const char *part, size_t length) {
    return part[0] == '#' && length > 1 && length <= 10 && strspn(part + 1, "0123456789") == length - 1;
}

static s2d_node follow_part(s2d_node_paths *paths, s2d_node parent, const char *part, size_t length) {
    if (length == 0 || (length == 1 && part[0] == '.')) {
        return parent;
    }
    if (is_number(part, length)) {
        const uint32_t number = (uint32_t)strtoul(part + 1, NULL, 10);
        if (!number_children(paths, false)) {
            return (s2d_node){0};
        }
        const s2d_keyed *found = s2d_find_keyed(paths->numbers, paths->count, key_of_place(parent.index, number));
        if (!found) {
            s2d_fail(__func__, "%s has no child #%u", s2d_words_for_node(parent).text, (unsigned)number);
        }
        return s2d_handle(parent.scene, found ? (uint32_t)found->index : S2D_NO_SLOT);
    }
    const uint32_t slot = s2d_find_child(parent.scene, parent.index, (s2d_path_part){part, part + length});
    if (!slot) {
        char wanted[201];
        (void)snprintf(wanted, sizeof wanted, "%.*s", length < sizeof wanted ? (int)length : 200, part);
        s2d_nearest_name nearest = {.wanted = wanted};
        s2d_offer_children(parent.scene, parent.index, &nearest);
        s2d_fail_unknown_name(s2d_words_for_node(parent).text, "child", &nearest);
    }
    return s2d_handle(parent.scene, slot);
}

s2d_node s2d_follow_node_path(s2d_node_paths *paths, s2d_node from, const char *path) {
    while (*path && from.scene) {
        size_t length = 0;
        while (path[length] && path[length] != '/') {
            length += s2d_is_escape(path + length) ? 2 : 1;
        }
        from = follow_part(paths, from, path, length);
        path += length + (path[length] == '/');
    }
    return from;
}

/* Writes a node's part of a path so that it ends at `end`, unless that is NULL. Returns its length, or 0 on failure. */
static size_t put_part(s2d_node_paths *paths, s2d_node node, char *end) {
    const char *name = s2d_node_get_name(node);
    const uint32_t parent = node.scene->nodes.parents[node.index];
    char number[24];
    if (!name[0] || strcmp(name, ".") == 0 || is_number(name, strlen(name)) ||
        s2d_find_child(node.scene, parent, (s2d_path_part){name, NULL}) != node.index) {
        const s2d_keyed *found =
            number_children(paths, true) ? s2d_find_keyed(paths->numbers, paths->count, node.index) : NULL;
        if (!found) {
            return paths->numbers && s2d_fail(__func__, "%s is not in the file", s2d_words_for_node(node).text);
        }
        (void)snprintf(number, sizeof number, "#%zu", found->index);
        name = number;
    }
    size_t length = 0;
    for (size_t i = strlen(name); i-- > 0;) {
        const size_t escaped = name[i] == '/' || name[i] == '\\';
        length += 1 + escaped;
        if (end) {
            *(end - length) = '\\';
            *(end - length + escaped) = name[i];
        }
    }
    return length;
}

const char *s2d_make_node_path(s2d_node_paths *paths, s2d_node from, s2d_node node) {
    size_t size = 0;
    for (s2d_node at = node; at.index != from.index; at = s2d_node_get_parent(at)) {
        const size_t length = put_part(paths, at, NULL);
        if (length == 0) {
            return NULL;
        }
        size += length + 1;
    }
    char *path = size ? s2d_arena_allocate(paths->arena, size, 1) : NULL;
    for (size_t end = size; path && end > 0; node = s2d_node_get_parent(node)) {
        path[end - 1] = end < size ? '/' : '\0';
        end -= 1 + put_part(paths, node, path + end - 1);
    }
    return size ? path : ".";
}

/* A subtree as text. */
#include "reflection/bindings.h"
#include "reflection/kinds.h"
#include "scene/callbacks.h"

#include <string.h>

/* Those that a file would have, and also where a layout or a frame has put it. */
static bool is_of_interest(s2d_binding binding) {
    const char *name = binding.desc->name;
    if (binding.desc->type == S2D_VARIANT_VEC2 && (strcmp(name, "position") == 0 || strcmp(name, "size") == 0)) {
        const s2d_vec2 vector = s2d_peek_bound(&binding, name).vec2;
        if (vector.x != 0 || vector.y != 0) {
            return true;
        }
    }
    return s2d_binding_should_save(binding) && strcmp(name, "name") != 0;
}

static bool write_line(s2d_writer *writer, s2d_node node, size_t depth, const char *call) {
    enum { DEEPEST_INDENT = 32 }; /* or a long chain would take the square of its length */
    s2d_write(writer, "%*s", 2 * (depth < DEEPEST_INDENT ? (int)depth : DEEPEST_INDENT), "");
    if (depth > DEEPEST_INDENT) {
        s2d_write(writer, "[%zu] ", depth);
    }
    s2d_write_node(writer, node);
    s2d_binding binding = {.node = node, .kind = s2d_node_get_kind(node)};
    const s2d_row_groups groups = s2d_rows_of_kind(binding.kind);
    if (binding.kind->property_count > 0 && s2d_node_list_properties(node, NULL, 0) == 0) {
        return s2d_fail_within(call);
    }
    for (const s2d_rows *rows = groups.at; rows < groups.at + S2D_COUNT_OF(groups.at); rows++) {
        for (size_t i = 0; i < rows->count; i++) {
            binding.desc = binding.top = &rows->items[i];
            if (is_of_interest(binding)) {
                s2d_write(writer, " %s=", binding.desc->name);
                if (!s2d_write_bound(writer, &binding, call)) {
                    return false;
                }
            }
        }
    }
    s2d_write(writer, "\n");
    return true;
}

size_t s2d_node_dump(s2d_node node, char *text, size_t capacity) {
    if (capacity > 0 && !S2D_PRESENT(text, "text buffer")) {
        return 0;
    }
    s2d_writer writer = s2d_start_writing(text, capacity);
    if (!S2D_ALIVE(node)) {
        return 0;
    }
    const s2d_nodes *nodes = &node.scene->nodes;
    size_t depth = 0;
    uint32_t slot = node.index;
    s2d_scene_enter(node.scene);
    for (; slot && write_line(&writer, s2d_handle(node.scene, slot), depth, __func__); depth++) {
        const uint32_t next = s2d_walk(nodes, node.index, slot, true);
        for (; next && slot != nodes->parents[next]; slot = nodes->parents[slot]) {
            depth--;
        }
        slot = next;
    }
    s2d_scene_leave(node.scene);
    return slot ? s2d_start_writing(text, capacity).length : writer.length;
}

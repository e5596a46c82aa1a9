/* A subtree as text. */
#include "assets/texture.h"
#include "nodes/label/label.h"
#include "scene/effects.h"
#include "scene/sync.h"
#include "scene/writer.h"

#include <scene2d/filter.h>
#include <scene2d/scene2d.h>

static void write_content(s2d_writer *writer, s2d_node node) {
    const s2d_nodes *nodes = &node.scene->nodes;
    if (S2D_IS(nodes, sprites, node.index)) {
        const s2d_frame *frame = s2d_frame_of(node.scene, node.index);
        const s2d_rect rect = frame->desc.rect;
        const char *path = s2d_texture_path(frame->texture);
        if (path) {
            s2d_write(writer, " texture=");
            s2d_write_quoted(writer, path);
        }
        if (frame != &frame->texture->frame) {
            s2d_write(writer, " frame=(%g %g %g %g)", rect.x, rect.y, rect.w, rect.h);
        }

    } else if (s2d_node_get_kind(node) == s2d_label_kind()) {
        s2d_write(writer, " text=");
        s2d_write_quoted(writer, s2d_label_get_text(node));
    }
}

static void write_floats(s2d_writer *writer, const float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s2d_write(writer, "%s%g", i > 0 ? " " : count > 1 ? "=(" : "=", floats[i]);
    }
    s2d_write(writer, "%s", count > 1 ? ")" : "");
}

/* Unless it has its usual value. */
static void write_property(s2d_writer *writer, s2d_node node, s2d_prop property) {
    const s2d_property_row *row = &s2d_property_table[property];
    const s2d_value value = s2d_get_property(node.scene, node.index, property);
    const bool is_roots_mask = node.index == S2D_ROOT_SLOT && property == S2D_PROP_CAMERA_MASK;
    if (is_roots_mask ? value.integer == 1 : s2d_is_initial_value(property, &value)) {
        return;
    }
    s2d_write(writer, " %s", row->name);
    switch (row->type) {
    case S2D_VALUE_BOOL:
        break;
    case S2D_VALUE_INT:
        s2d_write(writer, "=%d", (int)value.integer);
        break;
    case S2D_VALUE_BITS:
        s2d_write(writer, "=0x%X", (unsigned)value.integer);
        break;
    case S2D_VALUE_ENUM:
        s2d_write(writer, "=%s", row->value_names[value.integer]);
        break;
    case S2D_VALUE_COLOR:
        s2d_write(writer, "=#%02X%02X%02X%02X", value.color.r, value.color.g, value.color.b, value.color.a);
        break;
    default:
        write_floats(writer, value.floats,
                     row->type == S2D_VALUE_ANGLES && value.pair.x == value.pair.y ? 1 : s2d_floats_in(row->type));
    }
}

static void write_references(s2d_writer *writer, s2d_node node) {
    const s2d_clip *clip = s2d_clip_of(node.scene, node.index);
    s2d_write(writer, "%s", s2d_node_get_material(node) ? " material" : "");
    if (s2d_node_list_filters(node, NULL, 0) > 0) {
        s2d_write(writer, " filters=%zu", s2d_node_list_filters(node, NULL, 0));
    }
    if (clip->has_rect) {
        s2d_write(writer, " clip=(%g %g %g %g)", clip->rect.x, clip->rect.y, clip->rect.w, clip->rect.h);
    } else if (s2d_is_alive(clip->mask)) {
        s2d_write(writer, " %s=(", clip->inverted ? "inverted-mask" : "mask");
        s2d_write_node(writer, clip->mask);
        s2d_write(writer, ")");
    }
    s2d_write(writer, "%s", s2d_node_is_pinned(node) ? " pinned" : "");
}

static void write_line(s2d_writer *writer, s2d_node node, size_t depth) {
    enum { DEEPEST_INDENT = 32 }; /* or a long chain would take the square of its length */
    s2d_write(writer, "%*s", 2 * (depth < DEEPEST_INDENT ? (int)depth : DEEPEST_INDENT), "");
    if (depth > DEEPEST_INDENT) {
        s2d_write(writer, "[%zu] ", depth);
    }
    s2d_write_node(writer, node);
    s2d_refresh_node(node.scene, node.index);
    write_content(writer, node);
    for (s2d_prop property = 0; property < S2D_PROP_PICK_MODE; property++) {
        write_property(writer, node, property);
    }
    write_references(writer, node);
    for (s2d_prop property = S2D_PROP_PICK_MODE; property < S2D_PROPERTIES; property++) {
        write_property(writer, node, property);
    }
    s2d_write(writer, "\n");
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
    for (uint32_t slot = node.index; slot; depth++) {
        write_line(&writer, s2d_handle(node.scene, slot), depth);
        const uint32_t next = s2d_walk(nodes, node.index, slot, true);
        for (; next && slot != nodes->parents[next]; slot = nodes->parents[slot]) {
            depth--;
        }
        slot = next;
    }
    return writer.length;
}

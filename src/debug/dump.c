/* A subtree as text. */
#include "assets/texture.h"
#include "nodes/label/label.h"
#include "scene/extras.h"
#include "scene/writer.h"

#include <scene2d/scene2d.h>

static void write_pair(s2d_writer *writer, const char *name, s2d_vec2 pair, float usual) {
    if (pair.x != usual || pair.y != usual) {
        s2d_write(writer, " %s=(%g %g)", name, pair.x, pair.y);
    }
}

static void write_number(s2d_writer *writer, const char *name, float number, float usual) {
    if (number != usual) {
        s2d_write(writer, " %s=%g", name, number);
    }
}

static void write_flag(s2d_writer *writer, const char *name, bool set) {
    if (set) {
        s2d_write(writer, " %s", name);
    }
}

static void write_content(s2d_writer *writer, s2d_node node) {
    const s2d_nodes *nodes = &node.scene->nodes;
    if (S2D_IS(nodes, framed, node.index)) {
        const s2d_frame *frame = nodes->data[node.index];
        const s2d_rect rect = frame->desc.rect;
        const char *path = s2d_texture_path(frame->texture);
        if (path) {
            s2d_write(writer, " texture=");
            s2d_write_quoted(writer, path);
        }
        if (frame != &frame->texture->frame) {
            s2d_write(writer, " frame=(%g %g %g %g)", rect.x, rect.y, rect.w, rect.h);
        }
        write_flag(writer, "flip-x", s2d_sprite_get_flip_x(node));
        write_flag(writer, "flip-y", s2d_sprite_get_flip_y(node));
    } else if (s2d_node_get_kind(node) == s2d_label_kind()) {
        s2d_write(writer, " text=");
        s2d_write_quoted(writer, s2d_label_get_text(node));
    }
}

static void write_place(s2d_writer *writer, s2d_node node) {
    const s2d_extras *extras = s2d_extras_of(node.scene, node.index);
    const s2d_vec2 rotation = s2d_node_get_rotation_xy(node);
    write_pair(writer, "position", s2d_node_get_position(node), 0);
    write_pair(writer, "size", s2d_node_get_size(node), 0);
    write_pair(writer, "anchor", s2d_node_get_anchor(node), 0);
    write_flag(writer, "ignore-anchor", s2d_node_get_ignore_anchor(node));
    if (rotation.x == rotation.y) {
        write_number(writer, "rotation", rotation.x, 0);
    } else {
        write_pair(writer, "rotation", rotation, 0);
    }
    write_pair(writer, "scale", s2d_node_get_scale(node), 1);
    write_pair(writer, "skew", extras->skew, 0);
    if (extras->has_additional) {
        const s2d_affine m = extras->additional;
        s2d_write(writer, " additional=(%g %g %g %g %g %g)", m.a, m.b, m.c, m.d, m.tx, m.ty);
    }
    write_pair(writer, "parallax", extras->parallax.ratio, 1);
    write_pair(writer, "repeat", extras->parallax.period, 0);
    if (s2d_node_get_z(node) != 0) {
        s2d_write(writer, " z=%d", s2d_node_get_z(node));
    }
    write_flag(writer, "y-sort", s2d_node_get_y_sort(node));
}

static void write_style(s2d_writer *writer, s2d_node node) {
    static const char *const blends[] = {"", " blend=additive", " blend=multiply", " blend=screen"};
    const s2d_color color = s2d_node_get_color(node);
    write_flag(writer, "hidden", !s2d_node_get_visible(node));
    if ((color.r & color.g & color.b & color.a) != UINT8_MAX) {
        s2d_write(writer, " color=#%02X%02X%02X%02X", color.r, color.g, color.b, color.a);
    }
    write_number(writer, "opacity", s2d_node_get_opacity(node), 1);
    write_number(writer, "flash", s2d_node_get_flash(node), 0);
    s2d_write(writer, "%s", blends[s2d_node_get_blend(node)]);
    if (s2d_node_get_camera_mask(node) != (node.index == S2D_ROOT_SLOT ? 1U : 0U)) {
        s2d_write(writer, " camera-mask=0x%X", (unsigned)s2d_node_get_camera_mask(node));
    }
}

static void write_effects(s2d_writer *writer, s2d_node node) {
    const s2d_effects *effects = &s2d_extras_of(node.scene, node.index)->effects;
    const s2d_rect clip = effects->clip_rect;
    write_flag(writer, "material", effects->material != NULL);
    write_flag(writer, "grouped", effects->grouped);
    if (effects->has_clip_rect) {
        s2d_write(writer, " clip=(%g %g %g %g)", clip.x, clip.y, clip.w, clip.h);
    } else if (s2d_is_alive(effects->mask)) {
        s2d_write(writer, " %s=(", effects->inverted ? "inverted-mask" : "mask");
        s2d_write_node(writer, effects->mask);
        s2d_write(writer, ")");
    }
}

static void write_line(s2d_writer *writer, s2d_node node, size_t depth) {
    enum { DEEPEST_INDENT = 32 }; /* or a long chain would take the square of its length */
    s2d_write(writer, "%*s", 2 * (depth < DEEPEST_INDENT ? (int)depth : DEEPEST_INDENT), "");
    if (depth > DEEPEST_INDENT) {
        s2d_write(writer, "[%zu] ", depth);
    }
    s2d_write_node(writer, node);
    write_content(writer, node);
    write_place(writer, node);
    write_style(writer, node);
    write_effects(writer, node);
    write_flag(writer, "interpolated", s2d_node_get_interpolated(node));
    write_flag(writer, "paused", s2d_node_get_paused(node));
    write_number(writer, "time-scale", s2d_node_get_time_scale(node), 1);
    write_flag(writer, "pinned", s2d_node_is_pinned(node));
    write_flag(writer, "pick=as-one", s2d_node_get_pick_mode(node) == S2D_PICK_AS_ONE);
    write_flag(writer, "pick=never", s2d_node_get_pick_mode(node) == S2D_PICK_NEVER);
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

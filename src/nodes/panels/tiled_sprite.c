/* The tiled sprite kind. */
#include "assets/frame.h"
#include "nodes/panels/panel.h"
#include "scene/kinds.h"

#include <scene2d/tiled_sprite.h>
#include <scene2d/transform.h>

typedef struct tiled_sprite {
    s2d_frame *frame;
    s2d_vec2 offset, scale;
} tiled_sprite;

static s2d_slice_span span_of(float length, float source, double unit, float offset) {
    return (s2d_slice_span){0, length, 0, source, source * unit, fmod(offset, source * unit)};
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    const tiled_sprite *tiled = data;
    const s2d_frame_desc *desc = &tiled->frame->desc;
    const s2d_vec2 size = s2d_node_get_size(node);
    s2d_emit_slice(geometry, tiled->frame,
                   span_of(size.x, desc->source_size.x, (double)tiled->scale.x / desc->scale, tiled->offset.x),
                   span_of(size.y, desc->source_size.y, (double)tiled->scale.y / desc->scale, tiled->offset.y),
                   (s2d_color){255, 255, 255, 255});
}

static const s2d_kind tiled_kind = {.name = "tiled sprite",
                                    .data_size = sizeof(tiled_sprite),
                                    .built_in = true,
                                    .keeps_geometry = true,
                                    .emit = emit,
                                    .clone = s2d_panel_clone,
                                    .destroy = s2d_panel_destroy};

static tiled_sprite *tiled_of(s2d_node node, const char *call) {
    return s2d_data_of_kind(node, &tiled_kind, call);
}

s2d_node s2d_tiled_sprite_create(s2d_node parent, s2d_frame *frame, float width, float height) {
    const tiled_sprite tiled = {.frame = frame, .scale = {1, 1}};
    return S2D_ALIVE(parent)
               ? s2d_spawn_panel(parent, &tiled_kind, &tiled, (s2d_vec2){width, height}, "s2d_tiled_sprite", __func__)
               : (s2d_node){0};
}

bool s2d_tiled_sprite_set_frame(s2d_node node, s2d_frame *frame) {
    return s2d_panel_set_frame(node, &tiled_kind, frame, __func__);
}

s2d_frame *s2d_tiled_sprite_get_frame(s2d_node node) {
    const tiled_sprite *tiled = tiled_of(node, __func__);
    return tiled ? tiled->frame : NULL;
}

static bool change(s2d_node node, s2d_vec2 *value, float x, float y, const char *call) {
    if (!s2d_finite2(x, y)) {
        return s2d_fail_not_finite(call);
    }
    const bool same = value->x == x && value->y == y;
    *value = (s2d_vec2){x, y};
    return same || s2d_node_invalidate(node);
}

bool s2d_tiled_sprite_set_offset(s2d_node node, float x, float y) {
    tiled_sprite *tiled = tiled_of(node, __func__);
    return tiled && change(node, &tiled->offset, x, y, __func__);
}

s2d_vec2 s2d_tiled_sprite_get_offset(s2d_node node) {
    const tiled_sprite *tiled = tiled_of(node, __func__);
    return tiled ? tiled->offset : (s2d_vec2){0, 0};
}

bool s2d_tiled_sprite_set_tile_scale(s2d_node node, float x, float y) {
    tiled_sprite *tiled = tiled_of(node, __func__);
    if (tiled && (x <= 0 || y <= 0)) {
        return s2d_fail(__func__, "the scale is (%g, %g), but must be above 0", x, y);
    }
    return tiled && change(node, &tiled->scale, x, y, __func__);
}

s2d_vec2 s2d_tiled_sprite_get_tile_scale(s2d_node node) {
    const tiled_sprite *tiled = tiled_of(node, __func__);
    return tiled ? tiled->scale : (s2d_vec2){0, 0};
}

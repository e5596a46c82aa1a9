#include "render/layers.h"

#include "assets/material.h"
#include "batch/prepare.h"
#include "scene/effects.h"
#include "scene/style.h"

static const s2d_drawn_space *drawn_of(const s2d_painter *painter, uint32_t space) {
    return &painter->camera->drawn.spaces.items[space];
}

static uint32_t slot_of(const s2d_painter *painter, uint32_t space) {
    return painter->camera->scene->spaces.items[space].slot;
}

static const s2d_effects *effects_of(const s2d_painter *painter, uint32_t space) {
    return &s2d_extras_of(painter->camera->scene, slot_of(painter, space))->effects;
}

/* The next free one, as large as the pen's area, wiped within `scissor`, and with the pen on it. */
static const s2d_layer_texture *draw_aside(s2d_painter *painter, s2d_pixel_box scissor, GLuint mask) {
    s2d_renderer *renderer = painter->renderer;
    const s2d_area area = {0, 0, painter->pen.area.width, painter->pen.area.height};
    if (renderer->layer_textures_in_use == S2D_MAX_CLIP_DEPTH) {
        s2d_fail("too deep", "groups, masks and turned clip rectangles nest at most %d deep", S2D_MAX_CLIP_DEPTH);
        return NULL;
    }
    s2d_layer_texture *texture = &renderer->layer_textures[renderer->layer_textures_in_use++];
    if (!s2d_reserve_layer_texture(&renderer->context, texture, area.width, area.height, NULL)) {
        return NULL;
    }
    s2d_set_pen(painter, (s2d_pen){texture->name, area, painter->pen.top_down, scissor, mask});
    s2d_wipe(painter, (s2d_color){0, 0, 0, 0});
    return texture;
}

/* Around a box of a space, in pixels, with room for rounding. A repeat can be anywhere. */
static s2d_wide_box reach_of(const s2d_painter *painter, uint32_t space, s2d_box box, double slack) {
    const s2d_space_view *view = &painter->camera->visible->views.items[space];
    if (view->shape == S2D_VIEW_REPEATED) {
        return s2d_widen_box(S2D_ENDLESS_BOX);
    }
    const s2d_wide_affine to_pixels = s2d_wide_multiply(painter->camera->drawn.layout.view_to_pixels, view->to_view);
    const s2d_wide_box exact = s2d_wide_apply_box(&to_pixels, s2d_widen_box(box));
    return (s2d_wide_box){exact.x0 - slack, exact.y0 - slack, exact.x1 + slack, exact.y1 + slack};
}

static bool cover_rectangle(s2d_painter *painter, uint32_t space, s2d_box box) {
    const s2d_affine identity = S2D_IDENTITY;
    const s2d_space_view *view = &painter->camera->visible->views.items[space];
    /* A driver loses triangles whose corners are too far away. */
    if (view->shape == S2D_VIEW_TURNED) {
        const float room = view->box.x1 - view->box.x0 + view->box.y1 - view->box.y0;
        box = s2d_box_intersection(
            box, (s2d_box){view->box.x0 - room, view->box.y0 - room, view->box.x1 + room, view->box.y1 + room});
        if (box.x0 > box.x1 || box.y0 > box.y1) {
            return true;
        }
    }
    s2d_patch patch = {.call = s2d_call_for_box(painter->camera, space, box),
                       .corners = s2d_box_corners(&identity, box),
                       .tint = S2D_NO_TINT};
    patch.call.run.slot = slot_of(painter, space);
    s2d_break_batch(painter, S2D_DRAW_MASK);
    return s2d_paint_patch(painter, &patch);
}

static bool cover_node(s2d_painter *painter, uint32_t slot, bool inverted) {
    s2d_break_batch(painter, S2D_DRAW_MASK);
    if (inverted) {
        s2d_patch all = s2d_scissor_patch(painter);
        all.call.run.slot = slot;
        if (!s2d_paint_patch(painter, &all)) {
            return false;
        }
        s2d_pen unmasked = painter->pen;
        unmasked.mask = 0;
        s2d_set_pen(painter, unmasked);
        painter->stroke = S2D_ERASE;
    }
    for (s2d_draw_calls calls = s2d_mask_calls(painter->camera, slot); s2d_next_draw_call(&calls);) {
        s2d_break_batch(painter, S2D_DRAW_MASK);
        if (!s2d_paint_call(painter, &calls.call)) {
            return false;
        }
    }
    return true;
}

static bool clip(s2d_painter *painter, uint32_t space, s2d_pen *pen) {
    const s2d_effects *effects = effects_of(painter, space);
    const s2d_nodes *nodes = &painter->camera->scene->nodes;
    const s2d_box rectangle = s2d_box_of_rect(effects->clip_rect);
    const uint32_t mask = effects->mask.index;
    if (effects->has_clip_rect) {
        const bool upright = painter->camera->visible->views.items[space].shape == S2D_VIEW_UPRIGHT;
        pen->scissor = s2d_pixels_within(pen->scissor, reach_of(painter, space, rectangle, upright ? 0 : 1));
        if (upright) {
            return true;
        }
    } else if (!s2d_is_alive(effects->mask)) {
        return true;
    } else if (!effects->inverted) {
        pen->scissor = s2d_pixels_within(
            pen->scissor, reach_of(painter, nodes->spaces[mask], s2d_corners_box(&nodes->quads[mask]), 1));
    }
    /* Drawn through the mask outside it, so that the two multiply. */
    const s2d_layer_texture *texture = draw_aside(painter, pen->scissor, pen->mask);
    if (!texture) {
        return false;
    }
    pen->mask = texture->name;
    painter->stroke = S2D_COVER;
    const bool covered = effects->has_clip_rect ? cover_rectangle(painter, space, rectangle)
                                                : cover_node(painter, mask, effects->inverted);
    painter->stroke = S2D_PICTURE;
    return covered;
}

static bool is_inside(const s2d_painter *painter, uint32_t space, uint32_t layer) {
    const uint32_t depth = drawn_of(painter, layer)->layer_depth;
    while (drawn_of(painter, space)->layer_depth > depth) {
        space = drawn_of(painter, drawn_of(painter, space)->layer)->outer_layer;
    }
    return drawn_of(painter, space)->layer_depth == depth && drawn_of(painter, space)->layer == layer;
}

/* Around the quads of a group that begins with this run, so that a small group fills few pixels. */
static s2d_wide_box reach_of_group(const s2d_painter *painter, uint32_t layer, const s2d_run *run, const s2d_run *end) {
    s2d_wide_box all = s2d_widen_box(S2D_EMPTY_BOX);
    for (; run < end && is_inside(painter, run->space, layer); run++) {
        s2d_box box = S2D_EMPTY_BOX;
        for (uint32_t quad = run->first; quad < run->first + run->count; quad++) {
            box = s2d_box_union(box, s2d_listed_box(painter->camera, quad));
        }
        const s2d_wide_box reach = reach_of(painter, run->space, box, 1);
        all = (s2d_wide_box){fmin(all.x0, reach.x0), fmin(all.y0, reach.y0), fmax(all.x1, reach.x1),
                             fmax(all.y1, reach.y1)};
        /* A group's material may draw anywhere, as a blur or an outline does. */
        for (uint32_t inner = drawn_of(painter, run->space)->layer;; inner = drawn_of(painter, inner)->outer_layer) {
            if (effects_of(painter, inner)->grouped && effects_of(painter, inner)->material) {
                return s2d_widen_box(S2D_ENDLESS_BOX);
            }
            if (inner == layer) {
                break;
            }
        }
    }
    return all;
}

static bool open_layer(s2d_painter *painter, s2d_open_layer *layer, const s2d_draw_calls *calls) {
    *layer = (s2d_open_layer){.space = layer->wanted,
                              .outside = painter->pen,
                              .clipped = painter->pen,
                              .textures_before = painter->renderer->layer_textures_in_use};
    if (!clip(painter, layer->space, &layer->clipped)) {
        return false;
    }
    const bool grouped = effects_of(painter, layer->space)->grouped;
    s2d_break_batch(painter, grouped ? S2D_DRAW_GROUP : S2D_DRAW_CLIP);
    if (!grouped) {
        s2d_set_pen(painter, layer->clipped);
        return true;
    }
    layer->clipped.scissor =
        s2d_pixels_within(layer->clipped.scissor, reach_of_group(painter, layer->space, calls->current, calls->end));
    layer->picture = draw_aside(painter, layer->clipped.scissor, 0);
    return layer->picture != NULL;
}

static bool close_layer(s2d_painter *painter, const s2d_open_layer *layer) {
    bool painted = true;
    if (layer->picture) {
        const uint32_t slot = slot_of(painter, layer->space);
        const s2d_effects *effects = effects_of(painter, layer->space);
        s2d_set_pen(painter, layer->clipped);
        s2d_patch patch = s2d_scissor_patch(painter);
        patch.call.run.slot = slot;
        patch.call.run.key = s2d_make_key(effects->material ? effects->material->number : 0, S2D_BLEND_NORMAL);
        patch.tint = s2d_tint_of(painter->camera->scene, slot);
        patch.flash = s2d_flash_of(painter->camera->scene, slot);
        patch.blend = effects->group_blend;
        patch.picture = layer->picture;
        patch.part = layer->clipped.scissor;
        s2d_break_batch(painter, S2D_DRAW_GROUP);
        painted = s2d_paint_patch(painter, &patch);
    }
    s2d_set_pen(painter, layer->outside);
    s2d_break_batch(painter, layer->picture ? S2D_DRAW_GROUP : S2D_DRAW_CLIP);
    painter->renderer->layer_textures_in_use = layer->textures_before;
    return painted;
}

bool s2d_enter_layers(s2d_painter *painter, const s2d_draw_calls *calls) {
    s2d_renderer *renderer = painter->renderer;
    const s2d_drawn_space *drawn = calls ? drawn_of(painter, calls->call.run.space) : NULL;
    const uint32_t depth = drawn ? drawn->layer_depth : 0;
    if (!S2D_RESERVE(&renderer->allocator, &renderer->layers, depth)) {
        return false;
    }
    s2d_open_layer *layers = renderer->layers.items;
    uint32_t shared = depth;
    for (uint32_t space = depth ? drawn->layer : 0;
         shared > 0 && (shared > renderer->layers.count || layers[shared - 1].space != space);
         space = drawn_of(painter, space)->outer_layer) {
        layers[--shared].wanted = space;
    }
    while (renderer->layers.count > shared) {
        if (!close_layer(painter, &layers[--renderer->layers.count])) {
            return false;
        }
    }
    while (renderer->layers.count < depth) {
        if (!open_layer(painter, &layers[renderer->layers.count++], calls)) {
            return false;
        }
    }
    return true;
}

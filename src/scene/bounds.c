#include "scene/bounds.h"

#include "assets/frame.h"
#include "scene/effects.h"
#include "scene/kinds.h"
#include "scene/outdated.h"
#include "scene/playback.h"
#include "scene/sprite_effects.h"
#include "scene/world_watch.h"

static S2D_INLINE s2d_rect flipped_box(const s2d_nodes *nodes, uint32_t slot) {
    const s2d_vec2 size = nodes->shapes[slot].size;
    const bool x = s2d_has_flag(nodes, slot, S2D_FLIP_X);
    const bool y = s2d_has_flag(nodes, slot, S2D_FLIP_Y);
    return (s2d_rect){x ? size.x : 0, y ? size.y : 0, x ? -size.x : size.x, y ? -size.y : size.y};
}

static S2D_INLINE s2d_box picture_of_sprite(const s2d_scene *scene, uint32_t slot) {
    return s2d_box_of_rect(s2d_frame_drawn_in(s2d_frame_of(scene, slot), flipped_box(&scene->nodes, slot),
                                              s2d_material_of(scene, slot) != NULL));
}

static s2d_box bounds_of_kind(const s2d_scene *scene, uint32_t slot) {
    const s2d_vec2 size = scene->nodes.shapes[slot].size;
    return s2d_kind_of(scene, slot)->bounds ? s2d_content_of(scene, slot)->bounds : (s2d_box){0, 0, size.x, size.y};
}

s2d_box s2d_local_bounds(const s2d_scene *scene, uint32_t slot) {
    if (S2D_IS(&scene->nodes, sprites, slot)) {
        const s2d_frame *frame = s2d_frame_of(scene, slot);
        return s2d_material_of(scene, slot) ? picture_of_sprite(scene, slot)
                                            : s2d_box_of_rect(s2d_frame_part_in(frame, s2d_frame_picture(frame),
                                                                                flipped_box(&scene->nodes, slot)));
    }
    const s2d_kind_entry *entry = &scene->kinds.items[scene->nodes.traits[slot].kind];
    return entry->drawn_bounds ? entry->drawn_bounds(scene, slot) : bounds_of_kind(scene, slot);
}

/* A frame covers (trim - anchor) * size about the anchor point. This is the range of that over all the frames. */
static S2D_INLINE s2d_box animation_bounds(const s2d_scene *scene, uint32_t slot, s2d_animation *animation) {
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_animation_extent *extent = s2d_measure_animation(animation);
    const s2d_shape own = nodes->shapes[slot];
    const s2d_box sizes = s2d_has_flag(nodes, slot, S2D_SIZE_SET)
                              ? (s2d_box){own.size.x, own.size.y, own.size.x, own.size.y}
                              : extent->sizes;
    const s2d_box anchors = s2d_has_flag(nodes, slot, S2D_ANCHOR_SET)
                                ? (s2d_box){own.anchor.x, own.anchor.y, own.anchor.x, own.anchor.y}
                                : extent->pivots;
    s2d_box trim = s2d_material_of(scene, slot) ? s2d_box_union(extent->trim, (s2d_box){0, 0, 1, 1}) : extent->trim;
    trim = s2d_has_flag(nodes, slot, S2D_FLIP_X) ? (s2d_box){1 - trim.x1, trim.y0, 1 - trim.x0, trim.y1} : trim;
    trim = s2d_has_flag(nodes, slot, S2D_FLIP_Y) ? (s2d_box){trim.x0, 1 - trim.y1, trim.x1, 1 - trim.y0} : trim;
    const s2d_box unit = {trim.x0 - anchors.x1, trim.y0 - anchors.y1, trim.x1 - anchors.x0, trim.y1 - anchors.y0};
    const s2d_vec2 pivot = s2d_pivot_of(nodes, slot);
    const float rounding = 1e-5F * (sizes.x1 + sizes.y1);
    return s2d_box_grown((s2d_box){pivot.x + unit.x0 * (unit.x0 < 0 ? sizes.x1 : sizes.x0),
                                   pivot.y + unit.y0 * (unit.y0 < 0 ? sizes.y1 : sizes.y0),
                                   pivot.x + unit.x1 * (unit.x1 > 0 ? sizes.x1 : sizes.x0),
                                   pivot.y + unit.y1 * (unit.y1 > 0 ? sizes.y1 : sizes.y0)},
                         rounding);
}

static S2D_INLINE s2d_box bounds_at_rest(const s2d_scene *scene, uint32_t slot) {
    if (!S2D_IS(&scene->nodes, sprites, slot)) {
        return bounds_of_kind(scene, slot);
    }
    if (!S2D_IS(&scene->nodes, animated, slot)) {
        return picture_of_sprite(scene, slot);
    }
    const s2d_playback *playback = s2d_playback_of(scene, slot);
    const s2d_box all = animation_bounds(scene, slot, playback->animation);
    return playback->overridden ? s2d_box_union(all, picture_of_sprite(scene, slot)) : all;
}

static S2D_INLINE s2d_box culling_bounds(const s2d_scene *scene, uint32_t slot) {
    s2d_box bounds = bounds_at_rest(scene, slot);
    bounds = S2D_LIKELY(!s2d_may_have_margin(scene, slot)) ? bounds : s2d_with_margin(scene, slot, bounds);
    return s2d_is_outdated(scene, slot) && scene->sweep_bounds ? scene->sweep_bounds(scene, slot, bounds) : bounds;
}

s2d_corners s2d_node_quad(const s2d_scene *scene, uint32_t slot) {
    const s2d_affine transform = s2d_space_transform(&scene->nodes, slot);
    return s2d_box_corners(&transform, s2d_local_bounds(scene, slot));
}

s2d_corners s2d_culling_quad(const s2d_scene *scene, uint32_t slot) {
    const s2d_affine transform = s2d_space_transform(&scene->nodes, slot);
    return s2d_box_corners(&transform, culling_bounds(scene, slot));
}

/* Rounding keeps the order of sums, so this is the box around the corners, to the bit. */
s2d_box s2d_culling_box(const s2d_scene *scene, uint32_t slot) {
    const s2d_box box = culling_bounds(scene, slot);
    const s2d_affine m = s2d_space_transform(&scene->nodes, slot);
    const s2d_box x = {m.a * box.x0, m.b * box.x0, m.a * box.x1, m.b * box.x1};
    const s2d_box y = {m.c * box.y0, m.d * box.y0, m.c * box.y1, m.d * box.y1};
    return (s2d_box){s2d_min(x.x0, x.x1) + s2d_min(y.x0, y.x1) + m.tx, s2d_min(x.y0, x.y1) + s2d_min(y.y0, y.y1) + m.ty,
                     s2d_max(x.x0, x.x1) + s2d_max(y.x0, y.x1) + m.tx,
                     s2d_max(x.y0, x.y1) + s2d_max(y.y0, y.y1) + m.ty};
}

/* How far a box of the node's own coordinates reaches from its anchor point. */
static inline float extent_of(const s2d_nodes *nodes, uint32_t slot, s2d_box box) {
    const s2d_vec2 pivot = s2d_pivot_of(nodes, slot);
    return s2d_max(s2d_max(pivot.x - box.x0, box.x1 - pivot.x), s2d_max(pivot.y - box.y0, box.y1 - pivot.y));
}

void s2d_tighten_extent(s2d_scene *scene, uint32_t chunk) {
    s2d_chunk *own = &scene->nodes.chunks[chunk];
    own->extent = 0;
    S2D_FOR_EACH_LANE (slot, chunk, own->drawable) {
        own->extent = s2d_max(extent_of(&scene->nodes, slot, culling_bounds(scene, slot)), own->extent);
    }
    own->extent_loose = false;
}

static inline void grow_extent(s2d_nodes *nodes, uint32_t slot, s2d_box bounds) {
    s2d_chunk *chunk = &nodes->chunks[s2d_chunk_of(slot)];
    if (chunk->drawable & s2d_bit_of(slot)) {
        const float extent = extent_of(nodes, slot, bounds);
        chunk->extent_loose |= extent != chunk->extent;
        chunk->extent = s2d_max(extent, chunk->extent);
    }
}

void s2d_invalidate_content(s2d_scene *scene, uint32_t slot) {
    if (s2d_kind_of(scene, slot)->bounds) {
        s2d_set_add(&scene->dirty[S2D_DIRTY_BOUNDS], slot);
    }
    if (S2D_IS(&scene->nodes, drawable, slot) && !S2D_IS(&scene->nodes, sprites, slot)) {
        s2d_set_add(&scene->changes[S2D_CHANGED_GEOMETRY], slot);
    }
}

void s2d_culling_bounds_changed(s2d_scene *scene, uint32_t slot) {
    grow_extent(&scene->nodes, slot, culling_bounds(scene, slot));
    s2d_mark_moved(scene, slot);
}

void s2d_shape_changed(s2d_scene *scene, uint32_t slot) {
    s2d_mark_for_layout(scene, slot, false);
    s2d_culling_bounds_changed(scene, slot);
    if (S2D_IS(&scene->nodes, sprites, slot)) {
        s2d_set_add(&scene->changes[S2D_CHANGED_SHAPE], slot);
    } else {
        s2d_invalidate_content(scene, slot);
    }
}

void s2d_flip_changed(s2d_scene *scene, uint32_t slot) {
    const s2d_frame *frame = s2d_frame_of(scene, slot);
    const bool centred = frame->desc.offset.x == 0 && frame->desc.offset.y == 0;
    if (!centred || S2D_IS(&scene->nodes, animated, slot)) {
        s2d_culling_bounds_changed(scene, slot);
    }
    s2d_mark_repainted(scene, slot);
}

bool s2d_fit_frame(s2d_scene *scene, uint32_t slot) {
    const s2d_frame *frame = s2d_frame_of(scene, slot);
    s2d_shape *shape = &scene->nodes.shapes[slot];
    const s2d_shape old = *shape;
    shape->size = s2d_has_flag(&scene->nodes, slot, S2D_SIZE_SET) ? old.size : s2d_frame_world_size(frame);
    shape->anchor = s2d_has_flag(&scene->nodes, slot, S2D_ANCHOR_SET) ? old.anchor : frame->desc.pivot;
    return shape->size.x != old.size.x || shape->size.y != old.size.y || shape->anchor.x != old.anchor.x ||
           shape->anchor.y != old.anchor.y;
}

void s2d_show_frame(s2d_scene *scene, uint32_t slot, uint32_t id) {
    const uint32_t old = scene->nodes.frames[slot];
    const s2d_box before = picture_of_sprite(scene, slot);
    if (id != old) {
        s2d_store_frame_id(scene, slot, id);
    }
    if (s2d_fit_frame(scene, slot) || !s2d_box_equal(before, picture_of_sprite(scene, slot)) ||
        s2d_may_have_margin(scene, slot)) {
        s2d_shape_changed(scene, slot);
    }

    s2d_drop_frame_id(&scene->assets->frames, old);
}

/* A kind may say that it is endless. Infinity would turn to NaN under a transform. */
static s2d_box finite_box(s2d_rect rect) {
    const float far = 1e18F;
    return s2d_box_of_rect((s2d_rect){s2d_clamp(rect.x, -far, far), s2d_clamp(rect.y, -far, far),
                                      s2d_clamp(rect.w, -2 * far, 2 * far), s2d_clamp(rect.h, -2 * far, 2 * far)});
}

void s2d_update_bounds(s2d_scene *scene, uint32_t slot) {
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_BOUNDS];
    if (!s2d_set_has(dirty, slot)) {
        return;
    }
    const s2d_kind *kind = s2d_kind_of(scene, slot);
    s2d_set_remove(dirty, slot); /* before, so that it may read its own bounds */
    scene->locked++;
    const bool was_outdated = s2d_is_outdated(scene, slot);
    s2d_rect rect = kind->bounds(s2d_handle(scene, slot), s2d_data_of(scene, slot));
    if (was_outdated && !s2d_is_outdated(scene, slot)) { /* a getter woke it, which may have changed what it had read */
        rect = kind->bounds(s2d_handle(scene, slot), s2d_data_of(scene, slot));
    }
    scene->locked--;
    s2d_set_remove(dirty, slot); /* and after, so that it may set its own size */
    if (isnan(rect.x) || isnan(rect.y) || isnan(rect.w) || isnan(rect.h)) {
        s2d_log(&scene->assets->hooks, S2D_LOG_ERROR, "a node of the kind \"%s\" gave NaN for its bounds",
                kind->name ? kind->name : "");
        rect = (s2d_rect){0, 0, 0, 0};
    }
    const s2d_box bounds = finite_box(rect);
    s2d_content *content = s2d_content_of(scene, slot);
    if (!s2d_box_equal(content->bounds, bounds)) {
        content->bounds = bounds;
        if (!s2d_watch_with_actions(scene, slot)) { /* whose bounds follow the path that it is on */
            s2d_catch_up(scene, slot);
        }
        s2d_culling_bounds_changed(scene, slot);
    }
}

void s2d_fit_new_sprite(s2d_scene *scene, uint32_t slot, const s2d_frame *frame) {
    const s2d_vec2 size = s2d_frame_world_size(frame);
    scene->nodes.shapes[slot] = (s2d_shape){size, frame->desc.pivot};
    grow_extent(&scene->nodes, slot,
                s2d_box_of_rect(s2d_frame_drawn_in(frame, (s2d_rect){0, 0, size.x, size.y}, false)));
}

void s2d_set_pixel_margin(s2d_scene *scene, uint32_t slot, float pixels) {
    s2d_content *content = s2d_content_of(scene, slot);
    pixels = s2d_min(pixels, 1e9F);
    if (content->pixel_margin != pixels) {
        content->pixel_margin = pixels;
        scene->spaces_revision += pixels > scene->pixel_margin;
        scene->pixel_margin = s2d_max(scene->pixel_margin, pixels);
        s2d_mark_moved(scene, slot);
    }
}

float s2d_pixel_margin_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_content *content = s2d_content_of(scene, slot);
    return content ? content->pixel_margin : 0;
}

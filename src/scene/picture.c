#include "scene/picture.h"

#include "scene/effects.h"

#include <string.h>

static void set_picture(s2d_scene *scene, uint32_t slot, s2d_box picture) {
    s2d_box *current = &scene->nodes.poses[slot].picture;
    if (!s2d_box_equal(*current, picture)) {
        *current = picture;
        s2d_mark_moved(scene, slot);
    }
}

s2d_rect s2d_frame_box(const s2d_nodes *nodes, uint32_t slot) {
    const s2d_vec2 size = nodes->shapes[slot].size;
    const bool x = nodes->traits[slot].flags & S2D_FLIP_X;
    const bool y = nodes->traits[slot].flags & S2D_FLIP_Y;
    return (s2d_rect){x ? size.x : 0, y ? size.y : 0, x ? -size.x : size.x, y ? -size.y : size.y};
}

static void follow_frame(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    const s2d_frame *frame = nodes->data[slot];
    if (!s2d_has_flag(nodes, slot, S2D_SIZE_SET)) {
        nodes->shapes[slot].size = s2d_frame_world_size(frame);
    }
    if (!s2d_has_flag(nodes, slot, S2D_ANCHOR_SET)) {
        nodes->shapes[slot].anchor = frame->desc.pivot;
    }
    set_picture(scene, slot, s2d_box_of_rect(s2d_frame_picture_in(frame, s2d_frame_box(nodes, slot))));

    const s2d_batch_key key = s2d_key_on_page(s2d_key_of_effects(scene, slot), frame->texture->placement.page->index);
    if (key != nodes->keys[slot]) {
        scene->keys_revision += !s2d_set_has(&scene->changes[S2D_REHOMED], slot);
        s2d_set_add(&scene->changes[S2D_REPAINTED], slot); /* without the sprite loop, its mesh has the key too */
    }
    nodes->keys[slot] = key;
    s2d_note_batch(nodes, slot);
}

void s2d_reshape(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    const s2d_shape *shape = &nodes->shapes[slot];
    if (S2D_IS(nodes, framed, slot)) {
        follow_frame(scene, slot);
    } else if (s2d_kind_of(scene, slot)->bounds) {
        s2d_set_add(&scene->pending[S2D_UNBOUNDED], slot);
    } else {
        set_picture(scene, slot, (s2d_box){0, 0, shape->size.x, shape->size.y});
    }
    if (!S2D_IS(nodes, framed, slot) && S2D_IS(nodes, drawable, slot)) {
        s2d_set_add(&scene->changes[S2D_REPAINTED], slot);
    }

    const s2d_vec2 pivot = {shape->anchor.x * shape->size.x, shape->anchor.y * shape->size.y};
    if (pivot.x != nodes->poses[slot].pivot.x || pivot.y != nodes->poses[slot].pivot.y) {
        nodes->poses[slot].pivot = pivot;
        s2d_mark_moved(scene, slot);
    }
}

/* A kind may say that it is endless. Infinity would turn to NaN under a transform. */
static s2d_box finite_box(s2d_rect rect) {
    const float far = 1e18F;
    return s2d_box_of_rect((s2d_rect){s2d_clamp(rect.x, -far, far), s2d_clamp(rect.y, -far, far),
                                      s2d_clamp(rect.w, -2 * far, 2 * far), s2d_clamp(rect.h, -2 * far, 2 * far)});
}

void s2d_update_bounds(s2d_scene *scene, uint32_t slot) {
    s2d_slot_set *unbounded = &scene->pending[S2D_UNBOUNDED];
    if (!s2d_set_has(unbounded, slot)) {
        return;
    }
    const s2d_kind *kind = s2d_kind_of(scene, slot);
    s2d_set_remove(unbounded, slot); /* before, so that it may read its own bounds */
    scene->locked++;
    s2d_rect bounds = kind->bounds(s2d_handle(scene, slot), scene->nodes.data[slot]);
    scene->locked--;
    s2d_set_remove(unbounded, slot); /* and after, so that it may set its own size */

    if (isnan(bounds.x) || isnan(bounds.y) || isnan(bounds.w) || isnan(bounds.h)) {
        s2d_log(&scene->assets->hooks, S2D_LOG_ERROR, "a node of the kind \"%s\" gave NaN for its bounds",
                kind->name ? kind->name : "");
        bounds = (s2d_rect){0, 0, 0, 0};
    }
    set_picture(scene, slot, finite_box(bounds));
}

void s2d_paint_slots(const s2d_nodes *nodes, uint32_t first, uint32_t count, s2d_paint *paints) {
    enum { MODELS = 31 }; /* a crowd usually shares a few frames */
    const s2d_frame *modelled[MODELS] = {0};
    s2d_paint models[MODELS];
    for (uint32_t slot = first; slot < first + count; slot++, paints++) {
        if (!S2D_IS(nodes, framed, slot)) {
            memset(paints, 0, sizeof *paints);
            continue;
        }
        const size_t model = (uint32_t)((uintptr_t)nodes->data[slot] / 16) % MODELS;
        if (nodes->data[slot] != modelled[model]) {
            modelled[model] = nodes->data[slot];
            s2d_paint_frame(&models[model], modelled[model]);
        }
        const s2d_traits traits = nodes->traits[slot];
        s2d_paint_copy(paints, &models[model], traits.flags & S2D_FLIPS,
                       s2d_vertex_color(nodes->looks[slot].tint, (s2d_blend)traits.blend));
        if (nodes->flashes[slot]) {
            s2d_paint_flash(paints, nodes->flashes[slot]);
        }
    }
}

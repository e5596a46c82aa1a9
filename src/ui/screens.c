#include "ui/screens.h"

#include "assets/frame.h"
#include "camera/camera.h"
#include "camera/conversions.h"
#include "scene/bounds.h"
#include "scene/style.h"
#include "scene/tree.h"

/* Enabled before disabled, and then the window before a texture. */
static int rank_of(const s2d_camera *camera) {
    return camera ? 1 + 2 * camera->enabled + !camera->render_target : 0;
}

s2d_camera *s2d_camera_for_mask(const s2d_scene *scene, uint32_t mask, const s2d_texture *excluded) {
    const s2d_cameras *cameras = scene->cameras;
    s2d_camera *best = NULL;
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        if ((camera->desc.mask & mask) && (!excluded || camera->render_target != excluded) &&
            rank_of(camera) > rank_of(best)) {
            best = camera;
        }
    }
    return best;
}

s2d_camera *s2d_camera_of(s2d_node node, const s2d_texture *excluded) {
    s2d_resolve_style(node.scene, node.index);
    return s2d_camera_for_mask(node.scene, node.scene->nodes.camera_masks[node.index], excluded);
}

bool s2d_list_screens(s2d_scene *scene, s2d_screens *screens) {
    if (screens->revision == scene->screens_revision) {
        return true;
    }
    screens->sprites.count = 0;
    for (uint32_t chunk = 0; chunk < s2d_chunk_count(&scene->nodes); chunk++) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->nodes.chunks[chunk].sprites) {
            if (s2d_frame_of(scene, slot)->texture->is_target &&
                !S2D_PUSH(scene->allocator, &screens->sprites, s2d_handle(scene, slot))) {
                return false;
            }
        }
    }
    screens->revision = scene->screens_revision;
    return true;
}

/* Takes (0, 0), (1, 0) and (0, 1) to three points. */
static s2d_wide_affine spanning(s2d_vec2 origin, s2d_vec2 x, s2d_vec2 y) {
    return s2d_widen((s2d_affine){x.x - origin.x, x.y - origin.y, y.x - origin.x, y.y - origin.y, origin.x, origin.y});
}

/* From the pixels of a sprite's texture, y up, to the sprite's own space. */
static s2d_wide_affine texture_to_sprite(const s2d_scene *scene, uint32_t slot) {
    const s2d_frame *frame = s2d_frame_of(scene, slot);
    const unsigned flips = scene->nodes.traits[slot].flags & S2D_FLIPS;
    s2d_vec2 pixels[4];
    s2d_frame_corner_pixels(frame, pixels);
    s2d_wide_affine to_unit = S2D_WIDE_IDENTITY;
    s2d_wide_invert(s2d_wide_multiply((s2d_wide_affine){1, 0, 0, -1, 0, frame->texture->height},
                                      spanning(pixels[flips], pixels[1 ^ flips], pixels[2 ^ flips])),
                    &to_unit);
    const s2d_rect picture = s2d_rect_of_box(s2d_local_bounds(scene, slot));
    return s2d_wide_multiply((s2d_wide_affine){picture.w, 0, 0, picture.h, picture.x, picture.y}, to_unit);
}

typedef struct screen {
    const s2d_camera *camera;  /* that draws it */
    s2d_wide_affine to_pixels; /* that camera's, from the texture's */
    int rank;
    double area;
} screen;

/* Of several, one that shows goes before one that is hidden, and then the largest. */
static bool find_screen(const s2d_screens *screens, const s2d_texture *texture, s2d_node moving, screen *best) {
    const s2d_scene *scene = moving.scene;
    *best = (screen){0};
    for (size_t i = 0; i < screens->sprites.count; i++) {
        const s2d_node sprite = screens->sprites.items[i];
        const bool fits = s2d_is_alive(sprite) && s2d_frame_of(scene, sprite.index)->texture == texture &&
                          !s2d_is_within(&scene->nodes, sprite.index, moving.index);
        s2d_camera *camera = fits ? s2d_camera_of(sprite, texture) : NULL;
        if (!camera) {
            continue;
        }
        if (!s2d_ready_to_convert(camera, sprite.index)) {
            return false;
        }
        const s2d_wide_affine m =
            s2d_wide_multiply(s2d_slot_to_pixels(camera, sprite.index), texture_to_sprite(scene, sprite.index));
        const screen found = {camera, m, rank_of(camera) + 4 * S2D_IS(&scene->nodes, shown, sprite.index),
                              fabs(m.a * m.d - m.b * m.c)};
        if (found.rank > best->rank || (found.rank == best->rank && found.area > best->area)) {
            *best = found;
        }
    }
    return true;
}

bool s2d_pixels_to_window(const s2d_screens *screens, const s2d_camera *camera, s2d_node moving,
                          s2d_wide_affine *result) {
    *result = S2D_WIDE_IDENTITY;
    /* Textures may show each other in a circle. */
    for (size_t left = moving.scene->cameras->all.count; left > 0 && camera->render_target; left--) {
        screen found;
        if (!find_screen(screens, camera->render_target, moving, &found)) {
            return false;
        }
        if (!found.camera) {
            break;
        }
        *result = s2d_wide_multiply(found.to_pixels, *result);
        camera = found.camera;
    }
    const s2d_wide_point size = camera->drawn.layout.target;
    *result = s2d_wide_multiply((s2d_wide_affine){1 / size.x, 0, 0, 1 / size.y, 0, 0}, *result);
    return true;
}

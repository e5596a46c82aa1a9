#include "assets/normal_map.h"

#include "assets/store.h"
#include "base/error.h"

#include <scene2d/light.h>

static bool holds_normals(const s2d_normal_map *map) {
    return !map->picture->owner || map->picture->owner != map->normals->owner;
}

static void end_map(s2d_dependent *dependent) {
    s2d_normal_map *map = S2D_OWNER(dependent, s2d_normal_map, of_store);
    s2d_assets *assets = map->picture->texture->assets;
    s2d_frame *held = holds_normals(map) ? map->normals : NULL;
    map->picture->normal_map = NULL;
    s2d_list_remove(&map->of_store.link);
    s2d_list_remove(&map->in_list);
    s2d_free(&assets->hooks.allocator, map);
    assets->clock++;
    if (held) {
        s2d_frame_drop(held);
    }
}

static bool check_pair(const s2d_frame *picture, const s2d_frame *normals, const char *call) {
    if (normals->texture->assets != picture->texture->assets) {
        return s2d_fail(call, "the normal map belongs to another store than the frame's");
    }
    if (normals == picture || (picture == &picture->texture->frame && normals->texture == picture->texture)) {
        return s2d_fail(call, "the normal map is the picture itself, or a part of it");
    }
    /* So that no two frames hold each other. */
    return !normals->normal_map || s2d_fail(call, "the normal map has a normal map of its own");
}

bool s2d_frame_set_normal_map(s2d_frame *frame, s2d_frame *normal_map) {
    if (!S2D_PRESENT(frame, "frame") || (normal_map && !check_pair(frame, normal_map, __func__))) {
        return false;
    }
    s2d_assets *assets = frame->texture->assets;
    s2d_normal_map *map = normal_map ? s2d_allocate(&assets->hooks.allocator, 1, sizeof *map) : NULL;
    if (normal_map && !map) {
        return s2d_fail_within(__func__);
    }
    if (map) {
        *map = (s2d_normal_map){.of_store.end = end_map, .picture = frame, .normals = normal_map};
        if (holds_normals(map)) {
            s2d_frame_hold(normal_map);
        }
        s2d_list_push(&assets->dependents, &map->of_store.link);
        s2d_list_push(&assets->normal_maps, &map->in_list);
        assets->clock++;
    }
    s2d_forget_normal_map(frame);
    frame->normal_map = map;
    return true;
}

s2d_frame *s2d_frame_get_normal_map(const s2d_frame *frame) {
    return S2D_PRESENT(frame, "frame") && frame->normal_map ? frame->normal_map->normals : NULL;
}

s2d_affine s2d_frame_to_page(const s2d_frame *frame) {
    const s2d_box trim = s2d_frame_trim(frame);
    const s2d_placement at = frame->texture->placement;
    s2d_vec2 corners[4];
    s2d_frame_corner_pixels(frame, corners);
    s2d_affine m = {(corners[1].x - corners[0].x) / (trim.x1 - trim.x0),
                    (corners[1].y - corners[0].y) / (trim.x1 - trim.x0),
                    (corners[2].x - corners[0].x) / (trim.y1 - trim.y0),
                    (corners[2].y - corners[0].y) / (trim.y1 - trim.y0),
                    corners[0].x + (float)at.x,
                    corners[0].y + (float)at.y};
    const s2d_vec2 origin = s2d_transform_point(&m, -trim.x0, -trim.y0);
    m.tx = origin.x;
    m.ty = origin.y;
    return m;
}

s2d_box s2d_frame_page_box(const s2d_frame *frame) {
    s2d_rect stored = s2d_frame_stored_rect(&frame->desc);
    stored.x += (float)frame->texture->placement.x;
    stored.y += (float)frame->texture->placement.y;
    return s2d_box_of_rect(stored);
}

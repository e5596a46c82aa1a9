#include "debug/outlines.h"

#include "picking/overlap.h"
#include "scene/bounds.h"
#include "scene/effects.h"
#include "scene/style.h"

#include <scene2d/debug.h>

/* More would only fill the window with green. */
enum { MOST_LINES = 200000 };

typedef struct pencil {
    s2d_geometry *geometry;
    s2d_wide_box area; /* the camera's */
    double width;      /* whole pixels */
    s2d_color color;
    uint32_t lines;
} pencil;

/* Narrows `shares` of the way along a line to where it is between two edges. */
static void keep_between(double from, double length, double low, double high, double shares[2]) {
    if (length == 0) {
        shares[1] = from < low || from > high ? -1 : shares[1];
        return;
    }
    const double enters = ((length > 0 ? low : high) - from) / length;
    const double leaves = ((length > 0 ? high : low) - from) / length;
    shares[0] = fmax(shares[0], enters);
    shares[1] = fmin(shares[1], leaves);
}

/* On the middle of a pixel, so that an upright line is crisp, and inside the area even at its far edges. */
static double crisp(double place, double low, double high, double width) {
    return fmax(fmin(floor(place + 1e-3), high - width), low) + width / 2;
}

static void draw_line(pencil *pen, s2d_wide_point from, s2d_wide_point to) {
    const s2d_wide_box area = pen->area;
    const s2d_wide_point way = {to.x - from.x, to.y - from.y};
    const double length = hypot(way.x, way.y);
    double shares[2] = {0, 1};
    keep_between(from.x, way.x, area.x0, area.x1, shares);
    keep_between(from.y, way.y, area.y0, area.y1, shares);
    pen->lines++;
    if (!(shares[0] <= shares[1] && length > 0 && isfinite(length))) {
        return;
    }
    const s2d_wide_point half = {way.x / length * pen->width / 2, way.y / length * pen->width / 2};
    s2d_quad quad = {0};
    for (int i = 0; i < 4; i++) {
        const double along = i & 1 ? 1 : -1;
        const double across = i & 2 ? 1 : -1;
        const double x = crisp(from.x + way.x * shares[i & 1], area.x0, area.x1, pen->width);
        const double y = crisp(from.y + way.y * shares[i & 1], area.y0, area.y1, pen->width);
        quad.position[i] =
            (s2d_vec2){(float)(x + half.x * along - half.y * across), (float)(y + half.y * along + half.x * across)};
    }
    s2d_geometry_add_quad(pen->geometry, NULL, &quad, pen->color);
}

static s2d_wide_point pixel_of(const s2d_copy_walk *walk, s2d_vec2 point) {
    return s2d_wide_apply(&walk->mapped->to_pixels, point.x + walk->offset.x, point.y + walk->offset.y);
}

static void draw_outline(pencil *pen, const s2d_pick_area *mapped, const s2d_corners *quad) {
    static const int round_trip[] = {0, 1, 3, 2, 0};
    for (s2d_copy_walk walk = s2d_walk_copies(mapped, s2d_corners_box(quad));
         pen->lines < MOST_LINES && s2d_next_copy(&walk);) {
        for (int i = 0; i < 4; i++) {
            draw_line(pen, pixel_of(&walk, quad->at[round_trip[i]]), pixel_of(&walk, quad->at[round_trip[i + 1]]));
        }
    }
}

static void draw_anchor(pencil *pen, const s2d_pick_area *mapped, const s2d_corners *quad, s2d_vec2 anchor) {
    const double arm = 3 * pen->width;
    for (s2d_copy_walk walk = s2d_walk_copies(mapped, s2d_corners_box(quad));
         pen->lines < MOST_LINES && s2d_next_copy(&walk);) {
        const s2d_wide_point at = pixel_of(&walk, anchor);
        draw_line(pen, (s2d_wide_point){at.x - arm, at.y}, (s2d_wide_point){at.x + arm, at.y});
        draw_line(pen, (s2d_wide_point){at.x, at.y - arm}, (s2d_wide_point){at.x, at.y + arm});
    }
}

static void draw_nodes(pencil *pen, const s2d_camera *camera, s2d_overlay what) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    pen->color = what == S2D_OVERLAY_BOUNDS ? s2d_rgb(0, 255, 0) : s2d_rgb(255, 255, 0);
    pen->lines = 0;
    for (size_t place = camera->visible->order.count; place-- > 0 && pen->lines < MOST_LINES;) {
        const uint32_t slot = camera->visible->order.items[place];
        s2d_pick_area mapped;
        if (!s2d_map_area(camera, nodes->spaces[slot], pen->area, &mapped)) {
            continue;
        }
        const s2d_corners quad = s2d_node_quad(camera->scene, slot);
        if (what == S2D_OVERLAY_BOUNDS) {
            draw_outline(pen, &mapped, &quad);
        } else {
            draw_anchor(pen, &mapped, &quad, nodes->space_positions[slot]);
        }
    }
}

static void draw_clip_rectangles(pencil *pen, const s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    const s2d_affine identity = S2D_IDENTITY;
    pen->color = s2d_rgb(255, 0, 255);
    pen->lines = 0;
    for (uint32_t space = 0; space < camera->visible->views.count; space++) {
        const uint32_t slot = scene->spaces.items[space].slot;
        const s2d_clip *clip = s2d_clip_of(scene, slot);
        s2d_pick_area mapped;
        s2d_resolve_lanes(camera->scene, S2D_STYLE_LISTING, s2d_chunk_of(slot), s2d_bit_of(slot));
        if (clip->has_rect && S2D_IS(&scene->nodes, shown, slot) &&
            (scene->nodes.camera_masks[slot] & camera->desc.mask) && s2d_map_area(camera, space, pen->area, &mapped)) {
            const s2d_corners corners = s2d_box_corners(&identity, s2d_box_of_rect(clip->rect));
            draw_outline(pen, &mapped, &corners);
        }
    }
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    const s2d_outlines *outlines = data;
    const s2d_cameras *cameras = outlines->subject->cameras;
    pencil pen = {.geometry = geometry, .width = fmax(round((double)outlines->subject->target.pixel_ratio), 1)};
    for (size_t i = 0; i < cameras->all.count; i++) {
        const s2d_camera *camera = cameras->all.items[i];
        if (!camera->enabled || camera->render_target) {
            continue;
        }
        pen.area = s2d_layout_pixels(&camera->drawn.layout);
        if (outlines->flags & S2D_OVERLAY_BOUNDS) {
            draw_nodes(&pen, camera, S2D_OVERLAY_BOUNDS);
            draw_clip_rectangles(&pen, camera);
        }
        if (outlines->flags & S2D_OVERLAY_ANCHORS) {
            draw_nodes(&pen, camera, S2D_OVERLAY_ANCHORS);
        }
    }
}

const s2d_kind *s2d_outlines_kind(void) {
    static const s2d_kind kind = {.name = "outlines", .data_size = sizeof(s2d_outlines), .emit = emit};
    return &kind;
}

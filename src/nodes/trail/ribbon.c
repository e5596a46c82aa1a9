/* A trail's bounds and quads. */
#include "assets/texture.h"
#include "batch/geometry.h"
#include "nodes/trail/trail.h"
#include "scene/bounds.h"
#include "scene/space_paths.h"
#include "scene/spaces.h"
#include "scene/transform_pass.h"

/* At a bend, in half widths. A sharper one is not mitred. */
#define LONGEST_MITER 2
#define FARTHEST 1e18F

typedef struct ribbon {
    const s2d_trail *trail;
    s2d_trail_point head; /* where the node is drawn now. It follows the points if it is `joined` */
    size_t count;
    s2d_geometry *geometry;
    double pixel; /* the size of one, in the trail's home */
} ribbon;

s2d_wide_affine s2d_trail_to_home(s2d_node node, const s2d_trail *trail) {
    return trail->desc.in_parent ? s2d_widen(s2d_drawn_local_transform(node.scene, node.index))
                                 : s2d_drawn_transform(node.scene, node.index);
}

static ribbon ribbon_of(s2d_node node, const s2d_trail *trail, const s2d_wide_affine *to_home) {
    const s2d_vec2 pivot = s2d_pivot_of(&node.scene->nodes, node.index);
    const bool joined = trail->attached && !trail->watch.teleported && trail->points.count > 0;
    return (ribbon){
        trail, {s2d_wide_apply(to_home, pivot.x, pivot.y), trail->time, joined}, .count = trail->points.count + joined};
}

/* From the head, so that floats are enough. The oldest is cut back to where the ribbon ends. */
static s2d_trail_point point_of(const ribbon *r, size_t index) {
    const s2d_trail *trail = r->trail;
    s2d_trail_point point = index < trail->points.count ? trail->points.items[index] : r->head;
    const double oldest = trail->time - trail->desc.seconds;
    if (point.time < oldest && index + 1 < trail->points.count) {
        const s2d_trail_point *next = &trail->points.items[index + 1];
        const double share = (oldest - point.time) / (next->time - point.time);
        point.at.x += (next->at.x - point.at.x) * share;
        point.at.y += (next->at.y - point.at.y) * share;
    }
    point.at = (s2d_wide_point){point.at.x - r->head.at.x, point.at.y - r->head.at.y};
    return point;
}

/* The node is hidden while it is flat, as its bounds could hold no ribbon. */
s2d_rect s2d_trail_bounds(s2d_node node, const void *data) {
    const s2d_trail *trail = data;
    const s2d_world_watch *watch = &trail->watch;
    const s2d_wide_affine to_home =
        watch->path || watch->sleep.with_actions ? watch->seen : s2d_trail_to_home(node, trail);
    const ribbon r = ribbon_of(node, trail, &to_home);
    s2d_wide_affine to_node, from_space;
    /* With room for what it may add, should it sleep while actions move it. */
    s2d_box box = trail->emitting ? (s2d_box){0, 0, 0, 0} : S2D_EMPTY_BOX;
    for (size_t i = 0; i < r.count; i++) {
        box = s2d_box_with_point(box, s2d_narrow_point(point_of(&r, i).at));
    }
    s2d_set_pixel_margin(node.scene, node.index, LONGEST_MITER);
    if (s2d_box_is_empty(box) || !s2d_wide_invert(to_home, &to_node)) {
        return (s2d_rect){0, 0, 0, 0};
    }
    const s2d_box limits = {-FARTHEST, -FARTHEST, FARTHEST, FARTHEST};
    box = s2d_box_grown(box, LONGEST_MITER * s2d_max(trail->desc.width, trail->desc.end_width) / 2);
    const s2d_wide_box in_home =
        s2d_wide_box_moved(s2d_widen_box(s2d_box_intersection(box, limits)), r.head.at.x, r.head.at.y);
    box = s2d_box_around(s2d_wide_apply_box(&to_node, in_home));
    if (watch->path && s2d_wide_invert(s2d_widen(watch->seen_in_space), &from_space)) {
        box = s2d_box_union(box, s2d_box_around(s2d_wide_apply_box(&from_space, s2d_reach_on_path(watch, in_home))));
    }
    return s2d_rect_of_box(s2d_box_intersection(box, limits));
}

/* A cut across the ribbon: its soft edge, the two sides of its solid part, and its other soft edge, from the left. */
typedef struct rib {
    s2d_vertex at[4];
} rib;

/* Blends premultiplied, so that a transparent end has no say in the colour. */
static s2d_color color_at(const s2d_trail_desc *desc, float age, float strength) {
    const s2d_color a = desc->color;
    const s2d_color b = desc->end_color;
    const float alpha = (float)a.a + (float)(b.a - a.a) * age;
    const float share = alpha > 0 ? s2d_min((float)b.a * age / alpha, 1) : 0;
    return (s2d_color){(uint8_t)((float)a.r + (float)(b.r - a.r) * share + 0.5F),
                       (uint8_t)((float)a.g + (float)(b.g - a.g) * share + 0.5F),
                       (uint8_t)((float)a.b + (float)(b.b - a.b) * share + 0.5F), (uint8_t)(alpha * strength + 0.5F)};
}

/* `down` runs from 0 to 1 across the frame. */
static s2d_vec2 uv_at(const s2d_frame *frame, float age, float down) {
    if (!frame) {
        return (s2d_vec2){age, down};
    }
    s2d_vec2 at[4];
    s2d_frame_corner_pixels(frame, at);
    return (s2d_vec2){(at[2].x + (at[3].x - at[2].x) * age + (at[0].x - at[2].x) * down) / (float)frame->texture->width,
                      (at[2].y + (at[3].y - at[2].y) * age + (at[0].y - at[2].y) * down) /
                          (float)frame->texture->height};
}

/* `side` leads half a width of 1 to the frame's top. What is thinner than a pixel is drawn fainter instead. */
static rib rib_at(const ribbon *r, const s2d_trail_point *point, s2d_wide_point side) {
    const s2d_trail_desc *desc = &r->trail->desc;
    const float age = s2d_clamp((float)((r->trail->time - point->time) / desc->seconds), 0, 1);
    const double width = desc->width + (desc->end_width - desc->width) * age;
    const double soft = desc->frame ? 0 : r->pixel;
    const double solid = fmax(width - soft, 0) / 2;
    const double offsets[4] = {solid + soft, solid, -solid, -solid - soft};
    const s2d_color color = color_at(desc, age, width < soft ? (float)(width / soft) : 1);
    const s2d_vec2 uvs[2] = {uv_at(desc->frame, age, 0), uv_at(desc->frame, age, 1)};
    rib cut;
    for (int i = 0; i < 4; i++) {
        const s2d_vec2 at =
            s2d_narrow_point((s2d_wide_point){point->at.x + side.x * offsets[i], point->at.y + side.y * offsets[i]});
        cut.at[i] = (s2d_vertex){
            {s2d_clamp(at.x, -FARTHEST, FARTHEST), s2d_clamp(at.y, -FARTHEST, FARTHEST)}, uvs[i / 2], color};
    }
    cut.at[0].color.a = cut.at[3].color.a = 0;
    return cut;
}

static bool add_segment(const ribbon *r, const rib *from, const rib *to) {
    const s2d_frame *frame = r->trail->desc.frame;
    const s2d_box limits = frame ? s2d_box_of_rect(s2d_frame_stored_rect(&frame->desc)) : S2D_ENDLESS_BOX;
    bool added = true;
    for (int i = frame ? 1 : 0; added && i < (frame ? 2 : 3); i++) {
        const s2d_vertex vertices[4] = {from->at[i], from->at[i + 1], to->at[i], to->at[i + 1]};
        added = s2d_geometry_add_within(r->geometry, frame ? frame->texture : NULL, vertices, limits);
    }
    return added;
}

/* Zero for a segment with no length, and for a gap. The top of a frame is up while the node moves left. */
static s2d_wide_point normal_of(const s2d_trail_point *from, const s2d_trail_point *to) {
    const s2d_wide_point way = {to->at.x - from->at.x, to->at.y - from->at.y};
    const double length = to->joined ? sqrt(way.x * way.x + way.y * way.y) : 0;
    return length > 0 && length < INFINITY ? (s2d_wide_point){way.y / length, -way.x / length} : (s2d_wide_point){0, 0};
}

static bool is_zero(s2d_wide_point point) {
    return point.x == 0 && point.y == 0;
}

/* False unless two segments meet gently enough to share a rib. */
static bool find_miter(s2d_wide_point a, s2d_wide_point b, s2d_wide_point *miter) {
    const double sum = 1 + a.x * b.x + a.y * b.y;
    const bool meets = !is_zero(a) && !is_zero(b) && sum * LONGEST_MITER * LONGEST_MITER >= 2;
    *miter = meets ? (s2d_wide_point){(a.x + b.x) / sum, (a.y + b.y) / sum} : a;
    return meets;
}

static void add_segments(const ribbon *r) {
    const s2d_trail_point from = point_of(r, 0);
    s2d_trail_point to = point_of(r, 1);
    s2d_wide_point normal = normal_of(&from, &to);
    rib start = rib_at(r, &from, normal);
    for (size_t i = 2; i <= r->count; i++) {
        const s2d_trail_point next = i < r->count ? point_of(r, i) : (s2d_trail_point){.joined = false};
        const s2d_wide_point next_normal = normal_of(&to, &next);
        s2d_wide_point side;
        const bool shared = find_miter(normal, next_normal, &side);
        const rib end = rib_at(r, &to, side);
        if (!is_zero(normal) && !add_segment(r, &start, &end)) {
            return;
        }
        start = shared ? end : rib_at(r, &to, next_normal);
        to = next;
        normal = next_normal;
    }
}

/* Not by way of the trail's own transform, whose rounding would make the ribbon tremble. */
static bool home_to_space(s2d_node node, const s2d_trail *trail, s2d_wide_affine *transform) {
    const s2d_nodes *nodes = &node.scene->nodes;
    const s2d_space *space = &node.scene->spaces.items[nodes->spaces[node.index]];
    if (!trail->desc.in_parent) {
        return s2d_wide_invert(s2d_drawn_transform(node.scene, space->slot), transform);
    }
    *transform = s2d_widen(s2d_space_transform(nodes, nodes->parents[node.index]));
    return space->slot != node.index || s2d_wide_invert(s2d_widen(space->local), transform);
}

static double area_of(s2d_wide_affine m) {
    return fabs(m.a * m.d - m.b * m.c);
}

void s2d_trail_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    const s2d_trail *trail = data;
    const s2d_wide_affine to_home = s2d_trail_to_home(node, trail);
    ribbon r = ribbon_of(node, trail, &to_home);
    s2d_wide_affine transform;
    r.geometry = geometry;
    r.pixel = sqrt(area_of(to_home) / area_of(s2d_widen(s2d_geometry_get_pixel_stretch(geometry))));
    if (r.count < 2 || !(r.pixel > 0 && r.pixel < FARTHEST) || !home_to_space(node, trail, &transform)) {
        return;
    }
    geometry->composited = true;
    geometry->transform =
        s2d_narrow(s2d_wide_multiply(transform, (s2d_wide_affine){1, 0, 0, 1, r.head.at.x, r.head.at.y}));
    add_segments(&r);
}

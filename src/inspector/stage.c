/* The game's own picture: a click there selects, and the selection and what is pointed at get an outline. */
#include "inspector/inspector.h"

#include <math.h>

enum { MOST_HITS = 32, MOST_CAMERAS = 32, MOST_OUTLINED = 2000 };

/* What can be seen comes before what only takes input, such as a touch stick that covers half the window. */
static size_t list_hits(s2d_scene *scene, s2d_vec2 point, s2d_node nodes[MOST_HITS]) {
    s2d_hit hits[MOST_HITS];
    const size_t all = s2d_scene_pick_all(scene, point.x, point.y,
                                          &(s2d_pick_desc){.min_alpha = 0.1F, .ignore_modes = true}, hits, MOST_HITS);
    const size_t count = all < MOST_HITS ? all : MOST_HITS;
    size_t seen = 0, unseen = count;
    for (size_t i = 0; i < count; i++) {
        const bool shows = s2d_node_explain_visibility(hits[i].node, hits[i].camera, NULL, 0) != S2D_VISIBILITY_EMPTY;
        nodes[shows ? seen++ : --unseen] = hits[i].node;
    }
    return count;
}

/* Each further click at one place goes one node deeper. */
static void select_at(s2d_inspection *self, s2d_vec2 point) {
    s2d_node nodes[MOST_HITS];
    const size_t count = list_hits(self->subject, point, nodes);
    const bool again = hypotf(point.x - self->clicked_at.x, point.y - self->clicked_at.y) < 4;
    size_t chosen = 0;
    for (size_t i = 0; i < count && again; i++) {
        chosen = s2d_node_equal(nodes[i], self->selected) ? (i + 1) % count : chosen;
    }
    self->clicked_at = point;
    s2d_select(self, count > 0 ? nodes[chosen] : (s2d_node){0}, NULL);
}

static bool handle_stage(void *user, s2d_node node, const s2d_event *event) {
    s2d_inspection *self = user;
    (void)node;
    if (s2d_is_choice(event) && self->subject) {
        const s2d_visit visit = s2d_begin_visit(self->subject);
        select_at(self, event->position);
        s2d_end_visit(&visit);
    }
    return false;
}

/* Of those that draw it to the window, the one with the largest viewport. */
static s2d_camera *camera_of(const s2d_inspection *self, s2d_node node) {
    uint32_t mask = 0;
    for (; node.scene && mask == 0; node = s2d_node_get_parent(node)) {
        mask = s2d_node_get_camera_mask(node);
    }
    s2d_camera *cameras[MOST_CAMERAS];
    const size_t count = s2d_scene_list_cameras(self->subject, cameras, MOST_CAMERAS);
    s2d_camera *best = NULL;
    for (size_t i = 0; i < count && i < MOST_CAMERAS; i++) {
        const bool draws_it = s2d_camera_get_enabled(cameras[i]) && !s2d_camera_get_render_target(cameras[i]) &&
                              (s2d_camera_get_mask(cameras[i]) & (mask ? mask : 1));
        const s2d_rect own = s2d_camera_get_viewport(cameras[i]);
        const s2d_rect other = best ? s2d_camera_get_viewport(best) : (s2d_rect){0};
        best = draws_it && own.w * own.h > other.w * other.h ? cameras[i] : best;
    }
    return best;
}

static bool is_small(s2d_inspection *self, s2d_node top) {
    s2d_node node = top;
    for (int count = 0; count < MOST_OUTLINED; count++, self->visits++) {
        s2d_node next = s2d_node_get_first_child(node);
        for (; !next.scene && !s2d_node_equal(node, top); node = s2d_node_get_parent(node)) {
            next = s2d_node_get_next_sibling(node);
        }
        if (!next.scene) {
            return true;
        }
        node = next;
    }
    return false;
}

/* Its own, or for a node that draws nothing its subtree's, unless that is too large to measure in each frame. */
static s2d_rect bounds_of(s2d_inspection *self, s2d_node node) {
    const s2d_rect own = s2d_node_get_local_bounds(node);
    const s2d_affine to_world = s2d_node_get_world_transform(node);
    s2d_affine from_world;
    if ((own.w > 0 && own.h > 0) || !is_small(self, node) || !s2d_affine_invert(to_world, &from_world)) {
        return own;
    }
    const s2d_rect all = s2d_node_get_subtree_bounds(node);
    return all.w > 0 && all.h > 0 ? s2d_affine_apply_rect(from_world, all) : own;
}

static s2d_vec2 place_of(const s2d_inspection *self, s2d_camera *camera, s2d_node node, float x, float y) {
    const s2d_vec2 in_view = s2d_camera_node_to_view(camera, node, x, y);
    const s2d_vec2 in_window = s2d_camera_view_to_window(camera, in_view.x, in_view.y);
    return s2d_camera_window_to_world(s2d_scene_camera(self->scene), in_window.x, in_window.y);
}

static void place_mark(s2d_inspection *self, s2d_node mark, s2d_node node) {
    s2d_camera *camera = s2d_is_inspected(self, node) ? camera_of(self, node) : NULL;
    s2d_node_set_visible(mark, camera != NULL);
    if (!camera) {
        return;
    }
    const s2d_rect box = bounds_of(self, node);
    const s2d_vec2 size = s2d_node_get_size(node), anchor = s2d_node_get_anchor(node);
    const s2d_vec2 corners[] = {
        place_of(self, camera, node, box.x, box.y), place_of(self, camera, node, box.x + box.w, box.y),
        place_of(self, camera, node, box.x + box.w, box.y + box.h), place_of(self, camera, node, box.x, box.y + box.h)};
    const s2d_vec2 pivot = place_of(self, camera, node, anchor.x * size.x, anchor.y * size.y);
    const s2d_node outline = s2d_node_get_first_child(mark);
    s2d_node_set_visible(outline, box.w > 0 && s2d_shape_set_points(outline, corners, S2D_COUNT_OF(corners)));
    s2d_node_set_position(s2d_node_get_last_child(mark), pivot.x, pivot.y);
}

void s2d_place_marks(s2d_inspection *self) {
    const bool is_other = !s2d_node_equal(self->hovered, self->selected);
    place_mark(self, s2d_node_get_first_child(self->marks), is_other ? self->hovered : (s2d_node){0});
    place_mark(self, s2d_node_get_last_child(self->marks), self->selected);
}

static void add_mark(s2d_node marks, s2d_color color) {
    static const s2d_vec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const s2d_node mark = s2d_node_create(marks);
    const s2d_node outline = s2d_shape_create_polyline(mark, square, S2D_COUNT_OF(square));
    s2d_shape_set_closed(outline, true);
    s2d_shape_set_stroke(outline, 2, color);
    const s2d_node dot = s2d_shape_create_circle(mark, 3.5F);
    s2d_shape_set_fill(dot, color);
    s2d_shape_set_stroke(dot, 1, s2d_rgb(0, 0, 0));
}

void s2d_build_stage(s2d_inspection *self) {
    const s2d_node root = s2d_scene_root(self->scene);
    self->stage = s2d_hit_area_create(root, 1, 1);
    s2d_node_set_layout(self->stage, &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_VIEW});
    s2d_node_set_event_handler(self->stage, handle_stage, self);
    self->marks = s2d_node_create(root);
    s2d_node_set_pick_mode(self->marks, S2D_PICK_NEVER);
    add_mark(self->marks, s2d_rgb(110, 180, 255));
    add_mark(self->marks, S2D_INK_ACCENT);
}

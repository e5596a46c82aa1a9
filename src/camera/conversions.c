/* Points and rectangles between the world, the view and the window. */
#include "camera/conversions.h"

#include "camera/camera.h"
#include "scene/ancestry.h"

typedef enum place { WORLD, VIEW, WINDOW } place;

static s2d_wide_affine from_view(const s2d_layout *layout, place to) {
    const double point = 1 / layout->pixel_ratio;
    const s2d_wide_affine *m = &layout->world_to_view;
    switch (to) {
    case WORLD: {
        /* It only turns and zooms, so it has an inverse at any zoom. */
        const double area = m->a * m->a + m->b * m->b;
        const s2d_wide_affine back = {m->a / area, m->c / area,        m->b / area,
                                      m->d / area, layout->position.x, layout->position.y};
        return s2d_wide_multiply(back, (s2d_wide_affine){1, 0, 0, 1, -layout->design.x / 2, -layout->design.y / 2});
    }
    case WINDOW:
        return s2d_wide_multiply((s2d_wide_affine){point, 0, 0, -point, 0, layout->target.y * point},
                                 layout->view_to_pixels);
    default:
        return S2D_WIDE_IDENTITY;
    }
}

static s2d_wide_affine to_view(const s2d_layout *layout, place from) {
    if (from == WORLD) {
        return layout->world_to_view;
    }
    const s2d_wide_affine m = from_view(layout, from);
    return (s2d_wide_affine){1 / m.a, 0, 0, 1 / m.d, -m.tx / m.a, -m.ty / m.d};
}

static s2d_vec2 convert(const s2d_camera *camera, place from, place to, s2d_vec2 point, const char *call) {
    if (!camera || !s2d_finite2(point.x, point.y)) {
        camera ? s2d_fail_not_finite(call) : s2d_fail_null(call, "camera");
        return (s2d_vec2){0, 0};
    }
    const s2d_layout layout = s2d_camera_layout(camera);
    const s2d_wide_affine m = s2d_wide_multiply(from_view(&layout, to), to_view(&layout, from));
    return s2d_narrow_point(s2d_wide_apply(&m, point.x, point.y));
}

s2d_vec2 s2d_camera_world_to_view(s2d_camera *camera, float x, float y) {
    return convert(camera, WORLD, VIEW, (s2d_vec2){x, y}, __func__);
}

s2d_vec2 s2d_camera_view_to_world(s2d_camera *camera, float x, float y) {
    return convert(camera, VIEW, WORLD, (s2d_vec2){x, y}, __func__);
}

s2d_vec2 s2d_camera_view_to_window(s2d_camera *camera, float x, float y) {
    return convert(camera, VIEW, WINDOW, (s2d_vec2){x, y}, __func__);
}

s2d_vec2 s2d_camera_window_to_view(s2d_camera *camera, float x, float y) {
    return convert(camera, WINDOW, VIEW, (s2d_vec2){x, y}, __func__);
}

s2d_vec2 s2d_camera_world_to_window(s2d_camera *camera, float x, float y) {
    return convert(camera, WORLD, WINDOW, (s2d_vec2){x, y}, __func__);
}

s2d_vec2 s2d_camera_window_to_world(s2d_camera *camera, float x, float y) {
    return convert(camera, WINDOW, WORLD, (s2d_vec2){x, y}, __func__);
}

s2d_affine s2d_camera_get_view_transform(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? s2d_narrow(s2d_camera_layout(camera).world_to_view) : S2D_IDENTITY;
}

static s2d_rect shown_in(const s2d_camera *camera, place where) {
    const s2d_layout layout = s2d_camera_layout(camera);
    const s2d_wide_affine m = from_view(&layout, where);
    const s2d_wide_box box = s2d_wide_apply_box(&m, layout.shown);
    return (s2d_rect){(float)box.x0, (float)box.y0, (float)(box.x1 - box.x0), (float)(box.y1 - box.y0)};
}

s2d_rect s2d_camera_get_view_rect(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? shown_in(camera, VIEW) : (s2d_rect){0, 0, 0, 0};
}

s2d_rect s2d_camera_get_window_rect(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? shown_in(camera, WINDOW) : (s2d_rect){0, 0, 0, 0};
}

s2d_rect s2d_camera_get_world_bounds(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? shown_in(camera, WORLD) : (s2d_rect){0, 0, 0, 0};
}

bool s2d_ready_to_convert(s2d_camera *camera, uint32_t slot) {
    s2d_update_ancestry(camera->scene, slot);
    return s2d_drawn_spaces_refresh(camera);
}

static s2d_wide_affine slot_to_view(s2d_camera *camera, uint32_t slot) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    const s2d_drawn_space *space = s2d_drawn_space_of(camera, nodes->spaces[slot]);
    return s2d_wide_multiply(s2d_wide_multiply(camera->drawn.layout.world_to_view, space->to_world),
                             s2d_widen(s2d_space_transform(nodes, slot)));
}

s2d_wide_affine s2d_slot_to_pixels(s2d_camera *camera, uint32_t slot) {
    return s2d_wide_multiply(camera->drawn.layout.view_to_pixels, slot_to_view(camera, slot));
}

static bool node_to_view(s2d_camera *camera, s2d_node node, s2d_wide_affine *result, const char *call) {
    if (camera->scene != node.scene) {
        return s2d_fail(call, "the node is in another scene than the camera");
    }
    if (!s2d_ready_to_convert(camera, node.index)) {
        return s2d_fail_within(call);
    }
    *result = slot_to_view(camera, node.index);
    return true;
}

s2d_vec2 s2d_camera_node_to_view(s2d_camera *camera, s2d_node node, float x, float y) {
    s2d_wide_affine m = S2D_WIDE_IDENTITY;
    if (!S2D_PRESENT(camera, "camera") || !S2D_ALIVE_AND_FINITE(node, x, y) ||
        !node_to_view(camera, node, &m, __func__)) {
        return (s2d_vec2){0, 0};
    }
    return s2d_narrow_point(s2d_wide_apply(&m, x, y));
}

bool s2d_camera_view_to_node(s2d_camera *camera, s2d_node node, float x, float y, s2d_vec2 *local) {
    s2d_wide_affine m = S2D_WIDE_IDENTITY;
    if (!S2D_PRESENT(camera, "camera") || !S2D_ALIVE_AND_FINITE(node, x, y) || !S2D_PRESENT(local, "result pointer") ||
        !node_to_view(camera, node, &m, __func__)) {
        return false;
    }
    if (!s2d_wide_invert(m, &m)) {
        s2d_fail(__func__, "the node's transform is singular: it or an ancestor has a scale of zero");
        return s2d_mark_miss();
    }
    *local = s2d_narrow_point(s2d_wide_apply(&m, x, y));
    return true;
}

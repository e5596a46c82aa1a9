/* A camera's properties. Its rows have the camera for their `data`. */
#include "camera/camera.h"
#include "scene/property_rows.h"

#define CAMERA ((s2d_camera *)data)

static bool is_placed(s2d_node root, const void *data) {
    (void)root;
    return CAMERA->placed;
}

static s2d_variant_list filters_of(const s2d_camera *camera) {
    return (s2d_variant_list){camera->filters.filters.items, camera->filters.filters.count};
}

/* clang-format off */
#define S2D_STRUCT s2d_follow_desc
static const s2d_property_desc follow_members[] = {
    S2D_MEMBER(offset, VEC2, "offset"),
    S2D_MEMBER(dead_zone, VEC2, "dead-zone", S2D_NOT_NEGATIVE),
    S2D_MEMBER(look_ahead, VEC2, "look-ahead", S2D_NOT_NEGATIVE),
    S2D_MEMBER(half_life, VEC2, "half-life", S2D_NOT_NEGATIVE)};

#define ROWS(ROW) \
    ROW(enabled, BOOL, s2d_camera_get_enabled(CAMERA), s2d_camera_set_enabled(data, value), \
        "enabled", .initial.boolean = true) \
    ROW(design_size, VEC2, ((s2d_vec2){CAMERA->desc.width, CAMERA->desc.height}), \
        s2d_camera_set_design_size(data, value.x, value.y), "design-size", S2D_NOT_NEGATIVE) \
    ROW(fit, ENUM, s2d_camera_get_fit(CAMERA), s2d_camera_set_fit(data, (s2d_fit)value), \
        "fit", S2D_NAMES("letterbox", "fill", "stretch", "fixed-width", "fixed-height", "integer", "expand")) \
    ROW(viewport, RECT, s2d_camera_get_viewport(CAMERA), s2d_camera_set_viewport(data, value), \
        "viewport", .initial.rect = {0, 0, 1, 1}) \
    ROW(render_target, TEXTURE, s2d_camera_get_render_target(CAMERA), s2d_camera_set_render_target(data, value), \
        "render-target") \
    ROW(mask, BITS, s2d_camera_get_mask(CAMERA), s2d_camera_set_mask(data, (uint32_t)value), \
        "mask", .initial.integer = 1) \
    ROW(order, INT, s2d_camera_get_order(CAMERA), s2d_camera_set_order(data, (int)value), "order") \
    ROW(background, COLOR, s2d_camera_get_background(CAMERA), s2d_camera_set_background(data, value), "background") \
    ROW(position, VEC2, s2d_camera_get_position(CAMERA), s2d_camera_set_position(data, value.x, value.y), \
        "position", .should_save = is_placed) \
    ROW(zoom, FLOAT, s2d_camera_get_zoom(CAMERA), s2d_camera_set_zoom(data, value), \
        "zoom", S2D_POSITIVE, .initial.number = 1) \
    ROW(rotation, FLOAT, s2d_camera_get_rotation(CAMERA), s2d_camera_set_rotation(data, value), "rotation") \
    ROW(pixel_art, BOOL, s2d_camera_get_pixel_art(CAMERA), s2d_camera_set_pixel_art(data, value), "pixel-art") \
    ROW(interpolated, BOOL, s2d_camera_get_interpolated(CAMERA), s2d_camera_set_interpolated(data, value), \
        "interpolated") \
    ROW(limits, RECORD, CAMERA->rig.limited ? &CAMERA->rig.limits : NULL, s2d_camera_set_limits(data, value, 0), \
        "limits", S2D_RECORD(s2d_rect, s2d_rect_members)) \
    ROW(follow, RECORD, &CAMERA->rig.follower.desc, s2d_camera_follow(data, s2d_camera_get_followed(data), value), \
        "follow", S2D_RECORD(s2d_follow_desc, follow_members), S2D_ZEROED) \
    ROW(followed, NODE, s2d_camera_get_followed(CAMERA), s2d_camera_follow(data, value, &CAMERA->rig.follower.desc), \
        "followed") \
    ROW(ambient_light, COLOR, s2d_camera_get_ambient_light(CAMERA), s2d_camera_set_ambient_light(data, value), \
        "ambient-light", S2D_WHITE) \
    ROW(filters, LIST, filters_of(data), s2d_camera_set_filters(data, value.items, value.count), \
        "filters", .item = &s2d_filter_item)
S2D_DEFINE_ROWS(s2d_camera_rows, ROWS)

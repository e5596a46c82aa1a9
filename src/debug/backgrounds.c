#include "debug/backgrounds.h"

static bool is_opaque_on_target_of(const s2d_camera *other, const s2d_camera *camera) {
    return other->enabled && other->render_target == camera->render_target && other->desc.background.a == UINT8_MAX;
}

/* Until the scene has a target, each camera assumes one of its own size. */
static s2d_wide_box painted_by(const s2d_camera *other, const s2d_camera *camera) {
    const s2d_wide_box box = s2d_layout_pixels(&other->drawn.layout);
    const double x = camera->drawn.layout.target.x / other->drawn.layout.target.x;
    const double y = camera->drawn.layout.target.y / other->drawn.layout.target.y;
    return (s2d_wide_box){box.x0 * x, box.y0 * y, box.x1 * x, box.y1 * y};
}

const s2d_camera *s2d_background_over(const s2d_camera *camera, s2d_wide_point pixel) {
    const s2d_cameras *cameras = camera->scene->cameras;
    for (size_t place = cameras->all.count; place-- > 0 && cameras->all.items[place] != camera;) {
        const s2d_camera *later = cameras->all.items[place];
        if (is_opaque_on_target_of(later, camera)) {
            const s2d_wide_box box = painted_by(later, camera);
            if (pixel.x >= box.x0 && pixel.x <= box.x1 && pixel.y >= box.y0 && pixel.y <= box.y1) {
                return later;
            }
        }
    }
    return NULL;
}

static double first_beyond(double from, double low, double high, double limit) {
    return fmin(low > from ? low : high > from ? high : limit, limit);
}

/* The backgrounds' edges cut the probe's area into cells, and each cell is wholly covered or wholly free. */
static s2d_wide_box cell_from(const s2d_probe *probe, double x, double y) {
    const s2d_cameras *cameras = probe->camera->scene->cameras;
    s2d_wide_box cell = {x, y, probe->area.x1, probe->area.y1};
    for (size_t i = 0; i < cameras->all.count; i++) {
        if (is_opaque_on_target_of(cameras->all.items[i], probe->camera)) {
            const s2d_wide_box box = painted_by(cameras->all.items[i], probe->camera);
            cell.x1 = first_beyond(x, box.x0, box.x1, cell.x1);
            cell.y1 = first_beyond(y, box.y0, box.y1, cell.y1);
        }
    }
    return cell;
}

static bool probe_cell(const s2d_probe *whole, s2d_wide_box cell, uint32_t slot, s2d_wide_point *pixel) {
    const double hair = 1.0 / 1024; /* so that what only touches the cell is left out */
    s2d_probe probe = {.camera = whole->camera,
                       .area = {cell.x0 + hair, cell.y0 + hair, cell.x1 - hair, cell.y1 - hair},
                       .min_alpha = whole->min_alpha};
    const s2d_wide_point middle = {(cell.x0 + cell.x1) / 2, (cell.y0 + cell.y1) / 2};
    s2d_touch touch;
    if (!s2d_wide_box_has_area(probe.area) || s2d_background_over(probe.camera, middle) ||
        !s2d_probe_node(&probe, slot, &touch)) {
        return false;
    }
    *pixel = touch.pixel;
    return true;
}

bool s2d_probe_between_backgrounds(const s2d_probe *probe, uint32_t slot, s2d_wide_point *pixel) {
    s2d_wide_point corner = {probe->area.x0, probe->area.y0};
    while (corner.y < probe->area.y1) {
        const s2d_wide_box cell = cell_from(probe, corner.x, corner.y);
        if (probe_cell(probe, cell, slot, pixel)) {
            return true;
        }
        corner =
            cell.x1 < probe->area.x1 ? (s2d_wide_point){cell.x1, corner.y} : (s2d_wide_point){probe->area.x0, cell.y1};
    }
    return false;
}

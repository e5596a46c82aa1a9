#include "nodes/lights/shape_outline.h"

#include "nodes/shapes/figure.h"
#include "scene/kinds.h"

bool s2d_is_shape(const s2d_scene *scene, uint32_t slot) {
    return s2d_kind_of(scene, slot) == s2d_shape_kind();
}

void s2d_outline_shape(s2d_outlines *outlines, const s2d_scene *scene, uint32_t slot) {
    const s2d_figure *figure = s2d_data_of(scene, slot);
    const s2d_vec2 size = scene->nodes.shapes[slot].size;
    const s2d_affine identity = S2D_IDENTITY;
    const float radius = s2d_min(figure->corner_radius, s2d_min(size.x, size.y) / 2);
    if (figure->type == S2D_SHAPE_POLYGON) {
        s2d_outline_solid(outlines, &identity, figure->points.items, figure->points.count);
        for (size_t i = 0; i < s2d_figure_count_holes(figure); i++) {
            const s2d_hole hole = s2d_figure_hole(figure, i);
            s2d_outline_hole(outlines, &identity, hole.points, hole.point_count);
        }
    } else if (figure->type == S2D_SHAPE_POLYLINE) {
        s2d_outline_line(outlines, &identity, figure->points.items, figure->points.count, figure->closed);
    } else {
        s2d_outline_rounded_box(outlines, &identity, size,
                                figure->type == S2D_SHAPE_RECT ? (s2d_vec2){radius, radius}
                                                               : (s2d_vec2){size.x / 2, size.y / 2});
    }
}

/* Filters. */
#include "hardening/calls/turn.h"

static s2d_filter_desc filter(void) {
    const float matrix[20] = {real(0, 1), [6] = 1, [10] = real(0, 1), [18] = real(0.5F, 1)};
    return ONE_OF(s2d_filter_desc, s2d_filter_blur(optional(0, 5)),
                  s2d_filter_bloom(real(0, 3), real(0, 1), real(0, 2)), s2d_filter_color_matrix(flag() ? matrix : NULL),
                  s2d_filter_color_grade(real(0, 2), 1, real(0, 2)), s2d_filter_vignette(real(0, 1)),
                  s2d_filter_drop_shadow(real(-5, 5), real(-5, 5), optional(0, 2), color()),
                  s2d_filter_glow(real(0, 2), real(0, 3), color()), s2d_filter_pixelate(real(0, 6)));
}

static s2d_action tween_of(s2d_camera *owner) {
    const char *path =
        ONE_OF(const char *, "filters.0.amount", "filters.0.radius", "filters.1.threshold", "filters.1.offset.x");
    const s2d_variant goal = s2d_variant_from_number(real(0, 3));
    return owner ? s2d_tween_camera_property(owner, path, goal, seconds(), S2D_EASE_LINEAR)
                 : s2d_tween_property(path, goal, seconds(), S2D_EASE_LINEAR);
}

void change_filters(turn *t) {
    CALL(s2d_node_add_filter(node(), filter()));
    CALL(s2d_node_add_filter(node(), one_in(4) ? s2d_filter_color_table(texture())
                                               : s2d_filter_material(material(), real(0, 4))));
    CALL(s2d_node_set_filters(node(), MAYBE(s2d_filter_desc, filter()), below(2)));
    CALL(s2d_camera_add_filter(camera(), filter()));
    CALL(s2d_camera_set_filters(camera(), MAYBE(s2d_filter_desc, filter()), one_in(4)));
    CALL(s2d_action_run(node(), tween_of(flag() ? camera() : NULL)).scene);
    ASK(s2d_node_list_filters(node(), OUT(s2d_filter_desc), 1));
    ASK(s2d_camera_list_filters(camera(), OUT(s2d_filter_desc), 1));
}

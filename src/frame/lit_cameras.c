#include "frame/lit_cameras.h"

#include "frame/channels.h"
#include "frame/layers.h"
#include "frame/lights.h"
#include "frame/normal_pages.h"

static bool add_channel(s2d_planner *planner, s2d_channel channel, s2d_pixel_box box, s2d_color background,
                        s2d_picture *picture) {
    planner->channel = channel;
    planner->lighting = channel != S2D_CHANNEL_COLOR;
    s2d_break_batch(planner, S2D_DRAW_CAMERA);
    const bool added = s2d_new_picture(planner, box.x1 - box.x0, box.y1 - box.y0, picture) &&
                       s2d_begin_picture(planner, picture, box.x0, box.y0, background) && s2d_add_picture(planner);
    planner->channel = S2D_CHANNEL_COLOR;
    planner->lighting = false;
    return added;
}

static bool add_light(s2d_planner *planner, s2d_pixel_box box, s2d_picture *light) {
    s2d_picture normals = {0};
    bool has_normals = false;
    const bool added =
        s2d_add_normal_pages(planner, &has_normals) &&
        (!has_normals || add_channel(planner, S2D_CHANNEL_NORMALS, box, (s2d_color){0, 0, 0, 255}, &normals)) &&
        s2d_add_lights(planner, box, &normals, light);
    s2d_release_scratch(planner->offscreens, normals.surface);
    return added;
}

bool s2d_add_lit_picture(s2d_planner *planner, s2d_color background) {
    const s2d_lighting *lighting = &planner->camera->lighting;
    const s2d_pass outside = planner->pass;
    const s2d_pixel_box box = outside.scissor;
    const bool has_lights = lighting->lights.count > 0;
    enum { COLOR, LIGHT, GLOW };
    s2d_picture pictures[S2D_SHADING_INPUTS] = {0};
    bool glows = false;
    if (!add_channel(planner, S2D_CHANNEL_COLOR, box, background, &pictures[COLOR]) ||
        (has_lights && !add_light(planner, box, &pictures[LIGHT])) || !s2d_find_glows(planner, &glows) ||
        (glows && !add_channel(planner, S2D_CHANNEL_GLOW, box, (s2d_color){0, 0, 0, 255}, &pictures[GLOW]))) {
        return false;
    }
    s2d_shading shading = s2d_start_shading(planner, S2D_SHADE_LIT, S2D_DRAW_LIGHT, S2D_NO_SLOT);
    for (size_t i = 0; i < S2D_SHADING_INPUTS; i++) {
        s2d_read_picture(&shading, i, &pictures[i], (float)box.x0, (float)box.y0);
        s2d_release_scratch(planner->offscreens, pictures[i].surface);
    }
    s2d_set_color(&shading, 0, s2d_camera_get_ambient_light(planner->camera));
    s2d_set_vector(&shading, 1, has_lights ? S2D_BRIGHTEST_LIGHT : 0, glows, 0, 0);
    shading.blends = true;
    planner->pass = outside;
    return s2d_add_shading(planner, &shading);
}

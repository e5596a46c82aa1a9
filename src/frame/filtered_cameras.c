#include "frame/filtered_cameras.h"

#include "frame/content.h"
#include "frame/layers.h"

static bool fill_cache(s2d_planner *planner, s2d_pixel_box box, s2d_color background, const s2d_picture *cache) {
    const s2d_camera *camera = planner->camera;
    const s2d_pixel_box view = s2d_pixels_moved(s2d_pixels_of_view(camera), -box.x0, -box.y0);
    const s2d_filtering filtering = {.chain = &camera->filters,
                                     .to_pixels = camera->drawn.layout.view_to_pixels,
                                     .origin = {view.x0, view.y0},
                                     .view = view,
                                     .background = background};
    const s2d_color first = s2d_shape_filters_end(&camera->filters) == 0 ? background : (s2d_color){0, 0, 0, 0};
    const bool lit = s2d_is_lit(&camera->lighting);
    s2d_picture source;
    s2d_break_batch(planner, S2D_DRAW_CAMERA);
    return s2d_new_picture(planner, cache->width, cache->height, &source) &&
           s2d_begin_picture(planner, &source, box.x0, box.y0, lit ? (s2d_color){0, 0, 0, 0} : first) &&
           (lit ? camera->scene->cameras->add_lit_picture(planner, first) : s2d_add_picture(planner)) &&
           s2d_apply_filters(planner, &filtering, source, cache);
}

bool s2d_add_filtered_camera(s2d_planner *planner, s2d_color background) {
    const s2d_pass outside = planner->pass;
    const s2d_pixel_box box = outside.scissor;
    const uint64_t content = s2d_mix_hash(planner->scene_state, &background, sizeof background);
    s2d_picture cache;
    if (!s2d_cached_picture(planner, s2d_cache_key(planner, S2D_CACHE_FILTERED, S2D_NO_SLOT),
                            (s2d_offscreen_desc){box.x1 - box.x0, box.y1 - box.y0, S2D_OFFSCREEN_COLOR}, &cache) ||
        (s2d_offscreen_of(planner->offscreens, cache.surface)->content != content &&
         !(fill_cache(planner, box, background, &cache) && s2d_keep(planner, cache.surface, content)))) {
        return false;
    }
    const s2d_plan *plan = planner->plan;
    while (planner->groups_shown < plan->groups.count &&
           plan->groups.items[planner->groups_shown].camera == planner->camera) {
        planner->groups_shown++;
    }
    s2d_patch patch = s2d_patch_over(box);
    s2d_patch_picture(&patch, box, &cache, box.x0, box.y0);
    planner->pass = outside;
    s2d_break_batch(planner, S2D_DRAW_FILTER);
    return s2d_add_patch(planner, &patch);
}

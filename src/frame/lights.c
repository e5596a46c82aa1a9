#include "frame/lights.h"

#include "assets/normal_map.h"

#include <s2d_shaders.h>

static const s2d_shading_source lights_source = {s2d_shader_table_vert, s2d_shader_lights_vert, s2d_shader_lights_frag};
static const s2d_shading_source shadow_map_source = {s2d_shader_table_vert, s2d_shader_shadow_map_vert,
                                                     s2d_shader_shadow_map_frag};

enum { SHADOW_MAP_WIDTH = 2048 }; /* shaders/lights.frag and shadow_map.vert know it */

/* shaders/shadow_map.vert reads it. */
typedef struct row_record {
    s2d_axes from_world;
    s2d_vec2 origin;
    float row, parallel;
} row_record;

/* shaders/lights.vert reads it. Lengths are in the camera's view units, unless they are said to be pixels. */
typedef struct light_record {
    s2d_box pixels;
    s2d_axes to_square; /* from pixels, to where the radius is 1 */
    s2d_vec2 origin;    /* in pixels */
    float height, parallel;
    float color[3], falloff;
    float outer_cosine, inner_cosine, row, softness;
    s2d_axes to_row; /* from pixels, to the row's coordinates */
    s2d_vec2 row_origin;
    s2d_vec2 to_source; /* of a directional light */
    s2d_axes to_page;   /* from the square */
    s2d_vec2 page_origin;
    float has_texture, unused;
    s2d_box texels;
} light_record;

static s2d_axes axes_of(s2d_wide_affine m) {
    return (s2d_axes){(float)m.a, (float)m.b, (float)m.c, (float)m.d};
}

/* Zeros if there is none. */
static s2d_wide_affine inverse_of(s2d_wide_affine m) {
    s2d_wide_affine inverse;
    return s2d_wide_invert(m, &inverse) ? inverse : (s2d_wide_affine){0, 0, 0, 0, 0, 0};
}

/* Those that are newer than `drawn`. They are cleared to the farthest distance, neighbours together. */
static bool add_rows(s2d_planner *planner, uint64_t drawn, s2d_shading *shading) {
    const s2d_lighting *lighting = &planner->camera->lighting;
    const s2d_shadow_row *rows = lighting->rows.items;
    const int count = (int)lighting->rows.count;
    int first = 0;
    for (int i = 0; i < count; i++) {
        if (rows[i].version <= drawn) {
            first = i + 1;
            continue;
        }
        const s2d_wide_affine m = rows[i].to_world;
        const row_record record = {axes_of(inverse_of(m)), {(float)m.tx, (float)m.ty}, (float)i, rows[i].parallel};
        const bool ends = i + 1 == count || rows[i + 1].version <= drawn;
        planner->pass.scissor = (s2d_pixel_box){0, first, SHADOW_MAP_WIDTH, i + 1};
        shading->instances += 2; /* an edge may wrap round the row's end */
        if (!s2d_add_record(planner, &record, sizeof record, &(uint32_t){0}) ||
            (ends && !s2d_add_command(planner, S2D_COMMAND_CLEAR, (s2d_color){255, 255, 255, 255}))) {
            return false;
        }
    }
    return true;
}

static bool add_shadow_map(s2d_planner *planner, s2d_picture *map) {
    const s2d_lighting *lighting = &planner->camera->lighting;
    const s2d_edge_array *edges = &lighting->near.edges;
    const s2d_offscreen_desc desc = {SHADOW_MAP_WIDTH, (int)lighting->rows.count, S2D_OFFSCREEN_DISTANCES};
    if (!s2d_cached_picture(planner, s2d_cache_key(planner, S2D_CACHE_SHADOWS, S2D_NO_SLOT), desc, map)) {
        return false;
    }
    const uint64_t drawn = s2d_is_on(planner->camera->scene, S2D_OPTIMIZE_RETAINING)
                               ? s2d_offscreen_of(planner->offscreens, map->surface)->content
                               : 0;
    const size_t first_row = planner->plan->records.table.count;
    uint32_t first_edge = 0;
    s2d_shading shading = s2d_start_shading(planner, S2D_SHADE_SHADOW_MAP, S2D_DRAW_LIGHT, S2D_NO_SLOT);
    shading.source = &shadow_map_source;
    s2d_enter_picture(planner, map, 0, 0);
    if (!add_rows(planner, drawn, &shading) ||
        (shading.instances > 0 &&
         !s2d_add_record(planner, edges->items, edges->count * sizeof(s2d_edge), &first_edge))) {
        return false;
    }
    shading.quads = (uint32_t)edges->count;
    shading.info.quads = (uint64_t)shading.quads * shading.instances;
    s2d_set_vector(&shading, 0, (float)first_row, (float)first_edge, 0, 0);
    return shading.instances == 0 ||
           (s2d_shade_picture(planner, &shading, map) && s2d_keep(planner, map->surface, lighting->version));
}

static void add_texture(light_record *record, const s2d_frame *texture) {
    const s2d_wide_affine m =
        s2d_wide_multiply(s2d_widen(s2d_frame_to_page(texture)), (s2d_wide_affine){0.5, 0, 0, 0.5, 0.5, 0.5});
    record->to_page = axes_of(m);
    record->page_origin = (s2d_vec2){(float)m.tx, (float)m.ty};
    record->has_texture = 1;
    record->texels = s2d_frame_page_box(texture);
}

static void add_shadow(light_record *record, const s2d_seen_light *light, const s2d_shadow_row *row,
                       s2d_wide_affine world_to_pixels) {
    const s2d_wide_affine m = inverse_of(s2d_wide_multiply(world_to_pixels, row->to_world));
    const s2d_wide_affine *to_world = &row->to_world;
    const double shape = row->parallel ? hypot(to_world->a, to_world->b) / hypot(to_world->c, to_world->d) : 1;
    record->to_row = axes_of(m);
    record->row_origin = s2d_narrow_point(s2d_wide_apply(&m, record->origin.x, record->origin.y));
    record->row = (float)light->row;
    record->softness = (float)(fmin((double)light->desc.softness / light->desc.radius, 1) * shape);
}

static light_record record_of(const s2d_planner *planner, const s2d_seen_light *light, bool has_shadow_map) {
    const s2d_layout *layout = &planner->camera->drawn.layout;
    const s2d_light_desc *desc = &light->desc;
    const bool parallel = desc->type == S2D_LIGHT_DIRECTIONAL;
    const double radius = desc->radius;
    const s2d_wide_affine to_view = s2d_wide_multiply(layout->world_to_view, light->to_world);
    const s2d_wide_affine m = s2d_wide_multiply(s2d_wide_multiply(layout->view_to_pixels, to_view),
                                                (s2d_wide_affine){radius, 0, 0, radius, 0, 0});
    const s2d_pixel_box all = planner->pass.scissor;
    const s2d_pixel_box box =
        parallel ? all : s2d_pixels_within(all, s2d_wide_apply_box(&m, (s2d_wide_box){-1, -1, 1, 1}));
    const double half = desc->angle / 2 * S2D_RADIANS_PER_DEGREE;
    const bool spot = desc->type == S2D_LIGHT_SPOT;
    light_record record = {.pixels = {(float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1},
                           .to_square = parallel ? (s2d_axes){0, 0, 0, 0} : axes_of(inverse_of(m)),
                           .origin = parallel ? (s2d_vec2){0, 0} : (s2d_vec2){(float)m.tx, (float)m.ty},
                           .height = (float)(desc->height * sqrt(fabs(to_view.a * to_view.d - to_view.b * to_view.c))),
                           .parallel = parallel,
                           .color = {light->color[0] / S2D_BRIGHTEST_LIGHT, light->color[1] / S2D_BRIGHTEST_LIGHT,
                                     light->color[2] / S2D_BRIGHTEST_LIGHT},
                           .falloff = desc->falloff,
                           .outer_cosine = spot ? (float)cos(half) : -3,
                           .inner_cosine = spot ? (float)(cos(half * (1 - desc->edge)) + 1e-6) : -2,
                           .row = -1,
                           .to_source = {(float)(-to_view.a * radius), (float)(-to_view.b * radius)}};
    if (desc->texture) {
        add_texture(&record, desc->texture);
    }
    if (has_shadow_map && light->row != S2D_NO_ROW) {
        add_shadow(&record, light, &planner->camera->lighting.rows.items[light->row],
                   s2d_wide_multiply(layout->view_to_pixels, layout->world_to_view));
    }
    return record;
}

/* Those that have a texture on the page of the first one's, and all that have none. The others stay in the order. */
static bool add_batch(s2d_planner *planner, s2d_shading shading) {
    const s2d_seen_light *lights = planner->camera->lighting.lights.items;
    s2d_plan *plan = planner->plan;
    const s2d_page *page = NULL;
    size_t left = 0;
    shading.numbers.own[0][0] = (float)plan->records.table.count;
    for (size_t i = 0; i < plan->light_order.count; i++) {
        const s2d_seen_light *light = &lights[plan->light_order.items[i]];
        const s2d_frame *texture = light->desc.texture;
        if (texture && page && texture->texture->placement.page != page) {
            plan->light_order.items[left++] = plan->light_order.items[i];
        } else if (!texture || (texture->desc.rect.w > 0 && texture->desc.rect.h > 0)) {
            const light_record record = record_of(planner, light, shading.inputs[2].kind != S2D_SURFACE_NONE);
            page = texture ? texture->texture->placement.page : page;
            shading.quads++;
            if (!s2d_add_record(planner, &record, sizeof record, &(uint32_t){0})) {
                return false;
            }
        }
    }
    plan->light_order.count = left;
    shading.inputs[0] = page ? (s2d_surface_id){S2D_SURFACE_PAGE, page->index} : shading.inputs[0];
    shading.info.quads = shading.quads;
    return s2d_add_shading(planner, &shading);
}

bool s2d_add_lights(s2d_planner *planner, s2d_pixel_box box, const s2d_picture *normals, s2d_picture *light) {
    const s2d_lighting *lighting = &planner->camera->lighting;
    const s2d_wide_affine *to_pixels = &planner->camera->drawn.layout.view_to_pixels;
    s2d_plan *plan = planner->plan;
    s2d_picture shadows = {0};
    *light = (s2d_picture){.width = box.x1 - box.x0, .height = box.y1 - box.y0, .scale = {1, 1}};
    if ((lighting->rows.count > 0 && lighting->near.edges.count > 0 && !add_shadow_map(planner, &shadows)) ||
        !S2D_RESERVE(planner->allocator, &plan->light_order, lighting->lights.count) ||
        !s2d_take_scratch(planner->allocator, planner->offscreens,
                          (s2d_offscreen_desc){light->width, light->height, S2D_OFFSCREEN_LIGHT}, &light->surface) ||
        !s2d_begin_picture(planner, light, box.x0, box.y0, (s2d_color){0, 0, 0, 0})) {
        return false;
    }
    for (plan->light_order.count = 0; plan->light_order.count < lighting->lights.count; plan->light_order.count++) {
        plan->light_order.items[plan->light_order.count] = (uint32_t)plan->light_order.count;
    }
    s2d_shading shading = s2d_start_shading(planner, S2D_SHADE_LIGHTS, S2D_DRAW_LIGHT, S2D_NO_SLOT);
    shading.source = &lights_source;
    shading.inputs[1] = normals->surface;
    shading.inputs[2] = shadows.surface;
    shading.blends = true;
    shading.instances = 1;
    s2d_set_vector(&shading, 0, 0, normals->surface.kind == S2D_SURFACE_NONE ? 0.0F : 1.0F, (float)to_pixels->a,
                   (float)to_pixels->d);
    bool added = true;
    while (added && plan->light_order.count > 0) {
        added = add_batch(planner, shading);
    }
    return added;
}

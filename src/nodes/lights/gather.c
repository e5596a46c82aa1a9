#include "nodes/lights/gather.h"

#include "nodes/lights/light.h"
#include "nodes/lights/near_occluders.h"
#include "scene/kinds.h"
#include "scene/style.h"
#include "visibility/visible_set.h"

static void multiply_by(float color[3], s2d_tint tint) {
    const float scale = (float)tint.a / UINT16_MAX / UINT16_MAX;
    color[0] *= (float)tint.r * scale;
    color[1] *= (float)tint.g * scale;
    color[2] *= (float)tint.b * scale;
}

/* A group keeps its colour from its nodes, for its picture. */
static void work_out_color(s2d_camera *camera, uint32_t slot, s2d_seen_light *light) {
    const s2d_scene *scene = camera->scene;
    light->color[0] = light->color[1] = light->color[2] = s2d_min(light->desc.intensity, 1e9F);
    multiply_by(light->color, s2d_multiply_tint(scene->nodes.tints[slot], light->desc.color));
    const s2d_drawn_space *drawn = s2d_drawn_space_of(camera, scene->nodes.spaces[slot]);
    uint32_t layer = drawn->layer;
    for (uint32_t depth = drawn->layer_depth; depth > 0; depth--) {
        const uint32_t head = scene->spaces.items[layer].slot;
        if (s2d_has_flag(&scene->nodes, head, S2D_GROUPED)) {
            multiply_by(light->color, s2d_tint_of(scene, head));
        }
        layer = s2d_drawn_space_of(camera, layer)->outer_layer;
    }
}

static bool add_light(s2d_camera *camera, uint32_t slot) {
    const s2d_scene *scene = camera->scene;
    const s2d_space_view *view = &camera->visible->views.items[scene->nodes.spaces[slot]];
    s2d_seen_light light = {.desc = *(const s2d_light_desc *)s2d_data_of(scene, slot), .row = S2D_NO_ROW};
    const s2d_node_copies copies = light.desc.type == S2D_LIGHT_DIRECTIONAL ? (s2d_node_copies){{{0, 0}, {1, 1}}, 1}
                                                                            : s2d_copies_of_node(scene, view, slot);
    /* A clip that is out of view puts it out, with culling or without. */
    if (!s2d_is_on(scene, S2D_OPTIMIZE_CULLING) &&
        (view->shape == S2D_VIEW_NOTHING || !s2d_view_sees_node(scene, view, slot))) {
        return true;
    }
    work_out_color(camera, slot, &light);
    for (int copy = 0; copy < copies.count && light.color[0] + light.color[1] + light.color[2] > 0; copy++) {
        s2d_wide_affine inverse;
        light.to_world = s2d_copy_to_world(camera, view, slot, &copies, copy);
        light.key = (uint64_t)copy << 32 | slot;
        if (s2d_wide_invert(light.to_world, &inverse) && !S2D_PUSH(scene->allocator, &camera->lighting.lights, light)) {
            return false;
        }
    }
    return true;
}

static bool list_lights(s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    const s2d_slot_set *members = &camera->visible->members;
    camera->lighting.lights.count = 0;
    S2D_FOR_EACH_CHUNK (chunk, members) {
        S2D_FOR_EACH_LANE (slot, chunk, members->words[chunk] & ~scene->nodes.chunks[chunk].sprites) {
            if (s2d_kind_of(scene, slot) == &s2d_light_kind && !add_light(camera, slot)) {
                return false;
            }
        }
    }
    return true;
}

/* Parallel rays cover the view, and begin well before it. They move and grow in steps, so most scrolls change none. */
static s2d_wide_affine rays_across_view(const s2d_camera *camera, const s2d_seen_light *light) {
    const s2d_layout *layout = &camera->drawn.layout;
    s2d_wide_affine to_world = S2D_WIDE_IDENTITY;
    s2d_wide_invert(layout->world_to_view, &to_world);
    const s2d_wide_box shown = layout->shown;
    const s2d_wide_point centre = s2d_wide_apply(&to_world, (shown.x0 + shown.x1) / 2, (shown.y0 + shown.y1) / 2);
    const s2d_wide_point corner = s2d_wide_apply(&to_world, shown.x0, shown.y0);
    const double half = exp2(ceil(4 * log2(hypot(corner.x - centre.x, corner.y - centre.y) * 1.1)) / 4);
    const double step = half / 8;
    const double scale = hypot(light->to_world.a, light->to_world.b);
    const s2d_wide_point way = {light->to_world.a / scale, light->to_world.b / scale};
    const double length = 2 * half + light->desc.radius * scale;
    const double along = step * round((centre.x * way.x + centre.y * way.y) / step) + half - length;
    const double across = step * round((centre.y * way.x - centre.x * way.y) / step);
    return (s2d_wide_affine){way.x * length,
                             way.y * length,
                             -way.y * half,
                             way.x * half,
                             along * way.x - across * way.y,
                             along * way.y + across * way.x};
}

static void aim_row(s2d_camera *camera, const s2d_seen_light *light, s2d_shadow_row *row) {
    const bool parallel = light->desc.type == S2D_LIGHT_DIRECTIONAL;
    const double radius = light->desc.radius;
    const s2d_wide_affine to_world =
        parallel ? rays_across_view(camera, light)
                 : s2d_wide_multiply(light->to_world, (s2d_wide_affine){radius, 0, 0, radius, 0, 0});
    if (row->light != light->key || row->parallel != parallel || !s2d_wide_equal(&row->to_world, &to_world)) {
        const s2d_box box = s2d_box_around(s2d_wide_apply_box(&to_world, (s2d_wide_box){parallel ? 0 : -1, -1, 1, 1}));
        *row = (s2d_shadow_row){.light = light->key,
                                .to_world = to_world,
                                .box = s2d_box_intersection(box, (s2d_box){-1e18F, -1e18F, 1e18F, 1e18F}),
                                .parallel = parallel,
                                .version = ++camera->lighting.version};
    }
}

/* A light keeps its row while it is in view. */
static void keep_rows(s2d_lighting *lighting) {
    s2d_shadow_row *rows = lighting->rows.items;
    size_t row = 0;
    for (size_t i = 0; i < lighting->lights.count; i++) {
        s2d_seen_light *light = &lighting->lights.items[i];
        for (size_t tries = 0; light->desc.shadows && light->row == S2D_NO_ROW && tries < lighting->rows.count;
             tries++) {
            if (rows[row].light == light->key) {
                light->row = (uint32_t)row;
                rows[row].seen = true;
            }
            row = (row + 1) % lighting->rows.count;
        }
    }
    for (row = 0; row < lighting->rows.count; row++) {
        rows[row] = rows[row].seen ? rows[row] : (s2d_shadow_row){.box = S2D_EMPTY_BOX};
        rows[row].seen = false;
    }
    while (lighting->rows.count > 0 && !rows[lighting->rows.count - 1].light) {
        lighting->rows.count--;
    }
}

static bool give_rows(s2d_camera *camera) {
    s2d_lighting *lighting = &camera->lighting;
    size_t free_row = 0;
    keep_rows(lighting);
    for (size_t i = 0; i < lighting->lights.count; i++) {
        s2d_seen_light *light = &lighting->lights.items[i];
        if (!light->desc.shadows) {
            continue;
        }
        while (light->row == S2D_NO_ROW && free_row < lighting->rows.count && lighting->rows.items[free_row].light) {
            free_row++;
        }
        light->row = light->row == S2D_NO_ROW ? (uint32_t)free_row : light->row;
        if (light->row == lighting->rows.count &&
            !S2D_PUSH(camera->scene->allocator, &lighting->rows, (s2d_shadow_row){.box = S2D_EMPTY_BOX})) {
            return false;
        }
        aim_row(camera, light, &lighting->rows.items[light->row]);
    }
    return true;
}

bool s2d_gather_lights(const s2d_scene *scene, bool *woke) {
    const s2d_cameras *cameras = scene->cameras;
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        if (camera->enabled && !(list_lights(camera) && give_rows(camera) &&
                                 (camera->lighting.rows.count == 0 || s2d_find_near_occluders(camera)))) {
            return false;
        }
    }
    for (size_t i = 0; woke && i < cameras->all.count; i++) {
        const s2d_camera *camera = cameras->all.items[i];
        *woke |= camera->enabled && camera->lighting.rows.count > 0 && s2d_wake_near_occluders(camera);
    }
    return true;
}

bool s2d_prepare_with_lights(s2d_scene *scene, bool (*prepare)(s2d_scene *scene)) {
    bool woke = false;
    const s2d_cameras *cameras = scene->cameras;
    return prepare(scene) &&
           (!cameras->gather_lights || (cameras->gather_lights(scene, &woke) &&
                                        (!woke || (prepare(scene) && cameras->gather_lights(scene, NULL)))));
}

void s2d_free_lighting(s2d_camera *camera) {
    s2d_free_near_occluders(camera);
    S2D_FREE_ARRAY(camera->scene->allocator, &camera->lighting.lights);
    S2D_FREE_ARRAY(camera->scene->allocator, &camera->lighting.rows);
}

#include "camera/drawn_spaces.h"

#include "camera/camera.h"
#include "scene/effects.h"
#include "scene/outdated.h"

bool s2d_drawn_spaces_refresh(s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    s2d_drawn_spaces *drawn = &camera->drawn;
    if (!S2D_RESERVE(scene->allocator, &drawn->spaces, scene->spaces.count)) {
        return false;
    }
    while (drawn->spaces.count < scene->spaces.count) {
        drawn->spaces.items[drawn->spaces.count++].revision = 0;
    }
    const s2d_layout layout = s2d_camera_layout(camera);
    drawn->revision += drawn->spaces_revision != scene->spaces_revision || !s2d_layout_equal(&layout, &drawn->layout);
    drawn->spaces_revision = scene->spaces_revision;
    drawn->layout = layout;
    return true;
}

static uint32_t space_above(const s2d_scene *scene, uint32_t space) {
    const uint32_t parent = scene->nodes.parents[scene->spaces.items[space].slot];
    return parent ? scene->nodes.spaces[parent] : S2D_NO_SPACE;
}

/* For pixel art: moves a transform by less than a pixel, so that it takes `point` whole pixels away from `from`. */
static s2d_wide_affine snapped(s2d_wide_affine m, s2d_vec2 point, s2d_wide_point from, const s2d_layout *layout) {
    const s2d_wide_affine to_pixels = s2d_wide_multiply(layout->view_to_pixels, layout->world_to_view);
    s2d_wide_affine to_world;
    if (!layout->pixel_art || !s2d_wide_invert(to_pixels, &to_world)) {
        return m;
    }
    const s2d_wide_point at = s2d_wide_apply(&m, point.x, point.y);
    const s2d_wide_point exact = s2d_wide_apply_linear(&to_pixels, (s2d_wide_point){at.x - from.x, at.y - from.y});
    const s2d_wide_point nudge = s2d_wide_apply_linear(
        &to_world, (s2d_wide_point){s2d_nearest_pixel(exact.x) - exact.x, s2d_nearest_pixel(exact.y) - exact.y});
    m.tx += nudge.x;
    m.ty += nudge.y;
    return m;
}

static s2d_wide_affine shifted(s2d_wide_affine parent, const s2d_parallax *parallax, const s2d_layout *layout) {
    s2d_wide_affine from_world;
    if ((parallax->ratio.x == 1 && parallax->ratio.y == 1) || !s2d_wide_invert(parent, &from_world)) {
        return parent;
    }
    const s2d_wide_point scroll =
        s2d_wide_apply(&from_world, layout->position.x + (parallax->view_point.x - 0.5) * layout->design.x,
                       layout->position.y + (parallax->view_point.y - 0.5) * layout->design.y);
    const s2d_wide_point origin = s2d_wide_apply(&parent, (1.0 - parallax->ratio.x) * (scroll.x - parallax->origin.x),
                                                 (1.0 - parallax->ratio.y) * (scroll.y - parallax->origin.y));
    return snapped((s2d_wide_affine){parent.a, parent.b, parent.c, parent.d, origin.x, origin.y}, (s2d_vec2){0, 0},
                   (s2d_wide_point){parent.tx, parent.ty}, layout);
}

static s2d_wide_affine shifted_parent(const s2d_camera *camera, uint32_t slot, const s2d_drawn_space *above) {
    const s2d_scene *scene = camera->scene;
    const s2d_affine parent = s2d_space_transform(&scene->nodes, scene->nodes.parents[slot]);
    const s2d_wide_affine to_world = s2d_wide_multiply(above->to_world, s2d_widen(parent));
    return S2D_IS(&scene->nodes, starts_space, slot)
               ? shifted(to_world, &scene->spaces.items[scene->nodes.spaces[slot]].parallax, &camera->drawn.layout)
               : to_world;
}

s2d_wide_affine s2d_parent_axes_in_pixels(const s2d_camera *camera, uint32_t slot) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    const s2d_layout *layout = &camera->drawn.layout;
    const uint32_t parent = nodes->parents[slot];
    const s2d_wide_affine to_world = parent
                                         ? s2d_wide_multiply(camera->drawn.spaces.items[nodes->spaces[parent]].to_world,
                                                             s2d_widen(s2d_space_transform(nodes, parent)))
                                         : S2D_WIDE_IDENTITY;
    return s2d_wide_multiply(s2d_wide_multiply(layout->view_to_pixels, layout->world_to_view), to_world);
}

/* Filters come before the clips around them, so what is outside a clip may show inside it. */
static void add_margin(const s2d_camera *camera, uint32_t slot, s2d_drawn_space *drawn) {
    enum { WIDEST = 1024 }; /* beyond it, a filter repeats the edge of what it has */
    const float reach = s2d_reach_of_filters(s2d_filters_of(camera->scene, slot));
    drawn->own_margin = 0;
    if (reach > 0) {
        const s2d_wide_affine m = s2d_parent_axes_in_pixels(camera, slot);
        drawn->own_margin = (int)fmin(ceil(reach * fmax(hypot(m.a, m.c), hypot(m.b, m.d))), WIDEST - drawn->margin);
        drawn->margin += drawn->own_margin;
        drawn->clip = s2d_grown_by_pixels(&camera->drawn.layout, drawn->clip, drawn->own_margin);
        drawn->own_clip = S2D_ENDLESS_BOX;
    }
}

static void work_out(s2d_camera *camera, uint32_t space, const s2d_drawn_space *above) {
    const s2d_scene *scene = camera->scene;
    const s2d_space *own = &scene->spaces.items[space];
    const s2d_parallax *parallax = &own->parallax;
    s2d_drawn_space *drawn = &camera->drawn.spaces.items[space];
    drawn->to_world = s2d_wide_multiply(shifted_parent(camera, own->slot, above), s2d_widen(own->local));
    if (s2d_node_equal(camera->rig.follower.snapped, s2d_handle(camera->scene, own->slot))) {
        drawn->to_world = snapped(drawn->to_world, s2d_pivot_of(&scene->nodes, own->slot), (s2d_wide_point){0, 0},
                                  &camera->drawn.layout);
    }

    drawn->layer_depth = above->layer_depth + own->is_layer;
    drawn->layer = own->is_layer ? space : above->layer;
    drawn->outer_layer = above->layer;
    drawn->revision = camera->drawn.revision;
    const s2d_wide_point periods[2] = {{parallax->period.x, 0}, {0, parallax->period.y}};
    for (int axis = 0; axis < 2; axis++) {
        const bool repeats = periods[axis].x != 0 || periods[axis].y != 0;
        drawn->steps[axis] = repeats ? s2d_wide_apply_linear(&drawn->to_world, periods[axis]) : above->steps[axis];
    }

    /* Under a repeat, what is outside one copy of the rectangle may be inside another. One that is outdated may be
     * elsewhere. */
    const s2d_clip *clip = s2d_clip_of(scene, own->slot);
    const s2d_wide_point *steps = drawn->steps;
    drawn->clip = above->clip;
    drawn->own_clip = S2D_ENDLESS_BOX;
    const s2d_wide_box outer = s2d_widen_box(above->own_clip);
    s2d_wide_affine from_world;
    if (isfinite(outer.x1 - outer.x0 + outer.y1 - outer.y0) && s2d_wide_invert(drawn->to_world, &from_world)) {
        const s2d_wide_affine from_above = s2d_wide_multiply(from_world, above->to_world);
        drawn->own_clip = s2d_box_around(s2d_wide_apply_box(&from_above, outer));
    }
    if (clip->has_rect && !s2d_is_outdated(scene, own->slot) && steps[0].x == 0 && steps[0].y == 0 && steps[1].x == 0 &&
        steps[1].y == 0) {
        const s2d_wide_affine to_view = s2d_wide_multiply(camera->drawn.layout.world_to_view, drawn->to_world);
        const s2d_box rectangle = s2d_box_of_rect(clip->rect);
        drawn->own_clip = s2d_box_intersection(drawn->own_clip, rectangle);
        drawn->clip = s2d_wide_intersection(above->clip, s2d_wide_apply_box(&to_view, s2d_widen_box(rectangle)));
    }
    drawn->margin = above->margin;
    add_margin(camera, own->slot, drawn);
}

const s2d_drawn_space *s2d_drawn_space_of(s2d_camera *camera, uint32_t space) {
    s2d_drawn_space *spaces = camera->drawn.spaces.items;
    const s2d_drawn_space world = {
        .to_world = S2D_WIDE_IDENTITY, .clip = s2d_widen_box(S2D_ENDLESS_BOX), .own_clip = S2D_ENDLESS_BOX};
    uint32_t above = space;
    uint32_t below = S2D_NO_SPACE;
    for (; above != S2D_NO_SPACE && spaces[above].revision != camera->drawn.revision;
         above = space_above(camera->scene, above)) {
        spaces[above].below = below;
        below = above;
    }
    for (; below != S2D_NO_SPACE; above = below, below = spaces[below].below) {
        work_out(camera, below, above == S2D_NO_SPACE ? &world : &spaces[above]);
    }
    return &spaces[space];
}

s2d_wide_affine s2d_drawn_parent_of(s2d_camera *camera, uint32_t slot) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    return shifted_parent(camera, slot, s2d_drawn_space_of(camera, nodes->spaces[nodes->parents[slot]]));
}

uint32_t s2d_layers_around(s2d_camera *camera, uint32_t slot) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    return nodes->parents[slot] ? s2d_drawn_space_of(camera, nodes->spaces[nodes->parents[slot]])->layer_depth : 0;
}

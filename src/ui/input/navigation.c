/* Finding the next node to focus, by where nodes are in the window. */
#include "camera/camera.h"
#include "scene/bounds.h"
#include "scene/effects.h"
#include "scene/moves.h"
#include "scene/sync.h"
#include "scene/transform_pass.h"
#include "scene/tree.h"
#include "ui/input/events.h"
#include "ui/input/focus.h"

#include <scene2d/transform.h>

s2d_node s2d_scroller_around(s2d_node node) {
    const s2d_control_type *type = NULL;
    do {
        node = s2d_node_get_parent(node);
        type = s2d_control_type_of(node);
    } while (node.scene && !(type && type->reveal));
    return node;
}

s2d_box s2d_focus_box(s2d_node node) {
    const s2d_vec2 size = s2d_node_get_size(node);
    s2d_wide_affine from_world;
    if (size.x > 0 || size.y > 0 || !s2d_wide_invert(s2d_widen(s2d_node_get_world_transform(node)), &from_world)) {
        return (s2d_box){0, 0, size.x, size.y};
    }
    const s2d_rect drawn = s2d_node_get_subtree_bounds(node);
    return drawn.w > 0 || drawn.h > 0
               ? s2d_box_around(s2d_wide_apply_box(&from_world, s2d_widen_box(s2d_box_of_rect(drawn))))
               : (s2d_box){0, 0, 0, 0};
}

bool s2d_box_in_window(s2d_node node, s2d_box local, s2d_wide_box *box) {
    s2d_wide_affine to_window;
    const bool drawn = s2d_is_alive(node) && s2d_node_to_window(node, 0, &to_window) == S2D_MAPPED;
    *box = drawn ? s2d_wide_apply_box(&to_window, s2d_widen_box(local)) : *box;
    return drawn;
}

static bool focus_box_in_window(s2d_node node, s2d_wide_box *box) {
    return s2d_box_in_window(node, s2d_focus_box(node), box);
}

static uint32_t step_through_shown(const s2d_nodes *nodes, uint32_t top, uint32_t slot) {
    return s2d_walk(nodes, top, slot, !s2d_is_hidden(nodes, slot));
}

s2d_node s2d_first_focusable(const s2d_ui *ui, s2d_node top) {
    uint32_t slot = s2d_is_alive(top) ? top.index : S2D_NO_SLOT;
    while (slot && !s2d_can_take_focus(ui, s2d_handle(ui->scene, slot))) {
        slot = step_through_shown(&ui->scene->nodes, top.index, slot);
    }
    return s2d_handle(ui->scene, slot);
}

/* The other way. Before `top` comes the last node of its subtree. */
static uint32_t step_back_through_shown(const s2d_nodes *nodes, uint32_t top, uint32_t slot) {
    const s2d_links *links = nodes->links;
    if (slot != top && links[nodes->parents[slot]].first_child == slot) {
        return nodes->parents[slot];
    }
    slot = slot == top ? top : links[slot].previous;
    while (links[slot].first_child && !s2d_is_hidden(nodes, slot)) {
        slot = links[links[slot].first_child].previous;
    }
    return slot;
}

static s2d_node next_in_tree(const s2d_ui *ui, s2d_node top, bool backwards) {
    const s2d_nodes *nodes = &ui->scene->nodes;
    const bool has_focus = s2d_can_take_focus(ui, ui->focus.node);
    if (!has_focus && !backwards) {
        return s2d_first_focusable(ui, top);
    }
    const uint32_t start = has_focus ? ui->focus.node.index : top.index;
    uint32_t slot = start;
    do {
        slot = (backwards ? step_back_through_shown : step_through_shown)(nodes, top.index, slot);
        slot = slot ? slot : top.index;
        if (s2d_can_take_focus(ui, s2d_handle(ui->scene, slot))) {
            return s2d_handle(ui->scene, slot);
        }
    } while (slot != start);
    return (s2d_node){0};
}

static bool touches(s2d_wide_box a, s2d_wide_box b) {
    return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

/* What is in a scroll view can be brought into view. */
static bool reaches_beyond_window(s2d_node top, const s2d_camera *camera) {
    const s2d_control_type *type = s2d_control_type_of(top);
    return (type && type->reveal) || camera->render_target;
}

/* The part of a node that shows, through the clips inside `top`. */
static bool shown_box(s2d_node node, s2d_node top, s2d_wide_box *box) {
    if (!focus_box_in_window(node, box)) {
        return false;
    }
    for (s2d_node above = node; s2d_is_alive(above) && !s2d_node_equal(above, top);
         above = s2d_node_get_parent(above)) {
        const s2d_clip *clip = s2d_clip_of(above.scene, above.index);
        s2d_wide_box clipped = *box;
        if (clip->has_rect && s2d_box_in_window(above, s2d_box_of_rect(clip->rect), &clipped)) {
            *box = s2d_wide_intersection(*box, clipped);
            if (!s2d_wide_box_has_area(*box)) {
                return false;
            }
        }
    }
    s2d_camera *camera = s2d_is_alive(node) ? s2d_camera_of(node, NULL) : NULL;
    return camera && (reaches_beyond_window(top, camera) ||
                      touches(*box, s2d_widen_box(s2d_box_of_rect(s2d_camera_get_window_rect(camera)))));
}

/* Turned so that the direction is +x. In the window, y runs down. */
static s2d_wide_box turned(s2d_wide_box box, s2d_focus_command direction) {
    if (direction == S2D_COMMAND_UP || direction == S2D_COMMAND_DOWN) {
        box = (s2d_wide_box){box.y0, box.x0, box.y1, box.x1};
    }
    const bool backwards = direction == S2D_COMMAND_LEFT || direction == S2D_COMMAND_UP;
    return backwards ? (s2d_wide_box){-box.x1, box.y0, -box.x0, box.y1} : box;
}

static double between_centres(s2d_wide_box a, s2d_wide_box b) {
    return hypot(a.x0 + a.x1 - b.x0 - b.x1, a.y0 + a.y1 - b.y0 - b.y1) / 2;
}

/* Infinite unless `to` lies that way. A node that is in line goes before a nearer one to the side. */
static double cost_of_move(s2d_wide_box from, s2d_wide_box to) {
    const double hair = 0.01;
    const double along = to.x0 - from.x1;
    const double aside = fmax(to.y0 - from.y1, from.y0 - to.y1);
    const bool in_line = aside < -hair;
    if (to.x0 <= from.x0 + hair || to.x1 <= from.x1 + hair || (!in_line && along < -hair)) {
        return INFINITY;
    }
    const double cost = fmax(along, 0) + between_centres(from, to) / 100;
    return in_line ? cost : 2 * cost + 4 * aside + (from.x1 - from.x0);
}

typedef struct query {
    s2d_ui *ui;
    s2d_node top;
    s2d_wide_box from;
    const s2d_focus_command *direction; /* with none, the nearest is best */
    s2d_node best;
    double least;
} query;

/* False if it could not take the focus. Of two that cost the same, the one in the lower slot stays. */
static bool consider(query *q, s2d_node node) {
    s2d_wide_box box = {0};
    if (s2d_node_equal(node, q->ui->focus.node) || !s2d_node_is_within(node, q->top) ||
        !s2d_can_take_focus(q->ui, node)) {
        return false;
    }
    q->ui->scene->stats.cull_tests++;
    if (!shown_box(node, q->top, &box)) {
        return true;
    }
    const double cost = q->direction ? cost_of_move(turned(q->from, *q->direction), turned(box, *q->direction))
                                     : between_centres(q->from, box);
    if (cost < q->least || (cost == q->least && node.index < q->best.index)) {
        q->best = node;
        q->least = cost;
    }
    return true;
}

/* Rules out the nodes that would be too far, if one camera drew them. */
typedef struct broad_phase {
    s2d_wide_affine world_to_window;
    s2d_wide_box region; /* of the window, which a better node touches */
    size_t camera;       /* its place, since a kind's code may destroy it */
    uint32_t space;      /* that the next two are for */
    s2d_wide_affine to_window;
    bool is_outside; /* the query's top */
} broad_phase;

/* False if the camera shows nothing in the window. No node costs less than its distance, on either axis. */
static bool set_up_broad_phase(const query *q, size_t place, broad_phase *phase) {
    s2d_scene *scene = q->ui->scene;
    s2d_camera *camera = place < scene->cameras->all.count ? scene->cameras->all.items[place] : NULL;
    s2d_update_transforms(scene);
    const s2d_error earlier = s2d_error_save();
    s2d_wide_affine m;
    if (!camera || !camera->enabled || !s2d_drawn_spaces_refresh(camera) || !s2d_pixels_to_points(camera, &m)) {
        s2d_error_restore(&earlier);
        return false;
    }
    const s2d_layout *layout = &camera->drawn.layout;
    s2d_wide_box region = s2d_wide_box_grown(q->from, q->least, q->least);
    if (q->direction) {
        region.x0 = *q->direction == S2D_COMMAND_RIGHT ? q->from.x1 : region.x0;
        region.x1 = *q->direction == S2D_COMMAND_LEFT ? q->from.x0 : region.x1;
        region.y0 = *q->direction == S2D_COMMAND_DOWN ? q->from.y1 : region.y0;
        region.y1 = *q->direction == S2D_COMMAND_UP ? q->from.y0 : region.y1;
    }
    if (!reaches_beyond_window(q->top, camera)) {
        /* Where they are apart, this is inside out, and is touched by what spans the gap. */
        const s2d_wide_box window = s2d_widen_box(s2d_box_of_rect(s2d_camera_get_window_rect(camera)));
        region = s2d_wide_intersection(region, window);
    }
    m = s2d_wide_multiply(m, s2d_wide_multiply(layout->view_to_pixels, layout->world_to_view));
    *phase = (broad_phase){m, s2d_wide_box_grown(region, 1, 1), place, .space = S2D_NO_SPACE};
    return true;
}

static bool passes(const query *q, broad_phase *phase, uint32_t space, s2d_box box) {
    const s2d_scene *scene = q->ui->scene;
    if (space != phase->space) {
        phase->space = space;
        phase->is_outside = S2D_IS(&scene->nodes, starts_space, q->top.index) &&
                            !s2d_is_within(&scene->nodes, scene->spaces.items[space].slot, q->top.index);
        phase->to_window = s2d_wide_multiply(
            phase->world_to_window, s2d_drawn_space_of(scene->cameras->all.items[phase->camera], space)->to_world);
    }
    return !phase->is_outside && touches(s2d_wide_apply_box(&phase->to_window, s2d_widen_box(box)), phase->region);
}

/* The listeners of a chunk, less those that the box around it rules out. */
static uint64_t cull_chunk(const query *q, broad_phase *phase, uint32_t chunk) {
    const s2d_scene *scene = q->ui->scene;
    const s2d_chunk *own = &scene->nodes.chunks[chunk];
    const uint64_t lanes = s2d_table_lanes(&scene->side_tables[S2D_SIDE_LISTENER], chunk);
    const uint64_t boxed = lanes & s2d_set_lanes(&q->ui->boxed, chunk) &
                           ~(own->other_space | own->outdated | scene->dirty[S2D_DIRTY_BOUNDS].words[chunk]);
    const float reach = boxed ? s2d_chunk_reach(own) : INFINITY;
    return reach < 1e30F && !passes(q, phase, own->space, s2d_box_grown(own->box, reach)) ? lanes & ~boxed : lanes;
}

/* Whether the columns hold its box. */
static bool has_plain_box(const s2d_scene *scene, uint32_t slot) {
    const s2d_vec2 size = scene->nodes.shapes[slot].size;
    return (size.x > 0 || size.y > 0) && !S2D_IS(&scene->nodes, outdated, slot) && !s2d_may_be_reshaped(scene, slot);
}

static bool node_passes(const query *q, broad_phase *phase, uint32_t slot) {
    const s2d_nodes *nodes = &q->ui->scene->nodes;
    const s2d_affine m = s2d_space_transform(nodes, slot);
    const s2d_vec2 size = nodes->shapes[slot].size;
    const s2d_corners corners = s2d_box_corners(&m, (s2d_box){0, 0, size.x, size.y});
    return passes(q, phase, nodes->spaces[slot], s2d_corners_box(&corners));
}

/* Neighbours on the screen tend to be so in memory, so it goes outwards from the focus, and the region soon shrinks. */
static void search_through(query *q, broad_phase *phase, bool is_first) {
    s2d_scene *scene = q->ui->scene;
    const uint32_t count = (uint32_t)scene->side_tables[S2D_SIDE_LISTENER].rows.count;
    const uint32_t start = s2d_chunk_of(q->ui->focus.node.index);
    const bool culls = s2d_is_on(scene, S2D_OPTIMIZE_SPATIAL_INDEX);
    for (uint32_t step = 0; step < count; step++) {
        const uint32_t chunk = (start + (step % 2 ? count - (step + 1) / 2 : step / 2)) % count;
        const uint64_t all = s2d_table_lanes(&scene->side_tables[S2D_SIDE_LISTENER], chunk);
        S2D_FOR_EACH_LANE (slot, chunk, all && culls ? cull_chunk(q, phase, chunk) : all) {
            if (culls && has_plain_box(scene, slot) ? !node_passes(q, phase, slot) : !is_first) {
                continue;
            }
            /* The region has shrunk, or what slept has woken and moved. */
            if (consider(q, s2d_handle(scene, slot)) && !set_up_broad_phase(q, phase->camera, phase)) {
                return;
            }
        }
    }
}

static s2d_node search(s2d_ui *ui, s2d_node top, s2d_wide_box from, const s2d_focus_command *direction) {
    query q = {ui, top, from, direction, .least = INFINITY};
    s2d_follow_assets(ui->scene);
    bool is_first = true;
    for (size_t place = 0; place < ui->scene->cameras->all.count; place++) {
        broad_phase phase;
        if (set_up_broad_phase(&q, place, &phase)) {
            search_through(&q, &phase, is_first);
            is_first = false;
        }
    }
    return s2d_is_alive(q.best) ? q.best : (s2d_node){0};
}

s2d_node s2d_nearest_focusable(s2d_ui *ui, s2d_node top, s2d_wide_box box) {
    return s2d_is_alive(top) ? search(ui, top, box, NULL) : (s2d_node){0};
}

s2d_node s2d_navigate(s2d_ui *ui, s2d_focus_command direction) {
    const s2d_node focus = ui->focus.node;
    const s2d_node top = s2d_is_alive(ui->focus.dialog) ? ui->focus.dialog : s2d_handle(ui->scene, S2D_ROOT_SLOT);
    s2d_wide_box from = {0};
    if (direction == S2D_COMMAND_NEXT || direction == S2D_COMMAND_PREVIOUS) {
        return next_in_tree(ui, top, direction == S2D_COMMAND_PREVIOUS);
    }
    if (!s2d_is_alive(focus) || !focus_box_in_window(focus, &from) || !s2d_is_alive(focus)) {
        return (s2d_node){0};
    }
    /* The rest of a scroll view comes before what is beside it, though that may be nearer. */
    for (s2d_node view = s2d_scroller_around(focus); s2d_node_is_within(view, top);) {
        const s2d_node outer = s2d_scroller_around(view);
        s2d_wide_box edge = from;
        focus_box_in_window(view, &edge);
        const s2d_node found = search(ui, view, from, &direction);
        if (found.scene) {
            return found;
        }
        /* It may not have scrolled to the focus yet. */
        from = (s2d_wide_box){fmin(fmax(from.x0, edge.x0), edge.x1), fmin(fmax(from.y0, edge.y0), edge.y1),
                              fmin(fmax(from.x1, edge.x0), edge.x1), fmin(fmax(from.y1, edge.y0), edge.y1)};
        view = outer;
    }
    return search(ui, top, from, &direction);
}

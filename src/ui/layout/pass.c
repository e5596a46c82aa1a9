/* Lays out what has changed, from the deepest node up. A node that wants the size that it wanted before is laid out
 * again by itself. Only one that wants another involves its parent, whose other children are then merely moved. */
#include "base/search.h"
#include "camera/camera.h"
#include "camera/conversions.h"
#include "nodes/label/label.h"
#include "scene/awake.h"
#include "scene/kinds.h"
#include "ui/layout/items.h"

#include <scene2d/pin.h>
#include <scene2d/transform.h>
#include <stdlib.h>

static const char call[] = "laying out";

typedef struct pass {
    s2d_scene *scene;
    bool failed;
} pass;

static s2d_item *item_of(s2d_node node) {
    return s2d_item_of(node.scene, node.index);
}

static void retry_unless(pass *run, s2d_node node, bool done) {
    if (!done) {
        run->failed = true;
        s2d_mark_for_layout(node.scene, node.index, true);
    }
}

static void mark_covers(s2d_node node) {
    const s2d_links *links = node.scene->nodes.links;
    for (uint32_t child = item_of(node)->is_covered ? links[node.index].first_child : S2D_NO_SLOT; child;
         child = links[child].next) {
        const s2d_item *item = s2d_item_of(node.scene, child);
        if (item && item->desc.mode == S2D_LAYOUT_OVER_PARENT) {
            s2d_mark_for_layout(node.scene, child, true);
        }
    }
}

/* Takes in what the game has done to a node, and says whether that was anything. */
static bool notice_changes(s2d_node node) {
    const s2d_shape shape = {.size = s2d_node_get_size(node), .anchor = s2d_node_get_anchor(node)};
    s2d_item *item = item_of(node);
    const bool takes_room = item->desc.mode == S2D_LAYOUT_IN_FLOW && !s2d_is_hidden(&node.scene->nodes, node.index) &&
                            !s2d_kind_entry_of(node)->takes_no_room;
    const bool resized = shape.size.x != item->seen.size.x || shape.size.y != item->seen.size.y;
    if (shape.size.x != item->seen.size.x) {
        item->own[S2D_AXIS_X] = shape.size.x;
        item->desc.width = s2d_kind_entry_of(node)->fixed_size ? item->desc.width : 0;
    }
    if (shape.size.y != item->seen.size.y) {
        item->own[S2D_AXIS_Y] = shape.size.y;
        item->desc.height = s2d_kind_entry_of(node)->fixed_size ? item->desc.height : 0;
    }
    if (resized) {
        mark_covers(node);
    }
    const s2d_text_align text_align = s2d_text_align_of(node);
    const bool stands_otherwise = !item->known || takes_room != item->takes_room || text_align != item->text_align ||
                                  shape.anchor.x != item->seen.anchor.x || shape.anchor.y != item->seen.anchor.y;
    const bool changed = item->mark.changed || resized || stands_otherwise;
    item->dirty |= stands_otherwise;
    item->text_align = text_align;
    item->seen = shape;
    item->takes_room = takes_room;
    item->known = true;
    item->mark.changed = false;
    return changed;
}

/* A child that has no item yet has no layout either, so it is measured by itself. */
static void adopt_children(pass *run, s2d_node node) {
    const s2d_links *links = node.scene->nodes.links;
    for (uint32_t slot = links[node.index].first_child; slot; slot = links[slot].next) {
        const s2d_node child = s2d_handle(node.scene, slot);
        if (item_of(child)) {
            continue;
        }
        if (!s2d_edit_item(child, call)) {
            retry_unless(run, node, false);
            return;
        }
        notice_changes(child);
        retry_unless(run, child, s2d_measure(child, &(s2d_rules){0}, S2D_AXIS_X));
    }
}

static uint32_t next_dirty(const s2d_scene *scene, uint32_t slot) {
    slot = s2d_next_in_flow(scene, slot);
    while (slot && !s2d_item_of(scene, slot)->dirty) {
        slot = s2d_next_in_flow(scene, scene->nodes.links[slot].next);
    }
    return slot;
}

/* `enter` says whether the node arranges its children. */
static void walk_dirty(pass *run, s2d_node top, bool (*enter)(s2d_node node), bool (*leave)(s2d_node node)) {
    s2d_scene *scene = run->scene;
    uint32_t slot = scene->nodes.parents[top.index];
    for (uint32_t next = top.index;;) {
        if (next) {
            slot = next;
            next = enter(s2d_handle(scene, slot)) ? next_dirty(scene, scene->nodes.links[slot].first_child) : 0;
            continue;
        }
        retry_unless(run, s2d_handle(scene, slot), leave(s2d_handle(scene, slot)));
        if (slot == top.index) {
            return;
        }
        next = next_dirty(scene, scene->nodes.links[slot].next);
        slot = scene->nodes.parents[slot];
    }
}

static bool share_width(s2d_node node) {
    const s2d_rules rules = s2d_rules_of(node);
    if (rules.desc.flow != S2D_FLOW_NONE) {
        s2d_arrange(node, &rules, S2D_AXIS_X);
    }
    return rules.desc.flow != S2D_FLOW_NONE;
}

static bool measure_height(s2d_node node) {
    const s2d_rules rules = s2d_rules_of(node);
    const s2d_vec2 before = item_of(node)->seen.size;
    const bool done = s2d_measure(node, &rules, S2D_AXIS_Y);
    if (s2d_pair_bits(&before) != s2d_pair_bits(&item_of(node)->seen.size)) {
        mark_covers(node);
    }
    return done;
}

/* What puts a node into a box of its parent's space. One that cannot be resized stands somewhere inside it. */
static s2d_vec2 position_in(s2d_node node, s2d_rect box, bool mirrored) {
    const s2d_item *item = item_of(node);
    if (s2d_kind_entry_of(node)->fixed_size) {
        const s2d_vec2 size = item->seen.size;
        const float side = s2d_text_alignment(item->text_align, mirrored);
        box = (s2d_rect){box.x + (box.w - size.x) * (mirrored ? 1 - side : side), box.y + (box.h - size.y) / 2, size.x,
                         size.y};
    }
    const s2d_vec2 anchor =
        s2d_has_flag(&node.scene->nodes, node.index, S2D_IGNORES_ANCHOR) ? (s2d_vec2){0, 0} : item->seen.anchor;
    s2d_vec2 at = {box.x + anchor.x * box.w, box.y + anchor.y * box.h};
    /* A label is sharp at a whole position, wherever its corner then is. */
    if (s2d_kind_of(node.scene, node.index) == s2d_label_kind() && box.h >= 8) {
        at = (s2d_vec2){roundf(at.x), roundf(at.y)};
    }
    return (s2d_vec2){s2d_clamp(at.x, -S2D_LONGEST, S2D_LONGEST), s2d_clamp(at.y, -S2D_LONGEST, S2D_LONGEST)};
}

/* A pin has the last word. */
static void put(s2d_node node, s2d_rect box, bool mirrored) {
    const s2d_vec2 at = item_of(node)->position = position_in(node, box, mirrored);
    if (!s2d_node_is_pinned(node)) {
        s2d_node_set_position(node, at.x, at.y);
    }
}

static bool place_children(s2d_node node) {
    s2d_item *item = item_of(node);
    const s2d_vec2 size = {s2d_clamp(item->size[S2D_AXIS_X], 0, S2D_LONGEST),
                           s2d_clamp(item->size[S2D_AXIS_Y], 0, S2D_LONGEST)};
    if (!s2d_kind_entry_of(node)->fixed_size && (size.x != item->seen.size.x || size.y != item->seen.size.y)) {
        s2d_node_set_size(node, size.x, size.y);
        item->seen.size = size;
        mark_covers(node);
    }
    const s2d_rules rules = s2d_rules_of(node);
    if (rules.desc.flow == S2D_FLOW_NONE) {
        return false;
    }
    s2d_arrange(node, &rules, S2D_AXIS_Y);
    const bool mirrored = s2d_is_mirrored(node.scene, node.index);
    S2D_FOR_EACH_IN_FLOW(slot, node) {
        const s2d_item *child = s2d_item_of(node.scene, slot);
        const s2d_vec2 extent = {child->size[S2D_AXIS_X], child->size[S2D_AXIS_Y]};
        const float x = mirrored ? size.x - child->offset[S2D_AXIS_X] - extent.x : child->offset[S2D_AXIS_X];
        put(s2d_handle(node.scene, slot),
            (s2d_rect){x, size.y - child->offset[S2D_AXIS_Y] - extent.y, extent.x, extent.y}, mirrored);
    }
    return true;
}

static bool finish(s2d_node node) {
    const s2d_control_type *type = s2d_control_type_of(node);
    item_of(node)->dirty = false;
    return !type || !type->arranged || type->arranged(node);
}

/* The upright box around what the node's camera shows, in its parent's space. Its size does not depend on a scroll. */
static bool find_view(s2d_node node, s2d_rect *box, bool *failed) {
    s2d_scene *scene = node.scene;
    s2d_camera *camera = s2d_camera_of(node, NULL);
    camera = camera ? camera : scene->cameras->first;
    const uint32_t parent = scene->nodes.parents[node.index];
    if (!s2d_ready_to_convert(camera, parent ? parent : node.index)) {
        *failed = true;
        return false;
    }
    const s2d_layout *layout = &camera->drawn.layout;
    s2d_wide_affine m =
        parent ? s2d_slot_to_pixels(camera, parent) : s2d_wide_multiply(layout->view_to_pixels, layout->world_to_view);
    if (!s2d_wide_invert(m, &m)) {
        return false;
    }
    m = s2d_wide_multiply(m, layout->view_to_pixels);
    const s2d_wide_box shown = layout->shown;
    const s2d_wide_box around = s2d_wide_apply_box(&m, shown);
    const s2d_wide_point size = {shown.x1 - shown.x0, shown.y1 - shown.y0};
    *box = (s2d_rect){(float)around.x0, (float)around.y0, (float)(fabs(m.a) * size.x + fabs(m.c) * size.y),
                      (float)(fabs(m.b) * size.x + fabs(m.d) * size.y)};
    return s2d_finite_rect(*box);
}

/* What a node is to cover, if anything. */
static bool find_cover(pass *run, s2d_node node, s2d_rect *box) {
    const s2d_layout_mode mode = item_of(node)->desc.mode;
    const s2d_node parent = s2d_node_get_parent(node);
    if (mode != S2D_LAYOUT_OVER_PARENT || !parent.scene) {
        return mode == S2D_LAYOUT_OVER_VIEW && find_view(node, box, &run->failed);
    }
    s2d_item *covered = s2d_edit_item(parent, call);
    retry_unless(run, node, covered != NULL);
    if (covered) {
        covered->is_covered = true;
    }
    const s2d_vec2 size = s2d_node_get_size(parent);
    *box = (s2d_rect){0, 0, size.x, size.y};
    return true;
}

static void lay_out_root(pass *run, s2d_node node) {
    s2d_rect box = {0};
    const bool covers = find_cover(run, node, &box);
    s2d_item *item = item_of(node);
    if (item->desc.mode == S2D_LAYOUT_OVER_VIEW) {
        s2d_set_add(&node.scene->ui->over_view, node.index);
    }
    item->size[S2D_AXIS_X] = covers ? box.w : item->wanted[S2D_AXIS_X];
    walk_dirty(run, node, share_width, measure_height);
    item->size[S2D_AXIS_Y] = covers ? box.h : item->wanted[S2D_AXIS_Y];
    walk_dirty(run, node, place_children, finish);
    if (covers) {
        put(node, box, s2d_is_mirrored(node.scene, node.index));
    }
}

static bool wants_the_same(const s2d_item *before, const s2d_item *now, s2d_axis axis) {
    return before->wanted[axis] == now->wanted[axis] && before->least[axis] == now->least[axis] &&
           before->fixed[axis] == now->fixed[axis];
}

/* Its descendants have been reviewed. True if its parent must be. */
static bool review(pass *run, s2d_node node) {
    const bool took_room = item_of(node)->takes_room;
    if (!notice_changes(node)) {
        return false;
    }
    const s2d_control_type *type = s2d_control_type_of(node);
    if (item_of(node)->needs_restyle) {
        item_of(node)->needs_restyle = type && type->restyle && !type->restyle(node);
        retry_unless(run, node, !item_of(node)->needs_restyle);
    }
    if (s2d_rules_of(node).desc.flow != S2D_FLOW_NONE) {
        adopt_children(run, node);
    }
    const s2d_rules rules = s2d_rules_of(node); /* a control's depend on its children */
    s2d_item *item = item_of(node);
    const s2d_item before = *item;
    retry_unless(run, node, s2d_measure(node, &rules, S2D_AXIS_X));
    item->dirty = true;

    const uint32_t above = node.scene->nodes.parents[node.index];

    const bool in_layout = above && s2d_rules_of(s2d_handle(node.scene, above)).desc.flow != S2D_FLOW_NONE;
    if (!in_layout || item->desc.mode != S2D_LAYOUT_IN_FLOW) {
        lay_out_root(run, node);
        return in_layout && took_room;
    }
    if (!item->takes_room) {
        return took_room;
    }
    if (before.dirty || s2d_kind_entry_of(node)->fixed_size || !wants_the_same(&before, item, S2D_AXIS_X)) {
        return true;
    }
    walk_dirty(run, node, share_width, measure_height);
    if (!wants_the_same(&before, item, S2D_AXIS_Y)) {
        return true;
    }
    walk_dirty(run, node, place_children, finish);
    return false;
}

static int deepest_first(const void *a, const void *b) {
    return S2D_COMPARE(*(const uint64_t *)b, *(const uint64_t *)a);
}

/* Each is a depth above a slot. */
static bool list_pending(s2d_ui *ui) {
    s2d_scene *scene = ui->scene;
    s2d_slot_set *marked = &scene->dirty[S2D_DIRTY_LAYOUT];
    ui->pending.count = 0;
    if (!S2D_RESERVE(scene->allocator, &ui->pending, s2d_set_count(marked))) {
        return false;
    }
    for (uint32_t slot = 0; s2d_set_pop(marked, &slot);) {
        if (s2d_item_of(scene, slot)) {
            ui->pending.items[ui->pending.count++] = (uint64_t)s2d_depth_of(&scene->nodes, slot) << 32 | slot;
        }
    }
    qsort(ui->pending.items, ui->pending.count, sizeof *ui->pending.items, deepest_first);
    return true;
}

static void review_pending(pass *run) {
    s2d_scene *scene = run->scene;
    uint64_t *pending = scene->ui->pending.items;
    const size_t count = scene->ui->pending.count;
    for (size_t first = 0; first < count;) {
        const uint64_t depth = pending[first] >> 32;
        size_t end = first;
        while (end < count && pending[end] >> 32 == depth) {
            end++;
        }
        /* Parents take the places of their children, just before the nodes of their own depth. */
        size_t parents = end;
        for (size_t i = end; i-- > first;) {
            const uint32_t slot = (uint32_t)pending[i];
            if (slot && review(run, s2d_handle(scene, slot))) {
                const uint32_t parent = scene->nodes.parents[slot];
                s2d_item_of(scene, parent)->mark.changed = true;
                pending[--parents] = (depth - 1) << 32 | parent;
            }
        }
        first = parents;
    }
}

static bool is_over_view(s2d_node node) {
    return s2d_is_alive(node) && item_of(node) && item_of(node)->desc.mode == S2D_LAYOUT_OVER_VIEW;
}

static bool has_size(s2d_node node, s2d_rect box) {
    return item_of(node)->size[S2D_AXIS_X] == box.w && item_of(node)->size[S2D_AXIS_Y] == box.h;
}

/* True if the node has moved. */
static bool follow_view(pass *run, s2d_node node) {
    const s2d_vec2 before = item_of(node)->position;
    s2d_rect box;
    if (!find_view(node, &box, &run->failed)) {
        return false;
    }
    if (has_size(node, box)) {
        put(node, box, s2d_is_mirrored(node.scene, node.index));
    } else {
        s2d_mark_for_layout(node.scene, node.index, true);
    }
    return before.x != item_of(node)->position.x || before.y != item_of(node)->position.y;
}

/* True if one may have been carried along by another since its turn. */
static bool follow_views(pass *run) {
    s2d_ui *ui = run->scene->ui;
    bool any_placed = false;
    bool carried = false;
    S2D_FOR_EACH_CHUNK (chunk, &ui->over_view) {
        S2D_FOR_EACH_LANE (slot, chunk, ui->over_view.words[chunk]) {
            const s2d_node node = s2d_handle(run->scene, slot);
            const bool covers = is_over_view(node);
            carried |= covers && follow_view(run, node) && any_placed;
            any_placed |= covers;
            if (!covers || (!run->failed && s2d_wait_if_hidden(ui, slot))) {
                s2d_set_remove(&ui->over_view, slot);
            }
        }
    }
    return carried;
}

/* Being disabled changes only colours, so nothing is measured or placed. */
static void recolor(s2d_ui *ui, uint32_t slot) {
    const s2d_node node = s2d_handle(ui->scene, slot);
    const s2d_control_type *type = s2d_control_type_of(node);
    if (!type) {
        s2d_set_remove(&ui->controls, slot);
        return;
    }
    s2d_set_add(&ui->scene->changes[S2D_CHANGED_GEOMETRY], slot);
    if (type->restyle && (item_of(node)->needs_restyle || !type->restyle(node))) {
        item_of(node)->needs_restyle = true;
        s2d_mark_for_layout(ui->scene, slot, true);
    }
}

bool s2d_lay_out(s2d_scene *scene) {
    enum { MOST_ROUNDS = 64 }; /* a node that covers its parent follows it a round later */
    pass run = {scene, false};
    if (!scene->ui || scene->locked) {
        return true;
    }
    run.failed = scene->playbacks.any_reshapes && !s2d_advance_playbacks(scene); /* a new frame may have a new size */
    scene->locked++;
    for (uint32_t slot = 0; s2d_set_pop(&scene->ui->toggled, &slot);) {
        if (S2D_IS(&scene->nodes, alive, slot)) {
            s2d_visit_within(scene->ui, slot, &scene->ui->controls, recolor);
        }
    }
    for (int round = 0; round < MOST_ROUNDS && !run.failed; round++) {
        if (!follow_views(&run) && s2d_set_is_empty(&scene->dirty[S2D_DIRTY_LAYOUT])) {
            break;
        }
        run.failed |= !list_pending(scene->ui);
        review_pending(&run);
    }
    scene->locked--;
    return !run.failed;
}

static bool lags_view(s2d_node node) {
    s2d_rect box;
    const s2d_error earlier = s2d_error_save();
    bool failed = false;
    const bool has_view = is_over_view(node) && find_view(node, &box, &failed);
    s2d_error_restore(&earlier);
    if (!has_view) {
        return failed;
    }
    const s2d_vec2 at = position_in(node, box, s2d_is_mirrored(node.scene, node.index));
    return !has_size(node, box) || at.x != item_of(node)->position.x || at.y != item_of(node)->position.y;
}

bool s2d_layout_is_behind(s2d_scene *scene) {
    bool behind = !s2d_set_is_empty(&scene->dirty[S2D_DIRTY_LAYOUT]) || !s2d_set_is_empty(&scene->ui->toggled);
    S2D_FOR_EACH_CHUNK (chunk, &scene->ui->over_view) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->ui->over_view.words[chunk]) {
            behind = behind || lags_view(s2d_handle(scene, slot));
        }
    }
    return behind;
}

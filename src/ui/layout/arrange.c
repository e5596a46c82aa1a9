/* How each flow shares a node's box among its children. */
#include "ui/layout/items.h"

/* The children on one axis. */
typedef struct totals {
    size_t count;
    double wanted, least, grow; /* sums */
    float most_wanted, most_least;
} totals;

/* A stretch of one axis, from the start of the parent's box. */
typedef struct span {
    float start, length;
} span;

static totals add_up(s2d_node node, s2d_axis axis) {
    totals sum = {0};
    S2D_FOR_EACH_IN_FLOW(child, node) {
        const s2d_item *item = s2d_item_of(node.scene, child);
        sum.count++;
        sum.wanted += item->wanted[axis];
        sum.least += item->least[axis];
        sum.grow += item->desc.grow;
        sum.most_wanted = s2d_max(sum.most_wanted, item->wanted[axis]);
        sum.most_least = s2d_max(sum.most_least, item->least[axis]);
    }
    return sum;
}

static bool flows_along(const s2d_layout_desc *desc, s2d_axis axis) {
    return desc->flow == (axis == S2D_AXIS_X ? S2D_FLOW_ROW : S2D_FLOW_COLUMN);
}

static float padding_of(const s2d_layout_desc *desc, s2d_axis axis) {
    return axis == S2D_AXIS_X ? desc->padding.left + desc->padding.right : desc->padding.top + desc->padding.bottom;
}

static float gaps_between(const s2d_layout_desc *desc, size_t count) {
    return count > 1 ? desc->gap * (float)(count - 1) : 0;
}

static span inside_of(s2d_node node, const s2d_layout_desc *desc, s2d_axis axis) {
    return (span){axis == S2D_AXIS_X ? desc->padding.left : desc->padding.top,
                  s2d_max(s2d_item_of(node.scene, node.index)->size[axis] - padding_of(desc, axis), 0)};
}

static s2d_align align_of(const s2d_layout_desc *desc, s2d_axis axis) {
    return axis == S2D_AXIS_X ? desc->align_x : desc->align_y;
}

/* What overflows starts at the start, so that its beginning can be read. */
static float lead_of(s2d_align align, float room, float used) {
    const float spare = s2d_max(room - used, 0);
    return align == S2D_ALIGN_END ? spare : align == S2D_ALIGN_CENTER ? s2d_snap(spare / 2, room) : 0;
}

static void give(s2d_item *item, s2d_axis axis, span place) {
    item->dirty |= item->size[axis] != place.length;
    item->size[axis] = place.length;
    item->offset[axis] = place.start;
}

static void fit_into(s2d_item *item, s2d_axis axis, s2d_align inherited, span room) {
    const s2d_align own = axis == S2D_AXIS_X ? item->desc.self_x : item->desc.self_y;
    const s2d_align align = own == S2D_ALIGN_AUTO ? inherited : own;
    const bool stretches = align == S2D_ALIGN_STRETCH || (align == S2D_ALIGN_AUTO && item->stretches[axis]);
    const float most = s2d_max(room.length, item->least[axis]);
    const float length = stretches && !item->fixed[axis] ? most : s2d_min(item->wanted[axis], most);
    const bool is_edge = align == S2D_ALIGN_START || align == S2D_ALIGN_END;
    give(item, axis, (span){room.start + lead_of(is_edge ? align : S2D_ALIGN_CENTER, room.length, length), length});
}

/* The length for each unit of growth. A child that wants more than its share keeps that, which leaves the rest less. */
static double unit_of_growth(s2d_node node, s2d_axis axis, double room) {
    enum { MOST_ROUNDS = 32 };
    double unit = INFINITY;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double left = room;
        double grow = 0;
        S2D_FOR_EACH_IN_FLOW(child, node) {
            const s2d_item *item = s2d_item_of(node.scene, child);
            const bool grows = item->desc.grow > 0 && item->desc.grow * unit >= item->wanted[axis];
            left -= grows ? 0 : item->wanted[axis];
            grow += grows ? item->desc.grow : 0;
        }
        if (grow == 0 || left / grow >= unit) {
            break;
        }
        unit = left / grow;
    }
    return unit;
}

static void arrange_line(s2d_node node, const s2d_layout_desc *desc, s2d_axis axis, span inside) {
    const totals sum = add_up(node, axis);
    const double room = inside.length - gaps_between(desc, sum.count);
    const double spare = room - sum.wanted;
    const bool grows = spare > 0 && sum.grow > 0;
    const double unit = grows ? unit_of_growth(node, axis, room) : 0;
    const double squeeze = spare < -0.01 && sum.wanted > sum.least ? fmin(-spare / (sum.wanted - sum.least), 1) : 0;
    const bool spreads = align_of(desc, axis) == S2D_ALIGN_STRETCH && !grows && spare > 0 && sum.count > 1;
    const double gap = desc->gap + (spreads ? spare / (double)(sum.count - 1) : 0);
    double at = inside.start;
    at += grows ? 0 : lead_of(align_of(desc, axis), inside.length, inside.length - (float)spare);
    S2D_FOR_EACH_IN_FLOW(child, node) {
        s2d_item *item = s2d_item_of(node.scene, child);
        const double wanted = item->wanted[axis];
        const double length = fmax(wanted - (wanted - item->least[axis]) * squeeze, item->desc.grow * unit);
        span place = {(float)at, (float)length};
        if (grows || spreads || squeeze > 0) {
            place.start = s2d_snap(place.start, inside.length);
            const float snapped = s2d_snap((float)(at + length), inside.length) - place.start;
            place.length = length == wanted ? place.length : s2d_max(snapped, length > wanted ? (float)wanted : 0);
        }
        give(item, axis, place);
        at += length + gap;
    }
}

static size_t count_columns(s2d_node node, const s2d_layout_desc *desc) {
    if (desc->columns > 0) {
        return (size_t)desc->columns;
    }
    const float pitch = add_up(node, S2D_AXIS_X).most_wanted + desc->gap;
    return (size_t)s2d_clamp((inside_of(node, desc, S2D_AXIS_X).length + desc->gap) / pitch + 1e-3F, 1, 1e8F);
}

static void arrange_columns(s2d_node node, const s2d_layout_desc *desc, span inside) {
    const size_t columns = count_columns(node, desc);
    const float gaps = gaps_between(desc, columns);
    const totals sum = add_up(node, S2D_AXIS_X);
    const bool shares = desc->align_x == S2D_ALIGN_AUTO || desc->align_x == S2D_ALIGN_STRETCH;
    const float share = s2d_max((inside.length - gaps) / (float)columns, sum.most_least);
    const float cell = shares ? share : s2d_min(share, sum.most_wanted);
    const float lead = inside.start + lead_of(desc->align_x, inside.length, cell * (float)columns + gaps);
    const bool is_uneven = cell != sum.most_wanted;
    size_t index = 0;
    S2D_FOR_EACH_IN_FLOW(child, node) {
        span room = {lead + (cell + desc->gap) * (float)(index++ % columns), cell};
        if (is_uneven) {
            room.start = s2d_snap(room.start, cell);
            room.length = s2d_max(s2d_snap(cell, cell), s2d_min(cell, sum.most_wanted));
        }
        fit_into(s2d_item_of(node.scene, child), S2D_AXIS_X, shares ? desc->align_x : S2D_ALIGN_AUTO, room);
    }
}

static uint32_t next_child(const s2d_scene *scene, uint32_t child) {
    return s2d_next_in_flow(scene, scene->nodes.links[child].next);
}

/* Returns the height of a grid's rows with their gaps. With `first`, it arranges them from its start on, each higher by
 * its length. */
static float walk_rows(s2d_node node, const s2d_layout_desc *desc, size_t columns, const span *first) {
    const s2d_scene *scene = node.scene;
    double at = 0;
    for (uint32_t start = s2d_next_in_flow(scene, scene->nodes.links[node.index].first_child); start;) {
        float height = 0;
        uint32_t end = start;
        for (size_t i = 0; i < columns && end; i++, end = next_child(scene, end)) {
            height = s2d_max(height, s2d_item_of(scene, end)->wanted[S2D_AXIS_Y]);
        }
        height += first ? first->length : 0;
        for (uint32_t child = start; first && child != end; child = next_child(scene, child)) {
            fit_into(s2d_item_of(scene, child), S2D_AXIS_Y,
                     desc->align_y == S2D_ALIGN_STRETCH ? S2D_ALIGN_STRETCH : S2D_ALIGN_AUTO,
                     (span){first->start + (float)at, height});
        }
        at += height + (end ? desc->gap : 0);
        start = end;
    }
    return (float)at;
}

static void arrange_rows(s2d_node node, const s2d_layout_desc *desc, span inside) {
    const size_t columns = count_columns(node, desc);
    const size_t rows = (add_up(node, S2D_AXIS_Y).count + columns - 1) / columns;
    const float used = walk_rows(node, desc, columns, NULL);
    const bool stretches = desc->align_y == S2D_ALIGN_STRETCH && rows > 0 && inside.length > used;
    const span first = {inside.start + lead_of(desc->align_y, inside.length, used),
                        stretches ? s2d_snap((inside.length - used) / (float)rows, inside.length) : 0};
    walk_rows(node, desc, columns, &first);
}

void s2d_arrange(s2d_node node, const s2d_rules *rules, s2d_axis axis) {
    const s2d_layout_desc *desc = &rules->desc;
    span inside = inside_of(node, desc, axis);
    if (flows_along(desc, axis)) {
        arrange_line(node, desc, axis, inside);
    } else if (desc->flow == S2D_FLOW_GRID) {
        (axis == S2D_AXIS_X ? arrange_columns : arrange_rows)(node, desc, inside);
    } else {
        inside.length = rules->scrolls[axis] ? s2d_max(inside.length, add_up(node, axis).most_wanted) : inside.length;
        S2D_FOR_EACH_IN_FLOW(child, node) {
            s2d_item *item = s2d_item_of(node.scene, child);
            const bool is_short = rules->scrolls[axis] && (item->fixed[axis] || !item->stretches[axis]);
            fit_into(item, axis, is_short ? S2D_ALIGN_START : align_of(desc, axis), inside);
        }
    }
}

void s2d_measure_children(s2d_node node, const s2d_rules *rules, s2d_axis axis, float *wanted, float *least) {
    const s2d_layout_desc *desc = &rules->desc;
    const totals sum = add_up(node, axis);
    *wanted = sum.most_wanted;
    *least = sum.most_least;
    if (flows_along(desc, axis)) {
        *wanted = (float)sum.wanted + gaps_between(desc, sum.count);
        *least = (float)sum.least + gaps_between(desc, sum.count);
    } else if (desc->flow == S2D_FLOW_GRID && axis == S2D_AXIS_X) {
        const size_t most = desc->columns > 0 ? (size_t)desc->columns : sum.count;
        const size_t fewest = desc->columns > 0 ? most : 1;
        *wanted = sum.most_wanted * (float)most + gaps_between(desc, most);
        *least = sum.most_least * (float)fewest + gaps_between(desc, fewest);
    } else if (desc->flow == S2D_FLOW_GRID) {
        *wanted = *least = walk_rows(node, desc, count_columns(node, desc), NULL);
    }
    *wanted += padding_of(desc, axis);
    *least += padding_of(desc, axis);
}

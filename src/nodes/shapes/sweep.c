/* The sweep runs from left to right, and upwards along a vertical. Edges that become neighbours are tested against each
 * other, which finds the first crossing before the sweep passes it. */
#include "nodes/shapes/sweep.h"

enum { DOWN, UP, NONE = S2D_NO_LINK };

static bool precedes(s2d_grid_point a, s2d_grid_point b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

typedef struct span {
    s2d_grid_point first, last;
} span;

static span span_of(const s2d_sweep *sweep, int32_t edge) {
    const s2d_grid_point a = sweep->points[edge];
    const s2d_grid_point b = sweep->points[s2d_following(sweep, edge)];
    return precedes(a, b) ? (span){a, b} : (span){b, a};
}

static int side_of(span line, s2d_grid_point point) {
    const int64_t turn = s2d_grid_turn(line.first, line.last, point);
    return (turn > 0) - (turn < 0);
}

static bool report(s2d_sweep *sweep, int32_t a, int32_t b) {
    sweep->crossing[0] = a < b ? a : b;
    sweep->crossing[1] = a < b ? b : a;
    return false;
}

/* The sweep is on both edges, so if they are in line they overlap. */
static bool check_apart(s2d_sweep *sweep, int32_t a, int32_t b) {
    if (a == NONE || b == NONE || s2d_following(sweep, a) == b || s2d_following(sweep, b) == a) {
        return true;
    }
    const span p = span_of(sweep, a);
    const span q = span_of(sweep, b);
    return side_of(p, q.first) * side_of(p, q.last) > 0 || side_of(q, p.first) * side_of(q, p.last) > 0 ||
           report(sweep, a, b);
}

static uint32_t priority_of(int32_t edge) {
    uint32_t bits = (uint32_t)edge * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    return bits ^ bits >> 13;
}

static int32_t *holder_of(s2d_sweep *sweep, int32_t edge) {
    const int32_t parent = sweep->edges[edge].parent;
    return parent == NONE ? &sweep->root : &sweep->edges[parent].children[sweep->edges[parent].children[UP] == edge];
}

static void rotate_up(s2d_sweep *sweep, int32_t edge) {
    s2d_sweep_edge *edges = sweep->edges;
    const int32_t parent = edges[edge].parent;
    const int side = edges[parent].children[UP] == edge;
    const int32_t between = edges[edge].children[!side];
    *holder_of(sweep, parent) = edge;
    edges[edge].parent = edges[parent].parent;
    edges[edge].children[!side] = parent;
    edges[parent].parent = edge;
    edges[parent].children[side] = between;
    if (between != NONE) {
        edges[between].parent = parent;
    }
}

static void make_neighbours(s2d_sweep *sweep, int32_t below, int32_t above) {
    if (below != NONE) {
        sweep->edges[below].next[UP] = above;
    }
    if (above != NONE) {
        sweep->edges[above].next[DOWN] = below;
    }
}

static bool enter(s2d_sweep *sweep, int32_t edge) {
    s2d_sweep_edge *edges = sweep->edges;
    const span line = span_of(sweep, edge);
    int32_t around[2] = {NONE, NONE};
    int32_t parent = NONE;
    int32_t *holder = &sweep->root;
    while (*holder != NONE) {
        parent = *holder;
        const span other = span_of(sweep, parent);
        const int side = side_of(other, precedes(other.first, line.first) ? line.first : line.last);
        if (side == 0) {
            return report(sweep, parent, edge);
        }
        around[side < 0] = parent;
        holder = &edges[parent].children[side > 0];
    }
    *holder = edge;
    edges[edge] = (s2d_sweep_edge){.parent = parent,
                                   .children = {NONE, NONE},
                                   .inside_above = around[DOWN] == NONE || !edges[around[DOWN]].inside_above};
    make_neighbours(sweep, around[DOWN], edge);
    make_neighbours(sweep, edge, around[UP]);
    while (edges[edge].parent != NONE && priority_of(edge) > priority_of(edges[edge].parent)) {
        rotate_up(sweep, edge);
    }
    return check_apart(sweep, around[DOWN], edge) && check_apart(sweep, edge, around[UP]);
}

static bool leave(s2d_sweep *sweep, int32_t edge) {
    const s2d_sweep_edge *gone = &sweep->edges[edge];
    const int32_t *children = gone->children;
    while (children[DOWN] != NONE || children[UP] != NONE) {
        const bool upper =
            children[DOWN] == NONE || (children[UP] != NONE && priority_of(children[UP]) > priority_of(children[DOWN]));
        rotate_up(sweep, children[upper]);
    }
    *holder_of(sweep, edge) = NONE;
    make_neighbours(sweep, gone->next[DOWN], gone->next[UP]);
    return check_apart(sweep, gone->next[DOWN], gone->next[UP]);
}

static int32_t new_link(s2d_sweep *sweep, int32_t point) {
    sweep->links[sweep->link_count] = (s2d_chain_link){point, {NONE, NONE}};
    return sweep->link_count++;
}

/* Adds a point at one end of a chain, and cuts off the triangles that it can see. */
static void extend(s2d_sweep *sweep, s2d_chain *chain, int end, int32_t point) {
    s2d_chain_link *links = sweep->links;
    int32_t nearest = chain->ends[end];
    for (int32_t beyond = links[nearest].next[!end]; beyond != NONE; beyond = links[nearest].next[!end]) {
        const int32_t low = links[end == DOWN ? nearest : beyond].point;
        const int32_t high = links[end == DOWN ? beyond : nearest].point;
        if (s2d_grid_turn(sweep->points[low], sweep->points[point], sweep->points[high]) <= 0 ||
            sweep->triangle_count == sweep->count + 2 * sweep->holes) {
            break;
        }
        sweep->triangles[sweep->triangle_count++] = (s2d_triangle){{low, point, high}};
        nearest = beyond;
    }
    const int32_t added = new_link(sweep, point);
    links[added].next[!end] = nearest;
    links[nearest].next[end] = added;
    chain->ends[end] = chain->newest = added;
}

static s2d_chain *chain_below(s2d_sweep *sweep, int32_t edge) {
    return &sweep->edges[sweep->edges[edge].next[DOWN]].chain;
}

static bool pass_bend(s2d_sweep *sweep, int32_t point, int32_t ending, int32_t starting) {
    if (!leave(sweep, ending) || !enter(sweep, starting)) {
        return false;
    }
    if (sweep->edges[ending].inside_above) {
        sweep->edges[starting].chain = sweep->edges[ending].chain;
        extend(sweep, &sweep->edges[starting].chain, DOWN, point);
    } else {
        extend(sweep, chain_below(sweep, starting), UP, point);
    }
    return true;
}

/* An area begins, or is split in two. */
static bool pass_opening(s2d_sweep *sweep, int32_t point, int32_t lower, int32_t upper) {
    if (!enter(sweep, lower) || !enter(sweep, upper)) {
        return false;
    }
    if (sweep->edges[lower].inside_above) {
        const int32_t link = new_link(sweep, point);
        sweep->edges[lower].chain = (s2d_chain){{link, link}, link};
        return true;
    }
    s2d_chain_link *links = sweep->links;
    s2d_chain *below = chain_below(sweep, lower);
    s2d_chain *above = &sweep->edges[upper].chain;
    const int32_t twin = new_link(sweep, links[below->newest].point);
    const int32_t rest = links[below->newest].next[UP];
    *above = (s2d_chain){{twin, rest == NONE ? twin : below->ends[UP]}, twin};
    links[twin].next[UP] = rest;
    if (rest != NONE) {
        links[rest].next[DOWN] = twin;
    }
    below->ends[UP] = below->newest;
    extend(sweep, below, UP, point);
    extend(sweep, above, DOWN, point);
    return true;
}

/* An area ends, or two become one. */
static bool pass_closing(s2d_sweep *sweep, int32_t point, int32_t a, int32_t b) {
    const int32_t lower = sweep->edges[a].next[UP] == b ? a : b;
    const int32_t upper = lower == a ? b : a;
    if (sweep->edges[lower].inside_above) {
        extend(sweep, &sweep->edges[lower].chain, DOWN, point);
    } else {
        s2d_chain *below = chain_below(sweep, lower);
        s2d_chain *above = &sweep->edges[upper].chain;
        extend(sweep, below, UP, point);
        extend(sweep, above, DOWN, point);
        const int32_t rest = sweep->links[above->newest].next[UP];
        sweep->links[below->newest].next[UP] = rest;
        sweep->links[rest].next[DOWN] = below->newest;
        below->ends[UP] = above->ends[UP];
    }
    return leave(sweep, lower) && leave(sweep, upper);
}

static bool pass(s2d_sweep *sweep, int32_t point) {
    const int32_t previous = s2d_preceding(sweep, point);
    const s2d_grid_point here = sweep->points[point];
    const s2d_grid_point before = sweep->points[previous];
    const s2d_grid_point after = sweep->points[s2d_following(sweep, point)];
    if (precedes(before, here) != precedes(after, here)) {
        return precedes(before, here) ? pass_bend(sweep, point, previous, point)
                                      : pass_bend(sweep, point, point, previous);
    }
    if (precedes(before, here)) {
        return pass_closing(sweep, point, previous, point);
    }
    return s2d_grid_turn(here, before, after) > 0 ? pass_opening(sweep, point, previous, point)
                                                  : pass_opening(sweep, point, point, previous);
}

static const s2d_sort_item *sort_points(s2d_sweep *sweep) {
    s2d_sort_item *halves[2] = {sweep->order, sweep->order + sweep->count};
    for (int32_t i = 0; i < sweep->count; i++) {
        halves[0][i] = (s2d_sort_item){(uint32_t)sweep->points[i].y, (uint32_t)i};
    }
    s2d_sort_item *sorted = s2d_radix_sort(halves[0], halves[1], (size_t)sweep->count);
    for (int32_t i = 0; i < sweep->count; i++) {
        sorted[i].key = (uint32_t)sweep->points[sorted[i].value].x;
    }
    return s2d_radix_sort(sorted, halves[sorted == halves[0]], (size_t)sweep->count);
}

bool s2d_sweep_run(s2d_sweep *sweep) {
    const s2d_sort_item *order = sort_points(sweep);
    sweep->root = NONE;
    sweep->link_count = sweep->triangle_count = 0;
    for (int32_t i = 1; i < sweep->count; i++) {
        if (!precedes(sweep->points[order[i - 1].value], sweep->points[order[i].value])) {
            return report(sweep, (int32_t)order[i - 1].value, (int32_t)order[i].value);
        }
    }
    for (int32_t i = 0; i < sweep->count; i++) {
        if (!pass(sweep, (int32_t)order[i].value)) {
            return false;
        }
    }
    s2d_remove_slivers(sweep);
    return true;
}

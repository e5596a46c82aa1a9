/* What does not depend on a camera: transforms, inherited looks and draw order. */
#include "property/model.h"

#include <math.h>
#include <stdlib.h>

matrix matrix_multiply(matrix outer, matrix inner) {
    point origin = matrix_apply(outer, inner.tx, inner.ty);
    return (matrix){outer.a * inner.a + outer.c * inner.b,
                    outer.b * inner.a + outer.d * inner.b,
                    outer.a * inner.c + outer.c * inner.d,
                    outer.b * inner.c + outer.d * inner.d,
                    origin.x,
                    origin.y};
}

matrix matrix_invert(matrix m) {
    double determinant = m.a * m.d - m.b * m.c;
    matrix linear = {m.d / determinant, -m.b / determinant, -m.c / determinant, m.a / determinant, 0, 0};
    return matrix_multiply(linear, (matrix){1, 0, 0, 1, -m.tx, -m.ty});
}

point matrix_apply(matrix m, double x, double y) {
    return (point){m.a * x + m.c * y + m.tx, m.b * x + m.d * y + m.ty};
}

model_node model_default_node(node_type type, int parent) {
    return (model_node){.alive = true,
                        .type = type,
                        .parent = parent,
                        .scale = {1, 1},
                        .additional = {1, 0, 0, 1, 0, 0},
                        .visible = true,
                        .color = {255, 255, 255, 255},
                        .opacity = 1,
                        .parallax = {1, 1}};
}

bool model_is_within(const model *m, int node, int ancestor) {
    while (node >= 0 && node != ancestor)
        node = m->nodes[node].parent;
    return node == ancestor;
}

static matrix local_matrix(const model_node *n) {
    const double radians = acos(-1) / 180;
    double turn_x = n->rotation.x * radians, turn_y = n->rotation.y * radians;
    point pivot = {(double)n->anchor.x * n->size.x, (double)n->anchor.y * n->size.y};
    const s2d_affine *extra = &n->additional;
    const matrix factors[] = {
        {1, 0, 0, 1, n->position.x + n->ignore_anchor * pivot.x, n->position.y + n->ignore_anchor * pivot.y},
        {cos(turn_y), -sin(turn_y), sin(turn_x), cos(turn_x), 0, 0},
        {n->scale.x, 0, 0, n->scale.y, 0, 0},
        {1, tan(n->skew.y * radians), tan(n->skew.x * radians), 1, 0, 0},
        {1, 0, 0, 1, -pivot.x, -pivot.y}};
    matrix local = {extra->a, extra->b, extra->c, extra->d, extra->tx, extra->ty};
    for (size_t i = 0; i < sizeof factors / sizeof factors[0]; i++)
        local = matrix_multiply(local, factors[i]);
    return local;
}

static void inherit(model_node *n, const model_node *parent) {
    const double own[4] = {n->color.r, n->color.g, n->color.b, (double)n->color.a * n->opacity};
    n->local = local_matrix(n);
    n->world = matrix_multiply(parent->world, n->local);
    n->flat = parent->flat || n->scale.x == 0 || n->scale.y == 0;
    n->shown = parent->shown && n->visible;
    n->inherited_mask = n->mask ? n->mask : parent->inherited_mask;
    for (int i = 0; i < 4; i++)
        n->tint[i] = parent->tint[i] * own[i] / 255;
    n->gain = parent->gain * fmax(1, fmax(hypot(n->local.a, n->local.b), hypot(n->local.c, n->local.d)));
    n->reach = parent->reach + parent->gain * (hypotf(n->position.x, n->position.y) + hypot(n->local.tx, n->local.ty)) +
               n->gain * (n->size.x + n->size.y);
}

/* Under a y-sort, a node that sorts by y hands its children to the node that it is itself sorted under. */
typedef struct sibling {
    int index, parent, z, arrival;
    float height;
} sibling;

static int compare_siblings(const void *left, const void *right) {
    const sibling *a = left, *b = right;
    if (a->parent != b->parent)
        return a->parent - b->parent;
    if (a->z != b->z)
        return a->z < b->z ? -1 : 1;
    if (a->height != b->height)
        return a->height > b->height ? -1 : 1;
    return a->arrival - b->arrival;
}

/* Lists the nodes in the order of a walk from the root. A node's children with z < 0 come before it. */
static void walk(const model *m, sibling *sorted, int count, int *order) {
    static int next_child[MOST_NODES], parents[MOST_NODES];
    static bool listed[MOST_NODES];
    qsort(sorted, (size_t)count, sizeof *sorted, compare_siblings);
    for (int i = 0; i < m->count; i++)
        next_child[i] = count;
    for (int i = count - 1; i >= 0; i--)
        next_child[sorted[i].parent] = i;
    parents[0] = -1;
    listed[0] = false;
    for (int at = 0; at >= 0;) {
        const sibling *child = &sorted[next_child[at]];
        bool has_child = next_child[at] < count && child->parent == at;
        if (!listed[at] && (!has_child || child->z >= 0)) {
            listed[at] = true;
            *order++ = at;
        }
        if (has_child) {
            next_child[at]++;
            parents[child->index] = at;
            at = child->index;
            listed[at] = false;
        } else {
            at = parents[at];
        }
    }
}

/* What a node's children are sorted under. */
typedef struct sort_context {
    int owner, z;
    matrix to_owner;
} sort_context;

static int add_z(int a, int b) {
    return (int)fmin(fmax((double)a + b, INT32_MIN), INT32_MAX);
}

/* Which of two nearly equal heights is higher hangs on rounding, so this takes the library's own local transform. */
static sort_context context_under(const model *m, int index, const sort_context *outer) {
    const model_node *n = &m->nodes[index];
    if (!n->y_sort || !m->nodes[n->parent].y_sort)
        return (sort_context){index, 0, {1, 0, 0, 1, 0, 0}};
    const s2d_affine l = s2d_node_get_local_transform(n->handles[TWIN]);
    return (sort_context){outer->owner, add_z(outer->z, n->z),
                          matrix_multiply(outer->to_owner, (matrix){l.a, l.b, l.c, l.d, l.tx, l.ty})};
}

void model_resolve(model *m) {
    static const model_node outside = {
        .world = {1, 0, 0, 1, 0, 0}, .shown = true, .inherited_mask = 1, .tint = {1, 1, 1, 1}, .gain = 1};
    static sibling sorted[MOST_NODES];
    static sort_context contexts[MOST_NODES];
    m->living = 1;
    for (int i = 1; i < m->count; i++) {
        if (m->nodes[i].alive)
            sorted[m->living++ - 1] = (sibling){i, m->nodes[i].parent, 0, m->nodes[i].arrival, 0};
    }
    walk(m, sorted, m->living - 1, m->parents_first);

    inherit(&m->nodes[0], &outside);
    contexts[0] = (sort_context){0, 0, {1, 0, 0, 1, 0, 0}};
    for (int i = 1; i < m->living; i++) {
        const int index = m->parents_first[i];
        model_node *n = &m->nodes[index];
        const sort_context *in = &contexts[n->parent];
        const float height = (float)matrix_apply(in->to_owner, n->position.x, n->position.y).y;
        inherit(n, &m->nodes[n->parent]);
        sorted[i - 1] = (sibling){index, in->owner, add_z(in->z, n->z), i, m->nodes[n->parent].y_sort ? height : 0};
        contexts[index] = context_under(m, index, in);
    }
    walk(m, sorted, m->living - 1, m->draw_order);
}

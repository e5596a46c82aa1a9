/* Edits to the shape of the tree, and to many nodes at once. */
#include "property/trial.h"

#include <stdlib.h>

enum { DEEPEST_PARENT = 5, MOST_AT_ONCE = 300 };

/* Rounding errors grow with depth, and so would the tolerances. */
static int shallow_ancestor(const model *m, int index) {
    int depth = 0;
    for (int i = index; i > 0; i = m->nodes[i].parent)
        depth++;
    for (; depth > DEEPEST_PARENT; depth--)
        index = m->nodes[index].parent;
    return index;
}

int add_model_node(trial *t, int parent, node_type type) {
    model *m = &t->model;
    int index = m->count++;
    assert_true(index < MOST_NODES);
    model_node *n = &m->nodes[index];
    *n = model_default_node(type, parent);
    n->arrival = ++m->arrivals;
    n->picture = rng_int(&t->random, 0, PICTURES - 1);
    n->box = trial_pick_box(t);
    const model_picture *picture = &m->pictures[n->picture];
    for (int scene = 0; scene < SCENES; scene++) {
        s2d_node under = m->nodes[parent].handles[scene];
        n->handles[scene] = type == PLAIN   ? s2d_node_create(under)
                            : type == BATCH ? s2d_batch_create(under)
                            : type == SPRITE
                                ? s2d_sprite_create(under, picture->frame)
                                : s2d_node_create_kind(under, &panel_kind, &(panel){picture->frame, n->box});
        assert_ok(n->handles[scene].scene);
    }
    if (type == SPRITE) {
        n->size = picture->source_size;
        n->anchor = (s2d_vec2){0.5F, 0.5F};
    }
    if (type == SPRITE && !rng_one_in(&t->random, 3))
        edit_size(t, index);
    if (type >= SPRITE)
        edit_position(t, index);
    return index;
}

void edit_create(trial *t, int index) {
    static const node_type types[] = {PLAIN, BATCH, SPRITE, SPRITE, SPRITE, SPRITE, CUSTOM};
    int parent = rng_one_in(&t->random, 4) ? 0 : shallow_ancestor(&t->model, index);
    int count = rng_one_in(&t->random, 40) ? rng_int(&t->random, 2, 80) : 1;
    for (int i = 0; i < count && t->model.count < MOST_NODES; i++)
        add_model_node(t, parent, types[rng_below(&t->random, sizeof types / sizeof types[0])]);
}

void edit_destroy(trial *t, int index) {
    model *m = &t->model;
    if (index == 0 && !rng_one_in(&t->random, 30))
        return;
    for (int scene = 0; scene < SCENES; scene++) {
        if (index == 0)
            s2d_scene_clear(t->scenes[scene]);
        else
            s2d_node_destroy(m->nodes[index].handles[scene]);
    }
    for (int i = 1; i < m->count; i++)
        m->nodes[i].alive = m->nodes[i].alive && !model_is_within(m, i, index);
}

typedef struct arrival {
    int index, time;
} arrival;

static int compare_arrivals(const void *a, const void *b) {
    return ((const arrival *)a)->time - ((const arrival *)b)->time;
}

/* The children among the first `limit` nodes, in order of arrival. The list lasts until the next call. */
static const arrival *children_of(const model *m, int parent, int limit, int *count) {
    static arrival children[MOST_NODES];
    *count = 0;
    for (int i = 1; i < limit; i++)
        if (m->nodes[i].parent == parent && m->nodes[i].alive)
            children[(*count)++] = (arrival){i, m->nodes[i].arrival};
    qsort(children, (size_t)*count, sizeof *children, compare_arrivals);
    return children;
}

static model_node *copy_model_node(model *m, int original, int parent) {
    model_node *copy = &m->nodes[m->count++];
    *copy = m->nodes[original];
    copy->parent = parent;
    copy->arrival = ++m->arrivals;
    return copy;
}

void edit_clone(trial *t, int index) {
    static int originals[MOST_NODES];
    model *m = &t->model;
    int parent = shallow_ancestor(m, trial_pick_node(t)), first = m->count, size = 0;
    for (int i = 0; i < m->count; i++)
        size += m->nodes[i].alive && model_is_within(m, i, index);
    if (index == 0 || size > MOST_AT_ONCE || m->count + size > MOST_NODES)
        return;
    model_node *top = copy_model_node(m, originals[first] = index, parent);
    IN_BOTH((top->handles[scene] = s2d_node_clone(top->handles[scene], m->nodes[parent].handles[scene])).scene);
    for (int at = first; at < m->count; at++) {
        int count = 0;
        const arrival *children = children_of(m, originals[at], first, &count);
        for (int i = 0; i < count; i++) {
            originals[m->count] = children[i].index;
            model_node *copy = copy_model_node(m, children[i].index, at);
            IN_BOTH((copy->handles[scene] = i ? s2d_node_get_next_sibling(copy[-1].handles[scene])
                                              : s2d_node_get_first_child(m->nodes[at].handles[scene]))
                        .scene);
        }
    }
}

void edit_reparent(trial *t, int index) {
    model *m = &t->model;
    int parent = shallow_ancestor(m, trial_pick_node(t));
    bool allowed = !model_is_within(m, parent, index);
    for (int scene = 0; scene < SCENES; scene++)
        assert_int_equal(s2d_node_set_parent(m->nodes[index].handles[scene], m->nodes[parent].handles[scene]), allowed);
    if (allowed) {
        m->nodes[index].parent = parent;
        m->nodes[index].arrival = ++m->arrivals;
    }
}

/* Several sets of values give the same transform, so the model takes the scene's and checks their result. */
void edit_reparent_in_place(trial *t, int index) {
    model *m = &t->model;
    model_node *n = &m->nodes[index];
    int parent = shallow_ancestor(m, trial_pick_node(t));
    model_resolve(m);
    if (model_is_within(m, parent, index) || n->flat || m->nodes[parent].flat)
        return;
    const model_node before = *n;
    IN_BOTH(s2d_node_set_parent_in_place(n->handles[scene], m->nodes[parent].handles[scene]));
    n->parent = parent;
    n->arrival = ++m->arrivals;
    n->position = s2d_node_get_position(n->handles[TWIN]);
    n->rotation = s2d_node_get_rotation_xy(n->handles[TWIN]);
    n->scale = s2d_node_get_scale(n->handles[TWIN]);
    model_resolve(m);
    double tolerance = 1e-5 * (before.reach + n->reach + 10 * (before.gain + n->gain));
    for (int corner = 0; corner < 3; corner++) {
        point was = matrix_apply(before.world, corner & 1 ? 10 : 0, corner & 2 ? 10 : 0);
        point is = matrix_apply(n->world, corner & 1 ? 10 : 0, corner & 2 ? 10 : 0);
        assert_near(is.x, was.x, tolerance);
        assert_near(is.y, was.y, tolerance);
    }
}

void edit_arrival(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    bool raise = rng_one_in(&t->random, 2);
    if (index == 0)
        return;
    n->arrival = ++t->model.arrivals * (raise ? 1 : -1);
    IN_BOTH((raise ? s2d_node_raise : s2d_node_lower)(n->handles[scene]));
}

/* Nudges or turns a run of siblings with one of the four bulk setters. */
void edit_many(trial *t, int index) {
    model *m = &t->model;
    rng *r = &t->random;
    if (index == 0)
        return;
    int siblings = 0;
    const arrival *run = children_of(m, m->nodes[index].parent, m->count, &siblings);
    for (; run->index != index; run++)
        siblings--;
    size_t count = (size_t)rng_int(r, 1, siblings < MOST_AT_ONCE ? siblings : MOST_AT_ONCE);
    bool turn = rng_one_in(r, 2), by_handles = rng_one_in(r, 2);
    s2d_node handles[SCENES][MOST_AT_ONCE];
    s2d_vec2 positions[MOST_AT_ONCE];
    float degrees[MOST_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        model_node *n = &m->nodes[run[i].index];
        degrees[i] = rng_float(r, -360, 360);
        positions[i] = (s2d_vec2){n->position.x + degrees[i] / 4, n->position.y + rng_float(r, -90, 90)};
        n->position = turn ? n->position : positions[i];
        n->rotation = turn ? (s2d_vec2){degrees[i], degrees[i]} : n->rotation;
        handles[SUBJECT][i] = n->handles[SUBJECT];
        handles[TWIN][i] = n->handles[TWIN];
    }
    if (by_handles) {
        IN_BOTH(turn ? s2d_node_set_rotations(handles[scene], degrees, count)
                     : s2d_node_set_positions(handles[scene], positions, count));
    } else {
        IN_BOTH(turn ? s2d_node_set_sibling_rotations(m->nodes[index].handles[scene], degrees, count)
                     : s2d_node_set_sibling_positions(m->nodes[index].handles[scene], positions, count));
    }
}

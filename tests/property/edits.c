/* Edits to the properties of nodes and cameras. Each often goes back to the default, as games do. */
#include "property/trial.h"

#include <math.h>
#include <string.h>

/* One number to a statement, because C leaves the order within an expression open. */
static s2d_vec2 pick_pair(trial *t, float low, float high) {
    float x = rng_float(&t->random, low, high);
    return (s2d_vec2){x, rng_float(&t->random, low, high)};
}

static bool chance(trial *t, size_t one_in) {
    return rng_one_in(&t->random, one_in);
}

static void set_pair(const model_node *n, bool (*set)(s2d_node, float, float), s2d_vec2 *field, s2d_vec2 value) {
    *field = value;
    IN_BOTH(set(n->handles[scene], value.x, value.y));
}

void edit_position(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    bool is_rider = n->parent >= 0 && t->model.nodes[n->parent].type >= SPRITE;
    s2d_vec2 range = is_rider || n->type < SPRITE ? (s2d_vec2){80, 80} : t->spread, unit = pick_pair(t, -1, 1);
    s2d_vec2 position = {unit.x * range.x, unit.y * range.y};
    if (chance(t, 3))
        position.y = roundf(position.y / 64) * 64; /* ties for the y-sort, with both signs of zero */
    set_pair(n, s2d_node_set_position, &n->position, position);
}

void edit_size(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    s2d_rect box = trial_pick_box(t);
    n->size_is_set = true;
    set_pair(n, s2d_node_set_size, &n->size, (s2d_vec2){box.w, box.h});
}

static void edit_anchor(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    if (chance(t, 3)) {
        n->ignore_anchor = !n->ignore_anchor;
        IN_BOTH(s2d_node_set_ignore_anchor(n->handles[scene], n->ignore_anchor));
    } else {
        set_pair(n, s2d_node_set_anchor, &n->anchor, pick_pair(t, -0.5F, 1.5F));
    }
}

static void edit_rotation(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    float degrees = chance(t, 3) ? (float)rng_int(&t->random, -1, 2) * 90 : rng_float(&t->random, -720, 720);
    if (chance(t, 4)) {
        set_pair(n, s2d_node_set_rotation_xy, &n->rotation,
                 (s2d_vec2){degrees, degrees + rng_float(&t->random, -30, 30)});
    } else {
        n->rotation = (s2d_vec2){degrees, degrees};
        IN_BOTH(s2d_node_set_rotation(n->handles[scene], degrees));
    }
}

static void edit_scale(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    s2d_vec2 scale = pick_pair(t, 0.7F, 1.5F);
    scale.x *= chance(t, 5) ? -1 : 1;
    scale.y *= index > 0 && chance(t, 15) ? 0 : 1;
    set_pair(n, s2d_node_set_scale, &n->scale, chance(t, 4) ? (s2d_vec2){1, 1} : scale);
}

static void edit_shear(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    bool reset = chance(t, 3);
    s2d_vec2 shear = pick_pair(t, -25, 25);
    if (chance(t, 2)) {
        set_pair(n, s2d_node_set_skew, &n->skew, reset ? (s2d_vec2){0, 0} : shear);
    } else {
        n->additional =
            reset ? s2d_affine_identity() : (s2d_affine){1.1F, shear.x / 90, shear.y / 90, 0.9F, shear.y, 5};
        IN_BOTH(s2d_node_set_additional_transform(n->handles[scene], reset ? NULL : &n->additional));
    }
}

static void edit_z(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    n->z = rng_int(&t->random, -2, 2);
    if (chance(t, 12))
        n->z = n->z < 0 ? INT32_MIN : INT32_MAX;
    IN_BOTH(s2d_node_set_z(n->handles[scene], n->z));
}

static void edit_y_sort(trial *t, int index) {
    model_node *n = &t->model.nodes[index ? t->model.nodes[index].parent : 0];
    n->y_sort = !n->y_sort;
    IN_BOTH(s2d_node_set_y_sort(n->handles[scene], n->y_sort));
}

/* Hiding a node, by either means, soon gives way to showing it: an empty view would test little. */
static void edit_visibility(trial *t, int index) {
    model *m = &t->model;
    for (int i = 0; i < m->count; i++) {
        model_node *n = &m->nodes[i];
        if (n->alive && (!n->visible || n->mask > 1) && chance(t, 3)) {
            n->visible = true;
            n->mask = 0;
            IN_BOTH(s2d_node_set_visible(n->handles[scene], true) && s2d_node_set_camera_mask(n->handles[scene], 0));
        }
    }
    model_node *n = &m->nodes[index];
    if (chance(t, 2)) {
        n->visible = false;
        IN_BOTH(s2d_node_set_visible(n->handles[scene], false));
    } else {
        n->mask = (uint32_t)rng_int(&t->random, 0, 3);
        IN_BOTH(s2d_node_set_camera_mask(n->handles[scene], n->mask));
    }
}

static void edit_look(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    uint32_t bits = chance(t, 4) ? UINT32_MAX : rng_next(&t->random) | 0x80404040U;
    if (chance(t, 3)) {
        n->blend = (s2d_blend)rng_int(&t->random, S2D_BLEND_NORMAL, S2D_BLEND_SCREEN);
        IN_BOTH(s2d_node_set_blend(n->handles[scene], n->blend));
    } else if (chance(t, 2)) {
        n->opacity = chance(t, 3) ? 1 : rng_float(&t->random, 0.5F, 1);
        IN_BOTH(s2d_node_set_opacity(n->handles[scene], n->opacity));
    } else {
        n->color = s2d_rgba((uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 24));
        IN_BOTH(s2d_node_set_color(n->handles[scene], n->color));
    }
}

static void edit_picture(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    if (n->type == SPRITE && chance(t, 2)) {
        n->flip_x = chance(t, 2);
        n->flip_y = chance(t, 2);
        IN_BOTH(s2d_sprite_set_flip(n->handles[scene], n->flip_x, n->flip_y));
        return;
    }
    n->picture = rng_int(&t->random, 0, PICTURES - 1);
    const model_picture *picture = &t->model.pictures[n->picture];
    if (n->type == SPRITE) {
        n->size = n->size_is_set ? n->size : picture->source_size;
        IN_BOTH(s2d_sprite_set_frame(n->handles[scene], picture->frame));
    } else if (n->type == CUSTOM) {
        n->box = trial_pick_box(t);
        for (int scene = 0; scene < SCENES; scene++) {
            *(panel *)s2d_node_get_kind_data(n->handles[scene], &panel_kind) = (panel){picture->frame, n->box};
            assert_ok(s2d_node_invalidate(n->handles[scene]));
        }
    }
}

static void edit_parallax(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    if (chance(t, 4))
        set_pair(n, s2d_node_set_parallax_origin, &n->parallax_origin, pick_pair(t, -200, 200));
    if (chance(t, 4))
        set_pair(n, s2d_node_set_parallax_view_point, &n->view_point, pick_pair(t, 0, 1));
    set_pair(n, s2d_node_set_parallax, &n->parallax, chance(t, 3) ? (s2d_vec2){1, 1} : pick_pair(t, 0, 1.5F));
}

static void edit_repeat(trial *t, int index) {
    model_node *n = &t->model.nodes[index];
    s2d_vec2 period = pick_pair(t, 0.8F, 2);
    period.x *= chance(t, 3) ? 0 : t->spread.x;
    period.y *= chance(t, 3) ? t->spread.y : 0;
    set_pair(n, s2d_node_set_repeat, &n->repeat, period);
}

static model_camera *pick_camera(trial *t) {
    return &t->model.cameras[rng_int(&t->random, 0, t->model.camera_count - 1)];
}

/* Mostly a small scroll, which is what lets a draw list be reused. */
void edit_camera_place(trial *t, int index) {
    (void)index;
    model_camera *c = pick_camera(t);
    s2d_vec2 unit = pick_pair(t, -1, 1);
    c->position = chance(t, 4) ? (s2d_vec2){unit.x * t->spread.x, unit.y * t->spread.y}
                               : (s2d_vec2){c->position.x + unit.x * 30, c->position.y + unit.y * 30};
    IN_BOTH(s2d_camera_set_position(c->handles[scene], c->position.x, c->position.y));
}

static void edit_camera_lens(trial *t, int index) {
    (void)index;
    model_camera *c = pick_camera(t);
    if (chance(t, 2)) {
        c->zoom = exp2f(rng_float(&t->random, -2.5F, 1.5F));
        IN_BOTH(s2d_camera_set_zoom(c->handles[scene], c->zoom));
    } else {
        c->rotation = chance(t, 3) ? 0 : rng_float(&t->random, -360, 360);
        IN_BOTH(s2d_camera_set_rotation(c->handles[scene], c->rotation));
    }
}

void add_model_camera(trial *t) {
    model_camera *c = &t->model.cameras[t->model.camera_count++];
    *c = (model_camera){
        .design = pick_pair(t, 200, 600), .viewport = {0, 0, 0.5F, 0.75F}, .zoom = 1, .mask = 3, .enabled = true};
    c->position = (s2d_vec2){c->design.x / 2, c->design.y / 2};
    c->viewport.x = (float)rng_int(&t->random, -1, 3) / 4;
    c->viewport.y = (float)rng_int(&t->random, -1, 2) / 4;
    s2d_camera_desc desc = {c->design.x, c->design.y, c->viewport, c->mask, .fit = S2D_FIT_STRETCH};
    IN_BOTH(c->handles[scene] = s2d_camera_create(t->scenes[scene], &desc));
}

static void edit_cameras(trial *t, int index) {
    (void)index;
    model *m = &t->model;
    model_camera *c = pick_camera(t);
    if (chance(t, 2)) {
        c->enabled = !chance(t, 5);
        c->order = rng_int(&t->random, -1, 1);
        c->mask = chance(t, 6) ? 2 : (uint32_t)rng_int(&t->random, 0, 3) | 1;
        IN_BOTH(s2d_camera_set_enabled(c->handles[scene], c->enabled) &&
                s2d_camera_set_order(c->handles[scene], c->order) && s2d_camera_set_mask(c->handles[scene], c->mask));
    } else if (c != m->cameras && chance(t, 2)) {
        s2d_camera_destroy(c->handles[SUBJECT]);
        s2d_camera_destroy(c->handles[TWIN]);
        memmove(c, c + 1, (size_t)(m->cameras + --m->camera_count - c) * sizeof *c);
    } else if (m->camera_count < MOST_CAMERAS) {
        add_model_camera(t);
    }
}

static void edit_optimizations(trial *t, int index) {
    (void)index;
    uint32_t off = chance(t, 4) ? rng_next(&t->random) & S2D_OPTIMIZE_ALL & ~(uint32_t)S2D_OPTIMIZE_CULLING : 0;
    assert_ok(s2d_scene_set_disabled_optimizations(t->scenes[SUBJECT], off | t->always_off));
}

void edit_as_parent(trial *t, int index) {
    static const edit_fn edits[] = {edit_position, edit_position, edit_position,   edit_rotation, edit_scale,
                                    edit_look,     edit_look,     edit_visibility, edit_y_sort,   edit_reparent};
    const size_t chosen = rng_below(&t->random, sizeof edits / sizeof edits[0]);
    if (t->tracing)
        print_error("  as a parent %zu, node %d\n", chosen, index);
    edits[chosen](t, index);
}

#define EDIT(name, weight)                                                                                             \
    { #name, edit_##name, weight }

void edit_at_random(trial *t) {
    static const struct {
        const char *name;
        edit_fn edit;
        int weight;
    } edits[] = {EDIT(create, 14),
                 EDIT(destroy, 5),
                 EDIT(clone, 2),
                 EDIT(reparent, 6),
                 EDIT(reparent_in_place, 1),
                 EDIT(arrival, 4),
                 EDIT(many, 3),
                 EDIT(position, 12),
                 EDIT(size, 3),
                 EDIT(anchor, 2),
                 EDIT(rotation, 5),
                 EDIT(scale, 4),
                 EDIT(shear, 2),
                 EDIT(z, 6),
                 EDIT(y_sort, 2),
                 EDIT(visibility, 5),
                 EDIT(look, 6),
                 EDIT(picture, 5),
                 EDIT(parallax, 3),
                 EDIT(repeat, 2),
                 EDIT(camera_place, 10),
                 EDIT(camera_lens, 4),
                 EDIT(cameras, 2),
                 EDIT(optimizations, 1)};
    int total = 0;
    for (size_t i = 0; i < sizeof edits / sizeof edits[0]; i++)
        total += edits[i].weight;
    size_t chosen = 0;
    for (int ticket = rng_int(&t->random, 1, total); ticket > edits[chosen].weight; chosen++)
        ticket -= edits[chosen].weight;
    int index = trial_pick_node(t);
    if (t->tracing)
        print_error("  %s, node %d\n", edits[chosen].name, index);
    edits[chosen].edit(t, index);
}

#include "hardening/calls/callbacks.h"

#include "hardening/calls/turn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct meddler {
    void *token;
    bool emitted_at_random;
} meddler;

/* A real block, so that a sanitizer sees one that is freed twice. */
static void *make_token(void) {
    world.tokens++;
    return malloc(1);
}

static void free_token(void *token) {
    world.tokens--;
    free(token);
}

static void on_destroy(void *token) {
    free_token(token);
    meddle((s2d_node){0});
}

bool attach_token(s2d_node node) {
    void *token = make_token();
    const bool attached = s2d_node_set_user_data(node, token, on_destroy);
    if (!attached)
        free_token(token);
    return attached;
}

static s2d_rect meddler_bounds(s2d_node node, const void *data) {
    (void)data;
    if (world.nested_calls_left > 0 && one_in(4))
        meddle(node);
    return (s2d_rect){0, 0, 30, 30};
}

static bool emit_at_random(s2d_geometry *geometry) {
    const vertex_list v = vertices();
    const s2d_quad quad = {{v.items[0].position, v.items[1].position, v.items[2].position, v.items[3].position},
                           {v.items[0].uv, v.items[1].uv, v.items[2].uv, v.items[3].uv}};
    switch (below(6)) {
    case 0:
        return s2d_geometry_add_frame(geometry, frame(), rect(), color());
    case 1:
        return s2d_geometry_add_transformed_frame(geometry, frame(), rect(), MAYBE(s2d_affine, transform()), color());
    case 2:
        return s2d_geometry_add_quad(geometry, texture(), slips() ? NULL : &quad, color());
    case 3:
        return s2d_geometry_add_triangles(geometry, texture(), ITEMS(v), item_count());
    case 4:
        return s2d_geometry_add_triangle_pair(geometry, texture(), v.items);
    default:
        s2d_geometry_get_visible_rect(geometry);
        s2d_geometry_get_pixel_scale(geometry);
        s2d_geometry_get_pixel_stretch(geometry);
        return true;
    }
}

static void meddler_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    s2d_geometry_add_quad(geometry, NULL, &(s2d_quad){.position = {{0, 0}, {30, 0}, {0, 30}, {20, 20}}},
                          s2d_rgb(250, 90, 200));
    if (world.nested_calls_left > 0 && flag()) {
        ((meddler *)data)->emitted_at_random = true;
        world.nested_calls++;
        assert_true(emit_at_random(geometry) || s2d_last_error()[0]);
        meddle(node);
    }
}

static void meddler_update(s2d_node node, void *data, float elapsed) {
    assert_true(s2d_node_get_kind_data(node, &meddler_kind) == data && isfinite(elapsed));
    meddle(node);
}

static bool meddler_clone(s2d_node copy, void *data) {
    meddle(copy);
    if (slips())
        return false;
    ((meddler *)data)->token = make_token();
    return true;
}

static void meddler_destroy(void *data) {
    on_destroy(((meddler *)data)->token);
}

const s2d_kind meddler_kind = {.name = "meddler",
                               .data_size = sizeof(meddler),
                               .bounds = meddler_bounds,
                               .emit = meddler_emit,
                               .update = meddler_update,
                               .clone = meddler_clone,
                               .destroy = meddler_destroy,
                               .needs_data = true};

s2d_node create_meddler(s2d_node parent) {
    const meddler data = {.token = make_token()};
    const s2d_node node = s2d_node_create_kind(parent, slips() ? NULL : &meddler_kind, slips() ? NULL : &data);
    if (!node.scene)
        free_token(data.token);
    return node; /* NOLINT(clang-analyzer-unix.Malloc): the node has a copy of the data */
}

void calm_meddler(s2d_node node) {
    meddler *data = s2d_node_get_kind(node) == &meddler_kind ? s2d_node_get_kind_data(node, &meddler_kind) : NULL;
    if (data && data->emitted_at_random) {
        data->emitted_at_random = false;
        assert_ok(s2d_node_invalidate(node));
    }
}

void on_call(void *user, s2d_node node) {
    assert_true(user == &world && s2d_node_is_valid(node));
    meddle(node);
}

void on_value(void *user, s2d_node node, float value) {
    assert_true(isfinite(value));
    on_call(user, node);
}

float on_curve(void *user, float t) {
    assert_true(user == &world && t >= 0 && t <= 1);
    meddle((s2d_node){0});
    return slips() ? real(-1, 2) : t * t;
}

void on_animation(void *user, s2d_node sprite, const s2d_animation_event *event) {
    on_call(user, sprite);
    /* The event lasts for the call, whatever became of the sprite. */
    assert_true(event->frame < s2d_animation_count_frames(event->animation) && strlen(event->mark) < 9);
}

void on_step(void *user, float step_seconds) {
    assert_true(user == &world && step_seconds > 0);
    meddle((s2d_node){0});
}

bool on_pick(void *user, s2d_node node) {
    on_call(user, node);
    return flag();
}

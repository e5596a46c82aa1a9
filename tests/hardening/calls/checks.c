#include "hardening/calls/checks.h"

#include "hardening/calls/callbacks.h"
#include "hardening/calls/turn.h"
#include "support/picture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

s2d_node walk(s2d_node node) {
    s2d_node next = s2d_node_get_first_child(node);
    for (; !next.scene && node.scene; node = s2d_node_get_parent(node))
        next = s2d_node_get_next_sibling(node);
    return next;
}

static void check_children(s2d_node parent) {
    s2d_node previous = {0};
    size_t count = 0;
    for (s2d_node child = s2d_node_get_first_child(parent); child.scene; child = s2d_node_get_next_sibling(child)) {
        assert_true(s2d_node_equal(s2d_node_get_parent(child), parent));
        assert_true(s2d_node_equal(s2d_node_get_previous_sibling(child), previous));
        previous = child;
        count++;
    }
    assert_true(s2d_node_equal(s2d_node_get_last_child(parent), previous));
    assert_int_equal(s2d_node_count_children(parent), count);
}

static void check_place(s2d_node node) {
    const s2d_vec2 position = s2d_node_get_position(node), scale = s2d_node_get_scale(node);
    assert_true(isfinite(position.x) && isfinite(position.y) && isfinite(scale.x) && isfinite(scale.y));
    assert_true(isfinite(s2d_node_get_rotation(node)) && s2d_node_get_opacity(node) <= 1);
    const s2d_node parent = s2d_node_get_parent(node);
    if (!parent.scene || world.extreme)
        return;
    const s2d_affine outer = s2d_node_get_world_transform(parent);
    const s2d_vec2 inner = s2d_affine_apply(s2d_node_get_local_transform(node), 1, 1);
    const s2d_vec2 expected = s2d_affine_apply(outer, inner.x, inner.y);
    const float stretch = fabsf(outer.a) + fabsf(outer.b) + fabsf(outer.c) + fabsf(outer.d);
    const float reach = 100 + stretch * (100 + fabsf(inner.x) + fabsf(inner.y)) + fabsf(outer.tx) + fabsf(outer.ty);
    assert_point(s2d_node_to_world(node, 1, 1), expected.x, expected.y, reach * 1e-3);
}

void check_tree(s2d_scene *scene) {
    const uint64_t alive = s2d_scene_get_stats(scene).nodes;
    uint64_t count = 0;
    for (s2d_node node = s2d_scene_root(scene); node.scene; node = walk(node)) {
        assert_true(++count <= alive && s2d_node_is_valid(node));
        check_children(node);
        check_place(node);
    }
    assert_int_equal(count, alive);
    for (held_node *held = world.nodes; held < world.nodes + NODES; held++) {
        assert_false(held->was_stale && s2d_node_is_valid(held->node));
        held->was_stale = !s2d_node_is_valid(held->node);
    }
}

/* Each of two textures may show the other as it was a frame ago, so that no two frames need be alike. */
static bool has_two_render_targets(size_t index) {
    const s2d_texture *first = s2d_camera_get_render_target(s2d_scene_camera(world.scenes[index]));
    for (size_t i = 0; i < CAMERAS; i++) {
        const s2d_texture *other =
            world.cameras[index][i] ? s2d_camera_get_render_target(world.cameras[index][i]) : NULL;
        if (first && other && other != first)
            return true;
        first = first ? first : other;
    }
    return false;
}

/* NULL if the scene needs more than the test's heap allows, as a vast tiled sprite does with culling off. */
static s2d_image *capture(s2d_scene *scene, uint32_t disabled) {
    const s2d_draw_desc desc = {VIEW_WIDTH, VIEW_HEIGHT, .background = BLACK};
    assert_ok(s2d_scene_set_disabled_optimizations(scene, disabled));
    const size_t refusals = world.heap.refusals;
    s2d_image *image = s2d_renderer_capture(world.renderer, scene, &desc);
    assert_ok(image || (world.heap.refusals > refusals && strstr(s2d_last_error(), "out of memory")));
    return image;
}

static void trace_scene(s2d_scene *scene) {
    static char dump[1 << 16];
    s2d_node_dump(s2d_scene_root(scene), dump, sizeof dump);
    (void)fprintf(stderr, "comparing the pictures of:\n%s", dump);
}

bool check_picture_without_shortcuts(size_t scene_index) {
    enum { TOLERANCE = 2 };
    s2d_scene *scene = world.scenes[scene_index];
    const uint32_t disabled = s2d_scene_get_disabled_optimizations(scene);
    if (has_two_render_targets(scene_index))
        return false;
    assert_ok(s2d_scene_end_transition(scene)); /* the other scene's meddlers are not calmed */
    if (is_tracing())
        trace_scene(scene);
    for (s2d_node node = s2d_scene_root(scene); node.scene; node = walk(node))
        calm_meddler(node);
    s2d_image *retained = capture(scene, disabled), *plain = capture(scene, S2D_OPTIMIZE_ALL);
    s2d_image *culled_alike = capture(scene, disabled | (S2D_OPTIMIZE_ALL & ~S2D_OPTIMIZE_CULLING));
    const bool drawn = retained && plain && culled_alike;
    if (drawn) {
        assert_same_picture(retained, culled_alike, TOLERANCE);
        assert_same_picture(retained, plain, TOLERANCE);
    }
    const bool varied = drawn && picture_count_color(plain, picture_pixel(plain, 0, 0), 0) < VIEW_WIDTH * VIEW_HEIGHT;
    s2d_image_destroy(retained);
    s2d_image_destroy(plain);
    s2d_image_destroy(culled_alike);
    /* So that the next calls meet all that is kept between frames. */
    s2d_image_destroy(capture(scene, disabled));
    return varied;
}

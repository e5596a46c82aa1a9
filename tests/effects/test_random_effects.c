/* Two scenes get the same random edits. One keeps all that it can between frames, and the other nothing. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 72, NODES = 14, MATERIALS = 2, CAMERAS = 3, FRAMES = 40, SEEDS = 3 };

typedef struct world {
    rng random;
    s2d_scene *scene;
    s2d_node nodes[NODES]; /* the root first. The others may be stale */
    s2d_camera *cameras[CAMERAS];
    s2d_material *materials[MATERIALS];
    s2d_texture *pattern, *target;
    s2d_tileset *tiles;
} world;

static const char *const SOURCES[] = {
    "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv).gbra * 0.9 + 0.1; }",
    "uniform sampler2D other;\n"
    "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv) * (0.5 + 0.5 * texture(other, uv).b); }"};

static float between(world *w, int low, int high) {
    return (float)rng_int(&w->random, low, high);
}

static s2d_vec2 pair(world *w, int low, int high) {
    const float x = between(w, low, high);
    return (s2d_vec2){x, between(w, low, high)};
}

static bool toss(world *w) {
    return rng_one_in(&w->random, 2);
}

static s2d_node any_node(world *w) {
    const s2d_node node = w->nodes[rng_below(&w->random, NODES)];
    return s2d_node_is_valid(node) ? node : w->nodes[0];
}

static s2d_node create(world *w, s2d_node parent) {
    s2d_node layer;
    switch (rng_below(&w->random, 8)) {
    case 0:
        return s2d_batch_create(parent);
    case 1:
        return s2d_label_create(parent, "Mask\nWM", NULL);
    case 2:
        layer = s2d_tile_layer_create(parent, w->tiles, &(s2d_tile_grid){.columns = 40, .rows = 3});
        assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, 40, 3}, 1));
        return layer;
    case 3:
        return s2d_shape_create_circle(parent, 17);
    case 4:
        return s2d_sprite_from_texture(parent, w->target);
    default:
        return s2d_sprite_from_texture(parent, w->pattern);
    }
}

static void edit_tree(world *w) {
    s2d_node *place = &w->nodes[1 + rng_below(&w->random, NODES - 1)];
    const s2d_node parent = toss(w) ? any_node(w) : w->nodes[0];
    const s2d_vec2 at = pair(w, -10, 60);
    if (!s2d_node_is_valid(*place)) {
        const bool few = s2d_scene_get_stats(w->scene).nodes < 2 * (size_t)NODES;
        *place = rng_one_in(&w->random, 5) && few ? s2d_node_clone(any_node(w), parent) : create(w, parent);
        assert_ok(s2d_node_set_position(*place, at.x, at.y));
    } else if (rng_one_in(&w->random, 4)) {
        s2d_node_destroy(*place);
    } else {
        s2d_node_set_parent(*place, parent); /* refuses a cycle */
    }
}

static void edit_effect(world *w, s2d_node node) {
    s2d_node mask;
    const s2d_vec2 at = pair(w, -20, 10);
    const bool on = toss(w);
    switch (rng_below(&w->random, 8)) {
    case 0:
        assert_ok(s2d_node_set_clip_rect(node, on ? &(s2d_rect){at.x, at.y, 70, 50} : NULL));
        break;
    case 1:
    case 2:
        mask = any_node(w);
        /* One that draws nothing would leave few pictures to compare. */
        if (s2d_node_get_kind(mask)->emit && s2d_node_set_clip_mask(node, mask, on) && toss(w))
            assert_ok(s2d_node_set_visible(s2d_node_get_clip_mask(node), false));
        break;
    case 3:
        assert_ok(s2d_node_set_grouped(node, on));
        break;
    case 4:
        assert_ok(s2d_node_set_material(node, on ? w->materials[rng_below(&w->random, MATERIALS)] : NULL));
        break;
    case 5:
        assert_ok(s2d_node_set_flash(node, on ? 0.5F : 0));
        break;
    case 6:
        assert_ok(s2d_node_set_blend(node, on ? (s2d_blend)rng_below(&w->random, 6) : S2D_BLEND_NORMAL));
        break;
    default:
        assert_ok(s2d_node_set_opacity(node, on ? 0.6F : 1));
    }
}

static void edit_place(world *w, s2d_node node) {
    const s2d_vec2 at = pair(w, -10, 60);
    const bool on = toss(w) && !s2d_node_equal(node, w->nodes[0]);
    switch (rng_below(&w->random, 10)) {
    case 0:
        assert_ok(s2d_node_set_rotation(node, on ? at.x * 6 : 0));
        break;
    case 1:
        assert_ok(s2d_node_set_scale(node, on ? at.x / 30 : 1, 1));
        break;
    case 2:
        assert_ok(s2d_node_set_parallax(node, on ? 0.5F : 1, 1));
        break;
    case 3:
        assert_ok(s2d_node_set_repeat(node, on ? 64 : 0, 0));
        break;
    case 4:
        assert_ok(s2d_node_set_visible(node, !on));
        break;
    case 5:
        assert_ok(s2d_node_set_z(node, on ? -1 : 0));
        break;
    case 6:
        assert_ok(s2d_node_set_interpolated(node, on));
        break;
    default:
        assert_ok(s2d_node_set_position(node, at.x, at.y));
    }
}

static void edit_camera(world *w) {
    s2d_camera *camera = w->cameras[rng_below(&w->random, CAMERAS)];
    const s2d_vec2 at = pair(w, 0, 120);
    const bool on = toss(w);
    switch (rng_below(&w->random, 6)) {
    case 0:
        assert_ok(s2d_camera_set_zoom(camera, on ? 0.5F + at.x / 100 : 1));
        break;
    case 1:
        assert_ok(s2d_camera_set_pixel_art(camera, on));
        break;
    case 2:
        assert_ok(s2d_camera_follow(camera, on ? any_node(w) : (s2d_node){0}, NULL));
        break;
    case 3:
        assert_ok(s2d_camera_set_enabled(camera, on || camera != w->cameras[1]));
        break;
    default:
        assert_ok(s2d_camera_set_position(camera, at.x, at.y / 2));
    }
}

static void play_frame(world *w, int edits) {
    assert_ok(s2d_scene_begin_step(w->scene));
    for (int i = 0; i < edits; i++) {
        const size_t choice = rng_below(&w->random, 7);
        if (choice < 2)
            edit_tree(w);
        else if (choice < 4)
            edit_effect(w, any_node(w));
        else if (choice < 6)
            edit_place(w, any_node(w));
        else
            edit_camera(w);
    }
    assert_ok(s2d_scene_set_step_fraction(w->scene, between(w, 0, 4) / 4));
    s2d_scene_update(w->scene, 1.0F / 60);
}

static world open_world(uint64_t seed) {
    world w = {.random = {seed}, .scene = s2d_scene_create(NULL)};
    s2d_assets *assets = s2d_scene_assets(w.scene);
    w.nodes[0] = s2d_scene_root(w.scene);
    w.pattern = texture_painted(assets, 32, 24, texel_pattern, NULL);
    w.target = s2d_texture_create_render_target(assets, 40, 30, NULL);
    w.tiles = s2d_tileset_from_sheet(w.pattern, &(s2d_tile_sheet_desc){.tile_width = 8, .tile_height = 8});
    w.cameras[0] = s2d_scene_camera(w.scene);
    w.cameras[1] = s2d_camera_create(w.scene, &(s2d_camera_desc){.viewport = {0.5F, 0.25F, 0.5F, 0.5F}});
    w.cameras[2] = s2d_camera_create(w.scene, &(s2d_camera_desc){.width = 80, .background = BLUE});
    for (int i = 0; i < MATERIALS; i++)
        w.materials[i] = s2d_material_create(assets, SOURCES[i]);
    assert_ok(s2d_camera_set_render_target(w.cameras[2], w.target) &&
              s2d_material_set_texture(w.materials[1], "other", w.target) &&
              s2d_scene_set_target(w.scene, WIDTH, HEIGHT, 1));
    return w;
}

static void effects_in_any_combination_look_the_same_unoptimized(void **state) {
    (void)state;
    const int tolerance = (int)fmaxf(2, 256 * picture_grid_step()); /* a circle's quad is kept through a zoom */
    size_t painted = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        world fast = open_world(seed);
        world slow = open_world(seed);
        assert_ok(s2d_scene_set_disabled_optimizations(slow.scene, S2D_OPTIMIZE_ALL));
        for (int frame = 0; frame < FRAMES; frame++) {
            play_frame(&fast, frame ? 4 : 40);
            play_frame(&slow, frame ? 4 : 40);
            s2d_image *actual = picture_draw(fast.scene, WIDTH, HEIGHT, BLACK);
            s2d_image *expected = picture_draw(slow.scene, WIDTH, HEIGHT, BLACK);
            if (picture_count_differences(actual, expected, tolerance) > 0)
                print_error("seed %d, frame %d\n", (int)seed, frame);
            assert_same_picture(actual, expected, tolerance);
            painted += picture_count_color(actual, BLACK, 0) < (size_t)WIDTH * HEIGHT;
            s2d_image_destroy(actual);
            s2d_image_destroy(expected);
        }
        s2d_scene_destroy(fast.scene);
        s2d_scene_destroy(slow.scene);
    }
    assert_true(painted > SEEDS * FRAMES / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(effects_in_any_combination_look_the_same_unoptimized)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

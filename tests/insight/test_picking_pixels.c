/* Seeded scenes in which every node has a colour of its own: a pick must name the node whose colour was drawn. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

#include <stdlib.h>

enum { WIDTH = 150, HEIGHT = 100, NODES = 24, RECTANGLES = 5 };

typedef struct trial {
    stage *stage;
    rng random;
    s2d_node nodes[NODES];
    s2d_texture *holed;
    s2d_tileset *tiles;
    float ratio;
} trial;

static s2d_color with_holes(int x, int y) {
    return (x / 2 * 3 + y / 2 * 5 + x / 2 * (y / 2)) % 4 == 0 ? CLEAR : WHITE;
}

static s2d_color color_of(int index) {
    return s2d_rgb((uint8_t)(10 * (index + 1)), (uint8_t)(index % 3 * 120), (uint8_t)(index % 2 * 255));
}

static float between(trial *t, float low, float high) {
    return rng_float(&t->random, low, high);
}

static bool one_in(trial *t, size_t count) {
    return rng_one_in(&t->random, count);
}

static s2d_node scatter(trial *t, s2d_node node) {
    assert_ok(s2d_node_set_position(node, between(t, -40, 40), between(t, -30, 30)));
    assert_ok(s2d_node_set_rotation(node, one_in(t, 2) ? 0 : between(t, -180, 180)));
    assert_ok(s2d_node_set_scale(node, between(t, 0.7F, 1.4F) * (one_in(t, 4) ? -1.0F : 1.0F), between(t, 0.7F, 1.4F)));
    assert_ok(s2d_node_set_z(node, rng_int(&t->random, -2, 2)));
    return node;
}

static s2d_node add_picture(trial *t, s2d_node parent) {
    if (one_in(t, 4)) {
        s2d_node layer = s2d_tile_layer_create(parent, t->tiles, &(s2d_tile_grid){.columns = 4, .rows = 3});
        for (int cell = 0; cell < 12; cell++)
            assert_ok(s2d_tile_layer_set_tile(layer, cell % 4, cell / 4, (s2d_tile)rng_int(&t->random, 0, 2)));
        return scatter(t, layer);
    }
    s2d_frame_desc part = {.rect = {2, 4, 10, 6}, .turn = one_in(t, 2) ? S2D_TURN_CW : S2D_TURN_NONE};
    s2d_node sprite = s2d_sprite_create(parent, s2d_frame_create(t->holed, &part));
    assert_ok(s2d_node_set_size(sprite, between(t, 15, 60), between(t, 15, 60)));
    assert_ok(s2d_sprite_set_flip(sprite, one_in(t, 2), one_in(t, 2)));
    return scatter(t, sprite);
}

static s2d_node add_branch(trial *t, s2d_node parent) {
    s2d_node branch = scatter(t, one_in(t, 3) ? s2d_batch_create(parent) : s2d_node_create(parent));
    if (one_in(t, 3))
        assert_ok(s2d_node_set_parallax(branch, between(t, 0.2F, 1.3F), between(t, 0.2F, 1.3F)));
    if (one_in(t, 4))
        assert_ok(s2d_node_set_repeat(branch, between(t, 40, 120), one_in(t, 2) ? 0 : between(t, 50, 120)));
    if (one_in(t, 3)) {
        assert_ok(s2d_node_set_clip_rect(branch, &(s2d_rect){-30, -25, between(t, 30, 70), between(t, 30, 60)}));
    } else if (one_in(t, 3)) {
        s2d_node mask = add_picture(t, one_in(t, 2) ? parent : branch);
        assert_ok(s2d_node_set_visible(mask, false) && s2d_node_set_clip_mask(branch, mask, one_in(t, 2)));
    }
    assert_ok(s2d_node_set_grouped(branch, one_in(t, 5)) && s2d_node_set_y_sort(branch, one_in(t, 4)));
    assert_ok(s2d_node_set_interpolated(branch, one_in(t, 2)));
    return branch;
}

static void aim(trial *t, s2d_camera *camera) {
    assert_ok(s2d_camera_set_design_size(camera, between(t, 90, 160), between(t, 70, 120)));
    assert_ok(s2d_camera_set_fit(camera, (s2d_fit)rng_int(&t->random, 0, S2D_FIT_INTEGER)));
    assert_ok(s2d_camera_set_position(camera, between(t, -15, 15), between(t, -15, 15)));
    assert_ok(s2d_camera_set_zoom(camera, between(t, 0.7F, 1.5F)));
    assert_ok(s2d_camera_set_rotation(camera, one_in(t, 2) ? 0 : between(t, -180, 180)));
}

/* A whole number of pixels to a unit, where sampling blends no texels. */
static void aim_for_pixel_art(trial *t, s2d_camera *camera) {
    assert_ok(s2d_camera_set_design_size(camera, 70, 48) && s2d_camera_set_fit(camera, S2D_FIT_INTEGER));
    assert_ok(s2d_camera_set_zoom(camera, 1) && s2d_camera_set_rotation(camera, 0));
    assert_ok(s2d_camera_set_position(camera, between(t, -15, 15), between(t, -15, 15)));
}

static s2d_camera *build(trial *t) {
    stage *s = t->stage;
    s2d_node branches[8] = {s->root};
    for (size_t i = 1; i < 8; i++)
        branches[i] = add_branch(t, branches[rng_below(&t->random, i < 3 ? i : 3)]);
    for (int i = 0; i < NODES; i++) {
        t->nodes[i] = add_picture(t, branches[rng_below(&t->random, 8)]);
        assert_ok(s2d_node_set_color(t->nodes[i], color_of(i)) && s2d_node_set_visible(t->nodes[i], !one_in(t, 10)));
    }
    assert_ok(s2d_scene_begin_step(s->scene));
    for (size_t i = 1; i < 8; i++)
        assert_ok(s2d_node_set_position(branches[i], between(t, -20, 20), between(t, -20, 20)));
    assert_ok(s2d_scene_set_step_fraction(s->scene, between(t, 0, 1)));

    bool pixel_art = one_in(t, 3);
    assert_ok(s2d_camera_set_pixel_art(s->camera, pixel_art));
    (pixel_art ? aim_for_pixel_art : aim)(t, s->camera);
    s2d_camera_desc inset = {.viewport = {0.6F, 0.5F, 0.5F, 0.4F}, .background = one_in(t, 2) ? BLACK : CLEAR};
    s2d_camera *second = s2d_camera_create(s->scene, &inset);
    aim(t, second);
    t->ratio = (float)rng_int(&t->random, 2, 4) / 2;
    assert_ok(s2d_scene_set_target(s->scene, WIDTH, HEIGHT, t->ratio));
    return second;
}

static const s2d_pick_desc by_alpha = {.min_alpha = 0.5F};

static s2d_node drawn_at(const trial *t, const s2d_image *image, int x, int y) {
    int red = picture_pixel(image, x, HEIGHT - 1 - y).r;
    assert_true(red % 10 == 0 && red <= 10 * NODES);
    return red ? t->nodes[red / 10 - 1] : (s2d_node){0};
}

static bool picks(const trial *t, float x, float y, s2d_node node) {
    return s2d_node_equal(s2d_scene_pick(t->stage->scene, x / t->ratio, y / t->ratio, &by_alpha).node, node);
}

/* A corner moves by up to a step of the GPU's grid and the shader's nudge, which decides a pixel so near an edge. */
static bool picks_a_hair_away(const trial *t, float x, float y, s2d_node node) {
    const float hair = picture_grid_step() + 1.0F / 128;
    for (int row = -2; row <= 2; row++)
        for (int column = -2; column <= 2; column++)
            if (picks(t, x + (float)column * hair / 2, y + (float)row * hair / 2, node))
                return true;
    return false;
}

typedef struct tally {
    size_t pixels, covered, on_edges;
    size_t rectangle_hits, slivers;
} tally;

static void check_points(const trial *t, const s2d_image *image, int seed, tally *sum) {
    for (int y = seed % 2; y < HEIGHT; y += 2) {
        for (int x = 0; x < WIDTH; x++) {
            s2d_node drawn = drawn_at(t, image, x, y);
            sum->pixels++;
            sum->covered += drawn.scene != NULL;
            if (picks(t, (float)x + 0.5F, (float)y + 0.5F, drawn))
                continue;
            sum->on_edges++;
            if (!picks_a_hair_away(t, (float)x + 0.5F, (float)y + 0.5F, drawn))
                fail_msg("seed %d: pixel (%d, %d) shows node #%u, which is not picked", seed, x, y, drawn.index);
        }
    }
}

static bool is_listed(const s2d_hit *hits, size_t count, s2d_node node) {
    for (size_t i = 0; i < count; i++)
        if (s2d_node_equal(hits[i].node, node))
            return true;
    return false;
}

static bool is_picked_within(s2d_hit hit, s2d_rect rect) {
    enum { STEPS = 80 };
    s2d_pick_desc alone = {.min_alpha = by_alpha.min_alpha, .within = hit.node};
    for (int row = 0; row <= STEPS; row++) {
        for (int column = 0; column <= STEPS; column++) {
            float x = rect.x + rect.w * (float)column / STEPS, y = rect.y + rect.h * (float)row / STEPS;
            if (s2d_camera_pick(hit.camera, x, y, &alone).camera)
                return true;
        }
    }
    return false;
}

/* Every node that shows in the rectangle is listed. All that is listed is there, but a sliver can slip between the
 * points that are tried. */
static void check_rectangle(trial *t, const s2d_image *image, int seed, tally *sum) {
    int left = rng_int(&t->random, 0, WIDTH - 20), top = rng_int(&t->random, 0, HEIGHT - 20);
    s2d_rect rect = {(float)left / t->ratio, (float)top / t->ratio, 20 / t->ratio, 20 / t->ratio};
    s2d_hit hits[2 * NODES];
    size_t count = s2d_scene_pick_rect(t->stage->scene, rect, &by_alpha, hits, 2 * NODES);
    if (count > 0) {
        sum->rectangle_hits++;
        sum->slivers += !is_picked_within(hits[rng_below(&t->random, count)], rect);
    }
    for (int y = top; y < top + 20; y++) {
        for (int x = left; x < left + 20; x++) {
            s2d_node drawn = drawn_at(t, image, x, y);
            if (drawn.scene && !is_listed(hits, count, drawn) && picks(t, (float)x + 0.5F, (float)y + 0.5F, drawn))
                fail_msg("seed %d: a rectangle misses node #%u at pixel (%d, %d)", seed, drawn.index, x, y);
        }
    }
}

static int setting(const char *name, int usual) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : usual;
}

static void picking_agrees_with_the_pixels(void **state) {
    stage *s = *state;
    trial t = {.stage = s};
    t.holed = texture_painted(s->assets, 16, 16, with_holes, &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
    t.tiles = s2d_tileset_from_sheet(t.holed, &(s2d_tile_sheet_desc){.tile_width = 8, .tile_height = 8});
    tally sum = {0};
    int first = setting("SCENE2D_TEST_SEED", 1);
    for (int seed = first; seed < first + setting("SCENE2D_TEST_SEEDS", 30); seed++) {
        t.random = (rng){(uint64_t)seed};
        s2d_camera *second = build(&t);
        s2d_image *image = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
        check_points(&t, image, seed, &sum);
        for (int i = 0; i < RECTANGLES; i++)
            check_rectangle(&t, image, seed, &sum);
        s2d_image_destroy(image);
        s2d_camera_destroy(second);
        s2d_scene_clear(s->scene);
    }
    print_message("%zu pixels, %zu covered, %zu decided by rounding\n", sum.pixels, sum.covered, sum.on_edges);
    print_message("%zu hits of rectangles, %zu slivers\n", sum.rectangle_hits, sum.slivers);
    assert_true(sum.slivers * 50 < sum.rectangle_hits);
    assert_true(sum.covered > sum.pixels / 10);
    assert_true(sum.on_edges < sum.pixels / 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(picking_agrees_with_the_pixels)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

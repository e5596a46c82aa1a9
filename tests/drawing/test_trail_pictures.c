/* Trails, and the gradients and holes of shapes, against pictures that are worked out point by point. */
#include "easel.h"
#include "support/random.h"

#include <math.h>

#define GLASS ((s2d_color){255, 255, 255, 128})
#define COUNT(array) (sizeof(array) / sizeof *(array))

static void check_pose(stage *s, easel_pose pose, s2d_node node, oracle_fn oracle, const void *subject, int tolerance) {
    s2d_image *actual = easel_draw(s, pose);
    s2d_image *expected = easel_expect(s, node, oracle, subject, tolerance > 8 ? 3 : 1);
    assert_true(picture_count_color(expected, BLACK, 8) < (size_t)expected->width * expected->height - 200);
    assert_similar_picture(actual, expected, tolerance, tolerance > 8 ? 16 : 0);
    s2d_image_destroy(actual);
    s2d_image_destroy(expected);
}

static s2d_node pick_at(const stage *s, float x, float y, float min_alpha) {
    const s2d_vec2 view = s2d_camera_node_to_view(s->camera, s->root, x, y);
    const s2d_vec2 window = s2d_camera_view_to_window(s->camera, view.x, view.y);
    return s2d_scene_pick(s->scene, window.x, window.y, &(s2d_pick_desc){.min_alpha = min_alpha}).node;
}

/* Gradients. */

static const s2d_gradient_stop STOPS[] = {
    {0.2F, {255, 0, 0, 255}}, {0.5F, {0, 255, 255, 255}}, {0.9F, {255, 255, 0, 0}}};

/* For a node of 400 x 200 about (0, 0), which is larger than any view. */
static s2d_color in_gradient(s2d_vec2 at, const void *subject) {
    const s2d_gradient *g = subject;
    const double x = at.x / 400.0 + 0.5 - g->from.x, y = at.y / 200.0 + 0.5 - g->from.y;
    const double dx = g->to.x - g->from.x, dy = g->to.y - g->from.y;
    const double t =
        g->type == S2D_GRADIENT_RADIAL ? hypot(x, y) / hypot(dx, dy) : (x * dx + y * dy) / (dx * dx + dy * dy);
    const double first = fmin(fmax((t - 0.2) / 0.3, 0), 1), second = fmin(fmax((t - 0.5) / 0.4, 0), 1);
    const uint8_t cyan = (uint8_t)lround(255 * first * (1 - second));
    return s2d_rgb((uint8_t)lround(255 * (1 - first)), cyan, cyan);
}

static void gradients_blend_their_stops_on_fills_and_strokes(void **state) {
    stage *s = *state;
    const s2d_vec2 corners[] = {{-200, -100}, {200, -100}, {200, 100}, {-200, 100}};
    for (int i = 0; i < 8; i++) {
        const s2d_gradient gradient = {STOPS, COUNT(STOPS), (s2d_gradient_type)(i % 2), {0.48F, 0.45F}, {0.55F, 0.52F}};
        s2d_node shape = i / 2 == 0   ? s2d_shape_create_ellipse(s->root, 400, 200)
                         : i / 2 == 1 ? s2d_shape_create_line(s->root, -200, 0, 200, 0)
                                      : s2d_shape_create_polygon(s->root, corners, 4);
        assert_ok(i / 2 == 1
                      ? s2d_shape_set_stroke(shape, 200, WHITE) && s2d_shape_set_stroke_gradient(shape, &gradient)
                      : s2d_shape_set_fill_gradient(shape, &gradient));
        if (i / 2 == 3)
            assert_ok(s2d_node_set_material(
                shape, s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv); }")));
        s2d_node copy = s2d_node_clone(shape, s->root);
        s2d_node_destroy(shape);
        check_pose(s, (easel_pose)(i % 4), s->root, in_gradient, &gradient, 3);
        s2d_node_destroy(copy);
    }
}

static void a_gradient_has_defaults_follows_the_size_and_breaks_no_batch(void **state) {
    stage *s = *state;
    const s2d_gradient_stop even[] = {{0, RED}, {0, GREEN}, {0, CLEAR}};
    s2d_node sky = s2d_shape_create_rect(s->root, 10, 10), sun = s2d_shape_create_circle(s->root, 80);
    add_box(s->root, 700, 20, 8, 8, BLUE);
    assert_ok(s2d_shape_set_fill_gradient(sky, &(s2d_gradient){even, 3, .type = S2D_GRADIENT_LINEAR}));
    assert_ok(s2d_shape_set_fill_gradient(sun, &(s2d_gradient){even, 3, .type = S2D_GRADIENT_RADIAL}));
    assert_ok(s2d_node_set_position(sky, 100, 300.5F) && s2d_node_set_position(sun, 400.5F, 300.5F));
    assert_ok(s2d_shape_set_stroke(sun, 2, BLUE) && s2d_node_set_size(sky, 100, 400));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_pixel(image, 100, 400, s2d_rgb(128, 128, 0), 2);
    assert_pixel(image, 100, 200, s2d_rgb(0, 128, 0), 2);
    assert_pixel(image, 400, 300, RED, 2);
    assert_pixel(image, 360, 300, GREEN, 2);
    assert_pixel(image, 400, 380, BLUE, 2);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 1);
    s2d_image_destroy(image);
    assert_near(s2d_shape_get_fill_gradient(sky)->stops[1].position, 0.5, 0);
    assert_same_node(pick_at(s, 400, 355, 0.5F), sun);
    assert_null_node(pick_at(s, 400, 365, 0.5F));
    assert_null_node(pick_at(s, 100, 190, 0.5F));

    assert_ok(s2d_shape_set_fill_gradient(sky, s2d_shape_get_fill_gradient(sky)) &&
              s2d_shape_set_fill_gradient(sun, NULL));
    assert_ok(s2d_shape_set_fill(sky, s2d_rgb(0, 128, 0)));
    image = picture_draw(s->scene, 800, 600, BLACK);
    assert_pixel(image, 100, 400, s2d_rgb(0, 64, 0), 2);
    assert_pixel(image, 400, 300, WHITE, 0);
    s2d_image_destroy(image);
}

/* Holes. */

typedef struct rings {
    const s2d_hole *all; /* the outline first */
    size_t count;
    float stroke;
} rings;

static s2d_color in_rings(s2d_vec2 at, const void *subject) {
    const rings *shape = subject;
    bool inside = false;
    double nearest = INFINITY;
    for (const s2d_hole *ring = shape->all; ring < shape->all + shape->count; ring++)
        for (size_t i = 0; i < ring->point_count; i++) {
            const s2d_vec2 a = ring->points[i], b = ring->points[(i + 1) % ring->point_count];
            const double x = b.x - a.x, y = b.y - a.y;
            const double along = fmin(fmax(((at.x - a.x) * x + (at.y - a.y) * y) / (x * x + y * y), 0), 1);
            inside ^= (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) * x / y;
            nearest =
                shape->stroke > 0 ? fmin(nearest, hypot(a.x + along * x - at.x, a.y + along * y - at.y)) : nearest;
        }
    return nearest < shape->stroke / 2 ? RED : inside ? s2d_rgb(128, 128, 128) : BLACK;
}

static const s2d_vec2 PLATE[] = {{-28, -24}, {28, -24}, {28, 24}, {0, 14}, {-28, 24}};
static const s2d_vec2 WINDOW[] = {{-20, -14}, {-6, -14}, {-6, 6}, {-20, 6}};
static const s2d_vec2 DART[] = {{4, -16}, {12, 8}, {22, -16}, {12, -8}}; /* clockwise */
static const s2d_vec2 NOTCH[] = {{0, -24}, {3, -18}, {-6, -14}};         /* touches the plate and the window */

static void holes_are_left_out_stroked_and_not_picked(void **state) {
    stage *s = *state;
    const s2d_hole all[] = {{PLATE, 5}, {WINDOW, 4}, {DART, 4}, {NOTCH, 3}};
    s2d_node original = s2d_shape_create_polygon(s->root, PLATE, 5);
    assert_ok(s2d_shape_set_fill(original, GLASS) && s2d_shape_set_holes(original, all + 1, 2));
    s2d_node plate = s2d_node_clone(original, s->root);
    s2d_node_destroy(original);
    for (easel_pose pose = POSE_TURNED; pose <= POSE_MIRRORED; pose++)
        check_pose(s, pose, plate, in_rings, &(rings){all, 3, 0}, 32);
    assert_null_node(pick_at(s, -12, 0, 0));
    assert_same_node(pick_at(s, -2, 0, 0), plate);

    const s2d_vec2 backwards[] = {PLATE[4], PLATE[3], PLATE[2], PLATE[1], PLATE[0]};
    assert_ok(s2d_shape_set_points(plate, backwards, 5) && s2d_shape_set_stroke(plate, 2, RED) &&
              s2d_shape_set_stroke_style(plate, &(s2d_stroke_style){.join = S2D_JOIN_ROUND}));
    check_pose(s, POSE_PLAIN, plate, in_rings, &(rings){all, 3, 2}, 48);
    assert_ok(s2d_shape_set_holes(plate, all + 1, 3) && s2d_shape_set_stroke(plate, 0, RED));
    check_pose(s, POSE_PLAIN, plate, in_rings, &(rings){all, 4, 0}, 80); /* an outline that touches is softer */
    assert_point(s2d_shape_get_hole(plate, 2).points[1], 3, -18, 0);
    assert_ok(s2d_shape_set_holes(plate, NULL, 0));
    assert_same_node(pick_at(s, -12, 0, 0), plate);
}

static void many_holes_leave_the_area_that_they_should(void **state) {
    enum { SIDE = 12 };
    stage *s = *state;
    s2d_vec2 points[SIDE * SIDE][3];
    s2d_hole holes[SIDE * SIDE];
    s2d_node sieve = s2d_shape_create_polygon(s->root, (s2d_vec2[]){{0, 0}, {600, 0}, {600, 600}, {0, 600}}, 4);
    rng random = {11};
    double area = 600 * 600;
    for (int i = 0; i < SIDE * SIDE; i++) {
        s2d_vec2 *p = points[i];
        const int row = i / SIDE;
        for (int k = 0; k < 3; k++) /* on a coarse grid, so that many are in line, and some have no area */
            p[k] = (s2d_vec2){(float)(i % SIDE * 50 + 10 * rng_int(&random, 1, 4)),
                              (float)(row * 50 + 10 * rng_int(&random, 1, 4))};
        area -= fabs((double)(p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x)) / 2;
        holes[i] = (s2d_hole){p, 3};
    }
    assert_ok(s2d_shape_set_holes(sieve, holes, COUNT(holes)) && s2d_shape_set_fill(sieve, GLASS));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    double covered = 0;
    for (int i = 0; i < 800 * 600; i++)
        covered += image->pixels[4 * (size_t)i] / 128.0;
    assert_true(area < 350000);
    assert_near(covered, area, 300);
    s2d_image_destroy(image);
}

static void bad_holes_and_gradients_are_refused_and_change_nothing(void **state) {
    stage *s = *state;
    s2d_node plate = s2d_shape_create_polygon(s->root, PLATE, 5), line = s2d_shape_create_line(s->root, 0, 0, 1, 1);
    static const struct {
        s2d_vec2 points[4];
        const char *error;
    } bad[] = {{{{0, 0}, {40, 0}, {40, 4}, {0, 4}}, "hole 1 crosses the outline"},
               {{{0, 0}, {9, 9}, {9, 0}, {0, 9}}, "hole 1 crosses itself"},
               {{{-9, 0}, {0, 0}, {0, 2}, {-9, 2}}, "holes 0 and 1 cross"},
               {{{40, 0}, {50, 0}, {50, 4}, {40, 4}}, "outside the polygon"},
               {{{-15, 0}, {-9, 0}, {-9, 2}, {-15, 2}}, "inside another"},
               {{{0, 0}, {9, NAN}, {9, 0}, {0, 9}}, "point 1 of hole 1"}};
    assert_ok(s2d_shape_set_holes(plate, &(s2d_hole){DART, 4}, 1));
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_refused(s2d_shape_set_holes(plate, (s2d_hole[]){{WINDOW, 4}, {bad[i].points, 4}}, 2));
        assert_error_has(bad[i].error);
    }
    assert_refused(s2d_shape_set_holes(plate, &(s2d_hole){(s2d_vec2[]){{-99, -99}, {99, -99}, {0, 199}}, 3}, 1));
    assert_refused(s2d_shape_set_holes(plate, &(s2d_hole){DART, SIZE_MAX}, 1));
    assert_refused(s2d_shape_set_points(plate, WINDOW, 4));
    assert_refused(s2d_shape_set_points(plate, NULL, 0));
    assert_refused(s2d_shape_set_holes(line, NULL, 0));
    assert_refused(s2d_shape_get_hole(plate, 1).point_count);
    assert_true(s2d_shape_count_holes(plate) == 1 && s2d_shape_count_points(plate) == 5);

    const s2d_gradient gradients[] = {{STOPS, 1, .type = 0},
                                      {STOPS, 257, .type = 0},
                                      {(s2d_gradient_stop[]){{0.5F, RED}, {0.4F, RED}}, 2, .type = 0},
                                      {(s2d_gradient_stop[]){{0, RED}, {NAN, RED}}, 2, .type = 0},
                                      {STOPS, 3, .type = (s2d_gradient_type)2},
                                      {STOPS, 3, .from = {1, 1}, .to = {1, 1}},
                                      {STOPS, 3, .to = {INFINITY, 1}}};
    for (size_t i = 0; i < COUNT(gradients); i++)
        assert_refused(s2d_shape_set_fill_gradient(plate, &gradients[i]));
    assert_refused(s2d_shape_set_fill_gradient(line, &(s2d_gradient){STOPS, 3, .type = 0}));
    assert_null(s2d_shape_get_fill_gradient(plate));
}

/* Trails. */

static void fly(const stage *s, s2d_node node, s2d_vec2 from, s2d_vec2 to, int steps, float seconds) {
    for (int i = 0; i <= steps; i++) {
        const float share = (float)i / (float)steps;
        assert_ok(s2d_node_set_position(node, from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share));
        s2d_scene_update(s->scene, i > 0 ? seconds / (float)steps : 0);
    }
}

/* The node has come to (20, 0) at 80 units a second. The ribbon lasts half a second. */
static s2d_color in_ribbon(s2d_vec2 at, const void *subject) {
    const double age = (20 - at.x) / 40.0;
    (void)subject;
    const bool inside = age > 0 && age < 1 && fabsf(at.y) < (16 + (4 - 16) * age) / 2;
    return inside ? s2d_rgb((uint8_t)(200 * (1 - age)), 0, (uint8_t)(100 * age)) : BLACK;
}

static void a_ribbon_tapers_and_fades_by_age_at_any_frame_rate(void **state) {
    stage *s = *state;
    const int steps[] = {7, 60, 3000};
    for (int i = 0; i < 3; i++) {
        s2d_node trail = s2d_trail_create(s->root, NULL);
        assert_ok(s2d_node_set_rotation(trail, 40) && s2d_node_set_scale(trail, 3, 0.5F));
        assert_ok(s2d_trail_set_desc(
            trail, &(s2d_trail_desc){0.5F, 16, 4, {200, 0, 0, 255}, {0, 0, 200, 128}, .in_parent = true}));
        const size_t before = s->heap.bytes;
        fly(s, trail, (s2d_vec2){-60, 0}, (s2d_vec2){20, 0}, steps[i], 1);
        assert_true(s->heap.bytes - before < 32768);
        check_pose(s, (easel_pose)i, s->root, in_ribbon, NULL, 48);
        s2d_node_destroy_children(s->root);
    }
}

#define assert_lit(s, x0, x1) check_lit(s, x0, x1, __LINE__)

/* All that is white is a band from x0 to x1 about y = 100, which is 8 wide. */
static void check_lit(const stage *s, float x0, float x1, int line) {
    s2d_image *image = picture_draw(s->scene, 400, 300, BLACK);
    check_rect(picture_find_color(image, WHITE, 2), x1 > x0 ? (s2d_rect){x0 / 2, 48, (x1 - x0) / 2, 4} : (s2d_rect){0},
               1, "the ribbon", __FILE__, line);
    s2d_image_destroy(image);
}

static const s2d_trail_desc BAND = {1, 8, 8, {255, 255, 255, 255}, {255, 255, 255, 255}, .in_parent = false};

static void a_ribbon_stays_in_the_world_and_ages_in_its_nodes_time(void **state) {
    stage *s = *state;
    s2d_node ship = s2d_batch_create(s->root), trail = s2d_trail_create(ship, &BAND);
    assert_ok(s2d_node_set_scale(ship, 3, 2) && s2d_node_set_rotation(ship, 30));
    fly(s, ship, (s2d_vec2){100, 100}, (s2d_vec2){500, 100}, 20, 2);
    assert_lit(s, 300, 500);
    assert_same_node(pick_at(s, 350, 100, 0), trail);
    assert_ok(s2d_node_set_position(ship, 520, 100));
    assert_lit(s, 300, 520);
    assert_ok(s2d_node_set_position(ship, 500, 100) && s2d_node_set_paused(ship, true));
    for (int i = 0; i < 20; i++)
        s2d_scene_update(s->scene, 1);
    assert_lit(s, 300, 500);
    assert_ok(s2d_node_set_paused(ship, false) && s2d_node_set_time_scale(ship, 0.5F));
    s2d_scene_update(s->scene, 1);
    assert_lit(s, 400, 500);
    assert_ok(s2d_node_set_time_scale(ship, 1) && s2d_node_teleport(ship, 600, 100));
    fly(s, ship, (s2d_vec2){600, 100}, (s2d_vec2){700, 100}, 2, 0.25F);
    assert_lit(s, 450, 700);
    assert_null_node(pick_at(s, 550, 100, 0));

    s2d_node copy = s2d_node_clone(ship, s->root);
    s2d_trail_desc lasting = BAND;
    lasting.destroy_when_done = true;
    assert_ok(s2d_trail_set_desc(trail, &lasting) && s2d_node_set_parent_in_place(trail, s->root) &&
              s2d_trail_set_emitting(trail, false));
    s2d_node_destroy(ship);
    s2d_scene_update(s->scene, 0.875F);
    assert_lit(s, 650, 700);
    s2d_scene_update(s->scene, 0.25F);
    assert_false(s2d_node_is_valid(trail));
    assert_lit(s, 0, 0);
    fly(s, copy, (s2d_vec2){700, 100}, (s2d_vec2){600, 100}, 2, 0.25F);
    assert_lit(s, 600, 700);
    assert_ok(s2d_trail_clear(s2d_node_get_first_child(copy)));
    assert_lit(s, 0, 0);
}

static void a_frame_is_stretched_from_the_node_to_the_end(void **state) {
    stage *s = *state;
    s2d_trail_desc desc = BAND;
    desc.frame = s2d_frame_create(texture_quarters(s->assets, 8, 8), &(s2d_frame_desc){.rect = {2, 2, 4, 4}});
    desc.width = desc.end_width = 40;
    fly(s, s2d_trail_create(s->root, &desc), (s2d_vec2){500, 100}, (s2d_vec2){100, 100}, 9, 2);
    s2d_frame_release(desc.frame);
    s2d_image *image = picture_draw(s->scene, 400, 300, BLACK);
    assert_rect(picture_find_color(image, RED, 0), 50, 50, 50, 10, 0);
    assert_rect(picture_find_color(image, YELLOW, 0), 100, 40, 50, 10, 0);
    s2d_image_destroy(image);
}

/* One stands still out of view and is then moved. The other flies to and fro there. Then the camera comes. Their level
 * moves by `scroll` in each frame. */
static s2d_image *draw_after_a_while(const stage *s, uint32_t disabled, float scroll, uint64_t *computed) {
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 200, .height = 100, .assets = s->assets});
    const s2d_node level = s2d_batch_create(s2d_scene_root(scene));
    s2d_node still = add_node(level, 5000, 20), busy = add_node(level, 5000, 50);
    assert_ok(s2d_scene_set_disabled_optimizations(scene, disabled));
    s2d_trail_create(still, NULL), s2d_trail_create(busy, NULL);
    s2d_action_run(busy, s2d_forever(s2d_back_and_forth(s2d_move_by(150, 30, 1, S2D_EASE_SINE_IN_OUT))));
    for (int frame = 0; frame < 280; frame++) {
        if (frame == 200)
            *computed = s2d_scene_get_stats(scene).transforms_computed;
        if (frame == 260)
            *computed = s2d_scene_get_stats(scene).transforms_computed - *computed;
        assert_ok(scroll == 0 || s2d_node_set_position(level, scroll * (float)(frame - 279), 0));
        assert_ok(s2d_node_set_position(still, 5000 + 5 * fmaxf((float)frame - 265, 0), 20));
        s2d_scene_update(scene, 1.0F / 60);
        assert_int_equal(picture_cost(scene, 8, 4).draw_calls, 0);
    }
    assert_ok(s2d_camera_set_position(s2d_scene_camera(scene), 5080, 50));
    s2d_image *image = picture_draw(scene, 200, 100, BLACK);
    s2d_scene_destroy(scene);
    return image;
}

static void trails_sleep_out_of_view_and_look_the_same_afterwards(void **state) {
    for (int scroll = 0; scroll < 2; scroll++) {
        uint64_t asleep = 0, awake = 0;
        s2d_image *actual = draw_after_a_while(*state, 0, (float)scroll, &asleep);
        s2d_image *expected = draw_after_a_while(*state, S2D_OPTIMIZE_SLEEPING, (float)scroll, &awake);
        assert_true(picture_count_color(expected, BLACK, 8) < 200 * 100 - 400);
        assert_similar_picture(actual, expected, 8, 4);
        assert_true(awake >= 60 + 60 * (uint64_t)scroll);
        assert_int_equal(asleep, 60 * scroll);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
    }
}

static void bad_trails_are_refused(void **state) {
    stage *s = *state;
    s2d_assets *other = s2d_assets_create(NULL);
    s2d_node trail = s2d_trail_create(s->root, NULL);
    const s2d_trail_desc bad[] = {{.seconds = -1},
                                  {.seconds = NAN},
                                  {.width = INFINITY},
                                  {.end_width = 2e6F},
                                  {.frame = s2d_texture_get_frame(texture_solid(other, 1, 1, RED))}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_refused(s2d_trail_create(s->root, &bad[i]).scene);
        assert_refused(s2d_trail_set_desc(trail, &bad[i]));
    }
    assert_refused(s2d_trail_clear(s->root));
    assert_near(s2d_trail_get_desc(trail).seconds, 0.5, 0);
    s2d_assets_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(gradients_blend_their_stops_on_fills_and_strokes),
        stage_test(a_gradient_has_defaults_follows_the_size_and_breaks_no_batch),
        stage_test(holes_are_left_out_stroked_and_not_picked),
        stage_test(many_holes_leave_the_area_that_they_should),
        stage_test(bad_holes_and_gradients_are_refused_and_change_nothing),
        stage_test(a_ribbon_tapers_and_fades_by_age_at_any_frame_rate),
        stage_test(a_ribbon_stays_in_the_world_and_ages_in_its_nodes_time),
        stage_test(a_frame_is_stretched_from_the_node_to_the_end),
        stage_test(trails_sleep_out_of_view_and_look_the_same_afterwards),
        stage_test(bad_trails_are_refused),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

/* Makes random edits, and compares the scene with a brute-force model and with a twin that takes no shortcuts.
 *
 * SCENE2D_TEST_SEEDS=N runs N seeds of each test, and SCENE2D_TEST_SEED=S starts at S. SCENE2D_TEST_TRACE=1 prints the
 * edits. Run more seeds after a change to culling, ordering or uploads.
 *
 * To cover a new property, add it to model_node, give it its meaning in the model, and add an edit to edits.c. */
#include "property/trial.h"
#include "support/picture.h"
#include "support/setting.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 96, REST_FRAMES = 80, GROUPS = 4, EDGE_PIXELS = 8 };

/* Where the run is, for the report of a failure, and how much it has really checked. */
static struct {
    bool running;
    long seed;
    int step;
    long listed, culled, undecided, painted;
} progress;

static void check_transform(const trial *t, int index) {
    const model_node *n = &t->model.nodes[index];
    s2d_affine world = s2d_node_get_world_transform(n->handles[SUBJECT]);
    assert_point(((s2d_vec2){world.a, world.b}), n->world.a, n->world.b, 1e-5 * n->gain);
    assert_point(((s2d_vec2){world.c, world.d}), n->world.c, n->world.d, 1e-5 * n->gain);
    assert_point(((s2d_vec2){world.tx, world.ty}), n->world.tx, n->world.ty, 1e-4 + 3e-6 * n->reach);
}

static void check_transforms(const trial *t) {
    const model *m = &t->model;
    assert_int_equal(s2d_scene_get_stats(t->scenes[SUBJECT]).nodes, m->living);
    for (int i = 0; i < m->count; i++) {
        assert_int_equal(s2d_node_is_valid(m->nodes[i].handles[SUBJECT]), m->nodes[i].alive);
        if (m->nodes[i].alive)
            check_transform(t, i);
    }
}

/* The list must be the model's draw order with nodes left out, and only such as may be. */
static void check_list(trial *t, const model_camera *camera) {
    static s2d_node listed[MOST_NODES];
    const model *m = &t->model;
    size_t count = s2d_camera_list_visible(camera->handles[SUBJECT], listed, MOST_NODES), next = 0;
    model_look(&t->model, camera);
    for (int i = 0; i < m->living; i++) {
        const model_node *n = &m->nodes[m->draw_order[i]];
        verdict wanted = model_judge(m, camera, n);
        bool is_next = next < count && s2d_node_equal(listed[next], n->handles[SUBJECT]);
        if (wanted == (is_next ? MUST_BE_CULLED : MUST_BE_LISTED))
            fail_msg("camera %d, place %zu of %zu: node %d %s", (int)(camera - m->cameras), next, count,
                     m->draw_order[i], is_next ? "is listed, but is not in view" : "is missing or out of order");
        next += is_next;
        progress.listed += wanted == MUST_BE_LISTED;
        progress.culled += wanted == MUST_BE_CULLED && n->type >= SPRITE;
        progress.undecided += wanted == MAY_BE_LISTED;
    }
    assert_int_equal(next, count);

    const model_node *n = &m->nodes[trial_pick_node(t)];
    point drawn = matrix_apply(n->to_view, 3, 5);
    assert_point(s2d_camera_node_to_view(camera->handles[SUBJECT], n->handles[SUBJECT], 3, 5), drawn.x, drawn.y,
                 2 * n->slack);
}

static void check_samples(trial *t, const s2d_image *image) {
    model *m = &t->model;
    model_pixel pixels[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        int place = rng_int(&t->random, 0, TARGET_WIDTH * TARGET_HEIGHT - 1);
        pixels[i] = (model_pixel){place % TARGET_WIDTH, place / TARGET_WIDTH, {0.2, 0.4, 0.6}, .sure = true};
    }
    for (int order = -1; order <= 1; order++) {
        for (const model_camera *camera = m->cameras; camera < m->cameras + m->camera_count; camera++) {
            if (camera->enabled && camera->order == order) {
                model_look(m, camera);
                model_paint(m, camera, pixels, SAMPLES);
            }
        }
    }
    for (const model_pixel *p = pixels; p < pixels + SAMPLES; p++) {
        if (!p->sure)
            continue;
        s2d_color wanted = s2d_rgb((uint8_t)lround(p->color[0] * 255), (uint8_t)lround(p->color[1] * 255),
                                   (uint8_t)lround(p->color[2] * 255));
        assert_pixel(image, p->x, p->y, wanted, p->layers ? 3 + p->layers : 0);
        progress.painted += p->layers > 0;
    }
}

static void check_pixels(trial *t, bool with_twin) {
    const s2d_color background = s2d_rgb(51, 102, 153);
    s2d_image *image = picture_draw(t->scenes[SUBJECT], TARGET_WIDTH, TARGET_HEIGHT, background);
    if (with_twin) {
        s2d_image *plain = picture_draw(t->scenes[TWIN], TARGET_WIDTH, TARGET_HEIGHT, background);
        assert_similar_picture(image, plain, 0, t->always_off & S2D_OPTIMIZE_SPACES ? 0 : EDGE_PIXELS);
        s2d_image_destroy(plain);
    }
    check_samples(t, image);
    s2d_image_destroy(image);
}

/* The checks come in a changing order, and some are left out, because each brings part of the scene up to date. */
static void run_step(trial *t, bool with_getters, size_t twin_rarity) {
    rng *r = &t->random;
    for (int edits = rng_one_in(r, 5) ? rng_int(r, 0, 25) : 1; edits > 0; edits--) {
        edit_at_random(t);
        if (with_getters && rng_one_in(r, 3)) {
            model_resolve(&t->model);
            check_transform(t, trial_pick_node(t));
        }
    }
    if (rng_one_in(r, 2))
        s2d_scene_update(t->scenes[SUBJECT], 1.0F / 60);
    model_resolve(&t->model);
    for (int checks = rng_int(r, 1, 3); checks > 0; checks--) {
        int choice = rng_int(r, 0, 5);
        if (choice < 3)
            check_list(t, &t->model.cameras[rng_int(r, 0, t->model.camera_count - 1)]);
        else if (choice < 5)
            check_pixels(t, rng_one_in(r, twin_rarity));
        else if (with_getters)
            check_transforms(t);
    }
}

/* Frames in which only cameras move, so that nodes come to rest. */
static void rest(trial *t) {
    for (int frame = 0; frame < REST_FRAMES; frame++) {
        if (frame % 8 == 0)
            edit_camera_place(t, 0);
        s2d_scene_update(t->scenes[SUBJECT], 1.0F / 60);
        picture_cost(t->scenes[SUBJECT], 4, 4);
    }
}

static void populate(trial *t, int count) {
    int groups[GROUPS] = {0, add_model_node(t, 0, PLAIN), add_model_node(t, 0, BATCH)};
    groups[3] = add_model_node(t, groups[2], PLAIN);
    bool interleaved = rng_one_in(&t->random, 2);
    for (int i = 0; i < count; i++) {
        int parent = groups[interleaved ? rng_int(&t->random, 0, 3) : i * 4 / count];
        parent = i > 0 && rng_one_in(&t->random, 12) ? t->model.count - 1 : parent;
        add_model_node(t, parent, rng_one_in(&t->random, 15) ? CUSTOM : SPRITE);
    }
    add_model_camera(t);
}

static void edit_groups(trial *t) {
    for (int group = 1; group < GROUPS; group++) {
        if (t->model.nodes[group].alive)
            edit_as_parent(t, group);
    }
}

/* An automatic space rounds as a batch node does, which the twin would not. So those are on only with `busy_groups`,
 * in half of the seeds, and all other pictures must agree in every pixel. */
static void run_seeds(long usual_seeds, int nodes, s2d_vec2 spread, int steps, bool busy_groups) {
    const long first = test_setting("SCENE2D_TEST_SEED", 1), seeds = test_setting("SCENE2D_TEST_SEEDS", usual_seeds);
    const bool large = nodes > 1000;
    progress.listed = progress.culled = progress.undecided = progress.painted = 0;
    progress.running = true;
    for (progress.seed = first; progress.seed < first + seeds; progress.seed++) {
        trial *t = trial_create((uint64_t)progress.seed, spread);
        t->tracing = test_setting("SCENE2D_TEST_TRACE", 0) != 0;
        t->always_off = busy_groups && progress.seed % 4 < 2 ? 0 : S2D_OPTIMIZE_SPACES;
        assert_ok(s2d_scene_set_disabled_optimizations(t->scenes[SUBJECT], t->always_off));
        progress.step = 0;
        populate(t, nodes);
        for (; progress.step < steps; progress.step++) {
            if (t->tracing)
                print_error("step %d\n", progress.step);
            if (large && progress.step % 40 == 0)
                rest(t);
            if (busy_groups)
                edit_groups(t);
            run_step(t, progress.seed % 2 == 0, large ? 12 : 2);
        }
        model_resolve(&t->model);
        check_pixels(t, true);
        check_transforms(t);
        trial_destroy(t);
    }
    progress.running = false;
    print_message(
        "%ld nodes had to be listed, %ld had to be culled, and %ld might be either; %ld pixels were painted\n",
        progress.listed, progress.culled, progress.undecided, progress.painted);
    assert_true(progress.listed > progress.undecided && progress.culled > 0 && progress.painted > 0);
}

static int report_failure(void **state) {
    (void)state;
    if (progress.running)
        print_error("failed at step %d of SCENE2D_TEST_SEED=%ld SCENE2D_TEST_SEEDS=1\n", progress.step, progress.seed);
    return 0;
}

static void small_scenes_agree_with_brute_force(void **state) {
    (void)state;
    run_seeds(12, 20, (s2d_vec2){300, 250}, 120, false);
}

static void large_scenes_at_rest_agree_with_brute_force(void **state) {
    (void)state;
    run_seeds(2, 5000, (s2d_vec2){7000, 1500}, 120, false);
}

static void large_parents_that_keep_changing_agree_with_brute_force(void **state) {
    (void)state;
    run_seeds(2, 2400, (s2d_vec2){2500, 1000}, 60, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(small_scenes_agree_with_brute_force, report_failure),
        cmocka_unit_test_teardown(large_scenes_at_rest_agree_with_brute_force, report_failure),
        cmocka_unit_test_teardown(large_parents_that_keep_changing_agree_with_brute_force, report_failure),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

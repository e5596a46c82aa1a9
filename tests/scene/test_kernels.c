/* Every set of vector kernels that this processor runs gives the bits of the scalar ones. */
#include "assets/frame_table.h"
#include "base/sine.h"
#include "batch/records.h"
#include "platform/cpu.h"
#include "scene/bounds.h"
#include "scene/kernels.h"
#include "support/random.h"
#include "support/stage.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { TRIALS = 2000 };

/* NULL past the last. The slowest comes first. */
static const s2d_kernels *vector_kernels(size_t index) {
#ifdef S2D_X86_KERNELS
    if (index == 0)
        return s2d_float4_kernels();
    if (index == 1 && s2d_cpu_has_avx2())
        return s2d_avx2_kernels();
#elif defined(S2D_NEON_KERNELS) || defined(__EMSCRIPTEN__)
    if (index == 0)
        return s2d_float4_kernels();
#endif
    (void)index;
    return NULL;
}

static void need_vector_kernels(void) {
    if (!vector_kernels(0))
        skip();
}

static uint64_t pick_bits(rng *random) {
    uint64_t high = rng_next(random);
    return high << 32 | rng_next(random);
}

/* Full, single, sparse or half full. */
static uint64_t pick_lanes(rng *random) {
    uint64_t lanes = pick_bits(random);
    switch (rng_below(random, 4)) {
    case 0:
        return UINT64_MAX;
    case 1:
        return s2d_bit_of(rng_next(random));
    case 2:
        return lanes & pick_bits(random);
    default:
        return lanes;
    }
}

static void fill(rng *random, float *values, size_t count, float reach) {
    static const float awkward[] = {0, -0.0F, 1, -1, 45, -45, 90, 135, -180, 270, 360, FLT_MIN / 4, 1e-20F, 16777216};
    for (size_t i = 0; i < count; i++)
        values[i] = rng_one_in(random, 6) ? awkward[rng_below(random, sizeof awkward / sizeof awkward[0])]
                                          : rng_float(random, -reach, reach);
}

#define FILL(random, object, reach) fill(random, (float *)&(object), sizeof(object) / (sizeof(float)), reach)

static void the_fastest_kernels_are_chosen_unless_they_are_switched_off(void **state) {
    (void)state;
    const s2d_kernels *fastest = s2d_scalar_kernels();
    for (size_t i = 0; vector_kernels(i); i++)
        fastest = vector_kernels(i);
    s2d_scene *scene = s2d_scene_create(NULL);
    assert_string_equal(s2d_scene_get_instruction_set(scene), fastest->name);
    assert_ok(s2d_scene_set_disabled_optimizations(scene, S2D_OPTIMIZE_VECTORS));
    assert_string_equal(s2d_scene_get_instruction_set(scene), "scalar");
    s2d_scene_destroy(scene);
}

static void the_scalar_sine_and_cosine_are_within_an_epsilon_of_libm(void **state) {
    (void)state;
    rng random = {1};
    for (int i = 0; i < 100 * TRIALS; i++) {
        float degrees = i % 2 ? rng_float(&random, -720, 720) : rng_float(&random, -1e6F, 1e6F);
        double radians = fmod(degrees, 360) * acos(-1) / 180;
        s2d_affine turn = s2d_turn_one(degrees, degrees, 1, 1);
        assert_near(turn.a, cos(radians), FLT_EPSILON);
        assert_near(turn.c, sin(radians), FLT_EPSILON);
    }
}

static void turning_agrees(void **state) {
    (void)state;
    need_vector_kernels();
    rng random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        float columns[4][S2D_LANES];
        FILL(&random, columns, trial % 3 ? 720 : S2D_LARGEST_ANGLE);
        if (trial % 5 == 0)
            columns[rng_below(&random, 2)][rng_next(&random) % S2D_LANES] = trial % 4 ? -3e9F : 2e7F;
        const s2d_turn_input input = {columns[0], columns[trial % 2], columns[2], columns[3]};
        const uint64_t lanes = pick_lanes(&random);
        s2d_local_axes wanted = {0};
        s2d_scalar_kernels()->turn(&input, lanes, &wanted);
        for (size_t k = 0; vector_kernels(k); k++) {
            s2d_local_axes got = {0};
            vector_kernels(k)->turn(&input, lanes, &got);
            S2D_FOR_EACH_LANE (i, 0, lanes) {
                const s2d_affine actual = {got.a[i], got.b[i], got.c[i], got.d[i], 0, 0};
                const s2d_affine expected = {wanted.a[i], wanted.b[i], wanted.c[i], wanted.d[i], 0, 0};
                assert_memory_equal(&actual, &expected, sizeof actual);
            }
        }
    }
}

/* Two chunks. The second is composed, and its parents are in the first or among its own lower lanes. */
typedef struct columns {
    s2d_vec2 positions[2 * S2D_LANES];
    s2d_axes axes[2 * S2D_LANES];
    s2d_composed result;
} columns;

static columns compose_with(const s2d_kernels *kernels, s2d_compose_job job, const columns *before) {
    columns after = *before;
    job.space_positions = after.positions;
    job.space_axes = after.axes;
    after.result = kernels->compose(&job);
    return after;
}

static void composing_agrees_and_leaves_other_lanes_alone(void **state) {
    (void)state;
    need_vector_kernels();
    rng random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        const bool crowd = trial % 4 < 2; /* a whole chunk of siblings has a loop of its own */
        columns before;
        s2d_shape shapes[2 * S2D_LANES];
        s2d_local_axes locals;
        s2d_vec2 positions[S2D_LANES];
        uint32_t parents[S2D_LANES];
        FILL(&random, before, 100);
        FILL(&random, shapes, 100);
        FILL(&random, positions, 1e4F);
        /* Small, so that no chain of them overflows into NaN, whose bits are not promised. */
        for (uint32_t i = 0; i < S2D_LANES; i++) {
            locals.a[i] = rng_float(&random, -2, 2);
            locals.b[i] = rng_float(&random, -2, 2);
            locals.c[i] = rng_float(&random, -2, 2);
            locals.d[i] = rng_float(&random, -2, 2);
            parents[i] = crowd ? 7 : (uint32_t)rng_below(&random, S2D_LANES + i);
        }
        s2d_compose_job job = {.first = S2D_LANES,
                               .lanes = crowd ? UINT64_MAX : pick_lanes(&random),
                               .siblings = crowd,
                               .parents = parents,
                               .positions = positions,
                               .locals = &locals,
                               .shapes = shapes};
        job.turned = crowd ? UINT64_MAX * (uint64_t)(trial % 2) : job.lanes & pick_lanes(&random);
        const columns wanted = compose_with(s2d_scalar_kernels(), job, &before);
        S2D_FOR_EACH_LANE (slot, 1, ~job.lanes)
            assert_memory_equal(&wanted.positions[slot], &before.positions[slot], sizeof(s2d_vec2));
        S2D_FOR_EACH_LANE (slot, 1, ~job.turned)
            assert_memory_equal(&wanted.axes[slot], &before.axes[slot], sizeof(s2d_axes));
        for (size_t k = 0; vector_kernels(k); k++) {
            const columns got = compose_with(vector_kernels(k), job, &before);
            assert_memory_equal(&got, &wanted, sizeof got);
        }
    }
}

static void finding_points_agrees_where_they_are_on_an_edge(void **state) {
    (void)state;
    need_vector_kernels();
    rng random = {4};
    size_t inside = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        s2d_vec2 points[S2D_LANES];
        for (size_t i = 0; i < S2D_LANES; i++) {
            points[i].x = rng_one_in(&random, 99) ? INFINITY : (float)rng_int(&random, -4, 4);
            points[i].y = rng_one_in(&random, 99) ? NAN : (float)rng_int(&random, -4, 4);
        }
        const float x = (float)rng_int(&random, -5, 4), y = (float)rng_int(&random, -5, 4);
        const s2d_box box = {x, y, x + 3, y + 4};
        const uint64_t wanted = s2d_scalar_kernels()->inside(points, &box);
        for (size_t k = 0; vector_kernels(k); k++)
            assert_int_equal(vector_kernels(k)->inside(points, &box), wanted);
        inside += s2d_count_bits(wanted);
    }
    assert_in_range(inside, TRIALS, TRIALS * S2D_LANES / 2);
}

static void comparing_with_a_limit_agrees_where_numbers_equal_it(void **state) {
    (void)state;
    need_vector_kernels();
    rng random = {5};
    for (int trial = 0; trial < TRIALS; trial++) {
        float numbers[S2D_LANES];
        FILL(&random, numbers, 100);
        numbers[rng_below(&random, S2D_LANES)] = INFINITY;
        numbers[rng_below(&random, S2D_LANES)] = NAN;
        const float limit = numbers[rng_below(&random, S2D_LANES)];
        for (size_t k = 0; vector_kernels(k); k++)
            assert_int_equal(vector_kernels(k)->at_most(numbers, limit), s2d_scalar_kernels()->at_most(numbers, limit));
    }
}

/* Often all or no bits, as white and clear have. */
static void fill_bits(rng *random, void *object, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        const uint32_t word = rng_one_in(random, 3) ? UINT32_MAX : rng_one_in(random, 9) ? 0 : rng_next(random);
        memcpy((char *)object + at, &word, sizeof word);
    }
}

static void tinting_agrees(void **state) {
    (void)state;
    need_vector_kernels();
    rng random = {6};
    for (int trial = 0; trial < TRIALS; trial++) {
        s2d_tint above, wanted[S2D_LANES];
        s2d_color colors[S2D_LANES];
        float opacities[S2D_LANES];
        fill_bits(&random, &above, sizeof above);
        fill_bits(&random, colors, sizeof colors);
        if (trial % 4 == 0)
            memset(colors, UINT8_MAX, sizeof colors - sizeof colors[0] * (size_t)(trial % 3));
        for (size_t i = 0; i < S2D_LANES; i++)
            opacities[i] = i % 3 ? rng_float(&random, 0, 1) : (float)rng_int(&random, 0, 2) / 2;
        s2d_scalar_kernels()->tint(above, colors, opacities, wanted);
        for (size_t k = 0; vector_kernels(k); k++) {
            s2d_tint got[S2D_LANES] = {0};
            vector_kernels(k)->tint(above, colors, opacities, got);
            assert_memory_equal(got, wanted, sizeof got);
        }
    }
}

/* The scalar ones first. */
static const s2d_kernels *any_kernels(size_t index) {
    return index ? vector_kernels(index - 1) : s2d_scalar_kernels();
}

static void storing_points_finds_those_that_differ_in_any_bit(void **state) {
    (void)state;
    rng random = {7};
    for (int trial = 0; trial < TRIALS; trial++) {
        s2d_vec2 old[S2D_LANES], points[S2D_LANES];
        FILL(&random, old, 100);
        memcpy(points, old, sizeof old);
        const uint64_t changed = trial ? pick_lanes(&random) : 0;
        S2D_FOR_EACH_LANE (i, 0, changed) {
            float *part = rng_one_in(&random, 2) ? &points[i].x : &points[i].y;
            *part = -*part; /* zeros too */
        }
        for (size_t k = 0; any_kernels(k); k++) {
            s2d_vec2 stored[S2D_LANES];
            memcpy(stored, old, sizeof old);
            assert_int_equal(any_kernels(k)->store_points(stored, points), changed);
            assert_memory_equal(stored, points, sizeof points);
        }
    }
}

static void a_number_that_is_not_finite_is_found_at_any_place_within_the_count(void **state) {
    (void)state;
    enum { MOST = 2 * S2D_LANES + 9 };
    static const float bad[] = {INFINITY, -INFINITY, NAN};
    rng random = {8};
    for (size_t at = 0; at < MOST; at++) {
        float numbers[MOST];
        FILL(&random, numbers, 1e38F);
        numbers[rng_below(&random, MOST)] = -FLT_MAX;
        numbers[at] = bad[rng_below(&random, 3)];
        for (size_t k = 0; any_kernels(k); k++)
            for (size_t count = 0; count <= MOST; count++)
                assert_int_equal(any_kernels(k)->are_finite(numbers, count), count <= at);
    }
}

static void packing_a_chunk_agrees_with_packing_each_sprite(void **state) {
    (void)state;
    enum { SLOTS = 3 * S2D_LANES };
    rng random = {9};
    s2d_traits traits[SLOTS];
    s2d_tint tints[SLOTS];
    uint32_t frames[SLOTS];
    uint8_t flashes[SLOTS];
    const s2d_nodes nodes = {.traits = traits, .tints = tints, .frames = frames, .flashes = flashes};
    for (int trial = 0; trial < TRIALS; trial++) {
        fill_bits(&random, traits, sizeof traits);
        fill_bits(&random, tints, sizeof tints);
        fill_bits(&random, flashes, sizeof flashes);
        for (size_t i = 0; i < SLOTS; i++)
            frames[i] = rng_next(&random) >> (32 - S2D_FRAME_ID_BITS);
        s2d_sprite_paint wanted[SLOTS] = {0};
        S2D_FOR_EACH_LANE (slot, 1, UINT64_MAX)
            wanted[slot] = s2d_pack_sprite(&nodes, slot, S2D_BLEND_NORMAL, false);
        for (size_t k = 0; any_kernels(k); k++) {
            s2d_sprite_paint got[SLOTS] = {0};
            s2d_pack_chunk(&nodes, 1, s2d_kernels_are_wide(any_kernels(k)), got);
            assert_memory_equal(got, wanted, sizeof got);
        }
    }
}

static void a_culling_box_is_the_box_around_the_culling_quad(void **state) {
    stage *s = *state;
    rng random = {10};
    s2d_frame *frames[] = {s2d_frame_create(s->white, &(s2d_frame_desc){.offset = {3, -1}, .source_size = {19, 13}}),
                           s2d_frame_create(s->white, &(s2d_frame_desc){.has_pivot = true, .pivot = {-1, 2}})};
    s2d_animation *animation = s2d_animation_create(frames, 2, NULL);
    for (int trial = 0; trial < TRIALS; trial++) {
        float n[7];
        FILL(&random, n, 300);
        const s2d_node node = trial % 3 ? s2d_sprite_create(s->root, frames[0]) : s2d_shape_create_rect(s->root, 7, 9);
        assert_ok(s2d_node_set_position(node, n[0], n[1]) && s2d_node_set_rotation_xy(node, n[2], n[3]) &&
                  s2d_node_set_scale(node, n[4], n[5]) && (trial % 2 || s2d_node_set_anchor(node, n[6], 0.3F)) &&
                  (trial % 3 != 1 || s2d_sprite_play(node, animation)));
        count_visible(s->camera); /* brings the transforms up to date */
        const s2d_corners quad = s2d_culling_quad(s->scene, node.index);
        const s2d_box wanted = s2d_corners_box(&quad), got = s2d_culling_box(s->scene, node.index);
        assert_true(got.x0 == wanted.x0 && got.y0 == wanted.y0 && got.x1 == wanted.x1 && got.y1 == wanted.y1);
        s2d_node_destroy(node);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fastest_kernels_are_chosen_unless_they_are_switched_off),
        cmocka_unit_test(the_scalar_sine_and_cosine_are_within_an_epsilon_of_libm),
        cmocka_unit_test(turning_agrees),
        cmocka_unit_test(composing_agrees_and_leaves_other_lanes_alone),
        cmocka_unit_test(finding_points_agrees_where_they_are_on_an_edge),
        cmocka_unit_test(comparing_with_a_limit_agrees_where_numbers_equal_it),
        cmocka_unit_test(tinting_agrees),
        cmocka_unit_test(storing_points_finds_those_that_differ_in_any_bit),
        cmocka_unit_test(a_number_that_is_not_finite_is_found_at_any_place_within_the_count),
        cmocka_unit_test(packing_a_chunk_agrees_with_packing_each_sprite),
        stage_test(a_culling_box_is_the_box_around_the_culling_quad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Colours and transforms as plain values. */
#include "support/stage.h"

#include <math.h>

#include <stdio.h>

static void colours_and_the_version_are_as_given(void **state) {
    (void)state;
    const s2d_color colors[] = {s2d_rgb(1, 2, 3), s2d_rgba(4, 5, 6, 7)};
    assert_memory_equal(colors, ((uint8_t[]){1, 2, 3, 255, 4, 5, 6, 7}), 8);
    assert_string_equal(s2d_version(), S2D_VERSION);
    char numbers[40];
    (void)snprintf(numbers, sizeof numbers, "%d.%d.%d", S2D_VERSION_MAJOR, S2D_VERSION_MINOR, S2D_VERSION_PATCH);
    assert_string_equal(numbers, S2D_VERSION);
    assert_false(s2d_has_component((s2d_component)77));
}

static void a_product_applies_the_inner_transform_first(void **state) {
    (void)state;
    const s2d_affine shift = {1, 0, 0, 1, 10, 0}, turn = {0, 2, -2, 0, 0, 0};
    assert_point(s2d_affine_apply(s2d_affine_multiply(turn, shift), 1, 3), -6, 22, 0);
    assert_point(s2d_affine_apply(s2d_affine_multiply(shift, turn), 1, 3), 4, 2, 0);
    assert_affine(s2d_affine_multiply(s2d_affine_identity(), turn), turn, 0);
}

static void an_inverse_undoes_a_transform_of_any_scale(void **state) {
    (void)state;
    for (int exponent = -30; exponent <= 30; exponent += 10) {
        const float k = powf(10, (float)exponent);
        s2d_affine transform = {2 * k, k, -k, 3 * k, 5 * k, 7 * k}, inverse;
        assert_ok(s2d_affine_invert(transform, &inverse));
        assert_affine(s2d_affine_multiply(inverse, transform), s2d_affine_identity(), 1e-6);
    }
}

static void a_flat_or_broken_transform_has_no_inverse(void **state) {
    (void)state;
    s2d_affine inverse = s2d_affine_identity();
    assert_refused(s2d_affine_invert((s2d_affine){1, 2, 2, 4, 0, 0}, &inverse));
    assert_refused(s2d_affine_invert((s2d_affine){1, 0, 0, 1, NAN, 0}, &inverse));
    assert_refused(s2d_affine_invert((s2d_affine){1e-40F, 0, 0, 1, 0, 0}, &inverse));
    assert_refused(s2d_affine_invert(s2d_affine_identity(), NULL));
    assert_affine(inverse, s2d_affine_identity(), 0);
}

static void a_transformed_rectangle_is_boxed(void **state) {
    (void)state;
    assert_rect(s2d_affine_apply_rect((s2d_affine){1, 1, -1, 1, 100, 0}, (s2d_rect){0, 0, 4, 2}), 98, 0, 6, 6, 0);
}

static void rectangles_that_touch_share_no_point(void **state) {
    (void)state;
    const s2d_rect left = s2d_rect_from_corners((s2d_vec2){10, 0}, (s2d_vec2){0, 5}), right = {10, 0, 10, 5};
    assert_memory_equal(&left, (&(s2d_rect){0, 0, 10, 5}), sizeof left);
    assert_true(s2d_rect_contains(right, 10, 0));
    assert_false(s2d_rect_contains(left, 10, 0) || s2d_rect_contains(left, 0, 5) || s2d_rect_contains(left, NAN, 1));
    assert_true(s2d_rect_overlaps(left, (s2d_rect){9, 4, 10, 10}));
    assert_false(s2d_rect_overlaps(left, right) || s2d_rect_overlaps(left, (s2d_rect){5, 2, 0, 0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_and_the_version_are_as_given),
        cmocka_unit_test(a_product_applies_the_inner_transform_first),
        cmocka_unit_test(an_inverse_undoes_a_transform_of_any_scale),
        cmocka_unit_test(a_flat_or_broken_transform_has_no_inverse),
        cmocka_unit_test(a_transformed_rectangle_is_boxed),
        cmocka_unit_test(rectangles_that_touch_share_no_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A label is not emitted again inside the range of scales that its glyph images are said to serve. */
#include "support/random.h"
#include "support/stage.h"
#include "text/glyph_cache.h"

#include <math.h>

static void a_range_of_scales_has_one_resolution_and_is_seldom_narrow(void **state) {
    enum { TRIES = 20000, SAMPLES = 16 };
    rng random = {1};
    int wide = 0;
    (void)state;
    for (int i = 0; i < TRIES; i++) {
        const float size = exp2f(rng_float(&random, 0, 9)), scale = exp2f(rng_float(&random, -4, 4));
        const float resolution = s2d_glyph_resolution(size, scale);
        const s2d_scale_range range = s2d_scales_of_resolution(size, scale);
        const float most = fminf(range.most, 64);
        for (int sample = 0; sample <= SAMPLES && range.least <= most; sample++) {
            const float other = range.least + (most - range.least) * (float)sample / SAMPLES;
            assert_true(s2d_glyph_resolution(size, other) == resolution);
        }
        const float quarter = ceilf(range.least * 4) / 4;
        assert_true(quarter > most || s2d_glyph_resolution(size, quarter) == resolution);
        wide += range.least <= scale && scale <= most && most > 1.02F * range.least;
    }
    assert_in_range(wide, TRIES * 9 / 10, TRIES);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_range_of_scales_has_one_resolution_and_is_seldom_narrow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

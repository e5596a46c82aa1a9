/* The easing curves, against cocos2d-x and against their definitions. */
#include "actions/playing.h"

#include <stdlib.h>

static s2d_ease ease_named(const char *name) {
    static const struct {
        const char *family;
        s2d_ease in;
    } families[] = {{"Exponential", S2D_EASE_EXPO_IN}, {"Sine", S2D_EASE_SINE_IN}, {"Elastic", S2D_EASE_ELASTIC_IN},
                    {"Bounce", S2D_EASE_BOUNCE_IN},    {"Back", S2D_EASE_BACK_IN}, {"", S2D_EASE_RATE_IN}};
    static const char *const forms[] = {"In", "Out", "InOut"};
    for (size_t family = 0; family < sizeof families / sizeof *families; family++) {
        for (int form = 0; form < 3; form++) {
            char whole[32];
            (void)snprintf(whole, sizeof whole, "%s%s", families[family].family, forms[form]);
            if (strcmp(whole, name) == 0)
                return families[family].in + form;
        }
    }
    assert_string_equal(name, "Linear");
    return S2D_EASE_LINEAR;
}

static void curves_agree_with_cocos2d_x(void **state) {
    (void)state;
    FILE *file = fopen(TEST_SOURCE_DIR "/../reference/data/easing.tsv", "r");
    char line[128];
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    int rows = 0;
    for (; fgets(line, sizeof line, file); rows++) {
        char *rest = line + strcspn(line, "\t");
        *rest++ = '\0';
        const float parameter = strtof(rest, &rest);
        const float t = strtof(rest, &rest);
        assert_near(s2d_ease_apply_with(ease_named(line), parameter, t), strtof(rest, NULL), 0.001);
    }
    (void)fclose(file);
    assert_int_equal(rows, 651);
}

static void every_curve_runs_from_exactly_0_to_exactly_1(void **state) {
    (void)state;
    for (s2d_ease ease = S2D_EASE_LINEAR; ease <= S2D_EASE_RATE_IN_OUT; ease++) {
        assert_near(s2d_ease_apply(ease, -1), 0, 0);
        assert_near(s2d_ease_apply(ease, 0), 0, 0);
        assert_near(s2d_ease_apply(ease, 1e-6F), 0, 0.002);
        assert_near(s2d_ease_apply(ease, 1 - 1e-6F), 1, 0.002);
        assert_near(s2d_ease_apply(ease, 1), 1, 0);
        assert_near(s2d_ease_apply(ease, 2), 1, 0);
    }
}

static void powers_sines_and_circles_are_what_they_say(void **state) {
    (void)state;
    const double quarter_turn = acos(0);
    for (int i = 0; i <= 100; i++) {
        const float t = (float)i / 100;
        for (int power = 2; power <= 5; power++) {
            const s2d_ease in = S2D_EASE_QUAD_IN + 3 * (power - 2);
            const double half = pow(2.0 * (t < 0.5 ? t : 1 - t), power) / 2;
            assert_near(s2d_ease_apply(in, t), pow((double)t, power), 1e-6);
            assert_near(s2d_ease_apply(in + 1, t), 1 - pow(1.0 - t, power), 1e-6);
            assert_near(s2d_ease_apply(in + 2, t), t < 0.5 ? half : 1 - half, 1e-6);
        }
        assert_near(s2d_ease_apply(S2D_EASE_SINE_OUT, t), sin(t * quarter_turn), 1e-6);
        assert_near(s2d_ease_apply(S2D_EASE_CIRC_OUT, t), sqrt(1 - pow(1.0 - t, 2)), 1e-5);
    }
}

static void a_parameter_of_0_is_the_default(void **state) {
    (void)state;
    assert_near(s2d_ease_apply(S2D_EASE_RATE_IN, 0.5F), 0.25, 1e-6);
    assert_near(s2d_ease_apply(S2D_EASE_RATE_OUT, 0.25F), 0.5, 1e-6);
    assert_near(s2d_ease_apply(S2D_EASE_ELASTIC_OUT, 0.1F), 1.25, 1e-5);
    assert_near(s2d_ease_apply_with(S2D_EASE_BACK_IN, 3, 0.5F), -0.25, 1e-6);
}

static void a_tween_follows_each_curve(void **state) {
    const stage *s = *state;
    for (s2d_ease ease = S2D_EASE_LINEAR; ease <= S2D_EASE_RATE_IN_OUT; ease++) {
        const s2d_node node = add_node(s->root, 0, 0);
        run(node, s2d_move_to(100, 0, 1, ease));
        for (int i = 1; i <= 8; i++) {
            s2d_scene_update(s->scene, 0.125F);
            assert_near(x_of(node), 100 * s2d_ease_apply(ease, (float)i / 8), 1e-4);
        }
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    assert_refused(s2d_ease_apply((s2d_ease)99, 0.5F));
    assert_refused(s2d_ease_apply(LINEAR, NAN));
    assert_refused(s2d_ease_apply_with(S2D_EASE_RATE_IN, -1, 0.5F));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(curves_agree_with_cocos2d_x),
        stage_test(every_curve_runs_from_exactly_0_to_exactly_1),
        stage_test(powers_sines_and_circles_are_what_they_say),
        stage_test(a_parameter_of_0_is_the_default),
        stage_test(a_tween_follows_each_curve),
        stage_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

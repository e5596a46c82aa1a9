/* The same results at 30, 60 and 144 Hz. */
#include "actions/playing.h"

#include "support/random.h"

enum { SIXTHS = 24, RATES = 3, MOST_STEPS = 24 };
static const int rates[RATES] = {30, 60, 144}; /* which meet at each sixth of a second */

typedef struct snapshot {
    s2d_affine transform;
    float opacity;
    int calls;
    size_t frame;
} snapshot;

/* Sets a scene going, and returns the sprite to watch. */
typedef s2d_node (*scenario_fn)(const stage *s, rng *random, int *calls);

static void assert_same_at_all_rates(const stage *s, scenario_fn scenario, uint64_t seed) {
    snapshot expected[SIXTHS];
    for (int rate = 0; rate < RATES; rate++) {
        rng random = {seed};
        int calls = 0;
        const s2d_node sprite = scenario(s, &random, &calls);
        for (int i = 0; i < SIXTHS; i++) {
            play_for(s->scene, 1.0 / 6, rates[rate]);
            const snapshot now = {s2d_node_get_local_transform(sprite), s2d_node_get_opacity(sprite), calls,
                                  s2d_sprite_get_animation_index(sprite)};
            expected[i] = rate == 0 ? now : expected[i];
            assert_affine(now.transform, expected[i].transform, 0.01);
            assert_near(now.opacity, expected[i].opacity, 1e-4);
            assert_int_equal(now.calls, expected[i].calls);
            assert_int_equal(now.frame, expected[i].frame);
        }
        assert_true(calls > 0);
        s2d_node_stop_actions(s->root);
        s2d_scene_clear(s->scene);
    }
}

/* No property is given both "to" and "by" steps, which would fight. */
static s2d_action random_leaf(rng *random, int *calls) {
    const float seconds = rng_float(random, 0.003F, 0.5F);
    const float value = rng_float(random, -50, 50);
    const s2d_ease ease = (s2d_ease)rng_below(random, S2D_EASE_CIRC_IN);
    const s2d_action leaves[] = {s2d_move_by(value, 9, seconds, ease),
                                 s2d_jump_by(3, value, 20, 2, seconds),
                                 s2d_rotate_to(value, seconds, ease),
                                 s2d_scale_to(value / 25, 1, seconds, ease),
                                 s2d_fade_to(fabsf(value) / 50, seconds, ease),
                                 s2d_wait(seconds),
                                 s2d_call(count_call, calls)};
    return leaves[rng_below(random, sizeof leaves / sizeof *leaves)];
}

/* Keeps gathering the top of a stack into a group, whose steps it moves to `store`. */
static s2d_action random_action(rng *random, s2d_action store[2 * MOST_STEPS], int *calls) {
    s2d_action stack[MOST_STEPS];
    size_t height = 0;
    for (int i = 0; i < MOST_STEPS; i++) {
        s2d_action action = random_leaf(random, calls);
        if (height >= 2 && rng_below(random, 2)) {
            height -= 2;
            memcpy(store, &stack[height], 2 * sizeof *store);
            action = rng_below(random, 2) ? s2d_sequence(store, 2) : s2d_parallel(store, 2);
            store += 2;
        }
        action.back_and_forth = rng_below(random, 4) == 0;
        action.times = rng_below(random, 4) == 0 ? 2 : 1;
        stack[height++] = action;
    }
    return s2d_parallel(memcpy(store, stack, height * sizeof *store), height);
}

static s2d_node random_actions(const stage *s, rng *random, int *calls) {
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    for (int i = 0; i < 2; i++) {
        s2d_action store[2 * MOST_STEPS];
        run(sprite, s2d_forever(S2D_SEQUENCE(s2d_call(count_call, calls), s2d_wait(0.01F),
                                             random_action(random, store, calls))));
    }
    return sprite;
}

static void random_trees_of_actions_agree(void **state) {
    for (uint64_t seed = 1; seed <= 200; seed++)
        assert_same_at_all_rates(*state, random_actions, seed);
}

static void toggle_pause(void *sprite, s2d_node node) {
    (void)node;
    s2d_node_set_paused(*(s2d_node *)sprite, !s2d_node_get_paused(*(s2d_node *)sprite));
}

static void count_event(void *calls, s2d_node sprite, const s2d_animation_event *event) {
    (void)event;
    count_call(calls, sprite);
}

static s2d_node hit_stops(const stage *s, rng *random, int *calls) {
    static s2d_node sprite;
    sprite = random_actions(s, random, calls);
    s2d_sprite_play(
        sprite, s2d_animation_from_tag(make_strip(s, 7), NULL, &(s2d_animation_desc){.fps = rng_float(random, 5, 50)}));
    s2d_sprite_set_animation_callback(sprite, count_event, calls);
    s2d_node_set_time_scale(sprite, rng_float(random, 0.5F, 2));
    run(s->root, s2d_forever(S2D_SEQUENCE(s2d_wait(rng_float(random, 0.05F, 0.3F)), s2d_call(toggle_pause, &sprite))));
    return sprite;
}

static void pauses_from_callbacks_agree(void **state) {
    for (uint64_t seed = 1; seed <= 50; seed++)
        assert_same_at_all_rates(*state, hit_stops, seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(random_trees_of_actions_agree),
        stage_test(pauses_from_callbacks_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

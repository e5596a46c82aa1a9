/* Under random calls, nothing that a game can see tells that actions sleep. SCENE2D_TEST_SEEDS asks for more seeds. */
#include "actions/reshaping.h"
#include "actions/sleeping.h"
#include "hardening/hash.h"
#include "support/random.h"
#include "support/setting.h"

enum { CROWD = 150, WIDTH = 30000, SEEDS = 16 };

typedef struct world {
    s2d_scene *scene;
    s2d_texture *texture;
    s2d_animation *reshaping;
    s2d_camera *hud;
    s2d_camera *second; /* or NULL. It draws the level too */
    s2d_node level;     /* of all but a few */

    s2d_node nodes[CROWD];
    s2d_action_id last[CROWD];
    float scroll;
    rng random;
    uint64_t seen;
} world;

static s2d_action any_step(rng *random, size_t property, float home) {
    static const s2d_action_type types[] = {S2D_ACTION_MOVE, S2D_ACTION_ROTATE, S2D_ACTION_SCALE,  S2D_ACTION_FADE,
                                            S2D_ACTION_TINT, S2D_ACTION_JUMP,   S2D_ACTION_BEZIER, S2D_ACTION_BLINK,
                                            S2D_ACTION_SKEW, S2D_ACTION_RESIZE};
    s2d_action step = {types[property], 0.125F * (float)rng_int(random, 1, 12), .by = rng_one_in(random, 2)};
    step.by &= step.type != S2D_ACTION_BLINK;
    step.count = step.type == S2D_ACTION_BLINK ? 2 : 0;
    const bool moves = property == 0 || property == 5 || property == 6;
    for (int i = 0; i < 3; i++)
        step.value[i] = property == 2 ? rng_float(random, 0.9F, 1.1F)
                                      : rng_float(random, -99, 99) / (step.type == S2D_ACTION_SKEW ? 3.0F : 1.0F);
    step.value[0] += moves && !step.by ? home : 0;
    if (property == 0 && step.by && !rng_one_in(random, 3))
        step.value[rng_below(random, 2)] = 0;
    step.controls[0] = (s2d_vec2){step.value[0] - 700, 99};
    step.controls[1] = (s2d_vec2){step.value[0], 0};
    step.ease = (s2d_ease)rng_below(random, S2D_EASE_RATE_IN_OUT + 1);
    step.back_and_forth = rng_one_in(random, 3);
    step.times = rng_one_in(random, 5) ? 3 : 1;
    return step;
}

static void meddle(void *user, s2d_node caller);

static void start_any(world *w, size_t index) {
    rng *random = &w->random;
    const float home = (float)index * WIDTH / CROWD;
    const size_t property = rng_below(random, 10);
    s2d_action steps[] = {any_step(random, property, home), s2d_wait(rng_float(random, 0, 1)),
                          any_step(random, rng_one_in(random, 2) ? property : rng_below(random, 10), home)};
    const size_t form = rng_below(random, 8);
    if (form == 0) {
        steps[0].seconds = 4;
        steps[1] = s2d_call(meddle, w);
    }
    steps[2].times = form < 3 && rng_one_in(random, 2) ? S2D_FOREVER : steps[2].times;
    s2d_action action = form == 1 ? s2d_parallel(steps, 3) : form < 5 ? s2d_sequence(steps, 3) : steps[0];
    action.back_and_forth |= form == 3;
    if (form == 7) {
        steps[2] = steps[0];
        steps[1].seconds = 0.125F * (float)rng_int(random, 16, 160);
        action = s2d_sequence(steps + 1, 2);
    } else if (form == 6 && rng_one_in(random, 2)) {
        for (size_t axis = 0; axis < 2; axis++) {
            const float way = rng_float(random, -99, 99);
            steps[axis] =
                s2d_move_by(axis ? 0 : way, axis ? way : 0, 0.125F * (float)rng_int(random, 1, 12), steps[0].ease);
            steps[axis].back_and_forth = rng_one_in(random, 2);
            steps[axis].times = rng_one_in(random, 2) ? S2D_FOREVER : 1;
        }
        action = s2d_parallel(steps, 2);
    }
    const s2d_node child = s2d_node_get_first_child(w->nodes[index]);
    if (child.scene && s2d_node_count_actions(child) == 0 && rng_one_in(random, 2))
        run(child, s2d_forever(s2d_back_and_forth(any_step(random, rng_below(random, 10), 0))));
    w->last[index] = run(w->nodes[index], s2d_repeat(action, rng_one_in(random, 4) ? 4 : S2D_FOREVER));
}

static void look_at(world *w, s2d_node node, size_t how) {
    const s2d_node child = s2d_node_get_first_child(node);
    HASH(&w->seen, s2d_vec2,
         how == 0   ? s2d_node_get_position(node)
         : how == 1 ? s2d_node_get_scale(node)
         : how == 2 ? s2d_node_get_rotation_xy(node)
         : how == 3 ? s2d_node_to_world(child.scene ? child : node, 1, 1)
         : how == 6 ? (s2d_vec2){s2d_node_get_visible(node), 0}
         : how == 4 ? (s2d_vec2){s2d_node_get_opacity(node), s2d_node_get_color(node).r}
                    : (s2d_vec2){(float)s2d_node_count_actions(node), (float)s2d_sprite_get_animation_index(node)});
}

static void meddle(void *user, s2d_node caller) {
    world *w = user;
    const size_t index = rng_below(&w->random, CROWD), how = rng_below(&w->random, 28);
    const s2d_node node = w->nodes[index], root = rng_one_in(&w->random, 4) ? s2d_scene_root(w->scene) : w->level;
    (void)caller;
    if (how < 6) {
        look_at(w, node, how);
    } else if (how == 6) {
        s2d_node_translate(node, 5, 6);
    } else if (how == 7) {
        s2d_node_set_positions(&node, &(s2d_vec2){(float)index * WIDTH / CROWD, 0}, 1);
    } else if (how == 8) {
        s2d_node_set_opacity(node, 1);
    } else if (how < 11) {
        s2d_node_set_time_scale(how == 9 ? node : root, (float)(1 << rng_below(&w->random, 3)) / 2);
    } else if (how == 11) {
        s2d_node_set_paused(root, !s2d_node_get_paused(root) && rng_one_in(&w->random, 3));
    } else if (how == 12) {
        s2d_action_stop(w->last[index]);
    } else if (how == 13) {
        add_sprite(node, w->texture, -300, 0);
    } else if (how == 14) {
        w->nodes[index] = s2d_node_clone(node, root);
        s2d_node_destroy(node);
        start_any(w, index);
    } else if (how == 15) {
        s2d_node_set_clip_rect(node, rng_one_in(&w->random, 2) ? &(s2d_rect){0, 0, 4, 4} : NULL);
    } else if (how == 16) {
        s2d_node_set_visible(node, !rng_one_in(&w->random, 3));
    } else if (how < 19) {
        look_at(w, node, 6);
    } else if (how == 19) {
        s2d_node_set_parent(node, root);
    } else if (how == 20) {
        s2d_node_set_ignore_parent_time(rng_one_in(&w->random, 4) ? w->level : node, rng_one_in(&w->random, 2));
    } else if (how == 21) {
        s2d_sprite_set_animation_speed(node, (float)rng_below(&w->random, 4) / 2);
    } else if (how == 22) {
        s2d_node_set_grouped(node, rng_one_in(&w->random, 2));
    } else if (how == 27) {
        s2d_node_set_scale(node, (float)rng_below(&w->random, 2), (float)rng_below(&w->random, 2));
    } else if (how < 25 && s2d_node_get_first_child(node).scene) {
        complicate(node, rng_below(&w->random, FEATURES), w->reshaping);
    } else {
        start_any(w, index);
    }
}

static void open_world(world *w, const stage *s, uint64_t seed, uint32_t disabled) {
    *w = (world){s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 400, .height = 300}), s->white,
                 .random = {seed}};
    assert_ok(s2d_scene_set_disabled_optimizations(w->scene, disabled));
    s2d_frame *frame = s2d_texture_get_frame(s->white);
    s2d_animation *walk =
        s2d_animation_create((s2d_frame *[]){frame, frame, frame}, 3, &(s2d_animation_desc){.fps = 4});
    w->reshaping = make_reshaping_walk(s->white);
    w->level = (seed % 2 ? s2d_node_create : s2d_batch_create)(s2d_scene_root(w->scene));
    w->scroll = seed % 4 == 2 ? -8 : 0;
    const s2d_node hud = s2d_node_create(s2d_scene_root(w->scene));
    w->hud = s2d_camera_create(w->scene, &(s2d_camera_desc){.width = 400, .height = 300, .mask = 2});
    assert_ok(w->hud && s2d_node_set_camera_mask(hud, 2));
    w->second = seed % 3 ? NULL : s2d_camera_create(w->scene, &(s2d_camera_desc){.width = 200, .height = 300});
    for (size_t i = 0; i < CROWD; i++) {
        w->nodes[i] = add_sprite(i % 10 ? w->level : s2d_scene_root(w->scene), s->white, (float)i * WIDTH / CROWD, 99);
        assert_ok(i % 7 < 2 || s2d_node_set_size(w->nodes[i], rng_float(&w->random, 1, 200), 9));
        if (i % 4 == 0)
            add_sprite(w->nodes[i], s->white, 250, 0);
        if (i % 3 == 0)
            assert_ok(s2d_sprite_play(w->nodes[i], i % 7 < 2 ? w->reshaping : walk));
        if (i % 8 == 0)
            complicate(w->nodes[i], rng_below(&w->random, FEATURES), w->reshaping);
        start_any(w, i);
        if (i % 5 == 1) {
            const s2d_node bar = i % 3 ? add_sprite(i % 2 ? hud : w->level, s->white, 0, 0)
                                       : add_tag(i % 2 ? hud : w->level, s->white, (i / 15 + seed) % TAGS);
            assert_ok(s2d_node_pin_to_node(bar, w->nodes[i], NULL));
            if (i % 3 > 0)
                run(i % 4 ? bar : add_sprite(bar, s->white, 9, 9),
                    s2d_forever(s2d_back_and_forth(any_step(&w->random, 1 + i % 4, 0))));
        }
    }
    s2d_animation_release(walk);
}

static void take_a_frame(world *w) {
    s2d_node seen[8 * CROWD];
    if (rng_one_in(&w->random, 3))
        meddle(w, (s2d_node){0});
    if (rng_one_in(&w->random, 15))
        s2d_camera_set_position(s2d_scene_camera(w->scene), rng_float(&w->random, -2000, WIDTH + 2000), 99);
    if (w->second && rng_one_in(&w->random, 15))
        s2d_camera_set_position(w->second, rng_float(&w->random, -2000, WIDTH + 2000), 99);
    if (rng_one_in(&w->random, 2)) /* so that they soon sleep again */
        s2d_set_add_range(&w->scene->motion->tweens.fresh, 0, (uint32_t)w->scene->motion->tweens.all.count);
    assert_ok(w->scroll == 0 || s2d_node_translate(w->level, w->scroll, 0));
    s2d_scene_update(w->scene, rng_one_in(&w->random, 20) ? 0.75F : 0.125F);
    if (rng_one_in(&w->random, 60))
        s2d_camera_set_position(s2d_scene_camera(w->scene), rng_float(&w->random, -2000, WIDTH + 2000), 99);
    size_t count = cull(w->scene, seen, sizeof seen / sizeof *seen);
    count += s2d_camera_list_visible(w->hud, seen + count, sizeof seen / sizeof *seen - count);
    count += w->second ? s2d_camera_list_visible(w->second, seen + count, sizeof seen / sizeof *seen - count) : 0;
    for (size_t i = 0; i < count; i++)
        HASH(&w->seen, s2d_vec2, s2d_node_to_world(seen[i], 0, 0), {s2d_node_get_opacity(seen[i]), 0});
}

static void views_getters_and_callbacks_are_the_same_with_all_awake(void **state) {
    static world asleep, awake;
    for (uint64_t seed = 1; seed <= (uint64_t)test_setting("SCENE2D_TEST_SEEDS", SEEDS); seed++) {
        open_world(&asleep, *state, seed, 0);
        open_world(&awake, *state, seed, S2D_OPTIMIZE_SLEEPING);
        for (int frame = 0; frame < 600; frame++) {
            take_a_frame(&asleep);
            take_a_frame(&awake);
            assert_int_equal(asleep.seen, awake.seen);
        }
        if (seed <= SEEDS) /* or they would show little. A later one may end with most awake */
            assert_in_range(asleep.scene->nodes.outdated, CROWD / 4, 8 * CROWD);
        for (size_t i = 0; i < (size_t)CROWD * 7 && seed % 4; i++) {
            look_at(&asleep, asleep.nodes[i / 7], 6 - i % 7);
            look_at(&awake, awake.nodes[i / 7], 6 - i % 7);
        }
        assert_int_equal(asleep.seen, awake.seen);
        s2d_animation_release(asleep.reshaping);
        s2d_animation_release(awake.reshaping);
        s2d_scene_destroy(asleep.scene);
        s2d_scene_destroy(awake.scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(views_getters_and_callbacks_are_the_same_with_all_awake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Emitters that nobody sees cost nothing, and nobody can tell. */
#include "actions/playing.h"
#include "actions/reshaping.h"
#include "flock.h"
#include "scene/bounds.h"
#include "support/random.h"

#include <math.h>

/* Two scenes, of which only the first lets anything sleep. */
typedef struct twins {
    s2d_scene *scenes[2];
    s2d_node parents[2], emitters[2];
} twins;

#define BOTH(i) for (int i = 0; i < 2; i++) /* NOLINT(bugprone-macro-parentheses) */

static twins make_twins(const stage *s, s2d_emitter_desc desc) {
    twins t;
    BOTH(i) {
        t.scenes[i] = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 800, .height = 600});
        assert_ok(s2d_scene_set_disabled_optimizations(t.scenes[i], i ? S2D_OPTIMIZE_SLEEPING : 0));
        t.parents[i] = s2d_batch_create(s2d_scene_root(t.scenes[i]));
        t.emitters[i] = add_emitter(t.parents[i], desc);
        s2d_node_set_position(t.emitters[i], 3000, 300);
    }
    return t;
}

static void run_twins(const twins *t, double seconds) {
    BOTH(i) {
        run_scene(t->scenes[i], seconds, 60);
    }
}

static double difference_of(const twins *t) {
    const flock slept = flock_of(t->emitters[0]), ran = flock_of(t->emitters[1]);
    return flock_difference(&slept, &ran);
}

static void destroy_twins(const twins *t) {
    BOTH(i) {
        s2d_scene_destroy(t->scenes[i]);
    }
}

static bool is_updated(s2d_node node) {
    return s2d_set_has(&node.scene->updating, node.index);
}

/* With room for all, with a fixed life and too little room, and with births that wait for random deaths. */
static s2d_emitter_desc desc_of(unsigned variant) {
    s2d_emitter_desc desc = busy_desc(variant & 1 ? S2D_EMITTER_RADIUS : S2D_EMITTER_GRAVITY);
    desc.constant_size = desc.constant_radius = (variant & 2) != 0;
    desc.rate = 47;
    desc.max_particles = variant / 4 == 0 ? 0 : 15;
    desc.lifespan = (s2d_varied){0.71F, variant / 4 == 1 ? 0 : 0.3F};
    return desc;
}

static void it_wakes_with_the_same_particles(void **state) {
    const double naps[] = {0.5, 1.7, 3.1, 40, 300};
    for (unsigned variant = 0; variant < 12; variant++) {
        const twins t = make_twins(*state, desc_of(variant));
        for (int nap = 0; nap < (variant < 8 ? 5 : 4); nap++) {
            run_twins(&t, naps[nap]);
            assert_false(is_updated(t.emitters[0]));
            assert_true(is_updated(t.emitters[1]) && s2d_node_get_updating(t.emitters[0]));
            assert_near(difference_of(&t), 0, 0.01);
        }
        destroy_twins(&t);
    }
}

static void a_full_one_is_as_full_after_hours(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, desc_of(8));
    run_scene(s->scene, 20000, 1);
    assert_in_range(s2d_emitter_count_particles(emitter), 12, 15);
    assert_true(oldest_particle(emitter).age < 1.01F);
}

static void it_ends_on_time(void **state) {
    s2d_emitter_desc desc = desc_of(0);
    desc.duration = 11;
    desc.destroy_when_done = true;
    const twins t = make_twins(*state, desc);
    int frames = 0, updates = 0;
    for (; s2d_node_is_valid(t.emitters[1]); frames++) {
        assert_int_equal(s2d_emitter_is_emitting(t.emitters[0]), s2d_emitter_is_emitting(t.emitters[1]));
        updates += is_updated(t.emitters[0]);
        BOTH(i) {
            s2d_node_set_time_scale(t.parents[i], frames < 100 ? 0.5F : frames < 200 ? 0 : 1.25F);
        }
        run_twins(&t, 1.0 / 60);
    }
    assert_false(s2d_node_is_valid(t.emitters[0]));
    assert_true(frames > 600 && updates < 70);
    destroy_twins(&t);
}

static void meddle(const twins *t, int i, rng random, s2d_emitter_desc desc) {
    const s2d_node emitter = t->emitters[i], node = rng_below(&random, 2) ? emitter : t->parents[i];
    const float x = rng_float(&random, -900, 900), y = rng_float(&random, -900, 900);
    switch (rng_below(&random, 14)) {
    case 0:
        s2d_node_set_position(node, x, y);
        break;
    case 1:
        s2d_node_teleport(node, x, y);
        break;
    case 2:
        s2d_node_set_paused(node, x > 300);
        break;
    case 3:
        s2d_node_set_time_scale(node, x > 0 ? 2 : 0.5F);
        break;
    case 4:
        s2d_node_set_rotation(node, x);
        break;
    case 5:
        (x > 400 ? s2d_emitter_stop : s2d_emitter_start)(emitter);
        break;
    case 6:
        s2d_emitter_burst(emitter, 5);
        break;
    case 7:
        s2d_node_set_parent(emitter, x > 0 ? t->parents[i] : s2d_scene_root(t->scenes[i]));
        break;
    case 8:
        desc.speed.value = x / 4;
        desc.gravity.y = y / 2;
        s2d_emitter_set_desc(emitter, &desc);
        break;
    case 9:
        s2d_node_set_visible(node, x < 500);
        break;
    default:
        s2d_camera_set_position(s2d_scene_camera(t->scenes[i]), x, y);
    }
}

/* With `speed`, their parents move on in every frame, but for a rest now and then. Returns how often one slept. */
static int meddle_with_twins(const stage *s, unsigned seeds, float speed) {
    int naps = 0;
    for (unsigned seed = 0; seed < seeds; seed++) {
        rng random = {seed + 1};
        s2d_emitter_desc desc = desc_of(seed % 12);
        desc.space = speed > 0 ? S2D_PARTICLES_IN_WORLD : (s2d_particle_space)(seed / 12 % 3);
        desc.duration = seed < seeds / 2 ? 0 : 5;
        const twins t = make_twins(s, desc);
        for (int step = 0; step < 60; step++) {
            const rng shared = {rng_next(&random)};
            BOTH(i) {
                meddle(&t, i, shared, desc);
            }
            for (size_t frames = rng_below(&random, 40); frames > 0; frames--) {
                BOTH(i) {
                    s2d_node_translate(t.parents[i], speed * (float)((step + 9) / 4 % 3 - 1), 0);
                }
                run_twins(&t, 1.0 / 60);
                assert_int_equal(count_visible(s2d_scene_camera(t.scenes[0])),
                                 count_visible(s2d_scene_camera(t.scenes[1])));
            }
            naps += s2d_node_get_updating(t.emitters[0]) && !is_updated(t.emitters[0]);
            if (rng_below(&random, 4) == 0) {
                const s2d_rect bounds = s2d_node_get_world_bounds(t.emitters[1]);
                assert_rect(s2d_node_get_world_bounds(t.emitters[0]), bounds.x, bounds.y, bounds.w, bounds.h, 0.05);
                assert_near(difference_of(&t), 0, 0.02);
            }
        }
        destroy_twins(&t);
    }
    return naps;
}

static void sleep_changes_nothing_whatever_the_game_does(void **state) {
    assert_true(meddle_with_twins(*state, 72, 0) > 1000);
    assert_true(meddle_with_twins(*state, 24, 9) > 200);
}

static void it_sleeps_while_its_parent_scrolls_and_leaves_the_same_trail(void **state) {
    const twins t = make_twins(*state, desc_of(0));
    int updates = 0, seen = 0;
    for (int frame = 0; frame < 900; frame++) {
        BOTH(i) {
            s2d_node_set_position(t.parents[i], frame < 600 ? 0 : (float)(600 - frame) * 14,
                                  90 * sinf((float)frame / 9));
            s2d_node_set_paused(t.parents[i], frame / 20 == 15);
        }
        run_twins(&t, 1.0 / 60);
        updates += frame < 600 && is_updated(t.emitters[0]);
        seen += (int)count_visible(s2d_scene_camera(t.scenes[1]));
        assert_int_equal(count_visible(s2d_scene_camera(t.scenes[0])), count_visible(s2d_scene_camera(t.scenes[1])));
        if (frame % 330 == 329)
            assert_near(difference_of(&t), 0, 0.02);
    }
    assert_true(updates < 30 && seen > 50);
    destroy_twins(&t);
}

static void scroll_twins(const twins *t, int frames) {
    while (frames-- > 0) {
        BOTH(i) {
            s2d_node_translate(t->parents[i], 5, 0);
        }
        run_twins(t, 1.0 / 60);
    }
}

static void it_keeps_its_trail_when_it_outlives_the_parent_that_scrolled(void **state) {
    const twins t = make_twins(*state, desc_of(0));
    add_emitter(t.parents[0], desc_of(0));
    scroll_twins(&t, 90);
    assert_false(is_updated(t.emitters[0]));
    BOTH(i) {
        assert_ok(s2d_node_set_parent(t.emitters[i], s2d_scene_root(t.scenes[i])));
        s2d_node_destroy(t.parents[i]);
    }
    run_twins(&t, 0.2);
    assert_near(difference_of(&t), 0, 0.02);
    run_twins(&t, 2);
    assert_null(t.scenes[0]->space_paths.first);
    destroy_twins(&t);
}

static void they_sleep_under_a_plain_parent_that_holds_nothing_else(void **state) {
    const stage *s = *state;
    for (int depth = 0; depth < 3; depth++) {
        const s2d_node level = s2d_node_create(s->root);
        s2d_node emitter;
        for (int i = 0; i < 40; i++) {
            s2d_node holder = level;
            for (int j = 0; j < depth; j++)
                holder = s2d_node_create(holder);
            emitter = add_emitter(holder, desc_of(0));
            s2d_node_set_position(emitter, 5000, 300);
        }
        for (int frame = 0; frame < 30; frame++) {
            s2d_node_translate(level, 5, 0);
            run_scene(s->scene, 1.0 / 60, 60);
            count_visible(s2d_scene_camera(s->scene));
        }
        assert_false(is_updated(emitter));
        s2d_node_destroy(level);
    }
}

/* A row of them in a level that scrolls, and by the bits of `variant` turns and scales, and is or has them paused. */
static void they_sleep_however_their_level_moves_and_while_paused(void **state) {
    enum { ROW = 24, TURNS = 1, LEVEL_PAUSED = 2, EACH_PAUSED = 4 };
    for (int variant = 1; variant < 6; variant++) {
        twins t = make_twins(*state, desc_of(0));
        s2d_node row[2][ROW];
        int updates = 0, seen = 0;
        for (int frame = 0; frame < 300; frame++) {
            const float swing = variant & TURNS ? sinf((float)frame / 40) : 0;
            const bool pauses = frame >= 50 && frame < 280;
            BOTH(i) {
                for (int j = 0; j < ROW; j++) {
                    if (frame == 0) {
                        row[i][j] = add_emitter(t.parents[i], desc_of(j % 4));
                        s2d_node_set_position(row[i][j], (float)j * 1500, 300);
                    }
                    s2d_node_set_paused(row[i][j], pauses && (variant & EACH_PAUSED));
                }
                s2d_node_set_paused(t.parents[i], pauses && (variant & LEVEL_PAUSED));
                s2d_node_set_position(t.parents[i], (float)frame * -15, 0);
                s2d_node_set_rotation(t.parents[i], 6 * swing);
                s2d_node_set_scale(t.parents[i], 1 + swing / 8, 1 + swing / 10);
            }
            run_twins(&t, 1.0 / 60);
            const size_t visible = count_visible(s2d_scene_camera(t.scenes[1]));
            assert_int_equal(count_visible(s2d_scene_camera(t.scenes[0])), visible);
            seen += (int)visible;
            for (int j = ROW / 2; j < ROW; j++)
                updates += is_updated(row[0][j]);
            BOTH(i) {
                t.emitters[i] = row[i][frame % ROW];
            }
            if (frame % 37 == 36) {
                const s2d_rect held = s2d_rect_of_box(s2d_culling_box(t.scenes[0], t.emitters[0].index));
                const s2d_rect true_box = s2d_rect_of_box(s2d_culling_box(t.scenes[1], t.emitters[1].index));
                assert_true(held.x <= true_box.x + 1 && held.x + held.w >= true_box.x + true_box.w - 1);
                assert_true(held.y <= true_box.y + 1 && held.y + held.h >= true_box.y + true_box.h - 1);
                assert_near(difference_of(&t), 0, 0.05);
            }
        }
        assert_in_range(updates, 1, 300 * ROW / 2 / 10);
        assert_true(seen > 40);
        destroy_twins(&t);
    }
}

/* Only a crowd keeps a path that turns. */
static void a_crowd_on_a_swaying_level_sleeps_unnoticed_whatever_the_game_does(void **state) {
    enum { ROW = 12 };
    for (unsigned seed = 0; seed < 12; seed++) {
        rng random = {seed + 1};
        const s2d_emitter_desc desc = desc_of(seed % 8);
        twins t = make_twins(*state, desc);
        s2d_node row[2][ROW];
        for (int j = 0; j < 2 * ROW; j++) {
            row[j % 2][j / 2] = add_emitter(t.parents[j % 2], desc);
            s2d_node_set_position(row[j % 2][j / 2], (float)(j - j % 2) * 400 - 3000, 0);
        }
        for (int frame = 0; frame < 500; frame++) {
            const rng shared = {rng_next(&random)};
            const size_t chosen = rng_below(&random, ROW), choice = rng_below(&random, 50);
            const float swing = sinf((float)frame / 50);
            BOTH(i) {
                t.emitters[i] = row[i][chosen];
                if (choice == 0)
                    meddle(&t, i, shared, desc);
                if (choice == 1)
                    s2d_node_set_paused(t.emitters[i], frame % 3 != 0);
                s2d_node_translate(t.parents[i], swing * 20, 0);
                s2d_node_set_rotation(t.parents[i], s2d_node_get_rotation(t.parents[i]) + (float)(seed % 3) / 10);
                s2d_node_set_scale(t.parents[i], 1 + swing / 8, 1 + swing * (float)(seed % 2) / 8);
            }
            run_twins(&t, 1.0 / 60);
            assert_int_equal(count_visible(s2d_scene_camera(t.scenes[0])),
                             count_visible(s2d_scene_camera(t.scenes[1])));
            if (choice == 2)
                assert_near(difference_of(&t), 0, 0.05);
        }
        destroy_twins(&t);
    }
}

/* A draw, as far as sleeping cares. */
static size_t step_twins(const twins *t) {
    size_t visible[2];
    BOTH(i) {
        s2d_scene_update(t->scenes[i], 1.0F / 60);
        t->scenes[i]->assets->draws++;
        t->scenes[i]->automatic_spaces.draws++;
        visible[i] = count_visible(s2d_scene_camera(t->scenes[i]));
    }
    assert_int_equal(visible[0], visible[1]);
    return visible[0];
}

static void patrol(const twins *t) {
    BOTH(i) {
        s2d_node_set_position(t->parents[i], 6000, 0);
        s2d_action_run(t->parents[i],
                       s2d_forever(s2d_back_and_forth(s2d_move_by(300, 40, 1.3F, S2D_EASE_SINE_IN_OUT))));
        s2d_action_run(t->emitters[i], s2d_forever(s2d_back_and_forth(s2d_move_by(0, 90, 0.4F, S2D_EASE_LINEAR))));
        s2d_action_run(t->emitters[i], s2d_forever(s2d_rotate_by(100, 1, S2D_EASE_LINEAR)));
    }
}

static void it_sleeps_with_the_actions_that_move_it_and_leaves_the_same_trail(void **state) {
    const int naps[] = {25, 200, 1000};
    for (unsigned variant = 0; variant < 18; variant++) {
        s2d_emitter_desc desc = desc_of(variant % 2);
        desc.space = (s2d_particle_space)(variant / 2 % 3);
        const twins t = make_twins(*state, desc);
        patrol(&t);
        int updates = 0;
        for (int frame = 0; frame < naps[variant / 6]; frame++) {
            step_twins(&t);
            updates += is_updated(t.emitters[0]);
        }
        assert_in_range(updates, 1, 5);
        BOTH(i) {
            s2d_camera_set_position(s2d_scene_camera(t.scenes[i]), 9150, 300);
        }
        assert_int_equal(step_twins(&t), 1);
        assert_near(difference_of(&t), 0, 0.02);
        destroy_twins(&t);
    }
}

/* By the bits of `variant`, the unit that carries it patrols, has frames that differ in size, and starts a space. */
static void it_sleeps_on_a_unit_in_a_level_that_scrolls(void **state) {
    enum { PATROLS = 1, RESHAPES = 2, CLIPPED = 4, FRAMES = 400 };
    const stage *s = *state;
    s2d_animation *walk = make_reshaping_walk(s->white);
    for (int variant = 1; variant < 16; variant++) {
        const twins t = make_twins(s, desc_of(0));
        BOTH(i) {
            const s2d_node unit = add_sprite(t.parents[i], s->white, 4000, 0);
            assert_ok(s2d_node_set_parent(t.emitters[i], unit) && s2d_node_set_grouped(unit, variant & CLIPPED));
            assert_ok(s2d_node_set_position(t.emitters[i], 0, 300) &&
                      (!(variant & RESHAPES) || s2d_sprite_play(unit, walk)));
            if (variant & PATROLS)
                run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(300, 40, 1.3F, S2D_EASE_SINE_IN_OUT))));
        }
        int updates = 0, seen = 0;
        for (int frame = 0; frame < FRAMES + 70; frame++) {
            BOTH(i) {
                const float before = variant < 8 ? 2 * sinf((float)frame / 30) : 0;
                s2d_node_translate(t.parents[i], frame < FRAMES ? before : -55, 0);
            }
            seen += (int)step_twins(&t);
            updates += frame < FRAMES && is_updated(t.emitters[0]);
            assert_true(frame != FRAMES - 1 || variant != CLIPPED || t.scenes[0]->nodes.outdated == 2);
            if (frame == FRAMES - 1 && variant % 3 == 0)
                assert_near(difference_of(&t), 0, 0.05);
        }
        assert_in_range(updates, 1, 70);
        assert_true(seen > 0);
        assert_near(difference_of(&t), 0, 0.05);
        destroy_twins(&t);
    }
    s2d_animation_release(walk);
}

static void patrols_with_torches_and_pins_sleep_again_soon_after_their_level_sets_off(void **state) {
    enum { UNITS = 300, STILL = 8, SETTLED = 24 };
    const stage *s = *state;
    for (int pinned = 0; pinned < 2; pinned++) {
        s2d_scene_clear(s->scene);
        const s2d_node level = s2d_node_create(s->root);
        for (int i = 0; i < UNITS; i++) {
            const s2d_node unit = add_sprite(level, s->white, 50000, (float)i);
            assert_ok(pinned ? s2d_node_pin_to_node(add_sprite(s->root, s->white, 0, 0), unit, NULL)
                             : s2d_node_is_valid(s2d_emitter_create(unit, &(s2d_emitter_desc){.max_particles = 2})));
            run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(60, 0, 1, S2D_EASE_LINEAR))));
        }
        for (int frame = 0; frame < SETTLED; frame++) {
            assert_ok(frame < STILL || s2d_node_translate(level, -5, 0));
            s2d_scene_update(s->scene, 1.0F / 60);
            s->assets->draws++;
            count_visible(s->camera);
        }
        assert_int_equal(s->scene->nodes.outdated, 2 * UNITS);
    }
}

static void one_that_patrols_sleeps_unnoticed_whatever_the_game_does(void **state) {
    int naps = 0;
    for (unsigned seed = 0; seed < 24; seed++) {
        rng random = {seed + 1};
        s2d_emitter_desc desc = desc_of(seed % 8);
        desc.space = (s2d_particle_space)(seed % 3);
        desc.duration = seed % 5 ? 0 : 7;
        const twins t = make_twins(*state, desc);
        const bool scrolls = seed % 2;
        for (int step = 0; step < 12; step++) {
            const rng shared = {rng_next(&random)};
            BOTH(i) {
                meddle(&t, i, shared, desc);
                s2d_node_stop_actions(t.parents[i]);
                s2d_node_stop_actions(t.emitters[i]);
            }
            patrol(&t);
            for (size_t frames = rng_below(&random, 150); frames > 0; frames--) {
                for (int i = 0; i < 2 && scrolls && step % 4 > 0; i++)
                    s2d_node_translate(s2d_scene_root(t.scenes[i]), step % 2 ? -9 : 7, 0);
                step_twins(&t);
            }
            naps += t.scenes[0]->nodes.outdated > 0;
            if (rng_one_in(&random, 2))
                assert_near(difference_of(&t), 0, 0.05);
        }
        destroy_twins(&t);
    }
    assert_true(naps > 100);
}

/* Only a crowd has its retiming deferred. */
static void a_crowd_keeps_time_under_a_level_whose_time_scale_changes(void **state) {
    enum { ROW = 160 };
    twins t = make_twins(*state, desc_of(0));
    s2d_node row[2][ROW];
    for (int j = 0; j < 2 * ROW; j++) {
        s2d_emitter_desc desc = desc_of(0);
        desc.duration = j / 2 % 8 == 1 ? (float)(j - j % 2) / 50 : 0;
        desc.destroy_when_done = true;
        row[j % 2][j / 2] = add_emitter(t.parents[j % 2], desc);
        s2d_node_set_position(row[j % 2][j / 2], 3000, 0);
    }
    for (int frame = 0; frame < 600; frame++) {
        BOTH(i) {
            s2d_node_set_time_scale(t.parents[i], frame % 50 > 40 ? 0 : 1 + sinf((float)frame / 20) * 0.9F);
            t.emitters[i] = row[i][frame * 2 % ROW];
        }
        step_twins(&t);
        assert_int_equal(s2d_node_count_children(t.parents[0]), s2d_node_count_children(t.parents[1]));
        if (frame % 31 == 30)
            assert_near(difference_of(&t), 0, 0.05);
    }
    assert_in_range(t.scenes[0]->clocks.deferred, ROW * 7 / 8 - 2, ROW * 7 / 8 + 1);
    destroy_twins(&t);
}

static void it_stays_awake_if_there_is_no_memory_for_its_path(void **state) {
    stage *s = *state;
    for (size_t request = 1; request <= 5; request++) {
        const twins t = make_twins(s, desc_of(0));
        const size_t refusals = s->heap.refusals;
        s->heap.fail_at = s->heap.requests + request;
        scroll_twins(&t, 90);
        assert_int_equal(s->heap.refusals, refusals + 1);
        assert_near(difference_of(&t), 0, 0.02);
        destroy_twins(&t);
    }
}

static void count_update(s2d_node node, void *data, float seconds) {
    (void)node, (void)seconds;
    ++*(int *)data;
}

static void paused_nodes_are_not_visited(void **state) {
    static const s2d_kind kind = {.data_size = sizeof(int), .update = count_update};
    const stage *s = *state;
    const s2d_node level = add_node(s->root, 400, 300), own = s2d_node_create_kind(level, &kind, NULL);
    add_emitter(level, desc_of(0));
    run_scene(s->scene, 0.1, 60);
    assert_int_equal(count_visible(s->camera), 1);
    s2d_node_set_paused(level, true);
    run_scene(s->scene, 1, 60);
    assert_true(s2d_set_is_empty(&s->scene->updating) && !s->scene->world_watches.first);
    assert_true(s2d_node_get_updating(own));
    s2d_node_set_parent(own, s->root);
    run_scene(s->scene, 0.1, 60);
    assert_int_equal(*(int *)s2d_node_get_kind_data(own, &kind), 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(it_wakes_with_the_same_particles),
        stage_test(a_full_one_is_as_full_after_hours),
        stage_test(it_ends_on_time),
        stage_test(sleep_changes_nothing_whatever_the_game_does),
        stage_test(it_sleeps_while_its_parent_scrolls_and_leaves_the_same_trail),
        stage_test(it_keeps_its_trail_when_it_outlives_the_parent_that_scrolled),
        stage_test(they_sleep_under_a_plain_parent_that_holds_nothing_else),
        stage_test(they_sleep_however_their_level_moves_and_while_paused),
        stage_test(a_crowd_on_a_swaying_level_sleeps_unnoticed_whatever_the_game_does),
        stage_test(it_sleeps_with_the_actions_that_move_it_and_leaves_the_same_trail),
        stage_test(it_sleeps_on_a_unit_in_a_level_that_scrolls),
        stage_test(patrols_with_torches_and_pins_sleep_again_soon_after_their_level_sets_off),
        stage_test(one_that_patrols_sleeps_unnoticed_whatever_the_game_does),
        stage_test(a_crowd_keeps_time_under_a_level_whose_time_scale_changes),
        stage_test(it_stays_awake_if_there_is_no_memory_for_its_path),
        stage_test(paused_nodes_are_not_visited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Tweens by name and keyframes sleep out of view, and nothing that a game can see tells.
 * SCENE2D_TEST_SEEDS asks for more seeds. */
#include "actions/sleeping.h"
#include "hardening/hash.h"
#include "motion/motion.h"
#include "scene/bounds.h"
#include "support/random.h"
#include "support/setting.h"

#define NUMBER s2d_variant_from_number

enum { CROWD = 48, SPACING = 900, SEEDS = 6 };

typedef enum kind { SPRITE, LABEL, SHAPE, LIGHT, TRAIL, EMITTER, BAR, KINDS } kind;

/* Numbers, or for a vector both of its own, or for a colour all its channels. */
static const struct {
    const char *path;
    kind of;
    float least, most;
} rows[] = {{"position.x", SPRITE, -300, 300},
            {"position.y", LABEL, -300, 300},
            {"scale.x", SPRITE, 0.5F, 6},
            {"size.y", SHAPE, 0, 400},
            {"skew.x", SPRITE, -30, 30},
            {"anchor", SPRITE, -6, 6},
            {"visible", SPRITE, 0, 1},
            {"color.g", SPRITE, 0, 255},
            {"material-values.y", SPRITE, -1, 1},
            {"glow", SPRITE, 0, 1},
            {"z", SPRITE, -3, 3},
            {"flip-x", SPRITE, 0, 1},
            {"outline-width", SPRITE, 0, 300},
            {"outline-color", SPRITE, 0, 255},
            {"filters.0.radius", SHAPE, 0, 90},
            {"filters.0.amount", SHAPE, 0, 3},
            {"filters.0.offset", SHAPE, -300, 300},
            {"clip-rect.w", SHAPE, 0, 400},
            {"fill", SHAPE, 0, 255},
            {"stroke-width", SHAPE, 0, 400},
            {"stroke-color", SHAPE, 0, 255},
            {"text-color", LABEL, 0, 255},
            {"revealed", LABEL, 0, 4},
            {"outline-width", LABEL, 0, 200},
            {"shadow-offset", LABEL, -300, 300},
            {"shadow-color.a", LABEL, 0, 255},
            {"light.intensity", LIGHT, 0, 2},
            {"light.radius", LIGHT, 1, 600},
            {"light.angle", LIGHT, 1, 360},
            {"light.color", LIGHT, 1, 255},
            {"value", BAR, 0, 1},
            {"trail.color", TRAIL, 1, 255},
            {"emitter.rate", EMITTER, 1, 20},
            {"emitter.gravity", EMITTER, -50, 50},
            {"emitter.start-size.value", EMITTER, 4, 20}};

enum { ROWS = sizeof rows / sizeof *rows };

static s2d_node add_kind(s2d_node parent, s2d_texture *texture, kind of) {
    const s2d_node node = of == SPRITE  ? add_sprite(parent, texture, 0, 0)
                          : of == LABEL ? s2d_label_create(parent, "Inn", NULL)
                          : of == SHAPE ? s2d_shape_create_rect(parent, 30, 30)
                          : of == LIGHT
                              ? s2d_light_create(parent, &(s2d_light_desc){.type = S2D_LIGHT_SPOT, .radius = 50})
                          : of == TRAIL ? s2d_trail_create(parent, NULL)
                          : of == BAR   ? s2d_progress_bar_create(parent, 0)
                                        : s2d_emitter_create(parent, &(s2d_emitter_desc){.rate = 5});
    assert_ok(s2d_node_set_name(node, "it") && (of != SPRITE || s2d_node_set_size(node, 40, 20)));
    assert_ok(of != LABEL || s2d_label_set_outline(node, 0, RED));
    assert_ok(of != SHAPE || (s2d_node_add_filter(node, (s2d_filter_desc){S2D_FILTER_TYPE_DROP_SHADOW, .radius = 9}) &&
                              s2d_node_set_clip_rect(node, &(s2d_rect){-400, -400, 800, 800})));
    return node;
}

static s2d_variant value_for(s2d_node node, size_t row, float share) {
    const float number = rows[row].least + (rows[row].most - rows[row].least) * share;
    const s2d_variant_type type = s2d_node_bind(node, rows[row].path).desc->type;
    const uint8_t byte = type == S2D_VARIANT_COLOR ? (uint8_t)number : 0;
    return type == S2D_VARIANT_VEC2    ? s2d_variant_from_vec2(number, -number)
           : type == S2D_VARIANT_COLOR ? s2d_variant_from_color((s2d_color){byte, byte, byte, byte})
                                       : NUMBER(type == S2D_VARIANT_FLOAT ? number : roundf(number));
}

static s2d_node add_player(s2d_node parent, const s2d_keyframe_track *tracks, size_t count) {
    s2d_keyframes *clip =
        s2d_keyframes_create(s2d_scene_assets(parent.scene),
                             &(s2d_keyframes_desc){.tracks = tracks, .track_count = count, .times = S2D_FOREVER});
    const s2d_node player = s2d_keyframe_player_create(parent, clip);
    assert_ok(player.scene);
    s2d_keyframes_release(clip);
    return player;
}

static s2d_node add_keys(s2d_node parent, const char *path, s2d_variant from, s2d_variant to, s2d_ease ease) {
    const s2d_keyframe_track track = {
        "it", path, S2D_KEYS({0, .value = from}, {0.75F, .value = to, ease}, {2, .value = from, ease})};
    return add_player(parent, &track, 1);
}

/* No tween is sampled, and no kind is updated. */
static void assert_all_sleep(s2d_scene *scene, const char *what) {
    play(scene, 24, 0.125F);
    for (int frame = 0; frame < 20; frame++) {
        play(scene, 1, 0.125F);
        const s2d_tweens *tweens = &scene->motion->tweens;
        if (s2d_set_count(&tweens->general) + s2d_set_count(&tweens->fast) + s2d_set_count(&scene->updating) > 0)
            fail_msg("%s is awake", what);
    }
}

static void each_property_sleeps_under_a_tween_and_under_keyframes(void **state) {
    const stage *s = *state;
    for (size_t i = 0; i < (size_t)2 * ROWS; i++) {
        const size_t row = i / 2;
        const s2d_node unit = add_node(s->root, 50000, 0), node = add_kind(unit, s->white, rows[row].of);
        const s2d_variant from = value_for(node, row, 0), to = value_for(node, row, 1);
        assert_ok(s2d_node_set_property(node, rows[row].path, from));
        if (i % 2)
            add_keys(unit, rows[row].path, from, to, LINEAR);
        else
            run(node, s2d_forever(s2d_back_and_forth(s2d_tween_property(rows[row].path, to, 0.75F, LINEAR))));
        assert_all_sleep(s->scene, rows[row].path);
        play(s->scene, i % 2 ? 10 : 4, 0.125F);
        const s2d_binding binding = s2d_node_bind(node, rows[row].path);
        const s2d_variant now = s2d_binding_get(binding);
        assert_ok(s2d_binding_set(binding, i % 2 ? to : from));
        assert_true(now.type == S2D_VARIANT_FLOAT ? fabs(now.number - s2d_binding_get(binding).number) < 1e-5
                                                  : s2d_variant_equal(binding.desc, now, s2d_binding_get(binding)));
        s2d_node_destroy(unit);
    }
}

static s2d_rect list_filters_of_child(s2d_node node, const void *data) {
    s2d_filter_desc filter;
    (void)data;
    s2d_node_list_filters(s2d_node_get_first_child(node), &filter, 1);
    return (s2d_rect){0, 0, filter.radius, 1};
}

static void a_pulsing_glow_sleeps_and_reaches_the_view_on_time(void **state) {
    static const s2d_kind reader = {.name = "reader", .bounds = list_filters_of_child};
    const stage *s = *state;
    const s2d_node holder = s2d_node_create_kind(s->root, &reader, NULL), lamp = add_sprite(holder, s->white, 0, 0);
    s2d_camera *camera = s2d_scene_camera(s->scene);
    s2d_camera_set_position(camera, 50000, 0);
    assert_ok(s2d_node_add_filter(lamp, (s2d_filter_desc){S2D_FILTER_TYPE_GLOW, .amount = 1}));
    run(lamp, s2d_forever(s2d_back_and_forth(s2d_tween_property("filters.0.radius", NUMBER(220), 5.5F, LINEAR))));
    run(lamp, s2d_forever(s2d_back_and_forth(s2d_tween_property("filters.0.amount", NUMBER(2), 1, LINEAR))));
    assert_all_sleep(s->scene, "a glow");
    s2d_camera_set_position(camera, s2d_camera_get_view_rect(camera).w / 2 + 600, 0);
    assert_int_equal(cull(s->scene, NULL, 0), 1);

    s2d_camera_set_position(camera, 50000, 0);
    play(s->scene, 154, 0.125F);
    assert_int_equal(s->scene->nodes.outdated, 1);
    assert_ok(s2d_node_invalidate(holder));
    assert_near(s2d_node_get_local_bounds(holder).w, 110, 1e-3); /* it caught up under the lock */
}

static void keyframes_sleep_with_actions_emitters_clips_and_frames(void **state) {
    const stage *s = *state;
    s2d_frame *wide = s2d_frame_create(s->white, &(s2d_frame_desc){.rect = {0, 0, 1, 1}, .source_size = {4000, 1}});
    const s2d_node unit = add_node(s->root, 50000, 0), arm = add_sprite(unit, s->white, 0, 0);
    const s2d_node torch = s2d_emitter_create(arm, &(s2d_emitter_desc){.rate = 8, .lifespan = {1}});
    assert_ok(s2d_node_set_name(arm, "it") && s2d_node_set_grouped(arm, true));
    const s2d_variant frames[] = {{S2D_VARIANT_FRAME, .frame = s2d_texture_get_frame(s->white)},
                                  {S2D_VARIANT_FRAME, .frame = wide}};
    add_keys(unit, "frame", frames[0], frames[1], LINEAR);
    add_keys(unit, "position.y", NUMBER(0), NUMBER(600), LINEAR);
    s2d_frame_release(wide);
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(8, 0, 1, LINEAR))));
    run(arm, s2d_forever(s2d_back_and_forth(s2d_fade_to(0.5F, 1, LINEAR))));
    assert_all_sleep(s->scene, "a unit");
    play(s->scene, 10, 0.125F);
    s2d_particle particles[16];
    const size_t count = s2d_emitter_list_particles(torch, particles, 16);
    assert_in_range(count, 7, 9);
    for (size_t i = 0; i < count; i++) {
        const float before = particles[i].age - 0.75F;
        assert_near(particles[i].position.y, before < 0 ? -800 * before : 480 * before,
                    14); /* a step cuts the corner */
    }
    assert_ptr_equal(s2d_sprite_get_frame(arm), frames[1].frame);
}

static void a_player_in_a_level_that_is_seen_sleeps_with_its_targets(void **state) {
    const stage *s = *state;
    add_sprite(s->root, s->white, 5, 5);
    const s2d_node wheel = add_node(s->root, 50000, 0), lamp = add_sprite(wheel, s->white, 0, 0);
    const s2d_node door = add_sprite(s->root, s->white, -50000, 0);
    assert_ok(s2d_node_set_name(wheel, "wheel") && s2d_node_set_name(lamp, "lamp") && s2d_node_set_name(door, "door"));
    run(wheel, s2d_forever(s2d_rotate_by(90, 1, LINEAR)));
    const s2d_keyframe_track tracks[] = {
        {"wheel/lamp", "opacity", S2D_KEYS({0, .value = NUMBER(0)}, {2, .value = NUMBER(1)})},
        {"door", "position.y", S2D_KEYS({0, .value = NUMBER(0)}, {2, .value = NUMBER(16)})}};
    const s2d_node player = add_player(s->root, tracks, 2);
    assert_all_sleep(s->scene, "a level's player");
    assert_near(s2d_node_get_position(door).y, 12, 0);
    assert_all_sleep(s->scene, "a level's player");
    s2d_node_destroy(player);
    assert_near(s2d_node_get_opacity(lamp), 0.5, 0);
}

static void a_player_sleeps_between_the_keys_of_a_text(void **state) {
    const stage *s = *state;
    const s2d_variant words[] = {{S2D_VARIANT_TEXT, .text = "Inn"}, {S2D_VARIANT_TEXT, .text = "The Inn"}};
    const s2d_keyframe_track tracks[] = {{"it", "opacity", S2D_KEYS({0, .value = NUMBER(0)}, {16, .value = NUMBER(1)})},
                                         {"it", "text", S2D_KEYS({0, .value = words[0]}, {8, .value = words[1]})}};
    for (int speed = 1; speed >= -1; speed -= 2) {
        const s2d_node sign = add_node(s->root, 50000, 0), label = add_kind(sign, s->white, LABEL);
        assert_ok(s2d_keyframe_player_set_speed(add_player(sign, tracks, 2), (float)speed));
        for (int turn = 0; turn < 4; turn++) {
            assert_all_sleep(s->scene, "a sign");
            play(s->scene, turn == 0 ? 19 : 20, 0.125F);
            assert_string_equal(s2d_label_get_text(label), words[(turn + (speed < 0)) % 2].text);
        }
        s2d_node_destroy(sign);
    }
}

static void a_player_under_a_player_leaves_the_targets_of_that_one_right(void **state) {
    const stage *s = *state;
    const s2d_node seen = add_kind(s->root, s->white, SPRITE);
    const s2d_node outer = add_keys(s->root, "position.x", NUMBER(0), NUMBER(6), LINEAR);
    assert_ok(s2d_node_set_position(add_kind(outer, s->white, SPRITE), 50000, 0));
    add_keys(outer, "glow", NUMBER(0), NUMBER(1), LINEAR);
    play(s->scene, 38, 0.125F);
    assert_near(x_of(seen), 6, 0);
}

static void an_emitter_has_the_particles_of_the_rate_that_it_missed(void **state) {
    const stage *s = *state;
    for (int space = S2D_PARTICLES_IN_WORLD; space <= S2D_PARTICLES_LOCAL; space++) {
        const s2d_node emitter = s2d_emitter_create(
            s->root, &(s2d_emitter_desc){.space = (s2d_particle_space)space, .rate = 10, .lifespan = {1}});
        assert_ok(s2d_node_set_position(emitter, 50000, 0));
        run(emitter, s2d_forever(s2d_back_and_forth(s2d_tween_property("emitter.rate", NUMBER(210), 1, LINEAR))));
        assert_all_sleep(s->scene, "an emitter");
        play(s->scene, 96, 1.0F / 64);
        s2d_particle particles[256];
        const size_t count = s2d_emitter_list_particles(emitter, particles, 256);
        size_t young = 0;
        for (size_t i = 0; i < count; i++) {
            young += particles[i].age < 0.5F;
            assert_near(particles[i].position.x, space == S2D_PARTICLES_LOCAL ? 0 : 50000, 0.01);
        }
        assert_in_range(count, 107, 114);
        assert_in_range(young, 78, 83);
        s2d_node_destroy(emitter);
    }
}

static void a_jet_that_gains_speed_stays_inside_its_bounds(void **state) {
    const stage *s = *state;
    const s2d_node jet = s2d_emitter_create(s->root, &(s2d_emitter_desc){.rate = 20, .lifespan = {1}, .speed = {1}});
    assert_ok(s2d_node_set_position(jet, 50000, 0));
    run(jet, s2d_forever(s2d_back_and_forth(s2d_tween_property("emitter.speed.value", NUMBER(4000), 6, LINEAR))));
    assert_all_sleep(s->scene, "a jet");
    const s2d_corners reach = s2d_culling_quad(s->scene, jet.index);
    const s2d_box box = s2d_corners_box(&reach);
    s2d_particle particles[32];
    float farthest = 0;
    for (size_t i = s2d_emitter_list_particles(jet, particles, 32); i-- > 0;) {
        const s2d_vec2 at = particles[i].position;
        farthest = fmaxf(farthest, hypotf(at.x - 50000, at.y));
        assert_true(s2d_box_contains(box, (s2d_box){at.x, at.y, at.x, at.y}));
    }
    assert_near(farthest, 2950, 150);
}

typedef struct world {
    s2d_scene *scene;
    s2d_node units[CROWD];
    s2d_action_id last[CROWD];
    rng random;
    uint64_t seen;
} world;

static kind kind_at(size_t index) {
    static const kind kinds[] = {SPRITE, LABEL, SHAPE, LIGHT, SPRITE, SHAPE, SPRITE, BAR};
    return kinds[index % (sizeof kinds / sizeof *kinds)];
}

static size_t any_row(rng *random, kind of) {
    size_t row = 0;
    do {
        row = rng_below(random, ROWS);
    } while (rows[row].of != of);
    return row;
}

static s2d_action any_step(rng *random, s2d_node node, size_t row) {
    const float seconds = 0.125F * (float)rng_int(random, 1, 12);
    const s2d_ease ease = (s2d_ease)rng_below(random, S2D_EASE_RATE_IN_OUT + 1);
    const float share = rng_float(random, 0, 1);
    s2d_action step = s2d_tween_property(rows[row].path, value_for(node, row, share), seconds, ease);
    step.back_and_forth = rng_one_in(random, 2);
    return step;
}

/* Under the root, where it can sleep only with its targets. */
static void add_level_player(world *w) {
    char names[2][16];
    s2d_keyframe keys[2][2];
    s2d_keyframe_track tracks[2];
    for (size_t i = 0; i < 2; i++) {
        const size_t index = rng_below(&w->random, CROWD), row = any_row(&w->random, kind_at(index));
        (void)snprintf(names[i], sizeof *names, "%d/it", (int)index);
        for (size_t key = 0; key < 2; key++)
            keys[i][key] = (s2d_keyframe){(float)key, .value = value_for(s2d_node_get_first_child(w->units[index]), row,
                                                                         rng_float(&w->random, 0, 1))};
        tracks[i] = (s2d_keyframe_track){names[i], rows[row].path, keys[i], .key_count = 2};
    }
    add_player(s2d_scene_root(w->scene), tracks, 2);
}

static void meddle(void *user, s2d_node caller);

static void start_any(world *w, size_t index) {
    rng *random = &w->random;
    const s2d_node unit = w->units[index], node = s2d_node_get_first_child(unit);
    const size_t row = any_row(random, kind_at(index)), form = rng_below(random, 10);
    if (form >= 7) {
        const s2d_variant from = value_for(node, row, rng_float(random, 0, 1));
        const s2d_variant to = value_for(node, row, rng_float(random, 0, 1));
        add_keys(unit, rows[row].path, from, to, (s2d_ease)rng_below(random, S2D_EASE_RATE_IN_OUT + 1));
        return;
    }
    s2d_action steps[3] = {any_step(random, node, row)};
    steps[1] = form == 0 ? s2d_call(meddle, w) : form == 4 ? s2d_rotate_by(40, 0.5F, LINEAR) : s2d_wait(0.25F);
    steps[2] = any_step(random, node, rng_one_in(random, 2) ? row : any_row(random, kind_at(index)));
    steps[0].seconds = form == 0 ? 4 : steps[0].seconds;
    s2d_action action = form == 1 ? s2d_parallel(steps, 3) : form < 5 ? s2d_sequence(steps, 3) : steps[0];
    action.back_and_forth |= form == 3;
    w->last[index] = run(node, s2d_repeat(action, rng_one_in(random, 4) ? 4 : S2D_FOREVER));
}

/* By the kind's own getters, since one by name would catch up for them. */
static void look_at(world *w, size_t index, size_t how) {
    const s2d_node node = s2d_node_get_first_child(w->units[index]);
    const kind of = kind_at(index);
    s2d_filter_desc filter = {0};
    s2d_rect rect = {0};
    if (how == 0 && of == SHAPE) {
        s2d_node_list_filters(node, &filter, 1);
    } else if (how == 1 && of == SHAPE) {
        s2d_node_get_clip_rect(node, &rect);
    } else if (how < 3) {
        rect.x = of == SPRITE  ? s2d_sprite_get_outline_width(node)
                 : of == LABEL ? s2d_label_get_shadow_offset(node).x
                 : of == SHAPE ? s2d_shape_get_stroke_width(node)
                 : of == LIGHT ? s2d_light_get_desc(node).intensity
                               : s2d_control_get_value(node);
    } else {
        rect = how == 3 ? s2d_node_get_subtree_bounds(w->units[index]) : (s2d_rect){.x = s2d_node_get_visible(node)};
    }
    HASH(&w->seen, float, filter.radius, filter.amount, filter.offset.x, rect.x, rect.w, rect.h);
    for (size_t row = 0; how == 5 && row < ROWS; row++) {
        char text[64] = "";
        if (rows[row].of == of) {
            const s2d_binding binding = s2d_node_bind(node, rows[row].path);
            s2d_variant_format(binding.desc, s2d_binding_get(binding), text, sizeof text);
        }
        for (const char *letter = text; *letter; letter++)
            HASH(&w->seen, char, *letter);
    }
}

static void meddle(void *user, s2d_node caller) {
    world *w = user;
    const size_t index = rng_below(&w->random, CROWD), how = rng_below(&w->random, 18);
    const s2d_node unit = w->units[index], node = s2d_node_get_first_child(unit);
    const size_t row = any_row(&w->random, kind_at(index));
    (void)caller;
    if (how < 6) {
        look_at(w, index, how);
    } else if (how == 6) {
        assert_ok(s2d_node_set_property(node, rows[row].path, value_for(node, row, rng_float(&w->random, 0, 1))));
    } else if (how == 7) {
        s2d_node_set_time_scale(unit, (float)(1 << rng_below(&w->random, 3)) / 2);
    } else if (how < 10) {
        const s2d_node paused = how == 8 ? unit : s2d_scene_root(w->scene);
        s2d_node_set_paused(paused, !s2d_node_get_paused(paused) && rng_one_in(&w->random, 3));
    } else if (how == 10) {
        s2d_action_stop(w->last[index]);
    } else if (how == 11) {
        w->units[index] = s2d_node_clone(unit, s2d_scene_root(w->scene));
        s2d_node_destroy(unit);
    } else if (how == 12) {
        s2d_node_stop_actions(unit);
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(256, 0, 2, LINEAR))));
    } else if (how == 13 && s2d_node_count_children(unit) > 1) {
        s2d_node_destroy(s2d_node_get_last_child(unit));
    } else if (how == 15) {
        add_level_player(w);
    } else if (how == 14) {
        s2d_node_set_material_value(node, 0, 1);
    } else {
        start_any(w, index);
    }
}

static void open_world(world *w, const stage *s, uint64_t seed, uint32_t disabled) {
    *w = (world){s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 400, .height = 300}),
                 .random = {seed}};
    assert_ok(s2d_scene_set_disabled_optimizations(w->scene, disabled));
    for (size_t i = 0; i < CROWD; i++) {
        w->units[i] = add_node(s2d_scene_root(w->scene), (float)i * SPACING, 99);
        char name[16];
        (void)snprintf(name, sizeof name, "%d", (int)i);
        assert_ok(s2d_node_set_name(w->units[i], name));
        const s2d_node node = add_kind(w->units[i], s->white, kind_at(i));
        if (i % 3 == 0 && kind_at(i) != BAR)
            add_sprite(node, s->white, 150, 0);
        assert_ok(i % 5 > 0 || s2d_node_set_rotation(w->units[i], 70));
        for (size_t count = 0; count <= i % 3 / 2; count++)
            start_any(w, i);
    }
}

static void take_a_frame(world *w) {
    s2d_node seen[4 * CROWD];
    if (rng_one_in(&w->random, 4))
        meddle(w, (s2d_node){0});
    if (rng_one_in(&w->random, 3))
        s2d_camera_set_position(s2d_scene_camera(w->scene), rng_float(&w->random, 0, CROWD * SPACING), 99);
    if (rng_one_in(&w->random, 2)) /* so that they soon sleep again */
        s2d_set_add_range(&w->scene->motion->tweens.fresh, 0, (uint32_t)w->scene->motion->tweens.all.count);
    s2d_scene_update(w->scene, rng_one_in(&w->random, 20) ? 0.75F : 0.125F);
    const size_t count = cull(w->scene, seen, sizeof seen / sizeof *seen);
    for (size_t i = 0; i < count; i++) {
        const s2d_rect bounds = s2d_node_get_local_bounds(seen[i]);
        HASH(&w->seen, s2d_vec2, s2d_node_to_world(seen[i], bounds.x, bounds.y));
    }
}

static void views_getters_and_callbacks_are_the_same_with_all_awake(void **state) {
    static world asleep, awake;
    for (uint64_t seed = 1; seed <= (uint64_t)test_setting("SCENE2D_TEST_SEEDS", SEEDS); seed++) {
        open_world(&asleep, *state, seed, 0);
        open_world(&awake, *state, seed, S2D_OPTIMIZE_SLEEPING);
        size_t outdated = 0;
        for (int frame = 0; frame < 500; frame++) {
            take_a_frame(&asleep);
            take_a_frame(&awake);
            if (asleep.seen != awake.seen)
                fail_msg("seed %d differs in frame %d", (int)seed, frame);
            outdated += asleep.scene->nodes.outdated;
        }
        assert_true(seed > SEEDS || outdated > 500 * CROWD / 2); /* or they would show little */
        for (size_t i = 0; i < CROWD; i++) {
            look_at(&asleep, i, 5);
            look_at(&awake, i, 5);
            if (asleep.seen != awake.seen)
                fail_msg("seed %d ends with unit %d different", (int)seed, (int)i);
        }
        s2d_scene_destroy(asleep.scene);
        s2d_scene_destroy(awake.scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(each_property_sleeps_under_a_tween_and_under_keyframes),
                                       stage_test(a_pulsing_glow_sleeps_and_reaches_the_view_on_time),
                                       stage_test(keyframes_sleep_with_actions_emitters_clips_and_frames),
                                       stage_test(a_player_in_a_level_that_is_seen_sleeps_with_its_targets),
                                       stage_test(a_player_sleeps_between_the_keys_of_a_text),
                                       stage_test(a_player_under_a_player_leaves_the_targets_of_that_one_right),
                                       stage_test(an_emitter_has_the_particles_of_the_rate_that_it_missed),
                                       stage_test(a_jet_that_gains_speed_stays_inside_its_bounds),
                                       stage_test(views_getters_and_callbacks_are_the_same_with_all_awake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

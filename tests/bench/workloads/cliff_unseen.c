/* 500 sprites in view, and many things out of view that an update could waste its time on. */
#include "bench/workload.h"

enum { IN_VIEW = 500, COLUMNS = 100, SPACING = 300, SWAY = 700 };

static s2d_node add_view(bench_game *game, s2d_scene *scene) {
    const s2d_node root = s2d_scene_root(scene);
    bench_strew(game, root, bench_create_texture(scene, 0), IN_VIEW, (s2d_vec2){BENCH_WIDTH, BENCH_HEIGHT});
    return root;
}

static s2d_node put_away(s2d_node node, size_t index) {
    const size_t row = index / COLUMNS;
    bench_require_ok(
        s2d_node_set_position(node, (float)(2 * BENCH_WIDTH + index % COLUMNS * SPACING), (float)(row * SPACING)));
    return node;
}

static void start_emitters(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene);
    const s2d_emitter_desc smoke = {
        .max_particles = 30, .lifespan = {1, 0.3F}, .direction = {0, 30}, .speed = {60, 20}};
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_node_set_paused(put_away(s2d_emitter_create(root, &smoke), i), i % 4 == 0));
}

static void start_ponds(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene);
    s2d_tileset *tileset = s2d_tileset_create(s2d_scene_assets(scene));
    for (size_t i = 0; i < 2; i++)
        s2d_tileset_add_frame(tileset, s2d_texture_get_frame(bench_create_texture(scene, i)), NULL);
    const s2d_tile water = s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{1, 0.1F}, {2, 0.1F}}, 2);
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node pond = s2d_tile_layer_create(root, tileset, &(s2d_tile_grid){.columns = 4, .rows = 4});
        bench_require_ok(s2d_tile_layer_fill(put_away(pond, i), (s2d_cell_rect){0, 0, 4, 4}, water));
    }
    s2d_tileset_release(tileset);
}

static void start_pins(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene);
    s2d_texture *texture = bench_create_texture(scene, 1);
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node unit = put_away(bench_create_sprite(root, texture, 0, 0), i);
        bench_require_ok(s2d_node_pin_to_node(bench_create_sprite(root, texture, 0, 0), unit, NULL));
    }
}

static void start_tags(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene), hud = s2d_node_create(root);
    const s2d_camera_desc desc = {.width = BENCH_WIDTH, .height = BENCH_HEIGHT, .mask = 2};
    bench_require_ok(s2d_camera_create(scene, &desc) && s2d_node_set_camera_mask(hud, desc.mask));
    s2d_texture *texture = bench_create_texture(scene, 1);
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node unit = put_away(bench_create_sprite(root, texture, 0, 0), i);
        bench_require_ok(s2d_node_pin_to_node(bench_create_sprite(hud, texture, 0, 0), unit, NULL));
    }
}

static void sway(bench_game *game, s2d_scene *scene) {
    const float x = BENCH_WIDTH / 2.0F + bench_travel(game->frame, SWAY) / 3;
    bench_require_ok(s2d_camera_set_position(s2d_scene_camera(scene), x, BENCH_HEIGHT / 2.0F));
}

/* All in step. A quarter have a child. */
static void start_loops(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene);
    s2d_texture *texture = bench_create_texture(scene, 1);
    const s2d_action out = s2d_move_by(0, 9, 0.5F, S2D_EASE_SINE_IN_OUT), back = s2d_move_by(0, -9, 0.5F, out.ease);
    const s2d_action actions[] = {s2d_forever(s2d_back_and_forth(out)), s2d_forever(s2d_rotate_by(90, 0.5F, out.ease)),
                                  s2d_forever(S2D_SEQUENCE(out, s2d_wait(0.5F), back)), s2d_repeat(out, 999)};
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node node = put_away(bench_create_sprite(root, texture, 0, 0), i);
        if (i % 4 == 2)
            bench_create_sprite(node, texture, 0, 0);
        s2d_action_run(node, actions[i % 4]);
    }
}

/* Each patrols with a part that spins, one in ten with a torch, and another with a bar pinned to it. */
static void start_guards(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene);
    s2d_texture *texture = bench_create_texture(scene, 1);
    const s2d_emitter_desc torch = {.max_particles = 30, .lifespan = {1, 0.3F}, .speed = {60, 20}};
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node guard = put_away(bench_create_sprite(root, texture, 0, 0), i);
        const s2d_node arm = bench_create_sprite(guard, texture, 8, 8);
        bench_require_ok(i % 10 != 0 || s2d_node_is_valid(s2d_emitter_create(arm, &torch)));
        bench_require_ok(i % 10 != 1 || s2d_node_pin_to_node(bench_create_sprite(root, texture, 0, 0), guard, NULL));
        s2d_action_run(guard, s2d_forever(s2d_back_and_forth(s2d_move_by(100, 0, 2, S2D_EASE_LINEAR))));
        s2d_action_run(arm, s2d_forever(s2d_rotate_by(360, 1, S2D_EASE_LINEAR)));
    }
}

/* Patrols in a level that is scrolled by its parent, each with one of the features that complicate sleep. */
static void start_parade(bench_game *game, s2d_scene *scene) {
    const s2d_node level = s2d_batch_create(add_view(game, scene));
    bench_require_ok(s2d_node_set_name(level, "level"));
    s2d_texture *texture = bench_create_texture(scene, 1);
    s2d_frame *frames[] = {s2d_texture_get_frame(texture),
                           s2d_frame_create(texture, &(s2d_frame_desc){.rect = {0, 0, 4, 6}})};
    s2d_animation *walk = s2d_animation_create(frames, 2, NULL);
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node unit = put_away(bench_create_sprite(level, texture, 0, 0), i);
        const s2d_node part = bench_create_sprite(i % 7 == 0 ? level : unit, texture, 8, 8);
        bench_require_ok(i % 7 == 0   ? s2d_node_pin_to_node(part, unit, NULL)
                         : i % 7 == 1 ? s2d_node_set_clip_mask(unit, part, false)
                         : i % 7 == 2 ? s2d_node_add_filter(unit, s2d_filter_blur(2))
                         : i % 7 == 3 ? s2d_node_set_parallax(unit, 0.9F, 1)
                         : i % 7 == 4 ? s2d_sprite_play(unit, walk)
                         : i % 7 == 5
                             ? s2d_node_is_valid(s2d_emitter_create(part, &(s2d_emitter_desc){.max_particles = 9}))
                             : s2d_action_is_running(s2d_action_run(
                                   part, s2d_forever(s2d_back_and_forth(s2d_resize_to(30, 4, 1, S2D_EASE_LINEAR))))));
        s2d_action_run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(100, 0, 2, S2D_EASE_LINEAR))));
    }
    s2d_animation_release(walk);
    s2d_frame_release(frames[1]);
}

static void scroll_parade(bench_game *game, s2d_scene *scene) {
    bench_require_ok(
        s2d_node_set_position(s2d_node_find(s2d_scene_root(scene), "level"), -bench_travel(game->frame, SWAY) / 3, 0));
}

static void start_timed(bench_game *game, s2d_scene *scene) {
    s2d_frame *frames[] = {s2d_texture_get_frame(bench_create_texture(scene, 2)),
                           s2d_texture_get_frame(bench_create_texture(scene, 3))};
    s2d_animation *walk = s2d_animation_create(frames, 2, NULL);
    start_guards(game, scene);
    for (s2d_node node = s2d_node_get_first_child(s2d_scene_root(scene)); node.scene;
         node = s2d_node_get_next_sibling(node))
        bench_require_ok(s2d_sprite_play(node, walk));
    s2d_animation_release(walk);
}

static void stop_and_go(bench_game *game, s2d_scene *scene) {
    const s2d_node root = s2d_scene_root(scene);
    bench_require_ok(s2d_node_set_time_scale(root, 1 - (float)(game->frame % 30) / 40) &&
                     s2d_node_set_paused(root, game->frame % 10 == 9));
}

static s2d_action pulse(const char *path, s2d_variant goal) {
    return s2d_forever(s2d_back_and_forth(s2d_tween_property(path, goal, 0.5F, S2D_EASE_SINE_IN_OUT)));
}

static void start_pulses(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene);
    s2d_texture *texture = bench_create_texture(scene, 1);
    static const char *const paths[] = {"light.radius", "emitter.rate", "shadow-offset.x", "outline-width",
                                        "filters.0.radius"};
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node node = i % 5 == 0   ? s2d_light_create(root, NULL)
                              : i % 5 == 1 ? s2d_emitter_create(root, &(s2d_emitter_desc){.rate = 20})
                              : i % 5 == 2 ? s2d_label_create(root, "Inn", NULL)
                                           : bench_create_sprite(root, texture, 0, 0);
        bench_require_ok(i % 5 != 4 || s2d_node_add_filter(node, s2d_filter_blur(2)));
        bench_require_ok(
            s2d_action_is_running(s2d_action_run(put_away(node, i), pulse(paths[i % 5], s2d_variant_from_number(9)))));
    }
}

/* Each patrols and bobs, and has keyframes that swing a torch and blink it. Far ones have a name pinned to them. */
static void start_puppets(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene);
    s2d_texture *texture = bench_create_texture(scene, 1);
    const s2d_variant zero = s2d_variant_from_number(0), one = s2d_variant_from_number(1);
    const s2d_keyframe_track tracks[] = {
        {"arm", "rotation", S2D_KEYS({0, .value = zero}, {1, .value = s2d_variant_from_number(90)})},
        {"arm", "visible", S2D_KEYS({0, .value = one}, {0.5F, .value = zero})}};
    s2d_keyframes *clip = s2d_keyframes_create(
        s2d_scene_assets(scene), &(s2d_keyframes_desc){.tracks = tracks, .track_count = 2, .times = S2D_FOREVER});
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node puppet = put_away(bench_create_sprite(root, texture, 0, 0), i);
        const s2d_node arm = bench_create_sprite(puppet, texture, 8, 8);
        bench_require_ok(s2d_node_set_name(arm, "arm") && s2d_keyframe_player_create(puppet, clip).scene);
        bench_require_ok(i % 10 != 0 || s2d_emitter_create(arm, &(s2d_emitter_desc){.max_particles = 9}).scene);
        bench_require_ok(i % COLUMNS < COLUMNS / 2 ||
                         s2d_node_pin_to_node(s2d_label_create(root, "Orc", NULL), puppet, NULL));
        s2d_action_run(puppet, s2d_forever(s2d_back_and_forth(s2d_move_by(100, 0, 2, S2D_EASE_LINEAR))));
        s2d_action_run(puppet, s2d_forever(s2d_back_and_forth(s2d_move_by(0, 9, 0.5F, S2D_EASE_LINEAR))));
    }
    s2d_keyframes_release(clip);
}

static void stand_still(void *user, float seconds) {
    (void)user, (void)seconds;
}

static void start_interpolated(bench_game *game, s2d_scene *scene) {
    const s2d_node root = add_view(game, scene);
    s2d_texture *texture = bench_create_texture(scene, 1);
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_node_set_interpolated(put_away(bench_create_sprite(root, texture, 0, 0), i), true));
    bench_require_ok(s2d_scene_set_fixed_step(scene, &(s2d_step_desc){.step = stand_still, .seconds = 0.02F}));
}

const bench_workload cliff_unseen_workloads[] = {
    {"cliff-emitters-1k", "emitters out of view, a quarter of them paused", 1000, .start_scene = start_emitters},
    {"cliff-emitters-10k", "the same with 10,000", 10000, .start_scene = start_emitters},
    {"cliff-ponds-1k", "small animated tile layers out of view", 1000, .start_scene = start_ponds},
    {"cliff-ponds-10k", "the same with 10,000", 10000, .start_scene = start_ponds},
    {"cliff-pins-1k", "pins out of view, as the camera sways", 1000, .start_scene = start_pins, .step_scene = sway},
    {"cliff-pins-10k", "the same with 10,000", 10000, .start_scene = start_pins, .step_scene = sway},
    {"cliff-tags-1k", "such pins on another camera's nodes", 1000, .start_scene = start_tags, .step_scene = sway},
    {"cliff-tags-10k", "the same with 10,000", 10000, .start_scene = start_tags, .step_scene = sway},
    {"cliff-pulses-1k", "lights, emitters, labels, outlines and filters out of view, with tweens by name", 1000,
     .by_mean = true, .period = 30, .start_scene = start_pulses, .step_scene = sway},
    {"cliff-pulses-10k", "the same with 10,000", 10000, .by_mean = true, .period = 30, .start_scene = start_pulses,
     .step_scene = sway},
    {"cliff-puppets-1k", "sprites out of view that patrol and bob, with keyframes, torches and pinned names", 1000,
     .by_mean = true, .period = 30, .start_scene = start_puppets, .step_scene = sway},
    {"cliff-puppets-10k", "the same with 10,000", 10000, .by_mean = true, .period = 30, .start_scene = start_puppets,
     .step_scene = sway},
    BENCH_10K_AND_100K("cliff-steps", "interpolated sprites at rest under a fixed step",
                       .start_scene = start_interpolated),
    BENCH_10K_AND_100K("cliff-loops", "tweens and sequences out of view, as the camera sways", .by_mean = true,
                       .period = 30, .start_scene = start_loops, .step_scene = sway),
    BENCH_10K_AND_100K("cliff-guards", "patrolling sprites out of view, with parts that turn, emitters and pins",
                       .by_mean = true, .period = 30, .start_scene = start_guards, .step_scene = sway),
    BENCH_10K_AND_100K("cliff-parade",
                       "patrols with masks, filters, parallax, resizes, emitters and pins, in a level that moves",
                       .by_mean = true, .period = 30, .start_scene = start_parade, .step_scene = scroll_parade),
    BENCH_10K_AND_100K("cliff-slow-motion",
                       "such sprites are animated, and the root's time scale changes in every frame", .by_mean = true,
                       .period = 30, .start_scene = start_timed, .step_scene = stop_and_go),
    {0},
};

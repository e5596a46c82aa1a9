/* Skeletons of 30 bones and 100 weighted vertices, each at its own moment of an animation that moves every bone. */
#include "bench/workload.h"

#include <math.h>

enum { LIMBS = 5, JOINTS = 6, BONES = LIMBS * JOINTS, RUNGS = 10, VERTICES = 2 * RUNGS, KEYS = 6, BONE_LENGTH = 4 };
enum { IN_VIEW = 100, COLUMNS = 100, SPACING = 300, SWAY = 700 };

static char names[BONES][3];

typedef struct limb {
    s2d_vec2 vertices[VERTICES], uvs[VERTICES];
    uint16_t indices[6 * (RUNGS - 1)];
    s2d_vertex_weight weights[2 * VERTICES];
} limb;

/* A strip along its bones, in which two bones move each vertex. */
static s2d_attachment_desc make_limb(limb *strip, size_t index, s2d_frame *frame) {
    static const uint16_t halves[] = {0, 1, 2, 1, 3, 2};
    for (size_t i = 0; i < VERTICES; i++) {
        const size_t rung = i / 2;
        const float along = (float)rung / RUNGS * (JOINTS - 1), share = along - floorf(along);
        const size_t bone = index * JOINTS + (size_t)along;
        strip->vertices[i] = (s2d_vec2){(along + 0.5F) * BONE_LENGTH, i % 2 ? 2 : -2};
        strip->uvs[i] = (s2d_vec2){(float)rung / (RUNGS - 1), (float)(i % 2)};
        strip->weights[2 * i] = (s2d_vertex_weight){i, names[bone], .weight = 1 - share};
        strip->weights[2 * i + 1] = (s2d_vertex_weight){i, names[bone + 1], .weight = share};
    }
    for (size_t i = 0; i < 6 * (size_t)(RUNGS - 1); i++)
        strip->indices[i] = (uint16_t)(i / 6 * 2 + halves[i % 6]);
    return (s2d_attachment_desc){.slot = names[index * JOINTS],
                                 .frame = frame,
                                 .pose.rotation = 72.0F * (float)index,
                                 .vertices = strip->vertices,
                                 .uvs = strip->uvs,
                                 .vertex_count = VERTICES,
                                 .indices = strip->indices,
                                 .index_count = 6 * (size_t)(RUNGS - 1),
                                 .weights = strip->weights,
                                 .weight_count = 2 * (size_t)VERTICES};
}

/* Every bone turns and moves, by keys at times of its own. Half of the keys are eased. */
static s2d_timeline_desc make_timeline(bench_game *game, size_t index) {
    s2d_timeline_key *keys = BENCH_NEW(&game->arena, s2d_timeline_key, KEYS);
    for (size_t i = 0; i < KEYS; i++) {
        keys[i] =
            (s2d_timeline_key){.time = i ? ((float)i + rng_float(&game->random, -0.4F, 0.4F)) / KEYS : 0,
                               .degrees = rng_float(&game->random, -30, 30),
                               .x = rng_float(&game->random, -0.5F, 0.5F),
                               .y = rng_float(&game->random, -0.5F, 0.5F),
                               .ease = rng_float(&game->random, 0, 1) < 0.5F ? S2D_EASE_SINE_IN_OUT : S2D_EASE_LINEAR};
    }
    return (s2d_timeline_desc){names[index / 2], index % 2 ? S2D_TIMELINE_POSITION : S2D_TIMELINE_ROTATION, keys,
                               .key_count = KEYS};
}

static s2d_armature *make_starfish(bench_game *game, s2d_scene *scene) {
    s2d_frame *frame = s2d_texture_get_frame(bench_create_texture(scene, 0));
    limb *strips = BENCH_NEW(&game->arena, limb, LIMBS);
    s2d_bone_desc bones[BONES];
    s2d_slot_desc slots[LIMBS];
    s2d_attachment_desc attachments[LIMBS];
    s2d_timeline_desc timelines[2 * BONES];
    for (size_t i = 0; i < BONES; i++) {
        const size_t arm = i / JOINTS;
        names[i][0] = (char)('a' + arm);
        names[i][1] = (char)('0' + i % JOINTS);
        bones[i] = i % JOINTS ? (s2d_bone_desc){names[i], names[i - 1], .pose.x = BONE_LENGTH}
                              : (s2d_bone_desc){names[i], .pose.rotation = 72.0F * (float)arm};
    }
    for (size_t i = 0; i < 2 * (size_t)BONES; i++)
        timelines[i] = make_timeline(game, i);
    for (size_t i = 0; i < LIMBS; i++) {
        slots[i] = (s2d_slot_desc){names[i * JOINTS], .bone = names[i * JOINTS]};
        attachments[i] = make_limb(&strips[i], i, frame);
    }
    const s2d_skeleton_animation_desc animations[] = {
        {"swim", 1, .timelines = timelines, .timeline_count = 2 * (size_t)BONES},
        {"wave", 1, .timelines = timelines, .timeline_count = 2 * (size_t)JOINTS}};
    s2d_armature *armature = s2d_armature_create(s2d_scene_assets(scene),
                                                 &(s2d_armature_desc){bones, BONES, slots, LIMBS, attachments, LIMBS,
                                                                      .animations = animations, .animation_count = 2});
    bench_require_ok(armature);
    return armature;
}

static s2d_node add_swimmer(bench_game *game, s2d_scene *scene, s2d_armature *armature, s2d_vec2 at) {
    const s2d_node node = s2d_skeleton_create(s2d_scene_root(scene), armature);
    bench_require_ok(s2d_node_set_position(node, at.x, at.y) && s2d_skeleton_play(node, "swim", NULL) &&
                     s2d_skeleton_set_time(node, 0, rng_float(&game->random, 0, 1)) &&
                     s2d_skeleton_set_speed(node, 0, rng_float(&game->random, 0.8F, 1.2F)));
    return node;
}

static void start_crowd(bench_game *game, s2d_scene *scene) {
    s2d_armature *armature = make_starfish(game, scene);
    bench_start_swarm(game);
    for (size_t i = 0; i < game->count; i++)
        add_swimmer(game, scene, armature, game->sprites.positions[i]);
}

static void start_layered(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene);
    for (s2d_node node = s2d_node_get_first_child(s2d_scene_root(scene)); node.scene;
         node = s2d_node_get_next_sibling(node)) {
        bench_require_ok(s2d_skeleton_play(node, "wave", &(s2d_skeleton_play_desc){.layer = 1}) &&
                         s2d_skeleton_set_weight(node, 1, 0.5F));
    }
}

static void swim(bench_game *game, s2d_scene *scene) {
    bench_step_swarm(game);
    bench_require_ok(s2d_node_set_sibling_positions(s2d_node_get_first_child(s2d_scene_root(scene)),
                                                    game->sprites.positions, game->count));
}

/* Half of them hold something. */
static void start_unseen(bench_game *game, s2d_scene *scene) {
    s2d_armature *armature = make_starfish(game, scene);
    s2d_texture *texture = bench_create_texture(scene, 1);
    for (size_t i = 0; i < IN_VIEW + game->count; i++) {
        const size_t row = i / COLUMNS;
        const s2d_vec2 at =
            i < IN_VIEW
                ? (s2d_vec2){rng_float(&game->random, 0, BENCH_WIDTH), rng_float(&game->random, 0, BENCH_HEIGHT)}
                : (s2d_vec2){(float)(2 * (size_t)BENCH_WIDTH + i % COLUMNS * SPACING), (float)(row * SPACING)};
        const s2d_node node = add_swimmer(game, scene, armature, at);
        if (i % 2)
            bench_create_sprite(s2d_socket_create(node, "a5"), texture, 0, 0);
    }
}

static void sway(bench_game *game, s2d_scene *scene) {
    const float x = BENCH_WIDTH / 2.0F + bench_travel(game->frame, SWAY) / 3;
    bench_require_ok(s2d_camera_set_position(s2d_scene_camera(scene), x, BENCH_HEIGHT / 2.0F));
}

const bench_workload skeletons_workloads[] = {
    {"skeletons", "1,000 skeletons of 30 bones and 100 weighted vertices move, and every bone turns and shifts", 1000,
     .by_mean = true, .start_scene = start_crowd, .step_scene = swim},
    {"skeletons-layered", "the same, with a second animation at half weight on a limb", 1000, .by_mean = true,
     .start_scene = start_layered, .step_scene = swim},
    {"cliff-skeletons-1k", "such skeletons out of view, half with a sprite in a socket, and 100 in view", 1000,
     .by_mean = true, .start_scene = start_unseen, .step_scene = sway},
    {"cliff-skeletons-10k", "the same with 10,000", 10000, .by_mean = true, .start_scene = start_unseen,
     .step_scene = sway},
    {0},
};

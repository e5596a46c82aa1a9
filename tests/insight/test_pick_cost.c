/* Once a frame's own work is done, a pick costs what is near its point, whatever else is in view. */
#include "batch/meshes.h"
#include "scene/world_watch.h"
#include "support/stage.h"

enum { CROWD = 256 };

/* The first is alone, at (100, 500) in the window. */
static s2d_node place(s2d_node node, int i) {
    const int column = i % 16, row = i / 16;
    assert_ok(i == 0 ? s2d_node_set_position(node, 100, 100)
                     : s2d_node_set_position(node, 300 + 30 * (float)column, 50 + 30 * (float)row));
    return node;
}

static s2d_node pick(const stage *s, float x) {
    return s2d_scene_pick(s->scene, x + 1, 499, NULL).node;
}

/* The pick after an update's first finds the bounds that the first has changed. */
static void update_and_pick(const stage *s) {
    s2d_scene_update(s->scene, 0.25F);
    pick(s, 100);
    pick(s, 100);
}

static s2d_scene_stats cost_of_picking(const stage *s, s2d_node expected) {
    const s2d_scene_stats before = s2d_scene_get_stats(s->scene);
    assert_same_node(pick(s, 100), expected);
    const s2d_scene_stats after = s2d_scene_get_stats(s->scene);
    return (s2d_scene_stats){.cull_tests = after.cull_tests - before.cull_tests,
                             .nodes_sorted = after.nodes_sorted - before.nodes_sorted};
}

/* A check puts right where a watch saw its node. */
static int count_checked_watches(const stage *s) {
    for (s2d_link *link = s->scene->world_watches.first; link; link = link->next)
        S2D_OWNER(link, s2d_world_watch, link)->seen.tx = -1;
    pick(s, 100);
    int checked = 0;
    for (s2d_link *link = s->scene->world_watches.first; link; link = link->next)
        checked += S2D_OWNER(link, s2d_world_watch, link)->seen.tx != -1;
    return checked;
}

static void emitters_are_checked_only_after_a_move(void **state) {
    stage *s = *state;
    const s2d_emitter_desc desc = {.max_particles = 4, .lifespan = {1}};
    const s2d_node parent = s2d_node_create(s->root);
    for (int i = 0; i < CROWD; i++)
        place(s2d_emitter_create(parent, &desc), i);
    update_and_pick(s);
    assert_int_equal(count_checked_watches(s), 0);
    assert_ok(s2d_node_translate(parent, 5, 0));
    assert_int_equal(count_checked_watches(s), CROWD);
}

static s2d_mesh_pose (*real_pose_of)(s2d_node node);
static int poses_asked;

static s2d_mesh_pose counted_pose_of(s2d_node node) {
    poses_asked++;
    return real_pose_of(node);
}

static void skeletons_are_asked_for_their_poses_once_in_a_frame(void **state) {
    stage *s = *state;
    const s2d_timeline_key keys[] = {{.time = 0}, {.time = 0.25F, .degrees = 180}};
    const s2d_timeline_desc turn = {"hip", S2D_TIMELINE_ROTATION, keys, .key_count = 2};
    const s2d_skeleton_animation_desc swing = {"swing", 1, .timelines = &turn, .timeline_count = 1};
    s2d_armature *armature = s2d_armature_create(
        s->assets,
        &(s2d_armature_desc){(s2d_bone_desc[]){{.name = "hip"}, {"foot", "hip", .pose.x = 20}}, 2,
                             &(s2d_slot_desc){"shoe", .bone = "foot"}, 1,
                             &(s2d_attachment_desc){.slot = "shoe", .frame = s2d_texture_get_frame(s->white)}, 1,
                             .animations = &swing, .animation_count = 1});
    s2d_node skeletons[CROWD];
    for (int i = 0; i < CROWD; i++) {
        skeletons[i] = place(s2d_skeleton_create(s->root, armature), i);
        assert_ok(s2d_skeleton_play(skeletons[i], "swing", NULL));
    }
    s2d_armature_release(armature);
    assert_same_node(pick(s, 120), skeletons[0]);
    for (int i = 0; i < CROWD; i++) {
        s2d_mesh *mesh = s2d_mesh_of(s->camera, skeletons[i].index);
        real_pose_of = mesh->pose_of;
        mesh->pose_of = counted_pose_of;
    }
    update_and_pick(s);
    assert_null_node(pick(s, 120));
    assert_same_node(pick(s, 80), skeletons[0]);
    assert_int_equal(poses_asked, CROWD);
}

static void only_the_spaces_near_the_point_are_opened(void **state) {
    stage *s = *state;
    s2d_node first = {0};
    for (int i = 0; i < CROWD; i++) {
        const s2d_node outer = place(i % 3 == 0 ? s2d_batch_create(s->root) : s2d_node_create(s->root), i);
        const s2d_node inner = add_sprite(outer, s->white, 0, 0);
        assert_ok(s2d_node_set_grouped(outer, i % 3 == 1) && s2d_node_set_clip_rect(inner, &(s2d_rect){0, 0, 7, 7}));
        place(add_sprite(s->root, s->white, 0, 0), i + 1);
        first = i == 0 ? inner : first;
    }
    update_and_pick(s);
    const s2d_scene_stats cost = cost_of_picking(s, first);
    assert_in_range(cost.cull_tests, 2, 8);
    assert_in_range(cost.nodes_sorted, 1, 8);
}

enum { ROWS = 2 };

static s2d_node add_sorted_layers(const stage *s) {
    s2d_tileset *tileset = s2d_tileset_create(s->assets);
    assert_ok(s2d_tileset_add_frame(tileset, s2d_texture_get_frame(s->white), NULL));
    assert_ok(s2d_node_set_y_sort(s->root, true));
    s2d_node first = {0};
    for (int i = 0; i < CROWD; i++) {
        const s2d_node layer =
            place(s2d_tile_layer_create(s->root, tileset, &(s2d_tile_grid){.columns = 2, .rows = ROWS}), i);
        assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, 2, ROWS}, 1) &&
                  s2d_tile_layer_set_sorted(layer, true));
        first = i == 0 ? layer : first;
    }
    s2d_tileset_release(tileset);
    return first;
}

static void only_the_sorted_layers_near_the_point_are_merged(void **state) {
    stage *s = *state;
    const s2d_node first = add_sorted_layers(s);
    update_and_pick(s);
    assert_in_range(cost_of_picking(s, first).nodes_sorted, ROWS, 8);
}

static void the_rows_of_many_layers_are_merged_in_few_passes(void **state) {
    enum { PASSES = 8 + 1 }; /* a merge sort of the layers, and then among the nodes */
    stage *s = *state;
    add_sorted_layers(s);
    update_and_pick(s);
    const uint64_t before = s2d_scene_get_stats(s->scene).nodes_sorted;
    assert_int_equal(s2d_scene_pick_rect(s->scene, (s2d_rect){0, 0, 800, 600}, NULL, NULL, 0), CROWD);
    assert_in_range(s2d_scene_get_stats(s->scene).nodes_sorted - before, CROWD * ROWS, CROWD * (1 + ROWS * PASSES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(emitters_are_checked_only_after_a_move),
        stage_test(skeletons_are_asked_for_their_poses_once_in_a_frame),
        stage_test(only_the_spaces_near_the_point_are_opened),
        stage_test(only_the_sorted_layers_near_the_point_are_merged),
        stage_test(the_rows_of_many_layers_are_merged_in_few_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Skeletons built in code, and the parts of meshes. */
#include "support/picture.h"
#include "support/stage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define KEYS(...) (const s2d_timeline_key[]){__VA_ARGS__}, .key_count = COUNT(((const s2d_timeline_key[]){__VA_ARGS__}))
#define TIMELINES(...)                                                                                                 \
    .timelines = (const s2d_timeline_desc[]){__VA_ARGS__},                                                             \
    .timeline_count = COUNT(((const s2d_timeline_desc[]){__VA_ARGS__}))
#define HOW(...) (&(s2d_skeleton_play_desc){__VA_ARGS__})

enum { WIDTH = 800, HEIGHT = 600 };

static const s2d_vec2 strip[] = {{0, -5}, {0, 5}, {40, -5}, {40, 5}, {80, -5}, {80, 5}};
static const s2d_vec2 strip_uvs[] = {{0, 1}, {0, 0}, {0.5F, 1}, {0.5F, 0}, {1, 1}, {1, 0}};
static const uint16_t strip_indices[] = {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4};

/* An arm of two bones of 40, with a sleeve over both and a square of 8 at its tip. IK is off. */
static s2d_node add_arm(stage *s, float x, float y) {
    s2d_frame *white = s2d_texture_get_frame(s->white),
              *quarters = s2d_texture_get_frame(texture_quarters(s->assets, 8, 8));
    const s2d_bone_desc bones[] = {{"hand", "lower", .pose.x = 40},
                                   {.name = "upper"},
                                   {"lower", "upper", {.x = 40}, .length = 40},
                                   {"target", .pose = {40, -40}}};
    const s2d_slot_desc slots[] = {{"sleeve", .bone = "upper"}, {"hand", "hand", .color = &RED}};
    const s2d_vertex_weight weights[] = {{2, "upper", .weight = 0.5F}, {2, "lower", .weight = 0.5F},
                                         {3, "upper", .weight = 0.5F}, {3, "lower", .weight = 0.5F},
                                         {4, "lower", .weight = 1},    {5, "lower", .weight = 1}};
    const s2d_attachment_desc attachments[] = {
        {"sleeve", .frame = quarters, .vertices = strip, strip_uvs, 6, strip_indices, 12, weights, COUNT(weights)},
        {"sleeve", "puffed", .frame = quarters, .vertices = strip, strip_uvs, 6, strip_indices, 12, weights,
         COUNT(weights)},
        {"hand", "fist", .frame = white},
        {"hand", "fist", "giant", white, .pose = {.scale_x = 3, .scale_y = 3}}};
    const s2d_skeleton_mark marks[] = {{0.75F, .name = "late"}, {0, .name = "start"}, {0.25F, "early", .bone = "hand"}};
    const s2d_skeleton_animation_desc animations[] = {
        {"swing", 2, TIMELINES({"upper", S2D_TIMELINE_ROTATION, KEYS({0}, {1, .degrees = 90})}), marks, 3},
        {"bend", 1, 1, TIMELINES({"lower", S2D_TIMELINE_ROTATION, KEYS({0, .degrees = -90})})},
        {"both", 1,
         TIMELINES({"upper", S2D_TIMELINE_ROTATION, KEYS({0, .degrees = 170})},
                   {"lower", S2D_TIMELINE_ROTATION, KEYS({0, .degrees = 30})})},
        {"back", 1, TIMELINES({"upper", S2D_TIMELINE_ROTATION, KEYS({0, .degrees = -170})})},
        {"throw", 2,
         TIMELINES({"hand", S2D_TIMELINE_POSITION, KEYS({0, .ease = S2D_EASE_BACK_OUT}, {1, .x = 500})},
                   {"lower", S2D_TIMELINE_SCALE, KEYS({0, .x = 1, .y = 1}, {1, .x = 2, .y = 1})})},
        {"show", 2, 1,
         TIMELINES(
             {"hand", S2D_TIMELINE_COLOR, KEYS({0, .color = RED}, {1, .color = BLUE})},
             {"hand", S2D_TIMELINE_ORDER, KEYS({0, .x = 1}, {1.5F, .x = -1})},
             {"sleeve", S2D_TIMELINE_ATTACHMENT, KEYS({0, .attachment = "puffed"})},
             {"sleeve", S2D_TIMELINE_DEFORM, KEYS({0}, {1, .offsets = (s2d_vec2[6]){[5] = {0, 20}}}), "puffed"})}};
    const s2d_ik_desc ik = {"reach", "lower", "target", .with_parent = true, .slack = 1};
    s2d_armature *armature =
        s2d_armature_create(s->assets, &(s2d_armature_desc){bones, 4, slots, 2, attachments, 4, &ik, 1, animations,
                                                            .animation_count = COUNT(animations)});
    const s2d_node arm = s2d_skeleton_create(s->root, armature);
    s2d_armature_release(armature);
    assert_ok(s2d_node_set_position(arm, x, y));
    return arm;
}

static s2d_vec2 place_of(s2d_node arm, const char *bone) {
    const s2d_affine m = s2d_skeleton_get_bone_transform(arm, bone);
    return (s2d_vec2){m.tx, m.ty};
}

static float angle_of(s2d_node arm, const char *bone) {
    return s2d_skeleton_get_bone_pose(arm, bone).rotation;
}

static void play_frames(stage *s, int frames) {
    for (int i = 0; i < frames; i++) {
        s2d_scene_update(s->scene, 1.0F / 64);
        count_visible(s->camera);
    }
}

static void keys_lead_round_only_if_a_pass_follows(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300);
    assert_point(place_of(arm, "hand"), 80, 0, 1e-4);
    assert_ok(s2d_skeleton_play(arm, NULL, HOW(.times = 2)));
    s2d_scene_update(s->scene, 1);
    assert_point(place_of(arm, "hand"), 0, -80, 1e-4);
    assert_ok(s2d_skeleton_play(arm, "swing", HOW(.times = 2)));
    s2d_scene_update(s->scene, 0.5F);
    assert_near(angle_of(arm, "upper"), 45, 1e-4);
    s2d_scene_update(s->scene, 2);
    assert_near(angle_of(arm, "upper"), 90, 1e-4);
    assert_true(s2d_skeleton_is_playing(arm, 0));
    s2d_scene_update(s->scene, 9);
    assert_true(!s2d_skeleton_is_playing(arm, 0) && !s2d_node_get_updating(arm) && angle_of(arm, "upper") == 90);
    assert_refused(s2d_skeleton_play(arm, "swim", NULL));
    assert_error_has("the nearest is \"swing\"");
}

static void a_cross_fade_takes_the_shorter_way(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300);
    assert_ok(s2d_skeleton_play(arm, "both", NULL) && s2d_skeleton_play(arm, "back", HOW(.fade = 1)));
    assert_near(angle_of(arm, "upper"), 170, 1e-3);
    s2d_scene_update(s->scene, 0.5F);
    assert_near(angle_of(arm, "upper"), 180, 1e-3);
    assert_near(angle_of(arm, "lower"), 15, 1e-3);
    /* It does not jump when it is interrupted. */
    for (int i = 0; i < 3; i++) {
        const s2d_vec2 before = place_of(arm, "hand");
        assert_ok(s2d_skeleton_play(arm, "back", HOW(.fade = 1, .restart = true)));
        assert_point(place_of(arm, "hand"), before.x, before.y, 1e-2);
        s2d_scene_update(s->scene, 0.2F);
    }
    /* And the shares add up, however many there are. */
    assert_ok(s2d_skeleton_play(arm, "bend", NULL));
    for (int i = 0; i < 12; i++) {
        assert_ok(s2d_skeleton_play(arm, "bend", HOW(.fade = 1, .restart = true)));
        s2d_scene_update(s->scene, 0.1F);
        assert_near(angle_of(arm, "lower"), -90, 1e-3);
    }
    assert_ok(s2d_skeleton_stop(arm, 0, 1));
    s2d_scene_update(s->scene, 1);
    assert_point(place_of(arm, "hand"), 80, 0, 1e-3);
}

static void layers_change_only_what_they_key(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300);
    assert_ok(s2d_skeleton_play(arm, "bend", HOW(.layer = 3)) && s2d_skeleton_play(arm, "swing", NULL));
    s2d_scene_update(s->scene, 0.5F);
    assert_true(angle_of(arm, "upper") == 45 && angle_of(arm, "lower") == -90);
    assert_ok(s2d_skeleton_play(arm, "both", HOW(.layer = 4, .bone = "lower")) &&
              s2d_skeleton_set_weight(arm, 4, 0.25F));
    assert_true(angle_of(arm, "upper") == 45 && angle_of(arm, "lower") == -60);
    assert_ok(s2d_skeleton_play(arm, "both", HOW(.layer = 4, .additive = true)) && s2d_skeleton_set_weight(arm, 4, 1));
    assert_true(angle_of(arm, "upper") == 215 && angle_of(arm, "lower") == -60);
    assert_ok(s2d_skeleton_set_bone_rotation(arm, "upper", 7));
    assert_true(angle_of(arm, "upper") == 7);
    assert_ok(s2d_skeleton_reset_bone(arm, "upper"));
    assert_true(angle_of(arm, "upper") == 215);
}

static void ik_reaches_a_world_point(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300), hand = s2d_socket_create(arm, "hand");
    assert_ok(s2d_skeleton_set_ik_weight(arm, "reach", 1));
    assert_point(place_of(arm, "lower"), 40, 0, 1e-3);
    assert_point(s2d_node_get_position(hand), 40, -40, 1e-3);
    assert_near(s2d_node_get_rotation(hand), 90, 1e-3);
    assert_ok(s2d_node_set_scale(arm, -2, 2) && s2d_skeleton_set_bone_world_position(arm, "target", 310, 380));
    assert_point(s2d_node_to_world(hand, 0, 0), 310, 380, 1e-2);
    assert_ok(s2d_skeleton_set_bone_position(arm, "target", 0, 500));
    assert_point(place_of(arm, "hand"), 0, 80, 1e-3);
    assert_ok(s2d_skeleton_set_ik_weight(arm, "reach", 0.5F));
    assert_point(place_of(arm, "lower"), 40 / sqrt(2), 40 / sqrt(2), 1e-3);
}

typedef struct diary {
    char text[512];
    bool follows_up, destroys;
} diary;

static void note(void *user, s2d_node arm, const s2d_skeleton_event *event) {
    diary *d = user;
    const char *what = event->type == S2D_SKELETON_EVENT_MARK   ? event->mark.name
                       : event->type == S2D_SKELETON_EVENT_LOOP ? "loop"
                                                                : "end";
    const size_t length = strlen(d->text);
    (void)snprintf(d->text + length, sizeof d->text - length, "%s@%g ", what, angle_of(arm, "upper"));
    if (event->type == S2D_SKELETON_EVENT_END && d->follows_up)
        s2d_skeleton_play(arm, "swing", NULL);
    if (d->destroys)
        s2d_node_destroy(arm);
}

static void a_long_update_skips_no_event(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300);
    diary d = {.follows_up = true};
    assert_ok(s2d_skeleton_play(arm, "bend", NULL) && s2d_skeleton_set_callback(arm, note, &d));
    s2d_scene_update(s->scene, 3.5F);
    assert_string_equal(d.text, "end@0 start@0 early@22.5 late@67.5 loop@0 start@0 early@22.5 ");
    assert_near(s2d_skeleton_get_time(arm, 0), 0.5, 1e-6);
    d = (diary){.destroys = true};
    s2d_scene_update(s->scene, 9);
    assert_string_equal(d.text, "late@67.5 ");
}

static void an_unseen_skeleton_sleeps_and_nobody_can_tell(void **state) {
    stage *s = *state;
    const s2d_node arms[] = {add_arm(s, 400, 300), add_arm(s, 5000, 300)};
    s2d_node swords[2];
    diary heard[2] = {0};
    for (int i = 0; i < 2; i++) {
        swords[i] = add_sprite(s2d_socket_create(arms[i], "hand"), s->white, 10, 0);
        assert_ok(s2d_skeleton_play(arms[i], "swing", NULL) && s2d_skeleton_set_callback(arms[i], note, &heard[i]));
    }
    for (int frame = 1; frame <= 400; frame++) {
        play_frames(s, 1);
        assert_string_equal(heard[1].text, heard[0].text);
        if (frame % 45 == 0) {
            const s2d_vec2 seen = s2d_node_to_world(swords[0], 0, 0);
            assert_point(s2d_node_to_world(swords[1], 0, 0), seen.x + 4600, seen.y, 1e-2);
        }
    }
    s2d_node_destroy(arms[0]);
    assert_ok(s2d_skeleton_set_callback(arms[1], NULL, NULL));
    play_frames(s, 16);
    const uint64_t transforms = s2d_scene_get_stats(s->scene).transforms_computed;
    play_frames(s, 48);
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed, transforms);
    assert_near(angle_of(arms[1], "upper"), 67.5, 1e-3);
}

static void a_torch_in_its_hand_sleeps_and_leaves_the_same_trail(void **state) {
    stage *s = *state;
    s2d_particle particles[2][20];
    for (int unseen = 0; unseen < 2; unseen++) {
        const s2d_node arm = add_arm(s, unseen ? 5400 : 400, 300), hand = s2d_socket_create(arm, "hand");
        const s2d_node torch =
            s2d_emitter_create(hand, &(s2d_emitter_desc){.max_particles = 20, .lifespan = {0.5F, 0}, .rate = 29});
        assert_ok(s2d_light_create(hand, NULL).scene && s2d_skeleton_play(arm, "swing", NULL));
        s2d_action_run(arm, s2d_forever(s2d_back_and_forth(s2d_move_by(50, 0, 1, S2D_EASE_LINEAR))));
        play_frames(s, 16);
        const uint64_t transforms = s2d_scene_get_stats(s->scene).transforms_computed;
        play_frames(s, 184);
        assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed == transforms, unseen);
        assert_in_range(s2d_emitter_list_particles(torch, particles[unseen], 20), 14, 15);
        s2d_node_destroy(arm);
    }
    for (size_t i = 0; i < 14; i++)
        assert_point(particles[1][i].position, particles[0][i].position.x + 5000, particles[0][i].position.y, 0.05);
}

static void a_socket_follows_the_skeleton_that_it_is_moved_to(void **state) {
    stage *s = *state;
    const s2d_node giver = add_arm(s, 400, 300), still = add_arm(s, 400, 300), asleep = add_arm(s, 5000, 300);
    const s2d_node hand = s2d_socket_create(giver, "hand");
    assert_ok(s2d_skeleton_play(giver, "swing", NULL) && s2d_skeleton_play(asleep, "swing", NULL));
    for (int i = 0; i < 2; i++) {
        const s2d_node taker = i ? asleep : still;
        play_frames(s, 20);
        assert_ok(s2d_node_set_parent(hand, taker));
        play_frames(s, 20);
        const s2d_vec2 at = s2d_node_get_position(hand);
        const s2d_affine bone = s2d_skeleton_get_bone_transform(taker, "hand");
        assert_point(at, bone.tx, bone.ty, 1e-3);
    }
}

/* Each is in view for a while, though its skeleton is far out of it when that falls asleep. */
static void what_swings_into_view_is_drawn(void **state) {
    stage *s = *state;
    const s2d_node thrower = add_arm(s, -1110, 300), bearer = add_arm(s, 400, 1000);
    const s2d_node kite = add_sprite(s2d_socket_create(bearer, "hand"), s->white, 400, 0);
    assert_ok(s2d_skeleton_play(thrower, "throw", NULL) && s2d_skeleton_play(bearer, "swing", NULL));
    assert_ok(s2d_action_run(bearer, s2d_repeat(s2d_move_by(1, 0, 1, S2D_EASE_LINEAR), S2D_FOREVER)).scene);
    play_frames(s, 128);
    assert_int_equal(count_visible(s->camera), 0);
    play_frames(s, 64);
    assert_visible(s->camera, thrower, kite);
}

/* The same triangles as a mesh, from the getter. */
static s2d_image *draw_as_mesh(stage *s, s2d_node arm) {
    s2d_vec2 points[6];
    s2d_vertex vertices[6];
    assert_int_equal(s2d_skeleton_list_vertices(arm, "sleeve", points, 6), 6);
    for (int i = 0; i < 6; i++)
        vertices[i] = (s2d_vertex){s2d_node_to_world(arm, points[i].x, points[i].y), strip_uvs[i], WHITE};
    const s2d_node mesh = s2d_mesh_create(s->root, s2d_frame_get_texture(s2d_skeleton_get_slot(arm, "sleeve").frame));
    assert_ok(s2d_mesh_set_triangles(mesh, vertices, 6, strip_indices, 12) && s2d_node_set_visible(arm, false));
    s2d_image *image = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    s2d_node_destroy(mesh);
    s2d_node_set_visible(arm, true);
    return image;
}

static void the_shader_skins_as_the_getters_do(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300);
    assert_ok(s2d_node_set_scale(arm, 2, -3) && s2d_node_set_size(arm, 20, 10) && s2d_node_set_anchor(arm, 1, 1));
    assert_ok(s2d_skeleton_play(arm, "swing", NULL) && s2d_skeleton_play(arm, "bend", HOW(.layer = 1)) &&
              s2d_skeleton_set_attachment(arm, "hand", NULL));
    for (int deformed = 0; deformed <= 1; deformed++) {
        picture_cost(s->scene, WIDTH, HEIGHT);
        assert_ok(!deformed || s2d_skeleton_play(arm, "show", HOW(.layer = 2)));
        s2d_scene_update(s->scene, 0.4F);
        s2d_image *skinned = picture_draw(s->scene, WIDTH, HEIGHT, BLACK), *plain = draw_as_mesh(s, arm);
        assert_true(picture_count_color(skinned, YELLOW, 0) > 500);
        assert_similar_picture(skinned, plain, 1, 8);
        s2d_image_destroy(skinned);
        s2d_image_destroy(plain);
    }
    s2d_vec2 points[6] = {0};
    assert_ok(s2d_skeleton_stop(arm, 0, 0) && s2d_skeleton_list_vertices(arm, "sleeve", points, 6));
    assert_point(points[3], 37.5, 2.5, 1e-3);
    assert_point(points[5], 40 - 5 - 8, 40, 1e-3);
}

static void expect_pixel(stage *s, int x, int y, s2d_color color) {
    s2d_image *image = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    assert_pixel(image, x, y, color, 2);
    s2d_image_destroy(image);
}

static void slots_have_colours_an_order_and_skins(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300);
    expect_pixel(s, 478, 302, RED);
    assert_ok(s2d_skeleton_play(arm, "show", NULL));
    s2d_scene_update(s->scene, 0.5F);
    expect_pixel(s, 478, 302, s2d_rgb(128, 0, 128));
    s2d_scene_update(s->scene, 1);
    expect_pixel(s, 478, 297, YELLOW);
    expect_pixel(s, 490, 300, BLACK);
    assert_int_equal(s2d_skeleton_get_slot(arm, "hand").order, 0);
    assert_ok(s2d_skeleton_set_skin(arm, "giant"));
    expect_pixel(s, 490, 300, BLUE);
    assert_rect(s2d_node_get_local_bounds(arm), 0, -12, 92, 37, 1e-3);
    assert_ok(s2d_node_set_opacity(arm, 0.5F)); /* the hand does not show through the sleeve */
    expect_pixel(s, 478, 297, s2d_rgb(128, 128, 0));
    assert_ok(s2d_skeleton_set_slot_color(arm, "hand", GREEN) && s2d_node_set_color(arm, s2d_rgb(0, 128, 0)));
    expect_pixel(s, 490, 300, s2d_rgb(0, 64, 0));
}

static void a_material_spans_the_setup_pose(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300);
    s2d_material *material =
        s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return vec4(s2d_quad_point(), 0.0, 1.0); }");
    assert_ok(s2d_node_set_material(arm, material) && s2d_skeleton_set_bone_scale(arm, "upper", 0.5F, 1));
    s2d_material_release(material);
    expect_pixel(s, 423, 300, s2d_rgb(65, 133, 0)); /* of 92 by 24, with the giant's fist */
}

static void a_crowd_batches_with_sprites_and_uploads_only_poses(void **state) {
    stage *s = *state;
    const s2d_node first = add_arm(s, 100, 300);
    assert_ok(s2d_skeleton_play(first, "swing", NULL));
    for (int i = 1; i < 50; i++) {
        add_sprite(s->root, s->white, 10 * (float)i, 100);
        assert_ok(s2d_node_set_position(s2d_node_clone(first, s->root), 100 + 10 * (float)i, 300));
    }
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).draw_calls, 1);
    const size_t built = s2d_scene_get_stats(s->scene).quads_built, requests = s->heap.requests;
    s2d_scene_update(s->scene, 0.5F);
    assert_in_range(picture_cost(s->scene, WIDTH, HEIGHT).bytes_uploaded, 50 * 4 * 24, 50 * 4 * 80);
    assert_true(s2d_scene_get_stats(s->scene).quads_built == built && s->heap.requests == requests);
    assert_true(angle_of(s2d_node_get_last_child(s->root), "upper") == 45);
    assert_ok(s2d_node_set_paused(s->root, true));
    s2d_scene_update(s->scene, 0.5F);
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).bytes_uploaded, 0);
}

static void it_is_picked_explained_and_redrawn_by_its_pose(void **state) {
    stage *s = *state;
    const s2d_node arm = add_arm(s, 400, 300);
    const s2d_draw_desc desc = {.width = WIDTH, .height = HEIGHT};
    assert_ok(s2d_node_add_filter(arm, s2d_filter_blur(0.1F)) && s2d_skeleton_play(arm, "swing", NULL));
    assert_same_node(s2d_camera_pick(s->camera, 460, 300, NULL).node, arm);
    expect_pixel(s, 460, 297, YELLOW);
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &desc));
    assert_false(s2d_scene_needs_draw(s->scene));
    s2d_scene_update(s->scene, 1);
    assert_true(s2d_scene_needs_draw(s->scene));
    assert_null_node(s2d_camera_pick(s->camera, 460, 300, NULL).node);
    assert_same_node(s2d_camera_pick(s->camera, 400, 360, &(s2d_pick_desc){.min_alpha = 0.5F}).node, arm);
    expect_pixel(s, 397, 240, YELLOW);
    char why[256];
    assert_ok(s2d_node_set_position(arm, -20, 300));
    s2d_node_explain_visibility(arm, s->camera, why, sizeof why);
    assert_non_null(strstr(why, "left"));
}

static void a_mesh_has_parts(void **state) {
    stage *s = *state;
    const s2d_color grey = {128, 128, 128, 255};
    s2d_texture *black = texture_solid(s->assets, 4, 4, BLACK), *middle = texture_solid(s->assets, 4, 4, grey);
    const s2d_mesh_part parts[] = {{1, black, .dark = RED},
                                   {1, middle, .dark = BLUE},
                                   {1, middle, S2D_BLEND_ADDITIVE, CLEAR},
                                   {1, middle, S2D_BLEND_MULTIPLY, CLEAR},
                                   {1, NULL, S2D_BLEND_DIFFERENCE, CLEAR}};
    const s2d_color expected[] = {
        RED, {128, 128, 127, 255}, {228, 228, 100, 255}, {50, 50, 0, 255}, {155, 155, 100, 255}, YELLOW};
    s2d_vertex vertices[3 * COUNT(expected)];
    for (size_t i = 0; i < COUNT(vertices); i++) {
        const size_t left = 100 * (i / 3);
        vertices[i] = (s2d_vertex){{(float)left + (i % 3 == 1 ? 90.0F : 0), i % 3 == 2 ? 90 : 0}, {0.5F, 0.5F}, YELLOW};
    }
    add_box(s->root, 400, 300, WIDTH, HEIGHT, s2d_rgb(100, 100, 100));
    const s2d_node mesh = s2d_mesh_create(s->root, NULL);
    assert_ok(s2d_mesh_set_parts(mesh, parts, COUNT(parts)) &&
              s2d_mesh_set_triangles(mesh, vertices, COUNT(vertices), NULL, 0));
    s2d_texture_release(black);
    assert_ok(s2d_node_clone(mesh, s->root).scene);
    s2d_node_destroy(mesh);
    s2d_image *image = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_pixel(image, 100 * (int)i + 10, 10, expected[i], 2);
    s2d_image_destroy(image);
}

static void a_bad_desc_names_its_fault(void **state) {
    stage *s = *state;
    s2d_bone_desc bones[] = {{"a", .parent = "b"}, {"b", .parent = "a"}};
    s2d_timeline_key keys[] = {{.time = 1}, {.time = 0}};
    const s2d_skeleton_animation_desc walk = {"walk", TIMELINES({"b", .keys = keys, .key_count = 2})};
    s2d_armature_desc desc = {bones, 2, .animations = &walk, .animation_count = 1};
    assert_refused(s2d_armature_create(s->assets, &desc));
    assert_error_has("lead round in a circle");
    bones[0].parent = NULL;
    assert_refused(s2d_armature_create(s->assets, &desc));
    assert_error_has("the animation \"walk\": the timeline of \"b\": ");
    keys[1] = (s2d_timeline_key){2, .degrees = NAN};
    assert_refused(s2d_armature_create(s->assets, &desc));
    keys[1].degrees = 0;
    assert_ok(s2d_armature_create(s->assets, &desc));
    desc.ik = &(s2d_ik_desc){.bone = "a", .target = "b"};
    desc.ik_count = 1;
    assert_refused(s2d_armature_create(s->assets, &desc));
    assert_error_has("the bone \"a\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(keys_lead_round_only_if_a_pass_follows),
        stage_test(a_cross_fade_takes_the_shorter_way),
        stage_test(layers_change_only_what_they_key),
        stage_test(ik_reaches_a_world_point),
        stage_test(a_long_update_skips_no_event),
        stage_test(an_unseen_skeleton_sleeps_and_nobody_can_tell),
        stage_test(a_torch_in_its_hand_sleeps_and_leaves_the_same_trail),
        stage_test(a_socket_follows_the_skeleton_that_it_is_moved_to),
        stage_test(what_swings_into_view_is_drawn),
        stage_test(the_shader_skins_as_the_getters_do),
        stage_test(slots_have_colours_an_order_and_skins),
        stage_test(a_material_spans_the_setup_pose),
        stage_test(a_crowd_batches_with_sprites_and_uploads_only_poses),
        stage_test(it_is_picked_explained_and_redrawn_by_its_pose),
        stage_test(a_mesh_has_parts),
        stage_test(a_bad_desc_names_its_fault),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

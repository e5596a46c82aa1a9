/* State that comes back from a file, though it is no plain value of a node's. */
#include "scene_files/fixture.h"

#include <string.h>

static s2d_node save_and_load(stage *s, s2d_node node) {
    assert_ok(s2d_node_save(node, "a.json"));
    const s2d_node loaded = s2d_node_load(s->root, "a.json");
    assert_ok(loaded.scene && s2d_node_save(loaded, "b.json"));
    assert_same_files("a.json", "b.json");
    return loaded;
}

static void a_skeleton_keeps_its_layers_and_what_the_game_holds(void **state) {
    stage *s = *state;
    write_root("arm.json", "{'kind': 'skeleton', 'armature': {'file': 'art/arm_ske.json', 'atlas': 'art/atlas.json'},"
                           "'animation': 'wave', 'layers': [{}, {'animation': 'wave', 'weight': 0}]}");
    for (int i = 0; i < 2; i++) {
        const s2d_node arm = i ? spawn(s->root, "arm.json") : s2d_node_load(s->root, "arm.json");
        assert_ok(s2d_skeleton_play(arm, "wave", &(s2d_skeleton_play_desc){.layer = 3, .times = 2, .additive = true}));
        assert_ok(s2d_skeleton_set_speed(arm, 3, 0.5F) && s2d_skeleton_set_bone_position(arm, "hand", 0, 7));
        assert_ok(s2d_skeleton_set_slot_color(arm, "box", RED) && s2d_skeleton_set_attachment(arm, "box", NULL));
        s2d_scene_update(s->scene, 2.25F);
        const s2d_node loaded = save_and_load(s, arm);
        assert_file_has("a.json", "{'animation': 'wave', 'weight': 0}");
        assert_true(s2d_skeleton_get_weight(loaded, 1) == 0 && s2d_skeleton_get_slot(loaded, "box").color.g == 0);
        assert_string_equal(s2d_skeleton_get_slot(loaded, "box").attachment, "");
        assert_near(s2d_skeleton_get_bone_pose(loaded, "root").rotation,
                    s2d_skeleton_get_bone_pose(arm, "root").rotation, 1e-3);
        assert_near(s2d_skeleton_get_bone_pose(loaded, "hand").y, 7, 0);
        s2d_scene_update(s->scene, 1.7F);
        assert_true(s2d_skeleton_is_playing(loaded, 3));
        s2d_scene_update(s->scene, 0.1F);
        assert_false(s2d_skeleton_is_playing(loaded, 3));
    }
}

static void a_skeletons_pictures_keep_their_normal_maps(void **state) {
    stage *s = *state;
    write_root("arm.json", "{'kind': 'skeleton', 'armature': {'file': 'art/arm_ske.json', 'atlas': 'art/atlas.json'}}");
    const s2d_node arm = s2d_node_load(s->root, "arm.json");
    s2d_frame *normals = s2d_texture_get_frame(s2d_texture_load(s->assets, "art/normals.png", NULL));
    s2d_frame *pictures[] = {s2d_texture_get_frame(s2d_texture_load(s->assets, "art/sheet.png", NULL)),
                             s2d_atlas_find_frame(s2d_atlas_load(s->assets, "art/atlas.json", NULL), "box")};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(s2d_node_save(arm, "a.json"));
        assert_file_lacks("a.json", "art/normals.png");
        assert_ok(s2d_frame_set_normal_map(pictures[i], normals));
        save_and_load(s, arm);
        assert_file_has("a.json", "art/normals.png");
        assert_ok(s2d_frame_set_normal_map(pictures[i], NULL));
    }
}

static void a_layers_weight_is_tweened_and_reloaded_while_it_plays_on(void **state) {
    stage *s = *state;
    write_root("arm.json", "{'kind': 'skeleton', 'armature': {'file': 'art/arm_ske.json', 'atlas': 'art/atlas.json'},"
                           "'layers': [{'animation': 'wave'}]}");
    const s2d_node edited = spawn(s->root, "arm.json"), faded = spawn(s->root, "arm.json");
    s2d_action_run(faded, s2d_tween_property("layers.0.weight", s2d_variant_from_number(0), 0.5F, S2D_EASE_LINEAR));
    s2d_scene_update(s->scene, 0.25F);
    assert_near(s2d_skeleton_get_weight(faded, 0), 0.5, 1e-5);
    s2d_scene_update(s->scene, 0.5F);
    write_root("arm.json", "{'kind': 'skeleton', 'armature': {'file': 'art/arm_ske.json', 'atlas': 'art/atlas.json'},"
                           "'layers': [{'animation': 'wave', 'weight': 0.25}]}");
    assert_int_equal(s2d_assets_reload(s->assets).scenes, 1);
    assert_true(s2d_skeleton_get_weight(faded, 0) == 0 && s2d_skeleton_get_weight(edited, 0) == 0.25F);
    assert_true(s2d_skeleton_get_time(faded, 0) == 0.75F && s2d_skeleton_get_time(edited, 0) == 0.75F);
}

static void a_sprite_keeps_the_frame_that_followed_its_animation(void **state) {
    stage *s = *state;
    write_root("dying.json", "{'kind': 'sprite', 'animation': {'atlas': 'art/atlas.json', 'tag': 'run', 'times': 1}}");
    s2d_frame *grave = s2d_texture_get_frame(s2d_texture_load(s->assets, "art/dot.png", NULL));
    for (int i = 0; i < 2; i++) {
        const s2d_node sprite = i ? spawn(s->root, "dying.json") : s2d_node_load(s->root, "dying.json");
        s2d_scene_update(s->scene, 9);
        save_and_load(s, sprite);
        assert_file_lacks("a.json", "'frame'");
        assert_ok(s2d_sprite_set_frame(sprite, grave));
        const s2d_node loaded = save_and_load(s, sprite), spawned = spawn(s->root, "a.json");
        s2d_scene_update(s->scene, 1);
        assert_true(s2d_sprite_get_frame(loaded) == grave && s2d_sprite_get_frame(spawned) == grave);
    }
}

static void a_clip_keeps_the_passes_that_it_has_left(void **state) {
    stage *s = *state;
    write_root("clip.json", "{'children': [{'kind': 'keyframe player', 'keyframes': {'times': 3, 'tracks': ["
                            "{'property': 'flash', 'keys': [{'value': 0}, {'time': 1, 'value': 1}]}]}}]}");
    const s2d_node top = s2d_node_load(s->root, "clip.json");
    s2d_scene_update(s->scene, 1.5F);
    const s2d_node player = s2d_node_get_first_child(save_and_load(s, top));
    s2d_scene_update(s->scene, 1.25F);
    assert_true(s2d_keyframe_player_get_playing(player));
    s2d_scene_update(s->scene, 0.5F);
    assert_false(s2d_keyframe_player_get_playing(player));
}

static void check_caption(s2d_node control, float size, s2d_color color) {
    const s2d_node label = s2d_control_get_label(control);
    const s2d_color own = s2d_label_get_text_color(label);
    assert_near(s2d_label_get_style(label).size, size, 0);
    assert_memory_equal(&own, &color, sizeof color);
}

static void a_caption_takes_from_the_theme_what_it_leaves_out(void **state) {
    stage *s = *state;
    assert_ok(s2d_node_set_theme(s->root, &(s2d_theme){.text_size = 12, .text_color = RED}));
    write_root("small.json", "{'kind': 'button', 'children': [{'kind': 'label', 'style': {'size': 9}}]}");
    write_root("white.json", "{'kind': 'button', 'children': [{'kind': 'label', 'text-color': '#fff'}]}");
    const s2d_node small = s2d_node_load(s->root, "small.json"), white = spawn(s->root, "white.json");
    const s2d_node late = s2d_node_create_by_name(s->root, "button");
    s2d_scene_update(s->scene, 0);
    s2d_label_create(late, "a", &(s2d_text_style){.size = 7});
    s2d_scene_update(s->scene, 0);
    const s2d_node copies[] = {save_and_load(s, small), save_and_load(s, white), save_and_load(s, late)};
    s2d_scene_update(s->scene, 0);
    for (int i = 0; i < 2; i++) {
        check_caption(i ? copies[0] : small, 9, RED);
        check_caption(i ? copies[1] : white, 12, WHITE);
        check_caption(i ? copies[2] : late, 7, RED);
    }
    save_and_load(s, white);
    assert_file_lacks("a.json", "overrides");

    write_root("other.json", "{'prefab': 'white.json', 'overrides': {'#0': null}, 'children': [{'kind': 'label'}]}");
    const s2d_node other = s2d_node_load(s->root, "other.json");
    s2d_scene_update(s->scene, 0);
    check_caption(other, 12, RED);
}

static void a_caption_with_a_layout_is_measured_in_the_themes_size(void **state) {
    stage *s = *state;
    write_root("a.json", "{'kind': 'button', 'children': [{'kind': 'label', 'text': 'abc', 'layout': {'grow': 1}}]}");
    const s2d_node loaded = s2d_node_load(s->root, "a.json"), made = s2d_button_create(s->root, "abc", NULL, NULL);
    s2d_scene_update(s->scene, 0);
    assert_near(s2d_node_get_size(loaded).x, s2d_node_get_size(made).x, 0);
}

static void a_zero_that_is_written_means_none(void **state) {
    stage *s = *state;
    write_root("torch.json", "{'kind': 'light', 'light': {'intensity': 0, 'edge': 0, 'radius': null}}");
    const s2d_node torch = save_and_load(s, s2d_node_load(s->root, "torch.json"));
    assert_file_has("a.json", "'intensity': 0,");
    assert_true(s2d_light_get_desc(torch).intensity < 1e-5F && s2d_light_get_desc(torch).radius == 200);

    write_root("puff.json", "{'kind': 'emitter', 'emitter': {'rate': 0, 'burst': 5, 'destroy-when-done': true}}");
    const s2d_node puff = spawn(s->root, "puff.json");
    s2d_scene_update(s->scene, 9);
    assert_false(s2d_node_is_valid(puff));

    write_root("smoke.json", "{'kind': 'emitter', 'emitter': {'rate': 9}}");
    const s2d_node smoke = spawn(s->root, "smoke.json");
    assert_ok(s2d_emitter_set_desc(smoke, NULL));
    assert_true(s2d_emitter_get_desc(save_and_load(s, smoke)).rate == 0);
    assert_file_has("a.json", "'emitter': {'rate': null}");
}

static void what_a_person_would_write_is_read_as_meant(void **state) {
    stage *s = *state;
    write_root("sign.json", "{'kind': 'sprite', 'frame': {'file': 'art/dot.png', 'filter': 'nearest'},"
                            "'clip-rect': [0, 0, 3, 2], 'filters': [{'type': 'blur', 'radius': 2},"
                            "{'type': 'glow', 'color': '#f00'}, {'type': 'vignette', 'amount': 0}]}");
    const s2d_node sign = save_and_load(s, s2d_node_load(s->root, "sign.json")), instance = spawn(s->root, "sign.json");
    assert_file_has("a.json", "{'type': 'blur', 'radius': 2}");
    assert_file_has("a.json", "'filter': 'nearest'");
    assert_true(s2d_node_get_property(sign, "filters.1.amount").number == 1 &&
                s2d_node_get_property(sign, "filters.2.amount").number == 0);
    assert_ok(s2d_node_set_property(instance, "clip-rect.w", s2d_variant_from_number(1)));
    assert_near(s2d_node_get_property(save_and_load(s, instance), "clip-rect.h").number, 2, 0);
    assert_file_has("a.json", "'clip-rect': [0, 0, 1, 2]");
}

static void a_misspelt_track_is_warned_of(void **state) {
    stage *s = *state;
    write_root("a.json", "{'children': [{'kind': 'keyframe player', 'keyframes': {'tracks': ["
                         "{'property': 'opacty', 'keys': [{'value': 0}]}]}}]}");
    spawn(s->root, "a.json");
    spawn(s->root, "a.json");
    s2d_scene_update(s->scene, 0);
    assert_int_equal(s->log.counts[S2D_LOG_WARNING], 1);
    assert_non_null(strstr(s->log.text, "the nearest is \"opacity\""));
}

static void a_clip_shows_its_start_before_any_time_has_passed(void **state) {
    stage *s = *state;
    write_root("a.json", "{'children': [{'kind': 'keyframe player', 'keyframes': {'tracks': ["
                         "{'property': 'opacity', 'keys': [{'value': 0}, {'time': 1, 'value': 1}]}]}}]}");
    const s2d_node spawned = spawn(s->root, "a.json"), loaded = s2d_node_load(s->root, "a.json");
    assert_near(s2d_node_get_opacity(spawned), 0, 0);
    s2d_scene_update(s->scene, 0);
    assert_near(s2d_node_get_opacity(loaded), 0, 0);
    s2d_scene_update(s->scene, 0.5F);
    assert_near(s2d_node_get_opacity(spawned) + s2d_node_get_opacity(loaded), 1, 0);
}

static void borders_are_overridden_whole_as_the_frame_may_be_another(void **state) {
    stage *s = *state;
    write_root("panel.json", "{'kind': 'nine-slice'}");
    const s2d_node panel = spawn(s->root, "panel.json");
    s2d_frame *frame = s2d_frame_create(s2d_texture_load(s->assets, "art/sheet.png", NULL),
                                        &(s2d_frame_desc){.borders = {2, 2, 1, 1}});
    assert_ok(s2d_nine_slice_set_frame(panel, frame) && s2d_nine_slice_set_borders(panel, &(s2d_borders){.top = 3}));
    const s2d_borders borders = s2d_nine_slice_get_borders(save_and_load(s, panel));
    assert_true(borders.left == 0 && borders.top == 3);
}

static void a_node_stays_where_a_pin_that_has_ended_left_it(void **state) {
    stage *s = *state;
    const s2d_node tag = s2d_node_create(s->root), hero = s2d_node_create(s->root);
    assert_ok(s2d_node_set_position(hero, 5, 6) && s2d_node_pin_to_node(tag, hero, NULL));
    s2d_scene_set_target(s->scene, 64, 64, 1);
    s2d_scene_update(s->scene, 0);
    assert_ok(s2d_node_set_parent(hero, tag));
    assert_point(s2d_node_get_position(save_and_load(s, tag)), 5, 6, 1e-4);
    s2d_node_destroy(hero);
    assert_point(s2d_node_get_position(save_and_load(s, tag)), 5, 6, 1e-4);
}

static void a_socket_keeps_a_bone_that_its_skeleton_lacks(void **state) {
    stage *s = *state;
    write_root("arm.json", "{'kind': 'skeleton', 'armature': {'file': 'art/arm_ske.json', 'atlas': 'art/atlas.json'}}");
    write_root("hat.json", "{'kind': 'socket', 'bone': 'head'}");
    const s2d_node arm = s2d_node_load(s->root, "arm.json");
    assert_ok(s2d_node_set_parent(s2d_node_load(s->root, "hat.json"), arm));
    assert_string_equal(s2d_socket_get_bone(s2d_node_get_first_child(save_and_load(s, arm))), "head");
    assert_non_null(strstr(s->log.text, "no bone \"head\""));
}

static void a_clip_stays_inverted_when_its_mask_is_replaced(void **state) {
    stage *s = *state;
    write_root("fog.json", "{'clip-mask': 'old', 'clip-inverted': true, 'unlit': true, 'children': [{'name': 'old'}]}");
    const s2d_node fog = spawn(s->root, "fog.json");
    assert_ok(s2d_node_set_clip_mask(fog, s2d_node_create(fog), true));
    s2d_node_destroy(s2d_node_find(fog, "old"));
    assert_true(s2d_node_get_clip_inverted(save_and_load(s, fog)));
    assert_file_lacks("a.json", "unlit");
}

int test_state(void) {
    const struct CMUnitTest tests[] = {
        disk_test(a_skeleton_keeps_its_layers_and_what_the_game_holds),
        disk_test(a_skeletons_pictures_keep_their_normal_maps),
        disk_test(a_layers_weight_is_tweened_and_reloaded_while_it_plays_on),
        disk_test(a_sprite_keeps_the_frame_that_followed_its_animation),
        disk_test(a_clip_keeps_the_passes_that_it_has_left),
        disk_test(a_caption_takes_from_the_theme_what_it_leaves_out),
        disk_test(a_caption_with_a_layout_is_measured_in_the_themes_size),
        disk_test(a_zero_that_is_written_means_none),
        disk_test(what_a_person_would_write_is_read_as_meant),
        disk_test(a_misspelt_track_is_warned_of),
        disk_test(a_clip_shows_its_start_before_any_time_has_passed),
        disk_test(borders_are_overridden_whole_as_the_frame_may_be_another),
        disk_test(a_node_stays_where_a_pin_that_has_ended_left_it),
        disk_test(a_socket_keeps_a_bone_that_its_skeleton_lacks),
        disk_test(a_clip_stays_inverted_when_its_mask_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

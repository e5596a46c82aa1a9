#include "reflection/every_kind.h"

/* "de" is the text that every row is tried with. */
static s2d_armature *make_armature(s2d_assets *assets, s2d_frame *frame) {
    const s2d_bone_desc bones[] = {{.name = "arm"}, {"de", "arm", .pose.x = 8}, {"goal", .pose.y = 9}};
    const s2d_slot_desc slots[] = {{"hand", .bone = "de"}, {"de", .bone = "de"}};
    const s2d_attachment_desc pictures[] = {
        {"hand", .frame = frame},
        {"hand", .skin = "de"},
        {"hand", .skin = "wide", .frame = frame, .pose = {.scale_x = 2, .scale_y = 1}},
        {"de", .frame = frame}};
    const s2d_ik_desc ik[] = {{"aim", "de", .target = "goal"}, {"de", "de", "goal", .slack = 1}};
    const s2d_timeline_desc turn = {"arm", S2D_TIMELINE_ROTATION, (s2d_timeline_key[]){{0}, {2, .degrees = 90}},
                                    .key_count = 2};
    const s2d_skeleton_animation_desc animations[] = {{"de", .duration = 2},
                                                      {"swing", .timelines = &turn, .timeline_count = 1},
                                                      {"hand>open", .duration = 2, .within = 1}};
    return s2d_armature_create(
        assets, &(s2d_armature_desc){bones, 3, slots, 2, pictures, 4, ik, 2, animations, .animation_count = 3});
}

art make_art(s2d_assets *assets) {
    art made = {.table = texture_painted(assets, 4, 2, texel_pattern, NULL),
                .target = s2d_texture_create_render_target(assets, 16, 16, NULL)};
    for (int i = 0; i < 2; i++) {
        s2d_texture *texture = made.textures[i] = texture_painted(assets, 16 + 8 * i, 16, texel_pattern, NULL);
        s2d_frame *steps[] = {s2d_frame_create(texture, &(s2d_frame_desc){.rect = {0, 0, 12, 12}}),
                              s2d_frame_create(texture, &(s2d_frame_desc){.rect = {4, 4, 10, 12}})};
        made.frames[i] = steps[0];
        made.animations[i] = s2d_animation_create(steps, 2, &(s2d_animation_desc){.fps = 2});
        made.fonts[i] = s2d_font_create_chain((s2d_font *[]){s2d_font_get_builtin(assets)}, 1);
        made.materials[i] =
            s2d_material_create(assets, "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv) * s2d_node_values(); }");
        made.tilesets[i] = s2d_tileset_from_sheet(texture, &(s2d_tile_sheet_desc){.tile_width = 8, .tile_height = 8});
        made.armatures[i] = make_armature(assets, steps[0]);
        assert_ok(made.armatures[i] && made.animations[i] && made.fonts[i] && made.materials[i] && made.tilesets[i]);
    }
    return made;
}

/* Puts it in the next cell of a grid. */
static s2d_node put(s2d_node node) {
    const size_t index = s2d_node_count_children(s2d_node_get_parent(node)) - 1;
    const size_t column = index % 7, row = index / 7;
    assert_ok(s2d_node_set_position(node, 30 + 52 * (float)column, 30 + 52 * (float)row));
    return node;
}

static void add_sprites(s2d_node root, const art *made) {
    s2d_node node = put(s2d_sprite_create(root, made->frames[0]));
    assert_ok(s2d_sprite_set_flip(node, true, true) && s2d_sprite_set_outline(node, 2, RED));
    assert_ok(s2d_node_set_name(node, "hero") && s2d_node_set_size(node, 30, 20) && s2d_node_set_anchor(node, 0, 1));
    assert_ok(s2d_node_set_rotation_xy(node, 10, 20) && s2d_node_set_scale(node, 1.2F, 0.8F));
    assert_ok(s2d_node_set_skew(node, 5, 0) && s2d_node_set_ignore_anchor(node, true) && s2d_node_set_z(node, 2));
    assert_ok(s2d_node_set_additional_transform(node, &(s2d_affine){1, 0, 0, 1, 3, -8}));
    assert_ok(s2d_node_set_flash(node, 0.3F) && s2d_node_set_flash_color(node, BLUE) && s2d_node_set_glow(node, 0.5F));
    node = put(s2d_sprite_create(root, made->frames[0]));
    assert_ok(s2d_sprite_set_animation_speed(node, 2) && s2d_sprite_play_from(node, made->animations[0], 0.6F));
    assert_ok(s2d_node_set_time_scale(node, 0.5F) && s2d_node_set_ignore_parent_time(node, true));
    assert_ok(s2d_node_set_material(node, made->materials[0]) && s2d_node_set_material_value(node, 1, 1) &&
              s2d_node_set_material_value(node, 3, 1) && s2d_node_set_interpolated(node, true));

    node = put(s2d_nine_slice_create(root, made->frames[0], 40, 34));
    assert_ok(s2d_nine_slice_set_borders(node, &(s2d_borders){2, 3, 4, 2}) && s2d_nine_slice_set_hollow(node, true));
    assert_ok(s2d_nine_slice_set_mode(node, S2D_SLICE_TILE, S2D_SLICE_TILE_WHOLE) && s2d_node_set_unlit(node, true));
    node = put(s2d_tiled_sprite_create(root, made->frames[0], 40, 40));
    assert_ok(s2d_tiled_sprite_set_offset(node, 3, 4) && s2d_tiled_sprite_set_tile_scale(node, 2, 1));
    assert_ok(s2d_node_set_color(node, YELLOW) && s2d_node_set_opacity(node, 0.8F));
    assert_ok(s2d_node_set_blend(node, S2D_BLEND_ADDITIVE) && s2d_node_set_clip_rect(node, &(s2d_rect){4, 4, 30, 20}));
    node = put(s2d_mesh_create(root, made->textures[0]));
    const s2d_vertex vertices[] = {
        {{0, 0}, {0, 0}, RED}, {{20, 0}, {1, 0}, WHITE}, {{0, 20}, {0, 1}, WHITE}, {{20, 20}, {1, 1}, BLUE}};
    assert_ok(s2d_mesh_set_triangles(node, vertices, 4, (uint16_t[]){0, 1, 2, 1, 2, 3}, 6));
    assert_ok(s2d_mesh_set_parts(node, &(s2d_mesh_part){1, made->textures[0], S2D_BLEND_ADDITIVE, GREEN}, 1));
    node = put(s2d_skeleton_create(root, made->armatures[0]));
    assert_ok(s2d_skeleton_set_skin(node, "wide") &&
              s2d_skeleton_play(node, "swing", &(s2d_skeleton_play_desc){.times = 3}));
    assert_ok(s2d_skeleton_set_speed(node, 0, 2) && s2d_skeleton_set_time(node, 0, 0.5F) &&
              s2d_socket_create(node, "arm").scene);
    node = put(s2d_skeleton_create(root, made->armatures[0]));
    assert_ok(s2d_skeleton_play(node, "swing", &(s2d_skeleton_play_desc){.layer = 2, .bone = "arm", .additive = true}));
    assert_ok(s2d_skeleton_set_weight(node, 2, 0.5F) && s2d_skeleton_play(node, "hand>open", NULL));
    assert_ok(s2d_skeleton_set_bone_position(node, "arm", 2, 3) && s2d_skeleton_set_bone_rotation(node, "goal", 0));
    assert_ok(s2d_skeleton_set_bone_scale(node, "arm", 1, 2) && s2d_skeleton_set_ik_weight(node, "aim", 0.5F));
    assert_ok(s2d_skeleton_set_attachment(node, "de", NULL) && s2d_skeleton_set_slot_color(node, "hand", RED));
    assert_ok(s2d_skeleton_set_attachment(put(s2d_skeleton_create(root, made->armatures[0])), "hand", NULL));
}

static void add_shapes(s2d_node root) {
    const s2d_gradient_stop stops[] = {{0.25F, RED}, {0.75F, BLUE}};
    const s2d_vec2 points[] = {{-20, -20}, {20, -20}, {0, 20}}, hole[] = {{-5, -10}, {5, -10}, {0, 0}};
    s2d_node node = put(s2d_shape_create_rounded_rect(root, 40, 30, 6));
    assert_ok(s2d_shape_set_fill_gradient(node, &(s2d_gradient){.stops = stops, .stop_count = 2}));
    node = put(s2d_shape_create_polygon(root, points, 3));
    assert_ok(s2d_shape_set_holes(node, &(s2d_hole){hole, 3}, 1) && s2d_shape_set_fill(node, GREEN));
    assert_ok(s2d_shape_set_stroke(node, 3, YELLOW) && s2d_node_set_occluder(node, true));
    assert_ok(s2d_shape_set_stroke_gradient(node, &(s2d_gradient){stops, 2, .type = S2D_GRADIENT_RADIAL}));
    node = put(s2d_shape_create_polyline(root, points, 3));
    assert_ok(s2d_shape_set_closed(node, true));
    assert_ok(s2d_shape_set_stroke_style(node, &(s2d_stroke_style){S2D_JOIN_ROUND, S2D_CAP_SQUARE, 2, true}));

    node = put(s2d_batch_create(root));
    const s2d_node box = s2d_shape_create_rect(node, 40, 40), mask = put(s2d_shape_create_circle(root, 12));
    assert_ok(s2d_node_set_parent(mask, node) && s2d_node_set_position(mask, 4, 0) &&
              s2d_node_set_visible(mask, false));
    assert_ok(s2d_node_set_clip_mask(box, mask, true) && s2d_node_set_y_sort(node, true));
    assert_ok(s2d_node_set_y_sort_offset(box, 3) && s2d_node_set_draw_layer(node, 1));
    assert_ok(s2d_node_set_grouped(node, true) && s2d_node_add_filter(node, s2d_filter_drop_shadow(3, -3, 1, RED)));
    node = s2d_node_create(root);
    assert_ok(s2d_node_set_parallax(node, 0.5F, 1) && s2d_node_set_parallax_origin(node, 4, 4));
    assert_ok(s2d_node_set_parallax_view_point(node, 0.5F, 0.5F) && s2d_node_set_repeat(node, 40, 0));
    assert_ok(s2d_shape_create_line(node, 0, 3, 20, 3).scene && s2d_node_set_paused(node, true));
    node = put(s2d_hit_area_create(root, 10, 10));
    assert_ok(s2d_node_set_pick_mode(node, S2D_PICK_NEVER) && s2d_node_set_camera_mask(node, 3));
}

static void add_effects(s2d_node root, const art *made) {
    const s2d_text_style style = {made->fonts[0], 14, .bold = true, .language = "en"};
    s2d_node node = put(s2d_label_create(root, "", &style));
    assert_ok(s2d_label_set_markup(node, "a[link=x][color=red]bc[/][/]def") && s2d_label_set_revealed(node, 5));
    assert_ok(s2d_label_set_range_color(node, 3, 2, GREEN) && s2d_label_set_text_color(node, YELLOW));
    assert_ok(s2d_label_set_outline(node, 1, BLUE) && s2d_label_set_shadow(node, 2, -2, RED));
    const s2d_emitter_desc sparks = {made->frames[0],       .seed = 7,      .rate = 40, .burst = 3, .speed = {30, 10},
                                     .direction = {0, 180}, .stopped = true};
    assert_ok(s2d_emitter_start(put(s2d_emitter_create(root, &sparks))));
    node = put(s2d_trail_create(root, &(s2d_trail_desc){.width = 4, .end_color = RED}));
    assert_ok(s2d_trail_set_emitting(node, false));
    put(s2d_light_create(root, &(s2d_light_desc){.color = YELLOW, .radius = 150, .shadows = true}));
    node = put(s2d_tile_layer_create(root, made->tilesets[0], &(s2d_tile_grid){4, 3, .infinite = true}));
    assert_ok(s2d_tile_layer_set_tiles(node, (s2d_cell_rect){-1, 0, 3, 2}, (s2d_tile[]){1, 0, 2, 3, 2, 1}));
    assert_ok(s2d_tile_layer_set_tile(node, 20, 1, 3 | S2D_TILE_FLIP_X) && s2d_tile_layer_set_sorted(node, true));
    for (s2d_orientation shape = S2D_ORIENTATION_HEXAGONAL; shape <= S2D_ORIENTATION_OBLIQUE; shape++) {
        const s2d_tile_grid grid = {3, 3, .orientation = shape, .hex_side = 4, .skew = {2, 0}};
        node = put(s2d_tile_layer_create(root, made->tilesets[0], &grid));
        assert_ok(s2d_tile_layer_fill(node, (s2d_cell_rect){0, 0, 2, 3}, 2));
    }
}

static void fill_row(void *user, s2d_node row, size_t index) {
    (void)user, (void)row, (void)index;
}

static void add_menu(s2d_node root, const art *made) {
    const s2d_node menu = s2d_panel_create(root, &(s2d_layout_desc){.width = 190, .gap = 2});
    assert_ok(s2d_node_set_theme(menu, &(s2d_theme){.text_size = 9, .colors = {[S2D_THEME_BUTTON] = {90, 0, 0, 255}}}));
    assert_ok(s2d_node_pin_to_view(menu, &(s2d_pin_desc){.point = {0.3F, 0.7F}}));
    s2d_node node = s2d_button_create(menu, "Play", NULL, NULL);
    assert_ok(s2d_label_set_text_color(s2d_control_get_label(node), GREEN) && s2d_node_set_focusable(node, false));
    assert_ok(s2d_node_set_enabled(s2d_toggle_create(menu, "Music", true, NULL, NULL), false));
    assert_ok(s2d_slider_create(menu, "Speed", &(s2d_slider_desc){.min = -4, .max = 4, .step = 0.25F}).scene);
    assert_ok(s2d_node_set_size(s2d_progress_bar_create(menu, 0.25F), 0, 12));
    assert_ok(s2d_text_field_create(menu, &(s2d_text_field_desc){"Ada", "Name", .max_length = 9}).scene);
    assert_ok(s2d_label_create(menu, "A text that is long enough to be wrapped", &(s2d_text_style){.size = 12}).scene);
    node = s2d_scroll_view_create(menu, &(s2d_scroll_view_desc){.height = 20, .horizontal = true});
    assert_ok(s2d_tiled_sprite_create(s2d_layout_create(node, NULL), made->frames[0], 400, 12).scene);
    assert_ok(s2d_scroll_view_set_offset(node, 17));
    const s2d_list_view_desc list = {30, fill_row, .row_height = 8, .gap = 1, .height = 20};
    assert_ok(s2d_list_view_create(menu, &list).scene);
    node = s2d_layout_create(menu, &(s2d_layout_desc){S2D_FLOW_ROW, .align_y = S2D_ALIGN_STRETCH, .height = 20});
    assert_ok(s2d_sprite_create(node, made->frames[0]).scene);
    node = s2d_touch_stick_create(root, 30);
    assert_ok(s2d_node_set_modal(node, true) && s2d_node_set_visible(node, false));
    node = s2d_shape_create_circle(root, 5);
    assert_ok(s2d_node_pin_to_node(node, menu, &(s2d_pin_desc){.offset = {-4, 0}}));
}

static void add_keyframes(s2d_node root) {
    const s2d_keyframe_track track = {NULL, "flash", S2D_KEYS(s2d_number_key(0, 0.5F, S2D_EASE_LINEAR))};
    s2d_keyframes *clip =
        s2d_keyframes_create(s2d_scene_assets(root.scene), &(s2d_keyframes_desc){&track, 1, .seconds = 2, .times = 3});
    const s2d_node player = s2d_keyframe_player_create(s2d_node_create(root), clip);
    assert_ok(s2d_keyframe_player_set_speed(player, 2) && s2d_keyframe_player_set_time(player, 1));
    assert_ok(s2d_node_set_property(player, "passes-left", s2d_variant_from_number(1)));
    assert_ok(s2d_keyframe_player_set_playing(player, false));
    s2d_keyframes_release(clip);
}

s2d_scene *make_every_kind(s2d_assets *assets, const art *made, s2d_camera **second) {
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){assets, SIDE, SIDE});
    const s2d_node root = s2d_scene_root(scene);
    s2d_camera *camera = s2d_scene_camera(scene);
    assert_ok(s2d_scene_set_target(scene, SIDE, SIDE, 1));
    add_sprites(root, made);
    add_shapes(root);
    add_effects(root, made);
    add_menu(root, made);
    add_keyframes(root);
    assert_ok(s2d_camera_set_ambient_light(camera, s2d_rgb(200, 200, 220)) && s2d_camera_set_rotation(camera, 1));
    assert_ok(s2d_camera_add_filter(camera, s2d_filter_vignette(0.5F)) && s2d_camera_set_position(camera, 198, 201));
    assert_ok(s2d_camera_set_background(camera, s2d_rgb(10, 30, 30)));

    camera = *second =
        s2d_camera_create(scene, &(s2d_camera_desc){40, 40, {0.7F, 0.7F, 0.3F, 0.3F}, 3, S2D_FIT_FILL, 1, BLUE});
    assert_ok(s2d_camera_set_zoom(camera, 0.5F) && s2d_camera_set_pixel_art(camera, true));
    assert_ok(s2d_camera_set_limits(camera, &(s2d_rect){0, 0, 300, 300}, 0) &&
              s2d_camera_set_interpolated(camera, true));
    assert_ok(s2d_camera_follow(camera, s2d_node_find(root, "hero"), &(s2d_follow_desc){.offset = {30, 20}}));
    return scene;
}

#include "hardening/game/game.h"

#include "support/textures.h"

static void build_ground(game *g) {
    s2d_node node;
    STEP((node = s2d_tiled_sprite_create(g->level, g->art.frame, 40, 20)).scene);
    STEP(s2d_node_set_parallax(node, 0.5F, 1) && s2d_node_set_repeat(node, 60, 0));
    STEP((node = s2d_tile_layer_create(g->level, g->art.tileset, &(s2d_tile_grid){.columns = 70, .rows = 2})).scene);
    STEP(s2d_tile_layer_fill(node, (s2d_cell_rect){0, 1, 70, 1}, 6) && s2d_tile_layer_set_tile(node, 3, 0, 5));
    if (s2d_has_component(S2D_COMPONENT_FORMATS)) {
        STEP((node = s2d_map_load(g->level, "level.tmx", &(s2d_map_desc){.project = "game.tiled-project"})).scene);
        STEP(s2d_node_set_position(node, 10, 20));
        STEP((node = s2d_map_load(g->level, "level.tmj", NULL)).scene);
        STEP(s2d_node_set_position(node, 70, 20));
    }
}

static void count_destroyed(void *user) {
    ((game *)user)->data_destroyed++;
}

static void turn_at_each_step(void *user, s2d_node sprite, const s2d_animation_event *event) {
    (void)user;
    if (event->mark[0])
        s2d_node_set_rotation(sprite, s2d_node_get_rotation(sprite) + 10);
}

static void set_flash(void *user, s2d_node node, float value) {
    (void)user;
    s2d_node_set_flash(node, value);
}

/* In the middle of an update. */
static void drop_a_coin(void *user, s2d_node hero) {
    game *g = user;
    s2d_node coin;
    STEP((coin = s2d_sprite_from_atlas(g->level, g->art.grid, "2")).scene);
    STEP(s2d_node_set_position(coin, s2d_node_get_position(hero).x, 40) && s2d_sprite_play(coin, g->art.spin));
    STEP(s2d_action_run(coin, S2D_SEQUENCE(s2d_jump_by(9, 0, 9, 1, 0.3F), s2d_destroy_self())).scene);
}

static void build_hero(game *g) {
    const s2d_action walk =
        S2D_SEQUENCE(S2D_PARALLEL(s2d_move_by(6, 0, 0.15F, S2D_EASE_QUAD_OUT),
                                  s2d_tween_with(set_flash, NULL, 0.5F, 0, 0.1F, 0), s2d_skew_by(3, 0, 0.1F, 0)),
                     s2d_call(drop_a_coin, g));
    STEP((g->hero = s2d_sprite_from_atlas(g->level, g->art.sheet, "run")).scene);
    STEP(s2d_node_set_position(g->hero, 70, 55) && s2d_node_set_name(g->hero, "hero"));
    STEP(s2d_node_set_interpolated(g->hero, true) && s2d_node_set_time_scale(g->hero, 1.5F));
    STEP(s2d_node_set_user_data(g->hero, g, count_destroyed) && ++g->data_attached);
    STEP(s2d_sprite_set_animation_callback(g->hero, turn_at_each_step, NULL) && s2d_sprite_play(g->hero, g->art.run));
    STEP(s2d_action_run(g->hero, s2d_forever(walk)).scene);
    STEP(
        (g->emitter = s2d_emitter_create(g->hero, &(s2d_emitter_desc){.seed = 3, .rate = 20, .speed = {40, 9}})).scene);
    if (s2d_has_component(S2D_COMPONENT_FORMATS)) {
        s2d_node sparks;
        STEP((sparks = s2d_emitter_load(g->hero, "sparks.plist")).scene);
        s2d_emitter_desc desc = s2d_emitter_get_desc(sparks);
        desc.seed = 4, desc.max_particles = 200;
        STEP(s2d_emitter_set_desc(sparks, &desc));
    }
}

static void build_shapes(game *g, s2d_node panel) {
    static const s2d_vec2 arrow[] = {{0, 0}, {20, 8}, {0, 16}, {6, 8}};
    const s2d_vertex corners[] = {{{0, 0}, {0, 1}, RED}, {{20, 0}, {1, 1}, WHITE}, {{0, 20}, {0, 0}, BLUE}};
    s2d_node node, mask;
    STEP((node = s2d_shape_create_polygon(panel, arrow, 4)).scene);
    STEP(s2d_shape_set_stroke(node, 2, YELLOW) && s2d_node_set_material(node, g->art.material));
    STEP((node = s2d_shape_create_polyline(panel, arrow, 3)).scene);
    STEP(s2d_shape_set_points(node, arrow, 4) && s2d_node_set_position(node, 22, 0));
    STEP((mask = s2d_shape_create_circle(panel, 9)).scene);
    STEP(s2d_node_set_position(mask, 8, 24) && s2d_node_set_visible(mask, false));
    STEP((node = s2d_mesh_create(panel, g->art.texture)).scene);
    STEP(s2d_mesh_set_triangles(node, corners, 3, (uint16_t[]){0, 1, 2}, 3) && s2d_node_set_position(node, 0, 18));
    STEP(s2d_node_set_clip_mask(node, mask, false));
}

static void build_panel(game *g) {
    const s2d_text_style style = {.font = g->art.chain, .size = 10, .width = 50, .language = "he"};
    s2d_node panel, node;
    STEP((panel = s2d_nine_slice_create(g->level, s2d_atlas_find_frame(g->art.sheet, "panel"), 56, 44)).scene);
    STEP(s2d_node_set_position(panel, 125, 85) && s2d_node_set_name(panel, "panel"));
    STEP(s2d_node_set_grouped(panel, true) && s2d_node_set_opacity(panel, 0.8F));
    STEP(s2d_node_set_clip_rect(panel, &(s2d_rect){1, 1, 54, 42}));
    build_shapes(g, panel);
    STEP((g->label = s2d_label_create(panel, "AV שלום (12) سلام e\xCC\x81", &style)).scene);
    STEP(s2d_label_set_range_color(g->label, 3, 4, GREEN) && s2d_node_set_position(g->label, 28, 22));
    STEP((node = s2d_label_create(g->level, "אב c", NULL)).scene);
    STEP(s2d_label_set_outline(node, 1, BLUE) && s2d_label_set_shadow(node, 1, -1, RED));
    STEP(s2d_node_pin_to_node(node, g->hero, &(s2d_pin_desc){.offset = {-20, 45}}));
}

static void drift(void *user, float seconds) {
    const s2d_node hero = ((game *)user)->hero;
    const s2d_vec2 at = s2d_node_get_position(hero);
    s2d_node_set_position(hero, at.x, at.y + 4 * seconds);
}

static void set_up_cameras(game *g) {
    s2d_camera *camera = s2d_scene_camera(g->scene);
    s2d_node minimap;
    STEP(s2d_scene_set_fixed_step(g->scene, &(s2d_step_desc){.step = drift, .user = g, .seconds = 0.03F}));
    STEP(s2d_camera_follow(camera, g->hero, &(s2d_follow_desc){.half_life = {0.1F, 0.1F}}));
    STEP(s2d_camera_set_limits(camera, &(s2d_rect){0, 0, 600, 130}, 0.1F));
    STEP(s2d_camera_shake(camera, &(s2d_shake_desc){.distance = 2}) && s2d_camera_set_pixel_art(camera, true));
    STEP(g->map_camera = s2d_camera_create(g->scene, &(s2d_camera_desc){.width = 200, .height = 150}));
    STEP(s2d_camera_set_render_target(g->map_camera, g->art.minimap));
    STEP((minimap = s2d_sprite_from_texture(g->level, g->art.minimap)).scene);
    STEP(s2d_node_pin_to_view(minimap, &(s2d_pin_desc){.point = {0.85F, 0.3F}}));
}

void game_build_level(game *g) {
    s2d_node cloud;
    STEP((g->level = s2d_batch_create(s2d_scene_root(g->scene))).scene);
    build_ground(g);
    STEP((cloud = s2d_sprite_load(g->level, "spark.gif")).scene);
    STEP(s2d_node_set_position(cloud, 30, 70) && s2d_sprite_play(cloud, g->art.blink));
    build_hero(g);
    build_panel(g);
    set_up_cameras(g);
}

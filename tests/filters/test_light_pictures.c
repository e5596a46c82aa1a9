/* Lights and shadows, against pictures worked out by tracing rays. */
#include "filters/model.h"

#include <math.h>

static const s2d_color SAND = {200, 160, 120, 255};
static const double DEGREE = 3.14159265358979 / 180;

static shade lit_sand(double red, double green, double blue) {
    const shade sand = shade_of(SAND);
    return (shade){{sand.at[0] * red, sand.at[1] * green, sand.at[2] * blue}};
}

static s2d_node add_light(s2d_node parent, float x, float y, s2d_light_desc desc) {
    const s2d_node light = s2d_light_create(parent, &desc);
    assert_ok(s2d_node_set_position(light, x, y));
    return light;
}

static double smooth(double low, double high, double value) {
    const double t = fmin(fmax((value - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

/* The world point that a pixel shows. */
static s2d_vec2 in_world(s2d_camera *camera, double x, double y) {
    return s2d_camera_window_to_world(camera, (float)x, (float)(HEIGHT - y));
}

static shade three_lights_pixel(double x, double y, const void *data) {
    const s2d_vec2 at = in_world(((const stage *)data)->camera, x, y);
    const double point = 3 * pow(fmax(1 - hypot((at.x - 20) / 2, at.y - 40.0) / 15, 0), 2);
    const double turn = atan2(at.y - 10.0, at.x - 50) - 60 * DEGREE;
    const double spot =
        0.5 * fmax(1 - hypot(at.x - 50, at.y - 10.0) / 50, 0) * smooth(cos(40 * DEGREE), cos(20 * DEGREE), cos(turn));
    return lit_sand(0.2 + point + spot, 0.4 + point * 0.2 + spot, 0.1 + spot);
}

static void lights_add_to_the_ambient_light(void **state) {
    const stage *s = *state;
    assert_ok(s2d_camera_set_ambient_light(s->camera, s2d_rgb(51, 102, 0)));
    const s2d_node point =
        add_light(s->root, 20, 40, (s2d_light_desc){.color = {255, 51, 0, 255}, .intensity = 3, .radius = 15});
    const s2d_node spot = add_light(
        s->root, 50, 10, (s2d_light_desc){S2D_LIGHT_SPOT, .radius = 50, .falloff = 1, .angle = 80, .edge = 0.5F});
    add_light(s->root, 9999, 0, (s2d_light_desc){S2D_LIGHT_DIRECTIONAL, BLUE, .intensity = 0.1F});
    assert_ok(s2d_node_set_scale(point, 2, 1) && s2d_node_set_rotation(spot, -60) && s2d_node_set_opacity(spot, 0.5F));
    assert_drawn(s->scene, SAND, three_lights_pixel, s, 2, 0);
    assert_ok(s2d_camera_set_design_size(s->camera, 60, 64) && s2d_camera_set_fit(s->camera, S2D_FIT_STRETCH));
    assert_ok(s2d_camera_set_rotation(s->camera, 30) && s2d_camera_set_zoom(s->camera, 1.3F));
    assert_drawn(s->scene, SAND, three_lights_pixel, s, 2, 0);
    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_color_matrix(NULL)));
    assert_drawn(s->scene, SAND, three_lights_pixel, s, 2, 0);
}

/* A scene that is saved and loaded may have its lights in other slots. */
static void the_order_of_lights_changes_no_pixel(void **state) {
    const stage *s = *state;
    s2d_image *pictures[2];
    assert_ok(s2d_camera_set_ambient_light(s->camera, BLACK));
    for (int reversed = 0; reversed < 2; reversed++) {
        for (int i = 0; i < 4; i++) {
            const float k = (float)(reversed ? 3 - i : i);
            add_light(s->root, 10 + 13 * k, 50 - 9 * k, (s2d_light_desc){.intensity = 0.4F, .radius = 90 - 7 * k});
        }
        pictures[reversed] = picture_draw(s->scene, WIDTH, HEIGHT, WHITE);
        s2d_node_destroy_children(s->root);
    }
    assert_same_picture(pictures[0], pictures[1], 0);
    s2d_image_destroy(pictures[0]);
    s2d_image_destroy(pictures[1]);
}

static void a_texture_shapes_a_light_and_other_cameras_stay_unlit(void **state) {
    const stage *s = *state;
    add_box(s->root, 48, 32, 96, 64, WHITE);
    s2d_texture *quarters = texture_quarters(s->assets, 16, 16);
    const s2d_node light =
        add_light(s->root, 40, 30, (s2d_light_desc){.radius = 20, .texture = s2d_texture_get_frame(quarters)});
    s2d_texture_release(quarters);
    s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2});
    assert_ok(s2d_node_set_camera_mask(add_box(s->root, 45, 35, 4, 4, SAND), 2));
    assert_ok(s2d_camera_set_ambient_light(s->camera, BLACK));
    assert_drawn_at(s->scene, 22, 48, RED, 1);
    assert_drawn_at(s->scene, 50, 20, YELLOW, 1);
    assert_drawn_at(s->scene, 62, 20, BLACK, 0);
    assert_drawn_at(s->scene, 45, 35, SAND, 0);
    const s2d_node copy = s2d_node_clone(light, s->root);
    s2d_node_destroy(light);
    assert_ok(s2d_node_set_rotation(copy, 90));
    assert_drawn_at(s->scene, 22, 48, BLUE, 1);
    assert_ok(s2d_node_set_scale(copy, 9, 9));
    assert_rect(s2d_node_get_subtree_bounds(s->root), 0, 0, 96, 64, 1e-3);
    assert_int_equal(s2d_scene_pick_all(s->scene, 30, 30, NULL, NULL, 0), 1);
}

static void unlit_and_glowing_nodes_keep_their_place_in_the_order(void **state) {
    const stage *s = *state;
    const s2d_color gray = {200, 200, 200, 255};
    assert_ok(s2d_camera_set_ambient_light(s->camera, s2d_rgb(51, 51, 51)));
    const s2d_node unlit = add_node(s->root, 0, 0);
    add_box(unlit, 20, 32, 30, 60, gray);
    const s2d_node shape = s2d_shape_create_rect(unlit, 10, 10);
    assert_ok(s2d_node_set_position(shape, 45, 50) && s2d_node_set_unlit(unlit, true));
    assert_ok(s2d_node_set_glow(add_box(s->root, 60, 32, 10, 10, gray), 0.5F));
    assert_ok(s2d_node_set_opacity(add_box(s->root, 20, 10, 10, 10, WHITE), 0.5F));
    const s2d_node group = add_box(s->root, 80, 32, 20, 20, gray);
    assert_ok(s2d_node_set_unlit(add_box(group, 5, 5, 6, 6, gray), true));
    assert_ok(s2d_node_set_grouped(group, true) && s2d_node_set_opacity(group, 0.5F));
    const s2d_node filtered = add_box(s->root, 60, 10, 8, 8, RED);
    assert_ok(s2d_node_add_filter(filtered, s2d_filter_color_grade(0.8F, 1, 1)) && s2d_node_set_unlit(filtered, true));
    const struct {
        int x, y;
        uint8_t level;
    } expected[] = {{20, 40, 200}, {45, 50, 255}, {60, 32, 120}, {20, 10, 126}, {75, 27, 100}, {85, 37, 20}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        const uint8_t level = expected[i].level;
        assert_drawn_at(s->scene, expected[i].x, expected[i].y, s2d_rgb(level, level, level), 2);
    }
    assert_drawn_at(s->scene, 60, 10, s2d_rgb(204, 0, 0), 1);
    assert_nothing_stale(s->scene);
    assert_ok(s2d_node_set_unlit(unlit, false));
    assert_drawn_at(s->scene, 20, 40, s2d_rgb(40, 40, 40), 1);
}

/* A frame of 8 x 4, stored on its side at (4, 2). The left half leans right, and the right half leans up. */
static s2d_color normal_texel(int x, int y) {
    const bool inside = x >= 4 && x < 8 && y >= 2 && y < 10;
    return !inside ? RED : y < 6 ? s2d_rgb(204, 128, 230) : s2d_rgb(128, 204, 230);
}

/* For a surface that rises along the node's own `slope`, under a light at (10, 50) that is 30 high. */
static s2d_color expected_shading(s2d_node node, s2d_vec2 at, s2d_vec2 slope) {
    const s2d_affine m = s2d_node_get_world_transform(node);
    const double determinant = m.a * m.d - m.b * m.c;
    const double x = (m.d * slope.x - m.b * slope.y) / determinant, y = (m.a * slope.y - m.c * slope.x) / determinant;
    const double to_x = 10 - at.x, to_y = 50 - at.y;
    const double facing = (0.6 * (x * to_x + y * to_y) / hypot(x, y) + 0.8 * 30) / hypot(hypot(to_x, to_y), 30);
    return color_of(lit_sand(facing, facing, facing));
}

static void check_normals(const stage *s, s2d_node sprite, float mirrored) {
    for (int half = 0; half < 2; half++) {
        const s2d_vec2 world = s2d_node_to_world(sprite, 20 + mirrored * (half ? 12.0F : -12.0F), 10);
        const s2d_vec2 window = s2d_camera_world_to_window(s->camera, world.x, world.y);
        const int x = (int)window.x, y = (int)(HEIGHT - window.y);
        const s2d_vec2 slope = half ? (s2d_vec2){0, 1} : (s2d_vec2){mirrored, 0};
        assert_drawn_at(s->scene, x, y, expected_shading(sprite, in_world(s->camera, x + 0.5, y + 0.5), slope), 3);
    }
}

static void normals_follow_turns_flips_and_skew(void **state) {
    const stage *s = *state;
    s2d_frame *picture = s2d_frame_create(texture_solid(s->assets, 50, 50, SAND),
                                          &(s2d_frame_desc){{3, 5, 40, 20}, .turn = S2D_TURN_CCW});
    s2d_texture *sheet = texture_painted(s->assets, 12, 12, normal_texel, &(s2d_texture_desc){.standalone = true});
    s2d_frame *normals = s2d_frame_create(sheet, &(s2d_frame_desc){{4, 2, 8, 4}, .turn = S2D_TURN_CW});
    assert_ok(s2d_frame_set_normal_map(picture, normals));
    s2d_frame_release(normals);
    const s2d_node parent = add_node(s->root, 48, 32);
    const s2d_node sprite = s2d_sprite_create(parent, picture);
    add_light(s->root, 10, 50, (s2d_light_desc){.radius = 1e5F, .falloff = 1e-3F, .height = 30});
    assert_ok(s2d_camera_set_ambient_light(s->camera, BLACK));
    check_normals(s, sprite, 1);
    assert_ok(s2d_node_set_rotation(sprite, 130) && s2d_node_set_skew(sprite, 25, 0) &&
              s2d_node_set_grouped(parent, true));
    check_normals(s, sprite, 1);
    assert_ok(s2d_sprite_set_flip(sprite, true, false) && s2d_camera_set_rotation(s->camera, 40));
    assert_ok(s2d_camera_set_design_size(s->camera, 64, 64) && s2d_camera_set_fit(s->camera, S2D_FIT_STRETCH));
    assert_ok(s2d_camera_set_position(s->camera, 48, 32));
    check_normals(s, sprite, -1);

    const s2d_node cover = s2d_shape_create_circle(s->root, 6); /* it hides the normals behind it */
    assert_ok(s2d_node_set_position(cover, 48, 32) && s2d_shape_set_fill(cover, SAND));
    assert_drawn_at(s->scene, 48, 32, SAND, 1);
    s2d_node_destroy(cover);
    const char *source = "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv) + s2d_backdrop(vec2(0.0)).g; }";
    assert_ok(s2d_node_set_material(sprite, s2d_material_create(s->assets, source)));
    assert_drawn_at(s->scene, 48, 32, SAND, 1);
    s2d_material *tint = s2d_material_create(
        s->assets, "uniform vec3 k; vec4 s2d_effect(vec2 uv) { return s2d_sample(uv) * vec4(1.0 - k, 1.0); }");
    assert_ok(s2d_material_set_float(tint, "k", 0) && s2d_node_set_material(sprite, tint));
    picture_cost(s->scene, WIDTH, HEIGHT);
    assert_string_equal(s->log.text, ""); /* though the normals do not depend on the uniform */
    assert_ok(s2d_node_set_material(sprite, NULL));
    assert_ok(s2d_frame_set_normal_map(picture, NULL));
    assert_drawn_at(s->scene, 48, 32, SAND, 1);
}

static s2d_color leaning_right(int x, int y) {
    (void)x;
    (void)y;
    return s2d_rgb(204, 128, 230);
}

static void tiles_take_the_normal_map_of_their_sheet(void **state) {
    const stage *s = *state;
    const size_t before = s2d_assets_get_stats(s->assets).textures;
    s2d_texture *sheet = texture_solid(s->assets, 32, 16, SAND);
    s2d_texture *normals = texture_painted(s->assets, 4, 2, leaning_right, NULL);
    s2d_tileset *tiles = s2d_tileset_from_sheet(sheet, &(s2d_tile_sheet_desc){.tile_width = 16, .tile_height = 16});
    const s2d_node layer = s2d_tile_layer_create(s->root, tiles, &(s2d_tile_grid){.columns = 2, .rows = 1});
    assert_ok(s2d_frame_set_normal_map(s2d_texture_get_frame(sheet), s2d_texture_get_frame(normals)));
    s2d_texture_release(normals);
    s2d_texture_release(sheet);
    s2d_tileset_release(tiles);
    assert_ok(s2d_tile_layer_set_tile(layer, 0, 0, 2) && s2d_tile_layer_set_tile(layer, 1, 0, 1 | S2D_TILE_FLIP_X));
    add_light(s->root, 0, 0, (s2d_light_desc){.type = S2D_LIGHT_DIRECTIONAL}); /* from the left, at 45 degrees */
    assert_ok(s2d_camera_set_ambient_light(s->camera, BLACK));
    const double away = (0.8 - 0.6) / sqrt(2), towards = (0.8 + 0.6) / sqrt(2);
    assert_drawn_at(s->scene, 8, 8, color_of(lit_sand(away, away, away)), 3);
    assert_drawn_at(s->scene, 24, 8, color_of(lit_sand(towards, towards, towards)), 3);
    s2d_node_destroy(layer);
    picture_cost(s->scene, WIDTH, HEIGHT);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, before);
}

/* An even light from a disc, or from far away along `-source`, and boxes in its way. */
typedef struct shadow_play {
    s2d_vec2 source;
    bool parallel;
    double softness;
    s2d_rect boxes[3];
} shadow_play;

/* Whether the way from a point to the light enters the box from outside. */
static bool is_blocked(s2d_rect box, double x, double y, double to_x, double to_y) {
    const double x0 = (box.x - x) / to_x, x1 = (box.x + box.w - x) / to_x;
    const double y0 = (box.y - y) / to_y, y1 = (box.y + box.h - y) / to_y;
    const double enters = fmax(fmin(x0, x1), fmin(y0, y1)), leaves = fmin(fmax(x0, x1), fmax(y0, y1));
    return enters > 0 && enters < 1 && enters < leaves;
}

static shade shadow_pixel(double x, double y, const void *data) {
    const shadow_play *play = data;
    const double to_x = play->source.x - (play->parallel ? 0 : x), to_y = play->source.y - (play->parallel ? 0 : y);
    const int steps = play->softness > 0 ? 40 : 1;
    double seen = 0, all = 0;
    for (int i = 0; i < steps; i++) {
        const double across = (2.0 * i + 1) / steps - 1, aside = across * play->softness / hypot(to_x, to_y);
        bool blocked = false;
        for (int box = 0; box < 3; box++)
            blocked |= is_blocked(play->boxes[box], x, y, to_x - to_y * aside, to_y + to_x * aside);
        all += sqrt(1 - across * across);
        seen += blocked ? 0 : sqrt(1 - across * across);
    }
    return lit_sand(seen / all, seen / all, seen / all);
}

static s2d_node add_occluder(s2d_node parent, s2d_rect box) {
    const s2d_vec2 points[] = {
        {box.x, box.y}, {box.x, box.y + box.h}, {box.x + box.w, box.y + box.h}, {box.x + box.w, box.y}};
    const s2d_node node = s2d_occluder_create(parent, points, 4);
    assert_ok(node.scene);
    return node;
}

static s2d_node add_even_light(const stage *s, s2d_vec2 at, float softness) {
    assert_ok(s2d_camera_set_ambient_light(s->camera, BLACK));
    return add_light(s->root, at.x, at.y,
                     (s2d_light_desc){.radius = 400, .falloff = 1e-4F, .shadows = true, .softness = softness});
}

static void hard_shadows_begin_behind_polygons_and_shapes(void **state) {
    const stage *s = *state;
    const shadow_play play = {{48.2F, 30.3F}, .boxes = {{20, 24, 8, 12}, {40, 8, 14, 6}, {70, 40, 6, 10}}};
    const s2d_node light = add_even_light(s, play.source, 0);
    add_box(s->root, 48, 32, 96, 64, SAND);
    add_occluder(s->root, play.boxes[0]);
    const s2d_node mirrored = s2d_batch_create(s->root);
    add_occluder(mirrored, (s2d_rect){-54, 8, 14, 6});
    const s2d_node shape = s2d_shape_create_rect(s->root, 10, 6);
    assert_ok(s2d_node_set_scale(mirrored, -1, 1) && s2d_node_set_position(shape, 73, 45) &&
              s2d_node_set_rotation(shape, 90));
    assert_ok(s2d_shape_set_fill(shape, CLEAR) && s2d_node_set_occluder(shape, true));
    assert_drawn(s->scene, SAND, shadow_pixel, &play, 2, 30);
    assert_ok(s2d_node_set_scale(light, 1, -0.8F) && s2d_node_set_rotation(light, 70));
    assert_drawn(s->scene, SAND, shadow_pixel, &play, 2, 30);
    assert_ok(s2d_node_set_visible(mirrored, false));
    assert_drawn_at(s->scene, 47, 2, SAND, 1);
    assert_ok(s2d_occluder_create(s->root, (const s2d_vec2[]){{40, 20}, {60, 20}}, 2).scene);
    assert_drawn_at(s->scene, 47, 2, BLACK, 0);
    assert_nothing_stale(s->scene);
}

static void the_walls_around_a_hole_keep_light_out_of_it(void **state) {
    const stage *s = *state;
    const s2d_node light = add_even_light(s, (s2d_vec2){10, 30}, 0);
    add_box(s->root, 48, 32, 96, 64, SAND);
    const s2d_hole room = {(const s2d_vec2[]){{40, 20}, {60, 20}, {60, 40}, {40, 40}}, 4};
    assert_ok(s2d_shape_set_holes(add_occluder(s->root, (s2d_rect){30, 10, 40, 40}), &room, 1));
    assert_drawn_at(s->scene, 35, 30, SAND, 1);
    assert_drawn_at(s->scene, 50, 30, BLACK, 0);
    assert_ok(s2d_node_set_position(light, 50, 30));
    assert_drawn_at(s->scene, 35, 30, SAND, 1);
    assert_drawn_at(s->scene, 25, 30, BLACK, 0);
}

static void soft_shadows_widen_as_those_of_a_disc_do(void **state) {
    const stage *s = *state;
    const shadow_play point = {{-20, 32}, .softness = 6, .boxes = {{14, 26, 1, 12}}};
    const s2d_node light = add_even_light(s, point.source, 6);
    add_occluder(s->root, point.boxes[0]);
    assert_drawn(s->scene, SAND, shadow_pixel, &point, 14, 10);
    const shadow_play sun = {{-400, 0}, true, 40, {point.boxes[0]}};
    assert_ok(s2d_light_set_desc(
        light, &(s2d_light_desc){S2D_LIGHT_DIRECTIONAL, .radius = 400, .shadows = true, .softness = 40}));
    assert_drawn(s->scene, SAND, shadow_pixel, &sun, 14, 10);
}

static void occluders_out_of_view_cast_into_it(void **state) {
    const stage *s = *state;
    shadow_play sun = {{-160, 120}, true, .boxes = {{-40, 80, 10, 10}, {40, 40, 10, 4}}};
    const s2d_node light = add_light(s->root, 0, 0, (s2d_light_desc){S2D_LIGHT_DIRECTIONAL, .shadows = true});
    assert_ok(s2d_camera_set_ambient_light(s->camera, BLACK) && s2d_node_set_rotation(light, 36.8699F));
    const s2d_node outside = add_occluder(s->root, sun.boxes[0]);
    add_occluder(s->root, sun.boxes[1]);
    assert_drawn(s->scene, SAND, shadow_pixel, &sun, 2, 10);
    assert_ok(s2d_action_run(outside, s2d_move_by(0, -20, 1, S2D_EASE_LINEAR)).scene);
    for (int i = 0; i < 32; i++) {
        s2d_scene_update(s->scene, 1.0F / 64);
        assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.width = 3, .height = 2}));
    }
    s2d_scene_update(s->scene, 0.25F);
    assert_true(s2d_scene_needs_draw(s->scene));
    sun.boxes[0].y -= 15;
    assert_drawn(s->scene, SAND, shadow_pixel, &sun, 2, 10);
}

static void tiles_that_touch_are_one_body(void **state) {
    const stage *s = *state;
    shadow_play play = {{10.2F, 50.3F}, .boxes = {{24, 16, 24, 16}}};
    add_even_light(s, play.source, 0);
    s2d_tileset *tiles = s2d_tileset_from_sheet(s->white, &(s2d_tile_sheet_desc){.tile_width = 8, .tile_height = 8});
    const s2d_node layer = s2d_tile_layer_create(s->root, tiles, &(s2d_tile_grid){.columns = 12, .rows = 8});
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){3, 4, 3, 2}, 1) && s2d_node_set_opacity(layer, 0));
    assert_ok(s2d_node_set_occluder(layer, true));
    assert_drawn(s->scene, SAND, shadow_pixel, &play, 2, 20);
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){5, 4, 1, 2}, 0));
    play.boxes[0].w = 16;
    assert_drawn(s->scene, SAND, shadow_pixel, &play, 2, 20);
}

/* The first tile's left half is solid, and the second has no shape. */
static void a_maps_tiles_cast_by_their_collision_shapes(void **state) {
    stage *s = *state;
    if (!s2d_has_component(S2D_COMPONENT_FORMATS))
        skip();
    memory_files_add_text(
        &s->files, "map.tmx",
        "<map orientation='orthogonal' width='4' height='2' tilewidth='1' tileheight='2'>"
        "<tileset firstgid='1' tilewidth='1' tileheight='2' tilecount='2' columns='2'><image source='tiny.png' "
        "width='2' height='2'/>"
        "<tile id='0'><objectgroup><object id='1' x='0' y='0' width='0.5' height='2'/></objectgroup></tile></tileset>"
        "<layer name='walls' width='4' height='2'><data encoding='csv'>0,0,0,2,0,2147483649,1,0</data></layer></map>");
    const s2d_node map = s2d_map_load(s->root, "map.tmx", NULL);
    assert_ok(s2d_node_set_scale(map, 16, 8) && s2d_node_set_position(map, 0, 10) && s2d_node_set_opacity(map, 0));
    assert_ok(s2d_node_set_occluder(s2d_map_find_layer(map, "walls")->node, true));
    const shadow_play play = {{10.2F, 40.3F}, .boxes = {{24, 10, 16, 16}}};
    add_even_light(s, play.source, 0);
    assert_drawn(s->scene, SAND, shadow_pixel, &play, 2, 20);
}

/* Those of the shadow map are edges times rows, twice over. */
static uint64_t quads_drawn(const stage *s) {
    s2d_image_destroy(picture_draw(s->scene, WIDTH, HEIGHT, BLACK));
    return s2d_renderer_get_stats(picture_renderer()).quads;
}

static void only_the_shadows_that_change_are_worked_out_again(void **state) {
    const stage *s = *state;
    const s2d_light_desc desc = {.radius = 20, .shadows = true};
    add_box(s->root, 48, 32, 96, 64, SAND);
    const s2d_node left = add_light(s->root, 22, 32, desc);
    add_light(s->root, 74, 32, desc);
    const s2d_node near_left = add_occluder(s->root, (s2d_rect){26, 30, 3, 3});
    add_occluder(s->root, (s2d_rect){78, 30, 3, 3});
    const s2d_node far = add_occluder(s->root, (s2d_rect){5000, 30, 3, 3});
    const uint64_t still = 4, row = 2 * 8;
    assert_int_equal(quads_drawn(s), still + 2 * row);
    assert_int_equal(quads_drawn(s), still);
    assert_ok(s2d_camera_set_position(s->camera, 50, 33) && s2d_node_set_position(far, 9, 9) &&
              s2d_node_set_color(left, RED));
    assert_int_equal(quads_drawn(s), still);
    assert_ok(s2d_node_set_position(near_left, 1, 2));
    assert_int_equal(quads_drawn(s), still + row);
    assert_ok(s2d_node_set_position(left, 23, 32));
    assert_int_equal(quads_drawn(s), still + row);
    assert_nothing_stale(s->scene);
    assert_ok(s2d_shape_set_points(near_left, (const s2d_vec2[]){{15, 25}, {18, 25}, {18, 35}}, 3));
    assert_nothing_stale(s->scene);
    s2d_node_destroy(near_left);
    assert_nothing_stale(s->scene);
}

static void far_occluders_are_soon_passed_over_though_the_camera_stands_still(void **state) {
    const stage *s = *state;
    add_light(s->root, 22, 32, (s2d_light_desc){.radius = 20, .shadows = true});
    const s2d_node crate = add_occluder(s->root, (s2d_rect){26, 30, 3, 3});
    for (int i = 0; i < 300; i++)
        add_occluder(s->root, (s2d_rect){5000 + 9 * (float)i, 30, 3, 3});
    for (int frame = 0; frame < 24; frame++) {
        const uint64_t before = s2d_scene_get_stats(s->scene).cull_tests;
        assert_ok(s2d_node_set_position(crate, (float)(frame % 2), 0));
        quads_drawn(s);
        assert_true(frame < 20 || s2d_scene_get_stats(s->scene).cull_tests - before < 9);
    }
}

static void many_lights_take_two_calls_and_unseen_ones_none(void **state) {
    const stage *s = *state;
    const s2d_node lights = add_node(s->root, 0, 0);
    for (int i = 0; i < 256; i++)
        add_light(lights, (float)(i % 96), (float)(i % 61),
                  (s2d_light_desc){.radius = 4, .texture = i % 2 ? s2d_texture_get_frame(s->white) : NULL});
    assert_int_equal(count_calls(s->scene, S2D_DRAW_LIGHT), 2);
    assert_ok(s2d_node_set_position(lights, 500, 0));
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).draw_calls, 0);
    assert_ok(s2d_node_set_repeat(lights, 500, 0));
    assert_int_equal(count_calls(s->scene, S2D_DRAW_LIGHT), 2);
}

static void a_clip_out_of_view_puts_a_light_out_with_culling_or_without(void **state) {
    const stage *s = *state;
    const s2d_node light = add_light(s->root, 0, 0, (s2d_light_desc){.radius = 5000});
    assert_ok(s2d_camera_set_ambient_light(s->camera, BLACK));
    for (int i = 0; i < 4; i++) {
        assert_ok(s2d_scene_set_disabled_optimizations(s->scene, i % 2 ? S2D_OPTIMIZE_CULLING : 0) &&
                  s2d_node_set_clip_rect(light, &(s2d_rect){i < 2 ? 0 : -900, 0, 10, 10}));
        s2d_image *image =
            s2d_renderer_capture(picture_renderer(), s->scene, &(s2d_draw_desc){8, 6, .background = WHITE});
        assert_int_equal(picture_pixel(image, 4, 3).r > 200, i < 2);
        s2d_image_destroy(image);
    }
}

static void bad_lights_are_refused(void **state) {
    const stage *s = *state;
    s2d_frame *white = s2d_texture_get_frame(s->white);
    const struct {
        s2d_light_desc desc;
        const char *cause;
    } bad[] = {{{.radius = -1}, "radius is -1"},
               {{.intensity = NAN}, "intensity is NaN"},
               {{.angle = 400}, "360 is the most"},
               {{.edge = 2}, "edge is 2"},
               {{.softness = INFINITY}, "softness"},
               {{.type = (s2d_light_type)7}, "7 is not"},
               {{S2D_LIGHT_DIRECTIONAL, .texture = white}, "texture"}};
    const s2d_node light = add_light(s->root, 9, 9, (s2d_light_desc){.radius = 30});
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_null_node(s2d_light_create(s->root, &bad[i].desc));
        assert_error_has(bad[i].cause);
        assert_refused(s2d_light_set_desc(light, &bad[i].desc));
    }
    assert_near(s2d_light_get_desc(light).height, 10, 0);
    assert_refused(s2d_light_set_desc(s->root, NULL));
    assert_refused(s2d_node_set_occluder(light, true));
    assert_error_has("neither a shape nor a tile layer");
    assert_refused(s2d_occluder_create(s->root, &(s2d_vec2){0, 0}, 1).scene);
    assert_refused(s2d_occluder_create(s->root, (const s2d_vec2[]){{0, 0}, {9, 9}, {9, 0}, {0, 9}}, 4).scene);
    assert_refused(s2d_frame_set_normal_map(white, white));
    assert_refused(s2d_node_set_glow(light, NAN));
    assert_int_equal(s2d_node_explain_visibility(light, NULL, NULL, 0), S2D_VISIBILITY_ON_SCREEN);
}

static void end_darkness(const stage *s) {
    assert_ok(s2d_camera_set_ambient_light(s->camera, WHITE));
}

static void textures_are_released_and_a_new_renderer_draws_the_same(void **state) {
    const stage *s = *state;
    add_even_light(s, (s2d_vec2){10, 10}, 0);
    add_occluder(s->root, (s2d_rect){20, 20, 5, 5});
    assert_ok(s2d_node_set_scale(add_sprite(s->root, s->white, 30, 30), 6, 6));
    assert_ok(s2d_frame_set_normal_map(s2d_texture_get_frame(s->white),
                                       s2d_texture_get_frame(texture_painted(s->assets, 2, 2, leaning_right, NULL))));
    assert_rebuilt_and_released(s, end_darkness, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        small_test(lights_add_to_the_ambient_light),
        small_test(the_order_of_lights_changes_no_pixel),
        small_test(a_texture_shapes_a_light_and_other_cameras_stay_unlit),
        small_test(unlit_and_glowing_nodes_keep_their_place_in_the_order),
        small_test(normals_follow_turns_flips_and_skew),
        small_test(tiles_take_the_normal_map_of_their_sheet),
        small_test(hard_shadows_begin_behind_polygons_and_shapes),
        small_test(the_walls_around_a_hole_keep_light_out_of_it),
        small_test(soft_shadows_widen_as_those_of_a_disc_do),
        small_test(occluders_out_of_view_cast_into_it),
        small_test(tiles_that_touch_are_one_body),
        small_test(a_maps_tiles_cast_by_their_collision_shapes),
        small_test(only_the_shadows_that_change_are_worked_out_again),
        small_test(far_occluders_are_soon_passed_over_though_the_camera_stands_still),
        small_test(many_lights_take_two_calls_and_unseen_ones_none),
        small_test(a_clip_out_of_view_puts_a_light_out_with_culling_or_without),
        small_test(bad_lights_are_refused),
        small_test(textures_are_released_and_a_new_renderer_draws_the_same),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

#include "hardening/calls/checks.h"
#include "hardening/calls/world.h"
#include "hardening/hash.h"

#define NUMBERS(...) HASH(hash, double, __VA_ARGS__)
#define POINTERS(...) HASH(hash, const void *, __VA_ARGS__)

static void sum_up_label(uint64_t *hash, s2d_node node) {
    const s2d_text_style style = s2d_label_get_style(node);
    NUMBERS(style.size, style.width, style.align, style.max_lines, s2d_label_get_outline_width(node),
            (double)s2d_label_count_glyphs(node), (double)s2d_label_get_revealed(node));
    POINTERS(style.font);
    HASH(hash, s2d_color, s2d_label_get_text_color(node), s2d_label_get_outline_color(node),
         s2d_label_get_shadow_color(node));
}

static void sum_up_shape(uint64_t *hash, s2d_node node) {
    const s2d_stroke_style style = s2d_shape_get_stroke_style(node);
    NUMBERS(style.join, style.cap, style.miter_limit, s2d_shape_get_closed(node), s2d_shape_get_corner_radius(node),
            s2d_shape_get_stroke_width(node));
    HASH(hash, s2d_color, s2d_shape_get_fill(node), s2d_shape_get_stroke_color(node));
    hash_bytes(hash, s2d_shape_get_points(node), s2d_shape_count_points(node) * sizeof(s2d_vec2));
}

static void sum_up_kind(uint64_t *hash, s2d_node node, const char *kind) {
    if (strcmp(kind, "sprite") == 0) {
        POINTERS(s2d_sprite_get_frame(node), s2d_sprite_get_animation(node));
        NUMBERS(s2d_sprite_is_playing(node), s2d_sprite_get_animation_speed(node));
    } else if (strcmp(kind, "label") == 0) {
        sum_up_label(hash, node);
    } else if (strcmp(kind, "shape") == 0) {
        sum_up_shape(hash, node);
    } else if (strcmp(kind, "mesh") == 0) {
        POINTERS(s2d_mesh_get_texture(node));
        hash_bytes(hash, s2d_mesh_get_vertices(node), s2d_mesh_count_vertices(node) * sizeof(s2d_vertex));
        hash_bytes(hash, s2d_mesh_get_indices(node), s2d_mesh_count_indices(node) * sizeof(uint16_t));
    } else if (strcmp(kind, "nine-slice") == 0) {
        POINTERS(s2d_nine_slice_get_frame(node));
        HASH(hash, s2d_borders, s2d_nine_slice_get_borders(node));
        NUMBERS(s2d_nine_slice_get_mode_x(node), s2d_nine_slice_get_mode_y(node));
    } else if (strcmp(kind, "tiled sprite") == 0) {
        POINTERS(s2d_tiled_sprite_get_frame(node));
        HASH(hash, s2d_vec2, s2d_tiled_sprite_get_offset(node), s2d_tiled_sprite_get_tile_scale(node));
    } else if (strcmp(kind, "emitter") == 0) {
        const s2d_emitter_desc desc = s2d_emitter_get_desc(node);
        NUMBERS(desc.rate, desc.max_particles, desc.mode, desc.space, s2d_emitter_is_emitting(node),
                (double)s2d_emitter_count_particles(node));
    } else if (strcmp(kind, "tile layer") == 0) {
        for (int i = 0; i < 64; i++)
            NUMBERS(s2d_tile_layer_get_tile(node, i % 8, i / 8));
    }
}

static void sum_up_camera(uint64_t *hash, s2d_camera *camera) {
    s2d_rect limits = {0};
    s2d_camera_get_limits(camera, &limits);
    NUMBERS(s2d_camera_get_enabled(camera), s2d_camera_get_zoom(camera), s2d_camera_get_rotation(camera),
            s2d_camera_get_mask(camera), s2d_camera_get_fit(camera), s2d_camera_get_order(camera),
            s2d_camera_get_pixel_art(camera), s2d_camera_get_interpolated(camera));
    HASH(hash, s2d_rect, limits, s2d_camera_get_viewport(camera));
    HASH(hash, s2d_node, s2d_camera_get_followed(camera));
    HASH(hash, s2d_follow_desc, s2d_camera_get_follow_desc(camera));
    POINTERS(s2d_camera_get_render_target(camera));
}

static void sum_up_scene(uint64_t *hash, s2d_scene *scene) {
    static char dump[1 << 16];
    s2d_node_dump(s2d_scene_root(scene), dump, sizeof dump);
    hash_text(hash, dump);
    NUMBERS(s2d_scene_get_disabled_optimizations(scene), s2d_scene_get_step_fraction(scene));
    sum_up_camera(hash, s2d_scene_camera(scene));
    for (s2d_node node = s2d_scene_root(scene); node.scene; node = walk(node)) {
        HASH(hash, s2d_node, node);
        HASH(hash, s2d_vec2, s2d_node_get_parallax_origin(node), s2d_node_get_parallax_view_point(node));
        POINTERS(s2d_node_get_user_data(node), s2d_node_get_material(node));
        NUMBERS((double)s2d_node_count_actions(node), s2d_node_get_updating(node), s2d_node_is_pinned(node),
                s2d_node_get_pick_mode(node));
        sum_up_kind(hash, node, s2d_node_get_kind(node)->name);
    }
}

static void sum_up_assets(uint64_t *hash, size_t index) {
    const s2d_material *material = world.assets[MATERIAL][index].asset;
    const s2d_tileset *tileset = world.assets[TILESET][index].asset;
    float amounts[4] = {0};
    if (material) {
        hash_text(hash, s2d_material_get_source(material));
        NUMBERS((double)s2d_material_get_floats(material, "amount", amounts, 4));
        POINTERS(s2d_material_get_texture(material, "other"));
    }
    hash_bytes(hash, amounts, sizeof amounts);
    for (s2d_tile tile = 0; tileset && (tile = s2d_tileset_get_next_tile(tileset, tile));)
        NUMBERS(tile);
}

uint64_t sum_up_world(void) {
    const int nested_calls_left = world.nested_calls_left;
    uint64_t hash = 0;
    world.nested_calls_left = 0;
    for (size_t i = 0; i < SCENES; i++) {
        if (world.scenes[i])
            sum_up_scene(&hash, world.scenes[i]);
        for (size_t k = 0; k < CAMERAS; k++)
            if (world.cameras[i][k])
                sum_up_camera(&hash, world.cameras[i][k]);
    }
    for (size_t i = 0; i < ASSETS; i++)
        sum_up_assets(&hash, i);
    world.nested_calls_left = nested_calls_left;
    return hash;
}

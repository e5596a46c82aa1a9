/* One filter on each of eight subtrees, and a vignette on the camera. */
#include <scene2d/scene2d.h>

static const char RIPPLE[] = "vec4 s2d_effect(vec2 uv) {\n"
                             "    return s2d_sample(uv + vec2(0.03 * sin(40.0 * uv.y), 0.0));\n"
                             "}\n";

static s2d_node add_exhibit(s2d_node root, int place, const char *caption, s2d_filter_desc filter) {
    const int column = place % 4, row = place / 4;
    const float x = 57 + 102 * (float)column, y = 196 - 120 * (float)row;
    s2d_node both = s2d_node_create(root);
    s2d_node_set_position(both, x, y);
    s2d_node_set_position(s2d_sprite_load(both, ASSETS "props/maple.png"), 0, 0);
    s2d_node_set_position(s2d_sprite_load(both, ASSETS "sprites/fox_idle_0.png"), 20, -32);
    s2d_node_set_position(s2d_sprite_load(both, ASSETS "sprites/gem_0.png"), -24, -34);
    s2d_node_add_filter(both, filter);
    s2d_node_set_position(s2d_label_create(root, caption, &(s2d_text_style){.size = 10}), x, y - 60);
    return both;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Filters", .width = 840, .height = 512, .background = {58, 60, 118, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 420, .height = 256});
    s2d_node root = s2d_scene_root(scene);
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    s2d_camera_add_filter(s2d_scene_camera(scene), s2d_filter_vignette(0.6F));

    const float sepia[20] = {0.39F, 0.77F, 0.19F, 0, 0, 0.35F, 0.69F, 0.17F, 0, 0,
                             0.27F, 0.53F, 0.13F, 0, 0, 0,     0,     0,     1, 0};
    s2d_material *ripple = s2d_material_create(s2d_scene_assets(scene), RIPPLE);
    s2d_node blurred = add_exhibit(root, 0, "blur", s2d_filter_blur(2));
    add_exhibit(root, 1, "bloom", s2d_filter_bloom(6, 0.6F, 1.2F));
    add_exhibit(root, 2, "drop shadow", s2d_filter_drop_shadow(6, -5, 1.5F, s2d_rgba(0, 0, 16, 190)));
    s2d_node glowing = add_exhibit(root, 3, "glow", s2d_filter_glow(3, 2, s2d_rgb(120, 240, 255)));
    add_exhibit(root, 4, "colour matrix", s2d_filter_color_matrix(sepia));
    add_exhibit(root, 5, "pixelate", s2d_filter_pixelate(5));
    add_exhibit(root, 6, "material", s2d_filter_material(ripple, 4));
    s2d_node ghost = add_exhibit(root, 7, "a chain", s2d_filter_color_grade(1.6F, 1.2F, 0));
    s2d_node_add_filter(ghost, s2d_filter_glow(1, 6, s2d_rgb(20, 10, 40)));
    s2d_node_add_filter(ghost, s2d_filter_glow(4, 1.6F, s2d_rgb(255, 80, 200)));

    s2d_action breathe = s2d_tween_property("filters.0.radius", s2d_variant_from_number(5), 1.5F, S2D_EASE_SINE_IN_OUT);
    s2d_action pulse = s2d_tween_property("filters.0.amount", s2d_variant_from_number(0.5), 0.6F, S2D_EASE_SINE_IN_OUT);
    s2d_action_run(blurred, s2d_forever(s2d_back_and_forth(breathe)));
    s2d_action_run(glowing, s2d_forever(s2d_back_and_forth(pulse)));
    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

/* Outlines, flashes in colour, bats that each dissolve at their own pace, a glow in padding, and water that reflects.
 */
#include <scene2d/scene2d.h>

static const char DISSOLVE[] =
    "vec4 s2d_effect(vec2 uv) {\n"
    "    vec2 cell = floor(uv * s2d_frame_size() / 2.0);\n"
    "    float left = fract(sin(dot(cell, vec2(12.3, 47.1))) * 913.7) - s2d_node_values().x;\n"
    "    vec4 color = s2d_sample(uv) * step(0.0, left);\n"
    "    return left < 0.12 ? vec4(1.0, 0.7, 0.3, 1.0) * color.a : color;\n"
    "}\n";

static const char GLOW[] =
    "vec4 s2d_effect(vec2 uv) {\n"
    "    float far = length((uv - 0.5) * s2d_frame_size()) / (22.0 + 2.0 * sin(3.0 * s2d_time()));\n"
    "    vec4 color = s2d_sample(uv);\n"
    "    return color + vec4(0.3, 0.9, 1.0, 0.0) * pow(max(1.0 - far, 0.0), 1.5) * (1.0 - color.a);\n"
    "}\n";

/* The pool is 56 units deep. It shows what is as far above its surface as the pixel is below. */
static const char WATER[] = "vec4 s2d_effect(vec2 uv) {\n"
                            "    float depth = 56.0 * (1.0 - s2d_quad_point().y);\n"
                            "    float ripple = sin(0.9 * floor(depth) - 4.0 * s2d_time()) * depth / 20.0;\n"
                            "    vec3 mirrored = s2d_backdrop(vec2(ripple, 2.0 * depth)).rgb;\n"
                            "    return vec4(mix(mirrored, vec3(0.1, 0.35, 0.55), 0.35 + depth / 140.0), 1.0);\n"
                            "}\n";

static s2d_node stand(s2d_node root, const char *path, float x, float y) {
    s2d_node sprite = s2d_sprite_load(root, path);
    s2d_node_set_anchor(sprite, 0.5F, 0);
    s2d_node_set_position(sprite, x, y);
    return sprite;
}

static void set_dissolved(void *user, s2d_node node, float amount) {
    (void)user;
    s2d_node_set_material_value(node, 0, amount);
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Sprite effects", .width = 768, .height = 432, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 216});
    s2d_assets *assets = s2d_scene_assets(scene);
    s2d_node root = s2d_scene_root(scene);
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);

    s2d_node tree = stand(root, ASSETS "props/oak.png", 50, 56);
    s2d_node_set_color(tree, s2d_rgb(120, 130, 200));
    s2d_sprite_set_outline(tree, 2.5F, s2d_rgb(255, 212, 90));
    s2d_sprite_set_outline(stand(root, ASSETS "sprites/fox_idle_0.png", 120, 56), 1, s2d_rgb(255, 255, 255));

    const s2d_color flashes[] = {{255, 40, 60, 255}, {90, 255, 110, 255}, {120, 220, 255, 255}};
    for (int i = 0; i < 3; i++) {
        s2d_node fox = stand(root, ASSETS "sprites/fox_idle_0.png", 170 + 42 * (float)i, 56);
        s2d_node_set_flash_color(fox, flashes[i]);
        s2d_action_run(fox, s2d_forever(s2d_back_and_forth(s2d_flash_to(0.8F, 0.6F, S2D_EASE_SINE_IN_OUT))));
    }

    s2d_material *dissolve = s2d_material_create(assets, DISSOLVE);
    for (int i = 0; i < 16; i++) {
        s2d_node bat = stand(root, ASSETS "sprites/bat_0.png", 120 + 16 * (float)i, i % 2 ? 170 : 135);
        s2d_node_set_material(bat, dissolve);
        s2d_action fade = s2d_tween_with(set_dissolved, NULL, -0.2F, 1, 9 / (2 + 0.8F * (float)i), S2D_EASE_LINEAR);
        s2d_action_run(bat, s2d_forever(fade));
    }

    s2d_material *glow = s2d_material_create(assets, GLOW);
    s2d_material_set_padding(glow, 20);
    s2d_node_set_material(stand(root, ASSETS "sprites/gem_0.png", 330, 72), glow);

    s2d_node pool = s2d_shape_create_rect(root, 384, 56);
    s2d_node_set_position(pool, 192, 28);
    s2d_node_set_material(pool, s2d_material_create(assets, WATER));

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

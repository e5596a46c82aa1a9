/* Actions and easing, beside each curve's graph. Space pauses them all, and holding S slows them. */
#include <scene2d/scene2d.h>

static void count_lap(void *laps, s2d_node node) {
    s2d_label_format_text(node, "Laps: %d", ++*(int *)laps);
}

static void add_graph(s2d_node root, s2d_ease ease, float y) {
    s2d_vec2 points[41];
    for (int i = 0; i <= 40; i++)
        points[i] = (s2d_vec2){(float)i, 20 * s2d_ease_apply(ease, (float)i / 40)};
    s2d_node graph = s2d_shape_create_polyline(root, points, 41);
    s2d_shape_set_stroke(graph, 1, s2d_rgb(76, 216, 204));
    s2d_node_set_position(graph, 62, y - 10);
}

static bool frame(void *user, s2d_window *window) {
    s2d_node root = s2d_scene_root(user);
    if (s2d_window_was_key_pressed(window, S2D_KEY_SPACE))
        s2d_node_set_paused(root, !s2d_node_get_paused(root));
    s2d_node_set_time_scale(root, s2d_window_is_key_down(window, S2D_KEY_S) ? 0.2F : 1);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Actions", .width = 640, .height = 360, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 320, .height = 180});
    s2d_node root = s2d_scene_root(scene);
    s2d_assets_set_filter(s2d_scene_assets(scene), S2D_FILTER_NEAREST);

    const s2d_ease eases[] = {S2D_EASE_LINEAR, S2D_EASE_CUBIC_IN_OUT, S2D_EASE_BACK_OUT, S2D_EASE_BOUNCE_OUT};
    const char *names[] = {"linear", "cubic", "back", "bounce"};
    for (int i = 0; i < 4; i++) {
        float y = 128 - 32 * (float)i;
        s2d_node_set_position(s2d_label_create(root, names[i], &(s2d_text_style){.size = 12}), 32, y);
        add_graph(root, eases[i], y);
        s2d_node crate = s2d_sprite_load(root, ASSETS "sprites/crate_0.png");
        s2d_node_set_position(crate, 124, y);
        s2d_action there = S2D_PARALLEL(s2d_move_by(160, 0, 1.5F, eases[i]), s2d_rotate_by(360, 1.5F, eases[i]));
        s2d_action_run(crate, s2d_forever(s2d_back_and_forth(S2D_SEQUENCE(there, s2d_wait(0.25F)))));
    }

    int laps = 0;
    s2d_node counter = s2d_label_create(root, "Laps: 0", &(s2d_text_style){.size = 16});
    s2d_node_set_position(counter, 160, 160);
    s2d_action_run(counter, s2d_forever(S2D_SEQUENCE(s2d_wait(3.5F), s2d_call(count_lap, &laps))));

    s2d_window_run(window, scene, frame, scene);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

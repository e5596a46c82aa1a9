/* A cut-scene of keyframes, with a mark that the game hears. Space cross-fades to a storm and back, and the left and
 * right arrows seek. */
#include <scene2d/scene2d.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static s2d_node named(s2d_node node, const char *name, float x, float y, float anchor_y) {
    s2d_node_set_name(node, name);
    return s2d_node_place(node, x, y, 0.5f, anchor_y);
}

static s2d_keyframes *make_dawn(s2d_assets *assets) {
    const s2d_keyframe_track tracks[] = {
        {"sky", "color",
         S2D_KEYS(s2d_color_key(0, s2d_rgb(24, 22, 60), S2D_EASE_LINEAR),
                  s2d_color_key(1.5f, s2d_rgb(238, 140, 110), S2D_EASE_SINE_IN),
                  s2d_color_key(4, s2d_rgb(108, 168, 214), S2D_EASE_SINE_OUT))},
        {"sun", "position",
         S2D_KEYS(s2d_vec2_key(0, 120, 20, S2D_EASE_LINEAR), s2d_vec2_key(4, 170, 190, S2D_EASE_CUBIC_OUT))},
        {"oak", "skew.x", S2D_KEYS(s2d_number_key(0, 0, S2D_EASE_LINEAR))},
        {"title", "text", S2D_KEYS(s2d_text_key(0, "One morning"), s2d_text_key(4, "on Fox Hill"))},
        {"title", "scale",
         S2D_KEYS(s2d_vec2_key(0.5f, 0, 0, S2D_EASE_LINEAR), s2d_vec2_key(1.5f, 1, 1, S2D_EASE_BACK_OUT))},
    };
    const s2d_keyframe_mark marks[] = {{4, "shake"}};
    return s2d_keyframes_create(assets,
                                &(s2d_keyframes_desc){tracks, COUNT(tracks), marks, COUNT(marks), .seconds = 6});
}

static s2d_keyframes *make_storm(s2d_assets *assets) {
    const s2d_keyframe_track tracks[] = {
        {"sky", "color", S2D_KEYS(s2d_color_key(0, s2d_rgb(52, 58, 76), S2D_EASE_LINEAR))},
        {"sun", "position", S2D_KEYS(s2d_vec2_key(0, 220, 20, S2D_EASE_LINEAR))},
        {"title", "text", S2D_KEYS(s2d_text_key(0, "A storm"))},
        {"oak", "skew.x",
         S2D_KEYS(s2d_number_key(0, 4, S2D_EASE_LINEAR), s2d_number_key(0.4f, 16, S2D_EASE_SINE_IN_OUT),
                  s2d_number_key(1.1f, 4, S2D_EASE_SINE_IN_OUT))},
    };
    return s2d_keyframes_create(assets, &(s2d_keyframes_desc){tracks, COUNT(tracks), .times = S2D_FOREVER});
}

static void hear(void *user, s2d_node player, const s2d_keyframe_event *event) {
    (void)user;
    if (strcmp(event->mark, "shake") == 0)
        s2d_camera_shake(s2d_scene_camera(player.scene), &(s2d_shake_desc){.distance = 3, .seconds = 0.3f});
}

typedef struct Show {
    s2d_node player;
    s2d_keyframes *dawn, *storm;
} Show;

static bool frame(void *user, s2d_window *window) {
    const Show *show = user;
    bool stormy = s2d_keyframe_player_get_keyframes(show->player) == show->storm;
    if (s2d_window_was_key_pressed(window, S2D_KEY_SPACE))
        s2d_keyframe_player_play(show->player, stormy ? show->dawn : show->storm, 1);
    int way = s2d_window_is_key_down(window, S2D_KEY_RIGHT) - s2d_window_is_key_down(window, S2D_KEY_LEFT);
    if (way != 0)
        s2d_keyframe_player_set_time(show->player, s2d_keyframe_player_get_time(show->player) +
                                                       (float)way * 4 * s2d_window_get_seconds(window));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Keyframes", .width = 800, .height = 450});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 480, .height = 270});
    s2d_node root = s2d_scene_root(scene);
    named(s2d_shape_create_rect(root, 500, 290), "sky", 240, 135, 0.5f);
    s2d_shape_set_fill(named(s2d_shape_create_circle(root, 24), "sun", 0, 0, 0.5f), s2d_rgb(255, 226, 120));
    s2d_shape_set_fill(named(s2d_shape_create_ellipse(root, 900, 240), "hill", 300, -50, 0.5f), s2d_rgb(58, 104, 66));
    named(s2d_sprite_load(root, ASSETS "props/oak.png"), "oak", 330, 66, 0);
    named(s2d_label_create(root, "", &(s2d_text_style){.size = 28}), "title", 240, 230, 0.5f);

    Show show = {.dawn = make_dawn(s2d_scene_assets(scene)), .storm = make_storm(s2d_scene_assets(scene))};
    show.player = s2d_keyframe_player_create(root, show.dawn);
    s2d_keyframe_player_set_callback(show.player, hear, NULL);

    s2d_window_run(window, scene, frame, &show);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

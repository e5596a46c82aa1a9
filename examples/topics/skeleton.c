/* A DragonBones robot: a skin, cross-fades, a second layer, a bone that the game turns, a socket and events. Move the
 * pointer to be looked at. Save robot_ske.json while this runs, and it reloads. */
#include <math.h>
#include <scene2d/scene2d.h>

typedef struct game {
    s2d_scene *scene;
    s2d_node watcher, dreamer;
    float time;
} game;

static void raise_dust(void *user, s2d_node robot, const s2d_skeleton_event *event) {
    (void)user;
    if (event->type != S2D_SKELETON_EVENT_MARK)
        return;
    s2d_node puff = s2d_shape_create_circle(robot, 5);
    s2d_node_set_position(puff, s2d_skeleton_get_bone_transform(robot, event->mark.bone).tx, 3);
    s2d_node_set_z(puff, -1);
    s2d_action_run(puff, s2d_move_by(-80, 8, 0.5F, S2D_EASE_QUAD_OUT));
    s2d_action_run(puff, S2D_SEQUENCE(s2d_fade_to(0, 0.5F, S2D_EASE_LINEAR), s2d_destroy_self()));
}

static s2d_node add_robot(s2d_scene *scene, float x, const char *animation) {
    s2d_armature *armature = s2d_armature_load(s2d_scene_assets(scene), ASSETS "../../editors/robot_ske.json", NULL);
    s2d_node robot = s2d_skeleton_create(s2d_scene_root(scene), armature);
    s2d_node_set_position(robot, x, 30);
    s2d_skeleton_play(robot, animation, NULL);
    s2d_skeleton_set_callback(robot, raise_dust, NULL);
    return robot;
}

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    g->time += s2d_window_get_seconds(window);
    s2d_skeleton_play(g->dreamer, fmodf(g->time, 4) < 2 ? "run" : "idle", &(s2d_skeleton_play_desc){.fade = 0.4F});

    s2d_vec2 mouse = s2d_window_get_mouse(window).position;
    s2d_vec2 at = s2d_camera_window_to_world(s2d_scene_camera(g->scene), mouse.x, mouse.y);
    s2d_skeleton_set_bone_rotation(g->watcher, "head", fminf(fmaxf((140 - at.y) / 5, -25), 25));
    s2d_assets_reload(s2d_scene_assets(g->scene));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Skeleton", .width = 960, .height = 420, .background = {120, 178, 214, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 480, .height = 210});
    s2d_node ground = s2d_shape_create_rect(s2d_scene_root(scene), 480, 32);
    s2d_shape_set_fill(ground, s2d_rgb(104, 160, 96));
    s2d_node_set_position(ground, 240, 16);

    game g = {scene, add_robot(scene, 80, "idle"), add_robot(scene, 225, "run"), 0};
    s2d_skeleton_set_skin(g.watcher, "gold");

    /* "hold" has keys for one arm, so the rest goes on running. */
    s2d_node bearer = add_robot(scene, 375, "run");
    s2d_skeleton_play(bearer, "hold", &(s2d_skeleton_play_desc){.layer = 1});
    s2d_node hand = s2d_socket_create(bearer, "near hand");
    s2d_shape_set_stroke(s2d_shape_create_line(hand, 2, -8, 20, 60), 3, s2d_rgb(107, 66, 38));
    s2d_shape_set_fill(s2d_shape_create_polygon(hand, (s2d_vec2[]){{21, 59}, {16, 40}, {50, 42}}, 3),
                       s2d_rgb(255, 213, 65));
    s2d_node_set_z(hand, -1);

    s2d_window_run(window, scene, frame, &g);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return !window;
}

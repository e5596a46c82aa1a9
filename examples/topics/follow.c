/* A ball that is simulated ten times a second, yet moves smoothly, under a camera that follows it and shakes when it
 * lands. Each step leaves a dot. I switches the interpolation off and on. */
#include <scene2d/scene2d.h>

enum { LEVEL_WIDTH = 1200, FLOOR = 24 };

typedef struct game {
    s2d_camera *camera;
    s2d_node ball;
    s2d_vec2 velocity;
} game;

static void leave_dot(s2d_node root, s2d_vec2 at) {
    s2d_node dot = s2d_shape_create_circle(root, 2);
    s2d_node_set_position(dot, at.x, at.y);
    s2d_action_run(dot, S2D_SEQUENCE(s2d_fade_to(0, 3, S2D_EASE_QUAD_IN), s2d_destroy_self()));
}

static void step(void *user, float seconds) {
    game *g = user;
    s2d_vec2 at = s2d_node_get_position(g->ball);
    leave_dot(s2d_node_get_parent(g->ball), at);
    g->velocity.y -= 250 * seconds;
    at = (s2d_vec2){at.x + g->velocity.x * seconds, at.y + g->velocity.y * seconds};
    if (at.y <= FLOOR) {
        at.y = FLOOR;
        g->velocity.y = 240;
        s2d_camera_shake(g->camera, &(s2d_shake_desc){.distance = 3});
    }
    if (at.x > LEVEL_WIDTH)
        s2d_node_teleport(g->ball, 0, at.y);
    else
        s2d_node_set_position(g->ball, at.x, at.y);
}

static bool frame(void *user, s2d_window *window) {
    const game *g = user;
    if (s2d_window_was_key_pressed(window, S2D_KEY_I))
        s2d_node_set_interpolated(g->ball, !s2d_node_get_interpolated(g->ball));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Follow", .width = 768, .height = 432, .background = {120, 84, 150, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 216});
    s2d_node forest = s2d_sprite_load(s2d_scene_root(scene), ASSETS "backdrop/near_forest.png");
    s2d_node_set_anchor(forest, 0, 0.05F);
    s2d_node_set_repeat(forest, s2d_node_get_size(forest).x, 0);

    game g = {s2d_scene_camera(scene), s2d_sprite_load(s2d_scene_root(scene), ASSETS "sprites/coin_0.png"), {90, 0}};
    s2d_node_set_position(g.ball, 150, 130);
    s2d_node_set_z(g.ball, 1);
    s2d_node_set_interpolated(g.ball, true);
    s2d_scene_set_fixed_step(scene, &(s2d_step_desc){.step = step, .user = &g, .seconds = 0.1F});

    s2d_camera_set_pixel_art(g.camera, true);
    s2d_camera_set_limits(g.camera, &(s2d_rect){0, 0, LEVEL_WIDTH, 216}, 0);
    s2d_camera_follow(g.camera, g.ball,
                      &(s2d_follow_desc){.dead_zone = {24, 0}, .look_ahead = {60, 0}, .half_life = {0.15F, 0}});

    s2d_window_run(window, scene, frame, &g);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

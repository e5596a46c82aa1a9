/* What the manual's snippets use without declaring it. Add to this when a new snippet needs more. */
#include <math.h>
#include <scene2d/scene2d.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern s2d_window *window;
extern s2d_renderer *renderer;
extern s2d_scene *scene;
extern s2d_camera *camera, *map_camera;
extern s2d_assets *assets;
extern s2d_texture *texture, *sheet;
extern s2d_frame *frame;
extern s2d_atlas *atlas;
extern s2d_keyframes *storm;
extern s2d_node director;
extern s2d_node root, world, hud, hud_root, menu, list, minimap, cursor, picture, letters, button, smoke;
extern s2d_node map, ground, hills, tree, hero, fox, sword, coin, lantern, score, health_bar, unit;

extern s2d_hit hit;
extern s2d_rect level_bounds;
extern s2d_vec2 feet, *points;
extern s2d_vertex *vertices;
extern uint16_t *indices;
extern size_t count, vertex_count, index_count;
extern int w, h, coins;
extern float x, seconds;
extern bool moving;

extern void *game;
extern s2d_call_fn add_score, resume_world;
extern s2d_step_fn run_physics;
extern s2d_world_fn spawn_enemies;
void add_corner(s2d_vec2 corner);
void read_input(s2d_window *window);
void aim_at_moved_targets(void);
void kick_up_dust(void *user, s2d_node node);

void fail_msg(const char *format, ...) S2D_PRINTF(1, 2);

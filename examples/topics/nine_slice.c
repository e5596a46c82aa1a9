/* One small picture as three panels that change size: stretched, tiled, and tiled in whole copies. Behind them a tiled
 * sprite scrolls. */
#include <math.h>
#include <scene2d/scene2d.h>

enum { SIDE = 12 };

/* Each digit is a colour, and 0 is clear. */
static const s2d_color PALETTE[] = {{0, 0, 0, 0},         {34, 26, 48, 255},  {255, 212, 90, 255}, {232, 98, 46, 255},
                                    {255, 244, 216, 255}, {43, 60, 102, 255}, {55, 74, 122, 255}};
static const char PANEL[] = "111100001111"
                            "122111111221"
                            "124132231421"
                            "111133331111"
                            "013344443310"
                            "012344443210"
                            "012344443210"
                            "013344443310"
                            "111133331111"
                            "124132231421"
                            "122111111221"
                            "111100001111";

static s2d_texture *paint(s2d_scene *scene, const char *picture, int side) {
    s2d_color pixels[SIDE * SIDE];
    for (int i = 0; i < side * side; i++)
        pixels[i] = PALETTE[picture[i] - '0'];
    return s2d_texture_create(s2d_scene_assets(scene), side, side, pixels, NULL);
}

typedef struct game {
    s2d_node wall, *panels;
    float time;
} game;

static bool animate(void *user, s2d_window *window) {
    game *g = user;
    g->time += s2d_window_get_seconds(window);
    s2d_tiled_sprite_set_offset(g->wall, 20 * g->time, -12 * g->time);
    for (int i = 0; i < 3; i++)
        s2d_node_set_size(g->panels[i], 152 + 30 * sinf(g->time), 200 + 90 * sinf(0.7f * g->time));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Nine-slice"});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_node root = s2d_scene_root(scene);
    s2d_assets_set_filter(s2d_scene_assets(scene), S2D_FILTER_NEAREST);

    s2d_node wall = s2d_tiled_sprite_create(root, s2d_texture_get_frame(paint(scene, "5665", 2)), 640, 360);
    s2d_node_set_position(wall, 320, 180);
    s2d_tiled_sprite_set_tile_scale(wall, 20, 20);

    /* A frame from an atlas brings its own borders. This scale draws each pixel four units wide. */
    s2d_frame *frame =
        s2d_frame_create(paint(scene, PANEL, SIDE), &(s2d_frame_desc){.borders = {4, 4, 4, 4}, .scale = 0.25f});
    const s2d_slice_mode modes[] = {S2D_SLICE_STRETCH, S2D_SLICE_TILE, S2D_SLICE_TILE_WHOLE};
    const char *names[] = {"stretch", "tile", "tile whole"};
    s2d_node panels[3];
    for (int i = 0; i < 3; i++) {
        panels[i] = s2d_nine_slice_create(root, frame, 152, 200);
        s2d_nine_slice_set_mode(panels[i], modes[i], modes[i]);
        s2d_node_set_position(panels[i], 120 + 200 * (float)i, 180);
        s2d_node caption = s2d_label_create(root, names[i], NULL);
        s2d_label_set_text_color(caption, PALETTE[1]);
        s2d_node_set_position(caption, 120 + 200 * (float)i, 180);
    }

    s2d_window_run(window, scene, animate, &(game){wall, panels, 0});

    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return !window;
}

/* The tree under the mouse flashes, but not through its transparent corners. A drag selects the trees that it meets. */
#include <math.h>
#include <scene2d/scene2d.h>

enum { TREES = 15 };

static void plant(s2d_node orchard) {
    for (int i = 0; i < TREES; i++) {
        s2d_node tree = s2d_sprite_load(orchard, i % 2 ? ASSETS "props/oak.png" : ASSETS "props/maple.png");
        s2d_node_set_position(tree, 70 + 35 * (float)i, 250 - 75 * (float)(i % 3));
        s2d_node_set_rotation(tree, 15 * sinf((float)i));
    }
}

static void select_trees(s2d_node orchard, s2d_rect drag, const s2d_pick_desc *desc) {
    s2d_hit hits[TREES];
    size_t count = s2d_scene_pick_rect(orchard.scene, drag, desc, hits, TREES);
    for (s2d_node tree = s2d_node_get_first_child(orchard); tree.scene; tree = s2d_node_get_next_sibling(tree))
        s2d_node_set_color(tree, s2d_rgb(110, 110, 140));
    for (size_t i = 0; i < count; i++)
        s2d_node_set_color(hits[i].node, s2d_rgb(255, 255, 255));
}

static void show_drag(s2d_node marquee, s2d_rect drag) {
    s2d_camera *camera = s2d_scene_camera(marquee.scene);
    s2d_vec2 from = s2d_camera_window_to_world(camera, drag.x, drag.y);
    s2d_vec2 to = s2d_camera_window_to_world(camera, drag.x + drag.w, drag.y + drag.h);
    s2d_node_set_position(marquee, (from.x + to.x) / 2, (from.y + to.y) / 2);
    s2d_node_set_size(marquee, fabsf(to.x - from.x), fabsf(to.y - from.y));
}

typedef struct game {
    s2d_node orchard, marquee, caption;
    s2d_rect drag;
    s2d_hit hovered;
} game;

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    const s2d_pick_desc trees_only = {.within = g->orchard, .min_alpha = 0.5F};
    s2d_mouse mouse = s2d_window_get_mouse(window);
    s2d_vec2 from = mouse.pressed_at[S2D_MOUSE_LEFT];
    s2d_vec2 to = mouse.down[S2D_MOUSE_LEFT] ? mouse.position : mouse.released_at[S2D_MOUSE_LEFT];
    if (mouse.down[S2D_MOUSE_LEFT] || mouse.released[S2D_MOUSE_LEFT])
        g->drag = (s2d_rect){from.x, from.y, to.x - from.x, to.y - from.y};
    select_trees(g->orchard, g->drag, &trees_only);
    show_drag(g->marquee, g->drag);

    if (g->hovered.camera)
        s2d_node_set_flash(g->hovered.node, 0);
    g->hovered =
        mouse.inside ? s2d_scene_pick(g->orchard.scene, mouse.position.x, mouse.position.y, &trees_only) : (s2d_hit){0};
    if (g->hovered.camera) {
        s2d_node_set_flash(g->hovered.node, 0.4F);
        s2d_label_format_text(g->caption, "This tree's own point (%.0f, %.0f)", g->hovered.local.x, g->hovered.local.y);
    } else {
        s2d_label_set_text(g->caption, "Point at a tree, or drag to select");
    }
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Picking", .width = 640, .height = 360, .background = {18, 18, 28, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_node orchard = s2d_node_create(s2d_scene_root(scene));
    plant(orchard);
    s2d_node marquee = s2d_shape_create_rect(s2d_scene_root(scene), 0, 0);
    s2d_shape_set_fill(marquee, s2d_rgba(76, 216, 204, 50));
    s2d_shape_set_stroke(marquee, 1, s2d_rgb(76, 216, 204));
    s2d_node caption = s2d_label_create(s2d_scene_root(scene), "", &(s2d_text_style){.size = 16});
    s2d_node_set_position(caption, 320, 22);

    s2d_window_run(window, scene, frame, &(game){orchard, marquee, caption, .drag = {230, 90, 150, 110}});
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

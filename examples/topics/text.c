/* Labels: the built-in font, wrapping, coloured ranges, a reveal, and a bitmap font with mixed directions. */
#include <scene2d/scene2d.h>
#include <string.h>

typedef struct game {
    s2d_node dialogue;
    float letters;
} game;

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    g->letters += 20 * s2d_window_get_seconds(window);
    s2d_label_set_revealed(g->dialogue, (size_t)g->letters % 120);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Text", .width = 640, .height = 360, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_node root = s2d_scene_root(scene);

    s2d_node title = s2d_label_create(root, "No file needed", &(s2d_text_style){.size = 56});
    s2d_node_set_position(title, 320, 295);
    s2d_label_set_text_color(title, s2d_rgb(255, 212, 90));
    s2d_label_set_outline(title, 3, s2d_rgb(120, 40, 30));
    s2d_label_set_shadow(title, 3, -4, s2d_rgba(0, 0, 0, 128));

    const char *speech = "The old gate is shut, Ruby. Find the three keys before the lanterns go out.";
    s2d_node dialogue = s2d_label_create(root, speech, &(s2d_text_style){.width = 440, .align = S2D_TEXT_ALIGN_CENTER});
    s2d_node_set_position(dialogue, 320, 190);
    s2d_label_set_range_color(dialogue, (size_t)(strstr(speech, "Ruby") - speech), 4, s2d_rgb(255, 110, 110));

    s2d_font *font =
        s2d_font_load(s2d_scene_assets(scene), ASSETS "font.fnt", &(s2d_font_desc){.filter = S2D_FILTER_NEAREST});
    s2d_node sign = s2d_label_create(root, "Hello, مرحبا and שלום!", &(s2d_text_style){.font = font});
    s2d_node_set_position(sign, 320, 80);
    s2d_node_set_scale(sign, 4, 4);

    s2d_window_run(window, scene, frame, &(game){dialogue, 40});
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

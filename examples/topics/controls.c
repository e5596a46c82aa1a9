/* Every control three times: as it comes, in colours of the game's own and from right to left, and with nine-slices. */
#include <scene2d/scene2d.h>

enum { SIDE = 6 };

static void show_value(void *user, s2d_node slider, float value) {
    (void)user;
    s2d_control_set_value(s2d_node_get_next_sibling(slider), value);
}

static s2d_node add_controls(s2d_node screen, const s2d_theme *theme, s2d_text_direction direction) {
    s2d_node panel = s2d_panel_create(screen, &(s2d_layout_desc){.direction = direction, .width = 200, .grow = 1});
    s2d_node_set_theme(panel, theme);
    s2d_button_create(panel, "Button", NULL, NULL);
    s2d_node_set_enabled(s2d_button_create(panel, "Disabled", NULL, NULL), false);
    s2d_toggle_create(panel, "On", true, NULL, NULL);
    s2d_toggle_create(panel, "Off", false, NULL, NULL);
    s2d_slider_create(panel, "Slider", &(s2d_slider_desc){.value = 0.6f, .on_change = show_value});
    s2d_progress_bar_create(panel, 0.6f);
    s2d_node field = s2d_text_field_create(panel, &(s2d_text_field_desc){.text = "Text field"});
    s2d_text_field_set_selection(field, (s2d_text_selection){5, 10});
    s2d_node view = s2d_scroll_view_create(panel, NULL);
    s2d_node_set_focusable(view, true);
    s2d_node text = s2d_label_create(view,
                                     "A scroll view takes the room that is left. Its label wraps, and moves with the "
                                     "wheel, the bar, a drag, the arrows or a gamepad.",
                                     &(s2d_text_style){.size = 16});
    if (theme && theme->text_color.a)
        s2d_label_set_text_color(text, theme->text_color);
    return field;
}

/* A grey bevel, which the theme's colours tint. */
static s2d_frame *paint_bevel(s2d_scene *scene) {
    static const char picture[] = "011110"
                                  "144431"
                                  "143321"
                                  "143321"
                                  "132221"
                                  "011110";
    static const s2d_color greys[] = {
        {0, 0, 0, 0}, {50, 50, 50, 255}, {140, 140, 140, 255}, {200, 200, 200, 255}, {255, 255, 255, 255}};
    s2d_color pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = greys[picture[i] - '0'];
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(scene), SIDE, SIDE, pixels,
                                              &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
    return s2d_frame_create(texture, &(s2d_frame_desc){.borders = {2, 2, 2, 2}, .scale = 0.5f});
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){"Controls", 900, 440, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 900, .height = 440});
    s2d_node screen = s2d_layout_create(
        s2d_scene_root(scene),
        &(s2d_layout_desc){S2D_FLOW_ROW, .gap = 16, .padding = {16, 16, 16, 16}, .mode = S2D_LAYOUT_OVER_VIEW});
    s2d_scene_set_focus(scene, add_controls(screen, NULL, S2D_TEXT_DIRECTION_AUTO));

    s2d_theme paper = {.text_color = {60, 44, 40, 255},
                       .corner_radius = 14,
                       .colors = {[S2D_THEME_PANEL] = {255, 244, 216, 255},
                                  [S2D_THEME_BUTTON] = {244, 216, 168, 255},
                                  [S2D_THEME_FIELD] = {255, 255, 255, 255},
                                  [S2D_THEME_TRACK] = {196, 168, 136, 255},
                                  [S2D_THEME_FILL] = {232, 98, 46, 255},
                                  [S2D_THEME_KNOB] = {97, 56, 70, 255},
                                  [S2D_THEME_FOCUS] = {232, 98, 46, 255}}};
    add_controls(screen, &paper, S2D_TEXT_DIRECTION_RTL);

    s2d_theme pixels = {.corner_radius = -1,
                        .colors = {[S2D_THEME_PANEL] = {60, 84, 80, 255},
                                   [S2D_THEME_BUTTON] = {80, 160, 110, 255},
                                   [S2D_THEME_FILL] = {255, 212, 90, 255}}};
    s2d_frame *bevel = paint_bevel(scene);
    pixels.frames[S2D_THEME_PANEL] = pixels.frames[S2D_THEME_BUTTON] = bevel;
    pixels.frames[S2D_THEME_FILL] = pixels.frames[S2D_THEME_KNOB] = bevel;
    add_controls(screen, &pixels, S2D_TEXT_DIRECTION_AUTO);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

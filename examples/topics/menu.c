/* A title menu with options, for the mouse, the keys, a gamepad and touch. */
#include <scene2d/scene2d.h>

static void open_options(void *options, s2d_node button) {
    (void)button;
    s2d_node_set_visible(*(s2d_node *)options, true);
}

static bool close_options(void *back, s2d_node options, const s2d_event *event) {
    bool went_back = event->type == S2D_EVENT_CLICK && s2d_node_equal(event->target, *(s2d_node *)back);
    return (went_back || event->type == S2D_EVENT_CANCEL) && s2d_node_set_visible(options, false);
}

static void quit(void *window, s2d_node button) {
    (void)button;
    s2d_window_close(window);
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){"Menu", 640, 360, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_node menu = s2d_node_place(s2d_panel_create(s2d_scene_root(scene), NULL), 320, 180, 0.5f, 0.5f), options;
    s2d_label_create(menu, "Home before night", &(s2d_text_style){.size = 40});
    s2d_scene_set_focus(scene, s2d_button_create(menu, "Play", NULL, NULL)); /* the game starts here */
    s2d_button_create(menu, "Options", open_options, &options);
    s2d_button_create(menu, "Quit", quit, window);
    options = s2d_panel_create(menu, &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_PARENT, .align_y = S2D_ALIGN_STRETCH});
    s2d_slider_create(options, "Volume", &(s2d_slider_desc){.value = 0.7f});
    s2d_toggle_create(options, "Subtitles", true, NULL, NULL);
    s2d_text_field_create(options, &(s2d_text_field_desc){.placeholder = "Your name"});
    s2d_node back = s2d_button_create(options, "Back", NULL, NULL);
    s2d_node_set_event_handler(options, close_options, &back);
    s2d_node_set_modal(options, true);
    s2d_node_set_visible(options, false);
    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

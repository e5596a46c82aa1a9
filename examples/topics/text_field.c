/* A text field: type, with an input method too, click, and use Backspace, Delete, the arrows, Home and End. */
#include <scene2d/scene2d.h>
#include <string.h>

/* Puts `text` in place of the bytes from `start` to `end`, and returns the caret after it. */
static size_t replace(s2d_node field, size_t start, size_t end, const char *text) {
    const char *old = s2d_label_get_text(field);
    s2d_label_format_text(field, "%.*s%s%s", (int)start, old, text, old + end);
    return start + strlen(text);
}

static size_t edit(s2d_window *window, s2d_node field, size_t caret) {
    int before = s2d_window_count_keystrokes(window, S2D_KEY_BACKSPACE);
    int after = s2d_window_count_keystrokes(window, S2D_KEY_DELETE);
    int steps = s2d_window_count_keystrokes(window, S2D_KEY_RIGHT) - s2d_window_count_keystrokes(window, S2D_KEY_LEFT);
    caret = replace(field, caret, caret, s2d_window_get_typed_text(window));
    caret = replace(field, s2d_label_step_caret(field, caret, -before), s2d_label_step_caret(field, caret, after), "");
    if (s2d_window_was_key_pressed(window, S2D_KEY_HOME))
        return 0;
    if (s2d_window_was_key_pressed(window, S2D_KEY_END))
        return strlen(s2d_label_get_text(field));
    return s2d_label_step_caret(field, caret, steps);
}

/* An input method's unfinished text shows at the caret, and its list of candidates beside that. */
static void show_composition(s2d_window *window, s2d_node bar, s2d_node draft) {
    s2d_label_set_text(draft, s2d_window_get_composition(window).text);
    s2d_vec2 size = s2d_node_get_size(bar), top = s2d_node_to_world(bar, 0, size.y),
             bottom = s2d_node_to_world(bar, size.x, 0);
    top = s2d_camera_world_to_window(s2d_scene_camera(bar.scene), top.x, top.y);
    bottom = s2d_camera_world_to_window(s2d_scene_camera(bar.scene), bottom.x, bottom.y);
    s2d_window_start_text_input(window, (s2d_rect){top.x, top.y, bottom.x - top.x, bottom.y - top.y});
}

typedef struct game {
    s2d_node field, bar, draft;
    size_t caret;
} game;

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    g->caret = edit(window, g->field, g->caret);
    s2d_mouse mouse = s2d_window_get_mouse(window);
    if (mouse.pressed[S2D_MOUSE_LEFT]) {
        s2d_vec2 at = mouse.pressed_at[S2D_MOUSE_LEFT];
        at = s2d_camera_window_to_world(s2d_scene_camera(g->field.scene), at.x, at.y);
        s2d_node_from_world(g->field, at.x, at.y, &at);
        g->caret = s2d_label_find_caret(g->field, at.x, at.y);
    }
    s2d_rect place = s2d_label_get_caret_rect(g->field, g->caret);
    s2d_node_set_position(g->bar, place.x, place.y + place.h / 2);
    show_composition(window, g->bar, g->draft);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Text field", .width = 640, .height = 160, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 160});
    s2d_node field =
        s2d_label_create(s2d_scene_root(scene), "Type here ▶ ", &(s2d_text_style){.size = 32, .width = 560});
    s2d_node_set_anchor(field, 0, 1);
    s2d_node_set_position(field, 40, 130);
    s2d_node bar = s2d_shape_create_rect(field, 2, s2d_label_get_caret_rect(field, 0).h);
    s2d_shape_set_fill(bar, s2d_rgb(255, 212, 90));
    s2d_node draft = s2d_label_create(bar, "", &(s2d_text_style){.size = 32, .underline = true});
    s2d_node_set_anchor(draft, 0, 0);

    s2d_window_run(window, scene, frame, &(game){field, bar, draft, strlen(s2d_label_get_text(field))});
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}

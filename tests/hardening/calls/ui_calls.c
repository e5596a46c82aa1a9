/* Events, layout and controls. */
#include "hardening/calls/callbacks.h"
#include "hardening/calls/turn.h"
#include "support/picture.h"

static bool on_event(void *user, s2d_node subject, const s2d_event *event) {
    (void)user, (void)event;
    meddle(subject);
    return one_in(4);
}

static void on_row(void *user, s2d_node row, size_t index) {
    (void)user;
    assert_int_equal(s2d_list_view_get_index(row), index);
    meddle(row);
}

static const char *get_text(void *user) {
    (void)user;
    meddle((s2d_node){0});
    return "pasted\n";
}

static void set_text(void *user, const char *copied) {
    (void)user, (void)copied;
    meddle((s2d_node){0});
}

static s2d_layout_desc layout_desc(void) {
    return (s2d_layout_desc){.flow = choice(5),
                             .gap = optional(0, 8),
                             .padding = {optional(0, 8), 0, optional(0, 8), 0},
                             .align_x = choice(5),
                             .align_y = choice(5),
                             .columns = whole(0, 3),
                             .direction = choice(3),
                             .mode = flag() ? 0 : choice(4),
                             .width = optional(4, 90),
                             .height = optional(4, 70),
                             .grow = optional(0, 2),
                             .self_x = choice(5)};
}

static s2d_theme theme(void) {
    return (s2d_theme){.font = flag() ? font() : NULL,
                       .text_size = optional(6, 20),
                       .corner_radius = optional(-2, 9),
                       .colors = {color(), color()},
                       .frames = {flag() ? frame() : NULL, flag() ? frame() : NULL}};
}

static s2d_pointer_input pointer_input(void) {
    return (s2d_pointer_input){
        choice(5), {real(0, VIEW_WIDTH), real(0, VIEW_HEIGHT)}, (uint32_t)below(2), .wheel = point()};
}

static s2d_key key(void) {
    return slips() ? (s2d_key)choice(512)
                   : ONE_OF(s2d_key, S2D_KEY_LEFT, S2D_KEY_DOWN, S2D_KEY_TAB, S2D_KEY_RETURN, S2D_KEY_ESCAPE,
                            S2D_KEY_BACKSPACE, S2D_KEY_LEFT_CTRL, S2D_KEY_A, S2D_KEY_X, S2D_KEY_V);
}

static s2d_node control(void) {
    return node_of(flag() ? "slider" : "text field");
}

/* Controls in view and with the focus, so that input finds them. */
static void make_menu(void) {
    const s2d_node menu = s2d_panel_create(parent(), &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_VIEW});
    if (keep_node(menu) && s2d_node_set_theme(menu, &(s2d_theme){.text_size = 7})) {
        const s2d_text_field_desc field = {"ab", .on_change = on_call, .user = &world};
        keep_node(s2d_text_field_create(menu, &field));
        keep_node(s2d_slider_create(menu, "", &(s2d_slider_desc){.on_change = on_value, .user = &world}));
        keep_node(s2d_list_view_create(menu, &(s2d_list_view_desc){.count = 9, .fill_row = on_row}));
        s2d_scene_set_focus(menu.scene, menu);
    }
}

void build_interface(turn *t) {
    SEVERAL(make_menu());
    SEVERAL(make_menu());
    CALL(keep_node(s2d_layout_create(parent(), MAYBE(s2d_layout_desc, layout_desc()))));
    CALL(keep_node(s2d_panel_create(parent(), MAYBE(s2d_layout_desc, layout_desc()))));
    CALL(keep_node(s2d_button_create(parent(), text(), on_call, &world)));
    CALL(keep_node(s2d_toggle_create(parent(), text(), flag(), on_value, &world)));
    CALL(keep_node(s2d_slider_create(
        parent(), text(), &(s2d_slider_desc){place(), real(-9, 0), real(0, 9), optional(0, 3), on_value, &world})));
    CALL(keep_node(s2d_touch_stick_create(parent(), length())));
    CALL(keep_node(s2d_progress_bar_create(parent(), real(0, 1))));
    CALL(keep_node(
        s2d_text_field_create(parent(), &(s2d_text_field_desc){text(), text(), below(9), on_call, on_call, &world})));
    CALL(keep_node(s2d_scroll_view_create(parent(), &(s2d_scroll_view_desc){length(), length(), flag()})));
    CALL(
        keep_node(s2d_list_view_create(parent(), &(s2d_list_view_desc){position(20), on_row, .row_height = length()})));
    CALL(s2d_node_set_layout(node(), MAYBE(s2d_layout_desc, layout_desc())));
    CALL(s2d_node_place(node(), place(), place(), real(0, 1), real(0, 1)).scene);
    CALL(s2d_node_set_theme(node(), MAYBE(s2d_theme, theme())));
    CALL(s2d_node_set_event_handler(node(), one_in(4) ? NULL : on_event, NULL));
    CALL(s2d_node_set_enabled(node(), !one_in(3)));
    CALL(s2d_node_set_focusable(node(), !one_in(4)));
    CALL(s2d_node_set_modal(node(), flag()));
    CALL(s2d_scene_set_focus(scene(), control()));
    CALL(s2d_scene_set_clipboard(scene(), flag() ? NULL : &(s2d_clipboard){get_text, set_text, NULL}));
    CALL(s2d_control_set_value(node_of("slider"), real(0, 1)));
    CALL(s2d_text_field_set_text(node_of("text field"), text()));
    CALL(s2d_text_field_set_selection(node_of("text field"), (s2d_text_selection){position(9), position(9)}));
    CALL(s2d_scroll_view_set_offset(node_of("list view"), place()));
    CALL(s2d_list_view_set_count(node_of("list view"), position(20)));
}

/* Input that is not taken gives false with no error, and each of these lays out first. */
void use_interface(turn *t) {
    SEVERAL(s2d_scene_send_pointer(scene(), MAYBE(s2d_pointer_input, pointer_input())));
    SEVERAL(s2d_scene_send_pointer(scene(), (s2d_pointer_input[]){pointer_input()}));
    SEVERAL(s2d_scene_send_pointer(scene(), (s2d_pointer_input[]){pointer_input()}));
    SEVERAL(s2d_scene_send_key(scene(), key(), true));
    SEVERAL(s2d_scene_send_key(scene(), key(), flag()));
    SEVERAL(s2d_scene_send_command(scene(), choice(8), flag()));
    SEVERAL(s2d_scene_send_stick(scene(), real(-1, 1), real(-1, 1)));
    SEVERAL(flag() ? s2d_scene_send_text(scene(), text()) : s2d_scene_send_composition(scene(), text(), position(3)));
    SEVERAL(s2d_scene_update_layout(scene()));
    ASK((s2d_node_get_enabled(node()), s2d_node_get_focusable(node()), s2d_node_get_modal(node()),
         s2d_node_is_hovered(node()), s2d_node_is_pressed(node()), s2d_node_get_layout(node()),
         s2d_node_get_theme(node())));
    ASK((s2d_scene_get_focus(scene()), s2d_scene_get_caret(scene(), OUT(s2d_rect)),
         s2d_window_get_taken_input(slips() ? NULL : picture_window())));
    ASK(s2d_touch_stick_get_tilt(node_of("touch stick")));
    ASK((s2d_control_get_value(node_of("slider")), s2d_control_get_label(node_of("slider"))));
    ASK((s2d_text_field_get_text(node_of("text field")), s2d_text_field_get_selection(node_of("text field"))));
    ASK((s2d_scroll_view_get_offset(node_of("list view")), s2d_list_view_get_count(node_of("list view"))));
}

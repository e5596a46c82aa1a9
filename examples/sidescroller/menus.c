#include "menus.h"

#include <math.h>

static const s2d_color GOLD = {0xff, 0xd4, 0x5a, 0xff};

void menus_init(Menus *menus, const Art *art, s2d_node top) {
    *menus = (Menus){.art = art, .top = top, .shake = 1};
    s2d_node_set_theme(top, &(s2d_theme){.font = art->font,
                                         .text_color = {0xff, 0xf4, 0xd8, 0xff},
                                         .corner_radius = -1,
                                         .colors = {[S2D_THEME_BUTTON] = {0x22, 0x1a, 0x30, 0xff},
                                                    [S2D_THEME_TRACK] = {0x61, 0x4d, 0x80, 0xff},
                                                    [S2D_THEME_FILL] = {0xff, 0x9a, 0x3c, 0xff},
                                                    [S2D_THEME_KNOB] = {0xff, 0xf4, 0xd8, 0xff},
                                                    [S2D_THEME_FOCUS] = GOLD}});
}

static s2d_node add_screen(const Menus *menus, const char *heading) {
    s2d_node screen =
        s2d_layout_create(menus->top, &(s2d_layout_desc){.gap = 6, .align_x = S2D_ALIGN_CENTER, .height = 192});
    if (heading)
        s2d_label_set_text_color(art_create_label(menus->art, screen, heading, 2), GOLD);
    return s2d_node_place(screen, 0, -16, 0.5f, 1);
}

static s2d_node add_choices(s2d_node screen, float width) {
    return s2d_layout_create(screen, &(s2d_layout_desc){.gap = 2, .width = width, .grow = 1});
}

static void go_on(void *menus, s2d_node button) {
    (void)button;
    ((Menus *)menus)->chosen.pause = true;
}

static void retry(void *menus, s2d_node button) {
    (void)button;
    ((Menus *)menus)->chosen.retry = true;
}

#ifndef __EMSCRIPTEN__
static void quit(void *menus, s2d_node button) {
    (void)button;
    s2d_window_close(((Menus *)menus)->window);
}
#endif

static void set_fullscreen(void *menus, s2d_node toggle, float on) {
    (void)toggle;
    s2d_window_set_fullscreen(((Menus *)menus)->window, on > 0);
}

static void set_shake(void *menus, s2d_node slider, float amount) {
    (void)slider;
    ((Menus *)menus)->shake = amount;
}

static void close_options(void *user, s2d_node button) {
    (void)button;
    Menus *menus = user;
    s2d_node_destroy(menus->options);
    s2d_node_set_opacity(menus->screen, 1);
}

static bool go_back(void *menus, s2d_node screen, const s2d_event *event) {
    if (event->type == S2D_EVENT_CANCEL)
        (s2d_node_get_modal(screen) ? close_options : go_on)(menus, screen);
    return event->type == S2D_EVENT_CANCEL;
}

static void open_options(void *user, s2d_node button) {
    (void)button;
    Menus *menus = user;
    menus->options = add_screen(menus, "Options");
    s2d_node choices = add_choices(menus->options, 170);
    s2d_toggle_create(choices, "Full screen", s2d_window_get_fullscreen(menus->window), set_fullscreen, menus);
    s2d_slider_create(choices, "Shake", &(s2d_slider_desc){menus->shake, 0, 1, 0.25f, set_shake, menus});
    s2d_button_create(choices, "Back", close_options, menus);
    s2d_node_set_event_handler(menus->options, go_back, menus);
    s2d_node_set_modal(menus->options, true);
    s2d_node_set_opacity(menus->screen, 0);
}

/* Below the first choices of either screen. */
static void finish_screen(Menus *menus, s2d_node choices) {
    s2d_button_create(choices, "Options", open_options, menus);
#ifndef __EMSCRIPTEN__ /* a page is left by the browser's own means */
    s2d_button_create(choices, "Quit", quit, menus);
#endif
    art_create_label(menus->art, menus->screen,
                     "Arrows run. Space jumps. P pauses.\nOr use a gamepad, or touch the screen.", 1);
    s2d_scene_set_focus(choices.scene, choices);
}

void menus_show_title(Menus *menus) {
    menus->screen = add_screen(menus, NULL);
    s2d_node logo = s2d_sprite_create(menus->screen, menus->art->pictures[PICTURE_LOGO]);
    s2d_action_run(logo, s2d_forever(s2d_back_and_forth(s2d_move_by(0, 3, 1.2f, S2D_EASE_SINE_IN_OUT))));
    art_create_label(menus->art, menus->screen, "Night is coming, and home is over the mountain.", 1);
    s2d_node choices = add_choices(menus->screen, 90);
    s2d_button_create(choices, "Play", go_on, menus);
    finish_screen(menus, choices);
}

void menus_show_pause(Menus *menus) {
    menus->screen = add_screen(menus, "Paused");
    s2d_node_set_event_handler(menus->screen, go_back, menus);
    s2d_node choices = add_choices(menus->screen, 90);
    s2d_button_create(choices, "Go on", go_on, menus);
    s2d_button_create(choices, "Last lantern", retry, menus);
    finish_screen(menus, choices);
}

void menus_read(Menus *menus, Input *input) {
    s2d_taken_input taken = s2d_window_get_taken_input(menus->window);
    /* To run straight off still starts the game from its title. A stick that moves the focus is never quite upright. */
    if ((taken.keys || taken.pointer) && s2d_node_is_valid(menus->screen)) {
        bool runs_off = !s2d_node_is_valid(menus->options) && fabsf(input->run) == 1;
        *input = (Input){.run = runs_off ? input->run : 0, .pause = input->pause, .retry = input->retry};
    }
    input->pause |= menus->chosen.pause;
    input->retry |= menus->chosen.retry;
    menus->chosen = (Input){0};
}

/* The frame around the panels: the toolbar, the tabs, and the selection that they share. */
#include "inspector/inspector.h"

enum { LEFT_WIDTH = 272, MARGIN = 8 };

void s2d_select(s2d_inspection *self, s2d_node node, s2d_camera *camera) {
    /* What is being typed is still meant for the old selection, and its field will not outlast that. */
    s2d_scene_set_focus(self->scene, (s2d_node){0});
    self->selected = node;
    self->selected_camera = camera;
    self->tree.reveals = true;
    self->details.lines.count = 0;
    self->refreshed_at = 0;
}

static void show_tab(s2d_inspection *self, s2d_tab shown) {
    self->tab = shown;
    self->refreshed_at = 0;
    for (s2d_tab tab = 0; tab < S2D_TABS; tab++) {
        s2d_node_set_visible(self->tabs[tab], tab == shown);
        s2d_light_button(self->tab_buttons[tab], tab == shown);
    }
    s2d_node_set_visible(self->pages.backdrop, shown == S2D_TAB_PAGES);
}

static void choose_tab(void *user, s2d_node button) {
    s2d_inspection *self = user;
    for (s2d_tab tab = 0; tab < S2D_TABS; tab++) {
        if (s2d_node_equal(self->tab_buttons[tab], button)) {
            show_tab(self, tab);
        }
    }
}

static void switch_picking(void *user, s2d_node button) {
    s2d_inspection *self = user;
    s2d_node_set_visible(self->stage, !s2d_node_get_visible(self->stage));
    s2d_light_button(button, s2d_node_get_visible(self->stage));
}

static void switch_pause(void *user, s2d_node button) {
    s2d_inspection *self = user;
    (void)button;
    self->paused = !self->paused;
    self->refreshed_at = 0;
    s2d_apply_pause(self);
}

static void step(void *user, s2d_node button) {
    s2d_inspection *self = user;
    (void)button;
    self->paused = self->wants_step = true;
    self->refreshed_at = 0;
    s2d_apply_pause(self);
}

static void close_later(void *user, s2d_node button) {
    (void)button;
    ((s2d_inspection *)user)->closing = true;
}

static s2d_node add_button(s2d_inspection *self, s2d_node row, const char *caption, s2d_call_fn on_click) {
    const s2d_node button = s2d_button_create(row, caption, on_click, self);
    s2d_node_set_name(button, caption);
    s2d_node_set_focusable(button, false); /* keys stay the game's */
    s2d_node_set_layout(button, &(s2d_layout_desc){.grow = 1, .padding = {2, 2, 0, 0}});
    return button;
}

static void build_left_panel(s2d_inspection *self, s2d_node screen) {
    static const char *const captions[S2D_TABS] = {"Nodes", "Draws", "Time", "Pages"};
    static void (*const builders[S2D_TABS])(s2d_inspection *, s2d_node) = {s2d_build_tree, s2d_build_draws,
                                                                           s2d_build_time, s2d_build_pages};
    const s2d_node panel = s2d_panel_create(
        screen, &(s2d_layout_desc){.width = LEFT_WIDTH, .gap = 6, .padding = {MARGIN, MARGIN, MARGIN, MARGIN}});
    self->middle = s2d_layout_create(screen, &(s2d_layout_desc){.flow = S2D_FLOW_STACK, .grow = 1});
    const s2d_node toolbar = s2d_add_row(panel);
    self->pick_button = add_button(self, toolbar, "Pick", switch_picking);
    self->pause_button = add_button(self, toolbar, "Pause", switch_pause);
    add_button(self, toolbar, "Step", step);
    add_button(self, toolbar, "Close", close_later);
    s2d_light_button(self->pick_button, true);

    const s2d_node tabs = s2d_add_row(panel);
    s2d_theme flat = s2d_node_get_theme(tabs);
    flat.colors[S2D_THEME_BUTTON] = s2d_rgb(33, 37, 54);
    s2d_node_set_theme(tabs, &flat);
    for (s2d_tab tab = 0; tab < S2D_TABS; tab++) {
        self->tab_buttons[tab] = add_button(self, tabs, captions[tab], choose_tab);
        self->tabs[tab] = s2d_layout_create(panel, &(s2d_layout_desc){.gap = 6, .grow = 1});
        builders[tab](self, self->tabs[tab]);
    }
}

void s2d_build_panels(s2d_inspection *self) {
    const s2d_node root = s2d_scene_root(self->scene);
    s2d_node_set_theme(root, &(s2d_theme){.text_size = S2D_INSPECTOR_TEXT_SIZE,
                                          .colors = {[S2D_THEME_PANEL] = {22, 25, 38, 250},
                                                     [S2D_THEME_BUTTON] = {52, 58, 82, 255},
                                                     [S2D_THEME_FIELD] = {11, 13, 21, 255},
                                                     [S2D_THEME_TRACK] = {44, 49, 70, 255},
                                                     [S2D_THEME_KNOB] = {176, 186, 212, 255}}});
    s2d_build_stage(self);
    const s2d_node screen = s2d_layout_create(root, &(s2d_layout_desc){.flow = S2D_FLOW_ROW,
                                                                       .mode = S2D_LAYOUT_OVER_VIEW,
                                                                       .gap = MARGIN,
                                                                       .padding = {MARGIN, MARGIN, MARGIN, MARGIN}});
    build_left_panel(self, screen);
    s2d_build_details(self, screen);
    show_tab(self, S2D_TAB_NODES);
}

void s2d_refresh_panels(s2d_inspection *self, const s2d_renderer *renderer) {
    s2d_light_button(self->pause_button, self->paused);
    if (self->tab == S2D_TAB_NODES) {
        s2d_refresh_tree(self);
    } else if (self->tab == S2D_TAB_DRAWS) {
        s2d_refresh_draws(self, renderer);
    } else if (self->tab == S2D_TAB_TIME) {
        s2d_refresh_time(self);
    } else {
        s2d_refresh_pages(self);
    }
    s2d_refresh_details(self);
}

/* All that the second camera draws. The screens are scene files, and their buttons are known by name. */
#include "game.h"

#include <string.h>

enum { MOST_LEVELS = 5 };

/* The filters are bloom, the dark corners, the red of a wound, and the blur behind a menu. */
static void apply_options(Game *g) {
    s2d_filter_desc filters[] = {s2d_filter_bloom(5, 0.8f, g->options[BLOOM] ? 0.7f : 0), s2d_filter_vignette(0.55f),
                                 s2d_filter_vignette(0), s2d_filter_blur(s2d_node_get_paused(g->night.world) ? 2 : 0)};
    filters[2].color = s2d_rgb(200, 20, 40);
    s2d_camera_set_filters(g->camera, filters, COUNT(filters));
    s2d_node lantern = s2d_node_find(g->night.hero, "lantern");
    s2d_node_set_property(lantern, "light.shadows", s2d_variant_from_number(g->options[SHADOWS]));
}

static void close_menu(Game *g) {
    s2d_node_destroy(g->night.menu);
    g->night.menu = (s2d_node){0};
    g->phase = g->phase == TITLE ? PLAYING : g->phase;
    s2d_node_set_paused(g->night.world, false);
    s2d_node_set_paused(g->night.hud, false);
    s2d_node_set_visible(g->night.hud, true);
    apply_options(g);
}

static void sync_options(Game *g, bool from_toggles) {
    s2d_node toggle = s2d_node_get_first_child(s2d_node_find(g->night.menu, "choices"));
    for (int i = 0; i < OPTIONS; i++, toggle = s2d_node_get_next_sibling(toggle)) {
        g->options[i] = from_toggles ? s2d_control_get_value(toggle) > 0 : g->options[i];
        s2d_control_set_value(toggle, g->options[i]);
    }
    if (g->options[FULL_SCREEN] != s2d_window_get_fullscreen(g->window))
        s2d_window_set_fullscreen(g->window, g->options[FULL_SCREEN]);
    apply_options(g);
}

static bool handle_menu(void *game, s2d_node menu, const s2d_event *event) {
    Game *g = game;
    bool clicked = event->type == S2D_EVENT_CLICK;
    const char *name = clicked ? s2d_node_get_name(event->target) : "";
    s2d_prefab *left = event->type == S2D_EVENT_CANCEL ? s2d_node_get_prefab(menu) : NULL;
    const int *level = clicked ? s2d_node_get_user_data(event->target) : NULL;
    if (level)
        powers_raise(g, (Power)(level - g->night.powers));
    if (level || !strcmp(name, "play") || left == g->prefabs[PAUSE_MENU]) {
        close_menu(g);
    } else if (!strcmp(name, "options")) {
        open_menu(g, OPTIONS_MENU);
        g->options[FULL_SCREEN] = s2d_window_get_fullscreen(g->window);
        sync_options(g, false);
    } else if (!strcmp(name, "back") || left == g->prefabs[OPTIONS_MENU]) {
        open_menu(g, g->phase == TITLE ? TITLE_MENU : PAUSE_MENU);
    } else if (!strcmp(name, "restart")) {
        game_restart(g);
    } else if (event->type == S2D_EVENT_CHANGE) {
        sync_options(g, true);
    }
    return clicked || left;
}

static void allow_choice(void *game, s2d_node choices) {
    s2d_node_set_enabled(choices, true);
    s2d_scene_set_focus(((Game *)game)->scene, choices);
}

s2d_node open_menu(Game *g, Prefab menu) {
    Night *n = &g->night;
    if (n->menu.scene)
        s2d_node_destroy(n->menu);
    n->menu = s2d_prefab_spawn(g->prefabs[menu], s2d_node_get_parent(n->hud));
    s2d_node_set_event_handler(n->menu, handle_menu, g);
    s2d_node_set_paused(n->world, g->phase == PLAYING);
    s2d_node_set_paused(n->hud, g->phase == PLAYING);
    apply_options(g);
    /* A menu that comes unasked starts out disabled, so that a press that was meant for a dash chooses nothing. */
    s2d_node choices = s2d_node_find(n->menu, "choices");
    if (!s2d_node_get_enabled(choices))
        s2d_action_run(choices, S2D_SEQUENCE(s2d_scale_to(1, 1, 0.4f, S2D_EASE_BACK_OUT), s2d_call(allow_choice, g)));
    return choices;
}

/* Keeps three of the cards, at random. The heart can always grow. */
void show_powers(Game *g) {
    int *levels = g->night.powers, left = 1, wanted = 3;
    for (int i = 0; i < HEART; i++)
        left += levels[i] < MOST_LEVELS;
    s2d_node card = s2d_node_get_first_child(open_menu(g, POWERS_MENU));
    for (int i = 0; i < POWERS; i++, card = s2d_node_get_next_sibling(card)) {
        bool kept = (i == HEART || levels[i] < MOST_LEVELS) && roll(g) * (float)left-- < (float)wanted;
        wanted -= kept;
        s2d_node_set_visible(card, kept);
        s2d_node_set_user_data(card, &levels[i], NULL);
        s2d_label_format_text(s2d_node_find(card, "level"), levels[i] ? "%d" : "new", levels[i] + 1);
    }
}

void show_ending(void *game, s2d_node world) {
    (void)world;
    Game *g = game;
    s2d_node choices = open_menu(g, ENDING_MENU);
    s2d_label_set_text(s2d_node_find(choices, "../heading"), g->phase == WON ? "Dawn" : "The light goes out");
    s2d_label_format_markup(s2d_node_find(choices, "score"), "[skull] [color=gold]%d[/] laid to rest", g->night.kills);
}

void say(Game *g, const char *speaker, const char *markup) {
    s2d_node speech = s2d_node_find(g->night.hud, "speech"), words = s2d_node_find(speech, "words");
    s2d_sprite_set_frame(s2d_node_find(speech, "speaker"), s2d_atlas_find_frame(g->things, speaker));
    s2d_label_set_markup(words, markup);
    s2d_label_set_revealed(words, 0);
    s2d_action_run(words, s2d_tween_property("revealed", s2d_variant_from_number(150), 3, S2D_EASE_LINEAR));
    s2d_action_run(speech, S2D_SEQUENCE(s2d_fade_to(1, 0.2f, S2D_EASE_LINEAR), s2d_wait(7),
                                        s2d_fade_to(0, 0.3f, S2D_EASE_LINEAR)));
}

static void update_hud(void *game, s2d_node hud) {
    Night *n = &((Game *)game)->night;
    int left = (MIDNIGHT - n->steps + SECOND - 1) / SECOND;
    s2d_control_set_value(s2d_node_find(hud, "top/life/bar"), (float)n->life / (float)n->most_life);
    s2d_control_set_value(s2d_node_find(hud, "souls"), (float)n->souls_taken / (float)souls_needed(n));
    s2d_control_set_value(s2d_node_find(hud, "top/king/bar"), (float)n->king.life / KING_LIFE);
    s2d_node_set_visible(s2d_node_find(hud, "top/king"), n->king.life > 0);
    s2d_label_format_text(s2d_node_find(hud, "top/life/clock"), "%d:%02d", left / 60, left % 60);
    s2d_node_set_visible(s2d_node_find(hud, "top/life/clock"), left > 0);
    s2d_label_format_markup(s2d_node_find(hud, "top/count"), "%d [skull]\n[color=#b4a2d4]%d walk[/]", n->kills,
                            n->alive);
}

static bool handle_touch(void *game, s2d_node buttons, const s2d_event *event) {
    Game *g = game;
    bool on_dash = s2d_node_equal(event->target, s2d_node_find(buttons, "dash"));
    g->dash |= on_dash && event->type == S2D_EVENT_PRESS;
    if (!on_dash && event->type == S2D_EVENT_CLICK && g->phase == PLAYING)
        open_menu(g, PAUSE_MENU);
    return false;
}

void show_title(Game *g) {
    s2d_node hud = s2d_node_find(s2d_prefab_spawn(g->prefabs[INTERFACE], s2d_scene_root(g->scene)), "hud");
    s2d_node_set_event_handler(s2d_node_find(hud, "touch"), handle_touch, g);
    s2d_action_run(hud, s2d_forever(s2d_call(update_hud, g)));
    g->night.hud = hud;
    g->phase = TITLE;
    open_menu(g, TITLE_MENU);
}

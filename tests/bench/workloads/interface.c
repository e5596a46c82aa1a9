/* Lists and layouts, which must cost the rows in view and the nodes that changed. */
#include "bench/workload.h"

#include <stdio.h>

enum { ROW_HEIGHT = 24, CARD_ITEMS = 10, CARDS_ON_A_SHELF = 10 };

static s2d_node *start_screen(bench_game *game, s2d_scene *scene) {
    s2d_node *kept = game->state = BENCH_NEW(&game->arena, s2d_node, 1);
    *kept = s2d_panel_create(s2d_scene_root(scene), &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_VIEW});
    bench_require_ok(s2d_node_set_theme(*kept, &(s2d_theme){.text_size = ROW_HEIGHT / 2.0F}));
    return kept;
}

static void fill_row(void *user, s2d_node row, size_t index) {
    (void)user;
    char caption[32];
    (void)snprintf(caption, sizeof caption, "Row %06zu", index);
    bench_require_ok(s2d_node_set_layout(s2d_button_create(row, caption, NULL, NULL), &(s2d_layout_desc){.grow = 1}));
}

static void start_list(bench_game *game, s2d_scene *scene) {
    s2d_node *view = start_screen(game, scene);
    *view = s2d_list_view_create(*view, &(s2d_list_view_desc){.count = game->count, .fill_row = fill_row});
    bench_require_ok(s2d_node_set_layout(*view, &(s2d_layout_desc){.grow = 1}));
}

static void start_column(bench_game *game, s2d_scene *scene) {
    s2d_node *view = start_screen(game, scene);
    *view = s2d_scroll_view_create(*view, NULL);
    const s2d_node column = s2d_layout_create(*view, NULL);
    for (size_t i = 0; i < game->count; i++)
        fill_row(NULL, column, i);
}

static void scroll(bench_game *game, s2d_scene *scene) {
    const s2d_node *view = game->state;
    bench_require_ok(s2d_scroll_view_set_offset(*view, bench_travel(game->frame, (float)game->count * ROW_HEIGHT / 2)));
    s2d_scene_send_pointer(scene, &(s2d_pointer_input){.position = {BENCH_WIDTH / 2.0F, BENCH_HEIGHT / 2.0F}});
}

/* A column of shelves, each a row of cards, each a column of sprites. Nothing has a size of its own but those. */
static void start_cards(bench_game *game, s2d_scene *scene) {
    s2d_texture *texture = bench_create_texture(scene, 0);
    const s2d_node all = s2d_node_place(s2d_layout_create(s2d_scene_root(scene), NULL), 0, BENCH_HEIGHT, 0, 1);
    s2d_node *items = game->state = BENCH_NEW(&game->arena, s2d_node, game->count);
    s2d_node shelf = {0}, card = {0};
    for (size_t i = 0; i < game->count; i++) {
        if (i % (CARD_ITEMS * CARDS_ON_A_SHELF) == 0)
            shelf = s2d_layout_create(all, &(s2d_layout_desc){.flow = S2D_FLOW_ROW, .gap = 40});
        if (i % CARD_ITEMS == 0)
            card = s2d_layout_create(shelf, NULL);
        items[i] = bench_create_sprite(card, texture, 0, 0);
    }
}

static void widen_one(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const s2d_node *items = game->state;
    const size_t in_view = game->count < 500 ? game->count : 500;
    /* The first of each card is as wide as any gets, so a shelf keeps its size. */
    for (int i = 0; i < 10; i++) {
        const size_t index = rng_below(&game->random, in_view);
        const int width = index % CARD_ITEMS ? rng_int(&game->random, 2, BENCH_SIDE) : BENCH_SIDE;
        bench_require_ok(s2d_node_set_size(items[index], (float)width, BENCH_SIDE));
    }
}

const bench_workload interface_workloads[] = {
    {"ui-list-1k", "a list view of 1,000 buttons scrolls under the mouse", 1000, .by_mean = true,
     .start_scene = start_list, .step_scene = scroll},
    {"ui-list-100k", "the same with 100,000", 100000, .by_mean = true, .start_scene = start_list, .step_scene = scroll},
    {"ui-scroll-1k", "a scroll view of 1,000 buttons, which all exist, scrolls under the mouse", 1000,
     .start_scene = start_column, .step_scene = scroll},
    {"ui-scroll-100k", "the same with 100,000", 100000, .start_scene = start_column, .step_scene = scroll},
    BENCH_10K_AND_100K("ui-layout", "ten sprites change size in rows and columns three deep",
                       .start_scene = start_cards, .step_scene = widen_one),
    {0},
};

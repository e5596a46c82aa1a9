/* scene2d, through its public API: with a call for each node and property, and with the bulk setters. */
#include "bench/contestant.h"
#include "bench/sheet.h"

struct bench_player {
    const bench_workload *workload;
    bench_game *game;
    bool bulk;
    s2d_window *window;
    s2d_renderer *renderer;
    s2d_renderer *own_renderer; /* the same, if that is not the window's */
    s2d_scene *scene;
    s2d_node level; /* the parent of all that has no other */
    s2d_texture *textures[BENCH_TEXTURES];
    s2d_node *nodes; /* by sprite */

    /* Arguments for the bulk setters, when only some sprites change. */
    s2d_node *some_nodes;
    s2d_vec2 *some_positions;
};

static void create_sprite(bench_player *player, size_t i) {
    const bench_sprites *sprites = &player->game->sprites;
    const bool is_child = sprites->parents && sprites->parents[i] != BENCH_NO_PARENT;
    const s2d_node node = s2d_sprite_from_texture(is_child ? player->nodes[sprites->parents[i]] : player->level,
                                                  player->textures[sprites->textures ? sprites->textures[i] : 0]);
    /* A child's origin is its parent's corner. */
    const float shift = is_child ? BENCH_SIDE / 2.0F : 0;
    bench_require_ok(s2d_node_set_position(node, sprites->positions[i].x + shift, sprites->positions[i].y + shift));
    bench_require_ok(!sprites->degrees || s2d_node_set_rotation(node, sprites->degrees[i]));
    player->nodes[i] = node;
}

static void create_sprites(bench_player *player) {
    bench_game *game = player->game;
    bench_require(!(game->sprites.move && game->sprites.parents), "sprites in trees may turn, but not move");
    for (size_t i = 0; i < (game->sprites.textures ? BENCH_TEXTURES : 1); i++)
        player->textures[i] = bench_create_texture(player->scene, i);
    player->level = s2d_node_create(s2d_scene_root(player->scene));
    player->nodes = BENCH_NEW(&game->arena, s2d_node, game->count);
    player->some_nodes = BENCH_NEW(&game->arena, s2d_node, game->sprites.changed_count);
    player->some_positions = BENCH_NEW(&game->arena, s2d_vec2, game->sprites.changed_count);
    for (size_t i = 0; i < game->count; i++)
        create_sprite(player, i);
}

static void create_sheet_sprites(bench_player *player) {
    bench_game *game = player->game;
    const bench_sprites *sprites = &game->sprites;
    s2d_animation *loop = sheet_create_animation(player->scene);
    player->level = s2d_node_create(s2d_scene_root(player->scene));
    bench_require_ok(s2d_node_set_y_sort(player->level, sprites->y_sorted));
    player->nodes = BENCH_NEW(&game->arena, s2d_node, game->count);
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node node = player->nodes[i] = s2d_sprite_create(player->level, s2d_animation_get_frame(loop, 0));
        bench_require_ok(s2d_node_set_position(node, sprites->positions[i].x, sprites->positions[i].y));
        bench_require_ok(!sprites->phases || s2d_sprite_play_from(node, loop, sprites->phases[i]));
    }
}

static void create_scene(bench_player *player) {
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.allocator = bench_allocator()});
    player->scene = s2d_scene_create(&(s2d_scene_desc){.assets = assets, .width = BENCH_WIDTH, .height = BENCH_HEIGHT});
    bench_require_ok(assets && player->scene);
    s2d_assets_destroy(assets);
    if (player->workload->start_scene)
        player->workload->start_scene(player->game, player->scene);
    else if (player->game->sprites.on_sheet)
        create_sheet_sprites(player);
    else
        create_sprites(player);
}

static void restart(bench_player *player) {
    s2d_scene_destroy(player->scene);
    create_scene(player);
}

static bench_player *open_player(const bench_workload *workload, bench_game *game) {
    bench_player *player = bench_resize(NULL, sizeof *player);
    *player = (bench_player){.workload = workload, .game = game};
    player->window = s2d_window_create(&(s2d_window_desc){
        .width = BENCH_WIDTH, .height = BENCH_HEIGHT, .hidden = true, .allocator = bench_allocator()});
    bench_require_ok(player->window);
    player->renderer = s2d_window_get_renderer(player->window);
    create_scene(player);
    return player;
}

static bench_player *open_bulk_player(const bench_workload *workload, bench_game *game) {
    const bench_sprites *sprites = &game->sprites;
    const bool has_bulk_form = sprites->changed ? sprites->move && !sprites->turn : sprites->move || sprites->turn;
    if (workload->start_scene || sprites->replace || !has_bulk_form)
        return NULL;
    bench_player *player = open_player(workload, game);
    player->bulk = true;
    return player;
}

static void activate(bench_player *player) {
    bench_require_ok(s2d_window_get_renderer(player->window));
}

static void use_loader(bench_player *player, void *(*get_proc_address)(const char *name)) {
    const s2d_renderer_desc desc = {.get_proc_address = get_proc_address, .allocator = bench_allocator()};
    player->renderer = player->own_renderer = s2d_renderer_create(&desc);
    bench_require_ok(player->renderer);
}

static void set_each(const bench_player *player) {
    const bench_sprites sprites = player->game->sprites;
    const s2d_node *nodes = player->nodes;
    const size_t count = sprites.changed ? sprites.changed_count : player->game->count;
    bool succeeded = true;
    for (size_t n = 0; n < count; n++) {
        const size_t i = sprites.changed ? sprites.changed[n] : n;
        if (sprites.move)
            succeeded &= s2d_node_set_position(nodes[i], sprites.positions[i].x, sprites.positions[i].y);
        if (sprites.turn)
            succeeded &= s2d_node_set_rotation(nodes[i], sprites.degrees[i]);
    }
    bench_require_ok(succeeded);
}

static void set_in_bulk(const bench_player *player) {
    const bench_sprites *sprites = &player->game->sprites;
    const size_t count = player->game->count;
    if (sprites->changed) {
        for (size_t n = 0; n < sprites->changed_count; n++) {
            player->some_nodes[n] = player->nodes[sprites->changed[n]];
            player->some_positions[n] = sprites->positions[sprites->changed[n]];
        }
        bench_require_ok(s2d_node_set_positions(player->some_nodes, player->some_positions, sprites->changed_count));
    } else if (sprites->parents) {
        bench_require_ok(s2d_node_set_rotations(player->nodes, sprites->degrees, count));
    } else {
        bench_require_ok(!sprites->move || s2d_node_set_sibling_positions(player->nodes[0], sprites->positions, count));
        bench_require_ok(!sprites->turn || s2d_node_set_sibling_rotations(player->nodes[0], sprites->degrees, count));
    }
}

/* Opacity, flip and flash have no bulk setters. */
static void set_each_with_style(const bench_player *player) {
    const bench_sprites sprites = player->game->sprites;
    const s2d_node *nodes = player->nodes;
    const size_t count = player->game->count;
    const bool move = sprites.move && !player->bulk;
    bool succeeded = true;
    for (size_t i = 0; i < count; i++) {
        if (move)
            succeeded &= s2d_node_set_position(nodes[i], sprites.positions[i].x, sprites.positions[i].y);
        if (sprites.opacities)
            succeeded &= s2d_node_set_opacity(nodes[i], sprites.opacities[i]);
        if (sprites.flips) {
            succeeded &= s2d_sprite_set_flip(nodes[i], sprites.flips[i], false);
            succeeded &= s2d_node_set_flash(nodes[i], sprites.flashes[i]);
        }
    }
    bench_require_ok(succeeded);
}

static void step_sprites(bench_player *player) {
    const bench_sprites *sprites = &player->game->sprites;
    player->workload->step(player->game);
    for (size_t n = 0; sprites->replace && n < sprites->changed_count; n++) {
        s2d_node_destroy(player->nodes[sprites->changed[n]]);
        create_sprite(player, sprites->changed[n]);
    }
    if (player->bulk)
        set_in_bulk(player);
    if (sprites->opacities || sprites->flips)
        set_each_with_style(player);
    else if (!player->bulk && (sprites->move || sprites->turn))
        set_each(player);
    if (sprites->scrolls)
        bench_require_ok(s2d_camera_set_position(s2d_scene_camera(player->scene),
                                                 sprites->scroll.x + BENCH_WIDTH / 2.0F,
                                                 sprites->scroll.y + BENCH_HEIGHT / 2.0F));
}

static bench_counts play(bench_player *player) {
    const bench_workload *workload = player->workload;
    if (workload->step_scene)
        workload->step_scene(player->game, player->scene);
    else if (workload->step && !workload->start_scene)
        step_sprites(player);
    s2d_scene_update(player->scene, BENCH_SECONDS);
    const s2d_draw_desc desc = {
        .width = BENCH_WIDTH, .height = BENCH_HEIGHT, .background = {0, 0, 0, 255}, .exclusive = true};
    bench_require_ok(s2d_renderer_draw(player->renderer, player->scene, &desc));
    const s2d_renderer_stats stats = s2d_renderer_get_stats(player->renderer);
    return (bench_counts){stats.draw_calls, stats.quads, stats.bytes_uploaded};
}

static void close_player(bench_player *player) {
    s2d_scene_destroy(player->scene);
    s2d_renderer_destroy(player->own_renderer);
    s2d_window_destroy(player->window);
    bench_free(player);
}

const bench_contestant scene2d_contestants[] = {
    {"scene2d", open_player, activate, play, close_player, .restart = restart, .use_loader = use_loader},
    {"scene2d bulk", open_bulk_player, activate, play, close_player, .restart = restart, .use_loader = use_loader},
    {0},
};

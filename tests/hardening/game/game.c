#include "hardening/game/game.h"

#include "hardening/hash.h"
#include "support/textures.h"

static const s2d_draw_desc view = {GAME_WIDTH, GAME_HEIGHT, .background = {0, 0, 0, 255}};

void game_open_store(game *g) {
    const s2d_assets_desc desc = {.allocator = counted_heap_hook(&g->heap),
                                  .logger = caught_log_hook(&g->log),
                                  .files = memory_files_hook(&g->files)};
    STEP(g->assets = s2d_assets_create(&desc));
}

void game_open(game *g) {
    const s2d_renderer_desc renderer = {.get_proc_address = g->get_proc_address,
                                        .allocator = counted_heap_hook(&g->heap)};
    game_open_store(g);
    if (g->draws) {
        STEP(g->renderer = s2d_renderer_create(&renderer));
    }
}

static void look(game *g) {
    char text[8192] = "";
    s2d_node visible[64];
    s2d_hit hits[64];
    size_t count = 0;
    STEP(count = s2d_camera_list_visible(s2d_scene_camera(g->scene), visible, 64));
    for (size_t i = 0; i < count && i < 64; i++)
        HASH(&g->hash, s2d_rect, s2d_node_get_world_bounds(visible[i]));
    STEP(count =
             s2d_scene_pick_rect(g->scene, (s2d_rect){60, 0, 90, 90}, &(s2d_pick_desc){.min_alpha = 0.5F}, hits, 64));
    HASH(&g->hash, size_t, count);
    HASH(&g->hash, size_t, s2d_emitter_count_particles(g->emitter));
    STEP(s2d_node_explain_visibility(g->label, NULL, text, sizeof text));
    hash_text(&g->hash, text);
    STEP(s2d_node_dump(g->level, text, sizeof text));
    hash_text(&g->hash, text);
}

static void run_frames(game *g, int count) {
    for (int frame = 0; frame < count; frame++)
        s2d_scene_update(g->scene, 0.07F);
    look(g);
}

static void change_the_level(game *g) {
    s2d_node copy;
    STEP((copy = s2d_node_clone(g->level, s2d_scene_root(g->scene))).scene);
    STEP(s2d_node_set_scale(copy, 0.4F, 0.4F) && s2d_node_set_position(copy, 0, 60));
    STEP(s2d_label_format_text(g->label, "%d מטבעות", 30));
    STEP(s2d_label_set_style(g->label, &(s2d_text_style){.font = g->art.fonts[1], .size = 14, .width = 40}));
    STEP(s2d_node_set_parent_in_place(g->label, g->hero) && s2d_node_set_y_sort(g->level, true));
    edit_game_files(&g->files, LARGER_EDITION);
    STEP(s2d_assets_reload(g->assets).failures == 0 && s2d_atlas_has_frame(g->art.sheet, "new"));
}

void game_play(game *g) {
    const s2d_scene_desc desc = {.assets = g->assets, .width = GAME_WIDTH, .height = GAME_HEIGHT};
    if (!g->scene && g->assets) {
        STEP(g->scene = s2d_scene_create(&desc));
    }
    edit_game_files(&g->files, FIRST_EDITION);
    game_load_art(g);
    game_build_level(g);
    run_frames(g, 2);
    if (g->draws) {
        STEP(s2d_renderer_draw(
            g->renderer, g->scene,
            &(s2d_draw_desc){view.width, view.height, .overlay = S2D_OVERLAY_ALL & ~g->overlay_left_out}));
    }
    change_the_level(g);
    run_frames(g, 5);
    if (g->draws) {
        s2d_image_destroy(g->picture);
        STEP(g->picture = s2d_renderer_capture(g->renderer, g->scene, &view));
    }
}

void game_end_level(game *g) {
    s2d_camera_destroy(g->map_camera);
    g->map_camera = NULL;
    game_release_art(g);
    s2d_scene_clear(g->scene);
    s2d_assets_trim(g->assets);
}

void game_close(game *g) {
    s2d_assets_destroy(g->assets);
    s2d_scene_destroy(g->scene);
    s2d_renderer_destroy(g->renderer);
    s2d_image_destroy(g->picture);
    assert_int_equal(g->data_destroyed, g->data_attached);
    assert_int_equal(g->heap.blocks, 0);
    assert_int_equal(g->files.opened, g->files.closed);
}

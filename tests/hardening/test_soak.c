/* Makes and frees things for a long time on one renderer. What is held must stay flat.
 * SCENE2D_TEST_SOAK=N runs N times as long. */
#include "hardening/game/game.h"
#include "hardening/gl_census.h"
#include "support/picture.h"
#include "support/random.h"
#include "support/setting.h"

#include <stdio.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef enum measure { HEAP, BLOCKS, TEXTURES, PAGES, GL_TEXTURES, GL_BUFFERS, GL_OTHERS, PROCESS, MEASURES } measure;

static const char *const measure_names[] = {"heap bytes",  "heap blocks", "textures",         "pages",
                                            "GL textures", "GL buffers",  "other GL objects", "malloc bytes"};

/* The driver frees a page's 16 MiB when it likes. A leak outgrows this. */
static const size_t slack[MEASURES] = {[PROCESS] = 40 << 20};

/* All that the process holds, since the dependencies and the driver have no hook. 0 under a sanitizer. */
static size_t malloc_bytes(void) {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
    return 0;
#endif
}

static void raise_peaks(const game *g, size_t peaks[MEASURES]) {
    const s2d_assets_stats store = s2d_assets_get_stats(g->assets);
    const gl_census gl = gl_census_take();
    const size_t now[] = {g->heap.bytes,       g->heap.blocks,     store.textures,    store.pages,
                          (size_t)gl.textures, (size_t)gl.buffers, (size_t)gl.others, malloc_bytes()};
    for (int i = 0; i < MEASURES; i++)
        peaks[i] = now[i] > peaks[i] ? now[i] : peaks[i];
}

/* The first third warms up. The peaks of the last may pass those of the second by `percent`. */
static void soak(void (*play_round)(game *g, long round), long usual_rounds, size_t percent) {
    static game g;
    const long rounds = usual_rounds * test_setting("SCENE2D_TEST_SOAK", 1);
    size_t peaks[3][MEASURES] = {{0}};
    /* No statistics: their frame rate would make the heap depend on the clock. */
    g = (game){.files = game_files(),
               .draws = true,
               .overlay_left_out = S2D_OVERLAY_STATISTICS,
               .get_proc_address = gl_census_loader};
    game_open(&g);
    for (long round = 0; round < rounds; round++) {
        play_round(&g, round);
        raise_peaks(&g, peaks[round * 3 / rounds]);
    }
    game_close(&g);
    print_message("%ld rounds, %zu allocations. The peaks of each third:\n", rounds, g.heap.requests);
    for (int i = 0; i < MEASURES; i++)
        print_message("%18s %10zu %10zu %10zu\n", measure_names[i], peaks[0][i], peaks[1][i], peaks[2][i]);
    for (int i = 0; i < MEASURES; i++) {
        assert_in_range(peaks[2][i], i == PROCESS ? 0 : 1, peaks[1][i] + peaks[1][i] * percent / 100 + slack[i]);
    }
    const gl_census left = gl_census_take();
    assert_true(left.textures == 0 && left.buffers == 0 && left.others == 0);
}

/* Levels follow each other in one scene, in a new scene, and on a new store. */
static void play_a_level(game *g, long round) {
    if (g->scene)
        game_end_level(g);
    if (round % 2 == 0) {
        s2d_scene_destroy(g->scene);
        g->scene = NULL;
    }
    if (round % 4 == 0) {
        s2d_assets_destroy(g->assets);
        game_open_store(g);
    }
    game_play(g);
}

static void levels_scenes_and_stores_come_and_go(void **state) {
    (void)state;
    soak(play_a_level, 24, 0);
}

enum { CROWD = 96, LONGEST_SIDE = 200 };

static s2d_node add_picture(game *g, rng *random) {
    static const s2d_color pixels[LONGEST_SIDE * LONGEST_SIDE];
    const int width = rng_int(random, 1, LONGEST_SIDE), height = rng_int(random, 1, LONGEST_SIDE);
    s2d_texture *texture = s2d_texture_create(g->assets, width, height, pixels, NULL);
    const s2d_node sprite = s2d_sprite_from_texture(s2d_scene_root(g->scene), texture);
    s2d_texture_release(texture);
    return sprite;
}

static s2d_node add_text(game *g, rng *random) {
    const s2d_text_style style = {.font = g->art.chain, .size = rng_float(random, 8, 60)};
    const s2d_node label = s2d_label_create(s2d_scene_root(g->scene), "", &style);
    assert_ok(s2d_label_format_text(label, "%c%u אב", rng_int(random, 'A', 'z'), (unsigned)rng_next(random)));
    return label;
}

/* Each has a source of its own, and so a GL program. */
static s2d_node add_effect(game *g, long round) {
    char source[100];
    (void)snprintf(source, sizeof source, "vec4 s2d_effect(vec2 uv) { return vec4(uv, 0, 1); } // %ld", round);
    s2d_material *material = s2d_material_create(g->assets, source);
    s2d_texture *texture = s2d_texture_create_render_target(g->assets, 16, 16, NULL);
    const s2d_node sprite = s2d_sprite_from_texture(s2d_scene_root(g->scene), texture);
    assert_ok(s2d_node_set_material(sprite, material) && s2d_camera_set_render_target(g->map_camera, texture));
    s2d_material_release(material);
    s2d_texture_release(texture);
    return sprite;
}

/* Lifetimes are random and overlap, which is what breaks pages and pools into pieces. */
static void replace_some(game *g, long round) {
    static s2d_node crowd[CROWD], effect;
    static rng random;
    if (round == 0) {
        g->scene = s2d_scene_create(&(s2d_scene_desc){.assets = g->assets, .width = 400, .height = 300});
        g->map_camera = s2d_camera_create(g->scene, &(s2d_camera_desc){.mask = 2});
        game_load_art(g);
        assert_ok(s2d_assets_set_glyph_cache_limit(g->assets, 1 << 18));
    }
    for (size_t i = 0; i < CROWD; i++) {
        if (round > 0 && !rng_one_in(&random, 6))
            continue;
        s2d_node_destroy(crowd[i]);
        crowd[i] = i % 3 ? add_picture(g, &random) : add_text(g, &random);
        assert_ok(s2d_action_run(crowd[i], s2d_forever(s2d_move_by(9, 9, 1, S2D_EASE_LINEAR))).scene);
    }
    if (round % 8 == 0) {
        s2d_node_destroy(effect);
        effect = add_effect(g, round);
    }
    s2d_scene_update(g->scene, 0.01F);
    assert_ok(s2d_renderer_draw(g->renderer, g->scene, &(s2d_draw_desc){.width = 40, .height = 30}));
}

static void textures_labels_and_materials_come_and_go_in_one_scene(void **state) {
    (void)state;
    soak(replace_some, 150, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_scenes_and_stores_come_and_go),
        cmocka_unit_test(textures_labels_and_materials_come_and_go_in_one_scene),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

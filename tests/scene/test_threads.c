/* Scenes with separate stores may be used on separate threads, and the same calls always give the same bits. */
#include "hardening/game/game.h"
#include "support/folder.h"
#include "support/random.h"
#include "support/sdl.h"

#include <string.h>

enum { NODES = 2000, FRAMES = 40, THREADS = 3 };

typedef struct run {
    uint32_t disabled; /* optimisations */
    uint64_t hash;     /* of each frame's visible quads, in order */
    size_t quads;
    s2d_node nodes[NODES], listed[NODES];
} run;

static void hash_frame(run *r, s2d_scene *scene) {
    const size_t count = s2d_camera_list_visible(s2d_scene_camera(scene), r->listed, NODES);
    for (size_t i = 0; i < count; i++) {
        s2d_quad quad = {0};
        uint32_t words[sizeof quad / sizeof(uint32_t)];
        r->quads += s2d_sprite_get_quad(r->listed[i], &quad);
        memcpy(words, &quad, sizeof quad);
        for (size_t word = 0; word < sizeof words / sizeof words[0]; word++)
            r->hash = (r->hash ^ words[word]) * 0x100000001B3U;
    }
}

/* cmocka's assertions belong to the main thread, so a failure shows only in the hash. */
static int play(void *data) {
    run *r = data;
    rng random = {21};
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 800, .height = 600});
    s2d_scene_set_disabled_optimizations(scene, r->disabled);
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(scene), 4, 4, (s2d_color[16]){0}, NULL);
    for (size_t i = 0; i < NODES; i++)
        r->nodes[i] =
            s2d_sprite_from_texture(i < 20 ? s2d_scene_root(scene) : r->nodes[rng_below(&random, i)], texture);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < NODES; i += 1 + rng_below(&random, 9)) {
            const float x = rng_float(&random, -200, 300);
            s2d_node_set_position(r->nodes[i], x, rng_float(&random, -200, 300));
            s2d_node_set_rotation(r->nodes[i], x / 7);
            s2d_node_set_z(r->nodes[i], rng_int(&random, -1, 1));
        }
        s2d_scene_update(scene, 1.0F / 60);
        hash_frame(r, scene);
    }
    s2d_scene_destroy(scene);
    return 0;
}

static void threads_and_the_scalar_kernels_give_the_same_bits(void **state) {
    (void)state;
    static run alone = {.disabled = S2D_OPTIMIZE_VECTORS}, runs[THREADS];
    SDL_Thread *threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = SDL_CreateThread(play, "scene", &runs[i]);
    for (int i = 0; i < THREADS; i++)
        SDL_WaitThread(threads[i], NULL);
    play(&alone);
    assert_true(alone.quads > NODES);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(runs[i].hash, alone.hash);
}

/* With the default hooks, on real files. The last error is the thread's own. */
static bool use_the_disk(const char *path) {
    s2d_scene *scene = s2d_scene_create(NULL);
    s2d_image *image = s2d_image_create(NULL, 9, 9);
    const bool worked = s2d_image_save_png(image, path) && s2d_sprite_load(s2d_scene_root(scene), path).scene &&
                        s2d_assets_reload(s2d_scene_assets(scene)).failures == 0 &&
                        !s2d_atlas_load(s2d_scene_assets(scene), path, NULL) && strstr(s2d_last_error(), path);
    s2d_image_destroy(image);
    s2d_scene_destroy(scene);
    return worked;
}

typedef struct player {
    const char *path;
    game game;
    bool used_the_disk;
} player;

static int play_a_game(void *data) {
    player *p = data;
    game_open(&p->game);
    for (int level = 0; level < 3; level++) {
        game_play(&p->game);
        game_end_level(&p->game);
    }
    game_close(&p->game);
    p->used_the_disk = use_the_disk(p->path);
    return 0;
}

static void whole_games_run_side_by_side(void **state) {
    (void)state;
    static player players[] = {{.path = "first.png"}, {.path = "second.png"}, {.path = "alone.png"}};
    SDL_Thread *threads[2];
    for (int i = 0; i < 3; i++)
        players[i].game.files = game_files();
    for (int i = 0; i < 2; i++)
        threads[i] = SDL_CreateThread(play_a_game, "game", &players[i]);
    for (int i = 0; i < 2; i++)
        SDL_WaitThread(threads[i], NULL);
    play_a_game(&players[2]);
    for (int i = 0; i < 2; i++) {
        assert_true(players[i].used_the_disk);
        assert_int_equal(players[i].game.hash, players[2].game.hash);
    }
}

int main(void) {
    /* The games come first, so that two threads meet at whatever is set up on first use. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(whole_games_run_side_by_side, folder_setup, folder_teardown),
        cmocka_unit_test(threads_and_the_scalar_kernels_give_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

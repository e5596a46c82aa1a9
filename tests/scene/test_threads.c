/* Scenes with separate stores may be used on separate threads, and the same calls always give the same bits. */
#include "support/check.h"
#include "support/random.h"

#include <SDL.h>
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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_and_the_scalar_kernels_give_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

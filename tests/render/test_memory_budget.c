/* What a sprite takes of the heap, the renderer's share included and the GL driver's not. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

static void a_million_sprites_take_at_most_256_bytes_each(void **state) {
    enum { COUNT = 1000000, FRAMES = 150 };
    stage *s = *state;
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = counted_heap_hook(&s->heap)});
    rng random = {11};
    for (int i = 0; i < COUNT; i++) {
        float x = rng_float(&random, 0, 400000);
        add_sprite(s->root, s->white, x, rng_float(&random, 0, 600));
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(s2d_camera_set_position(s->camera, 400 + 7 * (float)frame, 300));
        s2d_scene_update(s->scene, 1.0F / 60);
        assert_ok(s2d_renderer_draw(renderer, s->scene, &(s2d_draw_desc){.width = 8, .height = 6}));
    }
    assert_in_range(s2d_renderer_get_stats(renderer).quads, 1800, 3300);
    print_message("%zu bytes a sprite, and %zu at the peak\n", s->heap.bytes / COUNT, s->heap.peak_bytes / COUNT);
    assert_in_range(s->heap.peak_bytes, 0, (size_t)256 * COUNT);
    s2d_renderer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_million_sprites_take_at_most_256_bytes_each),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

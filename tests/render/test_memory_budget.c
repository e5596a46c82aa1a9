/* What a sprite takes of the heap, the renderer's share included and the GL driver's not. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

#include <stdio.h>

enum { SOME = 100000, LEVEL = 400000, NAME_BYTES = sizeof "sprite-123456" };

typedef enum extra { NOTHING, ANIMATION, NAME } extra;

typedef struct usage {
    size_t held, peak;
} usage;

/* What the heap grows by while a level of this width is made and scrolled. */
static usage measure(stage *s, int count, float width, extra with) {
    const size_t before = s->heap.peak_bytes = s->heap.bytes;
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){s->assets, 800, 600});
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = counted_heap_hook(&s->heap)});
    s2d_frame *frames[] = {s2d_texture_get_frame(s->white), s2d_frame_create(s->white, NULL)};
    s2d_animation *animation = s2d_animation_create(frames, 2, &(s2d_animation_desc){.fps = 30});
    rng random = {11};
    for (int i = 0; i < count; i++) {
        const float x = rng_float(&random, 0, width);
        const s2d_node sprite = add_sprite(s2d_scene_root(scene), s->white, x, rng_float(&random, 0, 600));
        char name[32];
        if (with == NAME)
            assert_ok(snprintf(name, sizeof name, "sprite-%06d", i) > 0 && s2d_node_set_name(sprite, name));
        if (with == ANIMATION)
            assert_ok(s2d_sprite_play(sprite, animation));
    }
    const bool scrolls = width > 800;
    for (int frame = 0; frame < (scrolls ? 150 : 6); frame++) {
        assert_ok(s2d_camera_set_position(s2d_scene_camera(scene), 400 + (scrolls ? 7 * (float)frame : 0), 300));
        s2d_scene_update(scene, 1.0F / 60);
        assert_ok(s2d_renderer_draw(renderer, scene, &(s2d_draw_desc){.width = 8, .height = 6}));
    }
    const size_t in_view = (size_t)count * 800 / (size_t)width;
    assert_in_range(s2d_renderer_get_stats(renderer).quads, in_view * 3 / 4, in_view * 3 / 2);
    const usage used = {s->heap.bytes - before, s->heap.peak_bytes - before};
    s2d_renderer_destroy(renderer);
    s2d_scene_destroy(scene);
    return used;
}

static void assert_each_takes(usage used, size_t count, size_t most) {
    print_message("%zu bytes each, and %zu at the peak\n", used.held / count, used.peak / count);
    assert_in_range(used.held, count, most * count);
    assert_in_range(used.peak, count, most * count);
}

static usage measure_extra(stage *s, float width, extra with) {
    const usage plain = measure(s, SOME, width, NOTHING), more = measure(s, SOME, width, with);
    const size_t text = with == NAME ? (size_t)SOME * NAME_BYTES : 0;
    return (usage){more.held - plain.held - text, more.peak - plain.peak - text};
}

static void a_million_sprites_take_at_most_180_bytes_each(void **state) {
    assert_each_takes(measure(*state, 1000000, LEVEL, NOTHING), 1000000, 180);
}

static void an_animation_out_of_view_takes_at_most_48_bytes(void **state) {
    assert_each_takes(measure_extra(*state, LEVEL, ANIMATION), SOME, 48);
}

static void an_animation_in_view_takes_at_most_48_bytes(void **state) {
    assert_each_takes(measure_extra(*state, 800, ANIMATION), SOME, 48);
}

static void a_name_takes_at_most_48_bytes_beside_its_text(void **state) {
    assert_each_takes(measure_extra(*state, LEVEL, NAME), SOME, 48);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_million_sprites_take_at_most_180_bytes_each),
        stage_test(an_animation_out_of_view_takes_at_most_48_bytes),
        stage_test(an_animation_in_view_takes_at_most_48_bytes),
        stage_test(a_name_takes_at_most_48_bytes_beside_its_text),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

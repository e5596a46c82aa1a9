/* A frame's number goes to another frame once nothing shows it. */
#include "assets/frame_table.h"
#include "support/picture.h"
#include "support/stage.h"

static void numbers_are_reused_but_never_while_they_have_a_user(void **state) {
    stage *s = *state;
    s2d_frame_table *table = &s->assets->frames;
    s2d_frame *kept = s2d_frame_create(s->white, NULL), *idle = s2d_frame_create(s->white, NULL);
    const uint32_t kept_id = s2d_use_frame(s->assets, kept), idle_id = s2d_use_frame(s->assets, idle);
    s2d_drop_frame_id(table, idle_id);
    const uint64_t serial = table->entries.items[idle_id].serial;
    assert_int_equal(s2d_use_frame(s->assets, idle), idle_id);
    assert_int_equal(table->entries.items[idle_id].serial, serial);
    s2d_drop_frame_id(table, idle_id);

    for (int i = 0; i < 1000; i++) {
        s2d_frame *frame = s2d_frame_create(s->white, NULL);
        const uint32_t id = s2d_use_frame(s->assets, frame);
        assert_in_range(id, 1, 31);
        assert_int_not_equal(id, kept_id);
        s2d_frame_release(frame);
        s2d_drop_frame_id(table, id);
    }
    assert_true(table->entries.items[idle_id].serial != serial);
    assert_ptr_equal(table->entries.items[kept_id].frame, kept);
    const uint32_t new_id = s2d_use_frame(s->assets, idle);
    assert_ptr_equal(table->entries.items[new_id].frame, idle);
    s2d_drop_frame_id(table, new_id);
    s2d_drop_frame_id(table, kept_id);
}

/* Between draws a number may pass through several frames, and a new frame may get the address of an old one. */
static void a_reused_number_draws_its_new_frame(void **state) {
    stage *s = *state;
    s2d_texture *sheet = texture_painted(s->assets, 32, 32, texel_pattern, NULL);
    const s2d_node sprite = add_sprite(s->root, s->white, 400, 300);
    assert_ok(s2d_node_set_size(sprite, 800, 600));
    for (int i = 0; i < 32 * 32; i++) {
        const int x = i % 32, y = i / 32;
        s2d_frame *frame = s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {(float)x, (float)y, 1, 1}});
        assert_ok(s2d_sprite_set_frame(sprite, frame));
        s2d_frame_release(frame);
        if (i < 100 || i % 7 == 0) {
            s2d_image *image = picture_draw(s->scene, 8, 6, BLACK);
            assert_filled(image, texel_pattern(x, y), 0);
            s2d_image_destroy(image);
        }
    }
    assert_in_range(s->assets->frames.entries.count, 1, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(numbers_are_reused_but_never_while_they_have_a_user),
        stage_test(a_reused_number_draws_its_new_frame),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

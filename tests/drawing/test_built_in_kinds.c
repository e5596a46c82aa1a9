/* A built-in kind's address can be had from its nodes, but its data cannot be made up. */
#include "support/stage.h"

static void a_node_with_no_data_is_refused(void **state) {
    stage *s = *state;
    s2d_frame *frame = s2d_texture_get_frame(s->white);
    s2d_tileset *tileset = s2d_tileset_from_sheet(s->white, &(s2d_tile_sheet_desc){.tile_width = 4, .tile_height = 4});
    const s2d_node models[] = {s2d_nine_slice_create(s->root, frame, 9, 9),
                               s2d_tiled_sprite_create(s->root, frame, 9, 9),
                               s2d_tile_layer_create(s->root, tileset, &(s2d_tile_grid){.columns = 4, .rows = 4}),
                               s2d_mesh_create(s->root, NULL),
                               s2d_shape_create_rect(s->root, 9, 9),
                               s2d_label_create(s->root, "a", NULL)};
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        const s2d_kind *kind = s2d_node_get_kind(models[i]);
        assert_ok(kind);
        assert_refused(s2d_node_create_kind(s->root, kind, NULL).scene);
        assert_error_has("needs data");
    }
    assert_int_equal(s2d_node_count_children(s->root), sizeof models / sizeof *models);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_node_with_no_data_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

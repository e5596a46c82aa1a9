/* An error names the call that was made, the thing at fault, and what was probably meant. */
#include "support/stage.h"

static s2d_node add_named(s2d_node parent, const char *name) {
    const s2d_node node = s2d_node_create(parent);
    assert_ok(s2d_node_set_name(node, name));
    return node;
}

static void a_failed_path_names_the_parent_and_its_nearest_child(void **state) {
    stage *s = *state;
    const s2d_node army = add_named(s->root, "army");
    add_named(army, "");
    add_named(army, "banner");
    add_named(army, "unit");
    assert_null_node(s2d_node_find(s->root, "army/unti/sword"));
    assert_error_has("s2d_node_find: in node \"army\": there is no child \"unti\"; the nearest is \"unit\"");
    assert_null_node(s2d_node_find(army, "unit/sword"));
    assert_error_has("in node \"unit\": there is no child \"sword\", nor any other with a name");
    assert_null_node(s2d_node_find(army, "/navy"));
    assert_error_has("in root: there is no child \"navy\"; the nearest is \"army\"");
    assert_null_node(s2d_node_find(army, "../.."));
    assert_error_has("the root, which has no parent");
}

static void a_wrong_kind_names_the_node_and_the_right_call(void **state) {
    stage *s = *state;
    s2d_frame *frame = s2d_texture_get_frame(s->white);
    const s2d_node unit = add_named(s->root, "unit"), panel = s2d_nine_slice_create(s->root, frame, 20, 20);
    assert_ok(s2d_node_set_name(panel, "panel"));
    assert_false(s2d_sprite_set_frame(unit, frame));
    assert_string_equal(s2d_last_error(), "s2d_sprite_set_frame: node \"unit\" is not a sprite");
    assert_false(s2d_emitter_start(panel));
    assert_string_equal(s2d_last_error(), "s2d_emitter_start: nine-slice \"panel\" is not an emitter");
    assert_false(s2d_sprite_set_frame(panel, frame));
    assert_error_has("nine-slice \"panel\" is not a sprite: use s2d_nine_slice_set_frame()");
    assert_null(s2d_tiled_sprite_get_frame(s2d_sprite_create(s->root, frame)));
    assert_error_has("is not a tiled sprite: use s2d_sprite_get_frame()");
}

static void the_borders_at_fault_are_named(void **state) {
    stage *s = *state;
    const s2d_node panel = s2d_nine_slice_create(s->root, s2d_texture_get_frame(s->white), 20, 20);
    assert_false(s2d_nine_slice_set_borders(panel, &(s2d_borders){5, 4, 2, 2}));
    assert_error_has("left 5 + right 4 is more than the picture's 8 pixels");
    assert_false(s2d_nine_slice_set_borders(panel, &(s2d_borders){4, 4, 2, -1}));
    assert_error_has("the bottom border is -1");
    assert_null(s2d_frame_create(s->white, &(s2d_frame_desc){.borders = {.top = 9}}));
    assert_error_has("s2d_frame_create: the borders do not fit: top 9 + bottom 0");
}

static void a_call_that_uses_another_gives_its_own_name(void **state) {
    stage *s = *state;
    const s2d_atlas *atlas = s2d_atlas_from_grid(s->white, &(s2d_grid_desc){.columns = 2});
    s2d_scene *other = s2d_scene_create(NULL);
    assert_null_node(s2d_sprite_from_atlas(s2d_scene_root(other), atlas, "0"));
    assert_error_has("s2d_sprite_from_atlas: the atlas belongs to another store than the scene's: share one with "
                     "s2d_scene_desc.assets");
    s2d_scene_destroy(other);
    s2d_clear_error();
    assert_null_node(s2d_sprite_from_atlas(s->root, NULL, "0"));
    assert_error_has("s2d_sprite_from_atlas: the atlas is null");

    const s2d_tile_sheet_desc sheet = {.tile_width = 4, .tile_height = 4};
    s2d_tileset *tileset = s2d_tileset_from_sheet(s->white, &sheet);
    s->heap.fail_at = s->heap.requests + 1;
    assert_null(s2d_tileset_from_sheet(s->white, &sheet));
    assert_error_has("s2d_tileset_from_sheet: out of memory");
    s->heap.fail_at = s->heap.requests + 1;
    assert_null_node(s2d_tile_layer_create(s->root, tileset, &(s2d_tile_grid){.columns = 2, .rows = 2}));
    assert_error_has("s2d_tile_layer_create: out of memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_failed_path_names_the_parent_and_its_nearest_child),
        stage_test(a_wrong_kind_names_the_node_and_the_right_call),
        stage_test(the_borders_at_fault_are_named),
        stage_test(a_call_that_uses_another_gives_its_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A built-in kind's address and data can be had from its nodes, but make no new node. */
#include "support/stage.h"

static void add_animated_map(stage *s) {
    memory_files_add_text(&s->files, "a.tmx",
                          "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>"
                          "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='tiny.png'/><tile id='0'>"
                          "<animation><frame tileid='1' duration='5'/><frame tileid='2' duration='5'/></animation>"
                          "</tile></tileset><objectgroup><object id='1' gid='1'/></objectgroup></map>");
    assert_ok(s2d_map_load(s->root, "a.tmx", NULL).scene);
}

static s2d_node next_in_tree(s2d_node node) {
    s2d_node next = s2d_node_get_first_child(node);
    for (; !next.scene && node.scene; node = s2d_node_get_parent(node))
        next = s2d_node_get_next_sibling(node);
    return next;
}

static void a_built_in_kind_takes_no_data(void **state) {
    stage *s = *state;
    s2d_frame *frame = s2d_texture_get_frame(s->white);
    s2d_tileset *tileset = s2d_tileset_from_sheet(s->white, &(s2d_tile_sheet_desc){.tile_width = 4, .tile_height = 4});
    const s2d_node models[] = {s2d_nine_slice_create(s->root, frame, 9, 9),
                               s2d_tiled_sprite_create(s->root, frame, 9, 9),
                               s2d_tile_layer_create(s->root, tileset, &(s2d_tile_grid){.columns = 4, .rows = 4}),
                               s2d_mesh_create(s->root, NULL),
                               s2d_shape_create_rect(s->root, 9, 9),
                               s2d_label_create(s->root, "a", NULL),
                               s2d_emitter_create(s->root, NULL),
                               s2d_sprite_create(s->root, frame),
                               s2d_hit_area_create(s->root, 9, 9),
                               s2d_batch_create(s->root)};
    for (size_t i = 0; i < sizeof models / sizeof *models; i++)
        assert_ok(models[i].scene);
    if (s2d_has_component(S2D_COMPONENT_FORMATS))
        add_animated_map(s);

    s2d_scene *other = s2d_scene_create(NULL);
    const s2d_node parent = s2d_scene_root(other);
    for (s2d_node node = s->root; node.scene; node = next_in_tree(node)) {
        const s2d_kind *kind = s2d_node_get_kind(node);
        const s2d_kind copy = *kind;
        const void *data = kind->data_size ? s2d_node_get_kind_data(node, kind) : (const void *)&copy;
        assert_refused(s2d_node_create_kind(parent, kind, data).scene);
        assert_error_has("is built in");
        assert_refused(s2d_node_create_kind(parent, &copy, data).scene);
        if (kind->data_size || kind->needs_data)
            assert_refused(s2d_node_create_kind(parent, kind, NULL).scene);
    }
    assert_int_equal(s2d_node_count_children(parent), 0);
    assert_ok(s2d_node_create_kind(parent, s2d_node_get_kind(s->root), NULL).scene);
    s2d_scene_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_built_in_kind_takes_no_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

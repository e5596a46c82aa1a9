#include "support/stage.h"

#include <stdlib.h>

int stage_setup(void **state) {
    stage *s = calloc(1, sizeof *s);
    if (!s)
        return -1;
    *state = s;
    memory_files_add(&s->files, "tiny.png", tiny_png, tiny_png_size);
    s->assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&s->heap),
                                                     .logger = caught_log_hook(&s->log),
                                                     .files = memory_files_hook(&s->files)});
    s->scene = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 800, .height = 600});
    assert_ok(s->scene);
    s->root = s2d_scene_root(s->scene);
    s->camera = s2d_scene_camera(s->scene);
    s->white = texture_solid(s->assets, 8, 8, WHITE);
    return 0;
}

int stage_teardown(void **state) {
    stage *s = *state;
    s2d_scene_destroy(s->scene);
    s2d_assets_destroy(s->assets);
    assert_int_equal(s->heap.blocks, 0);
    assert_int_equal(s->files.opened, s->files.closed);
    free(s);
    return 0;
}

s2d_node add_sprite(s2d_node parent, s2d_texture *texture, float x, float y) {
    s2d_node sprite = s2d_sprite_from_texture(parent, texture);
    assert_ok(s2d_node_set_position(sprite, x, y));
    return sprite;
}

s2d_node add_box(s2d_node parent, float x, float y, float width, float height, s2d_color color) {
    s2d_texture *texture = texture_solid(s2d_scene_assets(parent.scene), 2, 2, color);
    s2d_node box = add_sprite(parent, texture, x, y);
    s2d_texture_release(texture);
    assert_ok(s2d_node_set_size(box, width, height));
    return box;
}

s2d_node add_node(s2d_node parent, float x, float y) {
    s2d_node node = s2d_node_create(parent);
    assert_ok(s2d_node_set_position(node, x, y));
    return node;
}

size_t count_visible(s2d_camera *camera) {
    return s2d_camera_list_visible(camera, NULL, 0);
}

void check_visible(s2d_camera *camera, const s2d_node *expected, size_t count, const char *file, int line) {
    s2d_node *listed = test_calloc(count + 1, sizeof *listed);
    size_t found = s2d_camera_list_visible(camera, listed, count + 1);
    size_t same = 0;
    while (same < count && s2d_node_equal(listed[same], expected[same]))
        same++;
    test_free(listed);
    if (found != count || same != count) {
        print_error("%zu nodes are listed and %zu were expected; the first %zu agree\n", found, count, same);
        _fail(file, line);
    }
}

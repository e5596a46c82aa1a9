/* Fails each allocation in turn. Trying the call again must lead to the same picture, and nothing may leak. */
#include "effects/tilted.h"

#define TRY(call)                                                                                                      \
    while (plant_error(), !(call)) {                                                                                   \
        assert_error_has("memory");                                                                                    \
    }

static s2d_image *play(counted_heap *heap) {
    static const char source[] = "uniform float k; uniform sampler2D t;\n"
                                 "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv) * k + texture(t, uv); }";
    s2d_assets *assets;
    s2d_scene *scene;
    s2d_renderer *renderer;
    s2d_texture *target, *red;
    s2d_material *material;
    s2d_camera *camera;
    s2d_node hero, mask;
    s2d_image *image;
    TRY(assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(heap)}));
    TRY(scene = s2d_scene_create(&(s2d_scene_desc){assets, 16, 16}));
    TRY(renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = counted_heap_hook(heap)}));
    TRY(target = s2d_texture_create_render_target(assets, 4, 4, NULL));
    TRY(red = s2d_texture_create(assets, 1, 1, &RED, &(s2d_texture_desc){.standalone = true}));
    TRY(camera = s2d_camera_create(scene, &(s2d_camera_desc){.mask = 2, .background = BLUE}));
    TRY(material = s2d_material_create(assets, source));
    TRY(s2d_material_set_float(material, "k", 0.5F) && s2d_material_set_texture(material, "t", target));
    TRY((hero = s2d_sprite_from_texture(s2d_scene_root(scene), red)).scene);
    TRY((mask = s2d_sprite_from_texture(hero, red)).scene);
    TRY(s2d_camera_set_render_target(camera, target) && s2d_node_set_size(hero, 12, 12) &&
        s2d_node_set_size(mask, 9, 9));
    TRY(s2d_node_set_clip_mask(hero, mask, true) && s2d_node_set_material(hero, material) &&
        s2d_node_set_flash(hero, 0.2F));
    TRY(s2d_node_clone(hero, hero).scene);
    TRY(s2d_node_set_grouped(s2d_scene_root(scene), true) && s2d_node_set_interpolated(hero, true));
    TRY(s2d_camera_set_pixel_art(s2d_scene_camera(scene), true) &&
        s2d_camera_follow(s2d_scene_camera(scene), mask, NULL));
    TRY(image = s2d_renderer_capture(renderer, scene, &(s2d_draw_desc){16, 16, .background = BLACK}));
    s2d_renderer_destroy(renderer);
    s2d_scene_destroy(scene);
    s2d_assets_destroy(assets);
    return image;
}

static void effects_survive_any_failed_allocation(void **state) {
    (void)state;
    counted_heap plenty = {0};
    s2d_image *expected = play(&plenty);
    assert_in_range(picture_count_color(expected, BLACK, 0), 1, 16 * 16 - 20);
    for (size_t request = 1; request <= plenty.requests; request++) {
        counted_heap heap = {.fail_at = request};
        s2d_image *image = play(&heap);
        assert_same_picture(image, expected, 0);
        s2d_image_destroy(image);
        assert_int_equal(heap.blocks, 0);
    }
    s2d_image_destroy(expected);
}

/* Tiles and a line cast shadows on a normal map, beside a filtered node that glows, in the middle of a transition. */
static s2d_image *play_with_light(counted_heap *heap, s2d_renderer *renderer) {
    s2d_assets *assets;
    s2d_scene *scene, *old;
    s2d_texture *red, *flat;
    s2d_tileset *tiles;
    s2d_node walls, lamp;
    s2d_image *image;
    TRY(assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(heap)}));
    TRY(scene = s2d_scene_create(&(s2d_scene_desc){assets, 16, 16}));
    TRY(old = s2d_scene_create(&(s2d_scene_desc){.assets = assets}));
    TRY(red = s2d_texture_create(assets, 1, 1, &RED, &(s2d_texture_desc){.standalone = true}));
    TRY(flat = s2d_texture_create(assets, 1, 1, &(s2d_color){128, 128, 255, 255},
                                  &(s2d_texture_desc){.standalone = true}));
    TRY(s2d_frame_set_normal_map(s2d_texture_get_frame(red), s2d_texture_get_frame(flat)));
    TRY(tiles = s2d_tileset_from_sheet(red, &(s2d_tile_sheet_desc){.tile_width = 1, .tile_height = 1}));
    TRY((walls = s2d_tile_layer_create(s2d_scene_root(scene), tiles, &(s2d_tile_grid){.columns = 16, .rows = 16}))
            .scene);
    TRY(s2d_tile_layer_fill(walls, (s2d_cell_rect){4, 4, 8, 8}, 1) && s2d_node_set_occluder(walls, true));
    TRY(s2d_occluder_create(walls, (const s2d_vec2[]){{3, 0}, {3, 3}}, 2).scene);
    TRY((lamp = s2d_sprite_from_texture(walls, red)).scene);
    TRY(s2d_light_create(lamp, &(s2d_light_desc){.shadows = true}).scene);
    TRY(s2d_node_set_glow(lamp, 0.5F) && s2d_node_add_filter(lamp, s2d_filter_pixelate(2)));
    TRY(s2d_node_clone(lamp, walls).scene);
    TRY(s2d_camera_set_ambient_light(s2d_scene_camera(scene), BLACK) &&
        s2d_camera_add_filter(s2d_scene_camera(scene), s2d_filter_pixelate(2)));
    TRY(s2d_scene_start_transition(scene, old, &(s2d_transition_desc){.seconds = 1, .destroy_old = true}));
    s2d_scene_update(scene, 0.5F);
    TRY(image = s2d_renderer_capture(renderer, scene, &(s2d_draw_desc){16, 16, .background = BLACK}));
    s2d_scene_destroy(scene);
    s2d_assets_destroy(assets);
    return image;
}

/* One renderer serves every try, as its shaders take long to build. It makes each scene's plan anew. */
static void lights_survive_any_failed_allocation(void **state) {
    (void)state;
    counted_heap heap = {0};
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.allocator = counted_heap_hook(&heap)});
    s2d_image *expected = play_with_light(&heap, renderer);
    assert_in_range(picture_count_color(expected, BLACK, 0), 1, 16 * 16 - 20);
    for (size_t request = 1; heap.refusals + 1 == request; request++) {
        heap.fail_at = heap.requests + request;
        s2d_image *image = play_with_light(&heap, renderer);
        assert_same_picture(image, expected, 0);
        s2d_image_destroy(image);
    }
    s2d_image_destroy(expected);
    s2d_renderer_destroy(renderer);
    assert_true(heap.refusals > 100);
    assert_int_equal(heap.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(effects_survive_any_failed_allocation),
        stage_test(lights_survive_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

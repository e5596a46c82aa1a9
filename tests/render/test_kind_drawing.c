/* What nodes of the game's own kinds draw, and when they are asked to. */
#include "support/picture.h"
#include "support/stage.h"

#include <math.h>

typedef struct painter {
    void (*paint)(struct painter *self, s2d_geometry *geometry);
    s2d_texture *texture;
    int count, emits;
    s2d_rect visible;
    float pixel_scale;
    s2d_texture *own_texture; /* where `texture` is another store's */
} painter;

static void painter_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    painter *self = data;
    self->emits++;
    self->paint(self, geometry);
}

static const s2d_kind painter_kind = {.name = "painter", .data_size = sizeof(painter), .emit = painter_emit};

static s2d_node add_painter(stage *s, void (*paint)(painter *, s2d_geometry *), s2d_texture *texture) {
    s2d_node node = s2d_node_create_kind(s->root, &painter_kind, &(painter){paint, texture, .count = 1});
    assert_ok(s2d_node_set_size(node, 200, 200) && s2d_node_set_position(node, 100, 100));
    return node;
}

static painter *painter_of(s2d_node node) {
    return s2d_node_get_kind_data(node, &painter_kind);
}

static void paint_frames(painter *self, s2d_geometry *geometry) {
    s2d_frame *frame = s2d_texture_get_frame(self->texture);
    assert_ok(s2d_geometry_add_frame(geometry, frame, (s2d_rect){0, 0, 20, 20}, WHITE));
    assert_ok(s2d_geometry_add_frame(geometry, frame, (s2d_rect){60, 0, -20, 20}, WHITE));
    assert_ok(s2d_geometry_add_transformed_frame(geometry, frame, (s2d_rect){0, 0, 20, 20},
                                                 &(s2d_affine){0, 1, -1, 0, 100, 0}, WHITE));
}

static void frames_are_stretched_mirrored_and_transformed(void **state) {
    stage *s = *state;
    add_painter(s, paint_frames, texture_quarters(s->assets, 4, 4));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_pixel(image, 105, 115, RED, 0);
    assert_pixel(image, 155, 115, RED, 0);
    assert_pixel(image, 185, 105, RED, 0);
    assert_int_equal(picture_count_color(image, RED, 0), 300);
    s2d_image_destroy(image);
}

static void paint_shapes(painter *self, s2d_geometry *geometry) {
    const s2d_quad quad = {{{0, 0}, {50, 0}, {0, 50}, {50, 50}}, {{0, 1}, {0.5F, 1}, {0, 0}, {0.5F, 0}}};
    const s2d_vertex plain[] = {{{100, 0}, .color = RED}, {{200, 0}, .color = RED}, {{100, 100}, .color = GREEN}};
    const s2d_vertex textured[] = {{{0, 100}, {1, 0}, WHITE}, {{0, 200}, {1, 0}, WHITE}, {{100, 100}, {1, 0}, WHITE}};
    assert_ok(s2d_geometry_add_quad(geometry, self->texture, &quad, WHITE));
    assert_ok(s2d_geometry_add_triangles(geometry, NULL, plain, 3));
    assert_ok(s2d_geometry_add_triangles(geometry, self->texture, textured, 3));
}

static void quads_keep_to_their_texels_and_triangles_blend_their_corners(void **state) {
    stage *s = *state;
    s2d_node node =
        add_painter(s, paint_shapes, s2d_texture_create(s->assets, 2, 1, (s2d_color[]){BLUE, YELLOW}, NULL));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_int_equal(picture_count_color(image, BLUE, 0), 50 * 50);
    assert_pixel(image, 210, 150, s2d_rgb(126, 129, 0), 2);
    assert_pixel(image, 280, 180, BLACK, 0);
    assert_pixel(image, 120, 220, YELLOW, 0);
    s2d_image_destroy(image);

    assert_ok(s2d_node_set_color(s->root, s2d_rgb(255, 0, 255)) && s2d_node_set_opacity(node, 0.5F));
    assert_ok(s2d_node_set_blend(node, S2D_BLEND_ADDITIVE));
    image = picture_draw(s->scene, 800, 600, GREEN);
    assert_pixel(image, 120, 220, s2d_rgb(128, 255, 0), 1);
    s2d_image_destroy(image);
}

static void paint_dots(painter *self, s2d_geometry *geometry) {
    self->visible = s2d_geometry_get_visible_rect(geometry);
    for (int i = 0; i < self->count; i++) {
        int row = i / 200;
        s2d_rect box = {(float)(i % 200), (float)row, 1, 1};
        assert_ok(s2d_geometry_add_frame(geometry, s2d_texture_get_frame(self->texture), box, RED));
    }
}

static void geometry_may_grow_and_shrink_and_batches_with_sprites(void **state) {
    static const int counts[] = {1, 70, 0, 30000, 3, 30001};
    stage *s = *state;
    add_box(s->root, 10, 10, 4, 4, GREEN);
    s2d_node node = add_painter(s, paint_dots, s->white);
    add_box(s->root, 20, 10, 4, 4, GREEN);
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
        painter_of(node)->count = counts[i];
        assert_ok(s2d_node_invalidate(node));
        s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
        assert_int_equal(picture_count_color(image, RED, 0), counts[i]);
        assert_int_equal(picture_count_color(image, GREEN, 0), 32);
        assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 1);
        s2d_image_destroy(image);
    }
}

static void a_node_emits_only_when_it_is_seen_and_has_changed(void **state) {
    stage *s = *state;
    s2d_node node = add_painter(s, paint_dots, s->white);
    assert_ok(s2d_camera_set_position(s->camera, 9000, 300));
    picture_cost(s->scene, 80, 60);
    assert_int_equal(painter_of(node)->emits, 0);
    for (int frame = 0; frame < 5; frame++) {
        assert_ok(s2d_camera_set_position(s->camera, 400 + (float)frame, 300));
        picture_cost(s->scene, 80, 60);
    }
    assert_int_equal(painter_of(node)->emits, 1);
    assert_ok(s2d_node_invalidate(node) && s2d_node_invalidate(node));
    picture_cost(s->scene, 80, 60);
    assert_int_equal(painter_of(node)->emits, 2);
}

static void a_huge_node_is_asked_again_when_the_view_leaves_what_it_emitted(void **state) {
    stage *s = *state;
    s2d_node node = add_painter(s, paint_dots, s->white);
    assert_ok(s2d_node_set_size(node, 1e6F, 1e6F) && s2d_node_set_position(node, 0, 0) &&
              s2d_node_set_scale(node, 2, 2));
    for (int frame = 0; frame < 300; frame++) {
        float left = 5000 + 10 * (float)frame;
        assert_ok(s2d_camera_set_position(s->camera, left + 400, 5300));
        picture_cost(s->scene, 80, 60);
        s2d_rect part = painter_of(node)->visible;
        assert_true(part.x <= left / 2 && part.x + part.w >= left / 2 + 400 && part.y <= 2500 &&
                    part.y + part.h >= 2800);
        assert_true(part.w * part.h < 9 * 400 * 300);
    }
    assert_in_range(painter_of(node)->emits, 2, 100);
}

static void note_pixel_scale(painter *self, s2d_geometry *geometry) {
    self->pixel_scale = s2d_geometry_get_pixel_scale(geometry);
}

static void a_node_is_asked_again_when_its_pixel_scale_changes(void **state) {
    stage *s = *state;
    s2d_node node = add_painter(s, note_pixel_scale, NULL), batch = s2d_batch_create(s->root);
    assert_ok(s2d_node_set_parent(node, batch) && s2d_node_set_scale(node, 3, 3) && s2d_node_set_rotation(node, 20));
    picture_cost(s->scene, 400, 300);
    assert_near(painter_of(node)->pixel_scale, 1.5, 1e-5);
    assert_ok(s2d_camera_set_zoom(s->camera, 2));
    picture_cost(s->scene, 400, 300);
    assert_near(painter_of(node)->pixel_scale, 3, 1e-5);
    assert_ok(s2d_node_set_scale(batch, 0.5F, 0.5F));
    picture_cost(s->scene, 200, 150);
    assert_near(painter_of(node)->pixel_scale, 0.75, 1e-5);
}

static void geometry_holds_its_textures(void **state) {
    stage *s = *state;
    s2d_texture *texture = texture_solid(s->assets, 2, 2, WHITE);
    s2d_node node = add_painter(s, paint_dots, texture);
    picture_cost(s->scene, 800, 600);
    s2d_texture_release(texture);
    texture_solid(s->assets, 2, 2, BLUE);
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_pixel(image, 100, 100, RED, 0);
    s2d_image_destroy(image);
    s2d_node_destroy(node);
    picture_cost(s->scene, 800, 600);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, 2);
}

static void paint_badly(painter *self, s2d_geometry *geometry) {
    const s2d_vertex vertices[4] = {{{0, 0}, .color = RED}, {{9, 0}, .color = RED}, {{0, 9}, .color = RED}};
    s2d_frame *own = s2d_texture_get_frame(self->own_texture);
    if (self->count == 1)
        assert_refused(s2d_geometry_add_triangles(geometry, NULL, vertices, 4));
    else if (self->count == 2)
        assert_refused(s2d_geometry_add_quad(geometry, NULL, &(s2d_quad){.position = {{NAN, 0}}}, RED));
    else if (self->count == 3)
        assert_refused(
            s2d_geometry_add_frame(geometry, s2d_texture_get_frame(self->texture), (s2d_rect){0, 0, 1, 1}, RED));
    else if (self->count == 4)
        assert_refused(s2d_geometry_add_frame(geometry, own, (s2d_rect){0, 0, INFINITY, 1}, RED));
    else if (self->count == 5)
        assert_refused(s2d_geometry_add_transformed_frame(geometry, own, (s2d_rect){0}, &(s2d_affine){.a = NAN}, RED));
    else
        assert_ok(s2d_geometry_add_triangles(geometry, NULL, vertices, 3));
}

static void bad_geometry_fails_the_draw_until_it_is_mended(void **state) {
    stage *s = *state;
    s2d_assets *other = s2d_assets_create(NULL);
    painter *data = painter_of(add_painter(s, paint_badly, texture_solid(other, 1, 1, RED)));
    data->own_texture = s->white;
    for (; data->count <= 5; data->count++) {
        assert_false(s2d_renderer_draw(picture_renderer(), s->scene, NULL));
        assert_error_has("s2d_geometry_add_");
    }
    assert_int_equal(picture_cost(s->scene, 80, 60).quads, 1);
    s2d_assets_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(frames_are_stretched_mirrored_and_transformed),
        stage_test(quads_keep_to_their_texels_and_triangles_blend_their_corners),
        stage_test(geometry_may_grow_and_shrink_and_batches_with_sprites),
        stage_test(a_node_emits_only_when_it_is_seen_and_has_changed),
        stage_test(a_huge_node_is_asked_again_when_the_view_leaves_what_it_emitted),
        stage_test(a_node_is_asked_again_when_its_pixel_scale_changes),
        stage_test(geometry_holds_its_textures),
        stage_test(bad_geometry_fails_the_draw_until_it_is_mended),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

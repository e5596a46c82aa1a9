#include "easel.h"

#include <string.h>

enum { SIDE = 128 };

/* SwiftShader cuts triangles at the target's edge, and rounds the new corners so that neighbours overlap in a few
 * pixels. So there the picture is the middle of a larger target. */
static s2d_image *draw_uncut(stage *s) {
    const float third = 1.0F / 3;
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){third, third, third, third}));
    s2d_image *all = picture_draw(s->scene, 3 * SIDE, 3 * SIDE, BLACK);
    s2d_image *middle = s2d_image_create(s->assets, SIDE, SIDE);
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){0, 0, 1, 1}));
    for (size_t y = 0; all && middle && y < SIDE; y++)
        memcpy(middle->pixels + y * SIDE * 4, all->pixels + ((SIDE + y) * 3 + 1) * SIDE * 4, (size_t)SIDE * 4);
    s2d_image_destroy(all);
    return middle;
}

s2d_image *easel_draw(stage *s, easel_pose pose) {
    static const struct {
        s2d_vec2 scale;
        float rotation, zoom, design_height;
    } poses[POSE_COUNT] = {{{1, 1}, 0, 1, 64},
                           {{1.4f, 0.6f}, 31, 1.23f, 64},
                           {{-0.7f, 1.1f}, -70, 0.81f, 64},
                           {{1, 1}, 12, 2.7f, 64},
                           {{1, 1}, 12, 1, 150}};
    const bool plain = pose == POSE_PLAIN;
    assert_ok(s2d_node_set_position(s->root, 300, 200));
    assert_ok(s2d_node_set_scale(s->root, poses[pose].scale.x, poses[pose].scale.y));
    assert_ok(s2d_node_set_rotation(s->root, poses[pose].rotation));
    assert_ok(s2d_camera_set_fit(s->camera, S2D_FIT_STRETCH));
    assert_ok(s2d_camera_set_design_size(s->camera, 64, poses[pose].design_height));
    assert_ok(s2d_camera_set_position(s->camera, plain ? 300 : 303.3f, plain ? 200 : 198.1f));
    assert_ok(s2d_camera_set_zoom(s->camera, poses[pose].zoom));
    assert_ok(s2d_camera_set_rotation(s->camera, plain ? 0 : 9));
    return picture_grid_step() > 1.0F / 256 ? draw_uncut(s) : picture_draw(s->scene, SIDE, SIDE, BLACK);
}

static s2d_affine pixels_to_node(stage *s, s2d_node node) {
    const s2d_vec2 view = s2d_camera_get_design_size(s->camera);
    s2d_vec2 origin, right, top;
    assert_ok(s2d_camera_view_to_node(s->camera, node, 0, 0, &origin));
    assert_ok(s2d_camera_view_to_node(s->camera, node, view.x, 0, &right));
    assert_ok(s2d_camera_view_to_node(s->camera, node, 0, view.y, &top));
    return (s2d_affine){(right.x - origin.x) / SIDE,
                        (right.y - origin.y) / SIDE,
                        (top.x - origin.x) / SIDE,
                        (top.y - origin.y) / SIDE,
                        origin.x,
                        origin.y};
}

s2d_image *easel_expect(stage *s, s2d_node node, oracle_fn oracle, const void *subject, int samples) {
    const s2d_affine to_node = pixels_to_node(s, node);
    const int all = samples * samples;
    s2d_image *image = picture_draw(s->scene, SIDE, SIDE, BLACK);
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const int x = pixel % SIDE, y = SIDE - 1 - pixel / SIDE;
        int sums[3] = {0};
        for (int i = 0; i < all; i++) {
            const int column = i % samples, row = i / samples;
            const s2d_color color = oracle(s2d_affine_apply(to_node, (float)x + ((float)column + 0.5f) / (float)samples,
                                                            (float)y + ((float)row + 0.5f) / (float)samples),
                                           subject);
            sums[0] += color.r;
            sums[1] += color.g;
            sums[2] += color.b;
        }
        for (int i = 0; i < 3; i++)
            image->pixels[4 * pixel + i] = (uint8_t)((sums[i] + all / 2) / all);
    }
    return image;
}

#include "bench/sheet.h"

#include "bench/workload.h"

static int texel_in_frame(int texel) {
    const int inside = texel % SHEET_CELL - SHEET_BORDER;
    return inside < 0 ? 0 : inside < SHEET_FRAME_SIDE ? inside : SHEET_FRAME_SIDE - 1;
}

/* A wrong frame or flip shows in the colours. Alpha is even, for the reason that bench_paint_texture() gives. */
void sheet_paint(s2d_color pixels[SHEET_WIDTH * SHEET_HEIGHT]) {
    enum { ALPHA = 204 };
    for (int y = 0; y < SHEET_HEIGHT; y++) {
        for (int x = 0; x < SHEET_WIDTH; x++) {
            const s2d_color color =
                s2d_rgba((uint8_t)(20 + 14 * texel_in_frame(x)), (uint8_t)(20 + 14 * texel_in_frame(y)),
                         (uint8_t)(20 + 30 * (x / SHEET_CELL)), ALPHA);
            pixels[y * SHEET_WIDTH + x] = y < SHEET_CELL ? color : s2d_rgba(255, 255, 255, ALPHA);
        }
    }
}

s2d_animation *sheet_create_animation(s2d_scene *scene) {
    s2d_color pixels[SHEET_WIDTH * SHEET_HEIGHT];
    sheet_paint(pixels);
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(scene), SHEET_WIDTH, SHEET_HEIGHT, pixels, NULL);
    const s2d_grid_desc grid = {SHEET_FRAME_SIDE, SHEET_FRAME_SIDE, .margin = SHEET_BORDER,
                                .spacing = 2 * SHEET_BORDER};
    const s2d_atlas *atlas = texture ? s2d_atlas_from_grid(texture, &grid) : NULL;
    bench_require_ok(atlas);
    s2d_frame *frames[SHEET_FRAMES];
    for (size_t i = 0; i < SHEET_FRAMES; i++)
        frames[i] = s2d_atlas_get_frame(atlas, i);
    s2d_animation *animation = s2d_animation_create(frames, SHEET_FRAMES, &(s2d_animation_desc){.fps = SHEET_FPS});
    bench_require_ok(animation);
    return animation;
}

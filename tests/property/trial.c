#include "property/trial.h"

#include <stdlib.h>

static s2d_rect panel_bounds(s2d_node node, const void *data) {
    (void)node;
    const panel *p = data;
    s2d_frame_desc frame = s2d_frame_get_desc(p->frame);
    float x = p->box.w / frame.source_size.x, y = p->box.h / frame.source_size.y;
    return (s2d_rect){p->box.x + x * ((frame.source_size.x - frame.rect.w) / 2 + frame.offset.x),
                      p->box.y + y * ((frame.source_size.y - frame.rect.h) / 2 + frame.offset.y), x * frame.rect.w,
                      y * frame.rect.h};
}

static void panel_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    const panel *p = data;
    s2d_geometry_add_frame(geometry, p->frame, p->box, s2d_rgb(255, 255, 255));
}

const s2d_kind panel_kind = {.name = "panel", .data_size = sizeof(panel), .bounds = panel_bounds, .emit = panel_emit};

/* Some are translucent, some trimmed, and some on a page of their own. */
static model_picture make_picture(trial *t, int number) {
    rng *r = &t->random;
    model_picture picture = {.source_size = {16, 16}, .trimmed = {0, 0, 16, 16}};
    for (int i = 0; i < 4; i++) {
        uint32_t bits = rng_next(r);
        picture.quarters[i / 2][i % 2] =
            s2d_rgba((uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), number % 3 ? 255 : 150);
    }
    s2d_color texels[16][16];
    for (int i = 0; i < 16 * 16; i++)
        texels[i / 16][i % 16] = picture.quarters[i / 16 < 8][i % 16 >= 8];
    s2d_texture *texture = s2d_texture_create(
        t->assets, 16, 16, texels, &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST, .standalone = number >= 4});
    s2d_frame_desc desc = {0};
    if (number % 2) {
        desc = (s2d_frame_desc){.offset = {-3, 2}, .source_size = {24, 20}};
        picture.source_size = desc.source_size;
        picture.trimmed = (s2d_rect){1, 4, 16, 16};
    }
    picture.frame = s2d_frame_create(texture, &desc);
    assert_ok(picture.frame);
    return picture;
}

trial *trial_create(uint64_t seed, s2d_vec2 spread) {
    trial *t = calloc(1, sizeof *t);
    assert_non_null(t);
    model *m = &t->model;
    t->random = (rng){seed};
    t->spread = spread;
    t->assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&t->heap)});
    for (int i = 0; i < PICTURES; i++)
        m->pictures[i] = make_picture(t, i);
    m->nodes[m->count++] = model_default_node(PLAIN, -1);
    m->cameras[m->camera_count++] = (model_camera){
        .position = {200, 150}, .design = {400, 300}, .viewport = {0, 0, 1, 1}, .zoom = 1, .mask = 1, .enabled = true};
    for (int scene = 0; scene < SCENES; scene++) {
        t->scenes[scene] = s2d_scene_create(&(s2d_scene_desc){.assets = t->assets, .width = 400, .height = 300});
        m->nodes[0].handles[scene] = s2d_scene_root(t->scenes[scene]);
        m->cameras[0].handles[scene] = s2d_scene_camera(t->scenes[scene]);
        assert_ok(s2d_camera_set_fit(m->cameras[0].handles[scene], S2D_FIT_STRETCH));
    }
    assert_ok(s2d_scene_set_disabled_optimizations(t->scenes[TWIN], S2D_OPTIMIZE_ALL));
    return t;
}

void trial_destroy(trial *t) {
    s2d_assets_destroy(t->assets);
    s2d_scene_destroy(t->scenes[SUBJECT]);
    s2d_scene_destroy(t->scenes[TWIN]);
    assert_int_equal(t->heap.blocks, 0);
    free(t);
}

int trial_pick_node(trial *t) {
    const model *m = &t->model;
    int index = rng_int(&t->random, 0, m->count - 1);
    for (int tries = 0; tries < 200 && (index == 0 || !m->nodes[index].alive); tries++)
        index = rng_int(&t->random, 0, m->count - 1);
    if (!m->nodes[index].alive)
        return 0;
    while (index > 0 && rng_one_in(&t->random, 7))
        index = m->nodes[index].parent;
    return index;
}

s2d_rect trial_pick_box(trial *t) {
    rng *r = &t->random;
    float longest = rng_one_in(r, 40) ? 1500 : 90;
    s2d_rect box;
    box.x = rng_float(r, -50, 50);
    box.y = rng_float(r, -50, 50);
    box.w = rng_float(r, 4, longest);
    box.h = rng_float(r, 4, longest);
    return box;
}

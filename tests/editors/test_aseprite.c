/* Aseprite documents as atlases and as images. */
#include "maps/fixture.h"

#include <stdio.h>

typedef struct document {
    uint8_t bytes[4096];
    size_t size, frame, chunk;
} document;

enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2, COMPOSED = 3 };

static void poke(document *d, size_t at, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++)
        d->bytes[at + i] = (uint8_t)(i < 8 ? value >> 8 * i : 0);
}

/* Each digit of `sizes` is the bytes of one value. All the sizes around it are kept up to date. */
static void put_values(document *d, const char *sizes, const int64_t *values) {
    for (; *sizes; d->size += (size_t)(*sizes++ - '0'))
        poke(d, d->size, (size_t)(*sizes - '0'), (uint64_t)*values++);
    poke(d, 0, 4, d->size);
    poke(d, d->frame, 4, d->size - d->frame);
    poke(d, d->chunk, 4, d->size - d->chunk);
}
#define PUT(d, sizes, ...) put_values(d, sizes, (const int64_t[]){__VA_ARGS__})

static void put_bytes(document *d, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        PUT(d, "1", ((const uint8_t *)bytes)[i]);
}

static void put_text(document *d, const char *text) {
    PUT(d, "2", (int64_t)strlen(text));
    put_bytes(d, text, strlen(text));
}

/* As one stored block. */
static void put_zlib(document *d, const void *bytes, size_t size) {
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low + ((const uint8_t *)bytes)[i]) % 65521;
        high = (high + low) % 65521;
    }
    PUT(d, "11122", 0x78, 1, 1, (int64_t)size, (int64_t)~size);
    put_bytes(d, bytes, size);
    PUT(d, "1111", high >> 8, high, low >> 8, low);
}

static void add_frame(document *d, int milliseconds) {
    d->frame = d->chunk = d->size;
    d->bytes[6]++;
    PUT(d, "422224", 0, 0xF1FA, 0, milliseconds, 0, 0);
}

static document start(int width, int height, int depth, int flags) {
    document d = {0};
    PUT(&d, "42222242", 0, 0xA5E0, 0, width, height, depth, flags, 70);
    d.size = 128;
    add_frame(&d, 100);
    return d;
}

static void add_chunk(document *d, int type) {
    d->chunk = d->size;
    d->bytes[d->frame + 6]++;
    PUT(d, "42", 0, type);
}

static void add_layer(document *d, const char *name, int flags, int type, int level, int blend, int opacity) {
    add_chunk(d, 0x2004);
    PUT(d, "222424", flags, type, level, 0, blend, opacity);
    put_text(d, name);
    put_bytes(d, &(int32_t){0}, type == TILEMAP ? 4 : 0);
}

static void start_cel(document *d, int layer, int x, int type, int z) {
    add_chunk(d, 0x2005);
    PUT(d, "2221225", layer, x, 0, 255, type, z, 0);
}

/* One row, uncompressed. */
static void add_row(document *d, int layer, int x, int z, const void *pixels, int count) {
    start_cel(d, layer, x, 0, z);
    PUT(d, "22", count, 1);
    put_bytes(d, pixels, (size_t)count * d->bytes[12] / 8);
}

static s2d_atlas *load(fixture *f, const document *d, const s2d_atlas_desc *desc) {
    add_bytes(f, "a.ase", d->bytes, d->size);
    return s2d_atlas_load(f->assets, "a.ase", desc);
}

static void expect_pixels(fixture *f, const document *d, const s2d_color *expected, int tolerance) {
    add_bytes(f, "a.ase", d->bytes, d->size);
    s2d_image *image = s2d_image_load(f->assets, "a.ase");
    assert_ok(image);
    for (int i = 0; image && i < image->width * image->height; i++)
        assert_pixel(image, i % image->width, image->height - 1 - i / image->width, expected[i], tolerance);
    s2d_image_destroy(image);
}

static void every_color_mode_is_read(void **state) {
    document grey = start(2, 1, 16, 1);
    add_layer(&grey, "", VISIBLE, 0, 0, 0, 255);
    add_row(&grey, 0, -1, 0, (uint8_t[]){9, 9, 70, 200}, 2);
    expect_pixels(*state, &grey, (s2d_color[]){{70, 70, 70, 200}, CLEAR}, 0);

    for (int background = 0; background <= BACKGROUND; background += BACKGROUND) {
        document indexed = start(2, 1, 8, 1);
        indexed.bytes[28] = 2;
        add_chunk(&indexed, 0x0011);
        PUT(&indexed, "211111111", 1, 1, 2, 63, 0, 0, 0, 0, 63);
        add_layer(&indexed, "", VISIBLE | background, 0, 0, 0, 255);
        add_row(&indexed, 0, 0, 0, (uint8_t[]){1, 2}, 2);
        expect_pixels(*state, &indexed, (s2d_color[]){RED, background ? BLUE : CLEAR}, 0);
    }
}

/* Worked out from W3C's formulas, and from Aseprite's manual for the last three. */
static void every_blend_mode_mixes(void **state) {
    static const s2d_color mixes[] = {
        {51, 204, 153, 255},  {41, 82, 31, 255},    {214, 224, 173, 255}, {173, 163, 61, 255}, {51, 102, 51, 255},
        {204, 204, 153, 255}, {255, 255, 128, 255}, {0, 64, 0, 255},      {82, 194, 92, 255},  {180, 138, 64, 255},
        {153, 102, 102, 255}, {173, 143, 143, 255}, {25, 178, 127, 255},  {204, 102, 51, 255}, {25, 178, 127, 255},
        {230, 128, 77, 255},  {255, 255, 204, 255}, {153, 0, 0, 255},     {255, 128, 85, 255}};
    for (int blend = 0; blend < 19; blend++) {
        document d = start(2, 1, 32, 1);
        add_layer(&d, "", VISIBLE, 0, 0, 0, 255);
        add_layer(&d, "", VISIBLE, 0, 0, blend, 255);
        add_row(&d, 0, 0, 0, &(s2d_color){204, 102, 51, 255}, 1);
        add_row(&d, 1, 0, 0, (s2d_color[]){mixes[0], mixes[0]}, 2);
        expect_pixels(*state, &d, (s2d_color[]){mixes[blend], mixes[0]}, 1);
    }
}

/* A group at half opacity, with red under green, and then a hidden layer and a reference layer. */
static document grouped(int flags, int z_of_red) {
    document d = start(4, 1, 32, flags);
    add_layer(&d, "body", VISIBLE, GROUP, 0, 0, 128);
    add_layer(&d, "leg", VISIBLE, 0, 1, 0, 255);
    add_layer(&d, "arm", VISIBLE, 0, 1, 0, 255);
    add_layer(&d, "hat", 0, 0, 0, 0, 255);
    add_layer(&d, "sketch", VISIBLE | REFERENCE, 0, 0, 0, 255);
    add_row(&d, 2, 1, 0, (s2d_color[]){GREEN, GREEN}, 2);
    add_row(&d, 1, 0, z_of_red, (s2d_color[]){RED, RED}, 2);
    add_row(&d, 3, 3, 0, &BLUE, 1);
    add_row(&d, 4, 3, 0, &YELLOW, 1);
    return d;
}

static void groups_and_z_order_the_cels(void **state) {
    document d = grouped(1, 0);
    expect_pixels(*state, &d, (s2d_color[]){RED, GREEN, GREEN, CLEAR}, 0);
    d = grouped(1, 1);
    expect_pixels(*state, &d, (s2d_color[]){RED, RED, GREEN, CLEAR}, 0);
    d = grouped(COMPOSED, 0);
    expect_pixels(*state, &d, (s2d_color[]){{255, 0, 0, 128}, {0, 255, 0, 128}, {0, 255, 0, 128}, CLEAR}, 0);
}

/* As the left and the width of what is drawn. */
static s2d_vec2 span_of(const s2d_atlas *atlas, size_t frame) {
    assert_ok(atlas);
    const s2d_frame_desc desc = s2d_frame_get_desc(s2d_atlas_get_frame(atlas, frame));
    return (s2d_vec2){(desc.source_size.x - desc.rect.w) / 2 + desc.offset.x, desc.rect.w};
}

static void layers_can_be_chosen(void **state) {
    fixture *f = *state;
    const document d = grouped(1, 0);
    const char *names[] = {"body/arm", "hat", "body", "leg", "amr"};
    assert_point(span_of(load(f, &d, NULL), 0), 0, 3, 0);
    assert_point(span_of(load(f, &d, &(s2d_atlas_desc){.layers = names, .layer_count = 1}), 0), 1, 2, 0);
    assert_point(span_of(load(f, &d, &(s2d_atlas_desc){.layers = names, .layer_count = 2}), 0), 1, 3, 0);
    assert_point(span_of(load(f, &d, &(s2d_atlas_desc){.hidden_layers = names, .hidden_layer_count = 1}), 0), 0, 2, 0);
    const s2d_atlas_desc both = {
        .layers = names + 2, .layer_count = 1, .hidden_layers = names + 3, .hidden_layer_count = 1};
    assert_point(span_of(load(f, &d, &both), 0), 1, 2, 0);
    assert_ptr_equal(load(f, &d, &both), load(f, &d, &both));
    assert_null(load(f, &d, &(s2d_atlas_desc){.layers = names + 4, .layer_count = 1}));
    assert_error_has("a.ase: there is no layer \"amr\"; the nearest is \"arm\"");
}

static document tiled(void) {
    document d = start(6, 2, 32, 1);
    const s2d_color tiles[] = {CLEAR, CLEAR, CLEAR, CLEAR, RED, GREEN, BLUE, YELLOW};
    add_chunk(&d, 0x2023);
    PUT(&d, "444228824", 0, 6, 2, 2, 2, 0, 0, 0, (int64_t)sizeof tiles + 11);
    put_zlib(&d, tiles, sizeof tiles);
    add_layer(&d, "map", VISIBLE, TILEMAP, 0, 0, 255);
    start_cel(&d, 0, 0, 3, 0);
    PUT(&d, "222444482", 3, 1, 8, 0x0F, 0x80, 0x40, 0x20, 0, 0);
    put_zlib(&d, (uint8_t[]){0x81, 0x00, 0x21}, 3);
    return d;
}

static void tiles_are_flipped_by_the_files_own_masks(void **state) {
    const document d = tiled();
    expect_pixels(*state, &d,
                  (s2d_color[]){GREEN, RED, CLEAR, CLEAR, RED, BLUE, YELLOW, BLUE, CLEAR, CLEAR, GREEN, YELLOW}, 0);
}

static document animated(int x) {
    document d = start(4, 1, 32, 1);
    add_layer(&d, "", VISIBLE, 0, 0, 0, 255);
    add_chunk(&d, 0x2018);
    PUT(&d, "28221282", 1, 0, 1, 9, 3, 2, 0, 0);
    put_text(&d, "run");
    add_chunk(&d, 0x2022);
    PUT(&d, "444", 1, 2, 0);
    put_text(&d, "feet");
    PUT(&d, "4444444", 0, 1, 0, 2, 1, 2, 1);
    add_row(&d, 0, x, 0, &RED, 1);
    add_frame(&d, 0);
    add_frame(&d, 250);
    start_cel(&d, 0, 3, 1, 0);
    PUT(&d, "2", 0);
    return d;
}

static void frames_have_durations_tags_and_slices(void **state) {
    const document d = animated(1);
    const s2d_atlas *atlas = load(*state, &d, NULL);
    assert_point(span_of(atlas, 0), 1, 1, 0);
    assert_near(span_of(atlas, 1).y, 0, 0);
    assert_point(span_of(atlas, 2), 3, 1, 0);
    assert_point(s2d_texture_get_size(s2d_atlas_get_page(atlas, 0)), 1, 1, 0); /* the two are one picture */
    assert_string_equal(s2d_atlas_get_entry(atlas, 2).name, "2");
    assert_near(s2d_atlas_get_entry(atlas, 1).duration, 0.07, 1e-6);
    assert_near(s2d_atlas_get_entry(atlas, 2).duration, 0.25, 1e-6);
    const s2d_atlas_tag tag = s2d_atlas_get_tag(atlas, 0);
    assert_true(tag.frame_count == 2 && tag.frames[0] == 1 && tag.direction == S2D_PLAY_PING_PONG_REVERSE &&
                tag.passes == 2);
    assert_rect(s2d_atlas_get_slice(atlas, 0).bounds, 1, 0, 2, 1);
    assert_point(s2d_frame_get_desc(s2d_atlas_get_frame(atlas, 2)).pivot, 0.75, 0, 1e-6);
}

static void a_save_is_reloaded_unless_it_is_broken(void **state) {
    fixture *f = *state;
    document d = animated(1);
    const s2d_atlas *atlas = load(f, &d, NULL);
    const s2d_frame *first = s2d_atlas_get_frame(atlas, 0);
    d = animated(2);
    add_bytes(f, "a.ase", d.bytes, d.size - 1);
    assert_int_equal(s2d_assets_reload(f->assets).failures, 1);
    assert_point(span_of(atlas, 0), 1, 1, 0);
    add_bytes(f, "a.ase", d.bytes, d.size);
    assert_int_equal(s2d_assets_reload(f->assets).atlases, 1);
    assert_point(span_of(atlas, 0), 2, 1, 0);
    assert_ptr_equal(s2d_atlas_get_frame(atlas, 0), first);
    assert_int_equal(s2d_assets_get_stats(f->assets).textures, 1);
}

static void damage_is_refused_with_its_place(void **state) {
    fixture *f = *state;
    document d = animated(1);
    for (const size_t size = d.size; --d.size > size - 150;) {
        assert_null(load(f, &d, NULL));
        assert_error_has("the file is cut off");
    }
    d = animated(1);
    d.bytes[d.size - 2] = 1;
    assert_null(load(f, &d, NULL));
    char message[100];
    (void)snprintf(message, sizeof message, "a.ase: frame 2, at byte %zu: a cel is linked to frame 1", d.chunk);
    assert_error_has(message);
    d = tiled();
    d.bytes[d.size - 5] ^= 1;
    assert_null(load(f, &d, NULL));
    assert_error_has("a.ase: frame 0, layer \"map\", at byte");
}

static void every_allocation_may_fail(void **state) {
    fixture *f = *state;
    const char *name = "hat";
    const document files[] = {animated(1), tiled(), grouped(COMPOSED, 0)};
    for (size_t i = 0; i < 3; i++) {
        s2d_atlas *atlas = NULL;
        for (size_t step = 1; !atlas; step++) {
            f->heap.fail_at = f->heap.requests + step;
            atlas = load(f, &files[i], &(s2d_atlas_desc){.hidden_layers = &name, .hidden_layer_count = i == 2});
            assert_true(atlas || strstr(s2d_last_error(), "out of memory"));
        }
        s2d_atlas_release(atlas);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_color_mode_is_read),
        fixture_test(every_blend_mode_mixes),
        fixture_test(groups_and_z_order_the_cels),
        fixture_test(layers_can_be_chosen),
        fixture_test(tiles_are_flipped_by_the_files_own_masks),
        fixture_test(frames_have_durations_tags_and_slices),
        fixture_test(a_save_is_reloaded_unless_it_is_broken),
        fixture_test(damage_is_refused_with_its_place),
        fixture_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

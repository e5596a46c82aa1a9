/* Polygon and flipped frames must draw as the plain pictures that they were packed from. */
#include "support/picture.h"
#include "workshop.h"

#include <stdio.h>
#include <string.h>

enum { WIDE = 12, HIGH = 8, LEFT = 1, TOP = 2, FULL_WIDE = 16, FULL_HIGH = 14, VIEW = 96 };

typedef struct packing {
    bool turned, flip_x, flip_y, polygon;
} packing;

static int salt;

/* The polygon is the triangle at the top-left of the trimmed picture, and the picture lies well inside it. */
static s2d_color original(packing how, int x, int y) {
    const bool shows =
        x >= 0 && y >= 0 && x < WIDE && y < HIGH && (!how.polygon || (x + 1) * HIGH + (y + 1) * WIDE <= WIDE * HIGH);
    return shows ? texel_pattern(x + salt, y) : CLEAR;
}

static void put_pixel(s2d_image *image, int x, int y, s2d_color color) {
    memcpy(image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x), &color, 4);
}

/* "plain.png" is the untrimmed picture. "packed.png" has it at (3, 4), with a white neighbour beside a polygon. */
static void write_images(packing how) {
    s2d_image *plain = s2d_image_create(NULL, FULL_WIDE, FULL_HIGH), *packed = s2d_image_create(NULL, 24, 24);
    for (int y = 0; y < HIGH; y++) {
        for (int x = 0; x < WIDE; x++) {
            const s2d_color color = original(how, x, y);
            const bool neighbour = how.polygon && x * HIGH + y * WIDE >= WIDE * HIGH;
            put_pixel(plain, how.flip_x ? FULL_WIDE - 1 - LEFT - x : LEFT + x,
                      how.flip_y ? FULL_HIGH - 1 - TOP - y : TOP + y, color);
            put_pixel(packed, 3 + (how.turned ? HIGH - 1 - y : x), 4 + (how.turned ? x : y), neighbour ? WHITE : color);
        }
    }
    folder_write_png("plain.png", plain);
    folder_write_png("packed.png", packed);
    s2d_image_destroy(plain);
    s2d_image_destroy(packed);
}

/* As a sprite, an animation, a nine-slice, a particle and a tile. */
static s2d_scene *show(const workshop *shop, s2d_frame *frame) {
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = shop->assets, .width = VIEW, .height = VIEW});
    const s2d_node root = s2d_scene_root(scene);
    s2d_animation *animation = s2d_animation_create(&frame, 1, NULL);
    s2d_tileset *tileset = s2d_tileset_create(shop->assets);
    const s2d_tile tile = s2d_tileset_add_frame(tileset, frame, NULL);
    const s2d_node nodes[] = {
        s2d_sprite_create(root, frame), s2d_sprite_create(root, frame),
        s2d_nine_slice_create(root, frame, FULL_WIDE, FULL_HIGH),
        s2d_emitter_create(root, &(s2d_emitter_desc){.frame = frame, .burst = 1, .space = S2D_PARTICLES_LOCAL}),
        s2d_tile_layer_create(root, tileset, &(s2d_tile_grid){.columns = 1, .rows = 1})};
    for (int i = 0; i < 5; i++) {
        assert_ok(s2d_node_set_position(nodes[i], 8 + 16 * (float)i, 7 + 16 * (float)i));
    }
    assert_ok(s2d_sprite_play(nodes[1], animation));
    assert_ok(s2d_nine_slice_set_borders(nodes[2], &(s2d_borders){4, 4, 4, 4}));
    assert_ok(s2d_tile_layer_set_tile(nodes[4], 0, 0, tile));
    s2d_scene_update(scene, 0.01F);
    s2d_animation_release(animation);
    s2d_tileset_release(tileset);
    return scene;
}

static void expect_alike(s2d_scene *packed, s2d_scene *plain, int tolerance) {
    s2d_image *actual = picture_draw(packed, VIEW, VIEW, BLACK), *expected = picture_draw(plain, VIEW, VIEW, BLACK);
    assert_true(picture_count_color(expected, BLACK, 0) < VIEW * VIEW - 100);
    assert_same_picture(actual, expected, tolerance);
    s2d_image_destroy(actual);
    s2d_image_destroy(expected);
    const s2d_pick_desc solid = {.min_alpha = 0.5F};
    for (int y = VIEW - FULL_HIGH; y < VIEW; y++) {
        for (int x = 0; x < FULL_WIDE; x++) {
            assert_int_equal(!s2d_scene_pick(packed, (float)x + 0.5F, (float)y + 0.5F, &solid).node.scene,
                             !s2d_scene_pick(plain, (float)x + 0.5F, (float)y + 0.5F, &solid).node.scene);
        }
    }
}

static void set_pixels_from(const workshop *shop, s2d_texture *texture, const char *path) {
    s2d_image *image = s2d_image_load(shop->assets, path);
    assert_ok(image && s2d_texture_set_pixels(texture, image->pixels));
    s2d_image_destroy(image);
}

static void set_materials(s2d_scene *scene, s2d_material *material) {
    assert_ok(material);
    for (s2d_node node = s2d_node_get_first_child(s2d_scene_root(scene)); node.scene;
         node = s2d_node_get_next_sibling(node)) {
        assert_ok(s2d_node_set_material(node, material));
    }
}

static void check_packing(workshop *shop, packing how, const char *text) {
    s2d_assets_destroy(shop->assets);
    shop->assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&shop->heap),
                                                        .logger = caught_log_hook(&shop->log),
                                                        .filter = S2D_FILTER_NEAREST});
    salt = 0;
    write_images(how);
    s2d_atlas *atlas = load_quoted(shop, text);
    const s2d_atlas_entry entry = s2d_atlas_get_entry(atlas, 0);
    assert_true(entry.page == s2d_atlas_get_page(atlas, 0) && entry.rect.x == 3 && entry.rect.y == 4);
    s2d_scene *packed = show(shop, entry.frame);
    s2d_scene *plain = show(shop, s2d_texture_get_frame(s2d_texture_load(shop->assets, "plain.png", NULL)));
    expect_alike(packed, plain, 0);

    salt = 5;
    write_images(how);
    assert_int_equal(s2d_assets_reload(shop->assets).textures, 2);
    expect_alike(packed, plain, 0);

    char changed[1024];
    (void)snprintf(changed, sizeof changed, "%s\n", text);
    write_quoted("atlas.txt", changed);
    const uint64_t textures = s2d_assets_get_stats(shop->assets).textures;
    assert_int_equal(s2d_assets_reload(shop->assets).atlases, 1);
    expect_alike(packed, plain, 0);
    assert_int_equal(s2d_assets_get_stats(shop->assets).textures, textures);

    salt = 9;
    write_images(how);
    set_pixels_from(shop, entry.page, "packed.png");
    set_pixels_from(shop, s2d_texture_load(shop->assets, "plain.png", NULL), "plain.png");
    expect_alike(packed, plain, 0);

    s2d_material *material = s2d_material_create(
        shop->assets, "vec4 s2d_effect(vec2 uv) { vec4 moved = s2d_sample(uv + vec2(2.0, 1.0) / s2d_frame_size());"
                      "  return moved + (1.0 - moved.a) * vec4(uv, 0.5, 1.0); }");
    set_materials(packed, material);
    set_materials(plain, material);
    expect_alike(packed, plain, 1);
    expect_quiet(shop);
    s2d_scene_destroy(packed);
    s2d_scene_destroy(plain);
}

static void flips_apply_to_the_whole_upright_picture(void **state) {
    for (int i = 0; i < 8; i++) {
        const packing how = {.turned = i & 1, .flip_x = i & 2, .flip_y = i & 4};
        char text[512];
        (void)snprintf(text, sizeof text,
                       "<TextureAtlas imagePath='packed.png'><SubTexture name='a' x='3' y='4' width='%d' height='%d'"
                       " frameX='-1' frameY='-2' frameWidth='16' frameHeight='14' rotated='%d' flipX='%d' flipY='%d'/>"
                       "</TextureAtlas>",
                       how.turned ? HIGH : WIDE, how.turned ? WIDE : HIGH, how.turned, how.flip_x, how.flip_y);
        check_packing(*state, how, text);
    }
}

#define JSON(turned, points)                                                                                           \
    "{'frames':{'a':{'frame':{'x':3,'y':4,'w':12,'h':8},'spriteSourceSize':{'x':1,'y':2,'w':12,'h':8},'rotated'"       \
    ":" turned ",'sourceSize':{'w':16,'h':14},'triangles':[[0,1,2]]," points "}},'meta':{'image':'packed.png'}}"
#define VERTICES "'vertices':[[1,2],[13,2],[1,10]]"

static void polygons_show_nothing_of_their_neighbours(void **state) {
    const packing upright = {.polygon = true}, turned = {.polygon = true, .turned = true};
    check_packing(*state, upright, JSON("false", VERTICES ",'verticesUV':[[3,4],[15,4],[3,12]]"));
    check_packing(*state, turned, JSON("true", VERTICES ",'verticesUV':[[11,4],[11,16],[3,4]]"));
    check_packing(*state, upright, JSON("false", VERTICES));
    check_packing(*state, turned, JSON("true", VERTICES));
    check_packing(*state, upright,
                  "<plist><dict><key>frames</key><dict><key>a</key><dict>"
                  "<key>textureRect</key><string>{{3,4},{12,8}}</string><key>spriteOffset</key><string>{-1,1}</string>"
                  "<key>spriteSourceSize</key><string>{16,14}</string><key>triangles</key><string>0 1 3 3 2 0</string>"
                  "<key>verticesUV</key><string>3 4 15 4 3 12 9 8</string></dict></dict><key>metadata</key><dict>"
                  "<key>textureFileName</key><string>packed.png</string></dict></dict></plist>");
}

static void only_what_needs_a_copy_gets_one(void **state) {
    const workshop *shop = *state;
    s2d_atlas *atlas =
        load_quoted(*state, "{'frames':{'a':{'frame':{'x':0,'y':0,'w':8,'h':4},'triangles':[[1,2,3],[0,1,3]],"
                            "'verticesUV':[[8,4],[0,4],[0,0],[8,0]]}},'meta':{'image':'sheet.png'}}");
    assert_int_equal(s2d_assets_get_stats(shop->assets).textures, 1);
    s2d_atlas_release(atlas);
    load_quoted(*state,
                "<TextureAtlas imagePath='sheet.png'><SubTexture name='a' x='0' y='0' w='8' h='4' flipX='true'/>"
                "<SubTexture name='b' x='0' y='0' w='8' h='4' flipX='true'/></TextureAtlas>");
    assert_int_equal(s2d_assets_get_stats(shop->assets).textures, 2);
    assert_int_equal(s2d_assets_get_stats(shop->assets).pages, 1);
}

static void copies_are_limited(void **state) {
    write_solid_png("packed.png", 24, 24, RED);
    expect_refused(*state, JSON("false", "'verticesUV':[[0,0],[90000,0],[0,90000]]"), "268435456 pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(flips_apply_to_the_whole_upright_picture),
        workshop_test(polygons_show_nothing_of_their_neighbours),
        workshop_test(only_what_needs_a_copy_gets_one),
        workshop_test(copies_are_limited),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}

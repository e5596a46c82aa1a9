/* Saving a random scene, loading it and saving that gives the same bytes and the same picture.
 * SCENE2D_SEEDS=1000 runs more, and SCENE2D_FIRST_SEED=7 starts at that one. */
#include "scene_files/fixture.h"

#include "support/picture.h"
#include "support/random.h"
#include "support/setting.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 64, MOST_NODES = 256, MOST_PROPERTIES = 128, PREFABS = 3 };

typedef struct maker {
    rng random;
    s2d_assets *assets;
    s2d_node top;
    s2d_camera *cameras[3]; /* the first is NULL unless the whole scene is saved */
    size_t prefabs;         /* that have been saved */
    s2d_material *materials[2];
    s2d_texture *target;
    int modals, clips;
} maker;

static const char *const prefab_paths[PREFABS] = {"prefabs/a.json", "prefabs/deep/b.json", "c.json"};

#define ONE_OF(m, type, ...)                                                                                           \
    ((type[]){__VA_ARGS__})[rng_below(&(m)->random, sizeof((type[]){__VA_ARGS__}) / sizeof(type))]

/* ---- Assets. The store frees them. ---- */

static s2d_texture *any_texture(maker *m) {
    const s2d_texture_desc desc = {(s2d_filter)rng_below(&m->random, 3), .standalone = rng_one_in(&m->random, 4)};
    return s2d_texture_load(m->assets, "art/sheet.png", rng_one_in(&m->random, 3) ? &desc : NULL);
}

static s2d_atlas *any_atlas(maker *m) {
    return rng_one_in(&m->random, 3)
               ? s2d_atlas_from_grid(any_texture(m), &(s2d_grid_desc){8, 8, .has_pivot = rng_one_in(&m->random, 2)})
               : s2d_atlas_load(m->assets, "art/atlas.json", &(s2d_atlas_desc){.scale = ONE_OF(m, float, 0, 0, 0.5F)});
}

static s2d_frame *any_frame(maker *m) {
    const s2d_frame_desc cut = {{8, 0, 16, 8},
                                ONE_OF(m, s2d_turn, S2D_TURN_NONE, S2D_TURN_CW),
                                .has_pivot = rng_one_in(&m->random, 2),
                                .borders = {2, 2, 1, 1}};
    const size_t way = rng_below(&m->random, 4);
    return way == 0   ? s2d_frame_create(any_texture(m), &cut)
           : way == 1 ? s2d_texture_get_frame(any_texture(m))
                      : s2d_atlas_get_frame(any_atlas(m), rng_below(&m->random, 5));
}

static s2d_animation *any_animation(maker *m) {
    const s2d_animation_desc desc = {ONE_OF(m, float, 0, 12), .direction = (s2d_play_direction)rng_below(&m->random, 5),
                                     .times = ONE_OF(m, int, 0, 2, S2D_FOREVER),
                                     .marks = &(s2d_animation_mark){1, "step"}, .mark_count = rng_below(&m->random, 2)};
    s2d_atlas *atlas = s2d_atlas_load(m->assets, "art/atlas.json", NULL);
    s2d_frame *frames[] = {any_frame(m), NULL};
    frames[1] = any_frame(m);
    const size_t way = rng_below(&m->random, 4);
    return way == 0   ? s2d_animation_create(frames, 2, &desc)
           : way == 1 ? s2d_animation_from_pattern(atlas, "run_%d", &desc)
                      : s2d_animation_from_tag(way == 2 ? atlas : any_atlas(m), way == 2 ? "run" : NULL, &desc);
}

static s2d_font *any_font(maker *m) {
    s2d_font *fonts[] = {
        s2d_font_load(m->assets, "art/font.fnt", &(s2d_font_desc){.filter = (s2d_filter)rng_below(&m->random, 3)}),
        s2d_font_get_builtin(m->assets)};
    return rng_one_in(&m->random, 3) ? s2d_font_create_chain(fonts, 2) : fonts[rng_below(&m->random, 2)];
}

static s2d_material *any_material(maker *m) {
    s2d_material **material = &m->materials[rng_below(&m->random, 2)];
    if (!*material) {
        *material = s2d_material_load(m->assets, "art/wave.glsl");
        *material =
            material == m->materials ? *material : s2d_material_create(m->assets, s2d_material_get_source(*material));
        s2d_material_set_float(*material, "amount", rng_float(&m->random, 0, 1));
    }
    return *material;
}

static s2d_tileset *any_tileset(maker *m) {
    s2d_tileset *tileset = s2d_tileset_from_sheet(any_texture(m), &(s2d_tile_sheet_desc){7, 7, .spacing = 1});
    s2d_tileset_add_frame(tileset, any_frame(m), &(s2d_tile_desc){.fill_cell = true});
    s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{2, 0.1F}, {3, 0.2F}}, 2);
    s2d_tileset_set_y_sort_offset(tileset, 3, ONE_OF(m, float, 0, 2.5F));
    return tileset;
}

/* A file does not keep the order in which nodes are updated. So no clip moves a node, which particles would show, and
 * only the first changes how its parent looks. */
static s2d_keyframes *any_keyframes(maker *m) {
    const s2d_variant frame = {S2D_VARIANT_FRAME, .frame = any_frame(m)};
    const char *own = m->clips++ == 0 ? "flash" : "parallax-view-point.x";
    const s2d_keyframe_track tracks[] = {
        {NULL, own,
         S2D_KEYS({.value = s2d_variant_from_number(0)},
                  {1, s2d_variant_from_number(0.75), .ease = (s2d_ease)rng_below(&m->random, 34)})},
        {"runner/shadow", "fill", S2D_KEYS({0.125F, .value = s2d_variant_from_color(RED)})},
        {"runner/head/hat", "frame", S2D_KEYS({0.25F, frame, .step = true})},
        {"runner/head/tag", "text", S2D_KEYS({.value = s2d_variant_from_text("#abb")})}};
    return s2d_keyframes_create(m->assets, &(s2d_keyframes_desc){tracks, 1 + rng_below(&m->random, 4),
                                                                 .times = ONE_OF(m, int, 0, S2D_FOREVER)});
}

static s2d_armature *the_armature(const maker *m) {
    return s2d_armature_load(m->assets, "art/arm_ske.json", &(s2d_armature_file_desc){.atlas = "art/atlas.json"});
}

/* ---- Values of any property ---- */

static size_t list_nodes(s2d_node top, s2d_node *nodes) {
    size_t count = 1;
    nodes[0] = top;
    for (size_t i = 0; i < count; i++) {
        for (s2d_node child = s2d_node_get_first_child(nodes[i]); child.scene && count < MOST_NODES;
             child = s2d_node_get_next_sibling(child)) {
            if (!s2d_node_is_generated(child))
                nodes[count++] = child;
        }
    }
    return count;
}

static s2d_node any_node(maker *m) {
    s2d_node nodes[MOST_NODES];
    const size_t count = list_nodes(m->top, nodes);
    return nodes[rng_below(&m->random, count)];
}

/* Most are such that the node stays in the picture. */
static float any_number(maker *m, const s2d_property_desc *desc) {
    const char *name = desc->name ? desc->name : "";
    const bool is_ratio = strstr(name, "scale") || strstr(name, "anchor") || strstr(name, "zoom") ||
                          strstr(name, "viewport") || strstr(name, "transform") || strcmp(name, "parallax") == 0 ||
                          strcmp(name, "uv") == 0;
    const float number = is_ratio ? rng_float(&m->random, 0.2F, 1.2F)
                                  : rng_float(&m->random, 0, desc->max > 0 ? fminf((float)desc->max, 20) : 20);
    return !is_ratio && (desc->type == S2D_VARIANT_INT || desc->type == S2D_VARIANT_BITS || rng_one_in(&m->random, 2))
               ? roundf(number / 2)
               : number;
}

static s2d_variant any_asset(maker *m, s2d_variant_type type) {
    switch (type) {
    case S2D_VARIANT_TEXTURE:
        return (s2d_variant){type, .texture = any_texture(m)};
    case S2D_VARIANT_FRAME:
        return (s2d_variant){type, .frame = any_frame(m)};
    case S2D_VARIANT_ANIMATION:
        return (s2d_variant){type, .animation = any_animation(m)};
    case S2D_VARIANT_FONT:
        return (s2d_variant){type, .font = any_font(m)};
    case S2D_VARIANT_KEYFRAMES:
        return (s2d_variant){type, .keyframes = any_keyframes(m)};
    case S2D_VARIANT_ARMATURE:
        return (s2d_variant){type, .armature = the_armature(m)};
    case S2D_VARIANT_MATERIAL:
        return (s2d_variant){type, .material = any_material(m)};
    default:
        return (s2d_variant){type, .tileset = type == S2D_VARIANT_TILESET ? any_tileset(m) : NULL};
    }
}

static s2d_variant any_value(maker *m, const s2d_property_desc *desc) {
    s2d_variant value = {.type = desc->type};
    const uint32_t bits = rng_next(&m->random);
    switch (desc->type) {
    case S2D_VARIANT_BOOL:
    case S2D_VARIANT_ENUM:
        return s2d_variant_from_number(bits % (desc->type == S2D_VARIANT_BOOL ? 2 : 5));
    case S2D_VARIANT_INT:
    case S2D_VARIANT_BITS:
    case S2D_VARIANT_FLOAT:
        return s2d_variant_from_number(any_number(m, desc));
    case S2D_VARIANT_COLOR:
        return s2d_variant_from_color(s2d_rgba(bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24 | 128));
    case S2D_VARIANT_TEXT:
        return s2d_variant_from_text(ONE_OF(m, const char *, "", "ab", "ab", "a/b", "#1", ".", "@a", "\"\\\n\t\x01",
                                            "caf\xC3\xA9", "[b]a[/b]b"));
    case S2D_VARIANT_NODE:
        value.node = any_node(m);
        return value;
    case S2D_VARIANT_CAMERA:
        value.camera = m->cameras[bits % 3];
        return value;
    default:
        for (size_t i = 0; desc->type <= S2D_VARIANT_AFFINE && i < 6; i++)
            value.floats[i] = any_number(m, desc);
        return desc->type <= S2D_VARIANT_LIST ? value : any_asset(m, desc->type);
    }
}

/* Of plain items, or of records whose own lists stay empty. */
static void fill_list(maker *m, s2d_binding binding) {
    max_align_t items[256] = {0};
    const s2d_property_desc *item = binding.desc->item;
    const size_t count = rng_below(&m->random, item->type == S2D_VARIANT_RECORD ? 4 : 7);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < (item->type == S2D_VARIANT_RECORD ? item->member_count : 1); k++) {
            const s2d_property_desc *member = item->type == S2D_VARIANT_RECORD ? &item->members[k] : item;
            if (member == item || !rng_one_in(&m->random, 3))
                s2d_variant_write(member, (char *)items + i * item->size, any_value(m, member));
        }
    }
    s2d_binding_set(binding, (s2d_variant){S2D_VARIANT_LIST, .list = {items, count}});
}

/* Many values are refused, which changes nothing. A particle's seed is kept, as the default one is its place in line.
 */
static void set_any(maker *m, const s2d_binding *bindings, size_t count, size_t own) {
    s2d_binding binding = bindings[rng_below(&m->random, own && rng_one_in(&m->random, 2) ? own : count)];
    while (binding.desc->type == S2D_VARIANT_RECORD && !rng_one_in(&m->random, 12))
        binding = s2d_binding_get_member(binding, rng_below(&m->random, binding.desc->member_count));
    const char *kind = s2d_node_get_kind(binding.node)->name;
    if (strncmp(binding.top->name, "clip-", 5) == 0 && (strstr(kind, " view") || strcmp(kind, "text field") == 0))
        return; /* they set their own */
    if (strcmp(binding.top->name, "modal") == 0 && (m->modals++ > 0 || m->prefabs < PREFABS))
        return; /* of several, the last to be set takes the focus, which is not saved */
    if (strcmp(binding.top->name, "selection") == 0)
        return; /* which is not saved, and shows if the field has the focus */
    if (strcmp(binding.top->name, "position") == 0 && !binding.camera && !s2d_binding_should_save(binding))
        return; /* where a layout places it, the game's position would last only until that runs again */
    if (binding.desc->type == S2D_VARIANT_LIST)
        fill_list(m, binding);
    else if (strcmp(binding.top->name, "repeat") != 0 || rng_one_in(&m->random, 4))
        s2d_binding_set(binding, any_value(m, binding.desc));
    if (strcmp(binding.top->name, "emitter") == 0 && s2d_node_get_property(binding.node, "emitter.seed").integer == 0)
        s2d_node_set_property(binding.node, "emitter.seed", s2d_variant_from_number(5));
}

static void edit_node(maker *m, s2d_node node, size_t edits) {
    s2d_binding bindings[MOST_PROPERTIES];
    const size_t count = s2d_node_list_properties(node, bindings, MOST_PROPERTIES);
    size_t own = 0;
    while (strcmp(bindings[own].top->name, "name") != 0)
        own++;
    while (edits-- > 0)
        set_any(m, bindings, count, own);
}

/* ---- Trees ---- */

static s2d_node add_tile_layer(maker *m, s2d_node parent) {
    const s2d_node layer =
        s2d_tile_layer_create(parent, any_tileset(m), &(s2d_tile_grid){4, 3, .cell_width = 8, .cell_height = 8});
    for (int i = 0; i < 12; i++)
        s2d_tile_layer_set_tile(layer, i % 4, i / 4,
                                (s2d_tile)rng_below(&m->random, 11) | (i % 5 ? 0 : S2D_TILE_FLIP_X));
    return layer;
}

static s2d_node add_skeleton(maker *m, s2d_node parent) {
    const s2d_node skeleton = s2d_skeleton_create(parent, the_armature(m));
    const s2d_skeleton_play_desc upper = {
        .layer = (int)rng_below(&m->random, 3), .times = ONE_OF(m, int, 0, 1), .additive = rng_one_in(&m->random, 2)};
    assert_ok(s2d_skeleton_play(skeleton, "wave", NULL) && s2d_socket_create(skeleton, "hand").scene);
    assert_ok(s2d_skeleton_play(skeleton, "wave", &upper) &&
              s2d_skeleton_set_weight(skeleton, upper.layer, ONE_OF(m, float, 0, 0.5F, 1)) &&
              (rng_one_in(&m->random, 2) || s2d_skeleton_set_bone_rotation(skeleton, "hand", 30)));
    return skeleton;
}

/* By the property, which looks the clip's nodes up when it first plays, as a file's player does. */
static s2d_node add_player(maker *m, s2d_node parent) {
    const s2d_node player = s2d_keyframe_player_create(parent, NULL);
    assert_ok(s2d_node_set_property(player, "keyframes", any_asset(m, S2D_VARIANT_KEYFRAMES)));
    return player;
}

static s2d_node add_any_node(maker *m, s2d_node parent) {
    const char *kinds[64];
    const size_t count = s2d_list_kinds(kinds, 64), way = rng_below(&m->random, count + 16);
    switch (way < count ? 99 : way - count) {
    case 0:
        return s2d_map_load(parent, "art/room.tmx", NULL);
    case 1:
        return s2d_world_load_level(s2d_world_load(parent, "art/rooms.world", NULL), "room.tmx");
    case 2:
        return s2d_emitter_load(parent, "art/sparks.pex");
    case 3:
        return s2d_button_create(parent, "ab", NULL, NULL);
    case 4:
        return add_tile_layer(m, parent);
    case 5:
        return s2d_node_create_by_name(parent, "guard");
    case 6:
    case 7:
        return s2d_sprite_create(parent, any_frame(m));
    case 8:
        return s2d_shape_create_polygon(parent, (s2d_vec2[]){{0, 0}, {20, 3}, {8, 17}}, 3);
    case 9:
        return add_skeleton(m, parent);
    case 10:
        return add_player(m, parent);
    case 99:
        return s2d_node_create_by_name(parent, kinds[way]);
    default:
        return spawn(parent, m->prefabs ? prefab_paths[rng_below(&m->random, m->prefabs)] : "runner.scene.json");
    }
}

/* A tile object's animation cannot be saved once it has left its map. */
static bool move(s2d_node node, s2d_node parent) {
    s2d_node nodes[MOST_NODES];
    for (size_t i = list_nodes(node, nodes); i-- > 0;) {
        if (strcmp(s2d_node_get_kind(nodes[i])->name, "tile animation") == 0)
            s2d_node_destroy(nodes[i]);
    }
    return s2d_node_set_parent(node, parent);
}

static void grow(maker *m, size_t steps) {
    for (size_t step = 0; step < steps; step++) {
        s2d_scene_update_layout(m->top.scene); /* as between two frames */
        const s2d_node node = any_node(m), other = any_node(m);
        const size_t way = rng_below(&m->random, 12);
        if (way < 6 && strcmp(s2d_node_get_kind(node)->name, "list view") != 0) {
            const s2d_node added = add_any_node(m, rng_one_in(&m->random, 2) ? m->top : node);
            s2d_node_set_position(added, (float)rng_below(&m->random, SIDE / 2),
                                  (float)rng_below(&m->random, SIDE / 2));
            s2d_node_set_property(added, "emitter.seed", s2d_variant_from_number(3));
            edit_node(m, added, rng_below(&m->random, 8));
        } else if (way < 9) {
            edit_node(m, node, node.index == m->top.index ? 1 : 3);
        } else if (node.index != m->top.index) {
            (void)(way == 9 ? s2d_node_raise(node) : way == 10 ? move(node, other) : (s2d_node_destroy(node), true));
        }
    }
}

static void add_cameras(maker *m, s2d_scene *scene) {
    m->cameras[0] = s2d_scene_camera(scene);
    m->cameras[1] = rng_one_in(&m->random, 2)
                        ? s2d_camera_create(scene, &(s2d_camera_desc){.viewport = {0.5F, 0.5F, 0.5F, 0.5F}})
                        : NULL;
    if (rng_one_in(&m->random, 4)) {
        m->target = s2d_texture_create_render_target(m->assets, 16, 16, NULL);
        m->cameras[2] = s2d_camera_create(scene, &(s2d_camera_desc){.width = SIDE, .height = SIDE});
        s2d_camera_set_render_target(m->cameras[2], m->target);
        s2d_node_set_position(s2d_sprite_from_texture(m->top, m->target), 50, 12);
    }
}

static void edit_cameras(maker *m) {
    for (size_t i = 0; i < 3; i++) {
        s2d_binding bindings[MOST_PROPERTIES];
        const size_t count = m->cameras[i] ? s2d_camera_list_properties(m->cameras[i], bindings, MOST_PROPERTIES) : 0;
        for (size_t edits = count ? rng_below(&m->random, 3) : 0; edits > 0; edits--)
            set_any(m, bindings, count, 0);
    }
}

/* ---- The trial ---- */

static s2d_assets *create_store(stage *s, s2d_filter filter) {
    s2d_assets *assets =
        s2d_assets_create(&(s2d_assets_desc){filter, counted_heap_hook(&s->heap), .logger = caught_log_hook(&s->log)});
    assert_ok(s2d_assets_add_kind(assets, &guard_kind));
    return assets;
}

static s2d_image *play(s2d_scene *scene) {
    s2d_image_destroy(
        picture_draw(scene, SIDE, SIDE, BLACK)); /* layouts and pins settle before anything leaves a trail */
    for (int i = 0; i < 3; i++)
        s2d_scene_update(scene, 0.125F);
    return picture_draw(scene, SIDE, SIDE, (s2d_color){20, 20, 40, 255});
}

static void write_dump(const char *path, s2d_scene *scene) {
    static char text[1 << 16];
    s2d_node_dump(s2d_scene_root(scene), text, sizeof text);
    folder_write_text(path, text);
}

/* In another store, so that it can share nothing with the original. */
static s2d_scene *load_and_save(stage *s, s2d_filter filter, const char *path) {
    s2d_assets *assets = create_store(s, filter);
    s2d_scene *loaded = s2d_scene_load(assets, path);
    s2d_assets_destroy(assets);
    assert_ok(loaded);
    assert_ok(s2d_scene_save(loaded, "levels/again.json"));
    assert_same_files(path, "levels/again.json");
    return loaded;
}

static void try_seed(stage *s, uint64_t seed) {
    const s2d_filter filter = seed % 3 ? S2D_FILTER_DEFAULT : S2D_FILTER_NEAREST;
    maker m = {{seed}, .assets = create_store(s, filter)};
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){m.assets, .width = seed % 2 ? SIDE : 0});
    if (rng_one_in(&m.random, 3))
        s2d_frame_set_normal_map(s2d_texture_get_frame(s2d_texture_load(m.assets, "art/sheet.png", NULL)),
                                 s2d_texture_get_frame(s2d_texture_load(m.assets, "art/normals.png", NULL)));
    for (; m.prefabs < PREFABS; m.prefabs++) {
        m.top = add_any_node(&m, s2d_scene_root(scene));
        grow(&m, 6);
        assert_ok(s2d_node_save(m.top, prefab_paths[m.prefabs]));
        s2d_scene_clear(scene);
    }
    m.top = s2d_scene_root(scene);
    add_cameras(&m, scene);
    grow(&m, 30);
    edit_cameras(&m);

    assert_ok(s2d_scene_save(scene, "levels/first.json"));
    s2d_scene *loaded = load_and_save(s, filter, "levels/first.json");
    s2d_image *expected = play(scene), *actual = play(loaded);
    if (picture_count_differences(actual, expected, 1) > 0) {
        write_dump("expected.txt", scene);
        write_dump("actual.txt", loaded);
    }
    assert_same_picture(actual, expected, 1); /* a texture may lie elsewhere on its page */
    s2d_image_destroy(expected);
    s2d_image_destroy(actual);
    s2d_scene_destroy(loaded);

    assert_ok(s2d_scene_save(scene, "levels/later.json"));
    s2d_scene_destroy(load_and_save(s, filter, "levels/later.json"));
    s2d_scene_destroy(scene);
    s2d_assets_destroy(m.assets);
}

static void random_scenes_come_back_the_same(void **state) {
    const long first = test_setting("SCENE2D_FIRST_SEED", 1);
    folder_write_text("prefabs/deep/folder", "");
    folder_write_text("levels/folder", "");
    for (long seed = first; seed < first + test_setting("SCENE2D_SEEDS", 16); seed++) {
        if (test_setting("SCENE2D_SEEDS", 0))
            (void)fprintf(stderr, "seed %ld\n", seed);
        try_seed(*state, (uint64_t)seed);
    }
}

int test_random_scenes(void) {
    const struct CMUnitTest tests[] = {disk_test(random_scenes_come_back_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "hardening/calls/world.h"

#include "hardening/calls/arguments.h"

call_world world;

bool open_store(size_t index) {
    close_store(index);
    world.stores[index] = s2d_assets_create(&(s2d_assets_desc){.filter = choice(3),
                                                               .allocator = counted_heap_hook(&world.heap),
                                                               .logger = caught_log_hook(&world.log),
                                                               .files = memory_files_hook(&world.files)});
    return world.stores[index];
}

void close_store(size_t index) {
    for (size_t type = 0; type < ASSET_TYPES; type++)
        for (size_t i = 0; i < ASSETS; i++)
            if (world.assets[type][i].store == world.stores[index])
                world.assets[type][i] = (held_asset){0};
    s2d_assets_destroy(world.stores[index]);
    world.stores[index] = NULL;
}

/* The first two scenes share a store. */
bool open_scene(size_t index) {
    const s2d_scene_desc desc = {world.stores[index / 2], real(90, 130), real(70, 100)};
    if (!world.scenes[index] && desc.assets)
        world.scenes[index] = s2d_scene_create(&desc);
    return world.scenes[index] || !desc.assets;
}

void close_scene(size_t index) {
    s2d_scene *scene = world.scenes[index];
    world.scenes[index] = NULL;
    for (size_t i = 0; i < CAMERAS; i++)
        world.cameras[index][i] = NULL;
    for (size_t i = 0; i < NODES; i++)
        if (world.nodes[i].node.scene == scene)
            world.nodes[i] = (held_node){0};
    for (size_t i = 0; i < ACTIONS; i++)
        if (world.actions[i].scene == scene)
            world.actions[i] = (s2d_action_id){0};
    s2d_scene_destroy(scene);
}

void world_refill(void) {
    world.sloppy = false;
    for (size_t i = 0; i < STORES; i++)
        assert_ok(world.stores[i] || open_store(i));
    for (size_t i = 0; i < SCENES; i++)
        assert_ok(open_scene(i));
}

void world_open(uint64_t seed, bool extreme, void *(*get_proc_address)(const char *name)) {
    world = (call_world){.random = {seed}, .extreme = extreme, .heap.most_bytes = 64 << 20, .files = game_files()};
    world.renderer = s2d_renderer_create(
        &(s2d_renderer_desc){.get_proc_address = get_proc_address, .allocator = counted_heap_hook(&world.heap)});
    assert_ok(world.renderer);
    world_refill();
}

static void close_renderer(void) {
    s2d_renderer_destroy(world.renderer);
    world.renderer = NULL;
}

void world_close(void) {
    /* Destroy callbacks may make more, until their allowance is spent. */
    world.nested_calls_left = 6;
    for (int i = 0; i < 12; i++) {
        const size_t which = below(SCENES + STORES + 1);
        if (which < SCENES)
            close_scene(which);
        else if (which < SCENES + STORES)
            close_store(which - SCENES);
        else
            close_renderer();
    }
    world.nested_calls_left = 0;
    for (size_t i = 0; i < SCENES; i++)
        close_scene(i);
    for (size_t i = 0; i < STORES; i++)
        close_store(i);
    close_renderer();
    assert_int_equal(world.tokens, 0);
    assert_int_equal(world.heap.blocks, 0);
    assert_int_equal(world.files.opened, world.files.closed);
}

static bool is_open(const s2d_scene *scene) {
    return scene && (scene == world.scenes[0] || scene == world.scenes[1] || scene == world.scenes[2]);
}

bool keep_node(s2d_node node) {
    size_t place = below(NODES);
    for (int tries = 0; tries < 4 && s2d_node_is_valid(world.nodes[place].node); tries++)
        place = below(NODES);
    if (is_open(node.scene))
        world.nodes[place] = (held_node){.node = node};
    return node.scene;
}

bool keep_action(s2d_action_id id) {
    if (is_open(id.scene))
        world.actions[below(ACTIONS)] = id;
    return id.scene;
}

static void release(asset_type type, void *asset) {
    if (type == TEXTURE)
        s2d_texture_release(asset);
    else if (type == FRAME)
        s2d_frame_release(asset);
    else if (type == ATLAS)
        s2d_atlas_release(asset);
    else if (type == ANIMATION)
        s2d_animation_release(asset);
    else if (type == FONT)
        s2d_font_release(asset);
    else if (type == TILESET)
        s2d_tileset_release(asset);
    else
        s2d_material_release(asset);
}

void release_asset(asset_type type, size_t index) {
    release(type, world.assets[type][index].asset);
    world.assets[type][index] = (held_asset){0};
}

bool keep_asset(asset_type type, void *asset) {
    s2d_assets *store = world.named_store ? world.named_store : world.implied_store;
    if (asset && (store == world.stores[0] || store == world.stores[1])) {
        const size_t place = below(ASSETS);
        release_asset(type, place);
        world.assets[type][place] = (held_asset){asset, store};
    } else {
        release(type, asset);
    }
    return asset;
}

bool drop_image(s2d_image *image) {
    const bool made = image;
    s2d_image_destroy(image);
    return made;
}

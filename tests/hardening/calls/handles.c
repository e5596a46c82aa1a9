/* A bad handle is null, stale, of another kind, or from another scene or store. */
#include "hardening/calls/arguments.h"

#include <string.h>

static size_t scene_index(void) {
    return slips() ? below(SCENES) : world.focus;
}

s2d_assets *store(void) {
    return world.named_store = slips() && flag() ? NULL : world.stores[scene_index() / 2];
}

s2d_scene *scene(void) {
    return slips() && flag() ? NULL : world.scenes[scene_index()];
}

s2d_camera *camera(void) {
    const size_t index = scene_index();
    s2d_camera *other = world.cameras[index][below(CAMERAS)];
    if (other || slips() || !world.scenes[index])
        return other;
    return s2d_scene_camera(world.scenes[index]);
}

static s2d_node hand_out(s2d_node node) {
    if (s2d_node_is_valid(node))
        world.implied_store = s2d_scene_assets(node.scene);
    else
        world.got_stale_node |= node.scene != NULL;
    return node;
}

static bool fits(s2d_node node, const char *kind_name) {
    return s2d_node_is_valid(node) && (!kind_name || strcmp(s2d_node_get_kind(node)->name, kind_name) == 0);
}

static s2d_node root(void) {
    return world.scenes[world.focus] ? hand_out(s2d_scene_root(world.scenes[world.focus])) : (s2d_node){0};
}

s2d_node node_of(const char *kind_name) {
    const size_t start = below(NODES);
    if (slips())
        return one_in(6) ? root() : hand_out(world.nodes[start].node);
    if (world.depth > 1 && flag() && (!kind_name || fits(world.subject, kind_name)))
        return hand_out(world.subject);
    for (size_t i = 0; i < NODES; i++) {
        const s2d_node held = world.nodes[(start + i * 37) % NODES].node;
        if (held.scene == world.scenes[world.focus] && fits(held, kind_name))
            return hand_out(held);
    }
    return (s2d_node){0};
}

s2d_node node(void) {
    return node_of(NULL);
}

s2d_node parent(void) {
    return flag() ? root() : node();
}

s2d_action_id action_id(void) {
    s2d_action_id id = world.actions[below(ACTIONS)];
    for (int tries = slips() ? 0 : ACTIONS; tries > 0 && !s2d_action_is_running(id); tries--)
        id = world.actions[below(ACTIONS)];
    return id;
}

static void *asset(asset_type type) {
    const size_t start = below(ASSETS);
    const bool any = slips();
    for (size_t i = 0; i < ASSETS; i++) {
        const held_asset *held = &world.assets[type][(start + i) % ASSETS];
        if (any || (held->asset && held->store == world.stores[world.focus / 2])) {
            world.implied_store = held->asset ? held->store : world.implied_store;
            return held->asset;
        }
    }
    return NULL;
}

s2d_texture *texture(void) {
    return asset(TEXTURE);
}

s2d_frame *frame(void) {
    s2d_frame *held = asset(FRAME);
    s2d_texture *whole = held && flag() ? NULL : texture();
    return whole ? s2d_texture_get_frame(whole) : held;
}

s2d_atlas *atlas(void) {
    world.got_file = true;
    return asset(ATLAS);
}

s2d_animation *animation(void) {
    return asset(ANIMATION);
}

s2d_font *font(void) {
    world.got_file = true;
    return asset(FONT);
}

s2d_tileset *tileset(void) {
    return asset(TILESET);
}

s2d_material *material(void) {
    return asset(MATERIAL);
}

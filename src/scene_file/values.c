#include "scene_file/values.h"

#include "assets/texture.h"
#include "camera/camera.h"
#include "nodes/skeleton/skeleton.h"
#include "nodes/tiles/tileset.h"

#include <string.h>

s2d_node s2d_paired_node(const s2d_pairing *pairing, s2d_node model) {
    const s2d_clone_pair *pair = s2d_find_clone(&pairing->nodes, model);
    return pair ? pair->copy : (s2d_node){0};
}

static s2d_camera *paired_camera(const s2d_pairing *pairing, const s2d_camera *model) {
    for (size_t i = 0; i < pairing->model_cameras.count && i < pairing->cameras.count; i++) {
        if (pairing->model_cameras.items[i] == model) {
            return pairing->cameras.items[i];
        }
    }
    return NULL;
}

s2d_binding s2d_rebind(s2d_binding row, s2d_node node, s2d_camera *camera) {
    s2d_binding binding = camera ? s2d_camera_bind(camera, "enabled") : row;
    binding.node = camera ? binding.node : node;
    binding.desc = binding.top = row.top;
    return binding;
}

s2d_binding s2d_paired_binding(const s2d_pairing *pairing, s2d_binding model) {
    return model.camera ? s2d_rebind(model, (s2d_node){0}, paired_camera(pairing, model.camera))
                        : s2d_rebind(model, s2d_paired_node(pairing, model.node), NULL);
}

s2d_row_cursor s2d_rows_of_node(s2d_node node) {
    const s2d_kind *kind = s2d_kind_of(node.scene, node.index);
    return (s2d_row_cursor){{.node = node, .kind = kind}, .groups = s2d_rows_of_kind(kind)};
}

s2d_row_cursor s2d_rows_of_camera(s2d_camera *camera) {
    return (s2d_row_cursor){s2d_rebind((s2d_binding){0}, (s2d_node){0}, camera), .groups = s2d_rows_of_cameras()};
}

bool s2d_next_row(s2d_row_cursor *rows) {
    for (; rows->group < S2D_COUNT_OF(rows->groups.at); rows->group++, rows->next = 0) {
        const s2d_rows *group = &rows->groups.at[rows->group];
        while (rows->next < group->count) {
            rows->binding.desc = rows->binding.top = &group->items[rows->next++];
            if (!rows->binding.top->read_only) {
                return true;
            }
        }
    }
    return false;
}

/* Gives a node or a camera its counterpart, or null. */
static s2d_variant translate(s2d_variant value, const s2d_pairing *pairing) {
    if (value.type == S2D_VARIANT_NODE) {
        const s2d_node node = s2d_is_alive(value.node) ? s2d_paired_node(pairing, value.node) : (s2d_node){0};
        value.node = s2d_is_alive(node) ? node : (s2d_node){0};
    } else if (value.type == S2D_VARIANT_CAMERA) {
        value.camera = paired_camera(pairing, value.camera);
    }
    return value;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool textures_match(const s2d_texture *a, const s2d_texture *b) {
    return a == b ||
           (!a->cache_key && !b->cache_key && !a->is_target && !b->is_target && a->width == b->width &&
            a->height == b->height && memcmp(a->pixels, b->pixels, (size_t)a->width * 4 * (size_t)a->height) == 0);
}

static bool assets_match(s2d_variant a, s2d_variant b) {
    if (a.asset == b.asset || !a.asset || !b.asset) {
        return a.asset == b.asset;
    }
    if (a.type == S2D_VARIANT_FRAME) {
        return s2d_frame_descs_equal(&a.frame->desc, &b.frame->desc) &&
               textures_match(a.frame->texture, b.frame->texture);
    }
    return a.type == S2D_VARIANT_TILESET && a.tileset->map_path &&
           same_text(a.tileset->map_path, b.tileset->map_path) && same_text(a.tileset->map_level, b.tileset->map_level);
}

bool s2d_values_match(const s2d_property_desc *desc, s2d_variant model, s2d_variant value, const s2d_pairing *pairing) {
    s2d_variant_walk a = {.desc = desc, .value = model}, b = {.desc = desc, .value = value};
    for (bool more = true; more; more = s2d_walk_variant(&a, true) && s2d_walk_variant(&b, true)) {
        const s2d_variant_type type = a.desc->type;
        if (type == S2D_VARIANT_NODE && !s2d_is_alive(b.value.node)) {
            b.value.node = (s2d_node){0};
        }
        if (!(type == S2D_VARIANT_LIST     ? a.value.list.count == b.value.list.count
              : type == S2D_VARIANT_RECORD ? !a.value.record == !b.value.record
              : s2d_is_asset(type)         ? assets_match(a.value, b.value)
                                           : s2d_variant_equal(a.desc, translate(a.value, pairing), b.value))) {
            return false;
        }
    }
    return true;
}

/* A socket's bone gives it these. */
static bool follows_bone(s2d_binding binding) {
    static const char *const names[] = {"position", "rotation", "rotation-xy", "scale"};
    bool follows = false;
    for (size_t i = 0; !binding.camera && binding.kind == s2d_socket_kind() && i < S2D_COUNT_OF(names); i++) {
        follows = follows || strcmp(binding.top->name, names[i]) == 0;
    }
    return follows && s2d_socket_is_placed(binding.node);
}

bool s2d_is_saved(s2d_binding binding) {
    return s2d_binding_should_save(binding) && !follows_bone(binding);
}

/* Whether an animation, a bone, a pin or a layout has given it the value that it has now. */
static bool is_driven(s2d_binding binding, bool is_saved, s2d_node model) {
    if (binding.camera || !s2d_is_alive(binding.node) || follows_bone(binding)) {
        return !binding.camera;
    }
    if (binding.desc->type == S2D_VARIANT_FRAME && S2D_IS(&binding.node.scene->nodes, sprites, binding.node.index)) {
        const s2d_node child = s2d_node_get_first_child(binding.node);
        const s2d_kind *kind = child.scene ? s2d_node_get_kind(child) : NULL;
        return (s2d_sprite_get_animation(binding.node) && !is_saved && !s2d_sprite_get_animation(model)) ||
               (kind && kind->built_in && strcmp(kind->name, "tile animation") == 0);
    }
    const s2d_vec2 position = s2d_node_get_position(binding.node);
    return !is_saved && strcmp(binding.desc->name, "position") == 0 &&
           (position.x != 0 || position.y != 0 || s2d_node_is_pinned(binding.node));
}

bool s2d_property_differs(s2d_binding model, const s2d_pairing *pairing) {
    const s2d_binding other = s2d_paired_binding(pairing, model);
    const bool model_has_it = s2d_binding_should_save(model), other_has_it = s2d_is_saved(other);
    const bool had_bone = follows_bone(model);
    if (!(model_has_it || other_has_it || had_bone) || is_driven(other, other_has_it, model.node)) {
        return false;
    }
    if (!model_has_it || had_bone) {
        return true;
    }
    const s2d_variant a = s2d_binding_get(model), b = s2d_binding_get(other);
    return !a.type || !b.type || !s2d_values_match(model.desc, a, b, pairing);
}

bool s2d_has_references(const s2d_property_desc *desc) {
    s2d_variant_walk walk = {.desc = desc};
    while (walk.desc->type != S2D_VARIANT_NODE && walk.desc->type != S2D_VARIANT_CAMERA) {
        if (!s2d_walk_desc(&walk, true)) {
            return false;
        }
    }
    return true;
}

/* Copies what `value` points to as the walk comes to it, and changes the copies. */
static bool translate_all(const s2d_property_desc *desc, s2d_variant *value, const s2d_pairing *pairing,
                          s2d_arena *arena) {
    s2d_variant_walk walk = {.desc = desc, .value = *value};
    do {
        const bool is_list = walk.desc->type == S2D_VARIANT_LIST;
        const size_t size = is_list ? walk.value.list.count * walk.desc->item->size : walk.desc->size;
        const bool is_apart = walk.depth == 0 || (is_list && !walk.desc->in_place);
        if (s2d_is_container(walk.desc->type) && is_apart && walk.value.record && size > 0) {
            void *copy = s2d_arena_allocate(arena, 1, size);
            if (!copy) {
                return false;
            }
            walk.value.record = memcpy(copy, walk.value.record, size); /* where a list's items are too */
        }
        walk.value = translate(walk.value, pairing);
        if (walk.depth == 0) {
            *value = walk.value;
        } else if (is_apart || walk.desc->type == S2D_VARIANT_NODE || walk.desc->type == S2D_VARIANT_CAMERA) {
            const size_t index = walk.above[walk.depth - 1].next - 1;
            const bool is_item = walk.above[walk.depth - 1].desc->type == S2D_VARIANT_LIST;
            char *outer = (char *)walk.above[walk.depth - 1].value.record;
            s2d_store_variant(walk.desc, outer + (is_item ? index * walk.desc->size : 0), &walk.value);
        }
    } while (s2d_walk_variant(&walk, true));
    return true;
}

bool s2d_copy_property(s2d_binding model, s2d_binding to, const s2d_pairing *pairing) {
    s2d_variant value = s2d_binding_get(model);
    if (!pairing || !s2d_has_references(model.desc)) {
        return value.type && s2d_binding_set(to, value);
    }
    s2d_arena arena = {.allocator = *model.node.scene->allocator};
    const bool copied = value.type && translate_all(model.desc, &value, pairing, &arena) && s2d_binding_set(to, value);
    s2d_arena_free(&arena);
    return copied;
}

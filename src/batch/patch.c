#include "batch/patch.h"

#include "base/search.h"
#include "batch/drawn_quads.h"

#include <string.h>

typedef struct patch {
    s2d_camera *camera;
    s2d_pool *pool;
    s2d_mesh *mesh;
} patch;

size_t s2d_find_key(const s2d_key_array *keys, uint64_t key) {
    size_t place = 0;
    S2D_LOWER_BOUND(place, keys->count, keys->items[middle] < key);
    return place;
}

static void collapse(s2d_quad_record *quad) {
    for (int i = 1; i < 4; i++) {
        quad->vertices[i].position = quad->vertices[0].position;
    }
}

bool s2d_fail_for_keys(s2d_geometry *geometry) {
    s2d_fail_within("listing a node's quads");
    *geometry->failure = s2d_error_save();
    geometry->failed = true;
    return false;
}

bool s2d_geometry_make_blank(s2d_geometry *geometry, uint64_t key) {
    collapse(&geometry->scene->batch->pool.quads[geometry->mesh->block.first + geometry->mesh->count - 1]);
    return s2d_geometry_add_key(geometry, key | S2D_BLANK_KEY);
}

static void put(const patch *p, size_t place, uint64_t key, const s2d_quad_record *quad, uint32_t state) {
    const uint32_t index = p->mesh->block.first + (uint32_t)place;
    p->camera->meshes->revision += p->pool->states[index] != state;
    p->pool->states[index] = state;
    p->pool->quads[index] = *quad;
    p->mesh->keys.items[place] = key;
    if (p->mesh->boxes.items > 0) {
        s2d_add_to_boxes(&p->mesh->boxes, place, quad);
        s2d_box_tree_refit(&p->mesh->boxes, place, place + 1);
    }
    s2d_set_add(&p->camera->scene->changes[S2D_CHANGED_POOL], index);
}

/* Moves a blank, by shifting the quads in its way. */
static void move_blank(const patch *p, size_t from, size_t to) {
    while (from != to) {
        const size_t next = from < to ? from + 1 : from - 1;
        const size_t index = p->mesh->block.first + next;
        put(p, from, p->mesh->keys.items[next], &p->pool->quads[index], p->pool->states[index]);
        from = next;
    }
}

/* Frees a place for a quad that goes before `place`. False if no blank is near enough to be worth it. */
static bool open_place(const patch *p, size_t *place) {
    const s2d_key_array *keys = &p->mesh->keys;
    for (size_t distance = 0; distance <= keys->count / 8; distance++) {
        if (*place + distance < keys->count && keys->items[*place + distance] & S2D_BLANK_KEY) {
            move_blank(p, *place + distance, *place);
            return true;
        }
        if (distance < *place && keys->items[*place - 1 - distance] & S2D_BLANK_KEY) {
            --*place;
            move_blank(p, *place - distance, *place);
            return true;
        }
    }
    return false;
}

/* Points the quad at a copy of its material record among the mesh's. */
static bool adopt_material_record(const patch *p, s2d_quad_record *quad) {
    s2d_mesh *mesh = p->mesh;
    const void *record = &p->pool->quads[quad->material_record - 1];
    const uint32_t end = mesh->material_block.first + mesh->material_count;
    uint32_t index = mesh->material_block.first;
    while (index < end && memcmp((const void *)&p->pool->quads[index], record, sizeof *quad) != 0) {
        index++;
    }
    if (index == end) {
        if (mesh->material_count == mesh->material_block.size) {
            return false;
        }
        mesh->material_count++;
        memcpy(&p->pool->quads[index], record, sizeof *quad);
        s2d_set_add(&p->pool->live, index);
        s2d_set_add(&p->camera->scene->changes[S2D_CHANGED_POOL], index);
    }
    quad->material_record = index + 1;
    return true;
}

static bool adopt_textures(const patch *p, const s2d_mesh *fresh) {
    for (size_t i = 0; i < fresh->textures.count; i++) {
        s2d_texture *texture = fresh->textures.items[i];
        size_t place = 0;
        while (place < p->mesh->textures.count && p->mesh->textures.items[place] != texture) {
            place++;
        }
        if (place == p->mesh->textures.count) {
            if (!S2D_PUSH(p->camera->scene->allocator, &p->mesh->textures, texture)) {
                return false;
            }
            s2d_texture_hold(texture);
        }
    }
    return true;
}

static s2d_patch_result merge(const patch *p, const s2d_mesh *fresh, const uint64_t *keys, size_t count) {
    const s2d_key_array *old = &p->mesh->keys;
    for (uint32_t i = 0, taken = 0; i < count; i++) {
        size_t place = s2d_find_key(old, keys[i]);
        const bool has_place = place < old->count && old->items[place] <= (keys[i] | S2D_BLANK_KEY);
        const bool shows = taken < fresh->count && fresh->keys.items[taken] == keys[i];
        if (!shows && !has_place) {
            continue;
        }
        const size_t index = shows ? fresh->block.first + taken++ : p->mesh->block.first + place;
        s2d_quad_record quad = p->pool->quads[index];
        if (!shows) {
            collapse(&quad);
        } else if (quad.material_record && !adopt_material_record(p, &quad)) {
            return S2D_PATCH_FAILED;
        } else if (!has_place && !open_place(p, &place)) {
            return S2D_PATCH_NEEDS_BLANKS;
        }
        put(p, place, shows ? keys[i] : keys[i] | S2D_BLANK_KEY, &quad, p->pool->states[index]);
    }
    return S2D_PATCHED;
}

s2d_patch_result s2d_patch_mesh(s2d_camera *camera, uint32_t slot, s2d_mesh *mesh, const uint64_t *keys, size_t count) {
    const patch p = {camera, &camera->scene->batch->pool, mesh};
    const uint64_t revision = camera->meshes->revision;
    s2d_mesh fresh = {0};
    const bool emitted =
        p.mesh->keys.count == p.mesh->count && s2d_emit(camera, slot, &fresh) && adopt_textures(&p, &fresh);
    camera->meshes->revision = revision; /* no draw list has those quads */
    const s2d_patch_result result = emitted ? merge(&p, &fresh, keys, count) : S2D_PATCH_FAILED;
    s2d_empty_mesh(camera->scene, &fresh);
    camera->visible->edits++;
    return result;
}

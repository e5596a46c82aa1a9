#include "camera/draw_list.h"

#include "camera/camera.h"

/* Writes over the last version, and notes where it differs. */
typedef struct builder {
    const s2d_allocator *allocator;
    s2d_draw_list *list;
    uint32_t old_count, count;
    uint32_t changed_from, changed_to;
    s2d_run run;
    bool failed;
} builder;

static void end_run(builder *b) {
    b->run.count = b->count - b->run.first;
    b->failed |= b->run.count > 0 && !S2D_PUSH(b->allocator, &b->list->runs, b->run);
}

static inline void add(builder *b, uint32_t quad, uint32_t space, s2d_batch_key key) {
    if (space != b->run.space || key != b->run.key) {
        end_run(b);
        b->run = (s2d_run){.first = b->count, .space = space, .key = key};
    }
    uint32_t *place = &b->list->quads.items[b->count];
    if (b->count >= b->old_count || *place != quad) {
        *place = quad;
        b->changed_from = b->changed_to ? b->changed_from : b->count;
        b->changed_to = b->count + 1;
    }
    b->count++;
}

static size_t count_quads(const s2d_camera *camera) {
    const s2d_meshes *meshes = &camera->meshes;
    size_t count = camera->sight.order.count;
    S2D_FOR_EACH_CHUNK (chunk, &meshes->present) {
        S2D_FOR_EACH_LANE (slot, chunk, meshes->present.words[chunk]) {
            count += ((const s2d_mesh *)s2d_table_get(&meshes->table, slot))->count;
        }
    }
    return count;
}

static bool build(s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    const s2d_slot_array *order = &camera->sight.order;
    s2d_draw_list *list = &camera->list;
    const size_t most = count_quads(camera);
    if (!S2D_RESERVE(scene->allocator, &list->quads, most)) {
        return false;
    }
    const bool all_plain = s2d_set_is_empty(&camera->meshes.present);
    builder b = {.allocator = scene->allocator, .list = list, .old_count = (uint32_t)list->quads.count};
    list->runs.count = 0;
    for (size_t i = 0; i < order->count; i++) {
        const uint32_t slot = order->items[i];
        const uint32_t space = scene->nodes.spaces[slot];
        if (all_plain || !s2d_set_has(&camera->meshes.present, slot)) {
            add(&b, slot, space, scene->nodes.keys[slot]);
            continue;
        }
        const s2d_mesh *mesh = s2d_table_get(&camera->meshes.table, slot);
        for (uint32_t quad = mesh->block.first; quad < mesh->block.first + mesh->count; quad++) {
            add(&b, S2D_POOLED | quad, space, scene->pool.keys[quad]);
        }
    }
    end_run(&b);
    list->quads.count = b.count;
    if (b.changed_to) {
        list->changed_from = b.changed_from;
        list->changed_to = b.changed_to;
        list->version++;
    }
    return !b.failed;
}

bool s2d_draw_list_update(s2d_camera *camera) {
    const uint64_t sources = camera->sight.revision + camera->meshes.revision + camera->scene->keys_revision;
    if (camera->list.sources != sources && !build(camera)) {
        return false;
    }
    camera->list.sources = sources;
    return true;
}

void s2d_draw_list_free(const s2d_allocator *allocator, s2d_draw_list *list) {
    S2D_FREE_ARRAY(allocator, &list->quads);
    S2D_FREE_ARRAY(allocator, &list->runs);
}

#include "batch/draw_list.h"

#include "batch/prepare.h"

#include <string.h>

/* Writes over the last version, and notes where it differs. */
typedef struct builder {
    const s2d_allocator *allocator;
    s2d_draw_list *list;
    uint32_t old_count, count;
    uint32_t changed_from, changed_to;
    s2d_run run;
    bool has_meshes, failed;
} builder;

static void end_run(builder *b) {
    b->run.count = b->count - b->run.first;
    b->failed |= b->run.count > 0 && !S2D_PUSH(b->allocator, &b->list->runs, b->run);
    b->run = (s2d_run){.first = b->count, .space = UINT32_MAX};
}

static inline void enter_batch(builder *b, s2d_batch batch, uint32_t slot) {
    if (batch != s2d_make_batch(b->run.space, b->run.key)) {
        end_run(b);
        b->run =
            (s2d_run){.first = b->count, .space = (uint32_t)(batch >> 32), .key = (s2d_batch_key)batch, .slot = slot};
    }
}

static inline void add(builder *b, const uint32_t *quads, uint32_t count) {
    uint32_t *place = b->list->quads.items + b->count;
    const uint32_t old = b->old_count > b->count ? b->old_count - b->count : 0;
    uint32_t from = 0;
    uint32_t to = count;
    while (from < to && from < old && place[from] == quads[from]) {
        from++;
    }
    while (from < to && to <= old && place[to - 1] == quads[to - 1]) {
        to--;
    }
    if (from < to) {
        memcpy(place + from, quads + from, (to - from) * sizeof *place);
        b->changed_from = b->changed_to ? b->changed_from : b->count + from;
        b->changed_to = b->count + to;
    }
    b->count += count;
}

/* Adds the first of `slots`, which has no mesh, and those after it that are alike. Returns how many. */
static uint32_t add_sprites(builder *b, const s2d_camera *camera, const uint32_t *slots, size_t most) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    const s2d_batch batch = s2d_batch_of(nodes, slots[0]);
    uint32_t count = 1;
    while (!b->has_meshes && count < most && nodes->common_batches[s2d_chunk_of(slots[count])] == batch) {
        count++;
    }
    while (count < most && !(b->has_meshes && s2d_set_has(&camera->meshes->present, slots[count])) &&
           s2d_batch_of(nodes, slots[count]) == batch) {
        count++;
    }
    enter_batch(b, batch, slots[0]);
    add(b, slots, count);
    return count;
}

static void add_mesh(builder *b, const s2d_camera *camera, uint32_t slot) {
    const s2d_scene *scene = camera->scene;
    const s2d_mesh *mesh = s2d_table_get(&camera->meshes->table, slot);
    for (uint32_t quad = mesh->block.first; quad < mesh->block.first + mesh->count; quad++) {
        enter_batch(b, s2d_make_batch(scene->nodes.spaces[slot], scene->pool.keys[quad]), slot);
        add(b, &(uint32_t){S2D_POOLED | quad}, 1);
    }
}

static void add_nodes(builder *b, const s2d_camera *camera, const uint32_t *slots, size_t count) {
    for (size_t i = 0; i < count;) {
        if (s2d_set_has(&camera->meshes->present, slots[i])) {
            add_mesh(b, camera, slots[i++]);
        } else {
            i += add_sprites(b, camera, slots + i, count - i);
        }
    }
    end_run(b);
}

/* A dense crowd can be seen to be one batch by the chunk. If it is not, or is sparse, S2D_MIXED_BATCHES. */
static s2d_batch batch_of_crowd(const builder *b, const s2d_camera *camera) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    const s2d_slot_array *order = &camera->visible->order;
    if (b->has_meshes || order->count < 4 * (size_t)s2d_chunk_count(nodes)) {
        return S2D_MIXED_BATCHES;
    }
    const s2d_batch batch = s2d_batch_of(nodes, order->items[0]);
    S2D_FOR_EACH_CHUNK (chunk, &camera->visible->members) {
        if (nodes->common_batches[chunk] != batch) {
            return S2D_MIXED_BATCHES;
        }
    }
    return batch;
}

static size_t count_quads(const s2d_camera *camera) {
    const s2d_meshes *meshes = camera->meshes;
    size_t count = camera->visible->order.count + s2d_set_count(&camera->scene->masks);
    S2D_FOR_EACH_CHUNK (chunk, &meshes->present) {
        S2D_FOR_EACH_LANE (slot, chunk, meshes->present.words[chunk]) {
            const s2d_mesh *mesh = s2d_table_get(&meshes->table, slot);
            count += s2d_set_has(&camera->scene->masks, slot) ? 2 * mesh->count : mesh->count;
        }
    }
    return count;
}

static bool build(s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    const s2d_slot_array *order = &camera->visible->order;
    s2d_draw_list *list = camera->list;
    const size_t most = count_quads(camera);
    if (!S2D_RESERVE(scene->allocator, &list->quads, most)) {
        return false;
    }
    builder b = {.allocator = scene->allocator,
                 .list = list,
                 .old_count = (uint32_t)list->quads.count,
                 .run.space = UINT32_MAX,
                 .has_meshes = !s2d_set_is_empty(&camera->meshes->present)};
    list->runs.count = 0;
    const s2d_batch crowd = batch_of_crowd(&b, camera);
    if (crowd != S2D_MIXED_BATCHES) {
        enter_batch(&b, crowd, order->items[0]);
        add(&b, order->items, (uint32_t)order->count);
        end_run(&b);
    } else {
        add_nodes(&b, camera, order->items, order->count);
    }
    list->picture_runs = list->runs.count;
    S2D_FOR_EACH_CHUNK (chunk, &scene->masks) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->masks.words[chunk]) {
            add_nodes(&b, camera, &slot, 1);
        }
    }
    list->quads.count = b.count;
    if (b.changed_to) {
        list->changed_from = b.changed_from;
        list->changed_to = b.changed_to;
        list->version++;
    }
    return !b.failed;
}

bool s2d_draw_list_update(s2d_camera *camera) {
    const uint64_t sources = camera->visible->revision + camera->meshes->revision + camera->scene->keys_revision;
    if (camera->list->sources != sources && !build(camera)) {
        return false;
    }
    camera->list->sources = sources;
    return true;
}

s2d_box s2d_listed_box(const s2d_camera *camera, uint32_t place) {
    const uint32_t quad = camera->list->quads.items[place];
    return s2d_corners_box(quad & S2D_POOLED ? &camera->scene->pool.corners[quad & ~S2D_POOLED]
                                             : &camera->scene->nodes.quads[quad]);
}

void s2d_draw_list_free(const s2d_allocator *allocator, s2d_draw_list *list) {
    S2D_FREE_ARRAY(allocator, &list->quads);
    S2D_FREE_ARRAY(allocator, &list->runs);
}

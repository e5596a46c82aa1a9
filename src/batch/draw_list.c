#include "batch/draw_list.h"
#include "base/search.h"
#include "batch/parts.h"
#include "batch/sorted_quads.h"
#include "visibility/mask_parts.h"

#include <stdlib.h>
#include <string.h>

/* Writes over the last revision, and notes whether it differs. */
typedef struct builder {
    const s2d_camera *camera;
    const s2d_scene *scene;
    s2d_draw_list *list;
    uint32_t old_count, count;
    size_t first_open_run; /* those before it take no more quads */
    s2d_batch_key key;     /* of the last quad */
    bool has_meshes, changed, failed;

} builder;

static bool differ_only_in_material(const s2d_draw_run *run, uint32_t space, s2d_state state) {
    return run->space == space && run->state.page == state.page && s2d_same_blending(run->state, state);
}

/* A material's program draws plain quads too. It takes on only those between two of its own, where that saves calls,
 * and not if they belong in its backdrop. */
static bool join_last_run(builder *b, uint32_t space, s2d_state state) {
    const size_t open = b->list->runs.count - b->first_open_run;
    s2d_draw_run *last = open > 0 ? &b->list->runs.items[b->list->runs.count - 1] : NULL;
    if (!last || !differ_only_in_material(last, space, state)) {
        return false;
    }
    if (last->state.material != state.material) {
        if (open < 2 || last->state.material || last[-1].state.material != state.material ||
            !differ_only_in_material(last - 1, space, state) || s2d_reads_backdrop(b->scene->assets, state.material)) {
            return false;
        }
        state.features |= last->state.features;
        b->list->runs.count--;
        last--;
    }
    last->state.features |= state.features;
    return true;
}

static inline void enter_run(builder *b, s2d_batch_key key, uint32_t slot) {
    if (key == b->key) {
        return;
    }
    b->key = key;
    const uint32_t space = (uint32_t)(key >> 32);
    const s2d_state state = b->scene->batch->states.all.items[(uint32_t)key];
    if (!join_last_run(b, space, state)) {
        b->failed |= !S2D_PUSH(b->scene->allocator, &b->list->runs,
                               (s2d_draw_run){.first = b->count, .space = space, .slot = slot, .state = state});
    }
}

static void add_sprites(builder *b, const uint32_t *slots, uint32_t count) {
    uint32_t *place = b->list->entries.items + b->count;
    b->count += count;
    b->changed = b->changed || b->count > b->old_count || memcmp(place, slots, count * sizeof *place) != 0;
    if (b->changed) {
        memcpy(place, slots, count * sizeof *place);
    }
}

static inline void add_entry(builder *b, uint32_t entry) {
    uint32_t *place = b->list->entries.items + b->count++;
    b->changed |= b->count > b->old_count || *place != entry;
    *place = entry;
}

static void close_runs(builder *b) {
    b->first_open_run = b->list->runs.count;
    b->key = S2D_MIXED_KEYS;
}

/* All of it if `band` is NULL. */
static void add_mesh(builder *b, uint32_t slot, const s2d_band *band) {
    const s2d_mesh *mesh = s2d_mesh_of(b->camera, slot);
    const bool apart = s2d_is_drawn_apart(&b->scene->nodes, slot, mesh);
    if (apart) {
        close_runs(b);
    }
    for (uint32_t i = band ? band->first : 0, end = band ? band->end : mesh->count; i < end; i++) {
        const uint32_t quad = mesh->block.first + (band ? mesh->sorted->by_y.items[i].value : i);
        enter_run(b, s2d_make_key(b->scene->nodes.spaces[slot], b->scene->batch->pool.states[quad]), slot);
        add_entry(b, S2D_ENTRY_POOL | quad);
    }
    for (size_t i = b->first_open_run; mesh->isolated && i < b->list->runs.count; i++) {
        b->list->runs.items[i].isolated = true;
    }
    if (apart) {
        close_runs(b);
    }
}

/* Adds as many of `slots`, from the first, as have plain meshes that go on with the run, and returns how many. */
static size_t add_plain_meshes(builder *b, const uint32_t *slots, size_t most) {
    const s2d_side_table *table = &b->camera->meshes->table;
    uint32_t *entries = b->list->entries.items;
    uint32_t end = b->count, differences = b->changed;
    size_t count = 0;
    for (; count < most; count++) {
        const s2d_mesh_entry *found = s2d_table_get(table, slots[count]);
        if (!found || found->count == 0 || s2d_make_key(b->scene->nodes.spaces[slots[count]], found->state) != b->key) {
            break;
        }
        for (uint32_t quad = found->first, last = quad + found->count; quad < last; quad++) {
            differences |= end < b->old_count ? entries[end] ^ (S2D_ENTRY_POOL | quad) : 1;
            entries[end++] = S2D_ENTRY_POOL | quad;
        }
    }
    b->count = end;
    b->changed = differences != 0;
    return count;
}

/* How many of `slots`, from the first, are sprites with this key. */
static uint32_t count_alike(const builder *b, const uint32_t *slots, size_t most, s2d_batch_key key) {
    const s2d_batch_key *chunk_keys = b->scene->batch->chunk_keys.items;
    uint32_t count = 1;
    while (!b->has_meshes && count < most && chunk_keys[s2d_chunk_of(slots[count])] == key) {
        count++;
    }
    while (count < most && !(b->has_meshes && s2d_set_has(&b->camera->visible->meshed, slots[count])) &&
           s2d_key_of_sprite(b->scene, slots[count]) == key) {
        count++;
    }
    return count;
}

static void add_nodes(builder *b, const uint32_t *slots, size_t count) {
    for (size_t i = 0; i < count;) {
        if (s2d_set_has(&b->camera->visible->meshed, slots[i])) {
            add_mesh(b, slots[i++], NULL);
            i += add_plain_meshes(b, slots + i, count - i);
            continue;
        }
        const s2d_batch_key key = s2d_key_of_sprite(b->scene, slots[i]);
        const uint32_t alike = count_alike(b, slots + i, count - i, key);
        enter_run(b, key, slots[i]);
        if (alike == 1) {
            add_entry(b, slots[i]);
        } else {
            add_sprites(b, slots + i, alike);
        }
        i += alike;
    }
}

static void add_items(builder *b, const s2d_slot_array *order) {
    const s2d_sorter *sorter = b->scene->cameras->sorter;
    for (size_t first = 0; first < order->count;) {
        size_t end = sorter->bands.count > 0 ? first : order->count;
        while (end < order->count && !(order->items[end] & S2D_BAND_ITEM)) {
            end++;
        }
        add_nodes(b, order->items + first, end - first);
        if (end < order->count) {
            const s2d_band *band = s2d_band_of(sorter, order->items[end]);
            add_mesh(b, band->place.slot, band);
        }
        first = end + 1;
    }
}

/* The key of all that is in view, if that can be seen without reading each sprite's. Else S2D_MIXED_KEYS. */
static s2d_batch_key key_of_crowd(const builder *b) {
    const s2d_visible_set *visible = b->camera->visible;
    if (b->has_meshes || visible->order.count == 0) {
        return S2D_MIXED_KEYS;
    }
    if (b->scene->batch->sole_key != S2D_MIXED_KEYS ||
        visible->order.count < 4 * (size_t)s2d_chunk_count(&b->scene->nodes)) {
        return b->scene->batch->sole_key;
    }
    const s2d_batch_key key = s2d_key_of_sprite(b->scene, visible->order.items[0]);
    S2D_FOR_EACH_CHUNK (chunk, &visible->members) {
        if (b->scene->batch->chunk_keys.items[chunk] != key) {
            return S2D_MIXED_KEYS;
        }
    }
    return key;
}

/* Alpha comes out the same in any order. */
static void add_mask(builder *b, uint32_t mask, size_t all_parts) {
    const s2d_scene *scene = b->scene;
    s2d_draw_list *list = b->list;
    close_runs(b);
    const uint32_t first = (uint32_t)list->runs.count;
    const s2d_slot_array *parts = s2d_list_mask_parts(b->camera, mask, all_parts);
    b->failed |= !parts;
    for (size_t i = 0; parts && !b->failed && i < parts->count; i++) {
        const uint32_t slot = parts->items[i];
        const s2d_mesh *mesh = s2d_mesh_of(b->camera, slot);
        b->failed = !S2D_RESERVE(scene->allocator, &list->entries, (size_t)b->count + (mesh ? mesh->count : 1));
        if (!b->failed && (mesh || S2D_IS(&scene->nodes, sprites, slot))) {
            add_nodes(b, &slot, 1);
        }
    }
    b->failed |= !S2D_PUSH(scene->allocator, &list->masks, (s2d_listed_mask){mask, first, (uint32_t)list->runs.count});
}

static bool build(s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    const s2d_slot_array *order = s2d_final_order(camera, &camera->visible->order);
    s2d_draw_list *list = camera->list;
    const size_t most = camera->visible->order.count + scene->batch->pool.used;
    if (!order || !S2D_RESERVE(scene->allocator, &list->entries, most)) {
        return false;
    }
    builder b = {camera,
                 scene,
                 list,
                 .old_count = (uint32_t)list->entries.count,
                 .key = S2D_MIXED_KEYS,
                 .has_meshes = !s2d_set_is_empty(&camera->visible->meshed)};
    list->runs.count = list->masks.count = 0;
    const s2d_batch_key crowd = key_of_crowd(&b);
    if (crowd != S2D_MIXED_KEYS) {
        enter_run(&b, crowd, order->items[0]);
        add_sprites(&b, order->items, (uint32_t)order->count);
    } else {
        add_items(&b, order);
    }
    list->picture_runs = list->runs.count;
    const size_t mask_parts = s2d_set_count(&camera->visible->mask_parts[0]);
    S2D_FOR_EACH_CHUNK (chunk, &camera->visible->masks[0]) {
        S2D_FOR_EACH_LANE (slot, chunk, camera->visible->masks[0].words[chunk]) {
            add_mask(&b, slot, mask_parts);
        }
    }
    for (size_t i = 0; i < list->runs.count; i++) {
        s2d_draw_run *run = &list->runs.items[i];
        run->count = (i + 1 < list->runs.count ? run[1].first : b.count) - run->first;
    }
    list->entries.count = b.count;
    list->revision += b.changed;
    return !b.failed;
}

bool s2d_draw_list_update(s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    const uint64_t sources = camera->visible->revision + camera->meshes->revision + scene->batch->states_revision +
                             scene->masks_revision + camera->visible->masks_revision;
    if (camera->list->sources != sources && !build(camera)) {
        return false;
    }
    camera->list->sources = sources;
    return true;
}

const s2d_listed_mask *s2d_find_listed_mask(const s2d_draw_list *list, uint32_t slot) {
    return bsearch(&(s2d_listed_mask){.slot = slot}, list->masks.items, list->masks.count, sizeof *list->masks.items,
                   s2d_compare_keys);
}

s2d_corners s2d_listed_corners(const s2d_camera *camera, uint32_t place) {
    const s2d_scene *scene = camera->scene;
    const uint32_t entry = camera->list->entries.items[place];
    return entry & S2D_ENTRY_POOL ? s2d_pool_corners(scene, entry & ~S2D_ENTRY_POOL)
                                  : s2d_outer_sprite_corners(scene, entry);
}

uint32_t s2d_listed_slot(const s2d_camera *camera, const s2d_draw_run *run, uint32_t place) {
    const uint32_t entry = camera->list->entries.items[place];
    return entry & S2D_ENTRY_POOL ? run->slot : entry;
}

void s2d_draw_list_free(const s2d_allocator *allocator, s2d_draw_list *list) {
    S2D_FREE_ARRAY(allocator, &list->entries);
    S2D_FREE_ARRAY(allocator, &list->runs);
    S2D_FREE_ARRAY(allocator, &list->masks);
}

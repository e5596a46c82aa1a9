#include "batch/batch.h"

#include "batch/effects.h"
#include "scene/awake.h"
#include "scene/effects.h"
#include "scene/sprite_effects.h"
#include "scene/style.h"

#include <string.h>

#define NO_KEY (S2D_MIXED_KEYS - 1)

void s2d_batch_open(s2d_scene *scene, s2d_batch *batch) {
    s2d_watch(scene, &batch->watcher, 1U << S2D_CHANGED_PAINT);
    batch->sole_key = NO_KEY;
}

void s2d_batch_close(s2d_scene *scene, s2d_batch *batch) {
    const s2d_allocator *allocator = scene->allocator;
    s2d_unwatch(scene, &batch->watcher);
    s2d_states_free(allocator, &batch->states);
    S2D_FREE_ARRAY(allocator, &batch->paints);
    S2D_FREE_ARRAY(allocator, &batch->sprite_states);
    S2D_FREE_ARRAY(allocator, &batch->chunk_keys);
    S2D_FREE_ARRAY(allocator, &batch->frames);
    S2D_FREE_ARRAY(allocator, &batch->packed);
    s2d_set_free(allocator, &batch->packed_ids);
    s2d_pool_free(allocator, &batch->pool);
    s2d_pool_free(allocator, &batch->poses);
    s2d_table_free(allocator, &batch->effects);
}

static bool reserve(s2d_scene *scene, s2d_batch *batch) {
    const s2d_allocator *allocator = scene->allocator;
    const size_t frames = scene->assets->frames.entries.count;
    const uint32_t frame_chunks = (uint32_t)(frames + S2D_LANES - 1) / S2D_LANES;
    return S2D_EXTEND(allocator, &batch->paints, scene->nodes.capacity) &&
           S2D_EXTEND(allocator, &batch->sprite_states, scene->nodes.capacity) &&
           S2D_EXTEND(allocator, &batch->chunk_keys, s2d_chunk_count(&scene->nodes)) &&
           S2D_EXTEND(allocator, &batch->frames, frames) && S2D_EXTEND(allocator, &batch->packed, frames) &&
           s2d_set_reserve(allocator, &batch->packed_ids, frame_chunks) &&
           s2d_set_reserve(allocator, &scene->changes[S2D_CHANGED_FRAME_RECORD], frame_chunks);
}

bool s2d_grow_block(s2d_scene *scene, s2d_pool *pool, s2d_change change, s2d_pool_block *block, uint32_t kept,
                    uint32_t needed) {
    uint32_t size = 1;
    while (size < needed) {
        size *= 2;
    }
    /* The set first, so that it has room for whatever the pool comes to hold. */
    const uint32_t most = 2 * (pool->used + size + S2D_LANES);
    s2d_slot_set *emitted = &scene->changes[change];
    return (emitted->chunks * S2D_LANES >= most || s2d_set_reserve(scene->allocator, emitted, 2 * most / S2D_LANES)) &&
           s2d_pool_grow_block(scene->allocator, pool, block, kept, size);
}

static bool pack_frame(s2d_scene *scene, uint32_t id) {
    s2d_batch *batch = scene->batch;
    const s2d_frame_entry *entry = &scene->assets->frames.entries.items[id];
    s2d_packed_frame *packed = &batch->packed.items[id];
    if (!s2d_intern_state(scene->allocator, &batch->states,
                          s2d_make_state(entry->frame->texture, NULL, S2D_BLEND_NORMAL), &packed->plain_state)) {
        return false;
    }
    packed->serial = entry->serial;
    batch->has_fringes |= s2d_frame_has_fringe(entry->frame);
    batch->frames.items[id] = s2d_pack_frame(entry->frame);
    s2d_set_add(&batch->packed_ids, id);
    s2d_set_add(&scene->changes[S2D_CHANGED_FRAME_RECORD], id);
    return true;
}

static inline bool have_frame(s2d_scene *scene, uint32_t id) {
    return scene->batch->packed.items[id].serial == scene->assets->frames.entries.items[id].serial ||
           pack_frame(scene, id);
}

/* An animation that is awake steps with no repainting, so all its frames must be there. */
static bool pack_playback(s2d_scene *scene, uint32_t slot) {
    const s2d_playback *playback = s2d_playback_of(scene, slot);
    const s2d_animation *animation = playback->animation;
    const size_t place = s2d_place_of(&scene->playbacks, playback);
    if (!s2d_is_awake(&scene->playbacks, playback) || place >= S2D_LISTED_PLAYBACKS) {
        return true;
    }
    s2d_pack_playing(&scene->batch->paints.items[slot], (uint32_t)place);
    uint64_t *packed = &scene->batch->packed.items[animation->frames[0].id].animation;
    for (size_t i = 0; *packed != animation->serial && i < animation->count; i++) {
        if (!have_frame(scene, animation->frames[i].id)) {
            return false;
        }
    }
    *packed = animation->serial;
    return true;
}

static s2d_batch_key common_key(const s2d_scene *scene, uint32_t chunk) {
    const uint64_t sprites = scene->nodes.chunks[chunk].sprites;
    const uint32_t *states = scene->batch->sprite_states.items;
    const uint32_t *spaces = scene->nodes.spaces;
    const uint32_t first = chunk * S2D_LANES + s2d_lowest_bit(sprites);
    S2D_FOR_EACH_LANE (slot, chunk, sprites) {
        if (states[slot] != states[first] || spaces[slot] != spaces[first]) {
            return S2D_MIXED_KEYS;
        }
    }
    return s2d_make_key(spaces[first], states[first]);
}

/* For a sprite that has a material, an outline, a blend mode or a group. */
static bool pack_with_effects(s2d_scene *scene, uint32_t slot, uint32_t *state) {
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_material *material = s2d_quad_material(scene, slot);
    const s2d_blend blend = s2d_quad_blend(nodes, slot);
    scene->batch->paints.items[slot] = s2d_pack_sprite(nodes, slot, blend, material != NULL);
    s2d_state own = s2d_make_state(s2d_frame_of(scene, slot)->texture, material, blend);
    own.features |= s2d_outline_width_of(scene, slot) > 0 ? S2D_FEATURE_OUTLINE : 0;
    return s2d_intern_state(scene->allocator, &scene->batch->states, own, state);
}

/* Whether a whole chunk shows one frame, blended normally. */
static bool is_plain_crowd(const s2d_nodes *nodes, uint32_t chunk) {
    const uint32_t *frames = nodes->frames + (size_t)chunk * S2D_LANES;
    const s2d_traits *traits = nodes->traits + (size_t)chunk * S2D_LANES;
    uint32_t other_frames = 0;
    uint16_t flags = 0;
    for (size_t i = 0; i < S2D_LANES; i++) {
        other_frames |= frames[i] ^ frames[0];
        flags |= traits[i].flags;
    }
    return !other_frames && !(flags & S2D_BLEND_BITS);
}

static bool pack_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes *nodes = &scene->nodes;
    s2d_batch *batch = scene->batch;
    const s2d_packed_frame *packed = batch->packed.items;
    const uint64_t with_effects = s2d_lanes_with_effects(scene, chunk);
    const s2d_batch_key common = batch->chunk_keys.items[chunk];
    const s2d_chunk *own = &nodes->chunks[chunk];
    /* While all keep the chunk's key, the column of states need not be read. */
    const bool one_space = !(lanes & own->other_space) && common >> 32 == own->space;
    uint64_t off_key = one_space ? 0 : lanes;
    uint32_t states[S2D_LANES];
    const bool whole = lanes == UINT64_MAX;
    if (whole) {
        const uint32_t id = nodes->frames[(size_t)chunk * S2D_LANES];
        s2d_pack_chunk(nodes, chunk, s2d_kernels_are_wide(scene->kernels), batch->paints.items);
        if (one_space && !with_effects && is_plain_crowd(nodes, chunk) && have_frame(scene, id) &&
            packed[id].plain_state == (uint32_t)common) {
            return true;
        }
    }
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        const uint32_t id = nodes->frames[slot];
        if (!have_frame(scene, id)) {
            return false;
        }
        uint32_t *state = &states[slot % S2D_LANES];
        if (!s2d_has_flag(nodes, slot, S2D_BLEND_BITS) && !(with_effects & s2d_bit_of(slot))) {
            if (!whole) {
                batch->paints.items[slot] = s2d_pack_sprite(nodes, slot, S2D_BLEND_NORMAL, false);
            }
            *state = packed[id].plain_state;
        } else if (!pack_with_effects(scene, slot, state)) {
            return false;
        }
        off_key |= (uint64_t)(*state != (uint32_t)common) << slot % S2D_LANES;
    }
    if (!off_key) {
        return true;
    }
    uint64_t changed = 0;
    S2D_FOR_EACH_LANE (slot, chunk, common == S2D_MIXED_KEYS ? lanes : own->sprites) {
        uint32_t *stored = &batch->sprite_states.items[slot];
        const uint32_t before = common == S2D_MIXED_KEYS ? *stored : (uint32_t)common;
        *stored = lanes & s2d_bit_of(slot) ? states[slot % S2D_LANES] : before;
        changed |= (uint64_t)(*stored != before) << slot % S2D_LANES;
    }
    batch->states_revision += (changed & scene->in_view.words[chunk]) != 0;
    batch->chunk_keys.items[chunk] = common_key(scene, chunk);
    return true;
}

bool s2d_pack_sprites(s2d_scene *scene) {
    s2d_batch *batch = scene->batch;
    if (!reserve(scene, batch)) {
        return false;
    }
    /* A reload has repainted every sprite. */
    for (size_t id = 0; batch->assets_revision != scene->assets_revision && id < batch->packed.count; id++) {
        batch->packed.items[id] = (s2d_packed_frame){0};
    }
    batch->assets_revision = scene->assets_revision;

    s2d_slot_set *repainted = &batch->watcher.changes[S2D_CHANGED_PAINT];
    S2D_FOR_EACH_CHUNK (chunk, repainted) {
        const uint32_t slot = chunk * S2D_LANES + s2d_lowest_bit(repainted->words[chunk]);
        S2D_PREFETCH(&batch->paints.items[slot]);
        S2D_PREFETCH(&scene->nodes.frames[slot]);
        S2D_PREFETCH(&batch->chunk_keys.items[chunk]);
    }
    S2D_FOR_EACH_CHUNK (chunk, repainted) {
        const uint64_t lanes = repainted->words[chunk] & scene->nodes.chunks[chunk].sprites;
        S2D_FOR_EACH_LANE (slot, chunk, repainted->words[chunk] & scene->nodes.chunks[chunk].drawable & ~lanes) {
            batch->paints.items[slot] = s2d_pack_tint(&scene->nodes, slot, s2d_quad_blend(&scene->nodes, slot));
        }
        if (lanes && !pack_lanes(scene, chunk, lanes)) {
            return false;
        }
        if (lanes && batch->sole_key != batch->chunk_keys.items[chunk]) {
            batch->sole_key = batch->sole_key == NO_KEY ? batch->chunk_keys.items[chunk] : S2D_MIXED_KEYS;
        }
        S2D_FOR_EACH_LANE (slot, chunk, lanes & scene->nodes.chunks[chunk].animated) {
            if (!pack_playback(scene, slot)) {
                return false;
            }
        }
    }
    if (!s2d_pack_effects(scene, repainted)) {
        return false;
    }
    s2d_set_clear(repainted);
    return true;
}

/* The first three are the scene's own columns, which GL takes as they are. */
s2d_stream s2d_stream_of(const s2d_scene *scene, s2d_stream_id id) {
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_batch *batch = scene->batch;
    s2d_stream stream = {.capacity = nodes->capacity,
                         .texel_size = sizeof(s2d_texel),
                         .texels = 1,
                         .chunks = nodes->chunks,
                         .needed = &scene->in_view};
    switch (id) {
    case S2D_STREAM_POSITIONS:
        stream.records = nodes->space_positions;
        stream.texel_size = sizeof *nodes->space_positions;
        stream.change = S2D_CHANGED_POSITION;
        return stream;
    case S2D_STREAM_AXES:
        stream.records = nodes->space_axes;
        stream.change = S2D_CHANGED_AXES;
        return stream;
    case S2D_STREAM_SHAPES:
        stream.records = nodes->shapes;
        stream.change = S2D_CHANGED_SHAPE;
        return stream;
    case S2D_STREAM_PAINTS:
        stream.records = batch->paints.items;
        stream.texel_size = sizeof *batch->paints.items;
        stream.change = S2D_CHANGED_PAINT;
        return stream;
    case S2D_STREAM_FRAMES:
        return (s2d_stream){batch->frames.items,      (uint32_t)batch->frames.count,
                            sizeof(s2d_texel),        sizeof(s2d_frame_record) / sizeof(s2d_texel),
                            S2D_CHANGED_FRAME_RECORD, .needed = &batch->packed_ids};
    case S2D_STREAM_POSES:
        return (s2d_stream){batch->poses.quads, batch->poses.capacity,
                            sizeof(s2d_vec2),   sizeof(s2d_quad_record) / sizeof(s2d_vec2),
                            S2D_CHANGED_POSES,  .needed = &batch->poses.live};
    default:
        return (s2d_stream){batch->pool.quads, batch->pool.capacity,
                            sizeof(s2d_texel), sizeof(s2d_quad_record) / sizeof(s2d_texel),
                            S2D_CHANGED_POOL,  .needed = &batch->pool.live};
    }
}

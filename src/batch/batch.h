/* A scene's records: all that the GPU needs of it, in streams that a renderer copies. */
#ifndef S2D_BATCH_BATCH_H
#define S2D_BATCH_BATCH_H

#include "batch/pool.h"
#include "batch/states.h"
#include "scene/sync.h"

/* A space above a state's number. Neighbours in draw order that have the same one share a draw call. */
typedef uint64_t s2d_batch_key;
#define S2D_MIXED_KEYS UINT64_MAX

static inline s2d_batch_key s2d_make_key(uint32_t space, uint32_t state) {
    return (s2d_batch_key)space << 32 | state;
}

typedef struct s2d_packed_frame {
    uint64_t serial;      /* of the frame table's entry, or 0 */
    uint64_t animation;   /* the serial of one that begins with this frame, and whose frames are all packed */
    uint32_t plain_state; /* of a sprite that shows it with no material, blended normally */
} s2d_packed_frame;

typedef struct s2d_batch {
    s2d_watcher watcher;
    s2d_states states;
    uint64_t states_revision; /* advances when that of a sprite in view changes */

    /* By slot. */
    S2D_ARRAY(s2d_sprite_paint) paints;
    S2D_ARRAY(uint32_t) sprite_states;   /* only in chunks with mixed keys */
    S2D_ARRAY(s2d_batch_key) chunk_keys; /* by chunk: that of all its sprites, or S2D_MIXED_KEYS */

    s2d_batch_key sole_key; /* of every sprite so far, or S2D_MIXED_KEYS */

    /* By a frame's number. */
    S2D_ARRAY(s2d_frame_record) frames;
    S2D_ARRAY(s2d_packed_frame) packed;
    s2d_slot_set packed_ids;
    bool has_fringes; /* some frame that was packed or emitted has had one */
    uint64_t assets_revision;

    s2d_pool pool;
    s2d_pool poses;         /* only its room is used. See parts.h */
    bool has_parts;         /* some quad has had one */
    s2d_side_table effects; /* of s2d_pool_block. See effects.h */
} s2d_batch;

void s2d_batch_open(s2d_scene *scene, s2d_batch *batch);
void s2d_batch_close(s2d_scene *scene, s2d_batch *batch);
/* Moves the first `kept` records of a block to one with room for `needed`. The pool may move. */
bool s2d_grow_block(s2d_scene *scene, s2d_pool *pool, s2d_change change, s2d_pool_block *block, uint32_t kept,
                    uint32_t needed);

static inline bool s2d_grow_in_pool(s2d_scene *scene, s2d_pool_block *block, uint32_t kept, uint32_t needed) {
    return s2d_grow_block(scene, &scene->batch->pool, S2D_CHANGED_POOL, block, kept, needed);
}

/* Packs the sprites whose paint has changed. On failure no change is lost. */
bool s2d_pack_sprites(s2d_scene *scene);

/* What is in view lies all over the columns of a large level, so the small table is tried first. */
static inline s2d_batch_key s2d_key_of_sprite(const s2d_scene *scene, uint32_t slot) {
    const s2d_batch_key common = scene->batch->chunk_keys.items[s2d_chunk_of(slot)];
    return common != S2D_MIXED_KEYS ? common
                                    : s2d_make_key(scene->nodes.spaces[slot], scene->batch->sprite_states.items[slot]);
}

/* A stream is an array of records. Those of a node are apart, so that moving it uploads 8 bytes and fading it 8. */
typedef enum s2d_stream_id {
    S2D_STREAM_POSITIONS,
    S2D_STREAM_AXES,
    S2D_STREAM_SHAPES,
    S2D_STREAM_PAINTS,
    S2D_SPRITE_STREAMS, /* those above are by slot */
    S2D_STREAM_FRAMES = S2D_SPRITE_STREAMS,
    S2D_STREAM_POOL,
    S2D_STREAM_POSES,
    S2D_SCENE_STREAMS
} s2d_stream_id;

typedef struct s2d_stream {
    const void *records;
    uint32_t capacity;          /* in records */
    uint32_t texel_size;        /* 1, 2 or 4 words, in bytes */
    uint32_t texels;            /* in a record */
    s2d_change change;          /* that tells which records are new */
    const s2d_chunk *chunks;    /* if its records are by slot. Only those of drawable nodes are read */
    const s2d_slot_set *needed; /* the records that a draw may read */
} s2d_stream;

s2d_stream s2d_stream_of(const s2d_scene *scene, s2d_stream_id id);

/* For an array that is uploaded whole: a draw list, or a frame plan's records. */
static inline s2d_stream s2d_stream_of_array(const void *items, size_t count, size_t item_size) {
    return (s2d_stream){.records = items, .capacity = (uint32_t)count, .texel_size = (uint32_t)item_size, .texels = 1};
}

#endif

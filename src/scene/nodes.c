#include "scene/nodes.h"

#include "base/memory.h"

#include <string.h>

typedef struct column {
    size_t offset; /* of its pointer in s2d_nodes */
    size_t bytes_per_chunk;
    bool zeroed; /* because it is read for whole chunks, free slots included */
} column;

#define COLUMN(name, zeroed)                                                                                           \
    { offsetof(s2d_nodes, name), sizeof *((s2d_nodes *)NULL)->name *S2D_LANES, zeroed }

static const column columns[] = {COLUMN(generations, true),     COLUMN(traits, false),
                                 COLUMN(parents, false),        COLUMN(links, false),
                                 COLUMN(ranks, false),          COLUMN(spaces, false),
                                 COLUMN(positions, false),      COLUMN(rotations_x, true),
                                 COLUMN(rotations_y, true),     COLUMN(scales_x, true),
                                 COLUMN(scales_y, true),        COLUMN(shapes, true),
                                 COLUMN(colors, false),         COLUMN(opacities, false),
                                 COLUMN(own_flashes, false),    COLUMN(frames, false),
                                 COLUMN(space_positions, true), COLUMN(space_axes, true),
                                 COLUMN(tints, false),          COLUMN(flashes, false),
                                 COLUMN(camera_masks, false),   {offsetof(s2d_nodes, chunks), sizeof(s2d_chunk), true}};

static char *get_column(const s2d_nodes *nodes, const column *which) {
    char *bytes = NULL;
    memcpy(&bytes, (const char *)nodes + which->offset, sizeof bytes);
    return bytes;
}

bool s2d_nodes_reserve(const s2d_allocator *allocator, s2d_nodes *nodes, uint32_t capacity) {
    const size_t had = s2d_chunk_count(nodes);
    const size_t wanted = capacity / S2D_LANES;
    for (const column *which = columns; which < columns + S2D_COUNT_OF(columns); which++) {
        char *bytes = s2d_reallocate(allocator, get_column(nodes, which), wanted, which->bytes_per_chunk);
        if (!bytes) {
            return false;
        }
        if (which->zeroed) {
            memset(bytes + had * which->bytes_per_chunk, 0, (wanted - had) * which->bytes_per_chunk);
        }
        memcpy((char *)nodes + which->offset, &bytes, sizeof bytes);
    }
    nodes->capacity = capacity;
    return true;
}

void s2d_nodes_free(const s2d_allocator *allocator, s2d_nodes *nodes) {
    for (size_t i = 0; i < S2D_COUNT_OF(columns); i++) {
        s2d_free(allocator, get_column(nodes, &columns[i]));
    }
    *nodes = (s2d_nodes){0};
}

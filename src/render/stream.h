/* How records get to the GPU: only those that a draw needs and GL lacks, and never into storage that the GPU may still
 * be reading, which would stall.
 *
 * Many are uploaded as one range, into the next texture of a ring. A few are uploaded together, likewise, and drawn
 * from there into the current texture as points, which the GPU orders behind its earlier reads. */
#ifndef S2D_RENDER_STREAM_H
#define S2D_RENDER_STREAM_H

#include "render/renderer.h"

enum { S2D_RING_TEXTURES = 3 }; /* a GPU may be two frames behind */

/* Some of the renderer's points. */
typedef struct s2d_points {
    uint32_t first, words; /* the first word, and how many a point has */
    uint32_t count;
} s2d_points;

/* All zero is empty. */
typedef struct s2d_gpu_stream {
    s2d_gl_texture ring[S2D_RING_TEXTURES];
    unsigned current;
    uint32_t capacity;            /* of the current texture, in records. 0 if nothing there can be trusted */
    S2D_ARRAY(uint64_t) resident; /* a bit for each record that it has as it is now */
    uint64_t revision;            /* of a stream that is replaced whole, plus 1 */
    s2d_points points;            /* that wait to be drawn into it */
} s2d_gpu_stream;

/* Each leaves the current texture bound to `unit`, and adds what it uploads to `bytes`. */
/* `watcher` has what changed since the last call. s2d_scatter_points() must follow, also after a failure. */
bool s2d_update_stream(s2d_renderer *renderer, s2d_gpu_stream *gpu, GLuint unit, const s2d_stream *stream,
                       const s2d_watcher *watcher, uint64_t *bytes);
/* For a stream whose records are all needed, and all new when `revision` is. */
bool s2d_replace_stream(s2d_renderer *renderer, s2d_gpu_stream *gpu, GLuint unit, const s2d_stream *stream,
                        uint64_t revision, uint64_t *bytes);

/* Uploads the points of all the streams to `staging`, and draws them. It takes the unit of draw lists. */
bool s2d_scatter_points(s2d_renderer *renderer, s2d_gpu_stream *staging, s2d_gpu_stream *streams, size_t count,
                        uint64_t *bytes);
static inline bool s2d_stream_is_used(const s2d_gpu_stream *gpu) {
    return gpu->ring[gpu->current].name != 0;
}

void s2d_bind_stream(s2d_renderer *renderer, const s2d_gpu_stream *gpu, GLuint unit);
void s2d_free_stream(s2d_renderer *renderer, s2d_gpu_stream *gpu, bool context_is_current);

#endif

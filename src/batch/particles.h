/* The bulk path into the pool: many copies of one frame, each with its own place, size, turn and colour. */
#ifndef S2D_BATCH_PARTICLES_H
#define S2D_BATCH_PARTICLES_H

#include "batch/geometry.h"

enum { S2D_FETCHED_AHEAD = S2D_LANES * S2D_CACHE_LINE };

typedef struct s2d_particle_quads {
    float x[S2D_LANES], y[S2D_LANES];
    float cosine[S2D_LANES], sine[S2D_LANES]; /* of its clockwise turn, times its size */
    float color[4][S2D_LANES];                /* red, green, blue and straight alpha, from 0 to 255 */
    int32_t shown[S2D_LANES];                 /* 1, or 0 to leave it out */
} s2d_particle_quads;

typedef struct s2d_particle_writer {
    s2d_quad_record *next, *end;
    const s2d_kernels *kernels;
    s2d_affine transform;
    s2d_corners by_cosine, by_sine; /* from a particle's centre to its corners */
    s2d_quad_record model;
    float tint[4]; /* gives premultiplied channels */
} s2d_particle_writer;

/* Makes room for `count` particles, at least one, which must be all that the node emits. `picture` is where the frame's
 * trimmed picture lies in one of size 1, and `transform` leads from their coordinates to those of the node's space. */
bool s2d_begin_particles(s2d_geometry *geometry, s2d_frame *frame, s2d_box picture, s2d_affine transform,
                         uint32_t count, s2d_particle_writer *writer);
/* Meanwhile it fetches the S2D_FETCHED_AHEAD bytes at `upcoming`, from which the caller will make its next quads. */
void s2d_add_particles(s2d_particle_writer *writer, const s2d_particle_quads *quads, const char *upcoming);
void s2d_end_particles(s2d_particle_writer *writer);

#endif

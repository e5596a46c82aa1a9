/* The bulk path into the pool: many copies of one frame, each with its own place, size, turn and colour. */
#ifndef S2D_BATCH_PARTICLE_QUADS_H
#define S2D_BATCH_PARTICLE_QUADS_H

#include "batch/geometry.h"

enum { S2D_FETCHED_AHEAD = S2D_LANES * S2D_CACHE_LINE };

typedef struct s2d_stamps {
    float x[S2D_LANES], y[S2D_LANES];
    float cosine[S2D_LANES], sine[S2D_LANES]; /* of its clockwise turn, times its size */
    float color[4][S2D_LANES];                /* red, green, blue and straight alpha, from 0 to 255 */
    int32_t shown[S2D_LANES];                 /* 1, or 0 to leave it out */
} s2d_stamps;

typedef struct s2d_stamper {
    s2d_corners *corners, *corners_end;
    s2d_paint *paints;
    const s2d_kernels *kernels;
    s2d_affine transform;
    s2d_corners by_cosine, by_sine; /* from a stamp's centre to its corners */
    s2d_paint paint;                /* with no colour */
    float tint[4];                  /* gives premultiplied channels */
} s2d_stamper;

/* Makes room for `count` stamps, at least one, which must be all that the node emits. `picture` is where the frame's
 * trimmed picture lies in a stamp of size 1, and `transform` leads from the stamps' coordinates to those of the node's
 * space. */
bool s2d_begin_stamps(s2d_geometry *geometry, s2d_frame *frame, s2d_box picture, s2d_affine transform, uint32_t count,
                      s2d_stamper *stamper);
/* Meanwhile it fetches the S2D_FETCHED_AHEAD bytes at `upcoming`, from which the caller will make its next stamps. */
void s2d_add_stamps(s2d_stamper *stamper, const s2d_stamps *stamps, const char *upcoming);
void s2d_end_stamps(s2d_stamper *stamper);

#endif

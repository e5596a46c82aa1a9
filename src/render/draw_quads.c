#include "render/draw_quads.h"

/* llvmpipe fills an upright quad in a window as one rectangle, in two thirds of the time, if the window has no depth or
 * stencil buffer, no varying is flat, and its own cut after each 1023 indices splits no quad. So it gets ranges that
 * are shorter than that. */
enum { QUADS_IN_A_RANGE = 1023 / 6 };

static const void *offset_of(uint32_t quad) {
    return (const void *)((size_t)quad * S2D_QUAD_INDEX_BYTES); /* NOLINT(performance-no-int-to-ptr): GL's way */
}

static bool draw_in_ranges(s2d_renderer *renderer, uint32_t first, uint32_t count) {
    const size_t ranges = (count + QUADS_IN_A_RANGE - 1) / QUADS_IN_A_RANGE;
    if (!S2D_RESERVE(&renderer->allocator, &renderer->range_lengths, ranges) ||
        !S2D_RESERVE(&renderer->allocator, &renderer->range_offsets, ranges)) {
        return false;
    }
    for (uint32_t i = 0, done = 0; i < ranges; i++, done += QUADS_IN_A_RANGE) {
        renderer->range_offsets.items[i] = offset_of(first + done);
        renderer->range_lengths.items[i] =
            (GLsizei)(count - done < QUADS_IN_A_RANGE ? count - done : QUADS_IN_A_RANGE) * 6;
    }
    renderer->context.gl.MultiDrawElements(GL_TRIANGLES, renderer->range_lengths.items, GL_UNSIGNED_INT,
                                           renderer->range_offsets.items, (GLsizei)ranges);
    return true;
}

bool s2d_draw_quads(s2d_renderer *renderer, uint32_t first, uint32_t count, uint32_t copies, bool into_window) {
    if (renderer->context.llvmpipe && !renderer->context.es && into_window && copies == 1 && count > QUADS_IN_A_RANGE) {
        return draw_in_ranges(renderer, first, count);
    }
    renderer->context.gl.DrawElementsInstanced(GL_TRIANGLES, (GLsizei)count * 6, GL_UNSIGNED_INT, offset_of(first),
                                               (GLsizei)copies);
    return true;
}

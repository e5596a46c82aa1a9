/* Counts what a renderer asks of GL, which shows costs that a software driver does not charge for:
 *
 *     s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = gl_spy_loader});
 *     gl_spy_reset();
 *     s2d_renderer_draw(renderer, scene, NULL);
 *     gl_spy_end_frame();
 *     assert_int_equal(gl_spy_read().uploads_in_use, 0);
 *
 * It watches one context at a time. It asks GL what is bound, so calls made beside it do not mislead it, and it is too
 * slow for timed frames. */
#ifndef TESTS_SUPPORT_GL_SPY_H
#define TESTS_SUPPORT_GL_SPY_H

#include <stdint.h>

typedef struct gl_spy_counts {
    uint64_t calls;   /* of every function that it wraps */
    uint64_t queries; /* glGet*, glIs*, glCheckFramebufferStatus and glReadPixels */
    /* glBufferData and glTexImage2D with data, glBufferSubData and glTexSubImage2D. Row padding is not counted. */
    uint64_t uploads, upload_bytes;
    /* Calls of the last two into storage that a draw call of this frame or the two before it had bound: its indices,
     * an enabled attribute's buffer, a texture on the first 16 units, or its target. New storage is not in use. */
    uint64_t uploads_in_use;
    uint64_t draw_calls; /* a glMultiDrawElements is one */
    uint64_t passes;     /* runs of draws, clears and blits into one colour attachment, within a frame */
    /* Passes into the frame's own framebuffer after the first. That is the one bound at the frame's first call. */
    uint64_t returns;
    uint64_t fences, fence_waits, fences_deleted;
} gl_spy_counts;

/* For s2d_renderer_desc::get_proc_address. A function that it does not wrap is SDL's, and is not counted. */
void *gl_spy_loader(const char *name);
/* Zeroes the counts, and forgets the passes so far. Storage that is in use stays so. */
void gl_spy_reset(void);
/* Call it where a game would swap buffers. */
void gl_spy_end_frame(void);
/* Since the last reset. */
gl_spy_counts gl_spy_read(void);

#endif

#ifndef TESTS_ACTIONS_RESHAPING_H
#define TESTS_ACTIONS_RESHAPING_H

#include "support/stage.h"

/* An animation whose frames are 20, 110 and 200 wide, at 4 a second. */
static inline s2d_animation *make_reshaping_walk(s2d_texture *texture) {
    s2d_frame *frames[3];
    for (int i = 0; i < 3; i++)
        frames[i] =
            s2d_frame_create(texture, &(s2d_frame_desc){.rect = {0, 0, 1, 1},
                                                        .source_size = {(float)(20 + 90 * i), (float)(90 - 30 * i)}});
    s2d_animation *walk = s2d_animation_create(frames, 3, &(s2d_animation_desc){.fps = 4});
    assert_ok(walk);
    for (int i = 0; i < 3; i++)
        s2d_frame_release(frames[i]);
    return walk;
}

#endif

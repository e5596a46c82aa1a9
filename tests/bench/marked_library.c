/* A baseline for test_baseline.py: the library, except that it claims to have drawn no quads. */
#include <scene2d/scene2d.h>

s2d_renderer_stats s2d_renderer_get_stats(const s2d_renderer *renderer) {
    (void)renderer;
    return (s2d_renderer_stats){0};
}

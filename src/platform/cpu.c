#include "platform/cpu.h"

#include <SDL.h>

bool s2d_cpu_has_avx2(void) {
#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
    /* SDL fills a global on its first call, which would race between two threads that each make a scene. */
    return __builtin_cpu_supports("avx2");
#else
    return SDL_HasAVX2();
#endif
}

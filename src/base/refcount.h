/* The reference count of every shared asset. The game retains and releases, and the library holds and drops. The two
 * are counted apart, so that a release too many is an error and cannot free what a node still shows. */
#ifndef S2D_BASE_REFCOUNT_H
#define S2D_BASE_REFCOUNT_H

#include "base/error.h"

typedef struct s2d_refcount {
    uint32_t references; /* the game's */
    uint32_t holds;      /* the library's */
} s2d_refcount;

static inline bool s2d_ref_unused(const s2d_refcount *count) {
    return count->references == 0 && count->holds == 0;
}

static inline void s2d_ref_retain(s2d_refcount *count) {
    count->references++;
}

/* True if that was the last use. With no reference to give up, it sets an error that names `what` and `call`. */
static inline bool s2d_ref_release(s2d_refcount *count, const char *what, const char *call) {
    if (count->references == 0) {
        s2d_fail(call, "the %s has no reference left to give up", what);
        return false;
    }
    count->references--;
    return s2d_ref_unused(count);
}

static inline void s2d_ref_hold(s2d_refcount *count) {
    count->holds++;
}

/* True if that was the last use. */
static inline bool s2d_ref_drop(s2d_refcount *count) {
    count->holds--;
    return s2d_ref_unused(count);
}

#endif

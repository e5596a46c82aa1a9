#include "base/heard_failures.h"

bool s2d_hear_failure(s2d_heard_failures *heard, uint32_t key, uint32_t subject) {
    for (uint32_t i = 0; i < heard->count; i++) {
        if (heard->items[i].key == key) {
            return false;
        }
    }
    /* Not the oldest: a round of failures that is one too long would then push each out before it came again. */
    const uint32_t place = heard->count < S2D_MAX_HEARD_FAILURES ? heard->count++ : key % S2D_MAX_HEARD_FAILURES;
    heard->items[place].key = key;
    heard->items[place].subject = subject;
    return true;
}

void s2d_forget_failures(s2d_heard_failures *heard, uint32_t subject) {
    for (uint32_t i = heard->count; i-- > 0;) {
        if (heard->items[i].subject == subject) {
            heard->items[i] = heard->items[--heard->count];
        }
    }
}

#include "motion/claims.h"

/* A variable's address is even, and a node's property is odd. */
static uint64_t key_of(const s2d_task *task) {
    const s2d_action *action = &task->action;
    return action->type == S2D_ACTION_TWEEN
               ? (uintptr_t)action->variable
               : (uint64_t)task->run->timer.slot << 8 | (uint64_t)s2d_property_of(action->type) << 1 | 1;
}

static s2d_list *bucket_of(s2d_list *buckets, size_t count, uint64_t key) {
    /* The golden ratio spreads slots that are evenly spaced evenly over the buckets. */
    const uint64_t hash = (key >> 8 | key << 56) * 0x9E3779B97F4A7C15U;
    return &buckets[(hash >> 32) * count >> 32];
}

bool s2d_reserve_claims(const s2d_allocator *allocator, s2d_tweens *tweens, size_t count) {
    if (count <= tweens->claim_buckets) {
        return true;
    }
    size_t size = S2D_LANES;
    while (size < count) {
        size *= 2;
    }
    s2d_list *buckets = s2d_allocate(allocator, size, sizeof *buckets);
    if (!buckets) {
        return false;
    }
    for (size_t i = 0; i < tweens->claim_buckets; i++) {
        for (s2d_link *link = s2d_list_pop(&tweens->claims[i]); link; link = s2d_list_pop(&tweens->claims[i])) {
            s2d_list_push(bucket_of(buckets, size, key_of(S2D_OWNER(link, s2d_task, claim))), link);
        }
    }
    s2d_free(allocator, tweens->claims);
    tweens->claims = buckets;
    tweens->claim_buckets = size;
    return true;
}

s2d_task *s2d_claim(s2d_tweens *tweens, s2d_task *task) {
    if (task->action.by || task->action.type == S2D_ACTION_TWEEN_WITH) {
        return NULL;
    }
    const uint64_t key = key_of(task);
    s2d_list *bucket = bucket_of(tweens->claims, tweens->claim_buckets, key);
    s2d_link *link = bucket->first;
    while (link && key_of(S2D_OWNER(link, s2d_task, claim)) != key) {
        link = link->next;
    }
    s2d_list_push(bucket, &task->claim);
    return link ? S2D_OWNER(link, s2d_task, claim) : NULL;
}

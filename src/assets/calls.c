#include "assets/calls.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

static uint64_t hash_text(const char *text) {
    return s2d_hash_bytes(text, strlen(text));
}

/* 0 for a call that has none. */
static uint32_t subject_of(const s2d_public_call *call) {
    if (!call->path && !call->target) {
        return 0;
    }
    const uint64_t parts[] = {hash_text(call->name), call->path ? hash_text(call->path) : 0, (uintptr_t)call->target,
                              (uintptr_t)call->scene};
    return (uint32_t)s2d_hash_bytes(parts, sizeof parts) | 1;
}

static s2d_heard_failures *heard_by(s2d_assets *store) {
    return store ? &store->heard : &s2d_thread_errors.heard;
}

/* For these, to find nothing is an answer. A call that needs what is missing, such as s2d_sprite_from_atlas(), fails.
 */
static bool is_question(const char *name) {
    static const char *const verbs[] = {"_find", "_get_", "_match", "affine_invert", "_from_world", "view_to_node"};
    for (size_t i = 0; i < S2D_COUNT_OF(verbs); i++) {
        if (strstr(name, verbs[i])) {
            return true;
        }
    }
    return false;
}

static void log_failure(const s2d_public_call *call, const char *message) {
    if (call->store) {
        s2d_store_log_failure(call->store, message);
    } else {
        const s2d_error before = s2d_error_save();
        s2d_log(&(s2d_hooks){.logger = call->logger ? *call->logger : (s2d_logger){0}}, S2D_LOG_ERROR, "%s", message);
        s2d_error_restore(&before);
    }
}

static void log_once(const s2d_public_call *call, uint64_t error_key, const char *message) {
    /* A load with other arguments may succeed in every frame, so only a fault of the file is forgotten. */
    const bool blames_arguments = call->path && strncmp(message, call->name, strlen(call->name)) == 0;
    const uint64_t parts[] = {hash_text(call->name), error_key};
    if (s2d_hear_failure(heard_by(call->store), (uint32_t)s2d_hash_bytes(parts, sizeof parts),
                         blames_arguments ? 0 : subject_of(call))) {
        log_failure(call, message);
    }
}

enum { OF_NO_STORE = 7, FRAME = 8 }; /* the first three of the types below, and the fourth */

/* A bit for each type that a failed call returns as a null, by the word that s2d_fail_null() is given. Else 0. */
static uint32_t null_bit(const char *type) {
    static const char *const types[] = {"window",   "renderer", "image",   "frame", "store",  "scene",
                                        "camera",   "node",     "action",  "atlas", "font",   "animation",
                                        "material", "texture",  "tileset", "kind",  "loader", "prefab"};
    for (size_t i = 0; type && i < S2D_COUNT_OF(types); i++) {
        if (strcmp(type, types[i]) == 0) {
            return 1U << i;
        }
    }
    return 0;
}

static void note_nulls(const s2d_public_call *call, uint32_t bits) {
    heard_by(call->store)->nulls |= bits;
    heard_by(NULL)->nulls |= bits;
}

/* A null does not say where it came from. If a failure has returned one of its type, this is taken to be that one. A
 * call that is given nothing but a null has no store, so what it returns in turn is known only to the thread. */
static void report_null(const s2d_public_call *call, uint32_t returned) {
    s2d_error *last = &s2d_thread_errors.last;
    const uint32_t given = null_bit(last->null_argument), of_store = heard_by(call->store)->nulls;
    const bool expected = given & (of_store | (heard_by(NULL)->nulls & (of_store ? UINT32_MAX : OF_NO_STORE)));
    note_nulls(call, returned | (given & last->missed));
    if (given & last->missed) {
        /* What a search returned is used unchecked, so its miss was a failure after all. */
        last->missed = 0;
        log_once(call, last->key, last->message);
    } else if (!expected) {
        char message[256];
        (void)snprintf(message, sizeof message, "%s: the %s is null", call->name, last->null_argument);
        log_once(call, hash_text(last->null_argument), message);
    }
}

void s2d_report_call(s2d_public_call call) {
    s2d_error *last = &s2d_thread_errors.last;
    const s2d_error_news news = last->news;
    const uint32_t returned = null_bit(call.returns);
    last->news = S2D_NO_NEWS;
    if (news == S2D_NULL_ARGUMENT) {
        report_null(&call, returned);
    } else if (news == S2D_NEW_ERROR && last->is_miss && is_question(call.name)) {
        /* Where a failure has returned such a null too, the game may well be passing that one on. */
        last->missed = returned & (FRAME | ~heard_by(call.store)->nulls);
    } else if (news == S2D_NEW_ERROR) {
        note_nulls(&call, returned);
        log_once(&call, last->key, last->message);
    }
}

bool s2d_refuse_call(const char *name) {
    return s2d_fail(name, "not allowed inside the store's file reader or allocator, or while it logs a warning");
}

void s2d_forget_call(s2d_public_call call) {
    if (heard_by(call.store)->count > 0) {
        s2d_forget_failures(heard_by(call.store), subject_of(&call));
    }
}

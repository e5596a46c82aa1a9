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
    static const char *const verbs[] = {"_find", "_get_", "_match", "_invert", "_from_world", "_to_node"};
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

static void log_once(const s2d_public_call *call, s2d_outcome outcome, uint64_t error_key, const char *message) {
    s2d_heard_failures *heard = heard_by(call->store);
    if (outcome == S2D_GAVE_NULL) {
        heard->gave_null = s2d_thread_errors.any_gave_null = true;
    }
    /* A load with other arguments may succeed in every frame, so only a fault of the file is forgotten. */
    const bool blames_arguments = call->path && strncmp(message, call->name, strlen(call->name)) == 0;
    const uint64_t parts[] = {hash_text(call->name), error_key};
    if (s2d_hear_failure(heard, (uint32_t)s2d_hash_bytes(parts, sizeof parts),
                         blames_arguments ? 0 : subject_of(call))) {
        log_failure(call, message);
    }
}

/* A null does not say where it came from. If some failure has returned one, this is taken to be its consequence. */
static void report_null(const s2d_public_call *call, s2d_outcome outcome, s2d_errors *errors) {
    s2d_error *last = &errors->last;
    const char *what = last->null_argument;
    const bool from_store = call->store && strcmp(what, "window") != 0 && strcmp(what, "renderer") != 0;
    const bool expected = from_store ? call->store->heard.gave_null : errors->any_gave_null;
    if (last->is_miss && (!expected || strcmp(what, "frame") == 0)) {
        /* What a search returned is used unchecked, so its miss was a failure after all. */
        last->is_miss = false;
        heard_by(call->store)->gave_null = true;
        log_once(call, outcome, last->key, last->message);
    } else if (!expected && !heard_by(call->store)->gave_null) {
        char message[256];
        (void)snprintf(message, sizeof message, "%s: the %s is null", call->name, what);
        log_once(call, outcome, hash_text(what), message);
    }
}

void s2d_report_call(s2d_public_call call, s2d_outcome outcome) {
    s2d_errors *errors = &s2d_thread_errors;
    s2d_error *last = &errors->last;
    const s2d_error_news news = last->news;
    last->news = S2D_NO_NEWS;
    if (news == S2D_NULL_ARGUMENT) {
        report_null(&call, outcome, errors);
    } else if (news == S2D_NEW_ERROR) {
        const bool only_asked = last->is_miss && is_question(call.name);
        last->is_miss = only_asked && outcome == S2D_GAVE_NULL;
        if (!only_asked) {
            log_once(&call, outcome, last->key, last->message);
        }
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

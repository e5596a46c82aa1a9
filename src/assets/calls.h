/* What happens around every public call: a call from one of its store's hooks is refused, and a failure is logged.
 *
 * Inside the library each public function is renamed to NAME_impl, much as SDL does with its own. The exported NAME is
 * an entry, which the build writes from the headers, and which calls that between s2d_begin_call() and s2d_end_call().
 * So only the game's calls pass through here, and what is logged is the finished message. */
#ifndef S2D_ASSETS_CALLS_H
#define S2D_ASSETS_CALLS_H

#include "assets/store.h"
#include "base/error.h"

#include <scene2d/hooks.h>
#include <scene2d/types.h>

/* Begins an entry's definition. The parentheses keep its name from being renamed. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a parameter list cannot take them */
#define S2D_ENTRY(type, name, parameters)                                                                              \
    S2D_EXPORT type(name) parameters;                                                                                  \
    type(name) parameters
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct s2d_public_call {
    const char *name;
    const char *returns;      /* the type that it may return a null of, such as "node" */
    s2d_assets *store;        /* of its arguments, or NULL */
    const s2d_logger *logger; /* of a store that it is to make */
    /* For a load, a save or a draw, what it worked on. Once that has succeeded, its next failure is news again. */
    const char *path;
    const void *target, *scene;

    /* Of the call whose callback made this one. */
    s2d_error_news outer_news;
    const char *outer_null_argument;
} s2d_public_call;

/* Logs the failure of a call, if the game has not heard of it. */
S2D_COLD void s2d_report_call(s2d_public_call call);
/* Always false. */
S2D_COLD bool s2d_refuse_call(const char *name);
/* After a load, a save or a draw has succeeded. */
void s2d_forget_call(s2d_public_call call);

/* False if the call is refused. It must be ended either way, and its store lasts until then. */
static S2D_INLINE bool s2d_begin_call(s2d_public_call *call) {
    call->outer_news = s2d_thread_errors.last.news;
    call->outer_null_argument = s2d_thread_errors.last.null_argument;
    s2d_thread_errors.last.news = S2D_NO_NEWS;
    if (!call->store) {
        return true;
    }
    s2d_store_hold(call->store);
    return call->store->running_hooks == 0 || s2d_refuse_call(call->name);
}

/* Unless its result shows that it `succeeded`, the last error tells. */
static S2D_INLINE void s2d_end_call(const s2d_public_call *call, bool succeeded) {
    if (!succeeded && s2d_thread_errors.last.news != S2D_NO_NEWS) {
        s2d_report_call(*call);
    } else if (succeeded && (call->path || call->target)) {
        s2d_forget_call(*call);
    }
    s2d_thread_errors.last.news = call->outer_news;
    s2d_thread_errors.last.null_argument = call->outer_null_argument;
    if (call->store) {
        s2d_store_drop(call->store);
    }
}

#endif

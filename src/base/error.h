/* The thread's last error. Each function returns false, so that a caller can return its result. */
#ifndef S2D_BASE_ERROR_H
#define S2D_BASE_ERROR_H

#include "base/compiler.h"
#include "base/heard_failures.h"

#include <scene2d/api.h>

/* Sets "where: message". `where` is the public call or the file. The arguments may include the last error. */
S2D_COLD bool s2d_fail(const char *where, const char *format, ...) S2D_PRINTF(2, 3);

/* Puts "where: " before the error that a callee set. */
S2D_COLD bool s2d_fail_within(const char *where);

/* For a NULL argument, which usually comes from an earlier failure: that failure's message is kept. */
S2D_COLD bool s2d_fail_null(const char *call, const char *what);

/* Whether a public function's pointer argument is there. If not, fails as s2d_fail_null() does. */
#define S2D_PRESENT(pointer, what) ((pointer) != NULL || (s2d_fail_null(__func__, what), false))

S2D_COLD bool s2d_fail_not_finite(const char *call);

/* Says that the error which was just set is a search that found nothing. A call that only asked does not log it. */
S2D_COLD bool s2d_mark_miss(void);

/* What has happened since the public call began. See assets/calls.h. */
typedef enum s2d_error_news { S2D_NO_NEWS, S2D_NEW_ERROR, S2D_NULL_ARGUMENT } s2d_error_news;

typedef struct s2d_error {
    char message[1024];
    uint64_t key; /* the same for a failure that repeats with other numbers */
    s2d_error_news news;
    bool is_miss;
    uint32_t missed;           /* the type of null that a search returned for it, until that is logged */
    const char *null_argument; /* with S2D_NULL_ARGUMENT */
} s2d_error;

typedef struct s2d_errors {
    s2d_error last;
    s2d_heard_failures heard; /* of the calls that have no store, but with the nulls of all */
} s2d_errors;

extern S2D_THREAD_LOCAL s2d_errors s2d_thread_errors;

/* Lets code try something that may fail, without the caller's last error changing. */
s2d_error s2d_error_save(void);
void s2d_error_restore(const s2d_error *saved);
bool s2d_error_changed(const s2d_error *saved);

/* Gives the functions that a message names by __func__ their public names. */
void s2d_use_public_names(char *message);

#endif

/* What libFuzzer calls. */
#include "fuzz/trial.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* libFuzzer's own limit is by the wall clock, which says little on a busy machine. */
static void stop_if_time_is_up(void) {
    const char *minutes = getenv("SCENE2D_FUZZ_MINUTES");
    if (minutes && (double)clock() / CLOCKS_PER_SEC >= 60 * strtod(minutes, NULL)) {
        (void)raise(SIGUSR1); /* it prints its counts, and exits with 0 */
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    run_trial(bytes, size);
    stop_if_time_is_up();
    return 0;
}

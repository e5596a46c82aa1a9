/* The sanitize preset links this into every program. Mesa keeps memory in globals, which LeakSanitizer takes for leaked
 * once SDL has unloaded the driver. With no unloading, the leak check can stay on. */
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}

/* Up to GCC 13, the leak check now and then crashes on the thread-local data of a library that was loaded late. */
const char *__asan_default_options(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "intercept_tls_get_addr=0";
}

/* D-Bus loses a block when SDL shuts it down after a window on a real display. */
const char *__lsan_default_suppressions(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "leak:libdbus-1";
}

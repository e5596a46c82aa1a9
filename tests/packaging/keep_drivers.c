/* The sanitize preset links this into every program. Mesa keeps memory in globals, which LeakSanitizer takes for leaked
 * once SDL has unloaded the driver. With no unloading, the leak check can stay on and needs no suppressions. */
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}

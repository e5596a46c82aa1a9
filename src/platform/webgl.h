/* A browser may take a WebGL context away, and later give it back empty. Elsewhere these are constants. */
#ifndef S2D_PLATFORM_WEBGL_H
#define S2D_PLATFORM_WEBGL_H

#ifdef __EMSCRIPTEN__
/* One of the functions that the renderer calls, or NULL. NULL too while no context is current. */
void *s2d_webgl_find_function(const char *name);

/* Asks for the current context to be restored whenever it is lost. Returns its handle, or 0 if there is none. */
int s2d_webgl_watch(void);
/* Counts up: it is odd while the context is lost, and has a new even value once that is restored. */
int s2d_webgl_generation(int handle);
#else

static inline int s2d_webgl_watch(void) {
    return 0;
}

static inline int s2d_webgl_generation(int handle) {
    (void)handle;
    return 0;
}
#endif

#endif

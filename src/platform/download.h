/* A page's files last only as long as the page, so one that is saved there must be handed to the browser. */
#ifndef S2D_PLATFORM_DOWNLOAD_H
#define S2D_PLATFORM_DOWNLOAD_H

#include "base/hooks.h"

#ifdef __EMSCRIPTEN__
bool s2d_offer_download(const s2d_hooks *hooks, const char *path);
#else
static inline bool s2d_offer_download(const s2d_hooks *hooks, const char *path) {
    (void)hooks, (void)path;
    return true;
}
#endif

#endif

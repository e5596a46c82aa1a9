/** @file
 * Loading in the background. A loader reads and decodes files on threads of its own while the game goes on drawing.
 * The usual calls, such as s2d_atlas_load() and s2d_map_load(), then find those files ready, for as long as it lives.
 *
 *     s2d_loader *loader = s2d_loader_create(assets, NULL);
 *     s2d_loader_add(loader, "level.tmx");
 *     s2d_loader_progress progress = s2d_loader_update(loader); // in each frame, until progress.done
 *
 * Its calls belong to its store's thread, and so do the store's hooks: the threads work in the C library's memory. The
 * store destroys the loaders that are left. Where no thread can be started, as on the web, the updates do the work. */
#ifndef SCENE2D_LOADER_H
#define SCENE2D_LOADER_H

#include <scene2d/assets.h>

S2D_BEGIN_DECLS

/** Files that are being loaded, or are ready. */
typedef struct s2d_loader s2d_loader;

/** Options for s2d_loader_create(). */
typedef struct s2d_loader_desc {
    /** For all images. A later load with other options copies the pixels, and uploads them when they are first drawn.
     */
    s2d_texture_desc texture;
    /** The pixels that each update lets the next draw upload. A larger image goes a few rows at a time. Default: 4 MiB.
     */
    size_t upload_bytes;
    /** An update starts no more work once it has taken this long. One file is never split. Default: 0.004. */
    float seconds;
    int threads;     /**< Up to 16. Default: 2. */
    bool no_threads; /**< The updates do all the work. */
    /** The store's file reader may be called on the loader's threads, at the same time as on the game's. Default: the
     * updates call it. The file system is always read on the threads. */
    bool reader_is_thread_safe;
} s2d_loader_desc;

/** How far a loader has got. */
typedef struct s2d_loader_progress {
    size_t files;    /**< Those that were added, and those that they have been found to name. */
    size_t finished; /**< Of those, the ones that are ready, have failed or were cancelled. */
    size_t failed;   /**< Of those, the ones that have failed. */
    float fraction;  /**< From 0 to 1, for a bar. It goes back only when the game adds a file. */
    bool done;       /**< All have finished. */
} s2d_loader_progress;

/** A loader with no files. */
S2D_API s2d_loader *s2d_loader_create(s2d_assets *assets, const s2d_loader_desc *desc);
/** Cancels what is left, waits for the files that its threads are in the middle of, and lets go of all that is ready.
 * What the game has loaded meanwhile stays. NULL is ignored. */
S2D_API void s2d_loader_destroy(s2d_loader *loader);

/** Lists a file of any kind, which is told from its content. The tilesets, levels, prefabs, images and so on that it
 * names are loaded too. It succeeds for a file that is absent or listed already. */
S2D_API bool s2d_loader_add(s2d_loader *loader, const char *path);
/** Starts work, and takes what is finished into the store. Call it once before each draw. A file that fails is logged,
 * and stops no other. */
S2D_API s2d_loader_progress s2d_loader_update(s2d_loader *loader);
/** Gives up the files that are not ready, without waiting. They can be added again. */
S2D_API bool s2d_loader_cancel(s2d_loader *loader);

/** As the last update gave it, with what has been added or cancelled since. */
S2D_API s2d_loader_progress s2d_loader_get_progress(const s2d_loader *loader);
/** Why a file failed, with its path, for an index below s2d_loader_progress::failed. It lasts as long as the loader. */
S2D_API const char *s2d_loader_get_failure(const s2d_loader *loader, size_t index);
/** The bytes of a file that is ready, such as a sound. They last until the loader is destroyed, or a reload finds the
 * file changed. Fails for any other file. */
S2D_API const void *s2d_loader_get_bytes(const s2d_loader *loader, const char *path, size_t *size);

S2D_END_DECLS

#endif

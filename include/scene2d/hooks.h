/** @file
 * Memory, logging and file access of the game's own. They are set on a store, in s2d_assets_desc, and serve its scenes
 * too. Each function gets its struct's `user` pointer first.
 *
 * The allocator and the file reader run in the middle of a call, so their own calls on that store, its scenes or its
 * assets are refused. Only a node's plain getters and setters, and a camera's setters, are let through. */
#ifndef SCENE2D_HOOKS_H
#define SCENE2D_HOOKS_H

#include <scene2d/api.h>

S2D_BEGIN_DECLS

/** Give both functions or neither. Default: the C library's. Jansson, libtiff, libwebp, HarfBuzz, ICU and stb's PNG
 * writer always take their work space from the C library, and so does a loader for what it reads. */
typedef struct s2d_allocator {
    /** As realloc(), alignment included. `block` is NULL for a new block, and `size` is never 0. May return NULL. */
    void *(*reallocate)(void *user, void *block, size_t size);
    /** As free(). `block` is never NULL. */
    void (*release)(void *user, void *block);
    void *user; /**< Given to both functions. */
} s2d_allocator;

/** How much a log message matters. */
typedef enum s2d_log_level {
    S2D_LOG_INFO,    /**< Something worth knowing happened. */
    S2D_LOG_WARNING, /**< The call succeeded, but the result may not be what was meant. */
    S2D_LOG_ERROR    /**< A call failed, or some work that has no caller, such as reloading a file. */
} s2d_log_level;

/** Hears of doubtful files, and of each failed call once. It does not hear of a failure's repeats, of calls on the null
 * that it returned, or of a search that finds nothing. Default: warnings and errors go to stderr, as do the failures of
 * calls that have no store, such as s2d_window_create().
 *
 * A repeat is the same message, even with other numbers, until that load or draw has succeeded or the store gets a new
 * scene. A store remembers 1,024 failures. */
typedef struct s2d_logger {
    /** `message` is one line with no newline, and lasts for the call. A failed call is logged when it has
     * finished, and this may then call whatever its caller could. Other messages come in the middle of a load or a
     * draw, where calls are refused as the file reader's are. What its own calls log goes to stderr. */
    void (*write)(void *user, s2d_log_level level, const char *message);
    void *user; /**< Given to `write`. */
} s2d_logger;

/** Reads files from a pack, the network or memory. Default: the file system, with UTF-8 paths. */
typedef struct s2d_file_reader {
    /** Returns a whole file and writes its size, or returns NULL if there is none. `path` is normalised, with `/`. */
    const void *(*open)(void *user, const char *path, size_t *size);
    /** Takes back what `open` returned. Optional. */
    void (*close)(void *user, const void *bytes);
    /** A number that changes whenever the file does, such as its date. Optional: without it, s2d_assets_reload() opens
     * every file to compare its contents. */
    uint64_t (*get_version)(void *user, const char *path);
    /** Hears of each file that is about to be read, with or without `open`, to list what a level needs. Optional. */
    void (*on_read)(void *user, const char *path);
    void *user; /**< Given to each function. */
} s2d_file_reader;

S2D_END_DECLS

#endif

/* The library calls the game's hooks through these, which mark the store as busy meanwhile. See calls.h. */
#include "assets/store.h"
#include "base/error.h"

static void *reallocate(void *user, void *block, size_t size) {
    s2d_assets *assets = user;
    assets->running_hooks++;
    void *moved = assets->given.allocator.reallocate(assets->given.allocator.user, block, size);
    assets->running_hooks--;
    return moved;
}

static void release(void *user, void *block) {
    s2d_assets *assets = user;
    assets->running_hooks++;
    assets->given.allocator.release(assets->given.allocator.user, block);
    assets->running_hooks--;
}

/* What a hook's own calls fail with must not replace the error of the call that it serves. */
static s2d_error begin_hook(s2d_assets *assets) {
    assets->running_hooks++;
    return s2d_error_save();
}

static void end_hook(s2d_assets *assets, const s2d_error *before) {
    assets->running_hooks--;
    s2d_error_restore(before);
}

static const void *open_file(void *user, const char *path, size_t *size) {
    s2d_assets *assets = user;
    const s2d_error before = begin_hook(assets);
    const void *bytes = assets->given.files.open(assets->given.files.user, path, size);
    end_hook(assets, &before);
    return bytes;
}

static void close_file(void *user, const void *bytes) {
    s2d_assets *assets = user;
    const s2d_error before = begin_hook(assets);
    assets->given.files.close(assets->given.files.user, bytes);
    end_hook(assets, &before);
}

static uint64_t get_version(void *user, const char *path) {
    s2d_assets *assets = user;
    const s2d_error before = begin_hook(assets);
    const uint64_t version = assets->given.files.get_version(assets->given.files.user, path);
    end_hook(assets, &before);
    return version;
}

static void on_read(void *user, const char *path) {
    s2d_assets *assets = user;
    const s2d_error before = begin_hook(assets);
    assets->given.files.on_read(assets->given.files.user, path);
    end_hook(assets, &before);
}

/* The logger is never entered twice: what its own calls have to say goes to stderr. */
static void log_unless_logging(s2d_assets *assets, s2d_log_level level, const char *message) {
    const bool logging = assets->logging;
    assets->logging = true;
    s2d_log(logging ? &(s2d_hooks){0} : &assets->given, level, "%s", message);
    assets->logging = logging;
}

static void write_log(void *user, s2d_log_level level, const char *message) {
    const s2d_error before = begin_hook(user);
    log_unless_logging(user, level, message);
    end_hook(user, &before);
}

void s2d_store_log_failure(s2d_assets *assets, const char *message) {
    const s2d_error before = s2d_error_save();
    s2d_store_hold(assets);
    log_unless_logging(assets, S2D_LOG_ERROR, message);
    s2d_store_drop(assets);
    s2d_error_restore(&before);
}

void s2d_store_set_hooks(s2d_assets *assets, const s2d_hooks *given) {
    const s2d_file_reader *files = &given->files;
    const bool default_allocator = given->allocator.reallocate == s2d_default_allocator()->reallocate;
    assets->given = *given;
    assets->hooks =
        (s2d_hooks){.allocator = default_allocator ? given->allocator : (s2d_allocator){reallocate, release, assets},
                    .logger = {write_log, assets},
                    .files = {files->open ? open_file : NULL, files->close ? close_file : NULL,
                              files->get_version ? get_version : NULL, files->on_read ? on_read : NULL, assets}};
}

s2d_hooks s2d_store_hooks(const s2d_assets *assets) {
    s2d_hooks hooks = assets ? assets->hooks : s2d_default_hooks();
    hooks.allocator =
        assets ? assets->given.allocator : hooks.allocator; /* an image keeps it, and may outlive the store */
    return hooks;
}

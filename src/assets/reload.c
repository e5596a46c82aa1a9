/* Hot reloading. An atlas and its pages are separate files that must match, so every change is read first, and is
 * applied only if all that depends on it can be applied too. */
#include "assets/animation.h"
#include "assets/atlas.h"
#include "assets/source.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/pixels.h"
#include "platform/system.h"

#include <string.h>

static s2d_texture *texture_at(s2d_link *link) {
    return S2D_OWNER(link, s2d_texture, in_store.link);
}

static s2d_atlas *atlas_at(s2d_link *link) {
    return S2D_OWNER(link, s2d_atlas, owner.in_store.link);
}

/* Logs the last error, unless it is the one that was logged before. */
static void log_once(const s2d_assets *assets, uint64_t *logged_error) {
    const s2d_error error = s2d_error_save();
    const uint64_t hash = s2d_hash_bytes(error.message, strlen(error.message));
    if (hash != *logged_error) {
        *logged_error = hash;
        s2d_log(&assets->hooks, S2D_LOG_ERROR, "not reloaded: %s", error.message);
    }
}

static bool decode_update(s2d_texture *texture, const s2d_file *file) {
    const char *path = s2d_texture_path(texture);
    s2d_image image;
    if (!s2d_texture_decode_again(texture, file, &image)) {
        return false;
    }
    if (image.width == texture->width && image.height == texture->height) {
        texture->update.pixels = image.pixels;
        return true;
    }
    s2d_texture *resized = s2d_texture_adopt(texture->assets, image, &texture->desc, path);
    if (resized) {
        s2d_list_remove(&resized->in_store.link);
    }
    texture->update.resized = resized;
    return resized != NULL;
}

static void poll_texture(s2d_texture *texture) {
    const s2d_hooks *hooks = &texture->assets->hooks;
    s2d_file file = {0};
    const s2d_file_change change = s2d_file_poll(hooks, s2d_texture_path(texture), &texture->stamp, &file);
    texture->update.missing = change == S2D_FILE_UNREADABLE;
    if (change == S2D_FILE_SAME) {
        return;
    }
    s2d_texture_discard_update(texture);
    texture->update.broken = texture->update.missing || !decode_update(texture, &file);
    s2d_file_close(hooks, &file);
    if (texture->update.broken && !texture->update.missing) {
        if (strstr(s2d_last_error(), "out of memory")) {
            texture->stamp = (s2d_file_stamp){0}; /* so that the next reload tries the same file again */
        }
        log_once(texture->assets, &texture->update.logged_error);
    }
}

/* Frames cut by the game, a map or a font are not reloaded, so they must still fit a resized texture. */
static void defer_unless_frames_fit(s2d_texture *texture) {
    const s2d_texture *resized = texture->update.resized;
    texture->update.deferred = false;
    for (s2d_link *link = texture->frames.first; resized && link && !texture->update.deferred; link = link->next) {
        const s2d_frame *frame = S2D_OWNER(link, s2d_frame, in_texture);
        if (!s2d_check_frame_desc(&frame->desc, resized->width, resized->height, s2d_texture_path(texture))) {
            texture->update.deferred = true;
            log_once(texture->assets, &texture->update.logged_error);
        }
    }
}

static bool poll_files(s2d_atlas *atlas) {
    const s2d_hooks *hooks = &atlas->assets->hooks;
    bool changed = false;
    for (size_t i = 0; i < atlas->contents.files.count; i++) {
        s2d_atlas_file *watched = &atlas->contents.files.items[i];
        const uint64_t hash = watched->stamp.hash;
        s2d_file file = {0};
        s2d_file_poll(hooks, watched->path, &watched->stamp, &file);
        s2d_file_close(hooks, &file);
        changed = changed || watched->stamp.hash != hash;
    }
    return changed;
}

static void ignore_message(void *user, s2d_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
}

static void poll_atlas(s2d_atlas *atlas) {
    s2d_hooks *hooks = &atlas->assets->hooks;
    const bool changed = poll_files(atlas);
    bool resized = false;
    for (size_t i = 0; i < atlas->contents.pages.count; i++) {
        resized = resized || atlas->contents.pages.items[i]->update.resized;
    }
    if (!changed && !resized && !atlas->outdated) {
        return;
    }
    /* A failed atlas may be waiting for a file that is not watched, so it is retried each time, without warnings. */
    const s2d_logger logger = hooks->logger;
    if (atlas->outdated && !changed) {
        hooks->logger.write = ignore_message;
    }
    atlas->outdated = !s2d_atlas_read_update(atlas);
    hooks->logger = logger;
    if (atlas->outdated) {
        log_once(atlas->assets, &atlas->logged_error);
    }
}

/* True if a page was newly deferred. */
static bool defer_pages(const s2d_atlas *atlas) {
    bool spread = false;
    for (size_t i = 0; i < atlas->contents.pages.count; i++) {
        s2d_texture_update *update = &atlas->contents.pages.items[i]->update;
        spread = spread || !update->deferred;
        update->deferred = true;
    }
    return spread;
}

static bool has_pending_update(const s2d_texture *texture) {
    return texture->update.pixels || texture->update.resized;
}

static bool pages_are_ready(const s2d_atlas *atlas) {
    for (size_t i = 0; i < atlas->update.pages.count; i++) {
        const s2d_texture *page = atlas->update.pages.items[i];
        if (page->update.broken || (page->update.deferred && has_pending_update(page))) {
            return s2d_fail(atlas->sheet ? "a grid" : atlas->path, "it waits for %s", s2d_texture_path(page));
        }
    }
    return true;
}

/* An atlas that cannot be updated defers its pages, and they defer every other atlas that uses them. */
static void defer_dependents(s2d_assets *assets) {
    for (bool spread = true; spread;) {
        spread = false;
        for (s2d_link *link = assets->atlases.first; link; link = link->next) {
            s2d_atlas *atlas = atlas_at(link);
            if (atlas->has_update && !pages_are_ready(atlas)) {
                log_once(assets, &atlas->logged_error);
                s2d_atlas_discard_update(atlas);
                atlas->outdated = true;
            }
            spread = (atlas->outdated && defer_pages(atlas)) || spread;
        }
    }
}

/* Swaps, so that freeing `resized` frees the old pixels and the old place. */
static void take_size_and_place(s2d_texture *texture, s2d_texture *resized) {
    const s2d_texture old = *texture;
    texture->width = resized->width;
    texture->height = resized->height;
    texture->pixels = resized->pixels;
    texture->placement = resized->placement;
    resized->width = old.width;
    resized->height = old.height;
    resized->pixels = old.pixels;
    resized->placement = old.placement;
    s2d_texture_mark_changed(texture);
    s2d_frame_set_geometry(&texture->frame, NULL, texture->width, texture->height, texture->desc.filter, __func__);
    texture->assets->revision++;
}

bool s2d_texture_set_pixels(s2d_texture *texture, const void *rgba) {
    if (!S2D_PRESENT(texture, "texture") || !S2D_PRESENT(rgba, "pixel pointer")) {
        return false;
    }
    memcpy(texture->pixels, rgba, (size_t)texture->width * (size_t)texture->height * 4);
    s2d_texture_take_new_pixels(texture);
    texture->edited = true;
    texture->assets->revision += texture->has_derived_textures;
    for (s2d_link *link = texture->assets->atlases.first; link && texture->has_atlas_copies; link = link->next) {
        s2d_atlas_copies_fill(&atlas_at(link)->contents.copies, texture);
    }
    return true;
}

static void apply_texture_update(s2d_texture *texture) {
    if (texture->update.resized) {
        take_size_and_place(texture, texture->update.resized);
    } else {
        s2d_texture_set_pixels(texture, texture->update.pixels);
    }
    s2d_texture_discard_update(texture);
    texture->edited = false;
    texture->update.logged_error = 0;
    s2d_log(&texture->assets->hooks, S2D_LOG_INFO, "reloaded %s", s2d_texture_path(texture));
}

static s2d_reload_stats apply_updates(s2d_assets *assets) {
    s2d_reload_stats stats = {0};
    for (s2d_link *link = assets->textures.first; link; link = link->next) {
        s2d_texture *texture = texture_at(link);
        if (has_pending_update(texture) && !texture->update.deferred) {
            apply_texture_update(texture);
            stats.textures++;
        }
    }
    for (s2d_link *link = assets->atlases.first; link; link = link->next) {
        s2d_atlas *atlas = atlas_at(link);
        if (atlas->has_update) {
            s2d_atlas_apply_update(atlas);
            atlas->logged_error = 0;
            assets->revision++;
            stats.atlases++;
            if (!atlas->sheet) {
                s2d_log(&assets->hooks, S2D_LOG_INFO, "reloaded %s", atlas->path);
            }
        }
        stats.failures += atlas->outdated;
    }
    for (s2d_link *link = assets->textures.first; link; link = link->next) {
        stats.failures += texture_at(link)->update.broken || has_pending_update(texture_at(link));
    }
    return stats;
}

/* Runs after the updates, because a packer deletes the pages that its atlas no longer uses. */
static void log_missing_images(s2d_assets *assets) {
    for (s2d_link *link = assets->textures.first; link; link = link->next) {
        s2d_texture *texture = texture_at(link);
        s2d_file file = {0};
        if (texture->update.missing && !s2d_file_open(&assets->hooks, s2d_texture_path(texture), &file)) {
            log_once(assets, &texture->update.logged_error);
        }
        s2d_file_close(&assets->hooks, &file);
    }
}

static bool files_changed(s2d_reloadable *reloadable) {
    bool changed = false;
    for (size_t i = 0; i < reloadable->uses.count; i++) {
        s2d_source_use *use = &reloadable->uses.items[i];
        changed = changed || use->hash != use->source->stamp.hash;
        use->hash = use->source->stamp.hash;
    }
    return changed;
}

/* One that failed may be waiting for a file that is not watched, so it is tried each time, without warnings. */
static void reload_if_due(s2d_reloadable *reloadable, s2d_reload_stats *stats) {
    s2d_assets *assets = reloadable->assets;
    const bool changed = files_changed(reloadable);
    if (!changed && !reloadable->outdated) {
        return;
    }
    const s2d_logger logger = assets->hooks.logger;
    if (reloadable->outdated && !changed) {
        assets->hooks.logger.write = ignore_message;
    }
    const uint64_t logged_error = reloadable->logged_error;
    reloadable->outdated = false;
    reloadable->logged_error = 0;
    const bool reloaded = reloadable->reload(reloadable, stats);
    assets->hooks.logger = logger;
    if (!reloaded) {
        reloadable->outdated = true;
        reloadable->logged_error = logged_error;
        log_once(assets, &reloadable->logged_error);
        stats->failures++;
    }
}

static void prepare_if_due(s2d_reloadable *reloadable, s2d_reload_stats *stats) {
    void (*prepare)(s2d_reloadable *) = reloadable->prepare;
    (void)stats;
    reloadable->prepare = NULL;
    if (prepare) {
        prepare(reloadable);
    }
}

/* Oldest first, as a map uses fonts. They wait in a list of their own, since one may run the game's code, which may end
 * any other. */
static void visit_reloadables(s2d_assets *assets, void (*visit)(s2d_reloadable *, s2d_reload_stats *),
                              s2d_reload_stats *stats) {
    s2d_list *waiting = &assets->reloadables_due;
    for (s2d_link *link = s2d_list_pop(&assets->reloadables); link; link = s2d_list_pop(&assets->reloadables)) {
        s2d_list_push(waiting, link);
    }
    for (s2d_link *link = s2d_list_pop(waiting); link; link = s2d_list_pop(waiting)) {
        s2d_list_push(&assets->reloadables, link);
        visit(S2D_OWNER(link, s2d_reloadable, in_store), stats);
    }
}

s2d_reload_stats s2d_assets_reload(s2d_assets *assets) {
    if (!S2D_PRESENT(assets, "store")) {
        return (s2d_reload_stats){0};
    }
    const s2d_error earlier = s2d_error_save();
    s2d_poll_sources(assets);
    visit_reloadables(assets, prepare_if_due, NULL);
    for (s2d_link *link = assets->textures.first; link; link = link->next) {
        if (texture_at(link)->cache_key) {
            poll_texture(texture_at(link));
            defer_unless_frames_fit(texture_at(link));
        }
    }
    for (s2d_link *link = assets->atlases.first; link; link = link->next) {
        poll_atlas(atlas_at(link));
    }
    defer_dependents(assets);
    s2d_reload_stats stats = apply_updates(assets);
    if (stats.atlases > 0) {
        s2d_reload_animations(assets);
    }
    visit_reloadables(assets, reload_if_due, &stats);
    log_missing_images(assets);
    s2d_error_restore(&earlier);
    return stats;
}

typedef struct wanted_file {
    char *path;
    s2d_file_identity identity; /* all zero behind a file hook, where only the path counts */
} wanted_file;

static bool is_wanted(const wanted_file *wanted, const char *path) {
    return path && (strcmp(path, wanted->path) == 0 ||
                    (wanted->identity.number != 0 && s2d_same_file(wanted->identity, s2d_system_file_identity(path))));
}

bool s2d_assets_uses_file(const s2d_assets *assets, const char *path) {
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(path, "path")) {
        return false;
    }
    wanted_file wanted = {.path = s2d_path_normalize(&assets->hooks.allocator, path)};
    if (!wanted.path) {
        return s2d_fail_within(__func__);
    }
    if (!assets->hooks.files.open) {
        wanted.identity = s2d_system_file_identity(wanted.path);
    }
    bool used = false;
    for (s2d_link *link = assets->textures.first; link && !used; link = link->next) {
        used = is_wanted(&wanted, s2d_texture_path(S2D_OWNER(link, s2d_texture, in_store.link)));
    }
    for (s2d_link *link = assets->atlases.first; link && !used; link = link->next) {
        const s2d_atlas_contents *contents = &S2D_OWNER(link, s2d_atlas, owner.in_store.link)->contents;
        for (size_t i = 0; i < contents->files.count && !used; i++) {
            used = is_wanted(&wanted, contents->files.items[i].path);
        }
    }
    for (size_t i = 0; i < assets->sources.capacity && !used; i++) {
        used = is_wanted(&wanted, assets->sources.entries[i].key);
    }
    s2d_free(&assets->hooks.allocator, wanted.path);
    return used;
}

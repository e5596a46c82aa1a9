/* A loader's work on the store's thread, in small steps: handing files out, taking them in, and pacing the uploads. */
#include "importers/loader/loader.h"

#include "assets/atlas.h"
#include "assets/named_file.h"
#include "assets/texture.h"
#include "base/path.h"
#include "nodes/skeleton/armature.h"
#include "platform/system.h"

#include <string.h>

typedef struct update {
    s2d_loader *loader;
    size_t uploaded; /* bytes */
    bool budget_spent;
} update;

static void finish(s2d_loader *loader, s2d_load_job *job) {
    job->is_queued = false;
    job->ready = !job->task.failed;
    loader->progress.finished++;
    if (job->task.failed) {
        s2d_contents_free(&job->task.contents);
        loader->failures.items[loader->failures.count++] = job;
        s2d_log(&loader->assets->hooks, S2D_LOG_ERROR, "%s",
                s2d_loader_get_failure(loader, loader->failures.count - 1));
    }
}

static void fail(s2d_loader *loader, s2d_load_job *job) {
    s2d_task_fail(&job->task);
    finish(loader, job);
}

static bool hand_out(s2d_loader *loader) {
    const s2d_hooks *hooks = &loader->assets->hooks;
    s2d_load_job *job = s2d_queue_pop(&loader->unread);
    if (!job) {
        return false;
    }
    if (hooks->files.open && !loader->desc.reader_is_thread_safe) {
        s2d_task_read(&job->task, hooks);
    } else if (hooks->files.on_read) {
        hooks->files.on_read(hooks->files.user, job->task.path);
    }
    s2d_loader_hand_over(loader, job);
    return true;
}

/* ---- Taking in ---- */

/* A skeleton's file does not name them. If none is beside it, the game will say where they are, and build it then. */
static bool add_atlases(s2d_loader *loader, s2d_load_job *job) {
    const s2d_allocator *allocator = &loader->assets->hooks.allocator;
    char *path = NULL;
    bool added = s2d_find_armature_atlas(loader->assets, job->task.path, &path);
    job->task.kind = path ? job->task.kind : S2D_FILE_OF_DATA;
    while (added && path) {
        added = s2d_loader_add_job(loader, s2d_copy_text(allocator, path, strlen(path)),
                                   (s2d_load_job){.name = job->task.path, .desc = job->desc}) &&
                s2d_find_next_atlas(loader->assets, &path);
    }
    s2d_free(allocator, path);
    return added;
}

static bool add_named_files(s2d_loader *loader, s2d_load_job *job) {
    bool added = job->task.kind != S2D_FILE_OF_ARMATURE || add_atlases(loader, job);
    for (size_t i = 0; added && i < job->task.named.count; i++) {
        const s2d_named_file *named = &job->task.named.items[i];
        s2d_texture_desc desc = loader->desc.texture;
        desc.filter = desc.filter == S2D_FILTER_DEFAULT && named->nearest ? S2D_FILTER_NEAREST : desc.filter;
        desc.mipmaps = desc.mipmaps || named->mipmaps;
        desc.premultiplied = desc.premultiplied || named->premultiplied;
        added = s2d_loader_add_job(
            loader, s2d_path_beside(&loader->assets->hooks.allocator, job->task.path, named->name),
            (s2d_load_job){.task.role = named->role, .named_by = job, .name = named->name, .desc = desc});
    }
    return added;
}

/* A file that is not where it is said to be is looked for as its owner's load would. */
static void look_elsewhere(s2d_loader *loader, s2d_load_job *job) {
    const char *data_file = job->named_by->task.path;
    bool found = true;
    if (job->task.role == S2D_ROLE_IMAGE) {
        job->texture =
            s2d_texture_load_named(loader->assets, &(s2d_named_image){data_file, job->name, .desc = job->desc});
        found = job->texture != NULL;
    } else if (job->task.role == S2D_ROLE_PART) {
        char *path = s2d_find_named_file(&loader->assets->hooks, data_file, job->name);
        const bool is_same = path && strcmp(path, job->task.path) == 0; /* so it is there, but cannot be read */
        found = path && s2d_loader_add_job(loader, path, (s2d_load_job){.name = job->name, .desc = job->desc});
        if (is_same) {
            finish(loader, job);
            return;
        }
    }
    job->task.failed = false;
    (found ? finish : fail)(loader, job);
}

/* Bytes that are there already stay, as the game may point to them. */
static void give_to_store(s2d_load_job *job) {
    s2d_source *source = job->source;
    s2d_contents *contents = &job->task.contents;
    if (source->contents.file.bytes && source->stamp.hash == job->task.stamp.hash) {
        const s2d_file own = contents->file;
        contents->file = source->contents.file;
        source->contents.file = own;
    }
    s2d_contents_free(&source->contents);
    source->contents = *contents;
    source->stamp = job->task.stamp;
    *contents = (s2d_contents){0};
}

static bool take_in(s2d_loader *loader) {
    s2d_load_job *job = s2d_loader_take(loader, &loader->decoded);
    if (!job) {
        return false;
    }
    if (job->cancelled) {
        s2d_task_free(&job->task);
    } else if (job->task.failed) {
        (job->task.unreadable && job->named_by ? look_elsewhere : finish)(loader, job);
    } else if (!add_named_files(loader, job)) {
        fail(loader, job);
    } else {
        for (size_t i = 0; i < job->task.warnings.count; i++) {
            s2d_log(&loader->assets->hooks, S2D_LOG_WARNING, "%s", job->task.warnings.items[i]);
        }
        give_to_store(job);
        if (job->task.kind == S2D_FILE_OF_DATA) {
            finish(loader, job);
        } else {
            loader->whole_count += job->task.kind != S2D_FILE_OF_IMAGE;
            s2d_queue_push(job->task.kind == S2D_FILE_OF_IMAGE ? &loader->images : &loader->wholes, job);
        }
    }
    return true;
}

/* ---- Textures, within the budget ---- */

static size_t bytes_in_row(int width) {
    return (size_t)(width + 2 * S2D_EXTRUSION) * 4;
}

static size_t bytes_left(const update *u) {
    return u->uploaded < u->loader->desc.upload_bytes ? u->loader->desc.upload_bytes - u->uploaded : 0;
}

/* The next of its textures that are its own to upload. An atlas's images have had jobs of their own. */
static s2d_texture *texture_to_upload(s2d_load_job *job) {
    for (; job->atlas && job->pages_uploaded < job->atlas->contents.pages.count; job->pages_uploaded++) {
        s2d_texture *page = job->atlas->contents.pages.items[job->pages_uploaded];
        if (!page->cache_key) {
            return page;
        }
    }
    return job->pages_uploaded == 0 ? job->texture : NULL;
}

/* A texture on a shared page goes whole. Each update lets something through, however small the budget is. */
static bool upload(update *u) {
    s2d_load_job *job = u->loader->uploading;
    s2d_texture *texture = texture_to_upload(job);
    if (!texture) {
        u->loader->uploading = NULL;
        finish(u->loader, job);
        return true;
    }
    const size_t row_size = bytes_in_row(texture->width), fitting = bytes_left(u) / row_size;
    const size_t left = job->rows_uploaded < texture->height ? (size_t)(texture->height - job->rows_uploaded) : 0;
    const size_t rows = texture->placement.page->shared || fitting >= left ? left
                        : fitting                                          ? fitting
                                                                           : u->uploaded == 0;
    u->uploaded += (rows + (texture->placement.page->shared ? 2 * S2D_EXTRUSION : 0)) * row_size;
    u->budget_spent = rows < left;
    texture->rows_due = job->rows_uploaded + (int)rows;
    s2d_list_remove(&texture->in_uploads);
    s2d_list_push(&texture->assets->uploads, &texture->in_uploads);
    job->rows_uploaded = rows < left ? texture->rows_due : 0;
    job->pages_uploaded += rows == left;
    return true;
}

/* A draw uploads all that is new on a shared page, so a texture is not made before the budget has room for it. */
static bool make_texture(update *u) {
    s2d_loader *loader = u->loader;
    s2d_load_job *job = loader->images.first;
    s2d_contents *contents = &job->source->contents;
    const size_t size = bytes_in_row(contents->image.width) * (size_t)(contents->image.height + 2 * S2D_EXTRUSION);
    u->budget_spent = u->uploaded > 0 && size > bytes_left(u);
    if (u->budget_spent) {
        return true;
    }
    s2d_queue_pop(&loader->images);
    const bool is_ready = contents->image.pixels != NULL;
    job->texture = s2d_texture_load(loader->assets, job->task.path, &job->desc);
    if (!job->texture) {
        fail(loader, job);
        return true;
    }
    if (is_ready && !contents->image.pixels) {
        contents->texture = job->texture;
        contents->texture_changed = job->texture->changed;
    }
    s2d_free(s2d_default_allocator(), contents->image.pixels); /* if the store had the texture already */
    contents->image.pixels = NULL;
    loader->uploading = job;
    return true;
}

static bool make_whole(update *u) {
    s2d_loader *loader = u->loader;
    s2d_load_job *job = loader->wholes.first;
    const s2d_atlas_data *data = job->source->contents.atlas;
    u->budget_spent = u->uploaded > 0 && data && data->pages.count > 0 && data->pages.items[0].pixels;
    if (u->budget_spent) {
        return true;
    }
    s2d_queue_pop(&loader->wholes);
    loader->whole_count--;
    if (job->task.kind == S2D_FILE_OF_ATLAS) {
        job->atlas = s2d_atlas_load(loader->assets, job->task.path, &(s2d_atlas_desc){.texture = job->desc});
    } else if (job->task.kind == S2D_FILE_OF_ARMATURE) {
        job->armature =
            s2d_armature_load(loader->assets, job->task.path, &(s2d_armature_file_desc){.texture = job->desc});
    } else {
        job->font = s2d_font_load(loader->assets, job->task.path, NULL);
    }
    if (job->atlas) {
        loader->uploading = job;
    } else {
        (job->font || job->armature ? finish : fail)(loader, job);
    }
    return true;
}

static bool make_next(update *u) {
    const s2d_loader *loader = u->loader;
    if (u->budget_spent) {
        return false;
    }
    if (loader->uploading || loader->images.first) {
        return loader->uploading ? upload(u) : make_texture(u);
    }
    return loader->wholes.first && loader->progress.files - loader->progress.finished == loader->whole_count &&
           make_whole(u);
}

/* With threads, files are handed out first, to keep those busy. With none, a file is finished before the next is read.
 */
static bool step(update *u) {
    s2d_loader *loader = u->loader;
    if (s2d_loader_start_workers(loader)) {
        return hand_out(loader) || take_in(loader) || make_next(u);
    }
    return take_in(loader) || make_next(u) || s2d_loader_work(loader, NULL) || hand_out(loader);
}

s2d_loader_progress s2d_loader_update(s2d_loader *loader) {
    if (S2D_PRESENT(loader, "loader")) {
        const s2d_error earlier = s2d_error_save();
        const double start = s2d_system_seconds();
        update u = {.loader = loader};
        while (step(&u) && s2d_system_seconds() - start < loader->desc.seconds) {
        }
        s2d_loader_start_workers(loader);
        loader->progress.fraction = s2d_loader_get_progress(loader).fraction;
        s2d_error_restore(&earlier);
    }
    return s2d_loader_get_progress(loader);
}

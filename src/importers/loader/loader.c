/* A loader's lifetime and its list of files. */
#include "importers/loader/loader.h"

#include "base/path.h"

#include <math.h>
#include <string.h>

/* A job that a thread is working on is thrown away when it comes back. */
bool s2d_loader_cancel(s2d_loader *loader) {
    if (!S2D_PRESENT(loader, "loader")) {
        return false;
    }
    for (s2d_load_job *job = loader->newest; job; job = job->older) {
        if (job->is_queued) {
            job->is_queued = false;
            job->cancelled = true;
            s2d_string_map_remove(&loader->by_path, job->source->path);
        }
    }
    s2d_job_queue *const queues[] = {&loader->unread, &loader->undecoded, &loader->decoded, &loader->images,
                                     &loader->wholes};
    for (size_t i = 0; i < S2D_COUNT_OF(queues); i++) {
        for (s2d_load_job *job; (job = s2d_loader_take(loader, queues[i])) != NULL;) {
            s2d_task_free(&job->task);
        }
    }
    loader->uploading = NULL;
    loader->whole_count = 0;
    loader->progress.finished = loader->progress.files;
    return true;
}

static void free_loader(s2d_dependent *in_store) {
    s2d_loader *loader = S2D_OWNER(in_store, s2d_loader, in_store);
    const s2d_allocator *allocator = &loader->assets->hooks.allocator;
    s2d_loader_cancel(loader);
    for (size_t i = 0; i < S2D_MOST_LOADER_THREADS; i++) {
        s2d_thread_join(s2d_default_allocator(), loader->workers[i].thread);
    }
    for (s2d_load_job *job = loader->newest; job; job = job->older) {
        s2d_contents *contents = &job->source->contents;
        contents->texture = contents->texture == job->texture ? NULL : contents->texture;
        s2d_task_free(&job->task);
        s2d_font_release(job->font);
        s2d_armature_release(job->armature);
        s2d_atlas_release(job->atlas);
        s2d_texture_release(job->texture);
        s2d_source_drop(job->source, true);
    }
    s2d_list_remove(&in_store->link);
    s2d_mutex_destroy(allocator, loader->lock);
    s2d_string_map_free(allocator, &loader->by_path);
    S2D_FREE_ARRAY(allocator, &loader->failures);
    s2d_arena_free(&loader->arena);
    s2d_free(allocator, loader);
}

s2d_loader *s2d_loader_create(s2d_assets *assets, const s2d_loader_desc *desc) {
    s2d_loader_desc given = desc ? *desc : (s2d_loader_desc){0};
    if (!S2D_PRESENT(assets, "store") || !s2d_check_filter(given.texture.filter, __func__)) {
        return NULL;
    }
    if (!isfinite(given.seconds) || given.seconds < 0 || given.threads < 0 || given.threads > S2D_MOST_LOADER_THREADS) {
        s2d_fail(__func__, "it takes 0 or more seconds and from 0 to %d threads, not %g and %d",
                 S2D_MOST_LOADER_THREADS, given.seconds, given.threads);
        return NULL;
    }
    given.upload_bytes = given.upload_bytes ? given.upload_bytes : 4 << 20;
    given.seconds = given.seconds > 0 ? given.seconds : 0.004F;
    given.threads = given.no_threads ? 0 : given.threads ? given.threads : 2;
    const s2d_allocator *allocator = &assets->hooks.allocator;
    s2d_mutex *lock = s2d_mutex_create(allocator);
    s2d_loader *loader = lock ? s2d_allocate(allocator, 1, sizeof *loader) : NULL;
    if (!loader) {
        s2d_mutex_destroy(allocator, lock);
        s2d_fail_within(__func__);
        return NULL;
    }
    *loader = (s2d_loader){assets,       {.end = free_loader},
                           given,        {.allocator = *allocator},
                           .lock = lock, .thread_hooks = {*s2d_default_allocator(), .files = assets->given.files}};
    loader->thread_hooks.files.on_read = NULL;
    s2d_list_push(&assets->loaders, &loader->in_store.link);
    return loader;
}

void s2d_loader_destroy(s2d_loader *loader) {
    if (loader) {
        free_loader(&loader->in_store);
    }
}

static bool add_job(s2d_loader *loader, const char *path, const s2d_load_job *model) {
    const s2d_allocator *allocator = &loader->assets->hooks.allocator;
    s2d_load_job *job = S2D_RESERVE(allocator, &loader->failures, loader->progress.files + 1)
                            ? s2d_arena_allocate(&loader->arena, 1, sizeof *job)
                            : NULL;
    s2d_source *source = job || s2d_fail_within(path) ? s2d_source_hold(loader->assets, path, true) : NULL;
    if (!source) {
        return false;
    }
    if (!s2d_string_map_put(allocator, &loader->by_path, source->path, job)) {
        s2d_source_drop(source, true);
        return s2d_fail_within(path);
    }
    *job = *model;
    job->task = (s2d_load_task){source->path, model->task.role, model->desc.premultiplied,
                                .texts.allocator = *s2d_default_allocator()};
    job->source = source;
    job->is_queued = true;
    job->older = loader->newest;
    loader->newest = job;
    loader->progress.files++;
    s2d_queue_push(&loader->unread, job);
    return true;
}

bool s2d_loader_add_job(s2d_loader *loader, char *path, s2d_load_job model) {
    const bool added = path ? s2d_string_map_get(&loader->by_path, path) || add_job(loader, path, &model)
                            : s2d_fail_within(model.name);
    s2d_free(&loader->assets->hooks.allocator, path);
    return added;
}

bool s2d_loader_add(s2d_loader *loader, const char *path) {
    if (!S2D_PRESENT(loader, "loader") || !S2D_PRESENT(path, "path") ||
        !s2d_loader_add_job(loader, s2d_path_normalize(&loader->assets->hooks.allocator, path),
                            (s2d_load_job){.name = path, .desc = loader->desc.texture})) {
        return false;
    }
    loader->progress.fraction = 0;
    return true;
}

s2d_loader_progress s2d_loader_get_progress(const s2d_loader *loader) {
    if (!S2D_PRESENT(loader, "loader")) {
        return (s2d_loader_progress){.fraction = 1, .done = true};
    }
    s2d_loader_progress progress = loader->progress;
    progress.failed = loader->failures.count;
    progress.done = progress.finished == progress.files;
    /* The last share is kept back for the files that are yet to be found. */
    progress.fraction =
        progress.done ? 1 : fmaxf(progress.fraction, (float)progress.finished / (float)(progress.files + 1));
    return progress;
}

const char *s2d_loader_get_failure(const s2d_loader *loader, size_t index) {
    if (!S2D_PRESENT(loader, "loader") ||
        !(index < loader->failures.count ||
          s2d_fail(__func__, "there is no failure %zu: it has %zu", index, loader->failures.count))) {
        return "";
    }
    const s2d_load_task *task = &loader->failures.items[index]->task;
    return task->error ? task->error : task->path;
}

const void *s2d_loader_get_bytes(const s2d_loader *loader, const char *path, size_t *size) {
    if (!S2D_PRESENT(loader, "loader") || !S2D_PRESENT(path, "path") || !S2D_PRESENT(size, "size pointer")) {
        return NULL;
    }
    char *normal = s2d_path_normalize(&loader->assets->hooks.allocator, path);
    const s2d_load_job *job = normal ? s2d_string_map_get(&loader->by_path, normal) : NULL;
    const s2d_file file = job && job->ready ? job->source->contents.file : (s2d_file){0};
    if (file.bytes) {
        *size = file.size;
    } else if (normal) {
        s2d_fail(normal, "the loader does not have it ready");
    } else {
        s2d_fail_within(path);
    }
    s2d_free(&loader->assets->hooks.allocator, normal);
    return file.bytes;
}

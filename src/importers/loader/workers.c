/* A loader's threads. Each takes jobs until there are none, and then ends, so an idle loader has no thread. */
#include "importers/loader/loader.h"

void s2d_loader_hand_over(s2d_loader *loader, s2d_load_job *job) {
    s2d_mutex_lock(loader->lock);
    s2d_queue_push(&loader->undecoded, job);
    s2d_mutex_unlock(loader->lock);
}

s2d_load_job *s2d_loader_take(s2d_loader *loader, s2d_job_queue *queue) {
    s2d_mutex_lock(loader->lock);
    s2d_load_job *job = s2d_queue_pop(queue);
    s2d_mutex_unlock(loader->lock);
    return job;
}

bool s2d_loader_work(s2d_loader *loader, s2d_worker *worker) {
    s2d_mutex_lock(loader->lock);
    s2d_load_job *job = s2d_queue_pop(&loader->undecoded);
    if (worker) {
        worker->running = job != NULL;
    }
    s2d_mutex_unlock(loader->lock);
    if (!job) {
        return false;
    }
    if (!job->task.contents.file.bytes && !job->task.failed) {
        s2d_task_read(&job->task,
                      worker || !loader->thread_hooks.files.open ? &loader->thread_hooks : &loader->assets->hooks);
    }
    s2d_task_decode(&job->task);
    s2d_mutex_lock(loader->lock);
    s2d_queue_push(&loader->decoded, job);
    s2d_mutex_unlock(loader->lock);
    return true;
}

static void run(void *user) {
    s2d_worker *worker = user;
    while (s2d_loader_work(worker->loader, worker)) {
    }
}

bool s2d_loader_start_workers(s2d_loader *loader) {
    const s2d_allocator *heap = s2d_default_allocator();
    bool any = false;
    s2d_mutex_lock(loader->lock);
    const s2d_load_job *waiting = loader->undecoded.first;
    for (s2d_worker *worker = loader->workers; worker < loader->workers + loader->desc.threads; worker++) {
        if (!worker->running) {
            s2d_thread_join(heap, worker->thread); /* which needs the lock no more */
            worker->loader = loader;
            worker->thread = waiting ? s2d_thread_start(heap, run, worker) : NULL;
            worker->running = worker->thread != NULL;
            waiting = waiting ? waiting->next : NULL;
        }
        any = any || worker->running;
    }
    s2d_mutex_unlock(loader->lock);
    return any;
}

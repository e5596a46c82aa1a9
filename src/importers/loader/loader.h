/* The inside of s2d_loader. A job goes through the queues in their order here, skipping those that it does not need. */
#ifndef S2D_IMPORTERS_LOADER_LOADER_H
#define S2D_IMPORTERS_LOADER_LOADER_H

#include "importers/loader/task.h"
#include "platform/thread.h"

#include <scene2d/armature.h>
#include <scene2d/font.h>
#include <scene2d/loader.h>

enum { S2D_MOST_LOADER_THREADS = 16 };

typedef struct s2d_load_job {
    s2d_load_task task;         /* a thread's alone, from when it takes the job until it has put it in `decoded` */
    struct s2d_load_job *next;  /* in its queue */
    struct s2d_load_job *older; /* of all */
    s2d_source *source;         /* kept */
    const struct s2d_load_job *named_by;
    const char *name; /* there */
    s2d_texture_desc desc;
    bool is_queued, cancelled, ready;

    /* What it has become, each with a reference. */
    s2d_texture *texture;
    s2d_atlas *atlas;
    s2d_font *font;
    s2d_armature *armature;
    size_t pages_uploaded;
    int rows_uploaded;
} s2d_load_job;

typedef struct s2d_job_queue {
    s2d_load_job *first, *last;
} s2d_job_queue;

typedef struct s2d_worker {
    struct s2d_loader *loader;
    s2d_thread *thread;
    bool running; /* under the lock */
} s2d_worker;

struct s2d_loader {
    s2d_assets *assets;
    s2d_dependent in_store;
    s2d_loader_desc desc; /* defaults filled in */
    s2d_arena arena;      /* has the jobs */
    s2d_load_job *newest;
    s2d_string_map by_path;
    s2d_loader_progress progress;
    S2D_ARRAY(const s2d_load_job *) failures; /* with room for every job */

    s2d_job_queue unread;
    s2d_job_queue undecoded, decoded; /* under the lock */
    s2d_job_queue images;             /* that wait for their share of the upload budget */
    s2d_job_queue wholes;             /* atlases, fonts and armatures, which wait for their images */
    size_t whole_count;
    s2d_load_job *uploading;

    s2d_mutex *lock;
    s2d_hooks thread_hooks;
    s2d_worker workers[S2D_MOST_LOADER_THREADS];
};

static inline void s2d_queue_push(s2d_job_queue *queue, s2d_load_job *job) {
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static inline s2d_load_job *s2d_queue_pop(s2d_job_queue *queue) {
    s2d_load_job *job = queue->first;
    queue->first = job ? job->next : NULL;
    return job;
}

/* ---- loader.c ---- */

/* `model` has the role, the desc and who names it. It takes `path`, which may be NULL from a failed allocation. */
bool s2d_loader_add_job(s2d_loader *loader, char *path, s2d_load_job model);

/* ---- workers.c ---- */

void s2d_loader_hand_over(s2d_loader *loader, s2d_load_job *job);
/* Starts threads while there are jobs for them. False if none is running then. */
bool s2d_loader_start_workers(s2d_loader *loader);
/* Does a thread's work on the next job. False if there is none. */
bool s2d_loader_work(s2d_loader *loader, s2d_worker *worker);
s2d_load_job *s2d_loader_take(s2d_loader *loader, s2d_job_queue *queue);

#endif

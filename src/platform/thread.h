/* Threads and a lock, from POSIX or Win32. */
#ifndef S2D_PLATFORM_THREAD_H
#define S2D_PLATFORM_THREAD_H

#include <scene2d/hooks.h>

typedef struct s2d_thread s2d_thread;
typedef struct s2d_mutex s2d_mutex;

/* NULL if there is no memory, and where there are no threads, as on the web. */
s2d_thread *s2d_thread_start(const s2d_allocator *allocator, void (*run)(void *user), void *user);
/* Waits for it to end, and frees it. NULL is ignored. */
void s2d_thread_join(const s2d_allocator *allocator, s2d_thread *thread);

s2d_mutex *s2d_mutex_create(const s2d_allocator *allocator);
/* NULL is ignored. */
void s2d_mutex_destroy(const s2d_allocator *allocator, s2d_mutex *mutex);
void s2d_mutex_lock(s2d_mutex *mutex);
void s2d_mutex_unlock(s2d_mutex *mutex);

/* One of the platform's services: frees what the others have kept for this thread. */
void s2d_end_platform_thread(void);

#endif

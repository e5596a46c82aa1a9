#include "platform/thread.h"

#include "base/error.h"
#include "base/memory.h"

#ifdef _WIN32
#include <process.h>
#include <windows.h>
typedef HANDLE system_thread;
typedef SRWLOCK system_mutex;
#else
#include <pthread.h>
typedef pthread_t system_thread;
typedef pthread_mutex_t system_mutex;
#endif

struct s2d_thread {
    system_thread handle;
    void (*run)(void *user);
    void *user;
};

struct s2d_mutex {
    system_mutex lock;
};

#ifdef _WIN32
static unsigned __stdcall enter(void *argument) {
    const s2d_thread *thread = argument;
    thread->run(thread->user);
    s2d_end_platform_thread();
    return 0;
}

static bool start(s2d_thread *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

static void join(s2d_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

static bool begin_mutex(s2d_mutex *mutex) {
    InitializeSRWLock(&mutex->lock);
    return true;
}

static void end_mutex(s2d_mutex *mutex) {
    (void)mutex;
}

void s2d_mutex_lock(s2d_mutex *mutex) {
    AcquireSRWLockExclusive(&mutex->lock);
}

void s2d_mutex_unlock(s2d_mutex *mutex) {
    ReleaseSRWLockExclusive(&mutex->lock);
}
#else
static void *enter(void *argument) {
    const s2d_thread *thread = argument;
    thread->run(thread->user);
    s2d_end_platform_thread();
    return NULL;
}

static bool start(s2d_thread *thread) {
    return pthread_create(&thread->handle, NULL, enter, thread) == 0;
}

static void join(s2d_thread *thread) {
    (void)pthread_join(thread->handle, NULL);
}

static bool begin_mutex(s2d_mutex *mutex) {
    return pthread_mutex_init(&mutex->lock, NULL) == 0;
}

static void end_mutex(s2d_mutex *mutex) {
    (void)pthread_mutex_destroy(&mutex->lock);
}

void s2d_mutex_lock(s2d_mutex *mutex) {
    (void)pthread_mutex_lock(&mutex->lock);
}

void s2d_mutex_unlock(s2d_mutex *mutex) {
    (void)pthread_mutex_unlock(&mutex->lock);
}
#endif

s2d_thread *s2d_thread_start(const s2d_allocator *allocator, void (*run)(void *user), void *user) {
    s2d_thread *thread = s2d_allocate(allocator, 1, sizeof *thread);
    if (!thread) {
        return NULL;
    }
    thread->run = run;
    thread->user = user;
    if (!start(thread)) {
        s2d_free(allocator, thread);
        return NULL;
    }
    return thread;
}

void s2d_thread_join(const s2d_allocator *allocator, s2d_thread *thread) {
    if (thread) {
        join(thread);
        s2d_free(allocator, thread);
    }
}

s2d_mutex *s2d_mutex_create(const s2d_allocator *allocator) {
    s2d_mutex *mutex = s2d_allocate(allocator, 1, sizeof *mutex);
    if (mutex && !begin_mutex(mutex)) {
        s2d_free(allocator, mutex);
        s2d_fail("out of memory", "the system cannot make a lock");
        return NULL;
    }
    return mutex;
}

void s2d_mutex_destroy(const s2d_allocator *allocator, s2d_mutex *mutex) {
    if (mutex) {
        end_mutex(mutex);
        s2d_free(allocator, mutex);
    }
}

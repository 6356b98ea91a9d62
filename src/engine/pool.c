#include "engine/pool.h"

#include "base/arithmetic.h"
#include "base/clock.h"
#include "base/cpu.h"
#include "base/memory.h"
#include "base/thread.h"

#include <assert.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

/* How long a thread with nothing to do polls before it sleeps. The passes of one step follow each
 * other within microseconds, while waking a sleeper takes tens of them. */
#define SPIN_SECONDS 150e-6

enum { POLLS_BETWEEN_YIELDS = 64 };

/* The caller is worker 0. A run gives each worker a range of tasks. One that has finished its own
 * steals from the others, so a worker that the system has not scheduled delays nobody. */
struct worker {
    _Atomic uint64_t range; /* the next task in the low half, the end in the high half */
    struct pool *pool;
    pthread_t thread;
    char padding[CPU_CACHE_LINE];
};

struct pool {
    atomic_int threads;
    int started; /* workers with a thread */
    pool_task *run;
    void *context;
    atomic_uint generation; /* rises with each run */
    atomic_bool closing;
    char padding[CPU_CACHE_LINE];
    atomic_uint unfinished;
    atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t changed; /* `generation` has risen, or `unfinished` has reached 0 */
    struct worker workers[];
};

static void cpu_pause(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* Waits until `counter` equals `value`, or with `equal` false until it differs. */
static void wait_for(struct pool *pool, atomic_uint *counter, unsigned value, bool equal)
{
    for (double deadline = 0; deadline == 0 || clock_now() < deadline; sched_yield()) {
        for (int poll = 0; poll < POLLS_BETWEEN_YIELDS; poll++, cpu_pause())
            if ((atomic_load(counter) == value) == equal)
                return;
        if (deadline == 0)
            deadline = clock_now() + SPIN_SECONDS;
    }
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while ((atomic_load(counter) == value) != equal)
        pthread_cond_wait(&pool->changed, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void wake_sleepers(struct pool *pool)
{
    if (atomic_load(&pool->sleepers) == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
}

/* The worker's next task, or -1. */
static int claim(struct worker *worker)
{
    uint64_t range = atomic_load(&worker->range);
    while ((uint32_t)range < range >> 32)
        if (atomic_compare_exchange_weak(&worker->range, &range, range + 1))
            return (int)(uint32_t)range;
    return -1;
}

static void work(struct pool *pool, int own_index)
{
    int threads = atomic_load(&pool->threads);
    unsigned done = 0;
    for (int i = 0; i < threads; i++)
        for (int task; (task = claim(&pool->workers[(own_index + i) % threads])) >= 0; done++)
            pool->run(pool->context, task);
    if (done > 0 && atomic_fetch_sub(&pool->unfinished, done) == done && own_index != 0)
        wake_sleepers(pool);
}

static void *worker_main(void *context)
{
    struct worker *worker = context;
    struct pool *pool = worker->pool;
    for (;;) {
        unsigned generation = atomic_load(&pool->generation);
        if (atomic_load(&pool->closing))
            return NULL;
        work(pool, (int)(worker - pool->workers));
        wait_for(pool, &pool->generation, generation, false);
    }
}

static void start_workers(struct pool *pool)
{
    struct error ignored;
    while (pool->started < atomic_load(&pool->threads)) {
        struct worker *worker = &pool->workers[pool->started];
        worker->pool = pool;
        if (thread_start(&worker->thread, worker_main, worker, &ignored))
            pool->started++;
        else
            atomic_store(&pool->threads, pool->started);
    }
}

struct pool *pool_create(int threads, struct error *error)
{
    threads = min_int(threads > 0 ? threads : cpu_count(), POOL_THREAD_LIMIT);
    struct pool *pool =
        memory_new(1, sizeof *pool + (size_t)threads * sizeof(struct worker), error);
    if (!pool)
        return NULL;
    atomic_init(&pool->threads, threads);
    pool->started = 1;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    return pool;
}

void pool_destroy(struct pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->closing, true);
    atomic_fetch_add(&pool->generation, 1);
    wake_sleepers(pool);
    for (int worker = 1; worker < pool->started; worker++)
        pthread_join(pool->workers[worker].thread, NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pool_threads(const struct pool *pool)
{
    return pool->threads;
}

int pool_threads_started(const struct pool *pool)
{
    return pool->started;
}

void pool_run(struct pool *pool, int tasks, pool_task *run, void *context)
{
    if (tasks <= 1 || pool->threads == 1) {
        for (int task = 0; task < tasks; task++)
            run(context, task);
        return;
    }
    assert(atomic_load(&pool->unfinished) == 0); /* runs do not nest */
    start_workers(pool);
    pool->run = run;
    pool->context = context;
    atomic_store(&pool->unfinished, (unsigned)tasks);
    uint64_t workers = (uint64_t)min_int(pool->started, tasks);
    for (uint64_t worker = 0; worker < workers; worker++) {
        uint64_t first = worker * (uint64_t)tasks / workers;
        uint64_t end = (worker + 1) * (uint64_t)tasks / workers;
        atomic_store_explicit(&pool->workers[worker].range, first | end << 32,
                              memory_order_release);
    }
    atomic_fetch_add(&pool->generation, 1);
    wake_sleepers(pool);
    work(pool, 0);
    wait_for(pool, &pool->unfinished, 0, true);
}

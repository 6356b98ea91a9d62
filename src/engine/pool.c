#include "engine/pool.h"

#include "base/arithmetic.h"
#include "base/clock.h"
#include "base/cpu.h"
#include "base/memory.h"
#include "base/thread.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

/* How long a thread with nothing to do polls before it sleeps. The passes of one step follow each
 * other within microseconds, while waking a sleeper takes tens of them. */
#define SPIN_SECONDS 150e-6

enum { POLLS_BETWEEN_YIELDS = 64 };

/* Each thread has a seat, and the caller has seat 0. A run deals its tasks out to the seats in
 * ranges. A thread that has finished its own range helps with the others, so a worker that the
 * system has not scheduled delays nobody. */
struct seat {
    _Atomic uint64_t range; /* the next task in the low half, the end in the high half */
    struct pool *pool;
    pthread_t thread;
    char own_line[CPU_CACHE_LINE];
};

struct pool {
    atomic_int threads;
    int started; /* seats with a thread */
    pool_task *run;
    void *context;
    atomic_uint round; /* rises with each run */
    atomic_bool closing;
    char own_line[CPU_CACHE_LINE];
    atomic_uint unfinished;
    atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t changed; /* `round` has risen, or `unfinished` has reached 0 */
    struct seat seats[];
};

static void relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* Waits until `counter` equals `value`, or with `equal` false until it differs. */
static void await(struct pool *pool, atomic_uint *counter, unsigned value, bool equal)
{
    for (double deadline = 0; deadline == 0 || clock_now() < deadline; sched_yield()) {
        for (int poll = 0; poll < POLLS_BETWEEN_YIELDS; poll++, relax())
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

static void announce(struct pool *pool)
{
    if (atomic_load(&pool->sleepers) == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
}

/* The seat's next task, or -1. */
static int claim(struct seat *seat)
{
    uint64_t range = atomic_load(&seat->range);
    while ((uint32_t)range < range >> 32)
        if (atomic_compare_exchange_weak(&seat->range, &range, range + 1))
            return (int)(uint32_t)range;
    return -1;
}

static void work(struct pool *pool, int own_seat)
{
    int threads = atomic_load(&pool->threads);
    unsigned done = 0;
    for (int i = 0; i < threads; i++)
        for (int task; (task = claim(&pool->seats[(own_seat + i) % threads])) >= 0; done++)
            pool->run(pool->context, task);
    if (done > 0 && atomic_fetch_sub(&pool->unfinished, done) == done && own_seat != 0)
        announce(pool);
}

static void *worker_main(void *context)
{
    struct seat *seat = context;
    struct pool *pool = seat->pool;
    for (;;) {
        unsigned round = atomic_load(&pool->round);
        if (atomic_load(&pool->closing))
            return NULL;
        work(pool, (int)(seat - pool->seats));
        await(pool, &pool->round, round, false);
    }
}

static void start_workers(struct pool *pool)
{
    struct error ignored;
    while (pool->started < atomic_load(&pool->threads)) {
        struct seat *seat = &pool->seats[pool->started];
        seat->pool = pool;
        if (thread_start(&seat->thread, worker_main, seat, &ignored))
            pool->started++;
        else
            atomic_store(&pool->threads, pool->started);
    }
}

struct pool *pool_create(int threads, struct error *error)
{
    threads = min_int(threads > 0 ? threads : cpu_count(), POOL_THREAD_LIMIT);
    struct pool *pool = memory_new(1, sizeof *pool + (size_t)threads * sizeof(struct seat), error);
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
    atomic_fetch_add(&pool->round, 1);
    announce(pool);
    for (int seat = 1; seat < pool->started; seat++)
        pthread_join(pool->seats[seat].thread, NULL);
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
    start_workers(pool);
    pool->run = run;
    pool->context = context;
    atomic_store(&pool->unfinished, (unsigned)tasks);
    uint64_t seats = (uint64_t)min_int(pool->started, tasks);
    for (uint64_t seat = 0; seat < seats; seat++) {
        uint64_t first = seat * (uint64_t)tasks / seats;
        uint64_t end = (seat + 1) * (uint64_t)tasks / seats;
        atomic_store_explicit(&pool->seats[seat].range, first | end << 32, memory_order_release);
    }
    atomic_fetch_add(&pool->round, 1);
    announce(pool);
    work(pool, 0);
    await(pool, &pool->unfinished, 0, true);
}

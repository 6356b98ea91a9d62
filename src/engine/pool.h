/* Persistent worker threads that share numbered tasks with their caller. Threads start when first
 * needed; if some cannot be started, the pool goes on with fewer. */
#ifndef SILT_ENGINE_POOL_H
#define SILT_ENGINE_POOL_H

#include "base/error.h"

enum { POOL_THREAD_LIMIT = 256 };

struct pool;

typedef void pool_task(void *context, int task);

/* `threads` counts the caller; 0 means as many as the process may use. */
struct pool *pool_create(int threads, struct error *error);
void pool_destroy(struct pool *pool);
int pool_threads(const struct pool *pool);

/* How many of them are running: 1 until some run has had more than one task. */
int pool_threads_started(const struct pool *pool);

/* Calls `run` for each task from 0 to `tasks` - 1, in any order and on any thread, and returns when
 * all are done. A single task runs on the caller and wakes nobody. Tasks must not wait for each
 * other. A thread tends to get the same task numbers each time, which keeps its cache warm. */
void pool_run(struct pool *pool, int tasks, pool_task *run, void *context);

#endif

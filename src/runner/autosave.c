#include "runner/autosave.h"

#include "base/memory.h"
#include "base/thread.h"
#include "io/autosave_folder.h"
#include "io/snapshot.h"

#include <stdlib.h>
#include <string.h>

struct job {
    struct job *next;
    char slot[SLOT_NAME_SIZE];
    struct snapshot snapshot;
};

struct autosave {
    char slot[SLOT_NAME_SIZE];
    pthread_t thread;

    pthread_mutex_t lock; /* of all below */
    pthread_cond_t changed;
    struct job *waiting; /* oldest first, and at most one for a slot */
    bool writing;
    bool closing;
    struct error failure; /* not yet reported */
};

static void free_job(struct job *job)
{
    buffer_free(&job->snapshot.body);
    free(job);
}

/* Returns NULL when it is time to end. */
static struct job *await_job(struct autosave *autosave)
{
    pthread_mutex_lock(&autosave->lock);
    while (!autosave->waiting && !autosave->closing)
        pthread_cond_wait(&autosave->changed, &autosave->lock);
    struct job *job = autosave->waiting;
    if (job)
        autosave->waiting = job->next;
    autosave->writing = job != NULL;
    pthread_mutex_unlock(&autosave->lock);
    return job;
}

static void *serve(void *context)
{
    struct autosave *autosave = context;
    struct save_claim claim = {.fd = -1};
    for (struct job *job; (job = await_job(autosave));) {
        struct error error;
        bool saved = autosave_folder_write(job->slot, &job->snapshot, &claim, &error);
        free_job(job);

        pthread_mutex_lock(&autosave->lock);
        if (!saved)
            autosave->failure = error;
        autosave->writing = false;
        pthread_cond_broadcast(&autosave->changed);
        pthread_mutex_unlock(&autosave->lock);
    }
    autosave_folder_release(&claim);
    return NULL;
}

static void free_autosave(struct autosave *autosave)
{
    pthread_cond_destroy(&autosave->changed);
    pthread_mutex_destroy(&autosave->lock);
    free(autosave);
}

struct autosave *autosave_create(struct error *error)
{
    struct autosave *autosave = memory_new(1, sizeof *autosave, error);
    if (!autosave)
        return NULL;
    pthread_mutex_init(&autosave->lock, NULL);
    pthread_cond_init(&autosave->changed, NULL);
    autosave_next_slot(autosave);
    if (thread_start(&autosave->thread, serve, autosave, error))
        return autosave;
    free_autosave(autosave);
    return NULL;
}

void autosave_destroy(struct autosave *autosave)
{
    if (!autosave)
        return;
    pthread_mutex_lock(&autosave->lock);
    autosave->closing = true;
    pthread_cond_broadcast(&autosave->changed);
    pthread_mutex_unlock(&autosave->lock);
    pthread_join(autosave->thread, NULL);
    free_autosave(autosave);
}

/* A copy that still waits for the same slot is out of date, so a slow disk builds no backlog. */
static void enqueue(struct autosave *autosave, struct job *job)
{
    pthread_mutex_lock(&autosave->lock);
    struct job **place = &autosave->waiting;
    while (*place && strcmp((*place)->slot, job->slot) != 0)
        place = &(*place)->next;
    struct job *outdated = *place;
    *place = job;
    pthread_cond_broadcast(&autosave->changed);
    pthread_mutex_unlock(&autosave->lock);
    if (outdated)
        free_job(outdated);
}

bool autosave_begin(struct autosave *autosave, struct simulation *simulation, struct error *error)
{
    struct job *job = memory_new(1, sizeof *job, error);
    if (!job)
        return false;
    if (!snapshot_take(&job->snapshot, simulation, error)) {
        free_job(job);
        return false;
    }
    memcpy(job->slot, autosave->slot, sizeof job->slot);
    enqueue(autosave, job);
    return true;
}

bool autosave_check(struct autosave *autosave, bool wait, struct error *error)
{
    pthread_mutex_lock(&autosave->lock);
    while (wait && (autosave->waiting || autosave->writing))
        pthread_cond_wait(&autosave->changed, &autosave->lock);
    struct error failure = autosave->failure;
    autosave->failure.kind = ERROR_NONE;
    pthread_mutex_unlock(&autosave->lock);
    return failure.kind == ERROR_NONE || FAIL_RUNTIME(error, "autosave failed: %s", failure.text);
}

void autosave_next_slot(struct autosave *autosave)
{
    autosave_folder_name_slot(autosave->slot);
}

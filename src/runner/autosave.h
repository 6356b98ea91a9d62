/* Autosaves: a slot for each edited world of each running copy, in a folder of bounded size. */
#ifndef SILT_RUNNER_AUTOSAVE_H
#define SILT_RUNNER_AUTOSAVE_H

#include "io/file.h"
#include "world/world.h"

#include <time.h>

struct saved_world {
    char path[PATH_SIZE];
    time_t time;
    size_t bytes;
    char summary[WORLD_TITLE_SIZE + 64]; /* solver, size, step and title */
};

/* Newest first; free() the list. No folder means no saves. */
bool autosave_list(struct saved_world **saves, size_t *count, struct error *error);

struct autosave;

struct autosave *autosave_create(struct error *error);

/* Waits for a write that is under way. */
void autosave_destroy(struct autosave *autosave);

/* Copies the world and returns; another thread compresses and writes it. */
bool autosave_begin(struct autosave *autosave, struct world *world, struct error *error);

/* False, once, if a write has failed. With `wait`, the write under way is finished first. */
bool autosave_check(struct autosave *autosave, bool wait, struct error *error);

/* Later saves go to a new slot, so that the world saved so far is kept. */
void autosave_next_slot(struct autosave *autosave);

#endif

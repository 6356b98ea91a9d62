/* Saves worlds in the background: a slot for each edited world of each running copy. */
#ifndef SILT_RUNNER_AUTOSAVE_H
#define SILT_RUNNER_AUTOSAVE_H

#include "io/autosave_folder.h"

struct autosave;

struct autosave *autosave_create(struct error *error);

/* Finishes the writes that were begun. */
void autosave_destroy(struct autosave *autosave);

/* Copies the world and returns; another thread compresses and writes it. */
bool autosave_begin(struct autosave *autosave, struct simulation *simulation, struct error *error);

/* False, once, if a write has failed. With `wait`, the write under way is finished first. */
bool autosave_check(struct autosave *autosave, bool wait, struct error *error);

/* Later saves go to a new slot, so that the world saved so far is kept. */
void autosave_next_slot(struct autosave *autosave);

#endif

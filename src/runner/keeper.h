/* Decides when a world is autosaved. */
#ifndef SILT_RUNNER_KEEPER_H
#define SILT_RUNNER_KEEPER_H

#include "runner/autosave.h"

struct keeper {
    struct autosave *autosave; /* NULL if none are kept */
    bool was_edited;
    double save_time;  /* when the next autosave is due */
    double check_time; /* when to ask how the last one went */
    double delay;
};

/* Each world gets a slot of its own, once it is edited. */
void keeper_begin_world(struct keeper *keeper);
void keeper_note_edit(struct keeper *keeper, struct world *world);

/* As runner_tend() and runner_save_now(). */
bool keeper_tend(struct keeper *keeper, struct world *world, double *deadline, struct error *error);
bool keeper_save_now(struct keeper *keeper, struct world *world, struct error *error);

#endif

/* Lets a live command come before the conditions of its step, although these have been read.
 *
 * A recording replays a live command as `at STEP`, which precedes the triggers of that step. But
 * whoever types it has already been shown the step with its triggers done. So all that reading the
 * conditions changes is saved first; the live command takes that back, and they are read again.
 * Most readings change only the progress of the game, and then nothing more is saved. */
#ifndef SILT_SIMULATION_ROLLBACK_H
#define SILT_SIMULATION_ROLLBACK_H

#include "simulation/state.h"

/* Before the conditions are read. */
bool rollback_open(struct simulation *simulation, struct error *error);

/* Before the reading changes the world: by this command, or with NULL in another way. */
bool rollback_prepare(struct simulation *simulation, const struct command *command,
                      struct error *error);

/* Whether the reading has changed the world. */
bool rollback_has_world(const struct rollback *rollback);

/* Takes the reading back, and closes the rollback. */
bool rollback_apply(struct simulation *simulation, struct error *error);

#endif

/* The order of things within a step. Scheduled, replayed, live and triggered commands all pass
 * through here. */
#ifndef SILT_SIMULATION_STEP_H
#define SILT_SIMULATION_STEP_H

#include "simulation/state.h"

/* The `at` commands that are due, which are all that opening a scene does of its first step. */
bool step_run_scheduled(struct simulation *simulation, struct error *error);

/* The rest of the first step, unless that has been done. */
bool step_start(struct simulation *simulation, struct error *error);

/* Sources, drains and physics, and then the commands of the step that is reached. */
bool step_advance(struct simulation *simulation, struct error *error);

/* A live command. A wrong one changes nothing. */
bool step_apply_live(struct simulation *simulation, const struct command *command,
                     struct error *error);

#endif

/* The commands for solvers with particles: `body`, `drive` and `stir`. */
#ifndef SILT_WORLD_BODIES_H
#define SILT_WORLD_BODIES_H

#include "simulation/stage.h"

bool bodies_add_part(struct stage *stage, const struct command *command,
                     struct mass_balance *balance, struct error *error);
void bodies_remove(struct stage *stage, int body);

/* Reads a `drive` command without applying it. */
bool bodies_read_drive(const struct stage *stage, const struct command *command, int *body,
                       struct drive *drive, struct error *error);
bool bodies_drive(struct stage *stage, const struct command *command, struct error *error);
bool bodies_stir(struct stage *stage, const struct command *command, struct error *error);

#endif

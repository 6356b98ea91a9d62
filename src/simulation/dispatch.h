/* Hands a command to its verb, wherever it came from. */
#ifndef SILT_SIMULATION_DISPATCH_H
#define SILT_SIMULATION_DISPATCH_H

#include "simulation/state.h"

/* A failure changes nothing. */
bool dispatch(struct simulation *simulation, const struct command *command, struct error *error);

#endif

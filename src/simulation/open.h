/* Builds a simulation from a scene, or from a snapshot and the lines that follow it. */
#ifndef SILT_SIMULATION_OPEN_H
#define SILT_SIMULATION_OPEN_H

#include "simulation/options.h"
#include "simulation/state.h"

/* `simulation` is new, and `body` is NULL or the sections of a snapshot. */
bool open_scene(struct simulation *simulation, const struct reader *body, const struct scene *scene,
                const struct simulation_options *options, struct error *error);

#endif

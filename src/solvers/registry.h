/* The list of solvers. The first is the default. */
#ifndef SILT_SOLVERS_REGISTRY_H
#define SILT_SOLVERS_REGISTRY_H

#include "model/solver.h"

/* Ends with NULL. */
extern const struct solver *const solver_registry[];

/* The one that a bare `silt` opens. */
extern const struct solver *const solver_for_play;

const struct solver *solver_find(const char *name, struct error *error);

#endif

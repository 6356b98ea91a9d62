/* The list of solvers. The first is the default. */
#ifndef SILT_SOLVERS_REGISTRY_H
#define SILT_SOLVERS_REGISTRY_H

#include "model/solver.h"

/* Ends with NULL. */
extern const struct solver *const solver_registry[];

const struct solver *solver_find(const char *name, struct error *error);

#endif

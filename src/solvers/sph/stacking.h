/* Solves the contacts of bodies to convergence. A few sweeps of sequential impulses leave a stack
 * creeping, and let a heavy body sink into a light one. */
#ifndef SILT_SOLVERS_SPH_STACKING_H
#define SILT_SOLVERS_SPH_STACKING_H

#include "solvers/sph/backend.h"

bool sph_contacts_converge(struct sph_rigid *rigid, struct error *error);

#endif

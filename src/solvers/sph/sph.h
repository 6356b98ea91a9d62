/* Divergence-free SPH in 2D and 3D, with several fluids and rigid bodies. */
#ifndef SILT_SOLVERS_SPH_SPH_H
#define SILT_SOLVERS_SPH_SPH_H

#include "model/solver.h"

extern const struct solver sph_solver;

#endif

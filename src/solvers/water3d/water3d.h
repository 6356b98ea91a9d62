/* A liquid in a box of cubic cells, with momentum, pressure and surface tension. */
#ifndef SILT_SOLVERS_WATER3D_WATER3D_H
#define SILT_SOLVERS_WATER3D_WATER3D_H

#include "model/solver.h"

extern const struct solver water3d_solver;

#endif

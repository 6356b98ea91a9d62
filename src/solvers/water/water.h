/* Cellular water: a cell is a wall, or holds a fill level that falls, spreads and is pushed up. */
#ifndef SILT_SOLVERS_WATER_WATER_H
#define SILT_SOLVERS_WATER_WATER_H

#include "model/solver.h"

extern const struct solver water_solver;

#endif

/* Powders, liquids, gases and their reactions, as a block cellular automaton. The grid is cut into
 * blocks of 2x2 cells that shift by one cell along both axes on alternate steps (Margolus
 * neighbourhoods). A block's next state depends on its own cells and dice alone, so movement
 * conserves every material and blocks can be done in any order. */
#ifndef SILT_SOLVERS_SAND_SAND_H
#define SILT_SOLVERS_SAND_SAND_H

#include "model/solver.h"

extern const struct solver sand_solver;

#endif

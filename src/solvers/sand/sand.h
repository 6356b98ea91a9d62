/* Powders, liquids, gases and their reactions: the automaton of solvers/margolus, and no more. */
#ifndef SILT_SOLVERS_SAND_SAND_H
#define SILT_SOLVERS_SAND_SAND_H

#include "model/solver.h"

extern const struct solver sand_solver;

#endif

/* Powders, liquids, gases and their reactions: the automaton of solvers/margolus, and no more. */
#ifndef SILT_SOLVERS_SAND_SAND_H
#define SILT_SOLVERS_SAND_SAND_H

#include "model/solver.h"

/* The places of a reaction's values. */
enum { SAND_CHANCE, SAND_SIDE, SAND_BLAST, SAND_REACTION_KEY_COUNT };

extern const struct solver sand_solver;

#endif

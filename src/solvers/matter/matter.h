/* The materials of `sand`, with heat and with liquids under pressure. */
#ifndef SILT_SOLVERS_MATTER_MATTER_H
#define SILT_SOLVERS_MATTER_MATTER_H

#include "model/solver.h"

extern const struct solver matter_solver;

#endif

/* One step of the automaton over the awake chunks, and the choice of those that stay awake. */
#ifndef SILT_SOLVERS_MARGOLUS_SWEEP_H
#define SILT_SOLVERS_MARGOLUS_SWEEP_H

#include "solvers/margolus/state.h"

/* Leaves in `total` what all stripes found. */
void margolus_sweep_run(struct margolus *automaton, uint64_t step);

#endif

/* One step of `matter`: the blocks with their heat, the flights, the pressure and the jets. */
#ifndef SILT_SOLVERS_MATTER_STEP_H
#define SILT_SOLVERS_MATTER_STEP_H

#include "solvers/matter/state.h"

/* Makes the automaton tell heat and regions what it does. */
void matter_step_observe(struct matter *matter);

/* As in struct solver. */
bool matter_step(void *state, uint64_t step, struct mass_balance *balance, struct error *error);

#endif

/* Solids do not fall, so a drop that sets in the air would hang there. It is put down instead. */
#ifndef SILT_SOLVERS_MATTER_FROZEN_H
#define SILT_SOLVERS_MATTER_FROZEN_H

#include "solvers/matter/state.h"

/* During the sweep, from any thread: a cell that could move has become fixed. */
void matter_frozen_add(struct matter *matter, int x, int y);

/* After the sweep: moves each of those that nothing holds onto the ground below it. */
void matter_frozen_put_down(struct matter *matter);

#endif

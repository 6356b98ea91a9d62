/* Hydrostatic pressure, without a field of it. Fluids are incompressible, so a region can only take
 * a cell from a neighbour by giving one up to another. For each cycle of two to four regions that
 * touch, cells are passed round while that lowers their potential energy. */
#ifndef SILT_SOLVERS_MATTER_CYCLES_H
#define SILT_SOLVERS_MATTER_CYCLES_H

#include "solvers/matter/state.h"

/* After a pass over the regions, whose lists it uses up. */
void matter_cycles_run(struct matter *matter);

#endif

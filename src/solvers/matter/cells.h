/* Changes of single cells between the sweeps, which keep heat and regions in step with them. */
#ifndef SILT_SOLVERS_MATTER_CELLS_H
#define SILT_SOLVERS_MATTER_CELLS_H

#include "solvers/matter/state.h"

/* Two cells have changed places: their heat follows. */
void matter_cells_follow_swap(struct matter *matter, const int32_t a[2], const int32_t b[2]);

/* Neither may be in flight. */
void matter_cells_swap(struct matter *matter, const int32_t a[2], const int32_t b[2]);

/* Puts a liquid or a powder into flight. */
void matter_cells_launch(struct matter *matter, struct margolus_flight flight);

/* Whether a cell is gas, and neither in flight nor outside the world. */
bool matter_cells_is_free(const struct matter *matter, int x, int y);

/* Outside the world it is. */
bool matter_cells_is_fixed(const struct matter *matter, int x, int y);

#endif

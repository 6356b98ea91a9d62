/* What a probe reads from its box. */
#ifndef SILT_MODEL_PROBE_H
#define SILT_MODEL_PROBE_H

#include "model/cell.h"
#include "model/material.h"

/* Both are in cells and ignore spray and gas. With nothing in the box they are its lower edges. */
struct surface {
    double level; /* the mean height of the surface, above the world's floor */
    double front; /* how far right liquid or powder reaches, from the world's left wall */
};

/* For solvers on a grid: finds the surface from the cells. */
struct surface surface_of_cells(const struct region *region, const struct material_table *materials,
                                cell_reader *read, void *state);

#endif

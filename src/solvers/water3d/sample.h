/* The usual view, with no pressure or velocity, straight from the grid. */
#ifndef SILT_SOLVERS_WATER3D_SAMPLE_H
#define SILT_SOLVERS_WATER3D_SAMPLE_H

#include "model/view.h"
#include "solvers/water3d/grid.h"

/* Fills the materials and amounts as view_sample() does, several times as fast. */
void water3d_sample(const struct grid *grid, struct view *view);

#endif

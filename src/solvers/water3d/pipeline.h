/* A whole step for one box of cells, in a single pass over memory. Compiled per instruction set. */
#ifndef SILT_SOLVERS_WATER3D_PIPELINE_H
#define SILT_SOLVERS_WATER3D_PIPELINE_H

#include "base/cpu.h"
#include "solvers/water3d/grid.h"

/* Three planes each of ψ and ψ̃; two of fluid, at four floats a cell; and the same room again
 * for single rows. */
enum { BOX_SCRATCH_PLANES = 3 + 3 + 3 * 4 };

/* The floats in one scratch plane. A chunk's width of zeros lies before each row and after the
 * last, for the cells at the ends to see. */
static inline size_t box_plane_size(int width, int depth)
{
    return (size_t)(width + CHUNK_WIDTH) * (size_t)(depth + 2 * GRID_MARGIN) + CHUNK_WIDTH;
}

/* Fills the box in `next`, and only reads `now`. Along x the box spans whole chunks, and ends
 * at sleeping ones or at the world's edge. `scratch` is aligned for any vector. */
typedef void box_stepper(const struct grid *grid, const struct region *box, float *scratch);

CPU_DECLARE(box_stepper, water3d_step_box);

#endif

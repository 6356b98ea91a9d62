/* The grid's contents as bytes, and as a hash. All numbers have four bytes:
 *
 *     calm steps
 *     runs, each:  kind (1 wall, 2 water), x, y, z, length along x
 *                  for water, `length` floats each of mass and of momentum along x, y and z
 *     kind 0
 *
 * What no run covers is air. Runs may have any length and come in any order. */
#ifndef SILT_SOLVERS_WATER3D_SAVE_H
#define SILT_SOLVERS_WATER3D_SAVE_H

#include "base/buffer.h"
#include "solvers/water3d/grid.h"

uint64_t water3d_hash(const struct grid *grid);
bool water3d_save(const struct grid *grid, struct buffer *out, struct error *error);
bool water3d_load(struct grid *grid, struct reader *in, struct error *error);

#endif

/* A drawn line is a staircase of cells, on whose treads a ball would come to rest. This finds the
 * slope that a tread stands for: the plane from the edge of the step above it to its own. */
#ifndef SILT_SOLVERS_SPH_RAMPS_H
#define SILT_SOLVERS_SPH_RAMPS_H

#include "solvers/sph/walls.h"
#include "sph_bodies.h"

/* Takes the face of a wall cell that looks along the axis `up` toward `point`. True if it is part
 * of a tread of stairs that run along the axis `along`, and the point of their slope that is
 * nearest to `point` lies over this cell. */
bool sph_ramp_nearest(const struct sph_walls *walls, const int cell[3], int up, int along,
                      struct vec3 point, struct sph_nearest *nearest);

#endif

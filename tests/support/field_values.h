/* The values of the fields that a solver exports, in their readers' units: cells and steps for
 * velocity and for a grid's pressure, and SI for a particle's pressure and density. */
#ifndef SILT_TESTS_SUPPORT_FIELD_VALUES_H
#define SILT_TESTS_SUPPORT_FIELD_VALUES_H

#include "support/trial.h"

/* `axis` is 0 for a scalar. A cell of particles has the value of the last, or 0 with none. */
double field_at_cell(struct trial *trial, const char *name, int axis, int x, int y, int z);

/* A scalar, by the particle's index in the last list of them. */
double field_at_particle(struct trial *trial, const char *name, size_t particle);

#endif

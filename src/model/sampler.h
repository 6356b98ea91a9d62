/* Reads a solver's fields, in the units that are shown: for one cell or particle, for the inspector
 * and for a probe. Views sample their one field by themselves. */
#ifndef SILT_MODEL_SAMPLER_H
#define SILT_MODEL_SAMPLER_H

#include "model/solver.h"

/* Valid until the world changes. */
struct sampler {
    const struct solver *solver;
    void *state;
    const struct material_table *materials;
    struct extent extent;
    struct solver_status status;
};

/* A cell, and a line of text for each field that the inspector shows. */
struct inspection {
    struct cell cell;
    int count;
    struct {
        const char *name;
        char value[2 * NAME_SIZE]; /* with its unit */
    } lines[FIELD_LIMIT];
};

struct sampler sampler_of(const struct solver *solver, void *state,
                          const struct material_table *materials, const struct extent *extent);

/* `material` is the one that the cell holds. Where the field has no value it is zero. */
void sampler_read_cell(const struct sampler *sampler, const struct field *field,
                       const int position[3], int material, float value[3]);

/* `particle` is an index into the solver's list of them. */
void sampler_read_particle(const struct sampler *sampler, const struct field *field, int particle,
                           float value[3]);

/* Outside the world there is air, and every value is 0. Of several particles in a cell, the last is
 * shown. */
void sampler_inspect(const struct sampler *sampler, const int position[3],
                     struct inspection *inspection);

/* Adds PREFIXNAME, or PREFIXNAME.x and so on, for each field that probes report. A mean is weighted
 * by amount unless the field covers all cells, and is 0 over nothing. */
void sampler_report(const struct sampler *sampler, const struct region *region, const char *prefix,
                    struct record *record);

#endif

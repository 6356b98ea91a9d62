/* The particles that are within reach of each rigid body, and what passes between them. They are
 * few beside the rest, so one thread takes them in order. */
#ifndef SILT_SOLVERS_SPH_CPU_COUPLING_H
#define SILT_SOLVERS_SPH_CPU_COUPLING_H

#include "solvers/sph/backend.h"
#include "solvers/sph/cpu/passes.h"

/* Starts zeroed. */
struct sph_couplings {
    struct sph_coupling *items;
    size_t count, capacity;
    size_t firsts[BODY_LIMIT + 1]; /* of each body */
    struct sph_rigid *rigid;
    const struct sph_work *work;
    int dimensions;
};

/* Finds the couplings of a substep, and adds them to what the walls gave. */
bool sph_couplings_find(struct sph_couplings *couplings, struct sph_rigid *rigid,
                        const struct sph_work *work, struct error *error);

/* Before each of the three solves. */
void sph_couplings_begin(struct sph_couplings *couplings);

/* Before SPH_PASS_RELAX_PRESSURE: tells the fluid how the bodies move. */
void sph_couplings_set_rates(const struct sph_couplings *couplings);

/* With SPH_PASS_APPLY_PRESSURE: gives the bodies the fluid's impulses. */
void sph_couplings_apply_pressure(struct sph_couplings *couplings);

/* Before SPH_PASS_DIFFUSE: drags the bodies along with the fluid, and tells it how they move. */
void sph_couplings_apply_drag(struct sph_couplings *couplings);

/* Before SPH_PASS_MOVE. */
void sph_couplings_prevent_penetration(const struct sph_couplings *couplings);

/* After it: makes crushed particles air, and returns their number. */
int sph_couplings_remove_crushed(const struct sph_couplings *couplings);

#endif

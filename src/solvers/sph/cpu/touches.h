/* The particles that are within reach of each rigid body, and what passes between them. They are
 * few beside the rest, so one thread takes them in order. */
#ifndef SILT_SOLVERS_SPH_CPU_TOUCHES_H
#define SILT_SOLVERS_SPH_CPU_TOUCHES_H

#include "solvers/sph/backend.h"
#include "solvers/sph/cpu/passes.h"

/* Starts zeroed. */
struct sph_touches {
    struct sph_touch *items;
    size_t count, capacity;
    size_t firsts[BODY_LIMIT + 1]; /* of each body */
    struct sph_rigid *rigid;
    const struct sph_work *work;
    int dimensions;
};

/* Finds the touches of a substep, and adds them to what the walls gave. */
bool sph_touches_find(struct sph_touches *touches, struct sph_rigid *rigid,
                      const struct sph_work *work, struct error *error);

/* Before each of the three solves. */
void sph_touches_begin(struct sph_touches *touches);

/* Before SPH_PASS_RELAX: tells the fluid how the bodies move. */
void sph_touches_set_rates(const struct sph_touches *touches);

/* With SPH_PASS_PUSH: gives the bodies the fluid's impulses. */
void sph_touches_press(struct sph_touches *touches);

/* Before SPH_PASS_DIFFUSE: drags the bodies along with the fluid, and tells it how they move. */
void sph_touches_drag(struct sph_touches *touches);

/* Before SPH_PASS_MOVE. */
void sph_touches_guard(const struct sph_touches *touches);

/* After it: makes crushed particles air, and returns their number. */
int sph_touches_crush(const struct sph_touches *touches);

#endif

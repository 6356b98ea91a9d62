/* One step of the automaton over the awake chunks, and the choice of those that stay awake. */
#ifndef SILT_SOLVERS_SAND_SWEEP_H
#define SILT_SOLVERS_SAND_SWEEP_H

#include "solvers/sand/react.h"

/* What a stripe found. Each is written by one thread, and padded to keep it from the next. */
struct sand_findings {
    struct sand_aftermath aftermath;
    bool unsettled; /* as in struct sand_survey */
    bool gliding;
    char padding[64];
};

struct sand_sweep {
    const struct sand_rule *rule;
    const struct sand_laws *laws;
    struct sand_grid *grid;
    struct pool *pool;
    uint64_t seed;
    uint64_t step_hash;
    int shift[2]; /* of the blocks in this step, to the left and down: 0 or 1 */
    struct sand_findings findings[POOL_THREAD_LIMIT];
};

/* Returns the findings of all stripes together, valid until the next step. */
struct sand_findings *sand_sweep_run(struct sand_sweep *sweep, uint64_t step);
void sand_sweep_free(struct sand_sweep *sweep);

#endif

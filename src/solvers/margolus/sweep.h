/* One step of the automaton over the awake chunks, and the choice of those that stay awake. */
#ifndef SILT_SOLVERS_MARGOLUS_SWEEP_H
#define SILT_SOLVERS_MARGOLUS_SWEEP_H

#include "solvers/margolus/react.h"

/* What a stripe found. Each is written by one thread, and padded to keep it from the next. */
struct margolus_sweep_result {
    struct margolus_deferred deferred;
    bool unsettled; /* as in struct margolus_activity */
    bool gliding;
    char padding[64];
};

struct margolus_sweep {
    margolus_mover *move;
    const struct margolus_observer *observer;
    const struct margolus_tables *tables;
    struct margolus_grid *grid;
    struct pool *pool;
    uint64_t seed;
    uint64_t step_hash;
    int shift[2]; /* of the blocks in this step, to the left and down: 0 or 1 */
    struct margolus_sweep_result results[POOL_THREAD_LIMIT];
};

/* Leaves the total of all stripes in `results[0]`. */
void margolus_sweep_run(struct margolus_sweep *sweep, uint64_t step);
void margolus_sweep_free(struct margolus_sweep *sweep);

#endif

/* The reactions within blocks, after they have moved. Every back end uses this one version. */
#ifndef SILT_SOLVERS_MARGOLUS_REACT_H
#define SILT_SOLVERS_MARGOLUS_REACT_H

#include "solvers/margolus/grid.h"
#include "solvers/margolus/move.h"

/* A blast reaches beyond its block, so it waits until all blocks are done. */
struct margolus_blast {
    uint64_t hash; /* seeds its draws, and gives its place in the order of blasts */
    int x, y;
    uint8_t radius;
    uint8_t product;
};

static inline struct margolus_blast margolus_blast_of(const struct margolus_outcome *outcome, int x,
                                                      int y, uint64_t hash)
{
    return (struct margolus_blast){hash_position(hash, x, y, 0), x, y, outcome->blast,
                                   outcome->to[outcome->centre]};
}

/* What reactions leave for the end of the step. Starts zeroed. */
struct margolus_deferred {
    int64_t mass_gained;
    struct margolus_blast *blasts;
    size_t blast_count;
    size_t blast_capacity;
    bool failed; /* memory ran out */
};

void margolus_defer_blast(struct margolus_deferred *deferred, struct margolus_blast blast);

/* Lets the candidates react, and adds to `activity` what they did and could have done. */
void margolus_react(const struct margolus_tables *tables, const struct margolus_grid *grid,
                    const struct margolus_observer *observer, const struct margolus_tile *tile,
                    struct margolus_activity *activity, struct margolus_deferred *deferred);

#endif

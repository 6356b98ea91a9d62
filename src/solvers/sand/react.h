/* The reactions within blocks, after they have moved. Every back end uses this one version. */
#ifndef SILT_SOLVERS_SAND_REACT_H
#define SILT_SOLVERS_SAND_REACT_H

#include "solvers/sand/grid.h"
#include "solvers/sand/rule.h"

/* A blast reaches beyond its block, so it waits until all blocks are done. */
struct sand_blast {
    uint64_t hash; /* its dice, and its place in the order of blasts */
    int x, y;
    uint8_t radius;
    uint8_t product;
};

static inline struct sand_blast sand_blast_of(const struct sand_outcome *outcome, int x, int y,
                                              uint64_t hash)
{
    return (struct sand_blast){hash_position(hash, x, y, 0), x, y, outcome->blast,
                               outcome->to[outcome->centre]};
}

/* What reactions leave for the end of the step. Starts zeroed. */
struct sand_aftermath {
    int64_t mass_gained;
    struct sand_blast *blasts;
    size_t blast_count;
    size_t blast_capacity;
    bool failed; /* memory ran out */
};

void sand_aftermath_add(struct sand_aftermath *aftermath, struct sand_blast blast);

/* Lets the survey's suspects react, and adds to the survey what they did and could have done. */
void sand_react(const struct sand_laws *laws, const struct sand_grid *grid,
                const struct sand_tile *tile, struct sand_survey *survey,
                struct sand_aftermath *aftermath);

#endif

/* A chunk and its surroundings as a plain array of cells, on which the scalar rules work. */
#ifndef SILT_SOLVERS_WATER_PATCH_H
#define SILT_SOLVERS_WATER_PATCH_H

#include "solvers/water/rule.h"

enum { WATER_PATCH_SIDE = WATER_CHUNK_SIDE + 2 * WATER_REACH };

struct water_cell {
    int32_t mass;        /* WATER_WALL also outside the world */
    int32_t right, down; /* fluxes */
    bool supported;
};

/* Indexed [y][x]. A rule may leave nonsense within WATER_REACH of the edge. */
struct water_patch {
    struct water_cell cells[WATER_PATCH_SIDE][WATER_PATCH_SIDE];
};

typedef void water_patch_rule(const struct water_rule *rule, struct water_patch *patch);

/* A water_stepper that applies `step` to each chunk in turn. */
unsigned water_patch_run(const struct water_rule *rule, const struct water_run *run,
                         water_patch_rule *step);

/* The most that may enter a cell through one face. */
static inline int32_t water_inflow_limit(int32_t mass)
{
    return mass == WATER_WALL ? 0 : (WATER_MAX_MASS - mass) >> WATER_INFLOW_SHIFT;
}

/* What a cell holds beyond being full. */
static inline int32_t water_excess(int32_t mass)
{
    return mass > WATER_FULL ? mass - WATER_FULL : 0;
}

#endif

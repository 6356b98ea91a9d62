/* How each material moves, as tables of bytes indexed by a cell. */
#ifndef SILT_SOLVERS_SAND_TRAITS_H
#define SILT_SOLVERS_SAND_TRAITS_H

#include "model/solver.h"
#include "solvers/sand/block.h"

/* All but `weight` are odds for a die. `fall`, `yield` and `topple` are never 0 for a loose
 * material, so whether it can move at all does not depend on them. */
struct sand_traits {
    uint8_t weight[SAND_CELL_VALUES]; /* its rank among the loose materials, from 1; 0 if fixed */
    uint8_t fall[SAND_CELL_VALUES];   /* that it sinks into something lighter */
    uint8_t yield[SAND_CELL_VALUES];  /* that it lets something heavier in */
    uint8_t topple[SAND_CELL_VALUES]; /* that it rolls off an edge */
    uint8_t grip[SAND_CELL_VALUES];   /* against the footing: that it stays on this edge for good */
    uint8_t flow[SAND_CELL_VALUES];   /* that it changes place with a fluid beside it */
    uint8_t scatter;                  /* that a cell which missed its fall drifts aside */
};

void sand_traits_compile(struct sand_traits *traits, const struct solver_rules *rules);

#endif

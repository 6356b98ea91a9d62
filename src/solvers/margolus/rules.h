/* What the automaton reads of a solver's parameters and of the keys of its materials and reactions.
 * Each solver has its own tables of those, and says where in them these values are. */
#ifndef SILT_SOLVERS_MARGOLUS_RULES_H
#define SILT_SOLVERS_MARGOLUS_RULES_H

#include "model/solver.h"

/* The choices of the key `side`: where the second reagent lies, seen from the first. */
enum margolus_side { MARGOLUS_ANY_SIDE, MARGOLUS_ABOVE, MARGOLUS_BELOW, MARGOLUS_BESIDE };

/* Indices. silt-solvers(7) gives the meaning and range of each value, under SAND. */
struct margolus_keys {
    int reactivity, scatter, throw_speed;      /* among the parameters */
    int weight, fall, drag, viscosity, repose; /* among a material's values */
    int chance, side, blast;                   /* among a reaction's values */
};

struct margolus_rules {
    const double *parameters;
    const struct material_table *materials;
    struct margolus_keys keys;
};

#endif

/* What each material turns into when it gets too hot or too cold: the `react` lines that have
 * above= or below=, with later lines replacing earlier ones. */
#ifndef SILT_SOLVERS_MATTER_TRANSITIONS_H
#define SILT_SOLVERS_MATTER_TRANSITIONS_H

#include "solvers/matter/keys.h"

enum matter_direction { MATTER_COOLED, MATTER_HEATED, MATTER_DIRECTIONS };

enum { MATTER_PRODUCT_LIMIT = 4 };

struct matter_product {
    uint8_t material;
    uint8_t blast;
    double chance; /* its weight among the alternatives */
    double latent; /* kJ/kg, or PARAMETER_NONE */
};

struct matter_transition {
    int count; /* of products; 0 if the material stays what it is */
    double temperature;
    struct matter_product products[MATTER_PRODUCT_LIMIT];
};

struct matter_transitions {
    struct matter_transition of[MATERIAL_LIMIT][MATTER_DIRECTIONS];
};

/* Whether a line is a transition, and so no business of the block automaton. */
bool matter_is_transition(const struct reaction *line);

/* `transitions` starts zeroed. */
bool matter_transitions_build(struct matter_transitions *transitions,
                              const struct material_table *materials, struct error *error);

/* The product that a number from 0 up to 1 chooses. */
const struct matter_product *matter_transition_choose(const struct matter_transition *transition,
                                                      double fraction);

#endif

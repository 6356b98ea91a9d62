/* What a reaction with `blast=` does around it. Rays go out from the centre until something fixed
 * stops them. Each cell on the way is exposed to the reaction's first product as if it lay beside
 * it; air near the centre fills with that product; and what is loose is thrown. */
#ifndef SILT_SOLVERS_SAND_BLAST_H
#define SILT_SOLVERS_SAND_BLAST_H

#include "solvers/sand/flight.h"
#include "solvers/sand/react.h"

struct sand_blast_field {
    const struct solver_rules *rules;
    const struct sand_chemistry *chemistry;
    struct sand_grid *grid;
    struct sand_flights *flights;
};

/* Sets off the aftermath's blasts, and adds to its mass. */
bool sand_blasts_go_off(const struct sand_blast_field *field, struct sand_aftermath *aftermath,
                        struct error *error);

#endif

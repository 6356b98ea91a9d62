/* What a reaction with `blast=` does around it. Rays go out from the centre until something fixed
 * stops them. Each cell on the way is exposed to the reaction's first product as if it lay beside
 * it; air near the centre fills with that product; and what is loose is thrown. */
#ifndef SILT_SOLVERS_MARGOLUS_BLAST_H
#define SILT_SOLVERS_MARGOLUS_BLAST_H

#include "solvers/margolus/state.h"

/* Detonates the blasts that this step has deferred. */
void margolus_blasts_detonate(struct margolus *automaton);

#endif

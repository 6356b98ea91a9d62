/* Tables with which vector code finds the few blocks that may react. The sieve can pass a block in
 * which nothing happens but never holds back one that reacts, so it cannot change a result. It is
 * woven for the materials that the world can come to hold, which keeps it fine however many more
 * are defined. */
#ifndef SILT_SOLVERS_MARGOLUS_REACTION_FILTER_H
#define SILT_SOLVERS_MARGOLUS_REACTION_FILTER_H

#include "solvers/margolus/reaction_table.h"

/* Two cells may react if the `first_bits` of one shares a bit with the `second_bits` of the other,
 * and their die leaves that bit open. */
struct margolus_filter {
    uint8_t first_bits[MARGOLUS_CELL_VALUES];
    uint8_t second_bits[MARGOLUS_CELL_VALUES];
    uint8_t decay[MARGOLUS_CELL_VALUES];              /* odds, rounded up */
    uint8_t draw_bits[sizeof(struct margolus_noise)]; /* for the die at each place in the noise */
    bool is_needed;                                   /* anything at all can react */
    bool air_reacts;                                  /* with nothing else near but wall */
    int highest; /* no cell can come to hold a material with a higher number */
};

/* Adds to `may_be_present` all that the reactions can make. A product stays in the world when the
 * reaction that made it is stopped, so the next sieve must be woven for it too. */
void margolus_filter_build(struct margolus_filter *filter,
                           const struct margolus_reactions *reactions,
                           const struct margolus_noise *noise, bool may_be_present[MATERIAL_LIMIT]);

#endif

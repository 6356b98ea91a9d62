/* A conservative filter with which vector code finds the few blocks that may react. It has false
 * positives but no false negatives, so it cannot change a result. It is built only for the
 * materials that the world can come to hold, which keeps it selective however many more are
 * defined. */
#ifndef SILT_SOLVERS_MARGOLUS_REACTION_FILTER_H
#define SILT_SOLVERS_MARGOLUS_REACTION_FILTER_H

#include "solvers/margolus/reaction_table.h"

/* Each bit stands for a group of reacting pairs. Two cells may react if a bit is set in the
 * `first_bits` of one, the `second_bits` of the other, and the `draw_bits` of their draw. */
struct margolus_filter {
    uint8_t first_bits[MARGOLUS_CELL_VALUES];
    uint8_t second_bits[MARGOLUS_CELL_VALUES];
    uint8_t decay[MARGOLUS_CELL_VALUES];              /* odds, rounded up */
    uint8_t draw_bits[sizeof(struct margolus_noise)]; /* parallel to the noise */
    bool is_needed;                                   /* anything at all can react */
    bool air_reacts;                                  /* with nothing else near but wall */
    int highest; /* no cell can come to hold a material with a higher number */
};

/* Adds to `may_be_present` all that the reactions can make. A product stays in the world when the
 * reaction that made it is stopped, so the next filter must cover it too. */
void margolus_filter_build(struct margolus_filter *filter,
                           const struct margolus_reactions *reactions,
                           const struct margolus_noise *noise, bool may_be_present[MATERIAL_LIMIT]);

#endif

/* Tables with which vector code finds the few blocks that may react. The sieve can pass a block in
 * which nothing happens but never holds back one that reacts, so it cannot change a result. It is
 * woven for the materials that the world can come to hold, which keeps it fine however many more
 * are defined. */
#ifndef SILT_SOLVERS_SAND_SIEVE_H
#define SILT_SOLVERS_SAND_SIEVE_H

#include "solvers/sand/chemistry.h"

/* Two cells may react if the `acts` of one shares a bit with the `suffers` of the other, and their
 * die leaves that bit open. */
struct sand_sieve {
    uint8_t acts[SAND_CELL_VALUES];
    uint8_t suffers[SAND_CELL_VALUES];
    uint8_t decay[SAND_CELL_VALUES];         /* odds, rounded up */
    uint8_t open[sizeof(struct sand_noise)]; /* for the die at each place in the noise */
    bool is_needed;                          /* anything at all can react */
    bool air_reacts;                         /* with nothing else near but wall */
    int highest; /* no cell can come to hold a material with a higher number */
};

/* Adds to `may_be_present` all that the reactions can make. A product stays in the world when the
 * reaction that made it is stopped, so the next sieve must be woven for it too. */
void sand_sieve_weave(struct sand_sieve *sieve, const struct sand_chemistry *chemistry,
                      const struct sand_noise *noise, bool may_be_present[MATERIAL_LIMIT]);

#endif

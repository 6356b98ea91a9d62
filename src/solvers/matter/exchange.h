/* The heat of one chunk's blocks in one step, in a scalar and a vector version. It follows the
 * cells that have moved, is conducted across the four inner edges of each block, is lost to the
 * ambient, and rises by convection. */
#ifndef SILT_SOLVERS_MATTER_EXCHANGE_H
#define SILT_SOLVERS_MATTER_EXCHANGE_H

#include "solvers/margolus/move.h"
#include "solvers/matter/scan.h"
#include "solvers/matter/thermal.h"

/* In kelvins. Smaller differences drive neither cooling nor convection, so that both end. */
#define MATTER_DEAD_BAND 0.5F

/* The odds that a cell of fluid rises: these, and so many more for each kelvin that it is hotter.
 */
#define MATTER_CONVECTION_ODDS 16.0F
#define MATTER_CONVECTION_ODDS_PER_KELVIN 4.0F

struct matter_exchange {
    const struct matter_thermal *thermal;
    const struct margolus_noise *noise;
    const struct margolus_tile *tile;
    const struct margolus_swaps *swaps;
    int32_t *energy; /* of the tile's lowest left cell, in a plane with the tile's pitch */

    /* The results start zeroed. */
    bool is_active;                          /* heat has flowed, or could have with other draws */
    uint64_t changed[MARGOLUS_CHUNK_STRIPS]; /* at least the blocks in which it has */
    uint64_t outside[MARGOLUS_CHUNK_HEIGHT][MATTER_ROW_WORDS]; /* cells beyond `low` or `high` */
};

typedef void matter_exchanger(struct matter_exchange *exchange);

matter_exchanger matter_exchange_scalar;
CPU_DECLARE(matter_exchanger, matter_exchange_simd);

/* The draws for convection in the columns that one word of a strip stands for. */
static inline const uint8_t *matter_convection_draws(const struct matter_exchange *exchange,
                                                     int strip, int word)
{
    uint64_t hash = hash_mix(margolus_strip_hash(exchange->tile, strip), UINT64_MAX);
    return exchange->noise->values + (hash >> (word * MARGOLUS_NOISE_BITS)) % MARGOLUS_NOISE_SIZE;
}

#endif

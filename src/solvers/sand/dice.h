/* The dice of the block rule. A strip hashes seed, step and position once, and the hash says where
 * in a table of noise each of its rows of dice begins. So a vector of dice costs one load, and is
 * the same at any vector width. */
#ifndef SILT_SOLVERS_SAND_DICE_H
#define SILT_SOLVERS_SAND_DICE_H

#include "base/hash.h"
#include "solvers/sand/block.h"

/* A die shows 0 to SAND_DIE_FACES - 1, and wins if it shows less than the odds against it. */
enum {
    SAND_DIE_BITS = 6,
    SAND_DIE_FACES = 1 << SAND_DIE_BITS,
    SAND_NOISE_BITS = 12,
    SAND_NOISE_SIZE = 1 << SAND_NOISE_BITS,
};

enum sand_die {
    SAND_DIE_LEFT,  /* a fall in the left column */
    SAND_DIE_RIGHT, /* a fall in the right column */
    SAND_DIE_TOP,   /* any other move that starts in the top row */
    SAND_DIE_LOW,   /* a flow along the low row */
    SAND_DIE_DECAY,
    SAND_DIE_COUNT,
};

_Static_assert(SAND_DIE_COUNT <= 64 / SAND_NOISE_BITS, "one hash places all of a strip's dice");

/* Each face comes equally often, so chances are exact. The start is repeated after the end. */
struct sand_noise {
    uint8_t faces[SAND_NOISE_SIZE + SAND_STRIP_BLOCKS];
};

void sand_noise_shuffle(struct sand_noise *noise, uint64_t seed);

/* One die for each block of the strip that has this hash. */
static inline const uint8_t *sand_dice(const struct sand_noise *noise, uint64_t strip_hash,
                                       enum sand_die die)
{
    return noise->faces + ((strip_hash >> (die * SAND_NOISE_BITS)) % SAND_NOISE_SIZE);
}

/* Dice that belong to the place and never change: how rough the footing is in each block of the
 * strip that starts at (x, y). The odd multipliers only spread the strips over the table. */
static inline const uint8_t *sand_footing(const struct sand_noise *noise, int x, int y)
{
    return noise->faces + ((unsigned)x * 1237 + (unsigned)y * 2531) % SAND_NOISE_SIZE;
}

/* The corners of a block share one decay die, and each reads it with other high bits flipped. */
static inline int sand_decay_flip(enum sand_corner corner)
{
    return (int)corner * (SAND_DIE_FACES / SAND_CORNERS);
}

#endif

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

/* A block stumbles when both of its fall dice show less than this power of two: once in 256 steps.
 */
enum { SAND_STUMBLE = 4 };

enum {
    SAND_DIE_LEFT,  /* a fall in the left column */
    SAND_DIE_RIGHT, /* a fall in the right column */
    SAND_DIE_TOP,   /* any other move that starts in the top row */
    SAND_DIE_LOW,   /* a flow along the low row */
    SAND_DIE_REACT, /* the first of one for each encounter */
    SAND_DIE_COUNT = SAND_DIE_REACT + SAND_ENCOUNTERS,
};

/* Each die reads a window of the hash, this many bits on from the last. The windows overlap, but
 * the places that they give hold unrelated faces. */
enum { SAND_DIE_STRIDE = 4 };

_Static_assert((SAND_DIE_COUNT - 1) * SAND_DIE_STRIDE + SAND_NOISE_BITS <= 64,
               "one hash places all of a strip's dice");

/* Each face comes equally often, so chances are exact. The start is repeated after the end. */
struct sand_noise {
    uint8_t faces[SAND_NOISE_SIZE + SAND_STRIP_BLOCKS];
};

void sand_noise_shuffle(struct sand_noise *noise, uint64_t seed);

/* The place in the noise of this die for the first block of a strip. The others follow it. */
static inline size_t sand_dice(uint64_t strip_hash, int die)
{
    return (strip_hash >> (die * SAND_DIE_STRIDE)) % SAND_NOISE_SIZE;
}

/* Dice that belong to the place and never change: how rough the footing is in each block of the
 * strip that starts at (x, y). The odd multipliers only spread the strips over the table. */
static inline const uint8_t *sand_footing(const struct sand_noise *noise, int x, int y)
{
    return noise->faces + ((unsigned)x * 1237 + (unsigned)y * 2531) % SAND_NOISE_SIZE;
}

#endif

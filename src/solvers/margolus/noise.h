/* The random numbers of the block rule. A strip hashes seed, step and position once, and the hash
 * says where in a table of noise each of its rows of draws begins. So a vector of draws costs one
 * load, and is the same at any vector width. */
#ifndef SILT_SOLVERS_MARGOLUS_NOISE_H
#define SILT_SOLVERS_MARGOLUS_NOISE_H

#include "base/hash.h"
#include "solvers/margolus/block.h"

/* A draw is uniform from 0 to MARGOLUS_DRAW_RANGE - 1. The odds of an event are its chance times
 * that range: it happens if its draw is below them. */
enum {
    MARGOLUS_DRAW_BITS = 6,
    MARGOLUS_DRAW_RANGE = 1 << MARGOLUS_DRAW_BITS,
    MARGOLUS_NOISE_BITS = 12,
    MARGOLUS_NOISE_SIZE = 1 << MARGOLUS_NOISE_BITS,
};

/* A block stalls when both of its fall draws are below this power of two: once in 256 steps. */
enum { MARGOLUS_STALL = 4 };

enum {
    MARGOLUS_DRAW_LEFT,  /* a fall in the left column */
    MARGOLUS_DRAW_RIGHT, /* a fall in the right column */
    MARGOLUS_DRAW_TOP,   /* any other move that starts in the top row */
    MARGOLUS_DRAW_LOW,   /* a flow along the low row */
    MARGOLUS_DRAW_REACT, /* the first of one for each pairing */
    MARGOLUS_DRAW_COUNT = MARGOLUS_DRAW_REACT + MARGOLUS_PAIRINGS,
};

/* Each draw reads a window of the hash, this many bits on from the last. The windows overlap, but
 * the offsets that they give hold unrelated values. */
enum { MARGOLUS_DRAW_STRIDE = 4 };

_Static_assert((MARGOLUS_DRAW_COUNT - 1) * MARGOLUS_DRAW_STRIDE + MARGOLUS_NOISE_BITS <= 64,
               "one hash places all of a strip's draws");

/* Each value comes equally often, so chances are exact. The start is repeated after the end. */
struct margolus_noise {
    uint8_t values[MARGOLUS_NOISE_SIZE + MARGOLUS_STRIP_BLOCKS];
};

void margolus_noise_shuffle(struct margolus_noise *noise, uint64_t seed);

/* The offset in the noise of this draw for the first block of a strip. The others follow it. */
static inline size_t margolus_draw_offset(uint64_t strip_hash, int draw)
{
    return (strip_hash >> (draw * MARGOLUS_DRAW_STRIDE)) % MARGOLUS_NOISE_SIZE;
}

/* Draws that depend on the position alone: the roughness of each block of the
 * strip that starts at (x, y). The odd multipliers only spread the strips over the table. */
static inline const uint8_t *margolus_roughness(const struct margolus_noise *noise, int x, int y)
{
    return noise->values + ((unsigned)x * 1237 + (unsigned)y * 2531) % MARGOLUS_NOISE_SIZE;
}

#endif

/* Hashing, for random numbers and for fingerprints. Dice are a hash of seed, step and position and
 * never a stream, so they do not depend on the order in which cells are visited. */
#ifndef SILT_BASE_HASH_H
#define SILT_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Folds `value` into `hash`. The multipliers are David Stafford's "Mix13". */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    uint64_t bits = (hash ^ value) + UINT64_C(0x9e3779b97f4a7c15) + (hash << 6);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline uint64_t hash_position(uint64_t hash, int x, int y, int z)
{
    return hash_mix(hash, (uint64_t)x ^ ((uint64_t)y << 21) ^ ((uint64_t)z << 42));
}

/* A hash as a number in [0, 1). */
static inline double hash_fraction(uint64_t hash)
{
    return (double)(hash >> 11) * 0x1p-53;
}

/* These give the same result on hosts of either byte order. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_words(uint64_t hash, const void *words, size_t count); /* of four bytes each */
uint64_t hash_double(uint64_t hash, double value);

/* As hash_bytes(), with each byte first replaced by its entry in `table`. */
uint64_t hash_translated_bytes(uint64_t hash, const uint8_t *bytes, size_t size,
                               const uint8_t table[UINT8_MAX + 1]);

#endif

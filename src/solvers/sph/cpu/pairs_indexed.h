/* Neighbour lists for sph_fluid.h that name each neighbour by its index. Fetching by index is slow,
 * so a pair's offset is kept beside its slope. */
#ifndef SILT_SOLVERS_SPH_CPU_PAIRS_INDEXED_H
#define SILT_SOLVERS_SPH_CPU_PAIRS_INDEXED_H

#include "base/cpu.h"
#include "solvers/sph/cpu/neighbours.h"
#include "sph_vec3.h"

#include <string.h>

/* The slope and the offset. */
#define CACHED_PER_SLOT(dimensions) (1 + (dimensions))

/* A lane that has run out of neighbours names itself. */
struct pair {
    const integer *neighbour, *end;
    real *cache;
    integer self;
};

RULE struct pair pair_first(const struct pairs *pairs, int at, int dimensions)
{
    const struct sph_block *block =
        (const struct sph_block *)pairs->blocks.bytes + (at - pairs->first) / SPH_LANES;
    const integer *neighbours = pairs->neighbours.bytes;
    real *cache = pairs->cache.bytes;
    return (struct pair){neighbours + block[0].slot, neighbours + block[1].slot,
                         cache + (size_t)block[0].slot * (size_t)CACHED_PER_SLOT(dimensions),
                         lane_numbers(at)};
}

/* `dimensions` is that of the enclosing pass. */
#define EACH_PAIR(cursor, pairs, at)                                                               \
    for (struct pair cursor = pair_first(pairs, at, dimensions);                                   \
         (cursor).neighbour < (cursor).end;                                                        \
         (cursor).neighbour++, (cursor).cache += CACHED_PER_SLOT(dimensions))

/* Plain loads are as fast as a gather instruction at its best, and on many processors faster. */
RULE real pair_gather(struct pair pair, const float *array)
{
    const int32_t *neighbours = (const int32_t *)pair.neighbour;
#if SPH_LANES == 8
    return (real){array[neighbours[0]], array[neighbours[1]], array[neighbours[2]],
                  array[neighbours[3]], array[neighbours[4]], array[neighbours[5]],
                  array[neighbours[6]], array[neighbours[7]]};
#elif SPH_LANES == 4
    return (real){array[neighbours[0]], array[neighbours[1]], array[neighbours[2]],
                  array[neighbours[3]]};
#else
    return array[neighbours[0]];
#endif
}

RULE real pair_index(struct pair pair)
{
    return real_from_integer(*pair.neighbour);
}

RULE integer pair_exists(struct pair pair)
{
    return *pair.neighbour != pair.self;
}

RULE void pair_store(struct pair pair, struct vec3 offset, real slope, int dimensions)
{
    pair.cache[0] = slope;
    pair.cache[1] = offset.x;
    pair.cache[2] = offset.y;
    if (dimensions == 3)
        pair.cache[3] = offset.z;
}

RULE real pair_slope(struct pair pair)
{
    __builtin_prefetch((const char *)pair.cache + SPH_BYTES_AHEAD);
    __builtin_prefetch((const char *)pair.cache + SPH_BYTES_AHEAD + CPU_CACHE_LINE);
    return pair.cache[0];
}

RULE struct vec3 pair_offset(struct pair pair, const struct sph_constants *constants,
                             struct sph_vectors positions, struct vec3 here, int dimensions)
{
    (void)constants, (void)positions, (void)here;
    return vec3_of(pair.cache[1], pair.cache[2], dimensions == 3 ? pair.cache[3] : real_of(0));
}

/* Writes the list of one block. */
struct list_writer {
    struct pairs *pairs;
    struct sph_block end; /* of the lists before it */
    int32_t counts[SPH_LANES];
    int32_t longest;
    int at;
};

/* Adds to `bits`, in the lanes that are near a particle, its place in the window. */
RULE integer list_mark(integer bits, real square, int place)
{
    integer near = square < SPH_SUPPORT * SPH_SUPPORT;
    return bits | ((SPH_LANES == 1 ? -near : near) & (int32_t)(1U << place));
}

RULE bool list_add(struct list_writer *writer, int window, integer bits)
{
    size_t used = (size_t)(writer->end.slot + writer->longest) * sizeof(integer);
    if (!sph_array_fit(&writer->pairs->neighbours, used, SPH_WINDOW * sizeof(integer)))
        return false;
    int32_t(*neighbours)[SPH_LANES] =
        (void *)((integer *)writer->pairs->neighbours.bytes + writer->end.slot);
    uint32_t lanes[SPH_LANES];
    memcpy(lanes, &bits, sizeof lanes);
    for (int lane = 0; lane < SPH_LANES; lane++) {
        int count = writer->counts[lane];
        uint32_t self = (uint32_t)(writer->at + lane - window);
        uint32_t others = self < SPH_WINDOW ? lanes[lane] & ~(1U << self) : lanes[lane];
        for (; others; others &= others - 1)
            neighbours[count++][lane] = window + __builtin_ctz(others);
        writer->counts[lane] = count;
        writer->longest = count > writer->longest ? count : writer->longest;
    }
    return true;
}

RULE void list_finish(struct list_writer *writer)
{
    int32_t(*neighbours)[SPH_LANES] =
        (void *)((integer *)writer->pairs->neighbours.bytes + writer->end.slot);
    for (int lane = 0; lane < SPH_LANES; lane++) {
        for (int slot = writer->counts[lane]; slot < writer->longest; slot++)
            neighbours[slot][lane] = writer->at + lane;
        writer->counts[lane] = 0;
    }
    writer->end.slot += writer->longest;
    writer->longest = 0;
}

#endif

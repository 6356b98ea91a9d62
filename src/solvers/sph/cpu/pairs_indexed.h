/* Neighbour lists for sph_fluid.h that name each neighbour by its index. Fetching by index is slow,
 * so a pair's offset is kept beside its slope. */
#ifndef SILT_SOLVERS_SPH_CPU_PAIRS_INDEXED_H
#define SILT_SOLVERS_SPH_CPU_PAIRS_INDEXED_H

#include "base/cpu.h"
#include "solvers/sph/cpu/lists.h"
#include "sph_arrow.h"

#include <string.h>

/* The slope and the offset. */
#define MEASURES_PER_SLOT(dimensions) (1 + (dimensions))

/* A lane that has run out of neighbours names itself. */
struct pair {
    const whole *name, *end;
    real *measures;
    whole self;
};

RULE whole lane_numbers(int first)
{
    static const int32_t counting[SPH_MOST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
    whole numbers;
    memcpy(&numbers, counting, sizeof numbers);
    return numbers + first;
}

RULE struct pair pair_first(const struct pairs *pairs, int at, int dimensions)
{
    const struct sph_block *block =
        (const struct sph_block *)pairs->blocks.bytes + (at - pairs->first) / SPH_LANES;
    const whole *names = pairs->names.bytes;
    real *measures = pairs->measures.bytes;
    return (struct pair){names + block[0].slot, names + block[1].slot,
                         measures + (size_t)block[0].slot * (size_t)MEASURES_PER_SLOT(dimensions),
                         lane_numbers(at)};
}

/* `dimensions` is that of the enclosing pass. */
#define EACH_PAIR(cursor, pairs, at)                                                               \
    for (struct pair cursor = pair_first(pairs, at, dimensions); (cursor).name < (cursor).end;     \
         (cursor).name++, (cursor).measures += MEASURES_PER_SLOT(dimensions))

/* Plain loads are as fast as a gather instruction at its best, and on many processors faster. */
RULE real pair_pick(struct pair pair, const float *array)
{
    const int32_t *names = (const int32_t *)pair.name;
#if SPH_LANES == 8
    return (real){array[names[0]], array[names[1]], array[names[2]], array[names[3]],
                  array[names[4]], array[names[5]], array[names[6]], array[names[7]]};
#elif SPH_LANES == 4
    return (real){array[names[0]], array[names[1]], array[names[2]], array[names[3]]};
#else
    return array[names[0]];
#endif
}

RULE real pair_name(struct pair pair)
{
    return real_from_whole(*pair.name);
}

RULE whole pair_exists(struct pair pair)
{
    return *pair.name != pair.self;
}

RULE void pair_keep(struct pair pair, struct arrow offset, real slope, int dimensions)
{
    pair.measures[0] = slope;
    pair.measures[1] = offset.x;
    pair.measures[2] = offset.y;
    if (dimensions == 3)
        pair.measures[3] = offset.z;
}

RULE real pair_slope(struct pair pair)
{
    __builtin_prefetch((const char *)pair.measures + SPH_BYTES_AHEAD);
    __builtin_prefetch((const char *)pair.measures + SPH_BYTES_AHEAD + CPU_CACHE_LINE);
    return pair.measures[0];
}

RULE struct arrow pair_offset(struct pair pair, const struct sph_rules *rules,
                              struct sph_vectors positions, struct arrow here, int dimensions)
{
    (void)rules, (void)positions, (void)here;
    return arrow_of(pair.measures[1], pair.measures[2],
                    dimensions == 3 ? pair.measures[3] : real_of(0));
}

/* Writes the list of one block. */
struct lister {
    struct pairs *pairs;
    struct sph_block end; /* of the lists before it */
    int32_t counts[SPH_LANES];
    int32_t longest;
    int at;
};

/* Adds to `bits`, in the lanes that are near a particle, its place in the window. */
RULE whole lister_mark(whole bits, real square, int place)
{
    whole near = square < SPH_SUPPORT * SPH_SUPPORT;
    return bits | ((SPH_LANES == 1 ? -near : near) & (int32_t)(1U << place));
}

RULE bool lister_add(struct lister *lister, int window, whole bits)
{
    size_t used = (size_t)(lister->end.slot + lister->longest) * sizeof(whole);
    if (!sph_store_fit(&lister->pairs->names, used, SPH_WINDOW * sizeof(whole)))
        return false;
    int32_t(*names)[SPH_LANES] = (void *)((whole *)lister->pairs->names.bytes + lister->end.slot);
    uint32_t lanes[SPH_LANES];
    memcpy(lanes, &bits, sizeof lanes);
    for (int lane = 0; lane < SPH_LANES; lane++) {
        int count = lister->counts[lane];
        uint32_t self = (uint32_t)(lister->at + lane - window);
        uint32_t others = self < SPH_WINDOW ? lanes[lane] & ~(1U << self) : lanes[lane];
        for (; others; others &= others - 1)
            names[count++][lane] = window + __builtin_ctz(others);
        lister->counts[lane] = count;
        lister->longest = count > lister->longest ? count : lister->longest;
    }
    return true;
}

RULE void lister_finish(struct lister *lister)
{
    int32_t(*names)[SPH_LANES] = (void *)((whole *)lister->pairs->names.bytes + lister->end.slot);
    for (int lane = 0; lane < SPH_LANES; lane++) {
        for (int slot = lister->counts[lane]; slot < lister->longest; slot++)
            names[slot][lane] = lister->at + lane;
        lister->counts[lane] = 0;
    }
    lister->end.slot += lister->longest;
    lister->longest = 0;
}

#endif

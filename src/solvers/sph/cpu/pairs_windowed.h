/* Neighbour lists for sph_fluid.h with AVX-512. Two registers hold a window of 32 consecutive
 * particles, and one instruction picks each lane's neighbour from them, many times faster than a
 * gather. So a slot is a byte and a slope for each lane, and offsets are measured again. */
#ifndef SILT_SOLVERS_SPH_CPU_PAIRS_WINDOWED_H
#define SILT_SOLVERS_SPH_CPU_PAIRS_WINDOWED_H

#include "solvers/sph/cpu/lists.h"
#include "sph_arrow.h"

/* The slope. */
#define MEASURES_PER_SLOT(dimensions) 1

/* The place in the window for a lane that has no neighbour. Picking takes it for 0. */
enum { NO_NEIGHBOUR = SPH_WINDOW };

struct pair {
    const struct sph_run *run, *end_run;
    const __m128i *name, *end_name;
    real *slope;
    int window;
};

RULE whole lane_numbers(int first)
{
    return (whole){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + first;
}

RULE struct pair pair_first(const struct pairs *pairs, int at)
{
    const struct sph_block *block =
        (const struct sph_block *)pairs->blocks.bytes + (at - pairs->first) / SPH_LANES;
    const struct sph_run *runs = pairs->runs.bytes;
    return (struct pair){
        .run = runs + block[0].run,
        .end_run = runs + block[1].run,
        .name = (const __m128i *)pairs->names.bytes + block[0].slot,
        .slope = (real *)pairs->measures.bytes + block[0].slot,
    };
}

RULE bool pair_enter_run(struct pair *pair)
{
    if (pair->run == pair->end_run)
        return false;
    pair->window = pair->run->window;
    pair->end_name = pair->name + pair->run->slots;
    if (pair->name == pair->end_name)
        __builtin_unreachable(); /* knowing this, the compiler loads each window once */
    return true;
}

#define EACH_PAIR(cursor, pairs, at)                                                               \
    for (struct pair cursor = pair_first(pairs, at); pair_enter_run(&(cursor)); (cursor).run++)    \
        for (; (cursor).name != (cursor).end_name; (cursor).name++, (cursor).slope++)

RULE real pair_pick(struct pair pair, const float *array)
{
    return _mm512_permutex2var_ps(real_load(array, pair.window), _mm512_cvtepu8_epi32(*pair.name),
                                  real_load(array, pair.window + SPH_LANES));
}

RULE real pair_name(struct pair pair)
{
    return real_from_whole((whole)_mm512_cvtepu8_epi32(*pair.name) + pair.window);
}

RULE whole pair_exists(struct pair pair)
{
    return (whole)_mm512_cvtepu8_epi32(*pair.name) < NO_NEIGHBOUR;
}

RULE void pair_keep(struct pair pair, struct arrow offset, real slope, int dimensions)
{
    (void)offset, (void)dimensions;
    *pair.slope = slope;
}

RULE real pair_slope(struct pair pair)
{
    __builtin_prefetch((const char *)pair.slope + SPH_BYTES_AHEAD);
    return *pair.slope;
}

RULE struct arrow pair_offset(struct pair pair, const struct sph_rules *rules,
                              struct sph_vectors positions, struct arrow here, int dimensions)
{
    return sph_offset(rules, here,
                      arrow_of(pair_pick(pair, positions.x), pair_pick(pair, positions.y),
                               dimensions == 3 ? pair_pick(pair, positions.z) : real_of(0)));
}

/* Writes the list of one block. */
struct lister {
    struct pairs *pairs;
    struct sph_block end; /* of all that is written */
    int at;
};

/* Adds to `bits`, in the lanes that are near a particle, its place in the window. */
RULE whole lister_mark(whole bits, real square, int place)
{
    __mmask16 near = _mm512_cmp_ps_mask(square, real_of(SPH_SUPPORT * SPH_SUPPORT), _CMP_LT_OQ);
    return (whole)_mm512_mask_or_epi32((__m512i)bits, near, (__m512i)bits,
                                       _mm512_set1_epi32((int32_t)(1U << place)));
}

RULE bool lister_add(struct lister *lister, int window, whole bits)
{
    struct pairs *pairs = lister->pairs;
    __m512i one = _mm512_set1_epi32(1);
    __m512i self = _mm512_sllv_epi32(one, (__m512i)lane_numbers(lister->at - window));
    bits &= ~(whole)self;
    if (!whole_any(bits))
        return true;
    if (!sph_store_fit(&pairs->names, (size_t)lister->end.slot * sizeof(__m128i),
                       SPH_WINDOW * sizeof(__m128i)) ||
        !sph_store_fit(&pairs->runs, (size_t)lister->end.run * sizeof(struct sph_run),
                       sizeof(struct sph_run)))
        return false;
    __m128i *names = (__m128i *)pairs->names.bytes + lister->end.slot;
    int slots = 0;
    for (; whole_any(bits); bits &= (whole)_mm512_sub_epi32((__m512i)bits, one)) {
        /* A single bit, as a float, has its place in the exponent; no bit gives NO_NEIGHBOUR. */
        __m512i lowest = (__m512i)bits & _mm512_sub_epi32(_mm512_setzero_si512(), (__m512i)bits);
        whole place = ((whole)_mm512_cvtepu32_ps(lowest) >> 23) - 127;
        names[slots++] =
            _mm512_cvtepi32_epi8(_mm512_min_epu32((__m512i)place, _mm512_set1_epi32(NO_NEIGHBOUR)));
    }
    ((struct sph_run *)pairs->runs.bytes)[lister->end.run++] = (struct sph_run){window, slots};
    lister->end.slot += slots;
    return true;
}

RULE void lister_finish(struct lister *lister)
{
    (void)lister;
}

#endif

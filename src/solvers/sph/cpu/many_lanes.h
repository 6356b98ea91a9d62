/* The operations of sph_one_lane.h, for as many particles as a vector holds. Each lane rounds as
 * the scalar form does. */
#ifndef SILT_SOLVERS_SPH_CPU_MANY_LANES_H
#define SILT_SOLVERS_SPH_CPU_MANY_LANES_H

#include "base/vector_float.h"
#include "portable.h"

typedef vfloat real;
typedef vint whole;

#define SPH_LANES VECTOR_LANES

#define real_of vfloat_splat
#define real_select vfloat_select
#define real_min vfloat_min
#define real_max vfloat_max
#define real_sqrt vfloat_sqrt
#define whole_any vint_any

RULE real real_load(const float *array, int at)
{
    return vfloat_load(array + at);
}

RULE void real_store(float *array, int at, real value)
{
    vfloat_store(array + at, value);
}

RULE real real_gather(const float *array, whole at)
{
#if VECTOR_SIZE == 64
    return _mm512_i32gather_ps((__m512i)at, array, sizeof *array);
#elif VECTOR_SIZE == 32
    return _mm256_i32gather_ps(array, (__m256i)at, sizeof *array);
#else
    return (real){array[at[0]], array[at[1]], array[at[2]], array[at[3]]};
#endif
}

RULE real real_from_whole(whole value)
{
    return __builtin_convertvector(value, real);
}

RULE whole whole_from_real(real value)
{
    return __builtin_convertvector(value, whole);
}

RULE whole whole_gather_masks(const uint16_t *masks, whole at)
{
    int32_t places[SPH_LANES];
    vint_store(places, at);
    for (int lane = 0; lane < SPH_LANES; lane++)
        places[lane] = masks[places[lane]];
    return vint_load(places);
}

/* A single bit, as a float, has its place in the exponent. */
RULE whole whole_lowest_bit(whole bits)
{
    typedef uint32_t unsigned_whole __attribute__((vector_size(VECTOR_SIZE)));
    whole lowest = bits & (whole)(-(unsigned_whole)bits);
    return (((whole)real_from_whole(lowest) >> 23) + 1) & 31;
}

#endif

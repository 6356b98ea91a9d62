/* The operations of sph_one_lane.h, for as many particles as a vector holds. Each lane rounds as
 * the scalar form does. */
#ifndef SILT_SOLVERS_SPH_CPU_VECTOR_LANES_H
#define SILT_SOLVERS_SPH_CPU_VECTOR_LANES_H

#include "base/vector_float.h"
#include "portable.h"

typedef vfloat real;
typedef vint integer;

#define SPH_LANES (VECTOR_SIZE / 4)

#define real_of vfloat_splat
#define real_select vfloat_select
#define real_min vfloat_min
#define real_max vfloat_max
#define real_sqrt vfloat_sqrt
#define integer_any vint_any
#define lane_numbers(first) (vint_lane_numbers() + (first))

RULE real real_load(const float *array, int at)
{
    return vfloat_load(array + at);
}

RULE void real_store(float *array, int at, real value)
{
    vfloat_store(array + at, value);
}

RULE real real_from_integer(integer value)
{
    return __builtin_convertvector(value, real);
}

RULE integer integer_from_real(real value)
{
    return __builtin_convertvector(value, integer);
}

RULE integer integer_gather(const int32_t *array, integer at)
{
#if VECTOR_SIZE == 64
    return (integer)_mm512_i32gather_epi32((__m512i)at, array, sizeof *array);
#elif VECTOR_SIZE == 32
    return (integer)_mm256_i32gather_epi32(array, (__m256i)at, sizeof *array);
#else
    return (integer){array[at[0]], array[at[1]], array[at[2]], array[at[3]]};
#endif
}

#endif

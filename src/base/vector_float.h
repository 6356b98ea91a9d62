/* Vectors of floats. Every operation rounds as its scalar form does, so both give the same bits. */
#ifndef SILT_BASE_VECTOR_FLOAT_H
#define SILT_BASE_VECTOR_FLOAT_H

#include "base/vector_int.h"

typedef float vfloat __attribute__((vector_size(VECTOR_SIZE)));

VECTOR_INLINE vfloat vfloat_splat(float value)
{
    return value - (vfloat){0};
}

VECTOR_INLINE vfloat vfloat_load(const float *from)
{
    vfloat value;
    memcpy(&value, from, sizeof value);
    return value;
}

VECTOR_INLINE void vfloat_store(float *to, vfloat value)
{
    memcpy(to, &value, sizeof value);
}

VECTOR_INLINE vfloat vfloat_select(vint mask, vfloat yes, vfloat no)
{
    return (vfloat)vint_select(mask, (vint)yes, (vint)no);
}

VECTOR_INLINE vfloat vfloat_abs(vfloat value)
{
    return (vfloat)((vint)value & INT32_MAX);
}

VECTOR_INLINE vfloat vfloat_min(vfloat a, vfloat b)
{
#if VECTOR_SIZE == 64
    return _mm512_min_ps(a, b);
#elif VECTOR_SIZE == 32
    return _mm256_min_ps(a, b);
#elif defined(__x86_64__)
    return _mm_min_ps(a, b);
#else
    return vfloat_select(a < b, a, b);
#endif
}

VECTOR_INLINE vfloat vfloat_max(vfloat a, vfloat b)
{
#if VECTOR_SIZE == 64
    return _mm512_max_ps(a, b);
#elif VECTOR_SIZE == 32
    return _mm256_max_ps(a, b);
#elif defined(__x86_64__)
    return _mm_max_ps(a, b);
#else
    return vfloat_select(a > b, a, b);
#endif
}

VECTOR_INLINE vfloat vfloat_sqrt(vfloat value)
{
#if VECTOR_SIZE == 64
    return _mm512_sqrt_ps(value);
#elif VECTOR_SIZE == 32
    return _mm256_sqrt_ps(value);
#elif defined(__x86_64__)
    return _mm_sqrt_ps(value);
#else
    for (int lane = 0; lane < VECTOR_LANES; lane++)
        value[lane] = __builtin_sqrtf(value[lane]);
    return value;
#endif
}

#endif

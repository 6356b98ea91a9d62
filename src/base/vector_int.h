/* Vectors of 32-bit integers. A comparison gives a mask: all ones in the lanes where it holds. */
#ifndef SILT_BASE_VECTOR_INT_H
#define SILT_BASE_VECTOR_INT_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef int32_t vint __attribute__((vector_size(VECTOR_SIZE)));

VECTOR_INLINE vint vint_splat(int32_t value)
{
    return (vint){0} + value;
}

VECTOR_INLINE vint vint_load(const int32_t *from)
{
    vint value;
    memcpy(&value, from, sizeof value);
    return value;
}

VECTOR_INLINE void vint_store(int32_t *to, vint value)
{
    memcpy(to, &value, sizeof value);
}

VECTOR_INLINE vint vint_select(vint mask, vint yes, vint no)
{
    return (mask & yes) | (~mask & no);
}

VECTOR_INLINE vint vint_min(vint a, vint b)
{
#if VECTOR_SIZE == 64
    return (vint)_mm512_min_epi32((__m512i)a, (__m512i)b);
#elif VECTOR_SIZE == 32
    return (vint)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return vint_select(a < b, a, b);
#endif
}

VECTOR_INLINE vint vint_max(vint a, vint b)
{
#if VECTOR_SIZE == 64
    return (vint)_mm512_max_epi32((__m512i)a, (__m512i)b);
#elif VECTOR_SIZE == 32
    return (vint)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return vint_select(a > b, a, b);
#endif
}

/* Whether any bit is set. */
VECTOR_INLINE bool vint_any(vint value)
{
#if VECTOR_SIZE == 64
    return _mm512_test_epi32_mask((__m512i)value, (__m512i)value) != 0;
#elif VECTOR_SIZE == 32
    return !_mm256_testz_si256((__m256i)value, (__m256i)value);
#else
    return (value[0] | value[1] | value[2] | value[3]) != 0;
#endif
}

#endif

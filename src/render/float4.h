/* A SIMD vector of four floats, which every processor that silt runs on has. */
#ifndef SILT_RENDER_FLOAT4_H
#define SILT_RENDER_FLOAT4_H

#include <stdint.h>

enum { FLOAT4_LANES = 4 };

/* Needs no alignment, and may be laid over an array of floats. */
typedef float float4 __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t int4 __attribute__((vector_size(16)));

static inline float4 float4_select(int4 mask, float4 yes, float4 no)
{
    return (float4)(((int4)yes & mask) | ((int4)no & ~mask));
}

static inline float4 float4_max(float4 a, float4 b)
{
    return float4_select(a > b, a, b);
}

static inline float4 float4_min(float4 a, float4 b)
{
    return float4_select(a < b, a, b);
}

#endif

/* Four floats that are worked on at once. Every processor that silt runs on has such vectors. */
#ifndef SILT_RENDER_QUAD_H
#define SILT_RENDER_QUAD_H

#include <stdint.h>

enum { QUAD = 4 };

/* Needs no alignment, and may be laid over an array of floats. */
typedef float quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t quad_int __attribute__((vector_size(16)));

static inline quad quad_choose(quad_int mask, quad yes, quad no)
{
    return (quad)(((quad_int)yes & mask) | ((quad_int)no & ~mask));
}

static inline quad quad_max(quad a, quad b)
{
    return quad_choose(a > b, a, b);
}

static inline quad quad_min(quad a, quad b)
{
    return quad_choose(a < b, a, b);
}

#endif

/* Four floats that are worked on at once. Every processor that silt runs on has such vectors. */
#ifndef SILT_RENDER_QUAD_H
#define SILT_RENDER_QUAD_H

#include <stdint.h>

enum { QUAD = 4 };

/* Needs no alignment, and may be laid over an array of floats. */
typedef float quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t quad_mask __attribute__((vector_size(16)));

static inline quad quad_max(quad a, quad b)
{
    quad_mask greater = a > b;
    return (quad)(((quad_mask)a & greater) | ((quad_mask)b & ~greater));
}

#endif

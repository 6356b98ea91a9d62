/* The SPH rules are written for a `real` that holds one number for each of several particles, and
 * an `integer` that holds an integer or the result of a comparison for each. This is the plain
 * case, one particle at a time, for the scalar back end and for an OpenCL work item. */
#ifndef SILT_KERNELS_SPH_ONE_LANE_H
#define SILT_KERNELS_SPH_ONE_LANE_H

#include "portable.h"

typedef float real;
typedef int32_t integer;

#define SPH_LANES 1
#define lane_numbers(first) (first)

RULE real real_of(float value)
{
    return value;
}

RULE real real_load(GLOBAL const float *array, int at)
{
    return array[at];
}

RULE void real_store(GLOBAL float *array, int at, real value)
{
    array[at] = value;
}

RULE real real_select(integer condition, real yes, real no)
{
    return condition ? yes : no;
}

RULE real real_min(real a, real b)
{
    return a < b ? a : b;
}

RULE real real_max(real a, real b)
{
    return a > b ? a : b;
}

RULE real real_sqrt(real value)
{
    return sqrtf(value);
}

RULE real real_from_integer(integer value)
{
    return (float)value;
}

/* Rounds toward zero. */
RULE integer integer_from_real(real value)
{
    return (int32_t)value;
}

RULE integer integer_gather(GLOBAL const int32_t *array, integer at)
{
    return array[at];
}

RULE bool integer_any(integer value)
{
    return value != 0;
}

#endif

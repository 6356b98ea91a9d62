/* The small sums that C leaves out. */
#ifndef SILT_BASE_ARITHMETIC_H
#define SILT_BASE_ARITHMETIC_H

#define PI 3.14159265358979323846
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

/* Unlike fminf() and fmaxf(), these are one instruction and match their vector forms. */
static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high)
{
    return min_float(max_float(value, low), high);
}

/* For a count that is not negative and a positive divisor. */
static inline int divide_up(int count, int divisor)
{
    return (count + divisor - 1) / divisor;
}

#endif

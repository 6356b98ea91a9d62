/* Hides the differences between C and OpenCL C from the rule headers that both compile. */
#ifndef SILT_KERNELS_PORTABLE_H
#define SILT_KERNELS_PORTABLE_H

#ifdef __OPENCL_VERSION__
#pragma OPENCL FP_CONTRACT OFF
#define RULE static inline __attribute__((always_inline))
#define GLOBAL __global
#define UNROLLED _Pragma("unroll")
#define sqrtf sqrt
#define fabsf fabs
#define floorf floor
typedef uchar uint8_t;
typedef int int32_t;
typedef uint uint32_t;
#else
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#define RULE static inline __attribute__((always_inline, unused))
#define GLOBAL
/* Before a short loop over axes or faces, so that the arrays it indexes can live in registers. */
#define UNROLLED _Pragma("GCC unroll 8")
#endif

#endif

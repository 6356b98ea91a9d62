#include "model/solver.h"

const char *const backend_names[] = {"auto", "scalar", "simd", "opencl", NULL};

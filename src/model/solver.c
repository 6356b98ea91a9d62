#include "model/solver.h"

const char *const backend_names[] = {"auto", "scalar", "simd", "opencl", NULL};

struct exec_options exec_options_for(const struct exec_options *wanted, const struct solver *solver)
{
    struct exec_options exec = *wanted;
    if (!((solver->backends >> exec.backend) & 1))
        exec.backend = BACKEND_AUTO;
    return exec;
}

#include "model/solver.h"

#include "base/clock.h"

const char *const backend_names[] = {"auto", "scalar", "simd", "opencl", NULL};

struct exec_options exec_options_for(const struct exec_options *wanted, const struct solver *solver)
{
    struct exec_options exec = *wanted;
    if (!((solver->backends >> exec.backend) & 1))
        exec.backend = BACKEND_AUTO;
    return exec;
}

bool exec_check_interruption(const struct exec_options *exec, struct error *error)
{
    struct interruption *interruption = exec->interruption;
    if (interruption && interruption->is_requested && clock_now() >= interruption->earliest)
        interruption->is_taken = true;
    return !interruption || !interruption->is_taken ||
           FAIL_RUNTIME(error, "the step was interrupted");
}

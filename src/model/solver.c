#include "model/solver.h"

const char *const backend_names[] = {"auto", "scalar", "simd", "opencl", NULL};

struct machinery machinery_for(const struct machinery *wanted, const struct solver *solver)
{
    struct machinery machinery = *wanted;
    if (!((solver->backends >> machinery.backend) & 1))
        machinery.backend = BACKEND_AUTO;
    return machinery;
}

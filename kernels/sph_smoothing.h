/* The smoothing kernels, as functions of a distance r from 0 to the support h = 2, where all are
 * zero. SPH_CUBIC is Monaghan's cubic spline. SPH_MULLER is the set of Müller, Charypar and Gross
 * (2003): poly6 for density, spiky for pressure, and a third for viscosity. */
#ifndef SILT_KERNELS_SPH_SMOOTHING_H
#define SILT_KERNELS_SPH_SMOOTHING_H

#include "sph_types.h"

#define SPH_PI 3.14159265f

/* Nearer than this, two particles have no direction between them worth dividing by. */
#define SPH_MIN_DISTANCE 1e-3f

RULE float sph_cubic_scale(int dimensions)
{
    return dimensions == 3 ? 1 / SPH_PI : 10 / (7 * SPH_PI);
}

/* Of the derivative, (h − r)². */
RULE float sph_spiky_scale(int dimensions)
{
    return dimensions == 3 ? 45 / (SPH_PI * 64) : 30 / (SPH_PI * 32);
}

/* W, which integrates to 1. */
RULE real sph_kernel_value(int family, real r, int dimensions)
{
    if (family == SPH_MULLER) {
        real gap = SPH_SUPPORT * SPH_SUPPORT - r * r;
        return gap * gap * gap * (dimensions == 3 ? 315 / (64 * SPH_PI * 512) : 4 / (SPH_PI * 256));
    }
    real outer = SPH_SUPPORT - r;
    real inner = real_max(1 - r, real_of(0));
    return (0.25f * outer * outer * outer - inner * inner * inner) * sph_cubic_scale(dimensions);
}

/* W′/r, so that the gradient is the slope times the offset. It is negative inside the support. */
RULE real sph_kernel_slope(int family, real r, int dimensions)
{
    real outer = SPH_SUPPORT - r;
    real shape = outer * outer / real_max(r, real_of(SPH_MIN_DISTANCE));
    if (family == SPH_MULLER)
        return shape * -sph_spiky_scale(dimensions);
    return real_select(r < 1, 2.25f * r - 3, -0.75f * shape) * sph_cubic_scale(dimensions);
}

/* The Laplacian of Müller's viscosity kernel. */
RULE real sph_muller_laplacian(real r, int dimensions)
{
    return (SPH_SUPPORT - r) * (dimensions == 3 ? 45 / (SPH_PI * 64) : 40 / (SPH_PI * 32));
}

/* The weight w for which Σ w·(f(there) − f(here)) is the Laplacian of f. For the cubic spline this
 * is the form of Morris, Fox and Zhu (1997). It is right to a few percent however the particles
 * lie, whereas the form with v·x is a third too weak on a lattice. */
RULE real sph_laplacian_weight(int family, real slope, real square, int dimensions)
{
    if (family == SPH_MULLER)
        return real_select(slope < 0, sph_muller_laplacian(real_sqrt(square), dimensions),
                           real_of(0));
    return -2 * slope;
}

/* That weight for a solid that gives a particle this density: about 1 / the gap between them. */
RULE real sph_wall_drag(const struct sph_constants *constants, real density)
{
    return 2 * real_sqrt(real_max(density, real_of(0)) / constants->flat_wall_density);
}

/* The slope's own derivative over r, so that the Hessian of W is slope·I + bend·x·xᵀ. */
RULE real sph_kernel_curvature(int family, real r, real inverse, int dimensions)
{
    real outer = (SPH_SUPPORT * SPH_SUPPORT * inverse * inverse - 1) * inverse;
    if (family == SPH_MULLER)
        return outer * sph_spiky_scale(dimensions);
    return real_select(r < 1, 2.25f * inverse, 0.75f * outer) * sph_cubic_scale(dimensions);
}

#endif

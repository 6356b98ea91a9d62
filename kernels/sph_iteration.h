/* The weights of each iteration of a solve, and when to stop. They need no sum over the particles
 * but that of the error, so a device can follow them without the host. */
#ifndef SILT_KERNELS_SPH_ITERATION_H
#define SILT_KERNELS_SPH_ITERATION_H

#include "sph_types.h"

/* A bound on the eigenvalues of the pressure equations, once scaled by the factor. A lower one
 * converges sooner, until it is no bound and the solve has to start again. */
#define SPH_SPECTRUM(dimensions) ((dimensions) == 3 ? 3.2f : 2.8f)

/* An error this many times the least so far shows that the bound was too low; and so does any rise
 * of an error beyond SPH_LARGE_ERROR tolerances, which has no room to double. */
#define SPH_RESTART_RATIO 2.0f
#define SPH_LARGE_ERROR 50.0f
#define SPH_SPECTRUM_GROWTH 1.5f

/* The divergence solve only steadies the one that follows it, and may be this much looser. */
#define SPH_DIVERGENCE_SLACK 2.0f

/* Jacobi's iteration, accelerated by Chebyshev polynomials of the fourth kind (Lottes, 2023). In k
 * iterations it carries pressure as far as plain Jacobi does in about k², and can stop at any k. */
struct sph_solve {
    float gain, carry; /* for the next sph_relax_pressure() */
    float spectrum;
    float error, min_error; /* over the tolerance */
    int32_t order;          /* iterations since the polynomial began */
    int32_t iterations;     /* in all */
    int32_t for_density;
    int32_t done;
    int32_t converged;
};

RULE struct sph_solve sph_solve_weights(struct sph_solve solve)
{
    float k = (float)solve.order;
    solve.carry = solve.order == 0 ? 0 : (2 * k - 1) / (2 * k + 3);
    solve.gain = (8 * k + 4) / ((2 * k + 3) * solve.spectrum);
    return solve;
}

RULE struct sph_solve sph_solve_start(bool for_density, int dimensions)
{
    struct sph_solve solve = {0};
    solve.spectrum = SPH_SPECTRUM(dimensions);
    solve.min_error = SPH_MAX_UNITS;
    solve.for_density = for_density;
    return sph_solve_weights(solve);
}

/* Takes the sum of what sph_relax_pressure() returned. One more sph_apply_pressure() follows, done
 * or not. */
RULE struct sph_solve sph_solve_next(struct sph_solve solve, const struct sph_constants *constants,
                                     float total_error)
{
    float error = total_error / (SPH_ERROR_UNITS * (float)constants->count);
    int min_iterations = solve.for_density ? constants->min_iterations : 1;
    solve.error = error;
    solve.iterations++;
    solve.order++;
    solve.converged = error <= (solve.for_density ? 1 : SPH_DIVERGENCE_SLACK);
    solve.done = (solve.converged && solve.iterations >= min_iterations) ||
                 solve.iterations >= constants->iterations;
    float limit = solve.min_error > SPH_LARGE_ERROR ? 1 : SPH_RESTART_RATIO;
    if (!solve.converged && error > limit * solve.min_error) {
        solve.order = 0;
        solve.spectrum *= SPH_SPECTRUM_GROWTH;
        solve.min_error = error;
    } else if (error < solve.min_error) {
        solve.min_error = error;
    }
    return sph_solve_weights(solve);
}

/* The weight for sph_diffuse() in a sweep, from that of the sweep before: Chebyshev's
 * semi-iterative method (Golub and Varga, 1961). */
RULE float sph_sweep_weight(const struct sph_constants *constants, int sweep, float before)
{
    float square = constants->viscous_radius * constants->viscous_radius;
    return sweep == 0 ? 1 : sweep == 1 ? 2 / (2 - square) : 4 / (4 - square * before);
}

#endif

/* The weights of each iteration of a solve, and when to stop. They need no sum over the particles
 * but that of the error, so a device can follow them without the host. */
#ifndef SILT_KERNELS_SPH_SCHEDULE_H
#define SILT_KERNELS_SPH_SCHEDULE_H

#include "sph_types.h"

/* A bound on the eigenvalues of the pressure equations, once scaled by the factor. A lower one
 * converges sooner, until it is no bound and the solve has to start again. */
#define SPH_SPECTRUM(dimensions) ((dimensions) == 3 ? 3.2f : 2.8f)

/* An error this many times the least so far shows that the bound was too low; and so does any rise
 * of an error beyond SPH_HOPELESS tolerances, which has no room to double. */
#define SPH_SETBACK 2.0f
#define SPH_HOPELESS 50.0f
#define SPH_CAUTION 1.5f

/* The divergence solve only steadies the one that follows it, and may be this much looser. */
#define SPH_DIVERGENCE_SLACK 2.0f

/* Jacobi's iteration, accelerated by Chebyshev polynomials of the fourth kind (Lottes, 2023). In k
 * iterations it carries pressure as far as plain Jacobi does in about k², and can stop at any k. */
struct sph_solve {
    float gain, carry; /* for the next sph_relax() */
    float spectrum;
    float error, least_error; /* over the tolerance */
    int32_t order;            /* iterations since the polynomial began */
    int32_t iterations;       /* in all */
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
    solve.least_error = SPH_MOST_UNITS;
    solve.for_density = for_density;
    return sph_solve_weights(solve);
}

/* Takes the sum of what sph_relax() returned. One more sph_push() follows, done or not. */
RULE struct sph_solve sph_solve_next(struct sph_solve solve, const struct sph_rules *rules,
                                     float total_error)
{
    float error = total_error / (SPH_ERROR_UNITS * (float)rules->count);
    int least_iterations = solve.for_density ? rules->least_iterations : 1;
    solve.error = error;
    solve.iterations++;
    solve.order++;
    solve.converged = error <= (solve.for_density ? 1 : SPH_DIVERGENCE_SLACK);
    solve.done = (solve.converged && solve.iterations >= least_iterations) ||
                 solve.iterations >= rules->iterations;
    float limit = solve.least_error > SPH_HOPELESS ? 1 : SPH_SETBACK;
    if (!solve.converged && error > limit * solve.least_error) {
        solve.order = 0;
        solve.spectrum *= SPH_CAUTION;
        solve.least_error = error;
    } else if (error < solve.least_error) {
        solve.least_error = error;
    }
    return sph_solve_weights(solve);
}

/* The weight for sph_diffuse() in a sweep, from that of the sweep before: Chebyshev's
 * semi-iterative method (Golub and Varga, 1961). */
RULE float sph_sweep_weight(const struct sph_rules *rules, int sweep, float before)
{
    float square = rules->viscous_radius * rules->viscous_radius;
    return sweep == 0 ? 1 : sweep == 1 ? 2 / (2 - square) : 4 / (4 - square * before);
}

#endif

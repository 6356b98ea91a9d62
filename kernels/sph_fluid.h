/* Divergence-free SPH (Bender and Koschier, 2015 and 2017): what particles do to each other. Each
 * function is one pass for the particles at `at`, and reads of its neighbours only what an earlier
 * pass wrote.
 *
 * The back end defines `real` and its neighbour lists before this header:
 *   struct pairs                           the lists
 *   EACH_PAIR(pair, pairs, at)             a loop over neighbours, in the order of the particles
 *   pair_pick(pair, array)                 the neighbour's value
 *   pair_name(pair)                        the neighbour's index, as a `real`
 *   pair_exists(pair)                      false in a lane that has run out of neighbours
 *   pair_keep(pair, offset, slope, dims)   remembers what sph_weigh() has measured
 *   pair_slope(pair)                       that slope, which is zero where no pair exists
 *   pair_offset(pair, rules, positions, here, dims)   that offset, kept or measured again */
#ifndef SILT_KERNELS_SPH_FLUID_H
#define SILT_KERNELS_SPH_FLUID_H

#include "sph_arrow.h"
#include "sph_smoothing.h"

/* The share of the last substep's pressure that a density solve starts from. With more than half,
 * the pressure lags by more than the velocity leads, and long waves of pressure grow. */
#define SPH_WARM_START 0.4f

/* The share of the last pressure that implicit viscosity counts on. With all of it, noise in the
 * pressure would never fade. */
#define SPH_FORESIGHT 0.9f

/* A lone particle's factor would be infinite. This is a thousandth of the usual denominator. */
#define SPH_LEAST_STIFFNESS 5e-4f

/* The density that a wall gives a sixth of a cell from its face. */
#define SPH_PRESSED 0.9f

/* An excess so far below zero that the particle gets no pressure. */
#define SPH_EXEMPT (-10.0f)

RULE struct arrow pair_pick_arrow(struct pair pair, struct sph_vectors array, int dimensions)
{
    return arrow_of(pair_pick(pair, array.x), pair_pick(pair, array.y),
                    dimensions == 3 ? pair_pick(pair, array.z) : real_of(0));
}

RULE struct arrow sph_gravity(const struct sph_rules *rules)
{
    return arrow_of(real_of(rules->gravity[0]), real_of(rules->gravity[1]),
                    real_of(rules->gravity[2]));
}

/* The acceleration that these pressures give, or the change of velocity from these impulses. */
RULE struct arrow sph_press(const struct sph_rules *rules, const struct sph_fields *fields,
                            const struct pairs *pairs, int at, GLOBAL const float *pressures,
                            int dimensions)
{
    struct arrow here = arrow_load(fields->position, at, dimensions);
    real own = real_load(pressures, at);
    struct arrow sum = arrow_zero();
    EACH_PAIR (pair, pairs, at) {
        real strength = (own + pair_pick(pair, pressures)) * pair_slope(pair);
        sum = arrow_advance(sum, pair_offset(pair, rules, fields->position, here, dimensions),
                            strength);
    }
    sum = arrow_advance(sum, arrow_load(fields->solid_gradient, at, dimensions), own);
    return arrow_scale(sum, -real_load(fields->lightness, at));
}

/* Implicit viscosity has to resist what gravity and pressure are about to do together. Blind to
 * both it would let honey slide down a wall; seeing gravity alone, it would stir honey that is at
 * rest. */
RULE void sph_foresee(const struct sph_rules *rules, const struct sph_fields *fields,
                      const struct pairs *pairs, int at, int dimensions)
{
    struct arrow acceleration = arrow_add(
        sph_gravity(rules), sph_press(rules, fields, pairs, at, fields->pressure, dimensions));
    arrow_store(fields->foreseen, at, arrow_scale(acceleration, real_of(SPH_FORESIGHT * rules->dt)),
                dimensions);
}

/* Measures the pairs, finds the density and the factor, and starts the divergence solve. Density
 * is ΣW, whatever the neighbours weigh (Solenthaler and Pajarola, 2008). */
RULE void sph_weigh(const struct sph_rules *rules, const struct sph_fields *fields,
                    const struct pairs *pairs, int at, int dimensions)
{
    struct arrow here = arrow_load(fields->position, at, dimensions);
    struct arrow gradient = arrow_zero();
    struct arrow normal = arrow_zero();
    real tension = real_load(fields->tension, at);
    real weight = sph_weight(rules->family, real_of(0), dimensions);
    real stiffness = real_of(0);
    real neighbours = real_of(0);
    EACH_PAIR (pair, pairs, at) {
        struct arrow offset =
            sph_offset(rules, here, pair_pick_arrow(pair, fields->position, dimensions));
        real square = arrow_square(offset, dimensions);
        real r = real_select(pair_exists(pair), real_sqrt(square), real_of(SPH_SUPPORT));
        real slope = sph_slope(rules->family, r, dimensions);
        weight += sph_weight(rules->family, r, dimensions);
        gradient = arrow_advance(gradient, offset, slope);
        stiffness += slope * slope * square * pair_pick(pair, fields->lightness);
        neighbours += real_select(pair_exists(pair), real_of(1), real_of(0));
        if (rules->has_tension)
            normal = arrow_advance(
                normal, offset,
                real_select(pair_pick(pair, fields->tension) == tension, slope, real_of(0)));
        pair_keep(pair, offset, slope, dimensions);
    }
    arrow_store(fields->normal, at, normal, dimensions);
    gradient = arrow_add(gradient, arrow_load(fields->solid_gradient, at, dimensions));
    stiffness += (arrow_square(gradient, dimensions) + SPH_LEAST_STIFFNESS) *
                 real_load(fields->lightness, at);
    real_store(fields->factor, at, 1 / (stiffness + real_load(fields->factor, at)));
    real_store(fields->density, at, weight * rules->weight_scale + real_load(fields->density, at));

    /* Spray is free to gather. */
    whole sparse = neighbours < (dimensions == 3 ? 20.0f : 7.0f);
    real_store(fields->excess, at, real_select(sparse, real_of(SPH_EXEMPT), real_of(0)));
    real_store(fields->impulse, at, real_of(0));
    real_store(fields->change, at, real_of(0));
    if (rules->viscous_radius > 0)
        sph_foresee(rules, fields, pairs, at, dimensions);
}

/* The `trial` velocity: what the impulses make of `velocity`. A particle that is pressed against a
 * wall's face cannot go on into it, and the solve must not count on that for room. */
RULE void sph_push(const struct sph_rules *rules, const struct sph_fields *fields,
                   const struct pairs *pairs, int at, int dimensions)
{
    struct arrow trial =
        arrow_add(arrow_load(fields->velocity, at, dimensions),
                  sph_press(rules, fields, pairs, at, fields->impulse, dimensions));
    whole pressed = real_load(fields->wall_density, at) > SPH_PRESSED;
    if (whole_any(pressed)) {
        struct arrow inward = arrow_load(fields->wall_gradient, at, dimensions);
        real excess = real_max(arrow_dot(trial, inward, dimensions), real_of(0)) /
                      (arrow_square(inward, dimensions) + SPH_NEAREST);
        struct arrow held = arrow_advance(trial, inward, -excess);
        trial =
            arrow_of(real_select(pressed, held.x, trial.x), real_select(pressed, held.y, trial.y),
                     real_select(pressed, held.z, trial.z));
    }
    arrow_store(fields->trial, at, trial, dimensions);
}

/* One iteration of either solve: predicts the compression that the `judged` velocities would leave,
 * and changes the impulse against it. `gain` and `carry` come from sph_schedule.h. Returns that
 * compression in SPH_ERROR_UNITS. */
RULE whole sph_relax(const struct sph_rules *rules, const struct sph_fields *fields,
                     const struct pairs *pairs, int at, struct sph_vectors judged, float gain,
                     float carry, int dimensions)
{
    struct arrow here = arrow_load(fields->position, at, dimensions);
    struct arrow own = arrow_load(judged, at, dimensions);
    real rate = real_of(0);
    EACH_PAIR (pair, pairs, at) {
        struct arrow relative = arrow_subtract(own, pair_pick_arrow(pair, judged, dimensions));
        struct arrow offset = pair_offset(pair, rules, fields->position, here, dimensions);
        rate += arrow_dot(relative, offset, dimensions) * pair_slope(pair);
    }
    rate += arrow_dot(own, arrow_load(fields->solid_gradient, at, dimensions), dimensions) -
            real_load(fields->solid_rate, at);
    real error = real_load(fields->excess, at) + rate * rules->dt;
    error = real_min(real_max(error, real_of(-1)), real_of(1)); /* so that no solve can overflow */

    /* Fluid cannot pull, so the impulse, and not its change, stops at zero. */
    real before = real_load(fields->impulse, at);
    real change = real_load(fields->change, at) * carry +
                  error * real_load(fields->factor, at) * (gain / rules->dt);
    real after = real_max(before + change, real_of(0));
    real_store(fields->impulse, at, after);
    real_store(fields->change, at, after - before);

    real units = real_max(error, real_of(0)) * (SPH_ERROR_UNITS / rules->tolerance);
    return whole_from_real(real_min(units + 0.5f, real_of(SPH_MOST_UNITS)));
}

/* One sweep toward the v for which v = `velocity` + dt·ν∇²v (Weiler and others, 2018): Jacobi's
 * step from `from`, extrapolated from `before` by `weight`. A single sweep with no `viscous_radius`
 * is the explicit step. Two fluids are coupled by the thinner one. */
RULE void sph_diffuse(const struct sph_rules *rules, const struct sph_fields *fields,
                      const struct pairs *pairs, int at, struct sph_vectors from,
                      struct sph_vectors before, struct sph_vectors to, float weight,
                      int dimensions)
{
    struct arrow here = arrow_load(fields->position, at, dimensions);
    struct arrow own = arrow_load(from, at, dimensions);
    real viscosity = real_load(fields->viscosity, at);
    struct arrow pull = arrow_zero();
    real total = real_of(0);
    EACH_PAIR (pair, pairs, at) {
        real square = real_of(0);
        if (rules->family == SPH_MULLER)
            square = arrow_square(pair_offset(pair, rules, fields->position, here, dimensions),
                                  dimensions);
        real coupling = sph_diffusion(rules->family, pair_slope(pair), square, dimensions) *
                        real_min(viscosity, pair_pick(pair, fields->viscosity));
        pull = arrow_advance(pull, arrow_subtract(pair_pick_arrow(pair, from, dimensions), own),
                             coupling);
        total += coupling;
    }
    real friction = viscosity * rules->wall_friction;
    real grip = real_load(fields->grip, at);
    pull = arrow_advance(
        pull, arrow_advance(arrow_load(fields->grip_velocity, at, dimensions), own, -grip),
        friction);
    total += grip * friction;

    real scale = real_load(fields->lightness, at) * rules->dt;
    struct arrow residual = arrow_advance(
        arrow_subtract(arrow_load(fields->velocity, at, dimensions), own), pull, scale);
    if (rules->viscous_radius > 0)
        residual = arrow_add(residual, arrow_load(fields->foreseen, at, dimensions));
    real diagonal = real_max(total * scale + (rules->viscous_radius > 0 ? 1.0f : 0.0f), real_of(1));
    struct arrow jacobi = arrow_advance(own, residual, 1 / diagonal);
    struct arrow earlier = arrow_load(before, at, dimensions);
    arrow_store(to, at, arrow_advance(earlier, arrow_subtract(jacobi, earlier), real_of(weight)),
                dimensions);
}

#endif

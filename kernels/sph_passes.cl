/* The passes of sph_fluid.h as kernels, a work-item to a particle, and the state of a solve. */
#include "sph_context.cl"
#include "sph_forces.h"
#include "sph_walls.h"

__kernel void weigh(ARGUMENTS)
{
    struct sph_fields fields = FIELDS;
    struct pairs pairs = PAIRS;
    if (item_number() < rules.count)
        sph_weigh(&rules, &fields, &pairs, item_number(), DIMENSIONS);
}

/* For one work-item. */
__kernel void begin_solve(ARGUMENTS)
{
    status->solve = sph_solve_start(plan.solve == SPH_DENSITY_SOLVE, DIMENSIONS);
    for (int body = 0; body < plan.body_count; body++)
        sph_body_begin(&bodies[body]);
}

__kernel void relax(ARGUMENTS)
{
    __local uint group_sum;
    struct sph_fields fields = FIELDS;
    struct pairs pairs = PAIRS;
    int error = 0;
    if (item_number() < rules.count && is_solving(&plan, status))
        error = sph_relax(&rules, &fields, &pairs, item_number(), VELOCITIES(plan.from),
                          status->solve.gain, status->solve.carry, DIMENSIONS);
    tally_add(&status->tally, &group_sum, (uint)error);
}

/* For one work-item. */
__kernel void judge(ARGUMENTS)
{
    if (!is_solving(&plan, status))
        return;
    float error = convert_float_rte(upsample(status->tally.high, status->tally.low));
    status->solve = sph_solve_next(status->solve, &rules, error);
    status->tally.high = status->tally.low = 0;
}

__kernel void push(ARGUMENTS)
{
    struct sph_fields fields = FIELDS;
    struct pairs pairs = PAIRS;
    if (item_number() < rules.count && is_due(&plan, status))
        sph_push(&rules, &fields, &pairs, item_number(), DIMENSIONS);
}

__kernel void diffuse(ARGUMENTS)
{
    struct sph_fields fields = FIELDS;
    struct pairs pairs = PAIRS;
    if (item_number() < rules.count)
        sph_diffuse(&rules, &fields, &pairs, item_number(), VELOCITIES(plan.from),
                    VELOCITIES(plan.before), VELOCITIES(plan.to), plan.weight, DIMENSIONS);
}

__kernel void accelerate(ARGUMENTS)
{
    struct sph_fields fields = FIELDS;
    struct pairs pairs = PAIRS;
    if (item_number() < rules.count)
        sph_accelerate(&rules, &fields, &pairs, item_number(), VELOCITIES(plan.from), DIMENSIONS);
}

__kernel void move(ARGUMENTS)
{
    int at = item_number();
    if (at >= rules.count)
        return;
    struct sph_fields fields = FIELDS;
    sph_move(&rules, &fields, at, COLUMNS(SPH_X), COLUMNS(SPH_VX), DIMENSIONS);
    COLUMN(SPH_PRESSURE)[at] = sph_pressure(&rules, &fields, at);
    COLUMN(SPH_DENSITY)[at] = fields.density[at];
    int source = rules.settling > 0 ? sph_settle(&rules, &fields, at) : at;
    materials[at] = (uint8_t)INDICES(SPH_MATERIALS)[source];
}

__kernel void survey(ARGUMENTS)
{
    __local uint group_sum, extremes[SPH_EXTREME_COUNT];
    int at = item_number();
    uint speed = 0;
    for (int i = 0; get_local_id(0) == 0 && i < SPH_EXTREME_COUNT; i++)
        extremes[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (at < rules.count) {
        struct arrow up = arrow_of(plan.up[0], plan.up[1], plan.up[2]);
        float height = arrow_dot(arrow_load(COLUMNS(SPH_X), at, DIMENSIONS), up, DIMENSIONS);
        float square = arrow_square(arrow_load(COLUMNS(SPH_VX), at, DIMENSIONS), DIMENSIONS);
        square = real_min(square, FLT_MAX); /* which NaN becomes too */
        speed = (uint)real_min(real_sqrt(square) * plan.speed_units, SPH_MOST_UNITS);
        atomic_max(&extremes[SPH_FASTEST], sph_rank(as_uint(square)));
        atomic_max(&extremes[SPH_HIGHEST], sph_rank(as_uint(height)));
        atomic_max(&extremes[SPH_DEEPEST], sph_rank(as_uint(-height)));
    }
    tally_add(&status->tally, &group_sum, speed);
    for (int i = 0; get_local_id(0) == 0 && i < SPH_EXTREME_COUNT; i++)
        atomic_max(&status->extremes[i], extremes[i]);
}

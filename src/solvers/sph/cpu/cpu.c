/* The back end for the processor: the order of a substep's passes, and their sharing among the
 * pool's threads. */
#include "base/arithmetic.h"
#include "base/memory.h"
#include "engine/pool.h"
#include "solvers/sph/cpu/touches.h"
#include "sph_schedule.h"

#include <stdlib.h>

/* With fewer particles than this for each, threads would mostly wait for each other. */
enum { LEAST_SHARE_2D = 1024, LEAST_SHARE_3D = 256 };

struct engine {
    struct pool *pool;
    sph_pass_function *const *passes;
    enum sph_pass pass; /* that is running */
    struct sph_work work;
    struct sph_store arrays; /* behind the fields */
    int capacity;
    struct sph_grid grid;
    struct sph_touches touches;
    int share_count;
    struct sph_share shares[POOL_THREAD_LIMIT];
};

static void destroy(void *state)
{
    struct engine *engine = state;
    if (!engine)
        return;
    for (int task = 0; task < POOL_THREAD_LIMIT; task++)
        sph_pairs_free(&engine->shares[task].pairs);
    sph_store_free(&engine->arrays);
    sph_grid_free(&engine->grid);
    free(engine->touches.items);
    free(engine);
}

static void *create(const struct solver_setup *setup, struct sph_particles *particles,
                    const struct sph_walls *walls, struct error *error)
{
    struct engine *engine = memory_new(1, sizeof *engine, error);
    if (!engine || !sph_grid_init(&engine->grid, &setup->extent, error)) {
        destroy(engine);
        return NULL;
    }
    const struct sph_passes *passes = setup->exec.backend == BACKEND_SCALAR
                                          ? &sph_passes_scalar
                                          : CPU_CHOOSE(setup->exec.isa, sph_passes);
    engine->pool = setup->exec.pool;
    engine->passes = setup->extent.dimensions == 3 ? passes->in_3d : passes->in_2d;
    engine->work.particles = particles;
    engine->work.grid = &engine->grid;
    engine->work.fields.wall_masks = walls->masks;
    return engine;
}

static bool out_of_memory(const struct engine *engine, struct error *error)
{
    return FAIL_RUNTIME(error, "out of memory for %d particles", engine->work.particles->count);
}

static bool make_fields(struct engine *engine, struct error *error)
{
    struct sph_fields *fields = &engine->work.fields;
    size_t stride = (size_t)engine->work.particles->capacity;
    size_t arrays = SPH_ARRAY_COUNT + 1;
    if (!sph_grid_reserve(&engine->grid, stride, error))
        return false;
    sph_store_free(&engine->arrays);
    if (!sph_store_fit(&engine->arrays, 0, arrays * stride * sizeof(float)))
        return out_of_memory(engine, error);
    float *first = engine->arrays.bytes;
    *fields = sph_fields_in(first, stride, fields->wall_masks);
    engine->work.material = (uint8_t *)(first + SPH_ARRAY_COUNT * stride);
    engine->capacity = (int)stride;
    return true;
}

static void share_out(struct engine *engine)
{
    int count = engine->work.particles->count;
    int least = engine->grid.extent.dimensions == 3 ? LEAST_SHARE_3D : LEAST_SHARE_2D;
    int tasks = clamp_int(count / least, 1, pool_threads(engine->pool));
    int64_t blocks = divide_up(count, SPH_MOST_LANES);
    for (int task = 0; task < tasks; task++) {
        struct sph_share *share = &engine->shares[task];
        share->first = (int)(blocks * task / tasks) * SPH_MOST_LANES;
        share->end = min_int((int)(blocks * (task + 1) / tasks) * SPH_MOST_LANES, count);
    }
    engine->share_count = tasks;
}

static void run_task(void *context, int task)
{
    struct engine *engine = context;
    engine->passes[engine->pass](&engine->work, &engine->shares[task]);
}

static void run(struct engine *engine, enum sph_pass pass)
{
    engine->pass = pass;
    pool_run(engine->pool, engine->share_count, run_task, engine);
}

static int64_t total_of_shares(const struct engine *engine)
{
    int64_t total = 0;
    for (int task = 0; task < engine->share_count; task++)
        total += engine->shares[task].total;
    return total;
}

static bool any_share_failed(const struct engine *engine)
{
    for (int task = 0; task < engine->share_count; task++)
        if (engine->shares[task].failed)
            return true;
    return false;
}

static bool survey(void *state, const float up[3], float speed_units, struct sph_survey *survey,
                   struct error *error)
{
    (void)error;
    struct engine *engine = state;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        engine->work.up[axis] = up[axis];
    engine->work.speed_units = speed_units;
    share_out(engine);
    run(engine, SPH_PASS_SURVEY);
    *survey = (struct sph_survey){any_share_failed(engine), 0, INFINITY, -INFINITY,
                                  total_of_shares(engine)};
    for (int task = 0; task < engine->share_count; task++) {
        const struct sph_share *share = &engine->shares[task];
        survey->fastest_square = max_float(survey->fastest_square, share->fastest_square);
        survey->lowest = min_float(survey->lowest, share->lowest);
        survey->highest = max_float(survey->highest, share->highest);
    }
    return true;
}

static bool find_neighbours(struct engine *engine, struct sph_rigid *rigid, struct error *error)
{
    if (engine->capacity != engine->work.particles->capacity && !make_fields(engine, error))
        return false;
    sph_grid_sort(&engine->grid, engine->work.particles);
    share_out(engine);
    run(engine, SPH_PASS_ARRANGE);
    run(engine, SPH_PASS_SEARCH);
    if (any_share_failed(engine))
        return out_of_memory(engine, error);
    return sph_touches_find(&engine->touches, rigid, &engine->work, error);
}

static void push(struct engine *engine)
{
    run(engine, SPH_PASS_PUSH);
    sph_touches_press(&engine->touches);
    engine->work.from = engine->work.fields.trial;
}

/* Leaves its result in `trial`. The divergence solve starts cold, since one iteration of it is
 * usually enough and a warm start would cost as much again. */
static struct sph_solve solve_pressure(struct engine *engine, bool for_density)
{
    struct sph_work *work = &engine->work;
    struct sph_solve solve = sph_solve_start(for_density, engine->grid.extent.dimensions);
    sph_touches_begin(&engine->touches);
    work->from = work->fields.velocity;
    if (for_density)
        push(engine);
    while (!solve.done) {
        work->gain = solve.gain;
        work->carry = solve.carry;
        sph_touches_set_rates(&engine->touches);
        run(engine, SPH_PASS_RELAX);
        solve = sph_solve_next(solve, &work->rules, (float)total_of_shares(engine));
        push(engine);
    }
    return solve;
}

/* Starts from `trial`, and leaves its result in the work's `from`. */
static void solve_viscosity(struct engine *engine)
{
    struct sph_work *work = &engine->work;
    struct sph_fields *fields = &work->fields;
    struct sph_vectors free = fields->velocity;
    fields->velocity = fields->trial;
    fields->trial = free;
    work->from = work->before = fields->velocity;
    sph_touches_begin(&engine->touches);
    for (int sweep = 0; sweep < work->rules.viscous_sweeps; sweep++) {
        work->to = sweep % 2 ? fields->spare : fields->trial;
        work->weight = sph_sweep_weight(&work->rules, sweep, work->weight);
        sph_touches_drag(&engine->touches);
        run(engine, SPH_PASS_DIFFUSE);
        work->before = work->from;
        work->from = work->to;
    }
}

static bool substep(void *state, struct sph_substep *substep, struct error *error)
{
    struct engine *engine = state;
    engine->work.rules = substep->rules;
    engine->work.fluids = substep->fluids;
    if (!find_neighbours(engine, substep->rigid, error))
        return false;
    run(engine, SPH_PASS_WEIGH);
    struct sph_solve divergence = solve_pressure(engine, false);
    solve_viscosity(engine);
    run(engine, SPH_PASS_ACCELERATE);
    struct sph_solve density = solve_pressure(engine, true);
    sph_touches_guard(&engine->touches);
    run(engine, SPH_PASS_MOVE);

    substep->crushed = sph_touches_crush(&engine->touches);
    substep->divergence_iterations = divergence.iterations;
    substep->density_iterations = density.iterations;
    substep->density_error = density.error;
    substep->converged = divergence.converged && density.converged;
    return true;
}

const struct sph_backend sph_cpu_backend = {create, destroy, survey, substep, NULL};

/* The order of a substep's kernels, which is that of the passes in cpu/cpu.c. The host waits for
 * the device after the search, and about once in each solve. */
#include "base/arithmetic.h"
#include "solvers/sph/opencl/device.h"

/* Room for neighbours is added in steps of this many, at the least. */
enum { SPARE_SLOTS = 4 };

static void sort(struct sph_device *device)
{
    int starts = sph_device_bin_count(device) + 1;
    opencl_zero(device->opencl, device->buffers[BUFFER_BIN_STARTS],
                (size_t)starts * sizeof(int32_t));
    sph_device_run(device, KERNEL_COUNT_BINS);
    sph_device_scan(device, BUFFER_BIN_STARTS, starts);
    sph_device_run(device, KERNEL_FILL_BINS);
    sph_device_run(device, KERNEL_REORDER);
}

static bool list_neighbours(struct sph_device *device, struct error *error)
{
    struct sph_status status;
    sph_device_clear_status(device);
    sph_device_run(device, KERNEL_SEARCH);
    if (!sph_device_read_status(device, &status, error))
        return false;
    if (status.max_neighbours == 0)
        return true;
    int slots = device->plan.slots;
    device->plan.slots = status.max_neighbours + SPARE_SLOTS;
    if (!sph_device_fit(device, error)) {
        device->plan.slots = slots;
        return false;
    }
    sph_device_run(device, KERNEL_SEARCH);
    return true;
}

static bool list_couplings(struct sph_device *device, struct error *error)
{
    int32_t *count = &device->plan.coupling_count;
    *count = 0;
    if (device->plan.body_count == 0)
        return true;
    sph_device_run(device, KERNEL_COUNT_COUPLINGS);
    sph_device_scan(device, BUFFER_COUPLING_STARTS, device->constants.count + 1);
    opencl_read(device->opencl, count, device->buffers[BUFFER_COUPLING_STARTS],
                (size_t)device->constants.count * sizeof *count, sizeof *count);
    if (*count > device->coupling_capacity) {
        device->coupling_capacity = *count + *count / 2;
        if (!sph_device_fit(device, error))
            return false;
    }
    sph_device_run(device, KERNEL_LIST_COUPLINGS);
    return true;
}

static void load_bodies(struct sph_device *device)
{
    sph_device_run(device, KERNEL_LOAD_BODIES);
    if (device->plan.contact_count > 0)
        sph_device_run(device, KERNEL_SOLVE_CONTACTS);
}

static void apply_pressure(struct sph_device *device)
{
    sph_device_run(device, KERNEL_APPLY_PRESSURE);
    load_bodies(device);
    device->plan.from = device->plan.trial;
}

static void iterate(struct sph_device *device)
{
    sph_device_run(device, KERNEL_SET_RATES);
    sph_device_run(device, KERNEL_RELAX_PRESSURE);
    sph_device_run(device, KERNEL_TEST_CONVERGENCE);
    device->plan.iteration++;
    apply_pressure(device);
}

/* Queues as many iterations as the last substep needed and one more, and only then asks whether
 * they were enough. The device itself stops at the right one, so the guess does not affect the
 * result. */
static bool solve_pressure(struct sph_device *device, enum sph_solve_kind kind,
                           struct sph_status *status, struct error *error)
{
    struct sph_plan *plan = &device->plan;
    plan->solve = (int32_t)kind;
    plan->from = plan->velocity;
    plan->iteration = 0;
    sph_device_run(device, KERNEL_BEGIN_SOLVE);
    if (kind == SPH_DENSITY_SOLVE)
        apply_pressure(device);
    int queued = kind == SPH_DENSITY_SOLVE ? device->constants.min_iterations : 0;
    queued = max_int(queued, device->last_iterations[kind]) + 1;
    do {
        while (plan->iteration < queued)
            iterate(device);
        if (!sph_device_read_status(device, status, error))
            return false;
        queued += queued / 2 + 1;
    } while (!status->solve.done);
    device->last_iterations[kind] = status->solve.iterations;
    plan->iteration = SPH_ALWAYS;
    return true;
}

/* Starts from `trial`, and leaves its result in the plan's `from`. */
static void solve_viscosity(struct sph_device *device)
{
    struct sph_plan *plan = &device->plan;
    plan->solve = SPH_VISCOUS_SOLVE;
    plan->from = plan->before = plan->trial;
    plan->trial = plan->velocity;
    plan->velocity = plan->from;
    sph_device_run(device, KERNEL_BEGIN_SOLVE);
    for (int sweep = 0; sweep < device->constants.viscous_sweeps; sweep++) {
        plan->to = sweep % 2 ? SPH_SPARE_VELOCITIES : plan->trial;
        plan->weight = sph_sweep_weight(&device->constants, sweep, plan->weight);
        load_bodies(device);
        sph_device_run(device, KERNEL_SET_DRAG);
        sph_device_run(device, KERNEL_DIFFUSE);
        plan->before = plan->from;
        plan->from = plan->to;
    }
}

static bool prepare(struct sph_device *device, const struct sph_substep *substep,
                    struct error *error)
{
    device->constants = substep->constants;
    device->plan.velocity = SPH_FIRST_VELOCITIES;
    device->plan.trial = SPH_SECOND_VELOCITIES;
    if (!sph_device_send(device, error) || !sph_device_send_rigid(device, substep->rigid, error))
        return false;
    opencl_write(device->opencl, device->buffers[BUFFER_FLUIDS], 0, substep->fluids,
                 sizeof substep->fluids);
    sort(device);
    return list_neighbours(device, error) && list_couplings(device, error);
}

static bool finish(struct sph_device *device, struct sph_substep *substep, struct error *error)
{
    struct sph_status status = {0};
    sph_device_run(device, KERNEL_PREVENT_PENETRATION);
    sph_device_run(device, KERNEL_MOVE);
    sph_device_run(device, KERNEL_REMOVE_CRUSHED);
    sph_device_fetch_rigid(device, substep->rigid);
    if (device->plan.coupling_count > 0 && !sph_device_read_status(device, &status, error))
        return false;
    substep->crushed = status.crushed;
    return opencl_check(device->opencl, error);
}

bool sph_device_substep(void *state, struct sph_substep *substep, struct error *error)
{
    struct sph_device *device = state;
    struct sph_status divergence, density;
    if (!prepare(device, substep, error))
        return false;
    sph_device_run(device, KERNEL_COMPUTE_DENSITY);
    if (!solve_pressure(device, SPH_DIVERGENCE_SOLVE, &divergence, error))
        return false;
    solve_viscosity(device);
    sph_device_run(device, KERNEL_ACCELERATE);
    if (!solve_pressure(device, SPH_DENSITY_SOLVE, &density, error))
        return false;
    substep->divergence_iterations = divergence.solve.iterations;
    substep->density_iterations = density.solve.iterations;
    substep->density_error = density.solve.error;
    substep->converged = divergence.solve.converged && density.solve.converged;
    return finish(device, substep, error);
}

/* The back end's life, and the survey. The particles stay on the device between substeps. */
#include "solvers/sph/opencl/device.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Fluid at its rest density seldom has more neighbours than these. The lists grow if it does. */
enum { FIRST_SLOTS_2D = 16, FIRST_SLOTS_3D = 40 };

static void destroy(void *state)
{
    struct sph_device *device = state;
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        opencl_buffer_free(device->opencl, device->buffers[buffer]);
    opencl_close(device->opencl);
    free(device);
}

static void *create(const struct solver_setup *setup, struct sph_particles *particles,
                    const struct sph_walls *walls, struct error *error)
{
    struct sph_device *device = memory_new(1, sizeof *device, error);
    if (!device)
        return NULL;
    const struct extent *extent = &setup->extent;
    *device = (struct sph_device){
        .opencl = opencl_open(setup->exec.device, setup->exec.backend == BACKEND_AUTO, error),
        .plan.slots = extent->dimensions == 3 ? FIRST_SLOTS_3D : FIRST_SLOTS_2D,
        .plan.bins = {extent->size[AXIS_X] * SPH_BINS_PER_CELL,
                      max_int(extent->size[AXIS_Y] / SPH_ROW_CELLS, 1),
                      max_int(extent->size[AXIS_Z] / SPH_ROW_CELLS, 1)},
        .particles = particles,
        .walls = walls,
        .particle_revision = particles->revision - 1,
        .wall_revision = walls->revision - 1,
    };
    if (device->opencl && sph_device_fit(device, error) && sph_device_send(device, error) &&
        sph_device_compile(device, extent->dimensions, &setup->exec.notifier, error))
        return device;
    destroy(device);
    return NULL;
}

static float extreme_of(const struct sph_status *status, int which)
{
    uint32_t bits = sph_from_sort_key(status->extremes[which]);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool find_extremes(void *state, const float up[3], float speed_units,
                          struct sph_extremes *extremes, struct error *error)
{
    struct sph_device *device = state;
    struct sph_status status;
    if (!sph_device_send(device, error))
        return false;
    device->constants.count = device->particles->count;
    device->plan.speed_units = speed_units;
    memcpy(device->plan.up, up, sizeof device->plan.up);
    sph_device_clear_status(device);
    sph_device_run(device, KERNEL_FIND_EXTREMES);
    if (!sph_device_read_status(device, &status, error))
        return false;
    *extremes = (struct sph_extremes){
        .not_finite = extreme_of(&status, SPH_FASTEST) == FLT_MAX,
        .fastest_square = extreme_of(&status, SPH_FASTEST),
        .lowest = -extreme_of(&status, SPH_DEEPEST),
        .highest = extreme_of(&status, SPH_HIGHEST),
        .total_speed = (int64_t)status.sum.high << 32 | status.sum.low,
    };
    return true;
}

static bool is_inexact(void *state)
{
    const struct sph_device *device = state;
    return opencl_properties(device->opencl)->is_inexact;
}

const struct sph_backend sph_opencl_backend = {
    .create = create,
    .destroy = destroy,
    .find_extremes = find_extremes,
    .substep = sph_device_substep,
    .fetch = sph_device_fetch,
    .is_inexact = is_inexact,
};

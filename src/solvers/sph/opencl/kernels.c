/* The table of kernels, and their launching. */
#include "base/arithmetic.h"
#include "base/memory.h"
#include "solvers/sph/opencl/device.h"

#include <stdio.h>

extern const struct embedded sph_kernel_files[];

enum work { PER_PARTICLE, PER_COUPLING, PER_PANEL, PER_BODY, PER_RUN, ONCE };

static const size_t group_sizes[] = {
    [PER_PARTICLE] = 128,        [PER_COUPLING] = 64, [PER_PANEL] = 64,
    [PER_BODY] = SPH_BODY_GROUP, [PER_RUN] = 64,      [ONCE] = 1,
};

static const struct {
    const char *name;
    enum work work;
} kernels[KERNEL_COUNT] = {
    [KERNEL_SCAN_UP] = {"scan_up", PER_RUN},
    [KERNEL_SCAN_DOWN] = {"scan_down", PER_RUN},
    [KERNEL_COUNT_BINS] = {"count_bins", PER_PARTICLE},
    [KERNEL_FILL_BINS] = {"fill_bins", PER_PARTICLE},
    [KERNEL_REORDER] = {"reorder", PER_PARTICLE},
    [KERNEL_SEARCH] = {"search", PER_PARTICLE},
    [KERNEL_COMPUTE_DENSITY] = {"compute_density", PER_PARTICLE},
    [KERNEL_COMPUTE_CORRECTION] = {"compute_correction", PER_PARTICLE},
    [KERNEL_BEGIN_SOLVE] = {"begin_solve", ONCE},
    [KERNEL_RELAX_PRESSURE] = {"relax_pressure", PER_PARTICLE},
    [KERNEL_TEST_CONVERGENCE] = {"test_convergence", ONCE},
    [KERNEL_APPLY_PRESSURE] = {"apply_pressure", PER_PARTICLE},
    [KERNEL_DIFFUSE] = {"diffuse", PER_PARTICLE},
    [KERNEL_ACCELERATE] = {"accelerate", PER_PARTICLE},
    [KERNEL_MOVE] = {"move", PER_PARTICLE},
    [KERNEL_FIND_EXTREMES] = {"find_extremes", PER_PARTICLE},
    [KERNEL_COUNT_COUPLINGS] = {"count_couplings", PER_PARTICLE},
    [KERNEL_LIST_COUPLINGS] = {"list_couplings", PER_PARTICLE},
    [KERNEL_SET_RATES] = {"set_rates", PER_COUPLING},
    [KERNEL_SET_DRAG] = {"set_drag", PER_COUPLING},
    [KERNEL_LOAD_BODIES] = {"load_bodies", PER_BODY},
    [KERNEL_SAMPLE_PANELS] = {"sample_panels", PER_PANEL},
    [KERNEL_SOLVE_CONTACTS] = {"solve_contacts", ONCE},
    [KERNEL_PREVENT_PENETRATION] = {"prevent_penetration", PER_COUPLING},
    [KERNEL_REMOVE_CRUSHED] = {"remove_crushed", PER_COUPLING},
};

bool sph_device_compile(struct sph_device *device, int dimensions, const struct notifier *notifier,
                        struct error *error)
{
    /* A processor runs its work-items one after another, and wants each list in one piece. */
    int interleave = opencl_properties(device->opencl)->is_cpu ? 1 : SPH_MAX_INTERLEAVE;
    char options[64];
    snprintf(options, sizeof options, "-DDIMENSIONS=%d -DINTERLEAVE=%d", dimensions, interleave);
    if (!opencl_build(device->opencl, sph_kernel_files, options, notifier, error))
        return false;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
        device->kernels[kernel] =
            opencl_kernel(device->opencl, kernels[kernel].name, group_sizes[kernels[kernel].work]);
    if (!opencl_check(device->opencl, error))
        return false;
    if (opencl_group_size(device->kernels[KERNEL_LOAD_BODIES]) < SPH_LOAD_NUMBERS)
        return FAIL_RUNTIME(error, "the work-groups of %s are too small for solver sph",
                            opencl_properties(device->opencl)->summary.name);
    return true;
}

static size_t item_count(const struct sph_device *device, enum sph_device_kernel kernel)
{
    switch (kernels[kernel].work) {
    case PER_PARTICLE:
        return (size_t)device->constants.count;
    case PER_COUPLING:
        return (size_t)device->plan.coupling_count;
    case PER_PANEL:
        return (size_t)device->plan.panel_count;
    case PER_BODY:
        return (size_t)device->plan.body_count * opencl_group_size(device->kernels[kernel]);
    default:
        return 1;
    }
}

void sph_device_run(struct sph_device *device, enum sph_device_kernel kernel)
{
    struct opencl_argument arguments[2 + BUFFER_COUNT] = {OPENCL_VALUE(device->constants),
                                                          OPENCL_VALUE(device->plan)};
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        arguments[2 + buffer] = OPENCL_BUFFER(device->buffers[buffer]);
    opencl_run(device->opencl, device->kernels[kernel], item_count(device, kernel), arguments,
               COUNT_OF(arguments));
}

static void scan_level(struct sph_device *device, enum sph_buffer buffer, int32_t first,
                       int32_t count)
{
    const struct opencl_argument arguments[] = {OPENCL_BUFFER(device->buffers[buffer]),
                                                OPENCL_VALUE(first), OPENCL_VALUE(count)};
    int runs = divide_up(count, SPH_SCAN_RUN);
    if (runs > 1) {
        opencl_run(device->opencl, device->kernels[KERNEL_SCAN_UP], (size_t)runs, arguments,
                   COUNT_OF(arguments));
        scan_level(device, buffer, first + count, runs);
    }
    opencl_run(device->opencl, device->kernels[KERNEL_SCAN_DOWN], (size_t)runs, arguments,
               COUNT_OF(arguments));
}

void sph_device_scan(struct sph_device *device, enum sph_buffer buffer, int count)
{
    scan_level(device, buffer, 0, count);
}

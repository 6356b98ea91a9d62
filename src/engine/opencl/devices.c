#include "engine/opencl/devices.h"

#include "base/memory.h"
#include "engine/opencl/driver.h"

bool devices_check_support(struct error *error)
{
    (void)error;
    return true;
}

bool devices_list(struct device_summary **devices, size_t *count, struct error *error)
{
    cl_device_id found[DEVICE_LIMIT];
    *count = (size_t)driver_find_devices(found);
    *devices = memory_new(*count, sizeof **devices, error);
    if (!*devices)
        return false;
    for (size_t i = 0; i < *count; i++)
        driver_describe(found[i], &(*devices)[i]);
    return true;
}
